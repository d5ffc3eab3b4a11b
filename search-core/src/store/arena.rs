//! The nodes of one search, in a slotmap.
//!
//! A slotmap key is a slot and a version. Here nodes are only ever added, and the whole map is
//! reset at once, so every version is 1 and a handle needs the slot alone. That halves every
//! parent link, table entry and frontier entry.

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
    pub fn new(number: u32) -> Option<Self> {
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
    /// An empty map to reset from, made at the first reset.
    empty: Option<SlotMap<DefaultKey, Node<S, A, C>>>,
}

impl<S, A, C> Arena<S, A, C> {
    /// The most nodes that a search may hold, with room to finish the expansion under way.
    pub(crate) const MOST: usize = 1 << 30;

    pub(crate) fn new() -> Self {
        // Under 1 KiB, which allocators serve fastest, and enough for a small search.
        let capacity = (1000 / (size_of::<Node<S, A, C>>() + 8)).saturating_sub(1);
        Self { nodes: SlotMap::with_capacity(capacity), empty: None }
    }

    /// The number of nodes.
    #[inline]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether there are no nodes.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Every node, oldest first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (NodeId, &Node<S, A, C>)> {
        self.nodes.iter().map(|(key, node)| (NodeId::of(key), node))
    }

    #[inline(always)]
    fn check(&self, id: NodeId) {
        assert!(id.index() <= self.len(), "the handle is of another search");
        debug_assert!(self.nodes.contains_key(id.key()));
    }

    /// The handle that the next node will get.
    #[inline]
    pub(crate) fn next_id(&self) -> NodeId {
        NodeId::new(self.len() as u32 + 1).expect("a search stops well short of 2^32 nodes")
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, node: Node<S, A, C>) {
        let id = self.next_id();
        let key = self.nodes.insert(node);
        debug_assert_eq!(key, id.key());
    }

    pub(crate) fn bytes(&self) -> usize {
        let version = align_of::<Node<S, A, C>>();
        self.len() * (size_of::<Node<S, A, C>>() + version)
    }

    /// `id`, its parent, and so on to an initial state.
    #[inline]
    pub(crate) fn ancestry(&self, id: NodeId) -> impl Iterator<Item = &Node<S, A, C>> {
        core::iter::successors(Some(&self[id]), |node| node.parent.map(|parent| &self[parent]))
    }
}

impl<S: Clone, A: Clone, C: Copy> Arena<S, A, C> {
    /// Forgets every node and keeps the memory.
    pub(crate) fn clear(&mut self) {
        // `SlotMap::clear` would visit every slot that any earlier query used, and raise their
        // versions. `clone_from` truncates.
        if !self.nodes.is_empty() {
            self.nodes.clone_from(self.empty.get_or_insert_with(SlotMap::new));
        }
    }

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

// Sparing the check of the version takes a tenth off the time of A* on grids and roads.
#[expect(unsafe_code)]
impl<S, A, C> Index<NodeId> for Arena<S, A, C> {
    type Output = Node<S, A, C>;

    #[inline]
    fn index(&self, id: NodeId) -> &Self::Output {
        self.check(id);
        // SAFETY: Nodes fill the slots from 1 up and are never removed singly, so `check` has shown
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

    /// Pins what this file assumes of slotmap: its key layout, and that `clone_from` starts the
    /// slots afresh in the same memory.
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
