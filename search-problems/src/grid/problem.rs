//! A query on a grid, as a search problem.

use search_core::{Fixed, Problem};
use smallvec::SmallVec;

use super::{Cell, Direction, Distance, Grid, Metric, Moves};
use crate::input::InputError;

pub(super) type Cells = SmallVec<[Cell; 4]>;

/// The way from any of some cells to any of some others, made by [`Grid::problem`].
#[derive(Clone, Debug)]
pub struct GridProblem<'a> {
    grid: &'a Grid,
    starts: Cells,
    /// Sorted.
    goals: Cells,
}

impl Grid {
    /// The problem of getting from any of `starts` to any of `goals`, which must all be free.
    pub fn problem(
        &self,
        starts: impl IntoIterator<Item = Cell>,
        goals: impl IntoIterator<Item = Cell>,
    ) -> Result<GridProblem<'_>, InputError> {
        let (starts, mut goals) = (Cells::from_iter(starts), Cells::from_iter(goals));
        for &cell in starts.iter().chain(&goals) {
            self.check_inside(cell)?;
            if !self.is_free(cell) {
                return Err(InputError::new(format!("{},{} is a wall", cell.x, cell.y)));
            }
        }
        goals.sort_unstable();
        Ok(GridProblem { grid: self, starts, goals })
    }
}

impl<'a> GridProblem<'a> {
    /// The grid.
    pub fn grid(&self) -> &'a Grid {
        self.grid
    }

    /// The strongest admissible distance: Manhattan with four moves, octile with eight.
    pub fn heuristic(&self) -> Distance {
        self.distance(if self.grid.moves() == Moves::Four {
            Metric::Manhattan
        } else {
            Metric::Octile
        })
    }

    /// The distance to the nearest goal in `metric`, at the grid's lowest price.
    pub fn distance(&self, metric: Metric) -> Distance {
        Distance::new(self.grid, metric, self.goals.clone())
    }

    #[inline(always)]
    fn visit_moves(
        &self,
        cell: Cell,
        mut moves: u8,
        mut visit: impl FnMut(Direction, Cell, Fixed),
    ) {
        while moves != 0 {
            let direction = Direction::ALL[moves.trailing_zeros() as usize];
            moves &= moves - 1;
            let next = cell.step(direction);
            let cost = match self.grid.is_uniform() {
                true => PLAIN_COSTS[direction as usize],
                false => direction.cost(self.grid.price_at(self.grid.index(next))),
            };
            visit(direction, next, cost);
        }
    }
}

const PLAIN_COSTS: [Fixed; 8] = {
    let diagonal = Direction::UpLeft.cost(Fixed::ONE);
    [Fixed::ONE, Fixed::ONE, Fixed::ONE, Fixed::ONE, diagonal, diagonal, diagonal, diagonal]
};

/// For the last move and the moves that were open before it: the moves that now lead back, or to a
/// cell that one of those reached directly.
static DETOURS: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut case = 0;
    while case < 8 * 256 * 8 {
        let (last, before, next) = (case / (256 * 8), case / 8 % 256, case % 8);
        let (a, b) = (Direction::ALL[last].offset(), Direction::ALL[next].offset());
        let (mut direct, mut is_detour) = (0, next == last ^ 2);
        while direct < 8 {
            let (dx, dy) = Direction::ALL[direct].offset();
            is_detour |= before >> direct & 1 == 1 && dx == a.0 + b.0 && dy == a.1 + b.1;
            direct += 1;
        }
        table[last][before] |= (is_detour as u8) << next;
        case += 1;
    }
    table
};

impl Problem for GridProblem<'_> {
    type State = Cell;
    type Action = Direction;
    type Cost = Fixed;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        self.starts.iter().copied()
    }

    #[inline(always)]
    fn successors(&self, &cell: &Cell, visit: impl FnMut(Direction, Cell, Fixed)) {
        self.visit_moves(cell, self.grid.open_moves(self.grid.index(cell)), visit);
    }

    #[inline]
    fn is_goal(&self, cell: &Cell) -> bool {
        match *self.goals {
            [goal] => goal == *cell,
            _ => self.goals.binary_search(cell).is_ok(),
        }
    }

    #[inline(always)]
    fn successors_after(
        &self,
        &cell: &Cell,
        &last: &Direction,
        visit: impl FnMut(Direction, Cell, Fixed),
    ) {
        let index = self.grid.index(cell);
        // Over terrain, two cheap steps can beat one dear one.
        let detours = match self.grid.is_uniform() {
            true => {
                DETOURS[last as usize]
                    [usize::from(self.grid.open_moves(self.grid.shift(index, last.opposite())))]
            }
            false => last.opposite().bit(),
        };
        self.visit_moves(cell, self.grid.open_moves(index) & !detours, visit);
    }

    #[inline]
    fn index(&self, &cell: &Cell) -> Option<usize> {
        Some(self.grid.index(cell))
    }
}
