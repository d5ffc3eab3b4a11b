//! Sharing one search among threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::vec::Vec;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::state::RunState;
use super::{Budget, Context, Reason};
use crate::problem::Problem;

/// A pool of threads that starts with its first work. Where threads cannot start, as in WebAssembly
/// or under a tight limit on memory, the caller does the work alone.
#[derive(Debug)]
pub struct Threads {
    count: usize,
    /// The calls of [`occupy`](Self::occupy) that are under way.
    callers: AtomicUsize,
    pool: OnceLock<Option<ThreadPool>>,
}

impl Default for Threads {
    /// One thread for each core.
    fn default() -> Self {
        Self::new(0)
    }
}

impl Threads {
    /// So many threads, counting the caller, or with 0, one for each core.
    pub fn new(count: usize) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let count = if count == 0 { cores() } else { count };
        Self { count, callers: AtomicUsize::new(0), pool: OnceLock::new() }
    }

    /// The number of threads.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Does `work` as one of the threads. Callers that share a pool, as the queries of a batch may,
    /// are then helped only by as many threads as they leave idle.
    pub fn occupy<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Leave<'a>(&'a AtomicUsize);
        impl Drop for Leave<'_> {
            fn drop(&mut self) {
                self.0.fetch_sub(1, Relaxed);
            }
        }
        self.callers.fetch_add(1, Relaxed);
        let _leave = Leave(&self.callers);
        work()
    }

    /// One caller's share of the idle threads.
    pub(crate) fn helpers(&self) -> usize {
        let callers = self.callers.load(Relaxed).max(1);
        self.count.saturating_sub(callers).div_ceil(callers)
    }

    /// Does `work` on every task, in any order. The calling thread joins in.
    pub fn for_each<T: Send>(&self, tasks: &mut [T], work: impl Fn(&mut T) + Sync) {
        let start = || ThreadPoolBuilder::new().num_threads(self.count - 1).build().ok();
        let helpers = self.helpers().min(tasks.len().saturating_sub(1));
        let pool = (helpers > 0).then(|| self.pool.get_or_init(start));
        let queue = Mutex::new(tasks.iter_mut());
        let drain = || core::iter::from_fn(|| queue.lock().ok()?.next()).for_each(&work);
        match pool.and_then(Option::as_ref) {
            Some(pool) => pool.in_place_scope(|scope| {
                (0..helpers).for_each(|_| scope.spawn(|_| drain()));
                drain();
            }),
            None => drain(),
        }
    }
}

impl Budget {
    /// A thread for each core, or as many as the [limits](super::Limits::threads) allow. If each needs so many
    /// `bytes`, they take a quarter of the memory that is left at most.
    pub fn threads(&self, bytes: usize) -> Threads {
        let allowed = self.limits.threads.map_or(usize::MAX, |count| count.get().into());
        let fitting = (self.room() / 4 / bytes.max(1)).max(1);
        Threads::new(Threads::default().count().min(allowed).min(fitting))
    }

    /// Does `work` on every task, and gives the results in order. Each has an equal share of the memory
    /// that is left. The steps that they spend and the memory that they hold count here too. One that fails
    /// does not stop the others.
    ///
    /// ```
    /// use search_core::{Budget, Limits, Reason};
    ///
    /// let mut budget = Budget::new(&Limits::default().memory(1000).threads(2));
    /// let threads = budget.threads(0);
    /// let hold = |bytes: &mut usize, own: &mut Budget| own.hold(*bytes).map(|()| own.room());
    /// assert_eq!(budget.share(&threads, [100, 300], hold), Ok(vec![400, 200]));
    /// assert_eq!(budget.share(&threads, [0, 301], hold), Err(Reason::Memory));
    /// ```
    pub fn share<T: Send, R: Send, E: Send + From<Reason>>(
        &mut self,
        threads: &Threads,
        tasks: impl IntoIterator<Item = T>,
        work: impl Fn(&mut T, &mut Self) -> Result<R, E> + Sync,
    ) -> Result<Vec<R>, E> {
        let mut parts = Vec::from_iter(tasks.into_iter().map(|task| (task, None)));
        let room = self.room() / parts.len().max(1);
        threads.for_each(&mut parts, |(task, result)| {
            let mut own = Self::new(&self.remaining().memory(room));
            let done = self.check().map_err(E::from).and_then(|()| work(task, &mut own));
            *result = Some(done.map(|done| (done, own.steps(), own.held)));
        });
        let gather = |result: Result<(R, u64, usize), E>| {
            let (done, steps, bytes) = result?;
            self.spend(steps)?;
            self.hold(bytes)?;
            Ok(done)
        };
        parts.into_iter().filter_map(|(_, result)| result).map(gather).collect()
    }
}

/// The means for another thread to do part of a search, made by [`Context::fork`].
#[derive(Debug)]
pub struct Fork<'a, P: Problem, H> {
    problem: &'a P,
    heuristic: &'a H,
    is_own_heuristic: bool,
    depth_limit: Option<usize>,
    observer: (),
    state: RunState<P::Cost>,
}

impl<P: Problem, H> Fork<'_, P, H> {
    /// The context of that part. It has no observer, and asks for no partial path.
    #[inline]
    pub fn context(&mut self) -> Context<'_, P, H, ()> {
        let Self { problem, heuristic, is_own_heuristic, depth_limit, .. } = *self;
        let (observer, state, wants_partial) = (&mut self.observer, &mut self.state, false);
        Context {
            problem,
            heuristic,
            observer,
            state,
            is_own_heuristic,
            depth_limit,
            wants_partial,
        }
    }
}

impl<'a, P: Problem, H, O> Context<'a, P, H, O> {
    /// Lets another thread make at most so many `expansions`, in what is left of the time.
    pub fn fork(&self, expansions: u64) -> Fork<'a, P, H> {
        let Self { problem, heuristic, is_own_heuristic, depth_limit, .. } = *self;
        let limits = self.state.budget.remaining().expansions(expansions);
        let mut state = RunState::new(Budget::new(&limits));
        state.rounding = self.state.rounding;
        Fork { problem, heuristic, is_own_heuristic, depth_limit, observer: (), state }
    }

    /// Takes over the counts and any error of a fork.
    pub fn join(&mut self, fork: Fork<P, H>) {
        let RunState { budget, error, overflow, rounding, .. } = fork.state;
        self.count(budget.stats.expanded, budget.stats.generated);
        self.accept(error.map_or(Ok(()), Err));
        overflow.into_iter().for_each(|bound| self.state.note_overflow(bound));
        self.note_rounding(rounding);
    }
}
