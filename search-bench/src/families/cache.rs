//! From a map to its first answer: with a full cache, against importing and preparing.

use std::path::Path;

use anyhow::Result;
use search_core::{Heuristic, Limits};
use search_problems::cache::Cache;
use search_problems::graph::CustomizableGraph;
use search_problems::grid::PreparedGrid;
use search_problems::hierarchy::Hierarchy;
use search_problems::road::{Network, Options, Planner};
use search_problems::tiles::Tables;

use crate::answer::Reply;
use crate::suite::{Suite, Wanted};
use crate::workloads::road::{self, Roads};
use crate::workloads::{grid, streets, tiles};
use crate::{Answer, Target};

const CACHE: Target = Target::new("Starting from a cache", 10.0, 50.0);

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    let (workloads, limits) = (suite.workloads, &Limits::default());
    if let Some(wanted) = suite.wants(CACHE, "cache/streets/generated".into()) {
        let file = streets::generate_file(workloads.pick(20, 300))?;
        race(wanted, |cache| drive(file.path(), cache))?;
    }
    for (stem, path) in [workloads.extracts(".osm.pbf")?, workloads.extracts(".osm")?].concat() {
        if let Some(wanted) = suite.wants(CACHE, format!("cache/streets/real/{stem}")) {
            race(wanted, |cache| drive(&path, cache))?;
        }
    }
    for (source, _) in road::sources(workloads)? {
        if let Some(wanted) = suite.wants(CACHE, format!("cache/hierarchy/{}", source.name)) {
            let Roads { graph, trips, .. } = source.build()?;
            race(wanted, |cache| {
                let hierarchy = Hierarchy::cached(&graph, cache, limits, |_| {})?;
                hierarchy.router().route(trips[0].from, trips[0].to, limits).answer()
            })?;
        }
        if let Some(wanted) = suite.wants(CACHE, format!("cache/customizable/{}", source.name)) {
            let Roads { graph, trips, .. } = source.build()?;
            race(wanted, |cache| {
                let prepared = CustomizableGraph::cached(&graph, cache, limits, |_| {})?;
                let problem = graph.problem([trips[0].from], [trips[0].to]);
                search_core::Search::new(problem).run(&prepared).answer()
            })?;
        }
    }
    for source in grid::sources(workloads)? {
        if let Some(wanted) = suite.wants(CACHE, format!("cache/grid/{}", source.name))
            && let Some(grid::Scenario { grid, queries }) = source.build()?
        {
            race(wanted, |cache| {
                let prepared = PreparedGrid::cached(&grid, cache, limits, |_| {})?;
                prepared.router().route(queries[0].start, queries[0].goal, limits).answer()
            })?;
        }
    }
    if let Some(wanted) = suite.wants(CACHE, "cache/patterns/generated".into()) {
        let tiles = &tiles::scrambled(workloads.pick(3, 4), 70, 1)?[0].tiles;
        race(wanted, |cache| {
            let patterns =
                Tables::default().cache(cache.clone()).patterns(tiles, limits, |_| {})?;
            Ok(Answer { cost: Some(patterns.estimate(tiles.start()).into()), stats: None })
        })?;
    }
    Ok(())
}

fn race(wanted: Wanted, start: impl Fn(&Cache) -> Result<Answer>) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (full, none) = (Cache::new(folder.path()), Cache::default());
    start(&full)?;
    wanted
        .queries(&[()])
        .side("ours", |()| start(&full))
        .side("no cache", |()| start(&none))
        .compare()
}

/// Imports a map, prepares it, and plans a route between two of its junctions.
fn drive(map: &Path, cache: &Cache) -> Result<Answer> {
    let (network, limits) = (Network::cached(map, cache, usize::MAX)?, &Limits::default());
    let mut planner = Planner::cached(&network, cache, Options::default(), usize::MAX)?;
    planner.prepare_cached(cache, limits, |_| {})?;
    let junctions = network.junctions();
    let trip = planner.trip(junctions[0], junctions[junctions.len() / 2])?;
    planner.router().solve(&trip, limits).answer()
}
