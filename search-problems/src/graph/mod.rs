//! Your own graph: built in code, [read](AnyGraph::parse) from a file, or borrowed from petgraph.
//!
//! ```
//! use search_core::{Search, Searcher};
//! use search_problems::graph::Builder;
//!
//! let mut roads = Builder::default();
//! let [home, bridge, work] = ["home", "bridge", "work"].map(|name| roads.node(name));
//! roads.edge(home, bridge, 2)?;
//! roads.edge(bridge, work, 3)?;
//! roads.arc(home, work, 7)?;
//! let graph = roads.build();
//!
//! let outcome = Search::new(graph.problem([home], [work])).run(Searcher::uniform_cost())?;
//! assert_eq!(outcome.cost(), Some(5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjacency;
mod builder;
#[cfg(feature = "cache")]
mod cached;
mod changes;
mod changing;
mod customizable;
mod estimates;
mod exact;
pub mod hierarchy;
pub(crate) mod landmarks;
mod matrix;
mod names;
#[cfg(feature = "petgraph")]
mod petgraph_problem;
mod prepare;
mod problem;
#[cfg(feature = "files")]
mod read;
mod straight_line;
mod table;
mod transpose;

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::sync::{Arc, OnceLock};

use search_core::Cost;
use search_core::problem::{ChangeLog, Fingerprint};

pub use self::builder::Builder;
pub use self::changing::{ArcChange, ChangingGraph};
pub use self::customizable::CustomizableGraph;
pub use self::estimates::{CheckedEstimates, Estimates};
#[cfg(feature = "files")]
pub use self::exact::AnyGraph;
pub use self::landmarks::{LandmarkHeuristic, Landmarks};
#[cfg(feature = "petgraph")]
pub use self::petgraph_problem::PetgraphProblem;
pub use self::prepare::{PrepareError, Progress};
pub use self::problem::GraphProblem;
#[cfg(feature = "files")]
pub use self::read::{Columns, CoordinateFile, Direction, Query};
pub use self::straight_line::{Coordinates, StraightLine, Towards};

pub(crate) use self::adjacency::Adjacency;
pub(crate) use self::customizable::Cch;
#[cfg(all(feature = "cache", feature = "prepared-grid"))]
pub(crate) use self::customizable::cached::StoredCch;
pub(crate) use self::matrix::DistanceMatrix;
use self::names::Names;
use self::transpose::InArcs;
use crate::input::InputError;

/// A node of a [`Graph`]. Nodes are numbered from 0.
pub type Node = u32;

pub(crate) const NO_NODE: Node = Node::MAX;

/// The sources and the targets of a query, each with a cost for using it.
pub(crate) type Terminals<'a, C> = [&'a [(Node, C)]; 2];

/// An arc of a [`Graph`], and so the action of a search. Parallel arcs have different ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub struct ArcId(NonZeroU32);

impl ArcId {
    #[inline]
    fn at(index: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index))
    }

    /// The arc's position in [`Graph::arcs`], if closed arcs are counted too.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// An arc in its tail's adjacency list. It is packed, since cache misses decide the speed.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "cache", serde(bound(serialize = "C: Copy + serde::Serialize")))]
struct OutArc<C> {
    head: Node,
    cost: C,
    /// For parent pruning: the position of the reverse arc among the head's first few arcs. Or
    /// else a mark that there is none, or that this arc is closed.
    reverse: u8,
}

impl<C> OutArc<C> {
    const NO_REVERSE: u8 = u8::MAX - 1;
    const CLOSED: u8 = u8::MAX;

    #[inline(always)]
    fn is_open(&self) -> bool {
        self.reverse != Self::CLOSED
    }

    fn new(head: Node, cost: C) -> Self {
        Self { head, cost, reverse: Self::NO_REVERSE }
    }
}

impl<C: Copy> Adjacency<OutArc<C>> {
    /// Notes the reverse of the arc from `tail` at `position`, unless that is closed.
    #[inline]
    fn find_reverse(&mut self, tail: Node, position: usize) {
        let onward = &self.items[self.positions(self.items[position].head)];
        let reverse = onward.iter().take(8).position(|arc| arc.head == tail && arc.is_open());
        if self.items[position].is_open() {
            self.items[position].reverse = reverse.map_or(OutArc::<C>::NO_REVERSE, |at| at as u8);
        }
    }
}

/// A directed graph with a cost on each arc, laid out for fast searching.
///
/// The arcs that leave a node keep the order in which they were added. Their costs may
/// [change](Self::set_cost), and they may [close](Self::close). Methods that take a [`Node`] or an
/// [`ArcId`] panic if it is not one of this graph's.
#[derive(Clone, Debug)]
pub struct Graph<C: Cost> {
    out_arcs: Adjacency<OutArc<C>>,
    names: Arc<Names>,
    actions: Actions,
    scale: f64,
    least_cost: C,
    /// The fingerprint of a problem on this graph, without its goals.
    pub(crate) fingerprint: Fingerprint,
    log: ChangeLog<ArcId>,
    /// Names the nodes and arcs, whatever their costs. It is shared only with clones.
    topology: usize,
    is_transpose: bool,
    /// Listed for the first search backwards.
    in_arcs: OnceLock<InArcs<C>>,
    /// Its arcs are in the order of `in_arcs`.
    transpose: OnceLock<Box<Self>>,
}

/// The names of arcs, if any has one.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
struct Actions {
    names: Names,
    /// For each arc, the position of its name.
    of_arcs: Vec<Option<u32>>,
}

impl<C: Cost> Graph<C> {
    /// Finds the reverse of each arc, and makes the graph.
    fn new(mut out_arcs: Adjacency<OutArc<C>>, names: Arc<Names>, scale: f64) -> Self {
        /// The prefetch distance, in arcs.
        const PREFETCH: usize = 16;
        for tail in 0..out_arcs.node_count() as Node {
            for position in out_arcs.positions(tail) {
                if let Some(ahead) = out_arcs.items.get(position + PREFETCH) {
                    out_arcs.prefetch(ahead.head);
                }
                out_arcs.find_reverse(tail, position);
            }
        }
        Self::assemble(out_arcs, names, scale)
    }

    /// As [`new`](Self::new), for arcs whose reverses are known.
    fn assemble(out_arcs: Adjacency<OutArc<C>>, names: Arc<Names>, scale: f64) -> Self {
        let least_cost = out_arcs.items.iter().map(|arc| arc.cost).fold(C::INFINITY, C::lesser);
        let log = ChangeLog::default();
        let fingerprint = Fingerprint::new(out_arcs.node_count()).revision(log.revision());
        Self {
            out_arcs,
            names,
            actions: Actions::default(),
            scale,
            least_cost,
            fingerprint,
            topology: log.revision(),
            log,
            is_transpose: false,
            in_arcs: OnceLock::new(),
            transpose: OnceLock::new(),
        }
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.out_arcs.node_count()
    }

    /// The number of arcs, open or closed. A two-way edge is two.
    pub fn arc_count(&self) -> usize {
        self.out_arcs.items.len()
    }

    /// Every node.
    pub fn nodes(&self) -> std::ops::Range<Node> {
        0..self.node_count() as Node
    }

    /// Every open arc as `(tail, head, cost)`, grouped by tail.
    pub fn arcs(&self) -> impl Iterator<Item = (Node, Node, C)> + Clone {
        self.nodes()
            .flat_map(|tail| self.successors(tail).map(move |(_, head, cost)| (tail, head, cost)))
    }

    /// Every arc with its id and its tail, open or closed.
    fn all_arcs(&self) -> impl Iterator<Item = (ArcId, Node, OutArc<C>)> + Clone {
        let from = |tail| self.out_arcs.of(tail).map(move |(at, arc)| (ArcId::at(at), tail, arc));
        self.nodes().flat_map(from)
    }

    /// One arc as `(tail, head, cost)`, in logarithmic time.
    pub fn arc(&self, arc: ArcId) -> (Node, Node, C) {
        let OutArc { head, cost, .. } = self.out_arcs.items[arc.index()];
        (self.out_arcs.owner(arc.index()), head, cost)
    }

    /// The open arcs that leave `node`, as `(arc, head, cost)`.
    #[inline]
    pub fn successors(&self, node: Node) -> impl Iterator<Item = (ArcId, Node, C)> + Clone {
        self.out_arcs
            .of(node)
            .filter(|(_, arc)| arc.is_open())
            .map(|(index, OutArc { head, cost, .. })| (ArcId::at(index), head, cost))
    }

    /// For each node, the representative of its weakly connected component.
    pub(crate) fn components(&self) -> Vec<Node> {
        let mut components = petgraph::unionfind::UnionFind::new(self.node_count());
        self.arcs().for_each(|(tail, head, _)| _ = components.union(tail, head));
        components.into_labeling()
    }

    /// The name of a node, or its number if the nodes have no names. DIMACS counts from 1.
    pub fn name(&self, node: Node) -> Cow<'_, str> {
        self.names.name(node)
    }

    /// The [name](Builder::name_arcs) of an arc, or else that of its head.
    pub fn action(&self, arc: ArcId) -> Cow<'_, str> {
        match self.actions.of_arcs.get(arc.index()) {
            Some(&Some(name)) => self.actions.names.name(name),
            _ => self.name(self.out_arcs.items[arc.index()].head),
        }
    }

    /// The node with this [name](Self::name). The error suggests a near name if there is one.
    pub fn node(&self, name: &str) -> Result<Node, InputError> {
        self.names.get(name).ok_or_else(|| self.names.unknown(name, true))
    }

    /// The power of ten by which a file's decimal costs were multiplied to make them whole.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// A cost or estimate in the units of the file that the graph came from.
    pub fn unscaled(&self, cost: C) -> f64 {
        cost.to_f64() / self.scale
    }

    /// A number in the units of the file as a cost.
    fn scaled(&self, value: f64) -> C {
        exact::to_cost(value, self.scale)
    }
}
