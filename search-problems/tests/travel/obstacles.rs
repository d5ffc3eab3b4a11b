//! Safe intervals, against breadth-first search in space and time.

use std::collections::BTreeSet;

use fastrand::Rng;
use search_core::{Search, Searcher};
use search_problems::grid::{Cell, Grid, Moves, Reservations, Track};

use crate::{free_cell, neighbours, random_grid};

fn options(grid: &Grid, cell: Cell) -> Vec<Cell> {
    [vec![cell], neighbours(grid.moves(), cell, |it| grid.is_free(it))].concat()
}

/// Whether a step from `tick` to the next meets no track, at its end or halfway.
fn is_safe(tracks: &[Track], tick: u32, here: Cell, there: Cell) -> bool {
    let middle = |a: Cell, b: Cell| (a.x + b.x, a.y + b.y);
    tracks.iter().all(|track| {
        let (before, after) = (track.at(tick), track.at(tick + 1));
        after != Some(there)
            && before.zip(after).is_none_or(|(a, b)| middle(a, b) != middle(here, there))
    })
}

fn assert_safe(grid: &Grid, own: &Track, others: &[Track]) {
    for tick in own.first_tick..100 {
        let (here, there) = (own.at(tick).unwrap(), own.at(tick + 1).unwrap());
        assert!(options(grid, here).contains(&there) && is_safe(others, tick, here, there));
    }
}

#[test]
fn the_arrival_is_the_earliest_from_which_one_can_stay() {
    let mut waits = 0;
    for seed in 0..600 {
        let random = &mut Rng::with_seed(seed);
        let mut grid = random_grid(random, 6, 5);
        let [start, goal, origins @ ..] = [(); 12].map(|()| free_cell(random, &mut grid));
        let mut tracks = Vec::from_iter(origins.map(|origin| {
            let mut cells = vec![origin];
            for _ in 0..random.u8(..15) {
                cells.extend(random.choice(options(&grid, cells[cells.len() - 1])));
            }
            Track { first_tick: random.u32(..3), cells }
        }));
        let mut table = Reservations::from_iter(tracks[..4].iter().cloned());
        let ids = Vec::from_iter(tracks[4..].iter().map(|track| table.reserve(track.clone())));
        for &id in ids[3..].iter().rev() {
            assert_eq!((table.release(id), table.release(id)), (tracks.pop(), None));
        }

        let first = random.u32(..4);
        let is_vacant = |cell, tick| tracks.iter().all(|track| track.at(tick) != Some(cell));
        let mut cells = BTreeSet::from_iter(is_vacant(start, first).then_some(start));
        let expected = (first..60).position(|tick| {
            let has_arrived =
                cells.contains(&goal) && (tick..70).all(|later| is_vacant(goal, later));
            let steps =
                cells.iter().flat_map(|&a| options(&grid, a).into_iter().map(move |b| (a, b)));
            cells = steps.filter(|&(a, b)| is_safe(&tracks, tick, a, b)).map(|(_, b)| b).collect();
            has_arrived
        });

        let problem = grid.safe_intervals([start], [goal], &table, first).unwrap();
        let search = || Search::new(&problem).heuristic(problem.heuristic());
        let costs =
            [search().run(Searcher::astar()), search().partial(true).run(Searcher::uniform_cost())];
        for outcome in costs.map(Result::unwrap) {
            assert_eq!(outcome.cost().map(|it| it as usize), expected, "seed {seed}");
            if let Some(path) = outcome.solution() {
                assert_eq!(Some(problem.track(path).cells.len() - 1), expected);
                assert_safe(&grid, &problem.track(path), &tracks);
                waits += path.actions.iter().filter(|it| it.wait > 0).count();
            }
        }
        // Pruning loses no solution in any other order.
        let hasty = search().run(Searcher::weighted_astar(9.0)).unwrap();
        assert_eq!(hasty.solution().is_some(), expected.is_some());
    }
    assert!(waits > 100, "{waits}");
}

#[test]
fn expansions_follow_the_intervals_and_not_the_ticks() {
    let grid = Grid::from_fn(20, 20, Moves::Four, |Cell { x, y }| x != 15 || y == 0).unwrap();
    let cells = [vec![Cell::new(15, 0); 5000], vec![Cell::new(16, 0), Cell::new(16, 1)]].concat();
    let table = Reservations::from_iter([Track { first_tick: 0, cells }]);
    let problem = grid.safe_intervals([Cell::new(0, 9)], [Cell::new(19, 0)], &table, 0).unwrap();
    let outcome =
        Search::new(&problem).heuristic(problem.heuristic()).run(Searcher::astar()).unwrap();
    assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(5004), true));
    // A dominated arrival may reach the frontier before the earliest does.
    assert!(outcome.stats.expanded < 2 * 400, "{:?}", outcome.stats);
}

#[test]
fn reserved_units_never_collide() {
    let mut moved = 0;
    for seed in 0..30 {
        let random = &mut Rng::with_seed(seed);
        let mut grid = random_grid(random, 9, 9);
        let starts = BTreeSet::from_iter((0..20).map(|_| free_cell(random, &mut grid)));
        let goals = [(); 20].map(|()| free_cell(random, &mut grid));
        let mut table = Reservations::default();
        let stand = |&cell| table.reserve(Track { first_tick: 0, cells: vec![cell] });
        let mut ids = Vec::from_iter(starts.iter().map(stand));
        for (id, goal) in ids.iter_mut().zip(goals) {
            let old = table.release(*id).unwrap();
            let problem = grid.safe_intervals([old.cells[0]], [goal], &table, 0).unwrap();
            let search = Search::new(&problem).heuristic(problem.heuristic());
            let new = search.run(Searcher::astar()).unwrap().solution().map(|it| problem.track(it));
            moved += usize::from(new.is_some());
            *id = table.reserve(new.unwrap_or(old));
        }
        let tracks = Vec::from_iter(ids.iter().map(|&id| table.track(id).unwrap().clone()));
        (0..tracks.len()).for_each(|at| assert_safe(&grid, &tracks[at], &tracks[..at]));
    }
    assert!(moved > 200, "{moved}");
}
