//! The frontier of the witness searches and the upward searches.

use search_core::frontier::{Frontier, Order, Priority, Ties};
use search_core::store::{Arena, Handle, Node};
use search_core::{Cost, Error};

/// Lowest g first, without the nodes that the search would never expand. Those still get their costs.
#[derive(Clone, Debug)]
pub(super) struct PrunedQueue<C> {
    /// The states below this are left out: the transit nodes, whose distances are in a table, or the core.
    pub first_state: u32,
    /// So are the nodes that cost more than this.
    pub radius: C,
    open: Priority<C>,
}

impl<C: Cost> PrunedQueue<C> {
    pub fn new(ties: Ties) -> Self {
        let mut open = Priority::new(Order::Cost);
        open.ties = ties;
        Self { first_state: 0, radius: C::INFINITY, open }
    }
}

impl<A, C: Cost> Frontier<u32, A, C> for PrunedQueue<C> {
    #[inline(always)]
    fn push(&mut self, id: Handle, node: &Node<u32, A, C>) -> Result<(), Error> {
        let is_left_out = node.state < self.first_state || node.g > self.radius;
        if is_left_out { Ok(()) } else { self.open.push(id, node) }
    }

    #[inline(always)]
    fn improve(&mut self, id: Handle, node: &Node<u32, A, C>) -> Result<(), Error> {
        self.push(id, node)
    }

    #[inline(always)]
    fn pop(&mut self, nodes: &Arena<u32, A, C>) -> Option<Handle> {
        self.open.pop(nodes)
    }

    fn list(&self, nodes: &Arena<u32, A, C>) -> Vec<Handle> {
        self.open.list(nodes)
    }

    fn clear(&mut self) {
        Frontier::<u32, A, C>::clear(&mut self.open);
    }

    fn bytes(&self) -> usize {
        Frontier::<u32, A, C>::bytes(&self.open)
    }
}
