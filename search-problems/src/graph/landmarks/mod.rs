//! ALT: A*, landmarks and the triangle inequality (Goldberg and Harrelson, "Computing the shortest
//! path: A* search meets graph theory", 2005).

mod distances;

use search_core::problem::Fingerprint;
use search_core::run::End;
use search_core::{Budget, Cost, Heuristic, Limits};

pub(crate) use self::distances::{LandmarkDistances, LowerBound, Shape};
use super::{ArcId, Graph, Node, PrepareError, Progress};

/// The distances between every node of a [`Graph`] and a few far ones, from which an admissible
/// heuristic follows for any goals (ALT). It needs no coordinates, and takes 128 bytes a node.
///
/// There are 16 landmarks if each arc has a reverse of the same cost, and otherwise 8. They lie in the
/// largest connected part of the graph, and give no guidance in the others.
///
/// ```
/// use search_core::{Bidirectional, Search, Searcher};
/// use search_problems::graph::{Builder, Landmarks};
///
/// let mut ring = Builder::numbered(100);
/// (0..100).try_for_each(|node| ring.edge(node, (node + 1) % 100, 2))?;
/// let graph = ring.build();
/// let landmarks = Landmarks::new(&graph)?;
///
/// let search = || Search::new(graph.problem([10], [40])).heuristic(landmarks.towards([40]));
/// let outcome = search().run(Searcher::astar())?;
/// assert_eq!((outcome.cost(), outcome.stats.expanded), (Some(60), 30));
/// assert!(search().run(Bidirectional::astar().backward(landmarks.backward([10])))?.is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Landmarks {
    pub(super) distances: LandmarkDistances,
    /// The graph's.
    pub(super) fingerprint: Fingerprint,
}

impl Landmarks {
    /// Chooses landmarks for `graph`, with no limits. That takes 17 searches of it.
    pub fn new<C: Cost>(graph: &Graph<C>) -> Result<Self, PrepareError> {
        Self::prepare(graph, &Limits::default(), |_| {})
    }

    /// As [`new`](Self::new), within the time and memory of `limits`, unless it is cancelled.
    /// `progress` is called after each landmark.
    pub fn prepare<C: Cost>(
        graph: &Graph<C>,
        limits: &Limits,
        mut progress: impl FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        Self::within(graph, &mut Budget::new(limits), &mut progress)
    }

    fn within<C: Cost>(
        graph: &Graph<C>,
        budget: &mut Budget,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        // Two sorted copies of the arcs, and later the reversed graph.
        budget.hold(2 * graph.arc_count() * size_of::<(Node, Node, C, u64)>())?;
        let is_whole = graph.arcs().all(|(.., cost)| is_whole(cost));
        let shape = Shape { is_symmetric: is_symmetric(graph), is_whole };
        let arcs =
            (|node| graph.successors(node).map(step), |node| graph.predecessors(node).map(step));
        let distances = LandmarkDistances::new(arcs, &graph.components(), shape, budget, progress)?;
        Ok(Self { distances, fingerprint: graph.fingerprint })
    }

    /// Makes them admissible again after `graph` has changed. A rise in cost takes no work, and weakens the
    /// estimates. Panics if the graph has another number of nodes.
    pub fn update<C: Cost>(&mut self, graph: &Graph<C>) {
        assert_eq!(self.distances.node_count(), graph.node_count(), "this is another graph");
        let tails: Vec<_> = match graph.changed_since(self.fingerprint) {
            Some(changes) => changes.map(|(arc, _)| graph.arc(arc).0).collect(),
            None => graph.nodes().collect(),
        };
        let is_whole = tails.iter().flat_map(|&it| graph.successors(it)).all(|it| is_whole(it.2));
        let arcs =
            (|node| graph.successors(node).map(step), |node| graph.predecessors(node).map(step));
        self.distances.repair(arcs, tails.into_iter(), is_whole);
        self.fingerprint = graph.fingerprint;
    }

    /// The heuristic for a search for `goals`. Panics if the graph has no such node.
    pub fn towards(&self, goals: impl IntoIterator<Item = Node>) -> LandmarkHeuristic<'_> {
        self.heuristic(goals.into_iter().collect(), End::Forward, self.fingerprint)
    }

    /// The heuristic for a search backwards to `starts`: for the backward end of a bidirectional search,
    /// or on the [reversed](Graph::reversed) graph. Panics if the graph has no such node.
    pub fn backward(&self, starts: impl IntoIterator<Item = Node>) -> LandmarkHeuristic<'_> {
        self.heuristic(starts.into_iter().collect(), End::Backward, self.fingerprint.reversed())
    }

    fn heuristic(
        &self,
        targets: super::problem::Few<Node>,
        end: End,
        graph: Fingerprint,
    ) -> LandmarkHeuristic<'_> {
        let bound = self.distances.bound(targets.iter().map(|&node| (node, 0.0)), end);
        LandmarkHeuristic { bound, made_for: graph.goals(&targets) }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.distances.bytes()
    }
}

fn is_whole<C: Cost>(cost: C) -> bool {
    cost.to_f64().fract() == 0.0 && C::from_f64(cost.to_f64()) <= cost
}

fn step<C: Cost>((_, other, cost): (ArcId, Node, C)) -> (Node, f64) {
    (other, cost.to_f64())
}

fn is_symmetric<C: Cost>(graph: &Graph<C>) -> bool {
    let arcs = || graph.arcs().map(|(tail, head, cost)| (tail, head, cost.to_f64().to_bits()));
    let mut forward = Vec::from_iter(arcs());
    let mut backward = Vec::from_iter(arcs().map(|(tail, head, cost)| (head, tail, cost)));
    forward.sort_unstable();
    backward.sort_unstable();
    forward == backward
}

/// The heuristic that [`Landmarks`] give for some goals.
#[derive(Clone, Debug)]
pub struct LandmarkHeuristic<'a> {
    bound: LowerBound<'a>,
    made_for: Fingerprint,
}

impl<C: Cost> Heuristic<Node, ArcId, C> for LandmarkHeuristic<'_> {
    #[inline]
    fn estimate(&self, &node: &Node) -> C {
        // Infinity would declare a dead end, where the cost may only be too large for its type.
        C::from_f64(self.bound.at(node).min(0.99 * C::INFINITY.to_f64()))
    }

    #[inline]
    fn is_admissible(&self) -> bool {
        true
    }

    fn made_for(&self) -> Option<Fingerprint> {
        Some(self.made_for)
    }
}
