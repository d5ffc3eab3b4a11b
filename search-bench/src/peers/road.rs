//! pathfinding and petgraph on a road graph, each on compressed rows.

use petgraph::csr::Csr;
use search_problems::graph::{Graph, Node};

type Route = Option<(Vec<Node>, u32)>;

/// The arcs in order, with only the cheapest of parallel ones, since `Csr` holds no more.
fn simple_arcs(graph: &Graph<u32>) -> Vec<(Node, Node, u32)> {
    let mut arcs: Vec<_> = graph.arcs().collect();
    arcs.sort_unstable();
    arcs.dedup_by_key(|&mut (tail, head, _)| (tail, head));
    arcs
}

pub(crate) struct Pathfinding {
    /// Where each node's arcs begin.
    firsts: Vec<u32>,
    arcs: Vec<(Node, u32)>,
}

impl Pathfinding {
    pub fn new(graph: &Graph<u32>) -> Self {
        let arcs = simple_arcs(graph);
        let first = |node| arcs.partition_point(|&(tail, ..)| tail < node) as u32;
        Self {
            firsts: (0..=graph.nodes().end).map(first).collect(),
            arcs: arcs.iter().map(|&(_, head, cost)| (head, cost)).collect(),
        }
    }

    pub fn dijkstra(&self, from: Node, to: Node) -> Route {
        pathfinding::prelude::dijkstra(&from, |&node| self.successors(node), |&node| node == to)
    }

    pub fn astar(&self, from: Node, to: Node, estimate: impl Fn(&Node) -> u32) -> Route {
        pathfinding::prelude::astar(
            &from,
            |&node| self.successors(node),
            estimate,
            |&node| node == to,
        )
    }

    /// `reversed` has every arc turned round.
    pub fn dijkstra_bidirectional(&self, reversed: &Self, from: Node, to: Node) -> Route {
        pathfinding::prelude::dijkstra_bidirectional(
            &from,
            &to,
            |&node| self.successors(node),
            |&node| reversed.successors(node),
        )
    }

    pub fn yen(&self, from: Node, to: Node, count: usize) -> Vec<(Vec<Node>, u32)> {
        pathfinding::prelude::yen(&from, |&node| self.successors(node), |&node| node == to, count)
    }

    fn successors(&self, node: Node) -> impl Iterator<Item = (Node, u32)> {
        let [first, end] = [node, node + 1].map(|node| self.firsts[node as usize] as usize);
        self.arcs[first..end].iter().copied()
    }
}

pub(crate) struct Petgraph(Csr<(), u32>);

impl Petgraph {
    pub fn new(graph: &Graph<u32>) -> Self {
        let mut rows = Csr::from_sorted_edges(&simple_arcs(graph)).expect("the arcs are sorted");
        while rows.node_count() < graph.node_count() {
            rows.add_node(());
        }
        Self(rows)
    }

    /// This keeps no parents and so builds no path, which is to petgraph's advantage.
    pub fn dijkstra(&self, from: Node, to: Node) -> Option<((), u32)> {
        let costs = petgraph::algo::dijkstra(&self.0, from, Some(to), |arc| *arc.weight());
        costs.get(&to).map(|&cost| ((), cost))
    }

    pub fn astar(&self, from: Node, to: Node, estimate: impl Fn(&Node) -> u32) -> Route {
        let is_goal = |node| node == to;
        petgraph::algo::astar(&self.0, from, is_goal, |arc| *arc.weight(), |node| estimate(&node))
            .map(|(cost, path)| (path, cost))
    }
}
