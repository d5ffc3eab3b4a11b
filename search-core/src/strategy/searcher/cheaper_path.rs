//! What graph search does with a cheaper path to a known state.

use alloc::collections::BinaryHeap;
use core::{cmp::Reverse, hash::Hash};

use super::Searcher;
use super::children::Children;
use crate::frontier::Frontier;
use crate::problem::{Cost, Ordered, Problem, Rounding};
use crate::run::{Context, Event, Improvement, Observer, Path, price};
use crate::store::{Handle, Reached};

/// What graph search does with a cheaper path to a known state.
///
/// An open node takes the cheaper path under every policy but `KeepFirst`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheaperPath {
    /// A closed node takes the path and passes the gain down through its children, so no node is
    /// expanded twice. Each expanded node keeps a list of its children for this.
    Propagate,
    /// A closed node takes the path and goes back on the frontier. The default of A*.
    Reopen,
    /// A closed node stays as it is. A* is then optimal only with a consistent heuristic.
    Ignore,
    /// Every node keeps the first path found to it. The default of breadth-first and depth-first.
    KeepFirst,
}

/// What the policies keep. All of it is empty until a policy needs it.
#[derive(Clone, Debug)]
pub(super) struct CheaperPaths<A, C> {
    /// The lowest g, and the lowest g + h, of the cheaper paths that were dropped.
    pub dropped: Option<(C, C)>,
    /// The largest gain that was ignored because rounding explains it.
    pub ignored_gain: C,
    pub has_reopened: bool,
    /// Whether a closed node takes even a gain that rounding explains.
    takes_any_gain: bool,
    children: Children<A, C>,
    /// The closed node that has just gained, which [`Searcher::record_step`] passes on.
    gained: Option<Handle>,
    /// The closed nodes with a gain to pass on, lowest g first.
    gains: BinaryHeap<Reverse<(Ordered<C>, Handle)>>,
}

impl<A, C: Cost> CheaperPaths<A, C> {
    pub fn new() -> Self {
        Self {
            dropped: None,
            ignored_gain: C::ZERO,
            has_reopened: false,
            takes_any_gain: false,
            children: Children::new(),
            gained: None,
            gains: BinaryHeap::new(),
        }
    }

    pub fn clear(&mut self) {
        (self.dropped, self.ignored_gain, self.has_reopened) = (None, C::ZERO, false);
        self.children.clear();
        self.gained = None;
        self.gains.clear();
    }

    pub fn bytes(&self) -> usize {
        self.children.bytes()
    }

    /// Whether a closed node at `old_g` gains enough from a path of cost `g` to take it.
    pub fn is_gain(&self, rounding: Rounding, g: C, old_g: C) -> bool {
        self.takes_any_gain || rounding.is_below(g, old_g)
    }

    pub fn drop_path(&mut self, g: C, h: C) {
        let (least_g, least_f) = self.dropped.unwrap_or((C::INFINITY, C::INFINITY));
        self.dropped = Some((least_g.lesser(g), least_f.lesser(g.saturating_plus(h))));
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
    /// For a search that closes nodes out of order. It often finds a gain as small as a rounding error, and
    /// to drop that would cost it the proof.
    #[cfg(feature = "distributed")]
    pub(crate) fn taking_any_gain(mut self) -> Self {
        self.cheaper.takes_any_gain = true;
        self
    }

    /// Applies the policy to a `path` to `known`: its parent, its action, and a g below the node's.
    #[inline(always)]
    pub(super) fn take_cheaper_path<P: Problem<State = S, Action = A, Cost = C>, H>(
        &mut self,
        cx: &mut Context<P, H, impl Observer<S, A, C>>,
        known: Handle,
        (parent, action, g): (Handle, A, C),
    ) {
        if !self.nodes[known].closed && self.options.policy != CheaperPath::KeepFirst {
            self.set_parent(cx, known, (parent, action, g), Improvement::Open)
        } else {
            self.apply_policy(cx, (known, parent), action, g)
        }
    }

    /// The rare cases, kept out of the loop's way. No argument is too large for registers.
    #[cold]
    #[inline(never)]
    fn apply_policy<P: Problem<State = S, Action = A, Cost = C>, H>(
        &mut self,
        cx: &mut Context<P, H, impl Observer<S, A, C>>,
        (known, parent): (Handle, Handle),
        action: A,
        g: C,
    ) {
        let path = (parent, action, g);
        if self.cheaper.is_gain(cx.rounding(), g, self.nodes[known].g) {
            match self.options.policy {
                CheaperPath::Reopen => {
                    self.cheaper.has_reopened = true;
                    return self.set_parent_rarely(cx, known, path, Improvement::Reopened);
                }
                CheaperPath::Propagate => {
                    self.cheaper.gained = Some(known);
                    return self.set_parent_rarely(cx, known, path, Improvement::Propagated);
                }
                CheaperPath::Ignore | CheaperPath::KeepFirst => {
                    self.cheaper.drop_path(g, self.nodes[known].h)
                }
            }
        } else {
            self.cheaper.ignored_gain =
                self.cheaper.ignored_gain.greater(self.nodes[known].g.minus(g));
        }
        cx.emit(|| Event::Duplicate { node: self.view(known), g });
    }

    /// Does what the options ask with a step that has been generated.
    #[inline(never)]
    pub(super) fn record_step<P: Problem<State = S, Action = A, Cost = C>, H>(
        &mut self,
        cx: &mut Context<P, H, impl Observer<S, A, C>>,
        parent: Handle,
        (action, child, cost): (A, Handle, C),
    ) {
        self.depth.note_step(parent, child);
        if self.options.policy == CheaperPath::Propagate {
            self.propagate(cx);
            self.cheaper.children.add(parent, child, action.clone(), cost);
        }
        let node = &self.nodes[child];
        if self.options.is_recursive && !node.closed && node.parent != Some(parent) {
            // Recursion would enter the state from here, before it came back to the older path.
            self.cheaper.drop_path(node.g, node.h);
            let g = self.nodes[parent].g.saturating_plus(cost);
            self.set_parent_rarely(cx, child, (parent, action, g), Improvement::Open);
        }
        if self.options.is_recursive && !self.nodes[child].closed {
            self.put_on_frontier(cx, child, true);
        }
    }

    /// Passes any gain down the child lists. Lowest g goes first, so that each node passes on once.
    fn propagate<P: Problem<State = S, Action = A, Cost = C>, H>(
        &mut self,
        cx: &mut Context<P, H, impl Observer<S, A, C>>,
    ) {
        let first = self.cheaper.gained.take().map(|it| Reverse((Ordered(self.nodes[it].g), it)));
        self.cheaper.gains.extend(first);
        while let Some(Reverse((Ordered(parent_g), parent))) = self.cheaper.gains.pop() {
            if parent_g != self.nodes[parent].g {
                continue;
            }
            if !self.overflows.is_empty() {
                // A step that overflowed is in no list, and may now fit.
                self.cheaper.drop_path(parent_g, self.nodes[parent].h);
            }
            for position in self.cheaper.children.of(parent) {
                let child = self.cheaper.children.get(position).clone();
                let node = &self.nodes[child.id];
                if let Some(g) = cx.sum(parent_g, child.cost)
                    && g < node.g
                {
                    let how = if node.closed { Improvement::Propagated } else { Improvement::Open };
                    self.cheaper
                        .gains
                        .extend(node.closed.then_some(Reverse((Ordered(g), child.id))));
                    self.set_parent_rarely(cx, child.id, (parent, child.action, g), how);
                }
            }
        }
    }

    /// One compiled copy of [`set_parent`](Self::set_parent) for all the rare cases.
    #[inline(never)]
    fn set_parent_rarely<P: Problem<State = S, Action = A, Cost = C>, H>(
        &mut self,
        cx: &mut Context<P, H, impl Observer<S, A, C>>,
        handle: Handle,
        path: (Handle, A, C),
        how: Improvement,
    ) {
        self.set_parent(cx, handle, path, how);
    }

    #[inline(always)]
    fn set_parent<P: Problem<State = S, Action = A, Cost = C>, H>(
        &mut self,
        cx: &mut Context<P, H, impl Observer<S, A, C>>,
        handle: Handle,
        (parent, action, g): (Handle, A, C),
        how: Improvement,
    ) {
        let node = &mut self.nodes[handle];
        let old_g = node.g;
        (node.g, node.parent, node.action) = (g, Some(parent), Some(action));
        match how {
            Improvement::Open => _ = cx.accept(self.frontier.improve(handle, node)),
            Improvement::Reopened => {
                node.closed = false;
                self.closed -= 1;
                self.put_on_frontier(cx, handle, true);
            }
            Improvement::Propagated => {}
        }
        cx.emit(|| Event::Improved { node: self.view(handle), old_g, how });
    }

    /// The path to a node along its best parents, in the latest search of `problem`.
    #[inline]
    pub fn path(
        &self,
        problem: &impl Problem<State = S, Action = A, Cost = C>,
        handle: Handle,
    ) -> Path<S, A, C> {
        let mut path = self.nodes.path(handle);
        if self.cheaper.has_reopened {
            // A reopened node may not yet have passed its gain down, so add the steps up again.
            let g = self.nodes.ancestry(handle).last().map_or(C::ZERO, |start| start.g);
            path.actions.clear();
            match price(problem, &path.states, g, &mut path.actions) {
                Some((cost, _)) => path.cost = cost,
                None => return self.nodes.path(handle),
            }
        }
        path
    }
}
