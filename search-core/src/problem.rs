//! What is searched.

use core::hash::Hash;

use crate::{Cost, End, Margins, Shortlisted};

/// States, the steps between them, and a goal test.
///
/// Three methods define a problem. The others are optional, and add knowledge that makes a search
/// faster without changing its answer.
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

    /// Whether [`successors_after`](Self::successors_after) leaves out more than it otherwise may,
    /// trusting that each state is expanded again when a cheaper path to it is found, as jump point
    /// search does. A [`Searcher`](crate::Searcher) that drops such paths then gives it no last action.
    const RELIES_ON_REOPENING: bool = false;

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

    /// As [`successors`](Self::successors), knowing the action that led to `state`, if any.
    ///
    /// Given `last`, this may leave out the step back to the previous state, and any step to a state that the
    /// previous state reaches more cheaply in a single step. Strategies call it only where that
    /// loses nothing.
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

    /// As [`successors_after`](Self::successors_after), for a [`Beam`](crate::Beam). `visit` is
    /// first given the successor's place, from 0, among those that `successors_after` gives.
    ///
    /// A problem that is only ever searched with heuristics that it knows may leave out the steps
    /// that miss the `margins`, and give `visit` last the successor's estimate and the one that
    /// ranks it. It may also leave out needless steps, if each state is still reached at its least
    /// cost, whichever cheapest paths a search keeps to the states before it.
    #[inline(always)]
    fn shortlist(
        &self,
        state: &Self::State,
        last: Option<&Self::Action>,
        margins: Margins<Self::Cost>,
        mut visit: impl FnMut(u32, Self::Action, Self::State, Self::Cost, Option<[Self::Cost; 2]>),
    ) -> Shortlisted<Self::Cost> {
        let (mut considered, _) = (0, margins);
        self.successors_after(
            state,
            last,
            #[inline(always)]
            |action, state, cost| {
                visit(considered, action, state, cost, None);
                considered += 1;
            },
        );
        Shortlisted { considered, floor: None }
    }

    /// A small number that is different for each state, such as the position of a cell.
    ///
    /// States are then found in an array instead of a hash table. Give one for every state or for
    /// none.
    #[inline]
    fn index(&self, state: &Self::State) -> Option<usize> {
        let _ = state;
        None
    }

    /// The heap memory that a typical state owns, such as a `Vec`'s buffer, for the memory limit.
    #[inline]
    fn state_heap_bytes(&self) -> usize {
        0
    }
}

/// A problem that can also be searched backwards, from its goals.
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

    /// As [`predecessors`](Self::predecessors), knowing the action by which the path goes on from
    /// `state`, if any. This may leave out the step from the state that `next` leads to.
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

    /// Whether `end` of a [`Bidirectional`](crate::Bidirectional) search may leave `state`
    /// unexpanded, because no cheapest solution needs it to go on from there at cost `g`.
    ///
    /// `reached` gives that end's g for any state that it has met. This is the stall-on-demand of
    /// contraction hierarchies.
    #[inline(always)]
    fn stalls(
        &self,
        end: End,
        state: &Self::State,
        g: Self::Cost,
        reached: impl Fn(&Self::State) -> Option<Self::Cost>,
    ) -> bool {
        let _ = (end, state, g, reached);
        false
    }
}

impl<P: Reversible> Reversible for &P {
    #[inline(always)]
    fn stalls(
        &self,
        end: End,
        state: &P::State,
        g: P::Cost,
        reached: impl Fn(&P::State) -> Option<P::Cost>,
    ) -> bool {
        P::stalls(self, end, state, g, reached)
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

    #[inline]
    fn goals(&self) -> impl IntoIterator<Item = P::State> {
        P::goals(self)
    }

    #[inline(always)]
    fn predecessors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) {
        P::predecessors(self, state, visit);
    }
}

impl<P: Problem> Problem for &P {
    type State = P::State;
    type Action = P::Action;
    type Cost = P::Cost;

    const RELIES_ON_REOPENING: bool = P::RELIES_ON_REOPENING;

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
    fn shortlist(
        &self,
        state: &P::State,
        last: Option<&P::Action>,
        margins: Margins<P::Cost>,
        visit: impl FnMut(u32, P::Action, P::State, P::Cost, Option<[P::Cost; 2]>),
    ) -> Shortlisted<P::Cost> {
        P::shortlist(self, state, last, margins, visit)
    }

    #[inline]
    fn index(&self, state: &P::State) -> Option<usize> {
        P::index(self, state)
    }

    #[inline]
    fn state_heap_bytes(&self) -> usize {
        P::state_heap_bytes(self)
    }
}
