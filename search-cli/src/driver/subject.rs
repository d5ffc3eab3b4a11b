//! All that the driver needs to know of a problem.

use search_core::{Cost, Heuristic, Problem};

use crate::args::Algorithm;
use crate::report::{Label, Number};

/// A heuristic with the name that `--heuristic` knows it by.
pub type Named<H> = (&'static str, H);

/// One query as the command shows it. Labels may borrow from the map for `'a`.
pub trait Subject<'a> {
    type State: Clone + Eq + 'static;
    type Action: Clone + 'static;
    type Cost: Cost;

    fn problem(
        &self,
    ) -> impl Problem<State = Self::State, Action = Self::Action, Cost = Self::Cost>;

    /// The chosen heuristic and its name, or `None` for `zero`.
    fn heuristic(&self) -> Option<Named<impl Heuristic<Self::State, Self::Action, Self::Cost>>>;

    fn state(&self, state: &Self::State) -> Label<'a>;

    /// The action that leads from `before` to `after`.
    fn action(&self, before: &Self::State, action: &Self::Action, after: &Self::State)
    -> Label<'a>;

    /// What runs when the options leave the choice open.
    fn default_algorithm(&self) -> Algorithm {
        Algorithm::Astar
    }

    /// A value in the problem's units of cost, in the user's.
    fn number(&self, units: f64) -> Number {
        Number(units)
    }

    /// A path drawn on the problem, if that fits a terminal.
    fn picture(&self, _states: &[Self::State], _actions: &[Self::Action]) -> Option<String> {
        None
    }
}

/// A heuristic or none, as one type, so that each search is compiled once.
pub struct Optional<H>(pub Option<H>);

impl<S, A, C: Cost, H: Heuristic<S, A, C>> Heuristic<S, A, C> for Optional<H> {
    #[inline]
    fn estimate(&self, state: &S) -> C {
        self.0.as_ref().map_or(C::ZERO, |inner| inner.estimate(state))
    }

    #[inline]
    fn update(&self, parent: &S, parent_estimate: C, action: &A, state: &S) -> C {
        self.0
            .as_ref()
            .map_or(C::ZERO, |inner| inner.update(parent, parent_estimate, action, state))
    }

    #[inline]
    fn is_admissible(&self) -> bool {
        self.0.as_ref().is_none_or(H::is_admissible)
    }
}
