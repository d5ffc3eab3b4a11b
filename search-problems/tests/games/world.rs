//! A grid, and beside it the same cells in a plain table, with the rules as the manual gives them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use fastrand::Rng;
use search_problems::grid::{Cell, Grid, Moves};

pub const ALL_MOVES: [Moves; 4] =
    [Moves::Four, Moves::Six, Moves::Eight, Moves::EightCuttingCorners];

/// Whether a free cell is water, and its price in billionths.
pub type Free = (bool, u64);

pub const ONE: u64 = 1_000_000_000;

#[derive(Clone, Debug)]
pub struct World {
    pub grid: Grid,
    pub cells: BTreeMap<Cell, Free>,
    /// The chances of a wall, of water and of a price.
    chances: [f64; 3],
}

impl World {
    pub fn random(rng: &mut Rng, moves: Moves, longest: usize, may_have_terrain: bool) -> Self {
        let grid = Grid::new(rng.usize(1..=longest), rng.usize(1..=longest), moves).unwrap();
        let walls = rng.choice([0.02, 0.1, 0.2, 0.35]).unwrap();
        let water = rng.choice([0.0, 0.0, 0.05, 0.5]).unwrap();
        let terrain = if may_have_terrain && rng.bool() { 0.4 } else { 0.0 };
        let mut world = Self { grid, cells: BTreeMap::new(), chances: [walls, water, terrain] };
        world.all().into_iter().for_each(|cell| world.redraw(rng, cell));
        world
    }

    pub fn all(&self) -> Vec<Cell> {
        let row = |y| (0..self.grid.width() as u16).map(move |x| Cell::new(x, y));
        (0..self.grid.height() as u16).flat_map(row).collect()
    }

    fn redraw(&mut self, rng: &mut Rng, cell: Cell) {
        let [is_wall, is_water, is_priced] = self.chances.map(|chance| rng.f64() < chance);
        if is_wall {
            self.cells.remove(&cell);
            self.grid.set_wall(cell).unwrap();
        } else if is_water {
            self.cells.insert(cell, (true, ONE));
            self.grid.set_water(cell).unwrap();
        } else {
            let halves = if is_priced { rng.choice([0, 1, 4, 4, 9, 9]).unwrap() } else { 2 };
            self.cells.insert(cell, (false, halves * ONE / 2));
            self.grid.set_price(cell, halves as f64 / 2.0).unwrap();
        }
    }

    pub fn change(&mut self, rng: &mut Rng) {
        for _ in 0..rng.u8(1..6) {
            let cell = rng.choice(self.all()).unwrap();
            self.redraw(rng, cell);
        }
    }

    /// The table of the positions where a unit of this `size` fits.
    pub fn positions(&self, size: u16) -> Table {
        let covered = |at: Cell| {
            let row = |y| (0..size).map(move |x| Cell::new(at.x + x, at.y + y));
            let under = (0..size).flat_map(row).map(|cell| self.cells.get(&cell).copied());
            let under = under.collect::<Option<Vec<_>>>()?;
            under.iter().all(|it| it.0 == under[0].0).then(|| (at, *under.iter().max().unwrap()))
        };
        Table {
            cells: self.all().into_iter().filter_map(covered).collect(),
            moves: self.grid.moves(),
        }
    }

    /// A size that the grid allows.
    pub fn size(&self, rng: &mut Rng) -> u16 {
        let most = self.grid.width().min(self.grid.height()) as u16;
        if self.grid.moves() == Moves::Six {
            1
        } else {
            rng.choice([1, 1, 1, 2, 2, 3, 5]).unwrap().min(most)
        }
    }
}

pub struct Table {
    pub cells: BTreeMap<Cell, Free>,
    pub moves: Moves,
}

impl Table {
    /// One to three free cells, if there are any.
    pub fn ends(&self, rng: &mut Rng) -> Vec<Cell> {
        (0..rng.choice([1, 1, 2, 3]).unwrap())
            .filter_map(|_| rng.choice(self.cells.keys().copied()))
            .collect()
    }

    /// Each neighbour, the cost of the move, and its bearing.
    pub fn steps(&self, cell: Cell) -> Vec<(Cell, u64, [i16; 2])> {
        let at = |dx, dy| Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
        let is_open =
            |dx, dy| self.cells.get(&at(dx, dy)).is_some_and(|it| it.0 == self.cells[&cell].0);
        let step = |(dx, dy): (i16, i16)| {
            let shift = if cell.y % 2 == 1 { -1 } else { 1 };
            let across = if self.moves == Moves::Six && dy != 0 { 2 * dx + shift } else { dx };
            let is_allowed = match self.moves {
                _ if dx == 0 || dy == 0 => dx != dy,
                Moves::Four => false,
                Moves::Six => across.abs() == 1,
                Moves::Eight => is_open(dx, 0) && is_open(0, dy),
                Moves::EightCuttingCorners => is_open(dx, 0) || is_open(0, dy),
            };
            let price = (is_allowed && is_open(dx, dy)).then(|| self.cells[&at(dx, dy)].1)?;
            let is_long = dx != 0 && dy != 0 && self.moves != Moves::Six;
            let cost = if is_long { (2 * u128::from(price).pow(2)).isqrt() as u64 } else { price };
            Some((at(dx, dy), cost, [across, dy]))
        };
        (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))).filter_map(step).collect()
    }

    pub fn optimum(&self, starts: &[Cell], goals: &[Cell]) -> Option<u64> {
        let steps =
            |cell, g: u64| Vec::from_iter(self.steps(cell).iter().map(|it| (it.0, g + it.1)));
        dijkstra(starts.iter().map(|&it| (it, 0)), steps, |cell| goals.contains(&cell))
    }

    /// The cost and the number of turns of a path of single moves.
    pub fn walk(&self, cells: &[Cell]) -> (u64, u64) {
        let step =
            |pair: &[Cell]| self.steps(pair[0]).into_iter().find(|it| it.0 == pair[1]).unwrap();
        let steps = Vec::from_iter(cells.windows(2).map(step));
        let turns = steps.windows(2).filter(|pair| pair[0].2 != pair[1].2).count();
        (steps.iter().map(|it| it.1).sum(), turns as u64)
    }
}

/// The least cost of a goal. `steps` gives each successor with its whole cost.
pub fn dijkstra<S: Copy + Ord, C: Copy + Ord>(
    starts: impl Iterator<Item = (S, C)>,
    steps: impl Fn(S, C) -> Vec<(S, C)>,
    is_goal: impl Fn(S) -> bool,
) -> Option<C> {
    let mut open = BinaryHeap::from_iter(starts.map(|(state, g)| Reverse((g, state))));
    let mut closed = std::collections::BTreeSet::new();
    while let Some(Reverse((g, state))) = open.pop() {
        if is_goal(state) {
            return Some(g);
        } else if closed.insert(state) {
            open.extend(steps(state, g).into_iter().map(|(next, g)| Reverse((g, next))));
        }
    }
    None
}

/// Calls `check` on so many random worlds, each before and after some changes.
pub fn for_worlds(
    seeds: u64,
    new: impl Fn(&mut Rng) -> World,
    mut check: impl FnMut(&mut Rng, &World, &Grid, &Table),
) {
    for seed in 0..seeds {
        let rng = &mut Rng::with_seed(seed);
        let mut world = new(rng);
        let size = world.size(rng);
        for _ in 0..4 {
            check(rng, &world, world.grid.for_size(size).unwrap(), &world.positions(size));
            world.change(rng);
        }
    }
}

pub fn any_world(rng: &mut Rng) -> World {
    let moves = rng.choice(ALL_MOVES).unwrap();
    World::random(rng, moves, 14, true)
}
