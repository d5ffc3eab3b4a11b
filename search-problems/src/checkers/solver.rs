//! The default answer: an anytime search that knows checkers.

use std::ops::ControlFlow;

use search_core::{
    Anytime, Cost, Error, Fixed, Heuristic, Observer, Outcome, OutcomeOf, Path, PathOf, Problem,
    Reason, Search, Stats, Status, Strategy,
};

use super::sort::sort;
use super::{Checkers, Disorder, FewestSwaps, Swap};
use crate::board::Packing;

/// About how many successors the widest beam of a short effort generates.
const SHORT_EFFORT: u64 = 2_000_000;

/// An [`Anytime`] search of one puzzle, made by [`Checkers::quick`] or [`Checkers::anytime`].
///
/// It starts from a solution made by rule, ranks by [`Disorder`], and knows that all solutions have
/// the same parity. Give the search [`Checkers::fewest_swaps`] as its heuristic.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver<'a, P> {
    checkers: &'a Checkers<P>,
    effort: Option<usize>,
}

impl<P: Packing> Checkers<P> {
    /// A good solution and a lower bound, by a short effort that is the same on every run. Small
    /// boards come out proven optimal.
    ///
    /// To add limits or an observer, run [`quick`](Self::quick) yourself, as this does:
    ///
    /// ```
    /// use search_core::Search;
    /// use search_problems::{board::Nibbles, checkers::Checkers};
    ///
    /// let checkers = Checkers::<Nibbles>::new(&"9 8 7 / 6 5 4 / 3 2 1".parse()?)?;
    /// let outcome = Search::new(&checkers).heuristic(checkers.fewest_swaps()).run(checkers.quick())?;
    /// assert!(outcome.is_optimal());
    /// assert_eq!(outcome.status, checkers.solve()?.status);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self) -> Result<OutcomeOf<Self>, Error> {
        Search::new(self).heuristic(self.fewest_swaps()).run(self.quick())
    }

    /// The strategy of [`solve`](Self::solve). The larger the board, the narrower its beams.
    pub fn quick(&self) -> Solver<'_, P> {
        let layers = self.fewest_swaps().swaps(self.start());
        let width = SHORT_EFFORT / (layers * self.swaps.len() as u64).max(1);
        Solver { checkers: self, effort: Some(width as usize) }
    }

    /// As [`quick`](Self::quick), but it goes on to a proof or a limit.
    pub fn anytime(&self) -> Solver<'_, P> {
        Solver { checkers: self, effort: None }
    }

    /// A heuristic that is admissible at every arc cost.
    pub fn fewest_swaps(&self) -> FewestSwaps {
        FewestSwaps::new(self.goal(), self.arc_cost)
    }

    /// The estimate for [`Beam::rank_by`](search_core::Beam::rank_by).
    pub fn disorder(&self) -> Disorder {
        Disorder::new(self.goal())
    }

    /// All solutions have the same parity, so their costs differ by multiples of this.
    pub(super) fn cost_step(&self) -> Fixed {
        self.arc_cost.plus(self.arc_cost).unwrap_or(Fixed::ZERO)
    }

    /// A solution found without search, unless its cost overflows. `pause` hears of its bytes.
    fn solve_by_rule(
        &self,
        mut pause: impl FnMut(usize) -> Result<(), Reason>,
    ) -> Result<Option<PathOf<Self>>, Reason> {
        let pause = |steps| pause(self.start().path_bytes(steps) + steps * size_of::<Swap>());
        let actions = sort(self.task.pieces(), self.goal().width(), &self.swaps, pause)?;
        let cost = self.arc_cost.billionths().checked_mul(actions.len() as u64);
        Ok(cost.map(|cost| self.path(actions, Fixed::from_billionths(cost))))
    }

    /// The path that `actions` take from the start.
    pub(super) fn path(&self, actions: Vec<Swap>, cost: Fixed) -> PathOf<Self> {
        let cells = actions.iter().map(|swap| swap.cells(self.goal().width()));
        let swaps = Vec::from_iter(cells.map(|(a, b)| [a as u16, b as u16]));
        Path { states: self.start().path(&swaps), actions, cost }
    }
}

impl<P, Q> Strategy<Q> for Solver<'_, P>
where
    P: Packing,
    Q: Problem<State = P, Action = Swap, Cost = Fixed>,
{
    fn solve<H, O>(&mut self, search: &mut Search<Q, H, O>) -> OutcomeOf<Q>
    where
        H: Heuristic<P, Q::Action, Fixed>,
        O: Observer<P, Q::Action, Fixed>,
    {
        let Self { checkers, effort } = *self;
        let mut anytime =
            Anytime::new().rank_by(checkers.disorder()).cost_step(checkers.cost_step());
        if let Some(width) = effort {
            anytime = anytime.effort(width);
        }
        let by_rule = checkers.solve_by_rule(|bytes| match search.pause(bytes) {
            // The rule expands nothing.
            ControlFlow::Continue(()) | ControlFlow::Break(Reason::Expansions) => Ok(()),
            ControlFlow::Break(reason) => Err(reason),
        });
        match by_rule {
            Ok(Some(solution)) => anytime = anytime.improving(solution),
            Ok(None) => {}
            Err(reason) => {
                let (status, stats) = (Status::Stopped(reason), Stats::default());
                let lower_bound = Some(checkers.fewest_swaps().estimate(checkers.start()));
                return Outcome { status, lower_bound, partial: None, stats };
            }
        }
        anytime.solve(search)
    }
}
