//! A query as a problem for bidirectional search: each end only climbs.

use search_core::frontier::{Frontier, Order, Priority};
use search_core::store::{self, Arena, NodeId};
use search_core::{Cost, End, Error, Problem, Reversible};

use super::upward::{Place, Rise};
use super::{Hierarchy, saturating_sum};
use crate::graph::Node;

/// The action of a step from an origin, which is along no rise.
pub(super) const ENTRY: u32 = u32::MAX;

/// An action is the position of a rise.
pub(super) struct Climb<'a, C: Cost> {
    pub hierarchy: &'a Hierarchy<C>,
    /// The sources and the targets, with their initial costs.
    pub terminals: [&'a [(Node, C)]; 2],
}

impl<C: Cost> Climb<'_, C> {
    /// Where `end` starts: at its only terminal if that costs nothing, or else at a place past the
    /// last, its origin, from which a step leads to each.
    #[inline]
    fn start(&self, end: End) -> Place {
        match *self.terminals[end as usize] {
            [(node, cost)] if cost == C::ZERO => self.hierarchy.upward.places[node as usize],
            _ => self.hierarchy.node_count() as Place + end as Place,
        }
    }

    #[inline(always)]
    fn is_origin(&self, place: Place) -> bool {
        place as usize >= self.hierarchy.node_count()
    }

    #[inline(always)]
    fn steps(&self, end: End, place: Place, mut visit: impl FnMut(u32, Place, C)) {
        let upward = &self.hierarchy.upward;
        if self.is_origin(place) {
            for &(node, cost) in self.terminals[end as usize] {
                visit(ENTRY, upward.places[node as usize], cost);
            }
        } else {
            let positions = upward.positions(place, end);
            for (&Rise { to, cost }, position) in
                upward.rises[positions.clone()].iter().zip(positions)
            {
                upward.prefetch(to);
                visit(position as u32, to, cost);
            }
        }
    }
}

impl<C: Cost> Problem for Climb<'_, C> {
    type State = Place;
    type Action = u32;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = Place> {
        [self.start(End::Forward)]
    }

    #[inline(always)]
    fn successors(&self, &place: &Place, visit: impl FnMut(u32, Place, C)) {
        self.steps(End::Forward, place, visit);
    }

    fn is_goal(&self, _: &Place) -> bool {
        false
    }

    #[inline(always)]
    fn index(&self, &place: &Place) -> Option<usize> {
        Some(place as usize)
    }
}

impl<C: Cost> Reversible for Climb<'_, C> {
    fn goals(&self) -> impl IntoIterator<Item = Place> {
        [self.start(End::Backward)]
    }

    #[inline(always)]
    fn predecessors(&self, &place: &Place, visit: impl FnMut(u32, Place, C)) {
        self.steps(End::Backward, place, visit);
    }

    /// A place is not on a cheapest path if the way down to it from a higher one is cheaper.
    #[inline(always)]
    fn stalls(
        &self,
        end: End,
        &place: &Place,
        g: C,
        reached: impl Fn(&Place) -> Option<C>,
    ) -> bool {
        let upward = &self.hierarchy.upward;
        // Each end would have to cross the whole core, so the forward one does it for both.
        if (place as usize) < upward.core_size {
            return end == End::Backward;
        }
        let opposite = if end == End::Forward { End::Backward } else { End::Forward };
        let is_cheaper = |&Rise { to, cost }: &Rise<C>| {
            reached(&to).is_some_and(|above| saturating_sum(above, cost).clearly_below(g))
        };
        !self.is_origin(place) && upward.rises(place, opposite).iter().any(is_cheaper)
    }
}

/// A frontier that takes no place of the summit, so that the climb ends there.
#[derive(Clone, Debug)]
pub(super) struct Slope {
    summit_size: usize,
    open: Priority,
}

impl Slope {
    pub fn new(summit_size: usize) -> Self {
        Self { summit_size, open: Priority::new(Order::Cost) }
    }
}

impl<C: Cost> Frontier<Place, u32, C> for Slope {
    #[inline(always)]
    fn push(&mut self, id: NodeId, node: &store::Node<Place, u32, C>) -> Result<(), Error> {
        if (node.state as usize) < self.summit_size { Ok(()) } else { self.open.push(id, node) }
    }

    #[inline(always)]
    fn improve(&mut self, id: NodeId, node: &store::Node<Place, u32, C>) -> Result<(), Error> {
        self.push(id, node)
    }

    #[inline(always)]
    fn pop(&mut self, nodes: &Arena<Place, u32, C>) -> Option<NodeId> {
        self.open.pop(nodes)
    }

    fn list(&self, nodes: &Arena<Place, u32, C>) -> Vec<NodeId> {
        self.open.list(nodes)
    }

    fn clear(&mut self) {
        Frontier::<Place, u32, C>::clear(&mut self.open);
    }

    fn bytes(&self) -> usize {
        Frontier::<Place, u32, C>::bytes(&self.open)
    }

    fn order(&self) -> Option<Order> {
        Some(Order::Cost)
    }
}
