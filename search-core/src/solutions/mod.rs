//! More than one solution: further goals, every optimal solution, and the cheapest paths in order.

mod cheapest;
mod goals;
mod optimal;
mod states;

pub use cheapest::CheapestPaths;
pub use goals::Goals;
pub use optimal::{Count, OptimalSolutions};

use crate::{Error, Reason, Searcher};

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
