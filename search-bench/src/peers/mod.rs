//! The baselines, written as an expert would: integer costs, small states, and no allocation in
//! successors.

pub(crate) mod dstar_lite;
pub(crate) mod grid;
pub(crate) mod hexagons;
pub(crate) mod mesh;
pub(crate) mod road;
pub(crate) mod tiles;
