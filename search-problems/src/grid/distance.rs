//! The heuristics of a grid: distances that ignore walls.

use search_core::{Cost, Fixed, Heuristic};

use super::problem::Cells;
use super::{Cell, Direction, Grid, Moves};

/// A way to measure the distance between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// |dx| + |dy|. Exact on an empty grid of four moves, and too high with eight.
    Manhattan,
    /// Diagonal moves at √2, then straight ones. Exact on an empty grid of eight moves.
    Octile,
    /// The straight line.
    Euclidean,
    /// The larger of |dx| and |dy|.
    Chebyshev,
}

/// The distance to the nearest goal, made by [`GridProblem::distance`](super::GridProblem::distance).
#[derive(Clone, Debug)]
pub struct Distance {
    targets: Cells,
    /// The target, in the usual case of one target and a distance along moves.
    only: Option<Cell>,
    /// The billionths for each cell along the longer and the shorter axis.
    per_long: u64,
    per_short: u64,
    is_euclidean: bool,
    is_admissible: bool,
}

impl Distance {
    /// The strongest admissible distance: Manhattan with four moves, octile with eight.
    pub(super) fn strongest(grid: &Grid, targets: Cells) -> Self {
        let metric = if grid.moves() == Moves::Four { Metric::Manhattan } else { Metric::Octile };
        Self::new(grid, metric, targets)
    }

    pub(super) fn new(grid: &Grid, metric: Metric, targets: Cells) -> Self {
        let price = grid.lowest_price();
        let per_short = match metric {
            Metric::Manhattan => price,
            Metric::Octile | Metric::Euclidean => Direction::UpLeft.cost(price).minus(price),
            Metric::Chebyshev => Fixed::ZERO,
        };
        Self {
            only: targets
                .first()
                .copied()
                .filter(|_| targets.len() == 1 && metric != Metric::Euclidean),
            targets,
            per_long: price.billionths(),
            per_short: per_short.billionths(),
            is_euclidean: metric == Metric::Euclidean,
            is_admissible: metric != Metric::Manhattan || grid.moves() == Moves::Four,
        }
    }

    #[inline]
    fn between(&self, a: Cell, b: Cell) -> u64 {
        let (dx, dy) = (u64::from(a.x.abs_diff(b.x)), u64::from(a.y.abs_diff(b.y)));
        self.per_long * dx.max(dy) + self.per_short * dx.min(dy)
    }

    #[cold]
    fn to_nearest(&self, cell: Cell) -> u64 {
        let distances = self.targets.iter().map(|&target| {
            let along_moves = self.between(cell, target);
            if !self.is_euclidean {
                return along_moves;
            }
            // A diagonal is √2 rounded down, so the true line can be a hair longer than the moves.
            let line = f64::from(cell.x.abs_diff(target.x)).hypot(cell.y.abs_diff(target.y).into());
            along_moves.min((line * self.per_long as f64) as u64)
        });
        distances.min().unwrap_or(u64::MAX)
    }
}

impl<A> Heuristic<Cell, A, Fixed> for Distance {
    #[inline(always)]
    fn estimate(&self, &cell: &Cell) -> Fixed {
        Fixed::from_billionths(match self.only {
            Some(target) => self.between(cell, target),
            None => self.to_nearest(cell),
        })
    }

    fn is_admissible(&self) -> bool {
        self.is_admissible
    }
}
