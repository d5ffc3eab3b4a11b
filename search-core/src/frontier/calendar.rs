//! A calendar queue (Brown, "Calendar queues", 1988): a priority queue that sorts only what is about
//! to come out.
//!
//! Keys are cut into buckets of equal width. The current bucket is kept in order, and the next
//! ones wait unsorted in a ring. The width follows the spacing of the keys that come out, so that a
//! bucket holds a few entries whatever their scale, and the ring reaches as far as most keys jump.
//! Keys that fall behind or jump further go to binary heaps, so no sequence of keys costs more than
//! logarithmic time each.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

use super::buckets::Ring;
use super::layout::Layout;
use super::sort::{sink_last, sort};

/// Up to this many entries need no ring.
const VERY_FEW: usize = 16;
/// Up to this many entries are cheap to keep sorted.
const FEW: usize = 32;

/// The key is the high half of an entry. The low half orders entries of equal key.
#[inline]
fn key(entry: u128) -> u64 {
    (entry >> 64) as u64
}

/// Gives out the lowest `u128` first.
#[derive(Clone, Debug)]
pub(super) struct Calendar {
    /// A key's bucket is the key shifted right by this.
    shift: u32,
    /// The current bucket. `u64::MAX` takes in every key, until they are too many.
    current: u64,
    /// Entries up to the current bucket, lowest last.
    sorted: Vec<u128>,
    /// Those of them that would have gone deep into `sorted`.
    late: BinaryHeap<Reverse<u128>>,
    ring: Ring,
    /// Entries beyond the ring.
    far: BinaryHeap<Reverse<u128>>,
    sample: Sample,
}

/// The entries taken since the width was last reviewed.
#[derive(Clone, Copy, Debug, Default)]
struct Sample {
    first_key: u64,
    taken: usize,
    /// How many came from beyond the ring. Those that never come out ask for no longer one.
    from_far: usize,
    /// The value of `taken` at which to review again.
    period: usize,
}

impl Calendar {
    #[inline]
    pub fn new() -> Self {
        Self {
            shift: 0,
            current: u64::MAX,
            sorted: Vec::with_capacity(FEW),
            late: BinaryHeap::new(),
            ring: Ring::new(),
            far: BinaryHeap::new(),
            sample: Sample { period: usize::MAX, ..Sample::default() },
        }
    }

    #[inline(always)]
    pub fn push(&mut self, entry: u128) {
        let bucket = key(entry) >> self.shift;
        if bucket > self.current {
            self.defer(bucket, entry);
        } else if self.sorted.last().is_none_or(|&lowest| entry < lowest) {
            self.sorted.push(entry);
        } else {
            self.insert(entry);
        }
    }

    #[inline(always)]
    fn defer(&mut self, bucket: u64, entry: u128) {
        if bucket - self.current < self.ring.len() as u64 {
            self.ring.add(bucket, entry);
        } else {
            self.send_far(entry);
        }
    }

    #[inline(never)]
    fn send_far(&mut self, entry: u128) {
        self.far.push(Reverse(entry));
    }

    /// Adds an entry that is due but not the lowest.
    #[inline(never)]
    fn insert(&mut self, entry: u128) {
        let length = self.sorted.len();
        if length > VERY_FEW && self.ring.len() == 0 {
            let [lowest, median, highest] =
                [length - 1, length / 2, 0].map(|at| key(self.sorted[at]));
            let span = (highest.max(key(entry)) - lowest).saturating_mul(2);
            self.sorted.push(entry);
            self.rebuild(Layout::fit(median - lowest, length / 2, span, 256));
        } else if length > FEW && self.sorted[length - FEW] < entry {
            self.late.push(Reverse(entry));
        } else {
            self.sorted.push(entry);
            sink_last(&mut self.sorted);
        }
    }

    /// Removes the lowest entry. Entries that are not `is_live` may be dropped on the way.
    #[inline(always)]
    pub fn pop(&mut self, is_live: impl Fn(u128) -> bool) -> Option<u128> {
        self.sample.taken += 1;
        if !self.late.is_empty() {
            self.take_late();
        } else if self.sorted.is_empty() {
            self.advance(is_live);
        }
        self.sorted.pop()
    }

    /// An entry that will come out soon, if so many are due that their nodes have left the cache.
    #[inline(always)]
    pub fn soon(&self) -> Option<u128> {
        (self.sorted.len() > 1000).then(|| self.sorted[self.sorted.len() - 3])
    }

    /// Makes the last of `sorted` the lowest entry, which may be a late one.
    #[inline(never)]
    fn take_late(&mut self) {
        if let Some(&Reverse(late)) = self.late.peek()
            && self.sorted.last().is_none_or(|&lowest| late < lowest)
        {
            self.late.pop();
            self.sorted.push(late);
        }
        self.review_if_due();
    }

    /// Moves on to the next bucket that holds a live entry, and sorts it.
    #[inline(never)]
    fn advance(&mut self, is_live: impl Fn(u128) -> bool) {
        while self.sorted.is_empty() {
            let near = self.ring.first_from(self.current);
            let far = self.far.peek().map(|entry| key(entry.0) >> self.shift);
            self.current = match (near, far) {
                (Some(near), Some(far)) => near.min(far),
                (Some(bucket), None) | (None, Some(bucket)) => bucket,
                (None, None) => return,
            };
            if near == Some(self.current) {
                // As a local, the vector keeps its length in a register.
                let mut live = core::mem::take(&mut self.sorted);
                self.ring.drain(self.current, |entry| {
                    // Whether an entry is live cannot be predicted, so this has no branch on it.
                    let length = live.len() + usize::from(is_live(entry));
                    live.push(entry);
                    live.truncate(length);
                });
                self.sorted = live;
            }
            while let Some(&Reverse(entry)) = self.far.peek()
                && key(entry) >> self.shift == self.current
            {
                self.far.pop();
                self.sample.from_far += 1;
                self.sorted.push(entry);
            }
        }
        sort(&mut self.sorted);
        self.review_if_due();
    }

    #[inline(always)]
    fn review_if_due(&mut self) {
        if self.sample.taken > self.sample.period {
            self.review(key(self.sorted[self.sorted.len() - 1]));
        }
    }

    /// Fits the width and the ring to the latest sample. A period is longer than the queue, so any
    /// rebuilding takes amortised constant time.
    #[cold]
    fn review(&mut self, key: u64) {
        let Sample { first_key, taken, from_far, .. } = self.sample;
        let entries = self.len();
        if key > first_key && entries > 0 {
            let is_short = from_far > taken / 64;
            let ahead = if is_short { 2 * self.ring.len() } else { self.ring.reach(self.current) };
            let span = (ahead as u64).saturating_mul(1 << self.shift);
            let layout = Layout::fit(key - first_key, taken, span, (16 * entries).max(2048));
            if is_short || layout.shift.abs_diff(self.shift) > 1 {
                self.rebuild(layout);
            }
        }
        self.sample = Sample { first_key: key, period: 2 * entries + 64, ..Sample::default() };
    }

    /// Files every entry anew, of which there is at least one.
    fn rebuild(&mut self, Layout { shift, buckets }: Layout) {
        let mut entries = core::mem::take(&mut self.sorted);
        let mut bucket = self.current;
        while let Some(next) = self.ring.first_from(bucket) {
            self.ring.drain(next, |entry| entries.push(entry));
            bucket = next;
        }
        entries.extend(self.late.drain().map(|entry| entry.0));
        entries.extend(self.far.drain().map(|entry| entry.0));
        let first_key = entries.iter().map(|&entry| key(entry)).min().unwrap_or(0);
        let (period, mut due) = (entries.len(), 0);
        (self.shift, self.current) = (shift, first_key >> shift);
        self.ring.reset(buckets);
        for place in 0..period {
            let entry = entries[place];
            match key(entry) >> shift {
                bucket if bucket > self.current => self.defer(bucket, entry),
                _ => (entries[due], due) = (entry, due + 1),
            }
        }
        entries.truncate(due);
        sort(&mut entries);
        self.sorted = entries;
        self.sample = Sample { first_key, period, ..Sample::default() };
    }

    fn len(&self) -> usize {
        self.sorted.len() + self.late.len() + self.ring.entries() + self.far.len()
    }

    /// Every entry, lowest first.
    pub fn sorted(&self) -> Vec<u128> {
        let heaps = self.late.iter().chain(&self.far).map(|entry| entry.0);
        let mut all: Vec<_> =
            self.ring.iter().chain(heaps).chain(self.sorted.iter().copied()).collect();
        all.sort_unstable();
        all
    }

    #[inline]
    pub fn clear(&mut self) {
        if self.ring.len() > 0 {
            self.ring.reset(0);
        }
        (self.shift, self.current, self.sample.period) = (0, u64::MAX, usize::MAX);
        self.sorted.clear();
        self.late.clear();
        self.far.clear();
    }

    pub fn bytes(&self) -> usize {
        self.ring.bytes() + (self.len() - self.ring.entries()) * size_of::<u128>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each run changes its kind of jump now and then, so that the layout must follow.
    #[test]
    fn entries_come_out_as_from_a_binary_heap() {
        let mut calendar = Calendar::new();
        for seed in 0..60 {
            let rng = &mut fastrand::Rng::with_seed(seed);
            let (mut heap, mut last, mut bits) =
                (BinaryHeap::new(), rng.u64(..) >> (seed % 64), [0; 2]);
            calendar.clear();
            for step in 0..6000 {
                if step % 1500 == 0 {
                    bits = [rng.u32(..30), rng.u32(..64)];
                }
                for _ in 0..rng.u8(..if step < 4000 { 4 } else { 2 }) {
                    let is_rare = rng.u8(..10) == 0;
                    let jump = rng.u64(..1 << bits[usize::from(is_rare)]);
                    let falls = seed % 3 == 0 && rng.u8(..50) == 0;
                    let key =
                        if falls { last.saturating_sub(jump) } else { last.saturating_add(jump) };
                    let entry = u128::from(key) << 64 | u128::from(rng.u64(..));
                    calendar.push(entry);
                    heap.push(Reverse(entry));
                }
                let expected = heap.pop().map(|entry| entry.0);
                assert_eq!(calendar.pop(|_| true), expected, "seed {seed}, step {step}");
                last = expected.map_or(last, key);
            }
            assert_eq!(calendar.len(), heap.len());
        }
    }
}
