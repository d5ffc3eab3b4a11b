//! The searches of a query, and where its two ends meet.

use search_core::frontier::Frontier;
use search_core::problem::Zero;
use search_core::run::{Context, End};
use search_core::store::Handle;
use search_core::{Cost, Reason, Searcher};

use super::queue::PrunedQueue;
use super::upward::Vertex;
use super::upward_search::UpwardSearch;
use super::{Hierarchy, Router};
use crate::graph::Terminals;

/// The last node of each upward search on a path, and the cost of the path.
pub(super) type Join<C> = Option<([Handle; 2], C)>;

pub(super) type EndSearcher<C> = Searcher<Vertex, u32, C, PrunedQueue<C>>;

impl<C: Cost> Router<'_, C> {
    /// Searches from the targets until their queue is empty, and then from the sources until no cheaper
    /// meeting is left. Only one end has to look for meetings that way. Neither enters the core.
    #[inline]
    pub(super) fn search_upwards(
        &mut self,
        cx: &mut Context<UpwardSearch<C>, Zero, ()>,
        terminals: Terminals<C>,
        meeting: &mut Join<C>,
    ) -> Result<(), Reason> {
        let Hierarchy { upward, transit, .. } = self.hierarchy;
        for (end, terminals) in self.ends.iter_mut().zip(terminals) {
            end.frontier_mut().first_state = upward.core_size.max(transit.distances.size) as Vertex;
            end.begin(cx);
            for &(node, cost) in terminals {
                // The sum refuses an invalid cost.
                if let Some(g) = cx.sum(C::ZERO, cost) {
                    end.add_start(cx, upward.vertices[node as usize], g);
                }
            }
        }
        for end in [End::Backward, End::Forward] {
            let (this, other) = this_and_other(&mut self.ends, end);
            let problem = &UpwardSearch { upward, end };
            let cx = &mut cx.with(problem, &Zero);
            while let Some(first) = this.peek() {
                let (vertex, g) = (this.nodes()[first].state, this.nodes()[first].g);
                if end == End::Forward {
                    meet(cx, (this, first), other, meeting);
                    if meeting.is_some_and(|(_, least)| least <= g) {
                        // Held, it would come before the nodes of the core.
                        this.skip();
                        break;
                    }
                }
                if problem.stalls(vertex, g, |vertex| this.cost_to(problem, vertex)) {
                    this.skip();
                    continue;
                }
                cx.check(|| this.bytes(problem) + other.bytes(problem))?;
                this.expand(cx);
            }
        }
        Ok(())
    }

    /// Uniform-cost search in the core, from where the upward searches have reached it. If it
    /// `is_bidirectional` it stops once no cheaper meeting is left, and otherwise it runs forwards until the
    /// queue is empty.
    #[cold]
    pub(super) fn cross_core(
        &mut self,
        cx: &mut Context<UpwardSearch<C>, Zero, ()>,
        is_bidirectional: bool,
        meeting: &mut Join<C>,
    ) -> Result<(), Reason> {
        let upward = &self.hierarchy.upward;
        for end in &mut self.ends {
            end.frontier_mut().first_state = 0;
            for handle in end.nodes().handles_after(0) {
                let node = end.nodes()[handle].clone();
                if (node.state as usize) < upward.core_size {
                    cx.accept(end.frontier_mut().push(handle, &node));
                }
            }
        }
        loop {
            let [forward, backward] = &self.ends;
            let is_backward = is_bidirectional && backward.open_count() < forward.open_count();
            let end = if is_backward { End::Backward } else { End::Forward };
            let (this, other) = this_and_other(&mut self.ends, end);
            let problem = &UpwardSearch { upward, end };
            let cx = &mut cx.with(problem, &Zero);
            let Some(first) = this.peek() else { return Ok(()) };
            meet(cx, (this, first), other, meeting);
            let rest = other.peek().map_or(C::INFINITY, |next| other.nodes()[next].g);
            let bound = this.nodes()[first].g.saturating_plus(rest);
            if meeting.is_some_and(|(_, least)| least <= bound) {
                return Ok(());
            }
            cx.check(|| this.bytes(problem) + other.bytes(problem))?;
            this.expand(cx);
        }
    }
}

#[inline(always)]
fn this_and_other<T>([forward, backward]: &mut [T; 2], end: End) -> (&mut T, &mut T) {
    if end == End::Forward { (forward, backward) } else { (backward, forward) }
}

/// Replaces `meeting` if the `other` end has reached the vertex of a node of `this` one, and that is cheaper.
#[inline(always)]
fn meet<C: Cost>(
    cx: &mut Context<UpwardSearch<C>, Zero, ()>,
    (this, node): (&EndSearcher<C>, Handle),
    other: &EndSearcher<C>,
    meeting: &mut Join<C>,
) {
    if let Some(same) = other.find(cx.problem(), &this.nodes()[node].state)
        && let Some(total) = cx.sum(this.nodes()[node].g, other.nodes()[same].g)
        && meeting.is_none_or(|(_, least)| total < least)
    {
        let is_forward = cx.problem().end == End::Forward;
        *meeting = Some((if is_forward { [node, same] } else { [same, node] }, total));
    }
}
