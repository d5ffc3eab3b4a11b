use fastrand::Rng;
use search_core::{
    CostTable, Fixed, Limits, Outcome, Problem, Replanner, Search, Searcher, Status,
};
use search_problems::grid::{
    Cell, CustomizableGrid, Direction, Grid, Moves, PreparedGrid, every_cell,
};

use crate::distances;

fn any_cell(grid: &Grid, rng: &mut Rng) -> Cell {
    Cell::new(rng.u16(..grid.width() as u16), rng.u16(..grid.height() as u16))
}

fn change(grid: &mut Grid, has_terrain: bool, rng: &mut Rng) -> Cell {
    let cell = any_cell(grid, rng);
    match rng.u8(..20) {
        0..6 => grid.set_wall(cell),
        6 => grid.set_water(cell),
        7..14 if has_terrain => {
            grid.set_price(cell, rng.choice([0.0, 0.5, 2.0, 4.0, 9.0]).unwrap())
        }
        _ => grid.set_free(cell),
    }
    .unwrap();
    cell
}

fn random_grid(size: [usize; 2], moves: Moves, has_terrain: bool, rng: &mut Rng) -> Grid {
    let mut grid = Grid::new(size[0], size[1], moves).unwrap();
    (0..size[0] * size[1]).for_each(|_| _ = change(&mut grid, has_terrain, rng));
    grid
}

fn any_grid(rng: &mut Rng) -> (Grid, bool) {
    let moves =
        rng.choice([Moves::Four, Moves::Six, Moves::Eight, Moves::EightCuttingCorners]).unwrap();
    let has_terrain = rng.bool();
    (random_grid([rng.usize(4..22), rng.usize(4..16)], moves, has_terrain, rng), has_terrain)
}

/// The same cells in a grid that has no past.
fn rebuilt(grid: &Grid) -> Grid {
    let mut new =
        Grid::from_fn(grid.width(), grid.height(), Moves::Four, |it| grid.is_free(it)).unwrap();
    for cell in (0..grid.height() as u16)
        .flat_map(|y| (0..grid.width() as u16).map(move |x| Cell::new(x, y)))
    {
        match grid.price(cell) {
            _ if grid.is_water(cell) => new.set_water(cell).unwrap(),
            Some(price) => new.set_price(cell, search_core::Cost::to_f64(price)).unwrap(),
            None => {}
        }
    }
    new.set_moves(grid.moves());
    new
}

fn optimum(grid: &Grid, start: Cell, goal: Cell) -> Option<Fixed> {
    let problem = grid.problem([], []).unwrap();
    let steps = |cell| {
        let mut steps = Vec::new();
        problem.successors(&cell, |_, next, cost| steps.push((next, cost.billionths())));
        steps
    };
    distances(start, steps).get(&goal).map(|&cost| Fixed::from_billionths(cost))
}

#[track_caller]
fn check(grid: &Grid, [start, goal]: [Cell; 2], outcome: Outcome<Cell, Direction, Fixed>) {
    assert_eq!(outcome.cost(), optimum(grid, start, goal));
    let Some(path) = outcome.solution().map(every_cell) else {
        return assert_eq!(outcome.status, Status::NoSolution);
    };
    assert!(outcome.is_optimal() && path.states.last() == Some(&goal));
    assert_eq!(path.replay(&grid.problem([start], [goal]).unwrap()), Some(path));
}

#[test]
fn a_prepared_grid_follows_every_change() {
    for seed in 0..120 {
        let rng = &mut Rng::with_seed(seed);
        let (mut grid, has_terrain) = any_grid(rng);
        let doors = Vec::from_iter((0..rng.usize(..40)).map(|_| any_cell(&grid, rng)));
        let mut prepared = CustomizableGrid::new(&grid, &doors).unwrap();
        for _ in 0..20 {
            // A grid that was prepared without terrain may get some.
            (0..rng.usize(..6))
                .for_each(|_| _ = change(&mut grid, has_terrain || seed % 4 == 0, rng));
            if rng.u8(..8) == 0 {
                let patch = random_grid([3, 4], Moves::Four, has_terrain, rng);
                let corner = any_cell(&grid, rng);
                let fits = grid.contains(Cell::new(corner.x + 2, corner.y + 3));
                assert_eq!(grid.paste(&patch, corner).is_ok(), fits);
                let last = grid.price(Cell::new(corner.x + 2, corner.y + 3));
                assert!(!fits || last == patch.price(Cell::new(2, 3)));
            }
            if rng.u8(..6) > 0 {
                prepared.update(&grid).unwrap();
            }
            let ends @ [start, goal] = [(); 2].map(|()| any_cell(&grid, rng));
            let Ok(problem) = grid.problem([start], [goal]) else { continue };
            check(&rebuilt(&grid), ends, Search::new(problem).run(&prepared).unwrap());
        }
    }
}

#[test]
fn a_traveller_needs_no_telling() {
    let mut expanded = [0; 2];
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (mut grid, has_terrain) = any_grid(rng);
        let ([mut here, goal], mut replanner) =
            ([(); 2].map(|()| any_cell(&grid, rng)), Replanner::new());
        let limits =
            if seed % 4 == 0 { Limits::default().expansions(9) } else { Limits::default() };
        for _ in 0..30 {
            (0..rng.usize(..4)).for_each(|_| _ = change(&mut grid, has_terrain, rng));
            let Ok(problem) = grid.problem([here], [goal]) else { continue };
            let search =
                || Search::new(&problem).heuristic(problem.heuristic()).limits(limits.clone());
            let outcome = search().run(&mut replanner).unwrap();
            expanded[0] += outcome.stats.expanded;
            expanded[1] += search().run(Searcher::astar()).unwrap().stats.expanded;
            if !matches!(outcome.status, Status::Stopped(_)) {
                let next = outcome.solution().and_then(|path| path.states.get(1).copied());
                check(&grid, [here, goal], outcome);
                here = next.unwrap_or_else(|| any_cell(&grid, rng));
            }
        }
    }
    assert!(expanded[0] < expanded[1], "{expanded:?}");
}

#[test]
fn tables_give_the_oracles_costs() {
    for seed in 0..40 {
        let (rng, limits) = (&mut Rng::with_seed(seed), &Limits::default());
        let (grid, _) = any_grid(rng);
        let cells =
            Vec::from_iter((0..6).map(|_| any_cell(&grid, rng)).filter(|&it| grid.is_free(it)));
        let (problem, ends) = (&grid.problem([], []).unwrap(), [&*cells; 2]);
        let row = |&from: &Cell| Vec::from_iter(cells.iter().map(|&to| optimum(&grid, from, to)));
        let prepared = PreparedGrid::new(&grid).unwrap();
        for table in
            [CostTable::new(problem, ends, limits, 2), prepared.table(problem, ends, limits, 2)]
        {
            assert_eq!(
                Vec::from_iter(table.unwrap().rows()),
                Vec::from_iter(cells.iter().map(row))
            );
        }
    }
}

#[test]
fn a_table_never_has_the_cost_of_a_path_that_is_not_proven() {
    let grid = Grid::from_fn(9, 9, Moves::Four, |cell| cell.x != 4 || cell.y == 8).unwrap();
    let problem = &grid.problem([Cell::new(0, 0)], [Cell::new(8, 0)]).unwrap();
    let table = |weight| {
        CostTable::from_pairs([1, 1], Default::default(), 1, || {
            move |_, _| {
                let search = Search::new(problem).heuristic(problem.heuristic());
                Some(search.run(Searcher::weighted_astar(weight)))
            }
        })
    };
    assert_eq!(table(1.0).unwrap().row(0), [optimum(&grid, Cell::new(0, 0), Cell::new(8, 0))]);
    assert!(table(9.0).is_err());
}
