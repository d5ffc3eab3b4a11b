//! The best that an anytime search has found and proven.

use crate::strategy::beam::Ceiling;
use crate::{Cost, Heuristic, Observer, OutcomeOf, PathOf, Problem, Search, Status};

pub(super) struct Record<P: Problem> {
    pub best: Option<PathOf<P>>,
    pub lower_bound: Option<P::Cost>,
    /// The cost of `best`.
    pub ceiling: Ceiling<P::Cost>,
    partial: Option<PathOf<P>>,
}

impl<P: Problem> Record<P> {
    pub fn new(cost_step: P::Cost) -> Self {
        let ceiling = Ceiling { step: cost_step, ..Ceiling::NONE };
        Self { best: None, lower_bound: None, ceiling, partial: None }
    }

    /// As [`take`](Self::take), and tells the observer if a bound has moved.
    pub fn absorb<H, O>(&mut self, search: &mut Search<P, H, O>, outcome: OutcomeOf<P>)
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        let before = self.bounds();
        self.take(search, outcome);
        let (lower, best) = self.bounds();
        if (lower, best) != before {
            search.monitor.observer.bounds(lower, best);
        }
    }

    /// Takes what is better in `outcome`.
    pub fn take<H, O>(&mut self, search: &Search<P, H, O>, outcome: OutcomeOf<P>)
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
    {
        if let Status::Solved(path) = outcome.status
            && self.best.as_ref().is_none_or(|best| path.cost < best.cost)
        {
            self.ceiling.cost = path.cost;
            self.best = Some(path);
        }
        let highest = self.lower_bound.into_iter().chain(outcome.lower_bound).reduce(Cost::greater);
        self.lower_bound = highest.map(|bound| self.ceiling.round_up(bound));
        self.partial = self.partial.take().into_iter().chain(outcome.partial).min_by_key(|path| {
            let h = path.states.last().map(|state| search.heuristic.estimate(state).key());
            (h, path.cost.key())
        });
    }

    fn bounds(&self) -> (Option<P::Cost>, Option<P::Cost>) {
        (self.lower_bound, self.best.as_ref().map(|best| best.cost))
    }

    pub fn is_optimal(&self) -> bool {
        matches!(self.bounds(), (Some(lower), Some(best)) if !lower.clearly_below(best))
    }

    /// Whether the solution is proven to cost at most `factor` times the optimum.
    pub fn is_within(&self, factor: f64) -> bool {
        matches!(self.bounds(), (Some(lower), Some(best)) if best.to_f64() <= factor * lower.to_f64())
    }

    /// The outcome, whose status is `otherwise` if there is no solution.
    pub fn conclude<H, O>(
        self,
        search: &Search<P, H, O>,
        otherwise: Status<P::State, P::Action, P::Cost>,
    ) -> OutcomeOf<P>
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        let status = self.best.map_or(otherwise, Status::Solved);
        let lower_bound = self.lower_bound.filter(|_| !matches!(status, Status::NoSolution));
        search.outcome(status, lower_bound, || self.partial)
    }
}
