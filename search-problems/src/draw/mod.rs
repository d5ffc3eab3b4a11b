//! Every view of a search, for any problem. Needs the feature `draw`.
//!
//! [`Views`] takes a problem and a closure that names its states. It compares strategies, and gives
//! a [`Report`] of one, from which one call makes each view. Views return text, and print nothing.
//!
//! ```
//! use search_core::from_fn;
//! use search_problems::draw::{Algorithm, Views};
//!
//! let steps = |&n: &u32| [("add one", (n + 1) % 20, 1), ("double", 2 * n % 20, 1)];
//! let views = Views::new(from_fn([1], steps, |&n| n == 6), |n| n.to_string());
//! println!("{}", views.compare()?);
//!
//! let report = views.run(Algorithm::BFS)?;
//! println!("{}\n\n{report}", report.trace());
//! assert!(report.json()?.contains(r#""actions":["add one","add one","double"]"#));
//! assert!(report.tree().svg().contains("double") && report.page().starts_with("<!doctype html>"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To draw a state or its world as well, implement [`View`], as each ready problem's `view()` does.

// Each module depends only on those before it.
mod text;

mod terminal;

mod canvas;

mod view;

mod method;

mod report;

mod tree;

mod picture;

#[cfg(feature = "osm")]
mod route;

mod page;

mod views;

mod problems;

pub use method::{Algorithm, Ending, Method, Ranking, RunError};
#[cfg(feature = "graph")]
pub use problems::GraphView;
pub use report::{
    AuditReport, Batch, Comparison, Csv, Description, Listing, Matrix, PathReport, Report,
    Solutions, Stated, Trace, Travel, Wanted,
};
#[cfg(feature = "osm")]
pub use route::{CREDIT, Routes, Units};
/// What [`View::json`] returns.
pub use serde::Serialize;
pub use terminal::Terminal;
pub use text::{Number, printable, stop_cause};
pub use tree::SearchTree;
pub use view::{Figure, Grid, Ground, Link, Look, Names, Network, Piece, Place, View, World};
pub use views::Views;
