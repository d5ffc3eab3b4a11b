//! A list for each node, all in one array: the compressed sparse row layout.

use super::Node;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Adjacency<T> {
    /// Node `n` owns `items[first[n]..first[n + 1]]`.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    first: Vec<u32>,
    pub items: Vec<T>,
}

impl<T> Default for Adjacency<T> {
    fn default() -> Self {
        Self { first: vec![0], items: Vec::new() }
    }
}

impl<T: Copy> Adjacency<T> {
    /// Adds a node with these items.
    #[inline]
    pub fn push(&mut self, items: impl Iterator<Item = T>) {
        self.items.extend(items);
        self.first.push(self.items.len() as u32);
    }

    /// Sorts items by their nodes, and otherwise keeps their order.
    pub fn group(node_count: usize, owned: impl Iterator<Item = (Node, T)> + Clone) -> Self {
        let mut first = vec![0_u32; node_count + 1];
        owned.clone().for_each(|(node, _)| first[node as usize + 1] += 1);
        let mut total = 0;
        // Each list's start sits one place late, and filling the list moves it on to the list's end.
        for entry in &mut first {
            total += std::mem::replace(entry, total);
        }
        let mut items = owned.clone().next().map_or(Vec::new(), |(_, t)| vec![t; total as usize]);
        owned.for_each(|(node, item)| {
            let next = &mut first[node as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        });
        Self { first, items }
    }

    pub fn node_count(&self) -> usize {
        self.first.len() - 1
    }

    /// The items of `node`, with their positions.
    #[inline]
    pub fn of(&self, node: Node) -> impl Iterator<Item = (u32, T)> + Clone {
        let positions = self.positions(node);
        (positions.start as u32..positions.end as u32).zip(self.items[positions].iter().copied())
    }

    /// Where the items of `node` are.
    #[inline]
    pub fn positions(&self, node: Node) -> std::ops::Range<usize> {
        let (end, start) = (self.first[node as usize + 1], self.first[node as usize]);
        start as usize..end as usize
    }

    /// Starts loading the items of `node` into the cache, without waiting for them.
    #[inline]
    pub fn prefetch(&self, node: Node) {
        let first = self.items.as_ptr().wrapping_add(self.first[node as usize] as usize);
        // A short list often straddles two cache lines.
        search_core::store::prefetch(first);
        search_core::store::prefetch(first.wrapping_add(3));
    }

    /// The node that owns the item at `position`.
    pub fn owner(&self, position: usize) -> Node {
        self.first.partition_point(|&start| start as usize <= position) as Node - 1
    }

    /// As [`map`](Self::map), in the same memory if the items keep their size.
    pub fn into_map<U>(self, convert: impl Fn(T) -> U) -> Adjacency<U> {
        Adjacency { first: self.first, items: self.items.into_iter().map(convert).collect() }
    }

    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Adjacency<U> {
        let items = self.items.iter().copied().map(convert).collect();
        Adjacency { first: self.first.clone(), items }
    }
}
