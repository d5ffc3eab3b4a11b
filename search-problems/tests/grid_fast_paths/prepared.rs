//! Prepared grids and their routers.

use super::*;

#[test]
fn prepared_grids_of_every_kind_match_plain_astar() {
    let mut rng = Rng::with_seed(2);
    for moves in [Moves::Four, Moves::Eight, Moves::EightCuttingCorners].repeat(50) {
        let mut grid = random_grid(&mut rng, moves);
        if rng.bool() {
            add_terrain(&mut rng, &mut grid);
        }
        check_prepared(&mut rng, &grid, 20);
    }
}

/// Checks some queries, and gives the number of nodes that they expanded.
fn check_prepared(rng: &mut Rng, grid: &Grid, queries: usize) -> u64 {
    let prepared = PreparedGrid::new(grid).unwrap();
    let mut router = prepared.router();
    let query = |_| {
        let problem = random_problem(rng, grid);
        let (starts, goals) = (Vec::from_iter(problem.starts()), Vec::from_iter(problem.goals()));
        let answer = router.route_between(&starts, &goals, &Limits::default()).unwrap();
        check(&problem, &answer);
        assert!(answer.solution().is_some() || answer.stats.expanded == 0);
        let long = Search::new(&problem).run(&mut router).unwrap();
        assert_eq!((&long.status, long.stats.expanded), (&answer.status, answer.stats.expanded));

        let stopped = router.route_between(&starts, &goals, &Limits::default().expansions(1));
        let stopped = stopped.unwrap();
        assert!(stopped.lower_bound <= answer.cost());
        assert!(stopped.stats.expanded <= 1);
        match stopped.status {
            Status::Stopped(reason) => {
                assert!(reason == Reason::Expansions && answer.stats.expanded > 1)
            }
            // The tables may join two searches that were cut short.
            Status::Solved(_) if answer.stats.expanded > 1 => {
                assert!(stopped.cost() >= answer.cost())
            }
            status => assert_eq!(status, answer.status),
        }
        // Late in a search, a limit may leave a path that is not yet the cheapest.
        for most in (0..answer.stats.expanded).rev().take(12) {
            let stopped =
                router.route_between(&starts, &goals, &Limits::default().expansions(most)).unwrap();
            assert!(stopped.lower_bound <= answer.cost() && stopped.status != Status::NoSolution);
            stopped.solution().inspect(|path| replay(&problem, &every_cell(path)));
        }
        answer.stats.expanded
    };
    (0..queries).map(query).sum()
}

/// Too many jump points for a table: scattered walls get landmarks, and corridors a hierarchy.
#[test]
fn large_prepared_grids_match_plain_astar() {
    let mut rng = Rng::with_seed(3);
    for moves in [Moves::Four, Moves::Eight, Moves::EightCuttingCorners] {
        let scattered = Grid::from_fn(110, 110, moves, |_| rng.u8(..5) > 0).unwrap();
        let corridors = Grid::from_fn(2001, 7, moves, |Cell { x, y }| match (x % 2, y % 2) {
            (1, 0) => y == x / 2 % 2 * 6 || rng.u8(..12) == 0,
            (0, _) => true,
            _ => false,
        });
        for mut grid in [scattered, corridors.unwrap()] {
            assert!(check_prepared(&mut rng, &grid, 20) > 0);
            add_terrain(&mut rng, &mut grid);
            assert!(check_prepared(&mut rng, &grid, 20) > 0);
            paint(&mut rng, &mut grid, |_, grid, cell| grid.set_water(cell).unwrap());
            check_prepared(&mut rng, &grid, 10);
        }
    }
}

/// The lists of one row hold more entries than 16 bits count.
#[test]
fn the_longest_lines_match_plain_astar() {
    let mut rng = Rng::with_seed(4);
    for (moves, is_wide) in [(Moves::Four, true), (Moves::Eight, true), (Moves::Eight, false)] {
        let [width, height] = if is_wide { [60_000, 3] } else { [3, 60_000] };
        let is_free =
            |Cell { x, y }| if is_wide { y == 1 || x % 2 == 0 } else { x == 1 || y % 2 == 0 };
        let grid = Grid::from_fn(width, height, moves, is_free).unwrap();
        let prepared = PreparedGrid::new(&grid).unwrap();
        for _ in 0..20 {
            let (near, far) = (2 * rng.u16(..29_000), 2 * rng.u16(..1000));
            let cell = |along, across| {
                if is_wide { Cell::new(along, across) } else { Cell::new(across, along) }
            };
            let problem =
                grid.problem([cell(near, rng.u16(..3))], [cell(near + far, rng.u16(..3))]).unwrap();
            check(&problem, &Search::new(&problem).run(&mut prepared.router()).unwrap());
        }
    }
}

/// Pillars in every third row and column.
fn hall() -> Grid {
    Grid::from_fn(20, 20, Moves::Eight, |cell| cell.x % 3 != 1 || cell.y % 3 != 1).unwrap()
}

#[test]
fn preparation_obeys_limits_and_reports_progress() {
    let cancel = Cancel::default();
    cancel.cancel();
    for (limits, reason) in [
        (Limits::default().time(std::time::Duration::ZERO), Reason::Time),
        (Limits::default().memory(1000), Reason::Memory),
        (Limits::default().memory(40_000), Reason::Memory),
        (Limits::default().cancel(cancel), Reason::Interrupted),
    ] {
        let error = PreparedGrid::prepare(&hall(), &limits, |_| {}).unwrap_err();
        assert_eq!(error, PrepareError::Stopped(reason));
    }
    let mut reports = Vec::new();
    PreparedGrid::prepare(&hall(), &Limits::default(), |progress| reports.push(progress)).unwrap();
    assert!(reports.is_sorted_by_key(|progress| progress.contracted));
    assert_eq!(reports.last().map(|last| (last.contracted, last.nodes)), Some((169, 169)));
}

#[test]
fn queries_on_other_threads_obey_limits_and_refuse_walls() {
    let prepared = PreparedGrid::new(&hall()).unwrap();
    let route = |to, limits| {
        let query = || prepared.router().route(Cell::new(0, 0), to, &limits);
        std::thread::scope(|scope| scope.spawn(query).join().unwrap())
    };
    let (far, none) = (Cell::new(18, 18), Limits::default);
    let best = route(far, none()).unwrap().into_solution().unwrap();
    let moves = every_cell(&best).actions.len();
    assert_eq!(route(far, none().depth(moves)).unwrap().cost(), Some(best.cost));
    assert_eq!(route(far, none().depth(moves - 1)).unwrap().status, Status::Stopped(Reason::Depth));
    assert_eq!(route(Cell::new(1, 1), none()).unwrap_err().to_string(), "1,1 is a wall");
}

#[test]
fn a_router_is_right_on_a_grid_that_has_changed_since() {
    let mut rng = Rng::with_seed(7);
    for moves in [Moves::Four, Moves::Eight, Moves::EightCuttingCorners].repeat(20) {
        let mut grid = random_grid(&mut rng, moves);
        let prepared = PreparedGrid::new(&grid).unwrap();
        let mut router = prepared.router();
        for _ in 0..8 {
            match rng.u8(..8) {
                0 => grid = random_grid(&mut rng, moves),
                1 => add_terrain(&mut rng, &mut grid),
                2 => grid.set_moves(Moves::Four),
                3..6 => grid.set_free(any_cell(&mut rng, &grid)).unwrap(),
                _ => grid.set_wall(any_cell(&mut rng, &grid)).unwrap(),
            }
            let problem = random_problem(&mut rng, &grid);
            check(&problem, &Search::new(problem.clone()).run(&mut router).unwrap());
        }
    }
}

#[test]
fn a_router_finds_a_dearer_path_within_a_depth_limit_and_gives_partial_paths() {
    let mut grid = Grid::from_fn(5, 2, Moves::Four, |cell| cell.x != 3).unwrap();
    grid.set_price(Cell::new(1, 0), 9.0).unwrap();
    let prepared = PreparedGrid::new(&grid).unwrap();
    let search = |x| Search::new(grid.problem([Cell::new(0, 0)], [Cell::new(x, 0)]).unwrap());
    for (depth, cost) in [(4, Some(4.0)), (3, Some(10.0)), (1, None)] {
        let outcome = search(2).limits(Limits::default().depth(depth)).run(prepared.router());
        assert_eq!(outcome.unwrap().cost().map(Cost::to_f64), cost);
    }
    let partial = search(4).partial(true).run(prepared.router()).unwrap().partial;
    assert_eq!(partial.unwrap().states.last(), Some(&Cell::new(2, 0)));
}

#[test]
fn a_grid_whose_longest_paths_overflow_is_prepared_all_the_same() {
    // One winding corridor of 200,000 cells, each at the highest price.
    let is_free = |Cell { x, y }| y % 2 == 0 || x == [9999, 0][usize::from(y / 2 % 2)];
    let mut grid = Grid::from_fn(10_000, 39, Moves::Four, is_free).unwrap();
    for cell in (0..39).flat_map(|y| (0..10_000).map(move |x| Cell::new(x, y))) {
        is_free(cell).then(|| grid.set_price(cell, 1e5).unwrap());
    }
    let prepared = PreparedGrid::new(&grid).unwrap();
    let to = |y| Search::new(grid.problem([Cell::new(0, 0)], [Cell::new(0, y)]).unwrap());
    assert_eq!(to(4).run(prepared.router()).unwrap().cost().map(Cost::to_f64), Some(20_002e5));
    assert_eq!(to(38).run(prepared.router()), Err(search_core::Error::Overflow));
}
