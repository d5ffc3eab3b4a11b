//! Where the places of a network go.

use fjadra::{Collide, ManyBody, Node, PositionX, PositionY, SimulationBuilder};

use super::scene::{Link, Network};

type Point = [f64; 2];

/// The room that a network fills unless its names need more.
const ROOM: Point = [960.0, 640.0];
/// The distance at which names and a cost fit between two places.
const SPACING: f64 = 76.0;
/// How far a network may outgrow its room.
const MOST_GROWTH: f64 = 1.8;
/// The length of a link that no force stretches.
const LINK_LENGTH: f64 = 110.0;

impl Network<'_> {
    /// Turns the user's coordinates, with y upwards, into pixels.
    pub fn place_at(&mut self, coordinates: impl Iterator<Item = Point>) {
        self.fit(coordinates.map(|[x, y]| [x, -y]).collect(), f64::INFINITY);
    }

    /// Lets forces find positions. They can end in a tangle, so a small network tries several
    /// beginnings.
    pub fn lay_out(&mut self) {
        let attempts = (2000 / (self.places.len() + self.links.len() + 1)).clamp(1, 12);
        let mut best = (usize::MAX, Vec::new());
        for attempt in 0..attempts {
            let points = self.relax(attempt);
            let tangle = if attempts > 1 { crossings(&points, &self.links) } else { 0 };
            if tangle < best.0 {
                best = (tangle, points);
            }
            if tangle == 0 {
                break;
            }
        }
        self.fit(self.turned(best.1), 1.25);
    }

    fn relax(&self, attempt: usize) -> Vec<Point> {
        // A sunflower's spiral, in the order of the places, at an angle that each attempt changes.
        let turn = 2.4 + 0.53 * attempt as f64;
        let seeds = (0..self.places.len()).map(|index| {
            let (radius, angle) = (30.0 * (0.5 + index as f64).sqrt(), turn * index as f64);
            Node::default().position(radius * angle.cos(), radius * angle.sin())
        });
        let links = fjadra::Link::new(self.links.iter().map(|link| link.ends.into()));
        let mut simulation = SimulationBuilder::default()
            .build(seeds)
            .add_force("links", links.distance(LINK_LENGTH).iterations(2))
            .add_force("repulsion", ManyBody::new().strength(-600.0))
            .add_force("x", PositionX::new().strength(0.02))
            .add_force("y", PositionY::new().strength(0.02));
        // Keeping places apart is the dearest force, and only names need it.
        if self.is_detailed() {
            simulation = simulation.add_force("room", Collide::new().radius(|_| SPACING / 2.0));
        }
        simulation.step();
        simulation.positions().collect()
    }

    /// The same layout, read from a start on the left to a goal on the right.
    fn turned(&self, points: Vec<Point>) -> Vec<Point> {
        let start = self.places.iter().position(|place| place.is_start);
        let goal = self.places.iter().position(|place| place.is_goal);
        let Some((from, to)) = start.zip(goal).map(|(a, b)| (points[a], points[b])) else {
            return points;
        };
        let (sin, cos) = (to[1] - from[1]).atan2(to[0] - from[0]).sin_cos();
        points.iter().map(|[x, y]| [x * cos + y * sin, y * cos - x * sin]).collect()
    }

    fn fit(&mut self, points: Vec<Point>, largest_scale: f64) {
        let along = |axis: usize| points.iter().map(move |point| point[axis]);
        let low = [0, 1].map(|axis| along(axis).fold(f64::INFINITY, f64::min));
        let extent = [0, 1].map(|axis| along(axis).fold(f64::MIN, f64::max) - low[axis]);
        let mut scale = (ROOM[0] / extent[0]).min(ROOM[1] / extent[1]);
        if self.is_detailed() {
            let pairs = (1..points.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            let nearest =
                pairs.map(|(a, b)| distance(points[a], points[b])).fold(f64::MAX, f64::min);
            scale = scale.max((SPACING / nearest).min(scale * MOST_GROWTH));
        }
        // Places that all coincide have no scale.
        let scale = Some(scale.min(largest_scale)).filter(|scale| scale.is_finite()).unwrap_or(0.0);
        for (place, point) in self.places.iter_mut().zip(&points) {
            place.position =
                [0, 1].map(|axis| super::canvas::round((point[axis] - low[axis]) * scale));
        }
    }
}

fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

fn crossings(points: &[Point], links: &[Link]) -> usize {
    let side = |[a, b]: [Point; 2], c: Point| {
        (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    };
    let parts = |line, [c, d]: [Point; 2]| side(line, c) * side(line, d) < 0.0;
    let lines = Vec::from_iter(links.iter().map(|link| link.ends.map(|end| points[end])));
    let pairs = (1..lines.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs.filter(|&(a, b)| parts(lines[a], lines[b]) && parts(lines[b], lines[a])).count()
}
