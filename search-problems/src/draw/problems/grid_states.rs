//! Poses and points, on the picture of their grid.

use std::fmt::Display;

use serde::Serialize;

use crate::draw::terminal::Terminal;
use crate::draw::text::Number;
use crate::draw::view::{View, World};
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
        format!("{}{}", self.0.name(&pose.cell), pose.heading.map_or("", super::grid::arrow))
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
        segment
    }

    fn json(&self, &point: &Point) -> impl Serialize {
        self.map.position(point).map(Number)
    }

    fn cell(&self, point: &Point) -> Option<[usize; 2]> {
        self.cells.cell(&point.cell())
    }

    fn world(&self, _: &mut dyn Iterator<Item = &Point>) -> Option<World> {
        self.cells.world(&mut std::iter::empty())
    }
}
