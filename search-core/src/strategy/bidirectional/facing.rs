//! A problem and its heuristics, as the end now working sees them.

use core::cell::Cell;

use crate::{Cost, End, Heuristic, Problem, Reversible};

/// It has no goals: a search from both ends finishes where they meet.
pub(super) struct Facing<'a, P> {
    pub problem: &'a P,
    pub end: End,
}

impl<'a, P> Facing<'a, P> {
    pub fn new(problem: &'a P) -> Self {
        Self { problem, end: End::Forward }
    }
}

impl<P: Reversible> Problem for Facing<'_, P> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    #[inline]
    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        let starts = (self.end == End::Forward).then(|| self.problem.starts());
        let goals = (self.end == End::Backward).then(|| self.problem.goals());
        starts.into_iter().flatten().chain(goals.into_iter().flatten())
    }

    fn successors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.successors_after(state, None, visit);
    }

    #[inline(always)]
    fn successors_after(
        &self,
        state: &P::State,
        last: Option<&P::Action>,
        visit: impl FnMut(P::Action, P::State, P::Cost),
    ) {
        match self.end {
            End::Forward => self.problem.successors_after(state, last, visit),
            End::Backward => self.problem.predecessors_before(state, last, visit),
        }
    }

    #[inline]
    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    #[inline]
    fn index(&self, state: &P::State) -> Option<usize> {
        self.problem.index(state)
    }

    #[inline]
    fn state_heap_bytes(&self) -> usize {
        self.problem.state_heap_bytes()
    }
}

pub(super) struct Estimates<'a, H, B, C> {
    forward: &'a H,
    backward: &'a B,
    pub end: End,
    /// For each end, the highest h of any node.
    highest: [Cell<C>; 2],
    /// The lowest estimate of a start, if the backward end mirrors the forward heuristic.
    total: Option<C>,
}

impl<'a, H, B, C: Cost> Estimates<'a, H, B, C> {
    pub fn new(forward: &'a H, backward: &'a B, total: Option<C>) -> Self {
        Self { forward, backward, end: End::Forward, highest: [C::ZERO; 2].map(Cell::new), total }
    }

    /// What comes off the lowest f of an end before it is added to that of the other.
    #[inline]
    pub fn slack(&self, end: End) -> C {
        match (self.total, end) {
            (Some(_), End::Forward) => C::ZERO,
            (Some(total), End::Backward) => total,
            (None, _) => self.highest[end as usize].get(),
        }
    }

    /// What the end now working makes of an estimate of the forward heuristic.
    #[inline(always)]
    fn adapt(&self, estimate: C) -> C {
        match (self.total, self.end) {
            (None, _) => self.note(estimate),
            _ if estimate == C::INFINITY => estimate,
            (Some(total), End::Forward) => estimate.lesser(total),
            (Some(total), End::Backward) => total.minus(estimate.lesser(total)),
        }
    }

    #[inline(always)]
    fn note(&self, estimate: C) -> C {
        if estimate > C::ZERO && estimate < C::INFINITY {
            let highest = &self.highest[self.end as usize];
            highest.set(highest.get().greater(estimate));
        }
        estimate
    }
}

impl<S, A, C, H, B> Heuristic<S, A, C> for Estimates<'_, H, B, C>
where
    C: Cost,
    H: Heuristic<S, A, C>,
    B: Heuristic<S, A, C>,
{
    #[inline(always)]
    fn estimate(&self, state: &S) -> C {
        match (self.total, self.end) {
            (None, End::Backward) => self.note(self.backward.estimate(state)),
            _ => self.adapt(self.forward.estimate(state)),
        }
    }

    #[inline(always)]
    fn update(&self, parent: &S, parent_estimate: C, action: &A, state: &S) -> C {
        match (self.total, self.end) {
            (None, End::Forward) => {
                self.note(self.forward.update(parent, parent_estimate, action, state))
            }
            // `update` expects neither an action that leads to `parent`, nor an estimate that was
            // capped.
            _ => self.estimate(state),
        }
    }
}
