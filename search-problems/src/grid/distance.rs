//! The heuristics of a grid: distances that ignore walls.

use std::marker::PhantomData;

use search_core::problem::Fingerprint;
use search_core::{Cost, Fixed, Heuristic};

use super::kd_tree::KdTree;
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
    /// The fewest moves between hexagons. Exact on an empty grid of six moves, and too high with eight.
    Hexagonal,
}

impl Moves {
    /// The metric that is exact on an empty grid, and so the strongest that is admissible.
    #[inline]
    pub fn metric(self) -> Metric {
        match self {
            Self::Four => Metric::Manhattan,
            Self::Six => Metric::Hexagonal,
            Self::Eight | Self::EightCuttingCorners => Metric::Octile,
        }
    }
}

/// The distance to the nearest goal, made by [`GridProblem::distance`](super::GridProblem::distance).
///
/// It borrows the grid, since lower prices or more moves would make it overestimate:
///
/// ```compile_fail,E0502
/// # use search_problems::grid::{Cell, Grid, Moves};
/// let mut grid = Grid::new(9, 9, Moves::Four).unwrap();
/// let stale = grid.problem([], [Cell::new(8, 8)]).unwrap().heuristic();
/// grid.set_price(Cell::new(4, 4), 0.5).unwrap();
/// drop(stale);
/// ```
#[derive(Clone, Debug)]
pub struct Distance<'a> {
    grid: PhantomData<&'a Grid>,
    targets: KdTree,
    shortcut: Shortcut,
    /// The distance is `per_long`·max(dx, dy) + `per_short`·min(dx, dy), in billionths.
    per_long: u64,
    per_short: u64,
    metric: Metric,
    is_admissible: bool,
    made_for: Fingerprint,
}

/// The usual cases of one target, which need no tree and no square root.
#[derive(Clone, Copy, Debug)]
enum Shortcut {
    Square(Cell),
    Hexagon(Cell),
    None,
}

impl<'a> Distance<'a> {
    #[inline]
    pub(super) fn strongest(grid: &'a Grid, targets: Cells) -> Self {
        Self::new(grid, grid.moves().metric(), targets)
    }

    #[inline]
    pub(super) fn new(grid: &'a Grid, metric: Metric, targets: Cells) -> Self {
        let price = grid.lowest_price();
        let per_short = match metric {
            Metric::Manhattan => price,
            Metric::Octile | Metric::Euclidean => Direction::UpLeft.cost(price).minus(price),
            Metric::Chebyshev | Metric::Hexagonal => Fixed::ZERO,
        };
        Self {
            shortcut: match (&*targets, metric) {
                (&[only], Metric::Hexagonal) => Shortcut::Hexagon(only),
                (&[only], _) if metric != Metric::Euclidean => Shortcut::Square(only),
                _ => Shortcut::None,
            },
            made_for: grid.fingerprint(&targets),
            targets: KdTree::new(targets),
            grid: PhantomData,
            per_long: price.billionths(),
            per_short: per_short.billionths(),
            metric,
            is_admissible: match metric {
                Metric::Manhattan => grid.moves() == Moves::Four,
                Metric::Hexagonal => matches!(grid.moves(), Moves::Four | Moves::Six),
                Metric::Octile | Metric::Euclidean => grid.moves() != Moves::Six,
                Metric::Chebyshev => true,
            },
        }
    }

    /// The same distance, for a search backwards whose goals are the targets.
    pub(super) fn reversed(self) -> Self {
        Self { made_for: self.made_for.reversed(), ..self }
    }

    #[inline]
    fn between(&self, a: Cell, b: Cell) -> u64 {
        let (dx, dy) = (u64::from(a.x.abs_diff(b.x)), u64::from(a.y.abs_diff(b.y)));
        self.per_long * dx.max(dy) + self.per_short * dx.min(dy)
    }

    /// Each move to another row also goes half a cell across.
    #[inline]
    fn between_hexagons(&self, a: Cell, b: Cell) -> u64 {
        let (across, down) = (a.doubled_column().abs_diff(b.doubled_column()), a.y.abs_diff(b.y));
        self.per_long * u64::from(across.midpoint(down.into()).max(down.into()))
    }

    #[cold]
    fn to_nearest(&self, cell: Cell) -> u64 {
        if self.metric == Metric::Hexagonal {
            return self.targets.least(cell, |target| self.between_hexagons(cell, target));
        } else if self.metric != Metric::Euclidean {
            return self.targets.least(cell, |target| self.between(cell, target));
        }
        self.targets.least(cell, |target| {
            let [dx, dy] = [cell.x.abs_diff(target.x), cell.y.abs_diff(target.y)].map(f64::from);
            // A diagonal is √2 rounded down, so the true line can be a hair longer than the moves.
            self.between(cell, target)
                .min(((dx * dx + dy * dy).sqrt() * self.per_long as f64) as u64)
        })
    }
}

impl<A> Heuristic<Cell, A, Fixed> for Distance<'_> {
    #[inline(always)]
    fn estimate(&self, &cell: &Cell) -> Fixed {
        Fixed::from_billionths(match self.shortcut {
            Shortcut::Square(target) => self.between(cell, target),
            Shortcut::Hexagon(target) => self.between_hexagons(cell, target),
            Shortcut::None => self.to_nearest(cell),
        })
    }

    fn is_admissible(&self) -> bool {
        self.is_admissible
    }

    fn made_for(&self) -> Option<Fingerprint> {
        Some(self.made_for)
    }
}
