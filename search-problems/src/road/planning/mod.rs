//! From two places to routes between them.
//!
//! | Stage | Modules |
//! | --- | --- |
//! | The rules, for one set of `options` | `roads` |
//! | The routing `graph`, whose paths obey them | `restrictions`, `u_turns`, `local` |
//! | What the `planner` knows of it in advance | `snap`, `components`, `dead_ends` |
//! | A query as a search problem | `endpoint`, `trip`, `trips`, `heuristic` |
//! | Its answer | `router`, `alternatives`, `route`, `table` |
//! | Closures and traffic | `changes` |

mod alternatives;
#[cfg(feature = "cache")]
mod cached;
mod changes;
mod components;
mod dead_ends;
mod endpoint;
mod graph;
mod heuristic;
mod local;
mod options;
mod planner;
mod restrictions;
mod roads;
mod route;
mod router;
mod snap;
mod table;
#[cfg(test)]
mod tests;
mod trip;
mod trips;
mod u_turns;

pub use self::alternatives::Alternatives;
pub use self::heuristic::TripHeuristic;
pub use self::options::{Avoid, By, Options};
pub use self::planner::Planner;
pub use self::route::{Route, Section};
pub use self::router::Router;
pub use self::snap::Snap;
pub use self::table::TableError;
pub use self::trip::{Drive, Trip, TripPath};
pub use self::trips::{Trips, TripsHeuristic, TripsPath, TripsState};
use super::network::{Edge, Junction, Network, Place, Restriction, Way};
