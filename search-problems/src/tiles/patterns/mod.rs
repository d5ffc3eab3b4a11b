//! Additive pattern databases (Korf and Felner, "Disjoint pattern database heuristics", 2002).

#[cfg(feature = "cache")]
mod cached;
mod fill;
mod incremental;
mod index;
mod lists;
mod lookup;
mod partition;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use fill::AbstractGraph;
pub(super) use incremental::{CarriedEstimate, Incremental, IncrementalState};
use index::{Index, MOST_TILES, orders, sets};
use lookup::{Group, Lookup};
use search_core::problem::Fingerprint;
use search_core::run::Threads;
use search_core::{Budget, Heuristic, Limits, Reason};
use smallvec::{SmallVec, smallvec};

use super::{Slide, Tiles};
use crate::board::{Board, Packing};

/// Additive pattern databases with reflection. Consistent.
///
/// The tiles are split into groups. Each has a table of the fewest moves of its own tiles that
/// bring them home, from wherever they and the blank are. The estimate is the sum of the tables,
/// for the board or for its mirror image, whichever is higher. There is such an image if the blank
/// belongs on an axis of symmetry of the board, such as in a corner of a square. Groups that are
/// rotations or reflections of each other share a table.
///
/// One database serves every puzzle of its shape whose blank belongs in the same cell, and any
/// other refuses it. Clones share its tables. [`Tables`](super::Tables) chooses a size for you.
///
/// ```
/// use search_core::{IdaStar, Limits, Search};
/// use search_problems::board::Nibbles;
/// use search_problems::tiles::{PatternDatabase, Tiles};
///
/// let tiles = Tiles::<Nibbles>::new(&"8 6 7 / 2 5 4 / 3 _ 1".parse()?)?;
/// let patterns = PatternDatabase::build(&tiles, 4, 0, &Limits::default(), |_| {});
/// let outcome = Search::new(&tiles).heuristic(patterns.unwrap()).run(IdaStar::new())?;
/// assert_eq!(outcome.cost(), Some(31));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct PatternDatabase {
    tables: Arc<[PatternTable]>,
    /// The regular lookup, and then any reflected one.
    lookups: Arc<[Lookup]>,
    blank: usize,
    bytes: usize,
    made_for: Fingerprint,
}

#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
struct PatternTable {
    index: Arc<Index>,
    orders: usize,
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    distances: Box<[u8]>,
}

impl PatternDatabase {
    /// The most tiles in a group.
    pub const LARGEST_GROUP: usize = MOST_TILES;

    /// Builds the tables for groups of `size` tiles, which is taken to be from 1 to
    /// [`LARGEST_GROUP`](Self::LARGEST_GROUP). Each tile more multiplies the time and the memory by
    /// about the number of cells; on the 15-puzzle, groups of six take 20 MB.
    ///
    /// It uses so many `threads`, or with 0, one for each core. It obeys the limits on time and memory,
    /// and the cancel switch. `progress` hears the share of the work that is done, from 0 to 1.
    pub fn build<P: Packing>(
        tiles: &Tiles<P>,
        size: usize,
        threads: usize,
        limits: &Limits,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, Reason> {
        Self::for_goal((tiles.goal(), tiles.blank), size, threads, limits, &mut progress)
    }

    /// The same from all that it needs of a puzzle, so that it is compiled once.
    fn for_goal(
        (board, blank): (&Board, usize),
        size: usize,
        threads: usize,
        limits: &Limits,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Self, Reason> {
        let groups = partition::groups(board, blank, size.clamp(1, MOST_TILES));
        let total: f64 = groups.iter().map(|group| positions(board, group.len())).sum();
        let (budget, threads) = (&mut Budget::new(limits), Threads::new(threads));
        // Sets and blocks are numbered in 32 bits.
        let is_too_many =
            |group: &Vec<_>| sets(board.cells(), group.len() + 1) > f64::from(1 << 28);
        let is_too_large = |group: &Vec<_>| positions(board, group.len()) > budget.room() as f64;
        if groups.iter().any(|group| is_too_large(group) || is_too_many(group)) {
            return Err(Reason::Memory);
        }
        let (mut tables, mut done, mut bytes) = (Vec::new(), 0.0, 0);
        let mut regular = Vec::new();
        for alike in groups.chunk_by(|a, b| a.len() == b.len()) {
            let size = alike[0].len();
            let index = Arc::new(Index::new(board, size, budget)?);
            let mut goals = Vec::new();
            for tiles in alike {
                regular.push(Group::sharing(
                    board,
                    &index,
                    (tiles, blank),
                    &mut goals,
                    tables.len(),
                ));
            }
            let orders = orders(size);
            let share = positions(board, size) / total * alike.len() as f64 / goals.len() as f64;
            if goals.len() * index.block_count * orders > budget.room() {
                return Err(Reason::Memory);
            }
            let graph = AbstractGraph::new(&index, budget)?;
            for goal in goals {
                let report = |part: f64| progress((done + part * share).min(1.0));
                let distances = graph.distances(goal.entry, &threads, budget, report)?;
                (done, bytes) = (done + share, bytes + distances.len());
                tables.push(PatternTable { index: index.clone(), orders, distances });
            }
            bytes += index.bytes();
        }
        progress(1.0);
        let reflected = partition::mirror(board, blank)
            .map(|mirror| regular.iter().map(|group| group.reflected(&mirror)).collect());
        let lookups = [regular].into_iter().chain(reflected).map(Lookup::new).collect();
        let made_for = super::fingerprint(board, blank);
        Ok(Self { tables: tables.into(), lookups, blank, bytes, made_for })
    }

    /// The memory that the tables take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// About how many steps it takes to build the tables for groups of `size`.
    pub(super) fn build_steps(board: &Board, size: usize) -> f64 {
        // Each block costs as much as some hundreds of its entries, whatever their number.
        let steps = |size| sets(board.cells(), size) * (orders(size) + 8 * board.cells()) as f64;
        let tiles = board.cells() - 1;
        let tables = if partition::is_pinwheel(board, size) { 2 } else { tiles / size };
        tables as f64 * steps(size) + steps(tiles % size)
    }

    /// The entry of `group` in the position that has each piece in `cell(piece)`.
    #[inline(always)]
    fn entry(&self, group: &Group, cell: impl Fn(usize) -> usize) -> &u8 {
        let table = &self.tables[group.table];
        let image = |piece: usize| group.images[cell(piece)];
        let blank = image(self.blank) as usize;
        let (block, order) = table.index.locate(
            #[inline(always)]
            |n| image(group.tiles[n].into()),
            blank,
        );
        &table.distances[block * table.orders + order]
    }

    /// The sum of each lookup, as it is asked for.
    #[inline(always)]
    fn sums(&self, state: &impl Packing) -> impl Iterator<Item = u32> {
        let cells = inverse(state, self.lookups[0].group_of.len());
        self.lookups.iter().map(move |lookup| {
            let cells = &cells[..];
            let entry = |group| u32::from(*self.entry(group, |piece| cells[piece].into()));
            lookup.groups.iter().map(entry).sum()
        })
    }
}

/// The cell of each piece.
#[inline(always)]
fn inverse(state: &impl Packing, count: usize) -> SmallVec<[u16; 64]> {
    let mut inverse = smallvec![0; count];
    let cells = &mut inverse[..];
    (0..count).for_each(|cell| cells[state.piece(cell)] = cell as u16);
    inverse
}

/// The number of ways to put `size` tiles on the board.
fn positions(board: &Board, size: usize) -> f64 {
    sets(board.cells(), size) * orders(size) as f64
}

impl<P: Packing> Heuristic<P, Slide, u32> for PatternDatabase {
    fn estimate(&self, state: &P) -> u32 {
        self.sums(state).max().unwrap_or(0)
    }

    #[inline]
    fn update(&self, _: &P, parent_estimate: u32, _: &Slide, state: &P) -> u32 {
        let mut sums = self.sums(state);
        match sums.next().unwrap_or(0) {
            // A move adds one at most, so a sum that has risen cannot be outdone.
            regular if regular > parent_estimate => regular,
            regular => regular.max(sums.next().unwrap_or(0)),
        }
    }

    #[inline]
    fn is_admissible(&self) -> bool {
        true
    }

    fn made_for(&self) -> Option<Fingerprint> {
        Some(self.made_for)
    }
}

impl std::fmt::Debug for PatternDatabase {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let groups = Vec::from_iter(self.lookups[0].groups.iter().map(|group| group.size));
        out.debug_struct("PatternDatabase").field("groups", &groups).finish_non_exhaustive()
    }
}
