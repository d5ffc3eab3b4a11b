//! The heuristics of sliding tiles, by name.

use std::sync::Once;

use search_core::{Heuristic, Limits};
use search_problems::board::{Metric, Packing};
use search_problems::draw::{Algorithm, stop_cause};
use search_problems::tiles::{DistanceSum, LinearConflict, PatternDatabase, Slide, Tables, Tiles};

use crate::args::{Named, Options};
use crate::commands::boards::METRICS;
use crate::output::files::wanted;
use crate::output::message;
use crate::session::cache;
use crate::system::progress::Progress;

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
    pub fn default_for(options: &Options) -> Named<Self> {
        if options.trace || options.check_heuristic || wanted(options).tree || wanted(options).page
        {
            return Self::MANHATTAN;
        }
        let never_proves = |named: Algorithm| {
            !named.is_informed() || matches!(named, Algorithm::GREEDY | Algorithm::BEAM)
        };
        let seeks_no_proof = options.algorithms.len() < 2
            && (options.required_algorithm().is_some_and(never_proves)
                || options.weight.is_some_and(|weight| weight > 1.0));
        match seeks_no_proof {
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

/// Makes estimates, and keeps the pattern databases for the rest of a batch.
pub struct Estimates {
    tables: Tables,
    note: Once,
}

impl Estimates {
    pub fn new(options: &Options) -> Self {
        let tables = Tables::default().threads(options.thread_count().get());
        Self { tables: tables.cache(cache(options)), note: Once::new() }
    }

    /// Linear conflict stands in, under its own name, for tables that the limits do not allow.
    pub fn get<P: Packing>(
        &self,
        (name, source): Named<Source>,
        rules: &Tiles<P>,
        options: &Options,
        limits: &Limits,
    ) -> Named<Estimate> {
        let conflicts = || Estimate::Conflicts(rules.linear_conflict());
        // A batch has a line of its own.
        let mut progress =
            if options.batch.is_some() { Progress::default() } else { Progress::delayed() };
        let report = move |share| progress.tables(share);
        let patterns = match source {
            Source::Distances(metric) => {
                return (name, Estimate::Distances(rules.heuristic(metric), metric));
            }
            Source::Conflicts => Ok(None),
            // An unsolvable board has no state to estimate.
            Source::Patterns if !rules.is_solvable() => return (name, conflicts()),
            Source::Patterns => self.tables.patterns(rules, limits, report).map(Some),
            Source::PatternsIfNeeded => self.tables.patterns_if_needed(rules, limits, report),
        };
        if let Err(reason) = patterns {
            let note =
                format!("the tables stopped {}; linear-conflict stands in", stop_cause(reason));
            self.note.call_once(|| message("note", &note));
        }
        match patterns {
            Ok(Some(patterns)) => (name, Estimate::Patterns(patterns)),
            _ => (Source::CONFLICTS.0, conflicts()),
        }
    }
}
