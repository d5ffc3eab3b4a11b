//! Jump point search, as a successor function.

use search_core::{Fixed, Problem};

use super::lanes::Lane;
use super::pruning::{Turns, natural, turns};
use super::{Cell, Direction, Distance, Grid, GridProblem, Moves};
use crate::input::InputError;

/// A [`GridProblem`] whose steps leap to the next cells where a shortest path may have to turn.
///
/// A* and uniform-cost search find the same cost as on the plain problem, from far fewer nodes.
/// A step is some diagonal moves and then some straight ones, and its action is its last move:
/// [`turning_points`](super::turning_points) and [`every_cell`](super::every_cell) spell a path
/// out.
///
/// Most paths are left out, and steps are not moves. So use the plain problem to list or count
/// paths, to limit their depth, for the fewest moves, and with any strategy that does not take a
/// cheaper path to a known cell.
///
/// ```
/// use search_core::{Search, Searcher};
/// use search_problems::grid::{Cell, Grid, Moves, every_cell, turning_points};
///
/// let grid = Grid::new(100, 100, Moves::Eight)?;
/// let jumps = grid.problem([Cell::new(0, 0)], [Cell::new(90, 20)])?.jumps()?;
/// let outcome = Search::new(&jumps).heuristic(jumps.heuristic()).run(Searcher::astar())?;
/// let path = outcome.solution().unwrap();
/// assert_eq!(turning_points(path).states, [(0, 0), (20, 20), (90, 20)].map(|(x, y)| Cell::new(x, y)));
/// assert_eq!(every_cell(path).actions.len(), 90);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct JumpProblem<'a> {
    plain: GridProblem<'a>,
    lanes: &'a [Lane; 4],
    turns: &'static Turns,
    goals: Goals,
}

/// The positions of the goals in each lane.
#[derive(Clone, Debug)]
enum Goals {
    One([usize; 4]),
    Sorted([Vec<usize>; 4]),
}

impl Grid {
    /// Whether [jump point search](GridProblem::jumps) applies: with eight moves and no terrain.
    pub fn allows_jumps(&self) -> bool {
        self.moves() != Moves::Four && self.is_uniform()
    }
}

impl<'a> GridProblem<'a> {
    /// This problem for jump point search, if the grid [allows it](Grid::allows_jumps).
    ///
    /// The first call on a grid copies its rows and columns into bits, one byte for each cell.
    /// Changing a cell keeps them current.
    pub fn jumps(self) -> Result<JumpProblem<'a>, InputError> {
        let grid = self.grid();
        if !grid.allows_jumps() {
            let need = if grid.is_uniform() { "eight moves" } else { "a grid without terrain" };
            return Err(InputError::new(format!("jump point search needs {need}")));
        }
        let lanes = &grid.lanes().0;
        let goals = match self.goals[..] {
            [goal] => Goals::One(lanes.each_ref().map(|lane| lane.position(goal))),
            _ => Goals::Sorted(lanes.each_ref().map(|lane| {
                let mut positions = Vec::from_iter(self.goals.iter().map(|&g| lane.position(g)));
                positions.sort_unstable();
                positions
            })),
        };
        Ok(JumpProblem { plain: self, lanes, turns: turns(grid.moves()), goals })
    }
}

impl JumpProblem<'_> {
    /// The octile distance to the nearest goal.
    pub fn heuristic(&self) -> Distance {
        self.plain.heuristic()
    }

    /// Jumps from `cell` in each of `directions`. `next_goal(lane, position)` is the first goal
    /// from there on, or any position out of reach if there is none.
    #[inline(always)]
    fn jump(
        &self,
        cell: Cell,
        directions: u8,
        next_goal: impl Fn(usize, usize) -> usize,
        mut visit: impl FnMut(Direction, Cell, Fixed),
    ) {
        let grid = self.plain.grid();
        // The number of steps to the goal or jump point that lies straight ahead.
        let look = |lane: usize, position: usize| {
            let stop = self.lanes[lane].next_stop(position);
            let to_goal = next_goal(lane, position + 1).wrapping_sub(position + 1);
            if to_goal < stop - (position + 1) {
                Some(to_goal + 1)
            } else {
                self.lanes[lane].is_jump_point(stop).then_some(stop - position)
            }
        };
        for way in Direction::each(directions & 0xF) {
            let lane = way as usize % 4;
            if let Some(steps) = look(lane, self.lanes[lane].position(cell)) {
                visit(way, cell.leap(way, steps), length(0, steps));
            }
        }
        // A cell on a diagonal gets no node: what is seen from it is a successor of `cell`.
        for diagonal in Direction::each(directions & 0xF0) {
            let sides = diagonal.sides();
            let lanes = sides.map(|side| side as usize % 4);
            let mut positions = lanes.map(|lane| self.lanes[lane].position(cell));
            let paces = lanes.map(|lane| self.lanes[lane].pace(diagonal));
            let (turns, natural) = (&self.turns[diagonal as usize], natural(diagonal));
            let mut index = grid.index(cell);
            for diagonals in 1.. {
                index = grid.shift(index, diagonal);
                positions = [0, 1].map(|i| positions[i].wrapping_add_signed(paces[i]));
                let onward = turns[usize::from(grid.open_moves(index))];
                let corner = cell.leap(diagonal, diagonals);
                if onward & !natural != 0 || next_goal(lanes[0], positions[0]) == positions[0] {
                    visit(diagonal, corner, length(diagonals, 0));
                    break;
                }
                if let Some(steps) = look(lanes[0], positions[0]) {
                    visit(sides[0], corner.leap(sides[0], steps), length(diagonals, steps));
                }
                if let Some(steps) = look(lanes[1], positions[1]) {
                    visit(sides[1], corner.leap(sides[1], steps), length(diagonals, steps));
                }
                if onward & diagonal.bit() == 0 {
                    break;
                }
            }
        }
    }
}

/// The cost of so many diagonal and straight moves.
#[inline(always)]
pub(super) fn length(diagonals: usize, straights: usize) -> Fixed {
    const DIAGONAL: u64 = Direction::UpLeft.cost(Fixed::ONE).billionths();
    Fixed::from_billionths(diagonals as u64 * DIAGONAL + straights as u64 * Fixed::ONE.billionths())
}

impl Problem for JumpProblem<'_> {
    type State = Cell;
    type Action = Direction;
    type Cost = Fixed;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        self.plain.starts()
    }

    fn successors(&self, cell: &Cell, visit: impl FnMut(Direction, Cell, Fixed)) {
        self.successors_after(cell, None, visit);
    }

    #[inline]
    fn is_goal(&self, cell: &Cell) -> bool {
        self.plain.is_goal(cell)
    }

    #[inline(always)]
    fn successors_after(
        &self,
        &cell: &Cell,
        last: Option<&Direction>,
        mut visit: impl FnMut(Direction, Cell, Fixed),
    ) {
        let grid = self.plain.grid();
        let open = grid.open_moves(grid.index(cell));
        let directions = last.map_or(open, |&last| self.turns[last as usize][usize::from(open)]);
        match &self.goals {
            Goals::One(goal) => self.jump(cell, directions, |lane, _| goal[lane], visit),
            Goals::Sorted(goals) => {
                let next_goal = |lane: usize, position| {
                    let passed = goals[lane].partition_point(|&goal| goal < position);
                    goals[lane].get(passed).copied().unwrap_or(usize::MAX)
                };
                let visit: &mut dyn FnMut(_, _, _) = &mut visit;
                self.jump(cell, directions, next_goal, visit);
            }
        }
    }

    #[inline]
    fn index(&self, cell: &Cell) -> Option<usize> {
        self.plain.index(cell)
    }
}
