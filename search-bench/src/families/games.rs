//! Grids as games use them: any angle against the polyanya crate, and the rest against pathfinding.

use anyhow::Result;
use search_core::{Cost, Search};
use search_problems::grid::{
    Cell, Ends, FewestTurns, Grid, Moves, PreparedAnyAngle, Query, Solver, turning_points,
};

use crate::answer::Reply;
use crate::peers::grid::{MaskedGrid, nearest_free, squared_distance};
use crate::peers::hexagons::Hexagons;
use crate::peers::mesh::NavigationMesh;
use crate::suite::{Suite, Wanted};
use crate::workloads::grid::{self, Scenario};
use crate::{Answer, Target};

const ANY_ANGLE: Target =
    Target::without_ratios("Any angle, unprepared, against a mesh").on_the_mean();
const PREPARED: Target = Target::new("Any angle, prepared", 4.0, 10.0).on_the_mean();
const GAMES: Target = Target::new("Grids for games", 2.0, 3.0);

type Feature = fn(Wanted, Scenario) -> Result<()>;

const FEATURES: [(&str, Feature); 7] = [
    ("size", size),
    ("turn-cost", turn_cost),
    ("fewest-turns", fewest_turns),
    ("hexagons", hexagons),
    ("flow", flow),
    ("snap", snap),
    ("unreachable", unreachable),
];

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    for (target, method) in [(ANY_ANGLE, "unprepared"), (PREPARED, "landmarks")] {
        for source in grid::sources(suite.workloads)? {
            if let Some(wanted) = suite.wants(target, format!("any-angle/{}/{method}", source.name))
                && let Some(scenario) = source.build()?
            {
                any_angle(wanted, scenario, target.ratios.is_some())?;
            }
        }
    }
    for &(side, count) in suite.workloads.pick(&[(64, 4)][..], &[(256, 30), (810, 10)]) {
        for (name, feature) in FEATURES {
            if let Some(wanted) = suite.wants(GAMES, format!("games/{name}/{side}")) {
                feature(wanted, grid::city(side, count)?)?;
            }
        }
    }
    Ok(())
}

fn any_angle(wanted: Wanted, mut scenario: Scenario, is_prepared: bool) -> Result<()> {
    scenario.make_simple_polygon()?;
    let Scenario { grid, queries } = &scenario;
    let prepared = is_prepared.then(|| PreparedAnyAngle::new(grid)).transpose()?;
    let mesh = NavigationMesh::new(grid)?;
    wanted
        .queries(queries)
        .side("ours", |query| -> Result<_> {
            let search =
                Search::new(grid.problem([query.start], [query.goal])?.any_angle(Ends::Centres)?);
            Ok(match &prepared {
                Some(prepared) => search.run(prepared)?,
                None => search.run(Solver)?,
            })
        })
        .side("polyanya", |query| mesh.path(query.start, query.goal))
        .compare()
}

fn one_call(grid: &Grid, query: &Query) -> Result<Answer> {
    grid.path(query.start, query.goal)?.map(|path| (path.states, path.cost)).answer()
}

/// The peer is given the positions where the unit fits, as a table of clearances would give them.
fn size(wanted: Wanted, mut scenario: Scenario) -> Result<()> {
    const SIZE: u16 = 3;
    scenario.snap(SIZE)?;
    let peer = MaskedGrid::new(scenario.grid.for_size(SIZE)?);
    wanted
        .queries(&scenario.queries)
        .side("ours", |query| one_call(scenario.grid.for_size(SIZE)?, query))
        .side("pathfinding", |query| peer.astar(query.start, query.goal))
        .compare()
}

fn turn_cost(wanted: Wanted, Scenario { grid, queries }: Scenario) -> Result<()> {
    let peer = MaskedGrid::new(&grid);
    wanted
        .queries(&queries)
        .side("ours", |query| -> Result<_> {
            Ok(Search::new(grid.problem([query.start], [query.goal])?.turns(3.0)?).run(Solver)?)
        })
        .side("pathfinding", |query| peer.with_turn_cost(query.start, query.goal, 3))
        .compare()
}

fn fewest_turns(wanted: Wanted, Scenario { grid, queries }: Scenario) -> Result<()> {
    let peer = MaskedGrid::new(&grid);
    wanted
        .queries(&queries)
        .side("ours", |query| -> Result<Answer> {
            let outcome =
                Search::new(grid.problem([query.start], [query.goal])?).run(FewestTurns)?;
            let turns = |path| turning_points(path).actions.len().saturating_sub(1) as f64;
            Ok(Answer { cost: outcome.solution().map(turns), stats: Some(outcome.stats) })
        })
        .side("pathfinding", |query| peer.fewest_turns(query.start, query.goal))
        .compare()
}

fn hexagons(wanted: Wanted, mut scenario: Scenario) -> Result<()> {
    scenario.grid.set_moves(Moves::Six);
    scenario.add_terrain()?;
    let peer = Hexagons::new(&scenario.grid, scenario.cells());
    wanted
        .queries(&scenario.queries)
        .side("ours", |query| one_call(&scenario.grid, query))
        .side("pathfinding", |query| peer.astar(query.start, query.goal))
        .compare()
}

fn flow(wanted: Wanted, Scenario { grid, queries }: Scenario) -> Result<()> {
    let peer = MaskedGrid::new(&grid);
    wanted
        .queries(&queries[..queries.len() / 3])
        .side("ours", |query| -> Result<Answer> {
            let field = std::hint::black_box(grid.flow_field([query.goal])?);
            Ok(Answer { cost: field.cost(query.start).map(Cost::to_f64), stats: Some(field.stats) })
        })
        .side("pathfinding", |query| peer.flow_field(query.start, query.goal))
        .compare()
}

fn snap(wanted: Wanted, scenario: Scenario) -> Result<()> {
    let grid = &scenario.grid;
    let clicks = Vec::from_iter(scenario.cells().filter(|&cell| !grid.is_free(cell)).step_by(97));
    wanted
        .queries(&clicks)
        .side("ours", |&click| {
            grid.nearest_free(click).map(|cell| (cell, squared_distance(cell, click)))
        })
        .side("pathfinding", |&click| nearest_free(grid, click))
        .compare()
}

/// A cell of ours changes before each query, so the components are never at hand. The answer is 1 for no path.
fn unreachable(wanted: Wanted, mut scenario: Scenario) -> Result<()> {
    let verdict = |has_no_path: bool| Answer { cost: has_no_path.then_some(1.0), stats: None };
    let (goal, door) = (Cell::new(0, 0), Cell::new(1, 1));
    scenario.grid.paste(&Grid::from_fn(2, 2, Moves::Eight, |cell| cell == goal)?, goal)?;
    scenario.snap(1)?;
    let (Scenario { mut grid, queries }, peer) =
        (scenario.clone(), MaskedGrid::new(&scenario.grid));
    wanted
        .queries(&queries)
        .side("ours", |query| -> Result<Answer> {
            grid.set_free(door)?;
            grid.set_wall(door)?;
            Ok(verdict(grid.path(query.start, goal)?.is_none()))
        })
        .side("pathfinding", |query| Ok(verdict(peer.astar(query.start, goal).is_none())))
        .compare()
}
