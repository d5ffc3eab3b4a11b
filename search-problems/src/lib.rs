//! Ready problems for [`search_core`]: their rules, heuristics and file formats.
//!
//! [`grid`], with jump point search, is always there. The rest is behind features:
//!
//! | Feature | Default | Adds |
//! | --- | --- | --- |
//! | `files` | Yes | [`input::load`], and the readers of each domain that is on |
//! | `graph` | Yes | [`graph`], [`hierarchy`] and [`romania`] |
//! | `prepared-grid` | Yes | [`grid::PreparedGrid`] |
//! | `puzzles` | Yes | [`tiles`], [`checkers`], [`rush_hour`] and [`board`] |
//! | `road` | Yes | [`road::Network`], and places as text |
//! | `osm` | | OpenStreetMap files, and routes on them |
//! | `serde` | | Serialising the states of grids, graphs and puzzles, as a distributed search needs |
//! | `cache` | | A folder that keeps imports, preparations and tables between runs |
//! | `draw` | | Traces, comparisons, trees, pictures, pages and JSON, for any problem |
//! | `program` | | A problem that another process defines |
//! | `petgraph` | | Searching a petgraph graph in place |

// The domains share private helpers. A build with all of them finds those that none uses.
#![cfg_attr(
    not(all(feature = "files", feature = "prepared-grid", feature = "puzzles", feature = "road")),
    allow(dead_code, unused_imports)
)]

// Each folder depends only on those before it.
pub mod input;

mod pool;

#[cfg(feature = "cache")]
pub mod cache;

#[cfg(any(feature = "cache", feature = "puzzles"))]
mod huge_pages;
#[cfg(feature = "files")]
mod table;

#[cfg(feature = "graph")]
pub mod graph;

#[cfg(feature = "graph")]
pub mod romania;

pub mod grid;
#[cfg(feature = "road")]
pub mod road;

#[cfg(feature = "puzzles")]
pub mod board;

#[cfg(feature = "puzzles")]
pub mod checkers;
#[cfg(feature = "puzzles")]
pub mod rush_hour;
#[cfg(feature = "puzzles")]
pub mod tiles;

#[cfg(feature = "program")]
pub mod program;

#[cfg(feature = "draw")]
pub mod draw;

#[cfg(feature = "graph")]
pub use graph::hierarchy;
/// The engine, so that this crate can be the only dependency.
pub use search_core;
