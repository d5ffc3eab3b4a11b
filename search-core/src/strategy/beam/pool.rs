//! Nodes in a row, which can be found by state.

use alloc::vec::Vec;
use core::hash::Hash;

use super::trail::Link;
use crate::Cost;
use crate::store::{Hashed, NodeId, hash};

/// Sorts nodes best first: by g plus the ranking estimate, then by that estimate. The lowest 32
/// bits are zero, and can hold a position.
pub(super) type Rank = u128;

#[inline(always)]
pub(super) fn rank<C: Cost>(g: C, estimate: C) -> Rank {
    let sum = g.plus(estimate).unwrap_or(C::INFINITY);
    Rank::from(sum.key()) << 64 | Rank::from(estimate.coarse_key()) << 32
}

/// Whether a node loses to the cut-off. An invalid estimate does not, so that it is reported.
#[inline(always)]
pub(super) fn is_outranked<C: Cost>(g: C, estimate: C, cut_off: Option<Rank>) -> bool {
    estimate >= C::ZERO && cut_off.is_some_and(|cut_off| rank(g, estimate) >= cut_off)
}

/// How many nodes ahead to start fetching memory.
pub(super) const AHEAD: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Node<S, A, C> {
    pub state: S,
    pub action: Option<A>,
    pub g: C,
    pub h: C,
    /// The estimate that ranks it, which is h unless there is a second heuristic.
    pub guess: C,
    pub link: Link,
    /// Its number for observers.
    pub serial: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Pool<S, A, C> {
    pub nodes: Vec<Node<S, A, C>>,
    table: Hashed,
}

impl<S, A, C> Pool<S, A, C> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), table: Hashed::default() }
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.table.clear();
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        self.table.prefetch(hash);
    }

    /// The memory of the table and of so many nodes.
    pub fn bytes(&self, nodes: usize, state_heap_bytes: usize) -> usize {
        nodes * (size_of::<Node<S, A, C>>() + state_heap_bytes) + self.table.bytes()
    }
}

impl<S: Hash, A, C> Pool<S, A, C> {
    /// The position of a node whose state has this hash, and for which `is_match` holds.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_match: impl Fn(&Node<S, A, C>) -> bool) -> Option<usize> {
        let position = |id: NodeId| id.get() as usize - 1;
        self.table.find(hash, |id| is_match(&self.nodes[position(id)])).map(position)
    }

    #[inline]
    pub fn push(&mut self, hash: u64, node: Node<S, A, C>) {
        self.nodes.push(node);
        if self.table.is_crowded(self.nodes.len()) {
            self.index(2 * self.nodes.len());
        } else if let Some(id) = NodeId::new(self.nodes.len() as u32) {
            self.table.insert(hash, id);
        }
    }

    /// Fills the table afresh, after `nodes` has changed, with room for so many.
    pub fn index(&mut self, room: usize) {
        self.table.clear();
        while self.table.is_crowded(room) {
            self.table.grow(core::iter::empty());
        }
        self.index_from(0);
    }

    /// Enters the nodes from position `first` on in the table.
    pub fn index_from(&mut self, first: usize) {
        if self.table.is_crowded(self.nodes.len()) {
            return self.index(self.nodes.len() + first);
        }
        let mut ids = (first as u32 + 1..).map_while(NodeId::new);
        for nodes in self.nodes[first..].chunks(2 * AHEAD) {
            nodes.iter().for_each(|node| self.table.prefetch(hash(&node.state)));
            for (node, id) in nodes.iter().zip(&mut ids) {
                self.table.insert(hash(&node.state), id);
            }
        }
    }
}
