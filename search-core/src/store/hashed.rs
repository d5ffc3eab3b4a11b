//! A hash table of node handles, with linear probing.
//!
//! States live only in their nodes, and an entry is four bytes, so a look-up is one cache miss in
//! a small table. With millions of nodes that beats a Swiss table, which keeps tags and values apart.

use alloc::vec::Vec;

use super::Handle;

#[derive(Clone, Debug, Default)]
pub(crate) struct Hashed {
    /// None, or a power of two. An entry's low bits are a node's number, which is below the
    /// length. The rest hold some of the hash, to spare most comparisons of states.
    entries: Vec<u32>,
    shift: u32,
    /// The bits of a node's number.
    mask: u32,
    /// How many handles the table may take.
    room: usize,
    /// How many more places insertions may pass over before the table counts as clustered.
    slack: i64,
}

impl Hashed {
    /// The place at which to start looking, and the bits of the hash that an entry holds.
    #[inline(always)]
    fn split(&self, hash: u64) -> (usize, u32) {
        ((hash >> self.shift) as usize, (hash >> 8) as u32 & !self.mask)
    }

    /// The handle with this hash for which `is_match` holds.
    #[inline(always)]
    pub fn find(&self, hash: u64, is_match: impl Fn(Handle) -> bool) -> Option<Handle> {
        let (mut place, tag) = self.split(hash);
        loop {
            let entry = *self.entries.get(place)?;
            let id = Handle::new(entry & self.mask)?;
            if entry ^ id.get() == tag && is_match(id) {
                return Some(id);
            }
            place = (place + 1) & self.mask as usize;
        }
    }

    /// Whether a look-up is likely to miss the cache.
    #[inline]
    pub fn is_large(&self) -> bool {
        self.entries.len() > 1 << 20
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        super::prefetch(self.entries.as_ptr().wrapping_add(self.split(hash).0));
    }

    /// Whether `count` handles are too many for the table as it is.
    #[inline]
    pub fn is_crowded(&self, count: usize) -> bool {
        count > self.room
    }

    /// Whether far more places have been passed over than a random hash would make likely.
    #[inline]
    pub fn is_clustered(&self) -> bool {
        self.slack < 0
    }

    /// Adds a handle to a table that is not crowded, and says whether it had to pass over any place.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64, id: Handle) -> bool {
        let ((mut place, tag), mut has_collided) = (self.split(hash), false);
        while self.entries[place] != 0 {
            (self.slack, has_collided) = (self.slack - 1, true);
            place = (place + 1) & self.mask as usize;
        }
        self.entries[place] = tag | id.get();
        has_collided
    }

    /// Grows to take `count` handles, and starts afresh from `handles`, so that two tables never
    /// exist side by side.
    #[cold]
    pub fn grow(&mut self, count: usize, handles: impl Iterator<Item = (u64, Handle)>) {
        let mut length = 256;
        while room(length) < count {
            length *= if length < 1 << 20 { 4 } else { 2 };
        }
        self.rebuild(length, handles);
    }

    /// Starts afresh from `handles`, whose numbers are at most `highest`.
    pub fn fill(&mut self, highest: usize, handles: impl Iterator<Item = (u64, Handle)>) {
        self.rebuild((2 * highest + 2).next_power_of_two(), handles);
    }

    fn rebuild(&mut self, length: usize, handles: impl Iterator<Item = (u64, Handle)>) {
        (self.mask, self.room) = ((length - 1) as u32, room(length));
        // Random hashes pass over α / (2 − 2α) places each at a load of α (Knuth, section 6.4).
        self.slack = (64 + self.room / 8 * (12 * self.room / (length - self.room) + 2)) as i64;
        self.shift = u64::BITS - length.ilog2();
        self.entries.clear();
        self.entries.resize(length, 0);
        if !self.is_large() {
            return handles.for_each(|(hash, id)| _ = self.insert(hash, id));
        }
        // Each handle waits its turn while its place is fetched.
        let mut waiting = [None; 16];
        for (turn, handle) in handles.enumerate() {
            self.prefetch(handle.0);
            if let Some((hash, id)) = waiting[turn % 16].replace(handle) {
                self.insert(hash, id);
            }
        }
        waiting.into_iter().flatten().for_each(|(hash, id)| _ = self.insert(hash, id));
    }

    /// Shrinks to nothing and keeps the memory, so a small search after a large one stays cheap.
    pub fn clear(&mut self) {
        self.entries.clear();
        (self.room, self.slack) = (0, 0);
    }

    /// Frees the memory that [`clear`](Self::clear) has kept.
    pub fn shrink(&mut self) {
        self.entries.shrink_to_fit();
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.entries)
    }
}

/// How many handles a table of this length may take. Within the cache, collisions are what costs,
/// and beyond it, size. The smallest table is filled further, so that a tiny search never grows it.
fn room(length: usize) -> usize {
    let sixteenths = match length.ilog2() {
        9..=16 => 3,
        ..=18 => 6,
        _ => 10,
    };
    length / 16 * sixteenths
}
