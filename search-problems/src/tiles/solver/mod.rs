//! The default strategy for sliding tiles.

mod lines;
mod query;
mod ranking;

use std::borrow::Borrow;
use std::sync::Arc;

use query::{BestBounds, Query};
use search_core::run::{Context, ObserverFor, OutcomeOf, Threads};
use search_core::{Limits, Observer, Outcome, Problem, Search, Status, Strategy};

use super::{Slide, Tables, Tiles};
use crate::board::Packing;

/// Solves puzzles of any shape and goal, and keeps the [`Tables`] that it builds for the next. A
/// reference to it is a [`Strategy`] that brings its own heuristics, so threads can share it.
///
/// An easy board is solved with no table. Larger and larger pattern databases are built as the time
/// spent on search shows that they will pay, on one hard board or over many. They count towards the
/// limits on time and memory. One that does not fit is done without; with no limit, that is one above
/// 2 GB.
///
/// A board of up to 16 cells is solved optimally. A larger one gets a short effort, which gives a
/// good solution and a lower bound, unless the solver is to [`prove`](Self::prove) it. An observer
/// hears of progress and bounds, but of no events.
///
/// ```
/// use search_core::Search;
/// use search_problems::board::Nibbles;
/// use search_problems::tiles::{Solver, Tiles};
///
/// let solver = Solver::new();
/// let tiles = Tiles::<Nibbles>::new(&"8 6 7 / 2 5 4 / 3 _ 1".parse()?)?;
/// let outcome = Search::new(&tiles).run(&solver)?;
/// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(31), true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
#[must_use]
pub struct Solver {
    wants_proof: bool,
    threads: Arc<Threads>,
    tables: Tables,
}

impl Solver {
    /// Boards of up to this many cells always get a proof.
    pub const PROVEN_CELLS: usize = 16;

    /// A solver that uses all cores, and holds no table yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether a board of more than 16 cells goes on to a proof or a limit.
    pub fn prove(self, wanted: bool) -> Self {
        Self { wants_proof: wanted, ..self }
    }

    /// Uses so many threads, or with 0, one for each core. Those that are in a query of their own
    /// count, so the last boards of a batch get the threads that the others have left. With several,
    /// which of the optimal solutions it finds may vary.
    pub fn threads(self, count: usize) -> Self {
        Self { threads: Arc::new(Threads::new(count)), tables: self.tables.threads(count), ..self }
    }

    /// Keeps its pattern databases in `cache` too. One that is there is taken up after less search.
    #[cfg(feature = "cache")]
    pub fn cache(self, cache: crate::cache::Cache) -> Self {
        Self { tables: self.tables.cache(cache), ..self }
    }

    /// The memory that its tables take now.
    pub fn table_bytes(&self) -> usize {
        self.tables.bytes()
    }

    /// Short for a [`Search`] of `tiles` with these limits and this observer, run with this solver.
    pub fn solve<P: Packing>(
        &self,
        tiles: &Tiles<P>,
        limits: &Limits,
        observer: impl Observer<P, Slide, u32>,
    ) -> OutcomeOf<Tiles<P>> {
        let search = Search::new(tiles).limits(limits.clone()).observer(observer);
        search.run(self).expect("slides cost 1, and the heuristics are made for this puzzle")
    }
}

impl<P, Q, H, O> Strategy<Q, H, O> for &Solver
where
    P: Packing,
    Q: Problem<State = P, Action = Slide, Cost = u32> + Borrow<Tiles<P>>,
    O: ObserverFor<Q>,
{
    fn solve(&mut self, cx: &mut Context<Q, H, O>) -> OutcomeOf<Q> {
        let tiles: &Tiles<P> = cx.problem().borrow();
        if !tiles.is_solvable() {
            return Outcome::new(Status::NoSolution, None);
        }
        cx.with_observer(
            (tiles, &tiles.linear_conflict()),
            |observer| BestBounds::new(observer),
            |cx| self.threads.occupy(|| Query::solve(self, cx)),
        )
    }
}
