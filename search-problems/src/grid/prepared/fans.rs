//! For every cell, the jump points that are one leg away.
//!
//! A cell sees down a line what the next cell sees, and a little more. So the lists of a line
//! share their tails, and memory grows only with the number of cells.

use search_core::{End, Reason};

use super::points::{Role, leading, sides};
use crate::graph::Node;
use crate::grid::{Cell, Direction, Grid};
use crate::hierarchy::{Allowance, PrepareError};

const NONE: Node = Node::MAX;

/// The legs from each cell, or those to it.
#[derive(Clone, Debug)]
pub(super) struct Fans {
    /// Where the lists of each cell begin, one for each direction of the run that touches it.
    heads: Vec<[u32; 4]>,
    /// A list is read backwards, up to a `NONE`.
    entries: Vec<Node>,
}

impl Fans {
    /// `places` has the node and the role of each cell, by the grid's index.
    pub fn new(
        grid: &Grid,
        places: &[(Node, Role)],
        end: End,
        allowance: &mut Allowance,
    ) -> Result<Self, PrepareError> {
        allowance.hold(places.len() * size_of::<[u32; 4]>())?;
        let mut fans = Self { heads: vec![[0; 4]; places.len()], entries: vec![NONE] };
        let view = View { grid, places, end };
        let leading = leading(grid.moves());
        let trailing = grid.moves().allowed(!0) & !leading;
        for way in Direction::each(if end == End::Forward { leading } else { trailing }) {
            let before = fans.entries.len();
            fans.add_lists(&view, way, allowance)?;
            allowance.hold(size_of_val(&fans.entries[before..]))?;
            u32::try_from(fans.entries.len()).map_err(|_| PrepareError::Stopped(Reason::Memory))?;
        }
        Ok(fans)
    }

    fn add_lists(
        &mut self,
        view: &View,
        way: Direction,
        allowance: &mut Allowance,
    ) -> Result<(), PrepareError> {
        let Self { heads, entries } = self;
        let sides = sides(view.grid.moves(), way);
        let seen = [view.look(sides[0], allowance)?, view.look(sides[1], allowance)?];
        let add = |entries: &mut Vec<_>, node| entries.extend((node != NONE).then_some(node));
        let begin_anew = |entries: &mut Vec<_>| {
            entries.extend((entries.last() != Some(&NONE)).then_some(NONE));
        };
        view.against_lines(way, allowance, |index, is_last| {
            if is_last {
                begin_anew(entries);
            }
            // What a cell sees to one side is in its list for the next direction round.
            add(entries, seen[1][index]);
            heads[index][way as usize % 4] = (entries.len() - 1) as u32;

            let turning = |side: usize| {
                let leading = if view.end == End::Forward { way } else { sides[side] };
                if view.stops(index, leading) { NONE } else { seen[side][index] }
            };
            if view.stops(index, way) {
                begin_anew(entries);
                add(entries, turning(1));
            }
            add(entries, turning(0));
            add(entries, view.far_end(index, way));
        })
    }

    /// Calls `visit` with each jump point that is one leg from `cell`.
    #[inline(always)]
    pub fn for_each(&self, grid: &Grid, cell: Cell, mut visit: impl FnMut(Node)) {
        for head in self.heads[grid.index(cell)] {
            let list = self.entries[..=head as usize].iter().rev();
            list.take_while(|&&node| node != NONE).for_each(|&node| visit(node));
        }
    }

    /// Starts loading the lists of `cell`.
    #[inline(always)]
    pub fn prefetch(&self, grid: &Grid, cell: Cell) {
        for head in self.heads[grid.index(cell)] {
            search_core::prefetch(self.entries.as_ptr().wrapping_add(head as usize));
        }
    }
}

/// The grid as seen from one end of a leg. From the far end, every move is looked at in reverse.
struct View<'a> {
    grid: &'a Grid,
    places: &'a [(Node, Role)],
    end: End,
}

impl View<'_> {
    fn travel(&self, way: Direction) -> Direction {
        if self.end == End::Forward { way } else { way.opposite() }
    }

    /// Whether a run that is followed in `way` goes no farther than `index`.
    fn stops(&self, index: usize, way: Direction) -> bool {
        self.places[index].1.stops & self.travel(way).bit() != 0
    }

    /// The node at `index`, if a leg that is followed in `way` can end there.
    fn far_end(&self, index: usize, way: Direction) -> Node {
        let (node, Role { stops, exits }) = self.places[index];
        let ways = if self.end == End::Forward { stops } else { exits };
        if ways & self.travel(way).bit() != 0 { node } else { NONE }
    }

    /// For each cell, the first far end in `way`.
    fn look(&self, way: Direction, allowance: &mut Allowance) -> Result<Vec<Node>, PrepareError> {
        let (mut seen, mut nearest) = (vec![NONE; self.places.len()], NONE);
        self.against_lines(way, allowance, |index, is_last| {
            seen[index] = if is_last { NONE } else { nearest };
            nearest = if self.stops(index, way) { self.far_end(index, way) } else { seen[index] };
        })?;
        Ok(seen)
    }

    /// Calls `visit(index, is_last)` for each line of moves in `way`, from its last cell to its first.
    fn against_lines(
        &self,
        way: Direction,
        allowance: &mut Allowance,
        mut visit: impl FnMut(usize, bool),
    ) -> Result<(), PrepareError> {
        let is_open = |index, way: Direction| self.grid.open_moves(index) & way.bit() != 0;
        for cell in self.grid.free_cells() {
            allowance.spend(1)?;
            let mut index = self.grid.index(cell);
            if !is_open(index, way) {
                visit(index, true);
                while is_open(index, way.opposite()) {
                    index = self.grid.shift(index, way.opposite());
                    visit(index, false);
                }
            }
        }
        Ok(())
    }
}
