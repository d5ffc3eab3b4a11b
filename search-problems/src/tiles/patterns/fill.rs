//! Filling a table, by a breadth-first sweep that holds each layer as a bit for each entry.
//!
//! All the entries of a row have the same moves. A move along the board's rows keeps the order of
//! the tiles, so it takes 64 entries at a time; the others look each new order up.

use std::sync::Mutex;
use std::thread;

use search_core::{Budget, Reason};

use super::index::{Cells, Index, LANES, STRIDE, orders};
use super::lists::{filled, reserve};

/// The entries that a thread takes at a time.
const CHUNK: usize = 1 << 17;

/// The moves between the rows of an [`Index`]. Each can be undone.
pub(super) struct Moves<'a> {
    index: &'a Index,
    /// By row, the place of its first link; then the end.
    firsts: Vec<usize>,
    links: Vec<Link>,
    /// By [`Link::reordering`]. Empty where the order stays as it is.
    reorderings: Vec<Box<[u16]>>,
}

/// A move into a row.
#[derive(Clone, Copy)]
struct Link {
    from_row: u32,
    reordering: u8,
}

impl<'a> Moves<'a> {
    pub fn new(index: &'a Index, budget: &mut Budget) -> Result<Self, Reason> {
        let size = index.size;
        let mut firsts = reserve(budget, index.row_count + 1)?;
        let mut links = reserve(budget, 4 * size * index.each_set().count())?;
        let mut reorderings = vec![Box::<[u16]>::default(); LANES * LANES];
        let mut found = Vec::new();
        for (number, set) in index.each_set().enumerate() {
            if number % STRIDE == 0 {
                budget.check()?;
            }
            for (slot, &cell) in set[..size].iter().enumerate() {
                for next in index.neighbours(cell as usize) {
                    let Some(row) = index.row(number, next) else { continue };
                    let mut moved = set;
                    moved[slot] = next as i16;
                    let from_slot = usize::from(index.sort(&moved).0[slot]);
                    let reordering = from_slot * LANES + slot;
                    if from_slot != slot && reorderings[reordering].is_empty() {
                        reorderings[reordering] = index.reorder(from_slot, slot);
                    }
                    let from_row = index.locate(&moved, cell as usize).0 as u32;
                    found.push((row, Link { from_row, reordering: reordering as u8 }));
                }
            }
            found.sort_by_key(|&(row, _)| row);
            for (row, link) in found.drain(..) {
                firsts.resize(row + 1, links.len());
                links.push(link);
            }
        }
        firsts.resize(index.row_count + 1, links.len());
        Ok(Self { index, firsts, links, reorderings })
    }

    /// The fewest moves of a group's tiles from each position to `goal`, and at most 255.
    /// `progress` hears the share of the entries that are known.
    pub fn distances(
        &self,
        (goal, blank): (&Cells, usize),
        threads: usize,
        budget: &mut Budget,
        mut progress: impl FnMut(f64),
    ) -> Result<Box<[u8]>, Reason> {
        let (rows, orders) = (self.index.row_count, orders(self.index.size));
        let (words, chunk) = (orders.div_ceil(64), CHUNK.div_ceil(orders));
        let mut table = filled(budget, rows * orders, u8::MAX)?;
        let mut layer = filled(budget, rows * words, 0_u64)?;
        let mut other = filled(budget, rows * words, 0_u64)?;
        let (row, order) = self.index.locate(goal, blank);
        table[row * orders + order] = 0;
        layer[row * words + order / 64] = 1 << (order % 64);
        let mut known = 1;
        for distance in 1..u8::MAX {
            let is_live =
                Vec::from_iter(layer.chunks(words).map(|row| row.iter().any(|&w| w != 0)));
            let chunks = table.chunks_mut(chunk * orders).zip(other.chunks_mut(chunk * words));
            let chunks = Mutex::new(chunks.enumerate());
            let take = || chunks.lock().ok()?.next();
            let work = || {
                let (mut reached, mut count) = (vec![0; words], 0);
                while let Some((number, (table, other))) = take().filter(|_| budget.check().is_ok())
                {
                    let rows = table.chunks_mut(orders).zip(other.chunks_mut(words));
                    for (row, (entries, other)) in (number * chunk..).zip(rows) {
                        self.reach(row, &layer, &is_live, &mut reached);
                        count += advance(&mut reached, other, entries, distance);
                    }
                }
                count
            };
            let count = thread::scope(|scope| {
                let helpers = 1..threads.min(rows.div_ceil(4 * chunk));
                let helpers = Vec::from_iter(helpers.map(|_| scope.spawn(work)));
                let join =
                    |helper: thread::ScopedJoinHandle<usize>| helper.join().expect("no panic");
                work() + helpers.into_iter().map(join).sum::<usize>()
            });
            budget.check()?;
            if count == 0 {
                break;
            }
            known += count;
            progress(known as f64 / table.len() as f64);
            std::mem::swap(&mut layer, &mut other);
        }
        budget.release(size_of_val(&*layer) + size_of_val(&*other));
        Ok(table.into())
    }

    /// Adds to `reached` the entries of `row` that are one move from `layer`.
    #[inline]
    fn reach(&self, row: usize, layer: &[u64], is_live: &[bool], reached: &mut [u64]) {
        let links = self.links[self.firsts[row]..self.firsts[row + 1]].iter();
        for link in links.filter(|link| is_live[link.from_row as usize]) {
            let from = &layer[link.from_row as usize * reached.len()..][..reached.len()];
            let reordering = &self.reorderings[usize::from(link.reordering)];
            if reordering.is_empty() {
                reached.iter_mut().zip(from).for_each(|(word, from)| *word |= from);
                continue;
            }
            for (&word, reordering) in from.iter().zip(reordering.chunks(64)) {
                for order in bits(word).map(|bit| usize::from(reordering[bit])) {
                    reached[order / 64] |= 1 << (order % 64);
                }
            }
        }
    }
}

/// Replaces a row of the layer before last by the next, empties `reached`, and counts what is new.
/// Every cycle of moves is even, so whatever a layer reaches is in one of those two.
#[inline]
fn advance(reached: &mut [u64], older: &mut [u64], entries: &mut [u8], distance: u8) -> usize {
    let mut count = 0;
    for ((reached, older), entries) in reached.iter_mut().zip(older).zip(entries.chunks_mut(64)) {
        *older = std::mem::take(reached) & !*older;
        for bit in bits(*older) {
            entries[bit] = distance;
            count += 1;
        }
    }
    count
}

#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
