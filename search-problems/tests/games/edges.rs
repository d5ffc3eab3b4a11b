//! Limits, strategies that know nothing of grids, and ends or paths that the grid no longer has.

use fastrand::Rng;
use search_core::travel::{Environment, Traveller};
use search_core::{
    Anytime, Beam, Bidirectional, Cost, Heuristic, IdaStar, Limits, Problem, Rbfs, Replanner,
    Search, Searcher, SmaStar, Status,
};
use search_problems::grid::{
    Cell, CellChange, ChangingGrid, Ends, FewestTurns, Grid, Moves, Solver,
};

use crate::world::{any_world, for_worlds};

fn any_limits(rng: &mut Rng) -> Limits {
    let limits = Limits::default().expansions(rng.choice([0, 3, 30, 300]).unwrap());
    match rng.u8(..4) {
        0 => limits.depth(rng.usize(..8)),
        1 => limits.memory(rng.usize(..20_000)),
        _ => limits,
    }
}

/// Whatever stops a strategy, its path is open and all that it claims holds of the `optimum`.
fn check_claims<P: Problem>(
    rng: &mut Rng,
    problem: &P,
    heuristic: impl Heuristic<P::State, P::Action, P::Cost> + Clone,
    optimum: Option<P::Cost>,
) {
    let (limits, wants_partial) = (any_limits(rng), rng.bool());
    let search = || {
        let search = Search::new(problem).heuristic(heuristic.clone());
        search.limits(limits.clone()).partial(wants_partial)
    };
    let mut paused = Searcher::astar();
    let outcomes = [
        search().run(Searcher::breadth_first()),
        search().run(Searcher::depth_first()),
        search().run(Searcher::greedy()),
        search().run(Searcher::weighted_astar(3.0)),
        search().run(paused.resumed()),
        search().run(paused.resumed()),
        search().run(Replanner::new()),
        search().run(IdaStar::new()),
        search().run(Rbfs::new()),
        search().run(SmaStar::new(40)),
        search().run(Beam::new(3)),
        search().run(Anytime::new()),
    ];
    let optimum = optimum.map_or(f64::INFINITY, Cost::to_f64);
    for (number, outcome) in outcomes.into_iter().map(Result::unwrap).enumerate() {
        let is_above = |cost: P::Cost| cost.to_f64() > optimum + 1e-9;
        assert!(!outcome.lower_bound.is_some_and(is_above), "{number}");
        assert!(!(outcome.is_optimal() && outcome.cost().is_some_and(is_above)), "{number}");
        assert!(!matches!(outcome.status, Status::NoSolution) || optimum.is_infinite(), "{number}");
        for path in outcome.solution().into_iter().chain(&outcome.partial) {
            assert!(path.replay(problem).is_some(), "{number}");
        }
    }
}

#[test]
fn no_strategy_claims_too_much() {
    for_worlds(60, any_world, |rng, _, grid, table| {
        let problem = grid.problem(table.ends(rng), table.ends(rng)).unwrap();
        let turns = &problem.clone().turns(rng.choice([0.0, 2.5]).unwrap()).unwrap();
        let optimum = Search::new(turns).run(Solver).unwrap().cost();
        check_claims(rng, turns, turns.heuristic(), optimum);
        if let Ok(angles) = &problem.any_angle(rng.choice([Ends::Centres, Ends::Corners]).unwrap())
        {
            let optimum = Search::new(angles).run(Solver).unwrap().cost();
            check_claims(rng, angles, angles.heuristic(), optimum);
        }
    });
}

#[test]
fn the_grids_own_strategies_keep_to_limits() {
    for_worlds(150, any_world, |rng, _, grid, table| {
        let mut ends = || if rng.u8(..9) == 0 { Vec::new() } else { table.ends(rng) };
        let (starts, goals) = (ends(), ends());
        let optimum = table.optimum(&starts, &goals);
        let (problem, limits) = (&grid.problem(starts, goals).unwrap(), any_limits(rng));
        let mut search = || Search::new(problem).limits(limits.clone()).partial(rng.bool());
        for outcome in [search().run(FewestTurns), search().run(Solver)].map(Result::unwrap) {
            assert!(Some(outcome.stats.expanded) <= limits.expansions);
            assert!(outcome.status != Status::NoSolution || optimum.is_none());
            assert!(!outcome.is_optimal() || outcome.cost().map(|it| it.billionths()) == optimum);
            for path in outcome.solution().into_iter().chain(&outcome.partial) {
                assert!(limits.depth.is_none_or(|most| path.actions.len() <= most));
            }
        }
    });
}

#[test]
fn a_partial_path_of_the_fewest_turns_keeps_to_the_depth_limit() {
    let grid = Grid::from_fn(9, 1, Moves::Four, |cell| cell.x != 7).unwrap();
    let problem = grid.problem([Cell::new(0, 0)], [Cell::new(8, 0)]).unwrap();
    let search = Search::new(problem).limits(Limits::default().depth(2)).partial(true);
    let partial = search.run(FewestTurns).unwrap().partial.unwrap();
    assert_eq!((partial.states.len(), partial.cost.to_f64()), (3, 2.0));
}

#[test]
fn a_traveller_who_pays_for_turns_goes_back_to_a_door_that_opens() {
    let grid = Grid::from_fn(12, 3, Moves::Four, |cell| cell.y != 1 || cell.x == 11).unwrap();
    let door = [CellChange::price(3, Cell::new(2, 1), 1.0).unwrap()];
    let world = ChangingGrid::new(grid, [Cell::new(2, 0)], [Cell::new(2, 2)], door).unwrap();
    let walk = Traveller::new().walk(&mut world.turns(1.0).unwrap()).unwrap();
    assert_eq!(walk.outcome.cost().map(Cost::to_f64), Some(10.0));
}

#[test]
fn a_path_may_leave_a_wall_that_has_fallen_on_an_end_but_not_enter_it() {
    for_worlds(60, any_world, |rng, _, grid, table| {
        let (starts, goals) = (table.ends(rng), table.ends(rng));
        let walls = Vec::from_iter(starts.iter().chain(&goals).copied().filter(|_| rng.bool()));
        let falls = walls.iter().map(|&cell| CellChange::wall(1, cell));
        let mut world = ChangingGrid::new(grid.clone(), starts, goals, falls).unwrap();
        world.reveal(1, &[]);
        let problem = &world.actual();
        let search = || Search::new(problem);
        let cost = search().run(Searcher::uniform_cost()).unwrap().cost();
        let mut outcomes = vec![
            search().run(Solver),
            search().run(FewestTurns),
            search().run(Bidirectional::astar()),
        ];
        #[cfg(feature = "prepared-grid")]
        {
            use search_problems::grid::{CustomizableGrid, PreparedGrid};
            outcomes.push(search().run(PreparedGrid::new(problem.grid()).unwrap().router()));
            outcomes.push(search().run(&CustomizableGrid::new(problem.grid(), &[]).unwrap()));
        }
        for (number, outcome) in outcomes.into_iter().enumerate() {
            assert_eq!(outcome.unwrap().cost(), cost, "{number}");
        }
        let field = problem.flow_field(&Limits::default()).unwrap();
        assert!(walls.iter().all(|&wall| field.cost(wall).is_none()));
    });
}

#[test]
fn smoothing_refuses_a_lone_cell_that_is_not_free() {
    let (large, cell) = (Grid::new(9, 9, Moves::Four).unwrap(), Cell::new(8, 8));
    let path = large.path(cell, cell).unwrap().unwrap();
    assert_eq!(large.smooth(&path).unwrap().states.len(), 1);
    let error = Grid::new(1, 1, Moves::Four).unwrap().smooth(&path).unwrap_err();
    assert_eq!(error.to_string(), "8,8 is outside the 1 by 1 grid");
}

#[test]
fn smoothing_a_walk_that_turns_back_leaves_no_empty_segment() {
    let grid = Grid::new(5, 1, Moves::Four).unwrap();
    let [from, to] = [Cell::new(0, 0), Cell::new(4, 0)];
    let [mut walk, back] = [(from, to), (to, from)].map(|(a, b)| grid.path(a, b).unwrap().unwrap());
    walk.states.extend(&back.states[1..]);
    walk.actions.extend(back.actions);
    let smoothed = grid.smooth(&walk).unwrap();
    assert_eq!((smoothed.states.len(), smoothed.cost), (1, 0.0));
}

#[test]
fn smoothing_refuses_a_path_whose_cost_overflows() {
    let is_free =
        |cell: Cell| cell.y.is_multiple_of(2) || cell.x == if cell.y == 1 { 65_534 } else { 0 };
    let mut grid = Grid::from_fn(65_535, 5, Moves::Four, is_free).unwrap();
    let path = grid.path(Cell::new(0, 0), Cell::new(65_534, 4)).unwrap().unwrap();
    path.states.iter().for_each(|&cell| grid.set_price(cell, 100_000.0).unwrap());
    assert_eq!(grid.smooth(&path).unwrap_err().to_string(), "the cost of the path overflows");
}

#[test]
fn the_smallest_and_the_longest_grids_have_paths() {
    for (width, height) in [(1, 1), (65_535, 1), (1, 65_535)] {
        let grid = Grid::new(width.into(), height.into(), Moves::Eight).unwrap();
        let (first, last) = (Cell::new(0, 0), Cell::new(width - 1, height - 1));
        let length = f64::from(last.x + last.y);
        assert_eq!(grid.nearest_free(Cell::new(u16::MAX, u16::MAX)), Some(last));
        for (from, to) in [(first, last), (last, first)] {
            let problem = grid.problem([from], [to]).unwrap().any_angle(Ends::Corners).unwrap();
            let costs = [
                Search::new(problem).run(Solver).unwrap().cost().unwrap(),
                grid.any_angle_path(from, to).unwrap().unwrap().cost,
                grid.smooth(&grid.path(from, to).unwrap().unwrap()).unwrap().cost,
                grid.flow_field([to]).unwrap().cost(from).unwrap().to_f64(),
            ];
            assert_eq!(costs, [length; 4]);
        }
    }
}
