//! The frontier loop, and the strategies that are a line or two over it: best-first search as in
//! Russell and Norvig, with the A* of Hart, Nilsson and Raphael (1968).

mod cheaper_path;
mod children;
mod conclude;
mod depth_limit;
mod expand;
mod inspect;
mod named;
mod resumed;
mod run;

use alloc::vec::Vec;
use core::hash::Hash;

pub use cheaper_path::CheaperPath;
use cheaper_path::CheaperPaths;
use depth_limit::DepthLimit;
pub use named::BoxedSearcher;
pub use resumed::Resumed;
use resumed::Suspension;
pub use run::{Run, Step};

use crate::frontier::{Frontier, Priority};
use crate::problem::{Cost, Error, Heuristic, HeuristicFor, Keep, Problem};
use crate::run::{Context, Event, Observer, ObserverFor, OutcomeOf, Reason, Search, Strategy};
use crate::store::{Arena, Handle, Node, Reached, StateTable};

/// Breadth-first, depth-first, uniform-cost, greedy, A* and best-first search: one loop with a
/// choice of frontier.
///
/// A searcher owns the memory of a search. Keep one and pass it by `&mut`, and later queries of no
/// greater size as a rule allocate nothing but their result.
///
/// ```
/// use search_core::{Search, Searcher, from_fn};
///
/// let mut searcher = Searcher::uniform_cost();
/// for (goal, cost) in [(8, 3), (100, 8)] {
///     let problem = from_fn([1], |&n: &u32| [(n + 1, 1), (2 * n, 1)], |&n| n == goal);
///     assert_eq!(Search::new(problem).run(&mut searcher)?.cost(), Some(cost));
/// }
/// # Ok::<(), search_core::Error>(())
/// ```
///
/// A [`Strategy`] of your own can drive searchers, as bidirectional search does:
/// [`begin`](Self::begin), then [`step`](Self::step) or its parts, then [`conclude`](Self::conclude).
#[derive(Clone, Debug)]
#[must_use]
pub struct Searcher<S, A, C, F = Priority<C>, R = StateTable> {
    frontier: F,
    reached: R,
    options: Options,
    nodes: Arena<S, A, C>,
    closed: usize,
    /// A node that was taken and is not yet expanded, because it is a goal or a limit was reached.
    held: Option<Handle>,
    /// Under the early goal test, how many nodes have had it.
    tested: usize,
    keep: Keep,
    is_admissible: bool,
    /// Added to the ids that observers see.
    first_id: u64,
    /// The successors of the node being expanded, when they are listed first.
    successors: Vec<expand::Listed<S, A, C>>,
    /// The states to which a path overflowed, each with the g and the step that did.
    overflows: Vec<(S, C, C)>,
    cheaper: CheaperPaths<A, C>,
    depth: DepthLimit,
    /// Set if a limit stopped the latest search, which can therefore be resumed.
    suspension: Option<Suspension>,
    /// For a resumed search: the next node to test again for a goal, and the nodes at the last test.
    retested: (usize, usize),
}

#[derive(Clone, Copy, Debug)]
struct Options {
    policy: CheaperPath,
    is_goal_test_early: bool,
    is_recursive: bool,
}

impl<S, A, C, F, R> Searcher<S, A, C, F, R>
where
    S: Clone + Eq + Hash,
    A: Clone,
    C: Cost,
    F: Frontier<S, A, C>,
    R: Reached<S>,
{
    /// Forgets the last search, and puts the initial states on the frontier.
    pub fn begin<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
    ) {
        self.reached.clear(self.nodes.len(), cx.budget().room());
        self.nodes.clear();
        self.frontier.clear();
        self.overflows.clear();
        self.cheaper.clear();
        self.depth.reset(cx.depth_limit);
        (self.closed, self.held, self.tested, self.suspension) = (0, None, 0, None);
        (self.keep, self.retested) = (Keep::EveryCheapestPath, (0, 0));
        self.add_starts(cx);
        if cx.depth_limit.is_some() {
            self.nodes.handles_after(0).for_each(|start| self.depth.note_start(start));
        }
    }

    #[inline]
    fn add_starts<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
    ) {
        (self.first_id, self.is_admissible) = (cx.new_id_range(), cx.is_admissible());
        for state in cx.problem().starts() {
            self.add_start(cx, state, C::ZERO);
        }
        cx.note_sizes(self.nodes.len(), self.nodes.len());
    }

    /// As [`begin`](Self::begin), for a search that wants just one path to a goal.
    fn begin_for_one_path<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
    ) {
        self.begin(cx);
        // A depth limit and a partial path are about single steps.
        let is_plain = cx.depth_limit.is_none() && !cx.wants_partial;
        if is_plain && R::REMEMBERS && self.options.policy == CheaperPath::Reopen {
            self.keep = Keep::OneCheapestPath;
        }
    }

    /// Takes the first node from the frontier, and expands it unless it is a goal. A node that is
    /// already [held](Self::peek) gets no goal test.
    #[inline(always)]
    pub fn step<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
    ) -> Step {
        let expanded = match self.keeps_records() {
            true => self.advance::<true, P>(cx),
            false => self.advance::<false, P>(cx),
        };
        expanded.map_or_else(|end| end, |handle| Step::Expanded(self.nodes.id(handle)))
    }

    /// Repeats [`step`](Self::step) until it does something other than expand a node.
    #[inline]
    pub fn step_to_end<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
    ) -> Step {
        if self.keeps_records() {
            self.advance_to_end::<true, P>(cx)
        } else {
            self.advance_to_end::<false, P>(cx)
        }
    }

    /// A function of its own for each case, so that the usual one has the registers to itself.
    #[inline(never)]
    fn advance_to_end<const KEEPS_RECORDS: bool, P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
    ) -> Step {
        loop {
            if let Err(end) = self.advance::<KEEPS_RECORDS, P>(cx) {
                return end;
            }
        }
    }

    /// Gives the node that it expanded, or why it expanded none.
    #[inline(always)]
    fn advance<const KEEPS_RECORDS: bool, P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
    ) -> Result<Handle, Step> {
        let (problem, is_early) = (cx.problem(), self.options.is_goal_test_early);
        if is_early && let Some(goal) = self.test_new_nodes(problem) {
            return Err(self.report_goal(cx, goal));
        }
        let handle = loop {
            let (handle, is_goal) = if let Some(held) = self.held {
                self.held = None;
                (held, false)
            } else if let Some(handle) = self.take::<KEEPS_RECORDS>() {
                (handle, !is_early && problem.is_goal(&self.nodes[handle].state))
            } else {
                return Err(self.exhausted());
            };
            if KEEPS_RECORDS
                && self.depth.limit.is_some()
                && self.is_cut_off(problem, handle, is_goal)
            {
                continue;
            }
            if is_goal {
                self.held = Some(handle);
                return Err(self.report_goal(cx, handle));
            }
            break handle;
        };
        if let Err(reason) = cx.check(|| self.bytes(problem)) {
            self.held = Some(handle);
            return Err(Step::Stopped(reason));
        }
        self.expand_node::<KEEPS_RECORDS, P>(cx, handle);
        Ok(handle)
    }

    /// Takes the first node from the frontier without a goal test, and holds it. It stays the next
    /// until it is [expanded](Self::expand) or [skipped](Self::skip).
    #[inline(always)]
    pub fn peek(&mut self) -> Option<Handle> {
        if self.held.is_none() {
            self.held = self.take::<true>();
        }
        self.held
    }

    /// Takes the first node from the frontier that is still open.
    #[inline(always)]
    fn take<const KEEPS_RECORDS: bool>(&mut self) -> Option<Handle> {
        loop {
            let handle = match &mut self.depth.breadth_first {
                Some(taken) if KEEPS_RECORDS => {
                    *taken += 1;
                    self.nodes.handles_after(*taken - 1).next()?
                }
                _ => self.frontier.pop(&self.nodes)?,
            };
            if !self.nodes[handle].closed {
                return Some(handle);
            }
        }
    }

    /// Closes the node that [`peek`](Self::peek) gave, without expanding it.
    #[inline(always)]
    pub fn skip(&mut self) {
        if let Some(handle) = self.held.take() {
            self.close(handle);
        }
    }

    #[inline(always)]
    fn close(&mut self, handle: Handle) {
        self.closed += 1;
        self.nodes[handle].closed = true;
    }

    /// The first goal among the nodes that were generated since the last call.
    #[inline]
    fn test_new_nodes(&mut self, problem: &impl Problem<State = S>) -> Option<Handle> {
        let mut new = self.nodes.handles_after(self.tested);
        let goal = new.find(|&handle| problem.is_goal(&self.nodes[handle].state));
        self.tested = goal.map_or(self.nodes.len(), Handle::index);
        goal
    }

    fn report_goal<P: Problem<State = S, Action = A, Cost = C>, H>(
        &self,
        cx: &mut Context<P, H, impl Observer<S, A, C>>,
        goal: Handle,
    ) -> Step {
        let frontier = &|| self.open_nodes(Some(goal));
        cx.emit(|| Event::Goal { node: self.view(goal), frontier });
        Step::Goal(self.nodes.id(goal))
    }

    fn exhausted(&self) -> Step {
        match self.open_count() {
            0 => Step::Exhausted,
            _ if self.cut_off().next().is_some() => Step::Stopped(Reason::Depth),
            // The frontier has dropped nodes, as one of bounded size may.
            _ => Step::Stopped(Reason::Memory),
        }
    }

    /// Expands nodes for as long as `goes_on` accepts the next one, and says how many successors
    /// that generated. [`cost_to`](Self::cost_to) then tells what was found.
    ///
    /// There is no goal test, clock or outcome, which suits a great many tiny searches. Paths whose
    /// cost overflows are left out.
    ///
    /// ```
    /// use search_core::{Searcher, from_fn};
    ///
    /// let line = from_fn([0], |&x: &i32| [(x - 1, 2), (x + 1, 2)], |_| false);
    /// let mut searcher = Searcher::uniform_cost();
    /// searcher.explore(&line, |_, node| node.g < 6)?;
    /// assert_eq!([3, 4].map(|x| searcher.cost_to(&line, &x)), [Some(6), None]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    #[inline]
    pub fn explore<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: P,
        mut goes_on: impl FnMut(&Self, &Node<S, A, C>) -> bool,
    ) -> Result<u64, Error> {
        let mut search = Search::new(problem);
        let cx = &mut search.context();
        self.begin(cx);
        while let Some(handle) = self.peek()
            && !cx.budget().is_interrupted
            && goes_on(self, &self.nodes[handle])
        {
            self.expand(cx);
        }
        search.result().map(|()| search.state.budget.stats.generated)
    }
}

impl<P, H, O, F, R> Strategy<P, H, O> for Searcher<P::State, P::Action, P::Cost, F, R>
where
    P: Problem,
    H: HeuristicFor<P>,
    O: ObserverFor<P>,
    F: Frontier<P::State, P::Action, P::Cost>,
    R: Reached<P::State>,
{
    #[inline]
    fn solve(&mut self, cx: &mut Context<P, H, O>) -> OutcomeOf<P> {
        self.begin_for_one_path(cx);
        let end = self.step_within_depth(cx);
        self.suspend(cx, end, true);
        self.conclude(cx, end)
    }
}

/// A new searcher without rare options, for a single search without limits. The code for those is
/// then not compiled into the caller's crate.
pub(crate) struct SingleUse<'a, T>(pub &'a mut T);

impl<P, H, F> Strategy<P, H> for SingleUse<'_, Searcher<P::State, P::Action, P::Cost, F>>
where
    P: Problem,
    H: HeuristicFor<P>,
    F: Frontier<P::State, P::Action, P::Cost>,
{
    #[inline(always)]
    fn solve(&mut self, cx: &mut Context<P, H, ()>) -> OutcomeOf<P> {
        let Self(searcher) = self;
        if cfg!(feature = "std") {
            // Memory that is never touched costs nothing.
            searcher.nodes.growth = 64;
        }
        searcher.add_starts(cx);
        let end = searcher.advance_to_end::<false, P>(cx);
        searcher.conclude(cx, end)
    }
}
