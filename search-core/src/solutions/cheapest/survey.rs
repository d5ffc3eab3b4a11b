//! A heuristic learned from the region that the searches of the branches keep crossing.
//!
//! One search maps the region, and another runs backwards over the map, from its goals and its
//! rim. A path from inside ends in such a goal or crosses the rim, so the costs found never
//! overestimate. Once the rim is farther than the paths wanted, they lead almost straight to a goal.

use alloc::{vec, vec::Vec};
use core::convert::identity;

use crate::monitor::Monitor;
use crate::store::Node;
use crate::{Borrowed, Cost, Heuristic, Observer, Problem, Reason, Search, Searcher, Step};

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
        let mut map = Map { lists: vec![u32::MAX; nodes.len() + 1], pool: Vec::new() };
        for (id, node) in nodes.iter() {
            if problem.is_goal(&node.state) {
                map.add(Map::<P::Cost>::BEYOND, id.get(), Cost::ZERO);
            } else if !node.closed {
                map.add(
                    Map::<P::Cost>::BEYOND,
                    id.get(),
                    trusted(heuristic.is_admissible(), node.h),
                );
            } else {
                problem.successors(&node.state, |_, state, cost| {
                    if let Some(next) = searcher.find(problem, &state) {
                        map.add(next.get(), id.get(), cost);
                    }
                });
            }
        }
        let mut backwards = Searcher::uniform_cost();
        let Ok(_) = Search::new(&map).run(&mut backwards) else { return Ok(None) };
        let mut costs_to_go = vec![Cost::INFINITY; nodes.len() + 1];
        for (_, &Node { state, g, .. }) in backwards.nodes().iter() {
            costs_to_go[state as usize] = g;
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

/// The steps of the region, turned round, between the numbers of its nodes.
struct Map<C> {
    /// Each node's first link.
    lists: Vec<u32>,
    /// Where a step leads, its cost, and the next link.
    pool: Vec<(u32, C, u32)>,
}

impl<C> Map<C> {
    /// Stands for whatever follows a goal or the rim.
    const BEYOND: u32 = 0;

    fn add(&mut self, from: u32, to: u32, cost: C) {
        let rest = core::mem::replace(&mut self.lists[from as usize], self.pool.len() as u32);
        self.pool.push((to, cost, rest));
    }
}

impl<C: Cost> Problem for Map<C> {
    type State = u32;
    type Action = ();
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = u32> {
        [Self::BEYOND]
    }

    fn successors(&self, &from: &u32, mut visit: impl FnMut((), u32, C)) {
        let mut link = self.lists[from as usize];
        while let Some(&(to, cost, rest)) = self.pool.get(link as usize) {
            visit((), to, cost);
            link = rest;
        }
    }

    fn is_goal(&self, _: &u32) -> bool {
        false
    }

    fn index(&self, &node: &u32) -> Option<usize> {
        Some(node as usize)
    }
}
