//! A puzzle whose states carry their estimates.
//!
//! A move changes the entry of one group alone: for the others, the blank stays in its region. So a
//! successor takes one look-up for the board and one for its mirror image.

use std::hash::{Hash, Hasher};

use search_core::run::OutcomeOf;
use search_core::store::prefetch;
use search_core::{Heuristic, Outcome, Problem};

use super::{Group, Lookup, PatternDatabase};
use crate::board::Packing;
use crate::tiles::{Slide, Tiles, map_states};

/// The groups whose residues fit in a state. Any other is looked up before a move too.
const KEPT_GROUPS: usize = 16;

/// `puzzle`, which is some [`Tiles`] or a view of them, with the estimates of a database.
pub(in crate::tiles) struct Incremental<'a, Q, P> {
    puzzle: &'a Q,
    database: &'a PatternDatabase,
    start_cells: P,
    start_sums: [PendingSum<'a>; 2],
    blank: usize,
}

/// States are equal if their positions are.
#[derive(Clone, Debug)]
pub(in crate::tiles) struct IncrementalState<'a, S, P> {
    pub position: S,
    /// The cell of each piece: the inverse of the position.
    cells: P,
    /// For the board and for its image. Without a mirror, the board is its own image.
    sums: [PendingSum<'a>; 2],
}

/// The sum of the entries of one lookup.
#[derive(Clone, Copy, Debug, Default)]
struct Sum {
    total: u16,
    /// The entry of each group modulo 4. A move changes an entry by one at most, so that tells the
    /// change.
    residues: u32,
}

/// A [`Sum`] of the parent, and the entry that has changed since. That is read only when it is needed,
/// by which time a prefetch has brought it.
#[derive(Clone, Copy, Debug)]
struct PendingSum<'a> {
    entry: &'a u8,
    residues: u32,
    total: u16,
    /// The residue of the entry that it replaces.
    replaced: u8,
    /// The place of its group in `residues`, or the end of them.
    shift: u8,
}

impl Sum {
    #[inline(always)]
    fn replacing(self, group: usize, replaced: u8, entry: &u8) -> PendingSum<'_> {
        let (Self { total, residues }, shift) = (self, 2 * group.min(KEPT_GROUPS) as u8);
        PendingSum { entry, residues, total, replaced, shift }
    }
}

impl PendingSum<'_> {
    #[inline(always)]
    fn read(&self) -> Sum {
        let one_more_than_change = self.entry.wrapping_sub(self.replaced).wrapping_add(1) % 4;
        let flipped = u64::from((self.entry ^ self.replaced) % 4) << self.shift;
        Sum {
            total: self.total + u16::from(one_more_than_change) - 1,
            residues: self.residues ^ flipped as u32,
        }
    }
}

impl<'a, Q: Problem<Action = Slide, Cost = u32>, P: Packing> Incremental<'a, Q, P> {
    pub fn new(puzzle: &'a Q, tiles: &Tiles<P>, database: &'a PatternDatabase) -> Self {
        let cells = super::inverse(tiles.start(), tiles.goal().cells());
        let start_sums = [0, database.lookups.len() - 1].map(|side| {
            let mut sum = Sum::default();
            for (number, group) in database.lookups[side].groups.iter().enumerate() {
                let entry = *database.entry(group, |piece| cells[piece].into());
                sum.total += u16::from(entry);
                sum.residues |= u32::from(entry % 4).unbounded_shl(2 * number as u32);
            }
            sum.replacing(0, 0, &0)
        });
        Self { puzzle, database, start_cells: P::pack(&cells), start_sums, blank: tiles.blank }
    }

    /// An outcome in the puzzle's own states.
    pub fn restore(
        &self,
        outcome: Outcome<IncrementalState<Q::State, P>, Slide, u32>,
    ) -> OutcomeOf<Q> {
        map_states(outcome, |state| state.position)
    }

    /// What becomes of `sum` when `tile` moves, and so changes the cells from `before` to `after`.
    #[inline(always)]
    fn look_up(
        &self,
        lookup: &Lookup,
        sum: Sum,
        tile: usize,
        [before, after]: [&P; 2],
    ) -> PendingSum<'a> {
        let number = usize::from(lookup.group_of[tile]);
        let group = &lookup.groups[number];
        let entry = self.database.entry(group, |piece| after.piece(piece));
        prefetch(entry);
        let replaced = match number {
            ..KEPT_GROUPS => (sum.residues >> (2 * number)) as u8,
            _ => self.entry_out_of_line(group, before),
        };
        sum.replacing(number, replaced, entry)
    }

    #[cold]
    #[inline(never)]
    fn entry_out_of_line(&self, group: &Group, cells: &P) -> u8 {
        *self.database.entry(group, |piece| cells.piece(piece))
    }
}

impl<S, P: Packing> IncrementalState<'_, S, P> {
    /// The cell that holds `piece`.
    #[inline(always)]
    pub fn cell(&self, piece: usize) -> usize {
        self.cells.piece(piece)
    }

    /// The sums of the database for the board and for its image.
    #[inline(always)]
    pub fn sums(&self) -> [u32; 2] {
        [self.sums[0].read().total.into(), self.sums[1].read().total.into()]
    }
}

/// The estimate of the [`PatternDatabase`], as the states of an [`Incremental`] carry it.
pub(in crate::tiles) struct CarriedEstimate;

impl<S, P: Packing> Heuristic<IncrementalState<'_, S, P>, Slide, u32> for CarriedEstimate {
    #[inline(always)]
    fn estimate(&self, state: &IncrementalState<S, P>) -> u32 {
        let [regular, reflected] = state.sums();
        regular.max(reflected)
    }

    #[inline]
    fn is_admissible(&self) -> bool {
        true
    }

    #[inline]
    fn is_prefetched(&self) -> bool {
        true
    }
}

impl<'a, Q, P> Problem for Incremental<'a, Q, P>
where
    Q: Problem<State: Packing, Action = Slide, Cost = u32>,
    P: Packing,
{
    type State = IncrementalState<'a, Q::State, P>;
    type Action = Slide;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        self.puzzle.starts().into_iter().map(|position| IncrementalState {
            position,
            cells: self.start_cells.clone(),
            sums: self.start_sums,
        })
    }

    fn successors(&self, state: &Self::State, visit: impl FnMut(Slide, Self::State, u32)) {
        self.successors_after(state, None, visit);
    }

    #[inline(always)]
    fn successors_after(
        &self,
        state: &Self::State,
        last: Option<&Slide>,
        mut visit: impl FnMut(Slide, Self::State, u32),
    ) {
        let (blank, lookups) = (state.cell(self.blank), &*self.database.lookups);
        let sums = [state.sums[0].read(), state.sums[1].read()];
        self.puzzle.successors_after(
            &state.position,
            last,
            #[inline(always)]
            |slide, position, cost| {
                let tile = position.piece(blank);
                let cells = state.cells.swapped(tile, self.blank);
                let regular = self.look_up(&lookups[0], sums[0], tile, [&state.cells, &cells]);
                let reflected = match lookups.get(1) {
                    Some(lookup) => self.look_up(lookup, sums[1], tile, [&state.cells, &cells]),
                    None => regular,
                };
                visit(
                    slide,
                    IncrementalState { position, cells, sums: [regular, reflected] },
                    cost,
                );
            },
        );
    }

    #[inline]
    fn is_goal(&self, state: &Self::State) -> bool {
        self.puzzle.is_goal(&state.position)
    }

    #[inline]
    fn state_heap_bytes(&self) -> usize {
        self.puzzle.state_heap_bytes() + self.start_cells.heap_bytes()
    }

    fn least_step_cost(&self) -> u32 {
        1
    }
}

impl<S: PartialEq, P> PartialEq for IncrementalState<'_, S, P> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position
    }
}

impl<S: Eq, P> Eq for IncrementalState<'_, S, P> {}

impl<S: Hash, P> Hash for IncrementalState<'_, S, P> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.position.hash(hasher);
    }
}
