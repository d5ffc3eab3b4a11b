//! What a search found, free of the problem's types, and its forms as text.

mod audit;
mod batch;
mod compare;
mod csv;
mod json;
mod labels;
mod matrix;
mod path;
mod record;
mod text;
mod trace;
mod walk;

use std::rc::Rc;

use search_core::run::Stats;
use search_core::{Cost, Count, Outcome, Path, Reason, Recording};
use serde::Serialize;

pub use self::audit::AuditReport;
pub use self::batch::Batch;
pub use self::compare::Comparison;
pub use self::csv::Csv;
pub(super) use self::labels::Label;
use self::labels::{Steps, Typed};
pub use self::matrix::Matrix;
pub use self::record::Wanted;
pub(super) use self::record::{MOST_VALUES, Record};
pub use self::trace::Trace;
pub use self::walk::Travel;
use super::method::{Ending, Method};
use super::text::Number;
use super::view::View;

/// What a search found. Its `Display` is the verdict, the path and the four measures.
pub struct Report<'v> {
    /// What ran.
    pub method: Method,
    /// How it ended.
    pub ending: Ending,
    /// The solution, or without one the partial path.
    pub path: Option<PathReport<'v>>,
    /// The list, if several solutions were asked for.
    pub solutions: Option<Solutions<'v>>,
    /// Whether the solution is proven to be a cheapest one.
    pub is_optimal: bool,
    /// A cost that no solution is below.
    pub lower_bound: Option<Number>,
    /// What it took.
    pub stats: Stats,
    /// The depth of the solution in the search tree, from which b* follows.
    pub depth: Option<usize>,
    /// Whether a depth limit made the strategy incomplete.
    pub has_depth_limit: bool,
    /// What a batch calls the query.
    pub label: Option<String>,
    /// What the problem has to add to the verdict.
    pub note: Option<&'static str>,
    /// The answer that a benchmark expects.
    pub stated: Option<Stated>,
    /// What a traveller did, if this is the report of a [walk](Self::of_walk).
    pub travel: Option<Travel>,
    /// Whether text and JSON list the steps of paths. At first they do.
    pub lists_steps: bool,
    /// Whether JSON has the `trace`.
    pub lists_trace: bool,
    /// Whether JSON has the `branching_factor`.
    pub is_compared: bool,
    pub(super) record: Record<'v>,
}

/// The cost that a benchmark states for a query, and whether the answer agrees.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stated {
    /// `None` where the goal is marked as unreachable.
    #[serde(rename = "stated_cost")]
    pub cost: Option<Number>,
    /// Whether the answer agrees.
    #[serde(rename = "matches_stated")]
    pub is_met: bool,
}

/// Several solutions of one query.
pub struct Solutions<'v> {
    /// What they are.
    pub listing: Listing,
    /// Best first.
    pub listed: Vec<PathReport<'v>>,
    /// Whether solutions that were asked for are missing.
    pub is_cut: bool,
    /// The limit that ended the search for more.
    pub stopped: Option<Reason>,
}

/// What a list of [`Solutions`] holds.
#[derive(Clone, Copy, Debug)]
pub enum Listing {
    /// The optimal ones, with their number if that is known.
    Optimal(Option<Count>),
    /// The cheapest without loops, of which so many were wanted.
    Cheapest(usize),
    /// Routes that differ clearly.
    Alternatives,
}

/// A path as it is shown.
pub struct PathReport<'v> {
    /// In the reader's units.
    pub cost: Number,
    /// The number of actions.
    pub length: usize,
    /// The problem's own words for it.
    pub description: Option<Box<Description>>,
    steps: Option<Steps<'v>>,
}

/// A path in its problem's own words, as a map site tells a route.
#[derive(Clone, Debug, Default)]
pub struct Description {
    /// In place of its cost and its number of steps.
    pub summary: String,
    /// A paragraph after the verdict.
    pub remark: Option<String>,
    /// In place of the list of its states.
    pub directions: Option<String>,
    /// More keys for its JSON.
    pub fields: serde_json::Map<String, serde_json::Value>,
}

impl<'v> PathReport<'v> {
    /// `path` as `view` shows it.
    pub fn new<S: 'v, A: 'v, C: Cost>(view: &'v impl View<S, A>, path: Path<S, A, C>) -> Self {
        let (cost, length) = (Number(view.cost(path.cost.to_f64())), path.actions.len());
        let (states, actions) = (0..path.states.len(), 0..length);
        let labels = Rc::new(Typed { view, states: path.states, actions: path.actions });
        Self { cost, length, description: None, steps: Some(Steps { labels, states, actions }) }
    }
}

impl<'v> Report<'v> {
    /// The report of any search from `start`. A trace, a tree and a page need the `recording` that
    /// observed it, and the other views do with an empty one.
    pub fn new<S: Clone + Eq + 'v, A: Clone + 'v, C: Cost>(
        view: &'v impl View<S, A>,
        method: Method,
        start: Option<S>,
        outcome: &Outcome<S, A, C>,
        recording: Recording<S, A>,
    ) -> Self {
        let number = |cost: C| Number(view.cost(cost.to_f64()));
        let path = outcome.solution().or(outcome.partial.as_ref());
        let record = Record::new(view, start, path, recording);
        Self {
            method,
            ending: Ending::of(outcome),
            path: path.map(|path| PathReport {
                cost: number(path.cost),
                length: path.actions.len(),
                description: None,
                steps: Some(record.path.clone()),
            }),
            solutions: None,
            is_optimal: outcome.is_optimal(),
            lower_bound: outcome.lower_bound.map(number),
            stats: outcome.stats,
            depth: outcome.solution().map(|path| path.actions.len()),
            has_depth_limit: false,
            label: None,
            note: None,
            stated: None,
            travel: None,
            lists_steps: true,
            lists_trace: false,
            is_compared: false,
            record,
        }
    }

    /// The same figures without any state, to be kept after the problem has gone.
    pub fn figures(&self) -> Report<'static> {
        let path = self.path.as_ref().map(|&PathReport { cost, length, .. }| PathReport {
            cost,
            length,
            description: None,
            steps: None,
        });
        let Self {
            method,
            ending,
            is_optimal,
            lower_bound,
            stats,
            depth,
            has_depth_limit,
            note,
            stated,
            travel,
            ..
        } = *self;
        let (solutions, lists_steps, lists_trace, is_compared, record) = Default::default();
        let label = self.label.clone();
        Report {
            method,
            ending,
            path,
            solutions,
            is_optimal,
            lower_bound,
            stats,
            depth,
            has_depth_limit,
            label,
            note,
            stated,
            travel,
            lists_steps,
            lists_trace,
            is_compared,
            record,
        }
    }

    /// Whether it ended before it knew the answer.
    pub fn is_stopped(&self) -> bool {
        matches!(self.ending, Ending::Stopped(_) | Ending::TooNarrow)
    }

    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&PathReport<'v>> {
        self.path.as_ref().filter(|_| self.ending == Ending::Solved)
    }

    fn partial(&self) -> Option<&PathReport<'v>> {
        self.path.as_ref().filter(|_| self.ending != Ending::Solved)
    }

    fn branching_factor(&self) -> Option<f64> {
        self.stats.effective_branching_factor(self.depth?)
    }

    /// The ending in a word or two.
    fn result(&self) -> String {
        match self.ending {
            Ending::Solved if self.is_optimal => "optimal".into(),
            Ending::Solved => "solved".into(),
            Ending::NoSolution => "no solution".into(),
            Ending::Stopped(Reason::Interrupted) => "interrupted".into(),
            Ending::Stopped(Reason::Expansions) => "node limit".into(),
            Ending::Stopped(limit) => format!("{limit} limit"),
            Ending::TooNarrow => "width limit".into(),
        }
    }
}
