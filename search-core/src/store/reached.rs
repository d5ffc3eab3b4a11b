//! From a state to its node: by index, by hash, or not at all.

use alloc::{vec, vec::Vec};
use core::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Arena, NodeId};
use crate::Problem;

type ArenaOf<P> = Arena<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// The record of states met so far, which makes the difference between graph and tree search.
pub trait Reached {
    /// Whether a state that is met again is recognised.
    const REMEMBERS: bool;

    /// Where a state's record starts. Working this out may start loading it.
    fn locate<P: Problem>(&self, problem: &P, state: &P::State) -> u64;

    /// The node that holds `state`, or else the place to [`fill`](Self::fill) for it.
    fn find<P: Problem>(
        &self,
        problem: &P,
        nodes: &ArenaOf<P>,
        state: &P::State,
        location: u64,
    ) -> Result<NodeId, usize>;

    /// Records the newest node, for whose state [`find`](Self::find) has just given `place`.
    fn fill<P: Problem>(
        &mut self,
        problem: &P,
        nodes: &ArenaOf<P>,
        id: NodeId,
        location: u64,
        place: usize,
    );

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
    fn locate<P: Problem>(&self, _: &P, _: &P::State) -> u64 {
        0
    }

    #[inline]
    fn find<P: Problem>(
        &self,
        _: &P,
        _: &ArenaOf<P>,
        _: &P::State,
        _: u64,
    ) -> Result<NodeId, usize> {
        Err(0)
    }

    #[inline]
    fn fill<P: Problem>(&mut self, _: &P, _: &ArenaOf<P>, _: NodeId, _: u64, _: usize) {}

    fn clear(&mut self, _: usize) {}

    fn bytes(&self) -> usize {
        0
    }
}

/// Graph search: an array if the problem has an [index](Problem::index), else a hash table.
///
/// Either way an entry is four bytes, and states are stored only in their nodes.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Each entry is a node's number plus `base`. Raising `base` forgets them all at once.
    dense: Vec<u32>,
    base: u32,
    /// Open addressing. An entry's low bits are a node's number, which is below the table's
    /// length, and the bits left over hold some of the hash, to spare most comparisons of states.
    hashed: Vec<u32>,
}

impl Table {
    const FIRST_LENGTH: usize = 128;

    #[inline]
    fn mask(&self) -> usize {
        self.hashed.len().wrapping_sub(1)
    }

    #[inline]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & !(self.mask() as u32)
    }

    /// Makes room for `index`. Fresh zeroed memory costs nothing until it is touched.
    #[cold]
    fn grow_dense<P: Problem>(&mut self, problem: &P, nodes: &ArenaOf<P>, index: usize) {
        self.dense = vec![0; (index + 1).next_power_of_two()];
        for (id, node) in nodes.iter() {
            let index = problem.index(&node.state).expect("every state has an index if one has");
            self.dense[index] = self.base + id.get();
        }
    }

    /// Fills a larger table from the nodes, so that the old and new never exist side by side.
    #[cold]
    fn grow_hashed<P: Problem>(&mut self, problem: &P, nodes: &ArenaOf<P>) {
        let length = match self.hashed.len() {
            0 => Self::FIRST_LENGTH,
            small @ ..=0xF_FFFF => 4 * small,
            large => 2 * large,
        };
        self.hashed.clear();
        self.hashed.resize(length, 0);
        for (id, node) in nodes.iter() {
            let hash = self.locate(problem, &node.state);
            let mut place = hash as usize & (length - 1);
            while self.hashed[place] != 0 {
                place = (place + 1) & (length - 1);
            }
            self.hashed[place] = self.tag(hash) | id.get();
        }
    }
}

impl Reached for Table {
    const REMEMBERS: bool = true;

    #[inline]
    fn locate<P: Problem>(&self, problem: &P, state: &P::State) -> u64 {
        if let Some(index) = problem.index(state) {
            return index as u64;
        }
        // Fx alone leaves regular states, such as coordinates, in clusters.
        let product = u128::from(FxBuildHasher.hash_one(state)) * 0x9E37_79B9_7F4A_7C15;
        (product >> 64) as u64 ^ product as u64
    }

    #[inline]
    fn find<P: Problem>(
        &self,
        problem: &P,
        nodes: &ArenaOf<P>,
        state: &P::State,
        location: u64,
    ) -> Result<NodeId, usize> {
        if problem.index(state).is_some() {
            let entry = self.dense.get(location as usize).copied().unwrap_or(0);
            return NodeId::new(entry.saturating_sub(self.base)).ok_or(location as usize);
        }
        let (mask, tag) = (self.mask(), self.tag(location));
        let mut place = location as usize & mask;
        while let Some(&entry) = self.hashed.get(place)
            && let Some(id) = NodeId::new(entry & mask as u32)
        {
            if entry ^ id.get() == tag && nodes[id].state == *state {
                return Ok(id);
            }
            place = (place + 1) & mask;
        }
        Err(place)
    }

    #[inline]
    fn fill<P: Problem>(
        &mut self,
        problem: &P,
        nodes: &ArenaOf<P>,
        id: NodeId,
        location: u64,
        place: usize,
    ) {
        if problem.index(&nodes[id].state).is_some() {
            match self.dense.get_mut(place) {
                Some(entry) => *entry = self.base + id.get(),
                None => self.grow_dense(problem, nodes, place),
            }
        } else if 2 * id.index() > self.hashed.len() {
            self.grow_hashed(problem, nodes);
        } else {
            self.hashed[place] = self.tag(location) | id.get();
        }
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
        size_of_val(&*self.dense) + size_of_val(&*self.hashed)
    }
}
