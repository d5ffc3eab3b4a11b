//! Answering queries on a prepared grid.

use std::time::Instant;

use search_core::{Cost, End, Error, Fixed, Limits, Outcome, Path, Reason, Stats, Status};

use super::PreparedGrid;
use super::subgoals::Subgoals;
use crate::graph::Node;
use crate::grid::{Cell, Direction, GridPath, Moves, every_cell};
use crate::hierarchy::Router;
use crate::input::InputError;

type Answer = Outcome<Cell, Direction, Fixed>;

/// Why a query has no outcome.
#[derive(Debug, thiserror::Error)]
pub enum RouteError {
    /// A start or a goal is a wall, or outside the grid.
    #[error(transparent)]
    Cell(#[from] InputError),
    /// The cost of a path overflows.
    #[error(transparent)]
    Cost(#[from] Error),
}

/// Answers queries on a [`PreparedGrid`]. Keep one for each thread.
///
/// A step of a path spans many cells: [`turning_points`](crate::grid::turning_points) and
/// [`every_cell`] spell it out. A goal that cannot be reached takes no search.
#[derive(Clone, Debug)]
pub struct GridRouter<'a> {
    prepared: &'a PreparedGrid,
    router: Router<'a, Fixed>,
    /// Indexed by [`End`].
    ends: [Connections; 2],
}

/// The legs that join the starts, or the goals, to the subgoals.
#[derive(Clone, Debug, Default)]
struct Connections {
    terminals: Vec<(Node, Fixed)>,
    /// The start or goal of each terminal.
    origins: Vec<Cell>,
    /// Only lends its memory.
    found: Vec<Cell>,
}

impl Connections {
    fn connect(&mut self, subgoals: &Subgoals, cells: &[Cell], end: End) {
        self.terminals.clear();
        self.origins.clear();
        for &cell in cells {
            match subgoals.contains(cell) {
                true => self.found.push(cell),
                false => subgoals.neighbours(cell, &mut self.found),
            }
            self.terminals.extend(self.found.drain(..).map(|subgoal| {
                let (from, to) =
                    if end == End::Forward { (cell, subgoal) } else { (subgoal, cell) };
                (subgoals.node(subgoal), subgoals.leg_cost(from, to))
            }));
            self.origins.resize(self.terminals.len(), cell);
        }
    }

    /// The start or goal that is nearest to `node`.
    fn origin(&self, node: Node) -> Cell {
        let legs = self.terminals.iter().zip(&self.origins).filter(|(leg, _)| leg.0 == node);
        *legs.min_by_key(|(leg, _)| leg.1).expect("a route ends at a terminal").1
    }
}

impl<'a> GridRouter<'a> {
    pub(super) fn new(prepared: &'a PreparedGrid) -> Self {
        Self { prepared, router: prepared.hierarchy.router(), ends: Default::default() }
    }

    /// A cheapest path from one cell to another.
    pub fn route(&mut self, from: Cell, to: Cell, limits: &Limits) -> Result<Answer, RouteError> {
        self.route_between(&[from], &[to], limits)
    }

    /// A cheapest path from any of `starts` to any of `goals`, which must all be free.
    ///
    /// If that path has more moves than a depth limit allows, the search counts as stopped.
    pub fn route_between(
        &mut self,
        starts: &[Cell],
        goals: &[Cell],
        limits: &Limits,
    ) -> Result<Answer, RouteError> {
        starts.iter().chain(goals).try_for_each(|&cell| self.prepared.grid().check_free(cell))?;
        let started = Instant::now();
        let mut outcome = match limits.depth {
            None => self.answer(starts, goals, limits)?,
            Some(most) => {
                let mut limits = limits.clone();
                limits.depth = None;
                let mut outcome = self.answer(starts, goals, &limits)?;
                if outcome.solution().is_some_and(|path| every_cell(path).actions.len() > most) {
                    outcome.status = Status::Stopped(Reason::Depth);
                }
                outcome
            }
        };
        outcome.stats.elapsed = started.elapsed();
        Ok(outcome)
    }

    fn answer(
        &mut self,
        starts: &[Cell],
        goals: &[Cell],
        limits: &Limits,
    ) -> Result<Answer, Error> {
        let PreparedGrid { subgoals, components, .. } = self.prepared;
        // A path with no subgoal on it is a single leg, of which the hierarchy knows nothing.
        let (direct, is_unbeatable) = best_single_leg(subgoals, starts, goals);
        let direct_outcome = |stats| {
            let path = direct.map(|(cost, from, to)| path(subgoals, from, &[], to, cost));
            let status = path.map_or(Status::NoSolution, Status::Solved);
            Outcome { status, lower_bound: direct.map(|leg| leg.0), partial: None, stats }
        };
        if is_unbeatable {
            return Ok(direct_outcome(Stats::default()));
        }
        let [sources, targets] = &mut self.ends;
        sources.connect(subgoals, starts, End::Forward);
        targets.connect(subgoals, goals, End::Backward);
        let component = |&(node, _): &(Node, Fixed)| components[node as usize];
        let is_reached = |target| sources.terminals.iter().any(|s| component(s) == target);
        if !targets.terminals.iter().map(component).any(is_reached) {
            return Ok(direct_outcome(Stats::default()));
        }

        let Outcome { status, lower_bound, stats, .. } =
            self.router.route_between(&sources.terminals, &targets.terminals, limits)?;
        let status = match status {
            Status::Solved(Path { states, cost, .. }) if direct.is_none_or(|leg| cost < leg.0) => {
                let (from, to) =
                    (sources.origin(states[0]), targets.origin(states[states.len() - 1]));
                Status::Solved(path(subgoals, from, &states, to, cost))
            }
            Status::Stopped(reason) => Status::Stopped(reason),
            _ => return Ok(direct_outcome(stats)),
        };
        let lower_bound = lower_bound.map(|bound| direct.map_or(bound, |leg| bound.lesser(leg.0)));
        Ok(Outcome { status, lower_bound, partial: None, stats })
    }
}

/// The cheapest open leg from a start to a goal, and whether that alone shows no path to be cheaper.
fn best_single_leg(
    subgoals: &Subgoals,
    starts: &[Cell],
    goals: &[Cell],
) -> (Option<(Fixed, Cell, Cell)>, bool) {
    let is_uniform = subgoals.grid.is_uniform();
    let (mut best, mut least, mut bound) = (None, Fixed::INFINITY, Fixed::INFINITY);
    for &from in starts {
        for &to in goals {
            let unhindered = if is_uniform { subgoals.leg_cost(from, to) } else { Fixed::ZERO };
            bound = bound.min(unhindered);
            if unhindered < least
                && let Some(cost) = walk(subgoals, from, to).filter(|&cost| cost < least)
            {
                (best, least) = (Some((cost, from, to)), cost);
            }
        }
    }
    (best, least == bound)
}

/// The cost of the leg between two cells, if its moves are open.
#[inline]
fn walk(subgoals: &Subgoals, from: Cell, to: Cell) -> Option<Fixed> {
    let grid = &subgoals.grid;
    let (mut index, mut billionths) = (grid.index(from), 0);
    for (way, steps) in subgoals.runs(from, to) {
        for _ in 0..steps {
            if grid.open_moves(index) & way.bit() == 0 {
                return None;
            }
            index = grid.shift(index, way);
            billionths += way.cost(grid.price_at(index)).billionths();
        }
    }
    Some(Fixed::from_billionths(billionths))
}

/// The path from one cell to another by way of some subgoals.
fn path(subgoals: &Subgoals, mut from: Cell, nodes: &[Node], to: Cell, cost: Fixed) -> GridPath {
    let is_four = subgoals.grid.moves() == Moves::Four;
    let room = (nodes.len() + 1) << usize::from(is_four);
    let (mut states, mut actions) = (Vec::with_capacity(room + 1), Vec::with_capacity(room));
    states.push(from);
    for next in nodes.iter().map(|&node| subgoals.cells[node as usize]).chain([to]) {
        let [(first, before), (second, after)] = subgoals.runs(from, next);
        if is_four && before > 0 && after > 0 {
            states.push(from.leap(first, before));
            actions.push(first);
        }
        if next != from {
            states.push(next);
            actions.push(if after > 0 { second } else { first });
        }
        from = next;
    }
    Path { states, actions, cost }
}
