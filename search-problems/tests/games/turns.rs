//! Turn costs, and the fewest turns.

use search_core::travel::Traveller;
use search_core::{Fixed, Limits, Replanner, Search, Searcher, Status};
use search_problems::grid::{Cell, CellChange, ChangingGrid, FewestTurns, Grid, Moves, Solver};

use crate::world::{ONE, Table, any_world, dijkstra, for_worlds};

/// The least pair of the cost with so much for each turn, and the number of turns.
fn optimum(table: &Table, starts: &[Cell], goals: &[Cell], each: u64) -> Option<(u64, u64)> {
    let steps = |(cell, heading): (Cell, Option<[i16; 2]>), (g, turns): (u64, u64)| {
        let step = |(next, cost, bearing)| {
            let turn = u64::from(heading.is_some_and(|it| it != bearing));
            ((next, Some(bearing)), (g + cost + each * turn, turns + turn))
        };
        table.steps(cell).into_iter().map(step).collect()
    };
    dijkstra(starts.iter().map(|&it| ((it, None), (0, 0))), steps, |(cell, _)| {
        goals.contains(&cell)
    })
}

#[test]
fn turn_costs_give_the_oracles_cost() {
    let mut replanner = Replanner::new();
    for_worlds(120, any_world, |rng, _, grid, table| {
        let (starts, goals, halves) =
            (table.ends(rng), table.ends(rng), rng.choice([0, 1, 5, 40]).unwrap());
        let problem = &grid
            .problem(starts.clone(), goals.clone())
            .unwrap()
            .turns(halves as f64 / 2.0)
            .unwrap();
        let (each, search) =
            (halves * ONE / 2, || Search::new(problem).heuristic(problem.heuristic()));
        let cost = optimum(table, &starts, &goals, each).map(|it| it.0);
        for outcome in
            [search().run(Solver), search().run(Searcher::astar()), search().run(&mut replanner)]
        {
            let outcome = outcome.unwrap();
            assert_eq!(
                (outcome.cost().map(Fixed::billionths), outcome.is_optimal()),
                (cost, cost.is_some())
            );
            let walked = outcome
                .solution()
                .map(|it| table.walk(&Vec::from_iter(it.states.iter().map(|it| it.cell))));
            assert_eq!(walked.map(|(cost, turns)| cost + each * turns), cost);
        }
    });
}

#[test]
fn a_replanner_follows_changes_and_another_turn_cost() {
    for seed in 0..40 {
        let (rng, mut replanner) = (&mut fastrand::Rng::with_seed(seed), Replanner::new());
        let mut world = any_world(rng);
        let goals = world.positions(1).ends(rng);
        for each in [3, 3, 3, 3, 0, 0] {
            let (table, grid) = (&world.positions(1), &world.grid);
            let starts = table.ends(rng);
            if let Ok(problem) = grid.problem(starts.clone(), goals.clone()) {
                let problem = &problem.turns(each as f64).unwrap();
                let outcome = Search::new(problem)
                    .heuristic(problem.heuristic())
                    .run(&mut replanner)
                    .unwrap();
                let cost = optimum(table, &starts, &goals, each * ONE).map(|it| it.0);
                assert_eq!(outcome.cost().map(Fixed::billionths), cost);
            }
            world.change(rng);
        }
    }
}

#[test]
fn no_cheapest_path_has_fewer_turns() {
    for_worlds(200, any_world, |rng, _, grid, table| {
        let (starts, goals) = (table.ends(rng), table.ends(rng));
        let (problem, best) = (
            &grid.problem(starts.clone(), goals.clone()).unwrap(),
            optimum(table, &starts, &goals, 0),
        );
        let outcome = Search::new(problem).run(FewestTurns).unwrap();
        assert_eq!(outcome.solution().map(|path| table.walk(&path.states)), best);
        assert_eq!(
            outcome.solution().and_then(|path| path.replay(problem)).as_ref(),
            outcome.solution()
        );
        assert_eq!(outcome.is_optimal(), best.is_some());
        // A limit never leaves a path with more turns.
        let limited = Search::new(problem)
            .limits(Limits::default().expansions(rng.u64(..40)))
            .run(FewestTurns);
        let status = limited.unwrap().status;
        assert!(matches!(status, Status::Stopped(_)) || status == outcome.status);
    });
}

#[test]
fn a_traveller_pays_for_the_turns_of_a_detour() {
    let (grid, wall) =
        (Grid::new(6, 2, Moves::Four).unwrap(), [CellChange::wall(2, Cell::new(3, 0))]);
    let world = ChangingGrid::new(grid, [Cell::new(0, 0)], [Cell::new(5, 0)], wall).unwrap();
    let walk = Traveller::new().walk(&mut world.turns(10.0).unwrap()).unwrap();
    assert_eq!(walk.outcome.cost(), Some(Fixed::from_billionths(37 * ONE)));
}
