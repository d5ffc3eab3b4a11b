//! A perfect hash of the positions of a group of tiles.
//!
//! A table has a *block* for each set of cells that the group can hold and each region in which those
//! can shut the blank. Within a block, an entry is the *order* of the tiles, read cell by cell.
//! Sets are numbered by the combinatorial number system, and orders by their Lehmer code. The *rank*
//! of a tile is the number of the group's tiles in earlier cells.

use search_core::{Budget, Reason};

use super::lists::{filled, reserve};
use crate::board::Board;
use crate::tiles::Direction;

/// The most tiles in a group.
pub(super) const MOST_TILES: usize = 8;
/// The cell of each tile of a group. Items past the group's size are ignored.
pub(super) type Cells = [i16; MOST_TILES];

/// The sets of cells between two looks at the limits.
pub(super) const SETS_PER_CHECK: usize = 256;

const FACTORIALS: [u16; MOST_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];
const NO_REGION: u8 = u8::MAX;

/// The numbering for groups of one size on boards of one shape.
#[derive(Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Index {
    pub size: usize,
    width: usize,
    cells: usize,
    /// What a cell adds to the number of a set, by how many of the set come before it.
    binomials: Box<[[u32; MOST_TILES]]>,
    /// What a tile adds to the order for each later tile that is in a later cell.
    weights: [[u16; MOST_TILES]; MOST_TILES],
    /// By set, its first block, and a bit for each cell, modulo 32, that is in a later one. Most
    /// look-ups then need no `regions`, which are too large for the processor's cache.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    firsts: Vec<[u32; 2]>,
    /// By set, and then by the blank's cell, which of the set's blocks it is in.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    regions: Vec<u8>,
    pub block_count: usize,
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
        let binomials = (0..cells).map(|cell| from_fn(|rank| sets(cell, rank + 1) as u32));
        let weight = |tile, later| if tile < later && later < size { FACTORIALS[later] } else { 0 };
        let weights = from_fn(|tile| from_fn(|later| weight(tile, later)));
        let mut firsts = reserve(budget, sets(cells, size) as usize)?;
        let mut regions = filled(budget, sets(cells, size) as usize * cells, NO_REGION)?;
        let binomials = binomials.collect();
        let mut index = Self {
            size,
            width,
            cells,
            binomials,
            weights,
            firsts: vec![],
            regions: vec![],
            block_count: 0,
        };
        let mut open = Vec::new();
        for (number, (set, regions)) in index.each_set().zip(regions.chunks_mut(cells)).enumerate()
        {
            if number % SETS_PER_CHECK == 0 {
                budget.check()?;
            }
            let (mut count, mut later) = (0, 0);
            for seed in 0..cells {
                let mut reach = |cell: usize, open: &mut Vec<usize>| {
                    if regions[cell] == NO_REGION && !set[..size].contains(&(cell as i16)) {
                        regions[cell] = count;
                        later |= u32::from(count > 0) << (cell % 32);
                        open.push(cell);
                    }
                };
                reach(seed, &mut open);
                let is_new = !open.is_empty();
                while let Some(cell) = open.pop() {
                    index.neighbours(cell).for_each(|next| reach(next, &mut open));
                }
                count += u8::from(is_new);
            }
            firsts.push([index.block_count as u32, later]);
            index.block_count += usize::from(count);
        }
        Ok(Self { firsts, regions, ..index })
    }

    /// Every set of cells, sorted, in the order of their numbers.
    pub fn each_set(&self) -> impl Iterator<Item = Cells> + use<> {
        let (size, cells) = (self.size, self.cells as i16);
        let first: Cells = std::array::from_fn(|n| n as i16);
        std::iter::successors(Some(first), move |set| {
            let end = |n: usize| if n + 1 < size { set[n + 1] } else { cells };
            let n = (0..size).find(|&n| set[n] + 1 < end(n))?;
            let mut next = *set;
            next[n] += 1;
            next[..n].copy_from_slice(&first[..n]);
            Some(next)
        })
    }

    pub fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        Direction::ALL
            .into_iter()
            .filter_map(move |way| way.neighbour(cell, self.width, self.cells))
    }

    /// The rank of each tile, and the number of that order.
    #[inline(always)]
    pub fn sort(&self, cells: &Cells) -> ([u16; MOST_TILES], usize) {
        self.sort_with(self.size, cells)
    }

    #[inline(always)]
    fn sort_with(&self, size: usize, cells: &Cells) -> ([u16; MOST_TILES], usize) {
        // Every pair is compared, because that takes one vector instruction for each tile.
        let (mut ranks, mut order) = ([0; MOST_TILES], [0; MOST_TILES]);
        for (&cell, weights) in cells.iter().zip(&self.weights).take(size) {
            for n in 0..MOST_TILES {
                let is_later = u16::from(cells[n] > cell);
                ranks[n] += is_later;
                order[n] += is_later.wrapping_neg() & weights[n];
            }
        }
        (ranks, order.iter().sum::<u16>().into())
    }

    /// The block and the order of the position that has tile `n` in `cell(n)`.
    #[inline(always)]
    pub fn locate(&self, cell: impl Fn(usize) -> i16, blank: usize) -> (usize, usize) {
        // With a constant size, the loops unroll and the cells stay in registers.
        match self.size {
            3 => self.locate_with(3, cell, blank),
            4 => self.locate_with(4, cell, blank),
            5 => self.locate_with(5, cell, blank),
            6 => self.locate_with(6, cell, blank),
            _ => self.locate_any(cell, blank),
        }
    }

    #[inline(never)]
    fn locate_any(&self, cell: impl Fn(usize) -> i16, blank: usize) -> (usize, usize) {
        self.locate_with(self.size, cell, blank)
    }

    #[inline(always)]
    fn locate_with(
        &self,
        size: usize,
        cell: impl Fn(usize) -> i16,
        blank: usize,
    ) -> (usize, usize) {
        let mut cells = Cells::default();
        for (n, place) in cells[..size].iter_mut().enumerate() {
            *place = cell(n);
        }
        // Pairs are compared one by one. Vectors would spend longer on moving cells in and ranks out.
        let (mut ranks, mut order, mut set) = ([0; MOST_TILES], 0, 0);
        for later in 1..size {
            for tile in 0..later {
                ranks[later] += usize::from(cells[tile] < cells[later]);
                ranks[tile] += usize::from(cells[tile] >= cells[later]);
            }
            order += ranks[later] * usize::from(FACTORIALS[later]);
        }
        for n in 0..size {
            set += self.binomials[cells[n] as u16 as usize][ranks[n] % MOST_TILES];
        }
        let [first, later] = self.firsts[set as usize];
        if later >> (blank % 32) & 1 == 0 {
            return (first as usize, order);
        }
        (first as usize + usize::from(self.regions[set as usize * self.cells + blank]), order)
    }

    /// The block of a set's number and a cell, unless the set holds that cell.
    pub fn block(&self, set: usize, blank: usize) -> Option<usize> {
        let region = self.regions[set * self.cells + blank];
        (region != NO_REGION).then(|| self.firsts[set][0] as usize + usize::from(region))
    }

    /// What becomes of each order when the tile of rank `from` takes rank `to`.
    pub fn reorder(&self, from: usize, to: usize) -> Box<[u16]> {
        let moved = |order: u16| {
            let mut tiles = smallvec::SmallVec::<[usize; MOST_TILES]>::new();
            for (tile, weight) in FACTORIALS[..self.size].iter().enumerate() {
                tiles.insert(usize::from(order / weight) % (tile + 1), tile);
            }
            let tile = tiles.remove(from);
            tiles.insert(to, tile);
            let mut cells = Cells::default();
            tiles.into_iter().zip(0..).for_each(|(tile, rank)| cells[tile] = rank);
            self.sort(&cells).1 as u16
        };
        (0..FACTORIALS[self.size]).map(moved).collect()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.firsts) + self.regions.len()
    }
}
