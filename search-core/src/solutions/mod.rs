//! More than one solution: further goals, every optimal solution, and the cheapest paths in order.

mod cheapest;
mod goals;
mod optimal;
mod states;

pub use cheapest::CheapestPaths;
pub use goals::Goals;
pub use optimal::{Count, OptimalSolutions};

use crate::monitor::Monitor;
use crate::store::Node;
use crate::{Cost, Error, Limits, Reason, Searcher, Stats};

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

/// Holds the stretches of work between the items of a list to one set of limits.
struct Job<O> {
    monitor: Monitor<O>,
    limits: Limits,
    has_ended: bool,
}

impl<O> Job<O> {
    fn new(monitor: Monitor<O>) -> Self {
        Self { limits: monitor.limits.clone(), monitor, has_ended: false }
    }

    /// Starts the clock with what is left of the limits, unless the list has ended.
    fn resume(&mut self) -> Option<()> {
        (!self.has_ended).then(|| {
            self.monitor.limits = remaining(&self.limits, self.monitor.meter.stats);
            self.monitor.meter.resume(&self.monitor.limits);
        })
    }

    /// Stops the clock, and makes an item of `result`. Only a solution has another after it.
    fn pause<T>(&mut self, result: Result<Option<T>, Halt>) -> Option<Result<T, Halt>> {
        self.monitor.meter.pause();
        self.has_ended = !matches!(result, Ok(Some(_)));
        result.transpose()
    }
}

/// What is left of `limits` after the work in `spent`.
fn remaining(limits: &Limits, spent: Stats) -> Limits {
    let mut left = limits.clone();
    left.expansions = limits.expansions.map(|most| most.saturating_sub(spent.expanded));
    #[cfg(feature = "std")]
    {
        left.time = limits.time.map(|most| most.saturating_sub(spent.elapsed));
    }
    left
}

/// A searcher that finds cheapest paths for certain: it follows only an admissible heuristic.
fn optimal_searcher<S, A, C>(is_admissible: bool) -> Searcher<S, A, C> {
    if is_admissible { Searcher::astar() } else { Searcher::uniform_cost() }
}

/// The value by which that searcher ranks `node`.
#[inline]
fn rank<S, A, C: Cost>(node: &Node<S, A, C>, is_admissible: bool) -> C {
    if is_admissible { node.g.plus(node.h).unwrap_or(C::INFINITY) } else { node.g }
}
