//! The paths that leave a known one at a given state, as a problem to search.

use alloc::vec::Vec;

use super::survey::{Survey, trusted};
use crate::solutions::states::States;
use crate::{Cost, Heuristic, Problem};

/// What a path does next: the position of a start or of a successor, or [`FINISH`]. Positions tell
/// parallel steps apart, which neither their states nor their actions need do.
pub(super) type Choice = usize;

/// The choice to end in a goal.
pub(super) const FINISH: Choice = usize::MAX;

/// The paths that share their first states with a known path, and then make a choice not yet made.
#[derive(Default)]
pub(super) struct Branch {
    /// The number of the known path.
    pub trunk: usize,
    /// How many states they share. With none, the choice is among the starts.
    pub shared: usize,
    /// Sorted.
    pub banned: Vec<Choice>,
}

impl Branch {
    #[inline]
    pub fn allows(&self, choice: Choice) -> bool {
        self.banned.binary_search(&choice).is_err()
    }
}

/// The rest of a branch's paths. It offers every successor, since the shortcuts on which
/// [`Problem::successors_after`] counts may be banned.
pub(super) struct Detour<'a, P: Problem, H> {
    pub problem: &'a P,
    pub heuristic: &'a H,
    pub survey: Option<&'a Survey<P>>,
    pub branch: &'a Branch,
    /// Each initial state once.
    pub starts: &'a [P::State],
    /// The last shared state.
    pub fork: Option<&'a P::State>,
    /// The states of the known path.
    pub trunk: &'a States<P>,
}

impl<P: Problem, H> Detour<'_, P, H> {
    /// The steps allowed in `state`, each with its position.
    #[inline(always)]
    pub fn choices(
        &self,
        state: &P::State,
        mut visit: impl FnMut(Choice, P::Action, P::State, P::Cost),
    ) {
        let (is_fork, mut choice) = (self.fork == Some(state), 0);
        self.problem.successors(
            state,
            #[inline(always)]
            |action, next, cost| {
                if !is_fork || self.branch.allows(choice) {
                    visit(choice, action, next, cost);
                }
                choice += 1;
            },
        );
    }

    #[inline(always)]
    pub fn is_shared(&self, state: &P::State) -> bool {
        self.trunk.number(self.problem, state).is_some_and(|number| number < self.branch.shared)
    }
}

impl<P: Problem, H> Problem for Detour<'_, P, H> {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        let starts = if self.fork.is_none() { self.starts } else { &[] };
        let allowed = starts.iter().enumerate().filter(|&(choice, _)| self.branch.allows(choice));
        allowed.map(|(_, start)| start).chain(self.fork).cloned()
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, mut visit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.choices(
            state,
            #[inline(always)]
            |_, action, next, cost| visit(action, next, cost),
        );
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state) && (self.fork != Some(state) || self.branch.allows(FINISH))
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

/// Shared states are dead ends. Saying so here costs a look-up for each new node, not for each step.
impl<P, H> Heuristic<P::State, P::Action, P::Cost> for Detour<'_, P, H>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
{
    #[inline(always)]
    fn estimate(&self, state: &P::State) -> P::Cost {
        let is_loop = self.fork != Some(state) && self.is_shared(state);
        if is_loop {
            return Cost::INFINITY;
        }
        let learned = self.survey.and_then(|survey| survey.estimate(self.problem, state));
        learned.unwrap_or_else(|| {
            trusted(self.heuristic.is_admissible(), self.heuristic.estimate(state))
        })
    }

    #[inline(always)]
    fn update(
        &self,
        parent: &P::State,
        parent_estimate: P::Cost,
        action: &P::Action,
        state: &P::State,
    ) -> P::Cost {
        if self.survey.is_some() || !self.heuristic.is_admissible() {
            // The parent's estimate is not the heuristic's own.
            self.estimate(state)
        } else if self.is_shared(state) {
            Cost::INFINITY
        } else {
            self.heuristic.update(parent, parent_estimate, action, state)
        }
    }

    fn is_admissible(&self) -> bool {
        true
    }
}
