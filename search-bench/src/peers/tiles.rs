//! pathfinding on the 15-puzzle, with the goal 0 1 … 15.

use std::hash::{Hash, Hasher};

/// Four bits for each square. The other fields are notes, and no part of the board's identity.
#[derive(Clone, Copy)]
pub(crate) struct Board {
    tiles: u64,
    blank: u8,
    /// Where the blank came from, so that it does not go straight back.
    previous: u8,
    manhattan: u8,
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.tiles);
    }
}

/// Tables that make a move a few lookups.
pub(crate) struct Fifteen {
    distances: [[u8; 16]; 16],
    neighbours: [Vec<u8>; 16],
}

impl Fifteen {
    pub fn new() -> Self {
        let distance =
            |a: usize, b: usize| ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as u8;
        Self {
            distances: std::array::from_fn(|a| std::array::from_fn(|b| distance(a, b))),
            neighbours: std::array::from_fn(|a| {
                (0..16).filter(|&b| distance(a, b.into()) == 1).collect()
            }),
        }
    }

    pub fn astar(&self, squares: &[u32]) -> Option<(Vec<Board>, u8)> {
        pathfinding::prelude::astar(
            &self.board(squares),
            |&board| self.successors(board),
            |board| board.manhattan,
            |board| board.manhattan == 0,
        )
    }

    pub fn idastar(&self, squares: &[u32]) -> Option<(Vec<Board>, u8)> {
        pathfinding::prelude::idastar(
            &self.board(squares),
            |&board| self.successors(board),
            |board| board.manhattan,
            |board| board.manhattan == 0,
        )
    }

    pub fn iddfs(&self, squares: &[u32]) -> Option<Vec<Board>> {
        pathfinding::prelude::iddfs(
            self.board(squares),
            // Nothing reads the distance, so the compiler need not keep it up to date.
            |&board| self.successors(board).map(|(next, _)| Board { manhattan: 0, ..next }),
            |board| board.tiles == 0xFEDC_BA98_7654_3210,
        )
    }

    fn board(&self, squares: &[u32]) -> Board {
        let mut board = Board { tiles: 0, blank: 0, previous: u8::MAX, manhattan: 0 };
        for (square, &tile) in (0..).zip(squares) {
            board.tiles |= u64::from(tile) << (4 * square);
            match tile {
                0 => board.blank = square,
                _ => board.manhattan += self.distance(tile.into(), square),
            }
        }
        board
    }

    fn successors(&self, board: Board) -> impl Iterator<Item = (Board, u8)> {
        let Board { tiles, blank, previous, manhattan } = board;
        let squares = self.neighbours[usize::from(blank & 15)].iter();
        squares.filter(move |&&square| square != previous).map(move |&square| {
            let tile = tiles >> (4 * square) & 15;
            let next = Board {
                tiles: tiles ^ tile << (4 * square) ^ tile << (4 * blank),
                blank: square,
                previous: blank,
                // Iterative deepening keeps no distance, and counts down from zero.
                manhattan: (manhattan + self.distance(tile, blank))
                    .wrapping_sub(self.distance(tile, square)),
            };
            (next, 1)
        })
    }

    fn distance(&self, tile: u64, square: u8) -> u8 {
        self.distances[tile as usize][usize::from(square & 15)]
    }
}
