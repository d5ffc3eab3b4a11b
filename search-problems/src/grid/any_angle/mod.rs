//! The shortest paths in the plane: A* on the visibility graph of the walls' corners, whose edges are found
//! as they are needed.
//!
//! A shortest path is taut: it bends only at a corner, and only towards its wall (Oh and Leong, "Edge
//! N-level sparse visibility graphs", 2017). So an expansion looks into one narrow cone.

mod memo;
mod point;
#[cfg(feature = "prepared-grid")]
mod prepared;
mod smooth;
mod visibility;

use std::marker::PhantomData;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use search_core::problem::{Fingerprint, Keep};
use search_core::run::{Context, ObserverFor, OutcomeOf};
use search_core::{Heuristic, Problem, Status};

pub(super) use self::memo::Memo;
use self::memo::Memoised;
use self::point::through;
pub use self::point::{AnyAnglePath, Ends, Point, Segment};
#[cfg(feature = "prepared-grid")]
pub use self::prepared::PreparedAnyAngle;
use self::visibility::{Corners, Side};
use super::kd_tree::KdTree;
use super::solver::{RouteError, Solvable, solution};
use super::{Cell, Grid, GridProblem};
use crate::input::InputError;

/// The shortest way across a grid without terrain, at any angle, made by [`GridProblem::any_angle`].
///
/// A path may touch corners and run along walls. It may not run between two walls, or through the point
/// where two meet diagonally. The grid's [`Moves`](super::Moves) play no part.
///
/// ```
/// use search_core::Search;
/// use search_problems::grid::{Cell, Ends, Grid, Moves, Solver};
///
/// let grid = Grid::from_fn(9, 9, Moves::Eight, |cell| cell.x != 4 || cell.y < 3)?;
/// let problem = grid.problem([Cell::new(0, 0)], [Cell::new(8, 7)])?.any_angle(Ends::Corners)?;
/// let path = Search::new(problem).run(Solver)?.into_solution().unwrap();
/// assert_eq!(path.states[1].position(), [5.0, 3.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct AnyAngle<'a> {
    plain: GridProblem<'a>,
    ends: Ends,
    /// The nearest goal that each corner sees. Visibility is mutual, so the goals are asked.
    goals_seen: OnceLock<FxHashMap<Point, Point>>,
}

impl<'a> GridProblem<'a> {
    /// This problem at any angle. Hexagons are refused, and so is terrain, over which a path can only be
    /// [smoothed](Grid::smooth).
    pub fn any_angle(self, ends: Ends) -> Result<AnyAngle<'a>, InputError> {
        self.grid().check_square("a path at any angle")?;
        if self.grid().has_terrain() {
            return Err(InputError::new(
                "over terrain no method finds the cheapest path at any angle; smooth a path instead",
            ));
        }
        Ok(AnyAngle { plain: self, ends, goals_seen: OnceLock::new() })
    }
}

impl Grid {
    /// The shortest path [at any angle](AnyAngle) between the centres of two cells, if there is one.
    pub fn any_angle_path(&self, from: Cell, to: Cell) -> Result<Option<AnyAnglePath>, RouteError> {
        Ok(solution(self.problem([from], [to])?.any_angle(Ends::Centres)?)?)
    }

    /// Whether the straight line between the centres of two cells is a path [at any angle](AnyAngle),
    /// whatever the terrain. From a wall or to one, it is not. Hexagons are refused.
    ///
    /// ```
    /// use search_problems::grid::{Cell, Grid, Moves};
    ///
    /// let grid = Grid::from_fn(9, 9, Moves::Eight, |cell| cell != Cell::new(2, 1))?;
    /// assert!(grid.line_of_sight(Cell::new(0, 0), Cell::new(3, 3))?);
    /// assert!(!grid.line_of_sight(Cell::new(0, 0), Cell::new(4, 2))?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn line_of_sight(&self, from: Cell, to: Cell) -> Result<bool, InputError> {
        self.check_square("a line of sight")?;
        let centre = |cell| Point::end(cell, Ends::Centres);
        Ok(self.is_free(from) && self.sees(centre(from), centre(to)))
    }
}

impl<'a> AnyAngle<'a> {
    /// The same ends on the same grid, by single moves.
    pub fn plain(&self) -> &GridProblem<'a> {
        &self.plain
    }

    /// The length of the straight line to the nearest goal.
    pub fn heuristic(&self) -> impl Heuristic<Point, Segment, f64> + Clone + use<'a> {
        StraightLine {
            grid: PhantomData,
            only: self.plain.only_goal.map(|goal| self.end(goal)),
            goals: KdTree::new(self.plain.goals.clone()),
            ends: self.ends,
            made_for: self.fingerprint(),
        }
    }

    #[inline]
    fn end(&self, cell: Cell) -> Point {
        Point::end(cell, self.ends)
    }

    #[inline]
    fn goals_seen(&self) -> &FxHashMap<Point, Point> {
        self.goals_seen.get_or_init(|| {
            let (mut seen, mut corners) = (FxHashMap::default(), Corners::new());
            for goal in self.plain.goals.iter().map(|&goal| self.end(goal)) {
                self.plain.grid().corners_around(goal, &mut corners);
                seen.reserve(corners.len());
                for corner in corners.drain(..) {
                    let nearest = seen.entry(corner).or_insert(goal);
                    if *nearest != goal && corner.to(goal).length() < corner.to(*nearest).length() {
                        *nearest = goal;
                    }
                }
            }
            seen
        })
    }

    /// The pruned successors. At a corner, `beyond` does what [`Grid::corners_beyond`] does.
    #[inline(always)]
    fn steps(
        &self,
        point: Point,
        (last, keep): (Option<&Segment>, Keep),
        mut beyond: impl FnMut(Side, Segment, &mut Corners),
        mut visit: impl FnMut(Segment, Point, f64),
    ) -> u64 {
        let points = &mut Corners::new();
        if let Some(wall) = point.wall() {
            if let Some(&goal) = self.goals_seen().get(&point) {
                points.push(goal);
            }
            match last.filter(|last| keep == Keep::OneCheapestPath && last.is_tangent(wall)) {
                Some(&last) => beyond(Side::after(last, wall), last, points),
                None => Side::BOTH.into_iter().for_each(|side| beyond(side, side.widest(), points)),
            }
        } else {
            self.points_around(point, keep, points);
        }
        for &next in &*points {
            let segment = point.to(next);
            visit(segment, next, segment.length());
        }
        0
    }

    /// Adds the goals and the corners to which a path can go from an `end`.
    fn points_around(&self, end: Point, keep: Keep, points: &mut Corners) {
        let (grid, goals) =
            (self.plain.grid(), self.plain.goals.iter().map(|&goal| self.end(goal)));
        points.extend(goals.filter(|&goal| goal != end && grid.sees(end, goal)));
        if keep == Keep::EveryCheapestPath || points.len() < self.plain.goals.len() {
            grid.corners_around(end, points);
        }
    }
}

impl Problem for AnyAngle<'_> {
    type State = Point;
    type Action = Segment;
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = Point> {
        self.plain.starts.iter().map(|&start| self.end(start))
    }

    fn successors(&self, point: &Point, visit: impl FnMut(Segment, Point, f64)) {
        self.pruned_successors(point, None, Keep::EveryCheapestPath, visit);
    }

    #[inline]
    fn is_goal(&self, point: &Point) -> bool {
        *point == self.end(point.cell) && self.plain.is_goal(&point.cell)
    }

    #[inline(always)]
    fn pruned_successors(
        &self,
        point: &Point,
        last: Option<&Segment>,
        keep: Keep,
        visit: impl FnMut(Segment, Point, f64),
    ) -> u64 {
        let grid = self.plain.grid();
        let beyond =
            |side, limit, corners: &mut _| grid.corners_beyond(*point, side, limit, corners);
        self.steps(*point, (last, keep), beyond, visit)
    }

    #[inline]
    fn index(&self, point: &Point) -> Option<usize> {
        self.plain.index(&point.cell)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.plain.fingerprint()?.variant(("any angle", self.ends)))
    }
}

impl Solvable for AnyAngle<'_> {
    fn search<H>(
        &self,
        cx: &mut Context<impl Problem<Cost = f64>, H, impl ObserverFor<Self>>,
    ) -> OutcomeOf<Self> {
        let searchers = &self.plain.grid().searchers;
        let mut outcome = searchers.memos.lend(|memo| {
            let (problem, heuristic) = (&Memoised::new(self, memo), &self.heuristic());
            let cx = &mut cx.with(problem, heuristic);
            searchers.points.lend(|searcher| self.plain.search_if_connected(cx, searcher))
        });
        if let Status::Solved(path) = &mut outcome.status {
            *path = through(path.states.iter().copied(), path.cost);
        }
        outcome
    }
}

#[derive(Clone)]
struct StraightLine<'a> {
    grid: PhantomData<&'a Grid>,
    only: Option<Point>,
    goals: KdTree,
    ends: Ends,
    made_for: Option<Fingerprint>,
}

impl Heuristic<Point, Segment, f64> for StraightLine<'_> {
    #[inline(always)]
    fn estimate(&self, &point: &Point) -> f64 {
        // Floats above zero are ordered as their bits are.
        let length = |goal| point.to(Point::end(goal, self.ends)).length().to_bits();
        let nearest = || f64::from_bits(self.goals.least(point.cell, length)).min(f64::INFINITY);
        self.only.map_or_else(nearest, |goal| point.to(goal).length())
    }

    fn is_admissible(&self) -> bool {
        true
    }

    fn made_for(&self) -> Option<Fingerprint> {
        self.made_for
    }
}
