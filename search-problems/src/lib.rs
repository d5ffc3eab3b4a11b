//! Ready problems for [`search_core`]: their rules, heuristics and file formats.

pub mod board;
pub mod checkers;
#[cfg(feature = "draw")]
pub mod draw;
pub mod graph;
pub mod grid;
pub mod hierarchy;
pub mod input;
pub mod road;
pub mod romania;
pub mod rush_hour;
mod table;
pub mod tiles;

/// The engine, so that this crate can be the only dependency.
pub use search_core;
