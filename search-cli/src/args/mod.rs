//! The options that mean the same for every problem.

mod algorithm;
pub mod help;
mod meaning;
mod rules;
mod travel;
mod workers;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use clap::{Args, ValueEnum};
use search_core::Reason;
use search_problems::draw::Algorithm;

pub use self::algorithm::{CH, HDA, JPS, takes_by_arrival};
pub use self::help::{Named, ZERO};
pub use self::rules::{LISTINGS, MOVES};

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Strategy")]
pub struct Options {
    /// The strategy; repeat it to compare several [default: the fastest that finds an optimal solution]
    ///
    /// By default, a grid with 8 moves and no terrain gets jps, a route bidirectional, and a graph
    /// without an admissible heuristic ucs. A batch on a graph with no heuristic gets bidirectional,
    /// if the reversed arcs fit --max-memory. Tiles and checkers have their own solvers, and the rest
    /// get astar. An option that shows or shapes the search makes it astar. With --partial or
    /// --max-depth, a default that cannot heed them gives way too.
    #[arg(short, long = "algorithm", value_name = "NAME", value_parser = algorithm::parser())]
    #[arg(ignore_case = true)]
    pub algorithms: Vec<Algorithm>,
    /// The estimate of the cost to go [default: the strongest that pays]
    ///
    /// bfs, dfs, dls, ids and ucs use one only with --partial.
    #[arg(long, value_name = "NAME")]
    pub heuristic: Option<String>,
    /// Keep no record of states, and so meet them again
    ///
    /// This and --cheaper-path are for bfs, dfs, ucs, greedy and astar.
    #[arg(long)]
    pub tree: bool,
    /// With -a bfs: test for the goal when a node is generated, not when it is taken
    #[arg(long)]
    pub early_goal: bool,
    /// With -a dfs: take the order of recursive depth-first search, which skips closed states only
    #[arg(long)]
    pub recursive: bool,
    /// Order A* by g + W·h: faster, and at most W times the optimal cost
    #[arg(long, value_name = "W", value_parser = non_negative, allow_negative_numbers = true)]
    pub weight: Option<f64>,
    /// What to do with a cheaper path to a closed node
    ///
    /// By default astar and ucs reopen, greedy ignores, and bfs and dfs keep their first path.
    #[arg(long, value_name = "POLICY", ignore_case = true)]
    pub cheaper_path: Option<CheaperPath>,
    /// Which of several nodes of equal value to take first [default: lowest-h]
    ///
    /// Names sort in any letter case, with r2c1 before r10c1, and otherwise by Unicode code point.
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub ties: Option<Ties>,
    /// The nodes that beam search keeps in each layer [default: 100]
    #[arg(long, value_name = "N")]
    pub beam_width: Option<NonZeroUsize>,

    /// Run every strategy that applies, in one table; with -a, that one with every heuristic
    ///
    /// Each search gets half a second, unless --max-time or --max-expansions is given. dls joins if
    /// there is a --max-depth. An option such as --beam-width goes to the strategies that use it.
    #[arg(long, help_heading = "Questions")]
    pub compare: bool,
    /// Count every optimal solution, and list them
    ///
    /// It lists at most 20 as text and 1,000 as JSON, or as many as --paths says.
    #[arg(long, help_heading = "Questions")]
    pub all_optimal: bool,
    /// List the K cheapest solutions without loops; with --all-optimal, at most K optimal ones
    ///
    /// Two solutions differ if their actions do, so parallel edges count. Both options search by
    /// astar, or by ucs if the heuristic may overestimate. Any list ends at 2 million states.
    #[arg(long, value_name = "K", help_heading = "Questions")]
    pub paths: Option<NonZeroUsize>,
    /// Check whether the heuristic is admissible and consistent, instead of searching
    ///
    /// It visits every reachable state, and gives a counterexample for each "no". If it meets a
    /// limit, by default 512 MiB, it can refute a property but not prove one.
    #[arg(long, help_heading = "Questions")]
    pub check_heuristic: bool,

    /// Expand at most N nodes
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_expansions: Option<u64>,
    /// Search for at most this long
    ///
    /// The time is for each query, and includes checking estimates and building tables.
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    #[arg(allow_negative_numbers = true)]
    pub max_time: Option<Duration>,
    /// Hold at most this much, such as 200M [default: half of what is available]
    ///
    /// Sizes are in powers of 1024. Pattern databases count, and so does a road map, but no other
    /// loaded map. The recording for a trace or a picture takes a third, or half if a map marks
    /// every state.
    ///
    /// The default heeds each cgroup around the process, as of a container or a Slurm job, and a
    /// batch divides it among its threads. Output that waits for its turn takes up to an eighth
    /// more. Under `ulimit -v`, only as many threads start as fit in half of the address space, and
    /// the limit is at most a third of what they leave.
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = "Limits")]
    pub max_memory: Option<usize>,
    /// Do not expand nodes that are N actions from the start
    ///
    /// If the cheapest solution is too deep, a dearer one that fits is found.
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_depth: Option<usize>,
    /// The nodes that SMA* may hold [default: as many as fit --max-memory]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_nodes: Option<NonZeroUsize>,

    /// Solve one query for each line of FILE
    #[arg(long, value_name = "FILE", help_heading = "Batches")]
    pub batch: Option<PathBuf>,
    /// Give the cost between every two of the nodes, cells or places in FILE, one a line
    ///
    /// A row is a start. Where there is no path, JSON has null, CSV an empty cell and text a dash.
    /// Text shows the first 40 rows and 12 columns. --max-expansions is for each row, and the other
    /// limits are for the whole. A table that is stopped has no costs.
    #[arg(long, value_name = "FILE", help_heading = "Batches")]
    pub matrix: Option<PathBuf>,
    /// Preprocess a grid, a graph or a road map, to answer many queries faster
    ///
    /// Answers stay optimal. It pays from hundreds or thousands of queries, but gains little on a large
    /// graph without main routes, such as a random one. Limits apply to the preparation, and then afresh
    /// to each query, whose time leaves it out. If the preparation is stopped, so is every query.
    #[arg(long, help_heading = "Batches")]
    pub prepare: bool,
    /// Keep imports, preparations and pattern databases in DIR, and use them again for the same input
    ///
    /// It also keeps parsed graphs and the tables of `checkers --optimal`. Input is known by its
    /// content and options, whatever it is called, but a pipe is read each time. A file that is
    /// corrupt, from another build or too large for --max-memory is made again. If DIR cannot be
    /// written, the run goes on with a note.
    ///
    /// Its files end in .search-cache, and are about as large as what they hold in memory. One that
    /// begins with .tmp is being written, or was left by a killed run.
    #[arg(long, value_name = "DIR", help_heading = "Batches")]
    pub cache: Option<PathBuf>,

    /// The threads for a batch, a table, a preparation or one hard puzzle [default: one for each core]; with
    /// -a astar or -a ucs, those that share the search
    #[arg(long, value_name = "N", help_heading = "Workers")]
    pub threads: Option<NonZeroUsize>,
    /// Share one search among processes: run the same command for each entry. The traffic is neither
    /// encrypted nor authenticated
    ///
    /// A name must resolve, on that host too, to an address that the others can reach. A process
    /// listens only on its own entry, until all have met. Each has one thread unless --threads says
    /// more, and all must have as many. A process that gets Ctrl-C dies of the signal, and the
    /// others exit as after a limit.
    #[arg(
        long,
        value_name = "HOST:PORT,…",
        value_delimiter = ',',
        requires = "rank",
        help_heading = "Workers"
    )]
    pub hosts: Vec<String>,
    /// Which of --hosts this process is, from 0. Rank 0 prints the result
    #[arg(long, value_name = "I", requires = "hosts", help_heading = "Workers")]
    pub rank: Option<usize>,
    /// How long to wait for a process that has not come, or is silent [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "hosts", help_heading = "Workers")]
    pub worker_timeout: Option<Duration>,

    /// Without a solution, give the path to the nearest state reached
    ///
    /// That is the state of lowest h, then lowest g.
    #[arg(long, help_heading = "Output")]
    pub partial: bool,
    /// Show each step: the node taken, its g, h and f, and the frontier
    ///
    /// The table has at most 1,000 steps, and a row the first 30 nodes or 8 boards of the frontier.
    /// JSON lists up to 2 million states, where a board counts once for each cell. The search goes
    /// on past a cut, and a note says so.
    #[arg(long, help_heading = "Output")]
    pub trace: bool,
    /// Draw the problem and its solution (.svg), or a page that steps through the search (.html);
    /// a route as .svg, .html or .geojson
    ///
    /// A puzzle's picture is a strip of boards, so it keeps the puzzle's own solver, as does any
    /// drawing of more than nine checkers. A file is replaced whole, so a run that fails leaves it
    /// as it was.
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub draw: Option<PathBuf>,
    /// Draw the problem alone, as for an exercise sheet (.svg)
    ///
    /// A graph shows h even if the strategy ignores it, and so does the --draw of the same run.
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub draw_problem: Option<PathBuf>,
    /// Draw the search tree (.svg or .dot)
    ///
    /// It is cut at 150 nodes, and then shows the search up to that moment.
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    pub draw_tree: Option<PathBuf>,
    /// Print each result as one line of JSON
    #[arg(long, help_heading = "Output")]
    pub json: bool,
    /// Print a header, and each result as one row for a spreadsheet
    #[arg(long, help_heading = "Output")]
    pub csv: bool,
    /// Leave out the states and actions of the path
    #[arg(long, help_heading = "Output")]
    pub no_path: bool,

    /// The long names of the options on the command line, with those of the problem.
    #[arg(skip)]
    pub given: Vec<String>,
    /// The limit that stopped `--prepare`, and so stops every query.
    #[arg(skip)]
    pub unprepared: OnceLock<Reason>,
    /// Whether the problem is a trip on real roads, which is drawn as a map.
    #[arg(skip)]
    pub is_on_roads: bool,
    /// The keys of JSON that only this problem has, and that CSV is to have too.
    #[arg(skip)]
    pub more_keys: &'static [&'static str],
    /// With `--hosts`, what the processes must agree on: the problem's arguments, and hashes of its files.
    #[arg(skip)]
    pub inputs: Arc<Mutex<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum CheaperPath {
    /// Pass the gain down to its descendants, expanding nothing twice
    Propagate,
    /// Put it back on the frontier
    Reopen,
    /// Leave it as it is
    Ignore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Ties {
    /// The lowest h, then the newest
    LowestH,
    /// The oldest
    Fifo,
    /// The newest
    Lifo,
    /// The first by name, coordinates or board; for bfs, dfs, dls, ids and ida, among siblings
    Name,
}

pub fn non_negative(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().parse().ok().filter(|number| (0.0..=f64::MAX).contains(number));
    number.ok_or("expected a number of zero or more, such as 1.5")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    Ok(Duration::try_from_secs_f64(non_negative(text)?).unwrap_or(Duration::MAX))
}

fn size(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text);
    let bytes = bytes.map_err(|_| "expected a size such as 200M or 1.5G")?;
    Ok(bytes.try_into().unwrap_or(usize::MAX))
}
