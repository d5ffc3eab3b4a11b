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

    /// A state is a cell and the number of its last move, and a turn costs so many straight moves.
    pub fn with_turn_cost(&self, start: Cell, goal: Cell, turn: u32) -> Option<(Vec<u32>, f64)> {
        let (path, cost) = self.turning(start, goal, |cost| cost, turn * STRAIGHT)?;
        Some((path, f64::from(cost) / f64::from(STRAIGHT)))
    }

    /// The turns are counted in the low bits of the cost. Gives their number.
    pub fn fewest_turns(&self, start: Cell, goal: Cell) -> Option<(Vec<u32>, u32)> {
        let (path, cost) = self.turning(start, goal, |cost| u64::from(cost) << 32, 1)?;
        Some((path, cost as u32))
    }

    fn turning<C: pathfinding::num_traits::Zero + Ord + Copy>(
        &self,
        start: Cell,
        goal: Cell,
        scale: impl Fn(u32) -> C + Copy,
        turn: C,
    ) -> Option<(Vec<u32>, C)> {
        const NO_MOVE: u32 = 8;
        let (octile, goal) = (self.octile(goal), self.pack(goal));
        let successors = |&state: &u32| {
            let (cell, last) = (state >> 4, state & 15);
            let back = if last == NO_MOVE { 0 } else { 1 << (last ^ 2) };
            self.moves(self.masks[cell as usize] & !back).map(move |(number, offset, cost)| {
                let turn = if last == number || last == NO_MOVE { C::zero() } else { turn };
                (cell.wrapping_add_signed(offset) << 4 | number, scale(cost) + turn)
            })
        };
        let (start, estimate) =
            (self.pack(start) << 4 | NO_MOVE, |state: &u32| scale(octile(&(state >> 4))));
        pathfinding::prelude::astar(&start, successors, estimate, |&state| state >> 4 == goal)
    }

    /// Arrays of each cell's cost to `goal` and its next cell, and the cost from `start`.
    pub fn flow_field(&self, start: Cell, goal: Cell) -> Option<([Vec<u32>; 2], f64)> {
        let (mut costs, mut next) = (vec![u32::MAX; self.masks.len()], vec![0; self.masks.len()]);
        costs[self.pack(goal) as usize] = 0;
        for (cell, step) in
            pathfinding::prelude::dijkstra_all(&self.pack(goal), |&it| self.successors(it))
        {
            (next[cell as usize], costs[cell as usize]) = step;
        }
        let cost = Some(costs[self.pack(start) as usize]).filter(|&cost| cost < u32::MAX)?;
        Some(([costs, next], f64::from(cost) / f64::from(STRAIGHT)))
    }

    fn pack(&self, Cell { x, y }: Cell) -> u32 {
        u32::from(y) << self.shift | u32::from(x)
    }

    #[inline]
    fn successors(&self, cell: u32) -> impl Iterator<Item = (u32, u32)> {
        let moves = self.moves(self.masks[cell as usize]);
        moves.map(move |(_, offset, cost)| (cell.wrapping_add_signed(offset), cost))
    }

    /// The number, the offset and the cost of each move in `mask`.
    #[inline]
    fn moves(&self, mut mask: u8) -> impl Iterator<Item = (u32, i32, u32)> {
        iter::from_fn(move || {
            let number = mask.trailing_zeros();
            let &(offset, cost) = self.steps.get(number as usize)?;
            mask &= mask - 1;
            Some((number, offset, cost))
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

/// The free cell nearest to `click`, and the square of its distance: best-first search by that.
pub(crate) fn nearest_free(grid: &Grid, click: Cell) -> Option<(Cell, u32)> {
    let around = |&Cell { x, y }: &Cell| {
        let cells = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
        cells.into_iter().map(|(x, y)| (Cell::new(x, y), 0)).filter(|it| grid.contains(it.0))
    };
    let measure = |cell: &Cell| squared_distance(*cell, click);
    let (path, _) =
        pathfinding::prelude::astar(&click, around, measure, |&cell| grid.is_free(cell))?;
    path.last().map(|cell| (*cell, measure(cell)))
}

pub(crate) fn squared_distance(a: Cell, b: Cell) -> u32 {
    u32::from(a.x.abs_diff(b.x)).pow(2) + u32::from(a.y.abs_diff(b.y)).pow(2)
}
