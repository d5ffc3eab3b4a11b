//! Hash-distributed A*, against the oracle. The processes of a cluster are threads here, on the loopback address.

mod cluster;
#[path = "../common/mod.rs"]
mod common;
mod threads;
