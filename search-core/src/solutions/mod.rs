//! More than one solution: every state within reach, further goals, every optimal solution, the
//! cheapest paths in order, and tables of costs.

mod cheapest;
mod goals;
mod optimal;
mod predecessors;
mod reach;
mod states;
#[cfg(feature = "threads")]
mod table;

pub use cheapest::CheapestPaths;
pub use goals::Goals;
pub use optimal::{Count, OptimalSolutions};
pub(crate) use predecessors::Predecessors;
pub use reach::Reach;
pub(crate) use states::States;
#[cfg(feature = "threads")]
pub use table::CostTable;

use crate::problem::{Cost, Error};
use crate::run::Reason;
use crate::strategy::Searcher;

/// Why a list of solutions ended before it was known to be complete.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Halt {
    /// A limit was reached, and there may be more solutions.
    #[error("the search stopped ({0})")]
    Stopped(Reason),
    /// The problem or heuristic failed, or gave a value on which no answer could be trusted.
    #[error(transparent)]
    Failed(#[from] Error),
}

impl From<Reason> for Halt {
    fn from(reason: Reason) -> Self {
        Self::Stopped(reason)
    }
}

/// A searcher that finds cheapest paths for certain: it follows only an admissible heuristic.
fn optimal_searcher<S, A, C: Cost>(is_admissible: bool) -> Searcher<S, A, C> {
    if is_admissible { Searcher::astar() } else { Searcher::uniform_cost() }
}
