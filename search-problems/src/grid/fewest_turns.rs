//! The fewest turns among the cheapest paths, in two searches.
//!
//! A* goes on until f exceeds the least cost. The heuristic is consistent, so every cell of a cheapest path
//! is then closed at its true g. The cheapest paths are those whose every step is tight: it costs the
//! difference in g. A second search follows those back from the goals, and pays only for turns.

use std::borrow::Borrow;

use search_core::problem::Zero;
use search_core::run::Context;
use search_core::{
    Cost, Fixed, Outcome, Path, Problem, Reason, Reversible, Searcher, Status, Step, Strategy,
};

use super::{Cell, Direction, GridPath, GridProblem, Turns};

/// A strategy for a [`GridProblem`]: of its cheapest paths, one with the fewest changes of direction.
///
/// It takes no observer. A limit that stops it gives no path, and a depth limit that the path exceeds
/// stops it. A partial path is cut to that limit.
///
/// ```
/// use search_core::Search;
/// use search_problems::grid::{Cell, FewestTurns, Grid, Moves, turning_points};
///
/// let grid = Grid::from_fn(9, 9, Moves::Four, |cell| cell != Cell::new(0, 5))?;
/// let outcome = Search::new(grid.problem([Cell::new(0, 0)], [Cell::new(8, 8)])?).run(FewestTurns)?;
/// assert_eq!(turning_points(outcome.solution().unwrap()).states[1..], [Cell::new(8, 0), Cell::new(8, 8)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct FewestTurns;

type CellSearcher = Searcher<Cell, Direction, Fixed>;

impl<'g, P, H> Strategy<P, H> for FewestTurns
where
    P: Problem<State = Cell, Action = Direction, Cost = Fixed> + Borrow<GridProblem<'g>>,
{
    fn solve(&mut self, cx: &mut Context<P, H, ()>) -> Outcome<Cell, Direction, Fixed> {
        let problem: &GridProblem = cx.problem().borrow();
        let heuristic = &problem.heuristic();
        let cx = &mut cx.with(problem, heuristic);
        let depth_limit = cx.depth_limit.take();
        problem.grid().searchers.cells.lend(|searcher| {
            // Single moves are pruned only by dominance, so this keeps every cheapest path.
            let mut outcome = problem.search_if_connected(cx, searcher);
            if let Some(most) = depth_limit {
                outcome.partial = outcome.partial.and_then(|mut path| {
                    path.states.truncate(most.saturating_add(1));
                    path.actions.truncate(most);
                    path.replay(problem)
                });
            }
            let Some(cost) = outcome.cost() else { return outcome };
            while let Some(next) = searcher.peek().map(|first| &searcher.nodes()[first])
                && next.g.saturating_plus(next.h) <= cost
            {
                if let Step::Stopped(reason) = searcher.step(cx) {
                    return Outcome::new(Status::Stopped(reason), Some(cost));
                }
            }
            let path = straightest(cx, Tight { problem, searcher, cost });
            Outcome::new(path.map_or_else(Status::Stopped, Status::Solved), Some(cost))
        })
    }
}

fn straightest<H>(
    cx: &mut Context<impl Problem<Cost = Fixed>, H, ()>,
    plain: Tight,
) -> Result<GridPath, Reason> {
    let Tight { problem, searcher, cost } = plain;
    let turns = Turns { plain, moves: problem.grid().moves(), cost: Fixed::ONE };
    let outcome =
        problem.grid().searchers.poses.lend(|poses| {
            cx.with(&turns, &Zero).beside(searcher.bytes(problem), |cx| poses.solve(cx))
        });
    match outcome.status {
        Status::Solved(Path { states, actions, .. }) => Ok(Path {
            states: states.iter().rev().map(|pose| pose.cell).collect(),
            actions: actions.iter().rev().map(|away| away.opposite()).collect(),
            cost,
        }),
        Status::Stopped(reason) => Err(reason),
        Status::NoSolution => unreachable!("the path that A* found is tight"),
    }
}

/// The tight steps from the nearest goals back to the starts, at no cost.
struct Tight<'p> {
    problem: &'p GridProblem<'p>,
    searcher: &'p CellSearcher,
    cost: Fixed,
}

impl Tight<'_> {
    #[inline]
    fn g(&self, cell: &Cell) -> Option<Fixed> {
        self.searcher.cost_to(self.problem, cell)
    }
}

impl<'p> Problem for Tight<'p> {
    search_core::forward_problem!(GridProblem<'p>, self => self.problem);

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        self.problem.goals.iter().copied().filter(|goal| self.g(goal) == Some(self.cost))
    }

    #[inline]
    fn successors(&self, cell: &Cell, mut visit: impl FnMut(Direction, Cell, Fixed)) {
        let g = self.g(cell);
        self.problem.predecessors(cell, |way, previous, cost| {
            if self.g(&previous).and_then(|before| before.plus(cost)) == g {
                visit(way.opposite(), previous, Fixed::ZERO);
            }
        });
    }

    /// Only a start has no parent.
    #[inline]
    fn is_goal(&self, cell: &Cell) -> bool {
        let node = self.searcher.find(self.problem, cell);
        node.is_some_and(|node| self.searcher.nodes()[node].parent.is_none())
    }
}
