//! How far a piece is from its goal cell.

use super::{Board, Packing};

/// A measure of distance between cells. A heuristic sums it over the pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Metric {
    /// Rows plus columns apart. The strongest of the three.
    #[default]
    Manhattan,
    /// The straight line.
    Euclidean,
    /// 1 for a piece that is not in its goal cell.
    Misplaced,
}

impl Metric {
    /// The square of the distance, which is a whole number in every metric.
    fn squared(self, rows: usize, columns: usize) -> usize {
        match self {
            Self::Manhattan => (rows + columns).pow(2),
            Self::Euclidean => rows.pow(2) + columns.pow(2),
            Self::Misplaced => usize::from(rows + columns > 0),
        }
    }
}

/// The distance between any two cells, in a table that grows only as the board does.
#[derive(Clone, Debug)]
pub(crate) struct Distances {
    /// Each cell's index in a board almost twice as wide, where no two offsets differ alike.
    places: Box<[u16]>,
    by_offset: Box<[u64]>,
}

impl Distances {
    /// `root` turns a squared distance into the value to keep.
    pub fn new(board: &Board, metric: Metric, root: impl Fn(u64) -> u64) -> Self {
        let (width, height) = (board.width(), board.height());
        let stride = 2 * width - 1;
        let places = (0..board.cells()).map(|cell| (cell / width * stride + cell % width) as u16);
        let by_offset = (0..(height - 1) * stride + width).map(|offset| {
            let shifted = offset + width - 1;
            root(metric.squared(shifted / stride, (shifted % stride).abs_diff(width - 1)) as u64)
        });
        Self { places: places.collect(), by_offset: by_offset.collect() }
    }

    /// The distance of `piece` from home, when it is in `cell`.
    #[inline]
    pub fn of(&self, piece: usize, cell: usize) -> u64 {
        self.by_offset[usize::from(self.places[piece].abs_diff(self.places[cell]))]
    }

    /// The sum over every piece but `except`.
    #[inline]
    pub fn sum(&self, state: &impl Packing, except: Option<usize>) -> u64 {
        let pieces = (0..self.places.len()).map(|cell| (state.piece(cell), cell));
        pieces
            .filter(|&(piece, _)| Some(piece) != except)
            .map(|(piece, cell)| self.of(piece, cell))
            .sum()
    }
}
