//! Every strategy under every kind of limit, on graphs large enough for thousands of expansions.
//!
//! `SEEDS=5000 cargo test -p search-core --test differential` runs longer.

mod common;

use common::graph::{Edge, Graph, Quality};
use common::oracle::Oracle;
use common::random::{self, Shape, Spread, TestCost};
use fastrand::Rng;
use search_core::{
    Anytime, Beam, Bidirectional, DepthLimited, Error, IdaStar, IterativeDeepening, Limits,
    Outcome, Rbfs, Reason, SmaStar, Status,
};

/// Well past the first few samples of the depth-first cycle check.
const MOST_EXPANSIONS: u64 = 20_000;

type Answer<C> = Result<Outcome<usize, Edge, C>, Error>;

fn answers<C: TestCost>(graph: &Graph<C>, limits: &Limits) -> Vec<(&'static str, Answer<C>)> {
    let search = || graph.search().limits(limits.clone()).partial(graph.is_indexed);
    vec![
        ("dls", search().run(DepthLimited::new())),
        ("ids", search().run(IterativeDeepening::new())),
        ("ida", search().run(IdaStar::new())),
        ("rbfs", search().run(Rbfs::new())),
        ("sma", search().run(SmaStar::default())),
        ("small sma", search().run(SmaStar::new(graph.edges.len() / 3))),
        ("bidirectional", search().run(Bidirectional::astar())),
        ("beam", search().run(Beam::new(3))),
        ("anytime", search().run(Anytime::new())),
    ]
}

/// A random graph. Every other one is long and thin, so that solutions are deep.
fn graph<C: TestCost>(seed: u64, rng: &mut Rng) -> Graph<C> {
    let states = rng.choice([12, 25, 50, 120]).unwrap();
    let shape = Shape { states, most_successors: rng.usize(3..7), is_acyclic: false };
    let mut graph = random::graph::<C>(seed, shape);
    if rng.bool() {
        for (from, steps) in graph.edges.iter_mut().enumerate() {
            steps.iter_mut().for_each(|(to, _)| *to = (from + *to % 7).clamp(3, states + 2) - 3);
        }
        let estimate = |to_go: Option<C>| match to_go {
            Some(to_go) if graph.quality > Quality::Arbitrary && rng.bool() => to_go,
            Some(_) if graph.quality > Quality::Arbitrary => C::ZERO,
            _ => C::random(rng, Spread::Narrow),
        };
        graph.estimates = common::oracle::costs_to_go(&graph).into_iter().map(estimate).collect();
        graph.quality = graph.quality.min(Quality::Admissible);
    }
    Graph { is_indexed: rng.bool(), ..graph }
}

fn check<C: TestCost>(graph: &Graph<C>, limits: &Limits) {
    let oracle = Oracle::new(graph);
    let depth = limits.depth.unwrap_or(usize::MAX);
    let fits = oracle.fewest_actions.is_some_and(|fewest| fewest <= depth);
    let mut costs_within_depth = Vec::new();
    for (name, outcome) in answers(graph, limits) {
        println!("{name}");
        let outcome = outcome.unwrap();
        oracle.check(&outcome);
        assert!(Some(outcome.stats.expanded) <= limits.expansions);
        // In graph search, a cheaper way to an ancestor may lengthen the partial path.
        let partial = outcome.partial.as_ref().filter(|_| name != "bidirectional");
        let paths = outcome.solution().into_iter().chain(partial);
        paths.for_each(|path| assert!(path.actions.len() <= depth));
        let is_unhindered =
            limits.memory.is_none() && Some(outcome.stats.expanded) < limits.expansions;
        match outcome.status {
            Status::Stopped(Reason::Expansions) => assert!(!is_unhindered),
            Status::Stopped(Reason::Memory) => {
                assert!(limits.memory.is_some() || ["small sma", "beam"].contains(&name));
            }
            Status::Stopped(Reason::Depth) => {
                assert!(limits.depth.is_some());
                assert!(!fits || !is_unhindered || ["bidirectional", "small sma"].contains(&name));
            }
            Status::Stopped(reason) => panic!("stopped by {reason}"),
            Status::Solved(ref path) if is_unhindered && name == "ids" => {
                assert_eq!(Some(path.actions.len()), oracle.fewest_actions);
            }
            Status::Solved(ref path) if is_unhindered => {
                let is_exact = graph.quality > Quality::Arbitrary || name == "anytime";
                if is_exact && ["ida", "rbfs", "sma", "anytime"].contains(&name) {
                    assert!(limits.depth.is_some() || outcome.is_optimal());
                    costs_within_depth.push(path.cost);
                }
            }
            _ => {}
        }
    }
    let agree = |pair: &[C]| pair[0].is_at_most(pair[1]) && pair[1].is_at_most(pair[0]);
    assert!(costs_within_depth.windows(2).all(agree), "{costs_within_depth:?}");
}

/// Both lists hold true solutions in order, and begin with the same ones.
fn check_lists<C: TestCost>(graph: &Graph<C>, limits: &Limits) {
    let (oracle, search) = (Oracle::new(graph), || graph.search().limits(limits.clone()));
    let cheapest: Vec<_> = search().cheapest_paths().take(20).collect();
    let optimal: Vec<_> = search().optimal_solutions().take(20).collect();
    for list in [&cheapest, &optimal] {
        assert!(!list.is_empty() || oracle.optimum.is_none());
        let paths = Vec::from_iter(list.iter().flatten());
        for (place, path) in paths.iter().enumerate() {
            oracle.replay(path);
            assert!(limits.depth.is_none_or(|depth| path.actions.len() <= depth));
            assert!(place > 0 || oracle.is_optimum(path.cost));
            assert!(paths[..place].iter().all(|it| it != path && it.cost.is_at_most(path.cost)));
        }
    }
    if C::IS_EXACT && cheapest.iter().chain(&optimal).all(Result::is_ok) {
        let best = cheapest.iter().flatten().filter(|path| oracle.is_optimum(path.cost));
        assert_eq!(best.count(), optimal.len());
    }
}

fn agree_with_the_oracle<C: TestCost>() {
    let seeds = std::env::var("SEEDS").map_or(100, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let rng = &mut Rng::with_seed(!seed);
        let graph = graph::<C>(seed, rng);
        let plain = Limits::default().expansions(MOST_EXPANSIONS);
        let limited = match rng.u8(..4) {
            0 => plain.clone().expansions(rng.u64(..200)),
            1 => plain.clone().memory(rng.usize(..8000)),
            _ => plain.clone().depth(rng.usize(..16)),
        };
        for limits in [plain, limited] {
            println!("seed {seed}, {limits:?}");
            check(&graph, &limits);
            check_lists(&graph, &limits);
        }
    }
}

#[test]
fn integer_costs() {
    agree_with_the_oracle::<u64>();
}

#[test]
fn float_costs() {
    agree_with_the_oracle::<f64>();
}

#[test]
fn a_path_at_the_largest_cost_is_not_overlooked() {
    let graph = Graph::new(4, [(0, 1, 200), (1, 2, u64::MAX - 200), (2, 3, 0)]);
    for limits in [Limits::default(), Limits::default().depth(2)] {
        for (name, outcome) in answers(&graph, &limits) {
            assert_ne!(outcome.unwrap().status, Status::NoSolution, "{name}, {limits:?}");
        }
    }
    let outcome = graph.search().run(Beam::new(3).below(300)).unwrap();
    assert_eq!(outcome.status, Status::Stopped(Reason::Depth));
}
