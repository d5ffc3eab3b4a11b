//! The two estimates behind the default answer: one to bound nodes and one to rank them.

use search_core::{Cost, Fixed, Heuristic};

use super::Swap;
use crate::board::{Board, Packing};

/// A sum over the checkers of a price for the rows, and one for the columns, to their goal cells.
#[derive(Clone, Debug)]
struct Displacement {
    /// The column and row of each cell, and so the goal of each piece.
    places: Box<[[u8; 2]]>,
    prices: Box<[i64; Board::LONGEST_SIDE]>,
    width: usize,
}

impl Displacement {
    fn new(goal: &Board, price: impl Fn(usize) -> i64) -> Self {
        let width = goal.width();
        let places = (0..goal.cells()).map(|cell| [(cell % width) as u8, (cell / width) as u8]);
        Self { places: places.collect(), prices: Box::new(std::array::from_fn(price)), width }
    }

    #[inline]
    fn price(&self, from: u8, to: u8) -> i64 {
        self.prices[usize::from(from.abs_diff(to))]
    }

    fn sum(&self, state: &impl Packing) -> u64 {
        let prices = self.places.iter().enumerate().map(|(cell, &[column, row])| {
            let [goal_column, goal_row] = self.places[state.piece(cell)];
            self.price(column, goal_column) + self.price(row, goal_row)
        });
        prices.sum::<i64>() as u64
    }

    /// What `swap` adds to the sum. It moves two checkers along one axis.
    #[inline(always)]
    fn change(&self, state: &impl Packing, swap: Swap) -> i64 {
        let (a, b) = swap.cells(self.width);
        let near = if swap.is_vertical { swap.row } else { swap.column };
        let step_on = |cell| {
            let goal = self.places[state.piece(cell)][usize::from(swap.is_vertical)];
            self.price(near + 1, goal) - self.price(near, goal)
        };
        step_on(a) - step_on(b)
    }
}

/// The cost of the swaps that are surely needed. It is consistent at every arc cost.
///
/// That is half the sum of the Manhattan distances. On a single row or column it is the number of
/// pairs out of order, which is exact.
#[derive(Clone, Debug)]
pub struct FewestSwaps {
    distances: Displacement,
    is_line: bool,
    arc_cost: u64,
}

impl FewestSwaps {
    /// Stands for any cost too large to hold. Infinity would declare a dead end.
    const MOST: u64 = Fixed::INFINITY.billionths() - 1;

    pub(super) fn new(goal: &Board, arc_cost: Fixed) -> Self {
        Self {
            distances: Displacement::new(goal, |distance| distance as i64),
            is_line: goal.width().min(goal.height()) == 1,
            arc_cost: arc_cost.billionths(),
        }
    }

    pub(super) fn swaps(&self, state: &impl Packing) -> u64 {
        if !self.is_line {
            return self.distances.sum(state) / 2;
        }
        let pairs = (0..self.distances.places.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        pairs.filter(|&(a, b)| state.piece(a) > state.piece(b)).count() as u64
    }
}

impl<P: Packing> Heuristic<P, Swap, Fixed> for FewestSwaps {
    fn estimate(&self, state: &P) -> Fixed {
        Fixed::from_billionths(self.swaps(state).saturating_mul(self.arc_cost).min(Self::MOST))
    }

    #[inline(always)]
    fn update(&self, parent: &P, parent_estimate: Fixed, swap: &Swap, _: &P) -> Fixed {
        let change = if self.is_line {
            let (a, b) = swap.cells(self.distances.width);
            if parent.piece(a) < parent.piece(b) { 1 } else { -1 }
        } else {
            self.distances.change(parent, *swap) / 2
        };
        let sum = i128::from(parent_estimate.billionths())
            + i128::from(change) * i128::from(self.arc_cost);
        Fixed::from_billionths(sum.clamp(0, Self::MOST.into()) as u64)
    }

    #[inline]
    fn is_admissible(&self) -> bool {
        true
    }
}

/// Ranks the nodes of a beam. It is like half the Manhattan sum, but a long way counts for more
/// than two short ones, so that no checker is left to travel alone at the end.
///
/// It overestimates, and ignores the arc cost, which is the same for a whole layer.
#[derive(Clone, Debug)]
pub struct Disorder(Displacement);

impl Disorder {
    const EXPONENT: f64 = 1.2;

    pub(super) fn new(goal: &Board) -> Self {
        // Rounding to thousandths hides the last bits of `powf`, which differ between platforms.
        let thousandths = |distance| ((distance as f64).powf(Self::EXPONENT) * 500.0).round();
        Self(Displacement::new(goal, |distance| thousandths(distance) as i64 * 1_000_000))
    }
}

impl<P: Packing> Heuristic<P, Swap, Fixed> for Disorder {
    fn estimate(&self, state: &P) -> Fixed {
        Fixed::from_billionths(self.0.sum(state))
    }

    #[inline(always)]
    fn update(&self, parent: &P, parent_estimate: Fixed, swap: &Swap, _: &P) -> Fixed {
        let change = self.0.change(parent, *swap);
        Fixed::from_billionths(parent_estimate.billionths().wrapping_add_signed(change))
    }
}
