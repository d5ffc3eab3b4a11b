//! The strategies by name, and their options.

use alloc::{boxed::Box, vec::Vec};

use super::{CheaperPath, CheaperPaths, DepthLimit, Options, Searcher};
use crate::frontier::{Custom, Fifo, Frontier, Heap, Lifo, Order, Priority, Ties};
use crate::problem::{Cost, Keep};
use crate::store::{Arena, NoTable, StateTable};

impl<S, A, C: Cost> Searcher<S, A, C, Fifo> {
    /// Takes nodes first in, first out. Finds the fewest actions.
    #[inline]
    pub fn breadth_first() -> Self {
        Self::new(Fifo::default()).cheaper_path(CheaperPath::KeepFirst)
    }

    /// Tests for the goal when a node is generated, not when it is taken. That finds the same path a
    /// layer sooner. To prove it cheapest takes a [least step cost](crate::Problem::least_step_cost).
    #[inline]
    pub fn early_goal(mut self, wanted: bool) -> Self {
        (self.options.is_goal_test_early, self.suspension) = (wanted, None);
        self
    }
}

impl<S, A, C: Cost> Searcher<S, A, C, Lifo> {
    /// Takes the first child of the node last expanded.
    pub fn depth_first() -> Self {
        Self::new(Lifo::default()).cheaper_path(CheaperPath::KeepFirst)
    }

    /// Follows the order of recursive depth-first search, which skips closed states only: a
    /// successor that is already open takes the new path, and goes to the front.
    pub fn recursive(mut self, wanted: bool) -> Self {
        (self.options.is_recursive, self.suspension) = (wanted, None);
        self
    }
}

impl<S, A, C: Cost> Searcher<S, A, C> {
    /// Takes the lowest g, as Dijkstra's algorithm does. Optimal.
    #[inline]
    pub fn uniform_cost() -> Self {
        Self::new(Priority::new(Order::Cost))
    }

    /// Takes the lowest h. Often quick, seldom optimal.
    pub fn greedy() -> Self {
        Self::new(Priority::new(Order::Estimate)).cheaper_path(CheaperPath::Ignore)
    }

    /// Takes the lowest g + h. Optimal for every admissible heuristic, consistent or not.
    #[inline]
    pub fn astar() -> Self {
        Self::new(Priority::new(Order::Sum))
    }

    /// Takes the lowest g + `weight`·h. With an admissible heuristic and a weight above 1, the
    /// solution costs at most `weight` times the optimum.
    pub fn weighted_astar(weight: f64) -> Self {
        Self::new(Priority::new(if weight == 1.0 { Order::Sum } else { Order::Weighted(weight) }))
    }
}

/// [A*](Searcher::astar).
impl<S, A, C: Cost> Default for Searcher<S, A, C> {
    fn default() -> Self {
        Self::astar()
    }
}

impl<S, A, C: Cost, F: Fn(&S, C, C) -> f64> Searcher<S, A, C, Priority<C, Custom<F>>> {
    /// Takes the lowest `f(state, g, h)`.
    pub fn best_first(f: F) -> Self {
        Self::new(Priority::new(Custom(f)))
    }
}

impl<S, A, C: Cost, F> Searcher<S, A, C, F> {
    /// Graph search in the order of `frontier`, which reopens nodes.
    #[inline]
    pub fn new(frontier: F) -> Self {
        let options =
            Options { policy: CheaperPath::Reopen, is_goal_test_early: false, is_recursive: false };
        Self::assemble(frontier, StateTable::default(), options)
    }

    /// Makes this a tree search, which keeps no record of states and so meets them again.
    pub fn tree(self) -> Searcher<S, A, C, F, NoTable> {
        self.table(NoTable)
    }

    /// Finds known states in `table`, which is [`Reached`](crate::store::Reached).
    pub fn table<R>(self, table: R) -> Searcher<S, A, C, F, R> {
        Searcher::assemble(self.frontier, table, self.options)
    }

    /// Sets what happens when a cheaper path to a known state is found.
    #[inline]
    pub fn cheaper_path(mut self, policy: CheaperPath) -> Self {
        // A stopped search cannot go on without the records that another policy would have kept.
        (self.options.policy, self.suspension) = (policy, None);
        self
    }
}

impl<S, A, C: Cost, E, R> Searcher<S, A, C, Priority<C, E>, R> {
    /// Sets the order among nodes of equal f.
    pub fn ties(mut self, ties: Ties) -> Self {
        self.frontier.ties = ties;
        self
    }

    /// Takes nodes of equal f in the order of `key`, such as a name.
    pub fn ties_by<K: Ord, T: Fn(&S) -> K>(self, key: T) -> Searcher<S, A, C, Heap<C, E, T, K>, R> {
        self.map_frontier(|frontier| Heap::new(frontier.evaluation, key))
    }
}

/// A searcher whose frontier is chosen at run time.
pub type BoxedSearcher<'a, S, A, C, R = StateTable> =
    Searcher<S, A, C, Box<dyn Frontier<S, A, C> + 'a>, R>;

impl<S, A, C: Cost, F, R> Searcher<S, A, C, F, R> {
    /// Hides the frontier's type, at the price of a virtual call for each node.
    pub fn boxed<'a>(self) -> BoxedSearcher<'a, S, A, C, R>
    where
        F: Frontier<S, A, C> + 'a,
    {
        self.map_frontier(|frontier| Box::new(frontier) as _)
    }

    /// The table goes with the nodes that it names, until the next search clears both.
    fn map_frontier<G>(self, map: impl FnOnce(F) -> G) -> Searcher<S, A, C, G, R> {
        let Self { frontier, reached, options, nodes, .. } = self;
        Searcher { nodes, ..Searcher::assemble(map(frontier), reached, options) }
    }

    #[inline]
    fn assemble(frontier: F, reached: R, options: Options) -> Self {
        Self {
            frontier,
            reached,
            options,
            nodes: Arena::default(),
            closed: 0,
            held: None,
            tested: 0,
            keep: Keep::EveryCheapestPath,
            is_admissible: false,
            first_id: 0,
            successors: Vec::new(),
            overflows: Vec::new(),
            cheaper: CheaperPaths::new(),
            depth: DepthLimit::default(),
            suspension: None,
            retested: (0, 0),
        }
    }
}
