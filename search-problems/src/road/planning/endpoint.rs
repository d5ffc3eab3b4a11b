//! Joining the start or the goal of a trip, which may lie within a segment, to the routing graph.

use smallvec::SmallVec;

use super::graph::{Level, RoutingGraph};
use super::roads::{Roads, Span};
use super::{Edge, Snap};
use crate::graph::Node;

/// A virtual arc over the part of a segment between an endpoint and a node of the graph.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Connector {
    pub node: Node,
    pub cost: u32,
    /// None if the endpoint is right on the junction.
    pub edge: Option<Edge>,
    /// That of the turn from the node into the edge.
    pub rise: Level,
}

#[derive(Clone, Debug)]
pub(super) struct Endpoint {
    pub snap: Snap,
    /// How much of its segment lies before it, unless it is on a junction.
    share: Option<f64>,
    pub connectors: SmallVec<[Connector; 2]>,
}

impl Endpoint {
    pub fn start(roads: &Roads<'_>, routing: &RoutingGraph, snap: Snap) -> Self {
        let mut start = Self::new(roads, snap);
        if let Some(junction) = snap.junction(roads.network) {
            start.connect(routing.start(junction), 0, None, 0);
        }
        for edge in start.edges() {
            let Some(cost) = roads.cost(edge, span(edge, Some(&start), None)) else { continue };
            let node = routing.allowed.follow(routing.start(roads.network.tail(edge)), edge);
            start.connect(node.expect("a start allows every open edge"), cost, Some(edge), 0);
        }
        start
    }

    pub fn goal(roads: &Roads<'_>, routing: &RoutingGraph, snap: Snap) -> Self {
        let mut goal = Self::new(roads, snap);
        if let Some(junction) = snap.junction(roads.network) {
            routing.nodes_at(junction).for_each(|node| goal.connect(node, 0, None, 0));
        }
        for edge in goal.edges() {
            let Some(cost) = roads.cost(edge, span(edge, None, Some(&goal))) else { continue };
            for node in routing.nodes_at(roads.network.tail(edge)) {
                if let Some(rise) = routing.rise(roads, node, edge) {
                    goal.connect(node, cost, Some(edge), rise);
                }
            }
        }
        goal
    }

    fn new(roads: &Roads<'_>, snap: Snap) -> Self {
        let share = snap.junction(roads.network).is_none().then(|| snap.share(roads.network));
        Self { snap, share, connectors: SmallVec::new() }
    }

    fn connect(&mut self, node: Node, cost: u32, edge: Option<Edge>, rise: Level) {
        self.connectors.push(Connector { node, cost, edge, rise });
    }

    /// The edges that it lies within.
    fn edges(&self) -> impl Iterator<Item = Edge> + use<> {
        self.share.map(|_| Edge::both(self.snap.segment)).into_iter().flatten()
    }

    /// The edge and cost of getting to `goal` without passing a junction.
    pub fn direct(&self, roads: &Roads<'_>, goal: &Self) -> Option<(Edge, u32)> {
        goal.share.filter(|_| self.snap.segment == goal.snap.segment)?;
        self.edges().find_map(|edge| {
            let span =
                Some(span(edge, Some(self), Some(goal))).filter(|[low, high]| low <= high)?;
            Some((edge, roads.cost(edge, span)?))
        })
    }

    /// Leaves the cheapest connector to each node, cheapest first.
    pub fn keep_cheapest(&mut self) {
        self.connectors.sort_by_key(|connector| (connector.node, connector.cost));
        self.connectors.dedup_by_key(|connector| connector.node);
        self.connectors.sort_by_key(|connector| connector.cost);
    }

    #[inline(always)]
    pub fn connector(&self, node: Node) -> Option<&Connector> {
        self.connectors.iter().find(|connector| connector.node == node)
    }
}

/// The part of `edge` from a start within it, or else its tail, to a goal within it, or else its head.
pub(super) fn span(edge: Edge, from: Option<&Endpoint>, to: Option<&Endpoint>) -> Span {
    let [low, high] = if edge.direction() == 0 { [from, to] } else { [to, from] };
    [low.and_then(|end| end.share).unwrap_or(0.0), high.and_then(|end| end.share).unwrap_or(1.0)]
}
