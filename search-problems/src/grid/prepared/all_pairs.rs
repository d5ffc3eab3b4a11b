//! The cheapest paths between all jump points, where they are few.

use search_core::{Budget, Cost, Fixed, Searcher};

use crate::graph::{DistanceMatrix, Graph, Node, PrepareError, Progress};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct AllPairs {
    distances: DistanceMatrix<Fixed>,
    /// For each of the distances, the node before the target.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    previous: Vec<u16>,
}

impl AllPairs {
    const MOST_NODES: usize = 2048;
    /// Filling the table follows every arc once for each node.
    const MOST_WORK: usize = 1 << 27;

    pub fn suits(graph: &Graph<Fixed>, budget: &Budget) -> bool {
        let size = graph.node_count();
        size <= Self::MOST_NODES
            && size * graph.arc_count() <= Self::MOST_WORK
            && Self::bytes(size) <= budget.room()
    }

    pub fn bytes(size: usize) -> usize {
        size * size * (size_of::<Fixed>() + size_of::<u16>())
    }

    pub fn new(
        graph: &Graph<Fixed>,
        budget: &mut Budget,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        let size = graph.node_count();
        budget.hold(Self::bytes(size))?;
        let (mut costs, mut previous) = (vec![Fixed::INFINITY; size * size], vec![0; size * size]);
        let mut searcher = Searcher::uniform_cost();
        for source in graph.nodes() {
            budget.spend(searcher.explore(graph.problem([source], []), |_, _| true)?)?;
            let nodes = searcher.nodes();
            for (_, node) in nodes.iter() {
                let entry = source as usize * size + node.state as usize;
                costs[entry] = node.g;
                previous[entry] = node.parent.map_or(source, |parent| nodes[parent].state) as u16;
            }
            progress(Progress { contracted: source as usize + 1, nodes: size });
        }
        Ok(Self { distances: DistanceMatrix { size, costs }, previous })
    }

    /// The least cost from a source to a target, with theirs. Leaves the path in `nodes`.
    #[inline]
    pub fn route_between(
        &self,
        sources: &[(Node, Fixed)],
        targets: &[(Node, Fixed)],
        nodes: &mut Vec<Node>,
    ) -> Option<Fixed> {
        let ([source, mut node], cost) = self.distances.nearest_pair(sources, targets)?;
        let row = &self.previous[source as usize * self.distances.size..];
        nodes.clear();
        nodes.push(node);
        while node != source {
            node = row[node as usize].into();
            nodes.push(node);
        }
        nodes.reverse();
        Some(cost)
    }
}
