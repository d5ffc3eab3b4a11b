//! Every optimal solution.
//!
//! One search runs until nothing as cheap as its first solution is left, and keeps all equally good
//! parents. The steps that lie on a cheapest path then form the shortest-path subgraph, whose paths
//! can be counted or listed.

mod components;
mod count;
mod listing;
mod parents;
mod subgraph;

use alloc::vec::Vec;

pub use self::count::Count;
use self::listing::Listing;
use self::parents::{ParentObserver, Parents};
use self::subgraph::Subgraph;
use super::{Halt, optimal_searcher};
use crate::problem::{HeuristicFor, Problem};
use crate::run::{Budget, Context, Limits, ObserverFor, Path, PathOf, Reason, Search, Stats};
use crate::store::Handle;
use crate::strategy::{Searcher, Step};

/// Every cheapest solution without loops, made by [`Search::optimal_solutions`].
///
/// Two solutions differ in their start or in some action. One may pass through a goal on its way to
/// another. A cycle that costs nothing is never gone round.
#[must_use]
pub struct OptimalSolutions<P: Problem> {
    subgraph: Subgraph<P::State, P::Action>,
    cost: Option<P::Cost>,
    /// What cut the search short, if anything did.
    halt: Option<Halt>,
    listing: Listing<P::State, P::Action>,
    /// For the search and the listing together. The budget has what is left of them.
    limits: Limits,
    budget: Budget,
    has_ended: bool,
}

impl<P, H, O> Search<P, H, O>
where
    P: Problem,
    H: HeuristicFor<P>,
    O: ObserverFor<P>,
{
    /// Finds all the cheapest solutions, to be counted or listed lazily. This is one A* search, or a
    /// uniform-cost search unless the heuristic is [admissible](crate::Admissible).
    ///
    /// The limits apply to the search and the listing together. If one is reached, the count and the
    /// last item say so.
    ///
    /// ```
    /// use search_core::{Count, Search, from_fn};
    ///
    /// let steps = |&(x, y): &(u32, u32)| [('→', (x + 1, y), 1), ('↓', (x, y + 1), 1)];
    /// let corner = from_fn([(0, 0)], steps, |&cell| cell == (20, 20));
    /// let mut solutions = Search::new(corner).optimal_solutions();
    /// assert_eq!(solutions.total()?, Count::Exactly(137_846_528_820));
    /// assert_eq!(solutions.next().unwrap()?.actions[18..22], ['→', '→', '↓', '↓']);
    /// # Ok::<(), search_core::Halt>(())
    /// ```
    pub fn optimal_solutions(mut self) -> OptimalSolutions<P> {
        self.state.budget.resume();
        let found = find_subgraph(&mut self.context());
        let found = self.result().map_err(Halt::from).and(found);
        let halt = found.as_ref().err().cloned();
        let (subgraph, cost) = found.unwrap_or((Subgraph::EMPTY, None));
        let (listing, mut budget) = (Listing::new(&subgraph), self.state.budget);
        budget.pause();
        let limits = budget.limits.clone();
        OptimalSolutions { subgraph, cost, halt, listing, limits, budget, has_ended: false }
    }
}

type Found<P> =
    (Subgraph<<P as Problem>::State, <P as Problem>::Action>, Option<<P as Problem>::Cost>);

/// The subgraph, and the cost of its paths.
fn find_subgraph<P: Problem>(
    cx: &mut Context<P, impl HeuristicFor<P>, impl ObserverFor<P>>,
) -> Result<Found<P>, Halt> {
    let (mut searcher, mut parents) = (optimal_searcher(cx.is_admissible()), Parents::new());
    let goals = cx.with_observer(
        (cx.problem(), cx.heuristic()),
        |observer| ParentObserver::new(&mut parents, observer),
        |cx| nearest_goals(cx, &mut searcher),
    )?;
    let cost = goals.first().map(|&goal| searcher.nodes()[goal].g);
    searcher.report_overflows(cx);
    // Only a tuple can overflow and still be less than a solution's cost.
    cx.check_overflows(cost)?;
    let held = searcher.bytes(cx.problem()) + parents.bytes();
    Ok((cx.beside(held, |cx| Subgraph::new(cx, &searcher, &parents, &goals))?, cost))
}

/// Expands every node that a cheapest solution may pass, and gives the goals in which they end.
#[inline(never)]
fn nearest_goals<P: Problem>(
    cx: &mut Context<P, impl HeuristicFor<P>, ParentObserver<P::Cost, impl ObserverFor<P>>>,
    searcher: &mut Searcher<P::State, P::Action, P::Cost>,
) -> Result<Vec<Handle>, Halt> {
    let (problem, mut goals, mut optimum) = (cx.problem(), Vec::new(), None);
    searcher.begin(cx);
    loop {
        let parents = cx.observer().bytes();
        cx.check(|| searcher.bytes(problem) + parents)?;
        let step = searcher.step(cx);
        let matters = |handle: Handle| {
            let node = &searcher.nodes()[handle];
            optimum.is_none_or(|optimum| !cx.rounding().is_below(optimum, cx.bound(node.g, node.h)))
        };
        match step {
            Step::Expanded(id) if matters(id.handle()) => {}
            Step::Goal(id) if matters(id.handle()) => {
                cx.check_at_goal(&searcher.nodes()[id].state)?;
                goals.push(id.handle());
                optimum.get_or_insert(searcher.nodes()[id].g);
            }
            Step::Stopped(reason) if reason != Reason::Depth => return Err(reason.into()),
            _ if searcher.cut_off().any(matters) => return Err(Reason::Depth.into()),
            _ => return Ok(goals),
        }
    }
}

impl<P: Problem> OptimalSolutions<P> {
    /// What each solution costs, if the search ended and there is one.
    pub fn cost(&self) -> Option<P::Cost> {
        self.cost
    }

    /// How many solutions there are in all, without listing them.
    pub fn total(&self) -> Result<Count, Halt> {
        self.halt.clone().map_or_else(|| Ok(self.subgraph.count()), Err)
    }

    /// Every state on some cheapest path from a start to a goal, each once, without listing the paths.
    /// Such a path may go round a cycle that costs nothing.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let steps = |&(x, y): &(u32, u32)| [((x + 1, y), 1), ((x, y + 1), 1)];
    /// let solutions = Search::new(from_fn([(0, 0)], steps, |&it| it == (20, 20))).optimal_solutions();
    /// assert_eq!(solutions.states()?.count(), 21 * 21);
    /// # Ok::<(), search_core::Halt>(())
    /// ```
    pub fn states(&self) -> Result<impl Iterator<Item = &P::State>, Halt> {
        let vertices =
            self.subgraph.vertices.iter().filter(|it| it.is_goal || !it.edges.is_empty());
        self.halt.clone().map_or(Ok(vertices.map(|vertex| &vertex.state)), Err)
    }

    /// The work done so far. The listing is timed only under a time limit, since reading the clock
    /// takes longer than making a short path.
    pub fn stats(&self) -> Stats {
        self.budget.stats()
    }

    #[inline]
    fn next_path(&mut self) -> Result<Option<PathOf<P>>, Halt> {
        let Self { subgraph, listing, limits, budget, .. } = self;
        self.halt.clone().map_or(Ok(()), Err)?;
        let (Some(cost), true) = (self.cost, listing.advance(subgraph, budget)?) else {
            return Ok(None);
        };
        budget.check()?;
        if limits.depth.is_some_and(|most| listing.actions.len() > most) {
            return Err(Reason::Depth.into());
        }
        Ok(Some(Path { states: listing.states.clone(), actions: listing.actions.clone(), cost }))
    }
}

impl<P: Problem> Iterator for OptimalSolutions<P> {
    type Item = Result<PathOf<P>, Halt>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.limits.time_limit().is_some() {
            self.budget.resume_within(&self.limits);
        }
        let item = if self.has_ended { None } else { self.next_path().transpose() };
        self.budget.pause();
        self.has_ended = !matches!(item, Some(Ok(_)));
        item
    }
}
