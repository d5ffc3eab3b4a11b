//! One run of a strategy: the query, its limits, its events and its outcome.

mod budget;
mod clock;
mod context;
mod limits;
mod observer;
mod outcome;
mod search;
mod state;
mod strategy;
#[cfg(feature = "threads")]
mod threads;

pub use budget::Budget;
pub use context::Context;
pub(crate) use context::is_made_for;
pub use limits::{Cancel, Limits};
pub use observer::{
    Bound, End, Event, FrontierView, Improvement, NodeView, Observer, ObserverFor, OnEvent,
};
pub use outcome::{Outcome, OutcomeOf, Path, PathOf, Reason, Stats, Status};
pub(crate) use outcome::{cheapest_step, price, visit_successors};
pub use search::Search;
pub use strategy::Strategy;
#[cfg(feature = "threads")]
pub use threads::{Fork, Threads};
