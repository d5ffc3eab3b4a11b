//! `--changes` and `--sense`: a traveller on a graph or a grid.

use anyhow::{Context, Result};
use search_core::{Cost, Outcome, Status};
use search_problems::graph::{ArcChange, ChangingGraph, Coordinates, Graph, Node};
use search_problems::grid::{Cell, CellChange, ChangingGrid, Direction, Map, Metric};

use crate::args::{Named, Options};
use crate::driver::Driver;
use crate::output::Exit;
use crate::session;

fn answer(options: &Options, walk: &dyn Fn(&mut Driver) -> Result<()>) -> Result<Exit> {
    session::answer(&Options { more_keys: &["replans"], ..options.clone() }, walk)
}

/// The nodes with these names.
pub fn nodes<C: Cost>(graph: &Graph<C>, names: &[String]) -> Result<Vec<Node>> {
    names.iter().map(|name| Ok(graph.node(name)?)).collect()
}

/// A journey on a graph, apart from the graph.
pub struct Journey<'j> {
    pub ends: [&'j [Node]; 2],
    pub changes: &'j [ArcChange],
    /// In the units of the graph's file.
    pub estimate: Option<Named<&'j dyn Fn(Node) -> f64>>,
    pub coordinates: Option<&'j Coordinates>,
}

impl Journey<'_> {
    /// The picture has the graph as it was at first, so that it shows the roads that have closed.
    pub fn on<C: Cost>(&self, graph: &Graph<C>, options: &Options) -> Result<Exit> {
        let [from, to] = self.ends.map(|nodes| nodes.iter().copied());
        let (name, estimate) = self.estimate.unzip();
        answer(options, &|driver| {
            let changes = self.changes.iter().copied();
            let world = ChangingGraph::new(graph.clone(), from.clone(), to.clone(), changes)?;
            let walk = driver.walk(&mut estimate.into_iter().fold(world, ChangingGraph::guided))?;
            let problem = graph.problem(from.clone(), to.clone());
            let mut view = problem.view();
            view.coordinates = self.coordinates;
            driver.show(&walk, &view, name)
        })
    }
}

/// The picture has the grid as it is in the end, so that it shows the walls that were met.
pub fn on_grid(
    map: &Map,
    [from, to]: [&[Cell]; 2],
    (changes, radius): (&[CellChange], Option<u16>),
    (metric, turn_cost): (Option<Named<Metric>>, Option<f64>),
    options: &Options,
) -> Result<Exit> {
    answer(options, &|driver| {
        let (from, to) = (from.iter().copied(), to.iter().copied());
        let world = ChangingGrid::new(map.grid.clone(), from, to, changes.iter().copied())?
            .for_size(map.size)?;
        let mut world =
            radius.into_iter().try_fold(world, ChangingGrid::sensing).context("--sense")?;
        world.metric = metric.map(|(_, metric)| metric);
        let name = metric.map(|(name, _)| name);
        if let Some(cost) = turn_cost {
            let mut turning = world.turns(cost)?;
            let mut walk = driver.walk(&mut turning)?;
            name_headings(map, &mut walk.outcome, |pose| pose.cell);
            return driver.show(&walk, &map.view_of_poses(&turning.world.actual()), name);
        }
        let mut walk = driver.walk(&mut world)?;
        name_headings(map, &mut walk.outcome, |&cell| cell);
        driver.show(&walk, &map.view(&world.actual()), name)
    })
}

/// Lists the way walked by its headings, as every path between hexagons is listed.
fn name_headings<S, C>(map: &Map, outcome: &mut Outcome<S, Direction, C>, cell: fn(&S) -> Cell) {
    if let (Status::Solved(way), _) | (_, Some(way)) = (&mut outcome.status, &mut outcome.partial) {
        for (state, action) in way.states.iter().zip(&mut way.actions) {
            *action = map.grid.moves().heading(cell(state), *action);
        }
    }
}
