//! Every plan after every random change, against Bellman and Ford's method.

mod common;

use common::graph::{Graph, Quality};
use common::oracle::{Oracle, costs_to_go};
use common::random::{self, Shape, Spread, TestCost};
use fastrand::Rng;
use search_core::{Error, Limits, Replanner, Search, Searcher, Status, from_fn};

/// Changes the steps or the goal test of a state, and gives that state.
fn change<C: TestCost>(graph: &mut Graph<C>, spread: Spread, rng: &mut Rng) -> usize {
    let (from, to) = (rng.usize(..graph.edges.len()), rng.usize(..graph.edges.len()));
    match rng.u8(..24) {
        0 if graph.goals.contains(&from) => graph.goals.retain(|&goal| goal != from),
        0 => graph.goals.push(from),
        1..10 => graph.edges[from].push((to, C::random(rng, spread))),
        10..16 => _ = graph.edges[from].pop(),
        _ => graph.edges[from].iter_mut().for_each(|edge| edge.1 = C::random(rng, spread)),
    }
    graph.revision = graph.revision.map(|revision| revision + 1);
    from
}

/// Makes the estimates admissible again. Some change, and they need not be consistent.
fn lower_estimates<C: TestCost>(graph: &mut Graph<C>) {
    let to_go = costs_to_go(graph);
    for (h, to_go) in graph.estimates.iter_mut().zip(to_go) {
        *h = h.lesser(to_go.unwrap_or(*h));
    }
}

fn plans_are_optimal<C: TestCost>(seeds: std::ops::Range<u64>) {
    let (mut plans, mut unproven, mut joined) = (0, 0, 0);
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let shape = Shape { states: 40, most_successors: 4, is_acyclic: false };
        let mut graph = random::graph::<C>(seed, shape);
        let spread = rng.choice([Spread::Narrow, Spread::Medium, Spread::Wide]).unwrap();
        (graph.revision, graph.is_indexed) = (rng.bool().then_some(0), rng.bool());
        graph.quality = Quality::Admissible;
        let limits =
            if seed % 3 == 0 { Limits::default().expansions(4) } else { Limits::default() };
        let mut replanner = Replanner::new();
        for _ in 0..40 {
            lower_estimates(&mut graph);
            let search = graph.search().limits(limits.clone()).partial(true);
            let (outcome, oracle) = (search.run(&mut replanner).unwrap(), Oracle::new(&graph));
            oracle.check(&outcome);
            assert!(outcome.stats.expanded <= limits.expansions.unwrap_or(u64::MAX));
            assert!(seed % 3 == 0 || !matches!(outcome.status, Status::Stopped(_)));
            if let Some(path) = outcome.solution() {
                assert!(oracle.is_optimum(path.cost), "seed {seed}");
                plans += 1;
                unproven += usize::from(!outcome.is_optimal());
                joined += usize::from(outcome.stats.expanded < path.actions.len() as u64);
                graph.starts = vec![path.states.get(1).copied().unwrap_or(rng.usize(..40))];
            }
            let changed =
                Vec::from_iter((0..rng.usize(..4)).map(|_| change(&mut graph, spread, rng)));
            // A caller who forgets to tell loses only time.
            if rng.u8(..20) > 0 {
                replanner.changed(changed);
            }
        }
    }
    assert!(joined > plans / 10, "{joined} of {plans}");
    assert!(unproven <= if C::IS_EXACT { 0 } else { plans / 200 }, "{unproven} of {plans}");
}

#[test]
fn every_plan_is_optimal_with_whole_costs() {
    plans_are_optimal::<u64>(0..600);
}

#[test]
fn every_plan_is_optimal_with_real_costs() {
    plans_are_optimal::<f64>(600..1200);
}

#[test]
fn tuples_are_replanned_as_from_nothing() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let step = |rng: &mut Rng| (rng.usize(..30), (rng.u32(..3), rng.u32(..9)));
        let mut edges = Vec::from_iter((0..30).map(|_| [(); 3].map(|()| step(rng))));
        let mut replanner = Replanner::new();
        for _ in 0..30 {
            let problem = from_fn([rng.usize(..5)], |&from: &usize| edges[from], |&it| it == 29);
            let expected = Search::new(&problem).run(Searcher::uniform_cost()).unwrap();
            let outcome = Search::new(&problem).run(&mut replanner).unwrap();
            assert_eq!(
                (outcome.cost(), outcome.is_optimal()),
                (expected.cost(), expected.is_optimal())
            );
            let from = rng.usize(..30);
            edges[from][rng.usize(..3)] = step(rng);
            replanner.changed([from]);
        }
    }
}

#[test]
fn a_plan_ends_although_its_only_door_changes_in_every_frame() {
    let mut replanner = Replanner::new();
    let answer = (0..100_u32).find_map(|frame| {
        let steps = |&x: &u32| [(x + 1, if x == 5 { 1 + frame % 2 } else { 1 })];
        let search = Search::new(from_fn([0], steps, |&x| x == 200));
        let outcome = search.limits(Limits::default().expansions(10)).run(replanner.changed([5]));
        outcome.unwrap().cost().map(|cost| (frame, cost))
    });
    assert_eq!(answer, Some((20, 200)));
}

#[test]
fn a_rise_that_was_not_told_is_never_walked_through() {
    let mut replanner = Replanner::new();
    for is_open in [true, false] {
        let steps = |&x: &u32| (x < 9 && (is_open || x != 5)).then_some((x + 1, 1));
        let outcome = Search::new(from_fn([0], steps, |&x| x == 9)).run(replanner.changed([]));
        assert_eq!(outcome.unwrap().cost(), is_open.then_some(9));
    }
}

#[test]
fn an_overflow_on_an_earlier_path_is_an_error() {
    let (mut replanner, line) = (Replanner::new(), |&x: &u8| (x < 3).then_some((x + 1, 100_u8)));
    let mut plan =
        |start| Search::new(from_fn([start], line, |&x| x == 3)).run(replanner.changed([]));
    assert_eq!(plan(1).unwrap().cost(), Some(200));
    assert_eq!(plan(0), Err(Error::Overflow));
}
