//! The frontier loop, and the strategies that are a line or two over it.

mod access;
mod cheaper;
mod conclude;
mod expand;
mod named;
mod reach;
mod resumed;
mod run;

use alloc::{collections::BinaryHeap, vec::Vec};
use core::cmp::Reverse;

pub use cheaper::CheaperPath;
pub(crate) use conclude::rank;
pub use named::BoxedSearcher;
pub use reach::Reach;
pub use resumed::Resumed;
use resumed::Suspension;
pub use run::{Run, Step};

use crate::frontier::{Frontier, Priority};
use crate::store::{Arena, Children, NodeId, Reached, Table};
use crate::{
    Cost, Error, Event, Heuristic, Limits, NodeView, Observer, OutcomeOf, Problem, Reason, Search,
    Strategy,
};

/// Breadth-first, depth-first, uniform-cost, greedy, A* and best-first search: one loop with a
/// choice of frontier.
///
/// A searcher owns the memory of a search. Keep one and pass it by `&mut`, and later queries
/// allocate nothing but their result.
///
/// ```
/// use search_core::{Search, Searcher, from_fn};
///
/// let mut searcher = Searcher::uniform_cost();
/// for (goal, cost) in [(8, 3), (100, 8)] {
///     let problem = from_fn([1], |&n: &u32| [(n + 1, 1), (2 * n, 1)], |&n| n == goal);
///     assert_eq!(Search::new(problem).run(&mut searcher)?.cost(), Some(cost));
/// }
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Searcher<S, A, C, F = Priority, R = Table> {
    frontier: F,
    reached: R,
    policy: CheaperPath,
    nodes: Arena<S, A, C>,
    closed: usize,
    /// A node that was taken and is not yet expanded, because it is a goal or a limit was reached.
    held: Option<NodeId>,
    /// The successors of the node being expanded, if their states own heap memory.
    successors: Vec<expand::Successor<S, A, C>>,
    /// The lowest g, and the lowest g + h, of the cheaper paths that the policy dropped.
    dropped: Option<(C, C)>,
    /// Whether a node may have a g above the cost of its path.
    reopened: bool,
    /// Only under Propagate: child lists, and closed nodes with a gain to pass on, by g.
    children: Children<A, C>,
    gains: BinaryHeap<Reverse<(u64, NodeId)>>,
    /// Only under a depth limit: the depth of each node taken, and the nodes that were too deep.
    depths: Vec<Option<u32>>,
    too_deep: Vec<NodeId>,
    /// Whether such nodes went back on the frontier, where they may rank before `held`.
    restored: bool,
    /// Set if a limit stopped the latest search, which can therefore be resumed.
    suspension: Option<Suspension>,
    /// Added to the ids that observers see, to keep apart the searches that make up one job.
    pub(crate) id_offset: u64,
}

impl<S, A, C, F, R> Searcher<S, A, C, F, R>
where
    S: Clone + Eq,
    A: Clone,
    C: Cost,
    F: Frontier<S, A, C>,
    R: Reached,
{
    /// The nodes of the latest search.
    pub fn nodes(&self) -> &Arena<S, A, C> {
        &self.nodes
    }

    /// Forgets the last search, and puts the initial states on the frontier.
    pub(crate) fn begin<P, H, O>(&mut self, search: &mut Search<P, H, O>)
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        self.reached.clear(self.nodes.len());
        self.nodes.clear();
        self.frontier.clear();
        self.children.clear();
        self.gains.clear();
        self.depths.clear();
        self.too_deep.clear();
        (self.closed, self.held, self.dropped) = (0, None, None);
        (self.reopened, self.restored, self.suspension) = (false, false, None);
        self.add_starts(search);
    }

    /// Takes the first node from the frontier, and expands it unless it is a goal.
    #[inline(always)]
    pub(crate) fn step<P, H, O>(&mut self, search: &mut Search<P, H, O>) -> Step
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        let id = loop {
            let id = match self.held.take() {
                Some(id) => id,
                None => {
                    let Some(id) = self.frontier.pop(&self.nodes) else {
                        return self.exhausted();
                    };
                    let node = &self.nodes[id];
                    if node.closed {
                        continue;
                    }
                    if search.problem.is_goal(&node.state) {
                        if self.is_beyond(id, &search.monitor.limits) {
                            self.too_deep.push(id);
                            continue;
                        }
                        let frontier = &|| self.open_nodes(Some(id)).collect();
                        search.monitor.emit(|| Event::Goal { node: self.view(id), frontier });
                        self.held = Some(id);
                        return Step::Goal(id);
                    }
                    id
                }
            };
            match search.monitor.limits.depth {
                Some(limit) if self.is_too_deep(&search.problem, id, limit) => {
                    self.too_deep.push(id)
                }
                _ => break id,
            }
        };
        if let Some(reason) = search.monitor.limit_reached(|| self.bytes(&search.problem)) {
            self.held = Some(id);
            return Step::Stopped(reason);
        }
        self.expand(search, id);
        Step::Expanded(id)
    }

    /// Repeats [`Self::step`] until it does something other than expand a node.
    #[inline(never)]
    pub(crate) fn step_to_end<P, H, O>(&mut self, search: &mut Search<P, H, O>) -> Step
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        loop {
            match self.step(search) {
                Step::Expanded(_) => {}
                end => return end,
            }
        }
    }

    /// As [`Self::step_to_end`], noting whether the search can be resumed.
    #[inline]
    fn step_to_pause<P, H, O>(&mut self, search: &mut Search<P, H, O>) -> Step
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        let end = self.step_to_end(search);
        let can_go_on = matches!(end, Step::Stopped(_)) && search.monitor.error.is_none();
        self.suspension = can_go_on.then_some(Suspension { depth: search.monitor.limits.depth });
        end
    }

    fn exhausted(&self) -> Step {
        match self.too_deep.iter().all(|&id| self.nodes[id].closed) {
            true => Step::Exhausted,
            false => Step::Stopped(Reason::Depth),
        }
    }

    /// Whether the path to `id` exceeds the depth limit, as a cheaper path to an ancestor can make it.
    fn is_beyond(&self, id: NodeId, limits: &Limits) -> bool {
        limits.depth.is_some_and(|limit| self.nodes.ancestry(id).skip(1).nth(limit).is_some())
    }

    /// Whether the depth limit hides something below `id`.
    #[inline(never)]
    fn is_too_deep<P: Problem<State = S>>(
        &mut self,
        problem: &P,
        id: NodeId,
        limit: usize,
    ) -> bool {
        self.depths.resize(self.nodes.len() + 1, None);
        // A parent has no depth on record if the limit was set after it was taken.
        let depth = match self.nodes[id].parent.and_then(|parent| self.depths[parent.index()]) {
            Some(depth) => depth + 1,
            None => self.nodes.ancestry(id).count() as u32 - 1,
        };
        self.depths[id.index()] = Some(depth);
        let mut hides_something = false;
        if depth as usize >= limit {
            problem.successors(&self.nodes[id].state, |_, _, _| hides_something = true);
        }
        hides_something
    }

    /// Gives the nodes that were too deep another chance, after the limits have changed.
    fn restore_too_deep(&mut self) -> Result<(), Error> {
        self.restored |= !self.too_deep.is_empty();
        self.too_deep.drain(..).try_for_each(|id| self.frontier.push(id, &self.nodes[id]))
    }

    #[inline(never)]
    pub(crate) fn bytes<P: Problem>(&self, problem: &P) -> usize {
        if self.nodes.len() >= Arena::<S, A, C>::MOST {
            return usize::MAX;
        }
        self.nodes.bytes()
            + self.nodes.len() * problem.state_heap_bytes()
            + self.reached.bytes()
            + self.frontier.bytes()
            + self.children.bytes()
            + size_of_val(&*self.depths)
    }

    #[inline(always)] // So that the fields which an observer ignores are never worked out.
    pub(crate) fn view(&self, id: NodeId) -> NodeView<'_, S, A, C> {
        let node = &self.nodes[id];
        NodeView {
            id: self.id_offset + u64::from(id.get()),
            parent: node.parent.map(|parent| self.id_offset + u64::from(parent.get())),
            state: &node.state,
            action: node.action.as_ref(),
            g: node.g,
            h: node.h,
            f: self.frontier.f(node),
        }
    }

    /// The frontier, next node first, without the handles that the loop would skip.
    fn open_nodes(&self, except: Option<NodeId>) -> impl Iterator<Item = NodeView<'_, S, A, C>> {
        let mut listed: alloc::collections::BTreeSet<_> = except.into_iter().collect();
        let handles = self.held.into_iter().chain(self.frontier.list(&self.nodes));
        handles
            .filter(move |&id| !self.nodes[id].closed && listed.insert(id))
            .map(|id| self.view(id))
    }
}

impl<P, F, R> Strategy<P> for Searcher<P::State, P::Action, P::Cost, F, R>
where
    P: Problem,
    F: Frontier<P::State, P::Action, P::Cost>,
    R: Reached,
{
    #[inline]
    fn solve<H, O>(&mut self, search: &mut Search<P, H, O>) -> OutcomeOf<P>
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        self.begin(search);
        let end = self.step_to_pause(search);
        self.conclude(search, end)
    }
}
