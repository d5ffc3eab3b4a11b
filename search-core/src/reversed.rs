//! The steps that a search has seen, turned round, to find the costs still to go.

use alloc::vec::Vec;

use crate::frontier::Ties;
use crate::store::NodeId;
use crate::{Cost, Halt, Problem, Reason, Searcher};

/// Stands for whatever follows the nodes at which a path may end.
const BEYOND: u32 = 0;
const END: u32 = u32::MAX;

/// For each node, a linked list of the steps into it.
pub(crate) struct Reversed<C> {
    lists: Vec<u32>,
    /// Where a step comes from, its cost, and the next link.
    pool: Vec<(NodeId, C, u32)>,
}

impl<C: Cost> Reversed<C> {
    /// The nodes between two looks at the limits.
    pub const STRIDE: u32 = 1024;

    pub fn new() -> Self {
        Self { lists: Vec::new(), pool: Vec::new() }
    }

    /// Adds a step to another node or, with none, the cost of ending at `from`.
    #[inline]
    pub fn add(&mut self, from: NodeId, to: Option<NodeId>, cost: C) {
        let to = to.map_or(BEYOND, NodeId::get) as usize;
        if to >= self.lists.len() {
            self.lists.resize(to + 1, END);
        }
        let link = u32::try_from(self.pool.len()).expect("the steps fit in memory");
        let rest = core::mem::replace(&mut self.lists[to], link);
        self.pool.push((from, cost, rest));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.lists) + size_of_val(&*self.pool)
    }

    /// Calls `goes_on(node, next on its way, cost to go)` for the nodes that lead to an end, nearest
    /// first, until it says no or `look` names a limit.
    pub fn sweep(
        &self,
        mut look: impl FnMut() -> Option<Reason>,
        mut goes_on: impl FnMut(NodeId, Option<NodeId>, C) -> bool,
    ) -> Result<(), Halt> {
        let (mut taken, mut stop) = (0, None);
        Searcher::uniform_cost().ties(Ties::Fifo).explore(self, |searcher, node| {
            let (Some(id), Some(parent)) = (NodeId::new(node.state), node.parent) else {
                return true;
            };
            if taken % Self::STRIDE == 0 {
                stop = look();
            }
            taken += 1;
            stop.is_none() && goes_on(id, NodeId::new(searcher.nodes()[parent].state), node.g)
        })?;
        stop.map_or(Ok(()), |reason| Err(Halt::Stopped(reason)))
    }
}

impl<C: Cost> Problem for Reversed<C> {
    type State = u32;
    type Action = ();
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [BEYOND]
    }

    #[inline(always)]
    fn successors(&self, &to: &u32, mut visit: impl FnMut((), u32, C)) {
        let mut link = self.lists.get(to as usize).copied().unwrap_or(END);
        while let Some(&(from, cost, rest)) = self.pool.get(link as usize) {
            visit((), from.get(), cost);
            link = rest;
        }
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    #[inline]
    fn index(&self, &node: &u32) -> Option<usize> {
        Some(node as usize)
    }
}
