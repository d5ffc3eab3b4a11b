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

/// The position of the first of some `spans` that has column `x` or a later one.
#[inline(always)]
pub(super) fn first_from(spans: &[Span], x: u16) -> usize {
    spans.partition_point(|span| span.end <= x)
}

impl Grid {
    /// The spans of row `y`, from the left. A row that is off the grid has none.
    #[inline(always)]
    pub(super) fn spans(&self, y: u16) -> &[Span] {
        self.spans.get(usize::from(y)).map_or(&[], |row| row.get_or_init(|| self.find_spans(y)))
    }

    fn find_spans(&self, y: u16) -> Box<[Span]> {
        let mut end = 0;
        let row = &self.ground[self.index(Cell::new(0, y))..][..self.width];
        let spans = row.chunk_by(|a, b| a == b).map(|cells| {
            let start = end;
            end += cells.len() as u16;
            Span { start, end, ground: cells[0] }
        });
        spans.filter(|span| span.ground != Ground::Wall).collect()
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
            let spans = self.spans(y);
            let beside = spans.iter().skip(first_from(spans, cell.x).saturating_sub(1)).take(2);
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
