//! The cheapest paths between all jump points, where they are few.

use search_core::run::Threads;
use search_core::{Budget, Cost, Fixed, Searcher};

use crate::graph::{DistanceMatrix, Graph, Node, PrepareError, Progress};
use crate::pool::Pool;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct AllPairs {
    distances: DistanceMatrix<Fixed>,
    /// For each of the distances, the node before the target.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    previous: Vec<u16>,
}

impl AllPairs {
    /// Filling the table follows every arc once for each node.
    const MOST_WORK: usize = 1 << 27;

    /// A graph that `is_sparse` can have a hierarchy, which is nearly as fast, so its table must be smaller.
    pub fn suits(graph: &Graph<Fixed>, is_sparse: bool, budget: &Budget) -> bool {
        let size = graph.node_count();
        size <= if is_sparse { 2048 } else { 3072 }
            && size * graph.arc_count() <= Self::MOST_WORK
            && Self::bytes(size) <= budget.room()
    }

    pub fn bytes(size: usize) -> usize {
        size * size * (size_of::<Fixed>() + size_of::<u16>())
    }

    pub fn new(
        graph: &Graph<Fixed>,
        threads: &Threads,
        budget: &mut Budget,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        /// The rows between two reports of progress.
        const BLOCK: usize = 128;
        let size = graph.node_count();
        budget.hold(Self::bytes(size))?;
        let (mut costs, mut previous) = (vec![Fixed::INFINITY; size * size], vec![0; size * size]);
        let searchers = Pool::<Searcher<_, _, _>>::default();
        let mut rows = costs.chunks_mut(size.max(1)).zip(previous.chunks_mut(size.max(1))).zip(0..);
        for done in (0..size).step_by(BLOCK) {
            progress(Progress { contracted: done, nodes: size });
            budget.share(
                threads,
                rows.by_ref().take(BLOCK),
                |((costs, previous), source), _| {
                    searchers.lend(|searcher| {
                        searcher.explore(graph.problem([*source], []), |_, _| true)?;
                        let nodes = searcher.nodes();
                        for (_, node) in nodes.iter() {
                            costs[node.state as usize] = node.g;
                            previous[node.state as usize] =
                                node.parent.map_or(*source, |parent| nodes[parent].state) as u16;
                        }
                        Ok::<_, PrepareError>(())
                    })
                },
            )?;
        }
        progress(Progress { contracted: size, nodes: size });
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
