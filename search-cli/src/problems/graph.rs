//! `search graph`, and a trip on any graph.

use std::cell::OnceCell;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use search_core::{Cost, Heuristic, Problem};
use search_problems::graph::{
    AnyGraph, ArcId, CheckedEstimates, Coordinates, Direction, Estimates, Graph, GraphProblem,
    Node, StraightLine, Towards, parse_queries,
};
use search_problems::hierarchy::Hierarchy;
use search_problems::input::{self, InputError};

use super::{Queries, check_inputs, refuse_in_batch, scenes};
use crate::args::{Algorithm, Options};
use crate::draw::scene::Scene;
use crate::driver::{Driver, Heuristics, Job, Named, Solved, Subject};
use crate::prepare::{Prepared, prepare};
use crate::report::{Answer, Label, Number};
use crate::{Exit, session};

pub const HEURISTICS: [Named<()>; 2] = [("estimates", ()), ("euclidean", ())];

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// An edge table from,to or from,to,cost, or a DIMACS .gr file
    file: PathBuf,
    /// The start; repeat it for several
    #[arg(long, value_name = "NODE", required_unless_present = "batch")]
    #[arg(allow_negative_numbers = true)]
    from: Vec<String>,
    /// The goal; repeat it for several
    #[arg(long, value_name = "NODE", required_unless_present = "batch")]
    #[arg(allow_negative_numbers = true)]
    to: Vec<String>,
    /// Let every edge run both ways
    #[arg(long)]
    undirected: bool,
    /// A table node,h for the heuristic `estimates`
    #[arg(long, value_name = "FILE")]
    estimates: Option<PathBuf>,
    /// A DIMACS .co file for the heuristic `euclidean`
    #[arg(long, value_name = "FILE")]
    coordinates: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Exit> {
    let Arguments { file, undirected, estimates, coordinates, .. } = arguments;
    check_inputs(options, &[Some(file), estimates.as_deref(), coordinates.as_deref()])?;
    let needs_no_choice = options.prepare
        || options.algorithm.is_some_and(|named| options.compare || !options.is_guided(named));
    ensure!(
        needs_no_choice
            || estimates.is_none()
            || coordinates.is_none()
            || options.heuristic.is_some(),
        "--estimates and --coordinates each give a heuristic; choose one with --heuristic \
         estimates or --heuristic euclidean"
    );
    let direction = if *undirected { Direction::Undirected } else { Direction::Directed };
    let mut graph = input::load(file, |text| AnyGraph::parse(text, direction))?;
    let load_estimates = |file| input::load(file, |text| graph.parse_estimates(text));
    let estimates = estimates.as_ref().map(load_estimates).transpose()?;
    match &graph {
        AnyGraph::Exact(graph) => run_on(graph, estimates, arguments, options),
        AnyGraph::Float(graph) => run_on(graph, estimates, arguments, options),
    }
}

fn run_on<C: Cost>(
    graph: &Graph<C>,
    estimates: Option<Vec<f64>>,
    arguments: &Arguments,
    options: &Options,
) -> Result<Exit> {
    let table = estimates.map(|values| Estimates::unscaled(graph, &values));
    let fit = |text: &str| {
        let coordinates = Coordinates::parse(text)?;
        Ok((StraightLine::new(graph, &coordinates)?, options.is_drawn().then_some(coordinates)))
    };
    let fitted = arguments.coordinates.as_ref().map(|file| input::load(file, fit)).transpose()?;
    let (line, coordinates) = fitted.unzip();
    let coordinates = coordinates.as_ref().and_then(Option::as_ref);
    let sources = [table.as_ref().map(Source::Table), line.as_ref().map(Source::Line)];
    let offered = HEURISTICS.iter().zip(sources).filter_map(|(&(name, ()), it)| Some((name, it?)));
    let heuristics = Heuristics::new(options, &Vec::from_iter(offered))?;
    answer(
        graph,
        options,
        [&arguments.from, &arguments.to],
        &|name| graph.node(name),
        &|[from, to], hierarchy, driver| {
            driver.solve(&heuristics, |source| Trip {
                coordinates,
                hierarchy,
                ..Trip::new(graph, from, to, source)
            })
        },
    )
}

/// Answers a query from its starts and goals, and the graph's hierarchy if it was asked for.
type Solve<'s, 'a, C> = &'s (
        dyn Fn([&[Node]; 2], Option<Prepared<Hierarchy<C>>>, &mut Driver) -> Result<Answer<'a>>
            + Sync
    );

/// Answers the batch, or else the query between the nodes with these names.
pub fn answer<C: Cost>(
    graph: &Graph<C>,
    options: &Options,
    [from, to]: [&[String]; 2],
    find: &dyn Fn(&str) -> Result<Node, InputError>,
    solve: Solve<C>,
) -> Result<Exit> {
    refuse_in_batch(options, !from.is_empty() || !to.is_empty(), "--from and --to")?;
    let prepare = || prepare(options, |limits, report| Hierarchy::prepare(graph, limits, report));
    if let Some(file) = &options.batch {
        let queries = Queries::load(file, |text| Ok(parse_queries(text, find)))?;
        let hierarchy = prepare()?;
        return queries.answer(options, |query, driver| {
            solve([&[query.from], &[query.to]], hierarchy, driver)
        });
    }
    let find_all = |names: &[String]| names.iter().map(|name| find(name)).collect::<Result<_, _>>();
    let (from, to): (Vec<_>, Vec<_>) = (find_all(from)?, find_all(to)?);
    let hierarchy = prepare()?;
    session::answer(options, |driver| solve([&from, &to], hierarchy, driver))
}

/// Where estimates come from, whatever the goals.
#[derive(Clone, Copy)]
pub enum Source<'e, C: Cost> {
    Table(&'e Estimates<'e, C>),
    Line(&'e StraightLine<C>),
}

/// The estimates for one query.
#[derive(Clone)]
enum Estimate<'e, C> {
    Table(CheckedEstimates<'e, C>),
    Line(Towards<'e, C>),
}

impl<C: Cost> Heuristic<Node, ArcId, C> for Estimate<'_, C> {
    #[inline]
    fn estimate(&self, node: &Node) -> C {
        match self {
            Self::Table(table) => table.estimate(node),
            Self::Line(line) => line.estimate(node),
        }
    }

    fn is_admissible(&self) -> bool {
        match self {
            Self::Table(table) => table.is_admissible(),
            Self::Line(line) => line.is_admissible(),
        }
    }
}

pub struct Trip<'a, 'e, C: Cost> {
    problem: GraphProblem<'a, C>,
    source: Option<Named<Source<'e, C>>>,
    /// Checking a table can take a search of the whole graph, so it is done once, if at all.
    estimate: OnceCell<Estimate<'e, C>>,
    /// Estimates of the cost from a start, on a graph whose edges all run both ways.
    pub from_starts: Option<&'e Estimates<'e, C>>,
    /// Where to draw the nodes.
    pub coordinates: Option<&'e Coordinates>,
    pub hierarchy: Option<Prepared<Hierarchy<C>>>,
}

impl<'a, 'e, C: Cost> Trip<'a, 'e, C> {
    pub fn new(
        graph: &'a Graph<C>,
        from: &[Node],
        to: &[Node],
        source: Option<Named<Source<'e, C>>>,
    ) -> Self {
        let problem = graph.problem(from.iter().copied(), to.iter().copied());
        Self {
            problem,
            source,
            estimate: OnceCell::new(),
            from_starts: None,
            coordinates: None,
            hierarchy: None,
        }
    }
}

impl<'a, C: Cost> Subject<'a> for Trip<'a, '_, C> {
    type State = Node;
    type Action = ArcId;
    type Cost = C;

    fn problem(&self) -> impl Problem<State = Node, Action = ArcId, Cost = C> {
        self.problem.clone()
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<Node, ArcId, C>>> {
        let (name, source) = self.source?;
        let estimate = self.estimate.get_or_init(|| match source {
            Source::Table(table) => Estimate::Table(table.checked(&self.problem)),
            Source::Line(line) => {
                Estimate::Line(line.towards(self.problem.goals().iter().copied()))
            }
        });
        Some((name, estimate.clone()))
    }

    fn state(&self, &node: &Node) -> Label<'a> {
        Label::Name(self.problem.graph().name(node))
    }

    fn action(&self, &arc: &ArcId) -> Label<'a> {
        self.state(&self.problem.graph().arc(arc).1)
    }

    fn scene(&self, searched: &mut dyn Iterator<Item = &Node>) -> Scene<'a> {
        Scene::Network(scenes::network::scene(&self.problem, self.coordinates, searched))
    }

    fn default_algorithm(&self, _: &Options) -> Algorithm {
        match self.heuristic() {
            Some((_, heuristic)) if heuristic.is_admissible() => Algorithm::Astar,
            _ => Algorithm::Ucs,
        }
    }

    fn solve(&self, job: &mut Job<Node, ArcId, C>) -> Result<Solved<'a, Self>> {
        if let Some(hierarchy) = self.hierarchy {
            let free = |node| (node, C::ZERO);
            let sources = Vec::from_iter(self.problem.starts().into_iter().map(free));
            let targets = Vec::from_iter(self.problem.goals().iter().copied().map(free));
            return Ok(job.run_prepared(hierarchy, Hierarchy::router, |router, limits| {
                router.route_between(&sources, &targets, limits)
            })?);
        }
        if job.algorithm != Algorithm::Bidirectional {
            return job.run(self);
        }
        let (graph, starts) = (self.problem.graph(), || self.problem.starts());
        let backward = self.source.and_then(|(_, source)| match source {
            Source::Line(line) => Some(Estimate::Line(line.towards(starts()))),
            Source::Table(_) => {
                let way_back = graph.problem(self.problem.goals().iter().copied(), starts());
                Some(Estimate::Table(self.from_starts?.checked(&way_back)))
            }
        });
        job.run_both_ways(self, self.problem.clone(), backward)
    }

    fn number(&self, units: f64) -> Number {
        Number(units / self.problem.graph().scale())
    }
}
