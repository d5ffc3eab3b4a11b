//! Simplified memory-bounded A* (Russell, "Efficient memory-bounded search methods", 1992).

mod states;
mod tree;

use core::hash::Hash;

use self::states::HeldStates;
use self::tree::{ChildSlot, NodeKey, Parent, Tree};
use super::saved_path::Nearest;
use super::tree_node::{CutPaths, TreeNode, hides_something, save, solved};
use crate::problem::{Cost, Heuristic, HeuristicFor, Problem};
use crate::run::{
    Context, Event, Observer, ObserverFor, Outcome, OutcomeOf, Reason, Status, Strategy,
};
use crate::store::hash;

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

impl<P: Problem, H: HeuristicFor<P>, O: ObserverFor<P>> Strategy<P, H, O> for SmaStar {
    #[inline(never)]
    fn solve(&mut self, cx: &mut Context<P, H, O>) -> OutcomeOf<P> {
        let mut work = Work {
            tree: Tree::new(),
            max_nodes: self.max_nodes,
            max_bytes: cx.budget().room(),
            state_heap_bytes: cx.problem().state_heap_bytes(),
            cuts: CutPaths::new(cx.is_admissible()),
            nearest: Nearest::new(cx.wants_partial),
            unsaved_nearest: None,
            last_id: cx.new_id_range(),
            has_regenerated: false,
        };
        let status = work.run(cx);
        let bound = work.cuts.lower_bound(&status, work.tree.open());
        work.save_nearest();
        Outcome { partial: work.nearest.path.into_path(), ..Outcome::new(status, bound) }
    }
}

/// One search in progress.
struct Work<S, A, C> {
    tree: Tree<S, A, C>,
    max_nodes: usize,
    max_bytes: usize,
    state_heap_bytes: usize,
    cuts: CutPaths<C>,
    nearest: Nearest<S, A, C>,
    /// The nearest node while it is held. Its path is copied only when it must be.
    unsaved_nearest: Option<NodeKey>,
    last_id: u64,
    /// Until a node is generated again, the first of two equal paths to a state can stand for
    /// both. After that, each might be dropped in favour of the other.
    has_regenerated: bool,
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Work<S, A, C> {
    fn run<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
    ) -> Status<S, A, C> {
        while let Some(best) = self.tree.best() {
            let Some(key) = best else {
                self.add_starts(cx);
                continue;
            };
            let problem = cx.problem();
            let (state, node) = self.tree.get(key);
            if self.tree.is_dominated(key) {
                self.give_up(cx, key);
            } else if problem.is_goal(state) {
                let frontier = &|| self.tree.frontier(best);
                cx.emit(|| Event::Goal { node: node.view(state), frontier });
                return solved(self.tree.ancestry(key));
            } else if cx.depth_limit.is_some_and(|most| node.depth as usize >= most) {
                if hides_something(problem, state, |next| self.is_dominated(next, node, 1)) {
                    self.cuts.add(node, Reason::Depth);
                }
                self.give_up(cx, key);
            } else if let Err(reason) =
                cx.check(|| self.tree.bytes(self.state_heap_bytes).min(self.max_bytes))
            {
                return Status::Stopped(reason);
            } else {
                self.expand(cx, key);
            }
        }
        self.cuts.status()
    }

    /// Makes a dead end of a node.
    fn give_up<P: Problem<State = S, Action = A, Cost = C>, H>(
        &mut self,
        cx: &mut Context<P, H, impl Observer<S, A, C>>,
        key: NodeKey,
    ) {
        self.tree.take(Some(key));
        self.tree.put_back(cx, Some(key));
    }

    /// Generates the initial states that are not held.
    fn add_starts<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
    ) {
        let problem = cx.problem();
        self.tree.take(None);
        let mut order = 0;
        for (position, state) in problem.starts().into_iter().enumerate() {
            order = hash(&(order, &state));
            if let Some(f) = self.due(None, position)
                && let Some(h) = cx.estimate(&state)
            {
                self.last_id += 1;
                let node = TreeNode::start(self.last_id, h);
                self.offer(cx, (None, position), state, node, f);
            }
        }
        cx.accept(self.tree.family(None).check_order(order));
        self.finish(cx, None);
    }

    /// Generates the successors of a node that are not held.
    fn expand<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
        key: NodeKey,
    ) {
        let problem = cx.problem();
        let (state, node) = self.tree.get(key);
        let (state, node) = (state.clone(), node.clone());
        cx.emit(|| Event::Taken(node.view(&state)));
        self.tree.take(Some(key));
        let (mut position, mut order) = (0, 0);
        problem.successors_after(&state, node.action.as_ref(), |action, next, cost| {
            order = hash(&(order, &next));
            if let Some(f) = self.due(Some(key), position)
                && let Some(g) = cx.sum_unless(|| self.is_dominated(&next, &node, 1), node.g, cost)
                && let Some(h) = cx.update((&state, node.h), &action, &next)
            {
                self.last_id += 1;
                let child = node.child(self.last_id, (action, g, h), cx.rounding());
                self.offer(cx, (Some(key), position), next, child, f);
            }
            position += 1;
        });
        cx.count(1, position as u64);
        cx.accept(self.tree.family(Some(key)).check_order(order));
        self.finish(cx, Some(key));
        let frontier = &|| self.tree.frontier(None);
        cx.emit(|| Event::Expanded { node: node.view(&state), frontier });
    }

    /// If a successor is to be generated, the f that is remembered for it, or zero.
    fn due(&mut self, parent: Parent, position: usize) -> Option<C> {
        match self.tree.settle(parent, position) {
            None => Some(C::ZERO),
            Some(ChildSlot::Settled) => None,
            Some(ChildSlot::Forgotten(f)) => {
                self.has_regenerated = true;
                Some(f)
            }
        }
    }

    /// Whether `state` is of no use if it is reached in `more` steps after `node`, at its cost.
    fn is_dominated(&self, state: &S, node: &TreeNode<A, C>, more: u32) -> bool {
        let (states, way) = (&self.tree.states, (node.depth + more, node.g));
        states.find(state).is_some_and(|key| states.dominates(key, way, !self.has_regenerated))
    }

    /// Holds a new node if it is of use, and if there is room or a worse leaf can make some.
    fn offer<P: Problem<State = S, Action = A, Cost = C>, H>(
        &mut self,
        cx: &mut Context<P, H, impl Observer<S, A, C>>,
        (parent, position): (Parent, usize),
        state: S,
        mut node: TreeNode<A, C>,
        remembered: C,
    ) {
        node.f = node.f.greater(remembered);
        if self.is_dominated(&state, &node, 0) {
            return cx.emit(|| Event::Pruned(node.view(&state)));
        }
        while self.is_full() {
            match self.tree.worst() {
                Some(leaf) if self.tree.prefers(&node) => {
                    self.forget(cx, leaf);
                    continue;
                }
                Some(_) => self.tree.family(parent).remember(position, node.f),
                // Without a leaf, the path to the node fills the memory.
                None => self.cuts.add(&node, Reason::Memory),
            }
            return cx.emit(|| Event::Pruned(node.view(&state)));
        }
        cx.emit(|| Event::Generated(node.view(&state)));
        let is_nearest = self.nearest.is_beaten_by(node.h, node.g);
        let key = self.tree.insert(parent, position, state, node);
        cx.note_sizes(self.tree.frontier_len(), self.tree.len());
        if is_nearest {
            self.unsaved_nearest = Some(key);
        }
    }

    /// Ends an expansion, whose list of successors may have taken the last of the memory.
    fn finish<P: Problem<State = S, Action = A, Cost = C>, H>(
        &mut self,
        cx: &mut Context<P, H, impl Observer<S, A, C>>,
        key: Parent,
    ) {
        self.tree.put_back(cx, key);
        cx.note_sizes(self.tree.frontier_len(), self.tree.len());
        while self.tree.bytes(self.state_heap_bytes) > self.max_bytes
            && let Some(leaf) = self.tree.spare()
        {
            self.forget(cx, leaf);
        }
    }

    fn is_full(&self) -> bool {
        let another = Tree::<S, A, C>::BYTES_EACH + HeldStates::<S, C>::BYTES_EACH;
        let bytes = self.tree.bytes(self.state_heap_bytes) + another + self.state_heap_bytes;
        self.tree.len() >= self.max_nodes || bytes > self.max_bytes
    }

    fn forget<P: Problem<State = S, Action = A, Cost = C>, H>(
        &mut self,
        cx: &mut Context<P, H, impl Observer<S, A, C>>,
        leaf: NodeKey,
    ) {
        if self.unsaved_nearest == Some(leaf) {
            self.save_nearest();
        }
        self.tree.forget(cx, leaf);
    }

    fn save_nearest(&mut self) {
        if let Some(key) = self.unsaved_nearest.take() {
            save(&mut self.nearest.path, self.tree.ancestry(key));
        }
    }
}
