//! Graph search under a limit on depth.
//!
//! Graph search keeps one path to each state, which need not have the fewest steps. So it can cut
//! off a state through which a dearer solution would have fitted. If that may have happened, and no
//! solution is found, a breadth-first search follows, which misses none that fits.

use alloc::vec::Vec;
use core::hash::Hash;

use super::{CheaperPath, Searcher, Step};
use crate::frontier::Frontier;
use crate::problem::{Cost, Error, Heuristic, Keep, Problem};
use crate::run::{Bound, Context, Event, Observer, Reason, visit_successors};
use crate::store::{Handle, Reached};

/// Empty unless there is a limit.
#[derive(Clone, Debug, Default)]
pub(super) struct DepthLimit {
    pub limit: Option<usize>,
    /// By node.
    depths: Vec<Depths>,
    cut_off: Vec<Handle>,
    /// Whether nodes that were cut off went back on the frontier, out of their turn.
    has_restored: bool,
    /// In the breadth-first search, how many nodes have been taken. They go in order of generation.
    pub breadth_first: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Depths {
    /// When the node was last taken.
    taken: Option<u32>,
    /// Of any path that has been generated to it.
    least: Option<u32>,
}

impl DepthLimit {
    pub fn reset(&mut self, limit: Option<usize>) {
        self.depths.clear();
        self.cut_off.clear();
        (self.limit, self.has_restored, self.breadth_first) = (limit, false, None);
    }

    /// Whether nodes have been taken in the frontier's order, with none left behind.
    pub fn keeps_order(&self) -> bool {
        self.cut_off.is_empty() && !self.has_restored && self.breadth_first.is_none()
    }

    pub fn note_start(&mut self, start: Handle) {
        self.of(start).least = Some(0);
    }

    pub fn note_step(&mut self, parent: Handle, child: Handle) {
        if let Some(&Depths { taken: Some(depth), .. }) = self.depths.get(parent.index()) {
            let least = &mut self.of(child).least;
            *least = Some(least.map_or(depth + 1, |least| least.min(depth + 1)));
        }
    }

    fn of(&mut self, handle: Handle) -> &mut Depths {
        self.depths.resize(self.depths.len().max(handle.index() + 1), Depths::default());
        &mut self.depths[handle.index()]
    }

    fn has_dropped_shorter_path(&self) -> bool {
        self.depths.iter().any(|it| it.least.is_some() && it.least < it.taken)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.depths) + size_of_val(&*self.cut_off)
    }
}

impl<S, A, C, F, R> Searcher<S, A, C, F, R>
where
    S: Clone + Eq + Hash,
    A: Clone,
    C: Cost,
    F: Frontier<S, A, C>,
    R: Reached<S>,
{
    /// As [`step_to_end`](Self::step_to_end), followed by the breadth-first search if that is due.
    #[inline]
    pub(super) fn step_within_depth<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
    ) -> Step {
        let options = self.options;
        loop {
            if self.depth.breadth_first.is_some() {
                (self.options.policy, self.options.is_recursive) = (CheaperPath::KeepFirst, false);
            }
            let end = self.step_to_end(cx);
            self.options = options;
            let is_due =
                end == Step::Stopped(Reason::Depth) && self.depth.has_dropped_shorter_path();
            let Some(limit) = self.depth.limit.filter(|_| is_due) else { return end };
            cx.emit(|| Event::Iteration(Bound::Depth(limit)));
            self.begin(cx);
            self.depth.breadth_first = Some(0);
        }
    }

    /// Whether the limit keeps the node just taken from being the goal that it is, or from having
    /// its successors generated. If so, the node is set aside.
    #[inline(never)]
    pub(crate) fn is_cut_off(
        &mut self,
        problem: &impl Problem<State = S>,
        handle: Handle,
        is_goal: bool,
    ) -> bool {
        // A parent has no depth on record if the limit was set after it was taken.
        let depth = match self.nodes[handle].parent.and_then(|it| self.depth.of(it).taken) {
            Some(depth) if !is_goal => depth + 1,
            _ => self.nodes.ancestry(handle).count() as u32 - 1,
        };
        self.depth.of(handle).taken = Some(depth);
        let mut is_cut_off = is_goal && self.is_too_deep(handle);
        if !is_goal && self.depth.limit.is_some_and(|limit| depth as usize >= limit) {
            visit_successors(problem, &self.nodes[handle].state, None, None, &mut |_, _, _| {
                is_cut_off = true
            });
        }
        self.depth.cut_off.extend(is_cut_off.then_some(handle));
        is_cut_off
    }

    /// Whether the path to a node exceeds the limit, as a cheaper path to an ancestor can make it.
    pub(super) fn is_too_deep(&self, handle: Handle) -> bool {
        let steps = self.nodes.ancestry(handle).skip(1);
        self.depth.limit.is_some_and(|limit| { steps }.nth(limit).is_some())
    }

    /// The open nodes that the depth limit has set aside.
    pub fn cut_off(&self) -> impl Iterator<Item = Handle> {
        self.depth.cut_off.iter().copied().filter(|&handle| !self.nodes[handle].closed)
    }

    /// Changes the limit, and gives the nodes that were set aside another chance.
    pub(super) fn set_depth_limit(&mut self, limit: Option<usize>) -> Result<(), Error> {
        if core::mem::replace(&mut self.depth.limit, limit) == limit {
            return Ok(());
        }
        self.keep = Keep::EveryCheapestPath;
        self.depth.has_restored |= !self.depth.cut_off.is_empty();
        self.depth.cut_off.drain(..).try_for_each(|it| self.frontier.push(it, &self.nodes[it]))
    }
}
