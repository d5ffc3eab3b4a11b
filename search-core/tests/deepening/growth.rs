//! How the work and the memory grow.

use std::ops::ControlFlow;

use fastrand::Rng;
use search_core::{Bound, Event, Limits, Status};

use crate::Kind;
use crate::common::graph::Graph;
use crate::common::oracle::Oracle;

/// A binary tree whose last leaf is the goal.
fn tree<C: search_core::Cost>(states: usize, mut cost: impl FnMut() -> C) -> Graph<C> {
    Graph::new(states, (1..states).map(|state| ((state - 1) / 2, state, cost())))
}

#[test]
fn a_path_may_have_a_million_steps() {
    const STEPS: usize = 1_000_000;
    let mut chain = Graph::chain(STEPS, 1);
    chain.estimates = (0..=STEPS).rev().collect();
    for kind in [Kind::Limited, Kind::Ida] {
        let outcome = kind.run(chain.search().partial(true)).unwrap();
        assert!(outcome.is_optimal() && outcome.stats.expanded == STEPS as u64);
        assert!(outcome.into_solution().unwrap().states.into_iter().eq(0..=STEPS));
    }
}

#[test]
fn a_corridor_takes_linear_work() {
    for kind in [Kind::Deepening, Kind::Ida] {
        let limits = Limits::default().expansions(6 * 20_000);
        let outcome = kind.run(Graph::chain(20_000, 1).search().limits(limits)).unwrap();
        assert!(outcome.cost() == Some(20_000) && outcome.is_optimal());
    }
}

#[test]
fn irregular_costs_take_a_few_times_the_work_of_one_iteration() {
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let tree = tree((1 << 13) - 1, || 1.0 + rng.f64() * 10_f64.powi(seed as i32 % 6 - 3));
        let oracle = Oracle::new(&tree);
        let needed = oracle.costs.iter().filter(|&&cost| cost <= oracle.optimum).count() as u64;
        let outcome = Kind::Ida.run(tree.search()).unwrap();
        assert!(outcome.is_optimal() && outcome.cost() == oracle.optimum);
        assert!(outcome.stats.expanded < 20 * needed, "{needed}: {:?}", outcome.stats);
    }
}

#[test]
fn a_stride_does_not_get_lost_beyond_the_goal() {
    // Steps of 1,000 lead to a goal and, just as far away, to 2⁴⁰ paths of tiny steps.
    let corridor = (0..100).map(|state| (state, state + 1, 1000));
    let maze = (100..140).flat_map(|state| [(state, state + 1, 1); 2]);
    let graph = Graph::new(142, corridor.chain(maze).chain([(100, 141, 3)]));
    let outcome = Kind::Ida.run(graph.search().limits(Limits::default().expansions(100_000)));
    assert_eq!(outcome.map(|end| (end.cost(), end.is_optimal())), Ok((Some(100_003), true)));
}

#[test]
fn small_integer_costs_get_the_textbook_bounds() {
    let rng = &mut Rng::with_seed(1);
    let tree = tree((1 << 12) - 1, || rng.u64(1..=3));
    let oracle = Oracle::new(&tree);
    let mut expected: Vec<_> = oracle.costs.iter().flatten().copied().collect();
    expected.retain(|&cost| Some(cost) <= oracle.optimum);
    expected.sort_unstable();
    expected.dedup();
    let mut bounds = Vec::new();
    let search = tree.search().on_event(|event| {
        if let Event::Iteration(Bound::Cost(bound)) = event {
            bounds.push(bound);
        }
        ControlFlow::Continue(())
    });
    assert!(Kind::Ida.run(search).unwrap().is_optimal());
    assert_eq!(bounds, expected);
}

#[test]
fn memory_grows_with_depth_only() {
    for (kind, depth) in Kind::ALL.into_iter().zip([14, 13, 12]) {
        let stats = kind.run(tree((2 << depth) - 1, || 1).search()).unwrap().stats;
        assert!((2 * depth - 1..=2 * depth + 1).contains(&stats.peak_nodes), "{stats:?}");
        assert!((depth..=depth + 1).contains(&stats.peak_frontier), "{stats:?}");
    }
}

/// The tree makes the search drop its check for cycles before it meets any.
#[test]
fn cycles_that_are_met_late_still_end() {
    for cost in [0.0, 1e-9, 1.0] {
        let mut graph = tree((1 << 13) - 1, || 1.0);
        let leaves = graph.edges.len() - 5..graph.edges.len();
        for leaf in leaves.clone() {
            graph.edges[leaf].extend(leaves.clone().map(|other| (other, cost)));
        }
        graph.goals.clear();
        for kind in Kind::ALL {
            let outcome = kind.run(graph.search().limits(Limits::default().expansions(500_000)));
            assert_eq!(outcome.unwrap().status, Status::NoSolution, "{kind:?}, {cost}");
        }
    }
}
