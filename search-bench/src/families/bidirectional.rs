//! Uniform-cost search from both ends, on roads.

use anyhow::Result;
use search_core::{Bidirectional, Search};

use crate::Target;
use crate::peers::road::Pathfinding;
use crate::suite::Suite;
use crate::workloads::road::{self, Roads, Trip};

const BOTH_ENDS: Target = Target::new("Bidirectional search", 2.0, 3.0);

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    for (source, _) in road::sources(suite.workloads)? {
        let name = format!("bidirectional/{}/uniform-cost", source.name);
        if let Some(wanted) = suite.wants(BOTH_ENDS, name) {
            let Roads { graph, trips, .. } = source.build()?;
            let [forward, backward] = [&graph, graph.reversed()].map(Pathfinding::new);
            let mut strategy = Bidirectional::uniform_cost();
            wanted
                .queries(&trips)
                .published(|trip, cost| trip.stated.matches(cost))
                .side("ours", |&Trip { from, to, .. }| {
                    Search::new(graph.problem([from], [to])).run(&mut strategy)
                })
                .side("pathfinding", |trip| {
                    forward.dijkstra_bidirectional(&backward, trip.from, trip.to)
                })
                .compare()?;
        }
    }
    Ok(())
}
