//! The fastest right method for each problem on a grid.

use search_core::problem::HeuristicFor;
use search_core::run::{Context, ObserverFor, OutcomeOf, PathOf};
use search_core::{
    Error, Fixed, Halt, Heuristic, Outcome, Problem, Reason, Search, Searcher, Status, Strategy,
    Ties,
};

use super::any_angle::Memo;
use super::{Cell, Direction, Grid, GridPath, GridProblem, Point, Pose, Segment, every_cell};
use crate::input::InputError;
use crate::pool::Pool;

/// Why a query has no outcome.
#[derive(Debug, thiserror::Error)]
pub enum RouteError {
    /// A start or a goal is a wall or outside the grid, or the grid does not allow the query.
    #[error(transparent)]
    Cell(#[from] InputError),
    /// The answer depends on a path whose cost overflows, or the machine's memory ran out.
    #[error(transparent)]
    Search(#[from] Halt),
}

impl From<Error> for RouteError {
    fn from(error: Error) -> Self {
        Self::Search(error.into())
    }
}

/// A cheapest path by the fastest method that needs no preparation, for a [`GridProblem`], for
/// [`Turns`](super::Turns) or at [any angle](super::AnyAngle).
///
/// That is A* with the problem's own heuristic, by [jumps](super::JumpProblem) where the grid allows them,
/// so a step may span many cells. A goal in another [component](Grid::component) takes no search, or just
/// after a change, a short one. Threads may share the grid, which keeps the memory of their queries for
/// the next, and at any angle also what the corners see, until a cell changes.
///
/// ```
/// use search_core::{Limits, Search, Status};
/// use search_problems::grid::{Cell, Grid, Moves, Solver};
///
/// let grid = Grid::from_fn(500, 500, Moves::Four, |cell| cell.x != 490)?;
/// let problem = grid.problem([Cell::new(0, 0)], [Cell::new(499, 0), Cell::new(499, 9)])?;
/// let outcome = Search::new(problem).limits(Limits::default().expansions(10)).run(Solver)?;
/// assert_eq!(outcome.status, Status::NoSolution);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Solver;

/// The memory of a grid's queries.
#[derive(Clone, Debug, Default)]
pub(super) struct Searchers {
    pub cells: Pool<Searcher<Cell, Direction, Fixed>>,
    pub poses: Pool<Searcher<Pose, Direction, Fixed>>,
    pub points: Pool<Searcher<Point, Segment, f64>>,
    pub memos: Pool<Memo>,
}

/// The problems that [`Solver`] takes.
pub trait Solvable: Problem + Sized {
    /// Searches as part of `cx`.
    fn search<H>(
        &self,
        cx: &mut Context<impl Problem<Cost = Self::Cost>, H, impl ObserverFor<Self>>,
    ) -> OutcomeOf<Self>;
}

impl<P: Solvable> Solvable for &P {
    #[inline]
    fn search<H>(
        &self,
        cx: &mut Context<impl Problem<Cost = P::Cost>, H, impl ObserverFor<Self>>,
    ) -> OutcomeOf<P> {
        P::search(self, cx)
    }
}

impl<P: Solvable, H, O: ObserverFor<P>> Strategy<P, H, O> for Solver {
    #[inline]
    fn solve(&mut self, cx: &mut Context<P, H, O>) -> OutcomeOf<P> {
        cx.problem().search(cx)
    }
}

impl Solvable for GridProblem<'_> {
    #[inline]
    fn search<H>(
        &self,
        cx: &mut Context<impl Problem<Cost = Fixed>, H, impl ObserverFor<Self>>,
    ) -> OutcomeOf<Self> {
        self.search_by(cx, &self.heuristic())
    }
}

impl GridProblem<'_> {
    /// As [`Solvable::search`], with another `heuristic`.
    pub(super) fn search_by<H>(
        &self,
        cx: &mut Context<impl Problem<Cost = Fixed>, H, impl ObserverFor<Self>>,
        heuristic: &impl Heuristic<Cell, Direction, Fixed>,
    ) -> OutcomeOf<Self> {
        let jumps = self.grid().allows_jumps().then(|| self.clone().jumps());
        self.grid().searchers.cells.lend(|searcher| match &jumps {
            Some(Ok(jumps)) => self.search_if_connected(&mut cx.with(jumps, heuristic), searcher),
            _ => self.search_if_connected(&mut cx.with(self, heuristic), searcher),
        })
    }

    /// A* for the problem of `cx`, which has this one's ends.
    pub(super) fn search_if_connected<P: Problem>(
        &self,
        cx: &mut Context<P, impl HeuristicFor<P>, impl ObserverFor<P>>,
        searcher: &mut Searcher<P::State, P::Action, P::Cost>,
    ) -> OutcomeOf<P> {
        // Over terrain and hexagons many nodes tie, and to sort them by h would take a quarter of the time.
        searcher.frontier_mut().ties =
            if self.grid().is_uniform() { Ties::LowestH } else { Ties::Lifo };
        let trial = match cx.depth_limit {
            None => self.grid().components.expansions_before_labelling(),
            Some(_) => 0,
        };
        let no_solution = || Outcome::new(Status::NoSolution, None);
        // A partial path ends at the nearest state, which only the whole search can tell.
        if cx.wants_partial {
            return searcher.solve(cx);
        } else if trial == 0 {
            return if self.is_disconnected() { no_solution() } else { searcher.solve(cx) };
        }
        let outcome = cx.at_most(trial, |cx| searcher.solve(cx));
        if outcome.solution().is_some() {
            outcome
        } else if self.is_disconnected() {
            // Even if the search has ended, the labels will spare the next.
            cx.dismiss_overflows();
            no_solution()
        } else if matches!(outcome.status, Status::Stopped(Reason::Expansions)) {
            let end = searcher.step_to_end(cx);
            searcher.conclude(cx, end)
        } else {
            outcome
        }
    }
}

impl Grid {
    /// A cheapest path with all its cells, if there is one. For limits or several ends, give a
    /// [`problem`](Self::problem) to the [`Solver`].
    ///
    /// ```
    /// use search_problems::grid::{Cell, Grid, Moves};
    ///
    /// let grid = Grid::new(100, 100, Moves::Eight)?;
    /// let path = grid.path(Cell::new(0, 0), Cell::new(90, 20))?.unwrap();
    /// assert_eq!(path.states.len(), 91);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn path(&self, from: Cell, to: Cell) -> Result<Option<GridPath>, RouteError> {
        let path = solution(self.problem([from], [to])?)?;
        Ok(path.map(|path| if self.allows_jumps() { every_cell(&path) } else { path }))
    }
}

/// The solution of a search without limits. Only the memory of the machine can stop it.
pub(super) fn solution<P: Solvable>(problem: P) -> Result<Option<PathOf<P>>, Halt> {
    match Search::new(problem).run(Solver)?.status {
        Status::Solved(path) => Ok(Some(path)),
        Status::NoSolution => Ok(None),
        Status::Stopped(reason) => Err(reason.into()),
    }
}
