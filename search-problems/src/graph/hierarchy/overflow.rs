//! Queries whose answer an overflow leaves in doubt.
//!
//! Shortcuts and distances that overflow are left out, which loses no path whose cost fits. But a
//! query that then finds nothing cannot tell whether there is no path, or only too dear a one.

use search_core::problem::Zero;
use search_core::run::{Context, End};
use search_core::{Cost, Error, Outcome, Problem, Searcher, Status, Strategy, from_fn};

use super::upward::{UpwardEdge, UpwardGraph, Vertex};
use crate::graph::{Adjacency, Terminals};

impl<C: Cost> UpwardGraph<C> {
    /// Uniform-cost search along all edges, upward and downward. They hold each arc of the graph, or
    /// a shortcut that beats it.
    ///
    /// The path leads from a super-source to a super-target, and its other actions are
    /// [directed](Self::directed) positions.
    #[cold]
    pub fn search_both_ways<H>(
        &self,
        cx: &mut Context<impl Problem<Cost = C>, H, ()>,
        [sources, targets]: Terminals<C>,
    ) -> Result<Outcome<Vertex, Option<usize>, C>, Error> {
        let (start, goal) = (self.node_count() as Vertex, self.node_count() as Vertex + 1);
        let lists = (0..start).flat_map(|owner| [(owner, End::Forward), (owner, End::Backward)]);
        let edges = lists.flat_map(|(owner, end)| {
            self.positions(owner, end).map(move |position| {
                let UpwardEdge { to, cost } = self.edges[position];
                let (tail, head) = if end == End::Forward { (owner, to) } else { (to, owner) };
                (tail, (Some(self.directed(position, end)), head, cost))
            })
        });
        let vertex = |node| self.vertices[node as usize];
        let first = sources.iter().map(|&(node, cost)| (start, (None, vertex(node), cost)));
        let last = targets.iter().map(|&(node, cost)| (vertex(node), (None, goal, cost)));
        let steps = &Adjacency::group(goal as usize + 1, edges.chain(first).chain(last));

        let mut search = |is_free: bool| {
            let step = move |(_, (action, head, cost))| {
                (action, head, if is_free { C::ZERO } else { cost })
            };
            let successors = |&tail: &Vertex| steps.of(tail).map(step);
            let problem = from_fn([start], successors, |&vertex| vertex == goal);
            cx.with(&problem, &Zero).beside(size_of_val(&*steps.items), |cx| {
                let mut searcher = Searcher::uniform_cost();
                let outcome = searcher.solve(cx);
                searcher.report_overflows(cx);
                outcome
            })
        };
        // With every step free nothing overflows, so this tells whether there is a path at all.
        let mut outcome = search(true);
        if outcome.solution().is_some() {
            outcome = search(false);
        }
        if matches!(outcome.status, Status::NoSolution) {
            cx.check_overflows(None)?;
        }
        // With tuples, a path that overflows in a later member may be the cheaper.
        let overflow = cx.least_overflow().unwrap_or(C::INFINITY);
        outcome.lower_bound = outcome.lower_bound.map(|bound| bound.lesser(overflow));
        Ok(outcome)
    }
}
