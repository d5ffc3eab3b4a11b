//! A problem with all that goes with it, ready for any strategy.

use core::ops::ControlFlow;

use crate::heuristic::check_at_goal;
use crate::monitor::Monitor;
use crate::observer::OnEvent;
use crate::{
    Admissible, Error, Event, Heuristic, Limits, Observer, Outcome, OutcomeOf, PathOf, Problem,
    Status, Zero,
};

/// A way to search. Pass one to [`Search::run`], by `&mut` to keep its memory for the next query.
pub trait Strategy<P: Problem> {
    /// Carries out `search`. [`Search::run`] calls this, keeps the time and reports any error.
    fn solve<H, O>(&mut self, search: &mut Search<P, H, O>) -> OutcomeOf<P>
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>;
}

impl<P: Problem, T: Strategy<P>> Strategy<P> for &mut T {
    #[inline]
    fn solve<H, O>(&mut self, search: &mut Search<P, H, O>) -> OutcomeOf<P>
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        T::solve(self, search)
    }
}

/// One query: a problem, and optionally a heuristic, limits and an observer.
///
/// ```
/// use search_core::{Limits, Search, Searcher, from_fn};
///
/// let line = from_fn([0], |&x: &i32| [(x - 1, 1.0), (x + 1, 1.0)], |&x| x == 7);
/// let outcome = Search::new(line)
///     .admissible(|&x| f64::from((7 - x).abs()))
///     .limits(Limits::default().expansions(100))
///     .run(Searcher::astar())?;
/// assert_eq!(outcome.cost(), Some(7.0));
/// assert!(outcome.is_optimal());
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Search<P, H = Zero, O = ()> {
    pub(crate) problem: P,
    pub(crate) heuristic: H,
    pub(crate) monitor: Monitor<O>,
    pub(crate) wants_partial: bool,
}

impl<P: Problem> Search<P> {
    /// A search of `problem`, which may be a reference.
    pub fn new(problem: P) -> Self {
        Self { problem, heuristic: Zero, monitor: Monitor::default(), wants_partial: false }
    }
}

// Bounds on this block would turn each mistake in a chain of calls into a second, longer error.
impl<P: Problem, H, O> Search<P, H, O> {
    /// Guides the search by `heuristic`.
    pub fn heuristic<G>(self, heuristic: G) -> Search<P, G, O>
    where
        G: Heuristic<P::State, P::Action, P::Cost>,
    {
        let Self { problem, monitor, wants_partial, .. } = self;
        Search { problem, heuristic, monitor, wants_partial }
    }

    /// Guides the search by a closure that, on your word, never overestimates, so that the result
    /// can be called optimal.
    pub fn admissible<F>(self, estimate: F) -> Search<P, Admissible<F>, O>
    where
        F: Fn(&P::State) -> P::Cost,
    {
        self.heuristic(Admissible(estimate))
    }

    /// Reports to `observer`. Pass `&mut` to read it afterwards.
    pub fn observer<W>(self, observer: W) -> Search<P, H, W>
    where
        W: Observer<P::State, P::Action, P::Cost>,
    {
        let Self {
            problem,
            heuristic,
            monitor: Monitor { limits, meter, error, .. },
            wants_partial,
        } = self;
        Search {
            problem,
            heuristic,
            monitor: Monitor { observer, limits, meter, error },
            wants_partial,
        }
    }

    /// Reports to a closure, which stops the search by returning `Break`.
    pub fn on_event<F>(self, closure: F) -> Search<P, H, OnEvent<F>>
    where
        F: FnMut(Event<'_, P::State, P::Action, P::Cost>) -> ControlFlow<()>,
    {
        self.observer(OnEvent(closure))
    }

    /// Holds the search to `limits`.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.monitor.limits = limits;
        self
    }

    /// Whether an outcome without a solution gives the [nearest path](Outcome::partial).
    pub fn partial(mut self, wanted: bool) -> Self {
        self.wants_partial = wanted;
        self
    }

    /// Searches with `strategy` until it ends or meets a limit.
    #[inline]
    pub fn run(self, mut strategy: impl Strategy<P>) -> Result<OutcomeOf<P>, Error>
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        self.conduct(|search| strategy.solve(search))
    }

    /// What every run does before and after its strategy's work.
    #[inline(always)]
    pub(crate) fn conduct(
        mut self,
        solve: impl FnOnce(&mut Self) -> OutcomeOf<P>,
    ) -> Result<OutcomeOf<P>, Error>
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
    {
        self.monitor.meter.resume(&self.monitor.limits);
        let mut outcome = solve(&mut self);
        self.monitor.result()?;
        self.distrust(&mut outcome);
        outcome.stats = self.monitor.meter.reading();
        Ok(outcome)
    }

    /// Withdraws the lower bound if the heuristic claims to be admissible and is above zero at the
    /// goal, as one that was made for another goal is.
    #[inline]
    pub(crate) fn distrust(&self, outcome: &mut OutcomeOf<P>)
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
    {
        if let Some(goal) = outcome.solution().and_then(|path| path.states.last())
            && check_at_goal(&self.heuristic, goal).is_err()
        {
            outcome.lower_bound = None;
        }
    }

    /// Puts an outcome together. `nearest` is called only if a partial path is due.
    pub(crate) fn outcome(
        &self,
        status: Status<P::State, P::Action, P::Cost>,
        lower_bound: Option<P::Cost>,
        nearest: impl FnOnce() -> Option<PathOf<P>>,
    ) -> OutcomeOf<P> {
        let partial_is_due = self.wants_partial && !matches!(status, Status::Solved(_));
        let partial = partial_is_due.then(nearest).flatten();
        Outcome { status, lower_bound, partial, stats: self.monitor.meter.stats }
    }
}
