//! The search for a solution that is proven optimal.

use std::ops::ControlFlow;

use search_core::{Fixed, Heuristic, Observer, OutcomeOf, Problem, Search, Strategy};

use super::{Checkers, Projections, Swap, Tables};
use crate::board::Packing;

/// The strategy of [`Checkers::optimal`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Prover<'a, P> {
    checkers: &'a Checkers<P>,
    tables: &'a Tables,
    threads: usize,
}

impl<P: Packing> Checkers<P> {
    /// A strategy that goes on to a proof or a limit, and tells [`Observer::bounds`] of each gain.
    ///
    /// It begins as [`quick`](Self::quick) does. If that proves nothing, ever wider beams search
    /// under the bound of the [`Projections`]. It brings its own heuristics.
    ///
    /// ```
    /// use search_core::Search;
    /// use search_problems::board::Nibbles;
    /// use search_problems::checkers::{Checkers, Tables};
    ///
    /// let board = "16 15 14 13 / 1 2 3 4 / 9 5 6 7 / 12 11 10 8".parse()?;
    /// let (checkers, tables) = (Checkers::<Nibbles>::new(&board)?, Tables::default());
    /// let outcome = Search::new(&checkers).run(checkers.optimal(&tables).threads(2))?;
    /// assert!(outcome.is_optimal());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn optimal<'a>(&'a self, tables: &'a Tables) -> Prover<'a, P> {
        Prover { checkers: self, tables, threads: 1 }
    }
}

impl<P> Prover<'_, P> {
    /// Shares the work among so many threads, instead of one. The result is the same.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }
}

impl<P, Q> Strategy<Q> for Prover<'_, P>
where
    P: Packing,
    Q: Problem<State = P, Action = Swap, Cost = Fixed>,
{
    fn solve<H, O>(&mut self, search: &mut Search<Q, H, O>) -> OutcomeOf<Q>
    where
        H: Heuristic<P, Swap, Fixed>,
        O: Observer<P, Swap, Fixed>,
    {
        let Self { checkers, tables, .. } = *self;
        let first =
            search.delegate(checkers, checkers.fewest_swaps(), |it| checkers.quick().solve(it));
        if first.is_optimal() {
            return first;
        }
        let pause = |bytes| search.pause(bytes);
        let ControlFlow::Continue(projections) = Projections::new(checkers, tables, pause) else {
            return first;
        };
        let mut anytime = checkers.beams().continuing(first);
        search.delegate(checkers, projections, |search| anytime.solve(search))
    }
}
