//! Paths on grids of squares or hexagons, with walls, water and terrain.
//!
//! ```
//! use search_core::Cost;
//! use search_problems::grid::{Cell, Grid, Moves};
//!
//! let mut grid = Grid::new(5, 3, Moves::Four)?;
//! for (wall, cost) in [(Cell::new(2, 0), 6.0), (Cell::new(2, 1), 8.0)] {
//!     grid.set_wall(wall)?;
//!     let path = grid.path(Cell::new(0, 0), Cell::new(4, 0))?.unwrap();
//!     assert_eq!(path.cost.to_f64(), cost);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | Use |
//! | --- | --- |
//! | Any strategy, limits, or several ends | [`GridProblem`], and the [`Solver`] for the fastest |
//! | Straight lines | [`AnyAngle`], [`Grid::line_of_sight`], [`Grid::smooth`] |
//! | Large units | [`Grid::for_size`] |
//! | Few turns | [`Turns`], [`FewestTurns`] |
//! | Many units with the same goals | [`FlowField`] |
//! | Many queries | [`PreparedGrid`], [`PreparedAnyAngle`], or a [`CustomizableGrid`] if cells change |
//! | A world that moves | [`ChangingGrid`], [`SafeIntervals`] |

mod any_angle;
mod bitmaps;
mod cells;
mod changing;
mod components;
#[cfg(feature = "prepared-grid")]
mod customizable;
mod distance;
mod edit;
mod fewest_turns;
mod flow;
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
mod sizes;
mod solver;
mod spans;
mod turns;

#[cfg(feature = "prepared-grid")]
pub use any_angle::PreparedAnyAngle;
pub use any_angle::{AnyAngle, AnyAnglePath, Ends, Point, Segment};
pub use cells::Grid;
pub use changing::{CellChange, ChangingGrid, TurningGrid};
#[cfg(feature = "prepared-grid")]
pub use customizable::CustomizableGrid;
pub use distance::{Distance, Metric};
pub use fewest_turns::FewestTurns;
pub use flow::FlowField;
pub use geometry::{Cell, Direction, Moves};
pub use jumps::JumpProblem;
pub use map::Map;
pub use path::{GridPath, every_cell, turning_points};
#[cfg(feature = "prepared-grid")]
pub use prepared::{GridRouter, PreparedGrid};
pub use problem::GridProblem;
#[cfg(feature = "files")]
pub use queries::{Query, StatedLength, parse_queries};
#[cfg(feature = "files")]
pub use read::{ChangingScenario, Legend, ScenarioCommand};
pub use reservations::{Reservations, Tick, Track, TrackId};
pub use safe_intervals::{Arrival, SafeIntervals, TimedMove, TimedPath};
pub use solver::{RouteError, Solver};
pub use turns::{Pose, Turns};
