//! Restoring consistency after costs have fallen, as generalised adaptive A* does (Sun, Koenig and Yeoh,
//! 2008): by uniform-cost search backwards from the estimates that are too high.

use alloc::vec::Vec;
use core::hash::Hash;

use super::learned::Learned;
use crate::problem::{Cost, HeuristicFor, Problem};
use crate::run::{Context, Search};
use crate::store::Handle;
use crate::strategy::Searcher;

/// The steps that lead to a learned node, so that the problem need not be reversible. One that has since
/// closed or risen stays, which only makes an estimate lower than it could be.
#[derive(Clone, Debug)]
pub(super) struct Predecessors<C> {
    steps: Vec<(Handle, C)>,
    /// Whether this node's own steps are in the lists of its successors.
    is_listed: bool,
}

/// About the memory of a list.
pub(super) const BYTES_EACH: usize = 160;

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Learned<S, A, C> {
    /// Lowers the estimates that are too high, given the closed nodes whose steps may have `fallen`. Gives
    /// `None` if that cannot be done.
    #[inline(never)]
    pub fn lower_estimates<P: Problem<State = S, Action = A, Cost = C>, O>(
        &mut self,
        cx: &mut Context<P, impl HeuristicFor<P>, O>,
        fallen: &[Handle],
    ) -> Option<()> {
        let (problem, mut lowered, mut steps) = (cx.problem(), Vec::new(), Vec::new());
        // The user's estimates may have fallen with the costs.
        for (id, node) in self.nodes.iter().filter(|(_, node)| !node.closed) {
            lowered
                .extend(cx.estimate(&node.state).filter(|&h| h < node.h).map(|h| (id.handle(), h)));
        }
        for &handle in fallen {
            if let Some(lists) = self.predecessors.get_mut(handle.index()) {
                lists.is_listed = false;
            }
            let state = &self.nodes[handle].state;
            let mut least = if problem.is_goal(state) { C::ZERO } else { C::INFINITY };
            problem.successors(state, |_, next, cost| steps.push((next, cost)));
            for (next, cost) in steps.drain(..) {
                let (h, known) = (cx.estimate(&next)?, self.nodes.len());
                let next = self.node(problem, &next);
                if next.index() > known {
                    self.nodes[next].h = h;
                }
                least = least.lesser(cx.sum(self.nodes[next].h, cost)?);
            }
            lowered.extend((least < self.nodes[handle].h).then_some((handle, least)));
        }
        if lowered.is_empty() {
            return Some(());
        }

        self.list_predecessors(problem);
        let Self { nodes, predecessors, .. } = self;
        let search = Search::new(Backwards(predecessors)).with_context(|cx| {
            let mut searcher = Searcher::uniform_cost();
            searcher.begin(cx);
            lowered.into_iter().for_each(|(handle, h)| _ = searcher.add_start(cx, handle, h));
            while let Some(first) = searcher.peek() {
                let (handle, h) = (searcher.nodes()[first].state, searcher.nodes()[first].g);
                if h < nodes[handle].h {
                    nodes[handle].h = h;
                    searcher.expand(cx);
                } else {
                    searcher.skip();
                }
            }
        });
        let ((), stats) = search.ok()?;
        cx.count(0, stats.generated);
        Some(())
    }

    fn list_predecessors(&mut self, problem: &impl Problem<State = S, Cost = C>) {
        let (mut lists, mut successors) = (core::mem::take(&mut self.predecessors), Vec::new());
        lists.resize(self.nodes.len() + 1, Predecessors { steps: Vec::new(), is_listed: false });
        for (id, node) in self.nodes.iter().filter(|(_, node)| node.closed) {
            let tail = id.handle();
            if core::mem::replace(&mut lists[tail.index()].is_listed, true) {
                continue;
            }
            problem.successors(&node.state, |_, next, cost| successors.push((next, cost)));
            for (next, cost) in successors.drain(..) {
                let Some(head) = self.find(problem, &next) else { continue };
                let steps = &mut lists[head.index()].steps;
                // The search for an entry is cut short, lest a hub take quadratic time.
                if !steps
                    .iter()
                    .rev()
                    .take(16)
                    .any(|&(known, least)| known == tail && least <= cost)
                {
                    steps.push((tail, cost));
                }
            }
        }
        self.predecessors = lists;
    }
}

struct Backwards<'a, C>(&'a [Predecessors<C>]);

impl<C: Cost> Problem for Backwards<'_, C> {
    type State = Handle;
    type Action = ();
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = Handle> {
        []
    }

    #[inline(always)]
    fn successors(&self, handle: &Handle, mut visit: impl FnMut((), Handle, C)) {
        self.0[handle.index()].steps.iter().for_each(|&(tail, cost)| visit((), tail, cost));
    }

    fn is_goal(&self, _: &Handle) -> bool {
        false
    }

    #[inline]
    fn index(&self, handle: &Handle) -> Option<usize> {
        Some(handle.index())
    }
}
