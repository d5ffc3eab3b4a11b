//! `--changes`: a traveller on a graph.

use anyhow::Result;
use search_core::Cost;
use search_problems::graph::{ArcChange, ChangingGraph, Coordinates, Graph, Node};

use crate::args::{Named, Options};
use crate::driver::Driver;
use crate::output::Exit;
use crate::session;

/// Answers a query by a walk, whose report has one more key.
pub fn answer(options: &Options, walk: &dyn Fn(&mut Driver) -> Result<()>) -> Result<Exit> {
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
