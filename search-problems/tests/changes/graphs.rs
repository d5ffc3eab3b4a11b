use fastrand::Rng;
use search_core::problem::Reversed;
use search_core::{
    Bidirectional, Cost, CostTable, Error, Halt, Limits, Outcome, Reason, Replanner, Search,
    Searcher, Status,
};
use search_problems::graph::{
    ArcId, Builder, Coordinates, CustomizableGraph, Graph, Landmarks, Node, PrepareError,
    StraightLine,
};
use search_problems::hierarchy::Hierarchy;

use crate::distances;

/// A graph, and beside it the truth about each arc: its ends, and its cost unless it is closed.
struct World<C: Cost> {
    graph: Graph<C>,
    arcs: Vec<(ArcId, Node, Node, Option<u64>)>,
    cost: fn(u64) -> C,
    highest: u64,
}

impl<C: Cost> World<C> {
    /// Mostly local arcs, with loops, parallel arcs, chains, one-way arcs and costs of zero.
    fn new(rng: &mut Rng, cost: fn(u64) -> C) -> Self {
        let (count, highest) = (rng.u32(1..120), rng.choice([2, 9, 1000]).unwrap());
        let (mut builder, reach) = (Builder::numbered(count), rng.choice([3, 12, 200]).unwrap());
        for _ in 0..rng.u32(..=3 * count) {
            let tail = rng.u32(..count);
            let head = (tail + rng.u32(..reach)) % count;
            let add = if rng.u8(..4) == 0 { Builder::arc } else { Builder::edge };
            add(&mut builder, tail, head, cost(rng.u64(..highest))).unwrap();
        }
        let graph = builder.build();
        let from = |tail| {
            graph
                .successors(tail)
                .map(move |(id, head, cost)| (id, tail, head, Some(cost.to_f64() as u64)))
        };
        let arcs = graph.nodes().flat_map(from).collect();
        Self { graph, arcs, cost, highest }
    }

    fn change(&mut self, rng: &mut Rng) {
        if rng.u8(..10) == 0 {
            let costs = Vec::from_iter(self.arcs.iter().map(|_| rng.u64(..self.highest)));
            self.arcs.iter_mut().zip(&costs).for_each(|(arc, &cost)| arc.3 = arc.3.map(|_| cost));
            return self
                .graph
                .set_costs(&Vec::from_iter(costs.into_iter().map(self.cost)))
                .unwrap();
        }
        for _ in 0..rng.usize(..5).min(self.arcs.len()) {
            let position = rng.usize(..self.arcs.len());
            let arc = &mut self.arcs[position];
            arc.3 = (rng.u8(..3) > 0).then(|| rng.u64(..self.highest));
            match arc.3 {
                Some(cost) => self.graph.set_cost(arc.0, (self.cost)(cost)).unwrap(),
                None => self.graph.close(arc.0),
            }
        }
    }

    fn optimum(&self, starts: &[Node], goals: &[Node]) -> Option<C> {
        let steps = |node| {
            self.arcs
                .iter()
                .filter(|it| it.1 == node)
                .filter_map(|it| Some((it.2, it.3?)))
                .collect()
        };
        let reached = starts.iter().flat_map(|&start| distances(start, steps));
        reached.filter(|(node, _)| goals.contains(node)).map(|it| it.1).min().map(self.cost)
    }

    #[track_caller]
    fn check(&self, [starts, goals]: [&[Node]; 2], outcome: Outcome<Node, ArcId, C>) {
        assert_eq!(outcome.cost(), self.optimum(starts, goals));
        let Some(path) = outcome.solution() else {
            return assert_eq!(outcome.status, Status::NoSolution);
        };
        assert!(outcome.is_optimal());
        assert!(starts.contains(&path.states[0]) && goals.contains(path.states.last().unwrap()));
        let steps = path.states.windows(2).zip(&path.actions).map(|(pair, arc)| {
            let (_, tail, head, cost) = self.arcs[arc.index()];
            assert_eq!(pair, [tail, head]);
            cost.expect("the arc is open")
        });
        assert_eq!((self.cost)(steps.sum()), path.cost);
    }

    fn nodes(&self, rng: &mut Rng, most: usize) -> Vec<Node> {
        (0..rng.usize(1..=most)).map(|_| rng.u32(self.graph.nodes())).collect()
    }
}

fn prepared_graphs_follow_changes<C: Cost>(seeds: std::ops::Range<u64>, cost: fn(u64) -> C) {
    for seed in seeds {
        let rng = &mut Rng::with_seed(seed);
        let mut world = World::new(rng, cost);
        let mut prepared = CustomizableGraph::new(&world.graph).unwrap();
        for _ in 0..20 {
            world.change(rng);
            if rng.u8(..5) > 0 {
                prepared.update(&world.graph).unwrap();
            }
            let (starts, goals) = (world.nodes(rng, 3), world.nodes(rng, 3));
            let problem = world.graph.problem(starts.clone(), goals.clone());
            let outcome = Search::new(problem).run(&prepared).unwrap();
            let mut states = outcome.solution().map_or(Vec::new(), |path| path.states.clone());
            states.sort_unstable();
            assert!(states.windows(2).all(|pair| pair[0] != pair[1]), "a node is repeated");
            world.check([&starts, &goals], outcome);
        }
    }
}

#[test]
fn a_hierarchy_follows_every_change() {
    prepared_graphs_follow_changes(0..200, |cost| cost as u32);
    prepared_graphs_follow_changes(200..250, |cost| cost as f64);
}

#[test]
fn costs_that_get_no_hierarchy_follow_them_too() {
    prepared_graphs_follow_changes(250..300, |cost| (cost, cost as u32));
}

#[test]
fn searches_and_estimates_follow_every_change() {
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let mut world = World::new(rng, |cost| cost);
        let positions = Coordinates(world.graph.nodes().map(|_| [rng.f64(), rng.f64()]).collect());
        let mut line = StraightLine::new(&world.graph, &positions).unwrap();
        let mut landmarks = Landmarks::new(&world.graph).unwrap();
        let (goals, mut replanners) = (world.nodes(rng, 2), [Replanner::new(), Replanner::new()]);
        for _ in 0..20 {
            world.change(rng);
            landmarks.update(&world.graph);
            line.update(&world.graph);
            let starts = world.nodes(rng, 1);
            let (problem, ends) =
                (world.graph.problem(starts.clone(), goals.clone()), [&*starts, &goals]);
            let search = || Search::new(&problem);
            let guided = || search().heuristic(landmarks.towards(goals.clone()));
            world.check(ends, guided().run(Searcher::astar()).unwrap());
            world.check(ends, guided().run(&mut replanners[0]).unwrap());
            world.check(ends, search().run(&mut replanners[1]).unwrap());
            world.check(ends, search().run(Bidirectional::uniform_cost()).unwrap());
            let backwards = Search::new(Reversed::new(&problem)).run(Searcher::uniform_cost());
            let on_reversed = world.graph.reversed().problem(goals.clone(), starts.clone());
            let on_reversed =
                Search::new(on_reversed).heuristic(landmarks.backward(starts.clone()));
            let by_line = search().heuristic(line.towards(goals.clone())).run(Searcher::astar());
            for outcome in
                [backwards, on_reversed.run(Searcher::astar()), by_line].map(Result::unwrap)
            {
                let optimum = world.optimum(&starts, &goals);
                assert_eq!((outcome.cost(), outcome.is_optimal()), (optimum, optimum.is_some()));
            }
        }
    }
}

#[test]
fn a_closed_arc_is_not_counted() {
    let mut builder = Builder::numbered(3);
    [(0, 1), (1, 2)].into_iter().try_for_each(|(a, b)| builder.edge(a, b, 1)).unwrap();
    let mut graph = builder.build();
    let generated = |graph: &Graph<_>| {
        Search::new(graph.problem([0], [2])).run(Searcher::astar()).unwrap().stats.generated
    };
    let back = graph.arcs_between(1, 0).next().unwrap();
    graph.close(back);
    assert_eq!(generated(&graph), 2);
    graph.set_cost(back, 5).unwrap();
    assert_eq!(generated(&graph), 3);
    assert!(graph.set_cost(back, -1).is_err() && graph.set_costs(&[1]).is_err());
}

#[test]
fn every_way_to_a_table_gives_the_oracles_costs() {
    let limits = &Limits::default();
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let mut world = World::new(rng, |cost| cost as u32);
        let mut prepared = CustomizableGraph::new(&world.graph).unwrap();
        world.change(rng);
        prepared.update(&world.graph).unwrap();
        let (graph, sources, targets) = (&world.graph, world.nodes(rng, 6), world.nodes(rng, 9));
        let (ends, threads) = ([&*sources, &targets], rng.usize(1..4));
        let row =
            |&from: &Node| Vec::from_iter(targets.iter().map(|&to| world.optimum(&[from], &[to])));
        let expected = Vec::from_iter(sources.iter().map(row));
        for table in [
            CostTable::new(&graph.problem([], []), ends, limits, threads),
            Hierarchy::new(graph).unwrap().table(ends, limits, threads),
            prepared.table(graph, ends, limits, threads),
        ] {
            assert_eq!(Vec::from_iter(table.unwrap().rows()), expected);
        }
    }
}

#[test]
fn an_overflow_is_never_taken_for_no_path() {
    let mut line = Builder::numbered(9);
    (0..7).try_for_each(|node| line.arc(node, node + 1, 100_u8)).unwrap();
    let (graph, limits) = (line.build(), &Limits::default());
    let (prepared, fixed) =
        (CustomizableGraph::new(&graph).unwrap(), Hierarchy::new(&graph).unwrap());
    let cost =
        |from, to| Search::new(graph.problem([from], [to])).run(&prepared).map(|it| it.cost());
    assert_eq!(
        [cost(1, 3), cost(0, 7), cost(7, 0)],
        [Ok(Some(200)), Err(Error::Overflow), Ok(None)]
    );
    let ends: [&[Node]; 2] = [&[0], &[2, 7]];
    for table in [prepared.table(&graph, ends, limits, 1), fixed.table(ends, limits, 1)] {
        assert_eq!(table.unwrap_err(), Halt::Failed(Error::Overflow));
    }
}

#[test]
fn a_graph_without_small_separators_gets_landmarks() {
    let (rng, mut builder) = (&mut Rng::with_seed(1), Builder::numbered(1500));
    (0..6000)
        .try_for_each(|_| builder.edge(rng.u32(..1500), rng.u32(..1500), rng.u32(1..99)))
        .unwrap();
    let mut graph = builder.build();
    let mut prepared = CustomizableGraph::new(&graph).unwrap();
    assert_eq!(prepared.bytes(), 128 * 1500);
    for _ in 0..20 {
        let arc = graph.successors(rng.u32(..1500)).next().unwrap().0;
        graph.set_cost(arc, 0).unwrap();
        prepared.update(&graph).unwrap();
        let problem = graph.problem([graph.arc(arc).0], [rng.u32(..1500)]);
        let [fast, plain] =
            [Search::new(&problem).run(&prepared), Search::new(&problem).run(Searcher::astar())];
        assert_eq!(fast.unwrap().cost(), plain.unwrap().cost());
    }
    let stopped = CustomizableGraph::prepare(&graph, &Limits::default().memory(9999), |_| {});
    assert_eq!(stopped.unwrap_err(), PrepareError::Stopped(Reason::Memory));
}
