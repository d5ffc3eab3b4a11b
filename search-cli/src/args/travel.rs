//! Which options go with a traveller, and with moving obstacles.

use anyhow::{Result, ensure};
use search_problems::draw::Algorithm;

use super::rules::{LISTINGS, SIZES};
use super::{JPS, Options};

impl Options {
    /// Refuses what cannot go with `option`, which makes a traveller.
    pub fn check_travel(&self, option: &str) -> Result<()> {
        let why = format!(" with {option}: each step must begin a cheapest path");
        self.refuse_other_than_best_first(&why)?;
        self.refuse(&["--weight --early-goal --recursive", SIZES], &why)?;
        let why = format!(" with {option}: it is for one search, and a traveller runs many");
        self.refuse(&["--compare"], &why)?;
        ensure!(!self.is_compared(), "a second --algorithm cannot apply{why}");
        let others = "--draw-problem --draw-tree --tree --cheaper-path --ties";
        self.refuse(&["--check-heuristic --trace", LISTINGS, others], &why)?;
        self.refuse_with(option, &["--partial"], ": the way walked is always given")?;
        self.check_one_query(option)
    }

    /// Refuses what cannot go with `--obstacles`.
    pub fn check_obstacles(&self) -> Result<()> {
        ensure!(
            !self.algorithms.iter().any(|named| [JPS, Algorithm::BIDIRECTIONAL].contains(named)),
            "--algorithm cannot apply with --obstacles: that strategy keeps no time; try -a astar"
        );
        let why = " with --obstacles, where one action stands for any wait and a move";
        self.refuse(&["--max-depth", LISTINGS], why)?;
        self.check_one_query("--obstacles")
    }

    fn check_one_query(&self, option: &str) -> Result<()> {
        let why = format!(" with {option}, which is for one journey");
        self.refuse(&["--batch --matrix --prepare --cache"], &why)?;
        ensure!(!self.is_distributed(), "--threads or --hosts cannot apply{why}");
        Ok(())
    }
}
