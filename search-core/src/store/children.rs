//! Child lists, which only the Propagate policy fills.

use alloc::vec::Vec;
use core::ops::Range;

use super::NodeId;

/// A step from an expanded node, whether or not that node is the child's best parent.
#[derive(Clone, Debug)]
pub(crate) struct Child<A, C> {
    pub id: NodeId,
    pub action: A,
    pub cost: C,
}

/// The children of every expanded node. No node is expanded twice, so each list is one run.
#[derive(Clone, Debug)]
pub(crate) struct Children<A, C> {
    all: Vec<Child<A, C>>,
    runs: Vec<Range<usize>>,
}

impl<A, C> Children<A, C> {
    pub fn new() -> Self {
        Self { all: Vec::new(), runs: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.all.clear();
        self.runs.clear();
    }

    /// Adds a child to the node being expanded.
    #[inline(never)]
    pub fn add(&mut self, parent: NodeId, id: NodeId, action: A, cost: C) {
        if self.runs.len() <= parent.index() {
            self.runs.resize(parent.index() + 1, 0..0);
        }
        let run = &mut self.runs[parent.index()];
        *run = self.all.len() - run.len()..self.all.len() + 1;
        self.all.push(Child { id, action, cost });
    }

    /// The positions of a node's children, for [`Self::get`].
    pub fn of(&self, parent: NodeId) -> Range<usize> {
        self.runs.get(parent.index()).cloned().unwrap_or_default()
    }

    pub fn get(&self, position: usize) -> &Child<A, C> {
        &self.all[position]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.all) + size_of_val(&*self.runs)
    }
}
