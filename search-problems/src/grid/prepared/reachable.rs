//! For every cell, the jump points that are directly reachable: one leg away. They connect a query's
//! start and goal to the jump point graph, and give that graph its arcs.
//!
//! A cell reaches down a line all that the next cell does, and a little more. So the lists of a line
//! share their tails, and memory grows only with the number of cells.

use search_core::run::End;
use search_core::{Budget, Reason};

use super::points::{JumpDirections, JumpIndex, leading, sides};
use crate::graph::{NO_NODE, Node};
use crate::grid::{Cell, Direction, Grid};

/// A line is cut into segments of so many cells, within which 16 bits tell the lists apart. A cell adds at
/// most six entries.
const SEGMENT: usize = 1 << 13;

/// The legs from each cell, or those to it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Reachable {
    /// Where the lists of each cell begin, one for each direction of the run that touches it. They count
    /// from the base of the cell's [`segment`], but 0 is an empty list.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    heads: Vec<[u16; 4]>,
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    bases: Vec<[u32; 4]>,
    /// Whether those directions are the diagonal ones.
    is_diagonal: bool,
    /// A list is read backwards, up to a `NO_NODE`.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    entries: Vec<Node>,
}

impl Reachable {
    #[cfg(feature = "cache")]
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.heads) + size_of_val(&*self.bases) + size_of_val(&*self.entries)
    }

    pub fn new(
        grid: &Grid,
        points: &JumpIndex,
        end: End,
        budget: &mut Budget,
    ) -> Result<Self, Reason> {
        let (count, leading) = (grid.index_count(), leading(grid.moves()));
        let ways = if end == End::Forward { leading } else { grid.moves().allowed(!0) & !leading };
        let working_bytes = count * size_of::<[Node; 2]>();
        let segments = grid.width().max(grid.height()).div_ceil(SEGMENT) * line_count(grid);
        budget.hold(
            count * size_of::<[u16; 4]>() + segments * size_of::<[u32; 4]>() + working_bytes,
        )?;
        let mut this = Self {
            heads: vec![[0; 4]; count],
            bases: vec![[0; 4]; segments],
            is_diagonal: ways > 0xF,
            entries: vec![NO_NODE],
        };
        let view = View { grid, points, end };
        let (mut nearest, mut scanned) = ([(); 2].map(|()| vec![NO_NODE; count]), None);
        for way in Direction::each(ways) {
            // A direction shares a side with the one before it.
            let [first, second] = sides(grid.moves(), way);
            nearest.swap(0, 1);
            if scanned.replace(second) != Some(first) {
                view.scan(first, &mut nearest[0], budget)?;
            }
            view.scan(second, &mut nearest[1], budget)?;
            let lines = this.list_lines(&view, way, &nearest, budget)?;
            this.join(way, lines, budget)?;
        }
        budget.release(working_bytes);
        Ok(this)
    }

    /// The lists of each line of cells in `way`. A base counts from the start of its line. `nearest` has
    /// what [`View::scan`] found to either side.
    fn list_lines(
        &mut self,
        view: &View,
        way: Direction,
        nearest: &[Vec<Node>; 2],
        budget: &mut Budget,
    ) -> Result<Vec<Vec<Node>>, Reason> {
        let (grid, sides) = (view.grid, sides(view.grid.moves(), way));
        let mut lines = vec![vec![NO_NODE]; line_count(grid)];
        self.bases.iter_mut().for_each(|bases| bases[way as usize % 4] = u32::MAX);
        let add = |entries: &mut Vec<_>, node| {
            if node != NO_NODE {
                entries.push(node);
            }
        };
        let begin_anew = |entries: &mut Vec<_>| {
            if entries.last() != Some(&NO_NODE) {
                entries.push(NO_NODE);
            }
        };
        sweep(grid, way, budget, |cell, index| {
            let entries = &mut lines[line(grid, cell, way)];
            if grid.open_moves(index) & way.bit() == 0 {
                begin_anew(entries);
            }
            // What a cell reaches to one side is in its list for the next direction round.
            add(entries, nearest[1][index]);
            if entries.last() != Some(&NO_NODE) {
                let head = entries.len() as u32 - 1;
                let base = &mut self.bases[segment(grid, cell, way)][way as usize % 4];
                *base = (head - 1).min(*base);
                self.heads[index][way as usize % 4] = (head - *base) as u16;
            }

            let turning = |side: usize| {
                let leading = if view.end == End::Forward { way } else { sides[side] };
                if view.stops(index, leading) { NO_NODE } else { nearest[side][index] }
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

    /// Appends the `lines` to the entries, and moves their bases with them.
    fn join(
        &mut self,
        way: Direction,
        lines: Vec<Vec<Node>>,
        budget: &mut Budget,
    ) -> Result<(), Reason> {
        let Self { bases, entries, .. } = self;
        let (count, line_count) = (lines.iter().map(Vec::len).sum::<usize>(), lines.len());
        budget.hold(count * size_of::<Node>())?;
        u32::try_from(entries.len() + count).map_err(|_| Reason::Memory)?;
        entries.reserve_exact(count);
        for (number, line) in lines.into_iter().enumerate() {
            for bases in bases[number..].iter_mut().step_by(line_count) {
                bases[way as usize % 4] =
                    bases[way as usize % 4].saturating_add(entries.len() as u32);
            }
            entries.extend(line);
        }
        Ok(())
    }

    /// Where in the entries the lists of `cell` begin.
    #[inline(always)]
    fn lists(&self, grid: &Grid, cell: Cell) -> [usize; 4] {
        let heads = self.heads[grid.index(cell)];
        std::array::from_fn(|slot| {
            let of = |first: usize| segment(grid, cell, Direction::ALL[first + slot]);
            let base = self.bases[if self.is_diagonal { of(4) } else { of(0) }][slot];
            usize::from(heads[slot] != 0) * base as usize + usize::from(heads[slot])
        })
    }

    /// Calls `visit` with each jump point that is one leg from `cell`.
    #[inline(always)]
    pub fn for_each(&self, grid: &Grid, cell: Cell, mut visit: impl FnMut(Node)) {
        for head in self.lists(grid, cell) {
            let mut list = &self.entries[..=head];
            while let &[ref rest @ .., node] = list
                && node != NO_NODE
            {
                visit(node);
                list = rest;
            }
        }
    }

    /// Starts loading the lists of `cell`.
    #[inline(always)]
    pub fn prefetch(&self, grid: &Grid, cell: Cell) {
        for head in self.lists(grid, cell) {
            search_core::store::prefetch(self.entries.as_ptr().wrapping_add(head));
        }
    }
}

/// The grid for following legs from their first cell, or backwards from their last.
struct View<'a> {
    grid: &'a Grid,
    points: &'a JumpIndex,
    end: End,
}

impl View<'_> {
    fn travel(&self, way: Direction) -> Direction {
        if self.end == End::Forward { way } else { way.opposite() }
    }

    /// Whether a run that is followed in `way` goes no farther than `index`.
    fn stops(&self, index: usize, way: Direction) -> bool {
        self.points.at(index).stops & self.travel(way).bit() != 0
    }

    /// The node at `index`, if a leg that is followed in `way` can end there.
    fn leg_end(&self, index: usize, way: Direction) -> Node {
        let JumpDirections { stops, exits } = self.points.at(index);
        let ways = if self.end == End::Forward { stops } else { exits };
        if ways & self.travel(way).bit() != 0 { self.points.nodes[index] } else { NO_NODE }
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
                0 => NO_NODE,
                _ if self.stops(next, way) => self.leg_end(next, way),
                _ => nearest[next],
            };
        })
    }
}

#[inline(always)]
fn line_count(grid: &Grid) -> usize {
    grid.width() + grid.height()
}

/// A number that the cells of one [`SEGMENT`] of a line in `way` share.
#[inline(always)]
fn segment(grid: &Grid, cell: Cell, way: Direction) -> usize {
    let along = if way.offset().0 == 0 { cell.y } else { cell.x };
    usize::from(along) / SEGMENT * line_count(grid) + line(grid, cell, way)
}

/// A number below the [`line_count`] that the cells along a line in `way` share.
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
