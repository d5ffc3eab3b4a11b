//! Overflows, saturated estimates, floats and tuples.

use std::time::Duration;

use fastrand::Rng;
use search_core::{
    Cost, Count, Error, Halt, IdaStar, Limits, Rbfs, Search, Searcher, SmaStar, Status, from_fn,
};

use crate::common::graph::{Graph, Quality};
use crate::common::oracle::Oracle;
use crate::common::random::{self, Shape};
use crate::{complete, optimal};

const SHAPE: Shape = Shape { states: 9, most_successors: 4, is_acyclic: false };

/// `graph` with other costs, and no estimates.
fn priced<C: Cost>(graph: &Graph<u64>, mut cost: impl FnMut() -> C) -> Graph<C> {
    let arcs =
        graph.edges.iter().enumerate().flat_map(|(from, it)| it.iter().map(move |to| (from, to.0)));
    let priced = Graph::new(graph.edges.len(), arcs.map(|(from, to)| (from, to, cost())));
    Graph { starts: graph.starts.clone(), goals: graph.goals.clone(), ..priced }
}

#[test]
fn an_overflow_is_an_error_only_if_no_solution_fits() {
    let mut seen = [0; 3];
    for seed in 0..1500 {
        let graph = random::graph::<u64>(seed, SHAPE);
        let costs = |rng: &mut Rng| rng.choice([1, 40, 90, 130, 200, u8::MAX]).unwrap();
        let [mut one, mut other] = [seed; 2].map(Rng::with_seed);
        let (narrow, wide) =
            (priced(&graph, || costs(&mut one)), priced(&graph, || u64::from(costs(&mut other))));
        let optimum = Oracle::new(&wide).optimum;
        let fitting = optimum.and_then(|it| u8::try_from(it).ok());
        seen[usize::from(optimum.is_some()) + usize::from(fitting.is_some())] += 1;
        for (name, strategy) in optimal() {
            match (narrow.search().run(strategy), optimum) {
                (Ok(outcome), Some(_)) => {
                    assert!(outcome.is_optimal() && outcome.cost() == fitting, "{name}, {seed}")
                }
                (Ok(outcome), None) => assert_eq!(outcome.status, Status::NoSolution),
                (Err(error), _) => {
                    assert!(error == Error::Overflow && fitting.is_none(), "{name}, {seed}")
                }
            }
        }
        for (name, strategy) in complete() {
            let Ok(outcome) = narrow.search().run(strategy) else { continue };
            assert!(optimum.is_none() || outcome.status != Status::NoSolution, "{name}, {seed}");
            assert!(!outcome.is_optimal() || outcome.cost() == fitting, "{name}, {seed}");
        }
        let expected = wide.search().cheapest_paths().map(|path| u8::try_from(path.unwrap().cost));
        let expected = Vec::from_iter(expected.map_while(Result::ok));
        let listed =
            Vec::from_iter(narrow.search().cheapest_paths().map(|path| path.map(|it| it.cost)));
        assert!(listed.iter().flatten().eq(&expected), "{seed}");
        let is_whole = expected.len() == wide.search().cheapest_paths().count();
        assert!(is_whole || listed.last() == Some(&Err(Halt::Failed(Error::Overflow))), "{seed}");
        if fitting.is_some() {
            assert_eq!(
                narrow.search().optimal_solutions().total(),
                wide.search().optimal_solutions().total()
            );
        }
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn the_step_back_may_overflow_where_there_is_no_solution() {
    let graph = Graph::new(3, [(0, 1, 200_u8), (1, 0, 200)]);
    for (name, strategy) in complete() {
        assert_eq!(
            graph.search().run(strategy).map(|it| it.status),
            Ok(Status::NoSolution),
            "{name}"
        );
    }
    assert_eq!(Search::new(&graph).reach(u8::MAX).unwrap().iter().len(), 2);
}

#[test]
fn an_estimate_that_saturates_hides_no_solution_unless_it_is_vouched_for() {
    let mut graph = Graph::new(4, [(0, 1, 1_u8), (1, 3, 1), (0, 2, 5), (2, 3, 5)]);
    graph.quality = Quality::Arbitrary;
    for estimates in [[255, 255, 255, 0], [0, 255, 0, 0], [255; 4]] {
        graph.estimates = estimates.into();
        for (name, strategy) in complete() {
            let outcome = graph.search().run(strategy).unwrap();
            assert!(outcome.cost().is_some(), "{name}");
            assert!(outcome.lower_bound.is_none_or(|bound| bound <= 2), "{name}");
        }
        assert_eq!(graph.search().cheapest_paths().count(), 2);
    }
    graph.quality = Quality::Admissible;
    assert_eq!(graph.search().run(Searcher::astar()).unwrap().status, Status::NoSolution);
}

fn compares_exact_sums_exactly<C: Cost>(unit: f64, large: f64) {
    let cost = |units: f64| C::from_f64(units * unit);
    // The cheaper path also comes to state 2 after that is closed.
    let edges = [(0, 2, large + 3.0), (0, 1, 1.0), (1, 2, large - 1.0), (2, 3, 1.0)];
    let mut graph = Graph::new(4, edges.map(|(from, to, units)| (from, to, cost(units))));
    let optimum = Some(cost(large + 1.0));
    for (name, strategy) in complete() {
        let outcome = graph.search().run(strategy).unwrap();
        assert!(outcome.lower_bound <= optimum, "{name}");
        assert!(!outcome.is_optimal() || outcome.cost() == optimum, "{name}");
    }
    assert_eq!(graph.search().optimal_solutions().total(), Ok(Count::Exactly(1)));
    (graph.estimates[1], graph.quality) = (cost(large), Quality::Admissible);
    for (name, strategy) in optimal() {
        assert_eq!(graph.search().run(strategy).unwrap().cost(), optimum, "{name}");
    }
}

#[test]
fn exact_sums_of_floats_are_compared_exactly() {
    for unit in [1.0, 0.25, 1.0 / 1048576.0] {
        compares_exact_sums_exactly::<f32>(unit, 1e7);
        compares_exact_sums_exactly::<f64>(unit, 1e15);
    }
}

#[test]
fn sums_that_differ_by_rounding_tie() {
    let graph = Graph::new(3, [(0, 1, 0.1), (1, 2, 0.7), (0, 2, 0.8)]);
    assert_eq!(graph.search().optimal_solutions().total(), Ok(Count::Exactly(2)));
}

macro_rules! crosses_empty_grids {
    ($float:ty) => {
        for goal @ (width, height) in [(59_i32, 24_i32), (25, 60), (600, 250), (2000, 1500)] {
            let diagonal = (2.0 as $float).sqrt();
            let steps = |&(x, y): &(i32, i32)| {
                let moves = [(-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)];
                moves.map(|(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { 1.0 } else { diagonal }))
            };
            let octile = |&(x, y): &(i32, i32)| {
                let (dx, dy) = ((width - x).abs() as $float, (height - y).abs() as $float);
                dx.max(dy) + (diagonal - 1.0) * dx.min(dy)
            };
            let problem = from_fn([(0, 0)], steps, |&cell| cell == goal);
            let limits = Limits::default().expansions(3 * width.max(height) as u64);
            let search = || Search::new(&problem).admissible(octile).limits(limits.clone());
            let outcomes = [
                search().run(IdaStar::new()),
                search().run(Rbfs::new()),
                search().run(SmaStar::default()),
            ];
            for outcome in outcomes.map(Result::unwrap) {
                assert!(outcome.is_optimal(), "{goal:?}: {:?}", outcome.stats);
                assert_eq!(outcome.solution().unwrap().actions.len() as i32, width.max(height));
            }
        }
    };
}

#[test]
fn rounding_does_not_hold_up_the_searches_in_little_memory() {
    crosses_empty_grids!(f32);
    crosses_empty_grids!(f64);
}

/// Holds costs of type `C` to whole numbers that `convert` maps to them in order.
fn agrees_with_whole_numbers<C: Cost>(draw: fn(&mut Rng) -> u64, convert: fn(u64) -> C) {
    for seed in 0..400 {
        let (graph, [mut one, mut other]) =
            (random::graph::<u64>(seed, SHAPE), [seed; 2].map(Rng::with_seed));
        let (whole, mut converted) =
            (priced(&graph, || draw(&mut one)), priced(&graph, || convert(draw(&mut other))));
        let to_go = crate::common::oracle::costs_to_go(&whole).into_iter();
        converted.estimates =
            to_go.map(|it| convert(it.filter(|_| one.bool()).unwrap_or(0))).collect();
        let optimum = Oracle::new(&whole).optimum.map(convert);
        for (name, strategy) in optimal() {
            let outcome = converted.search().run(strategy).unwrap();
            assert_eq!(
                (outcome.cost(), outcome.is_optimal()),
                (optimum, optimum.is_some()),
                "{name}, {seed}"
            );
        }
        let by_name = converted.search().run(Searcher::astar().ties_by(|&state| state));
        assert_eq!(by_name.unwrap().cost(), optimum);
        let expected = whole.search().cheapest_paths().take(6).map(|it| convert(it.unwrap().cost));
        assert!(
            converted.search().cheapest_paths().take(6).map(|it| it.unwrap().cost).eq(expected)
        );
        assert_eq!(
            converted.search().optimal_solutions().total(),
            whole.search().optimal_solutions().total()
        );
    }
}

#[test]
fn tuples_durations_and_wide_integers_are_costs() {
    let pair = |rng: &mut Rng| rng.u64(..3) << 32 | rng.u64(..9);
    agrees_with_whole_numbers(pair, |it| ((it >> 32) as u32, it as u32));
    agrees_with_whole_numbers(pair, |it| ((it >> 32) as f64, i64::from(it as u32) << 40));
    let triple = |rng: &mut Rng| rng.u64(..2) << 32 | rng.u64(..2) << 16 | rng.u64(..9);
    agrees_with_whole_numbers(triple, |it| ((it >> 32) as usize, (it >> 16) as u8, it as u16));
    agrees_with_whole_numbers(pair, Duration::from_nanos);
    agrees_with_whole_numbers(pair, |it| u128::from(it) << 70);
}

#[test]
fn a_later_member_that_overflows_or_is_negative_proves_nothing() {
    let graph = Graph::new(3, [(0, 1, (1_u32, 200_u8)), (1, 2, (1, 200)), (0, 2, (5, 0))]);
    for (name, strategy) in complete() {
        assert!(!graph.search().run(strategy).is_ok_and(|it| it.is_optimal()), "{name}");
    }
    assert!(graph.search().optimal_solutions().total().is_err());
    let negative = Graph::chain(1, (1, -1));
    assert!(matches!(negative.search().run(Searcher::astar()), Err(Error::InvalidCost(_))));
}

#[test]
fn rounding_on_one_path_excuses_no_other() {
    for dead_end in [1e9, 0.1_f32] {
        let arcs = [(0, 3, 10_000_004.0), (0, 1, 1.0), (1, 2, dead_end), (1, 3, 10_000_000.0)];
        let graph = Graph { goals: vec![3], ..Graph::new(4, arcs) };
        for (name, strategy) in optimal() {
            assert_eq!(graph.search().run(strategy).unwrap().cost(), Some(10_000_001.0), "{name}");
        }
        assert_eq!(graph.search().optimal_solutions().count(), 1);
    }
}

#[test]
fn a_gain_that_ends_an_overflow_leaves_no_false_proof() {
    let mut graph = Graph::new(4, [(0, 1, 1_u8), (0, 2, 100), (0, 3, 250), (1, 2, 1), (2, 3, 200)]);
    graph.estimates[1] = 201;
    for (name, strategy) in optimal() {
        let outcome = graph.search().run(strategy).unwrap();
        assert!(outcome.lower_bound <= Some(202), "{name}");
    }
}

#[test]
fn paths_that_differ_by_rounding_alone_leave_the_proof() {
    for wall in [5, 12, 18, 30] {
        let steps = |&(x, y): &(i32, i32)| {
            let step =
                move |at: i32| ((x + at % 3 - 1, y + at / 3 - 1), f64::from(2 - at % 2).sqrt());
            let is_free = move |&((x, y), _): &((i32, i32), f64)| x != 20 || y.abs() > wall;
            (0..9).filter(|&at| at != 4).map(step).filter(is_free)
        };
        let octile = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (f64::from((40 - x).abs()), f64::from(y.abs()));
            dx.max(dy) + (2_f64.sqrt() - 1.0) * dx.min(dy)
        };
        let problem = search_core::from_fn([(0, 0)], steps, |&cell| cell == (40, 0));
        let outcome =
            search_core::Search::new(problem).admissible(octile).run(Searcher::astar()).unwrap();
        let error = outcome.cost().unwrap() - 2.0 * octile(&(20, wall + 1));
        assert!(outcome.is_optimal() && error.abs() < 1e-9, "{wall}: {:?}", outcome.lower_bound);
    }
}
