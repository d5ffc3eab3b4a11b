//! The whole graph of taut segments, with [landmarks](crate::graph::Landmarks).

use std::borrow::Borrow;

use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashMap;
use search_core::problem::{Fingerprint, Keep};
use search_core::run::{Context, End};
use search_core::{
    Admissible, Budget, Heuristic, Limits, Outcome, Problem, Reason, Searcher, Strategy,
};

use smallvec::SmallVec;

use super::visibility::{Corners, Side};
use super::{AnyAngle, Point, Segment, through};
use crate::graph::landmarks::{LandmarkDistances, LowerBound, Shape};
use crate::graph::{Adjacency, Node, PrepareError, Progress};
use crate::grid::solver::Solvable;
use crate::grid::{Cell, Grid};
use crate::pool::Pool;

/// A grid prepared for many queries at [any angle](AnyAngle).
///
/// A reference to it is a [`Strategy`] that threads may share, and that takes no observer. What it cannot
/// answer is left to the [`Solver`](crate::grid::Solver): a grid that has changed, a partial path, or a
/// depth limit. It takes about 150 bytes for each corner of a wall, and 24 for each two that see each other.
///
/// ```
/// use search_core::Search;
/// use search_problems::grid::{Cell, Ends, Map, PreparedAnyAngle};
///
/// let grid = Map::parse("....\n.##.\n....")?.grid;
/// let prepared = PreparedAnyAngle::new(&grid)?;
/// let problem = grid.problem([Cell::new(0, 1)], [Cell::new(3, 1)])?.any_angle(Ends::Centres)?;
/// assert_eq!(Search::new(problem).run(&prepared)?.solution().unwrap().states.len(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PreparedAnyAngle {
    graph: TautGraph,
    fingerprint: Fingerprint,
    searchers: Pool<Searcher<Vertex, Segment, f64>>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
struct TautGraph {
    nodes: FxHashMap<Point, Node>,
    /// Two lists for each node, one for each [`Side`]. They are sorted by angle, from the wall outwards, so
    /// the taut segments come first.
    neighbours: Adjacency<Vertex>,
    distances: LandmarkDistances,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
struct Vertex {
    node: Node,
    point: Point,
}

/// The node of a start or a goal.
const END: Node = Node::MAX;

impl PreparedAnyAngle {
    /// Prepares `grid`, with no limits.
    pub fn new(grid: &Grid) -> Result<Self, PrepareError> {
        Self::prepare(grid, &Limits::default(), |_| {})
    }

    /// As [`new`](Self::new), within the time and memory of `limits`, unless it is cancelled. `progress` is
    /// called now and then, and counts corners.
    pub fn prepare(
        grid: &Grid,
        limits: &Limits,
        mut progress: impl FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        Ok(Self::with(TautGraph::new(grid, &mut Budget::new(limits), &mut progress)?, grid))
    }

    /// As [`prepare`](Self::prepare), unless `cache` has the preparation of a grid with the same cells.
    #[cfg(feature = "cache")]
    pub fn cached(
        grid: &Grid,
        cache: &crate::cache::Cache,
        limits: &Limits,
        mut progress: impl FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        let make = || TautGraph::new(grid, &mut Budget::new(limits), &mut progress);
        Ok(Self::with(cache.get_or_make(grid.key(), limits, make)?, grid))
    }

    fn with(graph: TautGraph, grid: &Grid) -> Self {
        Self { graph, fingerprint: grid.fingerprint(&[]), searchers: Pool::default() }
    }
}

#[cfg(feature = "cache")]
impl crate::cache::Entry for TautGraph {
    const VERSION: u32 = 0;

    fn bytes(&self) -> usize {
        self.nodes.len() * CORNER_BYTES
            + size_of_val(&*self.neighbours.items)
            + self.distances.bytes()
    }
}

/// For a corner's entries in the table and in the lists.
const CORNER_BYTES: usize = 48;

impl TautGraph {
    fn new(
        grid: &Grid,
        budget: &mut Budget,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        let corners = all_corners(grid, budget)?;
        let nodes = FxHashMap::from_iter(corners.iter().copied().zip(0..));
        let (mut neighbours, mut seen) = (Adjacency::default(), Corners::new());
        let mut components = UnionFind::new(corners.len());
        for (&corner, node) in corners.iter().zip(0..) {
            for side in Side::BOTH {
                grid.corners_beyond(corner, side, side.widest(), &mut seen);
                budget.spend(64 * (1 + seen.len() as u64))?;
                budget.hold(seen.len() * size_of::<Vertex>())?;
                u32::try_from(neighbours.items.len() + seen.len()).or(Err(Reason::Memory))?;
                // Floats above zero are ordered as their bits are.
                let flip = if side == Side::Horizontal { !0 } else { 0 };
                seen.sort_by_cached_key(|&next| corner.to(next).spread().to_bits() ^ flip);
                let heads = seen.drain(..).map(|point| Vertex { node: nodes[&point], point });
                neighbours.push(heads.inspect(|head| _ = components.union(node, head.node)));
            }
        }
        let arcs = |node: Node| {
            let (corner, heads) = (corners[node as usize], neighbours.of(2 * node));
            let heads = heads.chain(neighbours.of(2 * node + 1));
            heads.map(move |(_, head): (_, Vertex)| (head.node, corner.to(head.point).length()))
        };
        let (components, shape) =
            (components.into_labeling(), Shape { is_symmetric: true, is_whole: false });
        let distances = LandmarkDistances::new((arcs, arcs), &components, shape, budget, progress)?;
        Ok(Self { nodes, neighbours, distances })
    }
}

/// The points with three cells of one ground around them.
fn all_corners(grid: &Grid, budget: &mut Budget) -> Result<Vec<Point>, Reason> {
    const QUADRANTS: [[i32; 2]; 4] = [[-1, -1], [1, -1], [-1, 1], [1, 1]];
    let mut corners = Vec::new();
    for y in 1..grid.height() as u16 {
        // A span ends at each of them.
        let ends = [y - 1, y]
            .into_iter()
            .flat_map(|y| &grid.row(y).spans)
            .flat_map(|it| [it.start, it.end]);
        let mut columns = Vec::from_iter(ends.filter(|&x| 0 < x && usize::from(x) < grid.width()));
        columns.sort_unstable();
        columns.dedup();
        budget.spend(16 + 8 * columns.len() as u64)?;
        for x in columns {
            let cell = |[right, down]: [i32; 2]| {
                Cell::new(x - u16::from(right < 0), y - u16::from(down < 0))
            };
            let ground = |quadrant| grid.ground[grid.index(cell(quadrant))];
            let is_wall = |&wall: &[i32; 2]| {
                let opposite = wall.map(|sign| -sign);
                let is_right = |&it: &_| (ground(it) == ground(opposite)) == (it != wall);
                grid.is_free(cell(opposite)) && QUADRANTS.iter().all(is_right)
            };
            if let Some(wall) = QUADRANTS.into_iter().find(is_wall) {
                budget.hold(CORNER_BYTES)?;
                corners.push(Point::corner(x, y, wall));
            }
        }
    }
    Ok(corners)
}

impl<'g, P, H> Strategy<P, H> for &PreparedAnyAngle
where
    P: Problem<State = Point, Action = Segment, Cost = f64> + Borrow<AnyAngle<'g>>,
{
    fn solve(&mut self, cx: &mut Context<P, H, ()>) -> Outcome<Point, Segment, f64> {
        let (problem, graph): (&AnyAngle, _) = (cx.problem().borrow(), &self.graph);
        let (plain, is_plain) = (&problem.plain, !cx.wants_partial && cx.depth_limit.is_none());
        let is_in_sight = || match (&*plain.starts, plain.only_goal) {
            (&[start], Some(goal)) => plain.grid().sees(problem.end(start), problem.end(goal)),
            _ => false,
        };
        if !is_plain || plain.grid().fingerprint(&[]) != self.fingerprint || is_in_sight() {
            return problem.search(cx);
        }
        let last_steps = problem.goals_seen().iter();
        let targets =
            last_steps.map(|(corner, &goal)| (graph.nodes[corner], corner.to(goal).length()));
        let (bound, line) = (&graph.distances.bound(targets, End::Forward), problem.heuristic());
        let heuristic = &Admissible(
            #[inline(always)]
            |&Vertex { node, point }: &Vertex| {
                line.estimate(&point).max(if node == END { 0.0 } else { bound.at(node) })
            },
        );
        let query = &Query { problem, graph, bound };
        let cx = &mut cx.with(query, heuristic);
        let outcome = self.searchers.lend(|searcher| plain.search_if_connected(cx, searcher));
        let status =
            outcome.status.map(|path| through(path.states.iter().map(|it| it.point), path.cost));
        Outcome::new(status, outcome.lower_bound)
    }
}

/// The problem, with the segments between corners read from the graph.
struct Query<'a> {
    problem: &'a AnyAngle<'a>,
    graph: &'a TautGraph,
    bound: &'a LowerBound<'a>,
}

impl Problem for Query<'_> {
    type State = Vertex;
    type Action = Segment;
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = Vertex> {
        self.problem.starts().into_iter().map(|point| Vertex { node: END, point })
    }

    fn successors(&self, vertex: &Vertex, visit: impl FnMut(Segment, Vertex, f64)) {
        self.successors_after(vertex, None, visit);
    }

    #[inline]
    fn is_goal(&self, vertex: &Vertex) -> bool {
        self.problem.is_goal(&vertex.point)
    }

    #[inline(always)]
    fn successors_after(
        &self,
        &Vertex { node, point }: &Vertex,
        last: Option<&Segment>,
        mut visit: impl FnMut(Segment, Vertex, f64),
    ) {
        let Self { problem, graph, bound } = self;
        let mut heads = SmallVec::<[Vertex; 64]>::new();
        let mut add = |head: Vertex| {
            bound.prefetch(head.node);
            heads.push(head);
        };
        if let Some((wall, &last)) = point.wall().zip(last) {
            let side = Side::after(last, wall);
            let all = graph.neighbours.of(2 * node + side as Node).map(|(_, head)| head);
            all.take_while(|head| side.is_within(point.to(head.point), last)).for_each(&mut add);
            problem.goals_seen().get(&point).inspect(|&&point| add(Vertex { node: END, point }));
        } else {
            let mut points = Corners::new();
            problem.points_around(point, Keep::OneCheapestPath, &mut points);
            for point in points {
                add(Vertex { node: point.wall().map_or(END, |_| graph.nodes[&point]), point });
            }
        }
        for &head in &heads {
            let segment = point.to(head.point);
            visit(segment, head, segment.length());
        }
    }

    #[inline]
    fn index(&self, vertex: &Vertex) -> Option<usize> {
        Some(if vertex.node == END {
            self.is_goal(vertex).into()
        } else {
            vertex.node as usize + 2
        })
    }
}
