//! The comparisons, a family to a file.

mod bidirectional;
mod bounded;
mod cache;
mod changes;
mod checkers;
mod closures;
mod deepening;
mod games;
mod grid;
mod hierarchy;
mod import;
mod preparation;
mod replanning;
mod road;
mod routes;
mod solutions;
mod strategies;
mod threads;
mod tiles;
mod workers;

use anyhow::Result;

use crate::comparison::Comparison;
use crate::suite::Suite;
use crate::workloads::Workloads;

/// Builds each comparison whose name is `wanted`, one at a time, and hands it to `visit`.
pub fn each_comparison(
    workloads: &Workloads,
    wanted: impl Fn(&str) -> bool,
    mut visit: impl FnMut(Comparison<'_>) -> Result<()>,
) -> Result<()> {
    let mut suite = Suite { workloads, wanted: &wanted, visit: &mut visit };
    ALL.iter().try_for_each(|family| family(&mut suite))
}

const ALL: &[fn(&mut Suite) -> Result<()>] = &[
    grid::compare,
    games::compare,
    tiles::compare,
    checkers::compare,
    road::compare,
    routes::compare,
    hierarchy::compare,
    preparation::compare,
    replanning::compare,
    changes::compare,
    import::compare,
    cache::compare,
    closures::compare,
    threads::compare,
    workers::compare,
    strategies::compare,
    deepening::compare,
    bounded::compare,
    bidirectional::compare,
    solutions::compare,
];
