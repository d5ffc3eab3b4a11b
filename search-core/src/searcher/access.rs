//! What the strategies that drive searchers need to know of them.

use super::Searcher;
use crate::frontier::Frontier;
use crate::store::{NodeId, Reached};
use crate::{Cost, Problem};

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
