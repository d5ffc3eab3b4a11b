//! The cheapest paths between all jump points, where they are few.

use search_core::{Cost, Fixed, Search, Searcher};

use crate::graph::{Graph, Node};
use crate::hierarchy::{Allowance, PrepareError};

/// A row for each source, and in it a column for each target.
#[derive(Clone, Debug)]
pub(super) struct Table {
    size: usize,
    /// Infinite where there is no path.
    costs: Vec<Fixed>,
    /// The node before the target.
    previous: Vec<u16>,
}

impl Table {
    const MOST_NODES: usize = 2048;
    /// Filling the table follows every arc once for each node.
    const MOST_WORK: usize = 1 << 27;

    pub fn suits(graph: &Graph<Fixed>, allowance: &Allowance) -> bool {
        let size = graph.node_count();
        size <= Self::MOST_NODES
            && size * graph.arc_count() <= Self::MOST_WORK
            && Self::bytes(size) <= allowance.room()
    }

    fn bytes(size: usize) -> usize {
        size * size * (size_of::<Fixed>() + size_of::<u16>())
    }

    pub fn new(graph: &Graph<Fixed>, allowance: &mut Allowance) -> Result<Self, PrepareError> {
        let size = graph.node_count();
        let (mut costs, mut previous) = (vec![Fixed::INFINITY; size * size], vec![0; size * size]);
        let mut searcher = Searcher::uniform_cost();
        for source in graph.nodes() {
            let outcome = Search::new(graph.problem([source], [])).run(&mut searcher)?;
            let nodes = searcher.nodes();
            for (_, node) in nodes.iter() {
                let entry = source as usize * size + node.state as usize;
                costs[entry] = node.g;
                previous[entry] = node.parent.map_or(source, |parent| nodes[parent].state) as u16;
            }
            allowance.progress.contracted += 1;
            allowance.spend(outcome.stats.generated)?;
        }
        allowance.look()?;
        Ok(Self { size, costs, previous })
    }

    /// The least cost from a source to a target, with theirs. Leaves the way in `nodes`.
    #[inline]
    pub fn route_between(
        &self,
        sources: &[(Node, Fixed)],
        targets: &[(Node, Fixed)],
        nodes: &mut Vec<Node>,
    ) -> Option<Fixed> {
        let across = |source: Node| {
            let row = &self.costs[source as usize * self.size..][..self.size];
            let rest = move |&(target, after): &(Node, Fixed)| {
                row[target as usize].billionths().saturating_add(after.billionths())
            };
            targets.iter().map(rest)
        };
        // With no branch on any one cost, the cache misses overlap.
        let totals = sources.iter().map(|&(source, before)| {
            let rest = across(source).fold(u64::MAX, u64::min);
            (rest.saturating_add(before.billionths()), source, rest)
        });
        let (least, source, rest) =
            totals.min_by_key(|total| total.0).filter(|total| total.0 < u64::MAX)?;
        let mut node = targets[across(source).position(|cost| cost == rest)?].0;
        let row = &self.previous[source as usize * self.size..][..self.size];
        nodes.clear();
        nodes.push(node);
        while node != source {
            node = row[node as usize].into();
            nodes.push(node);
        }
        nodes.reverse();
        Some(Fixed::from_billionths(least))
    }
}
