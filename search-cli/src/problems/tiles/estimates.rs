//! The heuristics of sliding tiles, by name.

use std::sync::Mutex;

use rustc_hash::FxHashMap;
use search_core::{Budget, Heuristic, IdaStar, Limits, Search};
use search_problems::board::{Board, Metric, Packing};
use search_problems::tiles::{DistanceSum, LinearConflict, PatternDatabase, Slide, Tiles};

use crate::args::{Algorithm, Options};
use crate::draw::Format;
use crate::driver::Named;
use crate::message;
use crate::problems::boards::METRICS;
use crate::report::stop_cause;
use crate::session::progress::Progress;

/// About the most entries in one table: enough for groups of six on the 15-puzzle.
const MOST_ENTRIES: usize = 1 << 24;

/// A search of this many expansions is a small share of the work of building the tables. So little
/// is lost by trying it on a hard board, and it spares every easy one the tables.
const TRIAL: u64 = MOST_ENTRIES as u64 / 64;
/// No proof is in reach on a larger board that is hard, with tables or without.
const MOST_TABLED_CELLS: usize = 25;

#[derive(Clone, Copy)]
pub enum Source {
    Distances(Metric),
    Conflicts,
    Patterns,
    /// Linear conflict, unless a trial shows that the board is too hard for it.
    PatternsIfNeeded,
}

impl Source {
    pub const MANHATTAN: Named<Self> = (METRICS[0].0, Self::Distances(METRICS[0].1));
    pub const CONFLICTS: Named<Self> = ("linear-conflict", Self::Conflicts);
    pub const PATTERNS: Named<Self> = ("patterns", Self::Patterns);

    /// The default for a named strategy. A search that is shown gets estimates that a reader can
    /// check by hand.
    pub fn that_pays<P: Packing>(rules: &Tiles<P>, options: &Options) -> Named<Self> {
        if options.trace || options.check_heuristic || Format::needs_recording(options) {
            return Self::MANHATTAN;
        }
        let is_hasty = |named: Algorithm| {
            !named.is_informed() || matches!(named, Algorithm::Greedy | Algorithm::Beam)
        };
        let seeks_no_proof = options.required_algorithm().is_some_and(is_hasty)
            || options.weight.is_some_and(|weight| weight > 1.0);
        match seeks_no_proof || rules.goal().cells() > MOST_TABLED_CELLS {
            true => Self::CONFLICTS,
            false => (Self::PATTERNS.0, Self::PatternsIfNeeded),
        }
    }
}

pub const HEURISTICS: [Named<Source>; 5] = [
    Source::MANHATTAN,
    (METRICS[1].0, Source::Distances(METRICS[1].1)),
    (METRICS[2].0, Source::Distances(METRICS[2].1)),
    Source::CONFLICTS,
    Source::PATTERNS,
];

/// Any of them as one type, so that each strategy is compiled once.
#[derive(Clone)]
pub enum Estimate {
    Distances(DistanceSum, Metric),
    Conflicts(LinearConflict),
    Patterns(PatternDatabase),
}

impl Estimate {
    /// The memory that its tables take.
    pub fn bytes(&self) -> usize {
        if let Self::Patterns(patterns) = self { patterns.bytes() } else { 0 }
    }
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
        limits: &Limits,
    ) -> Named<Estimate> {
        match source {
            Source::Distances(metric) => {
                (name, Estimate::Distances(rules.heuristic(metric), metric))
            }
            Source::Conflicts => (name, Estimate::Conflicts(rules.linear_conflict())),
            // An unsolvable board has no state to estimate.
            Source::Patterns if !rules.is_solvable() => {
                (name, Estimate::Conflicts(rules.linear_conflict()))
            }
            Source::Patterns => match self.patterns(rules, options, limits) {
                Some(patterns) => (name, Estimate::Patterns(patterns)),
                None => self.get(Source::CONFLICTS, rules, options, limits),
            },
            Source::PatternsIfNeeded => {
                // Nobody asked for tables, so they leave the search half of its time and memory.
                let mut share = limits.clone();
                share.time = limits.time.map(|time| time / 2);
                share.memory = limits.memory.map(|bytes| bytes / 2);
                let budget = Budget::new(&share);
                let is_needed = self.has_tried(rules.goal()) || is_hard(rules, &share);
                let source = if is_needed { Source::PATTERNS } else { Source::CONFLICTS };
                self.get(source, rules, options, &budget.remaining())
            }
        }
    }

    /// Whether tables for `goal` cost nothing more, as they are built or have failed.
    fn has_tried(&self, goal: &Board) -> bool {
        self.0.lock().expect("no thread panics").contains_key(goal)
    }

    fn patterns<P: Packing>(
        &self,
        rules: &Tiles<P>,
        options: &Options,
        limits: &Limits,
    ) -> Option<PatternDatabase> {
        let build = || {
            let cells = rules.goal().cells().max(2);
            let size = (MOST_ENTRIES.ilog(cells) as usize).min(cells / 2);
            // A batch has a line of its own.
            let mut progress =
                if options.batch.is_some() { Progress::default() } else { Progress::delayed() };
            let report = move |share| progress.tables(share);
            let built = PatternDatabase::build(rules, size, options.thread_count(), limits, report);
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

/// Whether IDA* with linear conflict needs more than a [`TRIAL`]. The estimate of the start cannot
/// tell: boards of one estimate differ by many powers of ten.
fn is_hard<P: Packing>(rules: &Tiles<P>, limits: &Limits) -> bool {
    let search = Search::new(rules).heuristic(rules.linear_conflict());
    let trial = search.limits(limits.clone().expansions(TRIAL)).run(IdaStar::new());
    trial.is_ok_and(|trial| trial.stats.expanded >= TRIAL)
}
