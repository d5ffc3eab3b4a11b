//! A grid that changes, or is discovered, as a traveller crosses it.

use std::ops::Range;

use search_core::travel::Environment;
use search_core::{Fixed, Heuristic, Problem};

use super::cells::Ground;
use super::problem::Cells;
use super::{Cell, Direction, Grid, GridProblem, Metric, Pose};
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
    size: u16,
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
        let metric = Some(grid.moves().metric());
        Ok(Self { size: 1, grid, starts, goals, changes, sensor: None, metric })
    }

    /// For a traveller of [several cells](Grid::for_size), who must fit at the ends.
    pub fn for_size(self, size: u16) -> Result<Self, InputError> {
        self.grid.for_size(size)?.problem(self.starts.clone(), self.goals.clone())?;
        Ok(Self { size, ..self })
    }

    /// For a traveller who pays for [turns](GridProblem::turns).
    pub fn turns(self, cost: f64) -> Result<TurningGrid, InputError> {
        let cost = self.actual().turns(cost)?.cost;
        Ok(TurningGrid { world: self, cost })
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
        let cells = self.sensor.as_ref().map_or(&self.grid, |sensor| &sensor.believed);
        if self.size == 1 {
            cells
        } else {
            cells.for_size(self.size).expect("the size was checked")
        }
    }

    fn known(&self) -> GridProblem<'_> {
        self.known_grid().problem_between(self.starts.clone(), self.goals.clone())
    }
}

impl Sensor {
    fn see(&mut self, grid: &Grid, cell: Cell) {
        let index = grid.index(cell);
        let seen = self.believed.set(cell, grid.ground[index], grid.price_at(index));
        seen.expect("the cell is on the grid");
    }

    /// What a unit of this `size` sees from a position.
    fn window(&self, at: Cell, size: u16) -> Window {
        let span = |first: u16, length: usize| {
            let end = usize::from(first) + usize::from(size) + usize::from(self.radius);
            first.saturating_sub(self.radius)..end.min(length) as u16
        };
        [span(at.x, self.believed.width()), span(at.y, self.believed.height())]
    }

    /// Sees the cells of a window that were out of sight at the last look.
    fn look(&mut self, grid: &Grid, [columns, rows]: Window) {
        let before = std::mem::replace(&mut self.window, [columns.clone(), rows.clone()]);
        for y in rows {
            let seen = if before[1].contains(&y) { before[0].clone() } else { 0..0 };
            let left = columns.start..seen.start.min(columns.end);
            for x in left.chain(seen.end.max(columns.start)..columns.end) {
                self.see(grid, Cell::new(x, y));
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
            self.grid.set(cell, ground, price).expect("the cell is on the grid");
            if let Some(sensor) = &mut self.sensor {
                let mut windows = at.iter().map(|&at| sensor.window(at, self.size));
                if windows
                    .any(|[columns, rows]| columns.contains(&cell.x) && rows.contains(&cell.y))
                {
                    sensor.see(&self.grid, cell);
                }
            }
        }
        if let Some(sensor) = &mut self.sensor {
            at.iter().for_each(|&at| sensor.look(&self.grid, sensor.window(at, self.size)));
        }
        before != self.known_grid().fingerprint(&[])
    }

    fn is_settled(&self) -> bool {
        let size = [self.grid.width(), self.grid.height()];
        let sees_all = |sensor: &Sensor| sensor.window.clone().map(|span| span.len()) == size;
        self.changes.is_empty() && self.sensor.as_ref().is_none_or(sees_all)
    }
}

/// A [`ChangingGrid`] on which [turns](ChangingGrid::turns) have a cost.
#[derive(Clone, Debug)]
pub struct TurningGrid {
    /// The grid.
    pub world: ChangingGrid,
    cost: Fixed,
}

impl Environment for TurningGrid {
    type State = Pose;
    type Action = Direction;
    type Cost = Fixed;

    fn problem(&self) -> impl Problem<State = Pose, Action = Direction, Cost = Fixed> {
        self.world.known().with_turn_cost(self.cost)
    }

    fn heuristic(&self) -> impl Heuristic<Pose, Direction, Fixed> {
        let problem = self.world.known().with_turn_cost(self.cost);
        self.world.metric.map(|metric| problem.distance(metric))
    }

    fn reveal(&mut self, steps: usize, at: &[Pose]) -> bool {
        self.world.reveal(steps, &Cells::from_iter(at.iter().map(|pose| pose.cell)))
    }

    fn is_settled(&self) -> bool {
        self.world.is_settled()
    }
}
