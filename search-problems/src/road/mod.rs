//! Car routes on real roads.

mod network;
#[cfg(feature = "osm")]
mod osm;

pub use network::{Junction, Network, Place, Restriction, Segment, Way};
