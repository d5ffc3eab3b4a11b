//! What the tests of every strategy share: graphs, a random generator and a plain oracle.

#![allow(dead_code, reason = "each test program uses a part")]

pub mod graph;
pub mod oracle;
pub mod random;

/// The outcome without its time, which differs from run to run.
pub fn untimed<S, A, C>(
    mut outcome: search_core::Outcome<S, A, C>,
) -> search_core::Outcome<S, A, C> {
    outcome.stats.elapsed = std::time::Duration::ZERO;
    outcome
}
