//! `search grid`.

mod arguments;
mod changing;
mod costs;
mod obstacles;
mod rules;
mod subjects;

use anyhow::{Context, Result, ensure};
use search_core::Reason;
use search_problems::grid::{
    Cell, ChangingScenario, Map, Metric, Moves, PreparedAnyAngle, PreparedGrid, Query,
    parse_queries,
};
use search_problems::input;

pub use self::arguments::Arguments;
use self::arguments::{ends, load, set_unit};
use self::subjects::{Preparation, Trip};
use super::travel;
use crate::args::{Named, Options};
use crate::driver::{Driver, Heuristics};
use crate::output::Exit;
use crate::session::{self, Queries, cache, prepare};

pub const METRICS: [Named<Metric>; 5] = [
    ("octile", Metric::Octile),
    ("manhattan", Metric::Manhattan),
    ("euclidean", Metric::Euclidean),
    ("chebyshev", Metric::Chebyshev),
    ("hexagonal", Metric::Hexagonal),
];

/// The metrics that suit the moves, the strongest first.
fn metrics(moves: Moves, is_any_angle: bool) -> Vec<Named<Metric>> {
    let suits = |&(_, metric): &Named<Metric>| match moves {
        _ if is_any_angle => metric == Metric::Euclidean,
        Moves::Six => matches!(metric, Metric::Hexagonal | Metric::Chebyshev),
        _ => metric != Metric::Hexagonal,
    };
    let mut metrics = Vec::from_iter(METRICS.into_iter().filter(suits));
    metrics.sort_by_key(|&(_, metric)| metric != moves.metric());
    metrics
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Exit> {
    arguments.check(options)?;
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
    set_unit(&mut map, arguments)?;
    let (map, grid, any_angle) = (&map, map.positions()?, arguments.any_angle());
    if any_angle.is_some() && grid.has_terrain() {
        let [.., problem, tree] = options.drawing_options();
        let others = [("--ends", arguments.ends.is_some()), ("--prepare", options.prepare)];
        let more = [
            &others[..],
            &[("--matrix", options.matrix.is_some()), rules::page_option(options), problem, tree],
        ]
        .concat();
        options.refuse_strategies(
            &more,
            " with --moves any over terrain, where a path is only smoothed",
        )?;
    }
    if let Some(cost) = arguments.turn_cost {
        grid.problem([], [])?.turns(cost).context("--turn-cost")?;
    }
    let metrics = metrics(grid.moves(), any_angle.is_some());
    let is_named = |(name, _): &Named<Metric>| {
        options.heuristic.as_ref().is_some_and(|wanted| name.eq_ignore_ascii_case(wanted))
    };
    if let Some((name, _)) = METRICS.into_iter().find(is_named) {
        ensure!(
            metrics.iter().any(is_named),
            "--heuristic {name} cannot apply: it measures other moves; try {}",
            metrics[0].0
        );
    }
    let heuristics = Heuristics::new(options, &metrics)?;
    let prepare = || -> Result<_> {
        let cache = &cache(options);
        Ok(match any_angle {
            Some(_) => prepare(options, |limits, report| {
                PreparedAnyAngle::cached(grid, cache, limits, report)
            })?
            .map(|it| it.map(Preparation::AnyAngle)),
            None => prepare(options, |limits, report| {
                PreparedGrid::cached(grid, cache, limits, report)
            })?
            .map(|it| it.map(Preparation::Fixed)),
        })
    };
    let solve = |map: &Map,
                 [from, to]: [&[Cell]; 2],
                 stated,
                 prepared: Option<Result<Preparation, Reason>>,
                 driver: &mut Driver| {
        let plain = map.positions()?.problem(from.iter().copied(), to.iter().copied())?;
        let Arguments { turning_points, fewest_turns, .. } = *arguments;
        // A closure cannot be generic over the problem.
        macro_rules! trip {
            ($problem:expr, $metric:expr) => {
                Trip {
                    map,
                    problem: $problem,
                    metric: $metric,
                    turning_points,
                    fewest_turns,
                    prepared,
                    stated,
                }
            };
        }
        match (any_angle, arguments.turn_cost) {
            (Some(_), _) if plain.grid().has_terrain() => trip!(plain, None).smooth(driver),
            (Some(ends), _) => {
                let problem = plain.any_angle(ends)?;
                driver.solve(heuristics, |metric, _| trip!(problem.clone(), metric))
            }
            (_, Some(cost)) => {
                let problem = plain.turns(cost)?;
                driver.solve(heuristics, |metric, _| trip!(problem.clone(), metric))
            }
            _ => driver.solve(heuristics, |metric, _| trip!(plain.clone(), metric)),
        }
    };
    if let Some(file) = &options.matrix {
        return costs::matrix(map, file, prepare, arguments, options);
    }
    if let Some((file, batch)) = options.batch.as_ref().zip(batch) {
        let options = &Options { more_keys: &["stated_cost", "matches_stated"], ..options.clone() };
        let solve = |map: &Map,
                     query: &Query,
                     prepared: Option<Result<Preparation, Reason>>,
                     driver: &mut Driver| {
            solve(map, [&[query.start], &[query.goal]], query.stated, prepared, driver)
        };
        return match batch {
            Ok(scenario) => {
                ensure!(
                    any_angle.is_none() || !options.prepare,
                    "--prepare cannot apply with --moves any on a map that changes: it would be of no use after the first patch"
                );
                changing::answer(file, &scenario, map, options, &solve)
            }
            Err(text) => {
                let queries =
                    Queries::new(file, parse_queries(&text, map).map_err(|it| it.in_file(file))?)?;
                let prepared = prepare()?;
                queries.answer(options, |query, driver| solve(map, query, prepared, driver))
            }
        };
    }
    let to = || ends(map, &arguments.to, &map.goals, "goal").context("--to");
    if arguments.flow {
        return costs::flow(map, &to()?, options);
    }
    let (from, to) = (ends(map, &arguments.from, &map.starts, "start").context("--from")?, to()?);
    if let Some(file) = &arguments.obstacles {
        return obstacles::run(map, [&from, &to], file, options);
    } else if arguments.traveller().is_some() {
        let news = (&*changes, arguments.sense);
        return travel::on_grid(
            map,
            [&from, &to],
            news,
            (heuristics.chosen, arguments.turn_cost),
            options,
        );
    }
    let prepared = prepare()?;
    session::answer(options, &|driver| solve(map, [&from, &to], None, prepared, driver))
}
