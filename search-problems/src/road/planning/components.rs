//! Which nodes lead to which, known from the strongly connected components of the allowed arcs.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;
use search_core::{Search, Searcher};

use super::graph::{Level, RoutingGraph};
use super::roads::Roads;
use crate::graph::{Builder, Graph, Node};

/// A strongly connected component, as a node of the condensation.
pub(super) type Component = Node;

/// For each component that a car can reach from some start, the lowest level of a way there.
pub(super) type Levels = FxHashMap<Component, Level>;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Components {
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    of_node: Vec<Component>,
    /// An arc costs its rise.
    condensation: Graph<Level>,
    /// Whether allowed arcs lead from each component to the largest.
    to_largest: Vec<bool>,
    /// Whether they lead from the largest to each component.
    from_largest: Vec<bool>,
}

impl Components {
    pub fn new(roads: &Roads<'_>, routing: &RoutingGraph) -> Self {
        let graph = &routing.allowed.graph;
        let mut copy = DiGraph::<(), ()>::with_capacity(graph.node_count(), graph.arc_count());
        graph.nodes().for_each(|_| _ = copy.add_node(()));
        copy.extend_with_edges(graph.arcs().map(|(tail, head, _)| (tail, head)));
        // These come in reverse topological order, so every allowed arc between two leads to the lower.
        let members = kosaraju_scc(&copy);
        let mut of_node = vec![0; graph.node_count()];
        for (nodes, component) in members.iter().zip(0..) {
            nodes.iter().for_each(|node| of_node[node.index()] = component);
        }
        let mut builder = Builder::numbered(members.len() as Node);
        let last_resorts = graph.nodes().flat_map(|tail| {
            routing.last_resorts.graph.successors(tail).filter_map(move |(arc, head, _)| {
                Some((tail, head, routing.rise(roads, tail, routing.last_resorts.edge(arc))?))
            })
        });
        for (tail, head, rise) in
            graph.arcs().map(|(tail, head, _)| (tail, head, 0)).chain(last_resorts)
        {
            let [tail, head] = [tail, head].map(|node| of_node[node as usize]);
            if tail != head {
                builder.arc(tail, head, rise).expect("both components exist");
            }
        }
        let condensation = builder.build();

        let largest = (0..members.len()).max_by_key(|&component| members[component].len());
        let mut to_largest: Vec<_> = (0..members.len()).map(|at| Some(at) == largest).collect();
        let mut from_largest = to_largest.clone();
        let allowed = condensation.arcs().filter(|&(.., cost)| cost == 0);
        let arcs: Vec<_> = allowed.map(|arc| (arc.0 as usize, arc.1 as usize)).collect();
        arcs.iter().for_each(|&(tail, head)| to_largest[tail] |= to_largest[head]);
        arcs.iter().rev().for_each(|&(tail, head)| from_largest[head] |= from_largest[tail]);
        Self { of_node, condensation, to_largest, from_largest }
    }

    pub fn of(&self, node: Node) -> Component {
        self.of_node[node as usize]
    }

    /// Whether allowed arcs lead from one node to the other within a component or by the largest.
    /// That settles nearly every trip without a search.
    pub fn plainly_leads(&self, from: Node, to: Node) -> bool {
        let [from, to] = [from, to].map(|node| self.of(node) as usize);
        from == to || self.to_largest[from] && self.from_largest[to]
    }

    pub fn levels(&self, starts: impl Iterator<Item = Component>) -> Levels {
        let mut searcher = Searcher::uniform_cost();
        let outcome = Search::new(self.condensation.problem(starts, [])).run(&mut searcher);
        let _ = outcome.expect("a count of arcs does not overflow");
        searcher.nodes().iter().map(|(_, node)| (node.state, node.g)).collect()
    }
}
