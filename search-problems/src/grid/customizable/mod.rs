//! A grid that stays prepared while its cells change.

#[cfg(feature = "cache")]
mod cached;

use std::borrow::Borrow;

use petgraph::unionfind::UnionFind;
use search_core::problem::{Change, Fingerprint};
use search_core::run::{Context, End};
use search_core::{
    Admissible, Budget, Cost, Fixed, Heuristic, Limits, Outcome, Path, Problem, Reason, Strategy,
};

use super::path::runs;
use super::{Cell, Direction, Grid, GridProblem};
use crate::graph::landmarks::{LandmarkDistances, Shape};
use crate::graph::{ArcId, Builder, Cch, Graph, Node, PrepareError, Progress};

type Answer = Outcome<Cell, Direction, Fixed>;

/// A grid prepared for many queries, which takes any change of its cells.
///
/// It is prepared as a [`CustomizableGraph`](crate::graph::CustomizableGraph) is: as a hierarchy if walls
/// part it into rooms or corridors, and otherwise with landmarks. A grid that
/// [allows jumps](Grid::allows_jumps) always gets landmarks, which then guide jump point search.
///
/// A reference to it is a [`Strategy`] that threads may share, and that takes no observer. What it cannot
/// answer is left to A*: a grid that has changed since the latest [`update`](Self::update), a partial
/// path, or a depth limit. A step of a path may span many cells, which [`every_cell`](super::every_cell)
/// spells out.
///
/// ```
/// use search_core::{Cost, Search};
/// use search_problems::grid::{Cell, CustomizableGrid, Map};
///
/// let (mut grid, door) = (Map::parse("..#.\n..#.\n....")?.grid, Cell::new(2, 0));
/// let mut prepared = CustomizableGrid::new(&grid, &[door])?;
/// grid.set_price(door, 2.0)?;
/// prepared.update(&grid)?;
/// let outcome = Search::new(grid.problem([Cell::new(0, 0)], [Cell::new(3, 0)])?).run(&prepared)?;
/// assert_eq!(outcome.cost().unwrap().to_f64(), 4.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CustomizableGrid {
    oracle: Oracle,
    /// The grid's as it was last seen, and its size and moves.
    fingerprint: Fingerprint,
    shape: (usize, usize, super::Moves),
}

/// In both, a cell's node is its index in the grid.
#[derive(Clone, Debug)]
enum Oracle {
    Hierarchy(Box<CellHierarchy>),
    Landmarks(LandmarkDistances),
}

/// The hierarchy of a graph with an arc between any two neighbours that may be free.
#[derive(Clone, Debug)]
struct CellHierarchy {
    may_be_free: Vec<bool>,
    graph: Graph<Fixed>,
    hierarchy: Cch<Fixed>,
    /// How many cells the order was not made for.
    late_cells: usize,
}

/// For a cell's arcs, in the builder and in the graph.
const CELL_BYTES: usize = 8 * 36;

/// Each such cell is in every search, so past this number a new order pays.
const MOST_LATE_CELLS: usize = 64;

impl CustomizableGrid {
    /// Prepares `grid`, with no limits.
    ///
    /// Name the walls that may open as `doors`. Any other may open too, but in a hierarchy its first
    /// opening takes about a tenth of the time of the preparation.
    pub fn new(grid: &Grid, doors: &[Cell]) -> Result<Self, PrepareError> {
        Self::prepare(grid, doors, &Limits::default(), |_| {})
    }

    /// As [`new`](Self::new), within the time and memory of `limits`, unless it is cancelled. `progress` is
    /// called now and then.
    pub fn prepare(
        grid: &Grid,
        doors: &[Cell],
        limits: &Limits,
        mut progress: impl FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        let budget = Budget::new(limits);
        let hierarchy = (!grid.allows_jumps())
            .then(|| CellHierarchy::new(grid, doors, &mut Budget::new(limits), &mut progress));
        let oracle = match hierarchy.transpose()?.flatten() {
            Some(hierarchy) => Oracle::Hierarchy(Box::new(hierarchy)),
            None => {
                let budget = &mut Budget::new(&budget.remaining());
                Oracle::Landmarks(landmarks(grid, doors, budget, &mut progress)?)
            }
        };
        Ok(Self::with(oracle, grid))
    }

    fn with(oracle: Oracle, grid: &Grid) -> Self {
        let shape = (grid.width(), grid.height(), grid.moves());
        Self { oracle, fingerprint: grid.fingerprint(&[]), shape }
    }

    /// Takes over what has changed in `grid`. One of another size, or with other moves, is prepared anew.
    pub fn update(&mut self, grid: &Grid) -> Result<(), PrepareError> {
        if self.shape != (grid.width(), grid.height(), grid.moves()) {
            return Self::new(grid, &[]).map(|new| *self = new);
        }
        let changed: Vec<_> = match grid.changed_since(self.fingerprint) {
            Some(changed) => changed.collect(),
            None => grid.cells().map(|cell| (cell, Change::Any)).collect(),
        };
        match &mut self.oracle {
            Oracle::Landmarks(distances) => {
                let fallen = changed.iter().filter(|it| it.1 == Change::Any && grid.is_free(it.0));
                let tails = fallen.map(|&(cell, _)| grid.index(cell) as Node);
                distances.repair(
                    (steps(grid, End::Forward), steps(grid, End::Backward)),
                    tails,
                    true,
                );
            }
            Oracle::Hierarchy(cells) => {
                if !cells.update(grid, changed.iter().map(|&(cell, _)| cell))? {
                    let doors = grid.cells().filter(|&cell| cells.may_be_free[grid.index(cell)]);
                    *self = Self::new(grid, &Vec::from_iter(doors))?;
                }
            }
        }
        self.fingerprint = grid.fingerprint(&[]);
        Ok(())
    }
}

/// The other end and the cost in billionths of each move from a free cell, or to it.
fn steps<'a>(grid: &'a Grid, end: End) -> impl Fn(Node) -> Steps<'a> {
    move |node| Steps { grid, end, index: node as usize, moves: grid.open_moves(node as usize) }
}

struct Steps<'a> {
    grid: &'a Grid,
    end: End,
    index: usize,
    moves: u8,
}

impl Iterator for Steps<'_> {
    type Item = (Node, f64);

    #[inline(always)]
    fn next(&mut self) -> Option<(Node, f64)> {
        let way = Direction::each(self.moves).next()?;
        self.moves &= self.moves - 1;
        let other = self.grid.shift(self.index, way);
        let entered = if self.end == End::Forward { other } else { self.index };
        let cost = self.grid.moves().cost(way, self.grid.price_at(entered));
        Some((other as Node, cost.billionths() as i64 as f64))
    }
}

/// Landmarks for `grid` with its doors open, so that opening them takes no repair.
fn landmarks(
    grid: &Grid,
    doors: &[Cell],
    budget: &mut Budget,
    progress: &mut dyn FnMut(Progress),
) -> Result<LandmarkDistances, PrepareError> {
    budget.hold(grid.bytes() + 5 * grid.index_count())?;
    let (mut open, price) = (grid.clone(), grid.lowest_price().to_f64());
    // A door that lies outside the grid is of no account.
    doors.iter().filter(|&&door| !grid.is_free(door)).for_each(|&it| _ = open.set_price(it, price));
    let arcs = (steps(&open, End::Forward), steps(&open, End::Backward));
    let mut components = UnionFind::new(open.index_count());
    for node in open.cells().filter(|&cell| open.is_free(cell)).map(|it| open.index(it) as Node) {
        arcs.0(node).for_each(|(next, _)| _ = components.union(node, next));
    }
    let shape = Shape { is_symmetric: !open.has_terrain(), is_whole: true };
    LandmarkDistances::new(arcs, &components.into_labeling(), shape, budget, progress)
}

impl CellHierarchy {
    fn new(
        grid: &Grid,
        doors: &[Cell],
        budget: &mut Budget,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Option<Self>, Reason> {
        budget.hold(grid.index_count() * CELL_BYTES)?;
        let mut may_be_free = vec![false; grid.index_count()];
        let doors = doors.iter().copied().filter(|&door| grid.contains(door));
        let cells = grid.cells().filter(|&cell| grid.is_free(cell)).chain(doors);
        cells.for_each(|cell| may_be_free[grid.index(cell)] = true);
        let graph = cell_graph(grid, &may_be_free)?;
        // On open ground, one cell lies on so many shortcuts that landmarks soon win.
        let hierarchy = Cch::new(&graph, 1, budget, progress)?;
        Ok(hierarchy.map(|hierarchy| Self { may_be_free, graph, hierarchy, late_cells: 0 }))
    }

    /// Reads the moves of the `changed` cells again. Says `false` if it must be prepared anew.
    fn update(
        &mut self,
        grid: &Grid,
        changed: impl Iterator<Item = Cell> + Clone,
    ) -> Result<bool, Reason> {
        let free = changed.clone().filter(|&cell| grid.is_free(cell)).map(|cell| grid.index(cell));
        let late = free.filter(|&index| !std::mem::replace(&mut self.may_be_free[index], true));
        let late = Vec::from_iter(late.map(|index| index as Node));
        if late.is_empty() {
            changed.for_each(|cell| set_moves(&mut self.graph, grid, cell));
            return Ok(self.hierarchy.update(&self.graph));
        }
        self.late_cells += late.len();
        if self.late_cells > MOST_LATE_CELLS {
            return Ok(false);
        }
        self.graph = cell_graph(grid, &self.may_be_free)?;
        Ok(self.hierarchy.with_last(&self.graph, &late)?.map(|new| self.hierarchy = new).is_some())
    }

    fn query<H>(
        &self,
        cx: &mut Context<impl Problem<Cost = Fixed>, H, ()>,
        problem: &GridProblem,
    ) -> Option<Answer> {
        let grid = problem.grid();
        let [sources, targets] = [&problem.starts, &problem.goals].map(|cells| {
            Vec::from_iter(cells.iter().map(|&it| (grid.index(it) as Node, Fixed::ZERO)))
        });
        let outcome: Outcome<_, ArcId, _> = self.hierarchy.query(cx, [&sources, &targets], None)?;
        let status = outcome.status.map(|Path { states, cost, .. }| {
            let states = Vec::from_iter(states.into_iter().map(|node| grid.cell(node as usize)));
            let way = |pair: &[Cell]| {
                let [(diagonal, steps), (straight, _)] = runs(pair[0], pair[1]);
                if steps > 0 { diagonal } else { straight }
            };
            let actions = states.windows(2).map(way).collect();
            Path { states, actions, cost }
        });
        Some(Outcome::new(status, outcome.lower_bound))
    }
}

fn cell_graph(grid: &Grid, may_be_free: &[bool]) -> Result<Graph<Fixed>, Reason> {
    let mut builder = Builder::numbered(grid.index_count() as Node);
    let cells = || grid.cells().filter(|&cell| may_be_free[grid.index(cell)]);
    let moves = grid.moves();
    for (tail, y) in cells().map(|cell| (grid.index(cell), cell.y)) {
        let bit = |way: Direction| u8::from(may_be_free[grid.shift(tail, way)]) * way.bit();
        let free: u8 = Direction::ALL.into_iter().map(bit).sum();
        for way in Direction::each(moves.allowed(free & moves.in_row(y))) {
            let head = grid.shift(tail, way);
            // The nodes and the cost are sound, so only the number of arcs can be refused.
            builder
                .arc(tail as Node, head as Node, moves.cost(way, grid.price_at(head)))
                .or(Err(Reason::Memory))?;
        }
    }
    let mut graph = builder.build();
    cells().for_each(|cell| set_moves(&mut graph, grid, cell));
    Ok(graph)
}

/// Makes the arcs from `cell` the moves that the grid allows.
fn set_moves(graph: &mut Graph<Fixed>, grid: &Grid, cell: Cell) {
    let tail = grid.index(cell);
    let open = if grid.is_free(cell) { grid.open_moves(tail) } else { 0 };
    for way in Direction::ALL {
        let head = grid.shift(tail, way);
        let Some(arc) = graph.arcs_between(tail as Node, head as Node).next() else { continue };
        graph.change(
            arc,
            (open & way.bit() != 0).then(|| grid.moves().cost(way, grid.price_at(head))),
        );
    }
}

impl<'g, P, H> Strategy<P, H> for &CustomizableGrid
where
    P: Problem<State = Cell, Action = Direction, Cost = Fixed> + Borrow<GridProblem<'g>>,
    H: Heuristic<Cell, Direction, Fixed>,
{
    fn solve(&mut self, cx: &mut Context<P, H, ()>) -> Answer {
        let problem: &GridProblem = cx.problem().borrow();
        let (grid, distance) = (problem.grid(), problem.heuristic());
        let is_plain = !cx.wants_partial && cx.depth_limit.is_none() && !problem.has_walled_end;
        let oracle =
            (is_plain && grid.fingerprint(&[]) == self.fingerprint).then_some(&self.oracle);
        let bound = match oracle {
            Some(Oracle::Hierarchy(cells)) => match cells.query(cx, problem) {
                Some(answer) => return answer,
                None => None,
            },
            Some(Oracle::Landmarks(distances)) => {
                let goals = problem.goals.iter().map(|&goal| (grid.index(goal) as Node, 0.0));
                Some(distances.bound(goals, End::Forward))
            }
            None => None,
        };
        let heuristic = &Admissible(
            #[inline(always)]
            |cell: &Cell| {
                let bound = bound.as_ref().map_or(0.0, |bound| bound.at(grid.index(*cell) as Node));
                let distance = Heuristic::<_, (), _>::estimate(&distance, cell);
                distance.max(Fixed::from_billionths(bound as i64 as u64))
            },
        );
        problem.search_by(cx, heuristic)
    }
}
