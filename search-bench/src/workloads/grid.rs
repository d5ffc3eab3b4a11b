//! Grid maps with eight moves, and queries on them.

use std::iter::repeat_with;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use search_problems::grid::{Cell, Grid, Map, Moves, Query, parse_queries};
use search_problems::input;

use super::terrain::{self, Generator};
use super::{Source, Workloads, sample};

pub(crate) struct Scenario {
    pub grid: Grid,
    pub queries: Vec<Query>,
}

/// Every map. One whose scenario does not suit it builds to `None`.
pub(crate) fn sources(workloads: &Workloads) -> Result<Vec<Source<Option<Scenario>>>> {
    let (side, count) = workloads.pick((48, 10), (512, 30));
    let generated = terrain::KINDS.map(|(kind, generator)| {
        Source::new(format!("generated/{kind}"), move || generate(generator, side, count).map(Some))
    });
    let files = workloads.files("grid")?;
    let real = files.ending_in(".map").map(|(stem, map)| {
        // The multi-agent benchmarks name a scenario MAP-KIND-NUMBER.scen.
        let numbered =
            |(name, path): (&str, _)| name.strip_prefix(stem)?.starts_with('-').then_some(path);
        let scenario = files.find(stem, ".map.scen");
        let scenario = scenario.or_else(|| files.ending_in(".scen").find_map(numbered));
        Source::new(format!("real/{stem}"), move || {
            let missing = || format!("{} has no .scen beside it", map.display());
            load(&map, scenario.as_ref().with_context(missing)?)
        })
    });
    Ok(generated.into_iter().chain(real).collect())
}

/// A map of rooms, for comparisons that need just one.
pub(crate) fn rooms(side: usize, count: usize) -> Result<Scenario> {
    generate(terrain::rooms, side, count)
}

fn generate(generator: Generator, side: usize, count: usize) -> Result<Scenario> {
    let rng = &mut Rng::with_seed(1);
    let plan = generator(side, rng);
    let grid = Grid::from_fn(side, side, Moves::Eight, |cell| plan.is_open(cell))?;
    let mut free_cell = || loop {
        let cell = Cell::new(rng.u16(..side as u16), rng.u16(..side as u16));
        if grid.is_free(cell) {
            return cell;
        }
    };
    let query = || Query { line: 0, start: free_cell(), goal: free_cell(), stated: None };
    let queries = repeat_with(query).take(count).collect();
    Ok(Scenario { grid, queries })
}

fn load(map_file: &Path, scenario: &Path) -> Result<Option<Scenario>> {
    let map = input::load(map_file, Map::parse)?;
    ensure!(map.grid.moves() == Moves::Eight, "{} is not a Moving AI map", map_file.display());
    let queries = input::load(scenario, |text| parse_queries(text, &map))?;
    match queries.into_iter().collect::<Result<Vec<_>, _>>() {
        Ok(queries) => {
            // More queries on a smaller map, so that every pass takes about as long.
            let count = (10_000_000 / (map.grid.width() * map.grid.height())).max(30);
            Ok(Some(Scenario { grid: map.grid, queries: sample(&queries, count) }))
        }
        // A query that starts in a wall shows that the lengths were made under other rules.
        Err(error) => {
            eprintln!("Skipped {}", error.in_file(scenario));
            Ok(None)
        }
    }
}
