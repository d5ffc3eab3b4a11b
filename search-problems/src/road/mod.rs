//! Car routes on real roads.

mod network;

pub use network::{Junction, Network, Place, Restriction, Segment, Way};
