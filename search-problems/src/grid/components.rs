//! Which cells a path joins: connected-component labelling by spans.
//!
//! Every rule for squares joins the same cells, since no diagonal passes between two walls.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::{Cell, Grid, GridProblem, Moves};

/// Labels that a change drops, and that are made again once that is likely to pay.
#[derive(Clone, Debug, Default)]
pub(super) struct Components {
    labels: OnceLock<Labels>,
    /// How many spans there were when the labels were dropped.
    spans: usize,
}

#[derive(Clone, Debug)]
struct Labels {
    /// The number of each row's first span.
    firsts: Vec<usize>,
    by_span: Vec<u32>,
}

impl Components {
    #[inline]
    pub fn forget(&mut self) {
        if let Some(labels) = self.labels.take() {
            self.spans = labels.by_span.len();
        }
    }

    /// The expansions that a search should try before it asks for labels. They take a few times as long
    /// as labelling does, so neither choice can waste much: the rule of ski rental.
    #[inline]
    pub fn expansions_before_labelling(&self) -> u64 {
        if self.labels.get().is_some() { 0 } else { self.spans as u64 }
    }
}

impl Labels {
    /// Flood fill, a span at a time.
    fn new(grid: &Grid) -> Self {
        const NONE: u32 = u32::MAX;
        let (rows, mut firsts, mut count) = (0..grid.height() as u16, Vec::new(), 0);
        for y in rows.clone() {
            firsts.push(count);
            count += grid.row(y).spans.len();
        }
        let (mut by_span, mut stack) = (vec![NONE; count], Vec::new());
        let spans = rows.flat_map(|y| grid.row(y).spans.iter().map(move |&span| (y, span)));
        for (label, seed) in (0..).zip(spans) {
            if by_span[label as usize] == NONE {
                by_span[label as usize] = label;
                stack.push(seed);
            }
            while let Some((y, span)) = stack.pop() {
                // A hexagon also touches the next column, on the side to which its row is shifted.
                let (start, end) = match (grid.moves(), y % 2) {
                    (Moves::Six, 0) => (span.start.saturating_sub(1), span.end),
                    (Moves::Six, _) => (span.start, span.end.saturating_add(1)),
                    _ => (span.start, span.end),
                };
                for y in [y.wrapping_sub(1), y + 1] {
                    let row = grid.row(y);
                    let later = (row.position(start)..).zip(row.from(start));
                    for (position, &next) in later.take_while(|(_, next)| next.start < end) {
                        let known = &mut by_span[firsts[usize::from(y)] + position];
                        if *known == NONE && next.ground == span.ground {
                            *known = label;
                            stack.push((y, next));
                        }
                    }
                }
            }
        }
        Self { firsts, by_span }
    }
}

impl Grid {
    /// A number that two free cells share exactly if a path joins them.
    ///
    /// The first call after a change takes time for each stretch of free cells in a row, and may give
    /// other numbers.
    #[inline]
    pub fn component(&self, cell: Cell) -> Option<u32> {
        self.is_free(cell).then(|| {
            let Labels { firsts, by_span } =
                self.components.labels.get_or_init(|| Labels::new(self));
            by_span[firsts[usize::from(cell.y)] + self.row(cell.y).position(cell.x)]
        })
    }
}

impl GridProblem<'_> {
    /// Whether the components show that no start is joined to a goal.
    #[inline]
    pub(super) fn is_disconnected(&self) -> bool {
        let component = |&cell: &Cell| self.grid().component(cell);
        // A start within a wall may step out into any component.
        if let [start] = &*self.starts {
            let own = component(start);
            return own.is_some() && self.goals.iter().all(|goal| component(goal) != own);
        }
        let reached = FxHashSet::from_iter(self.starts.iter().map(component));
        !reached.contains(&None) && !self.goals.iter().any(|it| reached.contains(&component(it)))
    }
}
