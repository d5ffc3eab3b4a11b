//! Lists of solutions. The sides are held to the total cost of the paths that they list.

use std::hint::black_box;

use anyhow::Result;
use search_core::{Cost, Halt, Path, Search};

use crate::peers::{grid::MaskedGrid, road::Pathfinding};
use crate::suite::Suite;
use crate::workloads::grid::{self, Scenario};
use crate::workloads::road::{self, Roads, Trip};
use crate::{Answer, Target};

const ALL_OPTIMAL: Target = Target::new("Every optimal solution", 2.0, 3.0);
const CHEAPEST: Target = Target::new("The k cheapest paths", 2.0, 3.0);

/// A grid has too many optimal paths to list them all.
const LISTED: usize = 100;

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    all_optimal(suite)?;
    cheapest(suite)
}

fn all_optimal(suite: &mut Suite) -> Result<()> {
    for source in grid::sources(suite.workloads)? {
        let name = format!("solutions/{}/all-optimal", source.name);
        if let Some(wanted) = suite.wants(ALL_OPTIMAL, name)
            && let Some(Scenario { grid, queries }) = source.build()?
        {
            let peer = MaskedGrid::new(&grid);
            wanted
                .queries(&queries)
                .side("ours", |query| -> Result<Answer> {
                    let problem = grid.problem([query.start], [query.goal])?;
                    let octile = problem.heuristic();
                    let mut paths = Search::new(problem).heuristic(octile).optimal_solutions();
                    let cost = total_cost(paths.by_ref().take(LISTED))?;
                    Ok(Answer { cost, stats: Some(paths.stats()) })
                })
                .side("pathfinding", |query| {
                    let (paths, cost) = peer.astar_bag(query.start, query.goal)?;
                    Some(((), cost * paths.take(LISTED).map(black_box).count() as f64))
                })
                .compare()?;
        }
    }
    Ok(())
}

/// Neither side has a heuristic, since `yen` takes none.
fn cheapest(suite: &mut Suite) -> Result<()> {
    for (side, count) in suite.workloads.pick([(10, 3), (6, 20)], [(100, 10), (30, 200)]) {
        if let Some(wanted) = suite.wants(CHEAPEST, format!("solutions/roads/{count}-cheapest")) {
            let Roads { graph, trips, .. } = road::generate(side, 10)?;
            let peer = Pathfinding::new(&graph);
            wanted
                .queries(&trips)
                .side("ours", |&Trip { from, to, .. }| -> Result<Answer> {
                    let mut paths = Search::new(graph.problem([from], [to])).cheapest_paths();
                    let cost = total_cost(paths.by_ref().take(count))?;
                    Ok(Answer { cost, stats: Some(paths.stats()) })
                })
                .side("pathfinding", |trip| {
                    let paths = peer.yen(trip.from, trip.to, count);
                    let total = paths.iter().map(|path| f64::from(path.1)).reduce(|a, b| a + b)?;
                    Some((paths, total))
                })
                .compare()?;
        }
    }
    Ok(())
}

fn total_cost<S, A, C: Cost>(
    mut paths: impl Iterator<Item = Result<Path<S, A, C>, Halt>>,
) -> Result<Option<f64>, Halt> {
    paths.try_fold(None, |sum, path| Ok(Some(sum.unwrap_or(0.0) + black_box(path?).cost.to_f64())))
}
