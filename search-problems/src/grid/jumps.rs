//! Jump point search as a successor function (Harabor and Grastien, "Online graph pruning for
//! pathfinding on grid maps", 2011, and "Improving jump point search", 2014).
//!
//! `pruning` says in which directions to scan, `bitmaps` does the straight scans, and `goal_test`
//! stops them at goals.

use search_core::problem::{Change, Fingerprint, Keep};
use search_core::{Fixed, Problem};

use super::bitmaps::Bitmap;
use super::goal_test::{GoalPositions, GoalTest};
use super::pruning::{PruningTable, natural, turns};
use super::{Cell, Direction, Distance, Grid, GridProblem, Moves};
use crate::input::InputError;

/// A [`GridProblem`] whose steps jump to the next cells where a shortest path may have to turn.
///
/// A* and uniform-cost search find the same cost as on the plain problem, from far fewer nodes.
/// A step is some diagonal moves and then some straight ones, and its action is its last move:
/// [`turning_points`](super::turning_points) and [`every_cell`](super::every_cell) spell a path
/// out.
///
/// Only a best-first search for [one cheapest path](Keep::OneCheapestPath) jumps. Any other, such as
/// one that counts paths or has a depth limit, is given single moves.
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
    bitmaps: &'a [Bitmap; 4],
    turns: &'static PruningTable,
    goals: Goals,
}

#[derive(Clone, Debug)]
enum Goals {
    One(Cell),
    Any(Box<GoalPositions>),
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
    #[inline]
    pub fn jumps(self) -> Result<JumpProblem<'a>, InputError> {
        let grid = self.grid();
        if !grid.allows_jumps() {
            let need = if grid.has_terrain() { "a grid without terrain" } else { "eight moves" };
            return Err(InputError::new(format!("jump point search needs {need}")));
        } else if self.has_walled_end {
            return Err(InputError::new("jump point search needs ends that are not walls"));
        }
        let bitmaps = &grid.bitmaps().0;
        let goals = match self.only_goal {
            Some(goal) => Goals::One(goal),
            None => Goals::Any(Box::new(GoalPositions::new(bitmaps, &self.goals))),
        };
        Ok(JumpProblem { plain: self, bitmaps, turns: turns(grid.moves()), goals })
    }
}

impl<'a> JumpProblem<'a> {
    /// The octile distance to the nearest goal.
    #[inline]
    pub fn heuristic(&self) -> Distance<'a> {
        self.plain.heuristic()
    }

    /// Writes the jumps that lead on from `cell` to `jumps`, and returns their number.
    #[inline(always)]
    fn find_jumps(
        &self,
        cell: Cell,
        last: Option<Direction>,
        goals: impl GoalTest,
        jumps: &mut Jumps,
    ) -> usize {
        let grid = self.plain.grid();
        let open = grid.open_moves(grid.index(cell));
        let directions = last.map_or(open, |last| self.turns[last as usize][usize::from(open)]);
        let mut count = 0;
        for way in Direction::each(directions & 0xF) {
            let bitmap = &self.bitmaps[way as usize % 4];
            let (clear, is_stop) = goals.scan(way, bitmap, bitmap.position(cell) + 1);
            jumps[count % MOST_JUMPS] = Jump::new(way, 0, way, clear + 1);
            count += usize::from(is_stop);
        }
        // Intermediate jump points are pruned: a cell on a diagonal gets no node, and the jump points
        // found from it are successors of `cell`.
        for diagonal in Direction::each(directions & 0xF0) {
            // It does get one in line with the goal, or else at the jump limit. From a start, the limit is
            // one move: most diagonals lead away from the goal, and need never be followed.
            let otherwise = if last.is_none() { 1 } else { JUMP_LIMIT };
            let until = (goals, goals.steps_to_align(cell, diagonal).unwrap_or(otherwise));
            // With its direction a constant, a scan fits in the registers.
            count = match diagonal {
                Direction::DownLeft => {
                    self.scan_diagonal(cell, Direction::DownLeft, until, jumps, count)
                }
                Direction::DownRight => {
                    self.scan_diagonal(cell, Direction::DownRight, until, jumps, count)
                }
                Direction::UpRight => {
                    self.scan_diagonal(cell, Direction::UpRight, until, jumps, count)
                }
                _ => self.scan_diagonal(cell, Direction::UpLeft, until, jumps, count),
            };
        }
        count
    }

    /// Follows `diagonal` for at most `limit` moves, and adds the jump points straight to either
    /// side of it to the first `count` jumps. Adds the cell where it stops, unless a wall ends the diagonal.
    #[inline(always)]
    fn scan_diagonal(
        &self,
        cell: Cell,
        diagonal: Direction,
        (goals, limit): (impl GoalTest, usize),
        jumps: &mut Jumps,
        mut count: usize,
    ) -> usize {
        let grid = self.plain.grid();
        let sides = diagonal.sides();
        let bitmaps = sides.map(|side| &self.bitmaps[side as usize % 4]);
        let mut positions = bitmaps.map(|bitmap| bitmap.position(cell));
        let strides = bitmaps.map(|bitmap| bitmap.stride(diagonal));
        let (turns, forced) = (&self.turns[diagonal as usize], !natural(diagonal));
        let (mut index, mut diagonals) = (grid.index(cell), 0);
        loop {
            diagonals += 1;
            index = grid.shift(index, diagonal);
            let onward = turns[usize::from(grid.open_moves(index))];
            positions = [0, 1].map(|side| positions[side].wrapping_add_signed(strides[side]));
            let is_stop =
                onward & forced != 0 || diagonals == limit || goals.is_goal(sides[0], positions[0]);
            // There must be room for two more jumps, and for a stop on each of the four diagonals.
            if is_stop || count + 6 > MOST_JUMPS {
                jumps[count % MOST_JUMPS] = Jump::new(diagonal, diagonals, diagonal, 0);
                return count + 1;
            }
            for side in 0..2 {
                let (clear, is_stop) =
                    goals.scan_from_diagonal(sides[side], bitmaps[side], positions[side] + 1);
                jumps[count % MOST_JUMPS] = Jump::new(diagonal, diagonals, sides[side], clear + 1);
                count += usize::from(is_stop);
            }
            if onward & diagonal.bit() == 0 {
                return count;
            }
        }
    }

    /// As [`find_jumps`](Self::find_jumps), or single moves if every path must be kept. It is not
    /// inlined, since the search loop would run short of registers.
    #[inline(never)]
    fn jumps_from(
        &self,
        cell: Cell,
        (last, keep): (Option<Direction>, Keep),
        jumps: &mut Jumps,
    ) -> usize {
        if keep == Keep::EveryCheapestPath {
            let grid = self.plain.grid();
            let moves = Direction::each(grid.open_moves(grid.index(cell)));
            let jump = |way: Direction| {
                Jump::new(way, way.is_diagonal().into(), way, (!way.is_diagonal()).into())
            };
            return jumps.iter_mut().zip(moves).map(|(place, way)| *place = jump(way)).count();
        }
        match &self.goals {
            Goals::One(goal) => self.find_jumps(cell, last, *goal, jumps),
            Goals::Any(positions) => self.find_jumps(cell, last, &**positions, jumps),
        }
    }
}

/// The successors of one node. Whether a scan finds a jump point is hard to predict, so each scan
/// writes an entry without a branch, and the count moves past it only if it did.
type Jumps = [Jump; MOST_JUMPS];
const MOST_JUMPS: usize = 16;

/// Bounded jumps (Sturtevant and Rabin, "Canonical orderings on grids", 2016): a diagonal that leads
/// away from the goal gets a node after so many moves, which A* may never need to expand.
const JUMP_LIMIT: usize = 32;

/// Some moves along a diagonal, and then some straight ones.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
struct Jump {
    diagonal: Direction,
    /// That of the straight moves, or `diagonal` if there are none.
    last: Direction,
    diagonals: u16,
    /// Wider than need be, so that a jump has no padding and a list of them is cleared in one go.
    straights: u32,
}

impl Jump {
    #[inline(always)]
    fn new(diagonal: Direction, diagonals: usize, last: Direction, straights: usize) -> Self {
        Self { diagonal, last, diagonals: diagonals as u16, straights: straights as u32 }
    }
}

/// The cost of so many diagonal and straight moves.
#[inline(always)]
fn length(diagonals: usize, straights: usize) -> Fixed {
    const DIAGONAL: u64 = Direction::UpLeft.cost(Fixed::ONE).billionths();
    Fixed::from_billionths(diagonals as u64 * DIAGONAL + straights as u64 * Fixed::ONE.billionths())
}

impl<'a> Problem for JumpProblem<'a> {
    search_core::forward_problem!(GridProblem<'a>, self => self.plain);

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        self.plain.starts()
    }

    fn successors(&self, cell: &Cell, visit: impl FnMut(Direction, Cell, Fixed)) {
        self.plain.successors(cell, visit);
    }

    #[inline]
    fn is_goal(&self, cell: &Cell) -> bool {
        self.plain.is_goal(cell)
    }

    #[inline(always)]
    fn pruned_successors(
        &self,
        &cell: &Cell,
        last: Option<&Direction>,
        keep: Keep,
        mut visit: impl FnMut(Direction, Cell, Fixed),
    ) -> u64 {
        let mut jumps = [Jump::new(Direction::Left, 0, Direction::Left, 0); MOST_JUMPS];
        let count = self.jumps_from(cell, (last.copied(), keep), &mut jumps);
        for jump in &jumps[..count] {
            let (diagonals, straights) = (jump.diagonals.into(), jump.straights as usize);
            let next = cell.leap(jump.diagonal, diagonals).leap(jump.last, straights);
            visit(jump.last, next, length(diagonals, straights));
        }
        0
    }

    fn least_step_cost(&self) -> Fixed {
        Fixed::ONE
    }

    #[inline]
    fn fingerprint(&self) -> Option<Fingerprint> {
        self.plain.fingerprint()
    }

    fn changes_since(&self, earlier: Fingerprint, visit: impl FnMut(Cell, Change)) -> bool {
        self.plain.changes_since(earlier, visit)
    }
}
