//! Generating successors, where a search spends its time.

use super::{CheaperPath, Searcher};
use crate::error::{extend, screen};
use crate::frontier::Frontier;
use crate::store::{Node, NodeId, Reached};
use crate::{Cost, Error, Event, Heuristic, Observer, Problem, Search};

impl<S, A, C, F, R> Searcher<S, A, C, F, R>
where
    S: Clone + Eq,
    A: Clone,
    C: Cost,
    F: Frontier<S, A, C>,
    R: Reached,
{
    pub(super) fn add_starts<P, H, O>(&mut self, search: &mut Search<P, H, O>) -> Result<(), Error>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        let problem = &search.problem;
        for state in problem.starts() {
            let location = self.reached.locate(problem, &state);
            if let Err(place) = self.reached.find(problem, &self.nodes, &state, location)
                && let Some(h) = screen(search.heuristic.estimate(&state))?
            {
                let node = Node { state, g: C::ZERO, h, parent: None, action: None, closed: false };
                self.add(problem, node, location, place)?;
            }
        }
        search.meter.hold(self.nodes.len(), self.nodes.len());
        if search.is_watched() {
            self.nodes.iter().for_each(|(id, _)| search.emit(Event::Generated(self.view(id))));
        }
        Ok(())
    }

    /// Closes `id` and generates its successors.
    #[inline(always)]
    pub(super) fn expand<P, H, O>(
        &mut self,
        search: &mut Search<P, H, O>,
        id: NodeId,
    ) -> Result<(), Error>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        if search.is_watched() {
            search.emit(Event::Taken(self.view(id)));
        }
        self.nodes[id].closed = true;
        self.closed += 1;

        let mut successors = core::mem::take(&mut self.successors);
        let (problem, node) = (&search.problem, &self.nodes[id]);
        let (g, h) = (node.g, node.h);
        let visit = |action, state, cost| {
            let location = self.reached.locate(problem, &state);
            successors.push((action, state, cost, location));
        };
        // Tree search must meet states again, and Propagate may give this node another parent.
        match &node.action {
            Some(last) if R::REMEMBERS && self.policy != CheaperPath::Propagate => {
                problem.successors_after(&node.state, last, visit);
            }
            _ => problem.successors(&node.state, visit),
        }
        search.meter.stats.expanded += 1;
        search.meter.stats.generated += successors.len() as u64;
        for (action, state, cost, location) in successors.drain(..) {
            self.generate(search, (id, g, h), action, state, cost, location)?;
        }
        self.successors = successors;

        search.meter.hold(self.nodes.len() - self.closed, self.nodes.len());
        if search.is_watched() {
            let frontier = &|| self.open_nodes(None).collect();
            search.emit(Event::Expanded { node: self.view(id), frontier });
        }
        Ok(())
    }

    /// Deals with one successor of `parent`.
    #[inline(always)]
    fn generate<P, H, O>(
        &mut self,
        search: &mut Search<P, H, O>,
        (parent, parent_g, parent_h): (NodeId, C, C),
        action: A,
        state: S,
        cost: C,
        location: u64,
    ) -> Result<(), Error>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        let g = extend(parent_g, cost)?;
        let keeps_children = R::REMEMBERS && self.policy == CheaperPath::Propagate;
        match self.reached.find(&search.problem, &self.nodes, &state, location) {
            Ok(id) => {
                if keeps_children {
                    self.children.add(parent, id, action.clone(), cost);
                }
                if g < self.nodes[id].g {
                    self.take_cheaper_path(search, id, parent, action, g)?;
                } else if search.is_watched() {
                    search.emit(Event::Duplicate { node: self.view(id), g });
                }
            }
            Err(place) => {
                let h =
                    search.heuristic.update(&self.nodes[parent].state, parent_h, &action, &state);
                let Some(h) = screen(h)? else { return Ok(()) };
                let listed = keeps_children.then(|| action.clone());
                let node =
                    Node { state, g, h, parent: Some(parent), action: Some(action), closed: false };
                let id = self.add(&search.problem, node, location, place)?;
                if let Some(action) = listed {
                    self.children.add(parent, id, action, cost);
                }
                if search.is_watched() {
                    search.emit(Event::Generated(self.view(id)));
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add<P>(
        &mut self,
        problem: &P,
        node: Node<S, A, C>,
        location: u64,
        place: usize,
    ) -> Result<NodeId, Error>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        let id = self.nodes.insert(node);
        self.reached.fill(problem, &self.nodes, id, location, place);
        self.frontier.push(id, &self.nodes[id])?;
        Ok(id)
    }
}
