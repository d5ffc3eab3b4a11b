//! Tables of costs from a hierarchy, by buckets (Knopp, Sanders, Schultes, Schulz and Wagner,
//! "Computing many-to-many shortest paths using highway hierarchies", 2007).
//!
//! Each target leaves its costs at the vertices that its upward search reaches. The upward search of a
//! source then collects them.

use rustc_hash::FxHashMap;
use search_core::{Budget, Cost, Reason};

use super::{Adjacency, Node};

pub(super) struct Buckets<C> {
    /// The vertex of each bucket.
    pub vertices: Vec<u32>,
    numbers: FxHashMap<u32, u32>,
    /// For each bucket, columns and their costs.
    entries: Adjacency<(u32, C)>,
    /// The greatest of those costs.
    pub dearest: C,
}

/// The entries of [`Buckets`] while they are gathered, each with its vertex.
pub(super) type Entries<C> = Vec<(u32, (u32, C))>;

impl<C: Cost> Buckets<C> {
    pub fn new(mut entries: Entries<C>, budget: &mut Budget) -> Result<Self, Reason> {
        budget.hold(2 * size_of_val(&*entries))?;
        u32::try_from(entries.len()).map_err(|_| Reason::Memory)?;
        let (mut vertices, mut numbers) = (Vec::new(), FxHashMap::default());
        for (vertex, _) in &mut entries {
            *vertex = *numbers.entry(*vertex).or_insert_with(|| {
                vertices.push(*vertex);
                vertices.len() as u32 - 1
            });
        }
        let dearest = entries.iter().map(|&(_, (_, cost))| cost).fold(C::ZERO, C::greater);
        let entries = Adjacency::group(vertices.len(), entries.iter().copied());
        Ok(Self { vertices, numbers, entries, dearest })
    }

    /// Lowers `row` by the paths through `vertex`, which the source reaches at a cost of `g`.
    #[inline]
    pub fn scan_vertex(&self, vertex: u32, g: C, row: &mut [C]) {
        if let Some(&bucket) = self.numbers.get(&vertex) {
            self.scan(bucket, g, row);
        }
    }

    /// The same for the vertex of a bucket.
    #[inline]
    pub fn scan(&self, bucket: u32, g: C, row: &mut [C]) {
        for &(column, rest) in &self.entries.items[self.entries.positions(bucket)] {
            let least = &mut row[column as usize];
            *least = least.lesser(g.saturating_plus(rest));
        }
    }
}

/// Moves the finite costs of `row` to `costs`, and leaves it infinite.
pub(super) fn take_row<C: Cost>(row: &mut [C], costs: &mut [Option<C>]) {
    for (cost, least) in costs.iter_mut().zip(row) {
        *cost = Some(std::mem::replace(least, C::INFINITY)).filter(|&it| it < C::INFINITY);
    }
}

/// Each of `nodes` as an end with a single terminal, which costs nothing to use.
pub(super) fn free_terminals<C: Cost>(nodes: &[Node]) -> Vec<[(Node, C); 1]> {
    nodes.iter().map(|&node| [(node, C::ZERO)]).collect()
}
