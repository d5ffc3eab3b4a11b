//! A compact log of a run, from which pictures and players are made.

mod listen;

use alloc::vec::Vec;
use core::ops::Range;

use crate::{Bound, End, Improvement};
use listen::Listener;

/// A node as it was first seen. Later [`Change`]s name it by its position in
/// [`Recording::nodes`].
#[derive(Clone, Debug, PartialEq)]
pub struct RecordedNode<S, A> {
    /// Its state.
    pub state: S,
    /// Its first parent, which comes earlier in the list. An initial state has none.
    pub parent: Option<usize>,
    /// The action between that parent and this node.
    pub action: Option<A>,
    /// The cost of the first path to it.
    pub g: f64,
    /// The heuristic's estimate of the rest.
    pub h: f64,
    /// The value by which the strategy first ranked it.
    pub f: f64,
    /// The end from which its tree grows.
    pub end: End,
    /// How many [`Change::Iteration`]s came before its root. An anytime search may
    /// [resume](Change::Resumed) an earlier iteration.
    pub iteration: usize,
}

/// One thing that a search did. Nodes are positions in [`Recording::nodes`].
#[derive(Clone, Debug, PartialEq)]
pub enum Change<A> {
    /// A new node joined the frontier.
    Generated(usize),
    /// The node left the frontier to be expanded.
    Taken(usize),
    /// The node left the frontier as a goal.
    Goal(usize),
    /// A successor was a known state, whose node stays as it is.
    Duplicate {
        /// The known node.
        node: usize,
        /// The node being expanded, unless an initial state was repeated.
        from: Option<usize>,
        /// The cost of the path that was dropped.
        g: f64,
    },
    /// A known node took a cheaper path.
    Improved {
        /// The node.
        node: usize,
        /// Its parent now, which may be the same.
        parent: Option<usize>,
        /// The action from that parent.
        action: Option<A>,
        /// Its g before.
        old_g: f64,
        /// Its g now.
        g: f64,
        /// Its f now.
        f: f64,
        /// What became of it.
        how: Improvement,
    },
    /// The node was dropped: from the frontier, or as soon as it was made.
    Pruned(usize),
    /// The work below the node last taken was limited to this f, which may be infinite.
    Limit(f64),
    /// The node took the best f below it, and is open again unless that is infinite. Every node
    /// below it has been [forgotten](Self::Forgotten).
    BackedUp {
        /// The node.
        node: usize,
        /// Its f now.
        f: f64,
    },
    /// The node left memory. If its state is generated again, that is a new node.
    Forgotten(usize),
    /// The strategy started afresh under this bound.
    Iteration(Bound<f64>),
    /// An anytime search went back to the frontier of its last best-first iteration.
    Resumed {
        /// That iteration's weight of h.
        weight: f64,
    },
    /// A bidirectional search turned to this end.
    Turned(End),
    /// Its ends met, on the best path so far.
    Met {
        /// The node of the end now working.
        node: usize,
        /// The cost of the whole path.
        cost: f64,
    },
}

/// One node taken from the frontier.
#[derive(Clone, Debug, PartialEq)]
pub struct RecordedStep {
    /// The node.
    pub node: usize,
    /// Whether it was taken as a goal, and so not expanded.
    pub is_goal: bool,
    /// Positions in [`Recording::changes`]: what happened since the last step, then
    /// [`Change::Taken`] or [`Change::Goal`], then what the expansion did.
    pub changes: Range<usize>,
    /// The nodes and f values on this end's frontier after the step, next first.
    ///
    /// Only the early steps of a large run have it: see [`Recording::FRONTIER_ENTRIES`]. The
    /// changes still say which nodes are open, and the later steps say which of them go first.
    pub frontier: Option<Vec<(usize, f64)>>,
}

/// An observer that logs any strategy's run, in space that grows with the number of events.
///
/// At its limit it stops listening, and the search goes on at full speed.
///
/// ```
/// use search_core::{Recording, Search, Searcher, from_fn};
///
/// let problem = from_fn([1], |&n: &u32| [(n + 1, 1), (2 * n, 1)], |&n| n == 4);
/// let mut recording = Recording::default();
/// let _ = Search::new(problem).observer(&mut recording).run(Searcher::uniform_cost())?;
/// let last = recording.steps.last().unwrap();
/// assert_eq!((recording.nodes[last.node].state, last.is_goal), (4, true));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Recording<S, A> {
    /// Every node, in order of creation.
    pub nodes: Vec<RecordedNode<S, A>>,
    /// Everything that happened, in order.
    pub changes: Vec<Change<A>>,
    /// The changes, grouped by the node taken.
    pub steps: Vec<RecordedStep>,
    /// Whether the search did more than is recorded.
    pub is_cut: bool,
    listener: Listener,
}

impl<S, A> Default for Recording<S, A> {
    fn default() -> Self {
        Self::with_limit(Self::DEFAULT_LIMIT)
    }
}

impl<S, A> Recording<S, A> {
    /// The default limit on changes: well over 100,000 steps on a grid with eight moves.
    pub const DEFAULT_LIMIT: usize = 1_500_000;

    /// Steps list their frontier until the lists hold this many entries in all.
    pub const FRONTIER_ENTRIES: usize = 100_000;

    /// A recording that is cut once it has this many changes.
    pub fn with_limit(changes: usize) -> Self {
        Self {
            nodes: Vec::new(),
            changes: Vec::new(),
            steps: Vec::new(),
            is_cut: false,
            listener: Listener::new(changes),
        }
    }

    /// What has happened since the last step.
    pub fn after(&self) -> &[Change<A>] {
        &self.changes[self.steps.last().map_or(0, |step| step.changes.end)..]
    }

    /// The same recording in other terms, such as names for states and a user's units for costs.
    /// `value` converts every cost, estimate and f.
    pub fn map<T, B>(
        self,
        mut state: impl FnMut(&S) -> T,
        action: impl Fn(&A) -> B,
        value: impl Fn(f64) -> f64,
    ) -> Recording<T, B> {
        let node = |node: RecordedNode<S, A>| RecordedNode {
            state: state(&node.state),
            parent: node.parent,
            action: node.action.as_ref().map(&action),
            g: value(node.g),
            h: value(node.h),
            f: value(node.f),
            end: node.end,
            iteration: node.iteration,
        };
        let nodes = self.nodes.into_iter().map(node).collect();
        let changes = self.changes.into_iter().map(|change| change.map(&action, &value)).collect();
        let mut steps = self.steps;
        for (_, f) in steps.iter_mut().flat_map(|step| &mut step.frontier).flatten() {
            *f = value(*f);
        }
        Recording { nodes, changes, steps, is_cut: self.is_cut, listener: self.listener }
    }
}

impl<A> Change<A> {
    fn map<B>(self, convert: impl Fn(&A) -> B, value: impl Fn(f64) -> f64) -> Change<B> {
        match self {
            Self::Generated(node) => Change::Generated(node),
            Self::Taken(node) => Change::Taken(node),
            Self::Goal(node) => Change::Goal(node),
            Self::Duplicate { node, from, g } => Change::Duplicate { node, from, g: value(g) },
            Self::Improved { node, parent, action, old_g, g, f, how } => {
                let (action, [old_g, g, f]) =
                    (action.as_ref().map(convert), [old_g, g, f].map(value));
                Change::Improved { node, parent, action, old_g, g, f, how }
            }
            Self::Pruned(node) => Change::Pruned(node),
            Self::Limit(f) => Change::Limit(value(f)),
            Self::BackedUp { node, f } => Change::BackedUp { node, f: value(f) },
            Self::Forgotten(node) => Change::Forgotten(node),
            Self::Iteration(bound) => Change::Iteration(bound.map(value)),
            Self::Resumed { weight } => Change::Resumed { weight },
            Self::Turned(end) => Change::Turned(end),
            Self::Met { node, cost } => Change::Met { node, cost: value(cost) },
        }
    }
}
