//! Generating successors, where a search spends its time.

use core::mem::needs_drop;

use super::{CheaperPath, Searcher};
use crate::frontier::Frontier;
use crate::monitor::Monitor;
use crate::store::{Arena, Node, NodeId, Reached};
use crate::{Cost, Event, Heuristic, Observer, Problem, Search};

/// A step from the node being expanded, and the location of its state in the table.
#[derive(Clone, Debug)]
pub(super) struct Successor<S, A, C> {
    action: A,
    state: S,
    cost: C,
    location: u64,
}

impl<S, A, C, F, R> Searcher<S, A, C, F, R>
where
    S: Clone + Eq,
    A: Clone,
    C: Cost,
    F: Frontier<S, A, C>,
    R: Reached,
{
    pub(super) fn add_starts<P, H, O>(&mut self, search: &mut Search<P, H, O>)
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        let Search { problem, heuristic, monitor, .. } = search;
        for state in problem.starts() {
            let location = R::locate(problem, &state);
            if self.reached.find(problem, &self.nodes, &state, location).is_none()
                && let Some(h) = monitor.screen(heuristic.estimate(&state))
            {
                let node = Node { state, g: C::ZERO, h, parent: None, action: None, closed: false };
                self.add(problem, monitor, node, location);
            }
        }
        monitor.meter.hold(self.nodes.len(), self.nodes.len());
    }

    /// Closes `id` and generates its successors.
    #[inline(always)]
    pub(super) fn expand<P, H, O>(&mut self, search: &mut Search<P, H, O>, id: NodeId)
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        let Search { problem, heuristic, monitor, .. } = search;
        let problem = &*problem;
        monitor.emit(|| Event::Taken(self.view(id)));
        self.closed += 1;
        let may_skip = self.may_skip_steps::<P>();
        let node = &mut self.nodes[id];
        node.closed = true;
        let generated = if needs_drop::<S>()
            || self.reached.is_large()
            || self.policy == CheaperPath::Propagate
        {
            self.generate_in_a_row(problem, heuristic, monitor, id)
        } else {
            let last = node.action.clone().filter(|_| may_skip);
            let (parent, g, h, mut generated) = (node.state.clone(), node.g, node.h, 0);
            problem.successors_after(
                &parent,
                last.as_ref(),
                #[inline(always)]
                |action, state, cost| {
                    generated += 1;
                    let location = R::locate(problem, &state);
                    let estimate =
                        |_: &_, action: &A, state: &S| heuristic.update(&parent, h, action, state);
                    self.generate(
                        problem,
                        monitor,
                        (id, g),
                        Successor { action, state, cost, location },
                        estimate,
                    );
                },
            );
            generated
        };
        monitor.meter.count_expansion(generated);
        monitor.meter.hold(self.nodes.len() - self.closed, self.nodes.len());
        let frontier = &|| self.open_nodes(None).collect();
        monitor.emit(|| Event::Expanded { node: self.view(id), frontier });
    }

    /// Whether the problem may be told the last action. Tree search must meet states again.
    #[inline(always)]
    fn may_skip_steps<P: Problem>(&self) -> bool {
        R::REMEMBERS && (!P::RELIES_ON_REOPENING || self.policy == CheaperPath::Reopen)
    }

    /// Lists the successors of `id` before dealing with any, and says how many there were.
    ///
    /// This spares copying a state that owns heap memory, and lets the cache misses of the
    /// look-ups overlap. Child lists are kept here too, out of the way of the usual case.
    #[inline(never)]
    fn generate_in_a_row<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        heuristic: &impl Heuristic<S, A, C>,
        monitor: &mut Monitor<impl Observer<S, A, C>>,
        id: NodeId,
    ) -> u64 {
        let keeps_children = R::REMEMBERS && self.policy == CheaperPath::Propagate;
        let mut successors = core::mem::take(&mut self.successors);
        successors.reserve(12);
        let &Node { ref state, ref action, g, h, .. } = &self.nodes[id];
        // Propagation may give this node another parent, and then the way back matters.
        let last = action.as_ref().filter(|_| self.may_skip_steps::<P>() && !keeps_children);
        problem.successors_after(state, last, |action, state, cost| {
            let location = R::locate(problem, &state);
            self.reached.prefetch(location);
            successors.push(Successor { action, state, cost, location });
        });
        let generated = successors.len() as u64;
        for successor in successors.drain(..) {
            let step = keeps_children.then(|| (successor.action.clone(), successor.cost));
            let estimate = |nodes: &Arena<S, A, C>, action: &A, state: &S| {
                heuristic.update(&nodes[id].state, h, action, state)
            };
            let child = self.generate(problem, monitor, (id, g), successor, estimate);
            if let Some((child, (action, cost))) = child.zip(step) {
                self.children.add(id, child, action, cost);
            }
        }
        self.successors = successors;
        generated
    }

    /// Deals with one successor of `parent`, and gives its node unless it is a dead end.
    #[inline(always)]
    fn generate<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor<impl Observer<S, A, C>>,
        (parent, parent_g): (NodeId, C),
        Successor { action, state, cost, location }: Successor<S, A, C>,
        estimate: impl FnOnce(&Arena<S, A, C>, &A, &S) -> C,
    ) -> Option<NodeId> {
        let g = monitor.extend(parent_g, cost)?;
        let Some(id) = self.reached.find(problem, &self.nodes, &state, location) else {
            let h = monitor.screen(estimate(&self.nodes, &action, &state))?;
            let node =
                Node { state, g, h, parent: Some(parent), action: Some(action), closed: false };
            return Some(self.add(problem, monitor, node, location));
        };
        if g < self.nodes[id].g {
            self.take_cheaper_path(monitor, id, parent, action, g);
        } else {
            monitor.emit(|| Event::Duplicate { node: self.view(id), g });
        }
        Some(id)
    }

    #[inline(always)]
    fn add<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        monitor: &mut Monitor<impl Observer<S, A, C>>,
        node: Node<S, A, C>,
        location: u64,
    ) -> NodeId {
        let id = self.nodes.next_id();
        monitor.accept(self.frontier.push(id, &node));
        self.reached.insert(problem, &self.nodes, &node.state, location);
        self.nodes.insert(node);
        monitor.emit(|| Event::Generated(self.view(id)));
        id
    }
}
