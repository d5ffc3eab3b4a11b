//! The strategies that are more than an order on the frontier.

mod deepening;
mod forgetful;
mod rbfs;
mod sma;

pub use deepening::{DepthLimited, IdaStar, IterativeDeepening};
pub use rbfs::Rbfs;
pub use sma::SmaStar;
