//! `search graph`, and a trip on any graph.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use search_core::{Bidirectional, Cost, CostTable, Heuristic, Limits, Problem};
use search_problems::cache::Storable;
use search_problems::draw::{Algorithm, Ending, GraphView, Report, View};
use search_problems::graph::{
    AnyGraph, ArcChange, ArcId, CheckedEstimates, Columns, CoordinateFile, Coordinates, Direction,
    Estimates, Graph, GraphProblem, Node, StraightLine, Towards,
};
use search_problems::hierarchy::Hierarchy;
use search_problems::input;

use super::inputs::{check_cache, check_inputs, refuse_in_batch};
use super::travel::{Journey, nodes};
use crate::args::{Named, Options};
use crate::driver::{Driver, EraseCost, Heuristics, Job, PathOf, Solved, SolvedOf, Subject};
use crate::output::Exit;
use crate::session::{self, Queries, cache, memory_limit, prepare};

pub const HEURISTICS: [Named<()>; 2] = [("estimates", ()), ("euclidean", ())];

const ONE_WAY: &str = "Edges run one way unless the file or --undirected says otherwise.";
pub const DOUBTFUL: &str = "The estimates may be too high; --check-heuristic says where.";
const UNUSED: &str =
    "The estimates may be too high, so they were not used; see --check-heuristic and -a astar.";

#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// An edge table from,to or from,to,cost, a DIMACS .gr file, or a Matrix Market .mtx file
    pub file: PathBuf,
    /// The start; repeat it for several
    #[arg(long, value_name = "NODE", required_unless_present_any = ["batch", "matrix"])]
    #[arg(allow_negative_numbers = true)]
    from: Vec<String>,
    /// The goal; repeat it for several
    #[arg(long, value_name = "NODE", required_unless_present_any = ["batch", "matrix"])]
    #[arg(allow_negative_numbers = true)]
    to: Vec<String>,
    /// Let every edge run both ways
    #[arg(long)]
    undirected: bool,
    /// What the table's header calls the columns; without COST every cost is 1
    #[arg(long, value_name = "FROM,TO[,COST]")]
    columns: Option<Columns>,
    /// A table node,h for the heuristic `estimates`
    #[arg(long, value_name = "FILE")]
    estimates: Option<PathBuf>,
    /// A table node,x,y or node,lat,lon, or a DIMACS .co file, for the heuristic `euclidean`
    #[arg(long, value_name = "FILE")]
    coordinates: Option<PathBuf>,
    /// Travel, and plan again as edges change: a table step,from,to,cost, where a cost may be `closed`
    #[arg(long, value_name = "FILE")]
    changes: Option<PathBuf>,
}

pub fn run(arguments: &Arguments, options: &Options) -> Result<Exit> {
    let Arguments { file, undirected, columns, estimates, coordinates, changes, .. } = arguments;
    let why = " without --prepare: standard input is read each time";
    check_cache(options, options.prepare || file.as_os_str() != "-", why)?;
    check_inputs(
        options,
        &[Some(file), estimates.as_deref(), coordinates.as_deref(), changes.as_deref()],
    )?;
    changes.iter().try_for_each(|_| options.check_travel("--changes"))?;
    ensure!(
        options.matrix.is_none() || estimates.is_none() && coordinates.is_none(),
        "--estimates and --coordinates cannot apply with --matrix, which uses no heuristic"
    );
    let is_open = |&named| options.compare || !options.is_guided(named);
    let needs_no_choice =
        options.prepare || !options.algorithms.is_empty() && options.algorithms.iter().all(is_open);
    ensure!(
        needs_no_choice
            || estimates.is_none()
            || coordinates.is_none()
            || options.heuristic.is_some(),
        "--estimates and --coordinates each give a heuristic; choose one with --heuristic \
         estimates or --heuristic euclidean"
    );
    let mut direction = if *undirected { Direction::Undirected } else { Direction::Directed };
    // The two files of a road graph are both large, so they are read side by side.
    let (graph, coordinates) = std::thread::scope(|scope| {
        let read = |file| scope.spawn(move || input::load(file, CoordinateFile::parse));
        let coordinates = coordinates.as_deref().map(read);
        let graph = match changes {
            None => AnyGraph::cached(file, &cache(options), direction, columns.as_ref()),
            // Changes run both ways if the file's edges do, which only its text says.
            Some(_) => input::load(file, |text| {
                direction = if *undirected { direction } else { Direction::of_file(text) };
                AnyGraph::parse_with(text, direction, columns.as_ref())
            }),
        };
        (graph, coordinates.map(|reader| reader.join().expect("no thread panics")))
    });
    let (mut graph, coordinates) = (graph?, coordinates.transpose()?);
    let load_estimates = |file| input::load(file, |text| graph.parse_estimates(text));
    let estimates = estimates.as_ref().map(load_estimates).transpose()?;
    let load_changes = |file| input::load(file, |text| graph.parse_changes(text, direction));
    let changes = changes.as_ref().map(load_changes).transpose()?;
    match &graph {
        AnyGraph::Exact(graph) => {
            run_on(graph, estimates, coordinates, changes, arguments, options)
        }
        AnyGraph::Float(graph) => {
            run_on(graph, estimates, coordinates, changes, arguments, options)
        }
    }
}

fn run_on<C: EraseCost + Storable>(
    graph: &Graph<C>,
    estimates: Option<Vec<f64>>,
    coordinates: Option<CoordinateFile>,
    changes: Option<Vec<ArcChange>>,
    arguments: &Arguments,
    options: &Options,
) -> Result<Exit> {
    let (count, most) = (graph.node_count(), GraphView::<C>::most_nodes(coordinates.is_some()));
    ensure!(
        options.draw_problem.is_none() || count <= most,
        "--draw-problem cannot apply: the graph has {count} nodes, and a picture holds {most}; \
         --draw shows the part around the solution"
    );
    let table = estimates.as_ref().map(|values| Estimates::unscaled(graph, values));
    let fit = |(positions, file): (CoordinateFile, _)| {
        let fitted =
            positions.for_graph(graph).and_then(|it| Ok((StraightLine::new(graph, &it)?, it)));
        fitted.map_err(|bad| bad.in_file(file))
    };
    let (line, coordinates) =
        coordinates.zip(arguments.coordinates.as_deref()).map(fit).transpose()?.unzip();
    let coordinates = coordinates.as_ref();
    let sources = [table.as_ref().map(Source::Table), line.as_ref().map(Source::Line)];
    let offered = HEURISTICS.iter().zip(sources).filter_map(|(&(name, ()), it)| Some((name, it?)));
    let offered = Vec::from_iter(offered);
    let heuristics = Heuristics::new(options, &offered)?;
    if let Some(changes) = &changes {
        let (from, to) = (nodes(graph, &arguments.from)?, nodes(graph, &arguments.to)?);
        let line = line.as_ref().map(|line| line.towards(to.iter().copied()));
        let estimate = |node: Node| match (heuristics.chosen, &estimates) {
            (Some((_, Source::Table(_))), Some(values)) => values[node as usize],
            _ => graph.unscaled(line.estimate(&node)),
        };
        let estimate = heuristics.chosen.map(|(name, _)| (name, &estimate as _));
        return Journey { ends: [&from, &to], changes, estimate, coordinates }.on(graph, options);
    }
    // Listing the predecessors takes about as long as one query gains from them.
    let prefers_both_ends = options.batch.is_some()
        && heuristics.chosen.is_none()
        && options.required_algorithm().is_none()
        && !options.needs_every_move()
        && graph.list_predecessors(&memory_limit(options)).is_ok();
    answer(graph, options, [&arguments.from, &arguments.to], &|[from, to], hierarchy, driver| {
        driver.solve(heuristics, |source, limits| Trip {
            is_directed: !arguments.undirected,
            prefers_both_ends,
            coordinates,
            hierarchy,
            ..Trip::new(graph, from, to, source, limits)
        })
    })
}

/// Answers a query from its starts and goals, and the graph's hierarchy if it was asked for.
type Solve<'s, C> =
    &'s (dyn Fn([&[Node]; 2], Option<&'static Hierarchy<C>>, &mut Driver) -> Result<()> + Sync);

/// Answers the table or the batch, or else the query between the nodes with these names.
pub fn answer<C: Cost + Storable>(
    graph: &Graph<C>,
    options: &Options,
    [from, to]: [&[String]; 2],
    solve: Solve<C>,
) -> Result<Exit> {
    refuse_in_batch(options, !from.is_empty() || !to.is_empty(), "--from and --to")?;
    let prepare = || {
        prepare(options, |cache, limits, report| Hierarchy::cached(graph, cache, limits, report))
    };
    if let Some(file) = &options.matrix {
        let nodes = input::load(file, |text| graph.parse_nodes(text))?;
        let names = Vec::from_iter(nodes.iter().map(|&node| graph.name(node).into()));
        let (hierarchy, ends) = (prepare()?, [&*nodes; 2]);
        return session::matrix(
            options,
            &names,
            |cost| graph.unscaled(cost),
            |limits, threads| match hierarchy {
                Some(hierarchy) => hierarchy.table(ends, limits, threads),
                None => CostTable::new(&graph.problem([], []), ends, limits, threads),
            },
        );
    }
    if let Some(file) = &options.batch {
        let queries = Queries::load(file, |text| graph.parse_queries(text))?;
        let hierarchy = prepare()?;
        return queries.answer(options, |query, driver| {
            solve([&[query.from], &[query.to]], hierarchy, driver)
        });
    }
    let (from, to) = (nodes(graph, from)?, nodes(graph, to)?);
    let hierarchy = prepare()?;
    session::answer(options, &|driver| solve([&from, &to], hierarchy, driver))
}

/// Where estimates come from, whatever the goals.
#[derive(Clone, Copy)]
pub enum Source<'e, C: Cost> {
    Table(&'e Estimates<'e, C>),
    Line(&'e StraightLine<C>),
}

/// The estimates for one query.
#[derive(Clone)]
enum Estimate<'e, C: Cost> {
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

pub struct Trip<'a, 'e, C: Cost + 'static> {
    problem: GraphProblem<'a, C>,
    source: Option<Source<'e, C>>,
    estimate: Option<Named<Estimate<'e, C>>>,
    is_directed: bool,
    prefers_both_ends: bool,
    /// Estimates of the cost from a start, on a graph whose edges all run both ways.
    pub from_starts: Option<&'e Estimates<'e, C>>,
    /// Where to draw the nodes.
    pub coordinates: Option<&'e Coordinates>,
    pub hierarchy: Option<&'static Hierarchy<C>>,
}

impl<'a, 'e, C: Cost> Trip<'a, 'e, C> {
    /// Checking a table of estimates can take a search of the whole graph, within `limits`.
    pub fn new(
        graph: &'a Graph<C>,
        from: &[Node],
        to: &[Node],
        source: Option<Named<Source<'e, C>>>,
        limits: &Limits,
    ) -> Self {
        let problem = graph.problem(from.iter().copied(), to.iter().copied());
        let estimate = source.map(|(name, source)| match source {
            Source::Table(table) => (name, Estimate::Table(table.checked_within(&problem, limits))),
            Source::Line(line) => (name, Estimate::Line(line.towards(to.iter().copied()))),
        });
        Self {
            problem,
            source: source.map(|(_, source)| source),
            estimate,
            is_directed: false,
            prefers_both_ends: false,
            from_starts: None,
            coordinates: None,
            hierarchy: None,
        }
    }
}

impl<C: EraseCost> Subject for Trip<'_, '_, C> {
    type State = Node;
    type Action = ArcId;
    type Cost = C;

    fn problem(&self) -> &impl Problem<State = Node, Action = ArcId, Cost = C> {
        &self.problem
    }

    fn heuristic(&self) -> Option<Named<impl Heuristic<Node, ArcId, C>>> {
        self.estimate.clone()
    }

    fn view(&self) -> impl View<Node, ArcId> {
        let mut view = self.problem.view();
        view.coordinates = self.coordinates;
        view.estimates = self.estimate.as_ref().map(|(_, estimate)| estimate as _);
        view
    }

    fn default_algorithm(&self, _: &Options, is_recorded: bool) -> Algorithm {
        if is_recorded || self.estimate.as_ref().is_some_and(|(_, h)| h.is_admissible()) {
            Algorithm::ASTAR
        } else if self.prefers_both_ends {
            Algorithm::BIDIRECTIONAL
        } else {
            Algorithm::UCS
        }
    }

    fn distribute(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        job.distribute(&self.problem, self.heuristic())
    }

    fn solve(&self, job: &mut Job) -> Result<SolvedOf<Self>> {
        if let Some(hierarchy) = self.hierarchy {
            return job.run_kept(&self.problem, || hierarchy.router());
        } else if job.is_best_first() {
            return job.run_best_first(self, &self.problem);
        } else if job.method.algorithm != Algorithm::BIDIRECTIONAL {
            return job.run(self);
        } else if let Err(reason) = self.problem.graph().list_predecessors(&Limits::default()) {
            return Ok(Solved::stopped(reason));
        } else if job.is_free() {
            return job.run_kept(&self.problem, Bidirectional::uniform_cost);
        }
        let (graph, starts) = (self.problem.graph(), || self.problem.starts());
        let backward = self.source.and_then(|source| match source {
            Source::Line(line) => Some(Estimate::Line(line.towards(starts()))),
            Source::Table(_) => {
                let way_back = graph.problem(self.problem.goals().iter().copied(), starts());
                Some(Estimate::Table(self.from_starts?.checked(&way_back)))
            }
        });
        job.run_both_ways(self, &self.problem, backward)
    }

    fn amend(&self, report: &mut Report, _: &[PathOf<Self>], options: &Options) {
        let is_doubtful = self.estimate.as_ref().is_some_and(|(_, h)| !h.is_admissible());
        report.note = match report.ending {
            Ending::NoSolution if self.is_directed => Some(ONE_WAY),
            Ending::Solved if is_doubtful && report.method.heuristic.is_some() => Some(DOUBTFUL),
            Ending::Solved if is_doubtful && options.algorithm().is_none() => Some(UNUSED),
            _ => None,
        };
    }
}
