//! The dead ends that a search need not enter.
//!
//! Peeling off nodes with one neighbour, again and again, leaves the graph's 2-core. What was peeled
//! is trees that each hang from one node. A best path enters one only to get to an end of its trip.

use crate::graph::{Graph, Node};

/// A node with more arcs than this is never peeled, which keeps the work linear.
const MOST_ARCS: usize = 16;

/// For each node 0, or else a hash from 1 to 63 that its whole tree shares. Trees with the same hash
/// only cost each other a little time.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct DeadEnds(Vec<u8>);

impl DeadEnds {
    /// The [`bit`](Self::bit) of the 2-core.
    pub const CORE: u64 = 1;

    pub fn new(graph: &Graph<u32>) -> Self {
        let (mut hashes, mut peeled) = (vec![0; graph.node_count()], Vec::new());
        for mut node in graph.nodes() {
            while hashes[node as usize] == 0
                && let Some(parent) = only_neighbour(graph, node, &hashes)
            {
                hashes[node as usize] = 1 + (node % 63) as u8;
                peeled.push((node, parent));
                node = parent;
            }
        }
        for (node, parent) in peeled.into_iter().rev() {
            if hashes[parent as usize] != 0 {
                hashes[node as usize] = hashes[parent as usize];
            }
        }
        Self(hashes)
    }

    /// The bit of a state's tree, for a set of trees. A trip's start and goal count as the core.
    #[inline(always)]
    pub fn bit(&self, state: Node) -> u64 {
        self.0.get(state as usize).map_or(Self::CORE, |&hash| 1 << hash)
    }
}

/// The one other node not yet peeled that shares an arc with `node`, if there is just one.
fn only_neighbour(graph: &Graph<u32>, node: Node, hashes: &[u8]) -> Option<Node> {
    let mut only = None;
    for (count, (_, other, _)) in graph.successors(node).chain(graph.predecessors(node)).enumerate()
    {
        let remains = other != node && hashes[other as usize] == 0;
        if count == MOST_ARCS || remains && *only.get_or_insert(other) != other {
            return None;
        }
    }
    only
}
