//! For every cell, the jump points that are directly reachable: one leg away. They connect a query's
//! start and goal to the jump point graph, and give that graph its arcs.
//!
//! A cell reaches down a line all that the next cell does, and a little more. So the lists of a line
//! share their tails, and memory grows only with the number of cells.

use search_core::run::End;
use search_core::{Budget, Reason};

use super::points::{JumpDirections, leading, sides};
use crate::graph::Node;
use crate::grid::{Cell, Direction, Grid};

const NONE: Node = Node::MAX;

/// The legs from each cell, or those to it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Reachable {
    /// Where the lists of each cell begin, one for each direction of the run that touches it.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    heads: Vec<[u32; 4]>,
    /// A list is read backwards, up to a `NONE`.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    entries: Vec<Node>,
}

impl Reachable {
    #[cfg(feature = "cache")]
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.heads) + size_of_val(&*self.entries)
    }

    /// `by_cell` has the node and the directions of each cell, by the grid's index.
    pub fn new(
        grid: &Grid,
        by_cell: &[(Node, JumpDirections)],
        end: End,
        budget: &mut Budget,
    ) -> Result<Self, Reason> {
        budget.hold(by_cell.len() * size_of::<[u32; 4]>())?;
        let mut this = Self { heads: vec![[0; 4]; by_cell.len()], entries: vec![NONE] };
        let view = View { grid, by_cell, end };
        let leading = leading(grid.moves());
        let trailing = grid.moves().allowed(!0) & !leading;
        let mut nearest = [(); 2].map(|()| vec![NONE; by_cell.len()]);
        for way in Direction::each(if end == End::Forward { leading } else { trailing }) {
            for (side, nearest) in sides(grid.moves(), way).into_iter().zip(&mut nearest) {
                view.scan(side, nearest, budget)?;
            }
            let lines = this.list_lines(&view, way, &nearest, budget)?;
            this.join(grid, way, lines, budget)?;
        }
        Ok(this)
    }

    /// The lists of each line of cells in `way`. A head counts from the start of its line. `nearest` has
    /// what [`View::scan`] found to either side.
    fn list_lines(
        &mut self,
        view: &View,
        way: Direction,
        nearest: &[Vec<Node>; 2],
        budget: &mut Budget,
    ) -> Result<Vec<Vec<Node>>, Reason> {
        let (grid, sides) = (view.grid, sides(view.grid.moves(), way));
        let mut lines = vec![vec![NONE]; grid.width() + grid.height()];
        let add = |entries: &mut Vec<_>, node| {
            if node != NONE {
                entries.push(node);
            }
        };
        let begin_anew = |entries: &mut Vec<_>| {
            if entries.last() != Some(&NONE) {
                entries.push(NONE);
            }
        };
        sweep(grid, way, budget, |cell, index| {
            let entries = &mut lines[line(grid, cell, way)];
            if grid.open_moves(index) & way.bit() == 0 {
                begin_anew(entries);
            }
            // What a cell reaches to one side is in its list for the next direction round.
            add(entries, nearest[1][index]);
            if entries.last() != Some(&NONE) {
                self.heads[index][way as usize % 4] = (entries.len() - 1) as u32;
            }

            let turning = |side: usize| {
                let leading = if view.end == End::Forward { way } else { sides[side] };
                if view.stops(index, leading) { NONE } else { nearest[side][index] }
            };
            if view.stops(index, way) {
                begin_anew(entries);
                add(entries, turning(1));
            }
            add(entries, turning(0));
            add(entries, view.leg_end(index, way));
        })?;
        Ok(lines)
    }

    /// Appends the `lines` to the entries, and moves their heads with them.
    fn join(
        &mut self,
        grid: &Grid,
        way: Direction,
        lines: Vec<Vec<Node>>,
        budget: &mut Budget,
    ) -> Result<(), Reason> {
        let Self { heads, entries } = self;
        let count = lines.iter().map(Vec::len).sum::<usize>();
        budget.hold(count * size_of::<Node>())?;
        u32::try_from(entries.len() + count).map_err(|_| Reason::Memory)?;
        entries.reserve_exact(count);
        let append = |line: Vec<_>| {
            let start = entries.len() as u32;
            entries.extend(line);
            start
        };
        let starts = Vec::from_iter(lines.into_iter().map(append));
        sweep(grid, way, budget, |cell, index| {
            // Empty lists stay at zero, so that open ground touches no memory.
            if let head @ 1.. = &mut heads[index][way as usize % 4] {
                *head += starts[line(grid, cell, way)];
            }
        })
    }

    /// Calls `visit` with each jump point that is one leg from `cell`.
    #[inline(always)]
    pub fn for_each(&self, grid: &Grid, cell: Cell, mut visit: impl FnMut(Node)) {
        for head in self.heads[grid.index(cell)] {
            let mut list = &self.entries[..=head as usize];
            while let &[ref rest @ .., node] = list
                && node != NONE
            {
                visit(node);
                list = rest;
            }
        }
    }

    /// Starts loading the lists of `cell`.
    #[inline(always)]
    pub fn prefetch(&self, grid: &Grid, cell: Cell) {
        for head in self.heads[grid.index(cell)] {
            search_core::store::prefetch(self.entries.as_ptr().wrapping_add(head as usize));
        }
    }
}

/// The grid for following legs from their first cell, or backwards from their last.
struct View<'a> {
    grid: &'a Grid,
    by_cell: &'a [(Node, JumpDirections)],
    end: End,
}

impl View<'_> {
    fn travel(&self, way: Direction) -> Direction {
        if self.end == End::Forward { way } else { way.opposite() }
    }

    /// Whether a run that is followed in `way` goes no farther than `index`.
    fn stops(&self, index: usize, way: Direction) -> bool {
        self.by_cell[index].1.stops & self.travel(way).bit() != 0
    }

    /// The node at `index`, if a leg that is followed in `way` can end there.
    fn leg_end(&self, index: usize, way: Direction) -> Node {
        let (node, JumpDirections { stops, exits }) = self.by_cell[index];
        let ways = if self.end == End::Forward { stops } else { exits };
        if ways & self.travel(way).bit() != 0 { node } else { NONE }
    }

    /// Notes for each free cell the first jump point in `way`, if a leg can end there.
    fn scan(
        &self,
        way: Direction,
        nearest: &mut [Node],
        budget: &mut Budget,
    ) -> Result<(), Reason> {
        sweep(self.grid, way, budget, |_, index| {
            let next = self.grid.shift(index, way);
            nearest[index] = match self.grid.open_moves(index) & way.bit() {
                0 => NONE,
                _ if self.stops(next, way) => self.leg_end(next, way),
                _ => nearest[next],
            };
        })
    }
}

/// A number that the cells along a line in `way` share, below the width plus the height.
#[inline(always)]
fn line(grid: &Grid, cell: Cell, way: Direction) -> usize {
    let (x, y) = (usize::from(cell.x), usize::from(cell.y));
    match way.offset() {
        (0, _) => x,
        (_, 0) => y,
        (dx, dy) if dx == dy => x + grid.height() - y,
        _ => x + y,
    }
}

/// Calls `visit(cell, index)` for each free cell, after the next one in `way`. Going row by row
/// instead of along each line spares a large grid a cache miss for every cell.
#[inline(always)]
fn sweep(
    grid: &Grid,
    way: Direction,
    budget: &mut Budget,
    mut visit: impl FnMut(Cell, usize),
) -> Result<(), Reason> {
    let nth = |n: usize, count: usize, pace| (if pace > 0 { count - 1 - n } else { n }) as u16;
    let ((dx, dy), width, height) = (way.offset(), grid.width(), grid.height());
    for row in 0..height {
        budget.spend(width as u64)?;
        for column in 0..width {
            let cell = Cell::new(nth(column, width, dx), nth(row, height, dy));
            if grid.is_free(cell) {
                visit(cell, grid.index(cell));
            }
        }
    }
    Ok(())
}
