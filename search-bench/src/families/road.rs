//! Uniform-cost search and A* on roads. Every side has the same straight-line estimates.

use anyhow::{Context, Result};
use search_core::{Error, Heuristic, Outcome, Search, Searcher};
use search_problems::graph::{ArcId, Graph, Node};

use crate::Target;
use crate::peers::road::{Pathfinding, Petgraph};
use crate::suite::Suite;
use crate::workloads::road::{self, Roads, Trip};

const ROADS: Target = Target::new("Roads", 2.0, 3.0);

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    for (source, has_coordinates) in road::sources(suite.workloads)? {
        if let Some(wanted) = suite.wants(ROADS, format!("road/{}/uniform-cost", source.name)) {
            let Roads { graph, trips, .. } = source.build()?;
            let (pathfinding, petgraph) = (Pathfinding::new(&graph), Petgraph::new(&graph));
            wanted
                .queries(&trips)
                .published(|trip, cost| trip.stated.matches(cost))
                .side("ours", uniform_cost(&graph))
                .side("pathfinding", |trip| pathfinding.dijkstra(trip.from, trip.to))
                .side("petgraph", |trip| petgraph.dijkstra(trip.from, trip.to))
                .compare()?;
        }
        if has_coordinates
            && let Some(wanted) = suite.wants(ROADS, format!("road/{}/astar", source.name))
        {
            let Roads { graph, line, trips } = source.build()?;
            let line = line.context("A* needs coordinates")?;
            let (pathfinding, petgraph) = (Pathfinding::new(&graph), Petgraph::new(&graph));
            let estimates = |to| {
                let towards = line.towards([to]);
                move |node: &Node| towards.estimate(node)
            };
            let mut searcher = Searcher::astar();
            wanted
                .queries(&trips)
                .published(|trip, cost| trip.stated.matches(cost))
                .side("ours", |&Trip { from, to, .. }| {
                    let search = Search::new(graph.problem([from], [to]));
                    search.heuristic(line.towards([to])).run(&mut searcher)
                })
                .side("pathfinding", |trip| {
                    pathfinding.astar(trip.from, trip.to, estimates(trip.to))
                })
                .side("petgraph", |trip| petgraph.astar(trip.from, trip.to, estimates(trip.to)))
                .compare()?;
        }
    }
    Ok(())
}

/// Answers queries with one searcher, which keeps its memory between them.
pub(super) fn uniform_cost(
    graph: &Graph<u32>,
) -> impl FnMut(&Trip) -> Result<Outcome<Node, ArcId, u32>, Error> {
    let mut searcher = Searcher::uniform_cost();
    move |trip| Search::new(graph.problem([trip.from], [trip.to])).run(&mut searcher)
}
