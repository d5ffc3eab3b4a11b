//! The comparisons, a family to a file.

mod bidirectional;
mod bounded;
mod checkers;
mod closures;
mod deepening;
mod grid;
mod hierarchy;
mod import;
mod road;
mod routes;
mod solutions;
mod strategies;
mod threads;
mod tiles;

use anyhow::Result;

use crate::suite::Suite;

pub(crate) const ALL: &[fn(&mut Suite) -> Result<()>] = &[
    grid::compare,
    tiles::compare,
    checkers::compare,
    road::compare,
    routes::compare,
    hierarchy::compare,
    import::compare,
    closures::compare,
    threads::compare,
    strategies::compare,
    deepening::compare,
    bounded::compare,
    bidirectional::compare,
    solutions::compare,
];
