//! A drive between two points of road, as a search problem.
//!
//! Nearly every trip has a route over allowed arcs, and then sees no others. Any other must take the
//! fewest last resorts, and then have the least cost. A node's level counts the fewest last resorts that
//! reach it. Such a trip keeps the arcs whose rise is the difference between the levels of their ends,
//! so that each of its paths has the fewest, and costs need no penalty.

use search_core::problem::{Fingerprint, Keep};
use search_core::{Path, Problem, Reversible};
use smallvec::SmallVec;

use super::components::Levels;
use super::endpoint::Endpoint;
use super::graph::{LAST_RESORT, Level};
use super::{Edge, Place, Planner, Snap};
use crate::graph::{ArcId, GraphProblem, Node};

/// An arc of the [routing graph](Planner::graph). It is none for the first and last step of a trip,
/// and for a step that begins with a U-turn at a junction, or is otherwise a last resort.
pub type Drive = Option<ArcId>;

/// A path of a [`Trip`].
pub type TripPath = Path<Node, Drive, u32>;

/// The positions of the two ends in a trip's pairs.
pub(super) const START: usize = 0;
pub(super) const GOAL: usize = 1;

/// The search for a route, made by [`Planner::trip`].
///
/// Its states are the nodes of the routing graph and two more, for its start and its goal. Its costs
/// are [scaled](super::By::scale) seconds or metres.
#[derive(Clone, Debug)]
pub struct Trip<'a> {
    pub(super) planner: &'a Planner<'a>,
    pub(super) endpoints: [Endpoint; 2],
    /// The edge and cost of the drive within one segment, if the two ends share one.
    pub(super) direct: Option<(Edge, u32)>,
    /// The state of the start. That of the goal is the next.
    pub(super) start: Node,
    /// The lowest level of a route, if there is one.
    level: Option<Level>,
    /// Only if it needs last resorts.
    pub(super) levels: Option<Levels>,
    arcs: GraphProblem<'a, u32>,
    /// A Bloom filter of the nodes of each endpoint's connectors, which spares most nodes a look.
    connected: [u64; 2],
}

#[inline(always)]
fn bloom_bit(node: Node) -> u64 {
    1 << (node % u64::BITS)
}

impl<'a> Trip<'a> {
    /// `level` is the lowest of a route between the endpoints, if there is one.
    pub(super) fn new(
        planner: &'a Planner<'a>,
        mut endpoints: [Endpoint; 2],
        level: Option<Level>,
    ) -> Self {
        let levels = (level > Some(0)).then(|| planner.levels(&endpoints[START]));
        endpoints[GOAL].connectors.retain(|connector| match &levels {
            Some(levels) => planner.level_after(levels, connector) == level,
            None => connector.rise == 0,
        });
        endpoints.iter_mut().for_each(Endpoint::keep_cheapest);
        let connected = (endpoints.each_ref())
            .map(|end| end.connectors.iter().fold(0, |bits, it| bits | bloom_bit(it.node)));
        let direct = endpoints[START].direct(&planner.roads, &endpoints[GOAL]);
        let (start, arcs) = (planner.graph().nodes().end, planner.graph().problem([], []));
        Self { planner, endpoints, direct, start, level, levels, arcs, connected }
    }

    #[inline(always)]
    pub(super) fn goal(&self) -> Node {
        self.start + 1
    }

    /// Where it starts and where it ends.
    pub fn ends(&self) -> [Snap; 2] {
        self.endpoints.each_ref().map(|end| end.snap)
    }

    /// Whether any route joins its ends, which is known without a search.
    pub fn has_route(&self) -> bool {
        self.level.is_some()
    }

    /// The fewest times that a route must turn round at a junction or pass a private gate, if there
    /// is a route.
    pub fn last_resorts(&self) -> Option<u32> {
        self.level.map(|level| (level / LAST_RESORT) as u32)
    }

    /// Where a state is.
    pub fn place(&self, state: Node) -> Place {
        match state.checked_sub(self.start) {
            Some(end) => self.endpoints[end as usize].snap.place,
            None => self.planner.network().junctions[self.planner.routing.junction(state) as usize],
        }
    }

    /// Visits the steps from `state`, in a search that began at the end `from`. The allowed arcs are
    /// left to the caller if this returns true.
    #[inline(always)]
    fn visit_special(
        &self,
        from: usize,
        state: Node,
        visit: &mut impl FnMut(Drive, Node, u32),
    ) -> bool {
        if self.connected[1 - from] & bloom_bit(state) != 0
            && let Some(connector) = self.endpoints[1 - from].connector(state)
        {
            visit(None, self.goal() - from as Node, connector.cost);
        }
        let is_ordinary = state < self.start && self.levels.is_none();
        if !is_ordinary {
            for (drive, next, cost) in self.special_steps(from, state) {
                visit(drive, next, cost);
            }
        }
        is_ordinary
    }

    /// The steps from an endpoint, or from any node of a trip that needs last resorts.
    #[inline(never)]
    fn special_steps(&self, from: usize, state: Node) -> SmallVec<[(Drive, Node, u32); 4]> {
        let (far, mut steps) = (self.goal() - from as Node, SmallVec::new());
        if state == self.start + from as Node {
            steps.extend(self.endpoints[from].connectors.iter().map(|it| (None, it.node, it.cost)));
            steps.extend(self.direct.map(|(_, cost)| (None, far, cost)));
        } else if let Some(levels) = self.levels.as_ref().filter(|_| state != far) {
            let level = |node| levels.get(&self.planner.components.of(node)).copied();
            let Some(here) = level(state) else { return steps };
            let Planner { roads, routing, .. } = self.planner;
            for (arcs, is_allowed) in [(&routing.allowed, true), (&routing.last_resorts, false)] {
                let mut add = |(arc, next, cost)| {
                    let Some(there) = level(next) else { return };
                    let (tail, difference) = match from {
                        START => (state, there.checked_sub(here)),
                        _ => (next, here.checked_sub(there)),
                    };
                    let rise = if is_allowed {
                        Some(0)
                    } else {
                        routing.rise(roads, tail, arcs.edge(arc))
                    };
                    if difference == rise {
                        steps.push((is_allowed.then_some(arc), next, cost));
                    }
                };
                match from {
                    START => arcs.graph.successors(state).for_each(&mut add),
                    _ => arcs.graph.predecessors(state).for_each(&mut add),
                }
            }
            // Parallel last resorts have the same action, so only the cheapest may stay.
            steps.sort_unstable();
            steps.dedup_by_key(|&mut (drive, next, _)| (drive, next));
        }
        steps
    }
}

impl Trip<'_> {
    /// Every trip has the same two states for its ends, so its connectors count among its steps.
    pub(super) fn identity(&self) -> Fingerprint {
        let graph = self.arcs.graph().fingerprint;
        let ends = self.endpoints.each_ref().map(|end| &end.connectors[..]);
        graph.goals([ends]).revision((graph, ends, self.direct.map(|(_, cost)| cost)))
    }
}

impl Problem for Trip<'_> {
    type State = Node;
    type Action = Drive;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Node> {
        [self.start]
    }

    #[inline(always)]
    fn successors(&self, state: &Node, visit: impl FnMut(Drive, Node, u32)) {
        self.pruned_successors(state, None, Keep::EveryCheapestPath, visit);
    }

    #[inline(always)]
    fn pruned_successors(
        &self,
        state: &Node,
        last: Option<&Drive>,
        keep: Keep,
        mut visit: impl FnMut(Drive, Node, u32),
    ) -> u64 {
        if !self.visit_special(START, *state, &mut visit) {
            return 0;
        }
        let visit = |arc, head, cost| visit(Some(arc), head, cost);
        self.arcs.pruned_successors(state, last.and_then(Option::as_ref), keep, visit)
    }

    #[inline]
    fn is_goal(&self, &state: &Node) -> bool {
        state == self.goal()
    }

    #[inline]
    fn index(&self, &state: &Node) -> Option<usize> {
        Some(state as usize)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.identity())
    }
}

impl Reversible for Trip<'_> {
    fn goals(&self) -> impl IntoIterator<Item = Node> {
        [self.goal()]
    }

    #[inline(always)]
    fn predecessors(&self, state: &Node, mut visit: impl FnMut(Drive, Node, u32)) {
        if self.visit_special(GOAL, *state, &mut visit) {
            self.arcs.predecessors(state, |arc, tail, cost| visit(Some(arc), tail, cost));
        }
    }
}
