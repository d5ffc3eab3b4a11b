//! A start and a goal, checked against each other and packed.

use rustc_hash::FxHashMap;

use super::{Board, Packing, name};
use crate::input::InputError;

#[derive(Clone, Debug)]
pub(crate) struct Instance<P> {
    pub start: P,
    pub goal: P,
    /// The goal in the user's numbers, which also gives the number of each piece.
    pub goal_board: Board,
}

impl<P: Packing> Instance<P> {
    /// The set of pieces in the upper half of the board, which few moves change.
    #[inline(always)]
    pub fn abstraction(&self, state: &P) -> u64 {
        let half = (self.goal_board.cells() / 2).min(P::CAPACITY / 2);
        (0..half).fold(0, |set, cell| set ^ 1 << (state.piece(cell) % 64))
    }

    pub fn new(start: &Board, goal: &Board) -> Result<Self, InputError> {
        if start.cells() > P::CAPACITY {
            return Err(InputError::new(format!(
                "the board has {} cells, but this packing holds {}; `Boxed` holds any board",
                start.cells(),
                P::CAPACITY
            )));
        }
        let shape = |board: &Board| format!("{} wide and {} high", board.width, board.height());
        if (start.width, start.cells()) != (goal.width, goal.cells()) {
            let (start, goal) = (shape(start), shape(goal));
            return Err(InputError::new(format!("the board is {start}, but the goal is {goal}")));
        }
        let goal_cells: FxHashMap<_, _> = goal.numbers.iter().zip(0..).collect();
        let pieces = start.numbers.iter().map(|number| {
            goal_cells.get(number).copied().ok_or_else(|| {
                let absent = goal.numbers.iter().find(|number| !start.numbers.contains(number));
                let (extra, absent) = (name(*number), name(*absent.unwrap_or(number)));
                InputError::new(format!(
                    "the board has {extra}, which the goal lacks, and lacks {absent}"
                ))
            })
        });
        Ok(Self {
            start: P::pack(&pieces.collect::<Result<Vec<_>, _>>()?),
            goal: P::pack(&Vec::from_iter(0..goal.cells() as u16)),
            goal_board: goal.clone(),
        })
    }

    /// `state` in the user's numbers.
    pub fn board(&self, state: &P) -> Board {
        let Board { width, numbers } = &self.goal_board;
        let pieces = state.unpack(numbers.len()).into_iter();
        Board { width: *width, numbers: pieces.map(|piece| numbers[usize::from(piece)]).collect() }
    }

    /// By cell, the piece that starts there.
    pub fn pieces(&self) -> Vec<usize> {
        self.start.unpack(self.goal_board.cells()).into_iter().map(usize::from).collect()
    }

    /// By piece, the cell in which it starts.
    pub fn first_cells(&self) -> Box<[u16]> {
        let mut cells: Box<[u16]> = vec![0; self.goal_board.cells()].into();
        self.pieces().into_iter().zip(0..).for_each(|(piece, cell)| cells[piece] = cell);
        cells
    }
}
