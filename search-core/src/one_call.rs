//! The short way in: a search from closures, in one call.

use core::cell::RefCell;
use core::hash::Hash;

use crate::problem::{Callback, Successor};
use crate::strategy::SingleUse;
use crate::{Error, Outcome, Reach, Search, Searcher, from_fn};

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
    successors: impl FnMut(&S) -> I,
    heuristic: impl FnMut(&S) -> T::Cost,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Outcome<S, T::Action, T::Cost>, Error>
where
    S: Clone + Eq + Hash,
    T: Successor<S>,
    I: IntoIterator<Item = T>,
{
    let problem = from_fn([start], successors, is_goal);
    let heuristic = RefCell::new(heuristic);
    Search::new(problem)
        .estimate(|state| heuristic.call(state))
        .run(SingleUse(&mut Searcher::astar()))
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
    successors: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Outcome<S, T::Action, T::Cost>, Error>
where
    S: Clone + Eq + Hash,
    T: Successor<S>,
    I: IntoIterator<Item = T>,
{
    Search::new(from_fn([start], successors, is_goal)).run(SingleUse(&mut Searcher::uniform_cost()))
}

/// Finds a path of the fewest steps by breadth-first search. `neighbours` yields bare states, and
/// the cost is the number of steps. It makes the [early goal test](Searcher::early_goal).
///
/// ```
/// let outcome = search_core::breadth_first(1, |&n: &u32| [n + 1, 2 * n], |&n| n == 12)?;
/// assert_eq!(outcome.solution().unwrap().states, [1, 2, 3, 6, 12]);
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn breadth_first<S, I>(
    start: S,
    mut neighbours: impl FnMut(&S) -> I,
    is_goal: impl FnMut(&S) -> bool,
) -> Result<Outcome<S, (), u32>, Error>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    let successors = |state: &S| neighbours(state).into_iter().map(|next| (next, 1));
    let problem = from_fn([start], successors, is_goal).least_step(1);
    Search::new(problem).run(SingleUse(&mut Searcher::breadth_first().early_goal(true)))
}

/// Finds a cheapest path to every state that costs at most `within`: a movement range, or with
/// the largest value of the cost type, a flow field over a finite world.
///
/// ```
/// let range = search_core::reach(0, |&x: &i32| [(x - 1, 3), (x + 1, 2)], 4)?;
/// assert!(range.iter().eq([(&0, 0), (&1, 2), (&-1, 3), (&2, 4)]));
/// assert_eq!((range.parent(&2), range.cost_to(&3)), (Some(&1), None));
/// # Ok::<(), search_core::Error>(())
/// ```
pub fn reach<S, T, I>(
    start: S,
    successors: impl FnMut(&S) -> I,
    within: T::Cost,
) -> Result<Reach<S, T::Action, T::Cost>, Error>
where
    S: Clone + Eq + Hash,
    T: Successor<S>,
    I: IntoIterator<Item = T>,
{
    Search::new(from_fn([start], successors, |_| false)).reach(within)
}
