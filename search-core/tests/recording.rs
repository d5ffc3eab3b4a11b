//! A recording against the trace of the same run, and the effective branching factor.

mod common;

use std::collections::BTreeSet;

use common::graph::Graph;
use common::random::{Shape, graph};
use search_core::{
    Anytime, Beam, Bound, Change, IdaStar, Improvement, IterativeDeepening, Rbfs, Recording,
    Searcher, SmaStar, Stats, Trace,
};

const SHAPE: Shape = Shape { states: 10, most_successors: 3, is_acyclic: false };

/// Compares each step with the trace, and gives the recording.
macro_rules! record {
    ($graph:expr, $strategy:expr) => {{
        let (mut recording, mut trace) = (Recording::default(), Trace::default());
        let _ = $graph.search().observer(&mut recording).run($strategy).unwrap();
        let _ = $graph.search().observer(&mut trace).run($strategy).unwrap();
        assert_eq!(recording.steps.len(), trace.steps.len());
        for (step, traced) in recording.steps.iter().zip(&trace.steps) {
            let state = |node: usize| recording.nodes[node].state;
            assert_eq!((state(step.node), step.is_goal), (traced.node.state, traced.is_goal));
            let frontier = step.frontier.iter().flatten().map(|&(node, f)| (state(node), f));
            assert!(frontier.eq(traced.frontier.iter().map(|node| (node.state, node.f))));
        }
        for node in &recording.nodes {
            let from = node.parent.map(|parent| recording.nodes[parent].state);
            assert_eq!(from, node.action.map(|edge| edge.from));
        }
        recording
    }};
}

/// The changes alone must say which nodes are open.
fn assert_changes_give_the_frontier<S, A>(recording: &Recording<S, A>) {
    let mut open = BTreeSet::new();
    for step in &recording.steps {
        for change in &recording.changes[step.changes.clone()] {
            match *change {
                Change::Generated(node)
                | Change::Improved { node, how: Improvement::Reopened, .. } => {
                    _ = open.insert(node)
                }
                Change::BackedUp { node, f } if f.is_finite() => _ = open.insert(node),
                Change::Taken(node)
                | Change::Goal(node)
                | Change::Pruned(node)
                | Change::Forgotten(node) => _ = open.remove(&node),
                Change::Iteration(_) => open.clear(),
                _ => {}
            }
        }
        assert_eq!(open, step.frontier.iter().flatten().map(|&(node, _)| node).collect());
    }
}

#[test]
fn every_strategy_is_recorded_as_it_is_traced() {
    for seed in 0..300 {
        let graph: Graph<u64> = graph(seed, SHAPE);
        assert_changes_give_the_frontier(&record!(graph, Searcher::astar()));
        assert_changes_give_the_frontier(&record!(graph, IterativeDeepening::new()));
        assert_changes_give_the_frontier(&record!(graph, IdaStar::new()));
        assert_changes_give_the_frontier(&record!(graph, Rbfs::new()));
        assert_changes_give_the_frontier(&record!(graph, Beam::new(2)));
        record!(graph, SmaStar::new(4));
        record!(graph, Anytime::new());
    }
}

#[test]
fn a_best_first_turn_resumes_its_iteration() {
    // The goal is far, and each state has enough dead ends to make best-first search pause.
    let edges = (0..40).flat_map(|n| (1..=30).map(move |k| (n, 41 * k + n, 1_u64)));
    let edges = edges.chain((0..40).map(|n| (n, n + 1, 2))).chain([(40, 1299, 2)]);
    let graph = Graph::new(1300, edges);
    let recording = record!(graph, Anytime::new());
    let (mut begun, mut resumed, mut last_best_first, mut current) = (0, 0, 0, 0);
    for change in &recording.changes {
        match *change {
            Change::Iteration(bound) => {
                begun += 1;
                current = begun;
                if matches!(bound, Bound::Weight(_)) {
                    last_best_first = begun;
                }
            }
            Change::Resumed { .. } => (resumed, current) = (resumed + 1, last_best_first),
            Change::Taken(node) => assert_eq!(recording.nodes[node].iteration, current),
            _ => {}
        }
    }
    assert!(resumed > 0);
}

#[test]
fn a_full_recording_lets_the_search_go_on() {
    let (chain, mut recording) = (Graph::chain(100, 1_u64), Recording::with_limit(21));
    let outcome = chain.search().observer(&mut recording).run(Searcher::astar()).unwrap();
    assert_eq!((outcome.cost(), recording.is_cut, recording.steps.len()), (Some(100), true, 10));
}

#[test]
fn only_early_steps_list_a_large_frontier() {
    let star = Graph::new(1002, (1..=1000).map(|leaf| (0, leaf, 1_u64)));
    let mut recording = Recording::default();
    let _ = star.search().observer(&mut recording).run(Searcher::astar()).unwrap();
    let listed = recording.steps.iter().filter(|step| step.frontier.is_some()).count();
    // 1000 + 999 + … + 895 is the first such sum to reach 100,000.
    assert_eq!((recording.steps.len(), listed), (1001, 106));
}

#[test]
fn effective_branching_factor_is_the_textbooks() {
    let factor = |generated, depth| {
        Stats { generated, ..Stats::default() }.effective_branching_factor(depth)
    };
    assert_eq!(format!("{:.2}", factor(52, 5).unwrap()), "1.92");
    assert_eq!([factor(14, 3), factor(7, 1), factor(100_000, 100_000)], [2.0, 7.0, 1.0].map(Some));
    assert_eq!([factor(5, 0), factor(2, 3)], [None, None]);
}
