//! `search romania`.

use anyhow::Result;
use search_core::Heuristic;
use search_problems::graph::{Coordinates, Estimates};
use search_problems::romania::{self, ARAD, BUCHAREST};

use super::graph::{Source, Trip, answer};
use crate::Exit;
use crate::args::{Algorithm, Options};
use crate::driver::{Heuristics, Named};

pub const HEURISTICS: [Named<()>; 1] = [("euclidean", ())];

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The start; repeat it for several [default: Arad]
    #[arg(long, value_name = "CITY")]
    from: Vec<String>,
    /// The goal; repeat it for several [default: Bucharest]
    #[arg(long, value_name = "CITY")]
    to: Vec<String>,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Exit> {
    let heuristics = Heuristics::new(options, &HEURISTICS)?;
    let positions = Coordinates(romania::map().nodes().map(romania::position).collect());
    let ends = [&*arguments.from, &arguments.to];
    answer(romania::map(), options, ends, &|[from, to], hierarchy, driver| {
        let from = if from.is_empty() { &[ARAD] } else { from };
        let to = if to.is_empty() { &[BUCHAREST] } else { to };
        let towards = |cities: &[_]| {
            let distances = romania::heuristic(cities.iter().copied());
            Estimates::new(romania::map(), |city| distances.estimate(&city))
        };
        let runs_backwards = options.compare || options.algorithm == Some(Algorithm::Bidirectional);
        let (table, from_starts) = (towards(to), runs_backwards.then(|| towards(from)));
        driver.solve(heuristics, |heuristic, limits| {
            let source = heuristic.map(|(name, ())| (name, Source::Table(&table)));
            let mut trip = Trip::new(romania::map(), from, to, source, limits);
            trip.from_starts = from_starts.as_ref();
            trip.coordinates = Some(&positions);
            trip.hierarchy = hierarchy;
            trip
        })
    })
}
