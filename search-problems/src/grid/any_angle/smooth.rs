//! Post-smoothing (Botea, Müller and Schaeffer, "Near optimal hierarchical path-finding", 2004), with prices.

use search_core::{Cost, Fixed};

use super::{AnyAnglePath, Ends, Point, through};
use crate::grid::{Cell, Grid, GridPath, every_cell};
use crate::input::InputError;

impl Grid {
    /// Replaces stretches of `path` by straight lines between the centres of its cells, wherever that is no
    /// dearer. A line costs its length times the dearest price among the cells that it enters. Lines
    /// that go straight on are then joined, and keep the sum of their costs.
    ///
    /// This suits terrain, where the result **need not be the cheapest**. Without terrain,
    /// [`any_angle_path`](Self::any_angle_path) is exact. Hexagons are refused, as is a path with a cell
    /// or a move that is not open.
    ///
    /// ```
    /// use search_problems::grid::{Cell, Grid, Moves};
    ///
    /// let mut grid = Grid::new(9, 9, Moves::Four)?;
    /// grid.set_price(Cell::new(8, 8), 3.0)?;
    /// let path = grid.path(Cell::new(0, 0), Cell::new(4, 3))?.unwrap();
    /// assert_eq!(grid.smooth(&path)?.cost, 5.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn smooth(&self, path: &GridPath) -> Result<AnyAnglePath, InputError> {
        self.check_square("smoothing")?;
        let GridPath { states: cells, actions, .. } = every_cell(path);
        cells.first().map_or(Ok(()), |&first| self.check_free(first))?;
        let mut walked = vec![Fixed::ZERO];
        for (pair, &way) in cells.windows(2).zip(&actions) {
            if self.open_moves(self.index(pair[0])) & way.bit() == 0 {
                let Cell { x, y } = pair[0];
                return Err(InputError::new(format!("the move {way} from {x},{y} is not open")));
            }
            let step = way.cost(self.price_at(self.index(pair[1])));
            let sum = walked[walked.len() - 1].plus(step);
            walked.push(sum.ok_or_else(|| InputError::new("the cost of the path overflows"))?);
        }
        let centre = |at: usize| Point::end(cells[at], Ends::Centres);
        let by_moves = |from: usize, to: usize| walked[to].minus(walked[from]).to_f64();
        let shortcut = |from: usize, to: usize| {
            // A diagonal move is √2 rounded down, so a line can be a hair longer than the same moves.
            let most = by_moves(from, to) + (to - from) as f64 * 1e-9;
            let cost =
                || centre(from).to(centre(to)).length() * self.dearest(cells[from], cells[to]);
            self.sees(centre(from), centre(to)).then(cost).filter(|&cost| cost <= most)
        };

        let (mut from, mut points, mut cost) =
            (0, Vec::from_iter(cells.first().map(|_| centre(0))), 0.0);
        while from + 1 < cells.len() {
            // Exponential search keeps the work near linear in the length of the path.
            let (mut to, mut line, mut stride, mut is_growing) = (from + 1, f64::INFINITY, 1, true);
            while stride > 0 {
                match (to + stride < cells.len()).then(|| shortcut(from, to + stride)).flatten() {
                    Some(cost) => (to, line) = (to + stride, cost),
                    None => is_growing = false,
                }
                stride = if is_growing { 2 * stride } else { stride / 2 };
            }
            cost += line.min(by_moves(from, to));
            points.push(centre(to));
            from = to;
        }
        Ok(through(points.into_iter(), cost.min(by_moves(0, walked.len() - 1))))
    }

    /// The highest price of the cells whose inside a line between centres enters: a digital differential
    /// analyser (Amanatides and Woo, 1987).
    fn dearest(&self, mut cell: Cell, to: Cell) -> f64 {
        let [across, down] = [cell.x.abs_diff(to.x), cell.y.abs_diff(to.y)].map(i64::from);
        let towards = |from: u16, to: u16| if from < to { from + 1 } else { from - 1 };
        // How much sooner the line meets the next column than the next row.
        let (mut lead, mut dearest) = (across - down, Fixed::ZERO);
        while cell != to {
            let (is_across, is_down) = (lead >= 0, lead <= 0);
            if is_across {
                (cell.x, lead) = (towards(cell.x, to.x), lead - 2 * down);
            }
            if is_down {
                (cell.y, lead) = (towards(cell.y, to.y), lead + 2 * across);
            }
            dearest = dearest.max(self.price_at(self.index(cell)));
        }
        dearest.to_f64()
    }
}
