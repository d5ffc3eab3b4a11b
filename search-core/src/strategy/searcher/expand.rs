//! Generating successors, where a search spends its time.

use core::hash::Hash;
use core::mem::needs_drop;

use super::{CheaperPath, Searcher};
use crate::frontier::Frontier;
use crate::problem::{Cost, Heuristic, Problem};
use crate::run::{Context, Event, Observer, visit_successors};
use crate::store::{Arena, Handle, Key, Node, Reached};

/// A step from the node being expanded: its action, state and cost, and the state's hash if it has no
/// index.
pub(super) type Listed<S, A, C> = (A, S, C, u64);

impl<S, A, C, F, R> Searcher<S, A, C, F, R>
where
    S: Clone + Eq + Hash,
    A: Clone,
    C: Cost,
    F: Frontier<S, A, C>,
    R: Reached<S>,
{
    /// Adds an initial state at a cost of `g`, unless it is a dead end or is known at no more, and gives its
    /// node. Call it at any time after [`begin`](Self::begin). A [held](Self::peek) node goes back on the frontier,
    /// and a closed one that gains is reopened, whatever the [`CheaperPath`].
    #[inline]
    pub fn add_start<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
        state: S,
        g: C,
    ) -> Option<Handle> {
        if let Some(held) = self.held.take() {
            self.put_on_frontier(cx, held, true);
        }
        let key = Key::of(cx.problem(), &state);
        let Some(known) = self.reached.find(&self.nodes, &state, key) else {
            let h = cx.estimate(&state)?;
            let node = Node { state, g, h, parent: None, action: None, closed: false };
            return Some(self.add(cx, node, key));
        };
        (g < self.nodes[known].g).then(|| self.lower_start(cx, known, g))?
    }

    /// Makes a known node an initial one at the lower cost of `g`.
    #[inline(never)]
    fn lower_start<P: Problem<State = S, Action = A, Cost = C>, H, O>(
        &mut self,
        cx: &mut Context<P, H, O>,
        known: Handle,
        g: C,
    ) -> Option<Handle> {
        let node = &mut self.nodes[known];
        let was_closed = node.closed;
        if was_closed && !self.cheaper.is_gain(cx.rounding(), g, node.g) {
            self.cheaper.drop_path(g, node.h);
            return None;
        }
        self.closed -= usize::from(was_closed);
        self.cheaper.has_reopened |= was_closed;
        (node.g, node.parent, node.action, node.closed) = (g, None, None, false);
        self.put_on_frontier(cx, known, was_closed);
        Some(known)
    }

    /// Adds a node that `is_absent` from the frontier, and otherwise moves it there.
    #[inline(never)]
    pub(super) fn put_on_frontier<P: Problem<State = S, Action = A, Cost = C>, H, O>(
        &mut self,
        cx: &mut Context<P, H, O>,
        handle: Handle,
        is_absent: bool,
    ) {
        cx.accept(match is_absent {
            true => self.frontier.push(handle, &self.nodes[handle]),
            false => self.frontier.improve(handle, &self.nodes[handle]),
        });
    }

    /// Starts loading what [`add_start`](Self::add_start) will look up for `state`.
    #[inline(always)]
    pub fn prefetch(&self, problem: &impl Problem<State = S>, state: &S) {
        self.reached.prefetch(Key::of(problem, state));
    }

    /// Closes the node that [`peek`](Self::peek) gave, and generates its successors.
    #[inline(always)]
    pub fn expand<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
    ) {
        if let Some(handle) = self.held.take() {
            match self.keeps_records() {
                true => self.expand_node::<true, P>(cx, handle),
                false => self.expand_node::<false, P>(cx, handle),
            }
        }
    }

    #[inline(always)]
    pub(super) fn expand_node<
        const KEEPS_RECORDS: bool,
        P: Problem<State = S, Action = A, Cost = C>,
    >(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
        handle: Handle,
    ) {
        cx.emit(|| Event::Taken(self.view(handle)));
        let lists_first = const { KEEPS_RECORDS || needs_drop::<S>() } || self.reached.is_large();
        let generated = if lists_first {
            self.close(handle);
            self.list_and_generate::<KEEPS_RECORDS, P>(cx, handle)
        } else {
            let (problem, mut visited) = (cx.problem(), 0);
            let Node { state: parent, action: last, g, h, .. } = self.nodes[handle].clone();
            // A load that overlaps a fresh, narrower store stalls, so the flag is set after the copy.
            self.close(handle);
            let skipped = problem.pruned_successors(
                &parent,
                // Tree search must meet states again.
                last.as_ref().filter(|_| R::REMEMBERS),
                self.keep,
                #[inline(always)]
                |action, state, cost| {
                    visited += 1;
                    let key = Key::of(problem, &state);
                    self.generate(
                        cx,
                        (handle, g),
                        (action, state, cost, key),
                        #[inline(always)]
                        |cx, _, action, state| cx.update((&parent, h), action, state),
                    );
                },
            );
            visited + skipped
        };
        cx.count(1, generated);
        cx.note_sizes(self.open_count(), self.nodes.len());
        let frontier = &|| self.open_nodes(None);
        cx.emit(|| Event::Expanded { node: self.view(handle), frontier });
    }

    /// Whether an option needs to know the node of each successor.
    #[inline(always)]
    pub(super) fn keeps_records(&self) -> bool {
        let is_propagating = self.options.policy == CheaperPath::Propagate;
        is_propagating
            | self.options.is_recursive
            | self.depth.limit.is_some()
            | self.depth.breadth_first.is_some()
    }

    /// Lists the successors of `parent` before dealing with any, and says how many there were.
    ///
    /// This spares copying a state that owns heap memory, and lets the cache misses of the
    /// look-ups overlap. The records of rare options are kept here too, out of the usual case's way.
    #[inline(never)]
    fn list_and_generate<const KEEPS_RECORDS: bool, P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
        parent: Handle,
    ) -> u64 {
        let (problem, keeps_records) = (cx.problem(), R::REMEMBERS && KEEPS_RECORDS);
        let mut successors = core::mem::take(&mut self.successors);
        successors.reserve(12);
        let &Node { ref state, ref action, g, h, .. } = &self.nodes[parent];
        let mut list = |action, state, cost| successors.push((action, state, cost, 0));
        let skipped = if !R::REMEMBERS {
            problem.successors(state, list);
            0
        } else if KEEPS_RECORDS {
            // Propagation may give this node another parent, and then the way back matters.
            let is_propagating = self.options.policy == CheaperPath::Propagate;
            let keep = (!is_propagating && !self.options.is_recursive).then_some(self.keep);
            visit_successors(
                problem,
                state,
                action.as_ref().filter(|_| !is_propagating),
                keep,
                &mut list,
            )
        } else {
            problem.pruned_successors(state, action.as_ref(), self.keep, list)
        };
        let generated = successors.len() as u64 + skipped;
        // A processor is slow to hash a state that it has only just written piece by piece.
        for (_, state, _, hash) in &mut successors {
            let key = Key::of(problem, state);
            self.reached.prefetch(key);
            *hash = if let Key::Hash(hash) = key { hash } else { 0 };
        }
        for (action, state, cost, hash) in successors.drain(..) {
            let step = keeps_records.then(|| (action.clone(), cost));
            // Asking again lets the compiler drop the kind of key that a problem never has.
            let key = problem.index(&state).map_or(Key::Hash(hash), Key::Index);
            let successor = (action, state, cost, key);
            let child = self.generate(cx, (parent, g), successor, |cx, nodes, action, state| {
                cx.update((&nodes[parent].state, h), action, state)
            });
            if let Some((child, (action, cost))) = child.zip(step) {
                self.record_step(cx, parent, (action, child, cost));
            }
        }
        self.successors = successors;
        generated
    }

    /// Deals with one successor of `parent`, and gives its node unless it is a dead end.
    #[inline(always)]
    fn generate<P: Problem<State = S, Action = A, Cost = C>, H, O: Observer<S, A, C>>(
        &mut self,
        cx: &mut Context<P, H, O>,
        (parent, parent_g): (Handle, C),
        (action, state, cost, key): (A, S, C, Key),
        estimate: impl FnOnce(&mut Context<P, H, O>, &Arena<S, A, C>, &A, &S) -> Option<C>,
    ) -> Option<Handle> {
        let Some(g) = cx.sum(parent_g, cost) else {
            self.note_overflow(state, parent_g, cost);
            return None;
        };
        let Some(known) = self.reached.find(&self.nodes, &state, key) else {
            let h = estimate(cx, &self.nodes, &action, &state)?;
            let (parent, action) = (Some(parent), Some(action));
            return Some(self.add(cx, Node { state, g, h, parent, action, closed: false }, key));
        };
        if g < self.nodes[known].g {
            self.take_cheaper_path(cx, known, (parent, action, g));
        } else {
            cx.emit(|| Event::Duplicate { node: self.view(known), g });
        }
        Some(known)
    }

    #[cold]
    #[inline(never)]
    fn note_overflow(&mut self, state: S, g: C, cost: C) {
        self.overflows.push((state, g, cost));
    }

    #[inline(always)]
    fn add<P: Problem<State = S, Action = A, Cost = C>, H>(
        &mut self,
        cx: &mut Context<P, H, impl Observer<S, A, C>>,
        node: Node<S, A, C>,
        key: Key,
    ) -> Handle {
        cx.accept(self.frontier.push(self.nodes.next_handle(), &node));
        let handle = self.nodes.insert(node);
        self.reached.insert(cx.problem(), &self.nodes, handle, key);
        cx.emit(|| Event::Generated(self.view(handle)));
        handle
    }
}
