//! From the nodes of a search to its outcome: the path, and what is proven about it.

use core::hash::Hash;

use super::{Searcher, Step};
use crate::frontier::{Frontier, Order};
use crate::problem::{Cost, Ordered, Problem};
use crate::run::{Context, Outcome, Path, Reason, Status};
use crate::store::{Handle, Node, Reached};

impl<S, A, C, F, R> Searcher<S, A, C, F, R>
where
    S: Clone + Eq + Hash,
    A: Clone,
    C: Cost,
    F: Frontier<S, A, C>,
    R: Reached<S>,
{
    /// The outcome of a search whose last step was `end`.
    pub fn conclude<P: Problem<State = S, Action = A, Cost = C>, H, O>(
        &self,
        cx: &mut Context<P, H, O>,
        end: Step,
    ) -> Outcome<S, A, C> {
        if end == Step::Exhausted {
            self.report_overflows(cx)
        } else {
            self.add_overflows(cx)
        }
        self.outcome(cx.problem(), end, cx.wants_partial)
    }

    /// Replaces the context's overflows by those of this search that no other path has made needless.
    pub fn report_overflows<P, H, O>(&self, cx: &mut Context<P, H, O>)
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        cx.dismiss_overflows();
        self.add_overflows(cx);
    }

    #[inline]
    fn add_overflows<P, H, O>(&self, cx: &mut Context<P, H, O>)
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        for (state, g, cost) in &self.overflows {
            if self.cost_to(cx.problem(), state).is_none_or(|it| g.saturating_plus(*cost) < it) {
                cx.sum(*g, *cost);
            }
        }
    }

    pub(super) fn outcome(
        &self,
        problem: &impl Problem<State = S, Action = A, Cost = C>,
        end: Step,
        wants_partial: bool,
    ) -> Outcome<S, A, C> {
        let status = match end {
            Step::Goal(id) => Status::Solved(self.path(problem, id.handle())),
            Step::Exhausted => Status::NoSolution,
            Step::Stopped(reason) => Status::Stopped(reason),
            Step::Expanded(_) => Status::Stopped(Reason::Interrupted),
        };
        let lower_bound = match end {
            Step::Exhausted => None,
            Step::Goal(goal) if self.options.is_goal_test_early => {
                self.lower_bound_after_early_goal(goal.handle(), problem.least_step_cost())
            }
            _ => self.lower_bound(self.is_admissible),
        };
        let is_due = wants_partial && !matches!(end, Step::Goal(_));
        let partial = is_due.then(|| self.nearest(problem)).flatten();
        Outcome { partial, ..Outcome::new(status, lower_bound) }
    }

    /// The path to the node of lowest h, then lowest g, within the depth limit.
    pub fn nearest(
        &self,
        problem: &impl Problem<State = S, Action = A, Cost = C>,
    ) -> Option<Path<S, A, C>> {
        let mut nearest = None;
        for (id, node) in self.nodes.iter() {
            let rank = (Ordered(node.h), Ordered(node.g));
            if nearest.is_none_or(|(best, _)| rank < best) && !self.is_too_deep(id.handle()) {
                nearest = Some((rank, id.handle()));
            }
        }
        nearest.map(|(_, handle)| self.path(problem, handle))
    }

    /// A cost that no solution yet to be passed is below: from g + h if the heuristic
    /// `is_admissible`, and otherwise from g. `None` if no node is open.
    ///
    /// Follow a cheapest solution from its start. The first state on it that has not been expanded
    /// at its true cost is open at that cost, unless the policy dropped the path to it. So the
    /// least of those values bounds the solution in any order of search, and no strategy needs an
    /// argument of its own to call a result optimal.
    pub fn lower_bound(&self, is_admissible: bool) -> Option<C> {
        // Where the frontier's order is the bound's, the node in hand is the least.
        let is_least = |handle: Handle| match self.frontier.order() {
            Some(Order::Sum) => is_admissible,
            Some(Order::Cost) => !is_admissible || self.nodes[handle].h == C::ZERO,
            _ => false,
        };
        let open = match self.held.filter(|&held| self.depth.keeps_order() && is_least(held)) {
            Some(handle) => Some(bound(&self.nodes[handle], is_admissible)),
            None => self.open().map(|(_, node)| bound(node, is_admissible)).reduce(C::lesser),
        };
        self.with_dropped(open, is_admissible)
    }

    /// A node that has failed the goal test needs one more step at least.
    fn lower_bound_after_early_goal(&self, goal: Handle, least_step: C) -> Option<C> {
        let bounds = self.open().map(|(handle, node)| {
            let rest = if handle < goal { least_step } else { C::ZERO };
            bound(node, self.is_admissible).greater(node.g.saturating_plus(rest))
        });
        self.with_dropped(bounds.reduce(C::lesser), self.is_admissible)
    }

    fn open(&self) -> impl Iterator<Item = (Handle, &Node<S, A, C>)> {
        self.nodes.iter().filter(|(_, node)| !node.closed).map(|(id, node)| (id.handle(), node))
    }

    fn with_dropped(&self, open: Option<C>, is_admissible: bool) -> Option<C> {
        let dropped = self.cheaper.dropped.map(|(g, f)| if is_admissible { f } else { g });
        // The search went on from a node whose gain it ignored, at a cost too high by that gain.
        let bound = open.into_iter().chain(dropped).reduce(C::lesser);
        bound.map(
            |bound| if C::TOLERANCE > 0.0 { bound.minus(self.cheaper.ignored_gain) } else { bound },
        )
    }
}

#[inline]
fn bound<S, A, C: Cost>(node: &Node<S, A, C>, is_admissible: bool) -> C {
    if is_admissible { node.g.saturating_plus(node.h) } else { node.g }
}
