//! IDA* on several threads, held to the oracle and to one thread.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fastrand::Rng;
use search_core::problem::from_sync_fn;
use search_core::run::Threads;
use search_core::{Admissible, Cost, Error, Heuristic, IdaStar, Limits, Reason, Search, Status};

use crate::common::graph::Graph;
use crate::common::oracle::Oracle;

const THREADS: usize = 4;

/// A grid with uneven costs, some of them free, and enough paths to keep the threads at work.
fn grid<C: Cost>(seed: u64, cost: impl Fn(u32) -> C) -> Graph<C> {
    let (rng, side) = (&mut Rng::with_seed(seed), 8);
    let pairs = (0..side * side).flat_map(|cell| [(cell, cell + 1), (cell, cell + side)]);
    let pairs = pairs.filter(|&(a, b)| b < side * side && (b - a == side || b % side > 0));
    let edges = pairs.flat_map(|(a, b)| [(a, b), (b, a)]).map(|(a, b)| (a, b, cost(rng.u32(0..9))));
    Graph::new(side * side, Vec::from_iter(edges))
}

fn keeps_its_promises<C: Cost>(cost: impl Fn(u32) -> C, check: impl Fn(&Graph<C>, Limits) -> u64) {
    let mut most = 0;
    for seed in 0..6 {
        let graph = grid(seed, &cost);
        let work = check(&graph, Limits::default());
        most = most.max(work);
        assert!(check(&graph, Limits::default().expansions(work * 2 / 3)) <= work * 2 / 3);
        check(&graph, Limits::default().depth(14 + seed as usize));
    }
    assert!(most > 50_000, "no search was shared");
}

macro_rules! against_the_oracle {
    ($cost:expr) => {
        keeps_its_promises($cost, |graph, limits| {
            let is_free = limits.expansions.is_none() && limits.depth.is_none();
            let outcome =
                graph.search().limits(limits).run(IdaStar::new().threads(THREADS)).unwrap();
            Oracle::new(graph).check(&outcome);
            assert!(outcome.is_optimal() || !is_free);
            outcome.stats.expanded
        })
    };
}

#[test]
fn integer_costs() {
    against_the_oracle!(u64::from);
}

#[test]
fn float_costs() {
    against_the_oracle!(|cost| f64::from(cost).sqrt());
}

#[test]
fn a_whole_tree_is_searched_once() {
    let children = |&n: &u32| (0..3).filter(move |_| n < 60_000).map(move |k| (3 * n + k, 1));
    let tree = from_sync_fn([1], children, |_| false);
    let alone = Search::new(&tree).run(IdaStar::new()).unwrap();
    let shared = Search::new(&tree).run(IdaStar::new().threads(THREADS)).unwrap();
    assert_eq!(shared.status, Status::NoSolution);
    let counts = |stats: search_core::run::Stats| (stats.expanded, stats.generated);
    assert_eq!(counts(shared.stats), counts(alone.stats));
}

#[test]
fn a_search_takes_no_thread_of_a_pool_that_is_occupied() {
    let (pool, workers) = (Arc::new(Threads::new(2)), Mutex::new(HashSet::new()));
    let children = |&n: &u32| {
        workers.lock().unwrap().insert(std::thread::current().id());
        (0..3).filter(move |_| n < 60_000).map(move |k| (3 * n + k, 1))
    };
    let tree = from_sync_fn([1], children, |_| false);
    let search = || {
        let outcome = pool.occupy(|| Search::new(&tree).run(IdaStar::new().pool(pool.clone())));
        outcome.unwrap().stats
    };
    let alone = pool.occupy(search);
    assert_eq!(workers.lock().unwrap().len(), 1);
    // Each part of a split search has a stack of its own.
    let shared = search();
    assert!(shared.expanded == alone.expanded && shared.peak_nodes > alone.peak_nodes);
}

#[test]
fn a_batch_whose_estimates_come_last_has_the_same_nodes() {
    struct Parity(bool);
    impl Heuristic<u32, (), u32> for Parity {
        fn estimate(&self, n: &u32) -> u32 {
            n % 2
        }
        fn is_admissible(&self) -> bool {
            true
        }
        fn is_prefetched(&self) -> bool {
            self.0
        }
    }
    let children = |&n: &u32| (0..3).filter(move |_| n < 60_000).map(move |k| (3 * n + k, 1));
    let tree = from_sync_fn([1], children, |_| false);
    let [eager, deferred] = [false, true].map(|is_prefetched| {
        let search = Search::new(&tree).heuristic(Parity(is_prefetched));
        let stats = search.run(IdaStar::new().batched(true)).unwrap().stats;
        (stats.expanded, stats.generated)
    });
    assert_eq!(eager, deferred);
}

#[test]
fn limits_and_errors_stop_every_thread() {
    let endless = from_sync_fn([1], |&n: &u64| [(2 * n, 1), (2 * n + 1, 1)], |_| false);
    let within =
        |limits| Search::new(&endless).limits(limits).run(IdaStar::new().threads(THREADS)).unwrap();
    let counted = within(Limits::default().expansions(123_456));
    assert_eq!(
        (counted.status, counted.stats.expanded),
        (Status::Stopped(Reason::Expansions), 123_456)
    );
    let timed = within(Limits::default().time(Duration::from_millis(50)));
    assert_eq!(timed.status, Status::Stopped(Reason::Time));
    let faulty = Admissible(|&n: &u64| if n == 120_000 { -1 } else { 0 });
    let failed = Search::new(&endless).heuristic(faulty).run(IdaStar::new().threads(THREADS));
    assert_eq!(failed.unwrap_err(), Error::InvalidEstimate(-1.0));
}

#[test]
fn a_heuristic_for_another_goal_proves_nothing() {
    let line = from_sync_fn([0], |&x: &i32| [(x - 1, 1), (x + 1, 1)], |&x| x == 7);
    let search = Search::new(line).heuristic(Admissible(|&x: &i32| (9 - x).abs()));
    let outcome = search.run(IdaStar::new().threads(THREADS)).unwrap();
    assert_eq!((outcome.cost(), outcome.lower_bound), (Some(7), None));
}
