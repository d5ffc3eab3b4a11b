//! Batches on two threads against one.

use anyhow::Result;
use search_core::Searcher;

use super::{grid::solver, road::uniform_cost};
use crate::Target;
use crate::suite::Suite;
use crate::workloads::{grid, road};

const BATCHES: Target = Target::new("Batches", 1.8, 2.0);

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    let (side, count) = suite.workloads.pick((48_u16, 10), (512, 120));
    if let Some(wanted) = suite.wants(BATCHES, "threads/rooms/astar".into()) {
        let rooms = grid::rooms(side.into(), count)?;
        let worker = || solver(&rooms.grid, Searcher::astar());
        wanted
            .queries(&rooms.queries)
            .parallel_side("two threads", 2, worker)?
            .side("one thread", worker())
            .compare()?;
    }
    if let Some(wanted) = suite.wants(BATCHES, "threads/streets/uniform-cost".into()) {
        let roads = road::generate(u32::from(side) / 2, count)?;
        wanted
            .queries(&roads.trips)
            .parallel_side("two threads", 2, || uniform_cost(&roads.graph))?
            .side("one thread", uniform_cost(&roads.graph))
            .compare()?;
    }
    Ok(())
}
