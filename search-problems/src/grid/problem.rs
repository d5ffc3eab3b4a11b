//! A query on a grid, as a search problem.

use search_core::problem::{Change, Fingerprint, Keep};
use search_core::{Cost, Fixed, Problem, Reversible};
use smallvec::SmallVec;

use super::pruning::{HEXAGONS_AHEAD, NOT_BACK, TerrainTable, UNDOMINATED, count};
use super::{Cell, Direction, Distance, Grid, Metric, Moves};
use crate::input::InputError;

pub(super) type Cells = SmallVec<[Cell; 4]>;

/// The way from any of some cells to any of some others, made by [`Grid::problem`].
#[derive(Clone, Debug)]
pub struct GridProblem<'a> {
    grid: &'a Grid,
    pub(super) starts: Cells,
    /// Sorted.
    pub(super) goals: Cells,
    /// The goal, in the usual case of one.
    pub(super) only_goal: Option<Cell>,
    /// A copy, to spare a pointer chase for each node.
    last_row: usize,
    /// The pruning of a grid that is not [uniform](Grid::is_uniform).
    over_terrain: Option<&'static TerrainTable>,
    /// Whether a wall has fallen on an end, as on a [`ChangingGrid`](super::ChangingGrid). A move out of a
    /// wall cannot be undone, so neither jumps nor preparations apply.
    pub(super) has_walled_end: bool,
}

impl Grid {
    /// The problem of getting from any of `starts` to any of `goals`, which must all be free.
    #[inline]
    pub fn problem(
        &self,
        starts: impl IntoIterator<Item = Cell>,
        goals: impl IntoIterator<Item = Cell>,
    ) -> Result<GridProblem<'_>, InputError> {
        Ok(self.problem_between(self.all_free(starts)?, self.all_free(goals)?))
    }

    /// The same for ends that are on the grid, and may be walls.
    #[inline]
    pub(super) fn problem_between(&self, starts: Cells, mut goals: Cells) -> GridProblem<'_> {
        goals.sort_unstable();
        let only_goal = goals.first().copied().filter(|_| goals.len() == 1);
        let over_terrain = (!self.is_uniform()).then(|| {
            let has_dear_detours = self.moves() == Moves::Six && self.lowest_price() > Cost::ZERO;
            if has_dear_detours { &HEXAGONS_AHEAD } else { &NOT_BACK }
        });
        let last_row = self.height().saturating_sub(1);
        let has_walled_end = !starts.iter().chain(&goals).all(|&end| self.is_free(end));
        GridProblem { grid: self, starts, goals, only_goal, last_row, over_terrain, has_walled_end }
    }

    #[inline(always)]
    fn all_free(&self, cells: impl IntoIterator<Item = Cell>) -> Result<Cells, InputError> {
        let mut free = Cells::new();
        for cell in cells {
            self.check_free(cell)?;
            free.push(cell);
        }
        Ok(free)
    }
}

impl<'a> GridProblem<'a> {
    /// The grid.
    pub fn grid(&self) -> &'a Grid {
        self.grid
    }

    /// The distance in the [strongest metric](Moves::metric) that is admissible.
    #[inline]
    pub fn heuristic(&self) -> Distance<'a> {
        Distance::strongest(self.grid, self.goals.clone())
    }

    /// As [`heuristic`](Self::heuristic), from the nearest start, for a search backwards.
    pub fn backward_heuristic(&self) -> Distance<'a> {
        Distance::strongest(self.grid, self.starts.clone()).reversed()
    }

    /// As [`distance`](Self::distance), from the nearest start, for a search backwards.
    pub fn backward_distance(&self, metric: Metric) -> Distance<'a> {
        Distance::new(self.grid, metric, self.starts.clone()).reversed()
    }

    /// The distance to the nearest goal in `metric`, at the grid's lowest price.
    pub fn distance(&self, metric: Metric) -> Distance<'a> {
        Distance::new(self.grid, metric, self.goals.clone())
    }

    /// The moves to `cell` from the starts that are walls.
    #[cold]
    fn moves_from_walls(&self, cell: Cell) -> Vec<(Direction, Cell, Fixed)> {
        let mut moves = Vec::new();
        for &start in self.starts.iter().filter(|&&start| !self.grid.is_free(start)) {
            self.successors(&start, |way, next, cost| {
                moves.extend((next == cell).then_some((way, start, cost)));
            });
        }
        moves
    }
}

impl Problem for GridProblem<'_> {
    type State = Cell;
    type Action = Direction;
    type Cost = Fixed;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        self.starts.iter().copied()
    }

    #[inline(always)]
    fn successors(&self, cell: &Cell, visit: impl FnMut(Direction, Cell, Fixed)) {
        self.pruned_successors(cell, None, Keep::EveryCheapestPath, visit);
    }

    #[inline]
    fn is_goal(&self, cell: &Cell) -> bool {
        self.only_goal.map_or_else(|| self.goals.binary_search(cell).is_ok(), |goal| goal == *cell)
    }

    #[inline(always)]
    fn pruned_successors(
        &self,
        &cell: &Cell,
        last: Option<&Direction>,
        _: Keep,
        mut visit: impl FnMut(Direction, Cell, Fixed),
    ) -> u64 {
        let grid = self.grid;
        let open = grid.open_moves(grid.index(cell));
        if let Some(onward) = self.over_terrain {
            let moves =
                open & last.map_or(!0, |&last| onward[usize::from(cell.y % 2)][last as usize]);
            for direction in Direction::each(moves) {
                let next = cell.step(direction);
                visit(
                    direction,
                    next,
                    grid.moves().cost(direction, grid.price_at(grid.index(next))),
                );
            }
            return count(open & !moves);
        }
        let moves = last.map_or(open, |&last| UNDOMINATED[last as usize][usize::from(open)]);
        // `x & (x - 1)` clears the lowest bit, so this tests for more than two open moves.
        let but_first = open & open.wrapping_sub(1);
        if but_first & but_first.wrapping_sub(1) != 0 {
            // Written out, each direction has constant offsets and branches that are predicted
            // apart from the others'.
            macro_rules! visit_each {
                ($($direction:ident)*) => {$(
                    if moves & Direction::$direction.bit() != 0 {
                        let direction = Direction::$direction;
                        visit(direction, cell.step(direction), direction.cost(Fixed::ONE));
                    }
                )*};
            }
            visit_each!(Left Down Right Up DownLeft DownRight UpRight UpLeft);
        } else {
            // In a corridor of two moves, no branch on the direction can be predicted.
            for direction in Direction::each(moves) {
                visit(direction, cell.step(direction), direction.cost(Fixed::ONE));
            }
        }
        count(open & !moves)
    }

    #[inline]
    fn least_step_cost(&self) -> Fixed {
        self.grid.lowest_price()
    }

    #[inline]
    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.grid.fingerprint(&self.goals))
    }

    fn changes_since(&self, earlier: Fingerprint, mut visit: impl FnMut(Cell, Change)) -> bool {
        let tell = |(cell, change)| visit(cell, change);
        self.grid.changed_since(earlier).map(|changes| changes.for_each(tell)).is_some()
    }

    /// Blocks of 16×16 cells.
    #[inline]
    fn abstraction(&self, &Cell { x, y }: &Cell) -> Option<u64> {
        Some(u64::from(y / 16) << 16 | u64::from(x / 16))
    }

    /// A tiled layout: in strips four columns wide, 4×4 cells share a cache line of the table.
    #[inline]
    fn index(&self, &cell: &Cell) -> Option<usize> {
        let (x, y) = (usize::from(cell.x), usize::from(cell.y));
        Some((x & !3) * self.last_row + x + 4 * y)
    }
}

impl Reversible for GridProblem<'_> {
    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        self.goals.iter().copied()
    }

    /// Every move between free cells can be undone, but each way is priced by the cell that it enters.
    #[inline(always)]
    fn predecessors(&self, cell: &Cell, mut visit: impl FnMut(Direction, Cell, Fixed)) {
        if self.has_walled_end {
            if !self.grid.is_free(*cell) {
                return;
            }
            for (way, start, cost) in self.moves_from_walls(*cell) {
                visit(way, start, cost);
            }
        }
        let (moves, price) = (self.grid.moves(), self.grid.price_at(self.grid.index(*cell)));
        self.successors(
            cell,
            #[inline(always)]
            |away, previous, _| visit(away.opposite(), previous, moves.cost(away, price)),
        );
    }
}
