//! `search romania`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use search_core::Heuristic;
use search_problems::draw::Algorithm;
use search_problems::graph::{AnyGraph, Coordinates, Direction, Estimates};
use search_problems::input;
use search_problems::romania::{self, ARAD, BUCHAREST, Edition};

use super::graph::{Source, Trip, answer};
use super::inputs::{UNPREPARED, check_cache, check_inputs};
use super::travel::{Journey, nodes};
use crate::args::{Named, Options};
use crate::driver::Heuristics;
use crate::output::Exit;

pub const HEURISTICS: [Named<()>; 1] = [("euclidean", ())];

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The start; repeat it for several [default: Arad]
    #[arg(long, value_name = "CITY")]
    from: Vec<String>,
    /// The goal; repeat it for several [default: Bucharest]
    #[arg(long, value_name = "CITY")]
    to: Vec<String>,
    /// The book's edition: 1 has Fagaras 178 and Pitesti 98; 2 to 4 have 176 and 100, and Drobeta
    #[arg(long, value_name = "N", default_value_t = 1)]
    edition: u32,
    /// Travel, and plan again as roads change: a table step,from,to,cost, where a cost may be `closed`
    #[arg(long, value_name = "FILE")]
    changes: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Exit> {
    check_cache(options, options.prepare, UNPREPARED)?;
    let heuristics = Heuristics::new(options, &HEURISTICS)?;
    let edition = Edition::numbered(arguments.edition).context("--edition")?;
    let map = edition.map();
    let positions = Coordinates(map.nodes().map(romania::position).collect());
    let ends = [&*arguments.from, &arguments.to];
    if let Some(file) = &arguments.changes {
        options.check_travel("--changes")?;
        check_inputs(options, &[Some(file)])?;
        let mut graph = AnyGraph::Exact(map.clone());
        let changes = &input::load(file, |text| graph.parse_changes(text, Direction::Undirected))?;
        let or = |cities: Vec<_>, usual| if cities.is_empty() { vec![usual] } else { cities };
        let (from, to) = (or(nodes(map, ends[0])?, ARAD), or(nodes(map, ends[1])?, BUCHAREST));
        let distances = edition.heuristic(to.iter().copied());
        let estimate = |city| distances.estimate(&city) as f64;
        let estimate = heuristics.chosen.map(|(name, ())| (name, &estimate as _));
        let journey =
            Journey { ends: [&from, &to], changes, estimate, coordinates: Some(&positions) };
        return match &graph {
            AnyGraph::Exact(graph) => journey.on(graph, options),
            AnyGraph::Float(graph) => journey.on(graph, options),
        };
    }
    answer(map, options, ends, &|[from, to], hierarchy, driver| {
        let from = if from.is_empty() { &[ARAD] } else { from };
        let to = if to.is_empty() { &[BUCHAREST] } else { to };
        let towards = |cities: &[_]| {
            let distances = edition.heuristic(cities.iter().copied());
            Estimates::new(map, |city| distances.estimate(&city))
        };
        let runs_backwards =
            options.compare || options.algorithms.contains(&Algorithm::BIDIRECTIONAL);
        let (table, from_starts) = (towards(to), runs_backwards.then(|| towards(from)));
        driver.solve(heuristics, |heuristic, limits| {
            let source = heuristic.map(|(name, ())| (name, Source::Table(&table)));
            let mut trip = Trip::new(map, from, to, source, limits);
            trip.from_starts = from_starts.as_ref();
            trip.coordinates = Some(&positions);
            trip.hierarchy = hierarchy;
            trip
        })
    })
}
