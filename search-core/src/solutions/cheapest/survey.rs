//! A heuristic learned from the region that the searches of the branches keep crossing.
//!
//! One search maps the region, and another runs backwards over the map, from its goals and its
//! rim. A path from inside ends in such a goal or crosses the rim, so the costs found never
//! overestimate. Once the rim is farther than the paths wanted, they lead almost straight to a goal.

use alloc::{vec, vec::Vec};
use core::convert::identity;

use crate::monitor::Monitor;
use crate::reversed::Reversed;
use crate::store::NodeId;
use crate::{Borrowed, Cost, Halt, Heuristic, Observer, Problem, Reason, Searcher, Step};

pub(super) struct Survey<P: Problem> {
    searcher: Searcher<P::State, P::Action, P::Cost>,
    /// By the number of a node of `searcher`.
    costs_to_go: Vec<P::Cost>,
    /// Whether it holds every state.
    pub is_complete: bool,
}

impl<P: Problem> Survey<P> {
    /// Maps so many expansions' worth of `problem` with `searcher`. `None` if its sums overflow.
    pub fn new<H, O>(
        mut searcher: Searcher<P::State, P::Action, P::Cost>,
        expansions: u64,
        problem: &P,
        heuristic: &H,
        monitor: &mut Monitor<O>,
    ) -> Result<Option<Self>, Reason>
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        let last = monitor.meter.stats.expanded + expansions;
        monitor.subsearch(problem, Borrowed(heuristic), identity, |search| {
            searcher.begin(search);
            while search.monitor.meter.stats.expanded < last {
                match searcher.step(search) {
                    Step::Expanded(_) | Step::Goal(_) => {}
                    Step::Exhausted | Step::Stopped(Reason::Depth) => break,
                    Step::Stopped(reason) => return Err(reason),
                }
            }
            Ok(())
        })?;

        let nodes = searcher.nodes();
        let mut steps = Reversed::new();
        for (id, node) in nodes.iter() {
            if id.get() % Reversed::<P::Cost>::STRIDE == 0 {
                monitor.look(0).map_or(Ok(()), Err)?;
            }
            if problem.is_goal(&node.state) {
                steps.add(id, None, Cost::ZERO);
            } else if !node.closed {
                steps.add(id, None, trusted(heuristic.is_admissible(), node.h));
            } else {
                problem.successors(&node.state, |_, state, cost| {
                    if let next @ Some(_) = searcher.find(problem, &state) {
                        steps.add(id, next, cost);
                    }
                });
            }
        }
        let mut costs_to_go = vec![Cost::INFINITY; nodes.len() + 1];
        let note = |id: NodeId, _, cost| {
            costs_to_go[id.index()] = cost;
            true
        };
        match steps.sweep(|| monitor.look(0), note) {
            Ok(()) => {}
            Err(Halt::Stopped(reason)) => return Err(reason),
            Err(Halt::Failed(_)) => return Ok(None),
        }
        Ok(Some(Self { is_complete: searcher.open_count() == 0, searcher, costs_to_go }))
    }

    #[inline(always)]
    pub fn estimate(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        self.searcher.find(problem, state).map(|id| self.costs_to_go[id.index()])
    }

    pub fn bytes(&self, problem: &P) -> usize {
        self.searcher.bytes(problem) + size_of_val(&*self.costs_to_go)
    }
}

/// What can be relied on of an estimate: all of it if it is admissible, or else only a dead end.
/// Invalid values pass, to be reported.
#[inline(always)]
pub(super) fn trusted<C: Cost>(is_admissible: bool, estimate: C) -> C {
    if !is_admissible && estimate > C::ZERO && estimate < C::INFINITY { C::ZERO } else { estimate }
}
