//! More than one solution: further goals, every optimal solution, and the cheapest paths in order.

mod cheapest;
mod goals;
mod optimal;
mod states;

pub use cheapest::CheapestPaths;
pub use goals::Goals;
pub use optimal::{Count, OptimalSolutions};

use crate::store::Node;
use crate::{Cost, Error, Heuristic, Reason, Searcher};

/// Why a list of solutions ended before it was known to be complete.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Halt {
    /// A limit was reached, and there may be more solutions.
    #[error("the search stopped ({0})")]
    Stopped(Reason),
    /// The problem or heuristic gave a value on which no answer could be trusted.
    #[error(transparent)]
    Failed(#[from] Error),
}

/// A searcher that finds cheapest paths for certain: it follows only an admissible heuristic.
fn optimal_searcher<S, A, C>(is_admissible: bool) -> Searcher<S, A, C> {
    if is_admissible { Searcher::astar() } else { Searcher::uniform_cost() }
}

/// Refuses a heuristic that claims to be admissible and is above zero at `goal`. It is most likely
/// for another problem, and would spoil the order of the solutions.
fn check_at_goal<S, A, C: Cost>(
    heuristic: &impl Heuristic<S, A, C>,
    goal: &S,
) -> Result<(), Error> {
    match heuristic.is_admissible().then(|| heuristic.estimate(goal)) {
        Some(estimate) if estimate > C::ZERO => Err(Error::NonzeroAtGoal(estimate.to_f64())),
        _ => Ok(()),
    }
}

/// The value by which that searcher ranks `node`.
#[inline]
fn rank<S, A, C: Cost>(node: &Node<S, A, C>, is_admissible: bool) -> C {
    if is_admissible { node.g.plus(node.h).unwrap_or(C::INFINITY) } else { node.g }
}
