//! Car routes on real roads.
//!
//! A [`Network`] holds the roads of a map. With the feature `osm`, a `Planner` turns two places into
//! a `Trip`, which is an ordinary search problem, and a path of that into a `Route`.

#[cfg(feature = "osm")]
mod changes;
#[cfg(feature = "osm")]
mod memory;
mod network;
#[cfg(feature = "osm")]
mod osm;
#[cfg(feature = "osm")]
mod planning;
mod queries;

pub use network::{Edge, Junction, Network, Place, Restriction, Segment, Way};
pub use queries::{parse_places, parse_queries};
#[cfg(feature = "osm")]
pub use {
    changes::{Closure, Speed, parse_traffic},
    memory::OutOfMemory,
    osm::LoadError,
    planning::*,
};
