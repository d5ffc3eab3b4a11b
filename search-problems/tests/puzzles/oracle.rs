//! The rules of both puzzles on plain vectors, and checks that serve both.

use std::collections::{HashMap, VecDeque};
use std::fmt::Debug;

use fastrand::Rng;
use search_core::{Heuristic, Problem};
use search_problems::board::{Board, Metric};

pub const METRICS: [Metric; 3] = [Metric::Manhattan, Metric::Euclidean, Metric::Misplaced];

/// Shapes on both sides of each packing's capacity, and the longest lines.
pub const SHAPES: [(usize, usize); 11] =
    [(1, 2), (3, 3), (4, 4), (16, 1), (1, 17), (5, 5), (4, 8), (32, 1), (11, 3), (9, 9), (1, 256)];

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// Multiples of 3, so that nothing can confuse a number with a cell. One is the blank.
pub fn shuffled(rng: &mut Rng, (width, height): (usize, usize)) -> Board {
    let mut numbers: Vec<_> = (0..(width * height) as u32).map(|number| 3 * number).collect();
    rng.shuffle(&mut numbers);
    Board::new(width, numbers).unwrap()
}

fn rows_and_columns_apart(a: usize, b: usize, width: usize) -> (usize, usize) {
    ((a / width).abs_diff(b / width), (a % width).abs_diff(b % width))
}

pub fn neighbours(board: &Board, must_move_blank: bool) -> Vec<Board> {
    let mut found = Vec::new();
    for (a, b) in (0..board.cells()).flat_map(|a| [(a, a + 1), (a, a + board.width())]) {
        let (rows, columns) = rows_and_columns_apart(a, b, board.width());
        let old = board.numbers();
        if b < old.len() && rows + columns == 1 && (!must_move_blank || old[a] * old[b] == 0) {
            let mut numbers = old.to_vec();
            numbers.swap(a, b);
            found.push(Board::new(board.width(), numbers).unwrap());
        }
    }
    found.sort();
    found.dedup();
    found
}

/// The fewest moves to `goal`, from every board that can reach it.
pub fn moves_to(goal: &Board, must_move_blank: bool) -> HashMap<Board, u32> {
    let mut moves = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, count)) = queue.pop_front() {
        for next in neighbours(&board, must_move_blank) {
            moves.entry(next.clone()).or_insert_with(|| {
                queue.push_back((next, count + 1));
                count + 1
            });
        }
    }
    moves
}

/// Each number on the board, with its distance from its place in the goal.
pub fn distances(board: &Board, goal: &Board, metric: Metric) -> Vec<(u32, f64)> {
    let distance = |cell, number| {
        let home = goal.numbers().iter().position(|&other| other == number).unwrap();
        let (rows, columns) = rows_and_columns_apart(cell, home, board.width());
        match metric {
            Metric::Manhattan => (rows + columns) as f64,
            Metric::Euclidean => ((rows * rows + columns * columns) as f64).sqrt(),
            Metric::Misplaced => f64::from(cell != home),
        }
    };
    board.numbers().iter().enumerate().map(|(cell, &n)| (n, distance(cell, n))).collect()
}

/// Walks at random from `state`. At each step it checks `update` against `estimate`, and that
/// `successors_after` leaves out the way back alone. `check` sees each state and its successors.
pub fn walk<P: Problem<State: Debug, Action: Debug + PartialEq>>(
    rng: &mut Rng,
    problem: &P,
    heuristic: &impl Heuristic<P::State, P::Action, P::Cost>,
    mut state: P::State,
    steps: usize,
    check: impl Fn(&P::State, &mut dyn Iterator<Item = &P::State>),
) {
    let mut last: Option<(P::Action, P::State)> = None;
    for _ in 0..steps {
        let mut all = Vec::new();
        problem.successors(&state, |action, next, _| all.push((action, next)));
        check(&state, &mut all.iter().map(|(_, next)| next));
        let estimate = heuristic.estimate(&state);
        for (action, next) in &all {
            assert_eq!(heuristic.update(&state, estimate, action, next), heuristic.estimate(next));
        }
        if let Some((action, previous)) = &last {
            let mut onward = Vec::new();
            problem.successors_after(&state, Some(action), |action, next, _| {
                onward.push((action, next))
            });
            assert!(onward.iter().eq(all.iter().filter(|(_, next)| next != previous)));
        }
        let (action, next) = rng.choice(all).unwrap();
        last = Some((action, std::mem::replace(&mut state, next)));
    }
}

pub fn sorted(boards: impl Iterator<Item = Board>) -> Vec<Board> {
    let mut boards: Vec<_> = boards.collect();
    boards.sort();
    boards
}
