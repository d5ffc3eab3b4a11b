//! The options that mean the same for every problem, and which of them go together.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Args, Parser, ValueEnum};

use crate::problems::Problem;

/// Solves grids, graphs and puzzles with A* and its family, and shows how.
#[derive(Debug, Parser)]
#[command(name = "search", version, max_term_width = 100)]
#[command(subcommand_value_name = "PROBLEM", subcommand_help_heading = "Problems")]
#[command(after_help = "Exit codes: 0 solved, 1 no solution, 2 bad input, 3 stopped.")]
pub struct Cli {
    #[command(subcommand)]
    pub problem: Problem,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Strategy")]
pub struct Options {
    /// The strategy [default: the fastest that finds an optimal solution]
    #[arg(short, long, value_name = "NAME", ignore_case = true)]
    pub algorithm: Option<Algorithm>,
    /// The estimate of the cost to go: zero, or one of the problem's own
    #[arg(long, value_name = "NAME")]
    pub heuristic: Option<String>,
    /// Keep no record of states, and so meet them again
    #[arg(long)]
    pub tree: bool,
    /// Order A* by g + W·h: faster, and at most W times the optimal cost
    #[arg(long, value_name = "W", value_parser = non_negative, allow_negative_numbers = true)]
    pub weight: Option<f64>,
    /// What to do with a cheaper path to a closed node
    #[arg(long, value_name = "POLICY", ignore_case = true)]
    pub cheaper_path: Option<CheaperPath>,
    /// Which of several nodes of equal value to take first [default: lowest-h]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub ties: Option<Ties>,

    /// Expand at most N nodes
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_expansions: Option<u64>,
    /// Search for at most this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    #[arg(allow_negative_numbers = true)]
    pub max_time: Option<Duration>,
    /// Hold at most this much, such as 200M [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = "Limits")]
    pub max_memory: Option<usize>,
    /// Do not expand nodes that are N actions from the start
    #[arg(long, value_name = "N", help_heading = "Limits")]
    pub max_depth: Option<usize>,

    /// Solve one query for each line of FILE
    #[arg(long, value_name = "FILE", help_heading = "Batches")]
    pub batch: Option<PathBuf>,
    /// Solve N queries at a time [default: one for each core]
    #[arg(long, value_name = "N", help_heading = "Batches")]
    pub threads: Option<NonZeroUsize>,

    /// Without a solution, give the path to the nearest state reached
    #[arg(long, help_heading = "Output")]
    pub partial: bool,
    /// Show each step: the node taken, its g, h and f, and the frontier
    #[arg(long, help_heading = "Output")]
    pub trace: bool,
    /// Print each result as one line of JSON
    #[arg(long, help_heading = "Output")]
    pub json: bool,
    /// Leave out the states and actions of the path
    #[arg(long, help_heading = "Output")]
    pub no_path: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Algorithm {
    /// Breadth-first: first in, first out
    Bfs,
    /// Depth-first: the first action's child first
    Dfs,
    /// Uniform-cost: lowest g
    #[value(alias = "dijkstra")]
    Ucs,
    /// Greedy best-first: lowest h
    Greedy,
    /// A*: lowest g + h
    #[value(alias = "a*")]
    Astar,
}

impl Algorithm {
    /// The name that textbooks use.
    pub fn title(self) -> &'static str {
        match self {
            Self::Bfs => "breadth-first",
            Self::Dfs => "depth-first",
            Self::Ucs => "uniform-cost",
            Self::Greedy => "greedy best-first",
            Self::Astar => "A*",
        }
    }

    /// Whether a heuristic guides it.
    pub fn is_informed(self) -> bool {
        matches!(self, Self::Greedy | Self::Astar)
    }

    /// Whether it takes nodes by a value, and not by their arrival.
    pub fn ranks_nodes(self) -> bool {
        !matches!(self, Self::Bfs | Self::Dfs)
    }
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
    /// The first by name, coordinates or board
    Name,
}

impl Options {
    /// The algorithm that was named, or A* if an option shows or shapes the search. Otherwise the
    /// problem may choose.
    pub fn required_algorithm(&self) -> Option<Algorithm> {
        let is_about_the_search = self.trace
            || self.tree
            || self.heuristic.is_some()
            || self.weight.is_some()
            || self.cheaper_path.is_some()
            || self.ties.is_some();
        self.algorithm.or(is_about_the_search.then_some(Algorithm::Astar))
    }

    /// Whether a search by `algorithm` consults a heuristic.
    pub fn is_guided(&self, algorithm: Algorithm) -> bool {
        algorithm.is_informed() || self.partial
    }

    /// Refuses an option that would have no effect.
    pub fn check(&self) -> Result<()> {
        if let Some(algorithm) = self.algorithm {
            let title = algorithm.title();
            ensure!(
                self.heuristic.is_none() || self.is_guided(algorithm),
                "--heuristic cannot apply: {title} search uses no estimate; try -a astar"
            );
            ensure!(
                self.weight.is_none() || algorithm == Algorithm::Astar,
                "--weight cannot apply: {title} search does not order by g + w·h; try -a astar"
            );
            ensure!(
                self.ties.is_none() || algorithm.ranks_nodes(),
                "--ties cannot apply: {title} search takes nodes by their arrival, so none tie"
            );
        }
        ensure!(
            self.cheaper_path.is_none() || !self.tree,
            "--cheaper-path cannot apply with --tree: tree search never recognises a state"
        );
        ensure!(
            self.threads.is_none() || self.batch.is_some(),
            "--threads cannot apply without --batch: one query runs on one thread"
        );
        ensure!(
            !self.trace || self.batch.is_none() || self.json,
            "--trace cannot apply to a batch's table, which has one line a query; add --json"
        );
        Ok(())
    }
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
