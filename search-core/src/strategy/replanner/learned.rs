//! What earlier searches have shown: higher estimates, and paths to a goal.

use alloc::vec::Vec;
use core::cell::Cell;
use core::hash::Hash;

use crate::problem::{Change, Cost, Heuristic, HeuristicFor, Keep, Problem, Rounding};
use crate::run::{Context, ObserverFor, Path, cheapest_step};
use crate::store::{Arena, Handle, Key, Node, Reached, StateTable};
use crate::strategy::{Searcher, Step};

/// A node for each state that a search has met.
///
/// The h of an open node is at most the user's estimate. That of a closed one is consistent: all its
/// successors have nodes, and it is at most a step's cost plus their h. So every h is admissible: follow
/// a cheapest path to its first open node.
#[derive(Clone, Debug)]
pub(super) struct Learned<S, A, C> {
    /// The g and the action of a node are those of the step to its `next`.
    pub nodes: Arena<S, A, C>,
    table: StateTable,
    /// By handle: the next node on a path that was once a cheapest one to a goal.
    next: Vec<Option<Handle>>,
    /// Where the latest path ends.
    goal: Option<Handle>,
    /// Whether a successor has no node, because the user's heuristic called it a dead end.
    pub has_dead_ends: bool,
    /// By handle. They are listed only once a cost has fallen.
    pub predecessors: Vec<super::falls::Predecessors<C>>,
}

impl<S, A, C> Default for Learned<S, A, C> {
    fn default() -> Self {
        let (nodes, table, next, goal, has_dead_ends, predecessors) = Default::default();
        Self { nodes, table, next, goal, has_dead_ends, predecessors }
    }
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Learned<S, A, C> {
    pub fn clear(&mut self) {
        Reached::<S>::clear(&mut self.table, self.nodes.len(), usize::MAX);
        self.nodes.clear();
        self.next.clear();
        self.predecessors.clear();
        (self.goal, self.has_dead_ends) = (None, false);
    }

    /// As [`Searcher::shrink`].
    pub fn shrink(&mut self) {
        self.nodes.shrink();
        self.table.shrink(&self.nodes);
    }

    /// Whether the latest path still ends in a goal.
    pub fn has_goal_of(&self, problem: &impl Problem<State = S>) -> bool {
        self.goal.is_none_or(|goal| problem.is_goal(&self.nodes[goal].state))
    }

    #[inline(always)]
    pub fn find(&self, problem: &impl Problem<State = S>, state: &S) -> Option<Handle> {
        self.table.find(&self.nodes, state, Key::of(problem, state))
    }

    /// The node of `state`. A new one is open, with an h of zero.
    #[inline(always)]
    pub fn node<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        state: &S,
    ) -> Handle {
        let key = Key::of(problem, state);
        self.table.find(&self.nodes, state, key).unwrap_or_else(|| {
            let (state, g, h) = (state.clone(), C::ZERO, C::ZERO);
            let node = Node { state, g, h, parent: None, action: None, closed: false };
            let handle = self.nodes.insert(node);
            self.table.insert(problem, &self.nodes, handle, key);
            handle
        })
    }

    /// Begins a search unless one `goes_on`, and runs it to its end or to a limit. Also gives its lower
    /// bound. Unless the problem `is_logged`, an earlier path is checked before it is joined.
    pub fn search<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl HeuristicFor<P>, impl ObserverFor<P>>,
        searcher: &mut Searcher<S, A, C>,
        goes_on: bool,
        is_logged: bool,
    ) -> (Step, Option<C>) {
        let (problem, mut next) = (cx.problem(), core::mem::take(&mut self.next));
        next.resize(self.nodes.len() + 1, None);
        let query = &Query {
            problem,
            heuristic: cx.heuristic(),
            learned: self,
            next: Cell::from_mut(&mut next[..]).as_slice_of_cells(),
            has_dead_ends: Cell::new(self.has_dead_ends),
            is_logged,
        };
        let bytes = self.nodes.bytes(problem.state_heap_bytes() + size_of::<Handle>())
            + Reached::<S>::bytes(&self.table)
            + self.predecessors.len() * super::falls::BYTES_EACH;
        let end = cx.with(query, query).beside(bytes, |cx| {
            if !goes_on {
                searcher.begin(cx);
            }
            searcher.step_to_end(cx)
        });
        (self.has_dead_ends, self.next) = (query.has_dead_ends.get(), next);
        if let Step::Goal(_) = end {
            searcher.report_overflows(cx);
        }
        (end, (end != Step::Exhausted).then(|| searcher.lower_bound(true)).flatten())
    }

    /// Adaptive A* (Koenig and Likhachev, 2005): if no open node has less than f, then f − g is a
    /// consistent estimate for each closed one.
    pub fn learn<P: Problem<State = S, Action = A, Cost = C>, H, O>(
        &mut self,
        cx: &Context<P, H, O>,
        searcher: &mut Searcher<S, A, C>,
    ) {
        let Some(least) = searcher.peek() else { return };
        let nodes = searcher.nodes();
        let f = nodes[least].g.saturating_plus(nodes[least].h);
        // Rounding must not lift an estimate above the true cost.
        let steps = if C::TOLERANCE > 0.0 { nodes.ancestry(least).count() } else { 0 };
        let f = f.minus(C::from_f64(cx.rounding().ceiling(f, steps).minus(f).to_f64() / 4.0));
        // Tuples have no difference if a later member is the greater.
        let has_difference = |g: C| f.minus(g).plus(g) == Some(f);
        if !C::HAS_EXACT_KEY && !nodes.iter().all(|(_, it)| !it.closed || has_difference(it.g)) {
            return;
        }
        for (_, &Node { ref state, g, h, closed, .. }) in nodes.iter() {
            let handle = self.node(cx.problem(), state);
            let (node, h) = (&mut self.nodes[handle], if closed { f.minus(g) } else { h });
            if h > node.h || closed && h == node.h {
                (node.h, node.closed) = (h, closed);
            }
        }
    }

    /// Remembers a path that ends in a goal or on an earlier path.
    pub fn keep_path<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        states: &[S],
    ) {
        let handles = Vec::from_iter(states.iter().map(|state| self.node(problem, state)));
        self.next.resize(self.nodes.len() + 1, None);
        for pair in handles.windows(2) {
            self.set_next(problem, pair[0], pair[1]);
        }
    }

    /// Points from one node to the `next` by the cheapest step, or nowhere if there is none.
    fn set_next<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        problem: &P,
        handle: Handle,
        next: Handle,
    ) {
        let step = cheapest_step(problem, &self.nodes[handle].state, &self.nodes[next].state);
        self.next[handle.index()] = step.map(|(action, cost)| {
            (self.nodes[handle].action, self.nodes[handle].g) = (Some(action), cost);
            next
        });
    }

    /// Extends `path` to the goal along the earlier one that it has joined, unless the cost overflows.
    pub fn extend<P: Problem<State = S, Action = A, Cost = C>, H, O>(
        &mut self,
        cx: &mut Context<P, H, O>,
        path: &mut Path<S, A, C>,
    ) -> Option<()> {
        let mut handle = self.find(cx.problem(), path.states.last()?)?;
        while !cx.problem().is_goal(&self.nodes[handle].state) {
            path.cost = cx.sum(path.cost, self.nodes[handle].g)?;
            path.actions.extend(self.nodes[handle].action.clone());
            handle = self.next[handle.index()]?;
            path.states.push(self.nodes[handle].state.clone());
        }
        self.goal = Some(handle);
        Some(())
    }

    /// Brings the paths and the estimates up to date with the `changed` states.
    pub fn repair<P: Problem<State = S, Action = A, Cost = C>, O>(
        &mut self,
        cx: &mut Context<P, impl HeuristicFor<P>, O>,
        changed: &[(S, Change)],
    ) {
        let (problem, mut fallen) = (cx.problem(), Vec::new());
        for (state, change) in changed {
            let Some(handle) = self.find(problem, state) else { continue };
            if let Some(&Some(next)) = self.next.get(handle.index()) {
                self.set_next(problem, handle, next);
            }
            if *change == Change::Any && self.nodes[handle].closed {
                fallen.push(handle);
            }
        }
        let may_have_fallen = changed.iter().any(|&(_, change)| change == Change::Any);
        if may_have_fallen && (self.has_dead_ends || self.lower_estimates(cx, &fallen).is_none()) {
            self.clear();
        }
    }
}

/// The user's problem, in which a state on an earlier cheapest path is a goal too. It is its own
/// heuristic: the higher of the user's estimate and the learned one.
struct Query<'a, P: Problem, H> {
    problem: &'a P,
    heuristic: &'a H,
    learned: &'a Learned<P::State, P::Action, P::Cost>,
    next: &'a [Cell<Option<Handle>>],
    has_dead_ends: Cell<bool>,
    is_logged: bool,
}

impl<P: Problem, H> Query<'_, P, H> {
    /// Whether the path from `first` reaches a goal, at no more than its estimate. If not, the steps that
    /// were followed are forgotten, so that none is followed in vain twice.
    #[inline(never)]
    fn leads_to_goal(&self, first: Handle) -> bool {
        let nodes = &self.learned.nodes;
        let (mut handle, mut cost, mut steps) = (first, P::Cost::ZERO, 0);
        let mut rounding = Rounding::default();
        while let Some(next) = self.next[handle.index()].get() {
            let (Node { state, g: step, .. }, next_state) = (&nodes[handle], &nodes[next].state);
            let is_open = self.is_logged
                || cheapest_step(self.problem, state, next_state).is_some_and(|it| it.1 == *step);
            let sum = cost.saturating_plus(*step);
            rounding.note(cost, *step, sum);
            (handle, cost, steps) = (next, sum, steps + 1);
            let most = rounding.ceiling(nodes[first].h, steps / 2);
            if !(is_open && *step >= Cost::ZERO && cost.saturating_plus(nodes[next].h) <= most) {
                break;
            } else if self.problem.is_goal(next_state) {
                return true;
            }
        }
        (0..steps).try_fold(first, |handle, _| self.next[handle.index()].take());
        false
    }
}

impl<P: Problem, H> Problem for Query<'_, P, H> {
    crate::forward_problem!(P, self => self.problem);

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.problem.starts()
    }

    #[inline(always)]
    fn successors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.problem.successors(state, visit);
    }

    #[inline(always)]
    fn pruned_successors(
        &self,
        state: &P::State,
        last: Option<&P::Action>,
        keep: Keep,
        visit: impl FnMut(P::Action, P::State, P::Cost),
    ) -> u64 {
        self.problem.pruned_successors(state, last, keep, visit)
    }

    #[inline(always)]
    fn is_goal(&self, state: &P::State) -> bool {
        let is_on_path = |handle: &Handle| self.next[handle.index()].get().is_some();
        let on_path = || self.learned.find(self.problem, state).filter(is_on_path);
        self.problem.is_goal(state) || on_path().is_some_and(|handle| self.leads_to_goal(handle))
    }
}

impl<P: Problem, H: HeuristicFor<P>> Heuristic<P::State, P::Action, P::Cost> for Query<'_, P, H> {
    #[inline(always)]
    fn estimate(&self, state: &P::State) -> P::Cost {
        let own = self.heuristic.estimate(state);
        if own >= Cost::INFINITY {
            self.has_dead_ends.set(true);
        }
        let learned = self.learned.find(self.problem, state);
        learned.map_or(own, |handle| own.greater(self.learned.nodes[handle].h))
    }

    #[inline(always)]
    fn update(&self, _: &P::State, _: P::Cost, _: &P::Action, state: &P::State) -> P::Cost {
        self.estimate(state)
    }

    fn is_admissible(&self) -> bool {
        true
    }
}
