//! Every frontier, table, policy and order of ties, on seeded random graphs.

mod answers;
mod cases;
#[path = "../common/mod.rs"]
mod common;
mod lending;
mod order;
mod reference;
mod resuming;

use std::cell::RefCell;
use std::ops::ControlFlow;

use search_core::{Event, Observer};

/// Notes the state and g of each node taken.
struct Recorder<'a, C> {
    taken: &'a RefCell<Vec<(usize, C)>>,
    /// What it says to every event.
    answer: ControlFlow<()>,
}

impl<'a, C> Recorder<'a, C> {
    fn new(taken: &'a RefCell<Vec<(usize, C)>>) -> Self {
        Self { taken, answer: ControlFlow::Continue(()) }
    }
}

impl<A, C> Observer<usize, A, C> for Recorder<'_, C> {
    fn observe(&mut self, event: Event<'_, usize, A, C>) -> ControlFlow<()> {
        if let Event::Taken(node) | Event::Goal { node, .. } = event {
            self.taken.borrow_mut().push((*node.state, node.g));
        }
        self.answer
    }
}
