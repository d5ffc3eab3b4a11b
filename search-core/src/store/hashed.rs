//! A hash table of node handles, with open addressing.
//!
//! States live only in their nodes, and an entry is four bytes, so a look-up is one cache miss in
//! a small table. With millions of nodes that beats a Swiss table, which keeps tags and values apart.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::NodeId;

/// The hash that the table works with, whose best bits are the highest.
#[inline]
pub(crate) fn hash<S: Hash>(state: &S) -> u64 {
    // Fx ends by rotating the top of a product to the bottom. Back at the top, those bits spread
    // regular states, such as coordinates, more evenly than chance would.
    let hash = FxBuildHasher.hash_one(state);
    if usize::BITS == 64 { hash.rotate_right(26) } else { hash.wrapping_mul(0x9E37_79B9_7F4A_7C15) }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Hashed {
    /// None, or a power of two. An entry's low bits are a node's number, which is below the
    /// length. The rest hold some of the hash, to spare most comparisons of states.
    entries: Vec<u32>,
    shift: u32,
    /// How many handles the table may take.
    room: usize,
}

impl Hashed {
    /// The place at which to start looking, the bits of a node's number, and the other bits.
    #[inline(always)]
    fn split(&self, hash: u64) -> (usize, u32, u32) {
        let mask = self.entries.len().wrapping_sub(1) as u32;
        ((hash >> self.shift) as usize, mask, (hash >> 8) as u32 & !mask)
    }

    /// The handle with this hash for which `is_match` holds.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_match: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        let (mut place, mask, tag) = self.split(hash);
        loop {
            let entry = *self.entries.get(place)?;
            let id = NodeId::new(entry & mask)?;
            if entry ^ id.get() == tag && is_match(id) {
                return Some(id);
            }
            place = (place + 1) & mask as usize;
        }
    }

    /// Whether a look-up is likely to miss the cache.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.entries.len() > 1 << 20
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        crate::prefetch(self.entries.as_ptr().wrapping_add(self.split(hash).0));
    }

    /// Whether `count` handles are too many for the table as it is.
    #[inline]
    pub fn is_crowded(&self, count: usize) -> bool {
        count > self.room
    }

    /// Adds a handle to a table that is not crowded.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64, id: NodeId) {
        let (mut place, mask, tag) = self.split(hash);
        while self.entries[place] != 0 {
            place = (place + 1) & mask as usize;
        }
        self.entries[place] = tag | id.get();
    }

    /// Grows, and starts afresh from `handles`, so that two tables never exist side by side.
    #[cold]
    pub fn grow(&mut self, handles: impl Iterator<Item = (u64, NodeId)>) {
        let length = match self.entries.len() {
            0 => 256,
            small @ ..=0xF_FFFF => 4 * small,
            large => 2 * large,
        };
        self.rebuild(length, handles);
    }

    /// Starts afresh from `handles`, whose numbers are at most `highest`.
    pub fn fill(&mut self, highest: usize, handles: impl Iterator<Item = (u64, NodeId)>) {
        self.rebuild((2 * highest + 2).next_power_of_two(), handles);
    }

    fn rebuild(&mut self, length: usize, handles: impl Iterator<Item = (u64, NodeId)>) {
        // In the cache a collision is what costs, and beyond it, size. The first table is filled
        // further, so that a tiny search never grows it.
        let sixteenths = match length.ilog2() {
            9..=16 => 3,
            ..=18 => 6,
            _ => 10,
        };
        self.room = length / 16 * sixteenths;
        self.shift = u64::BITS - length.ilog2();
        self.entries.clear();
        self.entries.resize(length, 0);
        if !self.is_large() {
            return handles.for_each(|(hash, id)| self.insert(hash, id));
        }
        // Each handle waits its turn while its place is fetched.
        let mut waiting = [None; 16];
        for (turn, handle) in handles.enumerate() {
            self.prefetch(handle.0);
            if let Some((hash, id)) = waiting[turn % 16].replace(handle) {
                self.insert(hash, id);
            }
        }
        waiting.into_iter().flatten().for_each(|(hash, id)| self.insert(hash, id));
    }

    /// Shrinks to nothing and keeps the memory, so a small search after a large one stays cheap.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.room = 0;
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.entries)
    }
}
