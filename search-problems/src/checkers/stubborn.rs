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

use super::potentials::{Potentials, Slack};
use super::steps::{MOST_CELLS, Step, Swaps};

/// How many seeds are tried. Their chains are followed side by side, in vector registers.
const SEEDS: usize = 32;
/// A cost saturates at this when it no longer fits.
const TOO_MUCH: u8 = u8::MAX;

/// A step or a swap that fits by itself.
#[derive(Clone, Copy, Default)]
struct Link {
    from: u8,
    to: u8,
    edge: u8,
    cost: u8,
}

/// A list that is filled without branches, most of which would be mispredicted.
struct Links {
    links: [Link; 4 * MOST_CELLS],
    len: u8,
}

impl Links {
    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, link: Link) {
        self.links[usize::from(self.len)] = link;
        self.len += u8::from(is_wanted);
    }

    fn all(&self) -> &[Link] {
        &self.links[..self.len.into()]
    }
}

/// Room for finding stubborn sets.
pub(super) struct Chains {
    steps: Links,
    swaps: Links,
    /// By cell and then by seed, the least cost of a chain. It starts at the slack below [`TOO_MUCH`].
    costs: [[u8; SEEDS]; MOST_CELLS],
}

impl Default for Chains {
    fn default() -> Self {
        let links = || Links { links: [Link::default(); 4 * MOST_CELLS], len: 0 };
        Self { steps: links(), swaps: links(), costs: [[0; SEEDS]; MOST_CELLS] }
    }
}

impl Chains {
    /// The fewest `wanted` swaps that are in the stubborn set of any one seed.
    pub fn stubborn(
        &mut self,
        steps: &[Vec<Step>],
        pieces: &[u8],
        (potentials, slack): (&Potentials, &Slack),
        wanted: Swaps,
    ) -> Swaps {
        let Some((tightest, least)) = slack.least() else { return wanted };
        let first_steps = |cell: usize| potentials.reduced_costs(cell, pieces[cell]);
        let mut seeds = 0;
        (self.steps.len, self.swaps.len) = (0, 0);
        for (cell, steps) in steps.iter().enumerate() {
            self.costs[cell] = [TOO_MUCH; SEEDS];
            if usize::from(pieces[cell]) != cell && seeds < SEEDS {
                self.costs[cell][seeds] = TOO_MUCH - 1 - least;
                seeds += 1;
            }
            for &Step { to, direction, edge } in steps {
                let link = |cost| Link { from: cell as u8, to: to as u8, edge: edge as u8, cost };
                let one = &first_steps(cell)[direction];
                self.steps.push_if(slack.allows(one), link(one.0[tightest]));
                if cell < to {
                    let both = one.plus(&first_steps(to)[direction ^ 2]);
                    let is_wanted = slack.allows(&both) & (wanted >> edge & 1 != 0);
                    self.swaps.push_if(is_wanted, link(both.0[tightest]));
                }
            }
        }
        self.follow();
        let mut sizes = [0_u8; SEEDS];
        for swap in self.swaps.all() {
            sizes.iter_mut().zip(self.ends(swap)).for_each(|(size, it)| *size += u8::from(it));
        }
        let Some(best) = (0..seeds).min_by_key(|&seed| sizes[seed]) else { return 0 };
        self.swaps.all().iter().map(|swap| Swaps::from(self.ends(swap)[best]) << swap.edge).sum()
    }

    /// Finds the least costs of the chains, by Bellman and Ford's algorithm.
    #[inline(always)]
    fn follow(&mut self) {
        for sweep in 0.. {
            let mut changes = [0; SEEDS];
            let relax = |step: &Link| {
                let from = self.costs[usize::from(step.from) % MOST_CELLS];
                let to = &mut self.costs[usize::from(step.to) % MOST_CELLS];
                let least: [_; SEEDS] =
                    from_fn(|seed| from[seed].saturating_add(step.cost).min(to[seed]));
                (changes, *to) = (from_fn(|seed| changes[seed] | (to[seed] ^ least[seed])), least);
            };
            let steps = self.steps.all().iter();
            if sweep % 2 == 0 {
                steps.for_each(relax)
            } else {
                steps.rev().for_each(relax)
            }
            if changes == [0; SEEDS] {
                break;
            }
        }
    }

    /// By seed, whether `swap` ends a chain that fits.
    #[inline(always)]
    fn ends(&self, swap: &Link) -> [bool; SEEDS] {
        let [a, b] = [swap.from, swap.to].map(|cell| &self.costs[usize::from(cell) % MOST_CELLS]);
        from_fn(|seed| a[seed].min(b[seed]).saturating_add(swap.cost) != TOO_MUCH)
    }
}
