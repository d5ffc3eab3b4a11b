//! Answering queries.

use search_core::{
    Bidirectional, Error, Limits, Outcome, OutcomeOf, Path, Search, Searcher, Stats, Status,
};
use smallvec::SmallVec;

use super::{Drive, Planner, Trip, TripPath};
use crate::graph::{ArcId, Node};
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
        let outcome = prepared.route_between(&sources, &targets, limits)?;
        let Outcome { mut status, mut lower_bound, stats, .. } =
            map_solution(outcome, |path| with_ramps(trip, path));
        if let Some((_, cost)) = trip.direct {
            lower_bound = match status {
                Status::NoSolution => Some(cost),
                _ => lower_bound.map(|bound| bound.min(cost)),
            };
            if !matches!(&status, Status::Solved(path) if path.cost < cost) {
                let states = vec![trip.start, trip.goal()];
                status = Status::Solved(Path { states, actions: vec![None], cost });
            }
        }
        Ok(Outcome { status, lower_bound, partial: None, stats })
    }
}

/// A path of the graph, whose cost includes the ramps already, as one of the trip.
#[inline]
fn with_ramps(trip: &Trip<'_>, Path { states, actions, cost }: Path<Node, ArcId, u32>) -> TripPath {
    let (mut states, mut actions) = (states, actions.into_iter().map(Some).collect::<Vec<_>>());
    states.insert(0, trip.start);
    states.push(trip.goal());
    actions.insert(0, None);
    actions.push(None);
    Path { states, actions, cost }
}

/// The same outcome, with its solution in other terms and no partial path.
#[inline]
pub(super) fn map_solution<S, A, T, B>(
    Outcome { status, lower_bound, stats, .. }: Outcome<S, A, u32>,
    convert: impl FnOnce(Path<S, A, u32>) -> Path<T, B, u32>,
) -> Outcome<T, B, u32> {
    let status = match status {
        Status::Solved(path) => Status::Solved(convert(path)),
        Status::NoSolution => Status::NoSolution,
        Status::Stopped(reason) => Status::Stopped(reason),
    };
    Outcome { status, lower_bound, partial: None, stats }
}
