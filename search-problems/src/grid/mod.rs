//! Paths on square grids, with four or eight moves, walls, water and terrain.
//!
//! A [`GridProblem`] suits every strategy. For just a cheapest path, a [`JumpProblem`] is far
//! faster, and a [`PreparedGrid`] faster again for many queries on a grid that does not change. A
//! [`CustomizableGrid`] stays prepared while it does.
//!
//! ```
//! use search_core::{Cost, Search, Searcher};
//! use search_problems::grid::{Cell, Grid, Moves};
//!
//! let mut grid = Grid::new(5, 3, Moves::Four)?;
//! let mut searcher = Searcher::astar();
//! for (wall, cost) in [(Cell::new(2, 0), 6.0), (Cell::new(2, 1), 8.0)] {
//!     grid.set_wall(wall)?;
//!     let problem = grid.problem([Cell::new(0, 0)], [Cell::new(4, 0)])?;
//!     let outcome = Search::new(&problem).heuristic(problem.heuristic()).run(&mut searcher)?;
//!     assert_eq!(outcome.cost().unwrap().to_f64(), cost);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitmaps;
mod cells;
mod changing;
#[cfg(feature = "prepared-grid")]
mod customizable;
mod distance;
mod geometry;
mod goal_test;
mod jumps;
mod kd_tree;
mod map;
mod path;
#[cfg(feature = "prepared-grid")]
mod prepared;
mod problem;
mod pruning;
#[cfg(feature = "files")]
mod queries;
#[cfg(feature = "files")]
mod read;
mod reservations;
mod safe_intervals;

pub use cells::Grid;
pub use changing::{CellChange, ChangingGrid};
#[cfg(feature = "prepared-grid")]
pub use customizable::CustomizableGrid;
pub use distance::{Distance, Metric};
pub use geometry::{Cell, Direction, Moves};
pub use jumps::JumpProblem;
pub use map::Map;
pub use path::{GridPath, every_cell, turning_points};
#[cfg(feature = "prepared-grid")]
pub use prepared::{GridRouter, PreparedGrid, RouteError};
pub use problem::GridProblem;
#[cfg(feature = "files")]
pub use queries::{Query, StatedLength, parse_queries};
#[cfg(feature = "files")]
pub use read::{ChangingScenario, Legend, ScenarioCommand};
pub use reservations::{Reservations, Tick, Track, TrackId};
pub use safe_intervals::{Arrival, SafeIntervals, TimedMove, TimedPath};
