//! D* Lite in its optimised form (Koenig and Likhachev, 2002), on arrays with an entry for each cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_core::{Fixed, Problem, Reversible};
use search_problems::grid::{Cell, Direction, Grid, GridProblem};

const INFINITY: u64 = u64::MAX / 4;

/// The least of g and rhs plus the estimate and the key modifier, then that least.
type Key = (u64, u64);

/// It searches backwards from the goal, on a grid with eight moves and no terrain.
#[derive(Default)]
pub(crate) struct DStarLite {
    width: usize,
    /// g and rhs, in billionths.
    values: Vec<[u64; 2]>,
    /// The cells whose values are not infinite, so that a new trip need not touch the others.
    touched: Vec<usize>,
    /// An entry is passed over unless its cell is inconsistent and has the same second key.
    queue: BinaryHeap<Reverse<(Key, Cell)>>,
    /// The traveller and the goal.
    ends: Option<[Cell; 2]>,
    modifier: u64,
}

fn octile(a: Cell, b: Cell) -> u64 {
    let (dx, dy) = (u64::from(a.x.abs_diff(b.x)), u64::from(a.y.abs_diff(b.y)));
    1_000_000_000 * dx.max(dy) + 414_213_562 * dx.min(dy)
}

impl DStarLite {
    /// Begins a new trip.
    pub fn begin(&mut self, grid: &Grid, ends @ [_, goal]: [Cell; 2]) {
        self.touched.drain(..).for_each(|index| self.values[index] = [INFINITY; 2]);
        self.values.resize(grid.width() * grid.height(), [INFINITY; 2]);
        self.queue.clear();
        (self.width, self.ends, self.modifier) = (grid.width(), Some(ends), 0);
        self.set_rhs(goal, 0, ends[0]);
    }

    /// A cheapest path from `here` and its cost, after these cells have become `walls`.
    pub fn plan(
        &mut self,
        problem: &GridProblem,
        here: Cell,
        walls: &[Cell],
    ) -> Option<(Vec<Cell>, Fixed)> {
        let [last, goal] = self.ends?;
        self.modifier += octile(last, here);
        self.ends = Some([here, goal]);
        for &wall in walls {
            let index = self.index(wall);
            self.values[index] = [INFINITY; 2];
            for (dx, dy) in Direction::ALL.map(Direction::offset) {
                let cell =
                    Cell::new(wall.x.wrapping_add_signed(dx), wall.y.wrapping_add_signed(dy));
                if problem.grid().is_free(cell) && cell != goal {
                    self.set_rhs(cell, self.best_step(problem, cell).0, here);
                }
            }
        }

        while let Some(&Reverse((key, cell))) = self.queue.peek()
            && let [g, rhs] = self.values[self.index(here)]
            && (key < self.key(here, here) || rhs > g)
        {
            self.queue.pop();
            let index = self.index(cell);
            let [g, rhs] = self.values[index];
            if g == rhs || key.1 != g.min(rhs) {
                continue;
            } else if key < self.key(cell, here) {
                self.queue.push(Reverse((self.key(cell, here), cell)));
            } else if g > rhs {
                self.values[index][0] = rhs;
                problem.predecessors(&cell, |_, before, cost| {
                    if rhs + cost.billionths() < self.values[self.index(before)][1] {
                        self.set_rhs(before, rhs + cost.billionths(), here);
                    }
                });
            } else {
                self.values[index][0] = INFINITY;
                if rhs < INFINITY {
                    self.queue.push(Reverse((self.key(cell, here), cell)));
                }
                problem.predecessors(&cell, |_, before, cost| {
                    if self.values[self.index(before)][1] == g + cost.billionths() {
                        self.set_rhs(before, self.best_step(problem, before).0, here);
                    }
                });
            }
        }
        let cost = Some(self.values[self.index(here)][1]).filter(|&cost| cost < INFINITY)?;
        let onward = |&cell: &Cell| (cell != goal).then(|| self.best_step(problem, cell).1);
        Some((std::iter::successors(Some(here), onward).collect(), Fixed::from_billionths(cost)))
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * self.width + usize::from(cell.x)
    }

    #[inline]
    fn key(&self, cell: Cell, here: Cell) -> Key {
        let [g, rhs] = self.values[self.index(cell)];
        (g.min(rhs) + octile(here, cell) + self.modifier, g.min(rhs))
    }

    #[inline]
    fn best_step(&self, problem: &GridProblem, cell: Cell) -> (u64, Cell) {
        let mut best = (INFINITY, cell);
        problem.successors(&cell, |_, next, cost| {
            let total = self.values[self.index(next)][0] + cost.billionths();
            best = if total < best.0 { (total, next) } else { best };
        });
        best
    }

    #[inline]
    fn set_rhs(&mut self, cell: Cell, rhs: u64, here: Cell) {
        let index = self.index(cell);
        let [g, before] = self.values[index];
        self.values[index][1] = rhs;
        if g == INFINITY && before == INFINITY && rhs < INFINITY {
            self.touched.push(index);
        }
        if rhs != before && g != rhs {
            self.queue.push(Reverse((self.key(cell, here), cell)));
        }
    }
}
