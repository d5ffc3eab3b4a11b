//! One end of a query: a uniform-cost search of the upward graph.

use search_core::problem::Rounding;
use search_core::run::End;
use search_core::{Cost, Problem};

use super::upward::{UpwardEdge, UpwardGraph, Vertex};

/// An action is the position of an edge. The query adds the starts, which have costs of their own.
pub(super) struct UpwardSearch<'a, C: Cost> {
    pub upward: &'a UpwardGraph<C>,
    pub end: End,
}

impl<C: Cost> Problem for UpwardSearch<'_, C> {
    type State = Vertex;
    type Action = u32;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = Vertex> {
        []
    }

    #[inline(always)]
    fn successors(&self, &vertex: &Vertex, mut visit: impl FnMut(u32, Vertex, C)) {
        let positions = self.upward.positions(vertex, self.end);
        for (&UpwardEdge { to, cost }, position) in
            self.upward.edges[positions.clone()].iter().zip(positions)
        {
            self.upward.prefetch(to);
            visit(position as u32, to, cost);
        }
    }

    fn is_goal(&self, _: &Vertex) -> bool {
        false
    }

    #[inline(always)]
    fn index(&self, &vertex: &Vertex) -> Option<usize> {
        Some(vertex as usize)
    }
}

impl<C: Cost> UpwardSearch<'_, C> {
    /// Stall-on-demand: a vertex is not on a cheapest path if the way down to it from a higher one is
    /// cheaper. `reached` gives this end's g for any vertex that it has met.
    #[inline(always)]
    pub fn stalls(&self, vertex: Vertex, g: C, reached: impl Fn(&Vertex) -> Option<C>) -> bool {
        let opposite = if self.end == End::Forward { End::Backward } else { End::Forward };
        // Stalling only saves work, so it passes over a gain that may be rounding.
        let is_cheaper = |&UpwardEdge { to, cost }: &UpwardEdge<C>| {
            reached(&to)
                .is_some_and(|above| Rounding::UNKNOWN.is_below(above.saturating_plus(cost), g))
        };
        self.upward.edges(vertex, opposite).iter().any(is_cheaper)
    }
}
