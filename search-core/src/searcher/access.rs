//! What the strategies and preparations that drive searchers need of them.

use super::Searcher;
use crate::frontier::Frontier;
use crate::store::{Node, NodeId, Reached};
use crate::{Cost, Error, Problem, Search};

impl<S, A, C: Cost, F: Frontier<S, A, C>, R: Reached> Searcher<S, A, C, F, R> {
    /// The node that the next step will expand, without a goal test.
    #[inline(always)]
    pub(crate) fn peek(&mut self) -> Option<NodeId> {
        while self.held.is_none() {
            let id = self.frontier.pop(&self.nodes)?;
            self.held = Some(id).filter(|&id| !self.nodes[id].closed);
        }
        self.held
    }

    /// Closes the node that [`peek`](Self::peek) gave, without expanding it.
    #[inline(always)]
    pub(crate) fn skip(&mut self) {
        if let Some(id) = self.held.take() {
            self.nodes[id].closed = true;
            self.closed += 1;
        }
    }

    /// The cost of the best path to `state` that the latest search of `problem` has found.
    #[inline(always)]
    pub fn cost_to<P>(&self, problem: &P, state: &S) -> Option<C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        self.find(problem, state).map(|id| self.nodes[id].g)
    }

    /// The node that holds `state`.
    #[inline(always)]
    pub(crate) fn find<P>(&self, problem: &P, state: &S) -> Option<NodeId>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        self.reached.find(problem, &self.nodes, state, R::locate(problem, state))
    }

    #[inline]
    pub(crate) fn open_count(&self) -> usize {
        self.nodes.len() - self.closed
    }

    /// The nodes that the depth limit has kept from being expanded.
    pub(crate) fn cut_off(&self) -> impl Iterator<Item = NodeId> {
        self.too_deep.iter().copied().filter(|&id| !self.nodes[id].closed)
    }
}

impl<S: Clone + Eq, A: Clone, C: Cost, F: Frontier<S, A, C>, R: Reached> Searcher<S, A, C, F, R> {
    /// Expands nodes for as long as `goes_on` accepts the next one, and says how many successors
    /// that generated. [`cost_to`](Self::cost_to) then tells what was found.
    ///
    /// There is no goal test, clock or outcome, which suits a great many tiny searches.
    ///
    /// ```
    /// use search_core::{Searcher, from_fn};
    ///
    /// let line = from_fn([0], |&x: &i32| [(x - 1, 2), (x + 1, 2)], |_| false);
    /// let mut searcher = Searcher::uniform_cost();
    /// searcher.explore(&line, |_, node| node.g < 6)?;
    /// assert_eq!([3, 4].map(|x| searcher.cost_to(&line, &x)), [Some(6), None]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    #[inline]
    pub fn explore<P>(
        &mut self,
        problem: P,
        mut goes_on: impl FnMut(&Self, &Node<S, A, C>) -> bool,
    ) -> Result<u64, Error>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        let mut search = Search::new(problem);
        self.begin(&mut search);
        while let Some(id) = self.peek()
            && search.monitor.error.is_none()
            && goes_on(self, &self.nodes[id])
        {
            self.held = None;
            self.expand(&mut search, id);
        }
        search.monitor.result().map(|()| search.monitor.meter.stats.generated)
    }
}
