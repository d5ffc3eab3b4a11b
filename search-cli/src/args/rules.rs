//! Which options go together.

use anyhow::{Result, bail, ensure};
use search_problems::draw::Algorithm;

use super::meaning::Flag;
use super::{JPS, Options, Ties, takes_by_arrival};

const TO_A_TABLE: &str = " to a table, which has one line for each result; use --json";

impl Options {
    /// Refuses an option that would have no effect.
    pub fn check(&self) -> Result<()> {
        self.check_workers()?;
        self.check_matrix()?;
        self.check_preparation()?;
        self.check_question()?;
        self.check_drawing()?;
        if self.is_compared() {
            self.check_comparison()?;
        } else if let Some(algorithm) = self.required_algorithm() {
            self.check_strategies(&[algorithm])?;
        }
        ensure!(
            self.cheaper_path.is_none() || !self.tree,
            "--cheaper-path cannot apply with --tree: tree search never recognises a state"
        );
        ensure!(
            !(self.recursive && self.tree),
            "--recursive cannot apply with --tree, whose order is already that of recursion"
        );
        let others = [
            ("--json", self.json),
            ("--partial", self.partial),
            ("--check-heuristic", self.check_heuristic),
        ];
        if self.csv {
            refuse(&others, " with --csv, which gives a row for each search")?;
        }
        if self.is_table() {
            let long = [("--trace", self.trace), self.listing_option()];
            refuse(&long, TO_A_TABLE)?;
        }
        Ok(())
    }

    /// Refuses what cannot go with `--alternatives`.
    pub fn check_alternatives(&self) -> Result<()> {
        let [.., tree] = self.drawing_options();
        self.refuse_strategies(&[tree], " with --alternatives, which runs searches of its own")?;
        refuse(&[("--alternatives", self.is_table())], TO_A_TABLE)
    }

    fn check_matrix(&self) -> Result<()> {
        let others = [("--batch", self.batch.is_some()), ("--no-path", self.no_path)];
        let (more, why) = (
            [&others[..], &self.drawing_options()].concat(),
            " with --matrix, which gives only costs",
        );
        self.matrix.as_ref().map_or(Ok(()), |_| self.refuse_strategies(&more, why))
    }

    fn check_preparation(&self) -> Result<()> {
        let why = " with --prepare, which finds one optimal path by shortcuts of its own";
        if self.prepare { self.refuse_strategies(&self.drawing_options(), why) } else { Ok(()) }
    }

    /// Refuses the options that name, shape or show a strategy, and `more`.
    pub fn refuse_strategies(&self, more: &[Flag], why: &str) -> Result<()> {
        let others = [
            ("--algorithm", !self.algorithms.is_empty()),
            ("--heuristic", self.heuristic.is_some()),
            ("--compare", self.compare),
            ("--check-heuristic", self.check_heuristic),
            ("--trace", self.trace),
            self.listing_option(),
        ];
        let pairs = [self.size_options(), self.move_options()].concat();
        refuse(&[&others[..], &self.loop_options(), &pairs, more].concat(), why)
    }

    fn check_question(&self) -> Result<()> {
        if self.check_heuristic {
            let searching = [
                ("--algorithm", !self.algorithms.is_empty()),
                ("--max-depth", self.max_depth.is_some()),
                ("--batch", self.batch.is_some()),
                ("--partial", self.partial),
                ("--trace", self.trace),
                ("--no-path", self.no_path),
                self.listing_option(),
            ];
            refuse(
                &[&searching[..], &self.loop_options(), &self.size_options()].concat(),
                " with --check-heuristic, which visits every state of one problem and seeks no path",
            )?;
        }
        if let Some(listing) = self.listing() {
            let why = format!(" with {listing}, which needs a complete search in order of cost");
            let is_other = |&algorithm: &_| !matches!(algorithm, Algorithm::ASTAR | Algorithm::UCS);
            refuse(
                &[("--algorithm", self.algorithms.iter().any(is_other))],
                &format!("{why}; try -a astar or -a ucs"),
            )?;
            refuse(
                &[("--trace", self.trace && !self.all_optimal)],
                " with --paths, which runs a search for each way to leave a known path",
            )?;
            let incomplete = self.move_options();
            refuse(&[&incomplete[..], &self.loop_options(), &self.size_options()].concat(), &why)?;
        }
        Ok(())
    }

    fn check_drawing(&self) -> Result<()> {
        let drawing = self.drawing_options();
        let others = [
            ("--batch", self.batch.is_some()),
            ("--check-heuristic", self.check_heuristic),
            ("--compare", self.compare),
            ("several strategies", self.is_compared()),
            self.listing_option(),
        ];
        others.iter().filter(|(_, is_given)| *is_given).try_for_each(|(other, _)| {
            refuse(&drawing, &format!(" with {other}: a picture shows one search for one path"))
        })
    }

    fn check_comparison(&self) -> Result<()> {
        let others = [
            ("--check-heuristic", self.check_heuristic),
            ("--partial", self.partial),
            ("--trace", self.trace),
            self.listing_option(),
        ];
        let comparing = if self.compare { "--compare" } else { "several strategies" };
        refuse(&others, &format!(" with {comparing}, as each search gets one row"))?;
        if self.algorithms.is_empty() {
            let [shaping @ .., _ties] = self.loop_options();
            return refuse(&shaping, " to every strategy of --compare; choose one with -a");
        }
        for (position, algorithm) in self.algorithms.iter().enumerate() {
            ensure!(
                !self.algorithms[..position].contains(algorithm),
                "-a names {} twice",
                algorithm.name
            );
            ensure!(
                algorithm.is_informed() || !self.compare,
                "--compare with -a compares heuristics, but {} search uses no estimate; leave out \
                 -a or --compare to compare strategies",
                algorithm.title
            );
        }
        let why = " with --compare and -a, which try that strategy with every heuristic";
        refuse(&[("--heuristic", self.compare && self.heuristic.is_some())], why)?;
        self.check_strategies(&self.algorithms)
    }

    /// Refuses an option that none of the `algorithms` uses.
    fn check_strategies(&self, algorithms: &[Algorithm]) -> Result<()> {
        let forbid = |flag: Flag, applies: &dyn Fn(Algorithm) -> bool, why: &str| {
            let is_used = algorithms.iter().copied().any(applies);
            if is_used {
                Ok(())
            } else {
                refuse(&[flag], &format!(": {} search {why}", algorithms[0].title))
            }
        };
        let [weight, early_goal, recursive, tree, cheaper_path, ties] = self.loop_options();
        let [max_nodes, beam_width] = self.size_options();
        let heuristic = ("--heuristic", self.heuristic.is_some());
        let (is_loop, others) = (&Algorithm::is_frontier_loop, "try -a astar");
        let is = |wanted| move |algorithm| algorithm == wanted;
        forbid(heuristic, &|it| self.is_guided(it), &format!("uses no estimate; {others}"))?;
        forbid(weight, &is(Algorithm::ASTAR), &format!("does not order by g + w·h; {others}"))?;
        forbid(early_goal, &is(Algorithm::BFS), "has no early goal test; try -a bfs")?;
        forbid(recursive, &is(Algorithm::DFS), "has no recursive form; try -a dfs")?;
        forbid(tree, is_loop, &format!("has no choice of graph or tree search; {others}"))?;
        forbid(cheaper_path, is_loop, &format!("has its own rule for repeated states; {others}"))?;
        let breaks_ties =
            |it| if takes_by_arrival(it) { self.ties == Some(Ties::Name) } else { is_loop(it) };
        let why = match takes_by_arrival(algorithms[0]) {
            true => "takes nodes by their arrival, so none tie; --ties name sorts siblings".into(),
            false => format!("has a fixed order among equals; {others}"),
        };
        forbid(ties, &breaks_ties, &why)?;
        forbid(max_nodes, &is(Algorithm::SMA), "forgets no node to make room; try -a sma")?;
        forbid(beam_width, &is(Algorithm::BEAM), "has no beam of one width; try -a beam")?;
        if algorithms.contains(&JPS) {
            refuse(
                &self.move_options(),
                &format!(": jump point search leaps over cells; {others}"),
            )?;
        }
        ensure!(
            !algorithms.contains(&Algorithm::DLS) || self.max_depth.is_some(),
            "depth-limited search needs a limit: give --max-depth, or try -a ids"
        );
        Ok(())
    }
}

/// Refuses the first of `flags` that was given. `why` follows the words "cannot apply".
pub fn refuse(flags: &[Flag], why: &str) -> Result<()> {
    match flags.iter().find(|&&(_, is_given)| is_given) {
        Some((name, _)) => bail!("{name} cannot apply{why}"),
        None => Ok(()),
    }
}
