//! A search that the caller drives, a step or a frame at a time.

use alloc::vec::Vec;
use core::fmt;

use super::Searcher;
use crate::frontier::{Frontier, Priority};
use crate::problem::{Error, HeuristicFor, Problem, Zero};
use crate::run::{Context, Limits, NodeView, ObserverFor, OutcomeOf, Reason, Search, Stats};
use crate::store::{NodeId, Reached, StateTable};

/// Where a [`Run`] stands after a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// This node was expanded, and the search can go on.
    Expanded(NodeId),
    /// This node was taken and is a goal. Going on looks for the next goal.
    Goal(NodeId),
    /// The frontier is empty.
    Exhausted,
    /// A limit was reached. Going on starts a fresh allowance of expansions and time.
    Stopped(Reason),
}

/// A search in progress, made by [`Search::start`].
///
/// The limits on expansions and time apply to each call, so a search can be spread over many
/// frames. If the problem cannot stay borrowed that long, see [`Searcher::resumed`].
///
/// ```
/// use search_core::{Limits, Search, Searcher, Step, from_fn};
///
/// let problem = from_fn([0], |&x: &i32| [(x - 1, 1), (x + 1, 1)], |&x| x == 500);
/// let each_frame = Limits::default().expansions(100);
/// let mut run = Search::new(problem).limits(each_frame).start(Searcher::uniform_cost())?;
/// while let Step::Stopped(_) = run.resume()? {
///     // Draw a frame.
/// }
/// assert_eq!(run.outcome().cost(), Some(500));
/// # Ok::<(), search_core::Error>(())
/// ```
#[must_use]
pub struct Run<P: Problem, H = Zero, O = (), F = Priority<<P as Problem>::Cost>, R = StateTable> {
    pub(crate) search: Search<P, H, O>,
    pub(crate) searcher: SearcherOf<P, F, R>,
    pub(crate) last: Step,
    /// Once a goal has been passed: the lower bound at the first one, which later goals must be
    /// held to, or none if the heuristic has lost trust at any.
    first_bound: Option<Option<P::Cost>>,
}

type SearcherOf<P, F, R> =
    Searcher<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost, F, R>;

impl<P: Problem, H, O, F, R> fmt::Debug for Run<P, H, O, F, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stats = &self.search.state.budget.stats;
        f.debug_struct("Run")
            .field("last", &self.last)
            .field("stats", stats)
            .finish_non_exhaustive()
    }
}

impl<P: Problem, H: HeuristicFor<P>, O: ObserverFor<P>> Search<P, H, O> {
    /// Puts the initial states on the frontier, and leaves the rest to the caller.
    pub fn start<F, R>(
        mut self,
        mut searcher: SearcherOf<P, F, R>,
    ) -> Result<Run<P, H, O, F, R>, Error>
    where
        F: Frontier<P::State, P::Action, P::Cost>,
        R: Reached<P::State>,
    {
        searcher.begin_for_one_path(&mut self.context());
        self.result()?;
        let last = Step::Stopped(Reason::Interrupted);
        Ok(Run { search: self, searcher, last, first_bound: None })
    }
}

impl<P, H, O, F, R> Run<P, H, O, F, R>
where
    P: Problem,
    H: HeuristicFor<P>,
    O: ObserverFor<P>,
    F: Frontier<P::State, P::Action, P::Cost>,
    R: Reached<P::State>,
{
    /// Takes one node from the frontier, and expands it unless it is a goal.
    pub fn step(&mut self) -> Result<Step, Error> {
        self.advance(|searcher, cx| searcher.step(cx))
    }

    /// Steps until a goal is taken, the frontier is empty or a limit is reached.
    pub fn resume(&mut self) -> Result<Step, Error> {
        self.advance(|searcher, cx| searcher.step_to_end(cx))
    }

    fn advance(
        &mut self,
        go: impl FnOnce(&mut SearcherOf<P, F, R>, &mut Context<P, H, O>) -> Step,
    ) -> Result<Step, Error> {
        // An error leaves an expansion half done, so it ends the run for good.
        self.search.result()?;
        if let Step::Goal(id) = self.last {
            let bound = self.first_bound.unwrap_or_else(|| self.outcome().lower_bound);
            let at_goal = self.search.context().check_at_goal(&self.searcher.nodes[id].state);
            self.first_bound = Some(bound.filter(|_| at_goal.is_ok()));
        }
        self.search.state.budget.resume();
        let cx = &mut self.search.context();
        let step = go(&mut self.searcher, cx);
        if step == Step::Exhausted {
            self.searcher.report_overflows(cx);
            cx.accept(cx.check_overflows(None));
        }
        if matches!(step, Step::Stopped(_)) {
            self.searcher.shrink();
        }
        cx.budget().pause();
        cx.budget().is_interrupted &= step != Step::Stopped(Reason::Interrupted);
        let result = self.search.result().map(|()| step);
        self.last = *result.as_ref().unwrap_or(&Step::Stopped(Reason::Interrupted));
        result
    }

    /// Replaces the limits, for instance to go on with more memory or depth.
    pub fn set_limits(&mut self, limits: Limits) -> Result<(), Error> {
        self.searcher.set_depth_limit(limits.depth)?;
        self.search.state.budget.limits = limits;
        Ok(())
    }

    /// What is known now. After the last goal, `NoSolution` means that there is no further one.
    ///
    /// This may visit every node, so call it when the search has ended, not in every frame.
    pub fn outcome(&self) -> OutcomeOf<P> {
        let Self { search, searcher, .. } = self;
        let mut outcome = searcher.outcome(&search.problem, self.last, search.wants_partial);
        outcome.lower_bound =
            self.first_bound.unwrap_or(outcome.lower_bound.filter(|_| search.result().is_ok()));
        search.review(&mut outcome);
        outcome
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.search.state.budget.stats
    }

    /// A node that a [`Step`] named, unless that was a step of another search.
    pub fn node(&self, id: NodeId) -> Option<NodeView<'_, P::State, P::Action, P::Cost>> {
        self.searcher.nodes.get(id).map(|_| self.searcher.view(id.handle()))
    }

    /// The open nodes, next first.
    pub fn frontier(&self) -> Vec<NodeView<'_, P::State, P::Action, P::Cost>> {
        let goal = if let Step::Goal(id) = self.last { Some(id.handle()) } else { None };
        self.searcher.open_nodes(goal)
    }

    /// Ends the run, and gives the searcher back for another query, which
    /// [`resumed`](Searcher::resumed) also begins anew.
    pub fn into_searcher(self) -> SearcherOf<P, F, R> {
        self.searcher
    }
}
