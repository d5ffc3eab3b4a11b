//! Stubborn sets (Valmari, 1989) under a bound: a few swaps, with one of which any solution can begin.
//!
//! Swaps that share no cell commute. Call a swap of a solution *initial* if no earlier one shares a cell
//! with it, so that it can be made first. Take a misplaced checker, the *seed*, and follow its first
//! step to a neighbouring cell. Either that swap is initial, or the checker that is there now makes its
//! own first step earlier: then follow that one, and so on. This *chain* goes back in time, so it meets
//! no checker twice, and ends at an initial swap.
//!
//! The steps of the chain, and the step back in that last swap, are the first steps of different
//! checkers. So in a solution within the bound, their reduced costs together fit the [`Slack`] of every
//! potential. The swaps that end the chains which fit thus include an initial one of each such solution.
//!
//! Each step and each swap is held to all the potentials, and whole chains to the one of least slack.

use std::array::from_fn;

use super::edges::{Edge, MOST_CELLS, Swaps};
use super::potentials::{Potentials, Slack};

/// How many seeds are tried. Their chains are followed side by side, in vector registers.
const SEEDS: usize = 32;
/// A cost saturates at this when it no longer fits.
const TOO_MUCH: u8 = u8::MAX;

/// For each seed, a cost.
type BySeed = [u8; SEEDS];

/// A step or a swap that fits by itself.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Link {
    cells: [u8; 2],
    index: u8,
    cost: u8,
}

/// Room for finding stubborn sets.
pub(super) struct Chains {
    /// The steps that go right or down, those that go left or up, and the swaps that are awake.
    links: [[Link; Swaps::BITS as usize]; 3],
    /// By cell, the least cost of a chain. It starts at the slack below [`TOO_MUCH`].
    costs: [BySeed; MOST_CELLS],
}

impl Default for Chains {
    fn default() -> Self {
        let links = [[Link::default(); Swaps::BITS as usize]; 3];
        Self { links, costs: [[0; SEEDS]; MOST_CELLS] }
    }
}

impl Chains {
    /// The fewest swaps, not counting those `asleep`, that make up the stubborn set of any one seed.
    pub fn stubborn(
        &mut self,
        edges: &[Edge],
        pieces: &[u8],
        (potentials, slack): (&Potentials, &Slack),
        asleep: Swaps,
    ) -> Swaps {
        let Some((tightest, least)) = slack.least() else {
            return !asleep & ((1 << edges.len()) - 1);
        };
        let (Self { links, costs }, mut seeds) = (self, 0);
        // The lists are filled without branches, most of which would be mispredicted.
        let (mut counts, mut awake) = ([0; 3], !asleep);
        for (&Edge { cells: [a, b], directions }, index) in edges.iter().zip(0..) {
            let there = potentials.reduced_costs(pieces, a, directions[0]);
            let back = potentials.reduced_costs(pieces, b, directions[1]);
            let [first, second] = [there.0[tightest], back.0[tightest]];
            let is_candidate = slack.allows(&there.plus(back)) & (awake & 1 != 0);
            for (kind, cells, cost, is_kept) in [
                (0, [a, b], first, slack.allows(there)),
                (1, [b, a], second, slack.allows(back)),
                (2, [a, b], first.saturating_add(second), is_candidate),
            ] {
                links[kind][counts[kind] % Swaps::BITS as usize] = Link { cells, index, cost };
                counts[kind] += usize::from(is_kept);
            }
            awake >>= 1;
        }
        let [forwards, backwards, swaps] = from_fn(|kind| &links[kind][..counts[kind]]);
        for (cell, (costs, &piece)) in costs.iter_mut().zip(pieces).enumerate() {
            *costs = [TOO_MUCH; SEEDS];
            if usize::from(piece) != cell && seeds < SEEDS {
                costs[seeds] = TOO_MUCH - 1 - least;
                seeds += 1;
            }
        }
        // Bellman and Ford's algorithm. One sweep follows all the runs of steps in its list.
        relax(costs, forwards.iter());
        while relax(costs, backwards.iter().rev()) && relax(costs, forwards.iter()) {}
        let ends = |swap: &Link| swap.cells.map(|cell| &costs[usize::from(cell) % MOST_CELLS]);
        let fits = |[a, b]: [&BySeed; 2], cost: u8, seed: usize| {
            a[seed].min(b[seed]).saturating_add(cost) != TOO_MUCH
        };
        let mut sizes = [0_u8; SEEDS];
        for swap in swaps {
            let ends = ends(swap);
            for (seed, size) in sizes.iter_mut().enumerate() {
                *size = size.wrapping_add(fits(ends, swap.cost, seed).into());
            }
        }
        let Some(best) = (0..seeds).min_by_key(|&seed| sizes[seed]) else { return 0 };
        swaps.iter().map(|it| Swaps::from(fits(ends(it), it.cost, best)) << it.index).sum()
    }
}

/// Extends the chains by each of the `steps` in turn, and says whether any cost fell.
#[inline(always)]
fn relax<'a>(costs: &mut [BySeed; MOST_CELLS], steps: impl Iterator<Item = &'a Link>) -> bool {
    let mut changes = [0; SEEDS];
    for step in steps {
        let from = costs[usize::from(step.cells[0]) % MOST_CELLS];
        let to = &mut costs[usize::from(step.cells[1]) % MOST_CELLS];
        for seed in 0..SEEDS {
            let least = from[seed].saturating_add(step.cost).min(to[seed]);
            changes[seed] |= to[seed] ^ least;
            to[seed] = least;
        }
    }
    changes != [0; SEEDS]
}
