//! The routing graph, whose paths are the drives that a car may make.

use super::restrictions::{ArcLists, ListedArc};
use super::roads::{Roads, Turn, WHOLE};
use super::{Edge, Junction, Place};
use crate::graph::{Adjacency, ArcId, Builder, Graph, Node};

/// How far a drive has broken the rules. It is the sum of what its arcs [rise](RoutingGraph::rise) by.
pub(super) type Level = u64;
/// The rise of a U-turn at a junction or a private gate, which outweighs any number of the next.
pub(super) const LAST_RESORT: Level = 1 << 32;
/// The rise of driving on from a local road that led to no goal. Only closures make that necessary.
const THROUGH_TRAFFIC: Level = 1;

/// A junction has several nodes where it matters how a car came. They are numbered in a row, with
/// its start first, and junctions along a Z-order curve, for the cache.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct RoutingGraph {
    pub allowed: Arcs,
    /// The arcs that [rise](Self::rise), between the same nodes.
    pub last_resorts: Arcs,
    /// Whether it has every arc that a change of the roads could open.
    pub is_changeable: bool,
    came_by: Vec<Option<Edge>>,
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
    /// The head and the edge of each arc, open or closed.
    lists: Adjacency<(Node, Edge)>,
}

impl RoutingGraph {
    pub fn new(roads: &Roads<'_>, lists: ArcLists) -> Self {
        let ArcLists { junctions, came_by, fixed_count, mut starts, allowed, last_resorts } = lists;
        let key = |(&junction, node): (&Junction, Node)| {
            let at = junction as usize;
            (z_order(roads.network.junctions[at]), junction, node != starts[at], node)
        };
        let mut order: Vec<_> = junctions.iter().zip(0..).map(key).collect();
        order.sort_unstable();
        let mut numbers = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&(.., node), number)| numbers[node as usize] = number);
        let came_by = order.iter().map(|&(.., node)| came_by[node as usize]).collect();
        let junctions = order.into_iter().map(|(_, junction, ..)| junction).collect();
        starts.iter_mut().for_each(|node| *node = numbers[*node as usize]);
        let [allowed, last_resorts] =
            [allowed, last_resorts].map(|it| Arcs::new(roads, it, &numbers));
        Self {
            allowed,
            last_resorts,
            is_changeable: fixed_count.is_some(),
            junctions,
            came_by,
            starts,
        }
    }

    /// What a car at `node` rises by if it turns into `edge`, unless it may not. The edge may be closed.
    pub fn rise(&self, roads: &Roads<'_>, node: Node, edge: Edge) -> Option<Level> {
        let last = self.came_by[node as usize];
        let rise = match last.map_or(Turn::Allowed, |last| roads.turn(last, edge)) {
            Turn::Allowed if self.allowed.follow(node, edge).is_some() => return Some(0),
            Turn::Allowed => THROUGH_TRAFFIC,
            Turn::LastResort => LAST_RESORT,
            Turn::Forbidden => return None,
        };
        self.last_resorts.follow(node, edge).map(|_| rise)
    }

    /// Opens, closes and prices the arcs that leave a junction, as the roads now are.
    pub fn update(&mut self, roads: &Roads<'_>, junction: Junction) {
        for &edge in roads.arms(junction) {
            let (cost, first) = (roads.cost(edge, WHOLE), self.start(junction));
            for node in first..first + self.nodes_at(junction).count() as Node {
                let rise = self.rise(roads, node, edge);
                self.allowed.set(node, edge, cost.filter(|_| rise == Some(0)));
                self.last_resorts.set(node, edge, cost.filter(|_| rise > Some(0)));
            }
        }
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
                let cost = roads.cost(edge, WHOLE).expect("arcs are listed for open edges");
                builder.arc(tail, head, cost).expect("both nodes exist");
            }
        }
        Self { graph: builder.build(), lists }
    }

    pub fn edge(&self, arc: ArcId) -> Edge {
        self.lists.items[arc.index()].1
    }

    /// Where a car at `node` gets to by `edge`, if there is such an arc, open or closed.
    pub fn follow(&self, node: Node, edge: Edge) -> Option<Node> {
        self.lists.of(node).find(|&(_, arc)| arc.1 == edge).map(|(_, (head, _))| head)
    }

    /// Gives the arc from `node` by `edge` a cost, or with none closes it, if there is such an arc.
    fn set(&mut self, node: Node, edge: Edge, cost: Option<u32>) {
        let arcs = |head| self.graph.arcs_between(node, head).find(|&arc| self.edge(arc) == edge);
        match (self.follow(node, edge).and_then(arcs), cost) {
            (Some(arc), Some(cost)) => self.graph.set_cost(arc, cost).expect("every u32 is a cost"),
            (Some(arc), None) => self.graph.close(arc),
            (None, _) => {}
        }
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
