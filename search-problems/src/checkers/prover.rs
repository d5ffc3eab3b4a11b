//! The search for a solution that is proven optimal.

use std::ops::ControlFlow;

use search_core::{
    Beam, Borrowed, Fixed, Heuristic, Observer, OutcomeOf, Problem, Search, Status, Strategy,
};

use super::shortlist::Shortlist;
use super::{Checkers, Projections, Swap, Tables};
use crate::board::Packing;

/// Narrower beams would only repeat the short effort.
const FIRST_WIDTH: usize = 256;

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
    /// under the bound of the [`Projections`], from the start and from the goal in turn. It brings
    /// its own heuristics. The nodes that an observer sees from the goal have their checkers
    /// renumbered, so that the start is in order.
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
        let checkers = self.checkers;
        let first =
            search.delegate(checkers, checkers.fewest_swaps(), |it| checkers.quick().solve(it));
        if first.is_optimal() || first.solution().is_none() {
            return first;
        }
        self.close_gap(search, first, FIRST_WIDTH)
    }
}

impl<P: Packing> Prover<'_, P> {
    /// Improves on `known` with beams of `width` and wider.
    fn close_gap<Q, H, O>(
        &self,
        search: &mut Search<Q, H, O>,
        mut known: OutcomeOf<Q>,
        mut width: usize,
    ) -> OutcomeOf<Q>
    where
        Q: Problem<State = P, Action = Swap, Cost = Fixed>,
        O: Observer<P, Swap, Fixed>,
    {
        let Self { checkers, tables, threads } = *self;
        let pause = |bytes| search.pause(bytes).break_value().map_or(Ok(()), Err);
        let Ok(projections) = Projections::new(checkers, tables, pause) else {
            return known;
        };
        let (inverse, ranking) = (checkers.inverse(), checkers.disorder());
        let mut round = |side: &Checkers<P>, known| {
            let mut beam = Beam::new(width).rank_by(Borrowed(&ranking)).cost_step(side.cost_step());
            width = width.saturating_mul(2);
            search.delegate(Shortlist::new(side, &projections), Borrowed(&projections), |search| {
                beam.close_gap(search, side.mirror(known), threads, projections.bytes())
            })
        };
        loop {
            known = match round(&inverse, known).map_break(|it| checkers.mirror(it)) {
                ControlFlow::Continue(known) => known,
                ControlFlow::Break(outcome) => return outcome,
            };
            known = match round(checkers, known) {
                ControlFlow::Continue(known) => known,
                ControlFlow::Break(outcome) => return outcome,
            };
        }
    }
}

impl<P: Packing> Checkers<P> {
    /// The puzzle in which start and goal have changed places. It is as far from its goal, but one
    /// of the two is often much the easier to search.
    fn inverse(&self) -> Self {
        let mut inverse = self.clone();
        inverse.task.start = P::pack(&self.task.first_cells());
        inverse
    }

    /// Makes an outcome of the [`inverse`](Self::inverse) one of this puzzle, by reversing its swaps.
    fn mirror(&self, mut outcome: OutcomeOf<Self>) -> OutcomeOf<Self> {
        if let Status::Solved(path) = &mut outcome.status {
            *path = self.path(path.actions.iter().rev().copied().collect(), path.cost);
        }
        outcome
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use search_core::{Limits, Searcher};

    use super::*;
    use crate::board::{Board, Nibbles};

    struct BeamsAlone<'a>(Prover<'a, Nibbles>, OutcomeOf<Checkers<Nibbles>>);

    impl<Q: Problem<State = Nibbles, Action = Swap, Cost = Fixed>> Strategy<Q> for BeamsAlone<'_> {
        fn solve<H, O>(&mut self, search: &mut Search<Q, H, O>) -> OutcomeOf<Q>
        where
            O: Observer<Nibbles, Swap, Fixed>,
        {
            self.0.close_gap(search, self.1.clone(), 1)
        }
    }

    /// The short effort proves the boards that A* can check, so the beams start without it.
    #[test]
    fn the_beams_alone_agree_with_astar() {
        let (mut rng, tables) = (Rng::with_seed(14), Tables::default());
        for (width, height) in [(6, 1), (1, 6), (3, 2), (2, 4), (4, 2), (3, 3), (5, 2)].repeat(12) {
            let [start, goal] = [(); 2].map(|()| {
                let mut numbers = Vec::from_iter(1..=(width * height) as u32);
                rng.shuffle(&mut numbers);
                Board::new(width, numbers).unwrap()
            });
            let arc_cost = Fixed::from_billionths(rng.u64(1..3_000_000_000));
            let checkers = Checkers::with_arc_cost(&start, Some(&goal), arc_cost).unwrap();
            let search = || Search::new(&checkers).heuristic(checkers.fewest_swaps());
            let cost = search().run(Searcher::astar()).unwrap().cost();
            let by_rule = search().limits(Limits::default().expansions(0)).run(checkers.quick());
            let outcome =
                search().run(BeamsAlone(checkers.optimal(&tables), by_rule.unwrap())).unwrap();
            assert_eq!((outcome.cost(), outcome.lower_bound), (cost, cost), "{start:#} {goal:#}");
            assert!(checkers.is_goal(outcome.solution().unwrap().states.last().unwrap()));
        }
    }
}
