//! Flow fields: one uniform-cost search backwards from the goals serves every unit.

use search_core::problem::Keep;
use search_core::run::Stats;
use search_core::{Cost, Fixed, Halt, Limits, Problem, Search, Searcher, Step};

use super::solver::RouteError;
use super::{Cell, Direction, Grid, GridProblem};

/// For every cell, the cost of going **to** the nearest goal, and the first move. Over terrain that differs
/// from the cost of coming from it, since a move pays for the cell that it enters.
///
/// It is a copy, and does not follow changes to the grid.
///
/// ```
/// use search_core::Cost;
/// use search_problems::grid::{Cell, Grid, Moves};
///
/// let (mut grid, goal) = (Grid::new(3, 1, Moves::Four)?, Cell::new(2, 0));
/// grid.set_price(goal, 5.0)?;
/// let field = grid.flow_field([goal])?;
/// assert_eq!(field.cost(Cell::new(0, 0)).map(Cost::to_f64), Some(6.0));
/// assert_eq!(field.next(Cell::new(0, 0)), Some(Cell::new(1, 0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct FlowField {
    /// The number of columns.
    pub width: usize,
    /// Row by row. It is [`Cost::INFINITY`] where no goal can be reached.
    pub costs: Vec<Fixed>,
    /// Row by row. There is none at a goal, or where none can be reached.
    pub directions: Vec<Option<Direction>>,
    /// What it took.
    pub stats: Stats,
}

impl FlowField {
    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let index = usize::from(cell.y) * self.width + usize::from(cell.x);
        (usize::from(cell.x) < self.width && index < self.costs.len()).then_some(index)
    }

    /// The cost from `cell` to the nearest goal, if any can be reached.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<Fixed> {
        Some(self.costs[self.index(cell)?]).filter(|&cost| cost < Fixed::INFINITY)
    }

    /// The first move of a cheapest path from `cell`.
    #[inline]
    pub fn direction(&self, cell: Cell) -> Option<Direction> {
        self.directions[self.index(cell)?]
    }

    /// The cell to which that move leads.
    #[inline]
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        Some(cell.step(self.direction(cell)?))
    }
}

impl Grid {
    /// The flow field towards `goals`, which must all be free.
    pub fn flow_field(
        &self,
        goals: impl IntoIterator<Item = Cell>,
    ) -> Result<FlowField, RouteError> {
        Ok(self.problem([], goals)?.flow_field(&Limits::default())?)
    }
}

impl GridProblem<'_> {
    /// The flow field towards the goals, within `limits`. The starts and a depth limit play no part.
    pub fn flow_field(&self, limits: &Limits) -> Result<FlowField, Halt> {
        let (grid, mut limits) = (self.grid(), limits.clone());
        let (width, count) = (grid.width(), grid.width() * grid.height());
        limits.depth = None;
        let (result, stats) = Search::new(Backward(self)).limits(limits).with_context(|cx| {
            cx.budget().hold(count * (size_of::<Fixed>() + size_of::<Direction>()))?;
            let mut searcher = Searcher::uniform_cost();
            searcher.begin(cx);
            if let Step::Stopped(reason) = searcher.step_to_end(cx) {
                return Err(Halt::Stopped(reason));
            }
            searcher.report_overflows(cx);
            cx.check_overflows(None)?;
            let (mut costs, mut directions) = (vec![Fixed::INFINITY; count], vec![None; count]);
            for (_, node) in searcher.nodes().iter() {
                let index = usize::from(node.state.y) * width + usize::from(node.state.x);
                (costs[index], directions[index]) = (node.g, node.action.map(Direction::opposite));
            }
            Ok((costs, directions))
        })?;
        result.map(|(costs, directions)| FlowField { width, costs, directions, stats })
    }
}

/// The moves away from the goals, each at the cost of its opposite. Unlike
/// [`Reversed`](search_core::problem::Reversed) it keeps the grid's pruning, which holds both ways.
struct Backward<'p, 'a>(&'p GridProblem<'a>);

impl<'a> Problem for Backward<'_, 'a> {
    search_core::forward_problem!(GridProblem<'a>, self => self.0);

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        self.0.goals.iter().copied().filter(|&goal| self.0.grid().is_free(goal))
    }

    #[inline(always)]
    fn successors(&self, cell: &Cell, visit: impl FnMut(Direction, Cell, Fixed)) {
        self.pruned_successors(cell, None, Keep::EveryCheapestPath, visit);
    }

    fn is_goal(&self, _: &Cell) -> bool {
        false
    }

    #[inline(always)]
    fn pruned_successors(
        &self,
        cell: &Cell,
        last: Option<&Direction>,
        keep: Keep,
        mut visit: impl FnMut(Direction, Cell, Fixed),
    ) -> u64 {
        let grid = self.0.grid();
        let price = grid.price_at(grid.index(*cell));
        let [straight, diagonal] =
            [Direction::Up, Direction::UpLeft].map(|way| grid.moves().cost(way, price));
        self.0.pruned_successors(
            cell,
            last,
            keep,
            #[inline(always)]
            |away, previous, _| {
                visit(away, previous, if away.is_diagonal() { diagonal } else { straight });
            },
        )
    }
}
