//! Changing a grid, and keeping current all that is derived from its cells.

use search_core::problem::Change;
use search_core::{Cost, Fixed};

use super::cells::Ground;
use super::{Cell, Direction, Grid, Moves};
use crate::input::InputError;

impl Grid {
    /// The highest price of a cell.
    const HIGHEST_PRICE: f64 = 100_000.0;

    /// Changes the moves allowed, in time that grows with the number of cells.
    pub fn set_moves(&mut self, moves: Moves) {
        self.moves = moves;
        self.log.reset();
        self.bitmaps.take();
        self.components.forget();
        self.larger = Default::default();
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
        Self::check_amount(price, "terrain cost")
    }

    pub(super) fn check_amount(amount: f64, what: &str) -> Result<Fixed, InputError> {
        let fault = match amount {
            0.0 | 1e-9..=Self::HIGHEST_PRICE => return Ok(Fixed::from_f64(amount)),
            ..0.0 => "negative".into(),
            _ => format!("neither 0 nor between 0.000000001 and {}", Self::HIGHEST_PRICE),
        };
        Err(InputError::new(format!("the {what} {amount} is {fault}")))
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
        // One on whom a wall falls can step out of it onto either ground.
        self.has_water |= ground == Ground::Water;
        let is_rise = if price.is_none() { !self.has_water } else { is_same_ground && old < price };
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
        if !is_same_ground {
            self.rows[usize::from(cell.y)].take();
            self.components.forget();
        }
        self.update_larger(cell);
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
        let (moves, in_row) = (self.moves, self.moves.in_row(row as u16 - 1));
        open.iter_mut().for_each(|free| *free = moves.allowed(*free & in_row));
    }
}
