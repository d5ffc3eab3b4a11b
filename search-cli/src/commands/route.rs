//! `search route`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use search_core::{Heuristic, Outcome, Problem, Reason, Recording, Status};
use search_problems::cache::Cache;
use search_problems::draw::{self, Algorithm, CREDIT, Listing, Names, Report, Routes, View};
use search_problems::input;
use search_problems::road::{
    self, Alternatives, Avoid, By, Closure, Drive, LoadError, Network, Place, Planner, Speed,
    TableError, Trips, TripsPath, TripsState as State, parse_places, parse_queries, parse_traffic,
};

use super::inputs::{check_inputs, refuse_in_batch};
use crate::args::{Named, Options};
use crate::driver::{Driver, Heuristics, Job, Solved, SolvedOf, Subject};
use crate::output::files::Format;
use crate::output::{Exit, header, message, print, write_line};
use crate::session::{self, Queries, cache, prepare};
use crate::system::memory;

pub const HEURISTICS: [Named<()>; 1] = [("euclidean", ())];

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// An OpenStreetMap extract, as PBF or XML
    map: PathBuf,
    /// The start, in degrees; repeat it for several
    #[arg(long, value_name = "LAT,LON", required_unless_present_any = ["batch", "matrix"])]
    #[arg(allow_hyphen_values = true)]
    from: Vec<Place>,
    /// The goal, in degrees; repeat it for several
    #[arg(long, value_name = "LAT,LON", required_unless_present_any = ["batch", "matrix"])]
    #[arg(allow_hyphen_values = true)]
    to: Vec<Place>,
    /// What the best route has least of
    #[arg(long, value_name = "MEASURE", default_value = "time", ignore_case = true)]
    by: Measure,
    /// The roads that no route may use, with commas between
    #[arg(long, value_name = "KINDS", value_delimiter = ',', ignore_case = true)]
    avoid: Vec<Kind>,
    /// Close a way by its OpenStreetMap id, or the stretch of road nearest a place; repeat it for several
    #[arg(long, value_name = "WAY_ID|LAT,LON", allow_hyphen_values = true)]
    close: Vec<Closure>,
    /// Real speeds, as rows from_node,to_node,km/h between neighbouring OpenStreetMap nodes; 0 closes
    #[arg(long, value_name = "FILE")]
    traffic: Option<PathBuf>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Units {
    /// Kilometres and metres
    Km,
    /// Miles and feet
    #[value(alias = "mi")]
    Miles,
}

impl Arguments {
    fn check(&self, options: &Options) -> Result<()> {
        check_inputs(options, &[Some(&self.map), self.traffic.as_deref()])?;
        refuse_in_batch(options, self.from.len() + self.to.len() > 0, "--from and --to")?;
        ensure!(
            self.units.is_none()
                || !(options.check_heuristic
                    || options.csv
                    || options.matrix.is_some()
                    || options.is_compared() && options.batch.is_none() && !options.json),
            "--units cannot apply: no route is shown, and costs are in seconds or metres"
        );
        self.alternatives.map_or(Ok(()), |_| options.check_alternatives())
    }

    /// The planner lives as long as the program, so that each thread can keep a router that borrows it.
    fn load(
        &self,
        cache: &Cache,
        memory: usize,
    ) -> Result<&'static mut Planner<'static>, LoadError> {
        let network = Box::leak(Box::new(Network::cached(&self.map, cache, memory)?));
        let mut planner = Planner::cached(network, cache, self.preferences(), memory)?;
        if !self.close.is_empty() || self.traffic.is_some() {
            planner.allow_changes(memory)?;
        }
        Ok(Box::leak(Box::new(planner)))
    }

    fn apply_changes(&self, planner: &mut Planner, speeds: &[Speed]) -> Result<()> {
        planner.close(&self.close)?;
        let (unused, all) = (planner.set_speeds(speeds)?, speeds.len());
        if unused > 0 {
            let cause = "no road of the map, or against its direction";
            message("note", &format!("ignored {unused} of {all} rows of traffic, for {cause}"));
        }
        Ok(())
    }

    fn preferences(&self) -> road::Options {
        let [highways, tolls, ferries] =
            [Kind::Highways, Kind::Tolls, Kind::Ferries].map(|kind| self.avoid.contains(&kind));
        let by = if self.by == Measure::Time { By::Time } else { By::Distance };
        road::Options { by, avoid: Avoid { highways, tolls, ferries } }
    }
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Exit> {
    let options =
        &Options { is_on_roads: true, more_keys: &["meters", "seconds", "via"], ..options.clone() };
    arguments.check(options)?;
    let heuristics = Heuristics::new(options, &HEURISTICS)?;
    let parse = |text: &str| parse_queries(text, |from, to| Ok([from, to]));
    let queries = options.batch.as_ref().map(|file| Queries::load(file, parse)).transpose()?;
    let speeds =
        arguments.traffic.as_ref().map(|file| input::load(file, parse_traffic)).transpose()?;

    let memory = memory::limit(options.max_memory, 1, options.thread_count());
    let planner = match arguments.load(&cache(options), memory) {
        Err(LoadError::Memory(_)) => return stop_for_memory(options, memory),
        loaded => loaded?,
    };
    // The default limit is a share of what is free, which the map has lessened already.
    let max_memory = options.max_memory.map(|bytes| bytes.saturating_sub(planner.bytes()));
    let options = &Options { max_memory, ..options.clone() };
    // A bad end or closure is reported before the wait for a preparation. Nothing is closed yet, so
    // reopening only looks the roads up.
    planner.reopen(&arguments.close)?;
    let load_places =
        |file| input::load(file, |text| parse_places(text, |place| planner.snap(place)));
    let places = options.matrix.as_ref().map(load_places).transpose()?;
    if queries.is_none() && places.is_none() {
        planner.trips(&arguments.from, &arguments.to)?;
    }
    prepare(options, |cache, limits, report| planner.prepare_cached(cache, limits, report))?;
    // The changes come last, so that what the cache keeps does not depend on them.
    arguments.apply_changes(planner, &speeds.unwrap_or_default())?;
    let planner = &*planner;

    let solve = |from: &[Place], to: &[Place], driver: &mut Driver| {
        let trips = planner.trips(from, to)?;
        driver.solve(heuristics, |heuristic, _| Query {
            planner,
            trips: &trips,
            heuristic: heuristic.map(|(name, ())| name),
            arguments,
        })
    };
    let exit = match (queries, places) {
        (_, Some(places)) => matrix(options, planner, &places),
        (Some(queries), _) => {
            queries.answer(options, |&[from, to], driver| solve(&[from], &[to], driver))
        }
        _ => session::answer(options, &|driver| solve(&arguments.from, &arguments.to, driver)),
    }?;
    if !options.json && !options.csv {
        print(&format!("\n{CREDIT}"))?;
    }
    Ok(exit)
}

/// Prints the costs between `places`.
fn matrix(options: &Options, planner: &Planner, places: &[Place]) -> Result<Exit> {
    // A closure may have taken the only road near one.
    places.iter().try_for_each(|&place| planner.snap(place).map(drop))?;
    let names = Vec::from_iter(places.iter().map(Place::to_string));
    let unit = |cost| f64::from(cost) / planner.options().by.scale();
    session::matrix(options, &names, unit, |limits, threads| {
        planner.table([places; 2], limits, threads).map_err(|error| match error {
            TableError::Halt(halt) => halt,
            TableError::Input(error) => unreachable!("every place has a road, yet {error}"),
        })
    })
}

/// Ends a run whose map does not fit, before any query.
fn stop_for_memory(options: &Options, memory: usize) -> Result<Exit> {
    let limit = indicatif::HumanBytes(memory as u64);
    let advice = "raise --max-memory, or cut out a smaller region";
    message("note", &format!("the map does not fit the memory limit of {limit}; {advice}"));
    let outcome = Outcome::<(), (), u32>::new(Status::Stopped(Reason::Memory), None);
    let (view, method) = (Names(|_: &()| String::new()), Algorithm::BIDIRECTIONAL.into());
    let report = Report::new(&view, method, None, &outcome, Recording::default());
    let mut text = Vec::new();
    if options.json || options.csv {
        text.extend(header(options).bytes());
        write_line(&mut text, options, 1, Ok(&report))?;
    } else {
        text.extend(b"Stopped at the limit on memory, without a solution");
    }
    print(String::from_utf8(text)?.trim_end()).map(|_| Exit::Stopped)
}

struct Query<'t> {
    planner: &'static Planner<'static>,
    trips: &'t Trips<'static>,
    /// The name of the straight line, unless the heuristic is zero.
    heuristic: Option<&'static str>,
    arguments: &'t Arguments,
}

impl Query<'_> {
    fn routes(&self, paths: &[TripsPath]) -> Routes<'_> {
        let in_miles = self.arguments.units == Some(Units::Miles);
        Routes::new(
            self.planner,
            self.trips,
            paths,
            if in_miles { draw::Units::Miles } else { draw::Units::Km },
        )
    }

    /// Answers with the planner's own router, which alone knows the hierarchy and alternatives.
    fn solve_by_router(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        let (wanted, limits) = (self.arguments.alternatives, job.limits.clone());
        let router = job.keep(|| self.planner.router());
        let Alternatives { outcome, paths, stopped } =
            router.cheapest(self.trips, wanted.map_or(1, usize::from), &limits)?;
        let list = wanted.map(|_| (Listing::Alternatives, stopped.is_some(), stopped));
        let heuristic = self.heuristic.filter(|_| !job.options.prepare);
        Ok(Solved { listed: paths, list, ..Solved::new(outcome, heuristic) })
    }
}

/// Whether the options leave the choice of a search to the router.
fn leaves_search_to_router(options: &Options) -> bool {
    options.required_algorithm().is_none()
        && !options.needs_every_move()
        && options.draw_tree.is_none()
}

impl Subject for Query<'_> {
    type State = State;
    type Action = Drive;
    type Cost = u32;

    fn problem(&self) -> &impl Problem<State = State, Action = Drive, Cost = u32> {
        self.trips
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<State, Drive, u32>>> {
        Some((self.heuristic?, self.trips.heuristic()))
    }

    fn view(&self) -> impl View<State, Drive> {
        self.planner.view(self.trips)
    }

    fn default_algorithm(&self, options: &Options, _: bool) -> Algorithm {
        if leaves_search_to_router(options) { Algorithm::BIDIRECTIONAL } else { Algorithm::ASTAR }
    }

    fn solve(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        match job.method.algorithm {
            _ if leaves_search_to_router(job.options) || job.options.prepare => {
                self.solve_by_router(job)
            }
            Algorithm::BIDIRECTIONAL => {
                let backward = self.heuristic.map(|_| self.trips.backward_heuristic());
                job.run_both_ways(self, self.trips, backward)
            }
            _ => job.run(self),
        }
    }

    fn amend(&self, report: &mut Report, paths: &[TripsPath], _: &Options) {
        self.routes(paths).describe(report);
    }

    fn draw(&self, format: Format, report: &Report, paths: &[TripsPath]) -> String {
        match format {
            Format::Picture => self.routes(paths).picture(report),
            Format::Exercise => self.routes(paths).exercise(),
            Format::Page => self.routes(paths).page(report),
            Format::GeoJson => self.routes(paths).geojson(),
            Format::TreePicture | Format::TreeDot => format.draw(report),
        }
    }
}
