//! The contraction hierarchy against plain uniform-cost search.

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use search_core::{Cancel, Cost, Error, Fixed, Limits, Outcome, Reason, Search, Searcher, Status};
use search_problems::graph::{ArcId, Builder, Graph, Node};
use search_problems::hierarchy::{Hierarchy, PrepareError};

fn graph<C: Cost>(
    nodes: u32,
    is_symmetric: bool,
    arcs: impl IntoIterator<Item = (Node, Node, u32)>,
) -> Graph<C> {
    let mut builder = Builder::numbered(nodes);
    let add = if is_symmetric { Builder::edge } else { Builder::arc };
    for (tail, head, cost) in arcs {
        add(&mut builder, tail, head, C::from_f64(cost.into())).unwrap();
    }
    builder.build()
}

/// With loops, parallel arcs, ties, free arcs and separate parts.
fn random_graph<C: Cost>(rng: &mut Rng) -> Graph<C> {
    let (nodes, costs) = (rng.u32(1..50), rng.u32(0..2)..=[1, 4, 1000][rng.usize(..3)]);
    let arcs = 0..rng.u32(..4 * nodes);
    graph(
        nodes,
        rng.bool(),
        arcs.map(|_| (rng.u32(..nodes), rng.u32(..nodes), rng.u32(costs.clone()))),
    )
}

fn lattice(side: u32, is_symmetric: bool, rng: &mut Rng) -> Graph<u32> {
    let nodes = side * side;
    let ends =
        (0..nodes).flat_map(|n| [1, side, nodes - 1, nodes - side].map(|d| (n, (n + d) % nodes)));
    graph(nodes, is_symmetric, ends.map(|(tail, head)| (tail, head, rng.u32(1..50))))
}

type Terminals<C> = [(Node, C)];

fn cheapest<C: Cost>(
    graph: &Graph<C>,
    sources: &Terminals<C>,
    targets: &Terminals<C>,
) -> Option<C> {
    let pairs =
        sources.iter().flat_map(|source| targets.iter().map(move |target| (source, target)));
    let costs = pairs.filter_map(|(&(from, before), &(to, after))| {
        let outcome = Search::new(graph.problem([from], [to])).run(Searcher::uniform_cost());
        outcome.unwrap().cost()?.plus(before)?.plus(after)
    });
    costs.reduce(C::lesser)
}

/// Checks that any path is one of the graph's, and costs what it says.
fn replay<C: Cost>(
    graph: &Graph<C>,
    [sources, targets]: [&Terminals<C>; 2],
    outcome: &Outcome<Node, ArcId, C>,
) {
    let Some(path) = outcome.solution() else { return };
    assert_eq!(path.states.len(), path.actions.len() + 1);
    let initial = |terminals: &Terminals<C>, node| {
        terminals.iter().filter(|t| t.0 == node).map(|t| t.1).reduce(C::lesser).unwrap()
    };
    let ends =
        [initial(sources, path.states[0]), initial(targets, path.states[path.actions.len()])];
    let steps = path.states.windows(2).zip(&path.actions).map(|(pair, &arc)| {
        let (tail, head, cost) = graph.arc(arc);
        assert_eq!([tail, head], pair);
        cost
    });
    let cost = steps.chain(ends).try_fold(C::ZERO, C::plus).unwrap();
    assert_eq!(cost, path.cost);
}

fn check<C: Cost>(graph: &Graph<C>, queries: usize, rng: &mut Rng) {
    let hierarchy = Hierarchy::new(graph).unwrap();
    let mut router = hierarchy.router();
    for _ in 0..queries {
        let [sources, targets] = [(); 2].map(|()| -> Vec<_> {
            let (count, dearest) = if rng.bool() { (1, 0) } else { (rng.usize(..4), 20) };
            let terminal = |_| (rng.u32(graph.nodes()), C::from_f64(rng.u8(..=dearest).into()));
            (0..count).map(terminal).collect()
        });
        let expected = cheapest(graph, &sources, &targets);
        let outcome = router.route_between(&sources, &targets, &Limits::default()).unwrap();
        assert_eq!((outcome.cost(), outcome.is_optimal()), (expected, expected.is_some()));
        assert_eq!(outcome.status == Status::NoSolution, expected.is_none());
        replay(graph, [&sources, &targets], &outcome);
        let states = outcome.solution().map_or(&[][..], |path| &path.states);
        assert_eq!(states.len(), HashSet::<&Node>::from_iter(states).len());

        let most = rng.u64(..=outcome.stats.expanded);
        let limits = Limits::default().expansions(most);
        let outcome = router.route_between(&sources, &targets, &limits).unwrap();
        replay(graph, [&sources, &targets], &outcome);
        assert!(outcome.stats.expanded <= most);
        assert!(expected.is_none() || outcome.lower_bound.is_some_and(|b| Some(b) <= expected));
        assert!(outcome.status != Status::NoSolution || expected.is_none());
    }
}

#[test]
fn random_graphs_with_every_kind_of_cost() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        check(&random_graph::<u32>(rng), 12, rng);
        check(&random_graph::<f64>(rng), 6, rng);
        check(&random_graph::<Fixed>(rng), 6, rng);
    }
}

#[test]
fn a_path_has_no_cycle_whose_cost_is_lost_in_rounding() {
    let rng = &mut Rng::with_seed(6);
    for _ in 0..100 {
        let mut builder = Builder::numbered(30);
        for _ in 0..45 {
            let cost = rng.choice([1e-20, 0.1, 1.0, 1e20]).unwrap();
            builder.edge(rng.u32(..30), rng.u32(..30), cost).unwrap();
        }
        let hierarchy = Hierarchy::<f64>::new(&builder.build()).unwrap();
        for to in 0..30 {
            let outcome = hierarchy.router().route(0, to, &Limits::default()).unwrap();
            let states = outcome.solution().map_or(&[][..], |path| &path.states);
            assert_eq!(states.len(), HashSet::<&Node>::from_iter(states).len());
        }
    }
}

#[test]
fn lattices_and_paths_longer_than_a_run() {
    let rng = &mut Rng::with_seed(1);
    for is_symmetric in [false, true] {
        check(&lattice(20, is_symmetric, rng), 60, rng);
        let ring = (0..20_000).map(|node| (node, (node + 1) % 20_000, 1));
        check(&graph::<u64>(20_000, is_symmetric, ring), 4, rng);
    }
}

#[test]
fn hubs_and_dense_graphs_stay_small() {
    let rng = &mut Rng::with_seed(2);
    for is_symmetric in [false, true] {
        let spokes = (3..3000).flat_map(|node| [(node, node % 3), (node / 7 % 3, node)]);
        let complete = (0..210).flat_map(|tail| (0..210).map(move |head| (tail, head)));
        let dense_with_fringe = complete.chain((210..400).flat_map(|n| [(n, n / 2), (n / 3, n)]));
        for (nodes, ends) in
            [(3000, Vec::from_iter(spokes)), (400, Vec::from_iter(dense_with_fringe))]
        {
            let arcs = ends.into_iter().map(|(tail, head)| (tail, head, rng.u32(1..1000)));
            let graph = graph::<u32>(nodes, is_symmetric, arcs);
            assert!(Hierarchy::new(&graph).unwrap().bytes() < 100 * graph.arc_count());
            check(&graph, 10, rng);
        }
    }
}

#[test]
fn a_cost_too_large_is_an_error_and_never_a_wrong_answer() {
    let (mut errors, mut answers) = (0, 0);
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let (nodes, is_symmetric) = (rng.u32(2..12), rng.bool());
        let arc = |_| (rng.u32(..nodes), rng.u32(..nodes), rng.u32(..150));
        let arcs: Vec<_> = (0..nodes + 2).map(arc).collect();
        let wide = graph::<u32>(nodes, is_symmetric, arcs.clone());
        let hierarchy = Hierarchy::new(&graph::<u8>(nodes, is_symmetric, arcs));
        let outcome = hierarchy.and_then(|h| Ok(h.router().route(0, 1, &Limits::default())?));
        match outcome {
            Ok(outcome) => {
                answers += 1;
                assert_eq!(outcome.cost().map(u32::from), cheapest(&wide, &[(0, 0)], &[(1, 0)]));
            }
            Err(error) => {
                errors += 1;
                assert_eq!(error, PrepareError::Cost(Error::Overflow));
            }
        }
    }
    assert!(errors > 100 && answers > 100);
}

#[test]
fn preparation_obeys_its_limits_and_reports_progress() {
    let graph = lattice(20, false, &mut Rng::with_seed(3));
    let cancel = Cancel::default();
    for (limits, reason) in [
        (Limits::default().time(Duration::ZERO), Reason::Time),
        (Limits::default().memory(100_000), Reason::Memory),
        (Limits::default().cancel(cancel.clone()), Reason::Interrupted),
    ] {
        let result = Hierarchy::prepare(&graph, &limits, |progress| {
            if reason == Reason::Interrupted && progress.contracted > 0 {
                cancel.cancel();
            }
        });
        assert_eq!(result.err(), Some(PrepareError::Stopped(reason)));
    }
    let mut counts = Vec::new();
    Hierarchy::prepare(&graph, &Limits::default(), |now| counts.push(now.contracted)).unwrap();
    assert!(counts.is_sorted() && counts.len() > 2 && counts.ends_with(&[400]));
}

#[test]
fn threads_share_it_and_queries_obey_their_limits() {
    let line = graph::<i32>(100, true, (1..100).map(|node| (node - 1, node, 2)));
    let hierarchy = &Hierarchy::new(&line).unwrap();
    std::thread::scope(|scope| {
        for (depth, cost) in [(98, None), (99, Some(198))] {
            scope.spawn(move || {
                let outcome = hierarchy.router().route(0, 99, &Limits::default().depth(depth));
                assert_eq!(outcome.unwrap().cost(), cost);
            });
        }
    });
    let negative = hierarchy.router().route_between(&[(0, -1)], &[(9, 0)], &Limits::default());
    assert_eq!(negative, Err(Error::InvalidCost(-1.0)));
    assert_eq!(Hierarchy::new(&graph::<u32>(0, true, [])).unwrap().node_count(), 0);
}

#[test]
fn a_warm_router_allocates_only_its_result() {
    let hierarchy = Hierarchy::new(&lattice(15, true, &mut Rng::with_seed(4))).unwrap();
    let mut router = hierarchy.router();
    let limits = Limits::default().cancel(Cancel::default());
    let mut query = |node| router.route_between(&[(0, 3), (1, 0)], &[(node, 0)], &limits).unwrap();
    (2..225).for_each(|node| drop(query(node)));
    let allocations = allocation_counter::measure(|| (2..225).for_each(|node| drop(query(node))));
    assert_eq!(allocations.count_total, 2 * 223);
}

#[test]
fn a_graph_with_no_hierarchy_keeps_a_core() {
    let rng = &mut Rng::with_seed(5);
    let arcs = (0..220 * 220).map(|pair| (pair / 220, pair % 220, 500 + pair % 491));
    let tails = (220..300).flat_map(|node| [(node, node - 70, 0), (node - 40, node, 7)]);
    let graph = graph::<u32>(300, false, arcs.chain(tails));
    let outcome = Hierarchy::new(&graph).unwrap().router().route(0, 219, &Limits::default());
    assert!(outcome.unwrap().stats.expanded <= 220, "only one end crosses the core");
    check(&graph, 30, rng);
}
