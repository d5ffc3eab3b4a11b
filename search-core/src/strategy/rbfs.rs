//! Recursive best-first search (Korf, "Linear-space best-first search", 1993), with its recursion
//! kept on the heap.

use alloc::vec::Vec;
use core::hash::Hash;

use super::path_set::PathSet;
use super::saved_path::Nearest;
use super::tree_node::{CutPaths, TreeNode, hides_something, save, solved};
use crate::problem::{Cost, Heuristic, HeuristicFor, Ordered, Problem};
use crate::run::{
    Context, Event, NodeView, Observer, ObserverFor, Outcome, OutcomeOf, Reason, Status, Strategy,
};
use crate::store::hash;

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
    nodes: Vec<(S, TreeNode<A, C>)>,
    path: Vec<Call<C>>,
    /// The positions in `nodes` of the path, found by state.
    on_path: PathSet,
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
}

impl<S, A, C> Rbfs<S, A, C> {
    /// The strategy. Pass it by `&mut` to keep its memory for the next query.
    pub fn new() -> Self {
        Self { nodes: Vec::new(), path: Vec::new(), on_path: PathSet::new(), last_id: 0 }
    }
}

impl<S, A, C> Default for Rbfs<S, A, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Problem, H: HeuristicFor<P>, O: ObserverFor<P>> Strategy<P, H, O>
    for Rbfs<P::State, P::Action, P::Cost>
{
    #[inline(never)]
    fn solve(&mut self, cx: &mut Context<P, H, O>) -> OutcomeOf<P> {
        let (problem, mut cuts) = (cx.problem(), CutPaths::new(cx.is_admissible()));
        let mut nearest = Nearest::new(cx.wants_partial);
        self.begin(cx);
        self.note_nearest(&mut nearest);
        let status = loop {
            let Some((best, limit)) = self.choose() else {
                if self.path.is_empty() {
                    break cuts.status();
                }
                self.back_up(cx, None);
                continue;
            };
            let (state, node) = &self.nodes[best];
            if node.f > limit {
                self.back_up(cx, Some(node.f));
            } else if problem.is_goal(state) {
                let frontier = &|| self.frontier(Some(best));
                cx.emit(|| Event::Goal { node: node.view(state), frontier });
                break solved(self.ancestry(best));
            } else if cx.depth_limit.is_some_and(|most| self.path.len() >= most) {
                if hides_something(problem, state, |next| self.is_on_path(next)) {
                    cuts.add(node, Reason::Depth);
                }
                cx.emit(|| Event::Pruned(node.view(state)));
                self.nodes.remove(best);
            } else if let Err(why) = cx.check(|| self.bytes(problem)) {
                break Status::Stopped(why);
            } else {
                self.descend(cx, best, limit);
                self.note_nearest(&mut nearest);
            }
        };
        let bound = cuts.lower_bound(&status, self.open().map(|(_, (_, n))| (n.g, n.f)));
        Outcome { partial: nearest.path.into_path(), ..Outcome::new(status, bound) }
    }
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Rbfs<S, A, C> {
    fn begin<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
    ) {
        self.nodes.clear();
        self.path.clear();
        self.on_path.truncate(0);
        self.last_id = cx.new_id_range();
        for (state, h) in cx.starts() {
            self.last_id += 1;
            let node = TreeNode::start(self.last_id, h);
            cx.emit(|| Event::Generated(node.view(&state)));
            self.nodes.push((state, node));
        }
        cx.note_sizes(self.nodes.len(), self.nodes.len());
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
    fn descend<P: Problem<State = S, Action = A, Cost = C>>(
        &mut self,
        cx: &mut Context<P, impl Heuristic<S, A, C>, impl Observer<S, A, C>>,
        position: usize,
        limit: C,
    ) {
        let (state, node) = self.nodes[position].clone();
        let shown = if limit < C::INFINITY { limit.to_f64() } else { f64::INFINITY };
        cx.emit(|| Event::Taken(node.view(&state)));
        cx.emit(|| Event::Descended { node: node.view(&state), limit: shown });
        self.on_path.push(hash(&state), position);
        self.path.push(Call { node: position, children: self.nodes.len(), limit });
        let first_id = self.last_id;
        cx.problem().successors_after(&state, node.action.as_ref(), |action, next, cost| {
            self.last_id += 1;
            let is_cycle = self.is_on_path(&next);
            let Some(g) = cx.sum_unless(|| is_cycle, node.g, cost) else { return };
            let Some(h) = cx.update((&state, node.h), &action, &next) else { return };
            let child = node.child(self.last_id, (action, g, h), cx.rounding());
            if is_cycle {
                cx.emit(|| Event::Pruned(child.view(&next)));
            } else {
                cx.emit(|| Event::Generated(child.view(&next)));
                self.nodes.push((next, child));
            }
        });
        cx.count(1, self.last_id - first_id);
        cx.note_sizes(self.nodes.len() - self.path.len(), self.nodes.len());
        let frontier = &|| self.frontier(None);
        cx.emit(|| Event::Expanded { node: node.view(&state), frontier });
    }

    /// Drops the work below the last node of the path, which takes `f` or is a dead end.
    #[inline]
    fn back_up<P: Problem<State = S, Action = A, Cost = C>, H>(
        &mut self,
        cx: &mut Context<P, H, impl Observer<S, A, C>>,
        f: Option<C>,
    ) {
        let call = self.path.pop().expect("nothing limits the best initial state");
        self.on_path.truncate(self.path.len());
        self.nodes.truncate(call.children);
        let (state, node) = &mut self.nodes[call.node];
        cx.emit(|| Event::BackedUp(node.view_at(state, f)));
        match f {
            Some(f) => node.f = f,
            None => _ = self.nodes.remove(call.node),
        }
    }

    #[inline]
    fn is_on_path(&self, state: &S) -> bool {
        self.on_path.contains(hash(state), |other| self.nodes[other].0 == *state)
    }

    /// The child at `position`, then the path backwards.
    fn ancestry(&self, position: usize) -> impl Iterator<Item = (&S, &TreeNode<A, C>)> {
        let positions = [position].into_iter().chain(self.path.iter().rev().map(|call| call.node));
        positions.map(|position| (&self.nodes[position].0, &self.nodes[position].1))
    }

    #[inline]
    fn note_nearest(&self, nearest: &mut Nearest<S, A, C>) {
        for position in self.path.last().map_or(0, |call| call.children)..self.nodes.len() {
            let (_, node) = &self.nodes[position];
            if nearest.is_beaten_by(node.h, node.g) {
                save(&mut nearest.path, self.ancestry(position));
            }
        }
    }

    /// The nodes beside the path, with their positions.
    fn open(&self) -> impl Iterator<Item = (usize, &(S, TreeNode<A, C>))> {
        let mut path = self.path.iter().peekable();
        self.nodes
            .iter()
            .enumerate()
            .filter(move |(position, _)| path.next_if(|call| call.node == *position).is_none())
    }

    fn frontier(&self, except: Option<usize>) -> Vec<NodeView<'_, S, A, C>> {
        let mut open: Vec<_> = self.open().filter(|(at, _)| Some(*at) != except).collect();
        open.sort_by_key(|(_, (_, node))| (Ordered(node.f), !node.depth, Ordered(node.h)));
        open.into_iter().map(|(_, (state, node))| node.view(state)).collect()
    }

    fn bytes(&self, problem: &impl Problem) -> usize {
        size_of_val(&*self.nodes)
            + self.nodes.len() * problem.state_heap_bytes()
            + size_of_val(&*self.path)
            + self.on_path.bytes()
    }
}
