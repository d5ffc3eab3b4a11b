//! From a state to its node: by index, by hash, or not at all.

use alloc::{vec, vec::Vec};

use super::hashed::{Hashed, hash};
use super::{Arena, NodeId};
use crate::Problem;

type ArenaOf<P> = Arena<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// The record of states met so far, which makes the difference between graph and tree search.
pub trait Reached {
    /// Whether a state that is met again is recognised.
    const REMEMBERS: bool;

    /// Where to look for a state: its index or its hash.
    fn locate<P: Problem>(problem: &P, state: &P::State) -> u64;

    /// The node that holds `state`, which is at `location`.
    fn find<P: Problem>(
        &self,
        problem: &P,
        nodes: &ArenaOf<P>,
        state: &P::State,
        location: u64,
    ) -> Option<NodeId>;

    /// Records `state`, which is at `location`, as that of the next node that `nodes` will hold.
    fn insert<P: Problem>(
        &mut self,
        problem: &P,
        nodes: &ArenaOf<P>,
        state: &P::State,
        location: u64,
    );

    /// Whether a look-up is likely to miss the cache, so that [`prefetch`](Self::prefetch) pays.
    #[inline]
    fn is_large(&self) -> bool {
        false
    }

    /// Starts loading the record at `location`.
    #[inline]
    fn prefetch(&self, location: u64) {
        let _ = location;
    }

    /// Forgets a search that made `nodes` nodes, and keeps the memory.
    fn clear(&mut self, nodes: usize);

    /// The memory in use.
    fn bytes(&self) -> usize;
}

/// Tree search: no record, so states are met again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tree;

impl Reached for Tree {
    const REMEMBERS: bool = false;

    #[inline]
    fn locate<P: Problem>(_: &P, _: &P::State) -> u64 {
        0
    }

    #[inline]
    fn find<P: Problem>(&self, _: &P, _: &ArenaOf<P>, _: &P::State, _: u64) -> Option<NodeId> {
        None
    }

    #[inline]
    fn insert<P: Problem>(&mut self, _: &P, _: &ArenaOf<P>, _: &P::State, _: u64) {}

    fn clear(&mut self, _: usize) {}

    fn bytes(&self) -> usize {
        0
    }
}

/// Graph search: an array if the problem has an [index](Problem::index), else a hash table.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Each entry is a node's number plus `base`. Raising `base` forgets them all at once.
    dense: Vec<u32>,
    base: u32,
    hashed: Hashed,
}

impl Table {
    /// Makes room for the next node, at `index`. Fresh zeroed memory costs nothing until it is touched.
    #[cold]
    fn grow_dense<P: Problem>(&mut self, problem: &P, nodes: &ArenaOf<P>, index: usize) {
        self.dense = vec![0; (index + 1).next_power_of_two().max(64)];
        self.dense[index] = self.base + nodes.next_id().get();
        for (id, node) in nodes.iter() {
            self.dense[Self::locate(problem, &node.state) as usize] = self.base + id.get();
        }
    }
}

impl Reached for Table {
    const REMEMBERS: bool = true;

    #[inline(always)]
    fn locate<P: Problem>(problem: &P, state: &P::State) -> u64 {
        problem.index(state).map_or_else(|| hash(state), |index| index as u64)
    }

    #[inline(always)]
    fn find<P: Problem>(
        &self,
        problem: &P,
        nodes: &ArenaOf<P>,
        state: &P::State,
        location: u64,
    ) -> Option<NodeId> {
        if problem.index(state).is_some() {
            let entry = *self.dense.get(location as usize)?;
            if entry > self.base { NodeId::new(entry - self.base) } else { None }
        } else {
            self.hashed.find(location, |id| nodes[id].state == *state)
        }
    }

    #[inline(always)]
    fn insert<P: Problem>(
        &mut self,
        problem: &P,
        nodes: &ArenaOf<P>,
        state: &P::State,
        location: u64,
    ) {
        let id = nodes.next_id();
        if problem.index(state).is_some() {
            match self.dense.get_mut(location as usize) {
                Some(entry) => *entry = self.base + id.get(),
                None => self.grow_dense(problem, nodes, location as usize),
            }
        } else {
            if self.hashed.is_crowded(id.index()) {
                self.hashed.grow(nodes.iter().map(|(id, node)| (hash(&node.state), id)));
            }
            self.hashed.insert(location, id);
        }
    }

    #[inline]
    fn is_large(&self) -> bool {
        self.hashed.is_large()
    }

    #[inline]
    fn prefetch(&self, location: u64) {
        self.hashed.prefetch(location);
    }

    fn clear(&mut self, nodes: usize) {
        self.hashed.clear();
        self.base += nodes as u32;
        if self.base > u32::MAX / 2 {
            self.dense.fill(0);
            self.base = 0;
        }
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.dense) + self.hashed.bytes()
    }
}
