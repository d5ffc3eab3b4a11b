//! Which arguments of `search grid` go together.

use anyhow::{Result, ensure};

use super::arguments::Arguments;
use crate::args::{Options, refuse};
use crate::commands::inputs::{check_inputs, refuse_in_batch};
use crate::output::files::wanted;

/// Whether a page is to replay the search.
pub fn page_option(options: &Options) -> (&'static str, bool) {
    ("--draw FILE.html", wanted(options).page)
}

impl Arguments {
    /// The option that makes a traveller, if one does.
    pub fn traveller(&self) -> Option<&'static str> {
        self.changes.as_ref().map(|_| "--changes").or(self.sense.map(|_| "--sense"))
    }

    pub fn check(&self, options: &Options) -> Result<()> {
        ensure!(
            !self.turning_points || options.prints_paths() && !self.flow,
            "--turning-points cannot apply: these options print no path"
        );
        refuse_in_batch(options, !self.from.is_empty() || !self.to.is_empty(), "--from and --to")?;
        check_inputs(options, &[&self.map, &self.changes, &self.obstacles].map(Option::as_deref))?;

        let any_angle = ("--moves any", self.any_angle().is_some());
        let turn_cost = ("--turn-cost", self.turn_cost.is_some());
        let fewest_turns = ("--fewest-turns", self.fewest_turns);
        let turning_points = ("--turning-points", self.turning_points);
        let (batch, matrix) =
            (("--batch", options.batch.is_some()), ("--matrix", options.matrix.is_some()));
        let page = page_option(options);
        let prepare = ("--prepare", options.prepare);
        let obstacles = ("--obstacles", self.obstacles.is_some());
        let traveller = (self.traveller().unwrap_or_default(), self.traveller().is_some());

        if let (option, true) = if traveller.1 { traveller } else { obstacles } {
            let why = |why| format!(" with {option}: {why}");
            refuse(&[turning_points, any_angle], &why("every step counts"))?;
            refuse(
                &[("--flow", self.flow), fewest_turns],
                &why("it is for a map that stands still"),
            )?;
            if traveller.1 {
                refuse(&[obstacles], &why("one plan passes them, on a map that is known"))?;
                options.check_travel(option)?;
            } else {
                refuse(&[turn_cost], &why("each move takes one tick"))?;
                refuse(
                    &[("--size", self.size.is_some())],
                    &why("each track takes one cell a tick"),
                )?;
                options.check_obstacles()?;
            }
        }
        if any_angle.1 {
            let [depth, partial] = options.move_options();
            let by_moves = [
                ("--cut-corners", self.cut_corners),
                turn_cost,
                fewest_turns,
                turning_points,
                ("--flow", self.flow),
                depth,
                partial,
                options.listing_option(),
            ];
            refuse(
                &by_moves,
                " with --moves any, whose paths are not made of moves from cell to cell",
            )?;
        } else {
            refuse(
                &[("--ends", self.ends.is_some())],
                " without --moves any: a path joins whole cells",
            )?;
        }
        if self.flow {
            let why = " with --flow, which is one search for the costs of all cells";
            let from = ("--from", !self.from.is_empty());
            let [depth, partial] = options.move_options();
            let others = [from, turn_cost, fewest_turns, batch, matrix, prepare, depth, partial];
            let [_, problem, tree] = options.drawing_options();
            let more =
                [&others[..], &[page, problem, tree, ("--no-path", options.no_path)]].concat();
            options.refuse_strategies(&more, why)?;
        }
        if self.fewest_turns {
            let others = [turn_cost, prepare, matrix, ("--max-depth", options.max_depth.is_some())];
            let [.., tree] = options.drawing_options();
            let why =
                " with --fewest-turns, which searches all the cheapest paths in a way of its own";
            options.refuse_strategies(&[&others[..], &[page, tree]].concat(), why)?;
        }
        refuse(
            &[("--prepare", options.prepare && turn_cost.1)],
            " with --turn-cost: its shortcuts have no heading",
        )
    }
}
