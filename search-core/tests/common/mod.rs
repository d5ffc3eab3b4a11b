//! What the tests of every strategy share: graphs, a random generator and a plain oracle.

#![allow(dead_code, reason = "each test program uses a part")]

pub mod graph;
pub mod oracle;
pub mod random;

pub type Name = &'static str;

/// The steps of a tree whose goal is the last leaf.
#[rustfmt::skip]
pub const TREE: &[(Name, Name, u32)] = &[
    ("a", "b", 1), ("a", "c", 1), ("a", "d", 1),
    ("b", "e", 1), ("b", "f", 1), ("b", "g", 1),
    ("c", "h", 1), ("c", "i", 1),
];

/// The outcome without its time, which differs from run to run.
pub fn untimed<S, A, C>(
    mut outcome: search_core::Outcome<S, A, C>,
) -> search_core::Outcome<S, A, C> {
    outcome.stats.elapsed = std::time::Duration::ZERO;
    outcome
}
