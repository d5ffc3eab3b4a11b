//! `search route`.

mod journey;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use search_problems::road::{self, Avoid, By, Network, Place, Planner, parse_queries};

use super::{Queries, check_inputs, refuse_in_batch};
use crate::args::Options;
use crate::driver::{Driver, Heuristics, Named};
use crate::report::route::{CREDIT, Units};
use crate::session::prepare::prepare;
use crate::{Exit, session};
use journey::Journey;

pub const HEURISTICS: [Named<()>; 1] = [("euclidean", ())];

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// An OpenStreetMap extract, as PBF or XML
    map: PathBuf,
    /// The start, in degrees; repeat it for several
    #[arg(long, value_name = "LAT,LON", required_unless_present = "batch")]
    #[arg(allow_hyphen_values = true)]
    from: Vec<Place>,
    /// The goal, in degrees; repeat it for several
    #[arg(long, value_name = "LAT,LON", required_unless_present = "batch")]
    #[arg(allow_hyphen_values = true)]
    to: Vec<Place>,
    /// What the best route has least of
    #[arg(long, value_name = "MEASURE", default_value = "time", ignore_case = true)]
    by: Measure,
    /// The roads that no route may use, with commas between
    #[arg(long, value_name = "KINDS", value_delimiter = ',', ignore_case = true)]
    avoid: Vec<Kind>,
    /// How distances are written [default: km]
    #[arg(long, ignore_case = true)]
    units: Option<Units>,
    /// Find up to N clearly different routes, the best included
    #[arg(long, value_name = "N")]
    alternatives: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Measure {
    Time,
    Distance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Kind {
    #[value(alias = "motorways")]
    Highways,
    Tolls,
    Ferries,
}

impl Arguments {
    fn check(&self, options: &Options) -> Result<()> {
        check_inputs(options, &[Some(&self.map)])?;
        refuse_in_batch(options, self.from.len() + self.to.len() > 0, "--from and --to")?;
        ensure!(
            self.units.is_none() || !(options.check_heuristic || options.compare && !options.json),
            "--units cannot apply: no route is shown, and costs are in seconds or metres"
        );
        self.alternatives.map_or(Ok(()), |_| options.check_alternatives())
    }

    fn preferences(&self) -> road::Options {
        let [highways, tolls, ferries] =
            [Kind::Highways, Kind::Tolls, Kind::Ferries].map(|kind| self.avoid.contains(&kind));
        let by = if self.by == Measure::Time { By::Time } else { By::Distance };
        road::Options { by, avoid: Avoid { highways, tolls, ferries } }
    }
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Exit> {
    let options = &Options { is_on_roads: true, ..options.clone() };
    arguments.check(options)?;
    let heuristics = Heuristics::new(options, &HEURISTICS)?;
    let parse = |text: &str| parse_queries(text, |from, to| Ok([from, to]));
    let queries = options.batch.as_ref().map(|file| Queries::load(file, parse)).transpose()?;

    // Both live as long as the program, so that each thread can keep a router that borrows them.
    let network = Box::leak(Box::new(Network::load(&arguments.map)?));
    let planner = Box::leak(Box::new(Planner::new(network, arguments.preferences())));
    // A bad end is reported before the wait for a preparation.
    if queries.is_none() {
        planner.trips(&arguments.from, &arguments.to)?;
    }
    let prepared = prepare(options, |limits, report| planner.prepare(limits, report))?;
    let planner = &*planner;

    let solve = |from: &[Place], to: &[Place], driver: &mut Driver| {
        let trips = planner.trips(from, to)?;
        driver.solve(heuristics, |heuristic, _| Journey {
            planner,
            trips: &trips,
            heuristic: heuristic.map(|(name, ())| name),
            unprepared: prepared.and_then(Result::err),
            alternatives: arguments.alternatives,
            units: arguments.units.unwrap_or(Units::Km),
        })
    };
    let exit = match queries {
        Some(queries) => {
            queries.answer(options, |&[from, to], driver| solve(&[from], &[to], driver))
        }
        None => session::answer(options, |driver| solve(&arguments.from, &arguments.to, driver)),
    }?;
    if !options.json {
        session::is_read(writeln!(io::stdout(), "\n{CREDIT}"))?;
    }
    Ok(exit)
}
