//! The trips from each start to each goal, as one problem.

use search_core::{Heuristic, Path, Problem, Reversible};
use search_problems::graph::Node;
use search_problems::road::{Beeline, Drive, Trip, TripPath};

/// The position of a trip, and a state of it.
pub type State = (u32, Node);

/// Trips side by side. They share no states, as where an end snaps depends on the other end.
#[derive(Clone, Copy)]
pub struct Pairs<'t>(pub &'t [Trip<'static>]);

impl<'t> Pairs<'t> {
    pub fn trip(self, pair: u32) -> &'t Trip<'static> {
        &self.0[pair as usize]
    }

    pub fn beelines(self, beeline: fn(&Trip<'static>) -> Beeline<'static>) -> Beelines {
        Beelines(self.0.iter().map(beeline).collect())
    }

    /// The trip that a path belongs to, and the path in its terms.
    pub fn narrow(self, path: &Path<State, Drive, u32>) -> (&'t Trip<'static>, TripPath) {
        let states = path.states.iter().map(|&(_, node)| node).collect();
        (
            self.trip(path.states[0].0),
            Path { states, actions: path.actions.clone(), cost: path.cost },
        )
    }
}

/// The path of one trip as a path of them all.
pub fn widen(pair: u32, Path { states, actions, cost }: TripPath) -> Path<State, Drive, u32> {
    Path { states: states.into_iter().map(|node| (pair, node)).collect(), actions, cost }
}

impl Problem for Pairs<'_> {
    type State = State;
    type Action = Drive;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        (0..).zip(self.0.iter().flat_map(|trip| trip.starts()))
    }

    #[inline]
    fn successors(&self, state: &State, visit: impl FnMut(Drive, State, u32)) {
        self.successors_after(state, None, visit);
    }

    #[inline]
    fn successors_after(
        &self,
        &(pair, node): &State,
        last: Option<&Drive>,
        mut visit: impl FnMut(Drive, State, u32),
    ) {
        let visit = |drive, next, cost| visit(drive, (pair, next), cost);
        self.trip(pair).successors_after(&node, last, visit);
    }

    #[inline]
    fn is_goal(&self, &(pair, node): &State) -> bool {
        self.trip(pair).is_goal(&node)
    }

    #[inline]
    fn index(&self, (_, node): &State) -> Option<usize> {
        if let [only] = self.0 { only.index(node) } else { None }
    }
}

impl Reversible for Pairs<'_> {
    fn goals(&self) -> impl IntoIterator<Item = State> {
        (0..).zip(self.0.iter().flat_map(|trip| trip.goals()))
    }

    #[inline]
    fn predecessors(&self, &(pair, node): &State, mut visit: impl FnMut(Drive, State, u32)) {
        self.trip(pair).predecessors(&node, |drive, last, cost| visit(drive, (pair, last), cost));
    }
}

/// The heuristic of each trip.
pub struct Beelines(Vec<Beeline<'static>>);

impl Heuristic<State, Drive, u32> for Beelines {
    #[inline]
    fn estimate(&self, (pair, node): &State) -> u32 {
        self.0[*pair as usize].estimate(node)
    }

    fn is_admissible(&self) -> bool {
        self.0.iter().all(Beeline::is_admissible)
    }
}
