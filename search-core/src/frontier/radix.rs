//! A priority queue that sorts only what is about to come out.
//!
//! Entries with keys up to `horizon` are kept in order. The rest wait unsorted in a radix heap: in
//! the bucket for the highest digit in which their key differs from the horizon. When the ordered
//! ones run out, the first bucket is sorted, or spread over finer buckets if it is large. So the
//! queue fits itself to the scale of the keys, and has nothing to tune.

use alloc::{boxed::Box, collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

const DIGIT_BITS: u32 = 6;
const RADIX: usize = 1 << DIGIT_BITS;
const LEVELS: usize = u64::BITS.div_ceil(DIGIT_BITS) as usize;
/// Up to this many entries are cheaper to keep sorted than to spread.
const FEW: usize = 24;

/// The key is the high half of an entry. The low half orders entries of equal key.
#[inline]
fn key(entry: u128) -> u64 {
    (entry >> 64) as u64
}

/// Gives out the lowest `u128` first.
#[derive(Clone, Debug)]
pub(super) struct RadixQueue {
    /// `u64::MAX` until the queue outgrows `sorted`.
    horizon: u64,
    /// Lowest last.
    sorted: Vec<u128>,
    /// Entries within the horizon that would have gone deep into `sorted`.
    late: BinaryHeap<Reverse<u128>>,
    /// Made when first needed, which a small search never does.
    buckets: Option<Box<Buckets>>,
}

#[derive(Clone, Debug)]
struct Buckets {
    /// A bit for each bucket that holds something.
    filled: [u64; LEVELS],
    levels: [[Vec<u128>; RADIX]; LEVELS],
}

impl Buckets {
    #[cold]
    fn new() -> Box<Self> {
        Box::new(Self {
            filled: [0; LEVELS],
            levels: [const { [const { Vec::new() }; RADIX] }; LEVELS],
        })
    }

    #[inline]
    fn add(&mut self, entry: u128, horizon: u64) {
        let level = ((key(entry) ^ horizon) | 1).ilog2() / DIGIT_BITS;
        let digit = (key(entry) >> (level * DIGIT_BITS)) as usize % RADIX;
        self.filled[level as usize] |= 1 << digit;
        self.levels[level as usize][digit].push(entry);
    }

    /// The bucket with the lowest keys, which the caller must empty.
    #[inline]
    fn first(&mut self) -> Option<&mut Vec<u128>> {
        let level = self.filled.iter().position(|&bits| bits != 0)?;
        let digit = self.filled[level].trailing_zeros() as usize;
        self.filled[level] &= self.filled[level] - 1;
        Some(&mut self.levels[level][digit])
    }
}

impl RadixQueue {
    pub fn new() -> Self {
        let sorted = Vec::with_capacity(FEW + 1);
        Self { horizon: u64::MAX, sorted, late: BinaryHeap::new(), buckets: None }
    }

    #[inline]
    pub fn push(&mut self, entry: u128) {
        if key(entry) > self.horizon
            && let Some(buckets) = &mut self.buckets
        {
            buckets.add(entry, self.horizon);
        } else if self.sorted.last().is_none_or(|&lowest| entry < lowest) {
            self.sorted.push(entry);
        } else {
            self.insert(entry);
        }
    }

    /// Adds an entry that is within the horizon but not the lowest.
    #[inline(never)]
    fn insert(&mut self, entry: u128) {
        let length = self.sorted.len();
        if length > FEW {
            if self.horizon == u64::MAX && key(self.sorted[length - 1]) < u64::MAX {
                self.sorted.push(entry);
                return self.spread();
            } else if self.sorted[length - FEW] < entry {
                return self.late.push(Reverse(entry));
            }
        }
        self.sorted.push(entry);
        let mut place = length;
        while place > 0 && self.sorted[place - 1] < entry {
            self.sorted[place] = self.sorted[place - 1];
            place -= 1;
        }
        self.sorted[place] = entry;
    }

    #[inline]
    pub fn pop(&mut self) -> Option<u128> {
        if let Some(&Reverse(late)) = self.late.peek()
            && self.sorted.last().is_none_or(|&lowest| late < lowest)
        {
            return self.pop_late();
        }
        if self.sorted.is_empty() {
            self.advance();
        }
        self.sorted.pop()
    }

    #[inline(never)]
    fn pop_late(&mut self) -> Option<u128> {
        self.late.pop().map(|entry| entry.0)
    }

    /// Moves the horizon on to the first bucket.
    #[inline(never)]
    fn advance(&mut self) {
        let Some(bucket) = self.buckets.as_mut().and_then(|buckets| buckets.first()) else {
            return;
        };
        if bucket.len() > self.sorted.capacity() {
            core::mem::swap(bucket, &mut self.sorted);
        } else {
            self.sorted.append(bucket);
        }
        if self.sorted.len() > FEW {
            self.spread();
        } else {
            self.sorted.sort_unstable_by(|a, b| b.cmp(a));
            self.horizon = key(self.sorted[0]);
        }
    }

    /// Keeps the entries of the lowest key in `sorted`, in order, and sends the rest to buckets.
    fn spread(&mut self) {
        let horizon = self.sorted.iter().map(|&entry| key(entry)).min().unwrap_or(self.horizon);
        let buckets = self.buckets.get_or_insert_with(Buckets::new);
        self.sorted.retain(|&entry| {
            if key(entry) > horizon {
                buckets.add(entry, horizon);
            }
            key(entry) == horizon
        });
        self.sorted.sort_unstable_by(|a, b| b.cmp(a));
        self.horizon = horizon;
    }

    fn waiting(&self) -> impl Iterator<Item = &Vec<u128>> {
        self.buckets.iter().flat_map(|buckets| buckets.levels.as_flattened())
    }

    /// Every entry, lowest first.
    pub fn sorted(&self) -> Vec<u128> {
        let late = self.late.iter().map(|entry| &entry.0);
        let mut all: Vec<_> =
            self.waiting().flatten().chain(&self.sorted).chain(late).copied().collect();
        all.sort_unstable();
        all
    }

    pub fn clear(&mut self) {
        self.horizon = u64::MAX;
        self.sorted.clear();
        self.late.clear();
        while let Some(bucket) = self.buckets.as_mut().and_then(|buckets| buckets.first()) {
            bucket.clear();
        }
    }

    pub fn bytes(&self) -> usize {
        let waiting: usize = self.waiting().map(Vec::len).sum();
        (waiting + self.sorted.len() + self.late.len()) * size_of::<u128>()
    }
}
