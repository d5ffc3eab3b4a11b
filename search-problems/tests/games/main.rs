//! Grids as games use them, against plain oracles on seeded random worlds that change.

mod any_angle;
mod cells;
mod edges;
mod memory;
mod turns;
mod world;
