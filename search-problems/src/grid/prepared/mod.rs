//! A grid prepared for many queries: its subgoals under a contraction hierarchy.

mod components;
mod router;
mod subgoals;

use std::time::Instant;

use search_core::{Fixed, Limits, Reason};

pub use self::router::{GridRouter, RouteError};
use self::subgoals::Subgoals;
use super::Grid;
use crate::graph::{Builder, Graph, Node};
use crate::hierarchy::{Allowance, Hierarchy, PrepareError, Progress};

/// A fixed grid of any kind, prepared for many queries. Share it between threads, and give each a
/// [`GridRouter`].
///
/// Only the cells at a wall's corner or at a change of price are kept, so the time to prepare
/// grows with their number.
///
/// ```
/// use search_core::{Cost, Limits};
/// use search_problems::grid::{Cell, Map, PreparedGrid, every_cell};
///
/// let map = Map::parse("S.#.\n..#G\n....")?;
/// let prepared = PreparedGrid::new(&map.grid)?;
/// let mut router = prepared.router();
/// let outcome = router.route(Cell::new(0, 0), Cell::new(3, 1), &Limits::default())?;
/// assert_eq!(outcome.cost().unwrap().to_f64(), 6.0);
/// assert_eq!(every_cell(outcome.solution().unwrap()).states.len(), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PreparedGrid {
    subgoals: Subgoals,
    /// For each subgoal. Two have the same number if a path joins them.
    components: Vec<Node>,
    hierarchy: Hierarchy<Fixed>,
}

impl PreparedGrid {
    /// Prepares a copy of `grid`, with no limits.
    pub fn new(grid: &Grid) -> Result<Self, PrepareError> {
        Self::prepare(grid, &Limits::default(), |_| {})
    }

    /// Prepares a copy of `grid` within the time and memory of `limits`, unless it is cancelled.
    /// `progress` is called every millisecond or so, and counts subgoals.
    pub fn prepare(
        grid: &Grid,
        limits: &Limits,
        mut progress: impl FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        let started = Instant::now();
        let mut allowance = Allowance::new(limits, 0, &mut progress);
        let subgoals = Subgoals::new(grid, &mut allowance)?;
        let graph = link(&subgoals, &mut allowance)?;
        let components = components::label(&graph);

        let mut rest = limits.clone();
        rest.time = limits.time.map(|time| time.saturating_sub(started.elapsed()));
        rest.memory = limits.memory.map(|_| allowance.room());
        let hierarchy = Hierarchy::prepare(&graph, &rest, progress)?;
        Ok(Self { subgoals, components, hierarchy })
    }

    /// The grid as it was prepared.
    pub fn grid(&self) -> &Grid {
        &self.subgoals.grid
    }

    /// The means to answer queries on one thread.
    pub fn router(&self) -> GridRouter<'_> {
        GridRouter::new(self)
    }
}

/// The graph of the subgoals, with an arc for each leg between two of them.
fn link(subgoals: &Subgoals, allowance: &mut Allowance) -> Result<Graph<Fixed>, PrepareError> {
    /// An arc is held by the builder and by the graph.
    const ARC_BYTES: usize = 3 * size_of::<Node>() + 2 * size_of::<Fixed>();
    let mut builder = Builder::numbered(subgoals.cells.len() as Node);
    let mut neighbours = Vec::new();
    for (&from, tail) in subgoals.cells.iter().zip(0..) {
        subgoals.neighbours(from, &mut neighbours);
        allowance.spend(64 + neighbours.len() as u64)?;
        allowance.hold(neighbours.len() * ARC_BYTES)?;
        for to in neighbours.drain(..) {
            let added = builder.arc(tail, subgoals.node(to), subgoals.leg_cost(from, to));
            // The nodes and the cost are sound, so only the number of arcs can be refused.
            added.map_err(|_| PrepareError::Stopped(Reason::Memory))?;
        }
    }
    Ok(builder.build())
}
