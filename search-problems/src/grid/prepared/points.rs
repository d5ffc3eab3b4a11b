//! The cells where cheapest paths bend, on any kind of grid: the jump points of a canonical ordering
//! (Sturtevant and Rabin, "Canonical orderings on grids", 2016).
//!
//! Some cheapest path makes its leading moves, the diagonal ones or else the horizontal ones, as
//! early as it can. It goes on as it came, or from a leading move to one at its side, until a
//! wall's corner or a change of price makes another move worth while. Such a cell is a jump point,
//! and the way from one to the next is a leg: a run of leading moves, then a run to one side.

use search_core::{Cost, Fixed, Path};

use crate::graph::Node;
use crate::grid::path::runs;
use crate::grid::pruning::{natural, turns};
use crate::grid::{Cell, Direction, Grid, GridPath, Moves};

/// The sets of directions in which legs end and begin at a cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct JumpDirections {
    /// A leg that comes this way ends here. Empty unless the cell is a jump point.
    pub stops: u8,
    /// A leg begins here this way.
    pub exits: u8,
}

impl JumpDirections {
    pub fn of(grid: &Grid, cell: Cell) -> Self {
        let (index, moves) = (grid.index(cell), grid.moves());
        let open = grid.open_moves(index);
        if open == !0 && grid.is_uniform() {
            return Self::default();
        }
        let free = grid.free_around(index);
        let differs = |way| grid.price_at(grid.shift(index, way)) != grid.price_at(index);
        // Hexagons have no canonical ordering here, so each is a jump point and each leg one move.
        if moves == Moves::Six || grid.has_terrain() && Direction::each(free).any(differs) {
            return Self { stops: !0, exits: open };
        }
        // Four moves round the same corners as eight, but only from a column into a row.
        let (rule, arrivals) = match moves {
            Moves::Four => (Moves::Eight, open & !leading(moves)),
            _ => (moves, open),
        };
        let mut this = Self::default();
        for way in Direction::each(arrivals).map(Direction::opposite) {
            let onward = turns(rule)[way as usize][usize::from(rule.allowed(free))];
            if onward & !natural(way) != 0 {
                this.stops |= way.bit();
                this.exits |= onward & open;
            }
        }
        // A leading run ends where another begins, which spares listing their legs twice.
        for way in Direction::each((this.exits | this.stops) & leading(moves)) {
            this.stops |= way.bit();
            this.exits |= sides(moves, way).iter().fold(0, |set, side| set | side.bit()) & open;
        }
        this
    }
}

/// What preparation needs to know of the jump points.
pub(super) struct JumpIndex {
    /// The node of each cell, by the grid's index, or `NO_NODE`.
    pub nodes: Vec<Node>,
    /// By node.
    pub directions: Vec<JumpDirections>,
}

impl JumpIndex {
    /// The directions of the cell with this index.
    #[inline(always)]
    pub fn at(&self, index: usize) -> JumpDirections {
        self.directions.get(self.nodes[index] as usize).copied().unwrap_or_default()
    }
}

/// The set of directions that come first in a leg.
pub(super) fn leading(moves: Moves) -> u8 {
    if moves == Moves::Four { Direction::Left.bit() | Direction::Right.bit() } else { 0xF0 }
}

/// The directions that can share a leg with `way`.
pub(super) fn sides(moves: Moves, way: Direction) -> [Direction; 2] {
    let [one, other] = way.sides();
    if moves == Moves::Four { [one.sides()[0], other.sides()[1]] } else { [one, other] }
}

/// A grid and its jump points, which are the nodes of a graph.
#[derive(Clone, Debug)]
pub(super) struct JumpPoints {
    pub grid: Grid,
    pub cells: Vec<Cell>,
}

impl JumpPoints {
    #[inline(always)]
    pub fn cell(&self, node: Node) -> Cell {
        self.cells[node as usize]
    }

    /// The two runs of a leg: which way, and how far.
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
        let (across, down) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        let diagonals = if self.grid.moves() == Moves::Four { 0 } else { across.min(down) };
        let straights = across + down - 2 * diagonals;
        let diagonal = self.grid.moves().cost(Direction::UpLeft, price);
        Fixed::from_billionths(diagonals * diagonal.billionths() + straights * price.billionths())
    }

    /// The cheapest open leg from a start to a goal, and whether that alone shows no path to be cheaper.
    pub fn best_single_leg(
        &self,
        starts: &[Cell],
        goals: &[Cell],
    ) -> (Option<(Fixed, Cell, Cell)>, bool) {
        let is_uniform = self.grid.is_uniform();
        let (mut best, mut least, mut bound) = (None, Fixed::INFINITY, Fixed::INFINITY);
        for &from in starts {
            for &to in goals {
                let distance = if is_uniform { self.leg_cost(from, to) } else { Fixed::ZERO };
                bound = bound.min(distance);
                if distance < least
                    && let Some(cost) = self.walk(from, to).filter(|&cost| cost < least)
                {
                    (best, least) = (Some((cost, from, to)), cost);
                }
            }
        }
        (best, least == bound)
    }

    /// The cost of the leg between two cells, if its moves are open.
    #[inline]
    fn walk(&self, from: Cell, to: Cell) -> Option<Fixed> {
        let grid = &self.grid;
        let (mut index, mut billionths) = (grid.index(from), 0);
        for (way, steps) in self.runs(from, to) {
            for _ in 0..steps {
                if grid.open_moves(index) & way.bit() == 0 {
                    return None;
                }
                index = grid.shift(index, way);
                billionths += grid.moves().cost(way, grid.price_at(index)).billionths();
            }
        }
        Some(Fixed::from_billionths(billionths))
    }

    /// The path from one cell to another by way of some jump points.
    pub fn path(&self, mut from: Cell, nodes: &[Node], to: Cell, cost: Fixed) -> GridPath {
        let is_four = self.grid.moves() == Moves::Four;
        let room = (nodes.len() + 1) << usize::from(is_four);
        let (mut states, mut actions) = (Vec::with_capacity(room + 1), Vec::with_capacity(room));
        states.push(from);
        for next in nodes.iter().map(|&node| self.cell(node)).chain([to]) {
            let [(first, before), (second, after)] = self.runs(from, next);
            if is_four && before > 0 && after > 0 {
                states.push(from.leap(first, before));
                actions.push(first);
            }
            if next != from {
                states.push(next);
                actions.push(if after > 0 { second } else { first });
            }
            from = next;
        }
        Path { states, actions, cost }
    }
}
