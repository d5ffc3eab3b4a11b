//! RBFS and SMA*.

#[path = "../common/mod.rs"]
mod common;
mod limits;
mod random_graphs;
mod traces;
