//! From two places to routes between them.

mod alternatives;
mod beeline;
mod components;
mod graph;
mod local;
mod options;
mod planner;
mod route;
mod router;
mod snap;
mod spurs;
#[cfg(test)]
mod tests;
mod trip;
mod trips;
mod turns;

pub use self::alternatives::Alternatives;
pub use self::beeline::Beeline;
pub use self::options::{Avoid, By, Options};
pub use self::planner::Planner;
pub use self::route::{Route, Stretch};
pub use self::router::Router;
pub use self::snap::Snap;
pub use self::trip::{Drive, Trip, TripPath};
pub use self::trips::{Beelines, Trips, TripsPath, TripsState};
use super::{Junction, Network, Place, Restriction, Segment, Way};
