//! Hexagons, sizes, components, flow fields and the nearest free cell.

use search_core::travel::Traveller;
use search_core::{Bidirectional, Fixed, Heuristic, Limits, Reason, Search, Searcher, Status};
use search_problems::grid::{
    Cell, CellChange, ChangingGrid, Grid, Metric, Moves, Solver, every_cell,
};

use crate::world::{any_world, for_worlds};

#[test]
fn a_size_has_the_positions_where_it_fits() {
    for_worlds(200, any_world, |_, world, grid, table| {
        for cell in world.all() {
            let free = grid.price(cell).map(|price| (grid.is_water(cell), price.billionths()));
            assert_eq!(free, table.cells.get(&cell).copied());
        }
    });
}

#[test]
fn sizes_follow_a_paste_and_other_moves() {
    let (mut grid, [from, to]) =
        (Grid::new(9, 5, Moves::Four).unwrap(), [Cell::new(0, 0), Cell::new(6, 2)]);
    let steps =
        |grid: &Grid| Some(grid.for_size(3).unwrap().path(from, to).unwrap()?.actions.len());
    assert_eq!(steps(&grid), Some(8));
    grid.set_moves(Moves::Eight);
    assert_eq!(steps(&grid), Some(6));
    grid.paste(&Grid::from_fn(1, 3, Moves::Four, |_| false).unwrap(), Cell::new(4, 0)).unwrap();
    assert_eq!(steps(&grid), None);
}

#[test]
fn what_has_no_meaning_is_refused() {
    let [squares, hexagons] =
        [Moves::Four, Moves::Six].map(|moves| Grid::new(9, 5, moves).unwrap());
    let cause = |grid: &Grid, size| grid.for_size(size).unwrap_err().to_string();
    assert_eq!(cause(&squares, 0), "no unit of size 0 fits a grid of 9 by 5");
    assert_eq!(cause(&squares, 6), "no unit of size 6 fits a grid of 9 by 5");
    assert_eq!(cause(squares.for_size(2).unwrap(), 3), "this grid is already for size 2");
    assert_eq!(cause(&hexagons, 2), "a unit of several cells needs square cells, not hexagons");
    let end = squares.for_size(2).unwrap().path(Cell::new(0, 0), Cell::new(8, 0));
    assert_eq!(end.unwrap_err().to_string(), "a unit of size 2 does not fit at 8,0");
}

#[test]
fn every_solver_finds_the_oracles_cost() {
    for_worlds(300, any_world, |rng, _, grid, table| {
        let (starts, goals) = (table.ends(rng), table.ends(rng));
        let (problem, cost) =
            (&grid.problem(starts.clone(), goals.clone()).unwrap(), table.optimum(&starts, &goals));
        let search = || Search::new(problem).heuristic(problem.heuristic());
        let mut outcomes = vec![
            search().run(Solver),
            search().run(Searcher::astar()),
            search().run(Bidirectional::astar().backward(problem.backward_heuristic())),
        ];
        #[cfg(feature = "prepared-grid")]
        if rng.u8(..3) == 0 {
            use search_problems::grid::{CustomizableGrid, PreparedGrid};
            outcomes.push(search().run(PreparedGrid::new(grid).unwrap().router()));
            outcomes.push(search().run(&CustomizableGrid::new(grid, &[]).unwrap()));
        }
        for outcome in outcomes.into_iter().map(Result::unwrap) {
            assert_eq!(outcome.cost().map(Fixed::billionths), cost);
            assert_eq!(outcome.is_optimal(), cost.is_some());
            assert_eq!(outcome.solution().map(|path| table.walk(&every_cell(path).states).0), cost);
        }
    });
}

#[test]
fn a_metric_that_claims_to_be_admissible_is() {
    use Metric::*;
    for_worlds(100, any_world, |rng, _, grid, table| {
        let goals = Vec::from_iter((0..rng.u8(..8)).flat_map(|_| table.ends(rng)));
        let (field, problem) =
            (grid.flow_field(goals.clone()).unwrap(), grid.problem([], goals).unwrap());
        for distance in
            [Manhattan, Octile, Euclidean, Chebyshev, Hexagonal].map(|it| problem.distance(it))
        {
            let distance: &dyn Heuristic<Cell, (), Fixed> = &distance;
            let holds =
                |cell: &Cell| field.cost(*cell).is_none_or(|cost| distance.estimate(cell) <= cost);
            assert!(!distance.is_admissible() || table.cells.keys().all(holds));
        }
    });
}

#[test]
fn axial_coordinates_give_the_distance_between_hexagons() {
    let (grid, from) = (Grid::new(9, 9, Moves::Six).unwrap(), Cell::new(3, 5));
    assert_eq!((from.axial(), Cell::from_axial([-1, 0])), ([1, 5], None));
    for to in (0..81).map(|it| Cell::new(it % 9, it / 9)) {
        let [q, r] = [0, 1].map(|axis| to.axial()[axis] - from.axial()[axis]);
        let steps = grid.path(from, to).unwrap().unwrap().actions.len() as i32;
        assert_eq!(
            (steps, Cell::from_axial(to.axial())),
            (q.abs().max(r.abs()).max((q + r).abs()), Some(to))
        );
    }
}

#[test]
fn components_join_what_a_path_joins() {
    for_worlds(200, any_world, |rng, _, grid, table| {
        for (from, to) in table.ends(rng).into_iter().zip(table.ends(rng)) {
            assert_eq!(
                grid.component(from) == grid.component(to),
                table.optimum(&[from], &[to]).is_some()
            );
        }
    });
}

#[test]
fn a_walled_in_goal_floods_nothing_even_after_a_change() {
    let mut grid = Grid::from_fn(300, 300, Moves::Four, |cell| cell.x != 298).unwrap();
    let run = |grid: &Grid, limits: Limits| {
        let problem = grid.problem([Cell::new(0, 0)], [Cell::new(299, 0)]).unwrap();
        let outcome = Search::new(problem).limits(limits).run(Solver).unwrap();
        (outcome.status, outcome.stats.expanded)
    };
    assert_eq!(run(&grid, Limits::default()), (Status::NoSolution, 0));
    grid.set_wall(Cell::new(5, 5)).unwrap();
    assert_eq!(run(&grid, Limits::default()), (Status::NoSolution, 600));
    assert_eq!(run(&grid, Limits::default()), (Status::NoSolution, 0));
    // The search goes on past its trial, within its own limit.
    grid.set_free(Cell::new(298, 299)).unwrap();
    assert_eq!(
        run(&grid.clone(), Limits::default().expansions(700)),
        (Status::Stopped(Reason::Expansions), 700)
    );
    assert!(
        matches!(run(&grid, Limits::default()).0, Status::Solved(path) if path.actions.len() == 897)
    );
}

#[test]
fn a_flow_field_leads_to_the_nearest_goal() {
    for_worlds(60, any_world, |rng, world, grid, table| {
        let goals = table.ends(rng);
        let field = grid.flow_field(goals.clone()).unwrap();
        for cell in world.all() {
            let cost = table.cells.get(&cell).and_then(|_| table.optimum(&[cell], &goals));
            assert_eq!(field.cost(cell).map(Fixed::billionths), cost);
            let way =
                Vec::from_iter(std::iter::successors(Some(cell), |&it| field.next(it)).take(200));
            assert_eq!(goals.contains(&way[way.len() - 1]).then(|| table.walk(&way).0), cost);
        }
    });
}

#[test]
fn no_free_cell_is_nearer_than_the_nearest() {
    for_worlds(300, any_world, |rng, _, grid, table| {
        let click = Cell::new(rng.u16(..18), rng.u16(..18));
        let centre = |Cell { x, y }| match table.moves {
            Moves::Six => [f64::from(x) + f64::from(y % 2) / 2.0, f64::from(y) * 0.75_f64.sqrt()],
            _ => [x, y].map(f64::from),
        };
        let distance = |cell| {
            let ([x, y], [u, v]) = (centre(cell), centre(click));
            ((x - u).hypot(y - v) * 1e6).round() as u64
        };
        let nearest = grid.nearest_free(click).filter(|cell| table.cells.contains_key(cell));
        assert_eq!(nearest.map(distance), table.cells.keys().copied().map(distance).min());
    });
}

#[test]
fn a_large_traveller_sees_around_all_its_cells_and_never_covers_a_wall() {
    for_worlds(100, any_world, |rng, world, grid, table| {
        let (Some(&from), Some(&to)) = (table.ends(rng).first(), table.ends(rng).first()) else {
            return;
        };
        let known = ChangingGrid::new(world.grid.clone(), [from], [to], []).unwrap();
        let mut unknown = known.for_size(grid.size()).unwrap().sensing(1).unwrap();
        let walk = Traveller::new().walk(&mut unknown).unwrap().outcome;
        assert_eq!(walk.solution().is_some(), table.optimum(&[from], &[to]).is_some());
        let way = walk.solution().or(walk.partial.as_ref()).unwrap();
        assert_eq!(table.walk(&way.states).0, way.cost.billionths());
    });
}

#[test]
fn a_large_traveller_goes_round_a_gap_that_narrows() {
    let grid =
        Grid::from_fn(9, 6, Moves::Four, |cell| cell.x != 5 || !(2..4).contains(&cell.y)).unwrap();
    let narrows = [CellChange::wall(1, Cell::new(5, 1))];
    let world = ChangingGrid::new(grid, [Cell::new(0, 0)], [Cell::new(7, 0)], narrows).unwrap();
    let walk = Traveller::new().walk(&mut world.for_size(2).unwrap()).unwrap();
    assert_eq!((walk.outcome.solution().unwrap().actions.len(), walk.replans.len()), (15, 1));
}
