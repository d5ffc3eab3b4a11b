//! What RBFS and SMA* share: both search a tree of which they forget parts.

use super::trail::Trail;
use crate::monitor::Monitor;
use crate::{Cost, Error, Heuristic, NodeView, Problem, Reason, Status};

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

/// Copies the path to the first node of `ancestry`, which goes back to an initial state.
pub(super) fn save<'a, S: Clone + 'a, A: Clone + 'a, C: Cost>(
    trail: &mut Trail<S, A, C>,
    ancestry: impl Iterator<Item = (&'a S, &'a Node<A, C>)>,
) {
    let mut ancestry = ancestry.peekable();
    let depth = ancestry.peek().map_or(0, |(_, node)| node.depth as usize);
    trail.save(depth, ancestry.map(|(state, node)| node.view(state)));
}

/// How a search ends at the goal that heads `ancestry`.
pub(super) fn solved<'a, S: Clone + 'a, A: Clone + 'a, C: Cost>(
    ancestry: impl Iterator<Item = (&'a S, &'a Node<A, C>)>,
) -> Status<S, A, C> {
    let mut trail = Trail::new();
    save(&mut trail, ancestry);
    Status::Solved(trail.into_path().expect("an ancestry holds its own node"))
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
