use std::collections::{HashMap, VecDeque};

use fastrand::Rng;
use search_core::{Heuristic, Limits, Problem};

use super::{CarriedEstimate, Incremental, PatternDatabase};
use crate::board::{Board, Boxed};
use crate::tiles::{Direction, Tiles};

/// A solved puzzle with the blank in the given cell, and its database.
fn solved([width, height, blank, size]: [usize; 4]) -> (Tiles<Boxed>, PatternDatabase) {
    let number = |cell| if cell == blank { "0".into() } else { format!("{}", cell + 1) };
    let row = |row| Vec::from_iter((row * width..(row + 1) * width).map(number)).join(" ");
    let goal: Board = Vec::from_iter((0..height).map(row)).join("/").parse().unwrap();
    let tiles = Tiles::with_goal(&goal, &goal).unwrap();
    let database = PatternDatabase::build(&tiles, size, 1, &Limits::default(), |_| {}).unwrap();
    (tiles, database)
}

/// By the cells of the blank and of some tiles, the fewest moves of those tiles from `goal`.
fn plain_distances(board: &Board, goal: Vec<usize>) -> HashMap<Vec<usize>, u8> {
    let (mut distances, mut open) = (HashMap::new(), VecDeque::from([(goal, 0)]));
    while let Some((cells, distance)) = open.pop_front() {
        if distances.contains_key(&cells) {
            continue;
        }
        let neighbour = |way: &Direction| way.neighbour(cells[0], board.width(), board.cells());
        for to in Direction::ALL.iter().filter_map(neighbour) {
            let mut next = cells.clone();
            next[0] = to;
            if let Some(tile) = cells.iter().position(|&cell| cell == to) {
                next[tile] = cells[0];
                open.push_back((next, distance + 1));
            } else {
                open.push_front((next, distance));
            }
        }
        distances.insert(cells, distance);
    }
    distances
}

#[test]
fn shared_and_reflected_tables_agree_with_a_plain_search_of_each_group() {
    let pinwheels = (0..9).map(|blank| [3, 3, blank, 2]);
    let others = (0..8).flat_map(|blank| [[2, 4, blank, 2], [4, 2, blank, 3]]);
    for case in pinwheels.chain(others).chain([[4, 4, 5, 2], [3, 4, 1, 3]]) {
        let (tiles, database) = solved(case);
        for lookup in &*database.lookups {
            let mut covered = vec![tiles.blank];
            for group in &lookup.groups {
                let own = group.tiles[..group.size].iter().map(|&tile| usize::from(tile));
                let pieces = Vec::from_iter([tiles.blank].into_iter().chain(own));
                covered.extend(&pieces[1..]);
                for (cells, distance) in plain_distances(tiles.goal(), pieces.clone()) {
                    let cell = |piece| cells[pieces.iter().position(|&it| it == piece).unwrap()];
                    assert_eq!(*database.entry(group, cell), distance, "{case:?} {cells:?}");
                }
            }
            covered.sort();
            assert!(covered.into_iter().eq(0..tiles.goal().cells()));
        }
    }
    assert_eq!(solved([3, 3, 0, 2]).1.tables.len(), 2);
}

#[test]
fn carried_estimates_are_those_of_the_database() {
    let rng = &mut Rng::with_seed(1);
    // With a mirror and without, and with more groups than have residues.
    for case in
        [[3, 3, 0, 2], [3, 3, 4, 5], [4, 3, 1, 4], [5, 5, 24, 3], [6, 6, 0, 2], [7, 5, 1, 1]]
    {
        let (mut tiles, database) = solved(case);
        // The second walk starts far from the goal.
        for _ in 0..2 {
            let puzzle = Incremental::new(&tiles, &tiles, &database);
            let mut state = puzzle.starts().into_iter().next().unwrap();
            for _ in 0..1000 {
                assert_eq!(CarriedEstimate.estimate(&state), database.estimate(&state.position));
                let mut successors = Vec::new();
                puzzle.successors(&state, |_, next, _| successors.push(next));
                state = rng.choice(successors).unwrap();
            }
            tiles = Tiles::with_goal(&tiles.board(&state.position), tiles.goal()).unwrap();
        }
    }
}
