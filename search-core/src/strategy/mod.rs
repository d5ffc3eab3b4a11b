//! The strategies that are more than an order on the frontier.

mod deepening;

pub use deepening::{DepthLimited, IdaStar, IterativeDeepening};
