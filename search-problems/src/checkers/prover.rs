//! The search for a solution that is proven optimal: breadth-first heuristic search (Zhou and Hansen,
//! 2006) in beams of growing width.

use std::borrow::Borrow;

use search_core::run::{Context, ObserverFor, OutcomeOf, Threads};
use search_core::strategy::Incumbent;
use search_core::strategy::beam::Ending;
use search_core::{Beam, Cost, Fixed, Observer, Problem, Reason, Status, Strategy};

use super::edges::MOST_CELLS;
use super::proof_beam::ProofBeam;
use super::selection::Selection;
use super::{Checkers, Projections, Swap, Tables};
use crate::board::Packing;

/// Narrower beams would only repeat the short effort.
const FIRST_WIDTH: usize = 256;
/// A beam that was too narrow, but filled under a third of its room, was within a few times the work of
/// a complete one. It is run again at once, this many times wider, which costs only the room it uses.
const WIDER: usize = 16;

/// The strategy of [`Checkers::optimal`].
#[derive(Debug)]
#[must_use]
pub struct Prover<'a> {
    tables: &'a Tables,
    threads: Threads,
}

impl<P: Packing> Checkers<P> {
    /// A strategy that takes the puzzle it is run on to a proof or a limit, and tells
    /// [`Observer::bounds`] of each gain.
    ///
    /// It begins as [`quick`](Self::quick) does. If that proves nothing, ever wider beams search
    /// under the bound of the [`Projections`], and of others that they learn, from the start and from
    /// the goal in turn. It brings its own heuristics. The nodes that an observer sees from the goal
    /// have their checkers renumbered, so that the start is in order.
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
    pub fn optimal<'a>(&self, tables: &'a Tables) -> Prover<'a> {
        Prover { tables, threads: Threads::new(1) }
    }
}

impl<P, Q, H, O> Strategy<Q, H, O> for Prover<'_>
where
    P: Packing,
    Q: Problem<State = P, Action = Swap, Cost = Fixed> + Borrow<Checkers<P>>,
    O: ObserverFor<Q>,
{
    fn solve(&mut self, cx: &mut Context<Q, H, O>) -> OutcomeOf<Q> {
        let checkers: &Checkers<P> = cx.problem().borrow();
        let fewest_swaps = checkers.fewest_swaps();
        let cx = &mut cx.with(checkers, &fewest_swaps);
        let first = checkers.quick().solve(cx);
        if first.is_optimal() || first.solution().is_none() {
            return first;
        }
        self.prove(cx, first, FIRST_WIDTH)
    }
}

impl Prover<'_> {
    /// Shares the work among so many threads, or with 0, one for each core. The result is the same as
    /// on one. A board of over 64 cells, or an observer of events, gets a plain [`Beam`] on one thread.
    pub fn threads(self, count: usize) -> Self {
        Self { threads: Threads::new(count), ..self }
    }

    /// A [`ProofBeam`] of `width`, and a [wider](WIDER) one if that was nearly complete.
    fn pass<P: Packing, H>(
        &self,
        cx: &mut Context<Checkers<P>, H, impl Observer<P, Swap, Fixed>>,
        selection: &Selection,
        width: usize,
        below: Fixed,
    ) -> (OutcomeOf<Checkers<P>>, Ending) {
        let before = cx.budget().stats().expanded;
        let (outcome, ending) = ProofBeam::new(selection, &self.threads, width).pass(cx, below);
        let full_layers = (cx.budget().stats().expanded - before) / width.max(1) as u64;
        let is_near = cx.problem().cost_of(3 * full_layers).is_some_and(|it| it < below);
        if ending == Ending::Narrow && outcome.solution().is_none() && is_near {
            let wider = width.saturating_mul(WIDER);
            return ProofBeam::new(selection, &self.threads, wider).pass(cx, below);
        }
        (outcome, ending)
    }

    /// Improves on the solution of `known` with beams of `width` and wider.
    ///
    /// A beam looks only for a solution at the lower bound. It finds one, or drops no node for want
    /// of width and so raises the bound, or else leaves a second beam to look for any cheaper solution.
    fn prove<P: Packing, H>(
        &self,
        cx: &mut Context<Checkers<P>, H, impl Observer<P, Swap, Fixed>>,
        known: OutcomeOf<Checkers<P>>,
        width: usize,
    ) -> OutcomeOf<Checkers<P>> {
        let (checkers, step) = (cx.problem(), cx.problem().cost_step());
        let Ok(projections) = Projections::new(checkers, self.tables, |bytes| cx.poll(bytes))
        else {
            return known;
        };
        let cx = &mut cx.with(checkers, &projections);
        let mut incumbent = Incumbent::new(step);
        // The observer has heard of these bounds.
        cx.with_observer((checkers, &projections), |_| (), |cx| incumbent.update(cx, known));
        let inverse = checkers.inverse();
        let is_plain = cx.is_observed() || checkers.goal().cells() > MOST_CELLS;
        let selection = (!is_plain).then(|| Selection::new(checkers, &projections));
        let widths = std::iter::successors(Some(width), |width| Some(width.saturating_mul(2)));
        for (width, is_inverse) in widths.zip([true, false].into_iter().cycle()) {
            let side = if is_inverse { &inverse } else { checkers };
            let mut pass = |incumbent: &mut Incumbent<_, _, _>, below| {
                let (outcome, ending) = cx.with(side, &projections).beside(
                    projections.bytes(),
                    |cx| match &selection {
                        Some(it) => self.pass(cx, it, width, below),
                        None => {
                            let beam = Beam::new(width).rank_by(side.disorder());
                            beam.below(below).cost_step(step).closed_list(0).pass(cx)
                        }
                    },
                );
                incumbent
                    .update(cx, if is_inverse { checkers.undo_inverse(outcome) } else { outcome });
                ending
            };
            let mut ending = Ending::Complete;
            while ending == Ending::Complete
                && let Some((lower, best)) = incumbent.lower_bound().zip(incumbent.cost())
                && let Some(tight) = lower.plus(step).filter(|&it| lower < it && it < best)
            {
                ending = pass(&mut incumbent, tight);
                if incumbent.lower_bound() == Some(lower) {
                    break;
                }
            }
            if !incumbent.is_optimal() && !matches!(ending, Ending::Limit(_)) {
                let best = incumbent.cost().unwrap_or(Fixed::INFINITY);
                ending = pass(&mut incumbent, best);
            }
            if incumbent.is_optimal() || ending != Ending::Narrow {
                break;
            }
        }
        incumbent.conclude(Status::Stopped(Reason::Depth))
    }
}

impl<P: Packing> Checkers<P> {
    /// The puzzle in which start and goal have changed places. It is as far from its goal, but one
    /// of the two is often much the easier to search.
    fn inverse(&self) -> Self {
        let mut inverse = self.clone();
        inverse.instance.start = P::pack(&self.instance.first_cells());
        inverse
    }

    /// Makes an outcome of the [`inverse`](Self::inverse) one of this puzzle, by reversing its swaps.
    fn undo_inverse(&self, mut outcome: OutcomeOf<Self>) -> OutcomeOf<Self> {
        if let Status::Solved(path) = &mut outcome.status {
            *path = self.path(path.actions.iter().rev().copied().collect(), path.cost);
        }
        outcome
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use fastrand::Rng;
    use search_core::{Limits, Search, Searcher};

    use super::*;
    use crate::board::{Board, Nibbles};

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
            let checkers =
                Checkers::<Nibbles>::with_arc_cost(&start, Some(&goal), arc_cost).unwrap();
            let search = || Search::new(&checkers).heuristic(checkers.fewest_swaps());
            let cost = search().run(Searcher::astar()).unwrap().cost();
            let by_sorting = search().limits(Limits::default().expansions(0)).run(checkers.quick());
            let (prover, known) = (checkers.optimal(&tables), by_sorting.unwrap());
            let search = || Search::new(checkers.clone());
            let traced = search().on_event(|_| ControlFlow::Continue(()));
            for result in [
                search().with_context(|cx| prover.prove(cx, known.clone(), 1)),
                traced.with_context(|cx| prover.prove(cx, known.clone(), 1)),
            ] {
                let (outcome, _) = result.unwrap();
                assert_eq!([outcome.cost(), outcome.lower_bound], [cost; 2], "{start:#} {goal:#}");
                assert!(checkers.is_goal(outcome.solution().unwrap().states.last().unwrap()));
            }
        }
    }
}
