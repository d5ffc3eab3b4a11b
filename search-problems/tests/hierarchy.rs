//! The contraction hierarchy against plain uniform-cost search.

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use search_core::{
    Bidirectional, Cancel, Cost, Error, Fixed, Limits, Outcome, Reason, Search, Searcher, Status,
};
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
fn lattices_and_paths_too_long_to_store_unpacked() {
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

/// Checks every query between the first nodes against `exact`, which gives the cost if there is a
/// path, or an error if that cost does not fit. Counts the answers, dead ends and errors.
fn check_overflows<C: Cost>(
    graph: &Graph<C>,
    exact: impl Fn(Node, Node) -> Option<Result<C, Error>>,
    counts: &mut [usize; 3],
) {
    let hierarchy = Hierarchy::new(graph).unwrap();
    let mut router = hierarchy.router();
    for (from, to) in graph.nodes().take(3).flat_map(|from| graph.nodes().map(move |to| (from, to)))
    {
        let expected = exact(from, to);
        counts[expected.as_ref().map_or(1, |cost| 2 * usize::from(cost.is_err()))] += 1;
        let short = router.route(from, to, &Limits::default());
        for result in [short, Search::new(graph.problem([from], [to])).run(&mut router)] {
            assert_eq!(result.clone().map(|outcome| outcome.cost()).transpose(), expected);
            let Ok(outcome) = result else { continue };
            assert!(outcome.is_optimal() || outcome.status == Status::NoSolution);
            replay(graph, [&[(from, C::ZERO)], &[(to, C::ZERO)]], &outcome);
        }
        for most in 0..4 {
            let Ok(outcome) = router.route(from, to, &Limits::default().expansions(most)) else {
                assert_eq!(expected, Some(Err(Error::Overflow)));
                continue;
            };
            assert!(outcome.status != Status::NoSolution || expected.is_none());
            if let Some(Ok(cost)) = expected {
                assert!(outcome.lower_bound.is_some_and(|bound| bound <= cost));
            }
        }
    }
}

/// The same arcs with each cost converted.
fn converted<C: Cost>(graph: &Graph<u64>, convert: impl Fn(u64) -> C) -> Graph<C> {
    let mut builder = Builder::numbered(graph.node_count() as u32);
    graph.arcs().for_each(|(tail, head, cost)| builder.arc(tail, head, convert(cost)).unwrap());
    builder.build()
}

fn distance(graph: &Graph<u64>, from: Node, to: Node) -> Option<u64> {
    cheapest(graph, &[(from, 0)], &[(to, 0)])
}

#[test]
fn an_overflow_is_an_error_only_if_the_answer_depends_on_it() {
    let mut counts = [[0; 3]; 3];
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let (nodes, is_symmetric) = (rng.u32(2..16), rng.bool());
        let costs = [[0, 1, 85, 170, 255], [5, 20, 40, 60, 127]][rng.usize(..2)];
        let arc = |_| (rng.u32(..nodes), rng.u32(..nodes), rng.choice(costs).unwrap());
        let wide = &graph::<u64>(nodes, is_symmetric, (0..nodes + 4).map(arc));
        let narrow =
            |from, to| Some(u8::try_from(distance(wide, from, to)?).or(Err(Error::Overflow)));
        check_overflows(&converted(wide, |cost| cost as u8), narrow, &mut counts[0]);

        // 255 becomes `u32::MAX`, and 256 the least float that is too large.
        let whole = |cost: u8| u32::from(cost) * 0x0101_0101;
        let exact = |from, to| Some(narrow(from, to)?.map(whole));
        check_overflows(&converted(wide, |cost| whole(cost as u8)), exact, &mut counts[1]);
        let float = |cost: u8| f32::from(cost) * 2_f32.powi(120);
        let exact = |from, to| Some(narrow(from, to)?.map(float));
        check_overflows(&converted(wide, |cost| float(cost as u8)), exact, &mut counts[2]);
    }
    assert!(counts.as_flattened().iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn the_costs_of_sources_and_targets_may_overflow_too() {
    let line = graph::<u8>(30, false, (1..30).map(|node| (node - 1, node, 1)));
    let hierarchy = Hierarchy::new(&line).unwrap();
    for (from, to) in (0..30).flat_map(|from| (0..30).map(move |to| (from, to))) {
        let result =
            hierarchy.router().route_between(&[(from, 120)], &[(to, 120)], &Limits::default());
        let expected =
            to.checked_sub(from).map(|steps| u8::try_from(240 + steps).or(Err(Error::Overflow)));
        assert_eq!(result.map(|outcome| outcome.cost()).transpose(), expected);
    }
}

#[test]
fn pairs_of_costs_are_compared_in_both_members() {
    let mut counts = [0; 3];
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let (nodes, is_symmetric) = (rng.u32(2..14), rng.bool());
        let arc = |_| (rng.u32(..nodes), rng.u32(..nodes), rng.u32(1..3) << 16 | rng.u32(..140));
        let wide = &graph::<u64>(nodes, is_symmetric, (0..2 * nodes).map(arc));
        let pair = |cost: u64| Some(((cost >> 16) as u32, u8::try_from(cost & 0xFFFF).ok()?));
        let graph = converted(wide, |cost| pair(cost).unwrap());
        let hierarchy = Hierarchy::new(&graph).unwrap();
        for to in graph.nodes() {
            let expected = distance(wide, 0, to).map(pair);
            let Ok(outcome) = hierarchy.router().route(0, to, &Limits::default()) else {
                counts[0] += 1;
                assert_eq!(expected, Some(None));
                continue;
            };
            replay(&graph, [&[(0, (0, 0))], &[(to, (0, 0))]], &outcome);
            assert_eq!(outcome.status == Status::NoSolution, expected.is_none());
            // A path that overflows in its second member may be cheaper, and then nothing is proven.
            counts[1 + usize::from(outcome.is_optimal())] += usize::from(expected.is_some());
            if outcome.is_optimal() || expected != Some(None) {
                assert_eq!(outcome.cost().map(Some), expected);
            }
        }
    }
    assert!(counts[0] > 30 && counts[2] > 10 * counts[1], "{counts:?}");
}

#[test]
fn exact_sums_of_floats_are_compared_exactly() {
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let arc = |_| (rng.u32(..12), rng.u32(..12), rng.u32(..2) * 1_000_000 + rng.u32(..4));
        let wide = &graph::<u64>(12, seed % 2 == 0, (0..30).map(arc));
        let exact = |from, to| Some(Ok(distance(wide, from, to)? as f32));
        check_overflows(&converted(wide, |cost| cost as f32), exact, &mut [0; 3]);
    }
}

#[test]
fn as_a_strategy_it_solves_problems_on_its_own_graph_and_on_any_other() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let own = random_graph::<u32>(rng);
        let dearer = own.arcs().map(|(tail, head, cost)| (tail, head, cost + rng.u32(..9)));
        let (dearer, other) = (graph(own.node_count() as u32, false, dearer), random_graph(rng));
        let hierarchy = Hierarchy::new(&own).unwrap();
        let mut router = hierarchy.router();
        for graph in [&own, &dearer, &other, own.reversed(), own.reversed().reversed()].repeat(3) {
            let ends = [(); 2]
                .map(|()| Vec::from_iter((0..rng.usize(..4)).map(|_| (rng.u32(graph.nodes()), 0))));
            let [starts, goals] = ends.each_ref().map(|end| end.iter().map(|&(node, _)| node));
            let outcome = Search::new(&graph.problem(starts, goals)).run(&mut router).unwrap();
            assert_eq!(outcome.cost(), cheapest(graph, &ends[0], &ends[1]));
            assert!(outcome.is_optimal() || outcome.status == Status::NoSolution);
            replay(graph, [&ends[0], &ends[1]], &outcome);
        }
    }
}

#[test]
fn as_a_strategy_it_has_limits_statistics_and_partial_paths() {
    let arcs = (1..3000).map(|node| (node - 1, node, 1)).chain([(0, 2999, 5000)]);
    let graph = graph::<u32>(3001, false, arcs);
    let hierarchy = Hierarchy::new(&graph).unwrap();
    let mut router = hierarchy.router();
    let search = |to, limits| Search::new(graph.problem([0], [to])).limits(limits);
    let best = search(2999, Limits::default()).run(&mut router).unwrap();
    let short = router.route(0, 2999, &Limits::default()).unwrap();
    assert_eq!((&best.status, best.stats.expanded), (&short.status, short.stats.expanded));
    assert!((1..100).contains(&best.stats.expanded));

    let stopped = search(2999, Limits::default().expansions(0)).run(&mut router).unwrap();
    assert_eq!(stopped.status, Status::Stopped(Reason::Expansions));
    let shallow = search(2999, Limits::default().depth(5)).run(&mut router).unwrap();
    assert_eq!((shallow.cost(), shallow.is_optimal()), (Some(5000), false));
    let apart = search(3000, Limits::default()).partial(true).run(&mut router).unwrap();
    assert_eq!((apart.status, apart.partial.unwrap().states), (Status::NoSolution, vec![0]));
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
    assert!(outcome.unwrap().stats.expanded <= 220, "the two ends cross the core between them");
    check(&graph, 30, rng);
}

/// A random graph has no separators, so contraction gives up on it.
#[test]
fn the_ends_meet_within_a_large_core() {
    let rng = &mut Rng::with_seed(6);
    for is_symmetric in [true, false] {
        let arcs = (0..6000).map(|_| (rng.u32(..600), rng.u32(..600), rng.u32(..50)));
        let graph = graph::<u32>(600, is_symmetric, arcs);
        let (hierarchy, limits) = (Hierarchy::new(&graph).unwrap(), Limits::default());
        let work = |to| hierarchy.router().route(0, to, &limits).unwrap().stats.expanded;
        let mean = (1..=50).map(work).sum::<u64>() / 50;
        assert!(mean < 100, "a query expands {mean} nodes");
        check(&graph, 40, rng);
    }
}

#[test]
fn a_core_is_about_as_cheap_to_cross_as_the_graph() {
    let rng = &mut Rng::with_seed(9);
    let arcs = (0..15_000).map(|_| (rng.u32(..1500), rng.u32(..1500), rng.u32(1..100)));
    let graph = graph::<u32>(1500, false, arcs);
    let (hierarchy, mut generated) = (Hierarchy::new(&graph).unwrap(), [0; 2]);
    for from in 0..100 {
        let search = || Search::new(graph.problem([from], [from + 100]));
        let prepared = search().run(hierarchy.router()).unwrap();
        let plain = search().run(Bidirectional::uniform_cost()).unwrap();
        assert_eq!(prepared.cost(), plain.cost());
        generated = [generated[0] + prepared.stats.generated, generated[1] + plain.stats.generated];
    }
    assert!(2 * generated[0] < 3 * generated[1], "{generated:?}");
}

/// Where all costs are equal, the nodes of one round are often each other's only witnesses.
#[test]
fn any_number_of_threads_makes_the_same_hierarchy() {
    let rng = &mut Rng::with_seed(7);
    let graph = graph::<u32>(
        900,
        true,
        lattice(30, true, rng).arcs().map(|(tail, head, _)| (tail, head, 1)),
    );
    check(&graph, 100, rng);
    let [one, all] = [1, usize::MAX].map(|threads| {
        let limits = Limits::default().threads(threads);
        let hierarchy = Hierarchy::prepare(&graph, &limits, |_| {}).unwrap();
        let route = |to| hierarchy.router().route(0, to, &limits).unwrap().into_solution();
        (hierarchy.bytes(), Vec::from_iter(graph.nodes().map(route)))
    });
    assert_eq!(one, all);
}

/// Each node of the larger side could need some thousands of shortcuts, and all are candidates at once.
#[test]
fn simulated_shortcuts_stay_within_the_memory_limit() {
    let arcs = (0..60 * 400).map(|pair| (pair % 400, 400 + pair / 400, 100 + pair % 7));
    let (graph, most) = (graph::<u32>(460, true, arcs), 6 << 20);
    let limits = Limits::default().memory(most).threads(1);
    let used = allocation_counter::measure(|| _ = Hierarchy::prepare(&graph, &limits, |_| {}));
    assert!(used.bytes_max <= 2 * most as u64, "{} bytes", used.bytes_max);
}
