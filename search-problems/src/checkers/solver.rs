//! The default answer: an anytime search that knows checkers.

use std::borrow::Borrow;

use search_core::problem::HeuristicFor;
use search_core::run::{Context, ObserverFor, OutcomeOf, PathOf};
use search_core::strategy::Incumbent;
use search_core::{
    Anytime, Cost, Error, Fixed, Outcome, Path, Problem, Reason, Search, Status, Strategy,
};

use super::sort::sort;
use super::{Checkers, Disorder, FewestSwaps, Swap};
use crate::board::Packing;

/// About how many successors the widest beam of a short effort generates.
const SHORT_EFFORT: u64 = 2_000_000;

/// An [`Anytime`] search of whichever puzzle it is run on, made by [`Checkers::quick`] or
/// [`Checkers::anytime`].
///
/// It starts from a solution made by sorting, ranks by [`Disorder`], and knows that all solutions have
/// the same parity. Give the search [`Checkers::fewest_swaps`] as its heuristic.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Solver {
    is_quick: bool,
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

    /// The strategy of [`solve`](Self::solve). The larger the board, the narrower its beams. If each
    /// solution in their reach costs too much to hold, it fails with [`Error::Overflow`].
    pub fn quick(&self) -> Solver {
        Solver { is_quick: true }
    }

    /// As [`quick`](Self::quick), but it goes on to a proof or a limit.
    pub fn anytime(&self) -> Solver {
        Solver { is_quick: false }
    }

    /// A heuristic that is admissible at every arc cost.
    pub fn fewest_swaps(&self) -> FewestSwaps {
        FewestSwaps::new(self.goal(), self.arc_cost)
    }

    /// The estimate for [`Beam::rank_by`](search_core::Beam::rank_by).
    pub fn disorder(&self) -> Disorder {
        Disorder::new(self.goal(), self.arc_cost)
    }

    /// All solutions have the same parity, so their costs differ by multiples of this.
    pub(super) fn cost_step(&self) -> Fixed {
        self.arc_cost.plus(self.arc_cost).unwrap_or(Fixed::ZERO)
    }

    /// A solution found without search, unless its cost overflows. `poll` hears of its bytes.
    fn solve_by_sorting(
        &self,
        mut poll: impl FnMut(usize) -> Result<(), Reason>,
    ) -> Result<Option<PathOf<Self>>, Reason> {
        let poll = |steps| poll(self.start().path_bytes(steps) + steps * size_of::<Swap>());
        let actions = sort(self.instance.pieces(), self.goal().width(), &self.swaps, poll)?;
        Ok(self.cost_of(actions.len() as u64).map(|cost| self.path(actions, cost)))
    }

    /// The cost of so many swaps, unless it overflows.
    pub(super) fn cost_of(&self, swaps: u64) -> Option<Fixed> {
        self.arc_cost.billionths().checked_mul(swaps).map(Fixed::from_billionths)
    }

    /// The path that `actions` take from the start.
    pub(super) fn path(&self, actions: Vec<Swap>, cost: Fixed) -> PathOf<Self> {
        let cells = actions.iter().map(|swap| swap.cells(self.goal().width()));
        let swaps = Vec::from_iter(cells.map(|(a, b)| [a as u16, b as u16]));
        Path { states: self.start().path(&swaps), actions, cost }
    }
}

impl<P, Q, H, O> Strategy<Q, H, O> for Solver
where
    P: Packing,
    Q: Problem<State = P, Action = Swap, Cost = Fixed> + Borrow<Checkers<P>>,
    H: HeuristicFor<Q>,
    O: ObserverFor<Q>,
{
    fn solve(&mut self, cx: &mut Context<Q, H, O>) -> OutcomeOf<Q> {
        let checkers: &Checkers<P> = cx.problem().borrow();
        // One copy of the searches then serves a puzzle, a reference to it, and the prover.
        let cx = &mut cx.with(checkers, cx.heuristic());
        let mut anytime =
            Anytime::new().rank_by(checkers.disorder()).cost_step(checkers.cost_step());
        let least_swaps = checkers.fewest_swaps().swaps(checkers.start());
        // A search would find this out only after trying every path that is cheap enough to hold.
        let least_cost = cx.accept(checkers.cost_of(least_swaps).ok_or(Error::Overflow));
        if least_cost.is_none() {
            return Outcome::new(Status::Stopped(Reason::Interrupted), None);
        }
        if self.is_quick {
            let successors = least_swaps * checkers.swaps.len() as u64;
            anytime = anytime.effort((SHORT_EFFORT / successors.max(1)) as usize);
        }
        let mut incumbent = Incumbent::new(checkers.cost_step());
        match checkers.solve_by_sorting(|bytes| cx.poll(bytes)) {
            Ok(Some(path)) => incumbent.update(cx, Outcome::new(Status::Solved(path), None)),
            Ok(None) if self.is_quick => {
                // Without a solution, the search would not end with its effort.
                let most = 4 * SHORT_EFFORT / checkers.swaps.len() as u64;
                let outcome = cx.at_most(most, |cx| anytime.go_on(cx, incumbent));
                let is_spent = outcome.status == Status::Stopped(Reason::Expansions);
                if is_spent && cx.budget().expansions_left() > 0 {
                    cx.accept::<()>(Err(Error::Overflow));
                }
                return outcome;
            }
            Ok(None) => {}
            Err(reason) => return Outcome::new(Status::Stopped(reason), least_cost),
        }
        anytime.go_on(cx, incumbent)
    }
}
