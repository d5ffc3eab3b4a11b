//! Where the squares or the hexagons of a grid lie in its picture.

use std::fmt::Write;

use crate::draw::canvas::Point;
use crate::draw::view::Grid;

/// The longer side in pixels, unless cells would be larger than [`LARGEST_CELL`].
const SIDE: f64 = 1024.0;
const LARGEST_CELL: f64 = 80.0;
/// Smaller hexagons are drawn as bricks, which look the same and take a few bytes for each run.
const LEAST_HEXAGON: f64 = 5.0;

#[derive(Clone, Copy)]
pub struct Tiling<'g> {
    pub grid: &'g Grid,
    /// The width of a cell in pixels.
    pub side: f64,
}

impl<'g> Tiling<'g> {
    pub fn new(grid: &'g Grid) -> Self {
        let exact = SIDE / grid.width.max(grid.height()).max(1) as f64;
        Self { grid, side: if exact < 1.0 { exact } else { exact.floor().min(LARGEST_CELL) } }
    }

    /// The pixels in each unit of [`runs`](Self::runs). A hexagon is two units wide and four high, so
    /// that its corners are whole numbers, and rows lie three apart.
    pub fn unit(self) -> Point {
        let side = self.side;
        if self.grid.is_hexagonal { [side / 2.0, side / 12_f64.sqrt()] } else { [side; 2] }
    }

    pub fn size(self) -> Point {
        let [x, y] = [self.grid.width, self.grid.height()];
        let units = if self.grid.is_hexagonal { [2 * x + 1, 3 * y + 1] } else { [x, y] };
        [0, 1].map(|axis| (units[axis] as f64 * self.unit()[axis]).ceil())
    }

    pub fn centre(self, [x, y]: [usize; 2]) -> Point {
        let across = (x as f64 + 0.5 + self.grid.shift(y) as f64 / 2.0) * self.side;
        let down = if self.grid.is_hexagonal { (3 * y + 2) as f64 } else { y as f64 + 0.5 };
        [across, down * self.unit()[1]]
    }

    /// Whether [`runs`](Self::runs) gives outlines to fill, and not lines to stroke as wide as a row.
    pub fn has_outlines(self) -> bool {
        self.grid.is_hexagonal && self.side >= LEAST_HEXAGON
    }

    /// A path that covers the wanted cells, with one part for each run of them in a row.
    pub fn runs(self, is_in: &dyn Fn(usize) -> bool) -> String {
        let (grid, mut data) = (self.grid, String::new());
        for y in 0..grid.height() {
            let row = Vec::from_iter((0..grid.width).map(|x| is_in(y * grid.width + x)));
            let (mut x, mut pen) = (0, None);
            for run in row.chunk_by(|a, b| a == b) {
                let (length, left) = (run.len(), 2 * x + grid.shift(y));
                if run[0] {
                    let _ = match pen {
                        _ if self.has_outlines() => data.write_str(&self.outline([x, y], length)),
                        _ if grid.is_hexagonal => {
                            write!(data, "M{left} {}h{}", 3 * y + 2, 2 * length)
                        }
                        None => write!(data, "M{x} {y}.5h{length}"),
                        Some(pen) => write!(data, "m{} 0h{length}", x - pen),
                    };
                    pen = Some(x + length);
                }
                x += length;
            }
        }
        data
    }

    /// The outline of so many hexagons in a row.
    pub fn outline(self, [x, y]: [usize; 2], length: usize) -> String {
        let [top, bottom] = ["l1-1 1 1", "l-1 1-1-1"].map(|edges| edges.repeat(length));
        format!("M{} {}{top}v2{bottom}z", 2 * x + self.grid.shift(y), 3 * y + 1)
    }
}
