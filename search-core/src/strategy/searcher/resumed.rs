//! Going on with a stopped search, whose problem is lent anew and may have changed.

use core::hash::Hash;

use hashbrown::HashSet;
use rustc_hash::FxBuildHasher;

use super::{Searcher, Step};
use crate::frontier::Frontier;
use crate::problem::{Cost, Fingerprint, Heuristic, HeuristicFor, Problem, Rounding, hash_of_set};
use crate::run::{Context, ObserverFor, Outcome, OutcomeOf, Reason, Status, Strategy};
use crate::store::Reached;

/// The strategy that [`Searcher::resumed`] gives.
#[derive(Debug)]
#[must_use]
pub struct Resumed<'a, T>(&'a mut T);

/// What a stopped search remembers of its problem.
#[derive(Clone, Copy, Debug)]
pub(super) struct Suspension {
    fingerprint: Option<Fingerprint>,
    starts: u64,
    rounding: Rounding,
    /// Whether every node is known to come from the problem with that fingerprint.
    is_current: bool,
}

impl<S, A, C, F, R> Searcher<S, A, C, F, R> {
    /// Goes on with the latest search if a limit stopped it, and otherwise begins a new one.
    ///
    /// A unit in a game can thus store just its searcher, and lend it the world for a frame at a
    /// time. The limits on expansions and time, and the counts, are those of each call. To save
    /// time, an outcome that is stopped again has no lower bound. Between calls the searcher holds memory in
    /// proportion to its nodes, however large the world.
    ///
    /// The world may change between calls. With another start or goal the search begins anew.
    /// Otherwise it goes on, and unless the problem's [fingerprint](Problem::fingerprint) shows that
    /// nothing has changed, it checks its answer against the problem as it now is:
    ///
    /// - A path is [replayed](crate::Path::replay), and is not called optimal.
    /// - "No solution" takes one more look at the successors of every node, all in the last call.
    ///
    /// If the check fails, the search begins anew. So it may not end while the only way opens and
    /// shuts faster than a search completes.
    ///
    /// ```
    /// use search_core::{Limits, Search, Searcher, from_fn};
    ///
    /// let mut searcher = Searcher::uniform_cost();
    /// let mut frame = || {
    ///     let line = from_fn([0], |&x: &u32| [(x + 1, 1)], |&x| x == 250);
    ///     Search::new(line).limits(Limits::default().expansions(100)).run(searcher.resumed())
    /// };
    /// assert_eq!([frame()?.cost(), frame()?.cost(), frame()?.cost()], [None, None, Some(250)]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn resumed(&mut self) -> Resumed<'_, Self> {
        Resumed(self)
    }

    /// Makes [`resumed`](Self::resumed) begin a new search, as when a shorter way may have opened.
    pub fn abandon(&mut self) {
        self.suspension = None;
    }
}

impl<S, A, C, F, R> Searcher<S, A, C, F, R>
where
    S: Clone + Eq + Hash,
    A: Clone,
    C: Cost,
    F: Frontier<S, A, C>,
    R: Reached<S>,
{
    /// Notes whether a search whose last step was `end` can be resumed.
    #[inline]
    pub(super) fn suspend<P: Problem, H, O>(
        &mut self,
        cx: &Context<P, H, O>,
        end: Step,
        is_current: bool,
    ) {
        let problem = cx.problem();
        self.suspension =
            (matches!(end, Step::Stopped(_)) && !cx.has_failed()).then(|| Suspension {
                fingerprint: problem.fingerprint(),
                starts: hash_of_set(problem.starts()),
                rounding: cx.rounding(),
                is_current,
            });
    }

    /// If the stopped search can go on, whether its nodes are known to be current.
    fn take_up<P: Problem<State = S, Action = A, Cost = C>, O>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, O>,
    ) -> Option<bool> {
        let (problem, before) = (cx.problem(), self.suspension.take()?);
        let fingerprint = problem.fingerprint();
        cx.note_rounding(before.rounding);
        let query = |fingerprint: Option<Fingerprint>| fingerprint.map(|it| (it.space, it.goals));
        let is_current =
            before.is_current && fingerprint.is_some() && fingerprint == before.fingerprint;
        let is_same_query = query(fingerprint) == query(before.fingerprint)
            && hash_of_set(problem.starts()) == before.starts
            && cx.is_admissible() == self.is_admissible
            && self.nodes.iter().take(1).all(|(_, it)| cx.estimate(&it.state) == Some(it.h))
            && (self.depth.breadth_first.is_none() || self.depth.limit == cx.depth_limit)
            && (is_current && names_goals(problem) || !self.finds_passed_goal(problem));
        is_same_query.then_some(())?;
        cx.accept(self.set_depth_limit(cx.depth_limit))?;
        Some(is_current)
    }

    /// Repeats the goal test for some closed nodes, in case the goal has moved to one. It takes twice
    /// as many as are new since the last call, so it comes round to every node.
    fn finds_passed_goal(&mut self, problem: &impl Problem<State = S>) -> bool {
        let (first, known) = self.retested;
        let count = 1 + 2 * (self.nodes.len() - known);
        let next = if first + count < self.nodes.len() { first + count } else { 0 };
        self.retested = (next, self.nodes.len());
        let mut nodes = self.nodes.handles_after(first).take(count).map(|it| &self.nodes[it]);
        nodes.any(|node| node.closed && problem.is_goal(&node.state))
    }

    /// Whether the goal test and the estimates still say what they did of the nodes.
    fn has_same_goal<P: Problem<State = S, Action = A, Cost = C>, O>(
        &self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, O>,
    ) -> bool {
        self.nodes.iter().all(|(_, node)| match node.closed {
            true => !cx.problem().is_goal(&node.state),
            false => cx.estimate(&node.state).is_none_or(|h| !cx.rounding().is_below(h, node.h)),
        })
    }

    /// Whether the nodes prove that the problem as it now is has no solution: none is a goal, and no
    /// step leads to a new state.
    fn is_closed_set<P: Problem<State = S, Action = A, Cost = C>, O>(
        &self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, O>,
    ) -> bool {
        let problem = cx.problem();
        // A tree search has no table.
        let states =
            HashSet::<_, FxBuildHasher>::from_iter(self.nodes.iter().map(|it| &it.1.state));
        let is_known = |cx: &mut Context<_, _, _>, state: &S| {
            states.contains(state) || cx.estimate(state).is_none()
        };
        cx.dismiss_overflows();
        problem.starts().into_iter().all(|start| is_known(cx, &start))
            && self.nodes.iter().all(|(_, node)| {
                let mut holds = !problem.is_goal(&node.state);
                problem.successors(&node.state, |_, next, cost| {
                    holds &= is_known(cx, &next) || cx.sum(node.g, cost).is_none();
                });
                holds
            })
    }
}

/// Whether the problem's fingerprint changes with its goals, which that of closures need not.
fn names_goals(problem: &impl Problem) -> bool {
    problem.fingerprint().is_some_and(|it| it.goals != 0)
}

impl<P, H, O, F, R> Strategy<P, H, O> for Resumed<'_, Searcher<P::State, P::Action, P::Cost, F, R>>
where
    P: Problem,
    H: HeuristicFor<P>,
    O: ObserverFor<P>,
    F: Frontier<P::State, P::Action, P::Cost>,
    R: Reached<P::State>,
{
    fn solve(&mut self, cx: &mut Context<P, H, O>) -> OutcomeOf<P> {
        // Before, so that no table is made for the whole world, and after, to drop that of an earlier search.
        self.0.shrink();
        let outcome = self.go_on(cx);
        self.0.shrink();
        outcome
    }
}

impl<S, A, C, F, R> Resumed<'_, Searcher<S, A, C, F, R>>
where
    S: Clone + Eq + Hash,
    A: Clone,
    C: Cost,
    F: Frontier<S, A, C>,
    R: Reached<S>,
{
    fn go_on<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl HeuristicFor<P>, impl ObserverFor<P>>,
    ) -> OutcomeOf<P> {
        let (searcher, problem) = (&mut *self.0, cx.problem());
        let taken_up = searcher.take_up(cx);
        let mut goal_may_have_moved = taken_up.is_some() && !names_goals(problem);
        let mut is_current = taken_up.unwrap_or_else(|| {
            searcher.begin_for_one_path(cx);
            true
        });
        loop {
            let end = searcher.step_within_depth(cx);
            searcher.suspend(cx, end, is_current);
            if goal_may_have_moved && is_current && !matches!(end, Step::Stopped(_)) {
                is_current = searcher.has_same_goal(cx);
            }
            match end {
                // A bound could take a look at every node, in every frame.
                Step::Stopped(reason) => {
                    if reason == Reason::Depth && !is_current {
                        searcher.abandon();
                    }
                    let nearest = cx.wants_partial.then(|| searcher.nearest(problem)).flatten();
                    let partial = nearest.as_ref().and_then(|path| path.replay(problem));
                    if partial.is_some() == nearest.is_some() || is_current {
                        return Outcome { partial, ..Outcome::new(Status::Stopped(reason), None) };
                    }
                    searcher.begin_for_one_path(cx);
                }
                Step::Goal(goal) if !is_current => {
                    let path = searcher.nodes.path(goal.handle()).replay(problem);
                    if let Some(path) = path.filter(|it| it.ends_in_goal(problem)) {
                        return Outcome::new(Status::Solved(path), None);
                    }
                    searcher.begin_for_one_path(cx);
                }
                Step::Exhausted if !is_current => {
                    if searcher.is_closed_set(cx) {
                        let mut outcome = searcher.outcome(problem, end, cx.wants_partial);
                        outcome.partial = outcome.partial.and_then(|path| path.replay(problem));
                        return outcome;
                    }
                    // Without symmetry pruning, the next such check can succeed.
                    searcher.begin(cx);
                }
                _ => return searcher.conclude(cx, end),
            }
            (is_current, goal_may_have_moved) = (true, false);
        }
    }
}
