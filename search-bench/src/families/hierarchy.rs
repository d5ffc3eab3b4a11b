//! Contraction hierarchies on roads: the preparation, and queries with their paths.

use anyhow::Result;
use fast_paths::{FastGraph, InputGraph, PathCalculator};
use fastrand::Rng;
use search_core::Limits;
use search_problems::graph::Graph;
use search_problems::hierarchy::Hierarchy;

use crate::Target;
use crate::suite::Suite;
use crate::workloads::Stated;
use crate::workloads::road::{self, Roads, Trip};

const QUERIES: Target = Target::new("Prepared roads", 2.0, 3.0);
const PREPARATION: Target = Target::new("Preparing roads", 1.0, 2.0);

/// fast_paths drops arcs that cost nothing. So it gets every cost times this, and 1 for nothing.
const SCALE: usize = 1 << 16;

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    let limits = &Limits::default();
    let count = suite.workloads.pick(20, 5000);
    for (source, _) in road::sources(suite.workloads)? {
        if let Some(wanted) = suite.wants(QUERIES, format!("hierarchy/{}/query", source.name)) {
            let Roads { graph, mut trips, .. } = source.build()?;
            // A few trips would keep all that they touch in the cache.
            let mut rng = Rng::with_seed(2);
            let mut node = || rng.u32(graph.nodes());
            let trip = || Trip { from: node(), to: node(), stated: Stated::default() };
            trips.resize_with(count.max(trips.len()), trip);
            let (ours, theirs) = (Hierarchy::new(&graph)?, fast_paths::prepare(&input(&graph)));
            let (mut router, mut calculator) =
                (ours.router(), fast_paths::create_calculator(&theirs));
            wanted
                .queries(&trips)
                .published(|trip, cost| trip.stated.matches(cost))
                .side("ours", |trip| router.route(trip.from, trip.to, limits))
                .side("fast_paths", |trip| route(&mut calculator, &theirs, trip))
                .compare()?;
        }
        if let Some(wanted) = suite.wants(PREPARATION, format!("hierarchy/{}/prepare", source.name))
        {
            let Roads { graph, trips, .. } = source.build()?;
            let input = input(&graph);
            wanted
                .queries(&trips[..trips.len().min(1)])
                .side("ours", |trip| -> Result<_> {
                    let ours = Hierarchy::prepare(&graph, &Limits::default().threads(1), |_| {})?;
                    Ok(ours.router().route(trip.from, trip.to, limits)?)
                })
                .side("fast_paths", |trip| {
                    let theirs = fast_paths::prepare(&input);
                    route(&mut fast_paths::create_calculator(&theirs), &theirs, trip)
                })
                .compare()?;
        }
    }
    Ok(())
}

pub(super) fn input(graph: &Graph<u32>) -> InputGraph {
    let mut input = InputGraph::new();
    for (tail, head, cost) in graph.arcs().filter(|(tail, head, _)| tail != head) {
        input.add_edge(tail as usize, head as usize, (cost as usize * SCALE).max(1));
    }
    input.freeze();
    input
}

pub(super) fn route(
    calculator: &mut PathCalculator,
    graph: &FastGraph,
    trip: &Trip,
) -> Option<(Option<fast_paths::ShortestPath>, usize)> {
    let (from, to) = (trip.from as usize, trip.to as usize);
    // It knows no node past the last that has an arc.
    if from.max(to) >= graph.get_num_nodes() {
        return (from == to).then_some((None, 0));
    }
    let path = calculator.calc_path(graph, from, to)?;
    let cost = path.get_weight() / SCALE;
    Some((Some(path), cost))
}
