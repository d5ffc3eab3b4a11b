//! The query: two upward searches, which meet or are joined by the table of transit nodes.

use search_core::frontier::{Frontier, Ties};
use search_core::problem::Zero;
use search_core::run::{Context, End, OutcomeOf, Stats};
use search_core::store::Handle;
use search_core::{
    Cost, Error, Halt, Heuristic, Limits, Outcome, Path, Problem, Reason, Reversible, Search,
    Searcher, Status, Strategy,
};
use smallvec::SmallVec;

use super::Hierarchy;
use super::queue::PrunedQueue;
use super::unpack::{Span, SuperNodes, cut_cycles};
use super::upward::Vertex;
use super::upward_search::UpwardSearch;
use crate::graph::{ArcId, Node, Terminals};

/// The last node of each upward search on a path, and the cost of the path.
type Join<C> = Option<([Handle; 2], C)>;

type EndSearcher<C> = Searcher<Vertex, u32, C, PrunedQueue<C>>;

/// Answers queries on a [`Hierarchy`]. Keep one for each thread, and later queries allocate nothing
/// but their result.
///
/// It is a [`Strategy`] for the [problems](crate::graph::Graph::problem) of the graph that was
/// prepared, and takes no observer. What a hierarchy cannot answer is left to A*: a problem on
/// another graph, a partial path, or a depth limit that the cheapest path exceeds.
#[derive(Clone, Debug)]
pub struct Router<'a, C: Cost> {
    hierarchy: &'a Hierarchy<C>,
    /// By [`End`], as are the next two.
    ends: [EndSearcher<C>; 2],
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
        let queue = || PrunedQueue::new(0, Ties::default());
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
            stop = self.search_core(cx, true, &mut join).err();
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
            let status = match status {
                Status::Solved(Path { states, actions, cost }) => {
                    self.edges[0] = actions.into_iter().flatten().collect();
                    Status::Solved(self.unpack(states[1], super_nodes, cost, true))
                }
                Status::NoSolution => Status::NoSolution,
                Status::Stopped(reason) => Status::Stopped(reason),
            };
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
                self.search_core(cx, false, &mut None)?;
            }
            Ok::<_, Reason>(cx.least_overflow().is_some())
        })?;
        let nodes = self.ends[end as usize].nodes();
        Ok((nodes.iter().map(|(_, node)| (node.state, node.g)), stats, result?))
    }

    /// Searches from the targets to the end, and then from the sources until no cheaper meeting is
    /// left. Only one end has to look for meetings that way.
    #[inline]
    fn search_upwards(
        &mut self,
        cx: &mut Context<UpwardSearch<C>, Zero, ()>,
        terminals: Terminals<C>,
        meeting: &mut Join<C>,
    ) -> Result<(), Reason> {
        let Hierarchy { upward, transit, .. } = self.hierarchy;
        for (end, terminals) in self.ends.iter_mut().zip(terminals) {
            end.frontier_mut().first_state = upward.core_size.max(transit.distances.size) as Vertex;
            end.begin(cx);
            for &(node, cost) in terminals {
                // The sum refuses an invalid cost.
                if let Some(g) = cx.sum(C::ZERO, cost) {
                    end.add_start(cx, upward.vertices[node as usize], g);
                }
            }
        }
        for end in [End::Backward, End::Forward] {
            let (this, other) = this_and_other(&mut self.ends, end);
            let problem = &UpwardSearch { upward, end };
            let cx = &mut cx.with(problem, &Zero);
            while let Some(first) = this.peek() {
                let (vertex, g) = (this.nodes()[first].state, this.nodes()[first].g);
                if end == End::Forward {
                    meet(cx, (this, first), other, meeting);
                    if meeting.is_some_and(|(_, least)| least <= g) {
                        this.skip();
                        break;
                    }
                }
                if problem.stalls(vertex, g, |vertex| this.cost_to(problem, vertex)) {
                    this.skip();
                    continue;
                }
                cx.check(|| this.bytes(problem) + other.bytes(problem))?;
                this.expand(cx);
            }
        }
        Ok(())
    }

    /// Uniform-cost search in the core, from where the upward searches have entered it: forwards to the
    /// end, or if it `is_bidirectional`, until no cheaper meeting is left.
    #[cold]
    fn search_core(
        &mut self,
        cx: &mut Context<UpwardSearch<C>, Zero, ()>,
        is_bidirectional: bool,
        meeting: &mut Join<C>,
    ) -> Result<(), Reason> {
        let upward = &self.hierarchy.upward;
        for end in &mut self.ends {
            end.frontier_mut().first_state = 0;
            for handle in end.nodes().handles_after(0) {
                let node = end.nodes()[handle].clone();
                if (node.state as usize) < upward.core_size {
                    cx.accept(end.frontier_mut().push(handle, &node));
                }
            }
        }
        loop {
            let [forward, backward] = &self.ends;
            let is_backward = is_bidirectional && backward.open_count() < forward.open_count();
            let end = if is_backward { End::Backward } else { End::Forward };
            let (this, other) = this_and_other(&mut self.ends, end);
            let problem = &UpwardSearch { upward, end };
            let cx = &mut cx.with(problem, &Zero);
            let Some(first) = this.peek() else { return Ok(()) };
            meet(cx, (this, first), other, meeting);
            let rest = other.peek().map_or(C::INFINITY, |next| other.nodes()[next].g);
            let bound = this.nodes()[first].g.saturating_plus(rest);
            if meeting.is_some_and(|(_, least)| least <= bound) {
                return Ok(());
            }
            cx.check(|| this.bytes(problem) + other.bytes(problem))?;
            this.expand(cx);
        }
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

#[inline(always)]
fn this_and_other<T>([forward, backward]: &mut [T; 2], end: End) -> (&mut T, &mut T) {
    if end == End::Forward { (forward, backward) } else { (backward, forward) }
}

/// Replaces `meeting` if the `other` end has reached the vertex of a node of `this` one, and that is cheaper.
#[inline(always)]
fn meet<C: Cost>(
    cx: &mut Context<UpwardSearch<C>, Zero, ()>,
    (this, node): (&EndSearcher<C>, Handle),
    other: &EndSearcher<C>,
    meeting: &mut Join<C>,
) {
    if let Some(same) = other.find(cx.problem(), &this.nodes()[node].state)
        && let Some(total) = cx.sum(this.nodes()[node].g, other.nodes()[same].g)
        && meeting.is_none_or(|(_, least)| total < least)
    {
        let is_forward = cx.problem().end == End::Forward;
        *meeting = Some((if is_forward { [node, same] } else { [same, node] }, total));
    }
}
