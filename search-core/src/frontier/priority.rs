//! The frontier of every best-first strategy.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

use super::calendar::Calendar;
use super::{Evaluation, Frontier, Order};
use crate::problem::{Cost, Error, Ordered};
use crate::store::{Arena, Handle, Node};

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
pub struct Priority<C, E = Order> {
    pub(crate) evaluation: E,
    /// The order among the nodes of equal f that are pushed from now on.
    pub ties: Ties,
    pushes: u32,
    /// An entry is f, the tie-break and the node's number, so that one comparison orders two.
    queue: Calendar,
    /// Takes the place of `queue` for costs without an [exact key](Cost::HAS_EXACT_KEY).
    heap: BinaryHeap<Reverse<(u64, Ordered<C>, u128)>>,
}

impl<C: Cost, E> Priority<C, E> {
    /// An empty frontier that ranks by `evaluation`, such as an [`Order`].
    pub fn new(evaluation: E) -> Self {
        let (queue, heap) = (Calendar::new(), BinaryHeap::new());
        Self { evaluation, ties: Ties::default(), pushes: 0, queue, heap }
    }

    #[inline]
    fn current<S, A>(&self, entry: u128, nodes: &Arena<S, A, C>) -> Option<Handle>
    where
        E: Evaluation<S, A, C>,
    {
        let id = handle(entry)?;
        self.evaluation.is_current((entry >> 64) as u64, nodes, id).then_some(id)
    }
}

#[inline]
fn handle(entry: u128) -> Option<Handle> {
    Handle::new(!(entry as u32))
}

impl<S, A, C: Cost, E: Evaluation<S, A, C>> Frontier<S, A, C> for Priority<C, E> {
    #[inline(always)]
    fn push(&mut self, id: Handle, node: &Node<S, A, C>) -> Result<(), Error> {
        let key = self.evaluation.key(node)?;
        let tie = if self.ties == Ties::LowestH {
            node.h.coarse_key()
        } else {
            self.pushes = self.pushes.wrapping_add(1);
            if self.ties == Ties::Fifo { self.pushes } else { !self.pushes }
        };
        let entry = u128::from(key) << 64 | u128::from(u64::from(tie) << 32 | u64::from(!id.get()));
        match C::HAS_EXACT_KEY {
            true => self.queue.push(entry),
            false => {
                self.heap.push(Reverse((key, Ordered(self.evaluation.exact_value(node)), entry)))
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn improve(&mut self, id: Handle, node: &Node<S, A, C>) -> Result<(), Error> {
        self.push(id, node)
    }

    #[inline(always)]
    fn pop(&mut self, nodes: &Arena<S, A, C>) -> Option<Handle> {
        loop {
            let entry = match C::HAS_EXACT_KEY {
                true => {
                    self.queue.pop(|entry| handle(entry).is_some_and(|id| !nodes[id].closed))?
                }
                false => self.heap.pop()?.0.2,
            };
            if let Some(soon) = self.queue.soon().and_then(handle) {
                nodes.prefetch(soon);
            }
            if let Some(id) = self.current(entry, nodes) {
                return Some(id);
            }
        }
    }

    fn list(&self, nodes: &Arena<S, A, C>) -> Vec<Handle> {
        let entries = if C::HAS_EXACT_KEY {
            self.queue.sorted()
        } else {
            self.heap.clone().into_sorted_vec().into_iter().rev().map(|entry| entry.0.2).collect()
        };
        entries.into_iter().filter_map(|entry| self.current(entry, nodes)).collect()
    }

    fn clear(&mut self) {
        self.pushes = 0;
        self.queue.clear();
        self.heap.clear();
    }

    fn bytes(&self) -> usize {
        self.queue.bytes() + size_of_val(self.heap.as_slice())
    }

    fn f(&self, node: &Node<S, A, C>) -> f64 {
        self.evaluation.value(node)
    }

    #[inline]
    fn order(&self) -> Option<Order> {
        self.evaluation.order()
    }
}
