//! The heuristics of sliding tiles, by name.

use std::sync::Mutex;

use rustc_hash::FxHashMap;
use search_core::Heuristic;
use search_problems::board::{Board, Metric, Packing};
use search_problems::tiles::{DistanceSum, LinearConflict, PatternDatabase, Slide, Tiles};

use crate::args::Options;
use crate::driver::Named;
use crate::problems::boards::METRICS;
use crate::progress::Progress;
use crate::report::stop_cause;
use crate::{message, session};

/// About the most entries in one table: enough for groups of six on the 15-puzzle.
const MOST_ENTRIES: usize = 1 << 24;

#[derive(Clone, Copy)]
pub enum Source {
    Distances(Metric),
    Conflicts,
    Patterns,
}

impl Source {
    pub const MANHATTAN: Named<Self> = (METRICS[0].0, Self::Distances(METRICS[0].1));
    pub const CONFLICTS: Named<Self> = ("linear-conflict", Self::Conflicts);
    pub const PATTERNS: Named<Self> = ("patterns", Self::Patterns);

    /// The default first.
    pub fn all() -> Vec<Named<Self>> {
        let distances = METRICS.map(|(name, metric)| (name, Self::Distances(metric)));
        [&distances[..], &[Self::CONFLICTS, Self::PATTERNS]].concat()
    }
}

/// Any of them as one type, so that each strategy is compiled once.
#[derive(Clone)]
pub enum Estimate {
    Distances(DistanceSum, Metric),
    Conflicts(LinearConflict),
    Patterns(PatternDatabase),
}

impl<P: Packing> Heuristic<P, Slide, u32> for Estimate {
    #[inline]
    fn estimate(&self, state: &P) -> u32 {
        match self {
            Self::Distances(inner, _) => inner.estimate(state),
            Self::Conflicts(inner) => inner.estimate(state),
            Self::Patterns(inner) => inner.estimate(state),
        }
    }

    #[inline]
    fn update(&self, parent: &P, parent_estimate: u32, slide: &Slide, state: &P) -> u32 {
        match self {
            Self::Distances(inner, _) => inner.update(parent, parent_estimate, slide, state),
            Self::Conflicts(inner) => inner.update(parent, parent_estimate, slide, state),
            Self::Patterns(inner) => inner.update(parent, parent_estimate, slide, state),
        }
    }

    fn is_admissible(&self) -> bool {
        true
    }
}

/// Makes estimates, and keeps the pattern database of each goal for the rest of a batch.
#[derive(Default)]
pub struct Estimates(Mutex<FxHashMap<Board, Option<PatternDatabase>>>);

impl Estimates {
    /// Linear conflict stands in, under its own name, for tables that the limits do not allow.
    pub fn get<P: Packing>(
        &self,
        (name, source): Named<Source>,
        rules: &Tiles<P>,
        options: &Options,
    ) -> Named<Estimate> {
        match source {
            Source::Distances(metric) => {
                (name, Estimate::Distances(rules.heuristic(metric), metric))
            }
            Source::Conflicts => (name, Estimate::Conflicts(rules.linear_conflict())),
            Source::Patterns => match self.patterns(rules, options) {
                Some(patterns) => (name, Estimate::Patterns(patterns)),
                None => self.get(Source::CONFLICTS, rules, options),
            },
        }
    }

    fn patterns<P: Packing>(&self, rules: &Tiles<P>, options: &Options) -> Option<PatternDatabase> {
        let build = || {
            let cells = rules.goal().cells().max(2);
            let size = (MOST_ENTRIES.ilog(cells) as usize).min(cells / 2);
            let limits = session::limits(options, 1, &session::cancel_on_interrupt());
            // A batch has a line of its own.
            let mut progress =
                if options.batch.is_some() { Progress::default() } else { Progress::delayed() };
            let report = move |share| progress.tables(share);
            let built =
                PatternDatabase::build(rules, size, options.thread_count(), &limits, report);
            let note = |&reason: &_| {
                let cause = stop_cause(reason);
                message("note", &format!("the tables stopped {cause}; linear-conflict stands in"));
            };
            built.inspect_err(note).ok()
        };
        let mut databases = self.0.lock().expect("no thread panics");
        databases.entry(rules.goal().clone()).or_insert_with(build).clone()
    }
}
