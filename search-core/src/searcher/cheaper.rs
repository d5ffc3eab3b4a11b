//! What graph search does with a cheaper path to a known state.

use core::cmp::Reverse;

use super::Searcher;
use crate::frontier::Frontier;
use crate::monitor::Monitor;
use crate::store::{NodeId, Reached};
use crate::{Cost, Event, Improvement, Observer};

/// What graph search does with a cheaper path to a known state.
///
/// An open node takes the cheaper path under every policy but `KeepFirst`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CheaperPath {
    /// A closed node takes the path and passes the gain down through its children, so no node is
    /// expanded twice. Each expanded node keeps a list of its children for this.
    Propagate,
    /// A closed node takes the path and goes back on the frontier. The default of A*.
    Reopen,
    /// A closed node stays as it is. A* is then optimal only with a consistent heuristic.
    Ignore,
    /// Every node keeps the first path found to it. The default of breadth-first and depth-first.
    KeepFirst,
}

impl<S, A, C, F, R> Searcher<S, A, C, F, R>
where
    S: Clone + Eq,
    A: Clone,
    C: Cost,
    F: Frontier<S, A, C>,
    R: Reached,
{
    /// Applies the policy to a path of cost `g`, which is below that of node `id`.
    #[inline(always)]
    pub(super) fn take_cheaper_path(
        &mut self,
        monitor: &mut Monitor<impl Observer<S, A, C>>,
        id: NodeId,
        parent: NodeId,
        action: A,
        g: C,
    ) {
        if !self.nodes[id].closed && self.policy != CheaperPath::KeepFirst {
            self.relink(monitor, id, parent, action, g, Improvement::Open)
        } else {
            self.revisit(monitor, id, parent, action, g)
        }
    }

    /// The rare cases, kept out of the loop's way.
    #[inline(never)]
    fn revisit(
        &mut self,
        monitor: &mut Monitor<impl Observer<S, A, C>>,
        id: NodeId,
        parent: NodeId,
        action: A,
        g: C,
    ) {
        if g.clearly_below(self.nodes[id].g) {
            match self.policy {
                CheaperPath::Reopen => {
                    return self.relink(monitor, id, parent, action, g, Improvement::Reopened);
                }
                CheaperPath::Propagate => {
                    self.relink(monitor, id, parent, action, g, Improvement::Propagated);
                    return self.propagate(monitor);
                }
                CheaperPath::Ignore | CheaperPath::KeepFirst => {
                    let f = g.plus(self.nodes[id].h).unwrap_or(C::INFINITY);
                    let (least_g, least_f) = self.dropped.unwrap_or((g, f));
                    self.dropped = Some((least_g.lesser(g), least_f.lesser(f)));
                }
            }
        }
        monitor.emit(|| Event::Duplicate { node: self.view(id), g });
    }

    /// Passes gains down the child lists. Lowest g goes first, so that each node passes on once.
    fn propagate(&mut self, monitor: &mut Monitor<impl Observer<S, A, C>>) {
        while let Some(Reverse((key, parent))) = self.gains.pop() {
            let parent_g = self.nodes[parent].g;
            if key != parent_g.key() {
                continue;
            }
            for position in self.children.of(parent) {
                let child = self.children.get(position).clone();
                let node = &self.nodes[child.id];
                if let Some(g) = monitor.extend(parent_g, child.cost)
                    && g < node.g
                {
                    let how = if node.closed { Improvement::Propagated } else { Improvement::Open };
                    self.relink(monitor, child.id, parent, child.action, g, how);
                }
            }
        }
    }

    /// Gives `id` a new parent and g.
    #[inline(always)]
    fn relink(
        &mut self,
        monitor: &mut Monitor<impl Observer<S, A, C>>,
        id: NodeId,
        parent: NodeId,
        action: A,
        g: C,
        how: Improvement,
    ) {
        let node = &mut self.nodes[id];
        let old_g = node.g;
        (node.g, node.parent, node.action) = (g, Some(parent), Some(action));
        match how {
            Improvement::Open => _ = monitor.accept(self.frontier.improve(id, node)),
            Improvement::Reopened => {
                node.closed = false;
                self.closed -= 1;
                self.reopened = true;
                monitor.accept(self.frontier.push(id, node));
            }
            Improvement::Propagated => self.gains.push(Reverse((g.key(), id))),
        }
        monitor.emit(|| Event::Improved { node: self.view(id), old_g, how });
    }
}
