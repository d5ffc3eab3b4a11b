//! The nearest of many cells, by a k-d tree.

use super::Cell;
use super::problem::Cells;

/// So many cells are quicker to measure than to divide.
const LEAF: usize = 8;

/// A set of cells, halved again and again across its longer side.
#[derive(Clone, Debug)]
pub(super) struct Nearest {
    /// Each part is a slice, of which the first half is its first part.
    cells: Cells,
    /// The corners of each part's bounding box. Part `i` has the parts `2i + 1` and `2i + 2`.
    /// Empty if the whole set is a leaf.
    boxes: Vec<[Cell; 2]>,
}

impl Nearest {
    #[inline]
    pub fn new(mut cells: Cells) -> Self {
        let mut boxes = Vec::new();
        if cells.len() > LEAF {
            divide(&mut cells, 0, &mut boxes);
        }
        Self { cells, boxes }
    }

    /// The least `measure` of any cell, or `u64::MAX` if there is none. The measure must not fall
    /// as a cell moves away from `from` along a row or a column.
    #[inline]
    pub fn least(&self, from: Cell, measure: impl Fn(Cell) -> u64) -> u64 {
        self.descend((0, &self.cells), from, &measure, u64::MAX)
    }

    fn descend(
        &self,
        (part, cells): (usize, &[Cell]),
        from: Cell,
        measure: &impl Fn(Cell) -> u64,
        mut least: u64,
    ) -> u64 {
        if cells.len() <= LEAF {
            return cells.iter().map(|&cell| measure(cell)).fold(least, u64::min);
        }
        let (first, second) = cells.split_at(cells.len() / 2);
        let bound = |part: usize| {
            let [low, high] = self.boxes[part];
            measure(Cell::new(from.x.max(low.x).min(high.x), from.y.max(low.y).min(high.y)))
        };
        let mut near = (bound(2 * part + 1), (2 * part + 1, first));
        let mut far = (bound(2 * part + 2), (2 * part + 2, second));
        if far.0 < near.0 {
            (near, far) = (far, near);
        }
        if near.0 < least {
            least = self.descend(near.1, from, measure, least);
        }
        if far.0 < least {
            least = self.descend(far.1, from, measure, least);
        }
        least
    }
}

fn divide(cells: &mut [Cell], part: usize, boxes: &mut Vec<[Cell; 2]>) {
    let [low, high] = [u16::min, u16::max]
        .map(|pick| cells.iter().fold(cells[0], |a, b| Cell::new(pick(a.x, b.x), pick(a.y, b.y))));
    boxes.resize(boxes.len().max(part + 1), [low, high]);
    boxes[part] = [low, high];
    if cells.len() > LEAF {
        let (is_wide, half) = (high.x - low.x > high.y - low.y, cells.len() / 2);
        cells.select_nth_unstable_by_key(
            half,
            |&Cell { x, y }| if is_wide { (x, y) } else { (y, x) },
        );
        divide(&mut cells[..half], 2 * part + 1, boxes);
        divide(&mut cells[half..], 2 * part + 2, boxes);
    }
}
