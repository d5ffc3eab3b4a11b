//! Paths at any angle, against Dijkstra's algorithm on the whole visibility graph.

use fastrand::Rng;
use search_core::{Cost, Outcome, Search, Searcher};
use search_problems::grid::{Cell, Ends, Grid, Moves, Point, Segment, Solver};

use crate::world::{Table, World, dijkstra, for_worlds};

/// In half cells.
type Place = [i64; 2];

/// Whether the cells around a place, given in `parts` of a cell, are of this ground: in reading order.
fn around(table: &Table, is_water: bool, place: Place, parts: i64) -> [bool; 4] {
    let [columns, rows] = place.map(|it| [(it - 1).div_euclid(parts), it.div_euclid(parts)]);
    let is_open = |x: i64, y: i64| {
        table.cells.get(&Cell::new(x as u16, y as u16)).is_some_and(|it| it.0 == is_water)
    };
    [0, 1, 2, 3].map(|i| is_open(columns[i % 2], rows[i / 2]))
}

/// Cuts the segment at each line of the grid. No piece may lie within walls, and no cut in a diagonal gap.
/// An end in a gap must be left towards its own cell.
fn sees(table: &Table, is_water: bool, from: Place, to: Place) -> bool {
    let delta = [0, 1].map(|axis| to[axis] - from[axis]);
    let whole = 2 * delta[0].abs().max(1) * delta[1].abs().max(1);
    let mut cuts = vec![0, whole];
    for (from, delta) in from.into_iter().zip(delta) {
        let lines = (1..delta.abs()).filter(|step| (from + step) % 2 == 0);
        cuts.extend(lines.map(|step| step * whole / delta.abs()));
    }
    cuts.sort_unstable();
    cuts.dedup();
    let at = |t: i64| {
        around(table, is_water, [0, 1].map(|axis| from[axis] * whole + t * delta[axis]), 2 * whole)
    };
    let is_gap = |t| [[true, false, false, true], [false, true, true, false]].contains(&at(t));
    let may_pass = |&t: &i64| {
        let sign = if t == 0 { 1 } else { -1 };
        !is_gap(t) || (t == 0 || t == whole) && delta.iter().all(|it| it * sign >= 0)
    };
    cuts.windows(2).all(|pair| at((pair[0] + pair[1]) / 2).contains(&true))
        && cuts.iter().all(may_pass)
}

fn length(from: Place, to: Place) -> f64 {
    ((from[0] - to[0]) as f64).hypot((from[1] - to[1]) as f64) / 2.0
}

fn place(cell: Cell, ends: Ends) -> Place {
    [cell.x, cell.y].map(|it| 2 * i64::from(it) + i64::from(ends == Ends::Centres))
}

fn optimum(table: &Table, start: Cell, goals: &[Cell], ends: Ends) -> Option<f64> {
    let is_water = table.cells[&start].0;
    let goals = goals.iter().filter(|goal| table.cells[goal].0 == is_water);
    let goals = Vec::from_iter(goals.map(|&goal| place(goal, ends)));
    let is_corner =
        |&it: &Place| around(table, is_water, it, 2).iter().filter(|&&it| it).count() == 3;
    let corners = (0..20 * 20).map(|it| [it % 20 * 2, it / 20 * 2]).filter(is_corner);
    let places = Vec::from_iter(corners.chain(goals.iter().copied()));
    // Floats above zero are ordered as their bits are.
    let steps = |from, g: u64| {
        let seen = places.iter().filter(|&&to| sees(table, is_water, from, to));
        seen.map(|&to| (to, (f64::from_bits(g) + length(from, to)).to_bits())).collect()
    };
    dijkstra([(place(start, ends), 0)].into_iter(), steps, |it| goals.contains(&it))
        .map(f64::from_bits)
}

fn plain_world(rng: &mut Rng) -> World {
    World::random(rng, Moves::Eight, 11, false)
}

/// The places of a path, each of which must see the next.
fn places(table: &Table, points: &[Point]) -> Vec<Place> {
    let places = Vec::from_iter(points.iter().map(|it| it.position().map(|it| (2.0 * it) as i64)));
    let is_water = table.cells[&points[0].cell()].0;
    assert!(places.windows(2).all(|pair| sees(table, is_water, pair[0], pair[1])), "{points:?}");
    places
}

#[track_caller]
fn check(table: &Table, outcome: Outcome<Point, Segment, f64>, cost: Option<f64>) {
    assert_eq!(
        (outcome.solution().is_some(), outcome.is_optimal()),
        (cost.is_some(), cost.is_some())
    );
    if let Some((path, cost)) = outcome.solution().zip(cost) {
        let walked: f64 =
            places(table, &path.states).windows(2).map(|pair| length(pair[0], pair[1])).sum();
        assert!(
            (path.cost - cost).abs() < 1e-9 && (walked - cost).abs() < 1e-9,
            "{path:?} for {cost}"
        );
    }
}

#[test]
fn every_solver_finds_the_shortest_path() {
    for_worlds(300, plain_world, |rng, _, grid, table| {
        let (starts, goals) = (table.ends(rng), table.ends(rng));
        let ends = rng.choice([Ends::Centres, Ends::Corners]).unwrap();
        let cost =
            starts.iter().filter_map(|&start| optimum(table, start, &goals, ends)).reduce(f64::min);
        let problem = &grid.problem(starts, goals).unwrap().any_angle(ends).unwrap();
        check(table, Search::new(problem).run(Solver).unwrap(), cost);
        // This one is given every successor, and not just the taut ones.
        let whole = Searcher::uniform_cost().cheaper_path(search_core::CheaperPath::Propagate);
        check(table, Search::new(problem).run(whole).unwrap(), cost);
        #[cfg(feature = "prepared-grid")]
        {
            let prepared = search_problems::grid::PreparedAnyAngle::new(grid).unwrap();
            check(table, Search::new(problem).run(&prepared).unwrap(), cost);
        }
    });
}

#[cfg(feature = "prepared-grid")]
#[test]
fn a_preparation_is_not_used_for_a_grid_that_has_changed() {
    let mut grid = Grid::from_fn(9, 9, Moves::Eight, |cell| cell.x != 4 || cell.y == 8).unwrap();
    let prepared = search_problems::grid::PreparedAnyAngle::new(&grid).unwrap();
    grid.set_free(Cell::new(4, 3)).unwrap();
    let problem = grid
        .problem([Cell::new(0, 0)], [Cell::new(8, 7)])
        .unwrap()
        .any_angle(Ends::Corners)
        .unwrap();
    let path = Search::new(problem).run(&prepared).unwrap().into_solution().unwrap();
    assert_eq!(path.states[1].position(), [5.0, 4.0]);
}

#[test]
fn slopes_are_exact_on_the_widest_grid() {
    // The straight line between the ends misses the corner of the wall, or cuts it, by 1/65,534 of a row.
    for (wall, points) in [(32_766, 2), (32_767, 3)] {
        let grid =
            Grid::from_fn(65_535, 2, Moves::Eight, |cell| cell != Cell::new(wall, 1)).unwrap();
        let path = grid.any_angle_path(Cell::new(0, 0), Cell::new(65_534, 1)).unwrap().unwrap();
        assert_eq!(path.states.len(), points);
    }
}

#[test]
fn a_line_of_sight_is_the_oracles() {
    for_worlds(300, plain_world, |rng, world, grid, table| {
        for _ in 0..20 {
            let [from, to] = [(); 2].map(|()| rng.choice(world.all()).unwrap());
            let [a, b] = [from, to].map(|cell| place(cell, Ends::Centres));
            let is_seen = table.cells.get(&from).is_some_and(|it| sees(table, it.0, a, b));
            assert_eq!(grid.line_of_sight(from, to).unwrap(), is_seen, "{from:?} to {to:?}");
        }
    });
}

#[test]
fn a_smoothed_path_is_open_and_no_dearer() {
    let (new, mut gains) =
        (|rng: &mut Rng| World::random(rng, Moves::EightCuttingCorners, 18, true), 0);
    for_worlds(150, new, |rng, _, grid, table| {
        let Some((from, to)) = table.ends(rng).pop().zip(table.ends(rng).pop()) else { return };
        let Some(path) = grid.path(from, to).unwrap() else { return };
        let smoothed = grid.smooth(&path).unwrap();
        let places = places(table, &smoothed.states);
        assert_eq!(
            [places[0], places[places.len() - 1]],
            [from, to].map(|it| place(it, Ends::Centres))
        );
        assert!(smoothed.cost <= path.cost.to_f64());
        gains += usize::from(smoothed.cost < path.cost.to_f64() - 0.01);
    });
    assert!(gains > 50, "{gains}");
}

#[test]
fn smoothing_keeps_out_of_a_swamp_and_refuses_a_stale_path() {
    let (mut grid, [from, to]) =
        (Grid::new(7, 3, Moves::Four).unwrap(), [Cell::new(0, 0), Cell::new(6, 0)]);
    grid.set_price(Cell::new(3, 0), 9.0).unwrap();
    let path = grid.path(from, to).unwrap().unwrap();
    let smoothed = grid.smooth(&path).unwrap();
    assert!(
        smoothed.states.iter().any(|it| it.cell().y == 1) && (6.3..8.0).contains(&smoothed.cost)
    );
    assert!(
        grid.any_angle_path(from, to).unwrap_err().to_string().contains("smooth a path instead")
    );
    grid.set_wall(Cell::new(3, 1)).unwrap();
    assert_eq!(grid.smooth(&path).unwrap_err().to_string(), "the move right from 2,1 is not open");
}
