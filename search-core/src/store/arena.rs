//! The nodes of one search, in a slotmap.
//!
//! A slotmap key is a slot and a version. Here no node is ever removed: the next query overwrites
//! it. So the version never changes and a handle needs the slot alone, which halves every parent
//! link, table entry and frontier entry, and forgetting a query takes no time. Slotmap does not
//! promise that layout, so each key that it gives out is checked against it.

use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::ops::{Index, IndexMut};

use slotmap::{DefaultKey, KeyData, SlotMap};

use crate::problem::{Fingerprint, Problem};
use crate::run::{NodeView, Path};

/// A node's place in its [`Arena`], for use within one search. Nodes are numbered from 1 in the
/// order in which they were generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle(NonZeroU32);

impl Handle {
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

    /// The node's number, for arrays that a strategy keeps beside the arena.
    #[inline]
    pub fn index(self) -> usize {
        self.get() as usize
    }

    #[inline]
    fn key(self) -> DefaultKey {
        KeyData::from_ffi(1 << 32 | u64::from(self.get())).into()
    }
}

/// A [`Handle`] that remembers its search, and names no node of any other. This is what a caller
/// outside the search is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId {
    handle: Handle,
    search: (u32, u32),
}

impl NodeId {
    /// The bare handle.
    #[inline]
    pub fn handle(self) -> Handle {
        self.handle
    }
}

/// An arena, and how many searches it has forgotten. A clone is another arena.
#[derive(Debug)]
struct Serial(u32, u32);

impl Default for Serial {
    fn default() -> Self {
        Self(Fingerprint::unique() as u32, 0)
    }
}

impl Clone for Serial {
    fn clone(&self) -> Self {
        Self::default()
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
    pub parent: Option<Handle>,
    /// The action that leads here from the parent.
    pub action: Option<A>,
    /// Whether it has been expanded and not reopened since.
    pub closed: bool,
}

/// The nodes of one search, indexed by [`Handle`] or [`NodeId`].
#[derive(Clone, Debug)]
pub struct Arena<S, A, C> {
    nodes: SlotMap<DefaultKey, Node<S, A, C>>,
    /// How many of them belong to this search. The rest are left over from earlier ones.
    len: u32,
    serial: Serial,
    /// How many times larger an arena of about 64 KB grows at once, which saves copying.
    pub(crate) growth: u8,
}

/// The [`Arena`] type of a problem.
pub type ArenaOf<P> = Arena<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

impl<S, A, C> Default for Arena<S, A, C> {
    /// With room for a search of a few dozen nodes.
    fn default() -> Self {
        let capacity = (1000 / Self::BYTES_EACH).saturating_sub(1);
        Self {
            nodes: SlotMap::with_capacity(capacity),
            len: 0,
            serial: Serial::default(),
            growth: 8,
        }
    }
}

impl<S, A, C> Arena<S, A, C> {
    /// The most nodes that a search may hold, with room to finish the expansion under way.
    const MOST: usize = 1 << 30;
    /// A node and its version.
    const BYTES_EACH: usize = size_of::<(Node<S, A, C>, u32)>();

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
        self.handles_after(0).map(|handle| (self.id(handle), &self[handle]))
    }

    /// The handles of all but the oldest `count` nodes.
    #[inline]
    pub fn handles_after(&self, count: usize) -> impl Iterator<Item = Handle> + use<S, A, C> {
        (count as u32..self.len).map(|before| Handle(NonZeroU32::MIN.saturating_add(before)))
    }

    /// The id of a node.
    #[inline]
    pub fn id(&self, handle: Handle) -> NodeId {
        NodeId { handle, search: (self.serial.0, self.serial.1) }
    }

    /// The node with this id, unless that is of another search.
    #[inline]
    pub fn get(&self, id: NodeId) -> Option<&Node<S, A, C>> {
        (id == self.id(id.handle)).then(|| &self[id.handle])
    }

    #[inline(always)]
    fn check(&self, handle: Handle) {
        assert!(handle.index() <= self.len(), "the handle is of another search");
    }

    /// The handle that the next node will get.
    #[inline]
    pub(crate) fn next_handle(&self) -> Handle {
        Handle::new(self.len + 1).expect("a search stops well short of 2^32 nodes")
    }

    /// Adds a node.
    #[inline(always)]
    pub fn insert(&mut self, node: Node<S, A, C>) -> Handle {
        let handle = self.next_handle();
        if handle.index() <= self.nodes.len() {
            self.len = handle.get();
            self[handle] = node;
        } else {
            if self.nodes.len() == self.nodes.capacity() {
                self.grow();
            }
            assert!(self.nodes.insert(node) == handle.key(), "slotmap numbers its slots in order");
            self.len = handle.get();
        }
        handle
    }

    #[cold]
    fn grow(&mut self) {
        let held = self.len().max(1) * Self::BYTES_EACH;
        let factor = match held >> 10 {
            ..32 => self.growth.min(8).into(),
            32..128 => self.growth.into(),
            _ => 2,
        };
        // Rounding to a power of two keeps the sizes of the blocks from depending on that of a node.
        let bytes = factor << (held + held / 2).ilog2();
        self.nodes.reserve(usize::div_ceil(bytes, Self::BYTES_EACH).saturating_sub(self.len()));
    }

    /// Forgets every node and keeps the memory.
    pub fn clear(&mut self) {
        self.len = 0;
        self.serial.1 = self.serial.1.wrapping_add(1);
    }

    /// Frees the memory that earlier searches have left, and from now on grows by doubling.
    #[inline]
    pub(crate) fn shrink(&mut self) {
        self.growth = 2;
        if self.nodes.capacity() > 4 * self.len() + 64 {
            let (handles, nodes) = (self.handles_after(0), SlotMap::with_capacity(self.len()));
            let mut all = core::mem::replace(&mut self.nodes, nodes);
            self.len = 0;
            handles
                .filter_map(|handle| all.remove(handle.key()))
                .for_each(|node| _ = self.insert(node));
        }
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, handle: Handle) {
        super::prefetch(&raw const self[handle]);
    }

    /// The memory in use, if each state owns `heap_bytes`. A full arena exceeds every limit.
    pub fn bytes(&self, heap_bytes: usize) -> usize {
        match self.len() < Self::MOST {
            true => self.len() * (Self::BYTES_EACH + heap_bytes),
            false => isize::MAX as usize + 1,
        }
    }

    /// A node, its parent, and so on to an initial state.
    #[inline]
    pub fn ancestry(&self, handle: Handle) -> impl Iterator<Item = &Node<S, A, C>> {
        core::iter::successors(Some(&self[handle]), |node| node.parent.map(|parent| &self[parent]))
    }
}

impl<S, A, C: Copy> Arena<S, A, C> {
    /// A node as an observer sees it, ranked by `f`.
    #[inline(always)]
    pub fn view(&self, handle: Handle, f: f64) -> NodeView<'_, S, A, C> {
        let &Node { ref state, g, h, parent, ref action, .. } = &self[handle];
        let (id, parent) = (handle.get().into(), parent.map(|parent| parent.get().into()));
        NodeView { id, parent, state, action: action.as_ref(), g, h, f }
    }

    /// The path to a node along its parents, at the cost of its g.
    pub fn path(&self, handle: Handle) -> Path<S, A, C>
    where
        S: Clone,
        A: Clone,
    {
        let length = self.ancestry(handle).count();
        let (mut states, mut actions) =
            (Vec::with_capacity(length), Vec::with_capacity(length - 1));
        for node in self.ancestry(handle) {
            states.push(node.state.clone());
            actions.extend(node.action.clone());
        }
        Path { states, actions, cost: self[handle].g }.reversed()
    }
}

// Sparing the check of the version takes a tenth off the time of A* on grids.
#[expect(unsafe_code)]
impl<S, A, C> Index<Handle> for Arena<S, A, C> {
    type Output = Node<S, A, C>;

    #[inline]
    fn index(&self, handle: Handle) -> &Self::Output {
        self.check(handle);
        // SAFETY: `insert` has seen the slotmap give out the key of every handle that passes
        // `check`, and no node is ever removed.
        unsafe { self.nodes.get_unchecked(handle.key()) }
    }
}

#[expect(unsafe_code)]
impl<S, A, C> IndexMut<Handle> for Arena<S, A, C> {
    #[inline]
    fn index_mut(&mut self, handle: Handle) -> &mut Self::Output {
        self.check(handle);
        // SAFETY: As in `index`.
        unsafe { self.nodes.get_unchecked_mut(handle.key()) }
    }
}

/// Panics where [`Arena::get`] gives nothing.
impl<S, A, C> Index<NodeId> for Arena<S, A, C> {
    type Output = Node<S, A, C>;

    #[inline]
    fn index(&self, id: NodeId) -> &Self::Output {
        self.get(id).expect("the node is of another search")
    }
}
