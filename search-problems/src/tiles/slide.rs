//! The moves of a sliding-tile puzzle.

use std::fmt;

use crate::board::Board;

/// Where the blank goes. Actions come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// To the row above.
    Up,
    /// To the column before.
    Left,
    /// To the column after.
    Right,
    /// To the row below.
    Down,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// The direction that undoes this one.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    /// The cell next to `cell`, unless that is off the board.
    pub(super) fn neighbour(self, cell: usize, width: usize, cells: usize) -> Option<usize> {
        match self {
            Self::Up => cell.checked_sub(width),
            Self::Left => (!cell.is_multiple_of(width)).then(|| cell - 1),
            Self::Right => Some(cell + 1).filter(|next| !next.is_multiple_of(width)),
            Self::Down => Some(cell + width).filter(|&next| next < cells),
        }
    }
}

/// One move: the blank changes places with a tile next to it.
// Beside the direction, the byte holds the cell that the blank reaches, if that is below
// `KNOWN_CELLS`. Successors and estimates are then looked up by it, with no search for the blank.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slide(u8);

impl Slide {
    pub(super) const KNOWN_CELLS: usize = 64;

    pub(super) fn new(direction: Direction, to: usize) -> Self {
        Self(((to % Self::KNOWN_CELLS) << 2) as u8 | direction as u8)
    }

    #[inline]
    pub(super) fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// Where the blank goes. The tile goes the opposite way.
    #[inline]
    pub fn direction(self) -> Direction {
        Direction::ALL[self.index() % 4]
    }

    /// The cell that the blank reaches, on a board of at most `KNOWN_CELLS`.
    #[inline]
    pub(super) fn to(self) -> usize {
        self.index() / 4
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Slide {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(["blank up", "blank left", "blank right", "blank down"][self.direction() as usize])
    }
}

impl fmt::Debug for Slide {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.direction().fmt(out)
    }
}

/// The slides open to the blank in one cell, in 16 bits each: the direction, the cell that it reaches, and a
/// set bit. A loop over them then needs a single register.
#[derive(Clone, Copy, Debug)]
pub(super) struct LegalSlides(u64);

impl LegalSlides {
    pub fn new(board: &Board, cell: usize, except: Option<Direction>) -> Self {
        let ways = Direction::ALL.into_iter().filter(|&way| Some(way) != except);
        let slides = ways.filter_map(|way| {
            let to = way.neighbour(cell, board.width(), board.cells())?;
            Some(1 << 15 | (to as u64) << 2 | way as u64)
        });
        Self(slides.rfold(0, |later, slide| later << 16 | slide))
    }

    /// Each slide, and the cell that it reaches.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = (Slide, usize)> {
        let Self(mut rest) = self;
        std::iter::from_fn(move || {
            let first =
                (rest != 0).then_some((Slide(rest as u8), rest as usize / 4 % Board::MOST_CELLS));
            rest >>= 16;
            first
        })
    }
}
