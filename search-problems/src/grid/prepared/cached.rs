//! A prepared grid in a [`Cache`].

use search_core::Limits;
use serde::{Deserialize, Serialize};

use super::{JumpPoints, Oracle, PreparedGrid, Reachable};
use crate::cache::{Cache, Entry};
use crate::graph::{Node, PrepareError, Progress};
use crate::grid::{Cell, Grid};

/// All but the grid, which is the key.
#[derive(Serialize, Deserialize)]
struct Stored {
    cells: Vec<Cell>,
    reachable: [Reachable; 2],
    components: Vec<Node>,
    oracle: Oracle,
}

impl Entry for Stored {
    const VERSION: u32 = 0;

    fn bytes(&self) -> usize {
        let oracle = match &self.oracle {
            Oracle::AllPairs(_) => super::AllPairs::bytes(self.cells.len()),
            Oracle::Landmarks(landmarks) => landmarks.bytes(),
            Oracle::Hierarchy(hierarchy) => hierarchy.bytes(),
        };
        let points = size_of_val(&*self.cells) + size_of_val(&*self.components);
        oracle + points + self.reachable.iter().map(Reachable::bytes).sum::<usize>()
    }
}

impl PreparedGrid {
    /// As [`prepare`](Self::prepare), unless `cache` has the preparation of a grid with the same cells
    /// and moves.
    pub fn cached(
        grid: &Grid,
        cache: &Cache,
        limits: &Limits,
        progress: impl FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        let make = || {
            let Self { points, reachable, components, oracle } =
                Self::prepare(grid, limits, progress)?;
            Ok::<_, PrepareError>(Stored { cells: points.cells, reachable, components, oracle })
        };
        let mut beside_grid = limits.clone();
        beside_grid.memory = limits.memory.map(|bytes| bytes.saturating_sub(grid.bytes()));
        let Stored { cells, reachable, components, oracle } =
            cache.get_or_make(grid.key(), &beside_grid, make)?;
        Ok(Self { points: JumpPoints { grid: grid.clone(), cells }, reachable, components, oracle })
    }
}
