//! Timing on a noisy machine: the sides take turns, and each keeps its best round.

use std::time::{Duration, Instant};

use anyhow::Result;
use search_bench::Comparison;

/// A turn lasts at least this long, so that a short pass also runs with warm caches.
const SHORTEST_TURN: Duration = Duration::from_millis(3);

/// The seconds per query of each side. Every round's answers are checked.
pub fn best_seconds(comparison: &mut Comparison, budget: Duration) -> Result<Vec<f64>> {
    let began = Instant::now();
    let mut best = vec![Duration::MAX; comparison.sides.len()];
    loop {
        for (side, best) in best.iter_mut().enumerate() {
            let turn = Instant::now();
            while turn.elapsed() < SHORTEST_TURN || *best == Duration::MAX {
                let pass = Instant::now();
                comparison.pass(side)?;
                *best = pass.elapsed().min(*best);
            }
        }
        comparison.check()?;
        if began.elapsed() >= budget {
            return Ok(best
                .iter()
                .map(|pass| pass.as_secs_f64() / comparison.queries as f64)
                .collect());
        }
    }
}
