//! Nothing recurses, so a million steps fit on a test thread's small stack.

mod common;

use common::graph::{Graph, Quality};
use search_core::{CheaperPath, Searcher};

const STEPS: usize = 1_000_000;

#[test]
fn a_path_may_have_a_million_steps() {
    let outcome = Graph::chain(STEPS, 1).search().run(Searcher::depth_first().tree()).unwrap();
    let path = outcome.into_solution().unwrap();
    assert!(path.cost == STEPS && path.states.into_iter().eq(0..=STEPS));
}

#[test]
fn a_gain_may_pass_down_a_million_nodes() {
    // A short cut to the head of the chain, whose estimate hides it until the chain is closed.
    let (short_cut, goal) = (STEPS + 2, STEPS + 3);
    let ends = [(0, 1, 4), (0, short_cut, 1), (short_cut, 1, 1), (STEPS + 1, goal, 5)];
    let chain = (1..=STEPS).map(|state| (state, state + 1, 1));
    let mut graph = Graph::new(goal + 1, chain.chain(ends));
    graph.estimates[short_cut] = STEPS + 6;
    (graph.quality, graph.is_indexed) = (Quality::Admissible, true);

    let searcher = Searcher::astar().cheaper_path(CheaperPath::Propagate);
    let outcome = graph.search().run(searcher).unwrap();
    assert_eq!((outcome.cost(), outcome.stats.expanded as usize), (Some(STEPS + 7), STEPS + 3));
    assert!(outcome.is_optimal());
}
