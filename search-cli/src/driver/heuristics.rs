//! The heuristics that a problem offers.

use anyhow::{Result, bail};

use crate::args::{Named, Options, ZERO};

/// A problem's heuristics, and the one that the options choose. `None` is zero.
#[derive(Clone, Copy)]
pub struct Heuristics<'h, H> {
    offered: &'h [Named<H>],
    pub chosen: Option<Named<H>>,
}

impl<'h, H: Copy> Heuristics<'h, H> {
    /// Chooses the one that `--heuristic` names, by default the first.
    pub fn new(options: &Options, offered: &'h [Named<H>]) -> Result<Self> {
        let mut heuristics = Self { offered, chosen: offered.first().copied() };
        let Some(wanted) = &options.heuristic else { return Ok(heuristics) };
        let Some(chosen) = heuristics.all().find(|&one| name(one).eq_ignore_ascii_case(wanted))
        else {
            let names = Vec::from_iter(heuristics.all().map(name)).join(", ");
            bail!(
                "there is no heuristic \"{wanted}\" for these options, or without the file that gives it; try {names}"
            );
        };
        heuristics.chosen = chosen;
        Ok(heuristics)
    }

    pub(super) fn all(self) -> impl Iterator<Item = Option<Named<H>>> {
        self.offered.iter().copied().map(Some).chain([None])
    }
}

/// What `--heuristic` calls it.
pub(super) fn name<H>(heuristic: Option<Named<H>>) -> &'static str {
    heuristic.map_or(ZERO, |(name, _)| name)
}
