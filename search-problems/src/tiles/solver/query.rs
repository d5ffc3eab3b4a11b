//! The series of searches that solves one puzzle.

use std::hash::Hash;
use std::sync::Arc;

use search_core::run::{Context, OutcomeOf, Stats, Threads};
use search_core::strategy::{Incumbent, ParallelIdaStar};
use search_core::{
    Beam, Borrowed, Heuristic, IdaStar, Observer, Outcome, Reason, Status, Strategy,
};

use super::ranking::{self, Ranking};
use super::{Solver, lines};
use crate::board::Packing;
use crate::tiles::patterns::{CarriedEstimate, Incremental};
use crate::tiles::tables::{GoalTables, quick_size};
use crate::tiles::{LinearConflict, Slide, Tiles};

// The searches of a short effort, in expansions times the board's cells.
/// IDA* without tables, which is enough for an easy board.
const FIRST_PROOF: u64 = 1 << 22;
/// The beams that solve it line by line.
const LINE_BEAMS: u64 = 1 << 30;
/// A beam over the whole board, whose states are on the heap or not.
const BOARD_BEAM_ON_HEAP: u64 = 3 << 24;
const BOARD_BEAM: u64 = 1 << 27;
/// IDA* with tables, for a higher lower bound.
const LAST_PROOF: u64 = 1 << 25;

/// The widths at which the line beams pay.
const NARROWEST_LINE_BEAM: u64 = 4;
const WIDEST_LINE_BEAM: u64 = 400;

/// One puzzle being solved. Each stage fails once the query is over, for whatever reason.
pub(super) struct Query<'a, 'c, 'o, P: Packing> {
    solver: &'a Solver,
    tiles: &'c Tiles<P>,
    tables: Arc<GoalTables>,
    cx: &'a mut QueryContext<'c, 'o, P>,
    incumbent: Incumbent<P, Slide, u32>,
}

type QueryContext<'c, 'o, P> = Context<'c, Tiles<P>, LinearConflict, BestBounds<'o, P>>;

impl<'a, 'c, 'o, P: Packing> Query<'a, 'c, 'o, P> {
    #[inline(never)]
    pub fn solve(solver: &'a Solver, cx: &'a mut QueryContext<'c, 'o, P>) -> OutcomeOf<Tiles<P>> {
        let (tiles, unfinished) = (cx.problem(), Reason::Expansions);
        // All solutions have the same parity.
        let mut incumbent = Incumbent::new(2);
        let estimate = cx.heuristic().estimate(tiles.start());
        incumbent.update(cx, Outcome::new(Status::Stopped(unfinished), Some(estimate)));
        let mut query = Self { solver, tiles, tables: solver.tables.of(tiles), cx, incumbent };
        let reason = query.run().err().unwrap_or(unfinished);
        query.incumbent.conclude(Status::Stopped(reason))
    }

    fn run(&mut self) -> Result<(), Reason> {
        // The constant keeps the short effort from being compiled for a packing that never has it.
        if const { P::CAPACITY > Solver::PROVEN_CELLS }
            && self.tiles.goal().cells() > Solver::PROVEN_CELLS
        {
            self.short_effort()?;
            if !self.solver.wants_proof {
                return Ok(());
            }
        }
        // Other threads may build tables meanwhile.
        let mut size = self.tables.largest_size();
        while let Some((next, expansions)) = self.tables.next_size(self.tiles.goal(), size) {
            self.ida_star(size, expansions / self.solver.tables.speedup(self.tiles, next))?;
            if !self.build(next)? {
                break;
            }
            size = self.tables.largest_size();
        }
        self.ida_star(size, u64::MAX)
    }

    /// A fixed amount of work, whatever tables other queries have left.
    fn short_effort(&mut self) -> Result<(), Reason> {
        let cells = self.tiles.goal().cells() as u64;
        let moves = self.solve_by_lines(0)?;
        self.ida_star(0, FIRST_PROOF / cells)?;
        // A move takes the beam a copy of the board, and as long again as a copy of 300 cells.
        let width = LINE_BEAMS / (u64::from(moves.max(1)) * (cells + 300));
        if width >= NARROWEST_LINE_BEAM {
            self.solve_by_lines(width.min(WIDEST_LINE_BEAM) as usize)?;
        }
        // The beams need a database, even if it takes a little longer.
        let for_beams = (cells <= ranking::MOST_CELLS as u64).then_some(3);
        let size = match quick_size(self.tiles.goal()).or(for_beams) {
            Some(size) if self.build(size)? => size,
            _ => 0,
        };
        self.beams(size)?;
        self.ida_star(size, LAST_PROOF / cells)
    }

    /// Solves the board [line by line](lines::solve). Gives the number of moves, even if they are
    /// too many for the depth limit.
    #[inline(never)]
    fn solve_by_lines(&mut self, beam_width: usize) -> Result<u32, Reason> {
        if self.tiles.goal().width() == 1 || self.tiles.goal().height() == 1 {
            return Ok(0);
        }
        let path = self.cx.beside(self.bytes(), |cx| lines::solve(cx, beam_width))?;
        let moves = path.cost;
        self.update(Outcome::new(Status::Solved(path), None)).map(|()| moves)
    }

    /// Looks for a better solution with a narrow beam over the whole board, and then a wide one.
    #[inline(never)]
    fn beams(&mut self, size: usize) -> Result<(), Reason> {
        let (tiles, tables) = (self.tiles, self.tables.clone());
        let cells = tiles.goal().cells();
        let Some(patterns) = tables.database(size).filter(|_| cells <= ranking::MOST_CELLS) else {
            return Ok(());
        };
        let puzzle = Incremental::new(tiles, tiles, patterns);
        let ranking = Ranking::new(tiles.goal(), tiles.blank);
        let is_on_heap = tiles.start().heap_bytes() > 0;
        let expansions = if is_on_heap { BOARD_BEAM_ON_HEAP } else { BOARD_BEAM } / cells as u64;
        // A beam's solution is seldom twice as long as the estimate.
        let width = expansions / u64::from(2 * patterns.estimate(tiles.start())).max(1);
        // A closed list pays for its time only by leading the beam out of local minima.
        let closed_bytes = if cells <= ranking::MOST_EASY_CELLS { 0 } else { usize::MAX };
        for width in [width / 16, width].into_iter().filter(|&width| width > 0) {
            let beam = Beam::new(width as usize).below(self.incumbent.cost().unwrap_or(u32::MAX));
            let beam = beam.cost_step(2).closed_list(closed_bytes).rank_by(Borrowed(&ranking));
            let bytes = self.bytes();
            let mut cx = self.cx.with(&puzzle, &CarriedEstimate);
            let (outcome, _) = cx.beside(bytes, |cx| cx.at_most(expansions, |cx| beam.pass(cx)));
            self.update(puzzle.restore(outcome))?;
        }
        Ok(())
    }

    /// Runs IDA* for at most so many expansions, with the database of `size`, or with size 0 the
    /// Manhattan distance.
    fn ida_star(&mut self, size: usize, expansions: u64) -> Result<(), Reason> {
        let (tiles, bytes, before) = (self.tiles, self.bytes(), self.cx.expanded());
        let room = self.cx.budget().room().saturating_sub(bytes);
        let pruned = self.tables.pruning(tiles, size, room).apply_unchecked(tiles);
        let (below, threads) = (self.upper_bound(), &self.solver.threads);
        let outcome = self.cx.beside(bytes, |cx| {
            cx.at_most(expansions, |cx| match self.tables.database(size) {
                Some(patterns) => {
                    let puzzle = Incremental::new(&pruned, tiles, patterns);
                    puzzle.restore(
                        ida_star(below, threads).solve(&mut cx.with(&puzzle, &CarriedEstimate)),
                    )
                }
                None => ida_star(below, threads).solve(&mut cx.with(&pruned, &tiles.manhattan())),
            })
        });
        self.tables.count_expansions(size, self.cx.expanded() - before);
        let result = match outcome.status {
            Status::Stopped(reason) if reason != Reason::Expansions => Err(reason),
            _ => Ok(()),
        };
        self.update(pruned.restore(outcome)).and(result)
    }

    /// Whether the database of `size` is built, now or earlier.
    fn build(&mut self, size: usize) -> Result<bool, Reason> {
        let built = self.cx.beside(self.solution_bytes(), |cx| {
            let limits = cx.budget().remaining();
            // The building heeds the limits itself. This shows the observer that work goes on.
            self.solver.tables.database(self.tiles, size, &limits, |_| _ = cx.poll(0))
        });
        self.cx.budget().check().map(|()| built.is_ok())
    }

    /// Takes what a search has found.
    fn update(&mut self, outcome: OutcomeOf<Tiles<P>>) -> Result<(), Reason> {
        self.incumbent.update(self.cx, outcome);
        if self.incumbent.lower_bound() >= Some(self.upper_bound()) {
            return Err(Reason::Depth);
        }
        self.cx.budget().check()?;
        if self.cx.budget().expansions_left() == 0 { Err(Reason::Expansions) } else { Ok(()) }
    }

    /// The fewest moves that are too many, for the best solution or for the depth limit.
    fn upper_bound(&self) -> u32 {
        let too_deep =
            self.cx.depth_limit.and_then(|limit| u32::try_from(limit).ok()?.checked_add(1));
        self.incumbent.cost().or(too_deep).unwrap_or(u32::MAX)
    }

    /// The memory that is held beside any search.
    fn bytes(&self) -> usize {
        self.solver.table_bytes() + self.solution_bytes()
    }

    fn solution_bytes(&self) -> usize {
        self.incumbent.best().map_or(0, |best| self.tiles.start().path_bytes(best.actions.len()))
    }
}

fn ida_star<S: Clone + Eq + Hash>(
    below: u32,
    threads: &Arc<Threads>,
) -> ParallelIdaStar<S, Slide, u32> {
    IdaStar::new().scouting(true).batched(true).below(below).pool(threads.clone())
}

/// Passes on the progress of searches with any states, and of their bounds the best so far.
pub(super) struct BestBounds<'a, P> {
    observer: &'a mut dyn Observer<P, Slide, u32>,
    bounds: (Option<u32>, Option<u32>),
}

impl<'a, P> BestBounds<'a, P> {
    pub fn new(observer: &'a mut dyn Observer<P, Slide, u32>) -> Self {
        Self { observer, bounds: (None, None) }
    }
}

impl<S, A, P> Observer<S, A, u32> for BestBounds<'_, P> {
    #[inline]
    fn wants_events(&self) -> bool {
        false
    }

    fn progress(&mut self, stats: &dyn Fn() -> Stats) {
        self.observer.progress(stats);
    }

    fn bounds(&mut self, lower: Option<u32>, best: Option<u32>) {
        let bounds = (lower.max(self.bounds.0), best.into_iter().chain(self.bounds.1).min());
        if bounds != std::mem::replace(&mut self.bounds, bounds) {
            self.observer.bounds(bounds.0, bounds.1);
        }
    }
}
