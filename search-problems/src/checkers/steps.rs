//! The board as a graph, for the proof.

use super::Swap;

/// The most cells of a board, so that a word holds a set of them.
pub(super) const MOST_CELLS: usize = 64;

/// A set of swaps, with a bit for each [`edge`].
pub(super) type Swaps = u128;

/// The number of the edge that `swap` uses, on a board of this width. It is below twice the cells.
pub(super) fn edge(swap: Swap, width: usize) -> usize {
    2 * swap.cells(width).0 + usize::from(swap.is_vertical)
}

/// Half a swap: one checker goes to a neighbouring cell.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub to: usize,
    /// Right, down, left or up. Bit 1 tells it from its opposite.
    pub direction: usize,
    pub edge: usize,
}

/// The steps from each cell.
pub(super) fn steps(swaps: &[Swap], width: usize, cells: usize) -> Vec<Vec<Step>> {
    let mut steps = vec![Vec::new(); cells];
    for &swap in swaps {
        let ((a, b), edge) = (swap.cells(width), edge(swap, width));
        steps[a].push(Step { to: b, direction: edge % 2, edge });
        steps[b].push(Step { to: a, direction: edge % 2 + 2, edge });
    }
    steps
}

/// The edges in a set, lowest first.
#[inline(always)]
pub(super) fn members(mut set: Swaps) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
