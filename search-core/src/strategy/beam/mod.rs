//! Beam search: breadth-first, keeping only the best nodes of each layer.

mod brood;
mod ceiling;
mod crew;
mod expand;
mod layers;
mod pass;
mod pool;
mod trail;

pub(super) use ceiling::Ceiling;
pub(super) use crew::Alone;
use crew::Crew;
#[cfg(feature = "threads")]
pub(super) use crew::Team;
pub(super) use layers::Layers;
pub(super) use pass::{Ending, Pass, Plan};

use crate::{Cost, Heuristic, Observer, OutcomeOf, Problem, Search, Strategy, Zero};

/// Beam search: layer by layer, keeping the `width` nodes of lowest g + h in each.
///
/// It takes time in proportion to the width and the depth, and ends on every finite graph. After a
/// goal it goes on while a node could still lead to a cheaper one. The lower bound is the least f
/// of any node left out, so a beam that was wide enough proves its answer optimal. One that dropped
/// nodes and found nothing is stopped by [`Reason::Memory`](crate::Reason::Memory).
///
/// A state is dropped if it was kept before at no greater cost. Once there is a cost to beat, a
/// large search forgets old states, or does without them if it seldom meets one again, and holds
/// eight bytes for each node of an old layer.
///
/// ```
/// use search_core::{Admissible, Beam, Search, from_fn};
///
/// let line = from_fn([0], |&x: &i32| [(x - 1, 1), (x + 1, 1), (x + 3, 1)], |&x| x == 8);
/// let outcome = Search::new(line)
///     .heuristic(Admissible(|&x: &i32| ((8 - x).abs() + 2) / 3))
///     .run(Beam::new(2))?;
/// assert_eq!(outcome.cost(), Some(4));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Beam<S, A, C, R = Zero> {
    pub(super) width: usize,
    pub(super) ceiling: Ceiling<C>,
    ranking: Option<R>,
    layers: Layers<S, A, C>,
}

impl<S, A, C: Cost> Beam<S, A, C> {
    /// A beam of at most `width` nodes to a layer, and at least one.
    pub fn new(width: usize) -> Self {
        Self { width: width.max(1), ceiling: Ceiling::NONE, ranking: None, layers: Layers::new(0) }
    }
}

impl<S, A, C, R> Beam<S, A, C, R> {
    /// Ranks nodes by g plus this estimate, which need not be admissible. The search's own
    /// heuristic still bounds them and declares dead ends.
    pub fn rank_by<G: Heuristic<S, A, C>>(self, ranking: G) -> Beam<S, A, C, G> {
        let Self { width, ceiling, layers, .. } = self;
        Beam { width, ceiling, ranking: Some(ranking), layers }
    }

    /// Drops the nodes that cannot lead to a solution cheaper than `cost`.
    ///
    /// If the beam is wide enough to show that there is none, it is stopped by
    /// [`Reason::Depth`](crate::Reason::Depth), with a lower bound of `cost` or more.
    pub fn below(mut self, cost: C) -> Self {
        self.ceiling.cost = cost;
        self
    }

    /// Your word that the costs of any two solutions, and the cost to stay [`below`](Self::below),
    /// differ by multiples of `step`. It prunes more, and rounds the lower bound up.
    pub fn cost_step(mut self, step: C) -> Self {
        self.ceiling.step = step;
        self
    }

    pub(super) fn pass<P, H, O>(
        &mut self,
        search: &mut Search<P, H, O>,
        width: usize,
        (ceiling, held): (Ceiling<C>, usize),
        crew: impl Crew<P, H, R>,
    ) -> (OutcomeOf<P>, Ending)
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
        R: Heuristic<S, A, C>,
    {
        let plan = Plan { width, ceiling, patience: usize::MAX, beside: (0, held) };
        Pass::run(search, self.ranking.as_ref(), &mut self.layers, plan, crew)
    }
}

impl<P, R> Strategy<P> for Beam<P::State, P::Action, P::Cost, R>
where
    P: Problem,
    R: Heuristic<P::State, P::Action, P::Cost>,
{
    fn solve<H, O>(&mut self, search: &mut Search<P, H, O>) -> OutcomeOf<P>
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        let (outcome, _) = self.pass(search, self.width, (self.ceiling, 0), Alone);
        if outcome.lower_bound.is_some() {
            search.monitor.observer.bounds(outcome.lower_bound, outcome.cost());
        }
        outcome
    }
}
