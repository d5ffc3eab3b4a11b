//! The short way in: a problem from closures, and a search in one call.

use core::hash::Hash;

use crate::frontier::GoalsFirst;
use crate::{CheaperPath, Cost, Error, Outcome, Problem, Search, Searcher};

/// What a successor closure yields: `(state, cost)`, or `(action, state, cost)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not describe a step to a state `{S}`",
    note = "yield `(state, cost)` or `(action, state, cost)`"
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
pub struct FnProblem<Starts, Successors, Goal> {
    starts: Starts,
    successors: Successors,
    is_goal: Goal,
}

/// A problem from its initial states and two closures, for use with [`Search`].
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
    Starts: IntoIterator<Item = S> + Clone,
    Successors: Fn(&S) -> I,
    I: IntoIterator<Item: Successor<S>>,
    Goal: Fn(&S) -> bool,
{
    FnProblem { starts, successors, is_goal }
}

impl<S, I, T, Starts, Successors, Goal> Problem for FnProblem<Starts, Successors, Goal>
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
    fn successors(&self, state: &S, mut visit: impl FnMut(T::Action, S, T::Cost)) {
        for successor in (self.successors)(state) {
            let (action, next, cost) = successor.into_parts();
            visit(action, next, cost);
        }
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }
}

/// Finds a path by A*. It is a cheapest one if `heuristic` never overestimates.
///
/// The engine takes no closure's word for that, so [`Outcome::is_optimal`] may be false all the
/// same. To vouch for the heuristic, or to set limits, use [`Search`].
///
/// ```
/// let steps = |&x: &i32| [(x + 1, 1.0), (x + 5, 3.5)];
/// let outcome = search_core::astar(0, steps, |&x| 0.7 * f64::from(11 - x).max(0.0), |&x| x == 11)?;
/// assert_eq!(outcome.cost(), Some(8.0));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn astar<S, T, I>(
    start: S,
    successors: impl Fn(&S) -> I,
    heuristic: impl Fn(&S) -> T::Cost,
    is_goal: impl Fn(&S) -> bool,
) -> Result<Outcome<S, T::Action, T::Cost>, Error>
where
    S: Clone + Eq + Hash,
    T: Successor<S>,
    I: IntoIterator<Item = T>,
{
    Search::new(from_fn([start], successors, is_goal)).heuristic(heuristic).run(Searcher::astar())
}

/// Finds a cheapest path by uniform-cost search, which is Dijkstra's algorithm.
///
/// ```
/// let outcome = search_core::uniform_cost(1, |&n: &u32| [(n + 1, 1), (2 * n, 3)], |&n| n == 12)?;
/// assert_eq!(outcome.cost(), Some(8));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn uniform_cost<S, T, I>(
    start: S,
    successors: impl Fn(&S) -> I,
    is_goal: impl Fn(&S) -> bool,
) -> Result<Outcome<S, T::Action, T::Cost>, Error>
where
    S: Clone + Eq + Hash,
    T: Successor<S>,
    I: IntoIterator<Item = T>,
{
    Search::new(from_fn([start], successors, is_goal)).run(Searcher::uniform_cost())
}

/// Finds a path of the fewest steps by breadth-first search. `neighbours` yields bare states, and
/// the cost is the number of steps. Unlike [`Searcher::breadth_first`], it finishes as soon as a goal
/// is generated, with the same path.
///
/// ```
/// let outcome = search_core::breadth_first(1, |&n: &u32| [n + 1, 2 * n], |&n| n == 12)?;
/// assert_eq!(outcome.solution().unwrap().states, [1, 2, 3, 6, 12]);
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn breadth_first<S, I>(
    start: S,
    neighbours: impl Fn(&S) -> I,
    is_goal: impl Fn(&S) -> bool,
) -> Result<Outcome<S, (), u32>, Error>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    let successors = |state: &S| neighbours(state).into_iter().map(|next| (next, 1));
    let searcher = Searcher::new(GoalsFirst::new(&is_goal)).cheaper_path(CheaperPath::KeepFirst);
    let mut outcome = Search::new(from_fn([start], successors, &is_goal)).run(searcher)?;
    // Every step costs the same, so the first goal generated is a nearest one.
    outcome.lower_bound = outcome.cost();
    Ok(outcome)
}
