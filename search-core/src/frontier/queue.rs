//! The frontiers that go by arrival alone.

use alloc::{collections::VecDeque, vec::Vec};

use super::Frontier;
use crate::store::{Arena, Node, NodeId};
use crate::{Cost, Error};

/// First in, first out: breadth-first search.
#[derive(Clone, Debug)]
pub struct Fifo(VecDeque<NodeId>);

impl Default for Fifo {
    fn default() -> Self {
        Self(VecDeque::with_capacity(64))
    }
}

impl<S, A, C: Cost> Frontier<S, A, C> for Fifo {
    #[inline]
    fn push(&mut self, id: NodeId, _: &Node<S, A, C>) -> Result<(), Error> {
        self.0.push_back(id);
        Ok(())
    }

    #[inline]
    fn pop(&mut self, _: &Arena<S, A, C>) -> Option<NodeId> {
        self.0.pop_front()
    }

    fn list(&self, _: &Arena<S, A, C>) -> Vec<NodeId> {
        self.0.iter().copied().collect()
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    fn bytes(&self) -> usize {
        self.0.len() * size_of::<NodeId>()
    }
}

/// As [`Fifo`], but the first goal to arrive jumps the queue, which spares a whole layer.
pub(crate) struct GoalsFirst<G> {
    is_goal: G,
    goal: Option<NodeId>,
    /// Nothing is reopened, so the queue is the run of nodes after this many.
    taken: u32,
}

impl<G> GoalsFirst<G> {
    pub fn new(is_goal: G) -> Self {
        Self { is_goal, goal: None, taken: 0 }
    }
}

impl<S, A, C: Cost, G: FnMut(&S) -> bool> Frontier<S, A, C> for GoalsFirst<G> {
    #[inline]
    fn push(&mut self, id: NodeId, node: &Node<S, A, C>) -> Result<(), Error> {
        if (self.is_goal)(&node.state) {
            self.goal.get_or_insert(id);
        }
        Ok(())
    }

    #[inline]
    fn pop(&mut self, nodes: &Arena<S, A, C>) -> Option<NodeId> {
        self.taken += 1;
        self.goal.or(NodeId::new(self.taken).filter(|id| id.index() <= nodes.len()))
    }

    fn list(&self, nodes: &Arena<S, A, C>) -> Vec<NodeId> {
        self.goal
            .into_iter()
            .chain(nodes.iter().skip(self.taken as usize).map(|(id, _)| id))
            .collect()
    }

    fn clear(&mut self) {
        (self.goal, self.taken) = (None, 0);
    }

    fn bytes(&self) -> usize {
        0
    }
}

/// Successors go to the front, the first action's child first: depth-first search.
#[derive(Clone, Debug, Default)]
pub struct Lifo {
    stack: Vec<NodeId>,
    /// Nodes from here up arrived since the last pop, and are still in the order of their actions.
    newest: usize,
}

impl<S, A, C: Cost> Frontier<S, A, C> for Lifo {
    #[inline]
    fn push(&mut self, id: NodeId, _: &Node<S, A, C>) -> Result<(), Error> {
        self.stack.push(id);
        Ok(())
    }

    #[inline]
    fn pop(&mut self, _: &Arena<S, A, C>) -> Option<NodeId> {
        self.stack[self.newest..].reverse();
        let first = self.stack.pop();
        self.newest = self.stack.len();
        first
    }

    fn list(&self, _: &Arena<S, A, C>) -> Vec<NodeId> {
        let (older, newest) = self.stack.split_at(self.newest);
        newest.iter().chain(older.iter().rev()).copied().collect()
    }

    fn clear(&mut self) {
        self.stack.clear();
        self.newest = 0;
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.stack)
    }
}
