//! The states on the path of a depth-first search, for its check for cycles.

use alloc::{vec, vec::Vec};

/// A hash table with linear probing, from states to their positions in the caller's list of nodes.
///
/// Backtracking does not touch it: a place counts as empty if its entry lies beyond the end of the
/// path. States leave in the reverse order of their arrival, so that breaks no sequence of probes.
#[derive(Clone, Debug)]
pub(super) struct PathSet {
    /// The depth of the entry in each place, or `EMPTY`. The length is a power of two.
    depths: Vec<u32>,
    /// By depth.
    entries: Vec<Entry>,
    len: u32,
}

const EMPTY: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    hash: u32,
    place: u32,
    position: usize,
}

impl PathSet {
    pub fn new() -> Self {
        Self { depths: vec![EMPTY], entries: Vec::new(), len: 0 }
    }

    /// Keeps only so many states, counted from the start.
    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = len as u32;
    }

    /// Adds the state with this hash, which is at `position`, to the end of the path.
    #[inline(always)]
    pub fn push(&mut self, hash: u64, position: usize) {
        let depth = self.len;
        let Some(entry) = self.entries.get_mut(depth as usize) else {
            return self.grow_and_push(hash, position);
        };
        let (mask, depths) = (self.depths.len() - 1, &mut self.depths[..]);
        if depths[entry.place as usize] == depth {
            depths[entry.place as usize] = EMPTY;
        }
        let mut place = hash as u32 as usize & mask;
        while depths[place] < depth {
            place = (place + 1) & mask;
        }
        (depths[place], self.len) = (depth, depth + 1);
        *entry = Entry { hash: hash as u32, place: place as u32, position };
    }

    /// Whether `is_match` holds for the position of some state with this hash.
    #[inline(always)]
    pub fn contains(&self, hash: u64, is_match: impl Fn(usize) -> bool) -> bool {
        let mask = self.depths.len() - 1;
        let mut place = hash as u32 as usize & mask;
        while self.depths[place] < self.len {
            let entry = &self.entries[self.depths[place] as usize];
            if entry.hash == hash as u32 && is_match(entry.position) {
                return true;
            }
            place = (place + 1) & mask;
        }
        false
    }

    /// A short path gets a sparse table, in which a collision is rare enough to be predicted.
    #[cold]
    #[inline(never)]
    fn grow_and_push(&mut self, hash: u64, position: usize) {
        let most = (2 * self.entries.len()).max(16);
        self.entries.resize(most, Entry::default());
        self.depths = vec![EMPTY; (most * 64).min(1 << 12).max(4 * most)];
        for depth in 0..core::mem::take(&mut self.len) as usize {
            self.push(self.entries[depth].hash.into(), self.entries[depth].position);
        }
        self.push(hash, position);
    }

    /// A long path has at most eight places for each entry.
    pub fn bytes(&self) -> usize {
        self.len as usize * (size_of::<Entry>() + size_of::<[u32; 8]>())
    }
}
