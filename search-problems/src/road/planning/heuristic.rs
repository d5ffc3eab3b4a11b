//! Estimates for a trip, from straight lines.

use search_core::problem::Fingerprint;
use search_core::{Admissible, Heuristic};

use super::dead_ends::DeadEnds;
use super::trip::{GOAL, START};
use super::{Drive, Trip};
use crate::graph::{Node, Towards};

/// The straight line to an end of a [`Trip`], at the lowest cost per metre of any road.
#[derive(Clone, Debug)]
pub struct TripHeuristic<'a> {
    towards: Towards<'a, u32>,
    extension: Extension,
    made_for: Fingerprint,
}

/// Extends a consistent estimate from the nodes of the graph to all the states of a trip.
///
/// The estimate aims at the node of one connector, which is quicker than a minimum over them all.
/// Lowering it by a constant keeps it consistent across every connector.
#[derive(Clone, Copy, Debug)]
struct Extension {
    /// The most by which the estimate at a connector's node exceeds the connector's cost.
    excess: u32,
    start: Node,
    /// The estimates for the start and the goal.
    at_ends: [u32; 2],
}

impl Extension {
    /// `estimate` is of the cost between a node and `end`.
    fn new(trip: &Trip<'_>, end: usize, estimate: impl Fn(&Node) -> u32) -> Self {
        let [near, far] = [end, 1 - end].map(|end| &trip.endpoints[end].connectors);
        let excess = near.iter().map(|it| estimate(&it.node).saturating_sub(it.cost)).max();
        let mut this = Self { excess: excess.unwrap_or(0), start: trip.start, at_ends: [0; 2] };
        let totals = far.iter().map(|it| it.cost.saturating_add(this.apply(&it.node, &estimate)));
        this.at_ends[1 - end] = totals.chain(trip.direct.map(|(_, cost)| cost)).min().unwrap_or(0);
        this
    }

    #[inline(always)]
    fn apply(&self, state: &Node, estimate: impl Fn(&Node) -> u32) -> u32 {
        match state.checked_sub(self.start) {
            Some(end) => self.at_ends[end as usize],
            None => estimate(state).saturating_sub(self.excess),
        }
    }
}

impl<'a> Trip<'a> {
    /// A consistent estimate of the cost to the goal.
    pub fn heuristic(&self) -> TripHeuristic<'a> {
        self.heuristic_to(GOAL)
    }

    /// A consistent estimate of the cost from the start, for a search backwards.
    pub fn backward_heuristic(&self) -> TripHeuristic<'a> {
        self.heuristic_to(START)
    }

    pub(super) fn heuristic_to(&self, end: usize) -> TripHeuristic<'a> {
        let towards = self.planner.line.towards([self.target(end)]);
        TripHeuristic {
            extension: Extension::new(self, end, |node| towards.estimate(node)),
            towards,
            made_for: match end {
                GOAL => self.identity(),
                _ => self.identity().goals([self.start]).reversed(),
            },
        }
    }

    /// The average potential of consistent bidirectional A*: half the estimate to the goal minus half
    /// that from the start, here shifted to be zero at the goal (Goldberg and Harrelson, "Computing
    /// the shortest path: A* search meets graph theory", 2005).
    pub(super) fn bidirectional_heuristic(&self) -> impl Heuristic<Node, Drive, u32> + use<'a> {
        #[inline(always)]
        fn average([start, goal]: &[Towards<'_, u32>; 2], shift: u32, node: &Node) -> u32 {
            (goal.estimate(node) + shift).saturating_sub(start.estimate(node)) / 2
        }
        let lines = [START, GOAL].map(|end| self.planner.line.towards([self.target(end)]));
        let shift = lines[START].estimate(&self.target(GOAL));
        let extension = Extension::new(self, GOAL, |node| average(&lines, shift, node));
        self.pruning_dead_ends(move |state| extension.apply(state, |it| average(&lines, shift, it)))
    }

    /// An admissible `estimate`, made infinite in the dead ends that this trip has no use for.
    pub(super) fn pruning_dead_ends<F: Fn(&Node) -> u32>(
        &self,
        estimate: F,
    ) -> impl Heuristic<Node, Drive, u32> + use<'a, F> {
        let dead_ends = &self.planner.dead_ends;
        let ends = self.endpoints.iter().flat_map(|end| &end.connectors);
        // A last resort may lead on from what is a dead end to the allowed arcs.
        let core = if self.levels.is_some() { u64::MAX } else { DeadEnds::CORE };
        let useful = ends.fold(core, |bits, end| bits | dead_ends.bit(end.node));
        Admissible(
            #[inline(always)]
            move |state: &Node| {
                if useful & dead_ends.bit(*state) != 0 { estimate(state) } else { u32::MAX }
            },
        )
    }

    /// The node that estimates aim at for an end. Any will do for one that closures have shut in.
    fn target(&self, end: usize) -> Node {
        self.endpoints[end].connectors.first().map_or(0, |connector| connector.node)
    }
}

impl Heuristic<Node, Drive, u32> for TripHeuristic<'_> {
    #[inline(always)]
    fn estimate(&self, state: &Node) -> u32 {
        self.extension.apply(state, |node| self.towards.estimate(node))
    }

    #[inline]
    fn is_admissible(&self) -> bool {
        true
    }

    fn made_for(&self) -> Option<Fingerprint> {
        Some(self.made_for)
    }
}
