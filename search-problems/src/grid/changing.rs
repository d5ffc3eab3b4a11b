//! A grid that changes, or is discovered, as a traveller crosses it.

use std::ops::Range;

use search_core::travel::Environment;
use search_core::{Fixed, Heuristic, Problem};

use super::cells::Ground;
use super::problem::Cells;
use super::{Cell, Direction, Grid, GridProblem, Metric, Moves};
use crate::input::InputError;

/// What a cell becomes after so many steps of a traveller.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellChange {
    pub(super) step: usize,
    pub(super) cell: Cell,
    pub(super) ground: Ground,
    pub(super) price: Fixed,
}

impl CellChange {
    /// `cell` becomes a wall.
    pub fn wall(step: usize, cell: Cell) -> Self {
        Self { step, cell, ground: Ground::Wall, price: Fixed::ONE }
    }

    /// `cell` becomes free land, at a [price](Grid::set_price).
    pub fn price(step: usize, cell: Cell, price: f64) -> Result<Self, InputError> {
        Ok(Self { step, cell, ground: Ground::Land, price: Grid::check_price(price)? })
    }
}

/// A grid for a [`Traveller`](search_core::travel::Traveller).
///
/// One on whom a wall falls may still step out of it. A goal under a wall cannot be entered.
///
/// ```
/// use search_core::travel::Traveller;
/// use search_problems::grid::{ChangingGrid, Map};
///
/// let Map { grid, starts, goals, .. } = Map::lecture();
/// let mut unknown = ChangingGrid::new(grid, starts, goals, [])?.sensing(1)?;
/// assert!(Traveller::new().walk(&mut unknown)?.outcome.solution().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ChangingGrid {
    grid: Grid,
    starts: Cells,
    goals: Cells,
    /// The changes to come, the next one last.
    changes: Vec<CellChange>,
    sensor: Option<Sensor>,
    /// The heuristic's metric, or none for zero. At first it is the strongest admissible one.
    pub metric: Option<Metric>,
}

/// Columns and rows.
type Window = [Range<u16>; 2];

#[derive(Clone, Debug)]
struct Sensor {
    radius: u16,
    believed: Grid,
    /// What was in sight at the last look.
    window: Window,
}

impl ChangingGrid {
    /// The ends must be free. `changes` may come in any order, and of two for one cell and step the
    /// later holds.
    pub fn new(
        grid: Grid,
        starts: impl IntoIterator<Item = Cell>,
        goals: impl IntoIterator<Item = Cell>,
        changes: impl IntoIterator<Item = CellChange>,
    ) -> Result<Self, InputError> {
        let GridProblem { starts, goals, .. } = grid.problem(starts, goals)?;
        let mut changes = Vec::from_iter(changes);
        changes.iter().try_for_each(|change| grid.check_inside(change.cell))?;
        changes.sort_by_key(|change| change.step);
        changes.reverse();
        let metric = if grid.moves() == Moves::Four { Metric::Manhattan } else { Metric::Octile };
        Ok(Self { grid, starts, goals, changes, sensor: None, metric: Some(metric) })
    }

    /// Hides all but `radius` cells along each axis from where the traveller stands. It believes that
    /// other cells are as it last saw them, or else free at price 1 (the freespace assumption).
    pub fn sensing(mut self, radius: u16) -> Result<Self, InputError> {
        if radius == 0 {
            return Err(InputError::new("a traveller must see at least 1 cell ahead, and not 0"));
        }
        let Self { grid, starts, .. } = &self;
        let afloat = starts.iter().filter(|&&start| grid.is_water(start)).count();
        let ground = match afloat {
            0 => Ground::Land,
            _ if afloat == starts.len() => Ground::Water,
            _ => return Err(InputError::new("the starts must be all on land or all on water")),
        };
        let believed = Grid::from_ground(grid.width(), grid.height(), grid.moves(), |_| ground)?;
        self.sensor = Some(Sensor { radius, believed, window: Window::default() });
        Ok(self)
    }

    /// The problem on the grid as it really is now, as for a picture of the walk.
    pub fn actual(&self) -> GridProblem<'_> {
        self.grid.problem_between(self.starts.clone(), self.goals.clone())
    }

    fn known_grid(&self) -> &Grid {
        self.sensor.as_ref().map_or(&self.grid, |sensor| &sensor.believed)
    }

    fn known(&self) -> GridProblem<'_> {
        self.known_grid().problem_between(self.starts.clone(), self.goals.clone())
    }
}

/// Changes a cell that is on the grid, where the traveller is `at` some cells.
fn put(grid: &mut Grid, cell: Cell, ground: Ground, price: Fixed, at: &[Cell]) {
    // From within a wall both land and water can be entered, so that the log must show a fall too.
    let is_buried = ground == Ground::Wall && grid.is_free(cell) && at.contains(&cell);
    let before = [Ground::Wall, Ground::Land].into_iter().filter(|_| is_buried);
    for ground in before.chain([ground]) {
        grid.set(cell, ground, price).expect("the cell is on the grid");
    }
}

impl Sensor {
    fn see(&mut self, grid: &Grid, cell: Cell, at: &[Cell]) {
        let price = grid.price(cell);
        let free = if grid.is_water(cell) { Ground::Water } else { Ground::Land };
        let ground = price.map_or(Ground::Wall, |_| free);
        put(&mut self.believed, cell, ground, price.unwrap_or(Fixed::ONE), at);
    }

    /// Sees the cells around `centre` that were out of sight at the last look.
    fn look(&mut self, grid: &Grid, centre: Cell, at: &[Cell]) {
        let span = |middle: u16, length: usize| {
            let end = usize::from(middle) + usize::from(self.radius) + 1;
            middle.saturating_sub(self.radius)..end.min(length) as u16
        };
        let [columns, rows] = [span(centre.x, grid.width()), span(centre.y, grid.height())];
        let before = std::mem::replace(&mut self.window, [columns.clone(), rows.clone()]);
        for y in rows {
            let seen = if before[1].contains(&y) { before[0].clone() } else { 0..0 };
            let left = columns.start..seen.start.min(columns.end);
            for x in left.chain(seen.end.max(columns.start)..columns.end) {
                self.see(grid, Cell::new(x, y), at);
            }
        }
    }
}

impl Environment for ChangingGrid {
    type State = Cell;
    type Action = Direction;
    type Cost = Fixed;

    fn problem(&self) -> impl Problem<State = Cell, Action = Direction, Cost = Fixed> {
        self.known()
    }

    fn heuristic(&self) -> impl Heuristic<Cell, Direction, Fixed> {
        self.metric.map(|metric| self.known().distance(metric))
    }

    fn reveal(&mut self, steps: usize, at: &[Cell]) -> bool {
        let before = self.known_grid().fingerprint(&[]);
        while let Some(CellChange { cell, ground, price, .. }) =
            self.changes.pop_if(|change| change.step <= steps)
        {
            put(&mut self.grid, cell, ground, price, at);
            if let Some(sensor) = &mut self.sensor {
                let is_near =
                    |at: &Cell| at.x.abs_diff(cell.x).max(at.y.abs_diff(cell.y)) <= sensor.radius;
                if at.iter().any(is_near) {
                    sensor.see(&self.grid, cell, at);
                }
            }
        }
        if let Some(sensor) = &mut self.sensor {
            at.iter().for_each(|&centre| sensor.look(&self.grid, centre, at));
        }
        before != self.known_grid().fingerprint(&[])
    }

    fn is_settled(&self) -> bool {
        let size = [self.grid.width(), self.grid.height()];
        let sees_all = |sensor: &Sensor| sensor.window.clone().map(|span| span.len()) == size;
        self.changes.is_empty() && self.sensor.as_ref().is_none_or(sees_all)
    }
}
