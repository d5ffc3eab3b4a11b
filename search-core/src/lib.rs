//! A fast, steppable engine for A* and its family.
//!
//! One call solves a problem given by closures. Here a knight crosses an open board:
//!
//! ```
//! let jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
//! let outcome = search_core::astar(
//!     (0_i32, 0_i32),
//!     |&(x, y)| jumps.map(|(dx, dy)| ((x + dx, y + dy), 1.0)),
//!     |&(x, y)| f64::from((7 - x).abs() + (7 - y).abs()) / 3.0,
//!     |&square| square == (7, 7),
//! )?;
//! assert_eq!(outcome.cost(), Some(6.0));
//! # Ok::<(), search_core::Error>(())
//! ```
//!
//! [`uniform_cost`], [`breadth_first`] and [`reach`] are called in the same way.
//!
//! For more, put a [`Problem`] in a [`Search`], add a [`Heuristic`], [`Limits`] or an
//! [`Observer`], and run it with a [`Strategy`] such as [`Searcher::astar`]. The [`Outcome`] says
//! how it ended and what is proven. [`from_fn`] makes a problem of closures.
//!
//! | To | Use |
//! | --- | --- |
//! | Search in little memory | [`IdaStar`], [`IterativeDeepening`], [`DepthLimited`], [`Rbfs`], [`SmaStar`] |
//! | Search from both ends | [`Bidirectional`], on a [`Reversible`] problem |
//! | Get a good solution soon | [`Searcher::weighted_astar`], [`Beam`], [`Anytime`] |
//! | Spread a search over frames, or step it | [`Searcher::resumed`], [`Search::start`] |
//! | Plan again as the world changes | [`Replanner`], [`travel::Traveller`] |
//! | Find every state within some cost | [`Search::reach`] |
//! | Find several solutions | [`Search::optimal_solutions`], [`Search::cheapest_paths`], [`Run::goals`] |
//! | Check a heuristic | [`Search::audit`] |
//! | See what a search did | [`Trace`], [`Recording`], [`Search::on_event`] |
//! | Write a strategy, a frontier or a table | [`run::Context`], [`frontier::Frontier`], [`store::Reached`] |
//!
//! The crate needs only `alloc`. The default feature `std` adds the clock, and `threads` adds
//! IDA* on several threads, and tables of costs. `distributed` adds `HdaStar`, one A* on many threads
//! or machines. `serde` lets [`Fixed`] be serialised.

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// Each folder depends only on those before it.
pub mod problem;

pub mod run;

pub mod store;

pub mod frontier;

pub mod observe;

pub mod strategy;

pub mod solutions;

pub mod audit;

pub mod travel;

mod one_call;

// What a first program needs.
pub use one_call::{astar, breadth_first, reach, uniform_cost};
#[doc(inline)]
pub use problem::{Cost, Error, Fixed, Heuristic, Problem, Reversible, from_fn};
#[doc(inline)]
pub use run::{Limits, Observer, Outcome, Path, Reason, Search, Status, Strategy};
#[doc(inline)]
pub use strategy::Searcher;

// Short paths to the rest of what the manual shows.
pub use frontier::Ties;
pub use observe::{Recording, Trace};
pub use problem::{Admissible, Borrowed};
pub use run::{Budget, Cancel, Event};
#[cfg(feature = "threads")]
pub use solutions::CostTable;
pub use solutions::{Count, Halt, Reach};
pub use strategy::{Anytime, Beam, Bidirectional, CheaperPath, Replanner, Run, Step};
#[cfg(feature = "distributed")]
pub use strategy::{Cluster, HdaStar};
pub use strategy::{DepthLimited, IdaStar, IterativeDeepening, Rbfs, SmaStar};
