//! A puzzle as seen through the automaton.

use search_core::Problem;
use search_core::problem::{Fingerprint, Keep};
use search_core::run::OutcomeOf;

use super::{Pruning, Transition};
use crate::board::Packing;
use crate::tiles::{Slide, Tiles, find, map_states};

/// A puzzle without its duplicate move sequences, made by [`Pruning::apply`].
///
/// It speeds up [`IdaStar`](search_core::IdaStar). Graph search, and a count of solutions, is given
/// every move.
#[derive(Clone, Debug)]
pub struct Pruned<'a, P> {
    tiles: &'a Tiles<P>,
    transitions: &'a [Transition],
    /// By the blank's cell.
    starts: &'a [Transition],
    goal: P,
}

/// A position, and the state that a [`Pruning`] has reached on the way there. It is a [`Packing`], so the
/// puzzle's heuristics take it as it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PrunedState<P> {
    position: P,
    transition: Transition,
}

impl Pruning {
    pub(in crate::tiles) fn apply_unchecked<'a, P: Packing>(
        &'a self,
        tiles: &'a Tiles<P>,
    ) -> Pruned<'a, P> {
        let goal = tiles.instance.goal.clone();
        Pruned { tiles, transitions: &self.transitions, starts: &self.starts, goal }
    }
}

impl<P: Packing> Pruned<'_, P> {
    /// An outcome in the puzzle's own states.
    pub fn restore(&self, outcome: OutcomeOf<Self>) -> OutcomeOf<Tiles<P>> {
        map_states(outcome, |state| state.position)
    }
}

impl<P: Packing> Problem for Pruned<'_, P> {
    type State = PrunedState<P>;
    type Action = Slide;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        let transition = self.starts[find(self.tiles.start(), self.tiles.blank)];
        self.tiles.starts().into_iter().map(move |position| PrunedState { position, transition })
    }

    fn successors(&self, state: &Self::State, visit: impl FnMut(Slide, Self::State, u32)) {
        self.pruned_successors(state, None, Keep::EveryCheapestPath, visit);
    }

    /// Graph search finds duplicates itself, so the automaton starts afresh after every move.
    fn pruned_successors(
        &self,
        state: &Self::State,
        last: Option<&Slide>,
        _: Keep,
        mut visit: impl FnMut(Slide, Self::State, u32),
    ) -> u64 {
        self.tiles.successors_after(&state.position, last, |slide, position, cost| {
            let transition = self.starts[find(&position, self.tiles.blank)];
            visit(slide, PrunedState { position, transition }, cost);
        });
        0
    }

    #[inline(always)]
    fn successors_after(
        &self,
        state: &Self::State,
        _: Option<&Slide>,
        mut visit: impl FnMut(Slide, Self::State, u32),
    ) {
        let is_known = P::CAPACITY <= Slide::KNOWN_CELLS;
        let from =
            if is_known { state.transition.slide().to() } else { find(state, self.tiles.blank) };
        for &transition in &self.transitions[state.transition.next()] {
            let slide = transition.slide();
            let to =
                if is_known { slide.to() } else { self.tiles.neighbour(from, slide.direction()) };
            visit(slide, PrunedState { position: state.position.swapped(from, to), transition }, 1);
        }
    }

    #[inline]
    fn is_goal(&self, state: &Self::State) -> bool {
        state.position == self.goal
    }

    #[inline]
    fn state_heap_bytes(&self) -> usize {
        self.tiles.state_heap_bytes()
    }

    fn least_step_cost(&self) -> u32 {
        1
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.tiles.fingerprint()
    }
}

impl<P: Packing> Packing for PrunedState<P> {
    const CAPACITY: usize = P::CAPACITY;

    fn pack(pieces: &[u16]) -> Self {
        Self { position: P::pack(pieces), transition: Transition::default() }
    }

    #[inline]
    fn piece(&self, cell: usize) -> usize {
        self.position.piece(cell)
    }

    #[inline]
    fn swapped(&self, a: usize, b: usize) -> Self {
        Self { position: self.position.swapped(a, b), transition: self.transition }
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        self.position.heap_bytes()
    }
}
