//! A drive between two points of road, as a search problem.

use search_core::{Path, Problem, Reversible};
use smallvec::SmallVec;

use super::options::Step;
use super::{Place, Planner, Snap};
use crate::graph::{ArcId, GraphProblem, Node};

/// An arc of the [routing graph](Planner::graph), or none for the first and last step of a trip.
pub type Drive = Option<ArcId>;

/// A path of a [`Trip`].
pub type TripPath = Path<Node, Drive, u32>;

/// The part of a segment between an end of a trip and a node of the graph.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ramp {
    pub node: Node,
    pub cost: u32,
    /// None if the end is right on the junction.
    pub step: Option<Step>,
}

/// An end of a trip.
#[derive(Clone, Debug)]
pub(super) struct Terminal {
    pub snap: Snap,
    /// How much of its segment lies before it, unless it is on a junction.
    share: Option<f64>,
    /// Cheapest first.
    pub ramps: SmallVec<[Ramp; 2]>,
}

impl Terminal {
    pub fn start(planner: &Planner<'_>, snap: Snap) -> Self {
        let Planner { routing, roads, .. } = planner;
        let after = |step| routing.node_after(*roads, step);
        Self::new(planner, snap, |junction| [routing.start(junction)], after, |before| 1.0 - before)
    }

    pub fn goal(planner: &Planner<'_>, snap: Snap) -> Self {
        let Planner { routing, roads, .. } = planner;
        let before = |step| routing.nodes_before(*roads, step);
        Self::new(planner, snap, |junction| routing.nodes_at(junction), before, |before| before)
    }

    /// `driven` turns the share of a step that lies before the end into the share that is driven.
    fn new<I: IntoIterator<Item = Node>, J: IntoIterator<Item = Node>>(
        Planner { roads, .. }: &Planner<'_>,
        snap: Snap,
        at_junction: impl Fn(u32) -> I,
        by_step: impl Fn(Step) -> J,
        driven: fn(f64) -> f64,
    ) -> Self {
        if let Some(junction) = snap.junction(roads.network) {
            let ramps = at_junction(junction).into_iter();
            let ramps = ramps.map(|node| Ramp { node, cost: 0, step: None }).collect();
            return Self { snap, share: None, ramps };
        }
        let share = Some(snap.share(roads.network));
        let mut terminal = Self { snap, share, ramps: SmallVec::new() };
        for step in Step::both(snap.segment).into_iter().filter(|&step| roads.is_open(step)) {
            let cost = roads.cost(step, driven(terminal.share_of(step)));
            let nodes = by_step(step).into_iter();
            terminal.ramps.extend(nodes.map(|node| Ramp { node, cost, step: Some(step) }));
        }
        terminal.ramps.sort_by_key(|ramp| ramp.cost);
        terminal
    }

    /// How much of `step`, which is on its segment, lies before it.
    pub fn share_of(&self, step: Step) -> f64 {
        let share = self.share.unwrap_or_default();
        if step.is_against() { 1.0 - share } else { share }
    }

    /// The step and cost of getting to `goal` without passing a junction.
    pub fn direct(&self, Planner { roads, .. }: &Planner<'_>, goal: &Self) -> Option<(Step, u32)> {
        self.share.and(goal.share).filter(|_| self.snap.segment == goal.snap.segment)?;
        Step::both(self.snap.segment).into_iter().find_map(|step| {
            let share = goal.share_of(step) - self.share_of(step);
            (share >= 0.0 && roads.is_open(step)).then(|| (step, roads.cost(step, share)))
        })
    }

    #[inline(always)]
    pub fn ramp(&self, node: Node) -> Option<&Ramp> {
        self.ramps.iter().find(|ramp| ramp.node == node)
    }
}

/// The search for a route, made by [`Planner::trip`].
///
/// Its states are the nodes of the routing graph and two more, for its start and its goal. Its costs
/// are [scaled](super::By::scale) seconds or metres.
#[derive(Clone, Debug)]
pub struct Trip<'a> {
    pub(super) planner: &'a Planner<'a>,
    pub(super) terminals: [Terminal; 2],
    pub(super) direct: Option<(Step, u32)>,
    pub(super) has_route: bool,
    /// The state of the start. That of the goal is the next.
    pub(super) start: Node,
    arcs: GraphProblem<'a, u32>,
    /// The [`sieve`] bits of each terminal's ramps, which spare most nodes a look at them.
    ramp_sieves: [u64; 2],
}

#[inline(always)]
fn sieve(node: Node) -> u64 {
    1 << (node % u64::BITS)
}

impl<'a> Trip<'a> {
    pub(super) fn new(planner: &'a Planner<'a>, terminals: [Terminal; 2], has_route: bool) -> Self {
        let (graph, direct) = (planner.graph(), terminals[0].direct(planner, &terminals[1]));
        let (start, arcs) = (graph.nodes().end, graph.problem([], []));
        let ramp_sieves = terminals
            .each_ref()
            .map(|end| end.ramps.iter().fold(0, |bits, ramp| bits | sieve(ramp.node)));
        Self { planner, terminals, direct, has_route, start, arcs, ramp_sieves }
    }

    #[inline(always)]
    pub(super) fn goal(&self) -> Node {
        self.start + 1
    }

    /// Where it starts and where it ends.
    pub fn ends(&self) -> [Snap; 2] {
        [0, 1].map(|end| self.terminals[end].snap)
    }

    /// Whether any route joins its ends, which is known without a search.
    pub fn has_route(&self) -> bool {
        self.has_route
    }

    /// Where a state is.
    pub fn place(&self, state: Node) -> Place {
        match state.checked_sub(self.start) {
            Some(end) => self.terminals[end as usize].snap.place,
            None => self.planner.network().junctions[self.planner.routing.junction(state) as usize],
        }
    }

    /// Visits the steps between the terminals and `state`, going away from terminal `from`, and
    /// says whether `state` is a node of the graph.
    #[inline(always)]
    fn visit_ramps(
        &self,
        from: usize,
        state: Node,
        visit: &mut impl FnMut(Drive, Node, u32),
    ) -> bool {
        let far = self.goal() - from as Node;
        if state < self.start {
            if self.ramp_sieves[1 - from] & sieve(state) != 0
                && let Some(ramp) = self.terminals[1 - from].ramp(state)
            {
                visit(None, far, ramp.cost);
            }
        } else if state != far {
            let terminal = &self.terminals[from];
            let is_cheapest =
                |ramp: &&Ramp| terminal.ramp(ramp.node).is_some_and(|best| best.step == ramp.step);
            let ramps =
                terminal.ramps.iter().filter(is_cheapest).map(|ramp| (ramp.node, ramp.cost));
            for (node, cost) in ramps.chain(self.direct.map(|(_, cost)| (far, cost))) {
                visit(None, node, cost);
            }
        }
        state < self.start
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
        self.successors_after(state, None, visit);
    }

    #[inline(always)]
    fn successors_after(
        &self,
        state: &Node,
        last: Option<&Drive>,
        mut visit: impl FnMut(Drive, Node, u32),
    ) {
        if self.visit_ramps(0, *state, &mut visit) {
            let visit = |arc, head, cost| visit(Some(arc), head, cost);
            self.arcs.successors_after(state, last.and_then(Option::as_ref), visit);
        }
    }

    #[inline]
    fn is_goal(&self, &state: &Node) -> bool {
        state == self.goal()
    }

    #[inline]
    fn index(&self, &state: &Node) -> Option<usize> {
        Some(state as usize)
    }
}

impl Reversible for Trip<'_> {
    fn goals(&self) -> impl IntoIterator<Item = Node> {
        [self.goal()]
    }

    #[inline(always)]
    fn predecessors(&self, state: &Node, visit: impl FnMut(Drive, Node, u32)) {
        self.predecessors_before(state, None, visit);
    }

    #[inline(always)]
    fn predecessors_before(
        &self,
        state: &Node,
        next: Option<&Drive>,
        mut visit: impl FnMut(Drive, Node, u32),
    ) {
        if self.visit_ramps(1, *state, &mut visit) {
            let visit = |arc, tail, cost| visit(Some(arc), tail, cost);
            self.arcs.predecessors_before(state, next.and_then(Option::as_ref), visit);
        }
    }
}
