//! A graph whose costs change as a traveller crosses it.

use search_core::travel::Environment;
use search_core::{Admissible, Cost, Heuristic, Problem, Search};

use super::builder::check_cost;
use super::{ArcId, Builder, Graph, Node};
use crate::input::{InputError, quoted};

/// What the arcs from one node to another cost after so many steps of a traveller.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ArcChange {
    /// The steps after which it takes effect.
    pub step: usize,
    /// The tail.
    pub from: Node,
    /// The head.
    pub to: Node,
    /// In the units of the graph's file, or `None` to close them.
    pub cost: Option<f64>,
}

/// A graph for a [`Traveller`](search_core::travel::Traveller).
#[derive(Clone, Debug)]
pub struct ChangingGraph<C: Cost> {
    graph: Graph<C>,
    starts: Vec<Node>,
    goals: Vec<Node>,
    /// The changes to come, the next one last.
    changes: Vec<(usize, [Node; 2], Option<C>)>,
    /// By node, or empty.
    estimates: Vec<C>,
}

impl<C: Cost> Graph<C> {
    pub(super) fn check_joined(&self, from: Node, to: Node) -> Result<(), InputError> {
        if self.arcs_between(from, to).next().is_some() {
            return Ok(());
        }
        let is_opposite = self.arcs_between(to, from).next().is_some();
        let hint = if is_opposite { ", only one the other way" } else { "" };
        let [from, to] = [from, to].map(|node| quoted(&self.name(node)));
        Err(InputError::new(format!("there is no edge from {from} to {to}{hint}")))
    }
}

impl<C: Cost> ChangingGraph<C> {
    /// `changes` may come in any order, and of two for one arc and step the later holds. Each must
    /// name an arc, and a cost that the graph can hold.
    pub fn new(
        graph: Graph<C>,
        starts: impl IntoIterator<Item = Node>,
        goals: impl IntoIterator<Item = Node>,
        changes: impl IntoIterator<Item = ArcChange>,
    ) -> Result<Self, InputError> {
        let scale = |value: f64| {
            let cost = check_cost(value).map(|()| graph.scaled(value))?;
            let is_held = (graph.unscaled(cost) - value).abs() <= 1e-6 * value;
            let fault = || InputError::new(format!("this graph's costs cannot hold {value}"));
            check_cost(cost).and(is_held.then_some(cost).ok_or_else(fault))
        };
        let check = |ArcChange { step, from, to, cost }| {
            graph.check_joined(from, to)?;
            Ok((step, [from, to], cost.map(scale).transpose()?))
        };
        let mut changes = changes.into_iter().map(check).collect::<Result<Vec<_>, InputError>>()?;
        changes.sort_by_key(|&(step, ..)| step);
        changes.reverse();
        let (starts, goals) = (Vec::from_iter(starts), Vec::from_iter(goals));
        Ok(Self { graph, starts, goals, changes, estimates: Vec::new() })
    }

    /// Guides the plans by `estimate`, in the units of the graph's file. It is lowered as far as it
    /// takes to be consistent whatever changes.
    ///
    /// That is the least of d(n, m) + h(m) over all nodes m, where each arc has the lowest cost that
    /// it ever will. It takes one uniform-cost search backwards, unless nothing is too high.
    #[must_use]
    pub fn guided(self, mut estimate: impl FnMut(Node) -> f64) -> Self {
        let h = self.graph.nodes().map(|node| self.graph.scaled(estimate(node).max(0.0)));
        // Estimates whose sums overflow give way to zero.
        Self { estimates: self.lowered(h.collect()).unwrap_or_default(), ..self }
    }

    fn lowered(&self, mut h: Vec<C>) -> Option<Vec<C>> {
        self.goals.iter().for_each(|&goal| h[goal as usize] = C::ZERO);
        let later =
            self.changes.iter().filter_map(|&(_, [from, to], cost)| Some((from, to, cost?)));
        let arcs = self.graph.arcs().chain(later);
        let is_consistent = |(tail, head, cost): (Node, Node, C)| {
            h[tail as usize] <= cost.saturating_plus(h[head as usize])
        };
        if arcs.clone().all(is_consistent) {
            return Some(h);
        }
        // One more node leads to each of the others, at the cost of its estimate.
        let root = self.graph.node_count() as Node;
        let mut builder = Builder::numbered(root + 1);
        let roots = (0..).zip(&h).filter(|&(_, &h)| h < C::INFINITY);
        let mut all = arcs.chain(roots.map(|(node, &h)| (node, root, h)));
        all.try_for_each(|(tail, head, cost)| builder.arc(head, tail, cost)).ok()?;
        let backwards = builder.build();
        let reach = Search::new(backwards.problem([root], [])).reach(C::INFINITY).ok()?;
        Some((0..root).map(|node| reach.cost_to(&node).unwrap_or(C::INFINITY)).collect())
    }
}

impl<C: Cost> Environment for ChangingGraph<C> {
    type State = Node;
    type Action = ArcId;
    type Cost = C;

    fn problem(&self) -> impl Problem<State = Node, Action = ArcId, Cost = C> {
        self.graph.problem(self.starts.iter().copied(), self.goals.iter().copied())
    }

    fn heuristic(&self) -> impl Heuristic<Node, ArcId, C> {
        Admissible(|&node: &Node| self.estimates.get(node as usize).copied().unwrap_or(C::ZERO))
    }

    fn reveal(&mut self, steps: usize, _: &[Node]) -> bool {
        let before = self.graph.fingerprint;
        while let Some((_, [from, to], cost)) = self.changes.pop_if(|change| change.0 <= steps) {
            for arc in Vec::from_iter(self.graph.arcs_between(from, to)) {
                self.graph.change(arc, cost);
            }
        }
        before != self.graph.fingerprint
    }

    fn is_settled(&self) -> bool {
        self.changes.is_empty()
    }
}
