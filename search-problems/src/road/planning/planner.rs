//! A network made ready for one set of options.

use rustc_hash::FxHashMap;
use search_core::Limits;

use super::components::{Component, Components, Levels};
use super::dead_ends::DeadEnds;
use super::endpoint::{Connector, Endpoint};
use super::graph::{Level, RoutingGraph};
use super::restrictions::{self, ArcLists};
use super::roads::Roads;
use super::snap::SpatialIndex;
use super::{Network, Options, Place, Router, Snap, Trip, local};
use crate::graph::{Cch, Coordinates, CustomizableGraph, Graph, StraightLine};
use crate::hierarchy::{Hierarchy, PrepareError, Progress};
use crate::input::InputError;
use crate::road::memory::{OutOfMemory, UNLIMITED, check_memory};

/// How many metres beyond its nearest road an end may move, if that road gives no route.
const LEEWAY: f64 = 100.0;

/// The most bytes that a planner takes for each node and each arc, even while it is built.
const BYTES_PER_NODE: usize = 100;
const BYTES_PER_ARC: usize = 80;

/// The levels for each list of starting components.
type KnownLevels = FxHashMap<Vec<Component>, Levels>;

/// Plans trips on one network. Share it between threads, and give each a [`Router`].
#[derive(Clone, Debug)]
pub struct Planner<'a> {
    pub(super) roads: Roads<'a>,
    pub(super) routing: RoutingGraph,
    pub(super) line: StraightLine<u32>,
    pub(super) dead_ends: DeadEnds,
    pub(super) components: Components,
    /// Only if the routing graph is not changeable.
    pub(super) hierarchy: Option<Hierarchy<u32>>,
    /// Only if it is.
    pub(super) customizable: Option<CustomizableGraph<u32>>,
    pub(super) index: SpatialIndex,
    pub(super) bytes: usize,
}

impl<'a> Planner<'a> {
    /// Builds the routing graph, in about linear time. Panics if the system has no memory for it.
    pub fn new(network: &'a Network, options: Options) -> Self {
        Self::new_within(network, options, UNLIMITED).unwrap_or_else(|error| panic!("{error}"))
    }

    /// As [`new`](Self::new), unless the planner and its network need more than `bytes` of memory.
    pub fn new_within(
        network: &'a Network,
        options: Options,
        bytes: usize,
    ) -> Result<Self, OutOfMemory> {
        Self::build(network, options, false, bytes)
    }

    fn build(
        network: &'a Network,
        options: Options,
        is_changeable: bool,
        bytes: usize,
    ) -> Result<Self, OutOfMemory> {
        let held = network.bytes();
        let check = |nodes: usize, arcs: usize| {
            let needed = held + BYTES_PER_NODE * nodes + BYTES_PER_ARC * arcs;
            check_memory(needed, bytes).map(|()| needed)
        };
        let check_lists = |lists: &ArcLists| {
            check(lists.junctions.len(), lists.allowed.len() + lists.last_resorts.len())
        };
        check(network.junctions.len(), network.segments.len())?;
        let roads = Roads::new(network, options);
        let mut lists = restrictions::split_junctions(&roads, is_changeable);
        check_lists(&lists)?;
        local::add_phases(&roads, &mut lists);
        let bytes = check_lists(&lists)?;

        let mut routing = RoutingGraph::new(&roads, lists);
        let graph = &routing.allowed.graph;
        let mut line = straight_line(network, &routing);
        // All arcs are still open, so these are dead ends whatever changes.
        let dead_ends = DeadEnds::new(graph);
        if is_changeable {
            (0..network.junctions.len() as u32)
                .for_each(|junction| routing.update(&roads, junction));
            line.update(&routing.allowed.graph);
        }
        let (components, index) = (Components::new(&roads, &routing), SpatialIndex::new(network));
        let (hierarchy, customizable) = (None, None);
        Ok(Self {
            roads,
            routing,
            line,
            dead_ends,
            components,
            hierarchy,
            customizable,
            index,
            bytes,
        })
    }

    /// Makes it ready for [closures](Self::close) and [traffic](Self::set_speeds), unless it and its
    /// network then need more than `bytes` of memory. `usize::MAX` leaves that to the system.
    ///
    /// The first call builds a routing graph of about three times the size, with every turn that a change
    /// could call for. A planner that was prepared is prepared again, so call this first.
    pub fn allow_changes(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        if !self.routing.is_changeable {
            let (network, was_prepared) = (self.network(), self.hierarchy.is_some());
            let own = if bytes == UNLIMITED { 0 } else { self.bytes - network.bytes() };
            *self = Self::build(network, self.options(), true, bytes.saturating_sub(own))?;
            if was_prepared {
                // With no limits, only memory can stop it.
                self.prepare(&Limits::default(), |_| {}).map_err(|_| OutOfMemory)?;
            }
        }
        Ok(())
    }

    /// Builds a contraction hierarchy, which every later [`Router`] uses. After
    /// [`allow_changes`](Self::allow_changes) it is a customizable one, which follows every change.
    pub fn prepare(
        &mut self,
        limits: &Limits,
        mut progress: impl FnMut(Progress),
    ) -> Result<(), PrepareError> {
        // One type for all callers, so that the preparations are compiled once.
        let progress: &mut dyn FnMut(Progress) = &mut progress;
        if self.routing.is_changeable {
            self.customizable = Some(CustomizableGraph::prepare(self.graph(), limits, progress)?);
        } else {
            self.hierarchy = Some(Hierarchy::prepare(self.graph(), limits, progress)?);
        }
        Ok(())
    }

    /// The customizable hierarchy, if there is one.
    pub(super) fn customized(&self) -> Option<&Cch<u32>> {
        self.customizable.as_ref()?.hierarchy(self.graph())
    }

    /// The network.
    pub fn network(&self) -> &'a Network {
        self.roads.network
    }

    /// The options.
    pub fn options(&self) -> Options {
        self.roads.options
    }

    /// A bound on the memory that it and its network take, without a hierarchy.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The routing graph: a node for each junction, or several where it matters how a car came. It
    /// leaves out the turns that are a [last resort](Trip::last_resorts).
    pub fn graph(&self) -> &Graph<u32> {
        &self.routing.allowed.graph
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
        let Self { roads, routing, .. } = self;
        let start = Endpoint::start(roads, routing, self.snap(from)?);
        let goal = Endpoint::goal(roads, routing, self.snap(to)?);
        Ok(self.trip_between([start, goal], &mut FxHashMap::default()))
    }

    /// The nearest point of road at which a trip may start or end, which must be within 1 km.
    pub fn snap(&self, place: Place) -> Result<Snap, InputError> {
        self.index.nearest(&self.roads, place)
    }

    pub(super) fn trip_between(&self, nearest: [Endpoint; 2], known: &mut KnownLevels) -> Trip<'_> {
        let Self { roads, routing, index, .. } = self;
        if let fewest @ Some(_) = self.fewest_last_resorts(&nearest[0], &nearest[1], known) {
            return Trip::new(self, nearest, fewest);
        }

        let [starts, goals] = nearest
            .each_ref()
            .map(|end| index.within(roads, end.snap.asked, end.snap.moved + LEEWAY));
        let goals: Vec<_> =
            goals.into_iter().map(|it| Endpoint::goal(roads, routing, it)).collect();
        let pairs = starts.into_iter().filter_map(|snap| {
            let start = Endpoint::start(roads, routing, snap);
            let (goal, fewest) = (goals.iter())
                .find_map(|goal| Some((goal, self.fewest_last_resorts(&start, goal, known)?)))?;
            Some((start.snap.moved + goal.snap.moved, [start, goal.clone()], fewest))
        });
        match pairs.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, pair, fewest)) => Trip::new(self, pair, Some(fewest)),
            None => Trip::new(self, nearest, None),
        }
    }

    /// The lowest level of a route, if there is one.
    fn fewest_last_resorts(
        &self,
        start: &Endpoint,
        goal: &Endpoint,
        known: &mut KnownLevels,
    ) -> Option<Level> {
        let leads_to = |exit: &Connector| {
            let mut entries = start.connectors.iter();
            exit.rise == 0 && entries.any(|it| self.components.plainly_leads(it.node, exit.node))
        };
        if goal.connectors.iter().any(leads_to) || start.direct(&self.roads, goal).is_some() {
            return Some(0);
        }
        let levels =
            known.entry(self.components_of(start).collect()).or_insert_with(|| self.levels(start));
        goal.connectors.iter().filter_map(|exit| self.level_after(levels, exit)).min()
    }

    fn components_of(&self, end: &Endpoint) -> impl Iterator<Item = Component> {
        end.connectors.iter().map(|connector| self.components.of(connector.node))
    }

    pub(super) fn levels(&self, start: &Endpoint) -> Levels {
        self.components.levels(self.components_of(start))
    }

    /// The lowest level at which a car reaches a goal by this connector.
    pub(super) fn level_after(&self, levels: &Levels, exit: &Connector) -> Option<Level> {
        Some(levels.get(&self.components.of(exit.node))? + exit.rise)
    }
}

pub(super) fn straight_line(network: &Network, routing: &RoutingGraph) -> StraightLine<u32> {
    let graph = &routing.allowed.graph;
    let places = graph.nodes().map(|node| network.junctions[routing.junction(node) as usize]);
    let positions = places.map(|place| [place.longitude() * 1e6, place.latitude() * 1e6]);
    // Each open edge has an allowed arc from its start, so the estimates hold on last resorts too.
    StraightLine::new(graph, &Coordinates(positions.collect())).expect("every node has a position")
}
