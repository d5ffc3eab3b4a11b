//! A* over the jump points, guided by [landmarks](crate::graph::Landmarks).
//!
//! This serves where obstacles are scattered, so that no cell matters much more than another and
//! a hierarchy would need too many shortcuts.

use search_core::run::{Context, End};
use search_core::{
    Borrowed, Budget, Cost, Fixed, Heuristic, Outcome, Problem, Searcher, Status, Strategy,
};

use super::points::JumpPoints;
use crate::graph::landmarks::{LandmarkDistances, LowerBound, Shape};
use crate::graph::{Adjacency, Graph, Node, PrepareError, Progress};

/// The jump point graph, with its landmarks' distances in billionths.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct LandmarkGraph {
    graph: Graph<Fixed>,
    distances: LandmarkDistances,
}

/// A whole number, so that sums are exact. The signed conversion is the faster.
#[inline]
fn billionths(cost: Fixed) -> f64 {
    cost.billionths().min(i64::MAX as u64) as i64 as f64
}

impl LandmarkGraph {
    #[cfg(feature = "cache")]
    pub fn bytes(&self) -> usize {
        self.graph.bytes() + self.distances.bytes()
    }

    pub fn new(
        points: &JumpPoints,
        graph: Graph<Fixed>,
        components: &[Node],
        budget: &mut Budget,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        // Distances are measured as if every leg could also be walked backwards. More arcs keep the
        // bounds admissible, and make a grid without terrain symmetric.
        budget.hold(2 * graph.arc_count() * size_of::<Node>())?;
        let is_one_way = |&(tail, head, _): &(Node, Node, Fixed)| {
            graph.successors(head).take(16).all(|(_, back, _)| back != tail)
        };
        let arcs = graph.arcs().map(|(tail, head, _)| (tail, head));
        let ways_back = graph.arcs().filter(is_one_way).map(|(tail, head, _)| (head, tail));
        let neighbours = &Adjacency::group(graph.node_count(), arcs.chain(ways_back));
        let legs = |end| {
            move |node| {
                neighbours.of(node).map(move |(_, next)| {
                    neighbours.prefetch(next);
                    let (from, to) = if end == End::Forward { (node, next) } else { (next, node) };
                    (next, billionths(points.leg_cost(points.cell(from), points.cell(to))))
                })
            }
        };
        let arcs = (legs(End::Forward), legs(End::Backward));
        let shape = Shape { is_symmetric: !points.grid.has_terrain(), is_whole: true };
        let distances = LandmarkDistances::new(arcs, components, shape, budget, progress)?;
        Ok(Self { graph, distances })
    }
}

/// Answers queries on one thread.
#[derive(Clone, Debug)]
pub(super) struct LandmarkRouter<'a> {
    landmarks: &'a LandmarkGraph,
    searcher: Searcher<Node, (), Fixed>,
    /// For each node, its cost as a target. Infinite between queries.
    target_costs: Vec<Fixed>,
}

impl<'a> LandmarkRouter<'a> {
    pub fn new(landmarks: &'a LandmarkGraph) -> Self {
        let target_costs = vec![Fixed::INFINITY; landmarks.graph.node_count()];
        Self { landmarks, searcher: Searcher::astar(), target_costs }
    }

    /// A cheapest path of any depth from a source to a target, with their costs. `distance` is a second
    /// admissible estimate.
    pub fn route_between<H>(
        &mut self,
        cx: &mut Context<impl Problem<Cost = Fixed>, H, ()>,
        sources: &[(Node, Fixed)],
        targets: &[(Node, Fixed)],
        distance: impl Fn(Node) -> Fixed,
    ) -> Outcome<Node, (), Fixed> {
        let Self { landmarks: LandmarkGraph { graph, distances }, searcher, target_costs } = self;
        for &(node, cost) in targets {
            target_costs[node as usize] = cost.min(target_costs[node as usize]);
        }
        let in_billionths = targets.iter().map(|&(node, cost)| (node, billionths(cost)));
        let bound = distances.bound(in_billionths, End::Forward);
        let query = &Query { graph, sources, target_costs, bound, distance };
        let heuristic = &Borrowed(query);
        let cx = &mut cx.with(query, heuristic);
        (cx.depth_limit, cx.wants_partial) = (None, false);
        let mut outcome = searcher.solve(cx);
        targets.iter().for_each(|&(node, _)| target_costs[node as usize] = Fixed::INFINITY);
        if let Status::Solved(path) = &mut outcome.status {
            path.states.retain(|&node| (node as usize) < graph.node_count());
            path.actions.truncate(path.states.len() - 1);
        }
        outcome
    }
}

/// The graph with two more nodes: a super-source before every source, and a super-target after every
/// target. It is its own heuristic.
struct Query<'a, D> {
    graph: &'a Graph<Fixed>,
    sources: &'a [(Node, Fixed)],
    target_costs: &'a [Fixed],
    bound: LowerBound<'a>,
    distance: D,
}

impl<D> Query<'_, D> {
    #[inline]
    fn super_source(&self) -> Node {
        self.target_costs.len() as Node
    }
}

impl<D: Fn(Node) -> Fixed> Heuristic<Node, (), Fixed> for Query<'_, D> {
    #[inline(always)]
    fn estimate(&self, &node: &Node) -> Fixed {
        if node >= self.super_source() {
            return Fixed::ZERO;
        }
        (self.distance)(node).max(Fixed::from_billionths(self.bound.at(node) as i64 as u64))
    }

    fn is_admissible(&self) -> bool {
        true
    }
}

impl<D> Problem for Query<'_, D> {
    type State = Node;
    type Action = ();
    type Cost = Fixed;

    fn starts(&self) -> impl IntoIterator<Item = Node> {
        [self.super_source()]
    }

    #[inline(always)]
    fn successors(&self, &node: &Node, mut visit: impl FnMut((), Node, Fixed)) {
        let Some(&target_cost) = self.target_costs.get(node as usize) else {
            return self.sources.iter().for_each(|&(source, cost)| visit((), source, cost));
        };
        self.graph.successors(node).for_each(|(_, head, _)| self.bound.prefetch(head));
        for (_, head, cost) in self.graph.successors(node) {
            visit((), head, cost);
        }
        if target_cost < Fixed::INFINITY {
            visit((), self.super_source() + 1, target_cost);
        }
    }

    #[inline]
    fn is_goal(&self, &node: &Node) -> bool {
        node > self.super_source()
    }

    #[inline]
    fn index(&self, &node: &Node) -> Option<usize> {
        Some(node as usize)
    }
}
