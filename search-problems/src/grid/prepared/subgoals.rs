//! The cells where cheapest paths bend, and the legs between them.
//!
//! A subgoal is a cell beside a wall's corner or a change of price. At any other cell, a path that
//! turns can take its two moves in the other order, or cut the turn short, at no more cost. So a
//! cheapest path with as many subgoals as possible falls into legs of two directions each, whose
//! moves can come in any order without meeting a wall or a subgoal. Such legs are all that a
//! graph of subgoals needs, and all that joins a start or a goal to it.

use search_core::Fixed;

use crate::graph::Node;
use crate::grid::lanes::Lanes;
use crate::grid::legs::runs;
use crate::grid::pruning::forcing_directions;
use crate::grid::{Cell, Direction, Grid, Moves};
use crate::hierarchy::{Allowance, PrepareError};

#[derive(Clone, Debug)]
pub(super) struct Subgoals {
    pub grid: Grid,
    /// The cell of each node.
    pub cells: Vec<Cell>,
    /// The node of each subgoal, by the grid's index.
    nodes: Vec<Node>,
    /// With the subgoals marked.
    lanes: Lanes,
}

impl Subgoals {
    pub fn new(grid: &Grid, allowance: &mut Allowance) -> Result<Self, PrepareError> {
        let count = (grid.width() + 2) * (grid.height() + 2);
        allowance.look()?;
        allowance.hold(grid.bytes() + count * (size_of::<Node>() + 1))?;
        let (mut cells, mut nodes, mut lanes) = (Vec::new(), vec![0; count], Lanes::walls(grid));
        for cell in grid.free_cells() {
            allowance.spend(1)?;
            let is_subgoal = is_at_corner(grid, cell) || is_at_change_of_price(grid, cell);
            lanes.set(cell, true, if is_subgoal { !0 } else { 0 });
            if is_subgoal {
                allowance.hold(size_of::<Cell>() + size_of::<Node>())?;
                nodes[grid.index(cell)] = cells.len() as Node;
                cells.push(cell);
                allowance.progress.nodes += 1;
            }
        }
        Ok(Self { grid: grid.clone(), cells, nodes, lanes })
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let lane = &self.lanes.0[0];
        lane.is_marked(lane.position(cell))
    }

    /// The node of a subgoal.
    #[inline]
    pub fn node(&self, cell: Cell) -> Node {
        self.nodes[self.grid.index(cell)]
    }

    /// The two runs of moves that a leg is taken in.
    #[inline(always)]
    pub fn runs(&self, from: Cell, to: Cell) -> [(Direction, usize); 2] {
        if self.grid.moves() != Moves::Four {
            return runs(from, to);
        }
        let corner = Cell::new(to.x, from.y);
        [runs(from, corner)[1], runs(corner, to)[1]]
    }

    /// The cost of a leg. All the cells that it enters have one price.
    #[inline(always)]
    pub fn leg_cost(&self, from: Cell, to: Cell) -> Fixed {
        let price = self.grid.price_at(self.grid.index(to));
        let cost = |(way, steps): (Direction, usize)| way.cost(price).billionths() * steps as u64;
        let [first, second] = self.runs(from, to);
        Fixed::from_billionths(cost(first) + cost(second))
    }

    /// Adds the subgoals that are one leg away from `cell`.
    pub fn neighbours(&self, cell: Cell, found: &mut Vec<Cell>) {
        use Direction::*;
        let is_four = self.grid.moves() == Moves::Four;
        let clearances = [Left, Down, Right, Up].map(|way| {
            let lane = &self.lanes.0[way as usize];
            let (clear, is_subgoal) = lane.scan(lane.position(cell) + 1);
            if is_subgoal && !(is_four && matches!(way, Left | Right)) {
                found.push(cell.leap(way, clear + 1));
            }
            clear
        });
        let open = self.grid.open_moves(self.grid.index(cell));
        for way in Direction::each(open & if is_four { Left.bit() | Right.bit() } else { 0xF0 }) {
            let sides = if is_four { [Down, Up] } else { way.sides() };
            self.sweep(cell, way, sides, sides.map(|side| clearances[side as usize % 4]), found);
        }
    }

    /// Goes along `way`, and looks to both `sides` no farther than it has been clear so far.
    #[inline(always)]
    fn sweep(
        &self,
        mut cell: Cell,
        way: Direction,
        sides: [Direction; 2],
        mut reaches: [usize; 2],
        found: &mut Vec<Cell>,
    ) {
        let lanes = sides.map(|side| &self.lanes.0[side as usize % 4]);
        let mut positions = lanes.map(|lane| lane.position(cell));
        let paces = lanes.map(|lane| lane.pace(way));
        let mut index = self.grid.index(cell);
        loop {
            (cell, index) = (cell.step(way), self.grid.shift(index, way));
            for side in 0..2 {
                positions[side] = positions[side].wrapping_add_signed(paces[side]);
                let steps = lanes[side].clearance(positions[side]);
                if steps <= reaches[side] {
                    if lanes[side].is_marked(positions[side] + steps) {
                        found.push(cell.leap(sides[side], steps));
                    }
                    let Some(clear) = steps.checked_sub(1) else { return };
                    reaches[side] = clear;
                }
            }
            if self.grid.open_moves(index) & way.bit() == 0 {
                return;
            }
        }
    }
}

/// Whether a path can come straight to `cell` and be forced to turn there.
fn is_at_corner(grid: &Grid, cell: Cell) -> bool {
    let index = grid.index(cell);
    let (moves, open) = match grid.moves() {
        // Four moves round the same corners as eight.
        Moves::Four => (Moves::Eight, Moves::Eight.allowed(grid.free_around(index))),
        moves => (moves, grid.open_moves(index)),
    };
    Direction::each(forcing_directions(moves, open)).any(|way| open & way.opposite().bit() != 0)
}

fn is_at_change_of_price(grid: &Grid, cell: Cell) -> bool {
    let index = grid.index(cell);
    let differs = |way| grid.price_at(grid.shift(index, way)) != grid.price_at(index);
    !grid.is_uniform() && Direction::each(grid.free_around(index)).any(differs)
}
