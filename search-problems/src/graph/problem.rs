//! A graph with starts and goals.

use search_core::{Cost, Problem};

use super::{ArcId, Graph, Node};

/// A list that needs no allocation for a single item, which is the usual case.
#[derive(Clone, Debug)]
pub(super) enum Few<T> {
    One(T),
    Other(Vec<T>),
}

impl<T> Few<T> {
    pub fn as_slice(&self) -> &[T] {
        match self {
            Self::One(item) => std::slice::from_ref(item),
            Self::Other(items) => items,
        }
    }
}

impl<T> FromIterator<T> for Few<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut items = items.into_iter().fuse();
        match (items.next(), items.next()) {
            (Some(only), None) => Self::One(only),
            (first, second) => Self::Other(first.into_iter().chain(second).chain(items).collect()),
        }
    }
}

/// The search for a path from any start to any goal, made by [`Graph::problem`].
#[derive(Clone, Debug)]
pub struct GraphProblem<'a, C: Cost> {
    graph: &'a Graph<C>,
    starts: Few<Node>,
    /// Sorted.
    goals: Few<Node>,
}

impl<C: Cost> Graph<C> {
    /// The problem of getting from any of `starts` to any of `goals`. With one of each, this
    /// allocates nothing.
    pub fn problem(
        &self,
        starts: impl IntoIterator<Item = Node>,
        goals: impl IntoIterator<Item = Node>,
    ) -> GraphProblem<'_, C> {
        let (starts, mut goals) = (Few::from_iter(starts), Few::from_iter(goals));
        for node in starts.as_slice().iter().chain(goals.as_slice()) {
            assert!(self.nodes().contains(node), "the graph has no node {node}");
        }
        if let Few::Other(goals) = &mut goals {
            goals.sort_unstable();
            goals.dedup();
        }
        GraphProblem { graph: self, starts, goals }
    }
}

impl<'a, C: Cost> GraphProblem<'a, C> {
    /// The graph.
    pub fn graph(&self) -> &'a Graph<C> {
        self.graph
    }

    /// The goals, in ascending order.
    pub fn goals(&self) -> &[Node] {
        self.goals.as_slice()
    }
}

impl<C: Cost> Problem for GraphProblem<'_, C> {
    type State = Node;
    type Action = ArcId;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = Node> {
        self.starts.as_slice().iter().copied()
    }

    #[inline]
    fn successors(&self, &node: &Node, mut visit: impl FnMut(ArcId, Node, C)) {
        for (arc, head, cost) in self.graph.successors(node) {
            // Its arcs arrive while it waits in the frontier, which saves a quarter of the time
            // on a city's roads.
            self.graph.links.prefetch(head);
            visit(arc, head, cost);
        }
    }

    #[inline]
    fn is_goal(&self, node: &Node) -> bool {
        match &self.goals {
            Few::One(goal) => goal == node,
            Few::Other(goals) => goals.binary_search(node).is_ok(),
        }
    }

    #[inline]
    fn index(&self, &node: &Node) -> Option<usize> {
        Some(node as usize)
    }
}
