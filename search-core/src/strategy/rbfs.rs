//! Recursive best-first search, with its recursion kept on the heap.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashTable;

use super::forgetful::{Cuts, Node, hides_something, save, solved};
use super::hash;
use super::trail::Nearest;
use crate::{
    Cost, Event, Heuristic, NodeView, Observer, OutcomeOf, Problem, Reason, Search, Status,
    Strategy,
};

/// Recursive best-first search (RBFS): best-first order in memory that grows with depth only.
///
/// It holds one path and the siblings along it. When the work below a node looks worse than the
/// best alternative, it is dropped and its best f is backed up to the node. Optimal for every
/// admissible heuristic. It skips states on its own path and recognises no others, so it suits
/// problems with few paths to each state and few different values of f.
///
/// ```
/// use search_core::{Rbfs, Search, from_fn};
///
/// let problem = from_fn([1], |&n: &u32| [(n + 1, 1), (2 * n, 1)], |&n| n == 100);
/// let outcome = Search::new(problem).run(Rbfs::new())?;
/// assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(8), true));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rbfs<S, A, C> {
    /// The initial states, then the children of each node on the path.
    nodes: Vec<(S, Node<A, C>)>,
    path: Vec<Call<C>>,
    /// The positions in `nodes` of the path, found by state.
    on_path: HashTable<usize>,
    last_id: u64,
}

/// A node on the path: one level of the recursion.
#[derive(Clone, Copy, Debug)]
struct Call<C> {
    /// The positions in `nodes` of the node and of its first child.
    node: usize,
    children: usize,
    /// The f of the best alternative to the node.
    limit: C,
    hash: u64,
}

impl<S, A, C> Rbfs<S, A, C> {
    /// The strategy. Pass it by `&mut` to keep its memory for the next query.
    pub fn new() -> Self {
        Self { nodes: Vec::new(), path: Vec::new(), on_path: HashTable::new(), last_id: 0 }
    }
}

impl<S, A, C> Default for Rbfs<S, A, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Problem> Strategy<P> for Rbfs<P::State, P::Action, P::Cost> {
    fn solve<H, O>(&mut self, search: &mut Search<P, H, O>) -> OutcomeOf<P>
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
        O: Observer<P::State, P::Action, P::Cost>,
    {
        let mut cuts = Cuts::new(search.heuristic.is_admissible());
        let mut nearest = Nearest::new(search.wants_partial);
        self.begin(search);
        self.note_nearest(&mut nearest);
        let status = loop {
            let Some((best, limit)) = self.choose() else {
                if self.path.is_empty() {
                    break cuts.status();
                }
                self.back_up(search, None);
                continue;
            };
            let (state, node) = &self.nodes[best];
            if node.f > limit {
                self.back_up(search, Some(node.f));
            } else if search.problem.is_goal(state) {
                let frontier = &|| self.frontier(Some(best));
                search.monitor.emit(|| Event::Goal { node: node.view(state), frontier });
                break solved(self.ancestry(best));
            } else if search.monitor.limits.depth.is_some_and(|most| self.path.len() >= most) {
                if hides_something(&search.problem, state, |next| self.is_on_path(next)) {
                    cuts.add(node, Reason::Depth);
                }
                search.monitor.emit(|| Event::Pruned(node.view(state)));
                self.nodes.remove(best);
            } else if let Some(why) = search.monitor.limit_reached(|| self.bytes(&search.problem)) {
                break Status::Stopped(why);
            } else {
                self.descend(search, best, limit);
                self.note_nearest(&mut nearest);
            }
        };
        let bound = cuts.lower_bound(&status, self.open().map(|(_, (_, n))| (n.g, n.f)));
        search.outcome(status, bound, || nearest.trail.into_path())
    }
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Rbfs<S, A, C> {
    fn begin<P, H, O>(&mut self, search: &mut Search<P, H, O>)
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        let Search { problem, heuristic, monitor, .. } = search;
        self.nodes.clear();
        self.path.clear();
        self.on_path.clear();
        self.last_id = 0;
        for state in problem.starts() {
            if let Some(node) = Node::start(heuristic, monitor, &mut self.last_id, &state) {
                monitor.emit(|| Event::Generated(node.view(&state)));
                self.nodes.push((state, node));
            }
        }
        monitor.meter.hold(self.nodes.len(), self.nodes.len());
    }

    /// The best child at the end of the path, and the f of the best alternative to it.
    #[inline]
    fn choose(&self) -> Option<(usize, C)> {
        let (first, mut limit) =
            self.path.last().map_or((0, C::INFINITY), |call| (call.children, call.limit));
        let (mut best, mut least) = (first, &self.nodes.get(first)?.1);
        for (position, (_, node)) in (first + 1..).zip(&self.nodes[first + 1..]) {
            limit = limit.lesser(node.f.greater(least.f));
            if (node.f, node.h) < (least.f, least.h) {
                (best, least) = (position, node);
            }
        }
        Some((best, limit))
    }

    /// Puts the node at `position` on the path, and generates its successors.
    #[inline]
    fn descend<P, H, O>(&mut self, search: &mut Search<P, H, O>, position: usize, limit: C)
    where
        P: Problem<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        let Search { problem, heuristic, monitor, .. } = search;
        let (state, node) = self.nodes[position].clone();
        let shown = if limit < C::INFINITY { limit.to_f64() } else { f64::INFINITY };
        monitor.emit(|| Event::Taken(node.view(&state)));
        monitor.emit(|| Event::Descended { node: node.view(&state), limit: shown });
        let call = Call { node: position, children: self.nodes.len(), limit, hash: hash(&state) };
        self.on_path.insert_unique(call.hash, position, |&other| hash(&self.nodes[other].0));
        self.path.push(call);

        let mut generated = 0;
        problem.successors_after(&state, node.action.as_ref(), |action, next, cost| {
            generated += 1;
            let step = (&state, action, &next, cost);
            let Some(child) = node.child(heuristic, monitor, &mut self.last_id, step) else {
                return;
            };
            if self.is_on_path(&next) {
                monitor.emit(|| Event::Pruned(child.view(&next)));
            } else {
                monitor.emit(|| Event::Generated(child.view(&next)));
                self.nodes.push((next, child));
            }
        });
        monitor.meter.count_expansion(generated);
        monitor.meter.hold(self.nodes.len() - self.path.len(), self.nodes.len());
        let frontier = &|| self.frontier(None);
        monitor.emit(|| Event::Expanded { node: node.view(&state), frontier });
    }

    /// Drops the work below the last node of the path, which takes `f` or is a dead end.
    #[inline]
    fn back_up<P, H>(&mut self, search: &mut Search<P, H, impl Observer<S, A, C>>, f: Option<C>) {
        let call = self.path.pop().expect("nothing limits the best initial state");
        let entry = self.on_path.find_entry(call.hash, |&other| other == call.node);
        entry.expect("the path is in the table").remove();
        self.nodes.truncate(call.children);
        let (state, node) = &mut self.nodes[call.node];
        search.monitor.emit(|| Event::BackedUp(node.view_at(state, f)));
        match f {
            Some(f) => node.f = f,
            None => _ = self.nodes.remove(call.node),
        }
    }

    #[inline]
    fn is_on_path(&self, state: &S) -> bool {
        self.on_path.find(hash(state), |&other| self.nodes[other].0 == *state).is_some()
    }

    /// The child at `position`, then the path backwards.
    fn ancestry(&self, position: usize) -> impl Iterator<Item = (&S, &Node<A, C>)> {
        let positions = [position].into_iter().chain(self.path.iter().rev().map(|call| call.node));
        positions.map(|position| (&self.nodes[position].0, &self.nodes[position].1))
    }

    #[inline]
    fn note_nearest(&self, nearest: &mut Nearest<S, A, C>) {
        for position in self.path.last().map_or(0, |call| call.children)..self.nodes.len() {
            let (_, node) = &self.nodes[position];
            if nearest.is_beaten_by(node.h, node.g) {
                save(&mut nearest.trail, self.ancestry(position));
            }
        }
    }

    /// The nodes beside the path, with their positions.
    fn open(&self) -> impl Iterator<Item = (usize, &(S, Node<A, C>))> {
        let mut path = self.path.iter().peekable();
        self.nodes
            .iter()
            .enumerate()
            .filter(move |(position, _)| path.next_if(|call| call.node == *position).is_none())
    }

    fn frontier(&self, except: Option<usize>) -> Vec<NodeView<'_, S, A, C>> {
        let mut open: Vec<_> = self.open().filter(|(at, _)| Some(*at) != except).collect();
        open.sort_by_key(|(_, (_, node))| (node.f.key(), !node.depth, node.h.key()));
        open.into_iter().map(|(_, (state, node))| node.view(state)).collect()
    }

    fn bytes(&self, problem: &impl Problem) -> usize {
        size_of_val(&*self.nodes)
            + self.nodes.len() * problem.state_heap_bytes()
            + self.path.len() * (size_of::<Call<C>>() + 2 * size_of::<usize>())
    }
}
