//! Which jump points are joined by some path.

use search_core::Fixed;

use crate::graph::{Graph, Node};

/// For each node, the lowest node of its component. Arcs count both ways, as moves do.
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

/// A node of the largest component.
pub(super) fn largest(labels: &[Node]) -> Node {
    let mut sizes = vec![0_u32; labels.len()];
    labels.iter().for_each(|&label| sizes[label as usize] += 1);
    labels.iter().copied().max_by_key(|&label| sizes[label as usize]).unwrap_or_default()
}
