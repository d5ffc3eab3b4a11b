//! The subcommands: for each problem, its arguments, its files and its [`Subject`](crate::driver::Subject).

mod boards;
mod checkers;
mod graph;
mod grid;
mod inputs;
mod program;
mod romania;
mod route;
mod rush_hour;
mod tiles;
mod travel;

use std::fmt::Debug;
use std::io::Write;

use anyhow::{Result, ensure};
use clap::{CommandFactory, Parser};

use crate::args::Options;
use crate::args::help::{examples, offer};
use crate::output::{Exit, is_read};

/// Solves grids, graphs, puzzles and road trips with A* and its family, and shows how.
#[derive(Debug, Parser)]
#[command(name = "search", version, max_term_width = 100, after_help = overview())]
pub enum Cli {
    /// Drive between two cities on the textbook map of Romania
    #[command(mut_arg("heuristic", offer(&romania::HEURISTICS)), after_help = examples(&[
        "romania --from Arad --to Bucharest --trace",
        "romania --compare",
        "romania -a greedy --draw map.svg --draw-tree tree.svg",
    ]))]
    Romania(Command<romania::Arguments>),
    /// Find a path in your own graph, from an edge table, DIMACS or Matrix Market
    #[command(mut_arg("heuristic", offer(&graph::HEURISTICS)), after_help = examples(&[
        "graph edges.csv --from S --to G --undirected",
        "graph edges.csv --from S --to G --estimates h.csv --ties name --trace",
        "graph edges.csv --from S --to G --estimates h.csv --check-heuristic",
        "graph edges.csv --from S --to G --estimates h.csv --draw-problem sheet.svg",
        "graph edges.csv --batch trips.csv --prepare --json",
    ]))]
    Graph(Command<graph::Arguments>),
    /// Find a path on a grid: the lecture world, a drawing, a matrix or a Moving AI map
    #[command(mut_arg("heuristic", offer(&grid::METRICS)), after_help = examples(&[
        "grid -a bfs --trace",
        "grid maze.txt --draw run.html",
        "grid arena.map --from 0,0 --to 2,1",
        "grid arena.map --from 0,0 --to 2,1 --moves any",
        "grid maze.txt --flow --draw field.svg",
        "grid arena.map --batch arena.map.scen",
    ]))]
    Grid(Command<grid::Arguments>),
    /// Sort numbered checkers in the fewest swaps of neighbours
    #[command(mut_arg("heuristic", offer(&boards::METRICS)), after_help = examples(&[
        "checkers",
        "checkers \"9 8 7 / 6 5 4 / 3 2 1\" --optimal",
    ]))]
    Checkers(Command<checkers::Arguments>),
    /// Solve a sliding-tile puzzle of any size
    #[command(mut_arg("heuristic", offer(&tiles::HEURISTICS)), after_help = examples(&[
        "tiles \"4 1 3 / 7 2 6 / _ 5 8\"",
        "tiles \"4 1 3 / 7 2 6 / _ 5 8\" -a astar --compare",
        "tiles --batch boards.txt --json",
    ]))]
    Tiles(Command<tiles::Arguments>),
    /// Free the red car from a Rush Hour traffic jam
    #[command(mut_arg("heuristic", offer(&rush_hour::HEURISTICS)), after_help = examples(&[
        "rush-hour BB...C/..D..C/AAD..C/....../..EEE./......",
    ]))]
    RushHour(Command<rush_hour::Arguments>),
    /// Plan a car route on an OpenStreetMap extract
    #[command(mut_arg("heuristic", offer(&route::HEURISTICS)), after_help = examples(&[
        "route town.osm --from 1.0,2.0 --to 1.0,2.06 --avoid tolls,ferries",
        "route town.osm --from 1.0,2.0 --to 1.0,2.06 --alternatives 3 --draw routes.html",
    ]))]
    Route(Command<route::Arguments>),
    /// Solve a problem that a program of yours defines, in any language
    #[command(mut_arg("heuristic", offer(&program::HEURISTICS)), after_help = examples(&[
        "program --compare -- python3 jugs.py",
        "program -a bfs --draw run.html -- python3 jugs.py",
    ]))]
    Program(Command<program::Arguments>),
    /// Print a script that completes commands and options in your shell
    #[command(after_help = examples(&[
        "completions bash > ~/.local/share/bash-completion/completions/search",
        "completions fish > ~/.config/fish/completions/search.fish",
    ]))]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

fn overview() -> clap::builder::StyledStr {
    let mut text = examples(&["romania --trace", "grid --compare", "tiles --help"]);
    text.push_str("\n\nExit codes: 0 solved, 1 no solution, 2 bad input, 3 stopped.");
    text
}

/// Which of `--prepare` and `--threads` a problem can use.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Map,
    /// `is_parallel` says whether one query, as it is posed, can use several threads.
    Puzzle {
        is_parallel: bool,
    },
}

impl Cli {
    /// Refuses `--cache` where nothing could be kept.
    fn check_cache(&self) -> Result<()> {
        let (options, why) = match self {
            Self::Romania(Command { options, .. }) | Self::Grid(Command { options, .. })
                if !options.prepare =>
            {
                (options, " without --prepare: nothing else here takes time to make")
            }
            Self::Graph(Command { arguments, options })
                if !options.prepare && arguments.file.as_os_str() == "-" =>
            {
                (options, " without --prepare: standard input is read each time")
            }
            Self::Tiles(Command { options, .. }) if !tiles::may_use_patterns(options) => {
                (options, ": this search uses no pattern database")
            }
            Self::Checkers(Command { arguments, options }) if !arguments.optimal => {
                (options, " without --optimal: only the proof builds tables")
            }
            Self::RushHour(Command { options, .. }) | Self::Program(Command { options, .. }) => {
                (options, ": this problem has no import, preparation or pattern database to keep")
            }
            _ => return Ok(()),
        };
        ensure!(options.cache.is_none(), "--cache cannot apply{why}");
        Ok(())
    }

    pub fn run(&self) -> Result<Exit> {
        self.check_cache()?;
        match self {
            Self::Romania(command) => command.run(romania::run, Kind::Map),
            Self::Graph(command) => command.run(graph::run, Kind::Map),
            Self::Grid(command) => command.run(grid::run, Kind::Map),
            Self::Route(command) => command.run(route::run, Kind::Map),
            Self::Checkers(command) => {
                command.run(checkers::run, Kind::Puzzle { is_parallel: command.arguments.optimal })
            }
            Self::Tiles(command) => {
                let is_parallel = tiles::uses_own_solver(&command.options);
                command.run(tiles::run, Kind::Puzzle { is_parallel })
            }
            Self::RushHour(command) => {
                command.run(rush_hour::run, Kind::Puzzle { is_parallel: false })
            }
            Self::Program(command) => {
                command.run(program::run, Kind::Puzzle { is_parallel: false })
            }
            Self::Completions { shell } => {
                // The generator would panic on a closed pipe.
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Self::command(), "search", &mut script);
                is_read(std::io::stdout().write_all(&script)).map(|_| Exit::Success)
            }
        }
    }
}

// A problem's own arguments, then those of all problems. A doc comment would show in `--help`.
#[derive(Debug, clap::Args)]
pub struct Command<A: clap::Args> {
    #[command(flatten)]
    arguments: A,
    #[command(flatten)]
    options: Options,
}

impl<A: clap::Args + Debug> Command<A> {
    fn run(&self, run: fn(&A, &Options) -> Result<Exit>, kind: Kind) -> Result<Exit> {
        let Self { arguments, options } = self;
        ensure!(
            !options.prepare || kind == Kind::Map,
            "--prepare cannot apply: it is for grids, graphs and roads, and a puzzle's solver \
             builds what it needs"
        );
        ensure!(
            options.matrix.is_none() || kind == Kind::Map,
            "--matrix cannot apply: it is for grids, graphs and roads"
        );
        ensure!(
            options.threads.is_none()
                || options.batch.is_some()
                || options.matrix.is_some()
                || options.is_distributed()
                || kind == Kind::Puzzle { is_parallel: true },
            "--threads cannot apply without --batch: this search runs on one thread; -a astar and -a ucs can share theirs"
        );
        options.check()?;
        options.note_input(arguments);
        run(arguments, options)
    }
}
