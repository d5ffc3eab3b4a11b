//! What graph search does with a cheaper path to a known state.

use core::cmp::Reverse;

use super::Searcher;
use crate::error::extend;
use crate::frontier::Frontier;
use crate::store::{NodeId, Reached};
use crate::{Cost, Error, Event, Heuristic, Improvement, Observer, Problem, Search};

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
    pub(super) fn take_cheaper_path<P, H, O>(
        &mut self,
        search: &mut Search<P, H, O>,
        id: NodeId,
        parent: NodeId,
        action: A,
        g: C,
    ) -> Result<(), Error>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        if !self.nodes[id].closed && self.policy != CheaperPath::KeepFirst {
            self.relink(search, id, parent, action, g, Improvement::Open)
        } else {
            self.revisit(search, id, parent, action, g)
        }
    }

    /// The rare cases, kept out of the loop's way.
    #[inline(never)]
    fn revisit<P, H, O>(
        &mut self,
        search: &mut Search<P, H, O>,
        id: NodeId,
        parent: NodeId,
        action: A,
        g: C,
    ) -> Result<(), Error>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        if g.clearly_below(self.nodes[id].g) {
            match self.policy {
                CheaperPath::Reopen => {
                    return self.relink(search, id, parent, action, g, Improvement::Reopened);
                }
                CheaperPath::Propagate => {
                    self.relink(search, id, parent, action, g, Improvement::Propagated)?;
                    return self.propagate(search);
                }
                CheaperPath::Ignore | CheaperPath::KeepFirst => {
                    let f = g.plus(self.nodes[id].h).unwrap_or(C::INFINITY);
                    let (least_g, least_f) = self.dropped.unwrap_or((g, f));
                    self.dropped = Some((least_g.lesser(g), least_f.lesser(f)));
                }
            }
        }
        if search.is_watched() {
            search.emit(Event::Duplicate { node: self.view(id), g });
        }
        Ok(())
    }

    /// Passes gains down the child lists. Lowest g goes first, so that each node passes on once.
    fn propagate<P, H, O>(&mut self, search: &mut Search<P, H, O>) -> Result<(), Error>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        while let Some(Reverse((key, parent))) = self.gains.pop() {
            let parent_g = self.nodes[parent].g;
            if key != parent_g.key() {
                continue;
            }
            for position in self.children.of(parent) {
                let child = self.children.get(position).clone();
                let (g, node) = (extend(parent_g, child.cost)?, &self.nodes[child.id]);
                if g < node.g {
                    let how = if node.closed { Improvement::Propagated } else { Improvement::Open };
                    self.relink(search, child.id, parent, child.action, g, how)?;
                }
            }
        }
        Ok(())
    }

    /// Gives `id` a new parent and g.
    #[inline(always)]
    fn relink<P, H, O>(
        &mut self,
        search: &mut Search<P, H, O>,
        id: NodeId,
        parent: NodeId,
        action: A,
        g: C,
        how: Improvement,
    ) -> Result<(), Error>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        let node = &mut self.nodes[id];
        let old_g = node.g;
        (node.g, node.parent, node.action) = (g, Some(parent), Some(action));
        match how {
            Improvement::Open => self.frontier.improve(id, node)?,
            Improvement::Reopened => {
                node.closed = false;
                self.closed -= 1;
                self.reopened = true;
                self.frontier.push(id, node)?;
            }
            Improvement::Propagated => self.gains.push(Reverse((g.key(), id))),
        }
        if search.is_watched() {
            search.emit(Event::Improved { node: self.view(id), old_g, how });
        }
        Ok(())
    }
}
