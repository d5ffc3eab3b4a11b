//! A grid prepared for many queries: its jump point graph (Harabor, Uras, Stuckey and Koenig,
//! "Regarding jump point search and subgoal graphs", 2019), and a distance oracle for that graph.

mod all_pairs;
#[cfg(feature = "cache")]
mod cached;
mod landmarks;
mod points;
mod reachable;
mod router;

use search_core::run::End;
use search_core::{Budget, CostTable, Fixed, Halt, Limits, Reason, Search};

use self::all_pairs::AllPairs;
use self::landmarks::LandmarkGraph;
use self::points::{JumpDirections, JumpIndex, JumpPoints};
use self::reachable::Reachable;
pub use self::router::GridRouter;
use super::{Cell, Grid, GridProblem};
use crate::graph::hierarchy::Hierarchy;
use crate::graph::{Builder, Graph, NO_NODE, Node, PrepareError, Progress};

/// A copy of a grid of any kind, prepared for many queries. Share it between threads, and give each a
/// [`GridRouter`].
///
/// It lists for each cell the jump points in reach, in about 25 bytes. The paths between jump
/// points come from a table if they are a few thousand at most, from a [`Hierarchy`] if corridors join them,
/// and otherwise from A* with landmarks.
///
/// ```
/// use search_core::{Cost, Search};
/// use search_problems::grid::{Cell, Map, PreparedGrid, every_cell};
///
/// let map = Map::parse("S.#.\n..#G\n....")?;
/// let prepared = PreparedGrid::new(&map.grid)?;
/// let mut router = prepared.router();
/// let problem = map.grid.problem([Cell::new(0, 0)], [Cell::new(3, 1)])?;
/// let outcome = Search::new(&problem).run(&mut router)?;
/// assert_eq!(outcome.cost().unwrap().to_f64(), 6.0);
/// assert_eq!(every_cell(outcome.solution().unwrap()).states.len(), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PreparedGrid {
    points: JumpPoints,
    /// Indexed by [`End`].
    reachable: [Reachable; 2],
    /// For each jump point. Two have the same number only if a path joins them.
    components: Vec<Node>,
    oracle: Oracle,
}

/// What is known of the paths between jump points.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
enum Oracle {
    AllPairs(AllPairs),
    Landmarks(Box<LandmarkGraph>),
    #[cfg_attr(feature = "cache", serde(with = "crate::hierarchy::cached::boxed"))]
    Hierarchy(Box<Hierarchy<Fixed>>),
}

impl PreparedGrid {
    /// Prepares a copy of `grid`, with no limits.
    pub fn new(grid: &Grid) -> Result<Self, PrepareError> {
        Self::prepare(grid, &Limits::default(), |_| {})
    }

    /// Prepares a copy of `grid` within the time, memory and threads of `limits`, unless it is cancelled.
    /// `progress` is called now and then, and counts jump points.
    pub fn prepare(
        grid: &Grid,
        limits: &Limits,
        mut progress: impl FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        Self::within(grid, &mut Budget::new(limits), &mut progress)
    }

    fn within(
        grid: &Grid,
        budget: &mut Budget,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        let (points, index) = find_jump_points(grid, budget)?;
        progress(Progress { contracted: 0, nodes: points.cells.len() });
        let threads = &budget.threads(size_of_val(&*points.cells));
        let from = |end: &mut End, budget: &mut _| Reachable::new(grid, &index, *end, budget);
        let reachable = budget.share(threads, [End::Forward, End::Backward], from)?;
        let reachable = <[_; 2]>::try_from(reachable).expect("there is one for each end");
        let graph = jump_point_graph(&points, &index, &reachable[0], budget)?;
        let components = graph.components();

        // With more arcs, a hierarchy takes long to prepare and gains little. The larger the graph, the
        // sooner that is so, since its separators grow.
        let most_degree = if graph.node_count() <= 100_000 { 3.5 } else { 2.5 };
        let is_sparse = graph.arc_count() as f64 <= most_degree * graph.node_count() as f64;
        let oracle = if AllPairs::suits(&graph, is_sparse, budget) {
            Oracle::AllPairs(AllPairs::new(&graph, threads, budget, progress)?)
        } else if is_sparse {
            // Jump points are few beside the cells, so their table may be large.
            Oracle::Hierarchy(Box::new(Hierarchy::with_table(
                &graph, 512, threads, budget, progress,
            )?))
        } else {
            let graph = LandmarkGraph::new(&points, graph, &components, budget, progress)?;
            Oracle::Landmarks(Box::new(graph))
        };
        Ok(Self { points, reachable, components, oracle })
    }

    /// The grid as it was prepared.
    pub fn grid(&self) -> &Grid {
        &self.points.grid
    }

    /// The means to answer queries on one thread.
    pub fn router(&self) -> GridRouter<'_> {
        GridRouter::new(self)
    }

    /// The costs from each source to each target, on the grid of `problem`. It is as
    /// [`CostTable::new`], and faster if that is the grid that was prepared.
    pub fn table(
        &self,
        problem: &GridProblem,
        ends @ [sources, targets]: [&[Cell]; 2],
        limits: &Limits,
        threads: usize,
    ) -> Result<CostTable<Fixed>, Halt> {
        /// About so many searches with landmarks take as long as one of the whole grid.
        const MOST_SEARCHES: usize = 32;
        let grid = problem.grid();
        if matches!(self.oracle, Oracle::Landmarks(_)) && targets.len() > MOST_SEARCHES {
            return CostTable::new(problem, ends, limits, threads);
        }
        CostTable::from_pairs(ends.map(<[_]>::len), Budget::new(limits), threads, || {
            let mut router = self.router();
            move |[row, column]: [usize; 2], limits| {
                let problem = grid.problem([sources[row]], [targets[column]]).ok()?;
                Some(Search::new(&problem).limits(limits).run(&mut router))
            }
        })
    }
}

fn find_jump_points(grid: &Grid, budget: &mut Budget) -> Result<(JumpPoints, JumpIndex), Reason> {
    let count = grid.index_count();
    budget.check()?;
    budget.hold(grid.bytes() + count * size_of::<Node>())?;
    let mut index = JumpIndex { nodes: vec![NO_NODE; count], directions: Vec::new() };
    let mut cells = Vec::new();
    for cell in by_bands(grid).filter(|&cell| grid.is_free(cell)) {
        budget.spend(4)?;
        let directions = JumpDirections::of(grid, cell);
        if directions.stops != 0 {
            budget.hold(size_of::<(Cell, Node, JumpDirections)>())?;
            index.nodes[grid.index(cell)] = cells.len() as Node;
            index.directions.push(directions);
            cells.push(cell);
        }
    }
    Ok((JumpPoints { grid: grid.clone(), cells }, index))
}

/// Every cell, in bands of a few rows, so that near jump points get near numbers.
fn by_bands(grid: &Grid) -> impl Iterator<Item = Cell> {
    const ROWS: usize = 16;
    let (width, height) = (grid.width(), grid.height());
    (0..height).step_by(ROWS).flat_map(move |top| {
        let column = move |x| (top..height.min(top + ROWS)).map(move |y| Cell::new(x, y as u16));
        (0..width as u16).flat_map(column)
    })
}

/// The graph of the jump points, with an arc for each leg.
fn jump_point_graph(
    points: &JumpPoints,
    index: &JumpIndex,
    reachable: &Reachable,
    budget: &mut Budget,
) -> Result<Graph<Fixed>, Reason> {
    /// An arc is held by the builder and by the graph.
    const ARC_BYTES: usize = 3 * size_of::<Node>() + 2 * size_of::<Fixed>();
    let mut builder = Builder::numbered(points.cells.len() as Node);
    let mut heads = Vec::new();
    for ((tail, &from), directions) in (0..).zip(&points.cells).zip(&index.directions) {
        reachable.for_each(&points.grid, from, |head| {
            let [(leading, steps), (side, _)] = points.runs(from, points.cell(head));
            let first = if steps > 0 { leading } else { side };
            heads.extend((directions.exits & first.bit() != 0).then_some(head));
        });
        budget.spend(8 + 4 * heads.len() as u64)?;
        budget.hold(heads.len() * ARC_BYTES)?;
        for head in heads.drain(..) {
            let added = builder.arc(tail, head, points.leg_cost(from, points.cell(head)));
            // The nodes and the cost are sound, so only the number of arcs can be refused.
            added.map_err(|_| Reason::Memory)?;
        }
    }
    Ok(builder.build())
}
