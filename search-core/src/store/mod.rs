//! Where the frontier loop keeps its nodes, and how it finds them by state.

mod arena;
mod children;
mod hashed;
mod reached;

pub use arena::{Arena, Node, NodeId};
pub(crate) use children::Children;
pub(crate) use hashed::{Hashed, hash};
pub use reached::{Reached, Table, Tree};
