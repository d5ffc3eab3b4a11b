//! The grid itself: walls, water, prices, and the moves open in each cell.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use search_core::Fixed;
use search_core::problem::{Change, ChangeLog, Fingerprint};

use super::bitmaps::Bitmaps;
use super::components::Components;
use super::solver::Searchers;
use super::spans::Row;
use super::{Cell, Direction, Moves};
use crate::input::InputError;

/// What a cell is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Ground {
    Wall,
    Land,
    Water,
}

impl Ground {
    /// Whether a move from here may enter or pass `next`. A wall joins any free cell, so that the
    /// bitmaps can tell the walls at a boundary. There is no branch, so that loops are vectorised.
    #[inline(always)]
    pub fn joins(self, next: Self) -> bool {
        (next != Self::Wall) & ((self == next) | (self == Self::Wall))
    }
}

/// A rectangle of cells, each a wall or free at some price.
///
/// A free cell is land or [water](Self::set_water), and each is a wall to the other.
///
/// A move costs the price of the cell that it enters, times √2 if it is a square's diagonal. Changing a cell
/// takes constant time. A grid has at most 65,535 cells a side, and 2³⁰ in all.
#[derive(Clone, Debug)]
pub struct Grid {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) moves: Moves,
    /// Row by row with a border of walls, as are `open_moves` and `prices`.
    pub(super) ground: Vec<Ground>,
    /// The set of moves open in each cell, a bit for each [`Direction`].
    pub(super) open_moves: Vec<u8>,
    /// Empty until a price other than 1 is set.
    pub(super) prices: Vec<Fixed>,
    /// How many free cells have each price other than 1.
    pub(super) price_counts: BTreeMap<Fixed, usize>,
    /// How many have price 1.
    pub(super) plain_cells: usize,
    /// Whether any cell is water, or ever was.
    pub(super) has_water: bool,
    pub(super) log: ChangeLog<Cell>,
    /// That of the unit whose positions the cells are.
    pub(super) size: u16,

    // The rest is made when it is first needed, and kept current from then on.
    pub(super) bitmaps: OnceLock<Bitmaps>,
    pub(super) rows: Vec<OnceLock<Row>>,
    pub(super) components: Components,
    /// For twice the size, and for one less than that.
    pub(super) larger: [OnceLock<Box<Self>>; 2],
    pub(super) searchers: Searchers,
}

impl Grid {
    /// The most columns or rows.
    pub(super) const LONGEST_SIDE: usize = u16::MAX as usize;
    /// The most cells.
    const MOST_CELLS: usize = 1 << 30;

    /// A grid of free cells at price 1.
    pub fn new(width: usize, height: usize, moves: Moves) -> Result<Self, InputError> {
        Self::from_fn(width, height, moves, |_| true)
    }

    /// A grid whose cells are free at price 1 where `is_free` says so, and walls elsewhere.
    pub fn from_fn(
        width: usize,
        height: usize,
        moves: Moves,
        mut is_free: impl FnMut(Cell) -> bool,
    ) -> Result<Self, InputError> {
        let ground_at = |cell| if is_free(cell) { Ground::Land } else { Ground::Wall };
        Self::from_ground(width, height, moves, ground_at)
    }

    pub(super) fn from_ground(
        width: usize,
        height: usize,
        moves: Moves,
        mut ground_at: impl FnMut(Cell) -> Ground,
    ) -> Result<Self, InputError> {
        Self::check_size(width, height)?;
        let mut ground = vec![Ground::Wall; (width + 2) * (height + 2)];
        for (y, row) in (0..height as u16).zip(ground.chunks_mut(width + 2).skip(1)) {
            for (x, ground) in (0..width as u16).zip(&mut row[1..]) {
                *ground = ground_at(Cell::new(x, y));
            }
        }
        let mut grid = Self {
            width,
            height,
            moves,
            open_moves: vec![0; ground.len()],
            plain_cells: ground.iter().filter(|&&ground| ground != Ground::Wall).count(),
            has_water: ground.contains(&Ground::Water),
            ground,
            prices: Vec::new(),
            price_counts: BTreeMap::new(),
            bitmaps: OnceLock::new(),
            log: ChangeLog::default(),
            size: 1,
            rows: vec![OnceLock::new(); height],
            components: Components::default(),
            larger: Default::default(),
            searchers: Searchers::default(),
        };
        grid.set_moves(moves);
        Ok(grid)
    }

    /// All that a preparation depends on.
    #[cfg(feature = "cache")]
    pub(super) fn key(&self) -> impl serde::Serialize {
        (self.width, self.moves as u8, &self.ground, &self.prices)
    }

    pub(super) fn check_size(width: usize, height: usize) -> Result<(), InputError> {
        let sides = 1..=Self::LONGEST_SIDE;
        if sides.contains(&width) && sides.contains(&height) && width * height <= Self::MOST_CELLS {
            return Ok(());
        }
        Err(InputError::new(format!(
            "a grid cannot be {width} by {height}: it has 1 to {} cells a side, and at most {} in all",
            Self::LONGEST_SIDE,
            Self::MOST_CELLS
        )))
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The moves allowed.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// Whether `cell` is on the grid.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        usize::from(cell.x) < self.width && usize::from(cell.y) < self.height
    }

    /// Whether `cell` is on the grid and not a wall.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.contains(cell) && self.ground[self.index(cell)] != Ground::Wall
    }

    /// Whether `cell` is on the grid and is water.
    pub fn is_water(&self, cell: Cell) -> bool {
        self.contains(cell) && self.ground[self.index(cell)] == Ground::Water
    }

    /// The price of entering `cell`, if it is free.
    pub fn price(&self, cell: Cell) -> Option<Fixed> {
        self.is_free(cell).then(|| self.price_at(self.index(cell)))
    }

    /// Whether any free cell has a price other than 1.
    #[inline]
    pub fn has_terrain(&self) -> bool {
        !self.price_counts.is_empty()
    }

    /// Whether the cells are squares without terrain, so that a move costs its length.
    #[inline]
    pub(super) fn is_uniform(&self) -> bool {
        !self.has_terrain() && self.moves != Moves::Six
    }

    /// Fails on hexagons, which `what` does not suit.
    pub(super) fn check_square(&self, what: &str) -> Result<(), InputError> {
        match self.moves {
            Moves::Six => Err(InputError::new(format!("{what} needs square cells, not hexagons"))),
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn check_free(&self, cell: Cell) -> Result<(), InputError> {
        if self.is_free(cell) { Ok(()) } else { Err(self.refusal(cell)) }
    }

    #[cold]
    fn refusal(&self, cell: Cell) -> InputError {
        let named = [cell.x, cell.y].map(usize::from);
        self.check_inside(cell).err().unwrap_or_else(|| self.no_room(named))
    }

    /// The error for a cell that is not free, and has these coordinates for the user.
    pub(super) fn no_room(&self, [x, y]: [usize; 2]) -> InputError {
        InputError::new(match self.size {
            1 => format!("{x},{y} is a wall"),
            size => format!("a unit of size {size} does not fit at {x},{y}"),
        })
    }

    pub(super) fn check_inside(&self, cell: Cell) -> Result<(), InputError> {
        let (Cell { x, y }, Self { width, height, .. }) = (cell, self);
        match self.contains(cell) {
            true => Ok(()),
            false => {
                Err(InputError::new(format!("{x},{y} is outside the {width} by {height} grid")))
            }
        }
    }

    /// Every cell, row by row.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        let row = move |y| (0..self.width as u16).map(move |x| Cell::new(x, y));
        (0..self.height as u16).flat_map(row)
    }

    /// The directions in which the neighbour is free, and is of the same ground.
    pub(super) fn free_around(&self, index: usize) -> u8 {
        let own = self.ground[index];
        let bit = |way| u8::from(own.joins(self.ground[self.shift(index, way)])) * way.bit();
        Direction::ALL.into_iter().map(bit).sum()
    }

    /// About the memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        (2 + usize::from(self.bitmaps.get().is_some())) * self.ground.len()
            + size_of_val(&*self.prices)
    }

    pub(super) fn bitmaps(&self) -> &Bitmaps {
        self.bitmaps.get_or_init(|| Bitmaps::new(self))
    }

    /// The fingerprint of a problem with these goals on the grid as it is now.
    #[inline]
    pub(super) fn fingerprint(&self, goals: &[Cell]) -> Fingerprint {
        Fingerprint::new((self.width, self.height)).goals(goals).revision(self.log.revision())
    }

    /// The cells whose moves may have changed since the grid had the fingerprint `earlier`, if it knows
    /// them all: each changed cell and its neighbours.
    pub(super) fn changed_since(
        &self,
        earlier: Fingerprint,
    ) -> Option<impl Iterator<Item = (Cell, Change)>> {
        let around = |(&cell, change): (&Cell, Change)| {
            let cells =
                Direction::ALL.map(|direction| cell.step(direction)).into_iter().chain([cell]);
            cells.filter(|&cell| self.contains(cell)).map(move |cell| (cell, change))
        };
        Some(self.log.since(earlier)?.flat_map(around))
    }

    /// The lowest price of any free cell.
    #[inline]
    pub(super) fn lowest_price(&self) -> Fixed {
        let lowest = self.price_counts.keys().next().copied().unwrap_or(Fixed::ONE);
        if self.plain_cells > 0 { lowest.min(Fixed::ONE) } else { lowest }
    }

    #[inline]
    pub(super) fn stride(&self) -> usize {
        self.width + 2
    }

    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * self.stride() + (usize::from(cell.x) + self.stride() + 1)
    }

    /// The cell with this index.
    #[inline]
    pub(super) fn cell(&self, index: usize) -> Cell {
        let (index, stride) = (index as u32, self.stride() as u32);
        Cell::new((index % stride - 1) as u16, (index / stride - 1) as u16)
    }

    /// One more than the highest index.
    pub(super) fn index_count(&self) -> usize {
        self.ground.len()
    }

    /// The index of a neighbour.
    #[inline]
    pub(super) fn shift(&self, index: usize, direction: Direction) -> usize {
        let (dx, dy) = direction.offset();
        index.wrapping_add_signed(isize::from(dy) * self.stride() as isize + isize::from(dx))
    }

    #[inline]
    pub(super) fn open_moves(&self, index: usize) -> u8 {
        self.open_moves[index]
    }

    #[inline]
    pub(super) fn price_at(&self, index: usize) -> Fixed {
        self.prices.get(index).copied().unwrap_or(Fixed::ONE)
    }
}
