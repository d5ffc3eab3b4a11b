//! Grid maps with eight moves, and queries on them.

use std::iter::repeat_with;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use search_problems::grid::{Cell, Grid, Map, Moves, Query, parse_queries};
use search_problems::input;

use super::terrain::{self, Generator};
use super::{Source, Workloads, sample};

#[derive(Clone)]
pub(crate) struct Scenario {
    pub grid: Grid,
    pub queries: Vec<Query>,
}

impl Scenario {
    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = (self.grid.width() as u16, self.grid.height() as u16);
        (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// Moves each end to the nearest cell where a unit of this `size` fits.
    pub fn snap(&mut self, size: u16) -> Result<()> {
        let grid = self.grid.for_size(size)?;
        let snap = |cell| grid.nearest_free(cell).context("no cell is free");
        self.queries.iter_mut().try_for_each(|query| {
            (query.start, query.goal, query.stated) = (snap(query.start)?, snap(query.goal)?, None);
            Ok(())
        })
    }

    /// Keeps the largest component, and walls up each diagonal gap, which a mesh cannot express.
    pub fn make_simple_polygon(&mut self) -> Result<()> {
        let is_gap = |grid: &Grid, &Cell { x, y }: &Cell| {
            let is_free = |dx, dy| grid.is_free(Cell::new(x.wrapping_add_signed(dx), y + dy));
            [-1, 1]
                .into_iter()
                .any(|dx| is_free(0, 0) && is_free(dx, 1) && !is_free(dx, 0) && !is_free(0, 1))
        };
        while let gaps = Vec::from_iter(self.cells().filter(|cell| is_gap(&self.grid, cell)))
            && !gaps.is_empty()
        {
            gaps.into_iter().try_for_each(|cell| self.grid.set_wall(cell))?;
        }
        let mut labels = Vec::from_iter(self.cells().filter_map(|cell| self.grid.component(cell)));
        labels.sort_unstable();
        let largest = labels.chunk_by(u32::eq).max_by_key(|it| it.len()).map(|it| it[0]);
        let others =
            Vec::from_iter(self.cells().filter(|&cell| self.grid.component(cell) != largest));
        others.into_iter().try_for_each(|cell| self.grid.set_wall(cell))?;
        self.snap(1)
    }

    /// Gives patches of the free cells the prices 1 to 4.
    pub fn add_terrain(&mut self) -> Result<()> {
        let price =
            |Cell { x, y }| Rng::with_seed(u64::from(x / 8) << 16 | u64::from(y / 8)).u8(1..=4);
        let free = Vec::from_iter(self.cells().filter(|&cell| self.grid.is_free(cell)));
        Ok(free.into_iter().try_for_each(|cell| self.grid.set_price(cell, price(cell).into()))?)
    }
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

/// Buildings on open ground.
pub(crate) fn city(side: usize, count: usize) -> Result<Scenario> {
    generate(terrain::city, side, count)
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
