//! The tables for one goal, and when to build better ones.
//!
//! Nobody knows how much search is still to come. So larger tables are built once the searches with
//! the present ones, of all queries together, have taken about as long as the building will.

use std::num::NonZero;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use search_core::{Observer, Reason};

use super::ledger::Ledger;
use crate::board::{Board, Packing, wait_for};
use crate::tiles::{PatternDatabase, Pruning, Slide, Tiles};

/// The sequences behind the pruning that goes without tables.
const FEW_SEQUENCES: usize = 1 << 13;
/// The most memory that it takes to find the thorough pruning.
const THOROUGH_BYTES: usize = 64 << 20;
/// The least [work](PatternDatabase::work) of a database that is worth having.
const LEAST_WORK: f64 = 1e5;
/// The work of building that takes as long as an expansion.
const WORK_PER_EXPANSION: f64 = 4.0;
/// The most bytes for a database, where the limits do not say.
const MOST_BYTES: usize = 2 << 30;

/// What a search runs with.
#[derive(Debug)]
pub(super) struct Kit {
    pub pruning: Arc<Pruning>,
    pub patterns: Option<PatternDatabase>,
    /// The size of the groups, or 0.
    pub size: usize,
    /// The expansions made with it so far.
    spent: AtomicU64,
}

impl Kit {
    pub fn bytes(&self) -> usize {
        self.patterns.as_ref().map_or(0, PatternDatabase::bytes)
    }

    pub fn spend(&self, expansions: u64) {
        self.spent.fetch_add(expansions, Relaxed);
    }

    /// The next size of group, and the expansions to make before building it.
    pub fn upgrade(&self, board: &Board) -> Option<(usize, u64)> {
        let sizes = self.size.max(2) + 1..=PatternDatabase::LARGEST_GROUP;
        let mut works = sizes.map(|size| (size, PatternDatabase::work(board, size)));
        let (size, work) =
            works.find(|&(size, work)| size < board.cells() && work >= LEAST_WORK)?;
        Some((size, ((work / WORK_PER_EXPANSION) as u64).saturating_sub(self.spent.load(Relaxed))))
    }
}

#[derive(Debug, Default)]
pub(super) struct Shelf {
    /// By the size of the groups.
    kits: [OnceLock<Kit>; PatternDatabase::LARGEST_GROUP + 1],
    thorough: OnceLock<Arc<Pruning>>,
    /// Held while building. By size, the most bytes that proved too few.
    workshop: Mutex<[usize; PatternDatabase::LARGEST_GROUP + 1]>,
}

impl Shelf {
    /// The kit without tables.
    pub fn plain<P: Packing>(&self, tiles: &Tiles<P>) -> &Kit {
        self.kits[0].get_or_init(|| Kit {
            pruning: Pruning::with_effort(tiles, FEW_SEQUENCES).into(),
            patterns: None,
            size: 0,
            spent: 0.into(),
        })
    }

    pub fn best<P: Packing>(&self, tiles: &Tiles<P>) -> &Kit {
        self.kits.iter().rev().find_map(OnceLock::get).unwrap_or_else(|| self.plain(tiles))
    }

    pub fn bytes(&self) -> usize {
        self.kits.iter().filter_map(OnceLock::get).map(Kit::bytes).sum()
    }

    /// The kit for groups of `size`, unless it does not fit beside the `held` bytes. One thread
    /// builds it, and any other waits within its own limits.
    pub fn fetch<P: Packing, O: Observer<P, Slide, u32>>(
        &self,
        tiles: &Tiles<P>,
        (size, threads): (usize, NonZero<usize>),
        held: impl Fn() -> usize,
        ledger: &mut Ledger<P, O>,
    ) -> Result<Option<&Kit>, Reason> {
        let waited = wait_for(&self.workshop, || {
            ledger.tick();
            if self.kits[size].get().is_some() { Err(None) } else { ledger.check().map_err(Some) }
        });
        let mut too_few = match waited {
            Ok(guard) => guard,
            Err(reason) => return reason.map_or(Ok(self.kits[size].get()), Err),
        };
        let mut limits = ledger.remaining(0, held());
        // The searches need a little too.
        let room = limits.memory.map_or(MOST_BYTES, |bytes| bytes - bytes / 8);
        limits.memory = Some(room);
        if self.kits[size].get().is_none() && room > too_few[size] {
            match PatternDatabase::build(tiles, size, threads, &limits, |_| ledger.tick()) {
                Ok(patterns) => {
                    let pruning = self.pruning_for(tiles, patterns.bytes(), room);
                    let kit = Kit { pruning, patterns: Some(patterns), size, spent: 0.into() };
                    self.kits[size].get_or_init(|| kit);
                }
                Err(Reason::Memory) => too_few[size] = room,
                Err(reason) => return Err(reason),
            }
        }
        Ok(self.kits[size].get())
    }

    /// The thorough pruning takes time and memory to find, which only large tables dwarf.
    fn pruning_for<P: Packing>(
        &self,
        tiles: &Tiles<P>,
        tables: usize,
        room: usize,
    ) -> Arc<Pruning> {
        if tables < 16 << 20 || room < tables + THOROUGH_BYTES {
            return self.plain(tiles).pruning.clone();
        }
        self.thorough.get_or_init(|| Pruning::new(tiles).into()).clone()
    }
}
