//! The upward graph: the edges from each node to those contracted later, laid out for the cache.

use std::ops::Range;

use search_core::Cost;
use search_core::run::End;
use search_core::store::prefetch;

use super::contract::Contraction;
use super::overlay::Overlay;
use crate::graph::Node;

/// A node's number within the hierarchy. The transit nodes or the core come first. Outside the core
/// every edge leads to a lower number, often a near one.
pub(super) type Vertex = u32;

/// Where an edge leads, and for how much.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "cache", serde(bound(serialize = "C: Copy + serde::Serialize")))]
pub(super) struct UpwardEdge<C> {
    pub to: Vertex,
    pub cost: C,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct UpwardGraph<C: Cost> {
    /// By node.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    pub vertices: Vec<Vertex>,
    /// By vertex.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    pub nodes: Vec<Node>,
    /// Where each list begins. A vertex has one list for each end, or one for both.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    first: Vec<u32>,
    pub edges: Vec<UpwardEdge<C>>,
    /// The number of nodes that were not contracted. They keep all their edges to each other.
    pub core_size: usize,
    is_symmetric: bool,
}

impl<C: Cost> UpwardGraph<C> {
    /// Also gives the id of the edge at each [directed](Self::directed) position.
    pub fn new(contraction: &Contraction<C>, transit_count: usize) -> (Self, Vec<u32>) {
        let Contraction { overlay, order, .. } = contraction;
        let all = 0..overlay.node_count() as Node;
        let mut top: Vec<_> = all.clone().filter(|&node| overlay.contains(node)).collect();
        let core_size = top.len();
        top.extend(&order[order.len() - transit_count..]);
        top.sort_unstable();
        let nodes = postorder(overlay, top.into_iter().chain(all));
        let mut vertices = vec![0; nodes.len()];
        nodes.iter().zip(0..).for_each(|(&node, vertex)| vertices[node as usize] = vertex);

        let is_symmetric = overlay.is_symmetric;
        let (mut first, mut edges, mut ids) = (vec![0], Vec::new(), Vec::new());
        for &node in &nodes {
            for &side in overlay.sides() {
                for edge in overlay.edges(node, side) {
                    edges.push(UpwardEdge { to: vertices[edge.other as usize], cost: edge.cost });
                    ids.push(edge.id);
                    ids.extend(is_symmetric.then(|| overlay.id(edge, End::Backward)));
                }
                first.push(edges.len() as u32);
            }
        }
        (Self { vertices, nodes, first, edges, core_size, is_symmetric }, ids)
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The positions of the edges that `end` follows from `vertex`.
    #[inline(always)]
    pub fn positions(&self, vertex: Vertex, end: End) -> Range<usize> {
        let list =
            if self.is_symmetric { vertex as usize } else { 2 * vertex as usize + end as usize };
        let (last, first) = (self.first[list + 1], self.first[list]);
        first as usize..last as usize
    }

    /// The edges that `end` follows from `vertex`.
    #[inline(always)]
    pub fn edges(&self, vertex: Vertex, end: End) -> &[UpwardEdge<C>] {
        &self.edges[self.positions(vertex, end)]
    }

    /// Starts loading the edges of `vertex`.
    #[inline(always)]
    pub fn prefetch(&self, vertex: Vertex) {
        let first = self.edges.as_ptr().wrapping_add(self.positions(vertex, End::Forward).start);
        prefetch(first);
        prefetch(first.wrapping_byte_add(64));
    }

    /// A number for the edge at `position` in the direction in which `end` uses it.
    #[inline]
    pub fn directed(&self, position: usize, end: End) -> usize {
        if self.is_symmetric { 2 * position + end as usize } else { position }
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&*self.nodes) + size_of_val(&*self.first) + size_of_val(&*self.edges)
    }
}

/// The nodes in depth-first postorder from `roots`: each after all that its upward edges lead to.
fn postorder<C: Cost>(overlay: &Overlay<C>, roots: impl Iterator<Item = Node>) -> Vec<Node> {
    let mut nodes = Vec::with_capacity(overlay.node_count());
    let mut is_seen = vec![false; overlay.node_count()];
    let mut stack = Vec::new();
    for root in roots {
        stack.push((root, false));
        while let Some((node, is_finished)) = stack.pop() {
            if is_finished {
                nodes.push(node);
            } else if !std::mem::replace(&mut is_seen[node as usize], true) {
                stack.push((node, true));
                stack.extend(overlay.neighbours(node).map(|other| (other, false)));
            }
        }
    }
    nodes
}
