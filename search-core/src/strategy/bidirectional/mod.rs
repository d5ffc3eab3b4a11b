//! Search from both ends: two searchers that take turns.

mod encounter;
mod facing;
mod turns;

pub use self::encounter::Encounter;
use self::encounter::verdict;
use crate::frontier::Priority;
use crate::heuristic::check_at_goal;
use crate::{End, Heuristic, Observer, OutcomeOf, Reversible, Search, Searcher, Strategy, Zero};

/// When a bidirectional search takes the best meeting so far for the solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StoppingRule {
    /// Once it costs no more than the lowest f of either end, or than the lowest g of both ends
    /// added up.
    #[default]
    Together,
    /// Once it costs no more than the lowest f of each end. This is for problems whose successors
    /// and predecessors each cover only a part of a cheapest path, as in a contraction hierarchy.
    Separately,
}

/// Searches forwards from the initial states and backwards from the goals, until no path can beat
/// the best meeting. The end with the smaller frontier goes next.
///
/// If a limit is reached after the ends have met, the best meeting is the solution, unproven.
///
/// Keep one and pass it by `&mut`, and later queries allocate nothing but their result.
///
/// The backward end cannot know how deep its nodes lie. So under a depth limit only the forward end
/// searches, or with [`StoppingRule::Separately`], the limit is checked on the solution.
///
/// ```
/// use search_core::{Admissible, Bidirectional, Problem, Reversible, Search};
///
/// /// From 0 to 20 in strides of 1 or 3.
/// struct Line;
///
/// impl Problem for Line {
///     type State = i32;
///     type Action = i32;
///     type Cost = i32;
///
///     fn starts(&self) -> impl IntoIterator<Item = i32> {
///         [0]
///     }
///
///     fn successors(&self, x: &i32, mut visit: impl FnMut(i32, i32, i32)) {
///         [1, 3].into_iter().for_each(|stride| visit(stride, x + stride, 1));
///     }
///
///     fn is_goal(&self, &x: &i32) -> bool {
///         x == 20
///     }
/// }
///
/// impl Reversible for Line {
///     fn goals(&self) -> impl IntoIterator<Item = i32> {
///         [20]
///     }
///
///     fn predecessors(&self, x: &i32, mut visit: impl FnMut(i32, i32, i32)) {
///         [1, 3].into_iter().for_each(|stride| visit(stride, x - stride, 1));
///     }
/// }
///
/// assert_eq!(Search::new(Line).run(Bidirectional::uniform_cost())?.cost(), Some(8));
///
/// let outcome = Search::new(Line)
///     .heuristic(Admissible(|x: &i32| (20 - x).abs() / 3))
///     .run(Bidirectional::astar().backward(Admissible(|x: &i32| x.abs() / 3)))?;
/// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(8), true));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Bidirectional<S, A, C, F = Priority> {
    /// Indexed by [`End`].
    ends: [Searcher<S, A, C, F>; 2],
    guidance: Guidance,
    rule: StoppingRule,
}

/// The estimates that order the two frontiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Guidance {
    None,
    /// A heuristic for each end.
    Own,
    /// The forward heuristic, and for the backward end what it has fallen since the start.
    Mirrored,
}

impl<S, A, C> Bidirectional<S, A, C> {
    /// Each end takes its lowest g. Optimal.
    pub fn uniform_cost() -> Self {
        Self::new(Searcher::uniform_cost, Guidance::None)
    }

    /// Each end takes its lowest g + h: forwards by the heuristic of the [`Search`], and backwards
    /// by that given to [`backward`](Self::backward). Optimal if they are admissible, consistent
    /// or not.
    pub fn astar() -> Self {
        Self::new(Searcher::astar, Guidance::Own)
    }

    /// As [`astar`](Self::astar), on your word that the heuristic of the [`Search`] is consistent.
    /// The backward end is then guided by how far that has fallen since the start, and needs no
    /// heuristic of its own. The ends can stop much sooner.
    ///
    /// It works best with an estimate that pulls both ends alike: half of (the estimate to the goal,
    /// less the estimate from the start, plus the estimate between the two).
    pub fn consistent_astar() -> Self {
        Self::new(Searcher::astar, Guidance::Mirrored)
    }

    /// This strategy for one query, with an estimate of the cost from an initial state to a state.
    pub fn backward<B>(&mut self, heuristic: B) -> Guided<'_, S, A, C, B> {
        Guided { strategy: self, heuristic }
    }
}

impl<S, A, C, F> Bidirectional<S, A, C, F> {
    /// As [`uniform_cost`](Self::uniform_cost) with frontiers of your own, which must give the
    /// lowest g first, for [`run_joining`](Self::run_joining). They may drop nodes whose paths are
    /// left to its `join`.
    pub fn with_frontiers(frontier: impl Fn() -> F) -> Self {
        Self::new(|| Searcher::new(frontier()), Guidance::None)
    }

    fn new(searcher: impl Fn() -> Searcher<S, A, C, F>, guidance: Guidance) -> Self {
        let mut ends = [searcher(), searcher()];
        ends[End::Backward as usize].id_offset = 1 << u32::BITS;
        Self { ends, guidance, rule: StoppingRule::default() }
    }

    /// Sets when the search ends.
    pub fn stopping_rule(mut self, rule: StoppingRule) -> Self {
        self.rule = rule;
        self
    }
}

/// A [`Bidirectional`] search with a heuristic for its backward end.
#[derive(Debug)]
#[must_use]
pub struct Guided<'a, S, A, C, B> {
    strategy: &'a mut Bidirectional<S, A, C>,
    heuristic: B,
}

impl<P: Reversible> Strategy<P> for Bidirectional<P::State, P::Action, P::Cost> {
    #[inline]
    fn solve<H, O>(&mut self, search: &mut Search<P, H, O>) -> OutcomeOf<P>
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        self.backward(Zero).solve(search)
    }
}

impl<P, B> Strategy<P> for Guided<'_, P::State, P::Action, P::Cost, B>
where
    P: Reversible,
    B: Heuristic<P::State, P::Action, P::Cost>,
{
    fn solve<H, O>(&mut self, search: &mut Search<P, H, O>) -> OutcomeOf<P>
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        let Self { strategy, heuristic: backward } = self;
        let depth = search.monitor.limits.depth;
        if depth.is_some() && strategy.rule == StoppingRule::Together {
            return strategy.ends[End::Forward as usize].solve(search);
        }
        let Encounter { meeting, stop, unseen, .. } = strategy.encounter(search, backward);
        let path = meeting.map(|meeting| strategy.path(&search.problem, meeting));
        // `Search::run` does the same for the forward heuristic.
        let is_trusted =
            path.as_ref().is_none_or(|path| check_at_goal(backward, &path.states[0]).is_ok());
        let (status, lower_bound) = verdict(path, stop, unseen, depth);
        let lower_bound = lower_bound.filter(|_| is_trusted);
        search.outcome(status, lower_bound, || strategy.ends[End::Forward as usize].nearest(search))
    }
}
