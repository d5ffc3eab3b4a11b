//! Where the frontier loop keeps its nodes, and how it finds them by state.

mod arena;
mod children;
mod hashed;
mod reached;

pub use arena::{Arena, Node, NodeId};
pub(crate) use children::Children;
pub use reached::{Reached, Table, Tree};
