//! Where a search has been, in space that grows with the states and not with the steps.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use search_core::{Event, Improvement};

/// What became of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Generated, and not taken since.
    Open,
    /// Taken; the first time was in this place among the states, counting from 1.
    Closed(u32),
}

impl Mark {
    pub fn order(self) -> Option<u32> {
        match self {
            Self::Open => None,
            Self::Closed(order) => Some(order),
        }
    }
}

/// The states that a search has reached.
pub struct Footprint<S> {
    visits: FxHashMap<S, Visit>,
    taken: u32,
}

struct Visit {
    arrival: usize,
    order: Option<u32>,
    is_open: bool,
}

impl<S> Default for Footprint<S> {
    fn default() -> Self {
        Self { visits: FxHashMap::default(), taken: 0 }
    }
}

impl<S: Clone + Eq + Hash> Footprint<S> {
    pub fn observe<A, C>(&mut self, event: &Event<'_, S, A, C>) {
        let (node, is_taken, is_open) = match event {
            // Tree search meets closed states again, which stay closed.
            Event::Generated(node) => (node, false, None),
            Event::Improved { node, how: Improvement::Reopened, .. } => (node, false, Some(true)),
            Event::Taken(node) | Event::Goal { node, .. } => (node, true, Some(false)),
            Event::Pruned(node) | Event::Forgotten(node) => (node, false, Some(false)),
            _ => return,
        };
        let new = Visit { arrival: self.visits.len(), order: None, is_open: false };
        let visit = self.visits.entry(node.state.clone()).or_insert(new);
        visit.is_open = is_open.unwrap_or(visit.is_open || visit.order.is_none());
        if is_taken && visit.order.is_none() {
            self.taken += 1;
            visit.order = Some(self.taken);
        }
    }

    /// In the order in which the states were first reached.
    pub fn into_marks(self) -> Vec<(S, Mark)> {
        let mut visits = Vec::from_iter(self.visits);
        visits.sort_unstable_by_key(|(_, visit)| visit.arrival);
        let mark = |Visit { order, is_open, .. }| {
            is_open.then_some(Mark::Open).or(order.map(Mark::Closed))
        };
        visits.into_iter().filter_map(|(state, visit)| Some((state, mark(visit)?))).collect()
    }
}
