//! The views of the ready problems.

#[cfg(feature = "graph")]
mod graph;
mod grid;
mod grid_states;
#[cfg(feature = "program")]
mod program;
#[cfg(feature = "puzzles")]
mod puzzles;
mod safe_intervals;

#[cfg(feature = "graph")]
pub use graph::GraphView;
