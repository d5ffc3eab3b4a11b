//! Which arguments of `search grid` go together.

use anyhow::{Result, ensure};

use super::arguments::Arguments;
use crate::args::{LISTINGS, MOVES, Options};
use crate::commands::inputs::{UNPREPARED, check_cache, check_inputs, refuse_in_batch};
use crate::output::files::wanted;

/// Refuses `others`, and the options that name, shape or show a strategy, as does a page that replays it.
pub fn refuse_searches(options: &Options, others: &str, why: &str) -> Result<()> {
    options.refuse_strategies(others, why)?;
    ensure!(!wanted(options).page, "--draw FILE.html cannot apply{why}");
    options.refuse(&["--draw-tree"], why)
}

impl Arguments {
    /// The option that makes a traveller, if one does.
    pub fn traveller(&self) -> Option<&'static str> {
        self.changes.as_ref().map(|_| "--changes").or(self.sense.map(|_| "--sense"))
    }

    pub fn check(&self, options: &Options) -> Result<()> {
        check_cache(options, options.prepare, UNPREPARED)?;
        ensure!(
            !self.turning_points || options.prints_paths() && !self.flow,
            "--turning-points cannot apply: these options print no path"
        );
        refuse_in_batch(options, !self.from.is_empty() || !self.to.is_empty(), "--from and --to")?;
        check_inputs(options, &[&self.map, &self.changes, &self.obstacles].map(Option::as_deref))?;

        if let Some(option) = self.traveller().or(self.obstacles.as_ref().map(|_| "--obstacles")) {
            let refuse = |others, why| options.refuse(&[others], &format!(" with {option}: {why}"));
            let why = "every step counts";
            refuse("--turning-points", why)?;
            ensure!(self.any_angle().is_none(), "--moves any cannot apply with {option}: {why}");
            refuse("--flow --fewest-turns", "it is for a map that stands still")?;
            if self.traveller().is_some() {
                refuse("--obstacles", "one plan passes them, on a map that is known")?;
                options.check_travel(option)?;
            } else {
                refuse("--turn-cost", "each move takes one tick")?;
                refuse("--size", "each track takes one cell a tick")?;
                options.check_obstacles()?;
            }
        }
        if self.any_angle().is_some() {
            let by_moves = "--cut-corners --turn-cost --fewest-turns --turning-points --flow";
            let why = " with --moves any, whose paths are not made of moves from cell to cell";
            options.refuse(&[by_moves, MOVES, LISTINGS], why)?;
        } else {
            options.refuse(&["--ends"], " without --moves any: a path joins whole cells")?;
        }
        if self.flow {
            let others = "--from --turn-cost --fewest-turns --batch --matrix --prepare --draw-problem --no-path";
            let why = " with --flow, which is one search for the costs of all cells";
            refuse_searches(options, others, why)?;
        }
        if self.fewest_turns {
            let why =
                " with --fewest-turns, which searches all the cheapest paths in a way of its own";
            refuse_searches(options, "--turn-cost --prepare --matrix", why)?;
        }
        options.refuse_with("--turn-cost", &["--prepare"], ": its shortcuts have no heading")
    }
}
