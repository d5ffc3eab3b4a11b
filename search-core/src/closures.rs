//! A problem from closures.

use core::hash::Hash;

use crate::{Cost, Problem, Reversible};

/// What a successor closure yields: `(state, cost)`, or `(action, state, cost)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not describe a step to a state `{S}`",
    note = "yield `(state, cost)` or `(action, state, cost)`, and pass the start by value, not by reference"
)]
pub trait Successor<S> {
    /// The action, or `()` if there is none.
    type Action: Clone;
    /// The cost.
    type Cost: Cost;

    /// The action, state and cost.
    fn into_parts(self) -> (Self::Action, S, Self::Cost);
}

impl<S, C: Cost> Successor<S> for (S, C) {
    type Action = ();
    type Cost = C;

    #[inline]
    fn into_parts(self) -> ((), S, C) {
        ((), self.0, self.1)
    }
}

impl<S, A: Clone, C: Cost> Successor<S> for (A, S, C) {
    type Action = A;
    type Cost = C;

    #[inline]
    fn into_parts(self) -> Self {
        self
    }
}

/// The problem that [`from_fn`] makes.
#[derive(Clone, Debug)]
pub struct FnProblem<Starts, Successors, Goal, Backwards = ()> {
    starts: Starts,
    successors: Successors,
    is_goal: Goal,
    backwards: Backwards,
}

/// A problem from its initial states and two closures, for use with [`Search`](crate::Search).
///
/// `successors` yields `(state, cost)`, or `(action, state, cost)` to have actions in the solution.
///
/// ```
/// use search_core::{Search, Searcher, from_fn};
///
/// let steps = |&n: &u32| [("add one", n + 1, 1), ("triple", 3 * n, 2)];
/// let outcome = Search::new(from_fn([1, 5], steps, |&n| n == 16)).run(Searcher::uniform_cost())?;
/// let path = outcome.into_solution().unwrap();
/// assert_eq!((path.states, path.actions), (vec![5, 15, 16], vec!["triple", "add one"]));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn from_fn<S, I, Starts, Successors, Goal>(
    starts: Starts,
    successors: Successors,
    is_goal: Goal,
) -> FnProblem<Starts, Successors, Goal>
where
    S: Clone + Eq + Hash,
    Starts: IntoIterator<Item = S> + Clone,
    Successors: Fn(&S) -> I,
    I: IntoIterator<Item: Successor<S>>,
    Goal: Fn(&S) -> bool,
{
    FnProblem { starts, successors, is_goal, backwards: () }
}

impl<Starts, Successors, Goal> FnProblem<Starts, Successors, Goal> {
    /// Adds what a [`Bidirectional`](crate::Bidirectional) search needs: every state that passes
    /// the goal test, and a closure that yields the steps into a state, each with the state that
    /// it comes from. Where every step can be undone at the same cost, that is `successors` again.
    ///
    /// ```
    /// use search_core::{Bidirectional, Search, from_fn};
    ///
    /// let steps = |&x: &i32| [(x - 1, 1), (x + 1, 1)];
    /// let line = from_fn([0], steps, |&x| x == 9).reversible([9], steps);
    /// assert_eq!(Search::new(line).run(Bidirectional::uniform_cost())?.cost(), Some(9));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn reversible<S, I, Goals, Predecessors>(
        self,
        goals: Goals,
        predecessors: Predecessors,
    ) -> FnProblem<Starts, Successors, Goal, (Goals, Predecessors)>
    where
        Starts: IntoIterator<Item = S>,
        Goals: IntoIterator<Item = S> + Clone,
        Predecessors: Fn(&S) -> I,
        I: IntoIterator<Item: Successor<S>>,
    {
        let Self { starts, successors, is_goal, .. } = self;
        FnProblem { starts, successors, is_goal, backwards: (goals, predecessors) }
    }
}

impl<S, I, T, Starts, Successors, Goal, B> Problem for FnProblem<Starts, Successors, Goal, B>
where
    S: Clone + Eq + Hash,
    Starts: IntoIterator<Item = S> + Clone,
    Successors: Fn(&S) -> I,
    I: IntoIterator<Item = T>,
    T: Successor<S>,
    Goal: Fn(&S) -> bool,
{
    type State = S;
    type Action = T::Action;
    type Cost = T::Cost;

    #[inline]
    fn starts(&self) -> impl IntoIterator<Item = S> {
        self.starts.clone()
    }

    #[inline(always)]
    fn successors(&self, state: &S, visit: impl FnMut(T::Action, S, T::Cost)) {
        visit_each((self.successors)(state), visit);
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }
}

impl<S, I, T, Starts, Successors, Goal, Goals, Predecessors> Reversible
    for FnProblem<Starts, Successors, Goal, (Goals, Predecessors)>
where
    Self: Problem<State = S, Action = T::Action, Cost = T::Cost>,
    Goals: IntoIterator<Item = S> + Clone,
    Predecessors: Fn(&S) -> I,
    I: IntoIterator<Item = T>,
    T: Successor<S>,
{
    fn goals(&self) -> impl IntoIterator<Item = Self::State> {
        self.backwards.0.clone()
    }

    #[inline(always)]
    fn predecessors(&self, state: &S, visit: impl FnMut(T::Action, S, T::Cost)) {
        visit_each((self.backwards.1)(state), visit);
    }
}

#[inline(always)]
fn visit_each<S, T: Successor<S>>(
    steps: impl IntoIterator<Item = T>,
    mut visit: impl FnMut(T::Action, S, T::Cost),
) {
    for step in steps {
        let (action, state, cost) = step.into_parts();
        visit(action, state, cost);
    }
}
