//! Which nodes lead to which, known from the strongly connected components.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;
use search_core::{Search, Searcher};

use crate::graph::{Builder, Graph, Node};

/// What [`Components::leads`] has had to search for, by pair of components.
pub(super) type Memo = FxHashMap<[Node; 2], bool>;

#[derive(Clone, Debug)]
pub(super) struct Components {
    of_node: Vec<Node>,
    /// A node for each component.
    condensation: Graph<u32>,
    /// Whether each component leads to the largest.
    to_largest: Vec<bool>,
    /// Whether the largest leads to each component.
    from_largest: Vec<bool>,
}

impl Components {
    pub fn new(graph: &Graph<u32>) -> Self {
        let mut copy = DiGraph::<(), ()>::with_capacity(graph.node_count(), graph.arc_count());
        graph.nodes().for_each(|_| _ = copy.add_node(()));
        copy.extend_with_edges(graph.arcs().map(|(tail, head, _)| (tail, head)));
        // These come in reverse topological order, so every arc between two leads to the lower.
        let members: Vec<Vec<NodeIndex>> = kosaraju_scc(&copy);
        let mut of_node = vec![0; graph.node_count()];
        for (nodes, component) in members.iter().zip(0..) {
            nodes.iter().for_each(|node| of_node[node.index()] = component);
        }
        let mut builder = Builder::numbered(members.len() as Node);
        for (tail, head, _) in graph.arcs() {
            let [tail, head] = [tail, head].map(|node| of_node[node as usize]);
            if tail != head {
                builder.arc(tail, head, 1).expect("both components exist");
            }
        }
        let condensation = builder.build();

        let largest = (0..members.len()).max_by_key(|&component| members[component].len());
        let mut to_largest: Vec<_> = (0..members.len()).map(|at| Some(at) == largest).collect();
        let mut from_largest = to_largest.clone();
        let arcs: Vec<_> =
            condensation.arcs().map(|arc| (arc.0 as usize, arc.1 as usize)).collect();
        arcs.iter().for_each(|&(tail, head)| to_largest[tail] |= to_largest[head]);
        arcs.iter().rev().for_each(|&(tail, head)| from_largest[head] |= from_largest[tail]);
        Self { of_node, condensation, to_largest, from_largest }
    }

    /// Whether there is a path. Only among the fragments does that take a search, of components.
    pub fn leads(&self, from: Node, to: Node, memo: &mut Memo) -> bool {
        let [from, to] = [from, to].map(|node| self.of_node[node as usize]);
        let [[from_enters, to_enters], [from_is_entered, to_is_entered]] =
            [&self.to_largest, &self.from_largest].map(|is| [from, to].map(|at| is[at as usize]));
        if from == to || from_enters && to_is_entered {
            return true;
        }
        if from < to || to_enters && !from_enters || from_is_entered && !to_is_entered {
            return false;
        }
        *memo.entry([from, to]).or_insert_with(|| {
            // One end cannot get into the largest component, and so has little to search.
            let problem = if from_enters {
                self.condensation.reversed().problem([to], [from])
            } else {
                self.condensation.problem([from], [to])
            };
            let outcome = Search::new(problem).run(Searcher::breadth_first());
            outcome.is_ok_and(|outcome| outcome.solution().is_some())
        })
    }
}
