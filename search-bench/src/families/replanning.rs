//! A traveller in an unknown map: the replanner against A* from nothing, and against D* Lite.

use anyhow::{Result, ensure};
use search_core::{Cost, Fixed, Outcome, Replanner, Search, Searcher};
use search_problems::grid::{Cell, Direction, Grid, GridProblem, Query};

use crate::Target;
use crate::answer::Answer;
use crate::peers::dstar_lite::DStarLite;
use crate::suite::Suite;
use crate::workloads::grid::{self, Scenario};

const ASTAR: Target = Target::new("Replanning, against A* from nothing", 1.5, 3.0).on_the_mean();
const DSTAR: Target = Target::without_ratios("Replanning, against D* Lite").on_the_mean();

/// How far the traveller sees along each axis.
const SIGHT: u16 = 2;
/// Longer trips through an unknown maze would take A* minutes.
const LONGEST_TRIP: f64 = 600.0;

type Plan = Option<(Vec<Cell>, Fixed)>;

/// Plans from a cell, given the walls that are new. With `None` for those, a new trip begins.
type Planner = Box<dyn FnMut(&GridProblem, [Cell; 2], Option<&[Cell]>) -> Result<Plan>>;

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    let peers: [(_, _, _, fn() -> Planner); 2] =
        [(ASTAR, "astar", "A*", astar), (DSTAR, "dstar", "D* Lite", dstar_lite)];
    for (target, word, name, peer) in peers {
        for source in grid::sources(suite.workloads)? {
            let Some(wanted) = suite.wants(target, format!("replanning/{}/{word}", source.name))
            else {
                continue;
            };
            let Some(Scenario { grid, mut queries }) = source.build()? else { continue };
            let mut known = astar();
            queries.retain(|&Query { start, goal, .. }| {
                let plan = grid
                    .problem([start], [goal])
                    .ok()
                    .and_then(|it| known(&it, [start, goal], None).ok()?);
                plan.is_some_and(|(_, cost)| cost.to_f64() <= LONGEST_TRIP)
            });
            queries.drain(..queries.len().saturating_sub(10));
            let maps = [&grid, &Grid::new(grid.width(), grid.height(), grid.moves())?];
            let [mut ours, mut theirs] = [replanner(), peer()];
            // Ties send the sides on different walks, so each plan is checked here instead.
            for planner in [&mut ours, &mut theirs] {
                queries
                    .iter()
                    .try_for_each(|it| travel(maps, it, planner, Some(&mut known)).map(drop))?;
            }
            if !queries.is_empty() {
                wanted
                    .queries(&queries)
                    .side("ours", |query| travel(maps, query, &mut ours, None))
                    .side(name, |query| travel(maps, query, &mut theirs, None))
                    .compare()?;
            }
        }
    }
    Ok(())
}

fn plan(outcome: Outcome<Cell, Direction, Fixed>) -> Plan {
    outcome.into_solution().map(|path| (path.states, path.cost))
}

fn replanner() -> Planner {
    let mut replanner = Replanner::new();
    Box::new(move |problem, _, walls| {
        if walls.is_none() {
            replanner.forget();
        }
        Ok(plan(Search::new(problem).heuristic(problem.heuristic()).run(&mut replanner)?))
    })
}

fn astar() -> Planner {
    let mut searcher = Searcher::astar();
    Box::new(move |problem, _, _| {
        Ok(plan(Search::new(problem).heuristic(problem.heuristic()).run(&mut searcher)?))
    })
}

fn dstar_lite() -> Planner {
    let mut planner = DStarLite::default();
    Box::new(move |problem, ends, walls| {
        if walls.is_none() {
            planner.begin(problem.grid(), ends);
        }
        Ok(planner.plan(problem, ends[0], walls.unwrap_or_default()))
    })
}

/// Walks to the goal, and plans again whenever a wall that it sees blocks the plan. Walls only appear, so
/// each step begins a cheapest path. If it arrives, the answer is the cost of its first plan, which
/// no tie affects.
fn travel(
    [world, open]: [&Grid; 2],
    query: &Query,
    planner: &mut Planner,
    mut oracle: Option<&mut Planner>,
) -> Result<Answer> {
    let mut believed = open.clone();
    let (mut here, mut ahead, mut walls, mut first) = (query.start, Vec::new(), Vec::new(), None);
    while here != query.goal {
        let (known, around) = (walls.len(), |it: u16| it.saturating_sub(SIGHT)..=it + SIGHT);
        for cell in around(here.y).flat_map(|y| around(here.x).map(move |x| Cell::new(x, y))) {
            if believed.is_free(cell) && !world.is_free(cell) {
                believed.set_wall(cell)?;
                walls.push(cell);
            }
        }
        let is_blocked = |step: &[Cell]| {
            let sides = [step[0], Cell::new(step[0].x, step[1].y), Cell::new(step[1].x, step[0].y)];
            !sides.into_iter().all(|cell| believed.is_free(cell))
        };
        if first.is_none() || walls.len() > known && ahead.windows(2).any(is_blocked) {
            let (problem, ends) = (believed.problem([here], [query.goal])?, [here, query.goal]);
            let plan = planner(&problem, ends, first.map(|_| &*walls))?;
            if let Some(oracle) = &mut oracle {
                let [cost, optimum] =
                    [&plan, &oracle(&problem, ends, None)?].map(|it| Some(it.as_ref()?.1));
                ensure!(
                    cost == optimum,
                    "a plan from {here:?} costs {cost:?}, and not {optimum:?}"
                );
            }
            let Some((cells, cost)) = plan else { return Ok(Answer { cost: None, stats: None }) };
            (ahead, first) = (cells, first.or(Some(cost)));
            ahead.reverse();
            walls.clear();
        }
        ahead.pop();
        here = ahead[ahead.len() - 1];
    }
    Ok(Answer { cost: Some(first.map_or(0.0, Cost::to_f64)), stats: None })
}
