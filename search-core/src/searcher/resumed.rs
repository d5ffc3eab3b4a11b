//! Going on with a stopped search, whose problem is lent anew.

use super::{Searcher, Step};
use crate::frontier::Frontier;
use crate::store::Reached;
use crate::{Heuristic, Observer, OutcomeOf, Problem, Search, Status, Strategy};

/// The strategy that [`Searcher::resumed`] gives.
#[derive(Debug)]
#[must_use]
pub struct Resumed<'a, T>(&'a mut T);

/// What a stopped search was held to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Suspension {
    pub depth: Option<usize>,
}

impl<S, A, C, F, R> Searcher<S, A, C, F, R> {
    /// Goes on with the latest search if a limit stopped it, and otherwise begins a new one.
    ///
    /// A unit in a game can thus store just its searcher, and lend it the world for a frame at a
    /// time. The limits on expansions and time, and the counts, are those of each call. To save
    /// time, an outcome that is stopped again has no lower bound.
    ///
    /// The problem and the heuristic must be the same each time, because what was expanded is not
    /// looked at again. When the start, the goal or a wall changes, [`abandon`](Self::abandon) the
    /// search.
    ///
    /// ```
    /// use search_core::{Limits, Search, Searcher, from_fn};
    ///
    /// let mut searcher = Searcher::uniform_cost();
    /// let mut frame = || {
    ///     let line = from_fn([0], |&x: &u32| [(x + 1, 1)], |&x| x == 250);
    ///     Search::new(line).limits(Limits::default().expansions(100)).run(searcher.resumed())
    /// };
    /// assert_eq!([frame()?.cost(), frame()?.cost(), frame()?.cost()], [None, None, Some(250)]);
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn resumed(&mut self) -> Resumed<'_, Self> {
        Resumed(self)
    }

    /// Makes [`resumed`](Self::resumed) begin a new search.
    pub fn abandon(&mut self) {
        self.suspension = None;
    }
}

impl<P, F, R> Strategy<P> for Resumed<'_, Searcher<P::State, P::Action, P::Cost, F, R>>
where
    P: Problem,
    F: Frontier<P::State, P::Action, P::Cost>,
    R: Reached,
{
    fn solve<H, O>(&mut self, search: &mut Search<P, H, O>) -> OutcomeOf<P>
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        let searcher = &mut *self.0;
        match searcher.suspension.take() {
            None => searcher.begin(search),
            Some(Suspension { depth }) if depth == search.monitor.limits.depth => {}
            Some(_) => _ = search.monitor.accept(searcher.restore_too_deep()),
        }
        match searcher.step_to_pause(search) {
            // A bound could take a look at every node, in every frame.
            Step::Stopped(reason) => {
                search.outcome(Status::Stopped(reason), None, || searcher.nearest(search))
            }
            end => searcher.conclude(search, end),
        }
    }
}
