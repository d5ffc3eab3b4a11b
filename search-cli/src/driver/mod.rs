//! Runs the strategy that the options name on any problem, and reports the outcome.
//!
//! Everything here is compiled once for each problem type, so it is small, and turns states into
//! labels as early as it can.

mod recorder;
mod strategy;
mod subject;

use anyhow::Result;
use search_core::{Cost, Limits, Path, Search, Status};

pub use subject::{Named, Subject};

use crate::args::Options;
use crate::progress::Progress;
use crate::report::{Ending, PathReport, Report, Steps, trace::Trace};
use recorder::Recorder;
use strategy::{Kept, Plan};
use subject::Optional;

/// Answers queries one after another, on one thread.
pub struct Driver<'o> {
    options: &'o Options,
    limits: Limits,
    progress: Progress,
    kept: Kept,
}

impl<'o> Driver<'o> {
    pub fn new(options: &'o Options, limits: Limits, progress: Progress) -> Self {
        Self { options, limits, progress, kept: Kept::default() }
    }

    pub fn solve<'a>(&mut self, subject: &impl Subject<'a>) -> Result<Report<'a>> {
        let options = self.options;
        let algorithm = options.required_algorithm().unwrap_or_else(|| subject.default_algorithm());
        let is_guided = options.is_guided(algorithm);
        let (name, heuristic) = is_guided.then(|| subject.heuristic()).flatten().unzip();
        let search = Search::new(subject.problem())
            .heuristic(Optional(heuristic))
            .limits(self.limits.clone())
            .partial(options.partial);

        let mut plan = Plan { algorithm, options, kept: &mut self.kept };
        let mut trace = options.trace.then(|| Trace::new(!options.json));
        let outcome = match &mut trace {
            None => plan.run(subject, search, &mut self.progress)?,
            Some(trace) => {
                let mut recorder = Recorder::new(subject, trace, &mut self.progress);
                plan.run_observed(subject, search, &mut recorder)?
            }
        };
        let path = outcome.solution().or(outcome.partial.as_ref());
        Ok(Report {
            algorithm,
            heuristic: is_guided.then(|| name.unwrap_or("zero")),
            ending: match outcome.status {
                Status::Solved(_) => Ending::Solved,
                Status::NoSolution => Ending::NoSolution,
                Status::Stopped(reason) => Ending::Stopped(reason),
            },
            path: path.map(|path| describe(subject, path, options)),
            is_optimal: outcome.is_optimal(),
            lower_bound: outcome.lower_bound.map(|bound| subject.number(bound.to_f64())),
            stats: outcome.stats,
            trace,
            label: None,
            note: None,
            stated: None,
        })
    }
}

fn describe<'a, T: Subject<'a>>(
    subject: &T,
    Path { states, actions, cost }: &Path<T::State, T::Action, T::Cost>,
    options: &Options,
) -> PathReport<'a> {
    let is_printed = !options.no_path && (options.json || options.batch.is_none());
    let steps = is_printed.then(|| Steps {
        states: states.iter().map(|state| subject.state(state)).collect(),
        actions: (states.windows(2).zip(actions))
            .map(|(pair, action)| subject.action(&pair[0], action, &pair[1]))
            .collect(),
        picture: (!options.json).then(|| subject.picture(states, actions)).flatten(),
    });
    PathReport { cost: subject.number(cost.to_f64()), length: actions.len(), steps }
}
