//! Answering queries.

use search_core::run::{OutcomeOf, Stats};
use search_core::{Bidirectional, Error, Limits, Outcome, Path, Search, Searcher, Status};
use smallvec::SmallVec;

use super::{Drive, Planner, Trip};
use crate::graph::Node;
use crate::hierarchy;

/// Answers the trips of a [`Planner`]. Keep one for each thread, and it keeps its memory.
#[derive(Clone, Debug)]
pub struct Router<'a> {
    planner: &'a Planner<'a>,
    prepared: Option<hierarchy::Router<'a, u32>>,
    bidirectional: Bidirectional<Node, Drive, u32>,
    /// For the trees of alternatives: from the start, and from the goal.
    pub(super) searchers: [Searcher<Node, Drive, u32>; 2],
}

impl<'a> Router<'a> {
    pub(super) fn new(planner: &'a Planner<'a>) -> Self {
        let prepared = planner.hierarchy.as_ref().map(|hierarchy| hierarchy.router());
        let searchers = [Searcher::astar(), Searcher::astar()];
        Self { planner, prepared, bidirectional: Bidirectional::consistent_astar(), searchers }
    }

    /// The best path: from the hierarchy if there is one, or else by A* from both ends.
    ///
    /// A hierarchy knows neither last resorts nor another planner's trips, so those take A*.
    pub fn solve<'t>(
        &mut self,
        trip: &Trip<'t>,
        limits: &Limits,
    ) -> Result<OutcomeOf<Trip<'t>>, Error> {
        if !trip.has_route() {
            let (status, stats) = (Status::NoSolution, Stats::default());
            return Ok(Outcome { status, lower_bound: None, partial: None, stats });
        }
        let suits_hierarchy = std::ptr::eq(self.planner, trip.planner) && trip.levels.is_none();
        let Some(answer) = suits_hierarchy.then(|| self.ask_hierarchy(trip, limits)).flatten()
        else {
            let search = Search::new(trip).heuristic(trip.bidirectional_heuristic());
            return search.limits(limits.clone()).run(&mut self.bidirectional);
        };
        // The hierarchy knows only the ways by junctions, and not the one within a segment.
        let Some((_, cost)) = trip.direct else { return answer };
        let mut outcome = answer?;
        outcome.lower_bound = match outcome.status {
            Status::NoSolution => Some(cost),
            _ => outcome.lower_bound.map(|bound| bound.min(cost)),
        };
        if outcome.cost().is_none_or(|by_junctions| cost <= by_junctions) {
            outcome.status = Status::Solved(Path {
                states: vec![trip.start, trip.goal()],
                actions: vec![None],
                cost,
            });
        }
        Ok(outcome)
    }

    /// The best path by junctions, if a hierarchy can say.
    #[inline]
    fn ask_hierarchy<'t>(
        &mut self,
        trip: &Trip<'t>,
        limits: &Limits,
    ) -> Option<Result<OutcomeOf<Trip<'t>>, Error>> {
        let [mut sources, mut targets] = [SmallVec::<[_; 4]>::new(), SmallVec::new()];
        for (list, end) in [&mut sources, &mut targets].into_iter().zip(&trip.endpoints) {
            end.connectors.iter().for_each(|it| list.push((it.node, it.cost)));
        }
        let (terminals, ends) =
            ([&sources[..], &targets[..]], Some(([trip.start, trip.goal()], None)));
        if let Some(prepared) = &mut self.prepared {
            return Some(prepared.route_with(terminals, ends, limits));
        }
        let hierarchy = self.planner.customized().filter(|_| limits.depth.is_none())?;
        let search = Search::new(trip).limits(limits.clone());
        let answer = search.with_context(|cx| hierarchy.query(cx, terminals, ends));
        answer.map(|(outcome, stats)| Some(Outcome { stats, ..outcome? })).transpose()
    }
}
