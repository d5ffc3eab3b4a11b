//! Each step of a walk begins a cheapest path by what is known.

use std::collections::BTreeMap;
use std::fmt::{Debug, Write};

use fastrand::Rng;
use search_core::travel::{Cause, Environment, Traveller, Walk};
use search_core::{Cost, Limits, Problem, Reason, Searcher, Status};
use search_problems::graph::{AnyGraph, ArcId, Builder, ChangingGraph, Direction, Graph, Node};
use search_problems::grid::{Cell, CellChange, ChangingGrid, Grid, Map, Moves};

use crate::{free_cell, neighbours, random_cell, random_grid};

type Arcs<S> = Vec<(S, S, f64)>;

/// The cost from each state to a goal, by Bellman and Ford.
fn costs_to_go<S: Ord + Copy>(arcs: &Arcs<S>, goals: &[S]) -> BTreeMap<S, f64> {
    let mut costs = BTreeMap::from_iter(goals.iter().map(|&goal| (goal, 0.0)));
    loop {
        let before = costs.clone();
        for &(from, to, cost) in arcs {
            if let Some(sum) = costs.get(&to).map(|rest| rest + cost) {
                costs.entry(from).and_modify(|it| *it = sum.min(*it)).or_insert(sum);
            }
        }
        if costs == before {
            return costs;
        }
    }
}

/// Holds both planners to `known(way so far)`, and gives the number of plans given up.
fn check<E: Environment<State: Ord + Copy + Debug> + Clone>(
    world: &E,
    [starts, goals]: [&[E::State]; 2],
    scale: f64,
    known: impl Fn(&[E::State]) -> Arcs<E::State>,
) -> usize {
    let check = |traveller: Traveller<_, _, _>| {
        let Walk { outcome, replans, are_plans_optimal, .. } =
            traveller.walk(&mut world.clone()).unwrap();
        let way = outcome.solution().or(outcome.partial.as_ref()).unwrap();
        let (states, mut paid) = (&way.states, 0.0);
        assert!(are_plans_optimal && starts.contains(&states[0]));
        for (step, pair) in states.windows(2).enumerate() {
            let arcs = known(&states[..=step]);
            let costs = costs_to_go(&arcs, goals);
            let taken = arcs.iter().filter(|arc| [arc.0, arc.1] == pair);
            let cost = taken.map(|arc| arc.2).reduce(f64::min).unwrap();
            let choices = if step == 0 { starts } else { &pair[..1] };
            let least =
                choices.iter().filter_map(|it| costs.get(it).copied()).fold(f64::MAX, f64::min);
            assert!((cost + costs[&pair[1]] - least).abs() < 1e-6, "step {step} of {states:?}");
            paid += cost;
        }
        assert!((paid - way.cost.to_f64() / scale).abs() < 1e-6);
        let (end, costs) = (states.last().unwrap(), costs_to_go(&known(states), goals));
        assert!(if outcome.solution().is_some() {
            goals.contains(end)
        } else {
            !costs.contains_key(end)
        });
        assert!(replans.iter().all(|it| it.given_up[0] == states[it.step]));
        assert!(replans.is_empty() || !outcome.is_optimal());
        replans.len()
    };
    check(Traveller::new()) + check(Traveller::with(Searcher::astar()))
}

#[test]
fn on_grids_that_change_or_are_unknown() {
    let mut replans = 0;
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let mut grid = random_grid(random, 11, 8);
        let prices = [None, None, Some(1.0), Some(3.0), Some(0.25)];
        for _ in 0..seed % 2 * 15 {
            grid.set_price(random_cell(random, &grid), prices[random.usize(2..5)].unwrap())
                .unwrap();
        }
        let [starts, goals] = [(); 2]
            .map(|()| Vec::from_iter((0..random.u8(1..3)).map(|_| free_cell(random, &mut grid))));
        let count = random.usize(..3) * 40;
        let event = |_| (random.usize(..15), random_cell(random, &grid), prices[random.usize(..5)]);
        let events = Vec::from_iter((0..count).map(event));
        let changes = events.iter().map(|&(step, cell, price)| match price {
            Some(price) => CellChange::price(step, cell, price).unwrap(),
            None => CellChange::wall(step, cell),
        });
        let radius = [None, Some(1), Some(2), Some(20)][random.usize(..4)];
        let world =
            ChangingGrid::new(grid.clone(), starts.clone(), goals.clone(), changes).unwrap();
        let world = radius.into_iter().try_fold(world, ChangingGrid::sensing).unwrap();

        let known = |way: &[Cell]| {
            let believed = |cell: Cell| {
                let is_near = |at: &Cell| {
                    radius.is_none_or(|it| at.x.abs_diff(cell.x).max(at.y.abs_diff(cell.y)) <= it)
                };
                let sees = |&step: &usize| {
                    if step == 0 { starts.iter().any(is_near) } else { is_near(&way[step]) }
                };
                let Some(seen) = (0..way.len()).rfind(sees) else { return Some(1.0) };
                let latest =
                    events.iter().filter(|it| it.1 == cell && it.0 <= seen).max_by_key(|it| it.0);
                latest.map_or(grid.price(cell).map(Cost::to_f64), |it| it.2)
            };
            let cells = (0..11).flat_map(|x| (0..8).map(move |y| Cell::new(x, y)));
            let prices =
                BTreeMap::from_iter(cells.clone().filter_map(|it| Some((it, believed(it)?))));
            let length = |a: Cell, b: Cell| match grid.moves() {
                Moves::Six => 1.0,
                _ => f64::from(a.x.abs_diff(b.x) + a.y.abs_diff(b.y)).sqrt(),
            };
            let from = |cell| {
                let next = neighbours(grid.moves(), cell, |it| prices.contains_key(&it));
                Vec::from_iter(
                    next.into_iter().map(|it| (cell, it, length(cell, it) * prices[&it])),
                )
            };
            cells.flat_map(from).collect()
        };
        replans += check(&world, [&starts, &goals], 1.0, known);
    }
    assert!(replans > 200, "{replans}");
}

#[test]
fn on_graphs_whatever_the_estimates() {
    let mut replans = 0;
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let arc = |at: u32| {
            (at / 3, (at / 3 + [1, 2, 19][at as usize % 3]) % 20, f64::from(random.u8(..9)))
        };
        let arcs = Vec::from_iter((0..60).map(arc));
        let text = String::from_iter(arcs.iter().map(|(a, b, cost)| format!("n{a},n{b},{cost}\n")));
        let mut file = AnyGraph::parse(&text, Direction::Directed).unwrap();
        let (mut table, mut events) = (String::new(), Vec::new());
        for _ in 0..random.u8(..60) {
            let (step, (a, b, _)) = (random.usize(..8), arcs[random.usize(..60)]);
            let cost = [None, Some(0.125), Some(2.0), Some(30.5)][random.usize(..4)];
            writeln!(
                table,
                "{step},n{a},n{b},{}",
                cost.map_or("Closed".into(), |it| it.to_string())
            )
            .unwrap();
            events.push((step, a, b, cost));
        }
        let changes = file.parse_changes(&table, Direction::Directed).unwrap();
        let AnyGraph::Exact(graph) = file else { panic!() };
        let node = |at: u32| Graph::node(&graph, &format!("n{at}")).unwrap();
        let (starts, goals) =
            ([node(0), node(random.u32(..3))], [node(14), node(random.u32(12..16))]);
        let world = ChangingGraph::new(graph.clone(), starts, goals, changes).unwrap();
        let world = world.guided(|_| f64::from(random.u8(..40)));
        let known = |way: &[u32]| {
            let now = |&(a, b, cost): &(u32, u32, f64)| {
                let past = events.iter().filter(|it| (it.1, it.2) == (a, b) && it.0 < way.len());
                Some((node(a), node(b), past.max_by_key(|it| it.0).map_or(Some(cost), |it| it.3)?))
            };
            arcs.iter().filter_map(now).collect()
        };
        replans += check(&world, [&starts, &goals], graph.scale(), known);
    }
    assert!(replans > 200, "{replans}");
}

/// A walk along the top row of a long hall.
fn hall(changes: impl IntoIterator<Item = CellChange>) -> ChangingGrid {
    let grid = Grid::new(1000, 4, Moves::Four).unwrap();
    ChangingGrid::new(grid, [Cell::new(0, 0)], [Cell::new(999, 0)], changes).unwrap()
}

#[test]
fn changes_that_cannot_matter_cost_no_search() {
    let walls = (1..990).map(|x| CellChange::wall(x.into(), Cell::new(x + 5, 1)));
    let reopened = (9..990).map(|x| CellChange::price(x.into(), Cell::new(x - 3, 1), 1.0).unwrap());
    let walk = Traveller::new().walk(&mut hall(walls.chain(reopened))).unwrap();
    assert_eq!((walk.outcome.cost().map(Cost::to_f64), walk.searches), (Some(999.0), 1));
}

#[test]
fn limits_hold_for_the_whole_walk() {
    let walls = || {
        (1..9)
            .map(|it| CellChange::wall(usize::from(it) * 100, Cell::new(it * 100 + 5, 1 - it % 2)))
    };
    let stopped = |limits| {
        Traveller::with(Searcher::astar()).limits(limits).walk(&mut hall(walls())).unwrap().outcome
    };
    let outcome = stopped(Limits::default().expansions(1500));
    assert_eq!(
        (outcome.status, outcome.stats.expanded),
        (Status::Stopped(Reason::Expansions), 1500)
    );
    assert_eq!(outcome.partial.unwrap().actions.len(), 100);
    let outcome = stopped(Limits::default().depth(7));
    assert_eq!(
        (outcome.status, outcome.partial.unwrap().actions.len()),
        (Status::Stopped(Reason::Depth), 7)
    );
}

#[test]
fn a_walk_is_optimal_only_if_all_was_known() {
    let is_optimal =
        |mut world| Traveller::new().walk::<ChangingGrid>(&mut world).unwrap().outcome.is_optimal();
    let wall = |step| [CellChange::wall(step, Cell::new(5, 3))];
    assert!(is_optimal(hall(wall(0))) && is_optimal(hall([]).sensing(999).unwrap()));
    assert!(!is_optimal(hall(wall(5000))) && !is_optimal(hall([]).sensing(998).unwrap()));
}

#[test]
fn a_wall_on_the_goal_cuts_the_traveller_off() {
    let goal = Cell::new(999, 0);
    let walk = Traveller::new().walk(&mut hall([CellChange::wall(3, goal)])).unwrap();
    assert_eq!(walk.outcome.status, Status::NoSolution);
    assert_eq!(walk.replans[0].cause, Cause::Closed(Cell::new(998, 0), goal));
}

#[test]
fn a_boat_believes_in_water() {
    let grid = Map::parse("type octile\nheight 2\nwidth 6\nmap\nWWW.WW\nWWWWWW\n").unwrap().grid;
    let world = ChangingGrid::new(grid, [Cell::new(0, 0)], [Cell::new(5, 0)], []).unwrap();
    let outcome = Traveller::new().walk(&mut world.sensing(1).unwrap()).unwrap().outcome;
    assert!(outcome.solution().unwrap().states.contains(&Cell::new(3, 1)));
}

#[test]
fn a_closed_arc_is_not_walked_where_a_parallel_one_costs_the_same() {
    /// Of the two arcs from 1 to 2, the one with this position closes after a step.
    struct Bridges(Graph<u32>, usize);

    impl Environment for Bridges {
        type State = Node;
        type Action = ArcId;
        type Cost = u32;

        fn problem(&self) -> impl Problem<State = Node, Action = ArcId, Cost = u32> {
            self.0.problem([0], [2])
        }

        fn reveal(&mut self, steps: usize, _: &[Node]) -> bool {
            let bridge = self.0.arcs_between(1, 2).nth(self.1).unwrap();
            (steps == 1).then(|| self.0.close(bridge)).is_some()
        }
    }

    for closed in 0..2 {
        let mut builder = Builder::numbered(3);
        [0, 1, 1].into_iter().for_each(|tail| builder.arc(tail, tail + 1, 4).unwrap());
        let mut world = Bridges(builder.build(), closed);
        let path = Traveller::new().walk(&mut world).unwrap().outcome.into_solution().unwrap();
        assert_eq!(world.0.cost(path.actions[1]), Some(4));
    }
}
