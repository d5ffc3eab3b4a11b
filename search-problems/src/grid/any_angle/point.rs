//! Points of the plane, in which cell (x, y) is the square from (x, y) to (x + 1, y + 1).

use std::fmt;
use std::hash::{Hash, Hasher};

use search_core::Path;

use crate::grid::Cell;

/// A path of straight lines, and its length.
pub type AnyAnglePath = Path<Point, Segment, f64>;

/// Where in their cells the starts and the goals lie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Ends {
    /// At the centres.
    #[default]
    Centres,
    /// At the top left corners, as in the Grid-based Path Planning Competition. An end where two walls meet
    /// diagonally belongs to its own cell.
    Corners,
}

/// An end of a path, or a wall's corner at which it may bend.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    pub(super) cell: Cell,
    pub(super) kind: Kind,
}

/// All but a centre lie at the top left of their cell. A corner has a wall in one of the four cells around it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Kind {
    WallUpLeft,
    WallUpRight,
    WallDownLeft,
    WallDownRight,
    Centre,
    TopLeft,
}

/// One of the four cells around a point, or the directions into it: 1 or −1 along each axis.
pub(super) type Quadrant = [i32; 2];

impl Point {
    #[inline]
    pub(super) fn end(cell: Cell, ends: Ends) -> Self {
        Self { cell, kind: if ends == Ends::Centres { Kind::Centre } else { Kind::TopLeft } }
    }

    #[inline(always)]
    pub(super) fn corner(x: u16, y: u16, [right, down]: Quadrant) -> Self {
        use Kind::*;
        let kinds = [WallUpLeft, WallUpRight, WallDownLeft, WallDownRight];
        Self {
            cell: Cell::new(x, y),
            kind: kinds[usize::from(right > 0) + 2 * usize::from(down > 0)],
        }
    }

    /// Where the wall is, if this is a corner.
    #[inline(always)]
    pub(super) fn wall(self) -> Option<Quadrant> {
        let bits = self.kind as i32;
        (bits < 4).then_some([2 * (bits & 1) - 1, (bits & 2) - 1])
    }

    /// The cell that it lies in, or at the top left of.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// Its coordinates `[x, y]`.
    #[inline]
    pub fn position(self) -> [f64; 2] {
        self.in_halves().map(|halves| f64::from(halves) / 2.0)
    }

    #[inline(always)]
    fn in_halves(self) -> [i32; 2] {
        [self.cell.x, self.cell.y]
            .map(|it| 2 * i32::from(it) + i32::from(self.kind == Kind::Centre))
    }

    #[inline(always)]
    pub(super) fn to(self, other: Self) -> Segment {
        let ([x, y], [u, v]) = (self.in_halves(), other.in_halves());
        Segment { dx: u - x, dy: v - y }
    }
}

/// As one word.
impl Hash for Point {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(
            u64::from(self.cell.x) | u64::from(self.cell.y) << 16 | (self.kind as u64) << 32,
        );
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.position();
        write!(f, "({x},{y})")
    }
}

/// A straight line from one [`Point`] to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Segment {
    /// In half cells, so that the geometry is exact.
    pub(super) dx: i32,
    pub(super) dy: i32,
}

impl Segment {
    /// The change in x and y.
    #[inline(always)]
    pub fn offset(self) -> [f64; 2] {
        [self.dx, self.dy].map(|halves| f64::from(halves) / 2.0)
    }

    /// Its length.
    #[inline(always)]
    pub fn length(self) -> f64 {
        let [dx, dy] = self.offset();
        (dx * dx + dy * dy).sqrt()
    }

    /// How far it goes across for each row, whichever the signs. It is infinite along a row.
    #[inline(always)]
    pub(super) fn spread(self) -> f64 {
        (f64::from(self.dx) / f64::from(self.dy)).abs()
    }

    /// Whether a line that goes this way through a corner stays out of its `wall` on both sides.
    #[inline(always)]
    pub(super) fn is_tangent(self, [right, down]: Quadrant) -> bool {
        (self.dx.signum() * right) * (self.dy.signum() * down) <= 0
    }
}

impl fmt::Display for Segment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [dx, dy] = self.offset();
        f.pad(&format!("{dx:+},{dy:+}"))
    }
}

/// The path through some `points`, without repeats and those at which it goes straight on.
pub(super) fn through(points: impl Iterator<Item = Point>, cost: f64) -> AnyAnglePath {
    let mut states = Vec::<Point>::with_capacity(points.size_hint().0);
    for next in points {
        if states.last() == Some(&next) {
            continue;
        }
        if let [.., before, last] = states[..] {
            let (a, b) = (before.to(last), last.to(next));
            let is_straight =
                i64::from(a.dx) * i64::from(b.dy) == i64::from(a.dy) * i64::from(b.dx);
            let goes_on = [a.dx, a.dy].map(i32::signum) == [b.dx, b.dy].map(i32::signum);
            states.pop_if(|_| is_straight && goes_on);
        }
        states.push(next);
    }
    let actions = states.windows(2).map(|pair| pair[0].to(pair[1])).collect();
    Path { states, actions, cost }
}
