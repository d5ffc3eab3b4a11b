//! `search grid`.

mod arguments;
mod changing;
mod costs;
mod obstacles;
mod rules;
mod subjects;
mod travel;

use anyhow::{Context, Result, ensure};
use search_problems::grid::{
    ChangingScenario, Metric, Moves, PreparedAnyAngle, PreparedGrid, parse_queries,
};
use search_problems::input;

pub use self::arguments::Arguments;
use self::arguments::{ends, load, set_unit};
use self::subjects::{Preparation, Query};
use crate::args::{Named, Options};
use crate::driver::Heuristics;
use crate::output::Exit;
use crate::session::{self, Queries, prepare};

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
        let why = " with --moves any over terrain, where a path is only smoothed";
        rules::refuse_searches(options, "--ends --prepare --matrix --draw-problem", why)?;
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
    let more_keys: &[_] = if batch.is_some() { &["stated_cost", "matches_stated"] } else { &[] };
    let options = &Options { more_keys, ..options.clone() };
    let prepare = || match any_angle {
        Some(_) => prepare(options, |cache, limits, report| {
            PreparedAnyAngle::cached(grid, cache, limits, report)
        })
        .map(|it| it.map(Preparation::AnyAngle)),
        None => prepare(options, |cache, limits, report| {
            PreparedGrid::cached(grid, cache, limits, report)
        })
        .map(|it| it.map(Preparation::Fixed)),
    };
    if let Some(file) = &options.matrix {
        return costs::matrix(map, file, prepare, arguments, options);
    }
    if let Some((file, batch)) = options.batch.as_ref().zip(batch) {
        let solve: changing::Solve = &|map, line, prepared, driver| {
            let query = Query { map, arguments, prepared, stated: line.stated };
            query.solve([&[line.start], &[line.goal]], heuristics, driver)
        };
        return match batch {
            Ok(scenario) => {
                ensure!(
                    any_angle.is_none() || !options.prepare,
                    "--prepare cannot apply with --moves any on a map that changes: it would be of no use after the first patch"
                );
                changing::answer(file, &scenario, map, options, solve)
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
        return travel::run(map, [&from, &to], &changes, heuristics.chosen, arguments, options);
    }
    let query = Query { map, arguments, prepared: prepare()?, stated: None };
    session::answer(options, &|driver| query.solve([&from, &to], heuristics, driver))
}
