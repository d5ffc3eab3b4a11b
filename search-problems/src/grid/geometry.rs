//! Cells, and the moves between them.

use std::fmt;

use search_core::Fixed;

/// A column and a row, from 0 at the top left.
#[derive(Clone, Copy, Eq, PartialOrd, Ord, Hash)]
#[allow(clippy::derived_hash_with_manual_eq, reason = "equal words have equal fields")]
#[repr(align(4))] // So that a cell is copied as one word.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cell {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// The hexagon with the axial coordinates `[q, r]`, unless it is off every grid. They are the `x` and
    /// `y` of the `hexx` crate, whose offset mode for this layout is `Odd`, with pointy tops.
    pub fn from_axial([q, r]: [i32; 2]) -> Option<Self> {
        Some(Self::new(q.checked_add(r >> 1)?.try_into().ok()?, r.try_into().ok()?))
    }

    /// The [axial coordinates](Self::from_axial) of this cell as a hexagon.
    pub fn axial(self) -> [i32; 2] {
        [i32::from(self.x) - i32::from(self.y / 2), self.y.into()]
    }

    /// How far a hexagon's centre lies from that of the first, in half cells to the right.
    #[inline]
    pub(super) fn doubled_column(self) -> u32 {
        2 * u32::from(self.x) + u32::from(self.y % 2)
    }

    /// The neighbour in `direction`. A step off the left or the top gives a cell outside every grid.
    #[inline]
    pub(super) fn step(self, direction: Direction) -> Self {
        self.leap(direction, 1)
    }

    /// Stepping and comparing as one word takes a twentieth off the work of A*.
    #[inline]
    fn word(self) -> u32 {
        u32::from(self.y) << 16 | u32::from(self.x)
    }

    /// The cell so many `steps` away in `direction`, which the caller knows to be on the grid.
    #[inline]
    pub(super) fn leap(self, direction: Direction, steps: usize) -> Self {
        let word = self.word().wrapping_add(direction.stride().wrapping_mul(steps as u32));
        Self::new(word as u16, (word >> 16) as u16)
    }
}

impl PartialEq for Cell {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.word() == other.word()
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.x, self.y)
    }
}

/// A move to a neighbouring cell, by its change in column and row. Successors come in this order.
///
/// Between hexagons, a move within a column slants: see [`Moves::heading`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Left,
    Down,
    Right,
    Up,
    DownLeft,
    DownRight,
    UpRight,
    UpLeft,
}

impl Direction {
    /// Every direction, straight ones first.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [Left, Down, Right, Up, DownLeft, DownRight, UpRight, UpLeft]
    };

    /// The change in column and row.
    #[inline]
    pub const fn offset(self) -> (i16, i16) {
        const OFFSETS: &[(i16, i16); 8] =
            &[(-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)];
        OFFSETS[self as usize]
    }

    /// What a move adds to a cell as one word.
    #[inline]
    const fn stride(self) -> u32 {
        const STRIDES: &[u32; 8] = &{
            let (mut strides, mut i) = ([0; 8], 0);
            while i < 8 {
                let (dx, dy) = Direction::ALL[i].offset();
                strides[i] = (((dy as i32) << 16) + dx as i32) as u32;
                i += 1;
            }
            strides
        };
        STRIDES[self as usize]
    }

    /// The direction that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// Whether both column and row change.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }

    /// The directions an eighth of a turn to either side.
    #[inline]
    pub(super) const fn sides(self) -> [Self; 2] {
        // Diagonal i lies between straight directions i and i + 1.
        let i = self as usize % 4;
        match self.is_diagonal() {
            true => [Self::ALL[i], Self::ALL[(i + 1) % 4]],
            false => [Self::ALL[4 + (i + 3) % 4], Self::ALL[4 + i]],
        }
    }

    /// The directions in a set of moves.
    #[inline(always)]
    pub(super) fn each(mut moves: u8) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let first = (moves != 0).then(|| Self::ALL[moves.trailing_zeros() as usize]);
            moves &= moves.wrapping_sub(1);
            first
        })
    }

    /// This direction in a set of moves.
    #[inline]
    pub(super) const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// The cost of moving this way into a cell of the given price.
    #[inline]
    pub(super) const fn cost(self, price: Fixed) -> Fixed {
        const HALF_ROOT_TWO: u128 = 0xB504_F333_F9DE_6484; // In 64 binary places.
        let diagonal = (2 * price.billionths()) as u128 * HALF_ROOT_TWO;
        if self.is_diagonal() { Fixed::from_billionths((diagonal >> 64) as u64) } else { price }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names =
            ["left", "down", "right", "up", "down-left", "down-right", "up-right", "up-left"];
        f.pad(names[*self as usize])
    }
}

/// Which moves a grid allows. A diagonal costs √2, to nine decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    /// Left, down, right and up.
    Four,
    /// Also diagonals where both cells beside the move are free.
    Eight,
    /// Also diagonals where at least one cell beside the move is free.
    EightCuttingCorners,
    /// Hexagons, whose odd rows lie half a cell to the right. Every move costs the price.
    Six,
}

impl Moves {
    /// Which way a move from `cell` points on the page. Only between hexagons can that differ from its
    /// `direction`: down from an odd row, say, is down-left.
    #[inline]
    pub const fn heading(self, cell: Cell, direction: Direction) -> Direction {
        match (self, direction, cell.y % 2) {
            (Self::Six, Direction::Down, 0) => Direction::DownRight,
            (Self::Six, Direction::Down, _) => Direction::DownLeft,
            (Self::Six, Direction::Up, 0) => Direction::UpRight,
            (Self::Six, Direction::Up, _) => Direction::UpLeft,
            _ => direction,
        }
    }

    /// The cost of a move in `direction` into a cell of the given price.
    #[inline]
    pub(super) fn cost(self, direction: Direction, price: Fixed) -> Fixed {
        if self == Self::Six { price } else { direction.cost(price) }
    }

    /// The directions in which the cells of row `y` can have neighbours.
    #[inline]
    pub(super) const fn in_row(self, y: u16) -> u8 {
        match (self, y % 2) {
            (Self::Six, 0) => 0xF | Direction::DownLeft.bit() | Direction::UpLeft.bit(),
            (Self::Six, _) => 0xF | Direction::DownRight.bit() | Direction::UpRight.bit(),
            _ => !0,
        }
    }

    /// The moves allowed from a cell, given the set of directions in which it has a free neighbour.
    #[inline]
    pub(super) fn allowed(self, free: u8) -> u8 {
        let straight = free & 0xF;
        // Diagonal i lies between straight directions i and i + 1.
        let next = straight >> 1 | straight << 3;
        let clear = match self {
            Self::Four => 0,
            Self::Eight => straight & next,
            Self::EightCuttingCorners => straight | next,
            Self::Six => 0xF,
        };
        straight | free & clear << 4
    }
}
