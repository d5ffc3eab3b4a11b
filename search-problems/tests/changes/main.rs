//! Maps that change, against a plain oracle after every random change.

#![cfg(feature = "prepared-grid")]

mod graphs;
mod grids;

use std::collections::BTreeMap;

/// Dijkstra's algorithm, in which `steps` gives each successor with its cost.
fn distances<S: Ord + Copy>(start: S, steps: impl Fn(S) -> Vec<(S, u64)>) -> BTreeMap<S, u64> {
    let (mut open, mut closed) = (std::collections::BTreeSet::from([(0, start)]), BTreeMap::new());
    while let Some((g, state)) = open.pop_first() {
        if let std::collections::btree_map::Entry::Vacant(entry) = closed.entry(state) {
            entry.insert(g);
            open.extend(steps(state).into_iter().map(|(next, cost)| (g + cost, next)));
        }
    }
    closed
}
