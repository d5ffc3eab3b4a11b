//! Changing the costs of a graph, and closing its arcs.

use search_core::Cost;
use search_core::problem::{Change, Fingerprint};

use super::builder::check_cost;
use super::{ArcId, Graph, Node, OutArc};
use crate::input::InputError;

impl<C: Cost> Graph<C> {
    /// The arcs from `tail` to `head`, open or closed.
    pub fn arcs_between(&self, tail: Node, head: Node) -> impl Iterator<Item = ArcId> {
        self.out_arcs.of(tail).filter(move |(_, arc)| arc.head == head).map(|(at, _)| ArcId::at(at))
    }

    /// The cost of `arc`, unless it is closed.
    pub fn cost(&self, arc: ArcId) -> Option<C> {
        let arc = self.out_arcs.items[arc.index()];
        arc.is_open().then_some(arc.cost)
    }

    /// Gives `arc` a new cost, and opens it if it was closed. Refuses a cost that is negative, infinite
    /// or NaN.
    ///
    /// ```
    /// use search_core::{Replanner, Search};
    /// use search_problems::graph::Builder;
    ///
    /// let mut builder = Builder::numbered(3);
    /// [(0, 1, 2), (1, 2, 3), (0, 2, 7)].into_iter().try_for_each(|(a, b, cost)| builder.arc(a, b, cost))?;
    /// let (mut graph, mut replanner) = (builder.build(), Replanner::new());
    /// let bridge = graph.arcs_between(1, 2).next().unwrap();
    /// graph.close(bridge);
    /// assert_eq!(Search::new(graph.problem([0], [2])).run(&mut replanner)?.cost(), Some(7));
    /// graph.set_cost(bridge, 1)?;
    /// assert_eq!(Search::new(graph.problem([0], [2])).run(&mut replanner)?.cost(), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_cost(&mut self, arc: ArcId, cost: C) -> Result<(), InputError> {
        check_cost(cost).map(|()| self.change(arc, Some(cost)))
    }

    /// Takes `arc` out of every search, until it is given a [cost](Self::set_cost) again.
    pub fn close(&mut self, arc: ArcId) {
        self.change(arc, None);
    }

    /// Gives every arc the cost at its [index](ArcId::index), which is far faster than setting each.
    /// Closed arcs stay closed. If it refuses a cost, it changes none.
    pub fn set_costs(&mut self, costs: &[C]) -> Result<(), InputError> {
        let (given, count) = (costs.len(), self.arc_count());
        if given != count {
            return Err(InputError::new(format!("there are {given} costs for {count} arcs")));
        }
        costs.iter().try_for_each(|&cost| check_cost(cost))?;
        self.out_arcs.items.iter_mut().zip(costs).for_each(|(arc, &cost)| arc.cost = cost);
        self.least_cost = costs.iter().copied().fold(C::INFINITY, C::lesser);
        (self.in_arcs, self.transpose) = Default::default();
        self.log.reset();
        self.renew_fingerprint();
        Ok(())
    }

    /// The arcs that have changed since the graph had the fingerprint `earlier`, if it knows them all.
    pub(crate) fn changed_since(
        &self,
        earlier: Fingerprint,
    ) -> Option<impl ExactSizeIterator<Item = (ArcId, Change)> + Clone> {
        Some(self.log.since(earlier)?.map(|(&arc, change)| (arc, change)))
    }

    /// Sets a valid cost, or with `None` closes the arc.
    pub(crate) fn change(&mut self, arc: ArcId, cost: Option<C>) {
        let before = self.cost(arc);
        if before == cost {
            return;
        }
        let stored = &mut self.out_arcs.items[arc.index()];
        stored.cost = cost.unwrap_or(stored.cost);
        self.least_cost = self.least_cost.lesser(stored.cost);
        if before.is_some() != cost.is_some() {
            stored.reverse = cost.map_or(OutArc::<C>::CLOSED, |_| OutArc::<C>::NO_REVERSE);
            let (tail, head, _) = self.arc(arc);
            self.out_arcs.find_reverse(tail, arc.index());
            for position in self.out_arcs.positions(head) {
                if self.out_arcs.items[position].head == tail {
                    self.out_arcs.find_reverse(head, position);
                }
            }
        }
        let is_rise = cost.is_none_or(|cost| before.is_some_and(|before| before < cost));
        self.log.record(arc, if is_rise { Change::Rise } else { Change::Any });
        self.renew_fingerprint();
        self.change_backwards(arc, cost);
    }

    fn renew_fingerprint(&mut self) {
        self.fingerprint = self.fingerprint.revision(self.log.revision());
    }
}
