//! Which subgoals are joined by some path.

use search_core::Fixed;

use crate::graph::{Graph, Node};

/// For each node, the lowest node of its component. Every arc must have a way back.
pub(super) fn label(graph: &Graph<Fixed>) -> Vec<Node> {
    let mut parents: Vec<_> = graph.nodes().collect();
    for (tail, head, _) in graph.arcs() {
        let [a, b] = [tail, head].map(|node| root(&mut parents, node));
        parents[a.max(b) as usize] = a.min(b);
    }
    graph.nodes().map(|node| root(&mut parents, node)).collect()
}

fn root(parents: &mut [Node], mut node: Node) -> Node {
    while parents[node as usize] != node {
        let grandparent = parents[parents[node as usize] as usize];
        parents[node as usize] = grandparent;
        node = grandparent;
    }
    node
}
