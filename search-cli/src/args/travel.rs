//! Which options go with a traveller, and with moving obstacles.

use anyhow::Result;
use search_problems::draw::Algorithm;

use super::Options;
use super::rules::refuse;

impl Options {
    /// Refuses what cannot go with `option`, which makes a traveller.
    pub fn check_travel(&self, option: &str) -> Result<()> {
        let is_other = |&algorithm: &_| !matches!(algorithm, Algorithm::ASTAR | Algorithm::UCS);
        let other = [("--algorithm", self.algorithms.iter().any(is_other))];
        let why = format!(" with {option}: each step must begin a cheapest path");
        refuse(&other, &format!("{why}; try -a astar or -a ucs"))?;
        let [weight, early_goal, recursive, tree, cheaper_path, ties] = self.loop_options();
        refuse(&[[weight, early_goal, recursive].as_slice(), &self.size_options()].concat(), &why)?;
        let [_, problem, drawn_tree] = self.drawing_options();
        let of_one_search = [
            ("--compare", self.compare),
            ("a second --algorithm", self.is_compared()),
            ("--check-heuristic", self.check_heuristic),
            ("--trace", self.trace),
            self.listing_option(),
            problem,
            drawn_tree,
            tree,
            cheaper_path,
            ties,
        ];
        let why = format!(" with {option}: it is for one search, and a traveller runs many");
        refuse(&of_one_search, &why)?;
        let why = format!(" with {option}: the way walked is always given");
        refuse(&[("--partial", self.partial)], &why)?;
        self.check_one_query(option)
    }

    /// Refuses what cannot go with `--obstacles`.
    pub fn check_obstacles(&self) -> Result<()> {
        let is_timeless = |it: &Algorithm| [super::JPS, Algorithm::BIDIRECTIONAL].contains(it);
        let timeless = [("--algorithm", self.algorithms.iter().any(is_timeless))];
        refuse(&timeless, " with --obstacles: that strategy keeps no time; try -a astar")?;
        let by_ticks = [("--max-depth", self.max_depth.is_some()), self.listing_option()];
        refuse(&by_ticks, " with --obstacles, where one action stands for any wait and a move")?;
        self.check_one_query("--obstacles")
    }

    fn check_one_query(&self, option: &str) -> Result<()> {
        let many = [
            ("--batch", self.batch.is_some()),
            ("--threads or --hosts", self.is_distributed()),
            ("--matrix", self.matrix.is_some()),
            ("--prepare", self.prepare),
            ("--cache", self.cache.is_some()),
        ];
        refuse(&many, &format!(" with {option}, which is for one journey"))
    }
}
