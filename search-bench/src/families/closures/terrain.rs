//! A square of weighted cells with tuple states, crossed from west to east by four moves.

use fastrand::Rng;

use super::{Size, World};

type Cell = (usize, usize);

pub(super) struct Terrain {
    side: usize,
    /// The cost of entering each cell, row by row.
    costs: Vec<u8>,
}

impl Terrain {
    pub fn new(size: Size, _: bool, rng: &mut Rng) -> Self {
        let side = size.of([6, 70, 600]);
        Self { side, costs: (0..side * side).map(|_| rng.u8(1..10)).collect() }
    }
}

impl World for Terrain {
    type State = Cell;

    fn query(&self, rng: &mut Rng) -> (Cell, Cell) {
        ((0, rng.usize(..self.side)), (self.side - 1, rng.usize(..self.side)))
    }

    fn successors<'a>(&'a self, &(x, y): &Cell) -> impl Iterator<Item = (Cell, u32)> + use<'a> {
        [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]
            .into_iter()
            .filter(|&(x, y)| x < self.side && y < self.side)
            .map(|(x, y)| ((x, y), self.costs[y * self.side + x].into()))
    }

    fn estimate(&self, cell: &Cell, goal: &Cell) -> u32 {
        (cell.0.abs_diff(goal.0) + cell.1.abs_diff(goal.1)) as u32
    }
}
