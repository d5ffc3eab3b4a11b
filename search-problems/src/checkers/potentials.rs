//! The bounds that a proof learns as it goes: the maximum of diverse potential heuristics (Seipp,
//! Pommerening and Helmert, 2015).
//!
//! Solving the [`Relaxation`] takes as long as expanding a hundred nodes. But a potential that refutes
//! one node of a layer refutes many, so a small sample yields nearly all that there is to gain.

use std::array::from_fn;

use search_core::run::Threads;

use super::edges::Edge;
use super::relaxation::{Potential, Relaxation, STEP};

/// How many potentials are kept. They lie side by side, so that vector instructions test them all.
const KEPT: usize = 32;
/// What one use adds to the score of a potential, which then decays.
const USE: u32 = 16;

/// A reduced cost for each potential, or 255 if that is less.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Costs(pub [u8; KEPT]);

impl Costs {
    #[inline(always)]
    pub fn plus(self, other: &Self) -> Self {
        Self(from_fn(|lane| self.0[lane].saturating_add(other.0[lane])))
    }
}

/// How far a node's sum for each potential is below the cost of the swaps that it has left.
pub(super) struct Slack(Costs);

impl Slack {
    /// Whether some checkers may make first steps whose reduced costs add up to these. Each adds to its
    /// own term of the sum, whenever the step is made.
    #[inline(always)]
    pub fn allows(&self, costs: &Costs) -> bool {
        (0..KEPT).fold(true, |all, lane| all & (costs.0[lane] <= self.0.0[lane]))
    }

    /// The potential of least slack, and that slack, unless it is too large to rule anything out.
    #[inline(always)]
    pub fn least(&self) -> Option<(usize, u8)> {
        let least = self.0.0.into_iter().min().filter(|&it| it < u8::MAX)?;
        Some((self.0.0.iter().position(|&it| it == least)?, least))
    }
}

/// The [`Term`](super::relaxation::Term)s of all the potentials for one checker in one cell.
#[derive(Clone)]
#[repr(align(64))]
struct Terms {
    costs: [i32; KEPT],
    reduced_costs: [Costs; 4],
}

pub(super) struct Potentials {
    relaxation: Relaxation,
    cells: usize,
    /// By cell and then by piece.
    terms: Vec<Terms>,
    /// By potential, for how many nodes of the recent samples it was the highest.
    uses: [u32; KEPT],
}

impl Potentials {
    /// At first, each is the Manhattan bound.
    pub fn new(edges: &[Edge], cells: usize) -> Self {
        let relaxation = Relaxation::new(edges, cells);
        let terms = relaxation.manhattan().into_iter().map(|term| Terms {
            costs: [term.cost; KEPT],
            reduced_costs: term.reduced_costs.map(|it| Costs([it; KEPT])),
        });
        Self { terms: terms.collect(), relaxation, cells, uses: [0; KEPT] }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.terms)
    }

    #[inline(always)]
    fn terms(&self, cell: usize, piece: u8) -> &Terms {
        &self.terms[cell * self.cells + usize::from(piece)]
    }

    /// Of a first step in this direction by the checker in `cell`.
    #[inline(always)]
    pub fn reduced_costs(&self, pieces: &[u8], cell: u8, direction: u8) -> &Costs {
        let cell = usize::from(cell);
        &self.terms(cell, pieces[cell]).reduced_costs[usize::from(direction % 4)]
    }

    #[inline(always)]
    fn sums(&self, pieces: &[u8]) -> [i32; KEPT] {
        let mut sums = [0; KEPT];
        for (cell, &piece) in pieces.iter().enumerate() {
            sums.iter_mut().zip(&self.terms(cell, piece).costs).for_each(|(sum, it)| *sum += it);
        }
        sums
    }

    /// `None` if so many `swaps` cannot sort the `pieces`.
    #[inline]
    pub fn slack(&self, pieces: &[u8], swaps: u32) -> Option<Slack> {
        let slack = self.sums(pieces).map(|sum| cost_of(swaps) - sum);
        let is_enough = slack.iter().fold(0, |signs, it| signs | it) >= 0;
        is_enough.then(|| Slack(Costs(slack.map(|it| it.min(u8::MAX.into()) as u8))))
    }

    /// Lets the uses so far count for less than those to come.
    pub fn age(&mut self) {
        self.uses.iter_mut().for_each(|uses| *uses -= uses.div_ceil(4));
    }

    /// Looks for potentials which show that so many `swaps` cannot sort the boards of a `sample`. They
    /// take the place of the least used.
    pub fn learn(&mut self, sample: &[Vec<u8>], swaps: u32, threads: &Threads) {
        let mut tasks = Vec::new();
        for pieces in sample {
            if !self.refutes(pieces, swaps) {
                tasks.push((pieces, None));
            }
        }
        threads.for_each(&mut tasks, |(pieces, found)| {
            *found = self.relaxation.maximise(pieces, cost_of(swaps));
        });
        for (pieces, found) in tasks {
            if let Some(potential) = found.filter(|_| !self.refutes(pieces, swaps)) {
                self.insert(&potential);
            }
        }
    }

    /// Also counts a use of the highest potential.
    fn refutes(&mut self, pieces: &[u8], swaps: u32) -> bool {
        let sums = self.sums(pieces);
        let highest = (0..KEPT).max_by_key(|&lane| sums[lane]).unwrap_or_default();
        self.uses[highest] += USE;
        sums[highest] > cost_of(swaps)
    }

    fn insert(&mut self, potential: &Potential) {
        let lane = (0..KEPT).min_by_key(|&lane| self.uses[lane]).unwrap_or_default();
        self.uses[lane] = 2 * USE;
        for (terms, term) in self.terms.iter_mut().zip(potential) {
            terms.costs[lane] = term.cost;
            let lists = terms.reduced_costs.iter_mut();
            lists.zip(term.reduced_costs).for_each(|(list, it)| list.0[lane] = it);
        }
    }
}

fn cost_of(swaps: u32) -> i32 {
    2 * i32::from(STEP) * swaps as i32
}
