//! The estimate that ranks the nodes of a beam over a whole board.

use search_core::Heuristic;

use crate::board::{Board, Distances, Metric, Packing};
use crate::tiles::Slide;
use crate::tiles::patterns::IncrementalState;

/// The most cells on which such a beam finds its way to the goal.
pub(super) const MOST_CELLS: usize = 49;
const _: () = assert!(MOST_CELLS <= Slide::KNOWN_CELLS);

/// The most cells on which it seldom meets a local minimum of the ranking.
pub(super) const MOST_EASY_CELLS: usize = 36;

/// The factor and the exponent of a tile's distance, which were the best on random boards.
fn power_law(cells: usize) -> (f64, f64) {
    if cells <= MOST_EASY_CELLS { (6.0, 2.5) } else { (16.0, 2.0) }
}

/// What a move in either sum of the database adds to a rank.
const MOVE: u32 = 16;

/// Adds to the sums of a pattern database a power of the tiles' straight-line distances, so that none
/// is left to travel alone at the end.
pub(super) struct Ranking {
    powers: Distances,
    blank: usize,
}

impl Ranking {
    pub fn new(board: &Board, blank: usize) -> Self {
        let (unit, exponent) = power_law(board.cells());
        let power = |squared: u64| (unit * (squared as f64).powf(exponent / 2.0)).round() as i64;
        Self {
            powers: Distances::new(board, |rows, columns| {
                power(Metric::Euclidean.squared(rows, columns))
            }),
            blank,
        }
    }
}

type State<'a, P> = IncrementalState<'a, P, P>;

/// The two sums together follow the true distance more closely than the greater of them.
#[inline(always)]
fn both_sums(state: &State<impl Packing>) -> u32 {
    state.sums().iter().sum()
}

impl<P: Packing> Heuristic<State<'_, P>, Slide, u32> for Ranking {
    fn estimate(&self, state: &State<P>) -> u32 {
        self.powers.sum(&state.position, Some(self.blank)) as u32 + MOVE * both_sums(state)
    }

    #[inline(always)]
    fn update(&self, parent: &State<P>, rank: u32, slide: &Slide, state: &State<P>) -> u32 {
        let (tile, from) = (parent.position.piece(slide.to()), slide.to());
        let to = parent.cell(self.blank);
        rank + self.powers.of(tile, to) as u32 + MOVE * both_sums(state)
            - self.powers.of(tile, from) as u32
            - MOVE * both_sums(parent)
    }
}
