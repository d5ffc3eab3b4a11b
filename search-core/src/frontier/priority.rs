//! The frontier of every best-first strategy.

use alloc::vec::Vec;

use super::calendar::Calendar;
use super::{Evaluation, Frontier, Order};
use crate::store::{Arena, Node, NodeId};
use crate::{Cost, Error};

/// Which of several nodes of equal f is taken first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ties {
    /// The lowest h, compared to seven digits, then the node generated last. This heads for the
    /// goal, and usually expands the fewest nodes.
    #[default]
    LowestH,
    /// The node that has had that f the longest.
    Fifo,
    /// The node that was last generated or given a cheaper path.
    Lifo,
}

/// Lowest f first, in constant time per node while f does not fall and logarithmic time if it does.
#[derive(Clone, Debug)]
pub struct Priority<E = Order> {
    pub(crate) evaluation: E,
    pub(crate) ties: Ties,
    pushes: u32,
    /// An entry is f, the tie-break and the node's number, so that one comparison orders two.
    queue: Calendar,
}

impl<E> Priority<E> {
    /// An empty frontier that ranks by `evaluation`, such as an [`Order`].
    pub fn new(evaluation: E) -> Self {
        Self { evaluation, ties: Ties::default(), pushes: 0, queue: Calendar::new() }
    }

    #[inline]
    fn current<S, A, C>(&self, entry: u128, nodes: &Arena<S, A, C>) -> Option<NodeId>
    where
        E: Evaluation<S, A, C>,
    {
        let id = node_id(entry)?;
        self.evaluation.is_current((entry >> 64) as u64, nodes, id).then_some(id)
    }
}

#[inline]
fn node_id(entry: u128) -> Option<NodeId> {
    NodeId::new(!(entry as u32))
}

impl<S, A, C: Cost, E: Evaluation<S, A, C>> Frontier<S, A, C> for Priority<E> {
    #[inline(always)]
    fn push(&mut self, id: NodeId, node: &Node<S, A, C>) -> Result<(), Error> {
        let key = self.evaluation.key(node)?;
        let tie = if self.ties == Ties::LowestH {
            node.h.coarse_key()
        } else {
            self.pushes = self.pushes.wrapping_add(1);
            if self.ties == Ties::Fifo { self.pushes } else { !self.pushes }
        };
        self.queue
            .push(u128::from(key) << 64 | u128::from(u64::from(tie) << 32 | u64::from(!id.get())));
        Ok(())
    }

    #[inline(always)]
    fn improve(&mut self, id: NodeId, node: &Node<S, A, C>) -> Result<(), Error> {
        self.push(id, node)
    }

    #[inline(always)]
    fn pop(&mut self, nodes: &Arena<S, A, C>) -> Option<NodeId> {
        loop {
            let entry =
                self.queue.pop(|entry| node_id(entry).is_some_and(|id| !nodes[id].closed))?;
            if let Some(soon) = self.queue.soon().and_then(node_id) {
                nodes.prefetch(soon);
            }
            if let Some(id) = self.current(entry, nodes) {
                return Some(id);
            }
        }
    }

    fn list(&self, nodes: &Arena<S, A, C>) -> Vec<NodeId> {
        self.queue.sorted().into_iter().filter_map(|entry| self.current(entry, nodes)).collect()
    }

    fn clear(&mut self) {
        self.pushes = 0;
        self.queue.clear();
    }

    fn bytes(&self) -> usize {
        self.queue.bytes()
    }

    fn f(&self, node: &Node<S, A, C>) -> f64 {
        self.evaluation.value(node)
    }

    #[inline]
    fn order(&self) -> Option<Order> {
        self.evaluation.order()
    }
}
