//! The loop of [`IdaStar::batched`](super::IdaStar::batched).
//!
//! In the textbook's order, each step down waits for the estimates of the one before. Nodes of one
//! depth do not depend on each other, so a processor can overlap their work and their cache misses.

use alloc::vec::Vec;

use super::bounded::{DepthFirstOf, Pause};
use super::lookahead::Lookahead;
use super::stack::{Siblings, StackNode};
use crate::problem::{HeuristicFor, Problem};
use crate::run::{Context, ObserverFor};

/// The most bytes in the successors of one batch, which then stay in the cache.
const BATCH_BYTES: usize = 8 << 10;
/// The same where estimates wait for main memory, which takes more work to hide.
const PREFETCHED_BATCH_BYTES: usize = 32 << 10;
/// A batch may have one successor for so many earlier expansions, so a small search has none.
const EXPANSIONS_PER_SUCCESSOR: u64 = 4096;

/// The most successors in a batch, of which each level of the path may hold one. It is 0 where single
/// nodes matter: to an observer, a depth limit or a partial path.
pub(super) fn size<P: Problem>(
    cx: &mut Context<P, impl HeuristicFor<P>, impl ObserverFor<P>>,
) -> u64 {
    if cx.is_observed() || cx.depth_limit.is_some() || cx.wants_partial {
        return 0;
    }
    let node = size_of::<StackNode<P::State, P::Action, P::Cost>>();
    let bytes = if cx.heuristic().is_prefetched() { PREFETCHED_BATCH_BYTES } else { BATCH_BYTES };
    let room = (cx.budget().room() / 2048).min(bytes);
    let most = room / (node + cx.problem().state_heap_bytes());
    (cx.expanded() / EXPANSIONS_PER_SUCCESSOR).min(most as u64)
}

/// As [`DepthFirst::run`](super::bounded::DepthFirst::run) with an admissible heuristic, but it expands
/// siblings until they have `size` successors, which then count as siblings. It looks for no cycles.
#[inline(never)]
pub(super) fn run<P: Problem>(
    search: &mut DepthFirstOf<P>,
    cx: &mut Context<P, impl HeuristicFor<P>, impl ObserverFor<P>>,
    size: u64,
    lookahead: &mut Lookahead<P::Cost>,
) -> Pause {
    let (problem, is_prefetched) = (cx.problem(), cx.heuristic().is_prefetched());
    // The successors whose estimates are on their way, each with its threshold.
    let mut waiting = Vec::new();
    while let Some(Siblings { next: first, end, depth }) = search.stack.next_siblings() {
        if problem.is_goal(&search.stack.nodes[first].state) {
            return Pause::Goal;
        }
        if let Err(reason) = cx.check(|| search.bytes(problem.state_heap_bytes())) {
            return Pause::Stopped(reason);
        }
        let (mut id, most_id, mut next) = (search.last_id, search.last_id + size, first);
        let last = end.min(first + cx.expansions_before_check());
        while next < last && id < most_id {
            let parent = search.stack.nodes[next].clone();
            if problem.is_goal(&parent.state) {
                break;
            }
            let threshold = lookahead.threshold_below(search.bounds.threshold, parent.h);
            let threshold = cx.rounding().ceiling(threshold, depth);
            problem.successors_after(
                &parent.state,
                parent.action.as_ref(),
                #[inline(always)]
                |action, state, cost| {
                    id += 1;
                    let Some(g) = cx.sum(parent.g, cost) else { return };
                    let node = |state, action, h| StackNode {
                        state,
                        action: Some(action),
                        g,
                        h,
                        id,
                        parent: next,
                    };
                    if is_prefetched {
                        waiting.push((node(state, action, parent.h), threshold));
                    } else if let Some(h) = cx.update((&parent.state, parent.h), &action, &state) {
                        let node = node(state, action, h);
                        search.stack.push_if(search.cutoff.admits(node.f(), threshold), node);
                    }
                },
            );
            next += 1;
        }
        for (mut node, threshold) in waiting.drain(..) {
            let parent = &search.stack.nodes[node.parent];
            if let Some(action) = &node.action
                && let Some(h) = cx.update((&parent.state, parent.h), action, &node.state)
            {
                node.h = h;
                search.stack.push_if(search.cutoff.admits(node.f(), threshold), node);
            }
        }
        cx.count((next - first) as u64, id - search.last_id);
        search.last_id = id;
        search.stack.take(next - first);
        search.stack.push_siblings(end, depth + 1);
        cx.note_sizes(search.stack.open, search.stack.nodes.len());
    }
    Pause::Exhausted
}
