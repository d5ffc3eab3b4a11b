//! Anytime search: ever wider beams, taking turns with weighted A*.

mod best_first;
#[cfg(feature = "threads")]
mod gap;
mod record;

use best_first::BestFirst;
use record::Record;

use super::beam::{Alone, Ending, Layers, Pass, Plan};
use crate::{
    Cost, Heuristic, Observer, OutcomeOf, Path, Problem, Reason, Search, Status, Step, Strategy,
    Zero,
};

/// How many times wider each beam is than the last.
const GROWTH: usize = 4;

/// How many layers a beam may have, unless the best solution shows that more are needed. This
/// keeps a narrow beam from wandering for ever.
const PATIENCE: usize = 1024;

/// Finds a solution soon, then improves it and its lower bound until they meet.
///
/// Two searches take turns. Ever wider [beams](crate::Beam) look for a solution cheaper than the
/// best so far, which suits puzzles. Weighted A* lowers its weight to 1 and raises the bound, which
/// suits maps and uneven costs; it has most of the time as long as its frontier stays small.
///
/// Without limits it ends with a proof on every finite problem. At a limit it is solved if it has
/// a solution. [`Observer::bounds`] hears of each gain.
///
/// ```
/// use search_core::{Admissible, Anytime, Search, from_fn};
///
/// let line = from_fn([0], |&x: &i32| [(x + 1, 2), (x + 3, 5), (x + 7, 13)], |&x| x == 20);
/// let outcome = Search::new(line)
///     .heuristic(Admissible(|&x: &i32| (20 - x).abs()))
///     .run(Anytime::new())?;
/// assert_eq!(outcome.cost(), Some(34));
/// assert!(outcome.is_optimal());
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Anytime<S, A, C, R = Zero> {
    ranking: Option<R>,
    effort: Option<usize>,
    cost_step: C,
    known: Option<Path<S, A, C>>,
}

impl<S, A, C: Cost> Anytime<S, A, C> {
    /// A search that goes on to a proof or a limit.
    pub fn new() -> Self {
        Self { ranking: None, effort: None, cost_step: C::ZERO, known: None }
    }
}

impl<S, A, C: Cost> Default for Anytime<S, A, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S, A, C, R> Anytime<S, A, C, R> {
    /// Ranks the nodes of the beams by g plus this estimate, which need not be admissible. The
    /// search's own heuristic still bounds them.
    pub fn rank_by<G: Heuristic<S, A, C>>(self, ranking: G) -> Anytime<S, A, C, G> {
        let Self { effort, cost_step, known, .. } = self;
        Anytime { ranking: Some(ranking), effort, cost_step, known }
    }

    /// Ends once it has a solution and has tried a beam of this width. Unlike a time limit, this
    /// gives the same answer on every run.
    pub fn effort(mut self, width: usize) -> Self {
        self.effort = Some(width);
        self
    }

    /// Your word that the costs of any two solutions differ by a multiple of `step`, as when all
    /// have an odd number of moves. It prunes more, and rounds the lower bound up.
    pub fn cost_step(mut self, step: C) -> Self {
        self.cost_step = step;
        self
    }

    /// Gives the next search a solution to improve on. It takes your word that it is one.
    pub fn improving(mut self, solution: Path<S, A, C>) -> Self {
        self.known = Some(solution);
        self
    }

    /// The widths of the beams, which meet the effort exactly. Zero stands for no beam.
    fn widths(&self) -> impl Iterator<Item = usize> + use<S, A, C, R> {
        let effort = self.effort.unwrap_or(1);
        let rounds = effort.checked_ilog(GROWTH).unwrap_or(0);
        let up_to_effort = (0..=rounds).rev().map(move |round| effort / GROWTH.pow(round));
        let wider = |width: &usize| Some(width.saturating_mul(GROWTH).max(1));
        up_to_effort.chain(core::iter::successors(wider(&effort), wider))
    }
}

impl<P, R> Strategy<P> for Anytime<P::State, P::Action, P::Cost, R>
where
    P: Problem,
    R: Heuristic<P::State, P::Action, P::Cost>,
{
    fn solve<H, O>(&mut self, search: &mut Search<P, H, O>) -> OutcomeOf<P>
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        let (mut record, mut best_first) = (Record::new(self.cost_step), BestFirst::new());
        let depth = search.monitor.limits.depth.unwrap_or(usize::MAX);
        if let Some(path) = self.known.take().filter(|path| path.actions.len() <= depth) {
            let outcome = search.outcome(Status::Solved(path), None, || None);
            record.absorb(search, outcome);
        }
        for (width, round) in self.widths().zip(0..) {
            let longest = record.best.as_ref().map_or(0, |best| 2 * best.actions.len());
            let plan = Plan {
                width: width.max(1),
                ceiling: record.ceiling,
                // A beam of no layers still bounds the cost by the initial states.
                patience: if width == 0 { 0 } else { PATIENCE.max(longest).max(width) },
                beside: best_first.held(&search.problem),
            };
            let (outcome, ending) =
                Pass::run(search, self.ranking.as_ref(), &mut Layers::new(round), plan, Alone);
            let is_unsolvable = matches!(outcome.status, Status::NoSolution);
            record.absorb(search, outcome);
            let end = match ending {
                Ending::Complete if is_unsolvable => Some(Step::Exhausted),
                Ending::Complete => break,
                Ending::Limit(reason) => Some(Step::Stopped(reason)),
                Ending::Narrow if width == 0 => None,
                Ending::Narrow => best_first.take_turn(search, &mut record),
            };
            match end {
                // The beams need far less, and can go on alone.
                Some(Step::Stopped(Reason::Memory)) if best_first.retire() => {}
                Some(Step::Stopped(reason)) => {
                    // A solution hides the reason, and a strategy that called this must stop too.
                    if reason == Reason::Interrupted {
                        search.monitor.meter.interrupt();
                    }
                    return record.conclude(search, Status::Stopped(reason));
                }
                Some(_) => return record.conclude(search, Status::NoSolution),
                None => {}
            }
            let is_enough = self.effort.is_some_and(|effort| width >= effort);
            if record.is_optimal() || is_enough && record.best.is_some() {
                break;
            }
        }
        // Without a solution, only a beam that saw everything within the depth limit gets here.
        record.conclude(search, Status::Stopped(Reason::Depth))
    }
}
