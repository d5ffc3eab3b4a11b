//! Numbering the positions of a group of tiles.
//!
//! A table has a *row* for each set of cells that the group can hold and each region in which those
//! can shut the blank. Within a row, an entry is the *order* of the tiles, read cell by cell.

use search_core::{Budget, Reason};

use super::lists::filled;
use crate::board::Board;
use crate::tiles::Direction;

/// The most tiles in a group.
pub(super) const LANES: usize = 8;
/// The cell of each tile of a group. Lanes past the group's size are ignored.
pub(super) type Cells = [i16; LANES];

/// The sets of cells between two looks at the limits.
pub(super) const STRIDE: usize = 256;

const FACTORIALS: [u16; LANES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];
const NO_ROW: u32 = u32::MAX;

/// The numbering for groups of one size on boards of one shape.
#[derive(Debug)]
pub(super) struct Index {
    pub size: usize,
    width: usize,
    cells: usize,
    /// What a cell adds to the number of a set, by how many of the set come before it.
    binomials: Box<[[u32; LANES]]>,
    /// What a tile adds to the order for each later tile that is in a later cell.
    weights: [[u16; LANES]; LANES],
    /// By set, and then by the blank's cell.
    rows: Vec<u32>,
    pub row_count: usize,
}

/// The number of ways to choose `size` of `cells`.
pub(super) fn sets(cells: usize, size: usize) -> f64 {
    (0..size).fold(1.0, |ways, n| ways * cells.saturating_sub(n) as f64 / (n + 1) as f64)
}

/// The number of orders of `size` tiles.
pub(super) fn orders(size: usize) -> usize {
    FACTORIALS[size].into()
}

impl Index {
    pub fn new(board: &Board, size: usize, budget: &mut Budget) -> Result<Self, Reason> {
        use std::array::from_fn;
        let (width, cells) = (board.width(), board.cells());
        let binomials = (0..cells).map(|cell| from_fn(|slot| sets(cell, slot + 1) as u32));
        let weight = |tile, later| if tile < later && later < size { FACTORIALS[later] } else { 0 };
        let weights = from_fn(|tile| from_fn(|later| weight(tile, later)));
        let mut rows = filled(budget, sets(cells, size) as usize * cells, NO_ROW)?;
        let binomials = binomials.collect();
        let mut index = Self { size, width, cells, binomials, weights, rows: vec![], row_count: 0 };
        let mut open = Vec::new();
        for (number, (set, regions)) in index.each_set().zip(rows.chunks_mut(cells)).enumerate() {
            if number % STRIDE == 0 {
                budget.check()?;
            }
            for seed in 0..cells {
                let mut reach = |cell: usize, open: &mut Vec<usize>| {
                    if regions[cell] == NO_ROW && !set[..size].contains(&(cell as i16)) {
                        regions[cell] = index.row_count as u32;
                        open.push(cell);
                    }
                };
                reach(seed, &mut open);
                let is_new = !open.is_empty();
                while let Some(cell) = open.pop() {
                    index.neighbours(cell).for_each(|next| reach(next, &mut open));
                }
                index.row_count += usize::from(is_new);
            }
        }
        Ok(Self { rows, ..index })
    }

    /// Every set of cells, sorted, in the order of their numbers.
    pub fn each_set(&self) -> impl Iterator<Item = Cells> + use<> {
        let (size, cells) = (self.size, self.cells as i16);
        let first: Cells = std::array::from_fn(|lane| lane as i16);
        std::iter::successors(Some(first), move |set| {
            let end = |lane: usize| if lane + 1 < size { set[lane + 1] } else { cells };
            let lane = (0..size).find(|&lane| set[lane] + 1 < end(lane))?;
            let mut next = *set;
            next[lane] += 1;
            next[..lane].copy_from_slice(&first[..lane]);
            Some(next)
        })
    }

    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        Direction::ALL
            .into_iter()
            .filter_map(move |way| way.neighbour(cell, self.width, self.cells))
    }

    /// How many tiles of the group come before each, and the number of that order.
    #[inline(always)]
    pub fn sort(&self, cells: &Cells) -> ([u16; LANES], usize) {
        // Every pair is compared, because that takes one vector instruction for each tile.
        let (mut slots, mut order) = ([0; LANES], [0; LANES]);
        for (&cell, weights) in cells.iter().zip(&self.weights).take(self.size) {
            for lane in 0..LANES {
                let is_later = u16::from(cells[lane] > cell);
                slots[lane] += is_later;
                order[lane] += is_later.wrapping_neg() & weights[lane];
            }
        }
        (slots, order.iter().sum::<u16>().into())
    }

    /// The row and the order of a position.
    #[inline(always)]
    pub fn locate(&self, cells: &Cells, blank: usize) -> (usize, usize) {
        let (slots, order) = self.sort(cells);
        let terms = cells.iter().zip(slots).take(self.size);
        let set: u32 =
            terms.map(|(&cell, slot)| self.binomials[cell as usize][slot as usize % LANES]).sum();
        (self.rows[set as usize * self.cells + blank] as usize, order)
    }

    /// The row of a set's number and a cell, unless the set holds that cell.
    pub fn row(&self, set: usize, blank: usize) -> Option<usize> {
        Some(self.rows[set * self.cells + blank]).filter(|&row| row != NO_ROW).map(|n| n as usize)
    }

    /// What becomes of each order when the tile in slot `from` goes to slot `to`.
    pub fn reorder(&self, from: usize, to: usize) -> Box<[u16]> {
        let moved = |order: u16| {
            let mut tiles = smallvec::SmallVec::<[usize; LANES]>::new();
            for (tile, weight) in FACTORIALS[..self.size].iter().enumerate() {
                tiles.insert(usize::from(order / weight) % (tile + 1), tile);
            }
            let tile = tiles.remove(from);
            tiles.insert(to, tile);
            let mut cells = Cells::default();
            tiles.into_iter().zip(0..).for_each(|(tile, slot)| cells[tile] = slot);
            self.sort(&cells).1 as u16
        };
        (0..FACTORIALS[self.size]).map(moved).collect()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.rows)
    }
}
