//! A path kept while the search moves on.

use alloc::vec::Vec;

use super::stack::{Node, Stack};
use crate::{Cost, Path};

/// Copies of the nodes of a path, first to last. Empty until one is saved.
#[derive(Debug)]
pub(super) struct Trail<S, A, C>(Vec<Node<S, A, C>>);

impl<S: Clone, A: Clone, C: Cost> Trail<S, A, C> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// The last node, and its depth.
    #[inline]
    pub fn end(&self) -> Option<(&Node<S, A, C>, usize)> {
        self.0.split_last().map(|(last, before)| (last, before.len()))
    }

    /// Becomes the path to `end`. Only what differs is copied, so that a long path that improves
    /// at every step takes linear time.
    #[cold]
    pub fn save(&mut self, stack: &Stack<S, A, C>, end: &Node<S, A, C>, depth: usize) {
        let ancestors = || stack.ancestry(end.parent).map(|place| &stack.nodes[place]);
        let fresh = (ancestors().zip((0..depth).rev()))
            .take_while(|&(node, depth)| self.0.get(depth).is_none_or(|kept| kept.id != node.id))
            .count();
        self.0.truncate(depth - fresh);
        self.0.extend([end].into_iter().chain(ancestors().take(fresh)).cloned());
        self.0[depth - fresh..].reverse();
    }

    pub fn length(&self) -> usize {
        self.0.len()
    }

    pub fn into_path(mut self) -> Option<Path<S, A, C>> {
        let cost = self.0.last()?.g;
        let actions = self.0.iter_mut().filter_map(|node| node.action.take()).collect();
        Some(Path { states: self.0.into_iter().map(|node| node.state).collect(), actions, cost })
    }
}
