//! A contraction hierarchy (Geisberger, Sanders, Schultes and Delling, 2008): prepare a [`Graph`]
//! once, then find cheapest paths in microseconds.
//!
//! Preparation contracts the nodes, least important first: it removes each, and adds a
//! shortcut wherever that would lose a cheapest path. A query searches from both ends, and only
//! upwards, to nodes contracted later. It stops at the last few, whose distances are in a table.
//!
//! ```
//! use search_core::{Limits, Search};
//! use search_problems::graph::Builder;
//! use search_problems::hierarchy::Hierarchy;
//!
//! let mut roads = Builder::default();
//! let [home, bridge, work] = ["home", "bridge", "work"].map(|name| roads.node(name));
//! roads.edge(home, bridge, 2)?;
//! roads.edge(bridge, work, 3)?;
//! roads.arc(home, work, 7)?;
//! let graph = roads.build();
//! let hierarchy = Hierarchy::new(&graph)?;
//!
//! let mut router = hierarchy.router();
//! let outcome = Search::new(graph.problem([home], [work])).run(&mut router)?;
//! assert_eq!(outcome.solution().unwrap().states, [home, bridge, work]);
//! assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(5), true));
//! assert_eq!(router.route(work, home, &Limits::default())?.cost(), Some(5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// In this folder, an arc is one of the graph's, and an edge is an arc or a shortcut.
#[cfg(feature = "cache")]
pub(crate) mod cached;
mod contract;
mod meeting;
mod overflow;
mod overlay;
mod queue;
mod router;
mod table;
mod transit;
mod unpack;
mod upward;
mod upward_search;
mod witness;

use search_core::problem::{Fingerprint, Rounding};
use search_core::run::Threads;
use search_core::{Budget, Cost, Limits};

pub use self::router::Router;
use self::transit::TransitTable;
use self::unpack::Unpacker;
pub(crate) use self::unpack::{SuperNodes, cut_cycles};
use self::upward::UpwardGraph;
use super::{Graph, Node};
pub use super::{PrepareError, Progress};

/// A graph prepared for many queries. Share it between threads, and give each a [`Router`].
#[derive(Clone, Debug)]
pub struct Hierarchy<C: Cost> {
    upward: UpwardGraph<C>,
    transit: TransitTable<C>,
    unpacker: Unpacker,
    /// The graph's.
    fingerprint: Fingerprint,
    /// A lower bound on the shortcuts and distances that are missing because they overflow, if any is.
    overflow: Option<C>,
    /// Whether some arc costs nothing, so that a cheapest path may come back to a node.
    has_free_arcs: bool,
}

impl<C: Cost> Hierarchy<C> {
    /// Prepares `graph`, with no limits.
    pub fn new(graph: &Graph<C>) -> Result<Self, PrepareError> {
        Self::prepare(graph, &Limits::default(), |_| {})
    }

    /// Prepares `graph` within the time, memory and threads of `limits`, unless it is cancelled.
    /// `progress` is called now and then. The result is the same on any number of threads.
    ///
    /// A graph with the same costs in both directions takes half the work. A part that is too
    /// dense to gain from shortcuts is left as a core, and queries cross it by bidirectional search.
    pub fn prepare(
        graph: &Graph<C>,
        limits: &Limits,
        mut progress: impl FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        let budget = &mut Budget::new(limits);
        let threads = &budget.threads(graph.node_count() * size_of::<Node>());
        Self::with_table(graph, 16, threads, budget, &mut progress)
    }

    /// As [`prepare`](Self::prepare), with about so many entries in the table for each node of the graph.
    pub(crate) fn with_table(
        graph: &Graph<C>,
        entries_per_node: usize,
        threads: &Threads,
        budget: &mut Budget,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        let contraction = contract::contract(graph, threads, budget, progress)?;
        let transit_count = TransitTable::size_for(&contraction, entries_per_node, budget);
        let (upward, ids) = UpwardGraph::new(&contraction, transit_count);
        budget.hold(upward.bytes() + size_of_val(&*ids))?;
        let unpacker = Unpacker::new(&contraction.overlay.kinds, &ids, budget)?;
        let transit = TransitTable::new(&upward, transit_count, budget)?;
        let overflow = contraction.overflow.or(transit.has_overflow.then_some(C::INFINITY));
        let (fingerprint, has_free_arcs) = (graph.fingerprint, has_free_arcs(graph));
        Ok(Self { upward, transit, unpacker, fingerprint, overflow, has_free_arcs })
    }

    /// The means to answer queries on one thread.
    pub fn router(&self) -> Router<'_, C> {
        Router::new(self)
    }

    /// The number of nodes, which is the graph's.
    pub fn node_count(&self) -> usize {
        self.upward.node_count()
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.upward.bytes() + self.transit.bytes() + self.unpacker.bytes()
    }
}

/// Whether an arc between two nodes costs nothing, or so little that rounding may lose it.
fn has_free_arcs<C: Cost>(graph: &Graph<C>) -> bool {
    let costs = || graph.arcs().filter(|(tail, head, _)| tail != head).map(|(.., cost)| cost);
    let total = costs().fold(C::ZERO, C::saturating_plus);
    let is_lost = |cost| !Rounding::UNKNOWN.is_below(total, total.saturating_plus(cost));
    costs().any(|cost| cost == C::ZERO || (C::TOLERANCE > 0.0 && is_lost(cost)))
}
