//! The links by which a query climbs, laid out for the cache.

use std::ops::Range;

use search_core::{Cost, End};

use super::contract::Contraction;
use crate::graph::Node;

/// A node's number within the hierarchy. The summit comes first, from the top down, and below it
/// nodes lie near those that they lead to.
pub(super) type Place = u32;

/// Where a link leads, and for how much.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
pub(super) struct Rise<C> {
    pub to: Place,
    pub cost: C,
}

#[derive(Clone, Debug)]
pub(super) struct Upward<C: Cost> {
    pub places: Vec<Place>,
    pub nodes: Vec<Node>,
    /// Where each list begins. A place has one list for each end, or one for both.
    first: Vec<u32>,
    pub rises: Vec<Rise<C>>,
    is_symmetric: bool,
}

impl<C: Cost> Upward<C> {
    /// Also gives the piece for each [way](Self::way).
    pub fn new(contraction: &Contraction<C>, summit_size: usize) -> (Self, Vec<u32>) {
        let Contraction { remainder, order } = contraction;
        let mut nodes: Vec<_> = order.iter().rev().take(summit_size).copied().collect();
        let mut places = vec![Place::MAX; remainder.node_count()];
        nodes.iter().zip(0..).for_each(|(&node, place)| places[node as usize] = place);
        let mut stack = Vec::new();
        for root in 0..remainder.node_count() as Node {
            stack.push(root);
            while let Some(node) = stack.pop() {
                if places[node as usize] == Place::MAX {
                    places[node as usize] = nodes.len() as Place;
                    nodes.push(node);
                    stack.extend(remainder.links(node, End::Forward).iter().map(|link| link.other));
                }
            }
        }

        let is_symmetric = remainder.is_symmetric;
        let (mut first, mut rises, mut pieces) = (vec![0], Vec::new(), Vec::new());
        for &node in &nodes {
            for &side in remainder.sides() {
                for link in remainder.links(node, side) {
                    rises.push(Rise { to: places[link.other as usize], cost: link.cost });
                    pieces.push(link.piece);
                    pieces.extend(is_symmetric.then(|| remainder.piece(link, End::Backward)));
                }
                first.push(rises.len() as u32);
            }
        }
        (Self { places, nodes, first, rises, is_symmetric }, pieces)
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The positions of the rises by which `end` climbs from `place`.
    #[inline(always)]
    pub fn positions(&self, place: Place, end: End) -> Range<usize> {
        let list =
            if self.is_symmetric { place as usize } else { 2 * place as usize + end as usize };
        let (last, first) = (self.first[list + 1], self.first[list]);
        first as usize..last as usize
    }

    /// The rises by which `end` climbs from `place`.
    #[inline(always)]
    pub fn rises(&self, place: Place, end: End) -> &[Rise<C>] {
        &self.rises[self.positions(place, end)]
    }

    /// A number for the rise at `position` together with the direction in which `end` uses it.
    #[inline]
    pub fn way(&self, position: usize, end: End) -> usize {
        if self.is_symmetric { 2 * position + end as usize } else { position }
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&*self.nodes) + size_of_val(&*self.first) + size_of_val(&*self.rises)
    }
}
