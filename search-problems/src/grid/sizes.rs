//! Units of several cells. The positions where one fits are a grid of their own, its configuration space,
//! so every solver serves every size.
//!
//! A square is the union of four squares of half its side, rounded up. So each size is derived from that
//! one, and a change takes a constant time for each position that it affects.

use search_core::Fixed;

use super::cells::Ground;
use super::{Cell, Grid};
use crate::input::InputError;

impl Grid {
    /// This grid as a unit of `size` by `size` cells finds it. A cell is free if the unit fits with its top
    /// left there, all on land or all on water, and has the price of the dearest cell covered.
    ///
    /// The first call for a size takes time and memory for every cell. From then on it is free, and the
    /// result follows each change.
    ///
    /// ```
    /// use search_problems::grid::{Cell, Grid, Moves};
    ///
    /// let mut grid = Grid::new(9, 3, Moves::Eight)?;
    /// grid.set_wall(Cell::new(4, 1))?;
    /// let (from, to) = (Cell::new(0, 0), Cell::new(7, 0));
    /// assert!(grid.path(from, to)?.is_some());
    /// assert!(grid.for_size(2)?.path(from, to)?.is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn for_size(&self, size: u16) -> Result<&Self, InputError> {
        let (width, height) = (self.width, self.height);
        if size == self.size {
            return Ok(self);
        }
        self.check_square("a unit of several cells")?;
        if self.size != 1 {
            Err(InputError::new(format!("this grid is already for size {}", self.size)))
        } else if size == 0 || usize::from(size) > width.min(height) {
            Err(InputError::new(format!(
                "no unit of size {size} fits a grid of {width} by {height}"
            )))
        } else {
            let half = self.for_size(size.div_ceil(2))?;
            Ok(half.larger[usize::from(size % 2)].get_or_init(|| half.enlarged(size).into()))
        }
    }

    /// The size of the unit that this grid is [for](Self::for_size), at first 1.
    pub fn size(&self) -> u16 {
        self.size
    }

    fn enlarged(&self, size: u16) -> Self {
        let ground_at = |cell| self.covered(cell, size).0;
        let larger = Self::from_ground(self.width, self.height, self.moves, ground_at);
        let mut larger = Self { size, ..larger.expect("it is as large as this grid") };
        if self.has_terrain() {
            self.cells().for_each(|cell| self.derive(&mut larger, cell));
        }
        larger
    }

    /// The ground and the price under a unit of a `size` that is derived from this grid's.
    #[inline]
    fn covered(&self, cell: Cell, size: u16) -> (Ground, Fixed) {
        let offset = size / 2;
        let last = Cell::new(cell.x.saturating_add(offset), cell.y.saturating_add(offset));
        if !self.contains(last) {
            return (Ground::Wall, Fixed::ONE);
        }
        let quarters = [cell, Cell::new(last.x, cell.y), Cell::new(cell.x, last.y), last];
        let quarters = quarters.map(|quarter| self.index(quarter));
        let ground = self.ground[quarters[0]];
        let is_whole = quarters.iter().all(|&index| self.ground[index] == ground);
        let price = quarters.map(|index| self.price_at(index)).into_iter().max();
        (if is_whole { ground } else { Ground::Wall }, price.unwrap_or(Fixed::ONE))
    }

    fn derive(&self, larger: &mut Self, cell: Cell) {
        let (ground, price) = self.covered(cell, larger.size);
        larger.set(cell, ground, price).expect("the cell is on the grid");
    }

    /// Passes the change of `cell` on to the larger sizes that are in use.
    #[inline]
    pub(super) fn update_larger(&mut self, cell: Cell) {
        for slot in 0..self.larger.len() {
            let Some(mut larger) = self.larger[slot].take() else { continue };
            let offset = larger.size / 2;
            for y in [cell.y, cell.y.saturating_sub(offset)] {
                for x in [cell.x, cell.x.saturating_sub(offset)] {
                    self.derive(&mut larger, Cell::new(x, y));
                }
            }
            self.larger[slot] = larger.into();
        }
    }
}
