//! The strategies that are more than an order on the frontier.

mod anytime;
mod beam;
mod bidirectional;
mod deepening;
mod forgetful;
mod rbfs;
mod sma;
mod trail;

use core::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

pub use anytime::Anytime;
pub use beam::Beam;
pub use bidirectional::{Bidirectional, Encounter, Guided, StoppingRule};
pub use deepening::{DepthLimited, IdaStar, IterativeDeepening};
pub use rbfs::Rbfs;
pub use sma::SmaStar;

/// A hash whose lowest bits are good, for the tables of states on a path or in a tree.
#[inline]
fn hash(state: &impl Hash) -> u64 {
    FxBuildHasher.hash_one(state)
}
