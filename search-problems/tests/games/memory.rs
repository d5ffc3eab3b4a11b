//! A paused search holds memory in proportion to what it has touched.

use search_core::{Fixed, Limits, Replanner, Search, Searcher, Strategy};
use search_problems::grid::{Cell, Direction, Distance, Grid, GridProblem, Moves};

const SIDE: u16 = 1000;

/// Runs so many `expansions` of a search across the grid, and gives any cost.
fn frame<'a>(
    grid: &'a Grid,
    expansions: u64,
    strategy: impl Strategy<GridProblem<'a>, Distance<'a>>,
) -> Option<Fixed> {
    let problem = grid.problem([Cell::new(SIDE - 1, SIDE - 1)], [Cell::new(SIDE - 1, 0)]).unwrap();
    let search = Search::new(problem.clone()).heuristic(problem.heuristic());
    search.limits(Limits::default().expansions(expansions)).run(strategy).unwrap().cost()
}

fn walled() -> Grid {
    Grid::from_fn(SIDE.into(), SIDE.into(), Moves::Four, |cell| cell.y != 900 || cell.x < 800)
        .unwrap()
}

#[test]
fn a_resumed_search_holds_little_even_after_a_large_one() {
    let (grid, mut searcher) = (walled(), Searcher::<Cell, Direction, Fixed>::astar());
    let mut optimum = None;
    let held = allocation_counter::measure(|| {
        optimum = frame(&grid, u64::MAX, &mut searcher);
        assert_eq!(frame(&grid, 100, searcher.resumed()), None);
    });
    assert!(held.bytes_current < 100_000, "{held:?}");
    assert_eq!(
        std::iter::repeat_with(|| frame(&grid, 5000, searcher.resumed())).flatten().next(),
        optimum
    );
}

#[test]
fn so_does_a_replanner() {
    let (grid, mut replanner) = (walled(), Replanner::new());
    let held = allocation_counter::measure(|| assert_eq!(frame(&grid, 100, &mut replanner), None));
    assert!(held.bytes_current < 40_000, "{held:?}");
    let cost = std::iter::repeat_with(|| frame(&grid, 5000, &mut replanner)).flatten().next();
    assert_eq!(cost, frame(&grid, u64::MAX, Searcher::astar()));
}

#[test]
fn so_does_a_run() {
    let (grid, mut run) = (walled(), None);
    let problem =
        &grid.problem([Cell::new(SIDE - 1, SIDE - 1)], [Cell::new(SIDE - 1, 950)]).unwrap();
    let held = allocation_counter::measure(|| {
        let search = Search::new(problem).limits(Limits::default().expansions(100));
        run.insert(search.start(Searcher::uniform_cost()).unwrap()).resume().unwrap();
    });
    assert!(held.bytes_current < 40_000, "{held:?}");
    let mut run = run.unwrap();
    while let search_core::Step::Stopped(_) = run.resume().unwrap() {}
    assert_eq!(run.outcome().solution().unwrap().actions.len(), 49);
}

/// The numbers below 60 in a ring, all but the first with one index.
struct SharedIndex;

impl search_core::Problem for SharedIndex {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [0]
    }

    fn successors(&self, &number: &u32, mut visit: impl FnMut((), u32, u32)) {
        visit((), (number + 1) % 60, 1);
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    fn index(&self, &number: &u32) -> Option<usize> {
        Some(if number == 0 { 0 } else { 1000 })
    }
}

#[test]
fn a_shrunk_table_finds_states_that_share_an_index() {
    let mut searcher = Searcher::uniform_cost();
    assert_eq!(Search::new(SharedIndex).run(searcher.resumed()).unwrap().stats.expanded, 60);
    assert!((0..60).all(|number| searcher.cost_to(&SharedIndex, &number) == Some(number)));
}
