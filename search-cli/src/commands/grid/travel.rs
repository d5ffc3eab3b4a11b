//! `grid --changes` and `grid --sense`.

use anyhow::{Context, Result};
use search_core::{Outcome, Status};
use search_problems::grid::{Cell, CellChange, ChangingGrid, Direction, Map, Metric};

use super::arguments::Arguments;
use crate::args::{Named, Options};
use crate::commands::travel::answer;
use crate::output::Exit;

/// The picture has the grid as it is in the end, so that it shows the walls that were met.
pub fn run(
    map: &Map,
    [from, to]: [&[Cell]; 2],
    changes: &[CellChange],
    metric: Option<Named<Metric>>,
    &Arguments { sense, turn_cost, .. }: &Arguments,
    options: &Options,
) -> Result<Exit> {
    answer(options, &|driver| {
        let (from, to) = (from.iter().copied(), to.iter().copied());
        let world = ChangingGrid::new(map.grid.clone(), from, to, changes.iter().copied())?
            .for_size(map.size)?;
        let mut world =
            sense.into_iter().try_fold(world, ChangingGrid::sensing).context("--sense")?;
        world.metric = metric.map(|(_, metric)| metric);
        let name = metric.map(|(name, _)| name);
        if let Some(cost) = turn_cost {
            let mut turning = world.turns(cost)?;
            let mut walk = driver.walk(&mut turning)?;
            name_headings(map, &mut walk.outcome, |pose| pose.cell);
            return driver.show(&walk, &map.view_of_poses(&turning.world.actual()), name);
        }
        let mut walk = driver.walk(&mut world)?;
        name_headings(map, &mut walk.outcome, |&cell| cell);
        driver.show(&walk, &map.view(&world.actual()), name)
    })
}

/// Lists the way walked by its headings, as every path between hexagons is listed.
fn name_headings<S, C>(map: &Map, outcome: &mut Outcome<S, Direction, C>, cell: fn(&S) -> Cell) {
    if let (Status::Solved(way), _) | (_, Some(way)) = (&mut outcome.status, &mut outcome.partial) {
        for (state, action) in way.states.iter().zip(&mut way.actions) {
            *action = map.grid.moves().heading(cell(state), *action);
        }
    }
}
