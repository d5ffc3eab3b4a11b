//! A network made ready for one set of options.

use search_core::Limits;

use super::components::{Components, Memo};
use super::graph::RoutingGraph;
use super::options::Roads;
use super::snap::Index;
use super::spurs::Spurs;
use super::trip::Terminal;
use super::{Network, Options, Place, Router, Trip};
use crate::graph::{Coordinates, Graph, StraightLine};
use crate::hierarchy::{Hierarchy, PrepareError, Progress};
use crate::input::InputError;

/// How many metres beyond its nearest road an end may move, if that road gives no route.
const LEEWAY: f64 = 100.0;

/// Plans trips on one network. Share it between threads, and give each a [`Router`].
#[derive(Clone, Debug)]
pub struct Planner<'a> {
    pub(super) roads: Roads<'a>,
    pub(super) routing: RoutingGraph,
    pub(super) line: StraightLine<u32>,
    pub(super) spurs: Spurs,
    pub(super) hierarchy: Option<Hierarchy<u32>>,
    components: Components,
    index: Index,
}

impl<'a> Planner<'a> {
    /// Builds the routing graph, in about linear time.
    pub fn new(network: &'a Network, options: Options) -> Self {
        let roads = Roads { network, options };
        let routing = RoutingGraph::new(roads);
        let places =
            routing.graph.nodes().map(|node| network.junctions[routing.junction(node) as usize]);
        let positions = places.map(|place| [place.longitude() * 1e6, place.latitude() * 1e6]);
        let line = StraightLine::new(&routing.graph, &Coordinates(positions.collect()))
            .expect("every node has a position");
        let (components, spurs) = (Components::new(&routing.graph), Spurs::new(&routing.graph));
        Self { roads, routing, line, spurs, hierarchy: None, components, index: Index::new(roads) }
    }

    /// Builds a contraction hierarchy, which every later [`Router`] uses.
    pub fn prepare(
        &mut self,
        limits: &Limits,
        progress: impl FnMut(Progress),
    ) -> Result<(), PrepareError> {
        self.hierarchy = Some(Hierarchy::prepare(self.graph(), limits, progress)?);
        Ok(())
    }

    /// The network.
    pub fn network(&self) -> &'a Network {
        self.roads.network
    }

    /// The options.
    pub fn options(&self) -> Options {
        self.roads.options
    }

    /// The routing graph: a node for each junction, or several where it matters how a car came.
    pub fn graph(&self) -> &Graph<u32> {
        &self.routing.graph
    }

    /// The means to answer queries on one thread.
    pub fn router(&self) -> Router<'_> {
        Router::new(self)
    }

    /// The trip between the points of road nearest to two places, which must be within 1 km.
    ///
    /// If no route joins those, each end may move up to 100 m farther, and the two move as little
    /// as gives a route. If none does, the trip keeps the nearest points and has no solution.
    pub fn trip(&self, from: Place, to: Place) -> Result<Trip<'_>, InputError> {
        let ends = [self.index.nearest(self.roads, from)?, self.index.nearest(self.roads, to)?];
        let mut memo = Memo::default();
        let mut connects = |start: &Terminal, goal: &Terminal| {
            start.direct(self, goal).is_some()
                || start.ramps.iter().any(|entry| {
                    let mut exits = goal.ramps.iter();
                    exits.any(|exit| self.components.leads(entry.node, exit.node, &mut memo))
                })
        };
        let nearest = [Terminal::start(self, ends[0]), Terminal::goal(self, ends[1])];
        if connects(&nearest[0], &nearest[1]) {
            return Ok(Trip::new(self, nearest, true));
        }

        let [starts, goals] =
            ends.map(|end| self.index.within(self.network(), end.asked, end.moved + LEEWAY));
        let goals: Vec<_> = goals.into_iter().map(|snap| Terminal::goal(self, snap)).collect();
        let moved = |[start, goal]: &[Terminal; 2]| start.snap.moved + goal.snap.moved;
        let pairs = starts.into_iter().filter_map(|snap| {
            let start = Terminal::start(self, snap);
            let goal = goals.iter().find(|goal| connects(&start, goal))?;
            Some([start, goal.clone()])
        });
        Ok(match pairs.min_by(|a, b| moved(a).total_cmp(&moved(b))) {
            Some(pair) => Trip::new(self, pair, true),
            None => Trip::new(self, nearest, false),
        })
    }
}
