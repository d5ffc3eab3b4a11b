//! From the nodes of a search to its outcome: the path, and what is proven about it.

use super::{Searcher, Step};
use crate::frontier::{Frontier, Order};
use crate::store::{Node, NodeId, Reached};
use crate::{Cost, Heuristic, Observer, OutcomeOf, Path, Problem, Reason, Search, Status};

impl<S, A, C, F, R> Searcher<S, A, C, F, R>
where
    S: Clone + Eq,
    A: Clone,
    C: Cost,
    F: Frontier<S, A, C>,
    R: Reached,
{
    pub(crate) fn conclude<P, H, O>(&self, search: &Search<P, H, O>, end: Step) -> OutcomeOf<P>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        let status = match end {
            Step::Goal(id) => Status::Solved(self.path(&search.problem, id)),
            Step::Exhausted => Status::NoSolution,
            Step::Stopped(reason) => Status::Stopped(reason),
            Step::Expanded(_) => Status::Stopped(Reason::Interrupted),
        };
        let lower_bound = match end {
            Step::Exhausted => None,
            _ => self.lower_bound(search.heuristic.is_admissible()),
        };
        search.outcome(status, lower_bound, || self.nearest(search))
    }

    /// The path to the node of lowest h, then lowest g, within the depth limit.
    pub(crate) fn nearest<P, H, O>(&self, search: &Search<P, H, O>) -> Option<Path<S, A, C>>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        let (problem, limits) = (&search.problem, &search.monitor.limits);
        let mut nearest = None;
        for (id, node) in self.nodes.iter() {
            let rank = (node.h.key(), node.g.key());
            if nearest.is_none_or(|(best, _)| rank < best) && !self.is_beyond(id, limits) {
                nearest = Some((rank, id));
            }
        }
        nearest.map(|(_, id)| self.path(problem, id))
    }

    /// A cost that no solution yet to be passed is below.
    ///
    /// Follow a cheapest solution from its start. The first state on it that has not been expanded
    /// at its true cost is open at that cost, unless the policy dropped the path to it. So the
    /// least of those values bounds the solution in any order of search, and no strategy needs an
    /// argument of its own to call a result optimal.
    pub(crate) fn lower_bound(&self, admissible: bool) -> Option<C> {
        // Where the frontier's order is the bound's, the node in hand is the least.
        let held_is_least = self.too_deep.is_empty()
            && !self.restored
            && self.frontier.order() == Some(if admissible { Order::Sum } else { Order::Cost });
        let open = match self.held {
            Some(id) if held_is_least => Some(rank(&self.nodes[id], admissible)),
            _ => self
                .nodes
                .iter()
                .filter(|(_, node)| !node.closed)
                .map(|(_, node)| rank(node, admissible))
                .reduce(C::lesser),
        };
        let dropped = self.dropped.map(|(g, f)| if admissible { f } else { g });
        open.into_iter().chain(dropped).reduce(C::lesser)
    }

    pub(crate) fn path<P>(&self, problem: &P, id: NodeId) -> Path<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        let mut path = self.nodes.path(id);
        self.reprice(problem, &mut path);
        path
    }

    /// Corrects the cost of a path on which a reopened node may not yet have passed its gain down.
    #[inline]
    pub(crate) fn reprice<P>(&self, problem: &P, path: &mut Path<S, A, C>)
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        if self.reopened {
            path.cost = C::ZERO;
            for (pair, action) in path.states.windows(2).zip(&mut path.actions) {
                let mut cheapest = C::INFINITY;
                problem.successors(&pair[0], |candidate, state, cost| {
                    if cost < cheapest && state == pair[1] {
                        (cheapest, *action) = (cost, candidate);
                    }
                });
                path.cost = path.cost.plus(cheapest).unwrap_or(C::INFINITY);
            }
        }
    }
}

/// A cost that no solution by way of the path to `node` is below.
#[inline]
pub(crate) fn rank<S, A, C: Cost>(node: &Node<S, A, C>, is_admissible: bool) -> C {
    if is_admissible { node.g.plus(node.h).unwrap_or(C::INFINITY) } else { node.g }
}
