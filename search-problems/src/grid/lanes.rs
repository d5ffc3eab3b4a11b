//! Rows and columns as bits, so that a straight jump passes dozens of cells at a time.

use super::pruning::forcing_directions;
use super::{Cell, Direction, Grid};

/// The grid as seen going one straight way: its lines end to end, with a wall between them.
#[derive(Clone, Debug)]
pub(super) struct Lane {
    /// The position of cell 0,0, and what a column and a row add to it.
    origin: isize,
    per_column: isize,
    per_row: isize,
    /// Walls and marked cells.
    stops: Vec<u8>,
    marks: Vec<u8>,
}

impl Lane {
    /// A lane of walls.
    fn new(grid: &Grid, direction: Direction) -> Self {
        let (across, down) = (grid.width() as isize + 1, grid.height() as isize + 1);
        let (origin, per_column, per_row) = match direction {
            Direction::Right => (0, 1, across),
            Direction::Left => (across - 2, -1, across),
            Direction::Down => (0, down, 1),
            _ => (down - 2, down, -1),
        };
        let bytes = (across * down) as usize / 8 + size_of::<u64>() + 1;
        Self { origin, per_column, per_row, stops: vec![!0; bytes], marks: vec![0; bytes] }
    }

    /// Where `cell` is. A step along the lane adds one.
    #[inline(always)]
    pub fn position(&self, Cell { x, y }: Cell) -> usize {
        (self.origin + x as isize * self.per_column + y as isize * self.per_row) as usize
    }

    /// What a step in `direction` adds to a position.
    #[inline(always)]
    pub fn pace(&self, direction: Direction) -> isize {
        let (dx, dy) = direction.offset();
        isize::from(dx) * self.per_column + isize::from(dy) * self.per_row
    }

    /// How many cells from `position` on are neither walls nor marked.
    #[inline(always)]
    pub fn clearance(&self, position: usize) -> usize {
        let mut ahead = position;
        loop {
            let bytes = self.stops[ahead / 8..ahead / 8 + 8].try_into().expect("eight bytes");
            let word = u64::from_le_bytes(bytes) >> (ahead % 8);
            if word != 0 {
                return ahead - position + word.trailing_zeros() as usize;
            }
            ahead += 56;
        }
    }

    #[inline(always)]
    pub fn is_marked(&self, position: usize) -> bool {
        self.marks[position / 8] >> (position % 8) & 1 != 0
    }

    /// The clearance, and whether a marked cell ends it.
    #[inline(always)]
    pub fn scan(&self, position: usize) -> (usize, bool) {
        let clear = self.clearance(position);
        (clear, self.is_marked(position + clear))
    }
}

/// A lane for each straight direction.
#[derive(Clone, Debug)]
pub(super) struct Lanes(pub [Lane; 4]);

impl Lanes {
    /// Lanes as large as `grid`, in which every cell is a wall.
    pub fn walls(grid: &Grid) -> Self {
        Self(std::array::from_fn(|i| Lane::new(grid, Direction::ALL[i])))
    }

    /// Lanes with the jump points of each direction marked.
    pub fn of_jump_points(grid: &Grid) -> Self {
        let mut lanes = Self::walls(grid);
        grid.free_cells().for_each(|cell| lanes.refresh_jump_points(grid, cell));
        lanes
    }

    /// Reads `cell` from the grid again.
    #[inline]
    pub fn refresh_jump_points(&mut self, grid: &Grid, cell: Cell) {
        let open = grid.open_moves(grid.index(cell));
        self.set(cell, grid.is_free(cell), forcing_directions(grid.moves(), open));
    }

    /// Makes `cell` a wall, or free and marked in a set of directions.
    #[inline]
    pub fn set(&mut self, cell: Cell, is_free: bool, marks: u8) {
        for (lane, direction) in self.0.iter_mut().zip(Direction::ALL) {
            let is_marked = is_free && marks & direction.bit() != 0;
            let position = lane.position(cell);
            let put = |bits: &mut [u8], bit: bool| {
                let byte = &mut bits[position / 8];
                *byte = *byte & !(1 << (position % 8)) | u8::from(bit) << (position % 8);
            };
            put(&mut lane.stops, is_marked || !is_free);
            put(&mut lane.marks, is_marked);
        }
    }
}
