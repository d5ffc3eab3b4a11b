//! A customizable grid in a [`Cache`].

use search_core::{Fixed, Limits};
use serde::{Deserialize, Serialize};

use super::{CELL_BYTES, CellHierarchy, CustomizableGrid, Oracle, cell_graph};
use crate::cache::{Cache, Entry};
use crate::graph::landmarks::LandmarkDistances;
use crate::graph::{PrepareError, Progress, StoredCch};
use crate::grid::{Cell, Grid};

/// An [`Oracle`] without its graph, which is quick to make again.
#[derive(Serialize, Deserialize)]
enum Stored {
    Hierarchy { may_be_free: Vec<bool>, hierarchy: Box<StoredCch<Fixed>> },
    Landmarks(LandmarkDistances),
}

impl Entry for Stored {
    const VERSION: u32 = 0;

    fn bytes(&self) -> usize {
        match self {
            Self::Hierarchy { may_be_free, hierarchy } => {
                may_be_free.len() * CELL_BYTES + hierarchy.bytes
            }
            Self::Landmarks(distances) => distances.bytes(),
        }
    }
}

impl CustomizableGrid {
    /// As [`prepare`](Self::prepare), unless `cache` has the preparation of a grid with the same cells,
    /// moves and doors. So call it before the changes, and [`update`](Self::update) after them.
    pub fn cached(
        grid: &Grid,
        doors: &[Cell],
        cache: &Cache,
        limits: &Limits,
        progress: impl FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        let mut made = None;
        let make = || {
            Ok::<_, PrepareError>(match Self::prepare(grid, doors, limits, progress)?.oracle {
                Oracle::Hierarchy(cells) => {
                    let CellHierarchy { may_be_free, graph, hierarchy, .. } = *cells;
                    made = Some(graph);
                    Stored::Hierarchy { may_be_free, hierarchy: Box::new(hierarchy.into()) }
                }
                Oracle::Landmarks(distances) => Stored::Landmarks(distances),
            })
        };
        let oracle = match cache.get_or_make((grid.key(), doors), limits, make)? {
            Stored::Hierarchy { may_be_free, hierarchy } => {
                let graph = made.map_or_else(|| cell_graph(grid, &may_be_free), Ok)?;
                let hierarchy = hierarchy.bind(&graph);
                let cells = CellHierarchy { may_be_free, graph, hierarchy, late_cells: 0 };
                Oracle::Hierarchy(Box::new(cells))
            }
            Stored::Landmarks(distances) => Oracle::Landmarks(distances),
        };
        Ok(Self::with(oracle, grid))
    }
}
