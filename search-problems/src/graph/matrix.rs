//! The distances between all pairs of some nodes.

use search_core::Cost;

use super::Node;

/// A row for each of the nodes `0..size`, and in it the distance to each.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct DistanceMatrix<C> {
    pub size: usize,
    /// Infinite where there is no path, or its cost is too large.
    pub costs: Vec<C>,
}

impl<C: Cost> DistanceMatrix<C> {
    #[inline(always)]
    pub fn row(&self, from: Node) -> &[C] {
        &self.costs[from as usize * self.size..][..self.size]
    }

    /// The source and the target for which the distance plus their own costs is least, and that
    /// total, if it is finite. Costs must have [exact keys](Cost::HAS_EXACT_KEY).
    #[inline]
    pub fn nearest_pair(
        &self,
        sources: &[(Node, C)],
        targets: &[(Node, C)],
    ) -> Option<([Node; 2], C)> {
        let onward = |source: Node| {
            let row = self.row(source);
            targets.iter().map(move |&(target, after)| row[target as usize].saturating_plus(after))
        };
        // With no branch on any one cost, the cache misses overlap.
        let totals = sources.iter().map(|&(source, before)| {
            let rest = onward(source).fold(C::INFINITY, C::lesser);
            (before.saturating_plus(rest), source, rest)
        });
        let (total, source, rest) =
            totals.min_by_key(|total| total.0.key()).filter(|total| total.0 < C::INFINITY)?;
        let (target, _) = targets[onward(source).position(|cost| cost == rest)?];
        Some(([source, target], total))
    }
}
