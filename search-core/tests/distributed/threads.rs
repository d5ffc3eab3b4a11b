use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};

use search_core::problem::from_sync_fn;
use search_core::{Cancel, Error, HdaStar, Limits, Problem, Reason, Search, Searcher, Status};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::common::graph::{Graph, Quality};
use crate::common::oracle::Oracle;
use crate::common::random::{Shape, TestCost, graph};

pub fn random<C: TestCost>(seed: u64) -> Graph<C> {
    let states = [3, 12, 60, 250][seed as usize / 8 % 4];
    let graph = graph(seed, Shape { states, most_successors: 5, is_acyclic: false });
    Graph { is_indexed: seed.is_multiple_of(3), ..graph }
}

fn agrees<C: TestCost + Serialize + DeserializeOwned>() {
    for seed in 0..160 {
        let (graph, strategy) = (random::<C>(seed), &mut HdaStar::new(1 + seed as usize % 8));
        let (oracle, outcome) = (Oracle::new(&graph), graph.search().run(&mut *strategy).unwrap());
        oracle.check(&outcome);
        assert_eq!(outcome.solution().is_some(), oracle.optimum.is_some(), "seed {seed}");
        assert!(
            outcome.is_optimal() || oracle.optimum.is_none() || graph.quality == Quality::Arbitrary,
            "seed {seed}"
        );
        assert_eq!(
            outcome.stats.expanded,
            strategy.loads().iter().map(|it| it.expanded).sum::<u64>()
        );

        let most = outcome.stats.expanded * (seed % 5) / 5;
        let limited = graph
            .search()
            .limits(Limits::default().expansions(most))
            .partial(true)
            .run(strategy)
            .unwrap();
        oracle.check(&limited);
        assert!(limited.stats.expanded <= most);
        if let Status::Stopped(reason) = limited.status {
            assert_eq!(
                (reason, limited.stats.expanded, limited.partial.is_some()),
                (Reason::Expansions, most, true)
            );
        }
    }
}

#[test]
fn one_to_eight_workers_agree_with_the_oracle_on_whole_costs() {
    agrees::<u64>();
}

#[test]
fn and_on_real_costs() {
    agrees::<f64>();
}

/// Only a worker with 256 open nodes or more expands any while a round ends.
fn agrees_on_wide_frontiers<C: TestCost + Serialize + DeserializeOwned>() {
    let mut wide = 0;
    for seed in 0..12 {
        let graph =
            graph::<C>(seed, Shape { states: 3000, most_successors: 10, is_acyclic: false });
        let (oracle, workers) = (Oracle::new(&graph), 2 + seed as usize % 2);
        let outcome = graph.search().run(HdaStar::new(workers)).unwrap();
        oracle.check(&outcome);
        let is_proven = outcome.is_optimal() || outcome.status == Status::NoSolution;
        assert!(is_proven || graph.quality == Quality::Arbitrary, "seed {seed}");
        wide += usize::from(outcome.stats.peak_frontier > 400 * workers);

        let limits = Limits::default().memory(outcome.stats.peak_nodes * 64);
        oracle.check(
            &graph.search().limits(limits).partial(true).run(HdaStar::new(workers)).unwrap(),
        );
    }
    assert!(wide >= 3, "{wide}");
}

#[test]
fn expansions_while_a_round_ends_keep_the_proof_and_the_bound() {
    agrees_on_wide_frontiers::<u64>();
    agrees_on_wide_frontiers::<f64>();
}

#[test]
fn paths_that_differ_by_rounding_alone_leave_the_proof() {
    let steps = |&(x, y): &(i32, i32)| {
        let moves = [(-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)];
        let steps = moves.map(|(dx, dy)| ((x + dx, y + dy), f64::from(dx * dx + dy * dy).sqrt()));
        steps.into_iter().filter(|&((x, y), _)| x != 25 || y.abs() > 20)
    };
    let octile = |&(x, y): &(i32, i32)| {
        let (dx, dy) = (f64::from((40 - x).abs()), f64::from(y.abs()));
        dx.max(dy) + (2_f64.sqrt() - 1.0) * dx.min(dy)
    };
    let problem = &from_sync_fn([(0, 0)], steps, |&cell| cell == (40, 0));
    for workers in 1..=4 {
        let outcome = Search::new(problem).admissible(octile).run(HdaStar::new(workers)).unwrap();
        let error = outcome.cost().unwrap() - (6.0 + 36.0 * 2_f64.sqrt() + 4.0);
        assert!(outcome.is_optimal() && error.abs() < 1e-9, "{workers} workers: {error}");
    }
}

#[test]
fn a_start_whose_bytes_vary_is_not_lost() {
    /// The second field is no part of its identity, like the order of a hash set.
    #[derive(Clone, Eq, Serialize, Deserialize)]
    struct Tagged(u8, u64);

    impl PartialEq for Tagged {
        fn eq(&self, other: &Self) -> bool {
            self.0 == other.0
        }
    }

    impl Hash for Tagged {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            self.0.hash(hasher);
        }
    }

    struct Line(AtomicU64);

    impl Problem for Line {
        type State = Tagged;
        type Action = ();
        type Cost = u32;

        fn starts(&self) -> impl IntoIterator<Item = Tagged> {
            [Tagged(0, self.0.fetch_add(1, Ordering::Relaxed))]
        }

        fn successors(&self, state: &Tagged, mut visit: impl FnMut((), Tagged, u32)) {
            visit((), Tagged(state.0 + 1, 0), 1);
        }

        fn is_goal(&self, state: &Tagged) -> bool {
            state.0 == 3
        }
    }

    let line = &Line(AtomicU64::new(0));
    for _ in 0..30 {
        assert_eq!(Search::new(line).run(HdaStar::new(3)).unwrap().cost(), Some(3));
    }
}

#[test]
fn a_start_that_is_added_later_reopens_a_node_on_any_frontier() {
    let graph = Graph::chain(1, 5_u64);
    let rerun = graph.search().with_context(|cx| {
        let mut searcher = Searcher::breadth_first();
        searcher.begin(cx);
        while searcher.peek().is_some() {
            searcher.expand(cx);
        }
        searcher.add_start(cx, 1, 2).is_some_and(|node| searcher.peek() == Some(node))
    });
    assert!(rerun.unwrap().0);
}

#[test]
fn and_goes_before_a_node_that_was_held() {
    let graph = Graph::chain(2, 5_u64);
    let bound = graph.search().with_context(|cx| {
        let mut searcher = Searcher::astar();
        searcher.begin(cx);
        searcher.step(cx);
        searcher.peek();
        searcher.add_start(cx, 2, 1);
        searcher.lower_bound(true)
    });
    assert_eq!(bound.unwrap().0, Some(1));
}

/// A plane without end, or a goal.
pub fn plane() -> impl Problem<State = (i32, i32), Action = (), Cost = u32> + Sync {
    from_sync_fn(
        [(0, 0)],
        |&(x, y)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|it| (it, 1)),
        |_| false,
    )
}

#[test]
fn every_limit_stops_every_worker() {
    let (cancel, none) = (Cancel::default(), Limits::default);
    cancel.cancel();
    for (limits, reason) in [
        (none().memory(1 << 20), Reason::Memory),
        (none().time(std::time::Duration::from_millis(30)), Reason::Time),
        (none().cancel(cancel), Reason::Interrupted),
        (none().depth(5), Reason::Depth),
    ] {
        let outcome = Search::new(plane()).limits(limits).run(HdaStar::new(3)).unwrap();
        assert_eq!(outcome.status, Status::Stopped(reason));
        assert!(reason != Reason::Memory || (5_000..40_000).contains(&outcome.stats.peak_nodes));
    }
}

#[test]
fn the_partial_path_is_the_nearest_of_all_workers() {
    let mut graph = Graph::chain(30, 1_u64);
    (graph.goals, graph.estimates) = (vec![], (0..=30_u64).map(|it| 1 + it.abs_diff(17)).collect());
    let outcome = graph.search().partial(true).run(HdaStar::new(4)).unwrap();
    assert_eq!((outcome.status, outcome.partial.unwrap().cost), (Status::NoSolution, 17));
}

#[test]
fn a_bad_cost_or_an_overflow_on_any_worker_is_an_error() {
    for at in 100..108 {
        let line = |bad: i8| {
            let step = move |&n: &i32| [(n + 1, if n >= at { bad } else { 0 })];
            Search::new(from_sync_fn([0], step, |&n| n == 200)).run(HdaStar::new(4))
        };
        assert_eq!((line(-1), line(100)), (Err(Error::InvalidCost(-1.0)), Err(Error::Overflow)));
    }
}

#[test]
fn a_panic_on_any_worker_reaches_the_caller() {
    for at in 100..104 {
        let problem = from_sync_fn([0], |&n: &u32| [(n + 1, 1 / (at - n))], |_| false);
        let search = std::panic::AssertUnwindSafe(|| Search::new(&problem).run(HdaStar::new(3)));
        assert!(std::panic::catch_unwind(search).is_err());
    }
}

#[test]
fn a_state_that_loses_a_field_on_its_way_is_refused() {
    #[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
    struct Lossy(#[serde(skip)] u8, u8);
    let problem =
        from_sync_fn([Lossy(0, 0)], |it: &Lossy| [(Lossy(1, it.1 + 1), 1)], |it| it.1 == 9);
    assert!(matches!(Search::new(problem).run(HdaStar::new(2)), Err(Error::Inconsistent(_))));
}

#[test]
fn an_abstraction_keeps_successors_local() {
    struct Blocks<P>(P, bool);

    impl<P: Problem<State = (i32, i32), Cost = u32>> Problem for Blocks<P> {
        type State = (i32, i32);
        type Action = P::Action;
        type Cost = u32;

        fn starts(&self) -> impl IntoIterator<Item = (i32, i32)> {
            self.0.starts()
        }

        fn successors(&self, state: &(i32, i32), visit: impl FnMut(P::Action, (i32, i32), u32)) {
            self.0.successors(state, visit);
        }

        fn is_goal(&self, &state: &(i32, i32)) -> bool {
            state == (40, -40)
        }

        fn abstraction(&self, &(x, y): &(i32, i32)) -> Option<u64> {
            self.1.then_some(((x >> 3) * 1000 + (y >> 3)) as u64)
        }
    }

    let [scattered, local] = [false, true].map(|has_blocks| {
        let (problem, mut strategy) = (Blocks(plane(), has_blocks), HdaStar::new(4));
        let cost = Search::new(&problem).run(&mut strategy).unwrap().cost();
        assert_eq!(cost, Search::new(&problem).run(Searcher::uniform_cost()).unwrap().cost());
        strategy.loads().iter().map(|it| it.sent).sum::<u64>()
    });
    assert!(4 * local < scattered, "{local} and {scattered}");
}

/// These counts follow from the bytes of the states alone, so they must be the same on every platform.
#[test]
fn ownership_is_fixed() {
    let mut strategy = HdaStar::new(3);
    Graph::chain(99, 1_u64).search().run(&mut strategy).unwrap().cost().unwrap();
    assert_eq!(Vec::from_iter(strategy.loads().iter().map(|it| it.nodes)), [34, 32, 34]);
}
