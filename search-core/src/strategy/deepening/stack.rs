//! The nodes that a depth-first search holds: its path, and the siblings of each node on it.

use alloc::vec::Vec;
use core::iter::successors;

use crate::{Cost, NodeView};

/// The parent of an initial state.
pub(super) const NO_PARENT: usize = usize::MAX;

#[derive(Clone, Debug)]
pub(super) struct Node<S, A, C> {
    pub state: S,
    pub action: Option<A>,
    pub g: C,
    pub h: C,
    pub id: u64,
    /// A place in the stack.
    pub parent: usize,
}

impl<S, A, C: Cost> Node<S, A, C> {
    #[inline(always)]
    pub fn f(&self) -> C {
        self.g.plus(self.h).unwrap_or(C::INFINITY)
    }
}

/// The places still to be taken among the children of one node, or of a run of nodes. Never empty.
#[derive(Clone, Copy, Debug)]
struct Row {
    next: usize,
    end: usize,
    depth: usize,
}

/// A node is written once and never moved. Whether a child is kept and how far the search backs up
/// cannot be predicted, so both are arithmetic on lengths and not branches.
#[derive(Clone, Debug)]
pub(super) struct Stack<S, A, C> {
    pub nodes: Vec<Node<S, A, C>>,
    waiting: Vec<Row>,
    /// The number of nodes still to be taken.
    pub pending: usize,
}

impl<S, A, C> Stack<S, A, C> {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), waiting: Vec::new(), pending: 0 }
    }
}

impl<S, A, C: Cost> Stack<S, A, C> {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.waiting.clear();
        self.pending = 0;
    }

    #[inline(always)]
    pub fn push_if(&mut self, is_kept: bool, node: Node<S, A, C>) {
        push_if(&mut self.nodes, is_kept, node);
    }

    /// Puts the nodes from place `first` on at the front of those to be taken.
    #[inline(always)]
    pub fn offer(&mut self, first: usize, depth: usize) {
        let end = self.nodes.len();
        self.pending += end - first;
        push_if(&mut self.waiting, first < end, Row { next: first, end, depth });
    }

    /// The place and depth of the next node. Drops the subtrees that are finished.
    #[inline(always)]
    pub fn take(&mut self) -> Option<(usize, usize)> {
        let row = self.waiting.last_mut()?;
        let Row { next, end, depth } = *row;
        row.next += 1;
        self.waiting.truncate(self.waiting.len() - usize::from(next + 1 == end));
        self.nodes.truncate(end);
        self.pending -= 1;
        Some((next, depth))
    }

    /// What [`take`](Self::take) would give.
    pub fn peek(&self) -> Option<(usize, usize)> {
        self.waiting.last().map(|row| (row.next, row.depth))
    }

    /// The end of the places that wait in the row of the node just taken from `place`.
    #[inline(always)]
    pub fn row_end(&self, place: usize) -> usize {
        self.waiting.last().map_or(0, |row| row.end).max(place + 1)
    }

    /// Takes so many more nodes of that row.
    #[inline(always)]
    pub fn skip(&mut self, count: usize) {
        let Some(row) = self.waiting.last_mut() else { return };
        row.next += count;
        let is_empty = row.next == row.end;
        self.waiting.truncate(self.waiting.len() - usize::from(is_empty));
        self.pending -= count;
    }

    /// The nodes still to be taken, next first.
    pub fn frontier(&self) -> impl Iterator<Item = &Node<S, A, C>> {
        self.waiting.iter().rev().flat_map(|row| &self.nodes[row.next..row.end])
    }

    /// The places from `place` back to its initial state.
    pub fn ancestry(&self, place: usize) -> impl Iterator<Item = usize> {
        let known = |place| Some(place).filter(|&place| place != NO_PARENT);
        successors(known(place), move |&place| known(self.nodes[place].parent))
    }

    /// The place of the node at `depth` on the path to `place`.
    pub fn ancestor(&self, place: usize, depth: usize) -> Option<usize> {
        self.ancestry(place).nth(self.ancestry(place).count() - 1 - depth)
    }

    pub fn view<'a>(&'a self, node: &'a Node<S, A, C>) -> NodeView<'a, S, A, C> {
        let &Node { ref state, ref action, g, h, id, parent } = node;
        let parent = self.nodes.get(parent).map(|parent| parent.id);
        NodeView { id, parent, state, action: action.as_ref(), g, h, f: node.f().to_f64() }
    }

    /// `node`, then the path to it backwards.
    pub fn lineage<'a>(
        &'a self,
        node: &'a Node<S, A, C>,
    ) -> impl Iterator<Item = NodeView<'a, S, A, C>> {
        successors(Some(node), |node| self.nodes.get(node.parent)).map(|node| self.view(node))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.nodes) + size_of_val(&*self.waiting)
    }
}

#[cfg(feature = "threads")]
impl<S: Clone, A: Clone, C: Cost> Stack<S, A, C> {
    /// Undoes the [`take`](Self::take) that gave `place`.
    pub fn put_back(&mut self, place: usize) {
        self.pending += 1;
        match self.waiting.last_mut() {
            Some(row) if row.next == place + 1 => row.next = place,
            _ => {
                let depth = self.ancestry(place).count() - 1;
                self.waiting.push(Row { next: place, end: place + 1, depth });
            }
        }
    }

    /// Gives away the waiting nodes nearest to the start, which have the most work below them,
    /// but never all.
    pub fn split(&mut self) -> Option<Self> {
        let given = match &mut self.waiting[..] {
            [] => return None,
            [only] if only.end - only.next < 2 => return None,
            [only] => {
                let (middle, end) = (only.next.midpoint(only.end), only.end);
                only.end = middle;
                Row { next: middle, end, depth: only.depth }
            }
            _ => self.waiting.remove(0),
        };
        let pending = given.end - given.next;
        self.pending -= pending;
        Some(Self { nodes: self.nodes[..given.end].to_vec(), waiting: alloc::vec![given], pending })
    }
}

#[inline(always)]
fn push_if<T>(list: &mut Vec<T>, is_kept: bool, item: T) {
    let length = list.len();
    list.push(item);
    list.truncate(length + usize::from(is_kept));
}
