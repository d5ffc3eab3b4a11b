//! What a searcher tells of its latest search: its nodes, its frontier and its memory.

use alloc::{collections::BTreeSet, vec::Vec};
use core::hash::Hash;

use super::Searcher;
use crate::frontier::Frontier;
use crate::problem::{Cost, Problem};
use crate::run::NodeView;
use crate::store::{Arena, Handle, Key, Reached};

impl<S, A, C, F, R> Searcher<S, A, C, F, R>
where
    S: Clone + Eq + Hash,
    A: Clone,
    C: Cost,
    F: Frontier<S, A, C>,
    R: Reached<S>,
{
    /// The nodes of the latest search.
    pub fn nodes(&self) -> &Arena<S, A, C> {
        &self.nodes
    }

    /// The frontier, for settings of its own. A frontier that held nodes back may be given them
    /// again here. Otherwise adding or removing nodes is left to the searcher.
    pub fn frontier_mut(&mut self) -> &mut F {
        &mut self.frontier
    }

    /// Gives up all but the nodes.
    pub fn into_nodes(self) -> Arena<S, A, C> {
        self.nodes
    }

    /// How many nodes are open.
    #[inline]
    pub fn open_count(&self) -> usize {
        self.nodes.len() - self.closed
    }

    /// The node that holds `state`, in the latest search of `problem`.
    #[inline(always)]
    pub fn find(&self, problem: &impl Problem<State = S>, state: &S) -> Option<Handle> {
        self.reached.find(&self.nodes, state, Key::of(problem, state))
    }

    /// The cost of the best path to `state` that the latest search of `problem` has found.
    #[inline(always)]
    pub fn cost_to(&self, problem: &impl Problem<State = S>, state: &S) -> Option<C> {
        self.find(problem, state).map(|handle| self.nodes[handle].g)
    }

    /// The memory that the latest search of `problem` uses.
    #[inline(never)]
    pub fn bytes(&self, problem: &impl Problem) -> usize {
        self.nodes.bytes(problem.state_heap_bytes())
            + self.reached.bytes()
            + self.frontier.bytes()
            + self.cheaper.bytes()
            + self.depth.bytes()
            + size_of_val(&*self.overflows)
    }

    /// Frees the memory that is out of proportion to the latest search, and keeps later ones as small, at
    /// some cost in speed. [`resumed`](Self::resumed) does so by itself.
    #[inline]
    pub fn shrink(&mut self) {
        self.nodes.shrink();
        self.reached.shrink(&self.nodes);
    }

    /// A node as an observer sees it.
    #[inline(always)] // So that the fields which an observer ignores are never worked out.
    pub fn view(&self, handle: Handle) -> NodeView<'_, S, A, C> {
        let view = self.nodes.view(handle, self.frontier.f(&self.nodes[handle]));
        let (id, parent) = (self.first_id + view.id, view.parent.map(|id| self.first_id + id));
        NodeView { id, parent, ..view }
    }

    /// The frontier, next node first, without the handles that the loop would skip.
    pub(super) fn open_nodes(&self, except: Option<Handle>) -> Vec<NodeView<'_, S, A, C>> {
        let waiting = match self.depth.breadth_first {
            None => self.frontier.list(&self.nodes),
            Some(taken) => self.nodes.handles_after(taken).collect(),
        };
        let mut views = Vec::new();
        for handle in distinct(self.held, waiting, except) {
            if !self.nodes[handle].closed {
                views.push(self.view(handle));
            }
        }
        views
    }
}

/// The first of each handle. It is not generic, so no caller's crate has to compile it.
fn distinct(first: Option<Handle>, rest: Vec<Handle>, except: Option<Handle>) -> Vec<Handle> {
    let mut listed = BTreeSet::from_iter(except);
    first.into_iter().chain(rest).filter(|&handle| listed.insert(handle)).collect()
}
