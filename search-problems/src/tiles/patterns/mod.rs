//! Additive pattern databases (Korf and Felner, "Disjoint pattern database heuristics", 2002).

#[cfg(feature = "cache")]
mod cached;
mod fill;
mod index;
mod lists;
mod partition;

use std::sync::Arc;

use fill::AbstractGraph;
use index::{Cells, Index, MOST_TILES, orders, sets};
use search_core::problem::Fingerprint;
use search_core::run::Threads;
use search_core::{Budget, Heuristic, Limits, Reason};

use super::{Slide, Tiles};
use crate::board::{Board, Packing};

/// Boards of up to this many groups are looked up without allocating.
const FEW_GROUPS: usize = 8;

/// Additive pattern databases with reflection. Consistent.
///
/// The tiles are split into groups. Each has a table of the fewest moves of its own tiles that
/// bring them home, from wherever they and the blank are. The estimate is the sum of the tables,
/// for the board or for its mirror image, whichever is higher. There is such an image if the blank
/// belongs on an axis of symmetry of the board, such as in a corner of a square.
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
    regular: Lookup,
    reflected: Option<Lookup>,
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

/// The regular or the reflected lookup: how a board gives the cells of each group.
#[derive(Clone)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
struct Lookup {
    /// By piece, its place in the [`Cells`] of all the groups, laid end to end. The blank comes last.
    places: Box<[u16]>,
    /// By cell, the cell that it counts as.
    images: Box<[i16]>,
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
        let (board, blank) = (tiles.goal(), tiles.blank);
        let groups = partition::groups(board, blank, size.clamp(1, MOST_TILES));
        let total: f64 = groups.iter().map(|group| positions(board, group.len())).sum();
        let (budget, threads) = (&mut Budget::new(limits), Threads::new(threads));
        // Sets and blocks are numbered in 32 bits.
        let is_too_many =
            |group: &Vec<_>| sets(board.cells(), group.len() + 1) > f64::from(1 << 28);
        if total > budget.room() as f64 || groups.iter().any(is_too_many) {
            return Err(Reason::Memory);
        }
        let (mut tables, mut done, mut bytes) = (Vec::new(), 0.0, 0);
        for alike in groups.chunk_by(|a, b| a.len() == b.len()) {
            let size = alike[0].len();
            let index = Arc::new(Index::new(board, size, budget)?);
            let (orders, share) = (orders(size), positions(board, size) / total);
            if alike.len() * index.block_count * orders > budget.room() {
                return Err(Reason::Memory);
            }
            let graph = AbstractGraph::new(&index, budget)?;
            for group in alike {
                let goal = std::array::from_fn(|n| group[n % size] as i16);
                let report = |part: f64| progress((done + part * share).min(1.0));
                let distances = graph.distances((&goal, blank), &threads, budget, report)?;
                (done, bytes) = (done + share, bytes + distances.len());
                tables.push(PatternTable { index: index.clone(), orders, distances });
            }
            bytes += index.bytes();
        }
        progress(1.0);
        Ok(Self {
            tables: tables.into(),
            regular: Lookup::new(&groups, &Vec::from_iter(0..board.cells())),
            reflected: partition::mirror(board, blank).map(|images| Lookup::new(&groups, &images)),
            bytes,
            made_for: super::fingerprint(board, blank),
        })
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
        (tiles / size) as f64 * steps(size) + steps(tiles % size)
    }

    #[inline(always)]
    fn sum<P: Packing>(&self, lookup: &Lookup, state: &P) -> u32 {
        let count = self.tables.len();
        let (mut few, mut many);
        let groups: &mut [Cells] = if count < FEW_GROUPS {
            few = [Cells::default(); FEW_GROUPS];
            &mut few
        } else {
            many = vec![Cells::default(); count + 1];
            &mut many
        };
        for (cell, &image) in lookup.images.iter().enumerate() {
            groups.as_flattened_mut()[usize::from(lookup.places[state.piece(cell)])] = image;
        }
        let blank = groups[count][0] as usize;
        let mut sum = 0;
        for (table, cells) in self.tables.iter().zip(&*groups) {
            let (block, order) = table.index.locate(cells, blank);
            sum += u32::from(table.distances[block * table.orders + order]);
        }
        sum
    }
}

/// The number of ways to put `size` tiles on the board.
fn positions(board: &Board, size: usize) -> f64 {
    sets(board.cells(), size) * orders(size) as f64
}

impl Lookup {
    fn new(groups: &[Vec<usize>], images: &[usize]) -> Self {
        let mut places = vec![(groups.len() * MOST_TILES) as u16; images.len()];
        for (number, group) in groups.iter().enumerate() {
            for (n, &tile) in group.iter().enumerate() {
                places[images[tile]] = (number * MOST_TILES + n) as u16;
            }
        }
        Self { places: places.into(), images: images.iter().map(|&image| image as i16).collect() }
    }
}

impl<P: Packing> Heuristic<P, Slide, u32> for PatternDatabase {
    fn estimate(&self, state: &P) -> u32 {
        let reflected = self.reflected.as_ref().map_or(0, |lookup| self.sum(lookup, state));
        self.sum(&self.regular, state).max(reflected)
    }

    #[inline]
    fn update(&self, _: &P, parent_estimate: u32, _: &Slide, state: &P) -> u32 {
        let regular = self.sum(&self.regular, state);
        match &self.reflected {
            // A move adds one at most, so a sum that has risen cannot be outdone.
            Some(lookup) if regular <= parent_estimate => regular.max(self.sum(lookup, state)),
            _ => regular,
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
        let groups = Vec::from_iter(self.tables.iter().map(|table| table.index.size));
        out.debug_struct("PatternDatabase").field("groups", &groups).finish_non_exhaustive()
    }
}
