//! Answering queries on a prepared grid.

use std::borrow::Borrow;

use search_core::run::{Context, End};
use search_core::{Fixed, Heuristic, Limits, Outcome, Problem, Reason, Search, Status, Strategy};

use super::all_pairs::AllPairs;
use super::landmarks::LandmarkRouter;
use super::{Oracle, PreparedGrid};
use crate::graph::hierarchy::Router;
use crate::graph::{ArcId, Node};
use crate::grid::solver::Solvable;
use crate::grid::{Cell, Direction, GridProblem, RouteError, every_cell};

type Answer = Outcome<Cell, Direction, Fixed>;

/// A query tries each start with each goal. Past so many pairs, one search from them all is faster.
const MOST_PAIRS: usize = 256;

/// Answers queries on a [`PreparedGrid`]. Keep one for each thread.
///
/// It is a [`Strategy`] for a [`GridProblem`], and takes no observer. What the preparation cannot
/// answer is left to A* on the problem's own grid: a grid that has changed since, more than 256 pairs
/// of a start and a goal, a partial path, or a depth limit that the cheapest path exceeds.
///
/// A step of a path spans many cells: [`turning_points`](crate::grid::turning_points) and
/// [`every_cell`] spell it out. A goal that cannot be reached takes no search.
#[derive(Clone, Debug)]
pub struct GridRouter<'a> {
    prepared: &'a PreparedGrid,
    oracle: OracleRouter<'a>,
    /// Indexed by [`End`].
    ends: [Connections; 2],
    /// The jump points of the latest route.
    nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
enum OracleRouter<'a> {
    AllPairs(&'a AllPairs),
    Landmarks(Box<LandmarkRouter<'a>>),
    Hierarchy(Box<Router<'a, Fixed>>),
}

/// What an oracle found out about the routes by way of jump points.
#[derive(Default)]
struct Found {
    cost: Option<Fixed>,
    lower_bound: Option<Fixed>,
    /// The limit that kept it from finding any.
    stop: Option<Reason>,
}

impl Found {
    /// Leaves the states of the solution in `nodes`.
    fn from_outcome<A>(outcome: Outcome<Node, A, Fixed>, nodes: &mut Vec<Node>) -> Self {
        let mut found = Self { cost: outcome.cost(), lower_bound: outcome.lower_bound, stop: None };
        match outcome.status {
            Status::Solved(path) => *nodes = path.states,
            Status::Stopped(reason) => found.stop = Some(reason),
            Status::NoSolution => {}
        }
        found
    }
}

/// The legs that join the starts, or the goals, to the jump points.
#[derive(Clone, Debug, Default)]
struct Connections {
    terminals: Vec<(Node, Fixed)>,
    /// The start or goal of each terminal.
    origins: Vec<Cell>,
}

impl Connections {
    #[inline(always)]
    fn connect(&mut self, prepared: &PreparedGrid, cells: &[Cell], end: End) {
        let PreparedGrid { points, reachable, .. } = prepared;
        self.terminals.clear();
        self.origins.clear();
        for &cell in cells {
            reachable[end as usize].for_each(
                &points.grid,
                cell,
                #[inline(always)]
                |node| {
                    let point = points.cell(node);
                    let (from, to) =
                        if end == End::Forward { (cell, point) } else { (point, cell) };
                    self.terminals.push((node, points.leg_cost(from, to)));
                },
            );
            self.origins.resize(self.terminals.len(), cell);
        }
    }

    /// The start or goal that is nearest to `node`.
    fn origin(&self, node: Node) -> Cell {
        let legs = self.terminals.iter().zip(&self.origins).filter(|(leg, _)| leg.0 == node);
        *legs.min_by_key(|(leg, _)| leg.1).expect("a route ends at a terminal").1
    }
}

impl<'g, P, H> Strategy<P, H> for GridRouter<'_>
where
    P: Problem<State = Cell, Action = Direction, Cost = Fixed> + Borrow<GridProblem<'g>>,
    H: Heuristic<Cell, Direction, Fixed>,
{
    fn solve(&mut self, cx: &mut Context<P, H, ()>) -> Answer {
        let problem: &GridProblem = cx.problem().borrow();
        let is_current = problem.grid().fingerprint(&[]) == self.prepared.grid().fingerprint(&[]);
        let is_few = problem.starts.len().saturating_mul(problem.goals.len()) <= MOST_PAIRS;
        let applies = is_current && is_few && !problem.has_walled_end;
        let answer = applies.then(|| self.look_up(cx, problem)).flatten();
        let is_enough = |answer: &Answer| match answer.solution() {
            Some(path) => cx.depth_limit.is_none_or(|most| every_cell(path).actions.len() <= most),
            None => !cx.wants_partial,
        };
        answer.filter(is_enough).unwrap_or_else(|| {
            cx.dismiss_overflows();
            problem.search(cx)
        })
    }
}

impl<'a> GridRouter<'a> {
    pub(super) fn new(prepared: &'a PreparedGrid) -> Self {
        let oracle = match &prepared.oracle {
            Oracle::AllPairs(table) => OracleRouter::AllPairs(table),
            Oracle::Landmarks(graph) => OracleRouter::Landmarks(LandmarkRouter::new(graph).into()),
            Oracle::Hierarchy(hierarchy) => OracleRouter::Hierarchy(hierarchy.router().into()),
        };
        Self { prepared, oracle, ends: Default::default(), nodes: Vec::new() }
    }

    /// A cheapest path from one cell to another on the [prepared copy](PreparedGrid::grid) of the grid.
    pub fn route(&mut self, from: Cell, to: Cell, limits: &Limits) -> Result<Answer, RouteError> {
        self.route_between(&[from], &[to], limits)
    }

    /// As [`route`](Self::route), from any of `starts` to any of `goals`, which must all be free.
    #[inline]
    pub fn route_between(
        &mut self,
        starts: &[Cell],
        goals: &[Cell],
        limits: &Limits,
    ) -> Result<Answer, RouteError> {
        let problem =
            self.prepared.grid().problem(starts.iter().copied(), goals.iter().copied())?;
        Ok(Search::new(&problem).limits(limits.clone()).run(self)?)
    }

    /// The answer of the preparation, at any depth. There is none if an overflow leaves it in doubt.
    #[inline]
    fn look_up<H>(
        &mut self,
        cx: &mut Context<impl Problem<Cost = Fixed>, H, ()>,
        problem: &GridProblem,
    ) -> Option<Answer> {
        let points = &self.prepared.points;
        // A path with no jump point on it is a single leg, of which their graph knows nothing.
        let (leg, is_cheapest) = points.best_single_leg(&problem.starts, &problem.goals);
        let needs_oracle = !is_cheapest && self.connect(problem);
        let found = if needs_oracle { self.ask_oracle(cx, problem)? } else { Found::default() };

        let leg_cost = leg.map(|(cost, ..)| cost);
        let status = match (found.cost, found.stop, leg) {
            (Some(cost), ..) if leg_cost.is_none_or(|leg_cost| cost < leg_cost) => {
                let Self { ends: [sources, targets], nodes, .. } = self;
                let (from, to) = (sources.origin(nodes[0]), targets.origin(nodes[nodes.len() - 1]));
                Status::Solved(points.path(from, nodes, to, cost))
            }
            (_, Some(reason), _) => Status::Stopped(reason),
            (.., Some((cost, from, to))) => Status::Solved(points.path(from, &[], to, cost)),
            _ => Status::NoSolution,
        };
        Some(Outcome::new(status, found.lower_bound.into_iter().chain(leg_cost).min()))
    }

    /// Connects the starts and the goals to the jump points, and says whether a path joins any.
    #[inline]
    fn connect(&mut self, GridProblem { starts, goals, .. }: &GridProblem) -> bool {
        let PreparedGrid { points, reachable, components, .. } = self.prepared;
        for (reachable, cells) in reachable.iter().zip([starts, goals]) {
            cells.iter().for_each(|&cell| reachable.prefetch(&points.grid, cell));
        }
        let [sources, targets] = &mut self.ends;
        sources.connect(self.prepared, starts, End::Forward);
        targets.connect(self.prepared, goals, End::Backward);
        let component = |&(node, _): &(Node, Fixed)| components[node as usize];
        let is_reached = |target| sources.terminals.iter().any(|it| component(it) == target);
        targets.terminals.iter().map(component).any(is_reached)
    }

    /// The best route between the connections, or `None` if every route overflows.
    #[inline]
    fn ask_oracle<H>(
        &mut self,
        cx: &mut Context<impl Problem<Cost = Fixed>, H, ()>,
        problem: &GridProblem,
    ) -> Option<Found> {
        let Self { prepared, oracle, ends, nodes, .. } = self;
        let [sources, targets] = ends.each_ref().map(|end| &*end.terminals);
        let found = match oracle {
            OracleRouter::AllPairs(table) => {
                let cost = table.route_between(sources, targets, nodes);
                Found { cost, lower_bound: cost, stop: None }
            }
            OracleRouter::Landmarks(router) => {
                let distance = problem.heuristic();
                let distance =
                    |node| Heuristic::<_, (), _>::estimate(&distance, &prepared.points.cell(node));
                Found::from_outcome(router.route_between(cx, sources, targets, distance), nodes)
            }
            OracleRouter::Hierarchy(router) => {
                let outcome: Outcome<_, ArcId, _> =
                    router.query(cx, [sources, targets], None).ok()?;
                Found::from_outcome(outcome, nodes)
            }
        };
        (found.cost.is_some() || found.stop.is_some()).then_some(found)
    }
}
