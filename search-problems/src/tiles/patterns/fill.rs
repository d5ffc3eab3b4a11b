//! Filling a table, by a breadth-first search from the goal that holds each layer as a bit for each
//! entry.
//!
//! All the entries of a block have the same moves. A move along the board's rows keeps the order of
//! the tiles, so it takes 64 entries at a time; the others look each new order up.

use std::sync::atomic::{AtomicUsize, Ordering};

use search_core::run::Threads;
use search_core::{Budget, Reason};

use super::index::{Index, MOST_TILES, SETS_PER_CHECK, orders};
use super::lists::{filled, reserve};
use crate::board::ones;

/// The entries that a thread takes at a time.
const CHUNK: usize = 1 << 17;

/// The moves of a group's tiles, as edges between the blocks of an [`Index`]. Each can be undone.
pub(super) struct AbstractGraph<'a> {
    index: &'a Index,
    /// By block, the place of its first edge; then the end.
    firsts: Vec<usize>,
    edges: Vec<Edge>,
    /// By [`Edge::reordering`], what becomes of each order. Empty where it stays as it is.
    reorderings: Vec<Box<[u16]>>,
}

/// A move into a block.
#[derive(Clone, Copy)]
struct Edge {
    from_block: u32,
    reordering: u8,
}

impl<'a> AbstractGraph<'a> {
    pub fn new(index: &'a Index, budget: &mut Budget) -> Result<Self, Reason> {
        let size = index.size;
        let mut firsts = reserve(budget, index.block_count + 1)?;
        let mut edges = reserve(budget, 4 * size * index.each_set().count())?;
        let mut reorderings = vec![Box::<[u16]>::default(); MOST_TILES * MOST_TILES];
        let mut found = Vec::new();
        for (number, set) in index.each_set().enumerate() {
            if number % SETS_PER_CHECK == 0 {
                budget.check()?;
            }
            for (rank, &cell) in set[..size].iter().enumerate() {
                for next in index.neighbours(cell as usize) {
                    let Some(block) = index.block(number, next) else { continue };
                    let mut moved = set;
                    moved[rank] = next as i16;
                    let from_rank = usize::from(index.sort(&moved).0[rank]);
                    let reordering = from_rank * MOST_TILES + rank;
                    if from_rank != rank && reorderings[reordering].is_empty() {
                        reorderings[reordering] = index.reorder(from_rank, rank);
                    }
                    let from_block = index.locate(|n| moved[n], cell as usize).0 as u32;
                    found.push((block, Edge { from_block, reordering: reordering as u8 }));
                }
            }
            found.sort_by_key(|&(block, _)| block);
            for (block, edge) in found.drain(..) {
                firsts.resize(block + 1, edges.len());
                edges.push(edge);
            }
        }
        firsts.resize(index.block_count + 1, edges.len());
        Ok(Self { index, firsts, edges, reorderings })
    }

    /// The fewest moves of a group's tiles from each position to the goal's entry, and at most 255.
    /// `progress` hears the share of the entries that are known.
    pub fn distances(
        &self,
        (block, order): (usize, usize),
        threads: &Threads,
        budget: &mut Budget,
        mut progress: impl FnMut(f64),
    ) -> Result<Box<[u8]>, Reason> {
        let (blocks, orders) = (self.index.block_count, orders(self.index.size));
        let (words, chunk) = (orders.div_ceil(64), CHUNK.div_ceil(orders));
        let mut table = filled(budget, blocks * orders, u8::MAX)?;
        let mut layer = filled(budget, blocks * words, 0_u64)?;
        let mut other = filled(budget, blocks * words, 0_u64)?;
        table[block * orders + order] = 0;
        layer[block * words + order / 64] = 1 << (order % 64);
        let mut known = 1;
        for distance in 1..u8::MAX {
            let is_live =
                Vec::from_iter(layer.chunks(words).map(|block| block.iter().any(|&w| w != 0)));
            let chunks = table.chunks_mut(chunk * orders).zip(other.chunks_mut(chunk * words));
            let count = AtomicUsize::new(0);
            let work = |(number, (table, other)): &mut (usize, (&mut [u8], &mut [u64]))| {
                if budget.check().is_err() {
                    return;
                }
                let mut reached = vec![0; words];
                let blocks = table.chunks_mut(orders).zip(other.chunks_mut(words));
                let new = (*number * chunk..).zip(blocks).map(|(block, (entries, other))| {
                    self.reach(block, &layer, &is_live, &mut reached);
                    advance(&mut reached, other, entries, distance)
                });
                count.fetch_add(new.sum(), Ordering::Relaxed);
            };
            threads.for_each(&mut Vec::from_iter(chunks.enumerate()), work);
            let count = count.into_inner();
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

    /// Adds to `reached` the entries of `block` that are one move from `layer`.
    #[inline]
    fn reach(&self, block: usize, layer: &[u64], is_live: &[bool], reached: &mut [u64]) {
        let edges = self.edges[self.firsts[block]..self.firsts[block + 1]].iter();
        for edge in edges.filter(|edge| is_live[edge.from_block as usize]) {
            let from = &layer[edge.from_block as usize * reached.len()..][..reached.len()];
            let reordering = &self.reorderings[usize::from(edge.reordering)];
            if reordering.is_empty() {
                reached.iter_mut().zip(from).for_each(|(word, from)| *word |= from);
                continue;
            }
            for (&word, reordering) in from.iter().zip(reordering.chunks(64)) {
                for order in ones(word).map(|bit| usize::from(reordering[bit])) {
                    reached[order / 64] |= 1 << (order % 64);
                }
            }
        }
    }
}

/// Replaces a block of the layer before last by the next, empties `reached`, and counts what is new.
/// Every cycle of moves is even, so whatever a layer reaches is in one of those two.
#[inline]
fn advance(reached: &mut [u64], older: &mut [u64], entries: &mut [u8], distance: u8) -> usize {
    let mut count = 0;
    for ((reached, older), entries) in reached.iter_mut().zip(older).zip(entries.chunks_mut(64)) {
        *older = std::mem::take(reached) & !*older;
        for bit in ones(*older) {
            entries[bit] = distance;
            count += 1;
        }
    }
    count
}
