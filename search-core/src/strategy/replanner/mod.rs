//! Replanning by multipath generalised adaptive A*, MPGAA* (Hernández, Asín and Baier, "Reusing
//! previously found A* paths for fast goal-directed navigation in dynamic terrain", 2015).
//!
//! Each plan is an A* search with `learned` estimates, which ends as soon as it takes a state on an
//! earlier path that is still a cheapest one. `falls` keeps the estimates admissible.

mod falls;
mod learned;

use alloc::vec::Vec;
use core::hash::Hash;

use self::learned::Learned;
use super::{Searcher, Step};
use crate::problem::{
    Change, Cost, Fingerprint, HeuristicFor, Ordered, Problem, Rounding, hash_of_set,
};
use crate::run::{Context, ObserverFor, Outcome, OutcomeOf, PathOf, Status, Strategy};

/// A* for a traveller in a world that changes. Each plan is optimal, and reuses the work of those
/// before it.
///
/// Pose the problem anew from where the traveller stands, and pass the same replanner by `&mut`. Grids
/// and graphs [tell it](Problem::changes_since) what has changed. For any other problem, call
/// [`changed`](Self::changed) before each plan. When it cannot know what has changed, or the goals are
/// others, it starts from nothing.
///
/// ```
/// use search_core::{Replanner, Search, from_fn};
///
/// let mut replanner = Replanner::new();
/// let mut toll = 9;
/// for (here, cost) in [(0, 10), (1, 3)] {
///     let steps = |&x: &u32| [(x + 1, 1), (x + 8, if x == 2 { toll } else { 20 })];
///     let problem = from_fn([here], steps, |&x| x == 10);
///     assert_eq!(Search::new(problem).run(&mut replanner)?.cost(), Some(cost));
///     toll = 2;
///     replanner.changed([2]);
/// }
/// # Ok::<(), search_core::Error>(())
/// ```
///
/// A plan that a limit has stopped goes on in the next call from the same start, so a game can spread
/// it over frames. Under a limit on expansions or time, it holds memory in proportion to what it has
/// touched. An observer sees as the goal the node where a search joins an earlier path.
///
/// Nothing is learned under a depth limit, or from a heuristic that is not admissible. It is then
/// [resumed](Searcher::resumed) A*.
#[derive(Clone, Debug)]
#[must_use]
pub struct Replanner<S, A, C> {
    searcher: Searcher<S, A, C>,
    learned: Learned<S, A, C>,
    /// That of the problem last seen.
    fingerprint: Option<Fingerprint>,
    /// The states that have changed since the latest search began.
    changed: Vec<(S, Change)>,
    /// Whether [`changed`](Self::changed) was called since the latest plan.
    is_told: bool,
    /// The hash of the starts of a search that is not finished.
    unfinished: Option<u64>,
    rounding: Rounding,
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Default for Replanner<S, A, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Replanner<S, A, C> {
    /// A replanner that knows nothing yet.
    pub fn new() -> Self {
        let (searcher, learned, fingerprint, changed, is_told, unfinished, rounding) =
            Default::default();
        Self { searcher, learned, fingerprint, changed, is_told, unfinished, rounding }
    }

    /// Names the states whose successors, step costs or goal test have changed. On your word, no others
    /// have since the latest plan, so call it with none if nothing has.
    pub fn changed(&mut self, states: impl IntoIterator<Item = S>) -> &mut Self {
        self.changed.extend(states.into_iter().map(|state| (state, Change::Any)));
        self.is_told = true;
        self
    }

    /// Makes the next plan start from nothing.
    pub fn forget(&mut self) {
        self.learned.clear();
        self.changed.clear();
        (self.unfinished, self.rounding) = Default::default();
    }

    /// Adds the changes that `problem` knows of. Says whether it has a log or has not changed, in which
    /// case the steps of earlier paths need no check.
    fn note_changes(&mut self, problem: &impl Problem<State = S>) -> bool {
        let now = problem.fingerprint();
        let before = core::mem::replace(&mut self.fingerprint, now);
        let query = |it: Option<Fingerprint>| it.map(|it| (it.space, it.goals));
        let note = |state, change| self.changed.push((state, change));
        let is_logged = before.is_some_and(|it| now == before || problem.changes_since(it, note));
        let is_known = core::mem::take(&mut self.is_told) || is_logged;
        if !is_known || query(now) != query(before) || !self.learned.has_goal_of(problem) {
            self.forget();
        }
        is_logged
    }

    /// The path to the state that the user's heuristic puts nearest to a goal.
    fn nearest<P, H, O>(&self, cx: &Context<P, H, O>) -> Option<PathOf<P>>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: HeuristicFor<P>,
    {
        let nodes = self.searcher.nodes();
        let (nearest, _) = nodes.iter().min_by_key(|(_, node)| {
            (Ordered(cx.heuristic().estimate(&node.state)), Ordered(node.g))
        })?;
        nodes.path(nearest.handle()).replay(cx.problem())
    }
}

impl<P, H, O> Strategy<P, H, O> for Replanner<P::State, P::Action, P::Cost>
where
    P: Problem,
    H: HeuristicFor<P>,
    O: ObserverFor<P>,
{
    #[inline(never)]
    fn solve(&mut self, cx: &mut Context<P, H, O>) -> OutcomeOf<P> {
        if !cx.is_admissible() || cx.depth_limit.is_some() {
            self.forget();
            return self.searcher.resumed().solve(cx);
        }
        let problem = cx.problem();
        let is_logged = self.note_changes(problem);
        let starts = hash_of_set(problem.starts());
        cx.note_rounding(self.rounding);
        let mut goes_on = match self.unfinished.take() {
            Some(before) if before != starts => {
                self.learned.learn(cx, &mut self.searcher);
                false
            }
            unfinished => unfinished.is_some(),
        };
        // A search that is overtaken by changes still runs to its end, since all that it learns can be
        // repaired. To begin anew at each change might take for ever.
        let (status, lower_bound) = loop {
            if !goes_on {
                self.learned.repair(cx, &self.changed);
                self.changed.clear();
            }
            let (end, bound) = self.learned.search(cx, &mut self.searcher, goes_on, is_logged);
            let is_current = self.changed.is_empty();
            match end {
                Step::Goal(join) => {
                    self.learned.learn(cx, &mut self.searcher);
                    let mut path = self.searcher.nodes().path(join.handle());
                    self.learned.keep_path(problem, &path.states);
                    if is_current && self.learned.extend(cx, &mut path).is_some() {
                        break (Status::Solved(path), bound);
                    } else if is_current {
                        // The cost overflows.
                        self.forget();
                        return self.searcher.solve(cx);
                    }
                }
                Step::Stopped(reason) => {
                    self.unfinished = Some(starts);
                    break (Status::Stopped(reason), bound.filter(|_| is_current));
                }
                _ if is_current => {
                    self.searcher.report_overflows(cx);
                    break (Status::NoSolution, None);
                }
                _ => {}
            }
            cx.dismiss_overflows();
            goes_on = false;
        };
        self.rounding = cx.rounding();
        if cx.has_failed() {
            self.forget();
        }
        let limits = &cx.budget().limits;
        if limits.expansions.is_some() || limits.time_limit().is_some() {
            self.searcher.shrink();
            self.learned.shrink();
        }
        let is_due = cx.wants_partial && !matches!(status, Status::Solved(_));
        let partial = is_due.then(|| self.nearest(cx)).flatten();
        Outcome { partial, ..Outcome::new(status, lower_bound) }
    }
}
