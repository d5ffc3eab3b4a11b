//! Simplified memory-bounded A*.

mod states;
mod tree;

use core::hash::Hash;

use self::states::States;
use self::tree::{NodeKey, Parent, Successor, Tree};
use super::forgetful::{Cuts, Node, hides_something, save, solved};
use super::trail::Nearest;
use crate::monitor::Monitor;
use crate::{
    Cost, Event, Heuristic, Observer, OutcomeOf, Problem, Reason, Search, Status, Strategy,
};

/// Simplified memory-bounded A* (SMA*): A* that forgets its worst leaf when memory is full.
///
/// The parent remembers the leaf's f, and generates it again when nothing else looks better. With
/// an admissible heuristic the result is the cheapest solution whose path fits, which takes a node
/// for each state on it. It is called optimal only if no path that was cut could have been
/// cheaper. If a path was cut and no solution fits, the search is stopped by [`Reason::Memory`].
///
/// Each successor takes time logarithmic in the number of nodes held. With far less memory than A*
/// would need, the same nodes may be generated very many times.
///
/// ```
/// use search_core::{Search, SmaStar, from_fn};
///
/// let problem = from_fn([1], |&n: &u32| [(n + 1, 1), (2 * n, 1)], |&n| n == 100);
/// let outcome = Search::new(problem).run(SmaStar::new(20))?;
/// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(8), true));
/// assert!(outcome.stats.peak_nodes <= 20);
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct SmaStar {
    max_nodes: usize,
}

impl SmaStar {
    /// Holds at most `max_nodes` nodes, and no more than fit [`Limits::memory`](crate::Limits).
    pub fn new(max_nodes: usize) -> Self {
        // Slots and depths are counted in 32 bits.
        Self { max_nodes: max_nodes.min(1 << 30) }
    }
}

impl Default for SmaStar {
    /// Holds as many nodes as fit [`Limits::memory`](crate::Limits).
    fn default() -> Self {
        Self::new(usize::MAX)
    }
}

impl<P: Problem> Strategy<P> for SmaStar {
    fn solve<H, O>(&mut self, search: &mut Search<P, H, O>) -> OutcomeOf<P>
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        let mut work = Work {
            tree: Tree::new(),
            max_nodes: self.max_nodes,
            max_bytes: search.monitor.limits.memory.unwrap_or(usize::MAX),
            state_heap_bytes: search.problem.state_heap_bytes(),
            cuts: Cuts::new(search.heuristic.is_admissible()),
            nearest: Nearest::new(search.wants_partial),
            unsaved_nearest: None,
            last_id: 0,
            has_regenerated: false,
        };
        let status = work.run(search);
        let bound = work.cuts.lower_bound(&status, work.tree.open());
        search.outcome(status, bound, || {
            work.save_nearest();
            work.nearest.trail.into_path()
        })
    }
}

/// One search in progress.
struct Work<S, A, C> {
    tree: Tree<S, A, C>,
    max_nodes: usize,
    max_bytes: usize,
    state_heap_bytes: usize,
    cuts: Cuts<C>,
    nearest: Nearest<S, A, C>,
    /// The nearest node while it is held. Its path is copied only when it must be.
    unsaved_nearest: Option<NodeKey>,
    last_id: u64,
    /// Until a node is generated again, the first of two equal paths to a state can stand for
    /// both. After that, each might be dropped in favour of the other.
    has_regenerated: bool,
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Work<S, A, C> {
    fn run<P, H, O>(&mut self, search: &mut Search<P, H, O>) -> Status<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        while let Some(best) = self.tree.best() {
            let Some(key) = best else {
                self.add_starts(search);
                continue;
            };
            let Search { problem, monitor, .. } = search;
            let (state, node) = self.tree.get(key);
            if self.tree.is_beaten(key) {
                self.give_up(monitor, key);
            } else if problem.is_goal(state) {
                let frontier = &|| self.tree.frontier(best);
                monitor.emit(|| Event::Goal { node: node.view(state), frontier });
                return solved(self.tree.ancestry(key));
            } else if monitor.limits.depth.is_some_and(|most| node.depth as usize >= most) {
                if hides_something(problem, state, |next| self.is_beaten(next, node, 1)) {
                    self.cuts.add(node, Reason::Depth);
                }
                self.give_up(monitor, key);
            } else if let Some(reason) = monitor.limit_reached(|| 0) {
                return Status::Stopped(reason);
            } else {
                self.expand(search, key);
            }
        }
        self.cuts.status()
    }

    /// Makes a dead end of a node.
    fn give_up(&mut self, monitor: &mut Monitor<impl Observer<S, A, C>>, key: NodeKey) {
        self.tree.take(Some(key));
        self.tree.put_back(monitor, Some(key));
    }

    /// Generates the initial states that are not held.
    fn add_starts<P, H, O>(&mut self, search: &mut Search<P, H, O>)
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        let Search { problem, heuristic, monitor, .. } = search;
        self.tree.take(None);
        for (position, state) in problem.starts().into_iter().enumerate() {
            if let Some(f) = self.due(None, position)
                && let Some(node) = Node::start(heuristic, monitor, &mut self.last_id, &state)
            {
                self.offer(monitor, (None, position), state, node, f);
            }
        }
        self.finish(monitor, None);
    }

    /// Generates the successors of a node that are not held.
    fn expand<P, H, O>(&mut self, search: &mut Search<P, H, O>, key: NodeKey)
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        let Search { problem, heuristic, monitor, .. } = search;
        let (state, node) = self.tree.get(key);
        let (state, node) = (state.clone(), node.clone());
        monitor.emit(|| Event::Taken(node.view(&state)));
        self.tree.take(Some(key));
        let mut position = 0;
        problem.successors_after(&state, node.action.as_ref(), |action, next, cost| {
            if let Some(f) = self.due(Some(key), position)
                && let step = (&state, action, &next, cost)
                && let Some(child) = node.child(heuristic, monitor, &mut self.last_id, step)
            {
                self.offer(monitor, (Some(key), position), next, child, f);
            }
            position += 1;
        });
        monitor.meter.count_expansion(position as u64);
        self.finish(monitor, Some(key));
        let frontier = &|| self.tree.frontier(None);
        monitor.emit(|| Event::Expanded { node: node.view(&state), frontier });
    }

    /// If a successor is to be generated, the f that is remembered for it, or zero.
    fn due(&mut self, parent: Parent, position: usize) -> Option<C> {
        match self.tree.settle(parent, position) {
            None => Some(C::ZERO),
            Some(Successor::Settled) => None,
            Some(Successor::Forgotten(f)) => {
                self.has_regenerated = true;
                Some(f)
            }
        }
    }

    /// Whether `state` is of no use if it is reached in `more` steps after `node`, at its cost.
    fn is_beaten(&self, state: &S, node: &Node<A, C>, more: u32) -> bool {
        let (states, way) = (&self.tree.states, (node.depth + more, node.g));
        states.find(state).is_some_and(|key| states.beats(key, way, !self.has_regenerated))
    }

    /// Holds a new node if it is of use, and if there is room or a worse leaf can make some.
    fn offer(
        &mut self,
        monitor: &mut Monitor<impl Observer<S, A, C>>,
        (parent, position): (Parent, usize),
        state: S,
        mut node: Node<A, C>,
        remembered: C,
    ) {
        node.f = node.f.greater(remembered);
        if self.is_beaten(&state, &node, 0) {
            return monitor.emit(|| Event::Pruned(node.view(&state)));
        }
        while self.is_full() {
            match self.tree.worst() {
                Some(leaf) if self.tree.prefers(&node) => {
                    self.forget(monitor, leaf);
                    continue;
                }
                Some(_) => self.tree.family(parent).remember(position, node.f),
                // Without a leaf, the path to the node fills the memory.
                None => self.cuts.add(&node, Reason::Memory),
            }
            return monitor.emit(|| Event::Pruned(node.view(&state)));
        }
        monitor.emit(|| Event::Generated(node.view(&state)));
        let is_nearest = self.nearest.is_beaten_by(node.h, node.g);
        let key = self.tree.insert(parent, position, state, node);
        monitor.meter.hold(self.tree.frontier_len(), self.tree.len());
        if is_nearest {
            self.unsaved_nearest = Some(key);
        }
    }

    /// Ends an expansion, whose list of successors may have taken the last of the memory.
    fn finish(&mut self, monitor: &mut Monitor<impl Observer<S, A, C>>, key: Parent) {
        self.tree.put_back(monitor, key);
        monitor.meter.hold(self.tree.frontier_len(), self.tree.len());
        while self.tree.bytes(self.state_heap_bytes) > self.max_bytes
            && let Some(leaf) = self.tree.spare()
        {
            self.forget(monitor, leaf);
        }
    }

    fn is_full(&self) -> bool {
        let another = Tree::<S, A, C>::BYTES_EACH + States::<S, C>::BYTES_EACH;
        let bytes = self.tree.bytes(self.state_heap_bytes) + another + self.state_heap_bytes;
        self.tree.len() >= self.max_nodes || bytes > self.max_bytes
    }

    fn forget(&mut self, monitor: &mut Monitor<impl Observer<S, A, C>>, leaf: NodeKey) {
        if self.unsaved_nearest == Some(leaf) {
            self.save_nearest();
        }
        self.tree.forget(monitor, leaf);
    }

    fn save_nearest(&mut self) {
        if let Some(key) = self.unsaved_nearest.take() {
            save(&mut self.nearest.trail, self.tree.ancestry(key));
        }
    }
}
