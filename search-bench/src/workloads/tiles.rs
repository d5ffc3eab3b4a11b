//! Sliding-tile puzzles whose goal is 0 1 2 …, with the blank first.

use std::iter::repeat_with;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use search_problems::board::{Board, Nibbles};
use search_problems::tiles::Tiles;

use super::{Source, Stated, Workloads, load_lines};

/// Those of Korf's hundred that the comparison uses, counted from 1. A* holds each within 1 GB.
const KORF: [usize; 8] = [2, 5, 6, 9, 12, 13, 16, 19];

pub(crate) struct Puzzle {
    pub start: Board,
    pub tiles: Tiles<Nibbles>,
    pub stated: Stated,
}

impl Puzzle {
    fn new(start: Board, stated: Stated) -> Result<Self> {
        let goal = Board::new(start.width(), Vec::from_iter(0..start.cells() as u32))?;
        Ok(Self { tiles: Tiles::with_goal(&start, &goal)?, start, stated })
    }
}

/// Every set of 15-puzzles.
pub(crate) fn sources(workloads: &Workloads) -> Result<Vec<Source<Vec<Puzzle>>>> {
    let moves = workloads.pick(20, 70);
    let mut sources = vec![Source::new("generated".into(), move || scrambled(4, moves, 8))];
    let files = workloads.files("puzzles")?;
    if let Some(boards) = files.find("korf100", ".boards") {
        let costs = files.find("korf100", ".costs");
        sources.push(Source::new("real/korf".into(), move || korf(&boards, costs.as_deref())));
    }
    Ok(sources)
}

/// Square boards after random moves, none of which undoes the one before.
pub(crate) fn scrambled(side: usize, moves: usize, count: usize) -> Result<Vec<Puzzle>> {
    let rng = &mut Rng::with_seed(1);
    let scramble = || {
        let mut numbers = Vec::from_iter(0..(side * side) as u32);
        let (mut previous, mut blank) = (0, 0_usize);
        for _ in 0..moves {
            let is_beside = |cell: usize| {
                (cell / side).abs_diff(blank / side) + (cell % side).abs_diff(blank % side) == 1
            };
            let open: Vec<_> =
                (0..numbers.len()).filter(|&cell| is_beside(cell) && cell != previous).collect();
            (previous, blank) = (blank, open[rng.usize(..open.len())]);
            numbers.swap(previous, blank);
        }
        Puzzle::new(Board::new(side, numbers)?, Stated::default())
    };
    repeat_with(scramble).take(count).collect()
}

fn korf(path: &Path, costs: Option<&Path>) -> Result<Vec<Puzzle>> {
    let boards = load_lines(path, |line| Ok(Board::parse_labelled(line)?.1))?;
    let costs = Stated::load(costs, boards.len())?;
    let puzzle = |number: usize| {
        let board =
            boards.get(number - 1).filter(|board| [board.width(), board.height()] == [4, 4]);
        let puzzle = Puzzle::new(board.context("no 4×4 board")?.clone(), costs[number - 1])?;
        ensure!(puzzle.tiles.is_solvable(), "it cannot be solved");
        Ok(puzzle)
    };
    let place = |number| format!("{}, board {number}", path.display());
    KORF.iter().map(|&number| puzzle(number).with_context(|| place(number))).collect()
}
