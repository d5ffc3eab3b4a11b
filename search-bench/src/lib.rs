//! Side-by-side benchmarks of search-core and its peers.
//!
//! [`each_comparison`] is the one list of comparisons. The `search-bench` program prints it as a
//! table, `cargo bench` hands it to criterion, and a test checks its answers on small workloads.
//!
//! A family of comparisons is a file in `families/`. It asks the suite whether a name is wanted,
//! only then builds the workload, and gives a closure for each side, ours first.

mod answer;
mod comparison;
mod families;
mod peers;
mod suite;
mod target;
mod workloads;

pub use answer::Answer;
pub use comparison::Comparison;
pub use families::each_comparison;
pub use target::Target;
pub use workloads::Workloads;

/// Runs the Rust in the manual, which lives outside every crate; this one depends on all.
///
/// A doctest runs in this crate's folder, where a link to docs/ lets it read the sample files.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;
    #[doc = include_str!("../../search-core/README.md")]
    struct Core;
    #[doc = include_str!("../../search-problems/README.md")]
    struct ReadyProblems;
    #[doc = include_str!("../../docs/library.md")]
    struct Library;
    #[doc = include_str!("../../docs/extending.md")]
    struct Extending;
    #[doc = include_str!("../../docs/migrating.md")]
    struct Migrating;
    #[doc = include_str!("../../docs/games.md")]
    struct Games;
    #[doc = include_str!("../../docs/changes.md")]
    struct Changes;
    #[doc = include_str!("../../docs/scale.md")]
    struct Scale;
    #[doc = include_str!("../../docs/routes.md")]
    struct Routes;
    #[doc = include_str!("../../docs/teaching.md")]
    struct Teaching;
}
