//! Customization: the cost of each edge, as the least of its arcs and of its lower triangles.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_core::Cost;
use search_core::store::prefetch;

use super::chordal::{Chordal, Slot, Vertex};
use crate::graph::{ArcId, Graph, Node};

/// What the cheapest way along an edge is made of: an arc, or two edges through a lower vertex.
///
/// Of equally cheap ways, the least is kept: an arc, or else that through the lowest vertex. Then no way
/// repeats a node, even along arcs that cost nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cache", derive(bytemuck::Pod, bytemuck::Zeroable), repr(C))]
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
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Metric<C> {
    /// By edge, upwards and downwards. Infinite if there is no way, or its cost is too large.
    pub costs: Vec<[C; 2]>,
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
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

    /// Works out every cost.
    pub fn customize(&mut self, chordal: &Chordal, graph: &Graph<C>) {
        /// The prefetch distance, in arcs.
        const PREFETCH: usize = 24;
        self.costs.clear();
        self.costs.resize(chordal.heads.len(), [C::INFINITY; 2]);
        self.vias.resize(chordal.heads.len(), [Via::NONE; 2]);
        let (costs, vias) = (&mut self.costs[..], &mut self.vias[..]);
        let (mut dearest, mut cheapest) = (C::ZERO, C::INFINITY);
        let (arcs, out_arcs) = (&chordal.arcs.items, &graph.out_arcs.items);
        for (position, &(slot, id)) in arcs.iter().enumerate() {
            if let Some((_, ahead)) = arcs.get(position + PREFETCH) {
                prefetch(out_arcs.as_ptr().wrapping_add(ahead.index()));
            }
            let (arc, slot) = (out_arcs[id.index()], slot as usize);
            if !arc.is_open() {
                continue;
            }
            let (cost, least) = (arc.cost, &mut costs.as_flattened_mut()[slot]);
            (dearest, cheapest) = (dearest.greater(cost), cheapest.lesser(cost));
            if cost < *least {
                (*least, vias.as_flattened_mut()[slot]) = (cost, Via::arc(id, arc.head));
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
                let near_costs = costs[near];
                for far in near + 1..end {
                    let edge = edge_at_depth[usize::from(chordal.depths[far])];
                    for (way, (cost, via)) in
                        through((near, near_costs), (far, costs[far])).into_iter().enumerate()
                    {
                        if cost < costs[edge][way] {
                            (costs[edge][way], vias[edge][way]) = (cost, via);
                        }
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
            if std::mem::replace(&mut last, edge) == edge {
                continue;
            }
            let before = self.costs[edge];
            self.work_out(chordal, graph, edge, vertex);
            if self.costs[edge] == before {
                continue;
            }
            // The triangles in which this is one of the two lower edges.
            for other in chordal.rows[vertex as usize].edges().filter(|&other| other != edge) {
                let (near, far) = (edge.min(other), edge.max(other));
                let ways = |own| {
                    let side = |it: usize| (it, if it == edge { own } else { self.costs[it] });
                    through(side(near), side(far))
                };
                let (old, new) = (ways(before), ways(self.costs[edge]));
                if old.map(|way| way.0) == new.map(|way| way.0) {
                    continue;
                }
                let above = chordal.closing_edge(vertex, near, far);
                let is_affected = |way: usize| {
                    let (least, (cost, via)) = (self.costs[above][way], new[way]);
                    let best = || self.vias[above][way];
                    cost != old[way].0
                        && (cost < least
                            || cost == least && via < best()
                            || old[way].0 == least && via == best())
                };
                if is_affected(0) || is_affected(1) {
                    queue.push(Reverse((above, chordal.heads[near])));
                }
            }
        }
    }

    /// Works out the costs of an `edge` from `vertex` anew.
    fn work_out(&mut self, chordal: &Chordal, graph: &Graph<C>, edge: usize, vertex: Vertex) {
        let ends = [vertex, chordal.heads[edge]];
        let mut best = [(C::INFINITY, Via::NONE); 2];
        let mut offer = |way: usize, (cost, via): (C, Via)| {
            if cost < best[way].0 {
                best[way] = (cost, via);
            }
        };
        for (_, (slot, id)) in
            chordal.arcs.of(vertex).filter(|(_, (slot, _))| *slot as usize / 2 == edge)
        {
            let arc = graph.out_arcs.items[id.index()];
            if arc.is_open() {
                offer(slot as usize % 2, (arc.cost, Via::arc(id, arc.head)));
            }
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
                let [near, far] =
                    [near, others[at].1].map(|it| (it as usize, self.costs[it as usize]));
                let [up, down] = through(near, far);
                offer(0, up);
                offer(1, down);
            }
        }
        let costs = best.map(|(cost, _)| cost);
        self.dearest =
            costs.into_iter().filter(|&it| it < C::INFINITY).fold(self.dearest, C::greater);
        self.vias[edge] = best.map(|(_, via)| via);
        self.costs[edge] = costs;
    }
}

/// The ways through a vertex between the heads of two of its edges, each with its costs: from the `near` one up to the `far`
/// one, and back.
#[inline(always)]
fn through<C: Cost>(
    (near, [near_up, near_down]): (usize, [C; 2]),
    (far, [far_up, far_down]): (usize, [C; 2]),
) -> [(C, Via); 2] {
    [
        (near_down.saturating_plus(far_up), Via::triangle(near, far)),
        (far_down.saturating_plus(near_up), Via::triangle(far, near)),
    ]
}
