//! Answering queries.

use search_core::store::NodeId;
use search_core::{
    Bidirectional, Cost, Encounter, End, Error, Limits, Outcome, Path, Search, StoppingRule,
};

use super::climb::{Climb, ENTRY, Slope};
use super::runs::{Frame, Span};
use super::upward::Place;
use super::{Hierarchy, saturating_sum};
use crate::graph::{ArcId, Node};

/// Answers queries on a [`Hierarchy`]. Keep one for each thread, and later queries allocate nothing
/// but their result.
#[derive(Clone, Debug)]
pub struct Router<'a, C: Cost> {
    hierarchy: &'a Hierarchy<C>,
    strategy: Bidirectional<Place, u32, C, Slope>,
    joiner: Joiner<C>,
}

impl<'a, C: Cost> Router<'a, C> {
    pub(super) fn new(hierarchy: &'a Hierarchy<C>) -> Self {
        let strategy = Bidirectional::with_frontiers(|| Slope::new(hierarchy.summit.size))
            .stopping_rule(StoppingRule::Separately);
        let joiner = Joiner {
            entries: Default::default(),
            ways: Default::default(),
            stack: Vec::new(),
            positions: Vec::new(),
        };
        Self { hierarchy, strategy, joiner }
    }

    /// A cheapest path from one node to another. Panics if the graph has no such node.
    pub fn route(
        &mut self,
        from: Node,
        to: Node,
        limits: &Limits,
    ) -> Result<Outcome<Node, ArcId, C>, Error> {
        self.route_between(&[(from, C::ZERO)], &[(to, C::ZERO)], limits)
    }

    /// A cheapest path from any source to any target, each of which comes with a cost for using it.
    /// The path begins and ends at the two that were chosen, and its cost includes theirs.
    pub fn route_between(
        &mut self,
        sources: &[(Node, C)],
        targets: &[(Node, C)],
        limits: &Limits,
    ) -> Result<Outcome<Node, ArcId, C>, Error> {
        self.route_framed(sources, targets, None, limits)
    }

    /// As [`route_between`](Self::route_between), with a step added at each end of the path.
    #[inline]
    pub(crate) fn route_framed<A: Copy + From<ArcId>>(
        &mut self,
        sources: &[(Node, C)],
        targets: &[(Node, C)],
        frame: Frame<A>,
        limits: &Limits,
    ) -> Result<Outcome<Node, A, C>, Error> {
        let Self { hierarchy, strategy, joiner } = self;
        let search = Search::new(Climb { hierarchy, terminals: [sources, targets] });
        strategy.run_joining(search.limits(limits.clone()), |encounter| {
            let best = joiner.best_join(hierarchy, encounter)?;
            Ok(best.map(|(tops, cost)| joiner.path(hierarchy, encounter, tops, frame, cost)))
        })
    }
}

/// Makes a path of the two climbs. The fields only lend their memory.
#[derive(Clone, Debug)]
struct Joiner<C> {
    /// The nodes at which each end entered the summit.
    entries: [Vec<(Place, C, NodeId)>; 2],
    /// The ways that each end climbed, bottom first.
    ways: [Vec<usize>; 2],
    stack: Vec<Span>,
    /// Where on the path each node of the graph was last seen.
    positions: Vec<u32>,
}

impl<C: Cost> Joiner<C> {
    /// The last node of each end on the cheapest path, below the summit or across it, and its cost.
    fn best_join(
        &mut self,
        Hierarchy { summit, .. }: &Hierarchy<C>,
        &Encounter { nodes, meeting, .. }: &Encounter<'_, Place, u32, C>,
    ) -> Result<Option<([NodeId; 2], C)>, Error> {
        let mut tops = meeting;
        let mut least =
            meeting.map_or(C::INFINITY, |[a, b]| saturating_sum(nodes[0][a].g, nodes[1][b].g));
        for (entries, nodes) in self.entries.iter_mut().zip(nodes) {
            entries.clear();
            let useful = nodes.iter().filter(|(_, node)| summit.contains(node.state));
            entries.extend(useful.map(|(id, node)| (node.state, node.g, id)));
        }
        let [entries, exits] = &self.entries;
        let across = |from: Place| {
            let row = summit.row(from);
            exits.iter().map(move |&(to, after, _)| saturating_sum(row[to as usize], after))
        };
        // With no branch on any one cost, the table's cache misses overlap.
        let totals = entries.iter().map(|&(from, before, entry)| {
            (saturating_sum(before, across(from).fold(C::INFINITY, C::lesser)), from, entry)
        });
        if let Some((cost, from, entry)) = totals.min_by_key(|(cost, ..)| cost.key())
            && cost < least
        {
            let exit = across(from).zip(exits).min_by_key(|(cost, _)| cost.key());
            (tops, least) = (exit.map(|(_, exit)| [entry, exit.2]), cost);
        }
        let is_linked = |entry: &(Place, C, NodeId)| {
            exits.iter().any(|exit| summit.row(entry.0)[exit.0 as usize] < C::INFINITY)
        };
        if tops.is_none() && entries.iter().any(is_linked) {
            return Err(Error::Overflow);
        }
        Ok(tops.map(|tops| (tops, least)))
    }

    fn path<A: Copy + From<ArcId>>(
        &mut self,
        Hierarchy { upward, summit, runs, has_free_arcs }: &Hierarchy<C>,
        &Encounter { nodes, stop, .. }: &Encounter<'_, Place, u32, C>,
        tops: [NodeId; 2],
        frame: Frame<A>,
        cost: C,
    ) -> Path<Node, A, C> {
        let mut source = 0;
        for end in [End::Backward, End::Forward] {
            let ways = &mut self.ways[end as usize];
            ways.clear();
            for node in nodes[end as usize].ancestry(tops[end as usize]) {
                source = node.state;
                let Some(position) = node.action.filter(|&action| action != ENTRY) else { break };
                ways.push(upward.way(position as usize, end));
            }
            ways.reverse();
        }
        summit.trace(upward, [0, 1].map(|end| nodes[end][tops[end]].state), |end, position| {
            self.ways[end as usize].push(upward.way(position, end));
        });
        let [up, down] = &mut self.ways;
        up.extend(down.iter().rev());
        let mut path = runs.unpack(upward.nodes[source as usize], up, frame, cost, &mut self.stack);
        // Only on a cheapest path is every cycle free, so that the cost stays as it is.
        if *has_free_arcs && stop.is_none() {
            self.positions.resize(upward.node_count() + 2, 0);
            cut_cycles(&mut path, &mut self.positions);
        }
        path
    }
}

/// Cuts out whatever lies between two visits to a node. `positions` may hold anything.
fn cut_cycles<A: Copy, C>(
    Path { states, actions, .. }: &mut Path<Node, A, C>,
    positions: &mut [u32],
) {
    let mut last = 0;
    positions[states[0] as usize] = 0;
    for step in 0..actions.len() {
        let node = states[step + 1];
        let seen = positions[node as usize] as usize;
        if seen <= last && states[seen] == node {
            last = seen;
        } else {
            (actions[last], states[last + 1]) = (actions[step], node);
            last += 1;
            positions[node as usize] = last as u32;
        }
    }
    states.truncate(last + 1);
    actions.truncate(last);
}
