//! Anytime search: ever wider beams (Zhang, "Complete anytime beam search", 1998), taking turns with
//! weighted A*.

mod weighted;

use alloc::vec::Vec;

use weighted::Weighted;

use super::beam::Ending;
use super::{Beam, Incumbent, Step};
use crate::problem::{Borrowed, Cost, HeuristicFor, Problem, Zero};
use crate::run::{
    Context, ObserverFor, Outcome, OutcomeOf, Path, PathOf, Reason, Status, Strategy, price,
};

type IncumbentOf<P> =
    Incumbent<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// The most bytes in the closed list of a beam, once there is a cost to beat.
const CLOSED_BYTES: usize = 32 << 20;

/// How many times wider each beam is than the last.
const GROWTH: usize = 4;

/// How many layers a beam may have, unless the best solution shows that more are needed. This
/// keeps a narrow beam from wandering for ever.
const MOST_LAYERS: usize = 1024;

/// The steps of a known solution that are replayed between two looks at the limits.
const STEPS_PER_POLL: usize = 256;

/// Finds a solution soon, then improves it and its lower bound until they meet.
///
/// Two searches take turns. Ever wider [beams](crate::Beam) look for a solution cheaper than the
/// best so far, which suits puzzles. Weighted A* lowers its weight to 1 and raises the bound, which
/// suits maps and uneven costs; it has most of the time as long as its frontier stays small.
///
/// Without limits it ends with a proof on every finite problem. At a limit it is solved if it has
/// a solution. [`Observer::bounds`](crate::Observer::bounds) hears of each gain.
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
    pub fn rank_by<G>(self, ranking: G) -> Anytime<S, A, C, G> {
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

    /// Gives the next search a solution to improve on. It is ignored unless it solves that problem.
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

impl<P: Problem, H: HeuristicFor<P>, O: ObserverFor<P>, G: HeuristicFor<P>> Strategy<P, H, O>
    for Anytime<P::State, P::Action, P::Cost, G>
{
    fn solve(&mut self, cx: &mut Context<P, H, O>) -> OutcomeOf<P> {
        let mut incumbent = Incumbent::new(self.cost_step);
        match self.known.take().map_or(Ok(None), |known| replay(cx, known.states)) {
            Ok(Some(path)) => incumbent.update(cx, Outcome::new(Status::Solved(path), None)),
            Ok(None) => {}
            Err(reason) => return Outcome::new(Status::Stopped(reason), None),
        }
        self.go_on(cx, incumbent)
    }
}

/// The solution through `states`, if they still make one. As [`Path::replay`], within the limits.
fn replay<P: Problem, H>(
    cx: &mut Context<P, H, impl ObserverFor<P>>,
    states: Vec<P::State>,
) -> Result<Option<PathOf<P>>, Reason> {
    let (problem, mut path) =
        (cx.problem(), Path { states, actions: Vec::new(), cost: Cost::ZERO });
    let is_start = problem.starts().into_iter().any(|start| path.states.first() == Some(&start));
    if !is_start || !path.ends_in_goal(problem) {
        return Ok(None);
    }
    for first in (0..path.states.len()).step_by(STEPS_PER_POLL) {
        cx.poll(0)?;
        let states = &path.states[first..path.states.len().min(first + STEPS_PER_POLL + 1)];
        let Some((cost, _)) = price(problem, states, path.cost, &mut path.actions) else {
            return Ok(None);
        };
        path.cost = cost;
    }
    Ok(Some(path))
}

impl<S, A, C: Cost, G> Anytime<S, A, C, G> {
    /// Goes on from what earlier searches of this context have found, for a strategy that runs
    /// several. Unlike [`improving`](Self::improving), it spends no time on replaying their solution.
    #[inline(never)]
    pub fn go_on<P, H, O>(
        &self,
        cx: &mut Context<P, H, O>,
        mut incumbent: IncumbentOf<P>,
    ) -> OutcomeOf<P>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: HeuristicFor<P>,
        O: ObserverFor<P>,
        G: HeuristicFor<P>,
    {
        let (problem, mut weighted) = (cx.problem(), Weighted::new(self.cost_step));
        for width in self.widths() {
            let longest = incumbent.best().map_or(0, |best| 2 * best.actions.len());
            let beam = Beam::new(width)
                .with_ranking(self.ranking.as_ref().map(Borrowed))
                .below(incumbent.cost().unwrap_or(Cost::INFINITY))
                .cost_step(self.cost_step)
                .closed_list(CLOSED_BYTES)
                // A beam of no layers still bounds the cost by the initial states.
                .most_layers(if width == 0 { 0 } else { MOST_LAYERS.max(longest).max(width) });
            let (outcome, ending) = cx.beside(weighted.bytes(problem), |cx| beam.pass(cx));
            let is_unsolvable = matches!(outcome.status, Status::NoSolution);
            incumbent.update(cx, outcome);
            let end = match ending {
                Ending::Complete if is_unsolvable => Some(Step::Exhausted),
                Ending::Complete => break,
                Ending::Limit(reason) => Some(Step::Stopped(reason)),
                Ending::Narrow if width == 0 => None,
                Ending::Narrow => weighted.take_turn(cx, &mut incumbent),
            };
            match end {
                // The beams need far less, and can go on alone.
                Some(Step::Stopped(Reason::Memory)) if weighted.retire() => {}
                Some(Step::Stopped(reason)) => return incumbent.conclude(Status::Stopped(reason)),
                Some(_) => return incumbent.conclude(Status::NoSolution),
                None => {}
            }
            let is_enough = self.effort.is_some_and(|effort| width >= effort);
            if incumbent.is_optimal() || is_enough && incumbent.best().is_some() {
                break;
            }
        }
        // Without a solution, only a beam that saw everything within the depth limit gets here.
        incumbent.conclude(Status::Stopped(Reason::Depth))
    }
}
