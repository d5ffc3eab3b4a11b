//! From a state to its node: by index, by hash, or not at all.

use alloc::{vec, vec::Vec};
use core::hash::Hash;

use super::hash::multiplicative as hash;
use super::{Arena, ArenaOf, Handle, Hashed};
use crate::problem::{Problem, mix};

/// Where to look for a state. It is worked out once, for both finding and inserting.
#[derive(Clone, Copy, Debug)]
pub enum Key {
    /// Its [index](Problem::index).
    Index(usize),
    /// Its hash, if it has no index. The high bits are the best.
    Hash(u64),
}

impl Key {
    /// The key of `state`.
    #[inline(always)]
    pub fn of<P: Problem>(problem: &P, state: &P::State) -> Self {
        problem.index(state).map_or_else(|| Self::Hash(hash(state)), Self::Index)
    }
}

/// The record of states met so far, which makes the difference between graph and tree search.
/// [`Searcher::table`](crate::Searcher::table) takes one of your own.
pub trait Reached<S> {
    /// Whether a state that is met again is recognised.
    const REMEMBERS: bool = true;

    /// The node that holds `state`.
    fn find<A, C>(&self, nodes: &Arena<S, A, C>, state: &S, key: Key) -> Option<Handle>;

    /// Records the newest of the `nodes`, whose state is not yet in the table.
    fn insert<P>(&mut self, problem: &P, nodes: &ArenaOf<P>, newest: Handle, key: Key)
    where
        P: Problem<State = S>;

    /// Forgets a search that made so many `nodes`, and keeps the memory. The next search has `room`
    /// bytes in all.
    fn clear(&mut self, nodes: usize, room: usize);

    /// The memory in use.
    fn bytes(&self) -> usize;

    /// Frees what is out of proportion to these `nodes`, and from now on prefers small to fast. A search that
    /// is spread over frames asks for that, since a game may hold one for each unit.
    #[inline]
    fn shrink<A, C>(&mut self, nodes: &Arena<S, A, C>) {
        let _ = nodes;
    }

    /// Whether a look-up is likely to miss the cache, so that [`prefetch`](Self::prefetch) pays.
    #[inline]
    fn is_large(&self) -> bool {
        false
    }

    /// Starts loading the record for `key`.
    #[inline]
    fn prefetch(&self, key: Key) {
        let _ = key;
    }
}

/// Tree search: no record, so states are met again.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoTable;

impl<S> Reached<S> for NoTable {
    const REMEMBERS: bool = false;

    #[inline]
    fn find<A, C>(&self, _: &Arena<S, A, C>, _: &S, _: Key) -> Option<Handle> {
        None
    }

    #[inline]
    fn insert<P: Problem>(&mut self, _: &P, _: &ArenaOf<P>, _: Handle, _: Key) {}

    fn clear(&mut self, _: usize, _: usize) {}

    fn bytes(&self) -> usize {
        0
    }
}

/// Graph search: an array by [index](Problem::index), and a hash table for states that have no
/// index, one beyond the array's limit, or one that another state has taken.
#[derive(Clone, Debug)]
pub struct StateTable {
    /// Each entry is a node's number plus `base`. Raising `base` forgets them all at once.
    dense: Vec<u32>,
    base: u32,
    /// The length to which `dense` may grow.
    most_dense: usize,
    hashed: Hashed,
    /// Set once the hashes have clustered, as those of some evenly spaced states do.
    is_mixing: bool,
    /// Whether `dense` is used only while the nodes fill a fair share of it.
    is_shrunk: bool,
}

impl Default for StateTable {
    fn default() -> Self {
        let (dense, hashed) = (Vec::new(), Hashed::default());
        Self {
            dense,
            base: 0,
            most_dense: Self::MOST_DENSE,
            hashed,
            is_mixing: false,
            is_shrunk: false,
        }
    }
}

impl StateTable {
    /// A gigabyte of address space. Only the pages that a search touches take memory.
    const MOST_DENSE: usize = 1 << 28;

    /// The length to which `dense` may grow for so many `nodes`. Sixteen entries take about as much memory as
    /// a node and its share of a hash table.
    fn longest(&self, nodes: usize) -> usize {
        self.most_dense.min(if self.is_shrunk {
            (16 * nodes + 64).next_power_of_two()
        } else {
            usize::MAX
        })
    }

    #[inline(always)]
    fn spread(&self, hash: u64) -> u64 {
        if self.is_mixing { mix(hash) } else { hash }
    }

    #[cold]
    #[inline(never)]
    fn find_displaced<S: Eq + Hash, A, C>(
        &self,
        nodes: &Arena<S, A, C>,
        state: S,
    ) -> Option<Handle> {
        self.hashed.find(self.spread(hash(&state)), |other| nodes[other].state == state)
    }

    /// Records a node whose place in the array is taken, or lies beyond its end.
    #[cold]
    #[inline(never)]
    fn insert_displaced<P: Problem>(&mut self, problem: &P, nodes: &ArenaOf<P>, newest: Handle) {
        let state = &nodes[newest].state;
        let longest = self.longest(nodes.len());
        let index = problem.index(state).filter(|it| (self.dense.len()..longest).contains(it));
        let Some(length) = index.map(|it| (it + 1).next_power_of_two().clamp(64, longest.max(64)))
        else {
            return self.insert_hashed(nodes, newest, hash(state));
        };
        // Zeroed memory, which costs nothing until it is touched, cannot be asked for fallibly.
        if Vec::<u32>::new().try_reserve_exact(length).is_err() {
            self.most_dense = 0;
            return self.insert_hashed(nodes, newest, hash(state));
        }
        self.dense = vec![0; length];
        for (id, node) in nodes.iter() {
            let entry = problem.index(&node.state).and_then(|index| self.dense.get_mut(index));
            if let Some(entry @ 0) = entry {
                *entry = self.base + id.handle().get();
            }
        }
        // An older state with the same index, for which the array could not yet grow, has taken the place.
        if index.is_some_and(|index| self.dense[index] != self.base + newest.get()) {
            self.insert_hashed(nodes, newest, hash(state));
        }
    }

    #[inline(always)]
    fn insert_hashed<S: Hash, A, C>(
        &mut self,
        nodes: &Arena<S, A, C>,
        newest: Handle,
        hashed: u64,
    ) {
        if self.hashed.is_crowded(newest.index())
            || self.hashed.insert(self.spread(hashed), newest)
                && self.hashed.is_clustered()
                && !self.is_mixing
        {
            self.rehash(nodes);
        }
    }

    #[cold]
    fn rehash<S: Hash, A, C>(&mut self, nodes: &Arena<S, A, C>) {
        self.is_mixing |= self.hashed.is_clustered();
        let mut hashed = core::mem::take(&mut self.hashed);
        let all = nodes.iter().map(|(id, node)| (self.spread(hash(&node.state)), id.handle()));
        hashed.grow(nodes.len(), all);
        self.hashed = hashed;
    }
}

impl<S: Clone + Eq + Hash> Reached<S> for StateTable {
    #[inline(always)]
    fn find<A, C>(&self, nodes: &Arena<S, A, C>, state: &S, key: Key) -> Option<Handle> {
        match key {
            Key::Hash(hash) => {
                self.hashed.find(self.spread(hash), |other| nodes[other].state == *state)
            }
            Key::Index(index) => {
                if let Some(&entry) = self.dense.get(index) {
                    let handle = Handle::new((entry > self.base).then(|| entry - self.base)?)?;
                    if nodes[handle].state == *state {
                        return Some(handle);
                    }
                }
                // Passing a clone lets the state itself stay in registers.
                self.find_displaced(nodes, state.clone())
            }
        }
    }

    #[inline(always)]
    fn insert<P>(&mut self, problem: &P, nodes: &ArenaOf<P>, newest: Handle, key: Key)
    where
        P: Problem<State = S>,
    {
        match key {
            Key::Hash(hash) => self.insert_hashed(nodes, newest, hash),
            Key::Index(index) => match self.dense.get_mut(index) {
                Some(entry) if *entry <= self.base => *entry = self.base + newest.get(),
                _ => self.insert_displaced(problem, nodes, newest),
            },
        }
    }

    #[inline]
    fn clear(&mut self, nodes: usize, room: usize) {
        self.hashed.clear();
        self.is_mixing = false;
        self.most_dense = (room / 8 / size_of::<u32>()).min(Self::MOST_DENSE);
        self.base += nodes as u32;
        if self.base > u32::MAX / 2 || self.dense.len() > self.most_dense.max(64) {
            (self.dense, self.base) = (Vec::new(), 0);
        }
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.dense) + self.hashed.bytes()
    }

    #[inline]
    fn shrink<A, C>(&mut self, nodes: &Arena<S, A, C>) {
        self.is_shrunk = true;
        if self.dense.len() > self.longest(nodes.len()).max(64) {
            (self.dense, self.base) = (Vec::new(), 0);
            self.rehash(nodes);
        }
        self.hashed.shrink();
    }

    #[inline]
    fn is_large(&self) -> bool {
        self.hashed.is_large()
    }

    #[inline]
    fn prefetch(&self, key: Key) {
        if let Key::Hash(hash) = key {
            self.hashed.prefetch(self.spread(hash));
        }
    }
}
