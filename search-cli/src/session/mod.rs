//! One query or a batch, from its limits to its exit code.

mod batch;
mod limits;
mod matrix;
mod prepare;
mod single;

pub use batch::Queries;
pub use limits::memory_limit;
pub use matrix::{costs, matrix};
pub use prepare::{cache, prepare};
pub use single::{answer, answer_on};
