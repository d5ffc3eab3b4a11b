//! Checkers as a beam sees it: only the few swaps that can earn a place are made.

use search_core::{Fixed, Margins, Problem, Shortlisted};

use super::{Checkers, Projections, Swap};
use crate::board::Packing;

/// The most swaps that a mask can hold. A board has at most one more cell than it has swaps.
const MOST: usize = 63;

/// What is known of a swap before any board is seen.
struct Move {
    swap: Swap,
    cells: (usize, usize),
    /// The other swaps that share a cell with it.
    touching: u64,
    /// What each piece adds to the disorder by going from the first cell to the second.
    rises: [i64; MOST + 1],
    /// The goal line of each piece, counted in that direction.
    lines: [u8; MOST + 1],
}

/// A puzzle for a beam that is bounded by `projections` and ranked by disorder.
///
/// Of two swaps in a row that share no cell, the one that lowers the disorder more must come first.
/// No state gets farther from the start, whichever of its shortest paths a search keeps. Take the
/// swap of least gain that ends any of them: the swap before it cannot be apart from it and of
/// less gain, or the two could change places. That order also passes through the better state, so
/// it is the one that a beam would have kept.
pub(super) struct Shortlist<'a, P> {
    checkers: &'a Checkers<P>,
    projections: &'a Projections,
    /// Empty on a board with too many swaps.
    moves: Vec<Move>,
}

impl<'a, P: Packing> Shortlist<'a, P> {
    pub fn new(checkers: &'a Checkers<P>, projections: &'a Projections) -> Self {
        let (goal, disorder) = (checkers.goal(), checkers.disorder());
        let swaps = if checkers.swaps.len() <= MOST { &*checkers.swaps } else { &[] };
        let width = goal.width();
        let moves = swaps.iter().map(|&swap| {
            let (a, b) = swap.cells(width);
            let touches = |other: &Swap| {
                let (c, d) = other.cells(width);
                *other != swap && (a == c || a == d || b == c || b == d)
            };
            let line = |piece| if swap.is_vertical { piece / width } else { piece % width };
            Move {
                swap,
                cells: (a, b),
                touching: swaps
                    .iter()
                    .rfold(0, |mask, other| mask << 1 | u64::from(touches(other))),
                rises: std::array::from_fn(|piece| disorder.0.step(piece % goal.cells(), swap)),
                lines: std::array::from_fn(|piece| line(piece) as u8),
            }
        });
        Self { checkers, projections, moves: moves.collect() }
    }

    /// Masks of the swaps that are in order after `last` and add at most `most_rise` to the
    /// disorder, and of those whose checkers are the wrong way round. No branch depends on the
    /// board, since most would be mispredicted.
    #[inline(always)]
    fn masks(&self, state: &P, last: Option<&Swap>, most_rise: i64) -> (u64, u64) {
        let mut pieces = [0_u8; MOST + 1];
        for (cell, piece) in pieces.iter_mut().enumerate().take(self.checkers.goal().cells()) {
            *piece = state.piece(cell) as u8;
        }
        let piece = |cell: usize| usize::from(pieces[cell & MOST]) & MOST;
        let rise = |it: &Move| it.rises[piece(it.cells.0)] - it.rises[piece(it.cells.1)];
        let last = last.map(|last| last.index(self.checkers.goal()));
        // Undoing a swap adds what it gained. Of equal gains, the later swap comes first.
        let least = last.map_or(i64::MIN, |index| -rise(&self.moves[index]) * 64 - index as i64);
        let (mut in_order, mut ranked, mut inverted) = (0, 0, 0);
        for (index, it) in self.moves.iter().enumerate().rev() {
            let (rise, (a, b)) = (rise(it), it.cells);
            in_order = 2 * in_order + u64::from(rise * 64 - index as i64 > least);
            ranked = 2 * ranked + u64::from(rise <= most_rise);
            inverted = 2 * inverted + u64::from(it.lines[piece(a)] > it.lines[piece(b)]);
        }
        if let Some(index) = last {
            in_order = (in_order | self.moves[index].touching) & !(1 << index);
        }
        (in_order & ranked, inverted)
    }
}

/// The positions of the ones in `mask`.
#[inline(always)]
fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}

impl<P: Packing> Problem for Shortlist<'_, P> {
    type State = P;
    type Action = Swap;
    type Cost = Fixed;

    fn starts(&self) -> impl IntoIterator<Item = P> {
        self.checkers.starts()
    }

    #[inline]
    fn successors(&self, state: &P, visit: impl FnMut(Swap, P, Fixed)) {
        self.checkers.successors(state, visit);
    }

    #[inline(always)]
    fn shortlist(
        &self,
        state: &P,
        last: Option<&Swap>,
        margins: Margins<Fixed>,
        mut visit: impl FnMut(u32, Swap, P, Fixed),
    ) -> Shortlisted<Fixed> {
        if self.moves.is_empty() {
            return self.checkers.shortlist(state, None, margins, visit);
        }
        let arc_cost = self.checkers.arc_cost;
        let (cost, estimate) = (arc_cost.billionths(), margins.estimate.billionths());
        let room = margins.most_guess.billionths().saturating_sub(cost);
        let most_rise = room.min(i64::MAX as u64) as i64 - margins.guess.billionths() as i64;
        let (mut chosen, inverted) = self.masks(state, last, most_rise);
        // A swap adds at most twice its cost to the bound. Only one of checkers that are the wrong
        // way round can add nothing, and that kind adds at most its cost.
        let (slack, mut floor) =
            (margins.most_estimate.billionths().saturating_sub(estimate), None);
        if slack / 2 < cost {
            let has_slack = slack >= cost;
            let doubtful = chosen & if has_slack { !inverted } else { inverted };
            chosen &= inverted & !doubtful;
            let change = self.projections.changes(state);
            for index in ones(doubtful) {
                let change = change(self.moves[index].swap);
                chosen |= u64::from(change < i64::from(has_slack)) << index;
            }
            let excess = cost.saturating_mul(1 + u64::from(has_slack));
            floor = Some(Fixed::from_billionths(estimate.saturating_add(excess)));
        }
        for index in ones(chosen) {
            let Move { swap, cells: (a, b), .. } = self.moves[index];
            visit(index as u32, swap, state.swapped(a, b), arc_cost);
        }
        Shortlisted { considered: self.moves.len() as u32, floor }
    }

    #[inline]
    fn is_goal(&self, state: &P) -> bool {
        self.checkers.is_goal(state)
    }

    #[inline]
    fn state_heap_bytes(&self) -> usize {
        self.checkers.state_heap_bytes()
    }
}
