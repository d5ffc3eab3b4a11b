//! The rows of a grid as spans of free cells (run-length encoding), and the nearest free cell.

use super::cells::Ground;
use super::{Cell, Grid, Moves};

/// The columns `start..end` of a row, which have one ground and cannot be extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub start: u16,
    pub end: u16,
    pub ground: Ground,
}

/// The spans of a row, from the left.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub spans: Vec<Span>,
    /// For each column, the position of the span that has it, or else of the next.
    positions: Vec<u16>,
}

impl Row {
    fn new(cells: &[Ground]) -> Self {
        let (mut spans, mut positions) = (Vec::new(), Vec::with_capacity(cells.len()));
        for run in cells.chunk_by(|a, b| a == b) {
            let (start, end) = (positions.len(), positions.len() + run.len());
            positions.resize(end, spans.len() as u16);
            let span = Span { start: start as u16, end: end as u16, ground: run[0] };
            spans.extend((span.ground != Ground::Wall).then_some(span));
        }
        Self { spans, positions }
    }

    /// The position of the first span that has column `x` or a later one.
    #[inline(always)]
    pub fn position(&self, x: u16) -> usize {
        self.positions.get(usize::from(x)).map_or(self.spans.len(), |&position| position.into())
    }

    /// That span and those after it.
    #[inline(always)]
    pub fn from(&self, x: u16) -> &[Span] {
        &self.spans[self.position(x)..]
    }
}

impl Grid {
    /// A row that is off the grid has no spans.
    #[inline(always)]
    pub(super) fn row(&self, y: u16) -> &Row {
        static OUTSIDE: Row = Row { spans: Vec::new(), positions: Vec::new() };
        let new = || Row::new(&self.ground[self.index(Cell::new(0, y))..][..self.width]);
        self.rows.get(usize::from(y)).map_or(&OUTSIDE, |row| row.get_or_init(new))
    }

    /// The free cell whose centre is nearest to that of `cell`, which may be a wall or off the grid.
    /// [For a size](Self::for_size), it is the nearest position where the unit fits.
    ///
    /// ```
    /// use search_problems::grid::{Cell, Grid, Moves};
    ///
    /// let grid = Grid::from_fn(9, 9, Moves::Four, |cell| cell.x < 3)?;
    /// assert_eq!(grid.nearest_free(Cell::new(7, 4)), Some(Cell::new(2, 4)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn nearest_free(&self, cell: Cell) -> Option<Cell> {
        if self.is_free(cell) {
            return Some(cell);
        }
        // Squared distances in half cells. Rows of hexagons lie √3 apart.
        let is_hexagonal = self.moves == Moves::Six;
        let column =
            |it: Cell| if is_hexagonal { it.doubled_column() } else { 2 * u32::from(it.x) };
        let down = |y: u16| u64::from(y.abs_diff(cell.y)).pow(2) * (4 - u64::from(is_hexagonal));
        let measure = |it: Cell| u64::from(column(it).abs_diff(column(cell))).pow(2) + down(it.y);
        let nearest_in = |y: u16| {
            let row = self.row(y);
            let beside = row.spans.iter().skip(row.position(cell.x).saturating_sub(1)).take(2);
            let cells = beside.map(|span| Cell::new(cell.x.clamp(span.start, span.end - 1), y));
            cells.map(|it| (measure(it), it)).min()
        };
        let (middle, mut best) = (cell.y.min(self.height as u16 - 1), None);
        for offset in 0..self.height as u16 {
            let rows = [middle.checked_sub(offset), middle.checked_add(offset + 1)];
            let is_near = |&y: &u16| best.is_none_or(|(least, _)| down(y) < least);
            let mut rows = rows.into_iter().flatten().filter(is_near).peekable();
            if rows.peek().is_none() {
                break;
            }
            best = rows.filter_map(nearest_in).chain(best).min();
        }
        best.map(|(_, cell)| cell)
    }
}
