//! Every optimal solution.
//!
//! One search runs until nothing as cheap as its first solution is left, and keeps all equally good
//! parents. The steps that lie on a cheapest path then form a network, which can be counted or walked.

mod components;
mod count;
mod network;
mod parents;
mod walk;

use alloc::vec::Vec;

pub use self::count::Count;
use self::network::Network;
use self::parents::{Parents, Recorder};
use self::walk::Walk;
use super::{Halt, optimal_searcher};
use crate::clock::Clock;
use crate::heuristic::check_at_goal;
use crate::searcher::rank;
use crate::store::NodeId;
use crate::{
    Borrowed, Cost, Heuristic, Limits, Observer, Path, PathOf, Problem, Reason, Search, Searcher,
    Stats, Step,
};

/// Every cheapest solution without loops, made by [`Search::optimal_solutions`].
///
/// Two solutions differ in their start or in some action. One may pass through a goal on its way to
/// another. A cycle that costs nothing is never gone round.
#[must_use]
pub struct OptimalSolutions<P: Problem> {
    network: Network<P::State, P::Action>,
    cost: Option<P::Cost>,
    /// What cut the search short, if anything did.
    halt: Option<Halt>,
    walk: Walk<P::State, P::Action>,
    limits: Limits,
    stats: Stats,
    has_ended: bool,
}

impl<P, H, O> Search<P, H, O>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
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
    pub fn optimal_solutions(self) -> OptimalSolutions<P> {
        let Self { problem, heuristic, mut monitor, .. } = self;
        monitor.meter.resume(&monitor.limits);
        let mut searcher = optimal_searcher(heuristic.is_admissible()).brief();
        let mut parents = Parents::new();
        let goals = monitor.subsearch(
            &problem,
            Borrowed(&heuristic),
            |observer| Recorder::new(&mut parents, observer),
            |search| nearest_goals(&mut searcher, search),
        );
        let goals = monitor.result().map_err(Halt::from).and(goals.map_err(Halt::Stopped));
        let found = goals.as_deref().unwrap_or_default();
        let network = Network::new(&problem, &searcher, &parents, found);
        let cost = found.first().map(|&goal| searcher.nodes()[goal].g);
        let (walk, halt) = (Walk::new(&network), goals.err());
        let (limits, stats) = (monitor.limits, monitor.meter.reading());
        OptimalSolutions { network, cost, halt, walk, limits, stats, has_ended: false }
    }
}

/// Expands every node that a cheapest solution may pass, and gives the goals in which they end.
fn nearest_goals<P, H, O>(
    searcher: &mut Searcher<P::State, P::Action, P::Cost>,
    search: &mut Search<P, H, Recorder<'_, P::Cost, O>>,
) -> Result<Vec<NodeId>, Reason>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
{
    let (is_admissible, memory) = (search.heuristic.is_admissible(), search.monitor.limits.memory);
    let (mut goals, mut optimum) = (Vec::new(), None);
    searcher.begin(search);
    loop {
        if let Some(most) = memory {
            let kept = search.monitor.observer.bytes();
            search.monitor.limits.memory = Some(most.saturating_sub(kept));
        }
        let step = searcher.step(search);
        let matters = |id| {
            let rank = rank(&searcher.nodes()[id], is_admissible);
            optimum.is_none_or(|optimum: P::Cost| !optimum.clearly_below(rank))
        };
        match step {
            Step::Expanded(id) if matters(id) => {}
            Step::Goal(id) if matters(id) => {
                search
                    .monitor
                    .accept(check_at_goal(&search.heuristic, &searcher.nodes()[id].state));
                goals.push(id);
                optimum.get_or_insert(searcher.nodes()[id].g);
            }
            Step::Stopped(reason) if reason != Reason::Depth => return Err(reason),
            _ if searcher.cut_off().any(matters) => return Err(Reason::Depth),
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
        self.halt.map_or_else(|| Ok(self.network.count()), Err)
    }

    /// The work done so far. The listing is timed only under a time limit, since reading the clock
    /// takes longer than making a short path.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Moves on to the next solution, and gives its cost.
    #[inline]
    fn advance(&mut self) -> Result<Option<P::Cost>, Halt> {
        self.halt.map_or(Ok(()), Err)?;
        if !self.walk.advance(&self.network) {
            Ok(None)
        } else if self.limits.is_cancelled() {
            Err(Halt::Stopped(Reason::Interrupted))
        } else if self.limits.time_limit().is_some_and(|most| self.stats.elapsed >= most) {
            Err(Halt::Stopped(Reason::Time))
        } else if self.limits.depth.is_some_and(|most| self.walk.actions.len() > most) {
            Err(Halt::Stopped(Reason::Depth))
        } else {
            Ok(self.cost)
        }
    }
}

impl<P: Problem> Iterator for OptimalSolutions<P> {
    type Item = Result<PathOf<P>, Halt>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let clock = self.limits.time_limit().map(|_| Clock::start());
        let cost = if self.has_ended { None } else { self.advance().transpose() };
        self.has_ended = !matches!(cost, Some(Ok(_)));
        let Walk { states, actions, .. } = &self.walk;
        let item =
            cost?.map(|cost| Path { states: states.clone(), actions: actions.clone(), cost });
        if let Some(clock) = clock {
            self.stats.elapsed += clock.elapsed();
        }
        Some(item)
    }
}
