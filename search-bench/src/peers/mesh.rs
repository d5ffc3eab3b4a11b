//! The polyanya crate, on a constrained Delaunay triangulation whose triangles are merged.

use anyhow::{Context, Result};
use polyanya::geo::{Rect, unary_union};
use polyanya::{Mesh, Triangulation};
use search_problems::grid::{Cell, Grid};

pub(crate) struct NavigationMesh(Mesh);

impl NavigationMesh {
    /// The free cells must form one polygon, which may have holes.
    pub fn new(grid: &Grid) -> Result<Self> {
        let mut spans = Vec::new();
        for y in 0..grid.height() as u16 {
            let row = Vec::from_iter((0..grid.width() as u16).map(|x| Cell::new(x, y)));
            for cells in row.chunk_by(|&a, &b| grid.is_free(a) == grid.is_free(b)) {
                let (left, top) = (f32::from(cells[0].x), f32::from(y));
                let span = Rect::new((left, top), (left + cells.len() as f32, top + 1.0));
                spans.extend(grid.is_free(cells[0]).then(|| span.to_polygon()));
            }
        }
        let polygon = unary_union(&spans).0.pop().context("no cell is free")?;
        let mut mesh = Triangulation::from_geo_polygon(polygon).as_navmesh();
        while mesh.merge_polygons() {}
        mesh.bake();
        Ok(Self(mesh))
    }

    /// The points after the start, and the length. Its own is summed in 32 bits, too few to compare.
    pub fn path(&self, start: Cell, goal: Cell) -> Option<(polyanya::Path, f64)> {
        let [from, to] = [start, goal].map(|cell| [cell.x, cell.y].map(|it| f32::from(it) + 0.5));
        let path = self.0.path(glam::Vec2::from(from), glam::Vec2::from(to))?;
        let (mut last, mut length) = (from, 0.0);
        for next in path.path.iter().map(|point| point.to_array()) {
            let [dx, dy] = [0, 1].map(|axis| f64::from(next[axis] - last[axis]));
            (last, length) = (next, length + (dx * dx + dy * dy).sqrt());
        }
        Some((path, length))
    }
}
