//! A cost for each change of direction. The state is a cell and a heading, as in a state lattice.

use search_core::problem::{Change, Fingerprint, Keep};
use search_core::run::{Context, ObserverFor, OutcomeOf};
use search_core::{Cost, Fixed, Heuristic, Problem};

use super::solver::Solvable;
use super::{Cell, Direction, Distance, Grid, GridProblem, Metric, Moves};
use crate::input::InputError;

/// Where a unit is, and which way it faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    /// Its cell.
    pub cell: Cell,
    /// The [heading](Moves::heading) of its last move. At a start it has none, and any move is straight on.
    pub heading: Option<Direction>,
}

/// A problem on a grid in which each change of direction has a cost, made by [`GridProblem::turns`].
///
/// ```
/// use search_core::{Cost, Search};
/// use search_problems::grid::{Cell, Grid, Moves, Solver};
///
/// let grid = Grid::new(9, 9, Moves::Four)?;
/// let problem = grid.problem([Cell::new(0, 0)], [Cell::new(8, 8)])?.turns(2.5)?;
/// assert_eq!(Search::new(problem).run(Solver)?.cost().map(Cost::to_f64), Some(18.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Turns<P> {
    pub(super) plain: P,
    pub(super) moves: Moves,
    pub(super) cost: Fixed,
}

impl GridProblem<'_> {
    /// This problem with a `cost` for each turn, whatever its angle, in the range of a
    /// [price](Grid::set_price).
    pub fn turns(self, cost: f64) -> Result<Turns<Self>, InputError> {
        Ok(self.with_turn_cost(Grid::check_amount(cost, "turn cost")?))
    }

    pub(super) fn with_turn_cost(self, cost: Fixed) -> Turns<Self> {
        Turns { moves: self.grid().moves(), plain: self, cost }
    }
}

impl<'a> Turns<GridProblem<'a>> {
    /// The same ends on the same grid, where turns are free.
    pub fn plain(&self) -> &GridProblem<'a> {
        &self.plain
    }

    /// The distance in the [strongest metric](Moves::metric) that is admissible.
    pub fn heuristic(&self) -> impl Heuristic<Pose, Direction, Fixed> + Clone + use<'a> {
        self.distance(self.moves.metric())
    }

    /// The distance to the nearest goal in `metric`, at the grid's lowest price.
    pub fn distance(
        &self,
        metric: Metric,
    ) -> impl Heuristic<Pose, Direction, Fixed> + Clone + use<'a> {
        PoseDistance { cells: self.plain.distance(metric), made_for: self.fingerprint() }
    }
}

#[derive(Clone)]
struct PoseDistance<'a> {
    cells: Distance<'a>,
    made_for: Option<Fingerprint>,
}

impl Heuristic<Pose, Direction, Fixed> for PoseDistance<'_> {
    #[inline(always)]
    fn estimate(&self, pose: &Pose) -> Fixed {
        Heuristic::<_, (), _>::estimate(&self.cells, &pose.cell)
    }

    fn is_admissible(&self) -> bool {
        Heuristic::<_, (), _>::is_admissible(&self.cells)
    }

    fn made_for(&self) -> Option<Fingerprint> {
        self.made_for
    }
}

impl<P: Problem<State = Cell, Action = Direction, Cost = Fixed>> Problem for Turns<P> {
    type State = Pose;
    type Action = Direction;
    type Cost = Fixed;

    fn starts(&self) -> impl IntoIterator<Item = Pose> {
        self.plain.starts().into_iter().map(|cell| Pose { cell, heading: None })
    }

    #[inline(always)]
    fn successors(&self, pose: &Pose, visit: impl FnMut(Direction, Pose, Fixed)) {
        self.successors_after(pose, None, visit);
    }

    #[inline]
    fn is_goal(&self, pose: &Pose) -> bool {
        self.plain.is_goal(&pose.cell)
    }

    /// A move there and back has a turn in it, so leaving both out is never dearer.
    #[inline(always)]
    fn successors_after(
        &self,
        pose: &Pose,
        last: Option<&Direction>,
        mut visit: impl FnMut(Direction, Pose, Fixed),
    ) {
        let back = last.map(|last| last.opposite());
        self.plain.successors(
            &pose.cell,
            #[inline(always)]
            |direction, cell, cost| {
                if Some(direction) != back {
                    let heading = Some(self.moves.heading(pose.cell, direction));
                    let is_straight = pose.heading.is_none() || pose.heading == heading;
                    let turn = if is_straight { Fixed::ZERO } else { self.cost };
                    visit(direction, Pose { cell, heading }, cost.saturating_plus(turn));
                }
            },
        );
    }

    /// A move back leads to a new pose, and a replanner must know its cost: a way may open behind.
    #[inline(always)]
    fn pruned_successors(
        &self,
        pose: &Pose,
        last: Option<&Direction>,
        keep: Keep,
        visit: impl FnMut(Direction, Pose, Fixed),
    ) -> u64 {
        self.successors_after(pose, last.filter(|_| keep == Keep::OneCheapestPath), visit);
        0
    }

    #[inline]
    fn index(&self, pose: &Pose) -> Option<usize> {
        let headings = if self.moves == Moves::Four { 4 } else { 8 };
        let first = self.plain.index(&pose.cell)?.checked_mul(headings)?;
        Some(first + pose.heading? as usize)
    }

    fn least_step_cost(&self) -> Fixed {
        self.plain.least_step_cost()
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.plain.fingerprint()?.variant(self.cost))
    }

    fn changes_since(&self, earlier: Fingerprint, mut visit: impl FnMut(Pose, Change)) -> bool {
        self.plain.changes_since(earlier, |cell, change| {
            let headings = Direction::ALL.map(Some).into_iter().chain([None]);
            headings.for_each(|heading| visit(Pose { cell, heading }, change));
        })
    }
}

impl Solvable for Turns<GridProblem<'_>> {
    fn search<H>(
        &self,
        cx: &mut Context<impl Problem<Cost = Fixed>, H, impl ObserverFor<Self>>,
    ) -> OutcomeOf<Self> {
        let (searchers, heuristic) = (&self.plain.grid().searchers.poses, &self.heuristic());
        searchers.lend(|it| self.plain.search_if_connected(&mut cx.with(self, heuristic), it))
    }
}
