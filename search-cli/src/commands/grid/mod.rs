//! `search grid`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use search_core::{Cost, CostTable, Fixed, Heuristic, Problem};
use search_problems::draw::{Algorithm, Number, Report, RunError, Stated, View};
use search_problems::grid::{
    Cell, CellChange, ChangingScenario, Direction, GridPath, GridProblem, Legend, Map, Metric,
    Moves, PreparedGrid, Query, StatedLength, every_cell, parse_queries, turning_points,
};
use search_problems::input::{self, InputError};

use super::changing::{self, Changing};
use super::inputs::{check_inputs, refuse_in_batch};
use super::{obstacles, travel};
use crate::args::{JPS, Named, Options};
use crate::driver::{Driver, Heuristics, Job, Solved, SolvedOf, Subject};
use crate::output::Exit;
use crate::session::{self, Prepared, Queries, cache, prepare};

pub const METRICS: [Named<Metric>; 4] = [
    ("octile", Metric::Octile),
    ("manhattan", Metric::Manhattan),
    ("euclidean", Metric::Euclidean),
    ("chebyshev", Metric::Chebyshev),
];

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A Moving AI .map, a matrix of numbers, or a drawing: # wall, . free, S start, G goal
    /// [default: the lecture grid]
    map: Option<PathBuf>,
    /// The start, as column and row from 0 at the top left, or its symbol; repeat it for several
    #[arg(long, value_name = "X,Y|SYMBOL", allow_hyphen_values = true)]
    from: Vec<String>,
    /// The goal; repeat it for several
    #[arg(long, value_name = "X,Y|SYMBOL", allow_hyphen_values = true)]
    to: Vec<String>,
    /// The moves from a cell [default: 8 on a Moving AI map, otherwise 4]
    #[arg(long, value_name = "COUNT")]
    moves: Option<MoveCount>,
    /// Allow a diagonal if one of the two cells beside it is free
    #[arg(long)]
    cut_corners: bool,
    /// The symbols of walls, or in a matrix their numbers; all others are then free
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    walls: Option<String>,
    /// The cost of entering the cells drawn as CHAR; repeat it for several. With `digits`, each
    /// digit is its own cost
    #[arg(long, value_name = "CHAR=COST", value_parser = terrain, allow_hyphen_values = true)]
    terrain: Vec<Terrain>,
    /// List only the ends of a path and the cells where it turns
    #[arg(long)]
    turning_points: bool,
    /// Travel, and plan again as cells change: a table step,x,y,symbol
    #[arg(long, value_name = "FILE")]
    changes: Option<PathBuf>,
    /// Travel in an unknown map, seeing R cells along each axis
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    sense: Option<u16>,
    /// Keep clear of moving obstacles: a line X,Y X,Y … for each, from tick 0
    #[arg(long, value_name = "FILE")]
    obstacles: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum MoveCount {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
}

#[derive(Clone, Copy, Debug)]
enum Terrain {
    Priced((char, f64)),
    Digits,
}

fn terrain(text: &str) -> Result<Terrain, &'static str> {
    if text == "digits" {
        return Ok(Terrain::Digits);
    }
    let parse = |(symbol, cost): (&str, &str)| symbol.parse().ok().zip(cost.trim().parse().ok());
    text.rsplit_once('=')
        .and_then(parse)
        .map(Terrain::Priced)
        .ok_or("expected one character and its cost, such as r=0.5, or `digits`")
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Exit> {
    let Arguments { ref from, ref to, turning_points, .. } = *arguments;
    ensure!(
        !turning_points || options.prints_paths(),
        "--turning-points cannot apply: these options print no path"
    );
    refuse_in_batch(options, !from.is_empty() || !to.is_empty(), "--from and --to")?;
    let files = [&arguments.map, &arguments.changes, &arguments.obstacles];
    check_inputs(options, &files.map(Option::as_deref))?;
    let is_travel = arguments.check_motion(options)?;
    // Standard input can be read only once.
    let own_map = |text: &str| match arguments.map.is_none() && ChangingScenario::is_one(text) {
        true => ChangingScenario::parse(text).map(Ok),
        false => Ok(Err(text.to_owned())),
    };
    let batch = options.batch.as_ref().map(|file| input::load(file, own_map)).transpose()?;
    let (mut map, changes) = load(arguments)?;
    if let Some(Ok(scenario)) = &batch {
        map = scenario.map.clone();
    }
    set_moves(&mut map, arguments)?;
    let map = &map;
    let mut metrics = METRICS;
    if map.grid.moves() == Moves::Four {
        metrics.swap(0, 1);
    }
    let heuristics = Heuristics::new(options, &metrics)?;
    let prepare = || {
        prepare(options, |limits, report| {
            PreparedGrid::cached(&map.grid, &cache(options), limits, report)
        })
    };
    let solve = |map: &Map,
                 [from, to]: [&[Cell]; 2],
                 stated,
                 prepared: Preparation,
                 driver: &mut Driver| {
        let problem = map.grid.problem(from.iter().copied(), to.iter().copied())?;
        driver.solve(heuristics, |metric, _| Walk {
            map,
            problem: problem.clone(),
            metric,
            turning_points,
            prepared,
            stated,
        })
    };
    if let Some(file) = &options.matrix {
        let cells = input::load(file, |text| map.parse_cells(text))?;
        let names =
            cells.iter().map(|&cell| map.coordinates(cell)).map(|[x, y]| format!("{x},{y}"));
        let (prepared, problem, ends) = (prepare()?, map.grid.problem([], [])?, [&*cells; 2]);
        return session::matrix(
            options,
            &Vec::from_iter(names),
            Cost::to_f64,
            |limits, threads| match prepared.transpose()? {
                Some(prepared) => prepared.table(&problem, ends, limits, threads),
                None => CostTable::new(&problem, ends, limits, threads),
            },
        );
    }
    if let Some((file, batch)) = options.batch.as_ref().zip(batch) {
        let options = &Options { more_keys: &["stated_cost", "matches_stated"], ..options.clone() };
        let solve = |map: &Map, query: &Query, prepared: Preparation, driver: &mut Driver| {
            solve(map, [&[query.start], &[query.goal]], query.stated, prepared, driver)
        };
        return match batch {
            Ok(scenario) => {
                changing::answer(file, &scenario, map, options, &|map, query, it, driver| {
                    solve(map, query, Preparation::Changing(it), driver)
                })
            }
            Err(text) => {
                let queries =
                    Queries::new(file, parse_queries(&text, map).map_err(|it| it.in_file(file))?)?;
                let prepared = Preparation::Fixed(prepare()?);
                queries.answer(options, |query, driver| solve(map, query, prepared, driver))
            }
        };
    }
    let from = ends(map, from, &map.starts, "start").context("--from")?;
    let to = ends(map, to, &map.goals, "goal").context("--to")?;
    if let Some(file) = &arguments.obstacles {
        return obstacles::run(map, [&from, &to], file, options);
    } else if is_travel {
        let news = (&*changes, arguments.sense);
        return travel::on_grid(map, [&from, &to], news, heuristics.chosen, options);
    }
    let prepared = prepare()?;
    session::answer(options, &|driver| {
        solve(map, [&from, &to], None, Preparation::Fixed(prepared), driver)
    })
}

impl Arguments {
    /// Refuses what cannot go with a world that changes, and says whether there is a traveller.
    fn check_motion(&self, options: &Options) -> Result<bool> {
        let travel = self.changes.as_ref().map(|_| "--changes").or(self.sense.map(|_| "--sense"));
        let obstacles = self.obstacles.as_ref().map(|_| "--obstacles");
        let Some(option) = travel.or(obstacles) else { return Ok(false) };
        ensure!(
            !self.turning_points,
            "--turning-points cannot apply with {option}: every step counts"
        );
        ensure!(
            travel.and(obstacles).is_none(),
            "--obstacles cannot apply with {option}: one plan passes them, on a map that is known"
        );
        travel.map_or_else(|| options.check_obstacles(), |option| options.check_travel(option))?;
        Ok(travel.is_some())
    }
}

/// The symbol that names an end, unless it is given as X,Y.
fn symbol(end: &str) -> Option<char> {
    end.parse().ok()
}

fn legend(Arguments { from, to, walls, terrain, .. }: &Arguments) -> Legend {
    let [starts, goals] = [from, to].map(|ends| ends.iter().filter_map(|it| symbol(it)).collect());
    let mut legend = Legend { walls: walls.clone(), starts, goals, ..Legend::default() };
    for &kind in terrain {
        match kind {
            Terrain::Priced(priced) => legend.terrain.push(priced),
            Terrain::Digits => legend.digits_are_prices = true,
        }
    }
    legend
}

fn load(arguments: &Arguments) -> Result<(Map, Vec<CellChange>)> {
    let (Arguments { map, terrain, .. }, legend) = (arguments, legend(arguments));
    let parse = |text: &str| Map::parse_with(text, &legend);
    ensure!(
        map.is_some() || terrain.is_empty(),
        "--terrain cannot apply: the lecture grid has no terrain; draw a map of your own"
    );
    ensure!(
        map.is_some() || legend == Legend::default(),
        "--walls and symbols for ends cannot apply: the lecture grid has no symbols; give ends as X,Y"
    );
    let mut map =
        map.as_ref().map_or_else(|| Ok(Map::lecture()), |file| input::load(file, parse))?;
    let load_changes = |file| input::load(file, |text| map.parse_changes(text));
    let changes = arguments.changes.as_ref().map(load_changes).transpose()?.unwrap_or_default();
    if let Some((symbol, file)) = map.unused_terrain.first().zip(arguments.map.as_ref()) {
        let cause = format!("--terrain cannot apply: no cell is {symbol:?}");
        return Err(InputError::new(cause).in_file(file).into());
    }
    Ok((map, changes))
}

fn set_moves(map: &mut Map, Arguments { moves, cut_corners, .. }: &Arguments) -> Result<()> {
    let mut moves = match moves {
        Some(MoveCount::Four) => Moves::Four,
        Some(MoveCount::Eight) => Moves::Eight,
        None => map.grid.moves(),
    };
    if *cut_corners {
        ensure!(
            moves == Moves::Eight,
            "--cut-corners cannot apply: with 4 moves there are no diagonals; use --moves 8"
        );
        moves = Moves::EightCuttingCorners;
    }
    if moves != map.grid.moves() {
        map.grid.set_moves(moves);
    }
    Ok(())
}

/// The cells that the user gave, or else those that the map marks.
fn ends(map: &Map, given: &[String], marked: &[Cell], what: &str) -> Result<Vec<Cell>> {
    if given.is_empty() {
        ensure!(!marked.is_empty(), "the map marks no {what}, so give one as X,Y or by its symbol");
        return Ok(marked.to_vec());
    }
    let (symbols, cells): (Vec<_>, Vec<_>) = given.iter().partition(|end| symbol(end).is_some());
    let marked = if symbols.is_empty() { &[] } else { marked };
    let cells = cells.into_iter().map(|text| Ok(map.parse_cell(text)?));
    marked.iter().copied().map(Ok).chain(cells).collect()
}

/// What `--prepare` has made, if it was given.
#[derive(Clone, Copy)]
enum Preparation<'a> {
    Fixed(Option<Prepared<PreparedGrid>>),
    Changing(Option<Changing<'a>>),
}

struct Walk<'a> {
    map: &'a Map,
    problem: GridProblem<'a>,
    metric: Option<Named<Metric>>,
    turning_points: bool,
    prepared: Preparation<'a>,
    /// What a scenario says of the query.
    stated: Option<StatedLength>,
}

impl Subject for Walk<'_> {
    type State = Cell;
    type Action = Direction;
    type Cost = Fixed;

    fn problem(&self) -> &impl Problem<State = Cell, Action = Direction, Cost = Fixed> {
        &self.problem
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<Cell, Direction, Fixed>>> {
        self.metric.map(|(name, metric)| (name, self.problem.distance(metric)))
    }

    fn view(&self) -> impl View<Cell, Direction> {
        self.map.view(&self.problem)
    }

    fn default_algorithm(&self, options: &Options, is_recorded: bool) -> Algorithm {
        let is_exact = self.map.grid.allows_jumps() && !options.needs_every_move();
        if is_exact && !is_recorded { JPS } else { Algorithm::ASTAR }
    }

    fn solve(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        let problem = &self.problem;
        match self.prepared {
            Preparation::Fixed(Some(prepared)) => {
                return Ok(job
                    .run_prepared(problem, prepared, PreparedGrid::router)?
                    .spelled_out(every_cell));
            }
            Preparation::Changing(Some(Ok(prepared))) => {
                return Ok(Solved::new(job.unobserved(problem).run(prepared)?, None)
                    .spelled_out(every_cell));
            }
            Preparation::Changing(Some(Err(reason))) => return Ok(Solved::stopped(reason)),
            _ => {}
        }
        match job.method.algorithm {
            JPS => {
                let why = "it needs --moves 8 and a grid without terrain; try -a astar";
                let jumps = problem
                    .clone()
                    .jumps()
                    .or(Err(RunError::Inapplicable { algorithm: JPS, why }))?;
                Ok(job.run_best_first(self, &jumps)?.spelled_out(every_cell))
            }
            Algorithm::BIDIRECTIONAL => {
                let backward = self.metric.map(|(_, metric)| problem.backward_distance(metric));
                job.run_both_ways(self, problem, backward)
            }
            _ if job.is_best_first() => job.run_best_first(self, problem),
            _ => job.run(self),
        }
    }

    fn abridged(&self, path: &GridPath) -> Option<GridPath> {
        self.turning_points.then(|| turning_points(path))
    }

    fn amend(&self, report: &mut Report, _: &[GridPath], _: &Options) {
        // The depth of a jump point search is not the number of moves.
        report.depth.take_if(|_| report.method.algorithm == JPS);
        let cost = report.solution().map(|path| path.cost.0);
        let stated = self.stated.filter(|_| !report.is_stopped());
        report.stated =
            stated.map(|it| Stated { cost: it.length.map(Number), is_met: it.matches(cost) });
    }
}
