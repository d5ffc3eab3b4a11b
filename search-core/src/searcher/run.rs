//! A search that the caller drives, a step or a frame at a time.

use alloc::vec::Vec;
use core::fmt;

use super::Searcher;
use crate::frontier::{Frontier, Priority};
use crate::heuristic::check_at_goal;
use crate::store::{NodeId, Reached, Table};
use crate::{
    Error, Heuristic, Limits, NodeView, Observer, OutcomeOf, Problem, Reason, Search, Stats, Zero,
};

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
pub struct Run<P: Problem, H = Zero, O = (), F = Priority, R = Table> {
    pub(crate) search: Search<P, H, O>,
    pub(crate) searcher: Searcher<P::State, P::Action, P::Cost, F, R>,
    pub(crate) last: Step,
    /// Once a goal has been passed: the lower bound at the first one, which later goals must be
    /// held to, or none if the heuristic has lost trust at any.
    first_bound: Option<Option<P::Cost>>,
}

impl<P: Problem, H, O, F, R> fmt::Debug for Run<P, H, O, F, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stats = &self.search.monitor.meter.stats;
        f.debug_struct("Run")
            .field("last", &self.last)
            .field("stats", stats)
            .finish_non_exhaustive()
    }
}

impl<P: Problem, H, O> Search<P, H, O> {
    /// Puts the initial states on the frontier, and leaves the rest to the caller.
    pub fn start<F, R>(
        mut self,
        mut searcher: Searcher<P::State, P::Action, P::Cost, F, R>,
    ) -> Result<Run<P, H, O, F, R>, Error>
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
        F: Frontier<P::State, P::Action, P::Cost>,
        R: Reached,
    {
        searcher.begin(&mut self);
        self.monitor.result()?;
        let last = Step::Stopped(Reason::Interrupted);
        Ok(Run { search: self, searcher, last, first_bound: None })
    }
}

impl<P, H, O, F, R> Run<P, H, O, F, R>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
    F: Frontier<P::State, P::Action, P::Cost>,
    R: Reached,
{
    /// Takes one node from the frontier, and expands it unless it is a goal.
    pub fn step(&mut self) -> Result<Step, Error> {
        self.advance(Searcher::step)
    }

    /// Steps until a goal is taken, the frontier is empty or a limit is reached.
    pub fn resume(&mut self) -> Result<Step, Error> {
        self.advance(Searcher::step_to_end)
    }

    fn advance(
        &mut self,
        go: impl FnOnce(&mut Searcher<P::State, P::Action, P::Cost, F, R>, &mut Search<P, H, O>) -> Step,
    ) -> Result<Step, Error> {
        // An error leaves an expansion half done, so it ends the run for good.
        self.search.monitor.result()?;
        if let Step::Goal(id) = self.last {
            let Self { search: Search { heuristic, .. }, searcher, first_bound, .. } = self;
            let bound =
                first_bound.get_or_insert_with(|| searcher.lower_bound(heuristic.is_admissible()));
            bound.take_if(|_| check_at_goal(heuristic, &searcher.nodes[id].state).is_err());
        }
        self.search.monitor.meter.resume(&self.search.monitor.limits);
        let step = go(&mut self.searcher, &mut self.search);
        self.search.monitor.meter.pause();
        let result = self.search.monitor.result().map(|()| step);
        self.last = result.unwrap_or(Step::Stopped(Reason::Interrupted));
        result
    }

    /// Replaces the limits, for instance to go on with more memory or depth.
    pub fn set_limits(&mut self, limits: Limits) -> Result<(), Error> {
        if limits.depth != self.search.monitor.limits.depth {
            self.searcher.restore_too_deep()?;
        }
        self.search.monitor.limits = limits;
        Ok(())
    }

    /// What is known now. After the last goal, `NoSolution` means that there is no further one.
    ///
    /// This may visit every node, so call it when the search has ended, not in every frame.
    pub fn outcome(&self) -> OutcomeOf<P> {
        let mut outcome = self.searcher.conclude(&self.search, self.last);
        outcome.lower_bound = self
            .first_bound
            .unwrap_or(outcome.lower_bound.filter(|_| self.search.monitor.error.is_none()));
        self.search.distrust(&mut outcome);
        outcome
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.search.monitor.meter.stats
    }

    /// A node that a [`Step`] named.
    pub fn node(&self, id: NodeId) -> NodeView<'_, P::State, P::Action, P::Cost> {
        self.searcher.view(id)
    }

    /// The open nodes, next first.
    pub fn frontier(&self) -> Vec<NodeView<'_, P::State, P::Action, P::Cost>> {
        let goal = if let Step::Goal(id) = self.last { Some(id) } else { None };
        self.searcher.open_nodes(goal).collect()
    }

    /// Ends the run, and gives the searcher back for another query, which
    /// [`resumed`](Searcher::resumed) also begins anew.
    pub fn into_searcher(self) -> Searcher<P::State, P::Action, P::Cost, F, R> {
        self.searcher
    }
}
