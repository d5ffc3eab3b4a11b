//! A calendar queue: a priority queue that sorts only what is about to come out.
//!
//! Keys are cut into buckets of equal width. The current bucket is kept in order, and the next few
//! hundred wait unsorted in a ring. The width follows the pace at which keys come out, so that a
//! bucket holds a few entries whatever their scale. Keys that fall behind or jump far ahead go to
//! binary heaps, so no sequence of keys costs more than logarithmic time each.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

use super::ring::Ring;

/// Up to this many entries are cheap to keep sorted.
const FEW: usize = 32;
/// The number of entries that a bucket should hold.
const AIM: u64 = 12;
const FIRST_RING: usize = 128;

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
    pace: Pace,
}

/// What has happened since the width was last reviewed.
#[derive(Clone, Copy, Debug, Default)]
struct Pace {
    first_key: u64,
    taken: usize,
    sent_far: usize,
    /// The value of `taken` at which to review again.
    period: usize,
}

impl Calendar {
    #[inline]
    pub fn new() -> Self {
        Self {
            shift: 0,
            current: u64::MAX,
            sorted: Vec::with_capacity(FEW + 16),
            late: BinaryHeap::new(),
            ring: Ring::new(),
            far: BinaryHeap::new(),
            pace: Pace { period: usize::MAX, ..Pace::default() },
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
        self.pace.sent_far += 1;
        self.far.push(Reverse(entry));
    }

    /// Adds an entry that is due but not the lowest.
    #[inline(never)]
    fn insert(&mut self, entry: u128) {
        let length = self.sorted.len();
        if length > FEW && self.ring.len() == 0 {
            self.sorted.push(entry);
            let (lowest, median) = (key(self.sorted[length - 1]), key(self.sorted[length / 2]));
            self.rebuild(shift_for(median - lowest, length / 2), FIRST_RING);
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
        self.pace.taken += 1;
        if !self.late.is_empty() {
            return self.pop_either();
        }
        if self.sorted.is_empty() {
            self.advance(is_live);
        }
        self.sorted.pop()
    }

    /// An entry that will come out soon, if so many are due that their nodes have left the cache.
    #[inline(always)]
    pub fn soon(&self) -> Option<u128> {
        (self.sorted.len() > 1000).then(|| self.sorted[self.sorted.len() - 3])
    }

    #[inline(never)]
    fn pop_either(&mut self) -> Option<u128> {
        let entry = match (self.late.peek(), self.sorted.last()) {
            (Some(Reverse(late)), Some(lowest)) if lowest <= late => self.sorted.pop(),
            _ => self.late.pop().map(|entry| entry.0),
        };
        if self.pace.taken > self.pace.period {
            self.review(key(entry?));
        }
        entry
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
                self.ring.drain(self.current, |entry| {
                    self.sorted.push(entry);
                    self.sorted.truncate(self.sorted.len() - usize::from(!is_live(entry)));
                });
            }
            while let Some(&Reverse(entry)) = self.far.peek()
                && key(entry) >> self.shift == self.current
            {
                self.far.pop();
                self.sorted.push(entry);
            }
        }
        sort(&mut self.sorted);
        if self.pace.taken > self.pace.period {
            self.review(key(self.sorted[self.sorted.len() - 1]));
        }
    }

    /// Fits the width and the ring to the pace of late. The period pays for any rebuilding.
    #[cold]
    fn review(&mut self, key: u64) {
        let Pace { first_key, taken, sent_far, .. } = self.pace;
        let entries = self.len();
        if key > first_key && entries > 0 {
            let shift = shift_for(key - first_key, taken);
            let is_short = sent_far > taken / 64 && self.ring.len() < 16 * entries;
            if is_short || shift.abs_diff(self.shift) > 1 {
                self.rebuild(shift, self.ring.len() << (2 * u32::from(is_short)));
            }
        }
        self.pace = Pace { first_key: key, taken: 0, sent_far: 0, period: 2 * entries + 64 };
    }

    /// Files every entry anew, of which there is at least one.
    fn rebuild(&mut self, shift: u32, buckets: usize) {
        let mut entries = core::mem::take(&mut self.sorted);
        entries.extend(self.ring.iter());
        entries.extend(self.late.drain().chain(self.far.drain()).map(|entry| entry.0));
        let first_key = entries.iter().map(|&entry| key(entry)).min().unwrap_or(0);
        let period = entries.len();
        (self.shift, self.current) = (shift, first_key >> shift);
        self.ring.reset(buckets);
        entries.retain(|&entry| {
            let bucket = key(entry) >> shift;
            if bucket > self.current {
                self.defer(bucket, entry);
            }
            bucket == self.current
        });
        sort(&mut entries);
        self.sorted = entries;
        self.pace = Pace { first_key, taken: 0, sent_far: 0, period };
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
        (self.shift, self.current, self.pace.period) = (0, u64::MAX, usize::MAX);
        self.sorted.clear();
        self.late.clear();
        self.far.clear();
    }

    pub fn bytes(&self) -> usize {
        self.ring.bytes() + (self.len() - self.ring.entries()) * size_of::<u128>()
    }
}

/// The shift at which a bucket holds about [`AIM`] entries, if `entries` of them span `range`.
fn shift_for(range: u64, entries: usize) -> u32 {
    (range.saturating_mul(AIM) / entries as u64).max(1).ilog2()
}

/// Sorts highest first.
#[inline(always)]
fn sort(entries: &mut [u128]) {
    const MOST: usize = 16;
    if entries.len() > MOST {
        return entries.sort_unstable_by(|a, b| b.cmp(a));
    }
    // Which of a few entries is lower cannot be predicted, so count instead of branching.
    let (mut copies, mut places) = ([0; MOST], [0_usize; MOST]);
    for (i, &entry) in entries.iter().enumerate() {
        let mut place = i;
        for (&earlier, earlier_place) in copies[..i].iter().zip(&mut places) {
            let is_higher = usize::from(entry > earlier);
            *earlier_place += is_higher;
            place -= is_higher;
        }
        (copies[i], places[i]) = (entry, place);
    }
    for (&entry, &place) in copies.iter().zip(&places).take(entries.len()) {
        entries[place] = entry;
    }
}

/// Moves the last entry down to its place among the others, which are highest first.
#[inline(always)]
fn sink_last(entries: &mut [u128]) {
    let mut place = entries.len() - 1;
    let entry = entries[place];
    while place > 0 && entries[place - 1] < entry {
        entries[place] = entries[place - 1];
        place -= 1;
    }
    entries[place] = entry;
}
