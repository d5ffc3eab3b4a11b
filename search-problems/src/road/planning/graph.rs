//! The routing graph, whose paths are the drives that a car may make.

use super::restrictions::{ArcLists, ListedArc};
use super::roads::Roads;
use super::{Edge, Junction, Place};
use crate::graph::{Adjacency, ArcId, Builder, Graph, Node};

/// A junction has several nodes where it matters how a car came. They are numbered in a row, with
/// its start first, and junctions along a Z-order curve, for the cache.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct RoutingGraph {
    pub allowed: Arcs,
    /// The U-turns at junctions and the ways through private gates, between the same nodes.
    pub last_resorts: Arcs,
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    junctions: Vec<Junction>,
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    starts: Vec<Node>,
}

/// A graph, and the edge that each of its arcs drives along.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Arcs {
    pub graph: Graph<u32>,
    edges: Vec<Edge>,
}

impl RoutingGraph {
    pub fn new(roads: &Roads<'_>, lists: ArcLists) -> Self {
        let ArcLists { junctions, mut starts, allowed, last_resorts } = lists;
        let key = |(&junction, node): (&Junction, Node)| {
            let at = junction as usize;
            (z_order(roads.network.junctions[at]), junction, node != starts[at], node)
        };
        let mut order: Vec<_> = junctions.iter().zip(0..).map(key).collect();
        order.sort_unstable();
        let mut numbers = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&(.., node), number)| numbers[node as usize] = number);
        let junctions = order.into_iter().map(|(_, junction, ..)| junction).collect();
        starts.iter_mut().for_each(|node| *node = numbers[*node as usize]);
        let [allowed, last_resorts] =
            [allowed, last_resorts].map(|it| Arcs::new(roads, it, &numbers));
        Self { allowed, last_resorts, junctions, starts }
    }

    pub fn junction(&self, node: Node) -> Junction {
        self.junctions[node as usize]
    }

    /// The node of a car that starts at `junction`, from which every open edge is allowed.
    pub fn start(&self, junction: Junction) -> Node {
        self.starts[junction as usize]
    }

    pub fn nodes_at(&self, junction: Junction) -> impl Iterator<Item = Node> {
        let nodes = self.start(junction)..self.junctions.len() as Node;
        nodes.take_while(move |&node| self.junction(node) == junction)
    }
}

impl Arcs {
    /// `numbers` has the new number of each node.
    fn new(roads: &Roads<'_>, arcs: Vec<ListedArc>, numbers: &[Node]) -> Self {
        let renumber = |&(tail, head, edge): &ListedArc| {
            (numbers[tail as usize], (numbers[head as usize], edge))
        };
        let lists = Adjacency::group(numbers.len(), arcs.iter().map(renumber));
        drop(arcs);
        let mut builder = Builder::numbered(numbers.len() as Node);
        for tail in 0..numbers.len() as Node {
            for (_, (head, edge)) in lists.of(tail) {
                builder.arc(tail, head, roads.cost(edge, 1.0)).expect("both nodes exist");
            }
        }
        let edges = lists.items.iter().map(|&(_, edge)| edge).collect();
        drop(lists);
        Self { graph: builder.build(), edges }
    }

    pub fn edge(&self, arc: ArcId) -> Edge {
        self.edges[arc.index()]
    }

    /// Where a car at `node` gets to by `edge`, if there is such an arc.
    pub fn follow(&self, node: Node, edge: Edge) -> Option<Node> {
        self.graph.successors(node).find(|&(arc, ..)| self.edge(arc) == edge).map(|arc| arc.1)
    }
}

/// The Morton code: the bits of the latitude and the longitude in turn, to about ten metres.
fn z_order(Place { latitude, longitude }: Place) -> u64 {
    let spread = |angle: i32| {
        let bits = u64::from(angle as u32 >> 10);
        (0..22).fold(0, |sum, bit| sum | (bits & 1 << bit) << bit)
    };
    spread(latitude) << 1 | spread(longitude)
}
