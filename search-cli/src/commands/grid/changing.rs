//! `search grid --batch` without a map: a scenario that brings its own, and changes it between queries.

use std::path::Path;

use anyhow::{Context, Result};
use search_problems::grid::{ChangingScenario, CustomizableGrid, Map, Query, ScenarioCommand};
use search_problems::input;

use super::subjects::Preparation;
use crate::args::Options;
use crate::driver::Driver;
use crate::output::Exit;
use crate::session::{Queries, prepare};

/// Answers a query on the map as it then is, which has been prepared if that was asked for.
pub type Solve<'s> =
    &'s (dyn Fn(&Map, &Query, Option<Preparation>, &mut Driver) -> Result<()> + Sync);

/// `open` is the scenario's map, with the moves that the user wants.
pub fn answer(
    file: &Path,
    scenario: &ChangingScenario,
    open: &Map,
    options: &Options,
    solve: Solve,
) -> Result<Exit> {
    let patch_file = file.with_file_name(&scenario.patch_file);
    let patches = input::load(&patch_file, ChangingScenario::parse_patches)
        .with_context(|| format!("the patches of {}", file.display()))?;
    scenario.check_patches(&patches).map_err(|error| error.in_file(file))?;
    let queries =
        scenario.commands.iter().enumerate().filter_map(|(position, command)| match command {
            Ok(ScenarioCommand::Paste { .. }) => None,
            Ok(ScenarioCommand::Query(query)) => Some(Ok((position, query))),
            Err(error) => Some(Err(error.clone())),
        });
    let queries = Vec::from_iter(queries);
    let first = queries.iter().flatten().next().map_or(0, |&(position, _)| position);
    let queries = Queries::new(file, queries)?;
    let mut map = open.clone();
    scenario.paste(0..first, &patches, &mut map.grid)?;
    let grid = map.positions()?;
    let prepared = prepare(options, |cache, limits, report| {
        CustomizableGrid::cached(grid, &[], cache, limits, report)
    })?;

    // Each thread has a map of its own, and takes its queries in order.
    queries.answer_by(options, || {
        let (mut map, mut prepared) = (map.clone(), prepared.cloned());
        let (mut done, patches) = (first, &patches);
        move |&(position, query): &(usize, &Query), driver: &mut Driver| {
            let since = std::mem::replace(&mut done, position);
            scenario.paste(since..position, patches, &mut map.grid)?;
            if let Some(prepared) = &mut prepared {
                prepared.update(map.positions()?)?;
            }
            let place = |cell| map.place(cell).map_err(|it| it.on_line(query.line).in_file(file));
            let query = &Query { start: place(query.start)?, goal: place(query.goal)?, ..*query };
            solve(&map, query, prepared.as_ref().map(Preparation::Changing), driver)
        }
    })
}
