//! A set of states, made of the engine's own table.

use crate::store::{Arena, Node, Reached, Table};
use crate::{Cost, Problem};

/// Numbers states from 0 in the order in which they were added.
pub(super) struct States<P: Problem> {
    table: Table,
    nodes: Arena<P::State, P::Action, P::Cost>,
}

impl<P: Problem> States<P> {
    pub fn new() -> Self {
        Self { table: Table::default(), nodes: Arena::new() }
    }

    #[inline(always)]
    pub fn number(&self, problem: &P, state: &P::State) -> Option<usize> {
        let id = self.table.find(problem, &self.nodes, state, Table::locate(problem, state));
        id.map(|id| id.index() - 1)
    }

    /// Adds `state`, and says whether it is new.
    pub fn insert(&mut self, problem: &P, state: &P::State) -> bool {
        let is_new = self.number(problem, state).is_none();
        if is_new {
            self.table.insert(problem, &self.nodes, state, Table::locate(problem, state));
            let (state, g, h) = (state.clone(), Cost::ZERO, Cost::ZERO);
            self.nodes.insert(Node { state, g, h, parent: None, action: None, closed: true });
        }
        is_new
    }

    pub fn clear(&mut self) {
        self.table.clear(self.nodes.len());
        self.nodes.clear();
    }
}
