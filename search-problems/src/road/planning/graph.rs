//! The graph whose paths are the drives that a car may make.

use super::options::{Roads, Step};
use super::{Junction, Place, local, turns};
use crate::graph::{Adjacency, ArcId, Builder, Graph, Node};

/// A graph in the making. A junction has several nodes where it matters how a car came.
pub(super) struct Draft {
    /// The junction of each node.
    pub junctions: Vec<Junction>,
    /// For each junction, the node of a car that starts there.
    pub starts: Vec<Node>,
    /// The tail and head of each arc, and what it drives along.
    pub arcs: Vec<(Node, Node, Step)>,
}

/// Nodes that are near each other have near numbers, for the cache. Those of one junction are in a
/// row, with its start first.
#[derive(Clone, Debug)]
pub(super) struct RoutingGraph {
    pub graph: Graph<u32>,
    /// What each arc drives along.
    steps: Vec<Step>,
    junctions: Vec<Junction>,
    starts: Vec<Node>,
}

impl RoutingGraph {
    pub fn new(roads: Roads<'_>) -> Self {
        let mut draft = turns::draft(roads);
        local::confine(roads, &mut draft);
        let Draft { junctions, mut starts, arcs } = draft;

        let key = |(&junction, node): (&Junction, Node)| {
            let at = junction as usize;
            (z_order(roads.network.junctions[at]), junction, node != starts[at], node)
        };
        let mut order: Vec<_> = junctions.iter().zip(0..).map(key).collect();
        order.sort_unstable();
        let mut numbers = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&(.., node), number)| numbers[node as usize] = number);
        let junctions: Vec<_> = order.into_iter().map(|(_, junction, ..)| junction).collect();
        starts.iter_mut().for_each(|node| *node = numbers[*node as usize]);

        let numbered = arcs
            .iter()
            .map(|&(tail, head, step)| (numbers[tail as usize], (numbers[head as usize], step)));
        let lists = Adjacency::group(junctions.len(), numbered);
        drop(arcs);
        let mut builder = Builder::numbered(junctions.len() as Node);
        for tail in 0..junctions.len() as Node {
            for (_, (head, step)) in lists.of(tail) {
                builder.arc(tail, head, roads.cost(step, 1.0)).expect("both nodes exist");
            }
        }
        let steps = lists.items.iter().map(|&(_, step)| step).collect();
        drop(lists);
        Self { graph: builder.build(), steps, junctions, starts }
    }

    pub fn step(&self, arc: ArcId) -> Step {
        self.steps[arc.index()]
    }

    pub fn junction(&self, node: Node) -> Junction {
        self.junctions[node as usize]
    }

    /// The node of a car that starts at `junction`.
    pub fn start(&self, junction: Junction) -> Node {
        self.starts[junction as usize]
    }

    pub fn nodes_at(&self, junction: Junction) -> impl Iterator<Item = Node> {
        let nodes = self.start(junction)..self.graph.nodes().end;
        nodes.take_while(move |&node| self.junction(node) == junction)
    }

    /// Where a drive that begins on `step` is at its end, if it is open.
    pub fn node_after(&self, roads: Roads<'_>, step: Step) -> Option<Node> {
        self.follow(self.start(roads.tail(step)), step)
    }

    /// The nodes from which a car may turn into `step`.
    pub fn nodes_before(&self, roads: Roads<'_>, step: Step) -> impl Iterator<Item = Node> {
        self.nodes_at(roads.tail(step)).filter(move |&node| self.follow(node, step).is_some())
    }

    fn follow(&self, node: Node, step: Step) -> Option<Node> {
        self.graph.successors(node).find(|&(arc, ..)| self.step(arc) == step).map(|arc| arc.1)
    }
}

/// The bits of the latitude and the longitude in turn, to about ten metres.
fn z_order(Place { latitude, longitude }: Place) -> u64 {
    let spread = |angle: i32| {
        let bits = u64::from(angle as u32 >> 10);
        (0..22).fold(0, |sum, bit| sum | (bits & 1 << bit) << bit)
    };
    spread(latitude) << 1 | spread(longitude)
}
