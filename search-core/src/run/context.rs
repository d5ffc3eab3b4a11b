//! What a strategy is given.

use alloc::vec::Vec;

use super::state::RunState;
use super::{Budget, Event, NodeView, ObserverFor, Reason};
use crate::problem::{Cost, Error, HeuristicFor, Problem, Rounding};

/// All that a [`Strategy`](super::Strategy) is given: the problem, its estimates, checked sums, counts, limits and
/// events.
///
/// An invalid number is recorded as an error and comes back as `None`, like a dead end. The next
/// [`check`](Self::check) then stops the search, and the caller gets the error.
#[derive(Debug)]
pub struct Context<'a, P: Problem, H, O> {
    pub(super) problem: &'a P,
    pub(super) heuristic: &'a H,
    pub(super) observer: &'a mut O,
    pub(super) state: &'a mut RunState<P::Cost>,
    pub(super) is_own_heuristic: bool,
    /// Nodes this many actions from the start are not to be expanded.
    pub depth_limit: Option<usize>,
    /// Whether an outcome without a solution is to have a [partial path](super::Outcome::partial).
    pub wants_partial: bool,
}

/// Whether `heuristic` suits `problem`, as far as their fingerprints tell.
#[inline]
pub(crate) fn is_made_for<P: Problem>(
    heuristic: &impl HeuristicFor<P>,
    problem: &P,
) -> Result<bool, Error> {
    let Some(wanted) = heuristic.made_for() else { return Ok(true) };
    match problem.fingerprint() {
        Some(found) if found.space != wanted.space => Err(Error::ForeignHeuristic),
        found => Ok(found == Some(wanted)),
    }
}

/// Numbers and counts.
impl<'a, P: Problem, H, O> Context<'a, P, H, O> {
    /// The problem.
    #[inline(always)]
    pub fn problem(&self) -> &'a P {
        self.problem
    }

    /// The heuristic, whose estimates are not checked as those of [`estimate`](Self::estimate) are.
    #[inline(always)]
    pub fn heuristic(&self) -> &'a H {
        self.heuristic
    }

    /// The observer, for what is not an [event](Self::emit).
    #[inline(always)]
    pub fn observer(&mut self) -> &mut O {
        self.observer
    }

    /// The statistics and what is left of the limits. Memory that it is told to hold counts beside
    /// the bytes given to [`check`](Self::check).
    #[inline(always)]
    pub fn budget(&mut self) -> &mut Budget {
        &mut self.state.budget
    }

    /// The expansions so far.
    #[inline(always)]
    pub fn expanded(&self) -> u64 {
        self.state.budget.stats.expanded
    }

    /// The cost of a path of cost `g` with one more step, unless the step is invalid or the sum
    /// overflows. An overflow becomes an error if the search then claims that there is no solution.
    #[inline(always)]
    pub fn sum(&mut self, g: P::Cost, step: P::Cost) -> Option<P::Cost> {
        let sum = g.plus(step).filter(|_| step >= Cost::ZERO);
        match sum {
            Some(sum) => self.state.rounding.note(g, step, sum),
            None => self.state.refuse_step(g, step),
        }
        sum
    }

    /// As [`sum`](Self::sum), but an overflow is of no account if the step `is_needless`, as one that
    /// closes a cycle is. That is asked only after an overflow.
    #[inline(always)]
    pub fn sum_unless(
        &mut self,
        is_needless: impl FnOnce() -> bool,
        g: P::Cost,
        step: P::Cost,
    ) -> Option<P::Cost> {
        if step >= Cost::ZERO && g.plus(step).is_none() && is_needless() {
            None
        } else {
            self.sum(g, step)
        }
    }

    /// A cost that no path is below whose sum has overflowed, if any has. Only with tuples can that be
    /// less than infinity.
    pub fn least_overflow(&self) -> Option<P::Cost> {
        self.state.overflow
    }

    /// Takes account of a path that costs at least `bound`, and whose sum overflowed elsewhere.
    pub fn note_overflow(&mut self, bound: P::Cost) {
        self.state.note_overflow(bound);
    }

    /// Fails if such a path might cost less than `cost`, or with `None`, if there is one at all. Call it
    /// before you tell anyone that no path is left.
    pub fn check_overflows(&self, cost: Option<P::Cost>) -> Result<(), Error> {
        let overflow = self.least_overflow().filter(|&least| cost.is_none_or(|cost| least < cost));
        overflow.map_or(Ok(()), |_| Err(Error::Overflow))
    }

    /// The error that has ended the search, if one has.
    pub fn error(&self) -> Option<Error> {
        self.problem.failure().map(Error::Problem).or_else(|| self.state.error.clone())
    }

    /// Whether an error has ended the search.
    #[inline]
    pub fn has_failed(&self) -> bool {
        self.state.error.is_some() || self.problem.failure().is_some()
    }

    /// Forgets the overflows so far, once it is known that no answer depends on them.
    pub fn dismiss_overflows(&mut self) {
        self.state.overflow = None;
    }

    /// How to compare the sums that [`sum`](Self::sum) has made.
    #[inline(always)]
    pub fn rounding(&self) -> Rounding {
        self.state.rounding
    }

    /// Takes account of the `rounding` in sums that were made before this run.
    pub fn note_rounding(&mut self, rounding: Rounding) {
        self.state.rounding = self.state.rounding.max(rounding);
    }

    /// Counts so many nodes as expanded, and so many as generated.
    #[inline(always)]
    pub fn count(&mut self, expanded: u64, generated: u64) {
        let budget = &mut self.state.budget;
        budget.stats.expanded += expanded;
        budget.stats.generated += generated;
        budget.until_look -= (expanded + generated) as i64;
    }

    /// Raises the peaks to the present sizes: the nodes on the frontier, and all that are held.
    #[inline(always)]
    pub fn note_sizes(&mut self, frontier: usize, nodes: usize) {
        let stats = &mut self.state.budget.stats;
        stats.peak_frontier = stats.peak_frontier.max(frontier);
        stats.peak_nodes = stats.peak_nodes.max(nodes);
    }

    /// The first of 2³² [ids](NodeView::id) that no other part of the run uses.
    pub fn new_id_range(&mut self) -> u64 {
        self.state.id_ranges += 1;
        (self.state.id_ranges - 1) << u32::BITS
    }

    /// The value of a result. An error is recorded, and ends the search.
    #[inline(always)]
    pub fn accept<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.state.fail(error)).ok()
    }

    /// Lets `work` make at most so many `expansions` of those that are left.
    #[inline]
    pub fn at_most<T>(&mut self, expansions: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let budget = &mut self.state.budget;
        let whole = budget.last_expansion;
        budget.last_expansion = whole.min(budget.stats.expanded.saturating_add(expansions));
        budget.until_look = 0;
        let result = work(self);
        self.state.budget.last_expansion = whole;
        result
    }

    /// Lets `work` run while so many `bytes`, such as those of a table, count against the memory limit.
    #[inline]
    pub fn beside<T>(&mut self, bytes: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.state.budget.held;
        self.state.budget.held = before.saturating_add(bytes);
        self.state.budget.until_look = 0;
        let result = work(self);
        self.state.budget.held = before;
        result
    }

    /// The context of a search that is part of this one, with its own problem or heuristic. The
    /// budget, the counts and the observer are shared.
    #[inline]
    pub fn with<'b, Q, G>(&'b mut self, problem: &'b Q, heuristic: &'b G) -> Context<'b, Q, G, O>
    where
        Q: Problem<Cost = P::Cost>,
        G: HeuristicFor<Q>,
    {
        let options = (self.depth_limit, self.wants_partial);
        Context::new(problem, heuristic, self.observer, self.state, options)
    }

    /// As [`with`](Self::with) for the time of `work`, whose observer `wrap` makes from this one.
    /// That suits a problem with other states.
    #[inline]
    pub fn with_observer<'b, Q, G, W, T>(
        &'b mut self,
        (problem, heuristic): (&Q, &G),
        wrap: impl FnOnce(&'b mut O) -> W,
        work: impl FnOnce(&mut Context<Q, G, W>) -> T,
    ) -> T
    where
        Q: Problem<Cost = P::Cost>,
        G: HeuristicFor<Q>,
    {
        let (observer, options) =
            (&mut wrap(self.observer), (self.depth_limit, self.wants_partial));
        work(&mut Context::new(problem, heuristic, observer, self.state, options))
    }
}

/// Estimates.
impl<'a, P: Problem, H: HeuristicFor<P>, O> Context<'a, P, H, O> {
    #[inline]
    pub(super) fn new(
        problem: &'a P,
        heuristic: &'a H,
        observer: &'a mut O,
        state: &'a mut RunState<P::Cost>,
        (depth_limit, wants_partial): (Option<usize>, bool),
    ) -> Self {
        let is_own_heuristic =
            is_made_for(heuristic, problem).map_err(|error| state.fail(error)) == Ok(true);
        Self { problem, heuristic, observer, state, is_own_heuristic, depth_limit, wants_partial }
    }

    /// Whether the heuristic is known never to overestimate on this problem.
    #[inline(always)]
    pub fn is_admissible(&self) -> bool {
        self.heuristic.is_admissible() && self.is_own_heuristic
    }

    /// A cost that no solution is below which passes a node with these values.
    #[inline(always)]
    pub fn bound(&self, g: P::Cost, h: P::Cost) -> P::Cost {
        if self.is_admissible() { g.saturating_plus(h) } else { g }
    }

    /// The initial states that are not dead ends, with their estimates.
    pub fn starts(&mut self) -> Vec<(P::State, P::Cost)> {
        let starts = self.problem.starts().into_iter();
        starts.filter_map(|state| self.estimate(&state).map(|h| (state, h))).collect()
    }

    /// The estimate for `state`, unless it is a dead end.
    #[inline]
    pub fn estimate(&mut self, state: &P::State) -> Option<P::Cost> {
        // A heuristic for other states must not even be called.
        self.state.error.is_none().then_some(())?;
        self.screen(self.heuristic.estimate(state))
    }

    /// As [`estimate`](Self::estimate), by [`Heuristic::update`](crate::Heuristic::update) from the
    /// `parent` and its estimate.
    #[inline(always)]
    pub fn update(
        &mut self,
        (parent, h): (&P::State, P::Cost),
        action: &P::Action,
        state: &P::State,
    ) -> Option<P::Cost> {
        // Nothing follows from an estimate that has saturated.
        self.screen(match self.heuristic.is_admissible() || h < Cost::INFINITY {
            true => self.heuristic.update(parent, h, action, state),
            false => self.heuristic.estimate(state),
        })
    }

    /// An estimate that was made elsewhere, unless it is invalid or declares a dead end.
    #[inline(always)]
    pub fn screen(&mut self, h: P::Cost) -> Option<P::Cost> {
        if h >= Cost::ZERO && h < Cost::INFINITY {
            Some(h)
        } else if h >= Cost::ZERO {
            (!self.is_admissible()).then_some(Cost::INFINITY)
        } else {
            self.accept(Err(Error::InvalidEstimate(h.to_f64())))
        }
    }

    /// Fails if the heuristic claims to be admissible and is above zero at `goal`. It is then most
    /// likely for another problem, and nothing that rests on it is proven.
    pub fn check_at_goal(&self, goal: &P::State) -> Result<(), Error> {
        if self.is_own_heuristic { check_at_goal::<P>(self.heuristic, goal) } else { Ok(()) }
    }
}

#[inline]
pub(super) fn check_at_goal<P: Problem>(
    heuristic: &impl HeuristicFor<P>,
    goal: &P::State,
) -> Result<(), Error> {
    match heuristic.is_admissible().then(|| heuristic.estimate(goal)) {
        Some(estimate) if estimate > Cost::ZERO => Err(Error::NonzeroAtGoal(estimate.to_f64())),
        _ => Ok(()),
    }
}

/// Limits and events.
impl<P: Problem, H, O: ObserverFor<P>> Context<'_, P, H, O> {
    /// Fails if a limit forbids another expansion. Call it before each. Only now and then does it
    /// ask for the `bytes` that the strategy holds, and read the clock.
    #[inline(always)]
    pub fn check(&mut self, bytes: impl FnOnce() -> usize) -> Result<(), Reason> {
        if self.state.budget.until_look > 0 { Ok(()) } else { self.look(bytes()) }
    }

    /// How many nodes may be expanded after one [`check`](Self::check), at least one.
    #[inline(always)]
    pub fn expansions_before_check(&self) -> usize {
        self.state.budget.until_look.max(1) as usize
    }

    /// As [`check`](Self::check), during work that expands nothing. It always reads the clock.
    pub fn poll(&mut self, bytes: usize) -> Result<(), Reason> {
        match self.look(bytes) {
            Err(Reason::Expansions) => self.state.budget.fit(bytes, 0),
            result => result,
        }
    }

    #[inline(always)]
    fn look(&mut self, bytes: usize) -> Result<(), Reason> {
        self.state.look(self.problem, self.observer, bytes)
    }

    /// Whether the observer listens to events.
    #[inline(always)]
    pub fn is_observed(&self) -> bool {
        self.observer.wants_events()
    }

    /// Tells the observer, if it listens. Otherwise the event is never built.
    #[inline(always)]
    pub fn emit<'e>(&mut self, event: impl FnOnce() -> Event<'e, P::State, P::Action, P::Cost>)
    where
        P::State: 'e,
        P::Action: 'e,
    {
        if self.is_observed() && self.observer.observe(event()).is_break() {
            self.state.budget.interrupt();
        }
    }
}

impl<P: Problem, H: HeuristicFor<P>, O: ObserverFor<P>> Context<'_, P, H, O> {
    /// Expands `node`: reports it as taken, counts it and its successors, and calls
    /// `visit(self, action, state, g, h)` for those that are not dead ends.
    #[inline(always)]
    pub fn expand(
        &mut self,
        node: NodeView<P::State, P::Action, P::Cost>,
        mut visit: impl FnMut(&mut Self, P::Action, P::State, P::Cost, P::Cost),
    ) {
        self.emit(|| Event::Taken(node));
        let mut generated = 0;
        self.problem.successors_after(node.state, node.action, |action, state, cost| {
            generated += 1;
            if let Some(g) = self.sum(node.g, cost)
                && let Some(h) = self.update((node.state, node.h), &action, &state)
            {
                visit(self, action, state, g, h);
            }
        });
        self.count(1, generated);
    }
}
