//! IDA* on several threads, by stack splitting (Rao and Kumar, "Parallel depth first search", 1987).
//!
//! The caller runs the search as ever, but splits a long iteration into parts, which the threads
//! advance in rounds. A part that meets a goal waits for the caller to take it over. So the result
//! does not depend on timing, unless other searches share the threads.

use alloc::{sync::Arc, vec, vec::Vec};
use core::hash::Hash;
use core::mem::replace;

use super::IdaStar;
use super::bounded::{Cutoff, DepthFirst, DepthFirstOf, Pause};
use super::iterations::{Executor, Iterations};
use super::shortcuts::Shortcuts;
use super::stack::{Siblings, Stack};
use crate::problem::{Cost, HeuristicFor, Problem};
use crate::run::{Context, ObserverFor, OutcomeOf, Reason, Strategy, Threads};

/// The expansions of a part in a round, and of the caller before it splits.
const SLICE: u64 = 8192;
/// Subtrees differ greatly in size, so it takes many parts to keep the threads level.
const PARTS_PER_THREAD: usize = 16;

/// The strategy that [`IdaStar::threads`] gives.
#[derive(Debug)]
#[must_use]
pub struct ParallelIdaStar<S, A, C> {
    serial: IdaStar<S, A, C>,
    threads: Arc<Threads>,
}

impl<S, A, C> IdaStar<S, A, C> {
    /// Shares the search among so many threads, or with 0, one for each core. Needs the feature
    /// `threads`.
    ///
    /// It finds the same cost, though not always the same path. The limits hold for all threads
    /// together, and the statistics are their sums. A search keeps to the calling thread if it is
    /// small, or if the order of its work matters: with an observer of events, a partial path, or a
    /// heuristic not known to be admissible.
    ///
    /// ```
    /// use search_core::{IdaStar, Search, problem::from_sync_fn};
    ///
    /// let problem = from_sync_fn([1], |&n: &u32| [(n + 1, 1), (2 * n, 1)], |&n| n == 1000);
    /// assert_eq!(Search::new(problem).run(IdaStar::new().threads(2))?.cost(), Some(14));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn threads(self, count: usize) -> ParallelIdaStar<S, A, C> {
        self.pool(Arc::new(Threads::new(count)))
    }

    /// As [`threads`](Self::threads), with a pool that other searches may [occupy](Threads::occupy).
    /// The search keeps to the calling thread until they leave one idle, so its path may vary.
    pub fn pool(self, threads: Arc<Threads>) -> ParallelIdaStar<S, A, C> {
        ParallelIdaStar { serial: self, threads }
    }
}

impl<P, H, O> Strategy<P, H, O> for ParallelIdaStar<P::State, P::Action, P::Cost>
where
    P: Problem<State: Send, Action: Send> + Sync,
    H: HeuristicFor<P> + Sync,
    O: ObserverFor<P>,
{
    fn solve(&mut self, cx: &mut Context<P, H, O>) -> OutcomeOf<P> {
        let Self { serial: IdaStar { search, options }, threads } = self;
        let is_ordered = cx.is_observed() || cx.wants_partial || !cx.is_admissible();
        let is_shared = threads.count() > 1 && !is_ordered;
        let parts = Parts::<P> { threads, is_shared, parts: Vec::new() };
        Iterations::new(cx, search, parts).by_cost(*options)
    }
}

struct Parts<'a, P: Problem> {
    threads: &'a Threads,
    is_shared: bool,
    /// Those that are next at a goal come last.
    parts: Vec<(DepthFirstOf<P>, Shortcuts<P::Cost>)>,
}

impl<P, H, O> Executor<P, H, O> for Parts<'_, P>
where
    P: Problem<State: Send, Action: Send> + Sync,
    H: HeuristicFor<P> + Sync,
    O: ObserverFor<P>,
{
    fn run(
        &mut self,
        search: &mut DepthFirstOf<P>,
        shortcuts: &mut Shortcuts<P::Cost>,
        cx: &mut Context<P, H, O>,
    ) -> Pause {
        loop {
            // Even with no expansion to make, the caller meets a goal or a limit.
            let most_parts = (self.threads.count() * PARTS_PER_THREAD) as u64;
            let alone = match self.is_shared && cx.budget().expansions_left() > most_parts * SLICE {
                false => u64::MAX,
                true => SLICE * u64::from(self.parts.is_empty()),
            };
            match cx.at_most(alone, |cx| shortcuts.run(search, cx)) {
                Pause::Stopped(Reason::Expansions) if alone < u64::MAX => {
                    if self.parts.is_empty() && self.threads.helpers() == 0 {
                        continue;
                    }
                    if let Err(reason) = self.round(search, *shortcuts, cx) {
                        return Pause::Stopped(reason);
                    }
                }
                Pause::Exhausted if !self.parts.is_empty() => {}
                pause => return pause,
            }
            if let Some((part, mut own)) = self.parts.pop() {
                own.lookahead.threshold = shortcuts.lookahead.threshold;
                *shortcuts = own;
                search.take_over(part);
            }
        }
    }

    fn finish(&mut self) -> bool {
        self.parts.drain(..).len() > 0
    }
}

impl<P: Problem<State: Send, Action: Send> + Sync> Parts<'_, P> {
    /// Makes the caller's stack one more part, and lets the threads advance each by a slice.
    fn round<H: HeuristicFor<P> + Sync>(
        &mut self,
        search: &mut DepthFirstOf<P>,
        shortcuts: Shortcuts<P::Cost>,
        cx: &mut Context<P, H, impl ObserverFor<P>>,
    ) -> Result<(), Reason> {
        let Self { threads, parts, .. } = self;
        let stack = replace(&mut search.stack, Stack::new());
        parts.push((search.with_stack(stack), shortcuts));
        while parts.len() < threads.count() * PARTS_PER_THREAD
            && let Some(part) = (parts.iter_mut().filter(|(part, _)| part.stack.open > 1))
                .min_by_key(|(part, _)| part.stack.siblings[0].depth)
                .map(|(part, own)| (part.split(), *own))
        {
            parts.push(part);
        }
        let mut tasks = Vec::from_iter(parts.drain(..).map(|(mut part, mut own)| {
            (part.bounds, own.lookahead.threshold) = (search.bounds, shortcuts.lookahead.threshold);
            (part, own, cx.fork(SLICE), Pause::Exhausted)
        }));
        threads.for_each(&mut tasks, |(part, own, fork, pause)| {
            *pause = own.run(part, &mut fork.context());
        });
        tasks.sort_by_key(|(.., pause)| *pause == Pause::Goal);
        for (part, own, fork, pause) in tasks {
            cx.join(fork);
            search.cutoff = search.cutoff.merge(part.cutoff);
            parts.extend((pause != Pause::Exhausted).then_some((part, own)));
        }
        let sum =
            |size: &dyn Fn(&DepthFirstOf<P>) -> usize| parts.iter().map(|it| size(&it.0)).sum();
        cx.note_sizes(sum(&|part| part.stack.open), sum(&|part| part.stack.nodes.len()));
        let heap_bytes = cx.problem().state_heap_bytes();
        cx.poll(sum(&|part| part.bytes(heap_bytes)))
    }
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> DepthFirst<S, A, C> {
    /// A search like this one, of other nodes that hang from the same path.
    fn with_stack(&self, stack: Stack<S, A, C>) -> Self {
        Self { stack, path: self.path.clone(), nearest: self.nearest.clone(), ..*self }
    }

    /// Gives away the shallowest open nodes, which have the most work below them, but never all.
    fn split(&mut self) -> Self {
        let given = match &mut self.stack.siblings[..] {
            [only] => {
                let (middle, end) = (only.next.midpoint(only.end), only.end);
                only.end = middle;
                Siblings { next: middle, end, depth: only.depth }
            }
            _ => self.stack.siblings.remove(0),
        };
        let (nodes, open) = (self.stack.nodes[..given.end].to_vec(), given.end - given.next);
        self.stack.open -= open;
        self.with_stack(Stack { nodes, siblings: vec![given], open })
    }

    /// Goes on with the nodes of `part`, in place of its own empty stack.
    fn take_over(&mut self, Self { stack, path, .. }: Self) {
        (self.stack, self.path) = (stack, path);
        // A saved path knows its nodes by their ids, which other parts have used too.
        for node in &mut self.stack.nodes {
            self.last_id += 1;
            node.id = self.last_id;
        }
    }
}

impl<C: Cost> Cutoff<C> {
    fn merge(self, other: Self) -> Self {
        Self {
            least_f: self.least_f.lesser(other.least_f),
            least_bound: self.least_bound.lesser(other.least_bound),
            at_infinity: self.at_infinity || other.at_infinity,
            at_depth: self.at_depth || other.at_depth,
        }
    }
}
