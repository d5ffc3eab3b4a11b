//! What is searched: problems, their costs and their heuristics.

mod changes;
mod closures;
mod cost;
mod error;
mod fingerprint;
mod fixed;
mod heuristic;
mod reversed;
mod rounding;
mod tuples;

use core::hash::Hash;

pub use changes::{Change, ChangeLog};
pub use closures::{Callback, FnProblem, Successor, from_fn, from_sync_fn, try_from_fn};
pub use cost::Cost;
pub(crate) use cost::Ordered;
pub use error::{Error, Failure};
pub use fingerprint::Fingerprint;
pub(crate) use fingerprint::{hash_of_set, mix};
pub use fixed::Fixed;
pub use heuristic::{Admissible, Borrowed, Heuristic, HeuristicFor, Zero};
pub use reversed::Reversed;
pub use rounding::Rounding;

/// States, the steps between them, and a goal test.
///
/// Three methods define a problem. The others are optional: they make a search faster, or let it
/// prove more.
///
/// ```
/// use search_core::{Problem, Search, Searcher};
///
/// /// Reach a number from 1 by doubling and adding one.
/// struct Reach(u32);
///
/// impl Problem for Reach {
///     type State = u32;
///     type Action = &'static str;
///     type Cost = u32;
///
///     fn starts(&self) -> impl IntoIterator<Item = u32> {
///         [1]
///     }
///
///     fn successors(&self, &n: &u32, mut visit: impl FnMut(&'static str, u32, u32)) {
///         visit("double", 2 * n, 1);
///         visit("add one", n + 1, 1);
///     }
///
///     fn is_goal(&self, &n: &u32) -> bool {
///         n == self.0
///     }
/// }
///
/// let outcome = Search::new(Reach(10)).run(Searcher::breadth_first())?;
/// assert_eq!(outcome.solution().unwrap().actions, ["double", "double", "add one", "double"]);
/// # Ok::<(), search_core::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a search problem",
    note = "implement `search_core::Problem`, or build one from closures with `search_core::from_fn`"
)]
pub trait Problem {
    /// Where the search stands. Equal states are the same place, however they were reached.
    type State: Clone + Eq + Hash;
    /// What a step does. Use `()` if the states say enough.
    type Action: Clone;
    /// What a step costs.
    type Cost: Cost;

    /// The initial states. With several, the search finds the best path from any of them.
    fn starts(&self) -> impl IntoIterator<Item = Self::State>;

    /// Calls `visit(action, next state, cost)` for each step open in `state`, in a fixed order.
    fn successors(
        &self,
        state: &Self::State,
        visit: impl FnMut(Self::Action, Self::State, Self::Cost),
    );

    /// Whether a path may end in `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Parent pruning: the [`successors`](Self::successors) without the step that undoes `last`.
    /// That step is then neither generated nor counted, as in the literature on puzzles.
    #[inline(always)]
    fn successors_after(
        &self,
        state: &Self::State,
        last: Option<&Self::Action>,
        visit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) {
        let _ = last;
        self.successors(state, visit);
    }

    /// The successors that a graph search needs in order to `keep` some paths, when `last` led to
    /// `state`. Returns the number of steps that it left out and that still count as generated.
    #[inline(always)]
    fn pruned_successors(
        &self,
        state: &Self::State,
        last: Option<&Self::Action>,
        keep: Keep,
        visit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) -> u64 {
        let _ = keep;
        self.successors_after(state, last, visit);
        0
    }

    /// A small number for each state, such as the position of a cell, by which states are found in
    /// an array instead of a hash table. States that share a number, or have a huge one, are hashed.
    #[inline]
    fn index(&self, state: &Self::State) -> Option<usize> {
        let _ = state;
        None
    }

    /// A number that a state shares with most of its successors, such as that of the block of a map in which it
    /// lies. A distributed search gives all states with one number to one worker, and so sends fewer.
    ///
    /// It must be the same on every machine. For an even load, a search should meet hundreds of numbers.
    #[inline]
    fn abstraction(&self, state: &Self::State) -> Option<u64> {
        let _ = state;
        None
    }

    /// The heap memory that a typical state owns, such as a `Vec`'s buffer, for the memory limit.
    #[inline]
    fn state_heap_bytes(&self) -> usize {
        0
    }

    /// A cost that no step is below. It lets a strategy that stops at its first goal, such as
    /// iterative deepening, prove that the fewest steps are also the cheapest.
    #[inline]
    fn least_step_cost(&self) -> Self::Cost {
        Cost::ZERO
    }

    /// What tells this problem from others, to heuristics that were made for one problem and to
    /// searches that are resumed.
    #[inline]
    fn fingerprint(&self) -> Option<Fingerprint> {
        None
    }

    /// Calls `visit` with each state whose steps have changed since the problem had the fingerprint
    /// `earlier`, and says whether it knows them all. A [`Replanner`](crate::Replanner) then needs no
    /// telling. A [`ChangeLog`] keeps the record.
    #[inline]
    fn changes_since(&self, earlier: Fingerprint, visit: impl FnMut(Self::State, Change)) -> bool {
        let _ = (earlier, visit);
        false
    }

    /// What went wrong, if the problem could not give some successors, as when a file cannot be
    /// read. The search then ends with [`Error::Problem`]. If the failure is a
    /// [`Reason`](crate::Reason), as when the time ran out while waiting for another process,
    /// [`Search::run`](crate::Search::run) is stopped for that reason.
    #[inline]
    fn failure(&self) -> Option<Failure> {
        None
    }
}

/// The paths that [`Problem::pruned_successors`] must leave in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Dominance pruning: a step may be left out if it leads back to the previous state, or to one
    /// that the previous state reaches more cheaply in one step. No expansion changes.
    EveryCheapestPath,
    /// Symmetry pruning, as in jump point search: one cheapest path to each goal must remain, and a
    /// step may stand for several. The search expands a state again if it finds a cheaper path to it.
    OneCheapestPath,
}

/// A problem that can also be searched backwards, from its goals: alone as [`Reversed`], or from
/// both ends by [`Bidirectional`](crate::Bidirectional).
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be searched backwards",
    note = "implement `search_core::Reversible`, or call `.reversible(goals, predecessors)` on a problem from `from_fn`"
)]
pub trait Reversible: Problem {
    /// Every goal state.
    fn goals(&self) -> impl IntoIterator<Item = Self::State>;

    /// Calls `visit(action, previous state, cost)` for each step that leads to `state`. The action
    /// is the one taken forwards, from the previous state.
    fn predecessors(
        &self,
        state: &Self::State,
        visit: impl FnMut(Self::Action, Self::State, Self::Cost),
    );

    /// As [`Problem::successors_after`], backwards: `next` is the action by which the path goes on.
    #[inline(always)]
    fn predecessors_before(
        &self,
        state: &Self::State,
        next: Option<&Self::Action>,
        visit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) {
        let _ = next;
        self.predecessors(state, visit);
    }
}

/// Writes the methods of [`Problem`] that do not concern starts, steps or goals, for a problem that
/// wraps another and has the same states.
///
/// ```
/// use search_core::Problem;
///
/// /// The same problem, in which no state is a goal.
/// struct Endless<P>(P);
///
/// impl<P: Problem> Problem for Endless<P> {
///     search_core::forward_problem!(P, self => self.0);
///
///     fn starts(&self) -> impl IntoIterator<Item = P::State> {
///         self.0.starts()
///     }
///
///     fn successors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) {
///         self.0.successors(state, visit);
///     }
///
///     fn is_goal(&self, _: &P::State) -> bool {
///         false
///     }
/// }
/// ```
#[macro_export]
macro_rules! forward_problem {
    ($inner:ty, $this:ident => $field:expr) => {
        type State = <$inner as $crate::Problem>::State;
        type Action = <$inner as $crate::Problem>::Action;
        type Cost = <$inner as $crate::Problem>::Cost;

        #[inline(always)]
        fn index(&$this, state: &Self::State) -> Option<usize> {
            $field.index(state)
        }

        #[inline(always)]
        fn abstraction(&$this, state: &Self::State) -> Option<u64> {
            $field.abstraction(state)
        }

        #[inline]
        fn state_heap_bytes(&$this) -> usize {
            $field.state_heap_bytes()
        }

        #[inline]
        fn failure(&$this) -> Option<$crate::problem::Failure> {
            $field.failure()
        }
    };
}

impl<P: Problem> Problem for &P {
    forward_problem!(P, self => **self);

    #[inline]
    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        P::starts(self)
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) {
        P::successors(self, state, visit);
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        P::is_goal(self, state)
    }

    #[inline(always)]
    fn successors_after(
        &self,
        state: &P::State,
        last: Option<&P::Action>,
        visit: impl FnMut(P::Action, P::State, P::Cost),
    ) {
        P::successors_after(self, state, last, visit);
    }

    #[inline(always)]
    fn pruned_successors(
        &self,
        state: &P::State,
        last: Option<&P::Action>,
        keep: Keep,
        visit: impl FnMut(P::Action, P::State, P::Cost),
    ) -> u64 {
        P::pruned_successors(self, state, last, keep, visit)
    }

    #[inline]
    fn least_step_cost(&self) -> P::Cost {
        P::least_step_cost(self)
    }

    #[inline]
    fn fingerprint(&self) -> Option<Fingerprint> {
        P::fingerprint(self)
    }

    #[inline]
    fn changes_since(&self, earlier: Fingerprint, visit: impl FnMut(P::State, Change)) -> bool {
        P::changes_since(self, earlier, visit)
    }
}

impl<P: Reversible> Reversible for &P {
    #[inline]
    fn goals(&self) -> impl IntoIterator<Item = P::State> {
        P::goals(self)
    }

    #[inline(always)]
    fn predecessors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) {
        P::predecessors(self, state, visit);
    }

    #[inline(always)]
    fn predecessors_before(
        &self,
        state: &P::State,
        next: Option<&P::Action>,
        visit: impl FnMut(P::Action, P::State, P::Cost),
    ) {
        P::predecessors_before(self, state, next, visit);
    }
}
