//! The nodes of one search, in a slotmap.
//!
//! A slotmap key is a slot and a version. Here no node is ever removed: the next query overwrites
//! it. So every version is 1 and a handle needs the slot alone, which halves every parent link,
//! table entry and frontier entry, and forgetting a query takes no time.

use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::ops::{Index, IndexMut};

use slotmap::{DefaultKey, Key, KeyData, SlotMap};

use crate::Path;

/// The handle of a node. Nodes are numbered from 1 in the order in which they were generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(NonZeroU32);

impl NodeId {
    /// The handle with this number. There is none for 0.
    #[inline]
    pub(crate) fn new(number: u32) -> Option<Self> {
        NonZeroU32::new(number).map(Self)
    }

    /// The node's number.
    #[inline]
    pub fn get(self) -> u32 {
        self.0.get()
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.get() as usize
    }

    #[inline]
    fn key(self) -> DefaultKey {
        KeyData::from_ffi(1 << 32 | u64::from(self.get())).into()
    }

    #[inline]
    fn of(key: DefaultKey) -> Self {
        let id = Self::new(key.data().as_ffi() as u32).expect("slot 0 is slotmap's sentinel");
        debug_assert_eq!(id.key(), key);
        id
    }
}

/// A state, and the best known path to it.
#[derive(Clone, Debug)]
pub struct Node<S, A, C> {
    /// The state.
    pub state: S,
    /// The cost of the path.
    pub g: C,
    /// The heuristic's estimate of the rest.
    pub h: C,
    /// The node before it on the path. An initial state has none.
    pub parent: Option<NodeId>,
    /// The action that leads here from the parent.
    pub action: Option<A>,
    /// Whether it has been expanded and not reopened since.
    pub closed: bool,
}

/// The nodes of one search, indexed by [`NodeId`].
#[derive(Clone, Debug)]
pub struct Arena<S, A, C> {
    nodes: SlotMap<DefaultKey, Node<S, A, C>>,
    /// How many of them belong to this search. The rest are left over from earlier ones.
    len: u32,
    /// Whether it ends with its first search, and may therefore reserve more than it needs.
    pub(crate) is_brief: bool,
}

impl<S, A, C> Arena<S, A, C> {
    /// The most nodes that a search may hold, with room to finish the expansion under way.
    pub(crate) const MOST: usize = 1 << 30;

    pub(crate) fn new() -> Self {
        // Under 1 KiB, which allocators serve fastest, and enough for a small search.
        let capacity = (1000 / (size_of::<Node<S, A, C>>() + 8)).saturating_sub(1);
        Self { nodes: SlotMap::with_capacity(capacity), len: 0, is_brief: false }
    }

    /// The number of nodes.
    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Whether there are no nodes.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Every node, oldest first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &Node<S, A, C>)> {
        self.nodes.iter().take(self.len()).map(|(key, node)| (NodeId::of(key), node))
    }

    #[inline(always)]
    fn check(&self, id: NodeId) {
        assert!(id.index() <= self.len(), "the handle is of another search");
        debug_assert!(self.nodes.contains_key(id.key()));
    }

    /// The handle that the next node will get.
    #[inline]
    pub(crate) fn next_id(&self) -> NodeId {
        NodeId::new(self.len + 1).expect("a search stops well short of 2^32 nodes")
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, node: Node<S, A, C>) {
        let id = self.next_id();
        if id.index() <= self.nodes.len() {
            self.len += 1;
            self[id] = node;
        } else {
            if self.nodes.len() == self.nodes.capacity() {
                self.grow();
            }
            let key = self.nodes.insert(node);
            debug_assert_eq!(key, id.key());
            self.len += 1;
        }
    }

    /// Small arenas take long strides, since memory that is never touched costs nothing.
    #[cold]
    fn grow(&mut self) {
        let more = match self.bytes() {
            // glibc keeps freed memory of up to twice the largest block that it has seen. Without
            // such a block, a third of each search is spent faulting the same pages in again.
            bytes @ 0x1000..0x20_0000 if self.is_brief => self.len() * (0x40_0000 / bytes - 1),
            ..0x2_0000 => 7 * self.len().max(1),
            _ => self.len(),
        };
        self.nodes.reserve(more);
    }

    /// Forgets every node and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, id: NodeId) {
        crate::prefetch(&raw const self[id]);
    }

    pub(crate) fn bytes(&self) -> usize {
        let version = align_of::<Node<S, A, C>>();
        self.len() * (size_of::<Node<S, A, C>>() + version)
    }

    /// `id`, its parent, and so on to an initial state.
    #[inline]
    pub fn ancestry(&self, id: NodeId) -> impl Iterator<Item = &Node<S, A, C>> {
        core::iter::successors(Some(&self[id]), |node| node.parent.map(|parent| &self[parent]))
    }
}

impl<S: Clone, A: Clone, C: Copy> Arena<S, A, C> {
    /// The path to `id` along best parents.
    pub(crate) fn path(&self, id: NodeId) -> Path<S, A, C> {
        let length = self.ancestry(id).count();
        let (mut states, mut actions) =
            (Vec::with_capacity(length), Vec::with_capacity(length - 1));
        for node in self.ancestry(id) {
            states.push(node.state.clone());
            actions.extend(node.action.clone());
        }
        states.reverse();
        actions.reverse();
        Path { states, actions, cost: self[id].g }
    }
}

// Sparing the check of the version takes a tenth off the time of A* on grids.
#[expect(unsafe_code)]
impl<S, A, C> Index<NodeId> for Arena<S, A, C> {
    type Output = Node<S, A, C>;

    #[inline]
    fn index(&self, id: NodeId) -> &Self::Output {
        self.check(id);
        // SAFETY: Nodes fill the slots from 1 up and are never removed, so `check` has shown
        // that this slot is occupied.
        unsafe { self.nodes.get_unchecked(id.key()) }
    }
}

#[expect(unsafe_code)]
impl<S, A, C> IndexMut<NodeId> for Arena<S, A, C> {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Self::Output {
        self.check(id);
        // SAFETY: As in `index`.
        unsafe { self.nodes.get_unchecked_mut(id.key()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pins what this file assumes of slotmap: the layout of its keys, and the order of its slots.
    #[test]
    fn handles_start_again_after_a_reset() {
        let mut arena = Arena::<u32, (), u32>::new();
        for _ in 0..3 {
            for state in 1..=100 {
                let node = Node { state, g: 0, h: 0, parent: None, action: None, closed: false };
                let id = arena.next_id();
                arena.insert(node);
                assert_eq!((id.get(), arena[id].state), (state, state));
            }
            arena.clear();
            assert!(arena.is_empty() && arena.nodes.capacity() >= 100);
        }
    }
}
