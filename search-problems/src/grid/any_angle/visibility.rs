//! What a point sees, by projecting cones of rays from row to row, as Anya does (Harabor, Grastien, Öz and
//! Aksakalli, "Optimal any-angle pathfinding in practice", 2016).
//!
//! A span of free cells is convex, so a ray is blocked only between rows. It passes where the spans of both
//! rows overlap by a cell or more, which rules out the gap between two diagonal walls. Each end of such an
//! overlap is a wall's corner, unless both spans end there.
//!
//! A ray is known by its slope, the columns that it crosses for each row. Slopes are quotients of numbers
//! below 2¹⁸, so as floats they compare exactly as the fractions do.

use smallvec::SmallVec;

use super::point::{Kind, Point, Quadrant, Segment};
use crate::grid::spans::Span;
use crate::grid::{Cell, Grid};

pub(super) type Corners = SmallVec<[Point; 64]>;

/// A span and its row.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    y: u16,
    span: Span,
}

/// The rays with slopes from `left` to `right`, as far as they have entered a span.
#[derive(Clone, Copy)]
struct Cone {
    place: Place,
    left: f64,
    right: f64,
}

/// A change of slope that is above the rounding error, and below the distance to any other ray's.
#[inline(always)]
fn nudge(slope: f64) -> f64 {
    (1.0 + slope.abs()) / (1_u64 << 40) as f64
}

/// The row after `y`, which may be off the grid, and the line between the two.
#[inline(always)]
fn next_row(y: u16, down: i32) -> (u16, u16) {
    if down > 0 { (y + 1, y + 1) } else { (y.wrapping_sub(1), y) }
}

/// The two ways round a corner, each within a quadrant beside its wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Side {
    /// A path bends towards the wall's top or bottom edge.
    Horizontal,
    /// It bends towards the wall's left or right edge.
    Vertical,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Horizontal, Self::Vertical];

    /// That on which a path goes on that has come by a tangent `segment`.
    #[inline(always)]
    pub fn after(segment: Segment, [right, down]: Quadrant) -> Self {
        if segment.dx * right > 0 || segment.dy * down < 0 {
            Self::Horizontal
        } else {
            Self::Vertical
        }
    }

    /// The direction that is farthest from the wall, and so takes in all of the quadrant.
    pub fn widest(self) -> Segment {
        Segment { dx: i32::from(self == Self::Vertical), dy: i32::from(self == Self::Horizontal) }
    }

    /// Whether `segment` is as near to the wall as `limit`, whichever their signs.
    #[inline(always)]
    pub fn is_within(self, segment: Segment, limit: Segment) -> bool {
        let cross = |a: Segment, b: Segment| (i64::from(a.dx) * i64::from(b.dy)).abs();
        let gain = cross(segment, limit) - cross(limit, segment);
        if self == Self::Horizontal { gain >= 0 } else { gain <= 0 }
    }
}

impl Grid {
    #[inline(always)]
    fn place(&self, cell: Cell) -> Option<Place> {
        let span = *self.row(cell.y).from(cell.x).first().filter(|span| span.start <= cell.x)?;
        Some(Place { y: cell.y, span })
    }

    /// Where a ray from `point` into a `quadrant` begins, if it can. A corner's wall must not be asked for.
    #[inline(always)]
    fn place_beside(&self, point: Point, quadrant: Quadrant) -> Option<Place> {
        let Cell { x, y } = point.cell;
        let cell = |[right, down]: Quadrant| {
            Cell::new(x.wrapping_sub((right < 0).into()), y.wrapping_sub((down < 0).into()))
        };
        let is_own = |quadrant| {
            let ground = |cell| self.ground[self.index(cell)];
            self.contains(cell(quadrant)) && ground(cell(quadrant)) == ground(point.cell)
        };
        match point.kind {
            Kind::Centre => self.place(point.cell),
            Kind::TopLeft if !is_own(quadrant) => None,
            Kind::TopLeft if quadrant == [-1, -1] && !is_own([1, -1]) && !is_own([-1, 1]) => None,
            _ => self.place(cell(quadrant)),
        }
    }

    /// Where the rays from an `end` begin that go `down`, or with −1, up.
    fn place_in_column(&self, end: Point, down: i32) -> Option<Place> {
        self.place_beside(end, [1, down]).or_else(|| self.place_beside(end, [-1, down]))
    }

    /// The same for its ray to the `right` or the left.
    fn place_in_row(&self, end: Point, right: i32) -> Option<Place> {
        self.place_beside(end, [right, 1]).or_else(|| self.place_beside(end, [right, -1]))
    }

    /// Adds the corners that an `end` sees, and round which a path from it can bend. Of several on one ray,
    /// it adds only the first: the others are seen from that.
    pub(super) fn corners_around(&self, end: Point, corners: &mut Corners) {
        for sign in [-1, 1] {
            if let Some(place) = self.place_in_column(end, sign) {
                let cone = Cone { place, left: f64::NEG_INFINITY, right: f64::INFINITY };
                self.project(end, sign, cone, corners);
            }
            if let Some(place) = self.place_in_row(end, sign).filter(|_| end.kind != Kind::Centre) {
                corners.extend(self.follow_line(end, sign, place).ok());
            }
        }
    }

    /// The same from a `corner`, for the rays on one `side` between its wall and the direction `limit`.
    #[inline(always)]
    pub(super) fn corners_beyond(
        &self,
        corner: Point,
        side: Side,
        limit: Segment,
        corners: &mut Corners,
    ) {
        let [right, down] = corner.wall().expect("the point is a corner");
        let ([right, down], least, most) = match side {
            Side::Horizontal => ([right, -down], limit.spread(), f64::INFINITY),
            Side::Vertical => ([-right, down], 0.0, limit.spread()),
        };
        let Some(place) = self.place_beside(corner, [right, down]) else { return };
        if most == f64::INFINITY {
            corners.extend(self.follow_line(corner, right, place).ok());
        }
        if least < f64::INFINITY {
            let (left, right) = if right > 0 { (least, most) } else { (-most, -least) };
            self.project(corner, down, Cone { place, left, right }, corners);
        }
    }

    /// Moves `cone` on for as long as no wall touches it, but not past the row `last`. Gives the place that
    /// it has reached, and the spans of the next row from its left edge on.
    #[inline(always)]
    fn advance(&self, [x, y]: [f64; 2], down: i32, cone: Cone, last: u16) -> (Place, &[Span]) {
        /// Far above the rounding error of a column.
        const MARGIN: f64 = 1.0 / 1024.0;
        let Cone { mut place, left, right } = cone;
        let mut depth = (f64::from(next_row(place.y, down).1) - y).abs();
        while place.y != last {
            let [low, high] = [x - MARGIN + left * depth, x + MARGIN + right * depth];
            let (row, span) = (next_row(place.y, down).0, place.span);
            let [low, high] = [low, high].map(|column| column as i32);
            let position =
                self.row(row).position(low.max(span.start.into()).min(span.end.into()) as u16);
            let spans = &self.row(row).spans[position..];
            let Some(&next) = spans.first() else { return (place, spans) };
            // Equal spans make a rectangle, which is convex too. Any column below 0 has been rounded up to it.
            let is_clear = (i32::from(span.start.max(next.start)) <= low - i32::from(low == 0))
                & (high < span.end.min(next.end).into())
                | (span.start == next.start) & (span.end == next.end);
            if !(is_clear & (span.ground == next.ground)) {
                return (place, spans);
            }
            (place, depth) = (Place { y: row, span: next }, depth + 1.0);
            // A rectangle is often long, and this test is the cheaper.
            while next == span && place.y != last {
                let row = next_row(place.y, down).0;
                if self.row(row).spans.get(position) != Some(&span) {
                    break;
                }
                (place.y, depth) = (row, depth + 1.0);
            }
        }
        (place, &[])
    }

    #[inline(never)]
    fn project(&self, origin: Point, down: i32, cone: Cone, corners: &mut Corners) {
        let [origin_x, origin_y] = origin.position();
        let (mut waiting, mut ahead) = (SmallVec::<[Cone; 16]>::new(), Some(cone));
        while let Some(cone) = ahead.take().or_else(|| waiting.pop()) {
            let Cone { left, right, .. } = cone;
            let (Place { y, span }, spans) =
                self.advance([origin_x, origin_y], down, cone, u16::MAX);
            let (y, line) = next_row(y, down);
            let depth = (f64::from(line) - origin_y).abs();
            let slope = |x: u16| (f64::from(x) - origin_x) / depth;
            for &next in spans {
                let (start, end) = (span.start.max(next.start), span.end.min(next.end));
                let (low, high) = (slope(start), slope(end));
                if start >= end || low > right {
                    break;
                } else if high < left || next.ground != span.ground {
                    continue;
                }
                // A ray that meets a corner's wall head on cannot bend round it.
                let mut add = |x: u16, right: i32, is_ahead: bool, slope: f64| {
                    if !is_ahead || slope * f64::from(right) <= 0.0 {
                        corners.push(Point::corner(
                            x,
                            line,
                            [right, if is_ahead { down } else { -down }],
                        ));
                    }
                };
                let mut cone = Cone { place: Place { y, span: next }, left, right };
                if low >= left {
                    cone.left = low;
                    if span.start != next.start {
                        add(start, -1, next.start > span.start, low);
                        cone.left += nudge(low);
                    }
                }
                if high <= right {
                    cone.right = high;
                    if span.end != next.end {
                        add(end, 1, next.end < span.end, high);
                        cone.right -= nudge(high);
                    }
                }
                if cone.left <= cone.right
                    && let Some(other) = ahead.replace(cone)
                {
                    waiting.push(other);
                }
                if high >= right {
                    break;
                }
            }
        }
    }

    /// Follows the line between two rows to the `right` or the left, from an `origin` beside `place`. It
    /// ends at the first corner, or else at the column where it is blocked.
    #[inline]
    fn follow_line(
        &self,
        origin: Point,
        right: i32,
        Place { y, span }: Place,
    ) -> Result<Point, u16> {
        let Cell { x, y: line } = origin.cell;
        let across = if y == line { -1 } else { 1 };
        let row = self.row(next_row(y, across).0);
        let joins = |other: &&Span| other.ground == span.ground;
        let overlaps = |other: &&Span| other.start < span.end && span.start < other.end;
        // Mirrored if need be, so that the line runs towards higher numbers.
        let ends = |it: &Span| {
            let [start, end] = [it.start, it.end].map(i32::from);
            if right > 0 { (start, end) } else { (-end, -start) }
        };
        let other = match right > 0 {
            true => row.from(x).iter().take_while(overlaps).find(joins),
            false => row.spans[..row.spans.partition_point(|it| it.start < x)]
                .iter()
                .rev()
                .take_while(overlaps)
                .find(joins),
        };
        let corner = |at: i32, wall| Ok(Point::corner((at * right) as u16, line, wall));
        match (other.map(ends), ends(&span).1) {
            (Some((near, _)), _) if near > i32::from(x) * right => corner(near, [-right, across]),
            (Some((_, far)), end) if far < end => corner(far, [right, across]),
            (Some((_, far)), end) if far > end => corner(end, [right, -across]),
            (_, end) => Err((end * right) as u16),
        }
    }

    /// Whether nothing blocks the segment between two ends of one kind. Along the line between two rows,
    /// it looks no farther than the first corner.
    pub(super) fn sees(&self, from: Point, to: Point) -> bool {
        let segment = from.to(to);
        let (right, down) = (segment.dx.signum(), segment.dy.signum());
        if from == to {
            return true;
        } else if down == 0 && from.kind != Kind::Centre {
            let places = self.place_in_row(from, right).zip(self.place_in_row(to, -right));
            return places.is_some_and(|(first, last)| {
                let reach = self.follow_line(from, right, first).map_or_else(|x| x, |it| it.cell.x);
                first.span.ground == last.span.ground
                    && (i32::from(reach) - i32::from(to.cell.x)) * right >= 0
            });
        }
        let places = self.place_in_column(from, down).zip(self.place_in_column(to, -down));
        let Some((mut place, last)) = places else { return false };
        let (origin, ray) = (from.position(), segment.spread().copysign(right.into()));
        while place.y != last.y {
            let spans;
            (place, spans) =
                self.advance(origin, down, Cone { place, left: ray, right: ray }, last.y);
            if place.y == last.y {
                break;
            }
            let (span, (y, line)) = (place.span, next_row(place.y, down));
            let slope = |x: u16| (f64::from(x) - origin[0]) / (f64::from(line) - origin[1]).abs();
            let passes = |next: &&Span| {
                let (start, end) = (span.start.max(next.start), span.end.min(next.end));
                next.ground == span.ground
                    && start < end
                    && slope(start) <= ray
                    && ray <= slope(end)
            };
            // Land and water may meet at the ray.
            let Some(&span) = spans.iter().take(2).find(passes) else { return false };
            place = Place { y, span };
        }
        place == last
    }
}
