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

use anyhow::Result;
use clap::parser::ValueSource::CommandLine;
use clap::{CommandFactory, FromArgMatches, Parser};

use crate::args::Options;
use crate::args::help::{examples, offer};
use crate::output::{Exit, is_read};

/// Solves grids, graphs, puzzles and road trips with A* and its family, and shows how.
#[derive(Parser)]
#[command(name = "search", version, max_term_width = 100, after_help = overview())]
enum Cli {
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

/// What a problem can make of `--prepare`, `--matrix` and `--threads`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Map,
    Puzzle,
    /// One query, as it is posed, can use several threads.
    ParallelPuzzle,
}

impl Kind {
    fn puzzle(is_parallel: bool) -> Self {
        if is_parallel { Self::ParallelPuzzle } else { Self::Puzzle }
    }
}

/// Does what the command line says.
pub fn run() -> Result<Exit> {
    let mut command = Cli::command();
    let matches = command.get_matches_mut();
    let (name, values) = matches.subcommand().expect("a subcommand is required");
    let all = command.find_subcommand(name).into_iter().flat_map(clap::Command::get_arguments);
    let given = all.filter(|it| values.value_source(it.get_id().as_str()) == Some(CommandLine));
    let given = given.filter_map(|it| Some(format!("--{}", it.get_long()?))).collect();
    match Cli::from_arg_matches(&matches)? {
        Cli::Romania(it) => it.run(given, Kind::Map, romania::run),
        Cli::Graph(it) => it.run(given, Kind::Map, graph::run),
        Cli::Grid(it) => it.run(given, Kind::Map, grid::run),
        Cli::Route(it) => it.run(given, Kind::Map, route::run),
        Cli::Checkers(it) => {
            let kind = Kind::puzzle(it.arguments.optimal);
            it.run(given, kind, checkers::run)
        }
        Cli::Tiles(it) => {
            let kind = Kind::puzzle(tiles::uses_own_solver(&it.options));
            it.run(given, kind, tiles::run)
        }
        Cli::RushHour(it) => it.run(given, Kind::Puzzle, rush_hour::run),
        Cli::Program(it) => it.run(given, Kind::Puzzle, program::run),
        Cli::Completions { shell } => {
            // The generator would panic on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "search", &mut script);
            is_read(std::io::stdout().write_all(&script)).map(|_| Exit::Success)
        }
    }
}

// A problem's own arguments, then those of all problems. A doc comment would show in `--help`.
#[derive(clap::Args)]
struct Command<A: clap::Args> {
    #[command(flatten)]
    arguments: A,
    #[command(flatten)]
    options: Options,
}

impl<A: clap::Args + Debug> Command<A> {
    fn run(
        self,
        given: Vec<String>,
        kind: Kind,
        run: fn(&A, &Options) -> Result<Exit>,
    ) -> Result<Exit> {
        let options = &Options { given, ..self.options };
        if kind != Kind::Map {
            let why = ": it is for grids, graphs and roads";
            options.refuse(
                &["--prepare"],
                &format!("{why}, and a puzzle's solver builds what it needs"),
            )?;
            options.refuse(&["--matrix"], why)?;
        }
        let has_many = options.batch.is_some() || options.matrix.is_some() || options.prepare;
        if !has_many && !options.is_distributed() && kind != Kind::ParallelPuzzle {
            let why = " without --batch: this search runs on one thread; -a astar and -a ucs can share theirs";
            options.refuse(&["--threads"], why)?;
        }
        options.check()?;
        options.note_input(&self.arguments);
        run(&self.arguments, options)
    }
}
