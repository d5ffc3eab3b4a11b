//! pathfinding on a grid with eight moves and no corner cutting.

use std::iter;

use pathfinding::prelude::AstarSolution;
use search_problems::grid::{Cell, Grid};

/// 8119/5741 is √2 to eight digits, and leaves room in a `u32` for 500,000 steps.
const STRAIGHT: u32 = 5741;
const DIAGONAL: u32 = 8119;

const MOVES: [(i32, i32); 8] =
    [(-1, 0), (0, 1), (1, 0), (0, -1), (-1, -1), (-1, 1), (1, 1), (1, -1)];

/// A cell is `y << shift | x`, so the heuristic needs no division.
pub(crate) struct MaskedGrid {
    shift: u32,
    /// For each cell, a bit for each open move.
    masks: Vec<u8>,
    /// For each move, what it adds to the cell, and its cost.
    steps: [(i32, u32); 8],
}

impl MaskedGrid {
    pub fn new(grid: &Grid) -> Self {
        let (width, height) = (grid.width() as u32, grid.height() as u32);
        let shift = width.next_power_of_two().ilog2();
        let mask = |cell: u32| {
            let is_open = |dx, dy| {
                let x = (cell % (1 << shift)).wrapping_add_signed(dx);
                let y = (cell >> shift).wrapping_add_signed(dy);
                x < width && y < height && grid.is_free(Cell::new(x as u16, y as u16))
            };
            MOVES.iter().rev().fold(0, |mask, &(dx, dy)| {
                mask << 1 | u8::from(is_open(dx, dy) && is_open(dx, 0) && is_open(0, dy))
            })
        };
        let step = |(dx, dy)| ((dy << shift) + dx, if dx * dy == 0 { STRAIGHT } else { DIAGONAL });
        Self { shift, masks: (0..height << shift).map(mask).collect(), steps: MOVES.map(step) }
    }

    pub fn astar(&self, start: Cell, goal: Cell) -> Option<(Vec<u32>, f64)> {
        let (octile, goal) = (self.octile(goal), self.pack(goal));
        let (path, cost) = pathfinding::prelude::astar(
            &self.pack(start),
            |&cell| self.successors(cell),
            octile,
            |&cell| cell == goal,
        )?;
        Some((path, f64::from(cost) / f64::from(STRAIGHT)))
    }

    pub fn astar_bag(&self, start: Cell, goal: Cell) -> Option<(AstarSolution<u32>, f64)> {
        let (octile, goal) = (self.octile(goal), self.pack(goal));
        let (paths, cost) = pathfinding::prelude::astar_bag(
            &self.pack(start),
            |&cell| self.successors(cell),
            octile,
            |&cell| cell == goal,
        )?;
        Some((paths, f64::from(cost) / f64::from(STRAIGHT)))
    }

    fn pack(&self, Cell { x, y }: Cell) -> u32 {
        u32::from(y) << self.shift | u32::from(x)
    }

    #[inline]
    fn successors(&self, cell: u32) -> impl Iterator<Item = (u32, u32)> {
        let mut mask = self.masks[cell as usize];
        iter::from_fn(move || {
            let &(offset, cost) = self.steps.get(mask.trailing_zeros() as usize)?;
            mask &= mask - 1;
            Some((cell.wrapping_add_signed(offset), cost))
        })
    }

    fn octile(&self, goal: Cell) -> impl Fn(&u32) -> u32 {
        move |&cell| {
            let dx = (cell & ((1 << self.shift) - 1)).abs_diff(goal.x.into());
            let dy = (cell >> self.shift).abs_diff(goal.y.into());
            STRAIGHT * dx.max(dy) + (DIAGONAL - STRAIGHT) * dx.min(dy)
        }
    }
}
