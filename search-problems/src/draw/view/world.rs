//! The maps that states lie on.

use super::Network;
use crate::grid::Direction;

/// What a search is drawn over.
#[derive(Clone, Debug)]
pub enum World {
    /// Places and the links between them. A state lies at the place that has its name.
    Network(Network),
    /// Squares or hexagons. A state lies in its [`cell`](super::View::cell).
    Grid(Grid),
}

/// Cells are `[column, row]` from 0 at the top left.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// The cells in a row.
    pub width: usize,
    /// Each cell, row by row.
    pub ground: Vec<Ground>,
    /// The cost of entering each kind of [priced](Ground::priced) cell, lowest first.
    pub prices: Vec<f64>,
    /// The cells to mark as starts.
    pub starts: Vec<[usize; 2]>,
    /// The cells to mark as goals.
    pub goals: Vec<[usize; 2]>,
    /// Whether the axes count from 1 at the bottom left.
    pub counts_upwards: bool,
    /// Whether the cells are hexagons, whose odd rows lie half a cell to the right.
    pub is_hexagonal: bool,
    /// The side of a unit that covers several squares, of which its cell is the top left. Its ends are
    /// outlined, and its path runs through its centre.
    pub unit_size: Option<usize>,
    /// An arrow for each cell, row by row, as of a flow field, or none at all. Each is a
    /// [heading](crate::grid::Moves::heading). A picture and a sketch show them.
    pub arrows: Vec<Option<Direction>>,
}

/// What a cell of a [`Grid`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Ground(u8);

impl Ground {
    /// A cell that cannot be entered.
    pub const WALL: Self = Self(0);
    /// A plain cell.
    pub const FREE: Self = Self(1);
    /// A cell drawn with waves.
    pub const WATER: Self = Self(2);
    /// The most kinds of priced cells that are told apart.
    pub const MOST_PRICES: usize = 253;

    /// A cell that costs `prices[kind]`.
    pub fn priced(kind: usize) -> Self {
        Self(kind.min(Self::MOST_PRICES - 1) as u8 + 3)
    }
}

impl Grid {
    pub(in crate::draw) fn height(&self) -> usize {
        self.ground.len().checked_div(self.width).unwrap_or(0)
    }

    /// The half cells by which a row lies to the right.
    pub(in crate::draw) fn shift(&self, row: usize) -> usize {
        usize::from(self.is_hexagonal) * (row % 2)
    }

    pub(in crate::draw) fn arrow(&self, index: usize) -> Option<Direction> {
        *self.arrows.get(index)?
    }

    /// The position of a cell in `ground`, if it is on the grid.
    pub(in crate::draw) fn index(&self, [column, row]: [usize; 2]) -> Option<usize> {
        (column < self.width && row < self.height()).then(|| row * self.width + column)
    }

    /// What the axes call a column and a row.
    pub(in crate::draw) fn coordinates(&self, [column, row]: [usize; 2]) -> [usize; 2] {
        if self.counts_upwards { [column + 1, self.height() - row] } else { [column, row] }
    }
}
