//! Poses and points, on the picture of their grid.

use std::fmt::Display;

use serde::Serialize;

use crate::draw::terminal::Terminal;
use crate::draw::text::Number;
use crate::draw::view::{View, World, arrow};
use crate::grid::{Cell, Direction, GridProblem, Map, Point, Pose, Segment};

impl Map {
    /// How a problem with [turns](GridProblem::turns) is shown, given the same without them.
    pub fn view_of_poses<'p>(&'p self, problem: &'p GridProblem) -> impl View<Pose, Direction> {
        PoseView(self.view(problem))
    }

    /// How a path at [any angle](GridProblem::any_angle) is shown, given the problem of single moves.
    pub fn view_of_points<'p>(&'p self, problem: &'p GridProblem) -> impl View<Point, Segment> {
        PointView { map: self, cells: self.view(problem) }
    }
}

struct PoseView<V>(V);

impl<V: View<Cell, Direction>> View<Pose, Direction> for PoseView<V> {
    fn name(&self, pose: &Pose) -> impl Display {
        // Inside the brackets, it cannot be taken for the arrow between two states of a path.
        let end = pose.heading.map_or(")".into(), |way| format!(",{})", arrow(way)));
        self.0.name(&pose.cell).to_string().replace(')', &end)
    }

    fn action(&self, direction: &Direction) -> impl Display {
        direction
    }

    fn json(&self, pose: &Pose) -> impl Serialize {
        serde_json::to_value(self.0.json(&pose.cell)).unwrap_or_default()
    }

    fn cell(&self, pose: &Pose) -> Option<[usize; 2]> {
        self.0.cell(&pose.cell)
    }

    fn world(&self, _: &mut dyn Iterator<Item = &Pose>) -> Option<World> {
        self.0.world(&mut std::iter::empty())
    }

    fn sketch(&self, poses: &[Pose], moves: &[Direction], terminal: Terminal) -> Option<String> {
        self.0.sketch(&Vec::from_iter(poses.iter().map(|pose| pose.cell)), moves, terminal)
    }
}

struct PointView<'p, V> {
    map: &'p Map,
    cells: V,
}

impl<V: View<Cell, Direction>> View<Point, Segment> for PointView<'_, V> {
    fn name(&self, &point: &Point) -> impl Display {
        let [x, y] = self.map.position(point);
        format!("({x},{y})")
    }

    fn action(&self, segment: &Segment) -> impl Display {
        let [dx, down] = segment.offset();
        let counts_upwards = self.map.coordinates(Cell::new(0, 0)) != [0, 0];
        format!("{dx:+},{:+}", if counts_upwards { 0.0 - down } else { down })
    }

    fn json(&self, &point: &Point) -> impl Serialize {
        self.map.position(point).map(Number)
    }

    fn cell(&self, point: &Point) -> Option<[usize; 2]> {
        self.cells.cell(&point.cell())
    }

    fn point(&self, point: &Point) -> Option<[f64; 2]> {
        Some(point.position())
    }

    fn world(&self, _: &mut dyn Iterator<Item = &Point>) -> Option<World> {
        self.cells.world(&mut std::iter::empty())
    }
}
