//! The query: two upward searches, which meet, or are joined by the table of transit nodes or through the core.

use search_core::frontier::Ties;
use search_core::problem::Zero;
use search_core::run::{Context, End, OutcomeOf, Stats};
use search_core::store::Handle;
use search_core::{
    Cost, Error, Halt, Heuristic, Limits, Outcome, Path, Problem, Reason, Reversible, Search,
    Searcher, Status, Strategy,
};
use smallvec::SmallVec;

use super::Hierarchy;
use super::meeting::{EndSearcher, Join};
use super::queue::PrunedQueue;
use super::unpack::{Span, SuperNodes, cut_cycles};
use super::upward::Vertex;
use super::upward_search::UpwardSearch;
use crate::graph::{ArcId, Node, Terminals};

/// Answers queries on a [`Hierarchy`]. Keep one for each thread, and later queries allocate nothing
/// but their result.
///
/// It is a [`Strategy`] for the [problems](crate::graph::Graph::problem) of the graph that was
/// prepared, and takes no observer. What a hierarchy cannot answer is left to A*: a problem on
/// another graph, a partial path, or a depth limit that the cheapest path exceeds.
#[derive(Clone, Debug)]
pub struct Router<'a, C: Cost> {
    pub(super) hierarchy: &'a Hierarchy<C>,
    /// By [`End`], as are the next two.
    pub(super) ends: [EndSearcher<C>; 2],
    /// The transit nodes that each end reached, with their costs.
    access: [Vec<(Vertex, C)>; 2],
    /// The directed positions of the path's edges that each end followed, lowest first.
    edges: [Vec<usize>; 2],
    /// Buffers for unpacking, and for cutting cycles.
    stack: Vec<Span>,
    positions: Vec<u32>,
}

impl<C: Cost, P, H> Strategy<P, H> for Router<'_, C>
where
    P: Reversible<State = Node, Action = ArcId, Cost = C>,
    H: Heuristic<Node, ArcId, C>,
{
    fn solve(&mut self, cx: &mut Context<P, H, ()>) -> OutcomeOf<P> {
        let problem = cx.problem();
        if problem.fingerprint().map(|it| it.goals([0; 0])) == Some(self.hierarchy.fingerprint) {
            let free = |node| (node, C::ZERO);
            let sources = SmallVec::<[_; 4]>::from_iter(problem.starts().into_iter().map(free));
            let targets = SmallVec::<[_; 4]>::from_iter(problem.goals().into_iter().map(free));
            let result = self.query(cx, [&sources, &targets], None);
            let Some(outcome) = cx.accept(result) else {
                return Outcome::new(Status::Stopped(Reason::Interrupted), None);
            };
            let lacks_partial = cx.wants_partial && outcome.solution().is_none();
            if !lacks_partial && !is_too_deep(&outcome, cx.depth_limit) {
                return outcome;
            }
        }
        Searcher::astar().solve(cx)
    }
}

fn is_too_deep<A, C: Cost>(outcome: &Outcome<Node, A, C>, limit: Option<usize>) -> bool {
    limit.zip(outcome.solution()).is_some_and(|(most, path)| path.actions.len() > most)
}

impl<'a, C: Cost> Router<'a, C> {
    pub(super) fn new(hierarchy: &'a Hierarchy<C>) -> Self {
        let queue = || PrunedQueue::new(Ties::default());
        let ends = [Searcher::new(queue()), Searcher::new(queue())];
        let (access, edges) = Default::default();
        Self { hierarchy, ends, access, edges, stack: Vec::new(), positions: Vec::new() }
    }

    /// A cheapest path from one node of the prepared graph to another. If it has more arcs than a
    /// depth limit allows, the query counts as stopped. Panics if the graph has no such node.
    pub fn route(
        &mut self,
        from: Node,
        to: Node,
        limits: &Limits,
    ) -> Result<Outcome<Node, ArcId, C>, Error> {
        self.route_between(&[(from, C::ZERO)], &[(to, C::ZERO)], limits)
    }

    /// As [`route`](Self::route), from any source to any target, each of which comes with a cost for
    /// using it. The path begins and ends at the two that were chosen, and its cost includes theirs.
    pub fn route_between(
        &mut self,
        sources: &[(Node, C)],
        targets: &[(Node, C)],
        limits: &Limits,
    ) -> Result<Outcome<Node, ArcId, C>, Error> {
        self.route_with([sources, targets], None, limits)
    }

    /// As [`route_between`](Self::route_between), with a step added at each end of the path.
    #[inline]
    pub(crate) fn route_with<A: Copy + From<ArcId>>(
        &mut self,
        terminals: Terminals<C>,
        super_nodes: SuperNodes<A>,
        limits: &Limits,
    ) -> Result<Outcome<Node, A, C>, Error> {
        let problem = UpwardSearch { upward: &self.hierarchy.upward, end: End::Forward };
        let search = Search::new(problem).limits(limits.clone());
        let (result, stats) = search.with_context(|cx| self.query(cx, terminals, super_nodes))?;
        let mut outcome = Outcome { stats, ..result? };
        if is_too_deep(&outcome, limits.depth) {
            outcome.status = Status::Stopped(Reason::Depth);
        }
        Ok(outcome)
    }

    /// A cheapest path of any depth, within the budget of `cx`.
    #[inline]
    pub(crate) fn query<A: Copy + From<ArcId>, H>(
        &mut self,
        cx: &mut Context<impl Problem<Cost = C>, H, ()>,
        terminals: Terminals<C>,
        super_nodes: SuperNodes<A>,
    ) -> Result<Outcome<Node, A, C>, Error> {
        let Hierarchy { upward, transit, overflow, .. } = self.hierarchy;
        let problem = &UpwardSearch { upward, end: End::Forward };
        let cx = &mut cx.with(problem, &Zero);
        (cx.depth_limit, cx.wants_partial) = (None, false);
        let mut join = None;
        let mut stop = self.search_upwards(cx, terminals, &mut join).err();
        if stop.is_none() && upward.core_size > 0 {
            stop = self.cross_core(cx, true, &mut join).err();
        }
        cx.note_sizes(0, self.ends.iter().map(|end| end.nodes().len()).sum());
        self.join_by_table(problem, &mut join);
        let cost = join.map(|(_, cost)| cost);

        // If two access nodes have a path and yet gave no join, its total was too large.
        let [entries, exits] = &self.access;
        let has_path = |&(entry, _): &(Vertex, C)| {
            exits.iter().any(|&(exit, _)| transit.distances.row(entry)[exit as usize] < C::INFINITY)
        };
        let in_table = (cost.is_none() && entries.iter().any(has_path)).then_some(C::INFINITY);
        let overflow = [*overflow, cx.least_overflow(), in_table].into_iter().flatten();
        let overflow = overflow.reduce(C::lesser).filter(|&it| cost.is_none_or(|cost| it < cost));
        cx.dismiss_overflows();
        if overflow.is_some() && stop.is_none() {
            let Outcome { status, lower_bound, .. } = upward.search_both_ways(cx, terminals)?;
            let status = status.map(|Path { states, actions, cost }| {
                self.edges[0] = actions.into_iter().flatten().collect();
                self.unpack(states[1], super_nodes, cost, true)
            });
            return Ok(Outcome::new(status, lower_bound));
        }

        // Any path that is not yet known passes an open node of the forward end.
        let unknown = stop.and_then(|_| self.ends[End::Forward as usize].lower_bound(false));
        let lower_bound = [cost, unknown, overflow].into_iter().flatten().reduce(C::lesser);
        let path = join.map(|(tops, cost)| {
            let source = self.list_edges(tops);
            self.unpack(source, super_nodes, cost, stop.is_none())
        });
        let status = path.map(Status::Solved).or(stop.map(Status::Stopped));
        Ok(Outcome::new(status.unwrap_or(Status::NoSolution), lower_bound))
    }

    /// The vertices that `end` reaches from its `terminals`, with their costs, and what that took. Also
    /// says whether a sum overflowed. The forward end alone crosses the core.
    pub(super) fn label(
        &mut self,
        end: End,
        terminals: &[(Node, C)],
        limits: Limits,
    ) -> Result<(impl Iterator<Item = (Vertex, C)>, Stats, bool), Halt> {
        let problem = UpwardSearch { upward: &self.hierarchy.upward, end };
        let terminals = if end == End::Forward { [terminals, &[]] } else { [&[], terminals] };
        let (result, stats) = Search::new(problem).limits(limits).with_context(|cx| {
            self.search_upwards(cx, terminals, &mut None)?;
            if end == End::Forward && self.hierarchy.upward.core_size > 0 {
                self.cross_core(cx, false, &mut None)?;
            }
            Ok::<_, Reason>(cx.least_overflow().is_some())
        })?;
        let nodes = self.ends[end as usize].nodes();
        Ok((nodes.iter().map(|(_, node)| (node.state, node.g)), stats, result?))
    }

    /// Replaces `join` if a path between the access nodes of the two ends is cheaper.
    #[inline]
    fn join_by_table(&mut self, problem: &UpwardSearch<C>, join: &mut Join<C>) {
        let distances = &self.hierarchy.transit.distances;
        for (access, end) in self.access.iter_mut().zip(&self.ends) {
            let reached = end.nodes().iter().map(|(_, node)| (node.state, node.g));
            access.clear();
            access.extend(reached.filter(|&(vertex, _)| (vertex as usize) < distances.size));
        }
        if let Some((pair, cost)) = distances.nearest_pair(&self.access[0], &self.access[1])
            && join.is_none_or(|(_, least)| cost < least)
        {
            let [entry, exit] = [0, 1].map(|end| self.ends[end].find(problem, &pair[end]));
            *join = entry.zip(exit).map(|tops| (tops.into(), cost));
        }
    }

    /// Lists all the edges of a path in the forward end's list, and gives its first vertex.
    fn list_edges(&mut self, tops: [Handle; 2]) -> Vertex {
        let Self { hierarchy: Hierarchy { upward, transit, .. }, ends, edges, .. } = self;
        let mut lowest = 0;
        for end in [End::Backward, End::Forward] {
            let edges = &mut edges[end as usize];
            edges.clear();
            for node in ends[end as usize].nodes().ancestry(tops[end as usize]) {
                lowest = node.state;
                edges.extend(node.action.map(|position| upward.directed(position as usize, end)));
            }
            edges.reverse();
        }
        let tops = [0, 1].map(|end| ends[end].nodes()[tops[end]].state);
        transit.trace(upward, tops, |end, position| {
            edges[end as usize].push(upward.directed(position, end));
        });
        let [up, down] = edges;
        up.extend(down.iter().rev());
        lowest
    }

    /// The path in the graph from `source` along the forward end's list of edges.
    #[inline]
    fn unpack<A: Copy + From<ArcId>>(
        &mut self,
        source: Vertex,
        super_nodes: SuperNodes<A>,
        cost: C,
        is_cheapest: bool,
    ) -> Path<Node, A, C> {
        let Hierarchy { upward, unpacker, has_free_arcs, .. } = self.hierarchy;
        let start = upward.nodes[source as usize];
        let mut path = unpacker.unpack(start, &self.edges[0], super_nodes, cost, &mut self.stack);
        // Only on a cheapest path is every cycle free, so that the cost stays as it is.
        if *has_free_arcs && is_cheapest {
            self.positions.resize(upward.node_count() + 2, 0);
            cut_cycles(&mut path, &mut self.positions);
        }
        path
    }
}
