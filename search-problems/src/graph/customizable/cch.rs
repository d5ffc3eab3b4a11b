//! A customizable contraction hierarchy (Dibbelt, Strasser and Wagner, 2016): its three phases together.

use search_core::problem::{Fingerprint, Zero};
use search_core::run::{Context, End};
use search_core::{
    Budget, Cost, CostTable, Error, Halt, Limits, Outcome, Problem, Reason, Search, Status,
};

use super::chordal::{Chordal, Slot, undirected};
use super::dissection;
use super::metric::Metric;
use super::query::Query;
use crate::graph::hierarchy::SuperNodes;
use crate::graph::table::{Buckets, Entries, take_row};
use crate::graph::{Adjacency, ArcId, Graph, Node, Progress, Terminals};
use crate::pool::Pool;

#[derive(Clone, Debug)]
pub(crate) struct Cch<C> {
    pub(super) chordal: Chordal,
    pub(super) metric: Metric<C>,
    /// Those of the graph as it was last seen, and of its arcs without their costs.
    pub(super) fingerprint: Fingerprint,
    pub(super) topology: usize,
    pub(super) queries: Pool<Query<C>>,
}

impl<C: Cost> Cch<C> {
    /// Gives `None` if costs are tuples, or if the graph has no small separators. One of s nodes becomes a
    /// clique with about s³ triangles, and may have `triangles_per_node` for each node of the graph.
    pub fn new(
        graph: &Graph<C>,
        triangles_per_node: usize,
        budget: &mut Budget,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Option<Self>, Reason> {
        budget.check()?;
        if !C::HAS_EXACT_KEY || graph.arc_count().max(graph.node_count()) >= Slot::MAX as usize / 4
        {
            return Ok(None);
        }
        budget.hold(9 * graph.arc_count() * size_of::<Node>())?;
        let neighbours = undirected(graph);
        let most = (triangles_per_node as f64 * (graph.node_count() as f64 + 5e4)).cbrt() as usize;
        let order = dissection::order(neighbours.clone(), most, budget, progress)?;
        order.map_or(Ok(None), |order| Self::in_order(graph, &neighbours, &order, budget))
    }

    fn in_order(
        graph: &Graph<C>,
        neighbours: &Adjacency<Node>,
        order: &[Node],
        budget: &mut Budget,
    ) -> Result<Option<Self>, Reason> {
        let chordal = Chordal::new(graph, neighbours, order, Metric::<C>::EDGE_BYTES, budget)?;
        Ok(chordal.map(|chordal| {
            let mut metric = Metric::new();
            metric.customize(&chordal, graph);
            let Graph { fingerprint, topology, .. } = *graph;
            Self { chordal, metric, fingerprint, topology, queries: Pool::default() }
        }))
    }

    /// A hierarchy for a graph with the same nodes and a few more arcs, each of which has an end among
    /// `last`. Those go last, and the order is otherwise kept, since finding it is most of the work.
    pub fn with_last(&self, graph: &Graph<C>, last: &[Node]) -> Result<Option<Self>, Reason> {
        let mut order = self.chordal.nodes.clone();
        order.retain(|node| !last.contains(node));
        order.extend(last);
        Self::in_order(graph, &undirected(graph), &order, &mut Budget::default())
    }

    /// Takes over the costs of `graph`. Says `false` if that is another graph.
    pub fn update(&mut self, graph: &Graph<C>) -> bool {
        /// Changing one arc takes about as long as customizing so many.
        const ARCS_PER_CHANGE: usize = 256;
        if graph.topology != self.topology {
            return false;
        }
        let is_few = |count: usize| count <= 4.max(graph.arc_count() / ARCS_PER_CHANGE);
        match graph.changed_since(self.fingerprint).filter(|changes| is_few(changes.len())) {
            Some(changes) => self.metric.update(&self.chordal, graph, changes.map(|it| it.0)),
            None => self.metric.customize(&self.chordal, graph),
        }
        self.fingerprint = graph.fingerprint;
        true
    }

    /// Whether it has the costs of `graph` as that is now.
    pub fn is_current(&self, graph: &Graph<C>) -> bool {
        self.fingerprint == graph.fingerprint
    }

    /// A cheapest path of any depth. There is no answer if an overflow leaves it in doubt.
    #[inline]
    pub fn query<A: Copy + From<ArcId>, H>(
        &self,
        cx: &mut Context<impl Problem<Cost = C>, H, ()>,
        terminals: Terminals<C>,
        super_nodes: SuperNodes<A>,
    ) -> Option<Outcome<Node, A, C>> {
        let parts = (&self.chordal, &self.metric);
        self.queries.lend(|query| match query.search(cx, parts, terminals) {
            Ok(Some(meeting @ (_, cost))) => {
                let path = query.unpack(parts, meeting, super_nodes);
                Some(Outcome::new(Status::Solved(path), Some(cost)))
            }
            Ok(None) if query.may_overflow(&self.metric, C::ZERO) => None,
            Ok(None) => Some(Outcome::new(Status::NoSolution, None)),
            Err(reason) => Some(Outcome::new(Status::Stopped(reason), None)),
        })
    }

    /// As [`Hierarchy::table_between`](crate::hierarchy::Hierarchy::table_between) for `graph`. It fails
    /// with [`Error::Overflow`] wherever an overflow leaves a cost in doubt.
    pub fn table<T: AsRef<[(Node, C)]> + Sync>(
        &self,
        graph: &Graph<C>,
        [sources, targets]: [&[T]; 2],
        limits: &Limits,
        threads: usize,
    ) -> Result<CostTable<C>, Halt> {
        let search = |query: &mut Query<C>, terminals: Terminals<C>, limits| {
            let search = Search::new(graph.problem([], [])).heuristic(Zero).limits(limits);
            let (result, stats) = search
                .with_context(|cx| query.search(cx, (&self.chordal, &self.metric), terminals))?;
            Ok::<_, Halt>(result.map(|_| stats)?)
        };
        let (mut budget, mut query, mut entries) =
            (Budget::new(limits), Query::default(), Entries::new());
        let mut may_overflow = false;
        for (target, column) in targets.iter().zip(0..) {
            search(&mut query, [&[], target.as_ref()], budget.remaining())?;
            may_overflow |= query.may_overflow(&self.metric, C::ZERO);
            let labels = query.labels[End::Backward as usize].iter();
            entries.extend(labels.map(|&(vertex, cost)| (vertex, (column, cost))));
        }
        let buckets = &Buckets::new(entries, &mut budget)?;
        CostTable::from_rows([sources.len(), targets.len()], budget, threads, || {
            let (mut query, mut row) = (Query::default(), vec![C::INFINITY; targets.len()]);
            move |number: usize, limits, costs: &mut [Option<C>]| {
                let stats = search(&mut query, [sources[number].as_ref(), &[]], limits)?;
                for &(vertex, g) in &query.labels[End::Forward as usize] {
                    buckets.scan_vertex(vertex, g, &mut row);
                }
                take_row(&mut row, costs);
                let may_overflow =
                    may_overflow || query.may_overflow(&self.metric, buckets.dearest);
                if may_overflow && costs.contains(&None) {
                    Err(Error::Overflow.into())
                } else {
                    Ok(stats)
                }
            }
        })
    }

    pub fn bytes(&self) -> usize {
        self.chordal.bytes() + self.metric.costs.len() * Metric::<C>::EDGE_BYTES
    }
}
