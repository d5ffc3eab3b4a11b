//! Which options go together.

use anyhow::{Result, bail, ensure};
use search_problems::draw::Algorithm;

use super::{JPS, Options, Ties, takes_by_arrival};

/// The options that shape the frontier loop. `--ties` is last, as `--compare` allows it alone of these.
pub const LOOP: &str = "--weight --early-goal --recursive --tree --cheaper-path --ties";
/// Those that size one strategy.
pub const SIZES: &str = "--max-nodes --beam-width";
/// Those that look at each move of a path.
pub const MOVES: &str = "--max-depth --partial";
pub const DRAWINGS: &str = "--draw --draw-problem --draw-tree";
pub const LISTINGS: &str = "--all-optimal --paths";

const TO_A_TABLE: &str = " to a table, which has one line for each result; use --json";

impl Options {
    /// The first option in these lists that was given.
    fn first_given<'l>(&self, lists: &[&'l str]) -> Option<&'l str> {
        let mut names = lists.iter().flat_map(|list| list.split(' '));
        names.find(|name| self.given.iter().any(|given| given == name))
    }

    /// Refuses the options in these lists. `why` follows the words "cannot apply".
    pub fn refuse(&self, lists: &[&str], why: &str) -> Result<()> {
        self.first_given(lists).map_or(Ok(()), |name| bail!("{name} cannot apply{why}"))
    }

    /// The same if one of `causes` was given. `why` follows its name.
    pub fn refuse_with(&self, causes: &str, lists: &[&str], why: &str) -> Result<()> {
        let given = self.first_given(&[causes]);
        given.map_or(Ok(()), |cause| self.refuse(lists, &format!(" with {cause}{why}")))
    }

    /// Refuses the options that name, shape or show a strategy, and `more`.
    pub fn refuse_strategies(&self, more: &str, why: &str) -> Result<()> {
        let named = "--algorithm --heuristic --compare --check-heuristic --trace";
        self.refuse(&[named, LISTINGS, LOOP, SIZES, MOVES, more], why)
    }

    /// Refuses an option that would have no effect.
    pub fn check(&self) -> Result<()> {
        self.check_workers()?;
        if self.matrix.is_some() {
            let more = format!("--batch --no-path {DRAWINGS}");
            self.refuse_strategies(&more, " with --matrix, which gives only costs")?;
        }
        if self.prepare {
            let why = " with --prepare, which finds one optimal path by shortcuts of its own";
            self.refuse_strategies(DRAWINGS, why)?;
        }
        self.check_question()?;
        let why = ": a picture shows one search for one path";
        self.refuse_with("--batch --check-heuristic --compare", &[DRAWINGS], why)?;
        if self.is_compared() {
            self.refuse(&[DRAWINGS], &format!(" with several strategies{why}"))?;
            self.check_comparison()?;
        }
        self.refuse_with(LISTINGS, &[DRAWINGS], why)?;
        if let Some(algorithm) = self.required_algorithm().filter(|_| !self.is_compared()) {
            self.check_strategies(&[algorithm])?;
        }
        self.refuse_with("--tree", &["--cheaper-path"], ": tree search never recognises a state")?;
        self.refuse_with("--tree", &["--recursive"], ", whose order is already that of recursion")?;
        let others = "--json --partial --check-heuristic";
        self.refuse_with("--csv", &[others], ", which gives a row for each search")?;
        if self.is_table() { self.refuse(&["--trace", LISTINGS], TO_A_TABLE) } else { Ok(()) }
    }

    /// Refuses what cannot go with `--alternatives`.
    pub fn check_alternatives(&self) -> Result<()> {
        self.refuse_with("--matrix", &["--alternatives"], ", which gives only costs")?;
        let why = " with --alternatives, which runs searches of its own";
        self.refuse_strategies("--draw-tree", why)?;
        ensure!(!self.is_table(), "--alternatives cannot apply{TO_A_TABLE}");
        Ok(())
    }

    fn check_question(&self) -> Result<()> {
        let searching = "--algorithm --max-depth --batch --partial --trace --no-path";
        let why = ", which visits every state of one problem and seeks no path";
        self.refuse_with("--check-heuristic", &[searching, LISTINGS, LOOP, SIZES], why)?;
        let Some(listing) = self.listing() else { return Ok(()) };
        let why = format!(" with {listing}, which needs a complete search in order of cost");
        self.refuse_other_than_best_first(&why)?;
        ensure!(
            !self.trace || self.all_optimal,
            "--trace cannot apply with --paths, which runs a search for each way to leave a known path"
        );
        self.refuse(&[MOVES, LOOP, SIZES], &why)
    }

    pub(super) fn refuse_other_than_best_first(&self, why: &str) -> Result<()> {
        let is_best_first = |&named: &_| matches!(named, Algorithm::ASTAR | Algorithm::UCS);
        ensure!(
            self.algorithms.iter().all(is_best_first),
            "--algorithm cannot apply{why}; try -a astar or -a ucs"
        );
        Ok(())
    }

    fn check_comparison(&self) -> Result<()> {
        let comparing = if self.compare { "--compare" } else { "several strategies" };
        let why = format!(" with {comparing}, as each search gets one row");
        self.refuse(&["--check-heuristic --partial --trace", LISTINGS], &why)?;
        if self.algorithms.is_empty() {
            let shaping = LOOP.trim_end_matches(" --ties");
            return self.refuse(&[shaping], " to every strategy of --compare; choose one with -a");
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
        let why = " and -a, which try that strategy with every heuristic";
        self.refuse_with("--compare", &["--heuristic"], why)?;
        self.check_strategies(&self.algorithms)
    }

    /// Refuses an option that none of the `algorithms` uses.
    fn check_strategies(&self, algorithms: &[Algorithm]) -> Result<()> {
        let forbid = |option, applies: &dyn Fn(Algorithm) -> bool, why: &str| {
            let why = format!(": {} search {why}", algorithms[0].title);
            if algorithms.iter().copied().any(applies) {
                Ok(())
            } else {
                self.refuse(&[option], &why)
            }
        };
        let is_loop = &Algorithm::is_frontier_loop;
        let is = |wanted| move |algorithm| algorithm == wanted;
        forbid("--heuristic", &|it| self.is_guided(it), "uses no estimate; try -a astar")?;
        forbid("--weight", &is(Algorithm::ASTAR), "does not order by g + w·h; try -a astar")?;
        forbid("--early-goal", &is(Algorithm::BFS), "has no early goal test; try -a bfs")?;
        forbid("--recursive", &is(Algorithm::DFS), "has no recursive form; try -a dfs")?;
        forbid("--tree", is_loop, "has no choice of graph or tree search; try -a astar")?;
        forbid("--cheaper-path", is_loop, "has its own rule for repeated states; try -a astar")?;
        let breaks_ties =
            |it| if takes_by_arrival(it) { self.ties == Some(Ties::Name) } else { is_loop(it) };
        let why = match takes_by_arrival(algorithms[0]) {
            true => "takes nodes by their arrival, so none tie; --ties name sorts siblings",
            false => "has a fixed order among equals; try -a astar",
        };
        forbid("--ties", &breaks_ties, why)?;
        forbid("--max-nodes", &is(Algorithm::SMA), "forgets no node to make room; try -a sma")?;
        forbid("--beam-width", &is(Algorithm::BEAM), "has no beam of one width; try -a beam")?;
        if algorithms.contains(&JPS) {
            self.refuse(&[MOVES], ": jump point search leaps over cells; try -a astar")?;
        }
        ensure!(
            !algorithms.contains(&Algorithm::DLS) || self.max_depth.is_some(),
            "depth-limited search needs a limit: give --max-depth, or try -a ids"
        );
        Ok(())
    }
}
