use fastrand::Rng;
use search_core::store::Node;
use search_core::{Heuristic, Problem, Search, Searcher, Status};
use search_problems::board::{Boxed, Bytes, Nibbles, Packing, with_packing};
use search_problems::tiles::{Slide, Tiles};

use crate::oracle::*;

fn solves_as_the_oracle_does<P: Packing>() {
    let mut rng = Rng::with_seed(2);
    for shape in [(1, 1), (1, 3), (4, 1), (2, 2), (3, 2), (2, 3)].repeat(3) {
        let goal = shuffled(&mut rng, shape);
        let fewest = moves_to(&goal, true);
        for metric in METRICS.repeat(8) {
            let start = shuffled(&mut rng, shape);
            let tiles = Tiles::<P>::with_goal(&start, &goal).unwrap();
            let search = Search::new(&tiles).heuristic(tiles.heuristic(metric));
            let outcome = search.run(Searcher::astar()).unwrap();
            assert_eq!(outcome.cost(), fewest.get(&start).copied(), "{start:#} to {goal:#}");
            assert_eq!(tiles.is_solvable(), outcome.is_optimal());
            let Some(path) = outcome.solution() else {
                assert_eq!((outcome.status, outcome.stats.expanded), (Status::NoSolution, 0));
                continue;
            };
            let boards: Vec<_> = path.states.iter().map(|state| tiles.board(state)).collect();
            assert_eq!((boards.first(), boards.last()), (Some(&start), Some(&goal)));
            assert!(boards.windows(2).all(|pair| neighbours(&pair[0], true).contains(&pair[1])));
        }
    }
}

#[test]
fn small_boards_are_solved_or_refuted_in_every_packing() {
    solves_as_the_oracle_does::<Nibbles>();
    solves_as_the_oracle_does::<Bytes>();
    solves_as_the_oracle_does::<Boxed>();
}

#[test]
fn moves_and_estimates_are_right_on_every_shape() {
    let mut rng = Rng::with_seed(3);
    for (shape, metric) in SHAPES.into_iter().flat_map(|shape| METRICS.map(|each| (shape, each))) {
        let (start, goal) = (shuffled(&mut rng, shape), shuffled(&mut rng, shape));
        with_packing!(start, P => {
            let tiles = Tiles::<P>::with_goal(&start, &goal).unwrap();
            let heuristic = tiles.heuristic(metric);
            assert_eq!(tiles.board(tiles.start()), start);
            walk(&mut rng, &tiles, &heuristic, P::clone(tiles.start()), 100, |state, next| {
                let board = tiles.board(state);
                assert_eq!(sorted(next.map(|next| tiles.board(next))), neighbours(&board, true));
                let each = distances(&board, &goal, metric).into_iter().filter(|tile| tile.0 != 0);
                let sum: f64 = each.map(|(_, distance)| distance.ceil()).sum();
                assert_eq!(f64::from(heuristic.estimate(state)), sum);
            });
        });
    }
}

#[test]
fn the_hardest_eight_puzzle_takes_31_moves() {
    let tiles = Tiles::<Nibbles>::new(&board("8 6 7 2 5 4 3 0 1")).unwrap();
    let outcome = Search::new(&tiles).heuristic(tiles.manhattan()).run(Searcher::astar()).unwrap();
    assert_eq!(outcome.cost(), Some(31));
}

#[test]
fn the_14_15_puzzle_is_solvable_only_towards_another_goal() {
    let start = board("1 2 3 4 5 6 7 8 9 10 11 12 13 15 14 0");
    let blank_first = board("0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15");
    assert!(!Tiles::<Nibbles>::new(&start).unwrap().is_solvable());
    assert!(Tiles::<Nibbles>::with_goal(&start, &blank_first).unwrap().is_solvable());
}

#[test]
fn a_slide_names_the_way_that_the_blank_goes() {
    let tiles = Tiles::<Nibbles>::new(&board("1 2 3/4 _ 5/6 7 8")).unwrap();
    let mut slides = Vec::new();
    tiles.successors(tiles.start(), |slide, next, _| {
        slides.push(format!("{slide}: {:#}", tiles.board(&next)));
    });
    let expected = [
        "blank up: 1 _ 3/4 2 5/6 7 8",
        "blank left: 1 2 3/_ 4 5/6 7 8",
        "blank right: 1 2 3/4 5 _/6 7 8",
        "blank down: 1 2 3/4 7 5/6 _ 8",
    ];
    assert_eq!(slides, expected);
}

#[test]
fn a_start_and_goal_that_do_not_go_together_are_refused() {
    for (start, goal, cause) in [
        ("1 2 3 4", "1 2 3 0", "the board has no blank"),
        ("1 2 3 0", "1 2 3 4", "the goal has no blank"),
        ("1 2 7 0", "1 2 3 0", "has 7, which the goal lacks, and lacks 3"),
        ("1 2 3/4 5 0", "1 2/3 4/5 0", "3 wide and 2 high, but the goal is 2 wide and 3 high"),
    ] {
        let error = Tiles::<Nibbles>::with_goal(&board(start), &board(goal)).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
    let large = shuffled(&mut Rng::with_seed(4), (17, 1));
    let error = Tiles::<Nibbles>::with_goal(&large, &large).unwrap_err();
    assert!(error.cause.contains("17 cells, but this packing holds 16"), "{error}");
}

#[test]
fn a_node_of_the_15_puzzle_is_24_bytes_and_only_boxed_states_own_memory() {
    assert_eq!(size_of::<Node<Nibbles, Slide, u32>>(), 24);
    let start = board("1 2 3 4 5 6 7 8 0");
    assert_eq!(Tiles::<Bytes>::new(&start).unwrap().state_heap_bytes(), 0);
    assert!(Tiles::<Boxed>::new(&start).unwrap().state_heap_bytes() >= 2 * 9);
}
