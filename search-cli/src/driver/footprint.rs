//! Where a search has been on a map, in space that grows with the states and not with the steps.

use search_core::{Event, Improvement};

use crate::draw::Mark;

/// The states that a search has reached.
pub struct Footprint<'i, S> {
    /// The problem's dense index of states.
    index: &'i dyn Fn(&S) -> Option<usize>,
    /// By index: one more than the position of the state's visit, or 0.
    positions: Vec<u32>,
    visits: Vec<Visit<S>>,
    taken: u32,
}

struct Visit<S> {
    state: S,
    order: Option<u32>,
    is_open: bool,
}

impl<'i, S: Clone> Footprint<'i, S> {
    pub fn new(index: &'i dyn Fn(&S) -> Option<usize>) -> Self {
        Self { index, positions: Vec::new(), visits: Vec::new(), taken: 0 }
    }

    pub fn observe<A, C>(&mut self, event: &Event<'_, S, A, C>) {
        let (node, is_taken, is_open) = match event {
            // Tree search meets closed states again, which stay closed.
            Event::Generated(node) => (node, false, None),
            Event::Improved { node, how: Improvement::Reopened, .. } => (node, false, Some(true)),
            Event::Taken(node) | Event::Goal { node, .. } => (node, true, Some(false)),
            Event::Pruned(node) | Event::Forgotten(node) => (node, false, Some(false)),
            _ => return,
        };
        let index = (self.index)(node.state).expect("the states of a map have an index");
        self.positions.resize(self.positions.len().max(index + 1), 0);
        let position = &mut self.positions[index];
        if *position == 0 {
            self.visits.push(Visit { state: node.state.clone(), order: None, is_open: false });
            *position = self.visits.len() as u32;
        }
        let visit = &mut self.visits[*position as usize - 1];
        visit.is_open = is_open.unwrap_or(visit.is_open || visit.order.is_none());
        if is_taken && visit.order.is_none() {
            self.taken += 1;
            visit.order = Some(self.taken);
        }
    }

    /// In the order in which the states were first reached.
    pub fn marks(&self) -> impl Iterator<Item = (&S, Mark)> {
        self.visits.iter().filter_map(|Visit { state, order, is_open }| {
            Some((state, is_open.then_some(Mark::Open).or(order.map(Mark::Closed))?))
        })
    }
}
