//! The strategies by name, and their options.

use alloc::{boxed::Box, collections::BinaryHeap, vec::Vec};

use super::{CheaperPath, Searcher};
use crate::Cost;
use crate::frontier::{Custom, Fifo, Frontier, Heap, Lifo, Order, Priority, Ties};
use crate::store::{Arena, Children, Table, Tree};

impl<S, A, C> Searcher<S, A, C, Fifo> {
    /// Takes nodes first in, first out. Finds the fewest actions.
    pub fn breadth_first() -> Self {
        Self::new(Fifo::default()).cheaper_path(CheaperPath::KeepFirst)
    }
}

impl<S, A, C> Searcher<S, A, C, Lifo> {
    /// Takes the first child of the node last expanded.
    pub fn depth_first() -> Self {
        Self::new(Lifo::default()).cheaper_path(CheaperPath::KeepFirst)
    }
}

impl<S, A, C> Searcher<S, A, C> {
    /// Takes the lowest g, as Dijkstra's algorithm does. Optimal.
    pub fn uniform_cost() -> Self {
        Self::new(Priority::new(Order::Cost))
    }

    /// Takes the lowest h. Often quick, seldom optimal.
    pub fn greedy() -> Self {
        Self::new(Priority::new(Order::Estimate)).cheaper_path(CheaperPath::Ignore)
    }

    /// Takes the lowest g + h. Optimal for every admissible heuristic, consistent or not.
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
impl<S, A, C> Default for Searcher<S, A, C> {
    fn default() -> Self {
        Self::astar()
    }
}

impl<S, A, C, F: Fn(&S, C, C) -> f64> Searcher<S, A, C, Priority<Custom<F>>> {
    /// Takes the lowest `f(state, g, h)`.
    pub fn best_first(f: F) -> Self {
        Self::new(Priority::new(Custom(f)))
    }
}

impl<S, A, C, F> Searcher<S, A, C, F> {
    /// Graph search in the order of `frontier`, which reopens nodes.
    #[inline]
    pub fn new(frontier: F) -> Self {
        Self::assemble(frontier, Table::default(), CheaperPath::Reopen)
    }

    /// For a searcher that serves one search and is dropped.
    #[inline]
    pub(crate) fn brief(mut self) -> Self {
        // Where there is no operating system, reserved memory is real.
        self.nodes.is_brief = cfg!(feature = "std");
        self
    }

    /// Makes this a tree search, which keeps no record of states and so meets them again.
    pub fn tree(self) -> Searcher<S, A, C, F, Tree> {
        Searcher::assemble(self.frontier, Tree, self.policy)
    }

    /// Sets what happens when a cheaper path to a known state is found.
    #[inline]
    pub fn cheaper_path(mut self, policy: CheaperPath) -> Self {
        // A stopped search cannot go on without the records that another policy would have kept.
        (self.policy, self.suspension) = (policy, None);
        self
    }
}

impl<S, A, C, E, R: Default> Searcher<S, A, C, Priority<E>, R> {
    /// Sets the order among nodes of equal f.
    pub fn ties(mut self, ties: Ties) -> Self {
        self.frontier.ties = ties;
        self
    }

    /// Takes nodes of equal f in the order of `key`, such as a name.
    pub fn ties_by<K: Ord, T: Fn(&S) -> K>(self, key: T) -> Searcher<S, A, C, Heap<E, T, K>, R> {
        Searcher::assemble(Heap::new(self.frontier.evaluation, key), R::default(), self.policy)
    }
}

/// A searcher whose frontier is chosen at run time.
pub type BoxedSearcher<'a, S, A, C, R = Table> =
    Searcher<S, A, C, Box<dyn Frontier<S, A, C> + 'a>, R>;

impl<S, A, C, F, R> Searcher<S, A, C, F, R> {
    /// Hides the frontier's type, at the price of a virtual call for each node.
    pub fn boxed<'a>(self) -> BoxedSearcher<'a, S, A, C, R>
    where
        C: Cost,
        F: Frontier<S, A, C> + 'a,
        R: Default,
    {
        Searcher::assemble(Box::new(self.frontier), R::default(), self.policy)
    }

    #[inline]
    fn assemble(frontier: F, reached: R, policy: CheaperPath) -> Self {
        Self {
            frontier,
            reached,
            policy,
            nodes: Arena::new(),
            closed: 0,
            held: None,
            successors: Vec::new(),
            dropped: None,
            reopened: false,
            children: Children::new(),
            gains: BinaryHeap::new(),
            depths: Vec::new(),
            too_deep: Vec::new(),
            restored: false,
            suspension: None,
            id_offset: 0,
        }
    }
}
