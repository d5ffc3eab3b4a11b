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
//!
//! Without `std` it needs an allocator, and a target with `alloc::sync::Arc`. A search holds at
//! most 2³⁰ nodes for each worker, and then stops as it does for memory.
//!
//! # A frontier of your own
//!
//! The loop proves its lower bound from the open nodes, whatever their order. This is A* that
//! breaks ties by the highest g:
//!
//! ```
//! use std::{cmp::Reverse, collections::BTreeSet};
//!
//! use search_core::frontier::Frontier;
//! use search_core::store::{Arena, Handle, Node};
//! use search_core::{Error, Search, Searcher, from_fn};
//!
//! #[derive(Default)]
//! struct HighestG(BTreeSet<(u32, Reverse<u32>, Handle)>);
//!
//! impl<S, A> Frontier<S, A, u32> for HighestG {
//!     fn push(&mut self, id: Handle, node: &Node<S, A, u32>) -> Result<(), Error> {
//!         self.0.insert((node.g.saturating_add(node.h), Reverse(node.g), id));
//!         Ok(())
//!     }
//!
//!     // Without this, an open node whose g falls would keep its place.
//!     fn improve(&mut self, id: Handle, node: &Node<S, A, u32>) -> Result<(), Error> {
//!         self.push(id, node)
//!     }
//!
//!     fn pop(&mut self, _: &Arena<S, A, u32>) -> Option<Handle> {
//!         self.0.pop_first().map(|(.., id)| id)
//!     }
//!
//!     fn list(&self, _: &Arena<S, A, u32>) -> Vec<Handle> {
//!         self.0.iter().map(|&(.., id)| id).collect()
//!     }
//!
//!     fn clear(&mut self) {
//!         self.0.clear();
//!     }
//!
//!     fn bytes(&self) -> usize {
//!         self.0.len() * size_of::<(u32, u32, Handle)>()
//!     }
//! }
//!
//! let steps = |&(x, y): &(u32, u32)| [((x + 1, y), 1), ((x, y + 1), 1)];
//! let outcome = Search::new(from_fn([(0, 0)], steps, |&cell| cell == (5, 5)))
//!     .admissible(|&(x, y)| x.abs_diff(5) + y.abs_diff(5))
//!     .run(Searcher::new(HighestG::default()))?;
//! assert_eq!((outcome.stats.expanded, outcome.is_optimal()), (10, true));
//! # Ok::<(), Error>(())
//! ```
//!
//! # A table of your own
//!
//! A table finds the node that holds a state. The key is the state's index or hash, which it may
//! ignore.
//!
//! ```
//! use std::collections::BTreeMap;
//!
//! use search_core::store::{Arena, ArenaOf, Handle, Key, Reached};
//! use search_core::{Problem, Search, Searcher, Status, from_fn};
//!
//! struct Sorted<S>(BTreeMap<S, Handle>);
//!
//! impl<S: Clone + Ord> Reached<S> for Sorted<S> {
//!     fn find<A, C>(&self, _: &Arena<S, A, C>, state: &S, _: Key) -> Option<Handle> {
//!         self.0.get(state).copied()
//!     }
//!
//!     fn insert<P: Problem<State = S>>(&mut self, _: &P, nodes: &ArenaOf<P>, newest: Handle, _: Key) {
//!         self.0.insert(nodes[newest].state.clone(), newest);
//!     }
//!
//!     fn clear(&mut self, _nodes: usize, _room: usize) {
//!         self.0.clear();
//!     }
//!
//!     fn bytes(&self) -> usize {
//!         self.0.len() * size_of::<(S, Handle)>()
//!     }
//! }
//!
//! let ring = from_fn([0], |&n: &u32| [((n + 1) % 10, 1), ((n + 9) % 10, 1)], |_| false);
//! let outcome = Search::new(ring).run(Searcher::uniform_cost().table(Sorted(BTreeMap::new())))?;
//! assert_eq!((outcome.status, outcome.stats.expanded), (Status::NoSolution, 10));
//! # Ok::<(), search_core::Error>(())
//! ```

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
