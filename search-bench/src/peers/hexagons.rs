//! pathfinding on hexagons with whole prices.

use search_core::Cost;
use search_problems::grid::{Cell, Grid};

/// A cell is `r << shift | q` in axial coordinates, moved so that a border of walls surrounds the map.
pub(crate) struct Hexagons {
    shift: u32,
    margin: i32,
    /// 0 for a wall.
    prices: Vec<u8>,
}

impl Hexagons {
    pub fn new(grid: &Grid, cells: impl Iterator<Item = Cell>) -> Self {
        let margin = grid.height() / 2 + 1;
        let shift = (margin + grid.width() + 1).next_power_of_two().ilog2();
        let mut this =
            Self { shift, margin: margin as i32, prices: vec![0; (grid.height() + 2) << shift] };
        for cell in cells {
            let index = this.pack(cell) as usize;
            this.prices[index] = grid.price(cell).map_or(0, |price| price.to_f64() as u8);
        }
        this
    }

    fn pack(&self, cell: Cell) -> i32 {
        let [q, r] = cell.axial();
        (r + 1) << self.shift | (q + self.margin)
    }

    pub fn astar(&self, start: Cell, goal: Cell) -> Option<(Vec<i32>, u32)> {
        let (row, goal) = (1 << self.shift, self.pack(goal));
        let successors = |&cell: &i32| {
            let step = move |offset: i32| {
                (cell + offset, u32::from(self.prices[(cell + offset) as usize]))
            };
            [1, -1, row, -row, row - 1, 1 - row].into_iter().map(step).filter(|step| step.1 > 0)
        };
        let distance = |&cell: &i32| {
            let (q, r) = (
                (cell & (row - 1)) - (goal & (row - 1)),
                (cell >> self.shift) - (goal >> self.shift),
            );
            q.unsigned_abs().max(r.unsigned_abs()).max((q + r).unsigned_abs())
        };
        pathfinding::prelude::astar(&self.pack(start), successors, distance, |&cell| cell == goal)
    }
}
