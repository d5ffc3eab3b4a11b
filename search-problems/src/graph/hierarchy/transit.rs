//! The distances between the nodes contracted last, among which a query would spend most of its time.
//!
//! This is transit node routing (Arz, Luxen and Sanders, "Transit node routing reconsidered", 2013),
//! except that each query finds its access nodes by its upward searches.

use search_core::run::End;
use search_core::{Budget, Cost, Reason};

use super::contract::Contraction;
use super::upward::{UpwardGraph, Vertex};
use crate::graph::DistanceMatrix;

/// The most transit nodes.
const LARGEST: usize = 2048;
/// So many are cheap to fill and stay in the cache, however small the graph.
const FEWEST_ENTRIES: usize = 1 << 16;

/// A table with a row and a column for each of the first vertices.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct TransitTable<C> {
    pub distances: DistanceMatrix<C>,
    /// Whether a distance may be infinite only because it is too large.
    pub has_overflow: bool,
    /// The greatest finite distance.
    pub dearest: C,
    /// For each pair, which edge of the higher-numbered vertex is on the path. Only a hub has more
    /// edges than a byte counts, and a hub stays in the core.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    choices: Vec<u8>,
}

impl<C: Cost> TransitTable<C> {
    const ENTRY_BYTES: usize = size_of::<C>() + 1;

    /// The number of transit nodes, which a memory limit lowers. There are none beside a core, or if
    /// costs lack the exact keys by which a [`DistanceMatrix`] compares them.
    pub fn size_for(
        contraction: &Contraction<C>,
        entries_per_node: usize,
        budget: &Budget,
    ) -> usize {
        let count = contraction.overlay.node_count();
        if contraction.order.len() < count || !C::HAS_EXACT_KEY {
            return 0;
        }
        let entries = (entries_per_node * count)
            .max(FEWEST_ENTRIES)
            .min(budget.room() / 4 / Self::ENTRY_BYTES);
        entries.isqrt().min(LARGEST).min(count / 2)
    }

    /// Fills the table vertex by vertex. A cheapest path between a vertex and an earlier one leaves or
    /// enters it by an upward edge, and the rest of that path is known by then.
    pub fn new(upward: &UpwardGraph<C>, size: usize, budget: &mut Budget) -> Result<Self, Reason> {
        budget.hold(size * size * Self::ENTRY_BYTES)?;
        let (mut costs, mut choices) = (vec![C::INFINITY; size * size], vec![0; size * size]);
        let (mut dearest, mut has_overflow) = (C::ZERO, false);
        for vertex in 0..size {
            let [out, into] =
                [End::Forward, End::Backward].map(|end| upward.edges(vertex as Vertex, end));
            budget.spend((vertex * (out.len() + into.len()) / 4) as u64)?;
            has_overflow |= out
                .iter()
                .chain(into)
                .any(|edge| dearest.saturating_plus(edge.cost) == C::INFINITY);
            let (above, row) = costs.split_at_mut(vertex * size);
            let (choices_above, row_choices) = choices.split_at_mut(vertex * size);
            for (edge, choice) in out.iter().zip(0..) {
                let onward = &above[edge.to as usize * size..][..vertex];
                for ((best, chosen), &rest) in row.iter_mut().zip(&mut *row_choices).zip(onward) {
                    let cost = rest.saturating_plus(edge.cost);
                    (*best, *chosen) = if cost < *best { (cost, choice) } else { (*best, *chosen) };
                }
            }
            row[vertex] = C::ZERO;
            for (higher, (costs, choices)) in
                above.chunks_exact_mut(size).zip(choices_above.chunks_exact_mut(size)).enumerate()
            {
                let mut best = (C::INFINITY, 0);
                for (edge, choice) in into.iter().zip(0..) {
                    let cost = costs[edge.to as usize].saturating_plus(edge.cost);
                    best = if cost < best.0 { (cost, choice) } else { best };
                }
                (costs[vertex], choices[vertex]) = best;
                for cost in [best.0, row[higher]].into_iter().filter(|&cost| cost < C::INFINITY) {
                    dearest = dearest.greater(cost);
                }
            }
        }
        Ok(Self { distances: DistanceMatrix { size, costs }, has_overflow, dearest, choices })
    }

    /// Calls `visit` with each edge of the cheapest path between `vertices`, and the end that follows it.
    #[inline]
    pub fn trace(
        &self,
        upward: &UpwardGraph<C>,
        mut vertices: [Vertex; 2],
        mut visit: impl FnMut(End, usize),
    ) {
        while vertices[0] != vertices[1] {
            let [from, to] = vertices;
            let end = if from > to { End::Forward } else { End::Backward };
            let choice = self.choices[from as usize * self.distances.size + to as usize];
            let position =
                upward.positions(vertices[end as usize], end).start + usize::from(choice);
            visit(end, position);
            vertices[end as usize] = upward.edges[position].to;
        }
    }

    pub fn bytes(&self) -> usize {
        self.choices.len() * Self::ENTRY_BYTES
    }
}
