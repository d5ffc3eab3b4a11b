//! Car routes on real roads.
//!
//! A [`Network`] holds the roads of a map. With the feature `osm`, a `Planner` turns two places into
//! a `Trip`, which is an ordinary search problem, and a path of that into a `Route`.

mod network;
#[cfg(feature = "osm")]
mod osm;
#[cfg(feature = "osm")]
mod planning;
mod queries;

pub use network::{Junction, Network, Place, Restriction, Segment, Way};
#[cfg(feature = "osm")]
pub use planning::*;
pub use queries::parse_queries;
