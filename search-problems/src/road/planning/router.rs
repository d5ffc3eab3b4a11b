//! Answering queries.

use search_core::{
    Bidirectional, Error, Limits, Outcome, OutcomeOf, Path, Search, Searcher, Stats, Status,
};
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
    /// From the start, and from the goal.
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
    /// Panics if the trip is another planner's.
    pub fn solve<'t>(
        &mut self,
        trip: &Trip<'t>,
        limits: &Limits,
    ) -> Result<OutcomeOf<Trip<'t>>, Error> {
        assert!(std::ptr::eq(self.planner, trip.planner), "the trip is another planner's");
        if !trip.has_route {
            let (status, stats) = (Status::NoSolution, Stats::default());
            return Ok(Outcome { status, lower_bound: None, partial: None, stats });
        }
        let Some(prepared) = &mut self.prepared else {
            let search = Search::new(trip).heuristic(trip.without_spurs(trip.midline()));
            return search.limits(limits.clone()).run(&mut self.bidirectional);
        };
        let [mut sources, mut targets] = [SmallVec::<[_; 4]>::new(), SmallVec::new()];
        for (list, end) in [&mut sources, &mut targets].into_iter().zip(&trip.terminals) {
            end.ramps.iter().for_each(|ramp| list.push((ramp.node, ramp.cost)));
        }
        let ends = [trip.start, trip.goal()];
        let answer = prepared.route_framed(&sources, &targets, Some((ends, None)), limits);
        let Some((_, cost)) = trip.direct else { return answer };
        let mut outcome = answer?;
        outcome.lower_bound = match outcome.status {
            Status::NoSolution => Some(cost),
            _ => outcome.lower_bound.map(|bound| bound.min(cost)),
        };
        if outcome.cost().is_none_or(|by_junctions| cost <= by_junctions) {
            outcome.status =
                Status::Solved(Path { states: ends.into(), actions: vec![None], cost });
        }
        Ok(outcome)
    }
}
