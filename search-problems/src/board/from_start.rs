//! Any heuristic for a board, turned round.

use search_core::Heuristic;
use smallvec::SmallVec;

use super::{Bytes, Packing, Task};

/// Estimates the cost from the start to a state, for a search backwards.
///
/// It renames each piece after the cell in which it starts, which makes the start look like the goal.
#[derive(Clone, Debug)]
pub struct FromStart<H> {
    heuristic: H,
    /// By piece.
    first_cells: Box<[u16]>,
}

impl<H> FromStart<H> {
    pub(crate) fn new<P: Packing>(task: &Task<P>, heuristic: H) -> Self {
        Self { heuristic, first_cells: task.first_cells() }
    }
}

impl<P: Packing, A, C, H: Heuristic<P, A, C>> Heuristic<P, A, C> for FromStart<H> {
    #[inline]
    fn estimate(&self, state: &P) -> C {
        let renamed = (0..self.first_cells.len()).map(|cell| self.first_cells[state.piece(cell)]);
        let renamed: SmallVec<[u16; Bytes::CAPACITY]> = renamed.collect();
        self.heuristic.estimate(&P::pack(&renamed))
    }

    fn is_admissible(&self) -> bool {
        self.heuristic.is_admissible()
    }
}
