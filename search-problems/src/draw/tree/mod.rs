//! The search tree, as a course would draw it.

mod curve;
mod dot;
mod layout;
mod legend;
mod picture;
mod replay;
mod shapes;
mod solution;
mod text;

use search_core::observe::{RecordedNode, Recording};
use search_core::run::{Bound, End};

use super::method::Ranking;
use super::report::Report;

/// The tree that a recorded search grew, ready to be written as SVG or DOT.
///
/// Each iteration of a strategy that restarts has its own tree, and so has each end of a
/// bidirectional search. A node that was forgotten and generated again is drawn once.
///
/// [`Report::tree`] gives one whose edges name their actions. [`new`](Self::new) needs only a recording:
///
/// ```
/// use search_core::{Recording, Search, Searcher, from_fn};
/// use search_problems::draw::SearchTree;
///
/// let problem = from_fn([1], |&n: &u32| [(n + 1, 1), (2 * n, 1)], |&n| n == 6);
/// let mut recording = Recording::default();
/// let _ = Search::new(problem).observer(&mut recording).run(Searcher::uniform_cost())?;
/// let tree = SearchTree::new(&recording, |n| n.to_string()).title("From 1 to 6");
/// assert!(tree.svg().starts_with("<svg") && tree.dot().starts_with("digraph"));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SearchTree {
    title: Option<String>,
    ranking: Ranking,
    nodes: Vec<Node>,
    panels: Vec<Panel>,
    /// The expansions that are drawn, and all that are recorded.
    expansions: (usize, usize),
    /// Successors that were known states, which have no node of their own.
    duplicates: usize,
    is_cut: bool,
    is_recording_cut: bool,
    /// The cost of the solution, even if it lies beyond the cut.
    cost: Option<f64>,
}

/// The trees of one iteration or one end.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Panel {
    iteration: usize,
    end: End,
    bound: Option<Bound<f64>>,
}

/// A node at the end of the search, or at the cut.
#[derive(Clone, Debug, Default)]
struct Node {
    name: String,
    panel: usize,
    parent: Option<usize>,
    action: String,
    step_cost: f64,
    g: f64,
    h: f64,
    f: f64,
    backed_up: Option<f64>,
    /// Its g before the first cheaper path.
    first_g: Option<f64>,
    former_parents: Vec<usize>,
    /// The steps that took it, from 1.
    turns: Vec<usize>,
    status: Status,
    /// Whether an earlier node of its panel has the same state.
    is_repeat: bool,
    is_on_solution: bool,
    /// Whether the solution comes to it from the parent that is drawn.
    has_solution_edge: bool,
    /// Whether it is expanded after the cut.
    goes_on: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Status {
    #[default]
    Open,
    Closed,
    Goal,
    Meeting,
    Pruned,
    Forgotten,
}

impl Report<'_> {
    /// The search tree, cut at [150](SearchTree::DEFAULT_LIMIT) nodes.
    ///
    /// A node shows g + h = f, or else the value that ranks it. Edges show their actions, and their
    /// costs unless all are equal. Graph search makes no node for a path to a known state, so such
    /// paths are only counted.
    pub fn tree(&self) -> SearchTree {
        let (record, ranking) = (&self.record, self.method.algorithm.ranking);
        let name = |state| record.state(state).block();
        let edge = |action, state| record.edge(action, state);
        replay::grow(&record.log, ranking, &name, &edge, SearchTree::DEFAULT_LIMIT)
            .title(self.title())
    }
}

impl SearchTree {
    /// The size at which [`new`](Self::new) cuts a tree.
    pub const DEFAULT_LIMIT: usize = 150;

    /// The tree of a recording. A name of several lines, such as a board, keeps its columns.
    pub fn new<S, A>(recording: &Recording<S, A>, name: impl Fn(&S) -> String) -> Self {
        Self::with_limit(recording, name, Self::DEFAULT_LIMIT)
    }

    /// The tree as it was when it had `nodes` nodes. If it grew further, the picture says so.
    pub fn with_limit<S, A>(
        recording: &Recording<S, A>,
        name: impl Fn(&S) -> String,
        nodes: usize,
    ) -> Self {
        let (log, name) = (&recording.log, |state| name(&recording.states[state]));
        let is_all =
            |value: fn(&RecordedNode) -> f64| log.nodes.iter().all(|it| is_close(it.f, value(it)));
        let ranking = match (is_all(|node| node.g), is_all(|node| node.h)) {
            (true, _) => Ranking::G,
            (_, true) => Ranking::H,
            _ => Ranking::F,
        };
        replay::grow(log, ranking, &name, &|_, _| String::new(), nodes)
    }

    /// Sets the line above the tree.
    #[must_use]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    /// An SVG document, with a legend.
    pub fn svg(&self) -> String {
        picture::document(self)
    }

    /// The tree in Graphviz's DOT language.
    pub fn dot(&self) -> String {
        dot::Dot(self).to_string()
    }

    /// Steps' costs are worth showing only if they differ.
    fn shows_step_costs(&self) -> bool {
        let mut costs = self.nodes.iter().filter(|node| node.parent.is_some()).map(|n| n.step_cost);
        costs.next().is_some_and(|first| costs.any(|cost| !is_close(cost, first)))
    }
}

/// Equal, give or take rounding.
fn is_close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-9 * a.abs().min(b.abs())
}
