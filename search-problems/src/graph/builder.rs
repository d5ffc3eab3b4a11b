//! Making a graph arc by arc.

use search_core::Cost;

use super::{Actions, Adjacency, Graph, Names, Node, OutArc};
use crate::input::{InputError, check_room};

/// Collects nodes and arcs for a [`Graph`]. Start from `default` to name the nodes, or from
/// [`numbered`](Self::numbered).
#[derive(Clone, Debug)]
pub struct Builder<C: Cost> {
    pub(super) names: Names,
    out_arcs: Vec<(Node, OutArc<C>)>,
    /// In the order of `out_arcs`, as far as the last that has a name.
    actions: Actions,
}

impl<C: Cost> Default for Builder<C> {
    fn default() -> Self {
        Self::with_names(Names::default())
    }
}

impl<C: Cost> Builder<C> {
    /// The most arcs that a graph may have.
    const MOST_ARCS: usize = u32::MAX as usize - 1;

    /// Starts with the nodes `0..count`, which need no names.
    pub fn numbered(count: u32) -> Self {
        Self::with_names(Names::numbers(0, count))
    }

    pub(super) fn with_names(names: Names) -> Self {
        Self { names, out_arcs: Vec::new(), actions: Actions::default() }
    }

    /// The node called `name`, which is added if it is new.
    pub fn node(&mut self, name: &str) -> Node {
        self.names.intern(name).unwrap_or_else(|error| panic!("{error}"))
    }

    /// Lets [`Graph::node`] find nodes by other spellings too.
    pub(crate) fn alias(&mut self, find: fn(&str) -> Option<Node>) {
        self.names.alias = Some(find);
    }

    /// Adds a one-way arc. Refuses an unknown node, and a cost that is negative, infinite or NaN.
    #[inline]
    pub fn arc(&mut self, from: Node, to: Node, cost: C) -> Result<(), InputError> {
        let last = from.max(to);
        let cause = if last as usize >= self.names.len() {
            format!("there is no node {last} among the {} of this graph", self.names.len())
        } else if self.out_arcs.len() == Self::MOST_ARCS {
            format!("a graph may have at most {} arcs", Self::MOST_ARCS)
        } else {
            check_cost(cost)?;
            self.out_arcs.try_reserve(1).map_err(InputError::out_of_memory)?;
            self.out_arcs.push((from, OutArc::new(to, cost)));
            return Ok(());
        };
        Err(InputError::new(cause))
    }

    /// Adds an [arc](Self::arc) each way, or a single one from a node to itself.
    pub fn edge(&mut self, a: Node, b: Node, cost: C) -> Result<(), InputError> {
        self.arc(a, b, cost)?;
        if a == b { Ok(()) } else { self.arc(b, a, cost) }
    }

    /// Gives the name `action` to the arcs that `add` adds.
    pub fn name_arcs(
        &mut self,
        action: &str,
        add: impl FnOnce(&mut Self) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        let name = self.actions.names.intern(action)?;
        self.actions.of_arcs.resize(self.out_arcs.len(), None);
        add(self)?;
        self.actions.of_arcs.resize(self.out_arcs.len(), Some(name));
        Ok(())
    }

    /// As [`build`](Self::build), unless memory is short.
    pub(super) fn try_build(mut self) -> Result<Graph<C>, InputError> {
        self.out_arcs.shrink_to_fit();
        check_room(
            self.out_arcs.len() * size_of::<OutArc<C>>() + self.names.len() * size_of::<u32>(),
        )?;
        Ok(self.build())
    }

    /// Lays the graph out, in linear time.
    pub fn build(self) -> Graph<C> {
        let out_arcs = Adjacency::group(self.names.len(), self.out_arcs.iter().copied());
        let mut actions = self.actions;
        if !actions.of_arcs.is_empty() {
            actions.of_arcs.resize(self.out_arcs.len(), None);
            let named =
                self.out_arcs.iter().map(|&(tail, _)| tail).zip(actions.of_arcs.iter().copied());
            actions.of_arcs = Adjacency::group(self.names.len(), named).items;
        }
        Graph { actions, ..Graph::new(out_arcs, self.names.into(), 1.0) }
    }
}

#[inline]
pub(super) fn check_cost<C: Cost>(cost: C) -> Result<(), InputError> {
    let fault = match cost.to_f64().is_finite() {
        _ if cost < C::ZERO => "negative",
        false => "not a finite number",
        true => return Ok(()),
    };
    Err(InputError::new(format!("the cost {cost:?} is {fault}")))
}
