//! The board as a graph, for the proof.

use super::Swap;

/// The most cells of a board. A word then holds a set of them, and two a set of swaps.
pub(super) const MOST_CELLS: usize = 64;

/// A set of swaps, with a bit for the index of each.
pub(super) type Swaps = u128;

/// The place of a swap.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The upper or left cell, and the other.
    pub cells: [u8; 2],
    /// The direction of a step from each of them: right, down, left and up count from 0.
    pub directions: [u8; 2],
}

impl Edge {
    pub fn new(swap: Swap, width: usize) -> Self {
        let ((a, b), axis) = (swap.cells(width), u8::from(swap.is_vertical));
        Self { cells: [a as u8, b as u8], directions: [axis, axis + 2] }
    }
}

/// The indices in a set, lowest first.
#[inline(always)]
pub(super) fn members(mut set: Swaps) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
