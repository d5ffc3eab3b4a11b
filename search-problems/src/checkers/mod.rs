//! Checkers: sort a board full of numbered checkers in the fewest swaps of neighbours.
//!
//! ```
//! use search_core::{Cost, Search, Searcher};
//! use search_problems::{board::Nibbles, checkers::Checkers};
//!
//! let checkers = Checkers::<Nibbles>::new(&"2 1 6 / 4 5 3".parse()?)?;
//! let outcome = Search::new(&checkers).heuristic(checkers.manhattan()).run(Searcher::astar())?;
//! assert_eq!(outcome.cost().map(Cost::to_f64), Some(2.0));
//! assert!(outcome.is_optimal());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod disorder;
mod edges;
mod fewest_swaps;
mod heuristic;
mod potentials;
mod projection_table;
mod projections;
mod proof_beam;
mod prover;
mod relaxation;
mod selection;
mod solver;
mod sort;
mod stubborn;
mod swap;

pub use disorder::Disorder;
pub use fewest_swaps::FewestSwaps;
pub use heuristic::HalfDistanceSum;
pub use projections::{Projections, Tables};
pub use prover::Prover;
use search_core::problem::Fingerprint;
use search_core::{Fixed, Problem, Reversible};
pub use solver::Solver;
pub use swap::Swap;

use crate::board::{Board, FromStart, Instance, Metric, Packing};
use crate::input::InputError;

/// The classic start of 25-Checkers, which fits [`Bytes`](crate::board::Bytes).
pub fn classic_board() -> Board {
    "7 24 10 19 3 / 12 20 8 22 23 / 2 15 25 18 13 / 11 21 5 9 16 / 17 4 14 1 6"
        .parse()
        .expect("the classic board is well formed")
}

/// A checkers puzzle whose states are packed as `P`. Every one can be solved.
#[derive(Clone, Debug)]
pub struct Checkers<P> {
    instance: Instance<P>,
    arc_cost: Fixed,
    swaps: Box<[Swap]>,
}

impl<P: Packing> Checkers<P> {
    /// The puzzle whose goal is 1, 2, … in reading order.
    pub fn new(start: &Board) -> Result<Self, InputError> {
        Self::with_arc_cost(start, None, Fixed::ONE)
    }

    /// The puzzle with any goal of the same shape and numbers.
    pub fn with_goal(start: &Board, goal: &Board) -> Result<Self, InputError> {
        Self::with_arc_cost(start, Some(goal), Fixed::ONE)
    }

    /// The puzzle in which a swap costs `arc_cost` instead of 1, with the usual goal or another.
    pub fn with_arc_cost(
        start: &Board,
        goal: Option<&Board>,
        arc_cost: Fixed,
    ) -> Result<Self, InputError> {
        let instance = Instance::new(start, goal.unwrap_or(&start.counting_up(false)))?;
        let swaps = Swap::all(start.width(), start.height()).collect();
        Ok(Self { instance, arc_cost, swaps })
    }

    /// The starting position.
    pub fn start(&self) -> &P {
        &self.instance.start
    }

    /// The goal.
    pub fn goal(&self) -> &Board {
        &self.instance.goal_board
    }

    /// A state in the user's numbers.
    pub fn board(&self, state: &P) -> Board {
        self.instance.board(state)
    }

    /// Half the sum of the checkers' distances from their goal cells.
    pub fn heuristic(&self, metric: Metric) -> HalfDistanceSum {
        HalfDistanceSum::new(self.goal(), metric, self.arc_cost)
    }

    /// The [`heuristic`](Self::heuristic) to use unless you are comparing them.
    pub fn manhattan(&self) -> HalfDistanceSum {
        self.heuristic(Metric::Manhattan)
    }

    /// As [`heuristic`](Self::heuristic), from the start, for a search backwards.
    pub fn backward_heuristic(&self, metric: Metric) -> FromStart<HalfDistanceSum> {
        FromStart::new(
            &self.instance,
            self.heuristic(metric),
            fingerprint(self.goal(), self.arc_cost),
        )
    }

    #[inline]
    fn swap_all(&self, state: &P, except: Option<Swap>, mut visit: impl FnMut(Swap, P, Fixed)) {
        for &swap in self.swaps.iter().filter(|&&swap| Some(swap) != except) {
            let (a, b) = swap.cells(self.goal().width());
            visit(swap, state.swapped(a, b), self.arc_cost);
        }
    }
}

/// Pieces are named after their cells in the goal, so all goals of one shape are alike.
fn fingerprint(goal: &Board, arc_cost: Fixed) -> Fingerprint {
    Fingerprint::new((goal.width(), goal.cells())).revision(arc_cost)
}

impl<P: Packing> Problem for Checkers<P> {
    type State = P;
    type Action = Swap;
    type Cost = Fixed;

    fn starts(&self) -> impl IntoIterator<Item = P> {
        [self.instance.start.clone()]
    }

    #[inline]
    fn successors(&self, state: &P, visit: impl FnMut(Swap, P, Fixed)) {
        self.swap_all(state, None, visit);
    }

    #[inline]
    fn successors_after(&self, state: &P, last: Option<&Swap>, visit: impl FnMut(Swap, P, Fixed)) {
        self.swap_all(state, last.copied(), visit);
    }

    #[inline]
    fn is_goal(&self, state: &P) -> bool {
        *state == self.instance.goal
    }

    #[inline(always)]
    fn abstraction(&self, state: &P) -> Option<u64> {
        Some(self.instance.abstraction(state))
    }

    #[inline]
    fn state_heap_bytes(&self) -> usize {
        self.instance.goal.heap_bytes()
    }

    fn least_step_cost(&self) -> Fixed {
        self.arc_cost
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(fingerprint(self.goal(), self.arc_cost))
    }
}

impl<P: Packing> Reversible for Checkers<P> {
    fn goals(&self) -> impl IntoIterator<Item = P> {
        [self.instance.goal.clone()]
    }

    /// A swap undoes itself.
    #[inline]
    fn predecessors(&self, state: &P, visit: impl FnMut(Swap, P, Fixed)) {
        self.successors(state, visit);
    }
}
