//! The costs from each of some states to each of some others.

use alloc::vec::Vec;
use std::sync::Mutex;

use super::Halt;
use crate::problem::{Cost, Error, Keep, Problem, Zero};
use crate::run::{Budget, Context, Limits, Outcome, Reason, Search, Stats, Status, Threads};
use crate::strategy::{Searcher, Step};

/// The cost of a cheapest path from each source to each target. Needs the feature `threads`.
///
/// ```
/// use search_core::{CostTable, Limits, problem::from_sync_fn};
///
/// let ring = from_sync_fn([], |&x: &u32| [((x + 1) % 10, 2)], |_| false);
/// let table = CostTable::new(&ring, [&[0, 7], &[3, 42]], &Limits::default(), 0)?;
/// assert!(table.rows().eq([[Some(6), None], [Some(12), None]]));
/// # Ok::<(), search_core::Halt>(())
/// ```
#[derive(Clone, Debug)]
pub struct CostTable<C> {
    size: [usize; 2],
    costs: Vec<Option<C>>,
    /// What it took. The time is that on the clock, however many threads worked.
    pub stats: Stats,
}

impl<C: Cost> CostTable<C> {
    /// Fills each row by a uniform-cost search, which ends when it has reached every target. The
    /// problem's own starts and goals play no part, nor does a depth limit.
    ///
    /// The rows are shared among so many `threads`, or with 0, one for each core. The limit on expansions
    /// is for each row, and the others are for the whole.
    pub fn new<P>(
        problem: &P,
        [sources, targets]: [&[P::State]; 2],
        limits: &Limits,
        threads: usize,
    ) -> Result<Self, Halt>
    where
        P: Problem<Cost = C, State: Sync> + Sync,
    {
        let size = [sources.len(), targets.len()];
        Self::from_rows(size, Budget::new(limits), threads, || {
            let mut searcher = Searcher::uniform_cost();
            move |row, limits, costs| {
                let search = Search::new(FromSource(problem, &sources[row])).limits(limits);
                let (result, stats) =
                    search.with_context(|cx| fill_row(&mut searcher, cx, targets, costs))?;
                result.map(|()| stats)
            }
        })
    }

    /// As [`new`](Self::new), for so many rows and columns and a faster way of your own. Each thread calls
    /// `worker` once, and its result then fills row after row, given its number and its limits.
    pub fn from_rows<W>(
        size @ [rows, columns]: [usize; 2],
        mut budget: Budget,
        threads: usize,
        worker: impl Fn() -> W + Sync,
    ) -> Result<Self, Halt>
    where
        W: FnMut(usize, Limits, &mut [Option<C>]) -> Result<Stats, Halt>,
    {
        budget.hold(rows.saturating_mul(columns).saturating_mul(size_of::<Option<C>>()))?;
        let mut costs = alloc::vec![None; rows * columns];
        let threads = Threads::new(threads);
        let mut results = alloc::vec![Ok(Stats::default()); threads.count().min(rows)];
        let (count, waiting) =
            (results.len(), Mutex::new(costs.chunks_mut(columns.max(1)).zip(0..)));
        let take = || waiting.lock().ok()?.next();
        threads.for_each(&mut results, |result| {
            let mut fill = worker();
            *result =
                core::iter::from_fn(take).try_fold(Stats::default(), |mut stats, (costs, row)| {
                    budget.check()?;
                    let mut limits = budget.remaining();
                    (limits.memory, limits.depth) = (limits.memory.map(|all| all / count), None);
                    stats += fill(row, limits, costs)?;
                    Ok(stats)
                });
            // After a failure, no thread need go on.
            core::iter::from_fn(take).for_each(drop);
        });
        let mut stats = Stats::default();
        results.into_iter().try_for_each(|result: Result<_, Halt>| result.map(|it| stats += it))?;
        Ok(Self { size, costs, stats: Stats { elapsed: budget.stats().elapsed, ..stats } })
    }

    /// As [`from_rows`](Self::from_rows), by one search for each entry. A worker is given the row, the column
    /// and the limits, and may answer `None` where there is no path.
    pub fn from_pairs<W, S, A>(
        size: [usize; 2],
        budget: Budget,
        threads: usize,
        worker: impl Fn() -> W + Sync,
    ) -> Result<Self, Halt>
    where
        W: FnMut([usize; 2], Limits) -> Option<Result<Outcome<S, A, C>, Error>>,
    {
        Self::from_rows(size, budget, threads, || {
            let mut search = worker();
            move |row: usize, limits: Limits, costs: &mut [Option<C>]| {
                let mut stats = Stats::default();
                for (column, cost) in costs.iter_mut().enumerate() {
                    let limits = limits.remaining(&stats);
                    let Some(outcome) = search([row, column], limits.clone()).transpose()? else {
                        continue;
                    };
                    *cost = Self::entry(&outcome, &limits)?;
                    stats += outcome.stats;
                }
                Ok(stats)
            }
        })
    }

    /// An entry from the `outcome` of an optimal strategy, unless one of its `limits` stopped it. It may then
    /// have a path that is not the cheapest, and name no reason.
    pub fn entry<S, A>(outcome: &Outcome<S, A, C>, limits: &Limits) -> Result<Option<C>, Reason> {
        match outcome.status {
            Status::Stopped(reason) => Err(reason),
            Status::Solved(_) if !outcome.is_optimal() => {
                let left = limits.remaining(&outcome.stats);
                Budget::new(&left).check()?;
                Err(if left.expansions == Some(0) { Reason::Expansions } else { Reason::Memory })
            }
            _ => Ok(outcome.cost()),
        }
    }

    /// For each source, the cost to each target, or `None` where there is no path.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Option<C>]> + Clone {
        (0..self.size[0]).map(|source| self.row(source))
    }

    /// The row of the source at this position.
    pub fn row(&self, source: usize) -> &[Option<C>] {
        &self.costs[source * self.size[1]..][..self.size[1]]
    }
}

/// A problem from one state, and without goals.
struct FromSource<'a, P: Problem>(&'a P, &'a P::State);

impl<P: Problem> Problem for FromSource<'_, P> {
    crate::forward_problem!(P, self => self.0);

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        [self.1.clone()]
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.0.successors(state, visit);
    }

    #[inline(always)]
    fn pruned_successors(
        &self,
        state: &P::State,
        last: Option<&P::Action>,
        keep: Keep,
        visit: impl FnMut(P::Action, P::State, P::Cost),
    ) -> u64 {
        self.0.pruned_successors(state, last, keep, visit)
    }

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }
}

/// Searches until each of the `targets` is closed, and gives its cost.
#[inline(never)] // The loop would be optimised again in each closure around it.
fn fill_row<P: Problem>(
    searcher: &mut Searcher<P::State, P::Action, P::Cost>,
    cx: &mut Context<P, Zero, ()>,
    targets: &[P::State],
    costs: &mut [Option<P::Cost>],
) -> Result<(), Halt> {
    /// The expansions between two looks at the targets.
    const INTERVAL: usize = 16;
    searcher.begin(cx);
    let (problem, mut end) = (cx.problem(), Step::Stopped(Reason::Interrupted));
    for (target, cost) in targets.iter().zip(costs) {
        let closed = |searcher: &Searcher<_, _, _>| {
            let node = &searcher.nodes()[searcher.find(problem, target)?];
            node.closed.then_some(node.g)
        };
        while closed(searcher).is_none() && end != Step::Exhausted {
            for _ in 0..INTERVAL {
                end = searcher.step(cx);
            }
            if let Step::Stopped(reason) = end {
                return Err(Halt::Stopped(reason));
            }
        }
        *cost = closed(searcher);
        if cx.least_overflow().is_some() {
            searcher.report_overflows(cx);
            cx.check_overflows(*cost)?;
        }
    }
    Ok(())
}
