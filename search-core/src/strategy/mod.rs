//! The strategies that are more than an order on the frontier.

mod anytime;
mod beam;
mod bidirectional;
mod deepening;
mod forgetful;
mod rbfs;
mod sma;

pub use anytime::Anytime;
pub use beam::Beam;
pub use bidirectional::{Bidirectional, Guided, StoppingRule};
pub use deepening::{DepthLimited, IdaStar, IterativeDeepening};
pub use rbfs::Rbfs;
pub use sma::SmaStar;
