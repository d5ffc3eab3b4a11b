//! A plan that is being followed, and whether a change calls it into doubt.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::{Cause, Environment};
use crate::problem::{Change, Cost, Error, Fingerprint, Heuristic, Keep, Problem};
use crate::run::{cheapest_step, is_made_for};

pub(super) struct Plan<S, A, C> {
    pub states: Vec<S>,
    pub steps: Vec<(A, C)>,
    /// The cost from each state to the end.
    pub to_go: Vec<C>,
    /// How many of the steps have been taken.
    pub taken: usize,
    /// Where each state is in the plan, so that a change is checked in constant time.
    positions: HashMap<S, usize, FxBuildHasher>,
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Plan<S, A, C> {
    pub fn new(
        problem: &impl Problem<State = S, Action = A, Cost = C>,
        states: Vec<S>,
    ) -> Result<Self, Error> {
        let steps = states.windows(2).map(|pair| cheapest_step(problem, &pair[0], &pair[1]));
        let steps = steps.collect::<Option<Vec<_>>>().ok_or(Error::STEP_IS_GONE)?;
        let mut to_go = alloc::vec![C::ZERO; states.len()];
        for (at, &(_, cost)) in steps.iter().enumerate().rev() {
            to_go[at] = to_go[at + 1].saturating_plus(cost);
        }
        let positions = states.iter().cloned().zip(0..).collect();
        Ok(Self { states, steps, to_go, taken: 0, positions })
    }

    /// Why the rest may no longer be a cheapest way, after the changes since `earlier`.
    ///
    /// A rise beside the plan cannot matter. Nor can a fall at a state whose estimate is at least the
    /// cost of the rest, since any way that gains from it passes that state.
    pub fn doubt(
        &mut self,
        world: &impl Environment<State = S, Action = A, Cost = C>,
        earlier: Option<Fingerprint>,
    ) -> Option<Cause<S>> {
        let (problem, heuristic) = (world.problem(), world.heuristic());
        let is_admissible =
            heuristic.is_admissible() && is_made_for(&heuristic, &problem) == Ok(true);
        let (mut touched, mut may_gain) = (Vec::new(), false);
        let note = |state: S, change| {
            touched.extend(self.positions.get(&state).filter(|&&at| at >= self.taken));
            may_gain |= change == Change::Any
                && !(is_admissible && heuristic.estimate(&state) >= self.to_go[self.taken]);
        };
        let is_logged = earlier.zip(problem.fingerprint()).is_some_and(|(earlier, now)| {
            earlier != now && earlier.goals == now.goals && problem.changes_since(earlier, note)
        });
        if !is_logged {
            (touched, may_gain) = (Vec::from_iter(self.taken..self.states.len()), true);
        }
        touched.sort_unstable();
        let mut causes = touched.into_iter().filter_map(|at| self.fault(&problem, at));
        // A closure explains more than a rise does.
        let first = causes.next();
        let is_closure = |cause: &_| matches!(cause, Cause::Closed(..));
        let closure = first.iter().cloned().chain(causes).find(is_closure);
        closure.or(first).or(may_gain.then_some(Cause::Shortcut))
    }

    /// What has gone wrong with the step from the state at this position.
    fn fault(
        &mut self,
        problem: &impl Problem<State = S, Action = A, Cost = C>,
        at: usize,
    ) -> Option<Cause<S>> {
        let from = &self.states[at];
        let Some(to) = self.states.get(at + 1) else {
            return (!problem.is_goal(from)).then_some(Cause::GoalMoved);
        };
        match cheapest_step(problem, from, to) {
            None => Some(Cause::Closed(from.clone(), to.clone())),
            Some((action, cost)) => {
                // The planned action may be gone, while a parallel one costs the same.
                self.steps[at].0 = action;
                (cost > self.steps[at].1).then(|| Cause::Dearer(from.clone(), to.clone()))
            }
        }
    }
}

/// A problem with other starts.
pub(super) struct Restarted<'s, P: Problem>(pub P, pub &'s [P::State]);

impl<P: Problem> Problem for Restarted<'_, P> {
    crate::forward_problem!(P, self => self.0);

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.1.iter().cloned()
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.0.successors(state, visit);
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    /// A traveller takes single steps, so none may stand for several.
    #[inline(always)]
    fn pruned_successors(
        &self,
        state: &P::State,
        last: Option<&P::Action>,
        _: Keep,
        visit: impl FnMut(P::Action, P::State, P::Cost),
    ) -> u64 {
        self.0.pruned_successors(state, last, Keep::EveryCheapestPath, visit)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.0.fingerprint()
    }

    fn changes_since(&self, earlier: Fingerprint, visit: impl FnMut(P::State, Change)) -> bool {
        self.0.changes_since(earlier, visit)
    }
}
