//! From any of several starts to any of several goals.

use search_core::problem::{Fingerprint, Keep};
use search_core::run::OutcomeOf;
use search_core::{Error, Heuristic, Limits, Outcome, Path, Problem, Reversible, Status};

use super::{Alternatives, Drive, Place, Planner, Route, Router, Trip, TripHeuristic, TripPath};
use crate::graph::Node;
use crate::input::InputError;

/// The most pairs of a start and a goal.
const MOST_PAIRS: usize = 1000;

/// The position of a trip among its [`Trips`], and a state of it.
pub type TripsState = (u32, Node);

/// A path of [`Trips`].
pub type TripsPath = Path<TripsState, Drive, u32>;

/// The trips from each start to each goal as one problem, made by [`Planner::trips`].
///
/// They share no states, since where an end snaps depends on the other end.
#[derive(Clone, Debug)]
pub struct Trips<'a>(Vec<Trip<'a>>);

impl Planner<'_> {
    /// The [trip](Self::trip) from each of `starts` to each of `goals`, of which there may be 1,000.
    pub fn trips(&self, starts: &[Place], goals: &[Place]) -> Result<Trips<'_>, InputError> {
        let count = starts.len().saturating_mul(goals.len());
        if count == 0 {
            return Err(InputError::new("a trip needs a start and a goal"));
        } else if count > MOST_PAIRS {
            let cause =
                format!("the starts and goals make {count} pairs; the limit is {MOST_PAIRS}");
            return Err(InputError::new(cause));
        }
        let trips =
            starts.iter().flat_map(|&from| goals.iter().map(move |&to| self.trip(from, to)));
        trips.collect::<Result<_, _>>().map(Trips)
    }
}

impl<'a> Trips<'a> {
    /// Each trip, those from the first start first.
    pub fn each(&self) -> &[Trip<'a>] {
        &self.0
    }

    /// Where a state is.
    pub fn place(&self, (pair, node): TripsState) -> Place {
        self.trip(pair).place(node)
    }

    /// A consistent estimate of the cost to a goal.
    pub fn heuristic(&self) -> TripsHeuristic<'a> {
        TripsHeuristic(self.0.iter().map(Trip::heuristic).collect(), self.identity())
    }

    /// A consistent estimate of the cost from a start, for a search backwards.
    pub fn backward_heuristic(&self) -> TripsHeuristic<'a> {
        let made_for = self.identity().goals(self.starts()).reversed();
        TripsHeuristic(self.0.iter().map(Trip::backward_heuristic).collect(), made_for)
    }

    fn identity(&self) -> Fingerprint {
        // A state names its trip, so other trips are other states.
        Fingerprint::new(Vec::from_iter(self.0.iter().map(Trip::identity)))
    }

    /// As [`Trip::route`].
    pub fn route(&self, path: &TripsPath) -> Route {
        self.trip(path.states[0].0).route(&to_trip_path(path))
    }

    /// As [`Trip::routes`].
    pub fn routes(&self, paths: &[TripsPath]) -> Vec<Route> {
        let groups = paths.chunk_by(|a, b| a.states[0].0 == b.states[0].0);
        let routes = groups.flat_map(|paths| {
            self.trip(paths[0].states[0].0).routes(&Vec::from_iter(paths.iter().map(to_trip_path)))
        });
        routes.collect()
    }

    #[inline]
    fn trip(&self, pair: u32) -> &Trip<'a> {
        &self.0[pair as usize]
    }
}

impl Router<'_> {
    /// The cheapest trip, with up to `count` [alternatives](Self::alternatives) for it. `limits`
    /// hold for all the work together. If they end it, the best path so far is not proven.
    pub fn cheapest(
        &mut self,
        trips: &Trips<'_>,
        count: usize,
        limits: &Limits,
    ) -> Result<Alternatives<TripsState>, Error> {
        let (mut pair, mut best) = (0, self.solve(trips.trip(0), limits)?);
        let is_cut_short = |outcome: &OutcomeOf<Trip>| {
            !outcome.is_optimal() && !matches!(outcome.status, Status::NoSolution)
        };
        let (mut spent, mut is_stopped) = (best.stats, is_cut_short(&best));
        // A limit on depth or memory may stop one trip and not the next.
        for (trip, position) in trips.0.iter().zip(0..).skip(1) {
            let outcome = self.solve(trip, &limits.remaining(&spent))?;
            spent += outcome.stats;
            is_stopped |= is_cut_short(&outcome);
            let is_cheaper = |cost| best.cost().is_none_or(|least| cost < least);
            if best.status == Status::NoSolution || outcome.cost().is_some_and(is_cheaper) {
                (pair, best) = (position, outcome);
            }
        }
        best.stats = spent;
        // If any trip was stopped, the best one's lower bound need not hold for that one.
        best.lower_bound.take_if(|_| is_stopped && trips.0.len() > 1);
        let Alternatives { outcome, paths, stopped } =
            self.alternatives_to(trips.trip(pair), best, count, limits)?;
        let to_trips_path = |Path { states, actions, cost }: TripPath| Path {
            states: states.into_iter().map(|node| (pair, node)).collect(),
            actions,
            cost,
        };
        let paths = paths.into_iter().map(to_trips_path).collect();
        Ok(Alternatives { outcome: map_solution(outcome, to_trips_path), paths, stopped })
    }
}

/// The same outcome, with its solution in other terms and no partial path.
fn map_solution<S, A, T, B>(
    Outcome { status, lower_bound, stats, .. }: Outcome<S, A, u32>,
    convert: impl FnOnce(Path<S, A, u32>) -> Path<T, B, u32>,
) -> Outcome<T, B, u32> {
    Outcome { status: status.map(convert), lower_bound, partial: None, stats }
}

/// The same path in the states of its own trip.
fn to_trip_path(path: &TripsPath) -> TripPath {
    let states = path.states.iter().map(|&(_, node)| node).collect();
    Path { states, actions: path.actions.clone(), cost: path.cost }
}

impl Problem for Trips<'_> {
    type State = TripsState;
    type Action = Drive;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = TripsState> {
        (0..).zip(self.0.iter().map(|trip| trip.start))
    }

    #[inline]
    fn successors(&self, state: &TripsState, visit: impl FnMut(Drive, TripsState, u32)) {
        self.pruned_successors(state, None, Keep::EveryCheapestPath, visit);
    }

    #[inline]
    fn pruned_successors(
        &self,
        &(pair, node): &TripsState,
        last: Option<&Drive>,
        keep: Keep,
        mut visit: impl FnMut(Drive, TripsState, u32),
    ) -> u64 {
        let visit = |drive, next, cost| visit(drive, (pair, next), cost);
        self.trip(pair).pruned_successors(&node, last, keep, visit)
    }

    #[inline]
    fn is_goal(&self, &(pair, node): &TripsState) -> bool {
        self.trip(pair).is_goal(&node)
    }

    #[inline]
    fn index(&self, (_, node): &TripsState) -> Option<usize> {
        if let [only] = &self.0[..] { only.index(node) } else { None }
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.identity())
    }
}

impl Reversible for Trips<'_> {
    fn goals(&self) -> impl IntoIterator<Item = TripsState> {
        (0..).zip(self.0.iter().map(Trip::goal))
    }

    #[inline]
    fn predecessors(
        &self,
        &(pair, node): &TripsState,
        mut visit: impl FnMut(Drive, TripsState, u32),
    ) {
        self.trip(pair).predecessors(&node, |drive, last, cost| visit(drive, (pair, last), cost));
    }
}

/// The [`TripHeuristic`] of each of some [`Trips`].
#[derive(Clone, Debug)]
pub struct TripsHeuristic<'a>(Vec<TripHeuristic<'a>>, Fingerprint);

impl Heuristic<TripsState, Drive, u32> for TripsHeuristic<'_> {
    #[inline]
    fn estimate(&self, (pair, node): &TripsState) -> u32 {
        self.0[*pair as usize].estimate(node)
    }

    fn is_admissible(&self) -> bool {
        true
    }

    fn made_for(&self) -> Option<Fingerprint> {
        Some(self.1)
    }
}
