//! What RBFS and SMA* share: both search a tree of which they forget parts.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::monitor::Monitor;
use crate::{Cost, Error, Heuristic, NodeView, Path, Problem, Reason, Status};

#[inline]
pub(super) fn hash(state: &impl Hash) -> u64 {
    FxBuildHasher.hash_one(state)
}

/// A node, apart from its state.
#[derive(Clone, Debug)]
pub(super) struct Node<A, C> {
    /// Counted from 1. A node that is generated again gets a new one.
    pub id: u64,
    /// The parent's `id`, or 0.
    parent: u64,
    pub action: Option<A>,
    pub depth: u32,
    pub g: C,
    pub h: C,
    /// At least g + h and the parent's f, and raised by what the search learns below the node.
    pub f: C,
}

impl<A, C: Cost> Node<A, C> {
    /// The node of an initial state, unless it is a dead end or an error.
    pub fn start<S, O>(
        heuristic: &impl Heuristic<S, A, C>,
        monitor: &mut Monitor<O>,
        last_id: &mut u64,
        state: &S,
    ) -> Option<Self> {
        let h = monitor.screen(heuristic.estimate(state))?;
        *last_id += 1;
        Some(Self { id: *last_id, parent: 0, action: None, depth: 0, g: C::ZERO, h, f: h })
    }

    /// The node that a step from this one leads to, unless it is a dead end or an error.
    #[inline(always)]
    pub fn child<S, O>(
        &self,
        heuristic: &impl Heuristic<S, A, C>,
        monitor: &mut Monitor<O>,
        last_id: &mut u64,
        (from, action, to, cost): (&S, A, &S, C),
    ) -> Option<Self> {
        let g = monitor.extend(self.g, cost)?;
        let h = monitor.screen(heuristic.update(from, self.h, &action, to))?;
        let f = monitor.accept(g.plus(h).ok_or(Error::Overflow))?.greater(self.f);
        *last_id += 1;
        let (parent, depth) = (self.id, self.depth + 1);
        Some(Self { id: *last_id, parent, action: Some(action), depth, g, h, f })
    }

    pub fn view<'a, S>(&'a self, state: &'a S) -> NodeView<'a, S, A, C> {
        self.view_at(state, Some(self.f))
    }

    /// The view with another f, which is infinite if there is none.
    pub fn view_at<'a, S>(&'a self, state: &'a S, f: Option<C>) -> NodeView<'a, S, A, C> {
        let Self { id, parent, g, h, .. } = *self;
        let (parent, action) = ((parent != 0).then_some(parent), self.action.as_ref());
        NodeView { id, parent, state, action, g, h, f: f.map_or(f64::INFINITY, C::to_f64) }
    }
}

impl<S: Clone, A: Clone, C: Cost> Path<S, A, C> {
    /// The path to the first node of `ancestry`, which goes back to an initial state.
    pub(super) fn retrace<'a>(ancestry: impl Iterator<Item = (&'a S, &'a Node<A, C>)>) -> Self
    where
        S: 'a,
        A: 'a,
    {
        let mut nearest = Nearest::new(true);
        nearest.save(ancestry);
        nearest.path
    }
}

/// Whether `state` has a successor other than itself and those that `is_known` accepts.
pub(super) fn hides_something<P: Problem>(
    problem: &P,
    state: &P::State,
    is_known: impl Fn(&P::State) -> bool,
) -> bool {
    let mut found = false;
    problem.successors(state, |_, next, _| found = found || next != *state && !is_known(&next));
    found
}

/// The paths that were cut short, which no proof may overlook.
pub(super) struct Cuts<C> {
    is_admissible: bool,
    least: Option<C>,
    reason: Option<Reason>,
}

impl<C: Cost> Cuts<C> {
    pub fn new(is_admissible: bool) -> Self {
        Self { is_admissible, least: None, reason: None }
    }

    /// Records that solutions through `node` are out of reach.
    pub fn add<A>(&mut self, node: &Node<A, C>, reason: Reason) {
        let bound = self.bound((node.g, node.f));
        self.least = Some(self.least.map_or(bound, |least| least.lesser(bound)));
        self.reason.get_or_insert(reason);
    }

    fn bound(&self, (g, f): (C, C)) -> C {
        if self.is_admissible { f } else { g }
    }

    /// How a search ends that has nothing left to try.
    pub fn status<S, A>(&self) -> Status<S, A, C> {
        self.reason.map_or(Status::NoSolution, Status::Stopped)
    }

    /// A cost that no solution is below, given the g and f of every open node. A cheapest solution
    /// leads through one of them or through a cut.
    pub fn lower_bound<S, A>(
        &self,
        status: &Status<S, A, C>,
        open: impl Iterator<Item = (C, C)>,
    ) -> Option<C> {
        let found = if let Status::Solved(path) = status { Some(path.cost) } else { None };
        open.map(|values| self.bound(values)).chain(self.least).chain(found).reduce(C::lesser)
    }
}

/// A copy of the path to the node of lowest h, then lowest g, which outlives that node.
pub(super) struct Nearest<S, A, C> {
    is_wanted: bool,
    /// The h and g to beat.
    best: Option<(C, C)>,
    path: Path<S, A, C>,
    /// The ids along `path`, so that the next one copies only where it differs.
    ids: Vec<u64>,
}

impl<S: Clone, A: Clone, C: Cost> Nearest<S, A, C> {
    pub fn new(is_wanted: bool) -> Self {
        let path = Path { states: Vec::new(), actions: Vec::new(), cost: C::ZERO };
        Self { is_wanted, best: None, path, ids: Vec::new() }
    }

    /// Whether `node` is the nearest so far. If so, it is the one to beat from now on.
    #[inline]
    pub fn is_beaten_by(&mut self, node: &Node<A, C>) -> bool {
        let is_beaten = self.is_wanted && self.best.is_none_or(|best| (node.h, node.g) < best);
        if is_beaten {
            self.best = Some((node.h, node.g));
        }
        is_beaten
    }

    /// Copies the path to the first node of `ancestry`.
    pub fn save<'a>(&mut self, ancestry: impl Iterator<Item = (&'a S, &'a Node<A, C>)>)
    where
        S: 'a,
        A: 'a,
    {
        let is_new = |node: &Node<A, C>| self.ids.get(node.depth as usize) != Some(&node.id);
        let mut ancestry = ancestry.peekable();
        let Some(&(_, last)) = ancestry.peek() else { return };
        let new: Vec<_> = ancestry.take_while(|(_, node)| is_new(node)).collect();
        let shared = last.depth as usize + 1 - new.len();
        self.ids.truncate(shared);
        self.path.states.truncate(shared);
        self.path.actions.truncate(shared.saturating_sub(1));
        self.path.cost = last.g;
        for (state, node) in new.into_iter().rev() {
            self.ids.push(node.id);
            self.path.states.push(state.clone());
            self.path.actions.extend(node.action.clone());
        }
    }

    pub fn into_path(self) -> Option<Path<S, A, C>> {
        self.best.map(|_| self.path)
    }
}
