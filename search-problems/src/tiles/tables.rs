//! Which pattern database to build and when, and where they are kept.
//!
//! Nobody knows how much search is still to come. So, as in the ski rental problem, a database is
//! built only once the searches without it have taken a share of the time that the building will.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use search_core::problem::Fingerprint;
use search_core::{Budget, IdaStar, Limits, Reason, Search};

use super::{PatternDatabase, Pruning, Tiles};
use crate::board::{Board, Packing, wait_for};
#[cfg(feature = "cache")]
use crate::cache::Cache;

/// Arrays by the size of the groups have this length. Size 0 stands for no database.
const SIZES: usize = PatternDatabase::LARGEST_GROUP + 1;
/// The most bytes for a database, where the limits do not say.
const MOST_BYTES: usize = 2 << 30;

/// The least [steps](PatternDatabase::build_steps) of a database that is worth having.
const LEAST_STEPS: f64 = 1e5;
/// The most steps of one that serves a short effort.
const QUICK_STEPS: f64 = 8e7;
/// The steps of building that take as long as an expansion.
const STEPS_PER_EXPANSION: f64 = 8.0;

/// About the most entries in a table of [`Tables::patterns`].
const MOST_ENTRIES: usize = 1 << 24;
/// The expansions after which a board counts as hard: a small share of the time of those tables.
const TRIAL: u64 = MOST_ENTRIES as u64 / 64;
/// No proof is in reach on a larger board that is hard, with those tables or without.
const MOST_TRIAL_CELLS: usize = 25;

/// The sequences behind the pruning that goes with small tables, or none.
const FEW_SEQUENCES: usize = 1 << 13;
/// The full pruning takes time and this much memory to find, which only large tables dwarf.
const FULL_PRUNING_BYTES: usize = 64 << 20;
const LARGE_TABLE_BYTES: usize = 16 << 20;

/// Chooses and builds [`PatternDatabase`]s, and keeps them for later boards, on any thread.
///
/// ```
/// use search_core::{Limits, Search, Searcher};
/// use search_problems::board::Nibbles;
/// use search_problems::tiles::{Tables, Tiles};
///
/// let tiles = Tiles::<Nibbles>::new(&"8 6 7 / 2 5 4 / 3 _ 1".parse()?)?;
/// let patterns = Tables::default().patterns(&tiles, &Limits::default(), |_| {}).unwrap();
/// assert_eq!(Search::new(&tiles).heuristic(patterns).run(Searcher::astar())?.cost(), Some(31));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Tables {
    threads: usize,
    #[cfg(feature = "cache")]
    cache: Cache,
    by_goal: Mutex<FxHashMap<Fingerprint, Arc<GoalTables>>>,
}

impl Tables {
    /// Builds on so many threads, or with 0, the default, one for each core.
    #[must_use]
    pub fn threads(self, count: usize) -> Self {
        Self { threads: count, ..self }
    }

    /// Keeps the databases in `cache` too, for later runs.
    #[cfg(feature = "cache")]
    #[must_use]
    pub fn cache(self, cache: Cache) -> Self {
        Self { cache, ..self }
    }

    /// How many times sooner the database of `size` is to be had than by building it.
    #[cfg_attr(not(feature = "cache"), expect(unused_variables))]
    pub(super) fn speedup<P: Packing>(&self, tiles: &Tiles<P>, size: usize) -> u64 {
        #[cfg(feature = "cache")]
        if PatternDatabase::is_in(&self.cache, tiles, size) {
            return 64;
        }
        1
    }

    /// The memory that the databases take now.
    pub fn bytes(&self) -> usize {
        let by_goal = self.by_goal();
        let databases = by_goal.values().flat_map(|tables| &tables.databases);
        databases.filter_map(OnceLock::get).map(PatternDatabase::bytes).sum()
    }

    /// A database that takes about a second to build, such as groups of six on the 15-puzzle.
    /// `progress` hears the share of the building that is done.
    pub fn patterns<P: Packing>(
        &self,
        tiles: &Tiles<P>,
        limits: &Limits,
        progress: impl FnMut(f64),
    ) -> Result<PatternDatabase, Reason> {
        self.database(tiles, standard_size(tiles.goal()), limits, progress)
    }

    /// The same [`patterns`](Self::patterns) if they are already built, or if IDA* with linear
    /// conflict has not solved the board after 262,144 expansions. Never above 25 cells.
    ///
    /// It takes at most half of the time and the memory of `limits`, and leaves the rest to the search.
    pub fn patterns_if_needed<P: Packing>(
        &self,
        tiles: &Tiles<P>,
        limits: &Limits,
        progress: impl FnMut(f64),
    ) -> Result<Option<PatternDatabase>, Reason> {
        let mut share = limits.clone();
        share.time = limits.time.map(|time| time / 2);
        share.memory = limits.memory.map(|bytes| bytes / 2);
        let budget = Budget::new(&share);
        // The estimate of the start cannot tell: boards of one estimate differ by many powers of ten.
        let is_hard = || {
            let search = Search::new(tiles).heuristic(tiles.linear_conflict());
            let trial = search.limits(share.expansions(TRIAL)).run(IdaStar::new());
            trial.is_ok_and(|trial| trial.stats.expanded >= TRIAL)
        };
        let is_needed = tiles.goal().cells() <= MOST_TRIAL_CELLS
            && (self.of(tiles).database(standard_size(tiles.goal())).is_some() || is_hard());
        is_needed.then(|| self.patterns(tiles, &budget.remaining(), progress)).transpose()
    }

    /// The database for groups of `size`. One thread builds it, and any other waits within its own
    /// limits. The databases that are already built count towards the memory limit.
    pub(super) fn database<P: Packing>(
        &self,
        tiles: &Tiles<P>,
        size: usize,
        limits: &Limits,
        mut progress: impl FnMut(f64),
    ) -> Result<PatternDatabase, Reason> {
        let (tables, budget) = (self.of(tiles), Budget::new(limits));
        let built = || tables.database(size).cloned();
        // The wait ends early if this size is built while the lock passes on to a larger one.
        let waited = wait_for(&tables.failures, || {
            progress(0.0);
            built().map_or_else(|| budget.check().map_err(Err), |it| Err(Ok(it)))
        });
        let mut failures = match (waited, built()) {
            (Ok(failures), None) => failures,
            (Ok(_), Some(database)) => return Ok(database),
            (Err(result), _) => return result,
        };
        let left = limits.memory.map(|bytes| bytes.saturating_sub(self.bytes()));
        // The searches need a little memory too.
        let limits = budget.remaining().memory(left.map_or(MOST_BYTES, |bytes| bytes - bytes / 8));
        if let Some(failure) = failures[size].as_ref().filter(|it| it.would_recur(&limits)) {
            return Err(failure.reason);
        }
        #[cfg(feature = "cache")]
        let database =
            PatternDatabase::cached(tiles, &self.cache, size, self.threads, &limits, progress);
        #[cfg(not(feature = "cache"))]
        let database = PatternDatabase::build(tiles, size, self.threads, &limits, progress);
        let database = database
            .inspect_err(|&reason| failures[size] = Some(FailedBuild { reason, limits }))?;
        Ok(tables.databases[size].get_or_init(|| database).clone())
    }

    pub(super) fn of<P: Packing>(&self, tiles: &Tiles<P>) -> Arc<GoalTables> {
        self.by_goal().entry(super::fingerprint(tiles.goal(), tiles.blank)).or_default().clone()
    }

    fn by_goal(&self) -> MutexGuard<'_, FxHashMap<Fingerprint, Arc<GoalTables>>> {
        self.by_goal.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The size of the groups of [`Tables::patterns`].
fn standard_size(board: &Board) -> usize {
    let cells = board.cells().max(2);
    (MOST_ENTRIES.ilog(cells) as usize).min(cells / 2)
}

/// The size of the groups for a short effort, unless even groups of three take too long.
pub(super) fn quick_size(board: &Board) -> Option<usize> {
    (3..SIZES).rfind(|&size| PatternDatabase::build_steps(board, size) <= QUICK_STEPS)
}

/// Kept so that the boards of a batch do not each spend their limits on the same failure.
#[derive(Debug)]
struct FailedBuild {
    reason: Reason,
    limits: Limits,
}

impl FailedBuild {
    fn would_recur(&self, limits: &Limits) -> bool {
        match self.reason {
            Reason::Memory => limits.memory <= self.limits.memory,
            Reason::Time => limits.time.is_some_and(|time| Some(time / 2) <= self.limits.time),
            _ => false,
        }
    }
}

/// What serves all the puzzles of one shape whose blank belongs in one cell.
#[derive(Debug, Default)]
pub(super) struct GoalTables {
    databases: [OnceLock<PatternDatabase>; SIZES],
    /// The expansions that all searches have made with each database.
    expansions: [AtomicU64; SIZES],
    /// Locked while a database is being built.
    failures: Mutex<[Option<FailedBuild>; SIZES]>,
    small_pruning: OnceLock<Pruning>,
    full_pruning: OnceLock<Pruning>,
}

impl GoalTables {
    pub fn database(&self, size: usize) -> Option<&PatternDatabase> {
        self.databases[size].get()
    }

    /// The size of the largest groups that are built.
    pub fn largest_size(&self) -> usize {
        self.databases.iter().rposition(|database| database.get().is_some()).unwrap_or(0)
    }

    pub fn count_expansions(&self, size: usize, expansions: u64) {
        self.expansions[size].fetch_add(expansions, Relaxed);
    }

    /// The size to build after `size`, and the expansions still to make first: the searches with
    /// `size` are to take as long as the building will.
    pub fn next_size(&self, board: &Board, size: usize) -> Option<(usize, u64)> {
        let steps = |size| PatternDatabase::build_steps(board, size);
        let next =
            (size.max(2) + 1..SIZES.min(board.cells())).find(|&next| steps(next) >= LEAST_STEPS)?;
        let expansions = (steps(next) / STEPS_PER_EXPANSION) as u64;
        Some((next, expansions.saturating_sub(self.expansions[size].load(Relaxed))))
    }

    /// The pruning to go with the database of `size`, where so many bytes are free.
    pub fn pruning<P: Packing>(&self, tiles: &Tiles<P>, size: usize, room: usize) -> &Pruning {
        let is_large = self.database(size).is_some_and(|it| it.bytes() >= LARGE_TABLE_BYTES);
        if is_large && (room >= FULL_PRUNING_BYTES || self.full_pruning.get().is_some()) {
            self.full_pruning.get_or_init(|| Pruning::new(tiles))
        } else {
            self.small_pruning.get_or_init(|| Pruning::with_effort(tiles, FEW_SEQUENCES))
        }
    }
}
