//! Customization: the cost of each edge, as the least of its arcs and of its lower triangles.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;

use search_core::Cost;

use super::chordal::{Chordal, Slot, Vertex};
use crate::graph::{ArcId, Graph, Node};

/// What the cheapest way along an edge is made of: an arc, or two edges through a lower vertex.
///
/// Of equally cheap ways, the least is kept: an arc, or else that through the lowest vertex. Then no way
/// repeats a node, even along arcs that cost nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Via(u64);

impl Via {
    const TRIANGLE: u64 = 1 << 63;
    /// For an infinite cost.
    const NONE: Self = Self(0);

    #[inline(always)]
    fn arc(arc: ArcId, head: Node) -> Self {
        Self((arc.index() as u64) << 32 | u64::from(head))
    }

    /// Down one edge of a vertex, and up another.
    #[inline(always)]
    fn triangle(down: usize, up: usize) -> Self {
        Self(Self::TRIANGLE | (2 * down as u64 + 1) << 32 | (2 * up as u64))
    }

    /// The two halves, or else the arc and its head.
    #[inline(always)]
    pub fn halves(self) -> Result<[Slot; 2], (ArcId, Node)> {
        let [first, second] = [((self.0 & !Self::TRIANGLE) >> 32) as u32, self.0 as u32];
        if self.0 >= Self::TRIANGLE { Ok([first, second]) } else { Err((ArcId::at(first), second)) }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Metric<C> {
    /// By edge, upwards and downwards. Infinite if there is no way, or its cost is too large.
    pub costs: Vec<[C; 2]>,
    pub vias: Vec<[Via; 2]>,
    /// No finite cost is higher, nor that of any arc.
    pub dearest: C,
    pub has_free_arcs: bool,
}

impl<C: Cost> Metric<C> {
    pub const EDGE_BYTES: usize = 2 * (size_of::<C>() + size_of::<Via>());

    /// Without any costs yet.
    pub fn new() -> Self {
        Self { costs: Vec::new(), vias: Vec::new(), dearest: C::ZERO, has_free_arcs: false }
    }

    /// Works out every cost. `slots` has that of each arc, or one beyond all for a loop.
    pub fn customize(&mut self, chordal: &Chordal, graph: &Graph<C>, slots: &[Slot]) {
        self.costs.clear();
        self.costs.resize(chordal.heads.len(), [C::INFINITY; 2]);
        self.vias.resize(chordal.heads.len(), [Via::NONE; 2]);
        let (costs, vias) = (&mut self.costs[..], &mut self.vias[..]);
        let (mut dearest, mut cheapest) = (C::ZERO, C::INFINITY);
        for ((arc, &slot), at) in graph.out_arcs.items.iter().zip(slots).zip(0..) {
            let (cost, slot) = (arc.cost, slot as usize);
            let Some(least) = costs.as_flattened_mut().get_mut(slot).filter(|_| arc.is_open())
            else {
                continue;
            };
            (dearest, cheapest) = (dearest.greater(cost), cheapest.lesser(cost));
            if cost < *least {
                (*least, vias.as_flattened_mut()[slot]) = (cost, Via::arc(ArcId::at(at), arc.head));
            }
        }

        let mut edge_at_depth = vec![0; chordal.height];
        for (row, vertex) in chordal.rows.iter().zip(0..) {
            let lower = &chordal.lower.items[chordal.lower.positions(vertex)];
            if lower.is_empty() {
                continue;
            }
            row.edges().for_each(|edge| edge_at_depth[usize::from(chordal.depths[edge])] = edge);
            for &(below, near) in lower {
                let (near, end) = (near as usize, chordal.rows[below as usize].edges().end);
                for far in near + 1..end {
                    let edge = edge_at_depth[usize::from(chordal.depths[far])];
                    for (way, (cost, via)) in through(costs, near, far).into_iter().enumerate() {
                        let (least, best) = (&mut costs[edge][way], &mut vias[edge][way]);
                        *best = select_unpredictable(cost < *least, via, *best);
                        *least = least.lesser(cost);
                    }
                }
            }
        }
        let finite = |&cost: &C| if cost < C::INFINITY { cost } else { C::ZERO };
        self.dearest = costs.as_flattened().iter().map(finite).fold(dearest, C::greater);
        self.has_free_arcs = cheapest == C::ZERO;
    }

    /// Works out the costs that depend on the `changed` arcs, from the bottom up.
    pub fn update(
        &mut self,
        chordal: &Chordal,
        graph: &Graph<C>,
        changed: impl Iterator<Item = ArcId>,
    ) {
        let mut queue = BinaryHeap::new();
        for (tail, head, cost) in changed.map(|arc| graph.arc(arc)).filter(|it| it.0 != it.1) {
            self.dearest = self.dearest.greater(cost);
            self.has_free_arcs |= cost == C::ZERO;
            let [one, other] = [tail, head].map(|node| chordal.vertices[node as usize]);
            let edge = chordal.edge(one.min(other), one.max(other));
            queue.extend(edge.map(|edge| Reverse((edge, one.min(other)))));
        }
        let mut last = usize::MAX;
        while let Some(Reverse((edge, vertex))) = queue.pop() {
            if std::mem::replace(&mut last, edge) == edge
                || !self.work_out(chordal, graph, edge, vertex)
            {
                continue;
            }
            // The triangles in which this is one of the two lower edges.
            for other in chordal.rows[vertex as usize].edges().filter(|&other| other != edge) {
                let (near, far) = (edge.min(other), edge.max(other));
                let (middle, top) = (chordal.heads[near], chordal.heads[far]);
                let above = chordal.edge(middle, top).expect("the graph is chordal");
                let is_affected = |(way, new @ (cost, via)): (usize, (C, Via))| {
                    let old = (self.costs[above][way], self.vias[above][way]);
                    (via == old.1 && cost != old.0) || (cost < C::INFINITY && new < old)
                };
                if through(&self.costs, near, far).into_iter().enumerate().any(is_affected) {
                    queue.push(Reverse((above, middle)));
                }
            }
        }
    }

    /// Works out the costs of an `edge` from `vertex` anew, and says whether either has changed.
    fn work_out(
        &mut self,
        chordal: &Chordal,
        graph: &Graph<C>,
        edge: usize,
        vertex: Vertex,
    ) -> bool {
        let ends = [vertex, chordal.heads[edge]];
        let nodes = ends.map(|vertex| chordal.nodes[vertex as usize]);
        let mut best = [(C::INFINITY, Via::NONE); 2];
        let mut offer = |way: usize, (cost, via): (C, Via)| {
            if cost < best[way].0 {
                best[way] = (cost, via);
            }
        };
        for way in 0..2 {
            let arcs = graph.successors(nodes[way]).filter(|&(_, head, _)| head == nodes[1 - way]);
            arcs.for_each(|(arc, head, cost)| offer(way, (cost, Via::arc(arc, head))));
        }
        // The lower triangles are the common lower neighbours.
        let [own, others] =
            ends.map(|vertex| &chordal.lower.items[chordal.lower.positions(vertex)]);
        let mut at = own.first().map_or(0, |first| others.partition_point(|it| it.0 < first.0));
        for &(below, near) in own {
            // `vertex` itself is among the others, and is above all its own.
            while others[at].0 < below {
                at += 1;
            }
            if others[at].0 == below {
                let [up, down] = through(&self.costs, near as usize, others[at].1 as usize);
                offer(0, up);
                offer(1, down);
            }
        }
        let costs = best.map(|(cost, _)| cost);
        self.dearest =
            costs.into_iter().filter(|&it| it < C::INFINITY).fold(self.dearest, C::greater);
        self.vias[edge] = best.map(|(_, via)| via);
        std::mem::replace(&mut self.costs[edge], costs) != costs
    }
}

/// The ways through a vertex between the heads of two of its edges: from the `near` one up to the `far`
/// one, and back.
#[inline(always)]
fn through<C: Cost>(costs: &[[C; 2]], near: usize, far: usize) -> [(C, Via); 2] {
    let ([near_up, near_down], [far_up, far_down]) = (costs[near], costs[far]);
    [
        (near_down.saturating_plus(far_up), Via::triangle(near, far)),
        (far_down.saturating_plus(near_up), Via::triangle(far, near)),
    ]
}
