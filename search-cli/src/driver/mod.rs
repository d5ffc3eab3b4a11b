//! Runs the strategy that the options name on any problem, and reports the outcome.
//!
//! Everything here is compiled once for each problem type, so it is small, and turns states into
//! labels as early as it can.

mod audit;
mod compare;
mod drawing;
mod frontier;
mod heuristics;
mod job;
mod kept;
mod listing;
mod subject;
mod watcher;

use anyhow::Result;
use search_core::{Cost, Limits, Status};

pub use heuristics::{Heuristics, ZERO};
pub use job::{Inapplicable, Job, Solved};
pub use subject::{Named, Subject};

use crate::args::Options;
use crate::progress::Progress;
use crate::report::route::Route;
use crate::report::trace::{MOST_ROWS, Trace};
use crate::report::{Answer, Ending, MOST_VALUES, PathReport, Report, Steps};
use kept::Kept;
use subject::PathOf;
use watcher::Watcher;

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

    /// Answers the query that `subject` poses, given one of `heuristics`.
    pub fn solve<'a, H: Copy, T: Subject<'a>>(
        &mut self,
        heuristics: &Heuristics<H>,
        subject: impl Fn(Option<Named<H>>) -> T,
    ) -> Result<Answer<'a>> {
        if self.options.compare {
            return Ok(Answer::Comparison(Box::new(self.compare(heuristics, subject)?)));
        }
        let subject = &subject(heuristics.chosen);
        Ok(match self.options.check_heuristic {
            true => Answer::Audit(Box::new(self.audit(subject)?)),
            false => Answer::Search(Box::new(self.search(subject)?)),
        })
    }

    fn search<'a>(&mut self, subject: &impl Subject<'a>) -> Result<Report<'a>> {
        let Self { options, ref limits, ref mut progress, ref mut kept } = *self;
        let algorithm = options.required_algorithm().unwrap_or_else(|| {
            match drawing::shows_the_search(subject, options) {
                true => subject.drawn_algorithm(),
                false => subject.default_algorithm(options),
            }
        });
        let number = |units| subject.number(units);
        let mut watcher = Watcher::new(progress, &number);
        if options.trace {
            watcher.record(if options.json { usize::MAX } else { MOST_ROWS }, most_states(subject));
        }
        if options.is_drawn() {
            drawing::prepare(subject, options, &mut watcher);
        }
        let mut job = Job { algorithm, options, limits, kept, watcher };
        let Solved { outcome, heuristic, solutions } = match options.listing() {
            None => subject.solve(&mut job)?,
            Some(_) => job.list(subject)?,
        };
        let trace = job.watcher.take_trace().map(|(record, is_cut)| {
            let record = record.map(|state| subject.state(state), |units| number(units).0);
            Trace { record, is_cut }
        });
        let path = outcome.solution().or(outcome.partial.as_ref());
        let mut report = Report {
            algorithm: job.algorithm,
            heuristic,
            ending: match outcome.status {
                Status::Solved(_) => Ending::Solved,
                Status::NoSolution => Ending::NoSolution,
                Status::Stopped(reason) => Ending::Stopped(reason),
            },
            path: path.map(|path| describe(subject, path, subject.route(path), options)),
            solutions,
            is_optimal: outcome.is_optimal(),
            lower_bound: outcome.lower_bound.map(|bound| subject.number(bound.to_f64())),
            stats: outcome.stats,
            trace,
            label: None,
            note: None,
            stated: None,
            drawing: None,
        };
        if options.is_drawn() {
            let drawing = drawing::collect(subject, options, job.watcher, &outcome, &report);
            report.drawing = Some(Box::new(drawing));
        }
        Ok(report)
    }
}

/// How many states a report may list beside its path.
fn most_states<'a>(subject: &impl Subject<'a>) -> usize {
    MOST_VALUES / drawing::start(subject).map_or(1, |start| subject.state(&start).size())
}

fn describe<'a, T: Subject<'a>>(
    subject: &T,
    path: &PathOf<'a, T>,
    route: Option<Route>,
    options: &Options,
) -> PathReport<'a> {
    let steps = options.prints_paths().then(|| {
        if let Some(route) = &route {
            return route.steps();
        }
        let abridged = subject.abridged(path);
        let listed = abridged.as_ref().unwrap_or(path);
        Steps {
            states: listed.states.iter().map(|state| subject.state(state)).collect(),
            actions: listed.actions.iter().map(|action| subject.action(action)).collect(),
            picture: (!options.json)
                .then(|| subject.picture(&path.states, &path.actions))
                .flatten(),
        }
    });
    PathReport {
        cost: subject.number(path.cost.to_f64()),
        length: path.actions.len(),
        steps,
        route: route.map(Box::new),
    }
}
