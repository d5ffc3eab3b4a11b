//! The grid itself: walls, water, prices, and the moves open in each cell.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use search_core::problem::{Change, ChangeLog, Fingerprint};
use search_core::{Cost, Fixed};

use super::bitmaps::Bitmaps;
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
    fn joins(self, next: Self) -> bool {
        (next != Self::Wall) & ((self == next) | (self == Self::Wall))
    }
}

/// A rectangle of cells, each a wall or free at some price.
///
/// A free cell is land or [water](Self::set_water), and each is a wall to the other.
///
/// A move costs the price of the cell that it enters, times √2 if it is diagonal. Changing a cell
/// takes constant time. A grid has at most 65,535 cells a side, and 2³⁰ in all.
#[derive(Clone, Debug)]
pub struct Grid {
    width: usize,
    height: usize,
    moves: Moves,
    /// Row by row with a border of walls, as are `open_moves` and `prices`.
    ground: Vec<Ground>,
    /// The set of moves open in each cell, a bit for each [`Direction`].
    open_moves: Vec<u8>,
    /// Empty until a price other than 1 is set.
    prices: Vec<Fixed>,
    /// How many free cells have each price other than 1.
    price_counts: BTreeMap<Fixed, usize>,
    /// How many have price 1.
    plain_cells: usize,
    /// Made for the first jump point search, and kept current from then on.
    bitmaps: OnceLock<Bitmaps>,
    log: ChangeLog<Cell>,
}

impl Grid {
    /// The most columns or rows.
    pub(super) const LONGEST_SIDE: usize = u16::MAX as usize;
    /// The most cells.
    const MOST_CELLS: usize = 1 << 30;
    /// The highest price of a cell.
    const HIGHEST_PRICE: f64 = 100_000.0;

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
            ground,
            prices: Vec::new(),
            price_counts: BTreeMap::new(),
            bitmaps: OnceLock::new(),
            log: ChangeLog::default(),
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

    /// Whether every free cell has price 1.
    #[inline]
    pub(super) fn is_uniform(&self) -> bool {
        self.price_counts.is_empty()
    }

    /// Changes the moves allowed, in time that grows with the number of cells.
    pub fn set_moves(&mut self, moves: Moves) {
        self.moves = moves;
        self.log.reset();
        self.bitmaps.take();
        (1..=self.height).for_each(|row| self.refresh(row, 1, self.width));
    }

    /// Makes `cell` a wall.
    pub fn set_wall(&mut self, cell: Cell) -> Result<(), InputError> {
        self.set(cell, Ground::Wall, Fixed::ONE)
    }

    /// Makes `cell` free land, at price 1.
    pub fn set_free(&mut self, cell: Cell) -> Result<(), InputError> {
        self.set(cell, Ground::Land, Fixed::ONE)
    }

    /// Makes `cell` water, at price 1. Water joins only water, as `W` does in a Moving AI map.
    pub fn set_water(&mut self, cell: Cell) -> Result<(), InputError> {
        self.set(cell, Ground::Water, Fixed::ONE)
    }

    /// Makes `cell` free land, at a price from 0 to 100,000, kept to nine decimals.
    pub fn set_price(&mut self, cell: Cell, price: f64) -> Result<(), InputError> {
        self.set(cell, Ground::Land, Self::check_price(price)?)
    }

    pub(super) fn check_price(price: f64) -> Result<Fixed, InputError> {
        let fault = match price {
            0.0 | 1e-9..=Self::HIGHEST_PRICE => return Ok(Fixed::from_f64(price)),
            ..0.0 => "negative".into(),
            _ => format!("neither 0 nor between 0.000000001 and {}", Self::HIGHEST_PRICE),
        };
        Err(InputError::new(format!("the terrain cost {price} is {fault}")))
    }

    /// Copies the cells of `patch`, with its top left at `corner`. That is several times faster than
    /// setting each.
    pub fn paste(&mut self, patch: &Self, corner: Cell) -> Result<(), InputError> {
        let last = self.last_cell(patch, corner)?;
        if 4 * patch.ground.len() > self.ground.len() {
            self.bitmaps.take();
        }
        let mut has_changed = false;
        patch.cells().for_each(|cell| {
            let (index, cell) =
                (patch.index(cell), Cell::new(corner.x + cell.x, corner.y + cell.y));
            has_changed |= self.put(cell, patch.ground[index], patch.price_at(index));
        });
        if has_changed {
            self.refresh_around(corner, last);
        }
        Ok(())
    }

    /// Where the bottom right of `patch` would lie, if that is on the grid.
    pub(super) fn last_cell(&self, patch: &Self, corner: Cell) -> Result<Cell, InputError> {
        let far = |first: u16, length: usize| first.saturating_add(length as u16 - 1);
        let last = Cell::new(far(corner.x, patch.width), far(corner.y, patch.height));
        let does_not_fit =
            |error: InputError| InputError::new(format!("the patch's corner {}", error.cause));
        self.check_inside(last).map(|()| last).map_err(does_not_fit)
    }

    pub(super) fn set(
        &mut self,
        cell: Cell,
        ground: Ground,
        price: Fixed,
    ) -> Result<(), InputError> {
        self.check_inside(cell)?;
        if self.put(cell, ground, price) {
            self.refresh_around(cell, cell);
        }
        Ok(())
    }

    /// Changes a cell but not the moves around it, and says whether its ground is another.
    #[inline]
    fn put(&mut self, cell: Cell, ground: Ground, price: Fixed) -> bool {
        let price = (ground != Ground::Wall).then_some(price);
        let (index, old) = (self.index(cell), self.price(cell));
        let is_same_ground = std::mem::replace(&mut self.ground[index], ground) == ground;
        if is_same_ground && old == price {
            return false;
        }
        let is_rise = price.is_none() || is_same_ground && old < price;
        self.log.record(cell, if is_rise { Change::Rise } else { Change::Any });
        if let Some(old) = old
            && let Some(count) = self.price_counts.get_mut(&old)
        {
            *count -= 1;
            if *count == 0 {
                self.price_counts.remove(&old);
            }
        }
        if let Some(price) = price.filter(|&price| price != Fixed::ONE) {
            *self.price_counts.entry(price).or_default() += 1;
            self.prices.resize(self.ground.len(), Fixed::ONE);
        }
        if let Some(stored) = self.prices.get_mut(index) {
            *stored = price.unwrap_or(Fixed::ONE);
        }
        self.plain_cells += usize::from(price == Some(Fixed::ONE));
        self.plain_cells -= usize::from(old == Some(Fixed::ONE));
        !is_same_ground
    }

    /// Works out the moves in a rectangle of cells and around it.
    fn refresh_around(&mut self, first: Cell, last: Cell) {
        let wider = |first: u16, last: u16, length: usize| {
            first.saturating_sub(1)..(usize::from(last) + 2).min(length) as u16
        };
        let (columns, rows) =
            (wider(first.x, last.x, self.width), wider(first.y, last.y, self.height));
        for y in rows.clone() {
            self.refresh(usize::from(y) + 1, usize::from(columns.start) + 1, columns.end.into());
        }
        if let Some(mut bitmaps) = self.bitmaps.take() {
            rows.for_each(|y| columns.clone().for_each(|x| bitmaps.refresh(self, Cell::new(x, y))));
            self.bitmaps = bitmaps.into();
        }
    }

    #[inline]
    pub(super) fn check_free(&self, cell: Cell) -> Result<(), InputError> {
        if self.is_free(cell) { Ok(()) } else { Err(self.refusal(cell)) }
    }

    #[cold]
    fn refusal(&self, cell: Cell) -> InputError {
        let wall = || InputError::new(format!("{},{} is a wall", cell.x, cell.y));
        self.check_inside(cell).err().unwrap_or_else(wall)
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

    /// Works out the open moves of a run of cells. Rows and columns count the border.
    fn refresh(&mut self, row: usize, first: usize, last: usize) {
        let (start, length) = (row * self.stride() + first, last + 1 - first);
        let neighbours = Direction::ALL.map(|direction| self.shift(start, direction));
        let neighbours = neighbours.map(|first| &self.ground[first..][..length]);
        let (own, open) =
            (&self.ground[start..][..length], &mut self.open_moves[start..][..length]);
        // A loop for each direction, so that they are vectorised.
        open.fill(0);
        for (neighbours, bit) in neighbours.into_iter().zip(0..) {
            for ((free, own), &next) in open.iter_mut().zip(own).zip(neighbours) {
                *free |= u8::from(own.joins(next)) << bit;
            }
        }
        let moves = self.moves;
        open.iter_mut().for_each(|free| *free = moves.allowed(*free));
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
    fn stride(&self) -> usize {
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
