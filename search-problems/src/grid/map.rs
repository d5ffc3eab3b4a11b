//! A grid with its ends, and the coordinates that its users see.

use super::{Cell, Grid, Moves, Point};
use crate::input::{InputError, quoted, whole_number};

/// A grid as a file [describes](Self::parse) it, with the ends that the file marks.
#[derive(Clone, Debug)]
pub struct Map {
    /// The grid.
    pub grid: Grid,
    /// The cells marked as starts.
    pub starts: Vec<Cell>,
    /// The cells marked as goals.
    pub goals: Vec<Cell>,
    /// The symbols that were given a price, and that no cell has.
    pub unused_terrain: Vec<char>,
    /// The side of the unit whose ends are read, in cells.
    pub size: u16,
    /// Whether an end where that unit cannot stand moves to the nearest cell where it can.
    pub snaps: bool,
    /// Whether users count from 1 at the bottom left, not from 0 at the top left.
    counts_upwards: bool,
    /// What gave its symbols their meaning.
    #[cfg(feature = "files")]
    pub(super) symbols: super::read::Symbols,
}

impl Map {
    /// A map that marks no ends.
    pub(super) fn new(grid: Grid) -> Self {
        let (starts, goals, unused_terrain) = Default::default();
        Self {
            grid,
            starts,
            goals,
            unused_terrain,
            size: 1,
            snaps: false,
            counts_upwards: false,
            #[cfg(feature = "files")]
            symbols: Default::default(),
        }
    }

    /// The five-by-five lecture world, from (2,2) to (4,4), counted from 1 at the bottom left.
    pub fn lecture() -> Self {
        let is_free = |Cell { x, y }| x != 2 || !(1..=3).contains(&y);
        let grid = Grid::from_fn(5, 5, Moves::Four, is_free).expect("the size is valid");
        let (starts, goals) = (vec![Cell::new(1, 3)], vec![Cell::new(3, 1)]);
        Self { starts, goals, counts_upwards: true, ..Self::new(grid) }
    }

    /// A cell in the coordinates that users of this map see.
    pub fn coordinates(&self, cell: Cell) -> [usize; 2] {
        let (x, y) = (usize::from(cell.x), usize::from(cell.y));
        if self.counts_upwards { [x + 1, self.grid.height() - y] } else { [x, y] }
    }

    /// A point in those coordinates, in which cell (x, y) reaches to (x + 1, y + 1).
    pub fn position(&self, point: Point) -> [f64; 2] {
        let [x, y] = point.position();
        if self.counts_upwards { [x + 1.0, self.grid.height() as f64 + 1.0 - y] } else { [x, y] }
    }

    /// The [place](Self::place) at a user's coordinates, written `X,Y`.
    pub fn parse_cell(&self, text: &str) -> Result<Cell, InputError> {
        self.place(self.parse_any_cell(text)?)
    }

    /// The cell at a user's coordinates, written `X,Y`, even if it is a wall.
    pub fn parse_any_cell(&self, text: &str) -> Result<Cell, InputError> {
        let bare = text.trim().trim_start_matches(['(', '[']).trim_end_matches([')', ']']);
        match bare.split_once(',') {
            Some((x, y)) => self.any_cell(x.trim(), y.trim()),
            None => Err(InputError::new(format!("{} is not a cell; write X,Y", quoted(text)))),
        }
    }

    #[cfg(feature = "files")]
    pub(super) fn cell(&self, x: &str, y: &str) -> Result<Cell, InputError> {
        self.place(self.any_cell(x, y)?)
    }

    /// The grid [for the unit's size](Grid::for_size).
    pub fn positions(&self) -> Result<&Grid, InputError> {
        self.grid.for_size(self.size)
    }

    /// `cell` if the unit can stand there, or else the cell to which it snaps.
    pub fn place(&self, cell: Cell) -> Result<Cell, InputError> {
        let grid = self.positions()?;
        let place = if self.snaps { grid.nearest_free(cell) } else { Some(cell) };
        place.filter(|&it| grid.is_free(it)).ok_or_else(|| grid.no_room(self.coordinates(cell)))
    }

    /// A cell that may be a wall.
    pub(super) fn any_cell(&self, x: &str, y: &str) -> Result<Cell, InputError> {
        let (Some(i), Some(j)) = (whole_number::<i32>(x), whole_number::<i32>(y)) else {
            return Err(InputError::new(format!(
                "{} is not a cell; X and Y are whole numbers",
                quoted(&format!("{x},{y}"))
            )));
        };
        let (width, height) = (self.grid.width() as i64, self.grid.height() as i64);
        let (first, i, j) = (i64::from(self.counts_upwards), i64::from(i), i64::from(j));
        let (column, row) = if self.counts_upwards { (i - 1, height - j) } else { (i, j) };
        if !(0..width).contains(&column) || !(0..height).contains(&row) {
            let (right, last) = (first + width - 1, first + height - 1);
            let cause = format!(
                "{i},{j} is outside the map, which runs from {first},{first} to {right},{last}"
            );
            return Err(InputError::new(cause));
        }
        Ok(Cell::new(column as u16, row as u16))
    }
}
