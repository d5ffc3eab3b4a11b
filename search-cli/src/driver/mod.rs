//! Runs the strategies that the options name on any problem, and hands on their reports.

// Each module depends only on those before it.
mod values;

mod name_order;

mod erased;

mod solved;

mod kept;

mod watcher;

mod general;

mod subject;

mod heuristics;

mod travel;

use std::time::Instant;

use anyhow::Result;
use search_core::run::Stats;
use search_core::{Cost, Limits, Path, Reason};
use search_problems::draw::{
    Algorithm, AuditReport, Ending, Method, PathReport, Report, RunError, Solutions, Wanted,
};

pub use self::general::Job;
pub use self::heuristics::Heuristics;
use self::kept::Kept;
pub use self::solved::Solved;
use self::subject::erase;
pub use self::subject::{PathOf, SolvedOf, Subject};
pub use self::values::{Erase, EraseCost, Serializable};
use crate::args::{Named, Options};
use crate::output::files::{Format, wanted};
use crate::system::progress::Progress;

/// What a query gives. Several strategies give several.
pub enum Answer<'r> {
    Search {
        /// That of its strategy among those compared.
        rank: usize,
        report: &'r Report<'r>,
        draw: &'r dyn Fn(Format) -> String,
    },
    Audit(AuditReport),
}

/// Answers queries one after another, on one thread.
pub struct Driver<'d> {
    options: &'d Options,
    pub limits: Limits,
    progress: Progress,
    kept: Kept,
    /// What a batch calls the next query.
    pub label: Option<String>,
    receive: &'d mut dyn FnMut(Answer) -> Result<()>,
}

impl<'d> Driver<'d> {
    pub fn new(
        options: &'d Options,
        limits: Limits,
        progress: Progress,
        receive: &'d mut dyn FnMut(Answer) -> Result<()>,
    ) -> Self {
        Self { options, limits, progress, kept: Kept::default(), label: None, receive }
    }

    /// Answers the query that `subject` poses, given one of `heuristics`. Any work that the
    /// heuristic needs first is to be held to the limits that come with it, and counts as the query's.
    pub fn solve<H: Copy, T: Subject>(
        &mut self,
        heuristics: Heuristics<H>,
        subject: impl Fn(Option<Named<H>>, &Limits) -> T,
    ) -> Result<()> {
        let options = self.options;
        if options.is_compared() {
            return self.compare(heuristics, &subject);
        }
        let is_wanted = options.draw_problem.is_some()
            || options.required_algorithm().is_none_or(|named| options.is_guided(named));
        let started = Instant::now();
        let subject = &subject(heuristics.chosen.filter(|_| is_wanted), &self.limits);
        let spent = Stats { elapsed: started.elapsed(), ..Stats::default() };
        self.search(subject, options, 0, self.limits.remaining(&spent), spent).map(drop)
    }

    /// Searches by each contender, and under `--compare -a` with each heuristic.
    fn compare<H: Copy, T: Subject>(
        &mut self,
        heuristics: Heuristics<H>,
        subject: &dyn Fn(Option<Named<H>>, &Limits) -> T,
    ) -> Result<()> {
        let (options, are_named) = (self.options, !self.options.algorithms.is_empty());
        let (limits, contenders) = (options.limits_of_each(&self.limits), options.contenders());
        let varies_heuristic = options.compare && are_named;
        let compared: Vec<_> =
            if varies_heuristic { heuristics.all().collect() } else { vec![heuristics.chosen] };
        let is_guided = contenders.iter().any(|algorithm| algorithm.is_informed());
        // A strategy that was named and cannot apply is an error, but costs the others nothing.
        let mut refusal = Ok(());
        'rows: for (number, &heuristic) in (1..).zip(&compared) {
            let subject = subject(heuristic.filter(|_| is_guided), &self.limits);
            for (rank, &algorithm) in contenders.iter().enumerate() {
                let mut options =
                    Options { algorithms: vec![algorithm], compare: true, ..options.clone() };
                if varies_heuristic {
                    options.heuristic = Some(heuristics::name(heuristic).into());
                }
                match self.search(&subject, &options, rank, limits.clone(), Stats::default()) {
                    Ok(Ending::Stopped(Reason::Interrupted)) => break 'rows,
                    Ok(_) => {}
                    Err(error) => match error.downcast_ref() {
                        Some(RunError::Inapplicable { .. }) if are_named => refusal = Err(error),
                        Some(RunError::Inapplicable { .. }) => {}
                        _ => return Err(error),
                    },
                }
            }
            if number == compared.len() {
                subject.confirm()?;
            }
        }
        refusal
    }

    fn search<T: Subject>(
        &mut self,
        subject: &T,
        options: &Options,
        rank: usize,
        mut limits: Limits,
        spent: Stats,
    ) -> Result<Ending> {
        let (problem, view) = (subject.problem(), subject.view());
        limits.memory = limits.memory.map(|bytes| bytes.saturating_sub(subject.table_bytes()));
        let capacity = wanted(options).capacity(problem, &view, &mut limits);
        let algorithm = options.required_algorithm();
        let algorithm =
            algorithm.unwrap_or_else(|| subject.default_algorithm(options, capacity.is_some()));
        let (method, kept, progress) =
            (options.method(algorithm), &mut self.kept, &mut self.progress);
        let job = &mut Job { method, options, limits, kept, progress, capacity };
        if options.check_heuristic {
            let audit = erase(subject, problem, true, |query| query.audit(job))?;
            subject.confirm()?;
            self.progress.clear();
            return (self.receive)(Answer::Audit(audit)).map(|()| Ending::Solved);
        }
        let solved = if options.listing().is_some() {
            let is_guided = options.algorithm() != Some(Algorithm::UCS);
            let room = Wanted::most_states(problem, &view);
            Solved::restore(erase(subject, problem, is_guided, |query| query.list(job, room))?)?
        } else if let Some(&reason) = options.unprepared.get() {
            Solved::stopped(reason)
        } else if options.is_distributed() {
            subject.distribute(job)?
        } else {
            subject.solve(job)?
        };
        let Solved { mut outcome, ending, heuristic, recording, listed, list } = solved;
        let method = Method { heuristic, ..job.method };
        if !options.is_compared() {
            subject.confirm()?;
        }
        self.progress.clear();
        // Views are made in the memory of the search, and no contender gains from that of another.
        if options.batch.is_none() || options.is_compared() {
            self.kept = Kept::default();
        }

        if options.partial && ending == Ending::NoSolution && outcome.partial.is_none() {
            // A problem that is seen to be unsolvable gets no farther than its start.
            let stay = |start| Path { states: vec![start], actions: vec![], cost: Cost::ZERO };
            outcome.partial = subject.start().map(stay);
        }
        outcome.stats += spent;
        let mut report = Report::new(&view, method, subject.start(), &outcome, recording);
        let shown = |path: &PathOf<T>, steps| {
            let mut shown = PathReport::new(&view, steps);
            shown.length = path.actions.len();
            shown
        };
        let path = outcome.solution().or(outcome.partial.as_ref());
        if let Some(abridged) = path.and_then(|path| Some(shown(path, subject.abridged(path)?))) {
            report.path = Some(abridged);
        }
        report.solutions = list.map(|(listing, is_cut, stopped)| {
            let steps = |path| subject.abridged(path).unwrap_or_else(|| path.clone());
            let listed = listed.iter().map(|path| shown(path, steps(path))).collect();
            Solutions { listing, listed, is_cut, stopped }
        });
        (report.ending, report.label) = (ending, self.label.clone());
        (report.lists_steps, report.lists_trace) = (options.prints_paths(), options.trace);
        report.has_depth_limit = options.max_depth.is_some();
        report.is_compared = options.is_compared();
        let paths = path.filter(|_| listed.is_empty()).map_or(&listed[..], std::slice::from_ref);
        subject.amend(&mut report, paths, options);
        let (report, draw) = (&report, &|format| subject.draw(format, &report, paths));
        (self.receive)(Answer::Search { rank, report, draw }).map(|()| ending)
    }
}
