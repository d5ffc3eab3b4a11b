//! Maps as they are drawn, in a file or in a terminal.

pub mod grid;
pub mod network;
