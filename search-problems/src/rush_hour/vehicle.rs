//! A vehicle in its lane, and its moves.

use std::fmt::{self, Display};
use std::ops::Range;

use super::SIDE;

/// A set of cells, one bit each in reading order.
pub(super) type Cells = u64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Vehicle {
    pub letter: u8,
    /// Its offset at the far end of its lane.
    pub last: u8,
    /// The difference between the numbers of neighbouring cells in its lane.
    stride: u8,
    /// Its cells at offset 0.
    home: Cells,
}

impl Vehicle {
    /// The vehicle that covers `cells` and its offset, if they are an unbroken line of two or more.
    pub fn covering(letter: u8, cells: Cells) -> Option<(Self, u8)> {
        let (first, length) = (cells.trailing_zeros() as u8, cells.count_ones() as u8);
        let last = SIDE.checked_sub(length).filter(|_| length >= 2)?;
        [(1, first % SIDE), (SIDE, first / SIDE)].into_iter().find_map(|(stride, offset)| {
            let line = (0..length).fold(0, |line: Cells, step| line | 1 << (step * stride));
            let vehicle = Self { letter, last, stride, home: line << (first - offset * stride) };
            (offset <= last && vehicle.cells(offset) == cells).then_some((vehicle, offset))
        })
    }

    pub fn is_horizontal(&self) -> bool {
        self.stride == 1
    }

    #[inline]
    pub fn cells(&self, offset: u8) -> Cells {
        self.home << (offset * self.stride)
    }

    /// The offsets that it can slide to from `offset`, that one included.
    #[inline]
    pub fn range(&self, offset: u8, taken: Cells) -> Range<u8> {
        let others = taken ^ self.cells(offset);
        let (mut low, mut high) = (offset, offset);
        while low > 0 && self.cells(low - 1) & others == 0 {
            low -= 1;
        }
        while high < self.last && self.cells(high + 1) & others == 0 {
            high += 1;
        }
        low..high + 1
    }

    #[inline]
    pub fn slide(&self, from: u8, to: u8) -> Slide {
        let distance = to as i8 - from as i8;
        Slide { letter: self.letter, is_horizontal: self.is_horizontal(), distance }
    }
}

/// One move. It reads as `B up 2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slide {
    pub(super) letter: u8,
    is_horizontal: bool,
    distance: i8,
}

impl Slide {
    /// The letter of the vehicle that moves.
    pub fn vehicle(self) -> char {
        self.letter.into()
    }

    /// The cells that it moves: right or down if positive, and otherwise left or up.
    pub fn distance(self) -> i8 {
        self.distance
    }
}

impl Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ways = if self.is_horizontal { ["left", "right"] } else { ["up", "down"] };
        let way = ways[usize::from(self.distance > 0)];
        write!(f, "{} {way} {}", self.vehicle(), self.distance.abs())
    }
}
