//! Turning events into changes, and each strategy's ids into positions.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::{Change, RecordedNode, RecordedStep, Recording};
use crate::{Bound, Cost, End, Event, FrontierView, NodeView, Observer};

/// What a recording needs only while it listens.
#[derive(Clone, Debug)]
pub(super) struct Listener {
    limit: usize,
    /// The latest node to have had each id.
    positions: HashMap<u64, usize, FxBuildHasher>,
    families: Vec<Family>,
    taken: Option<usize>,
    end: End,
    /// The iteration at work, and how many have begun.
    iteration: usize,
    iterations: usize,
    /// The weight and the iteration of the last best-first turn.
    best_first: Option<(f64, usize)>,
    frontier_entries: usize,
}

/// A node's children since it last backed up, as a list from the youngest.
#[derive(Clone, Copy, Debug)]
struct Family {
    last_child: Option<usize>,
    elder_sibling: Option<usize>,
    is_held: bool,
}

impl Listener {
    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            positions: HashMap::default(),
            families: Vec::new(),
            taken: None,
            end: End::Forward,
            iteration: 0,
            iterations: 0,
            best_first: None,
            frontier_entries: 0,
        }
    }

    fn find(&self, id: u64) -> Option<usize> {
        self.positions.get(&id).copied()
    }

    /// Enters a new iteration, unless `bound` takes up the last best-first turn.
    fn enter<A>(&mut self, bound: Bound<f64>) -> Change<A> {
        if let Some((weight, iteration)) = self.best_first
            && bound == Bound::Weight(weight)
        {
            self.iteration = iteration;
            return Change::Resumed { weight };
        }
        self.iterations += 1;
        self.iteration = self.iterations;
        if let Bound::Weight(weight) = bound {
            self.best_first = Some((weight, self.iteration));
        }
        Change::Iteration(bound)
    }
}

/// The largest value of an integer cost stands for infinity.
fn number<C: Cost>(cost: C) -> f64 {
    if cost < C::INFINITY { cost.to_f64() } else { f64::INFINITY }
}

impl<S: Clone, A: Clone> Recording<S, A> {
    fn add<C: Cost>(&mut self, view: NodeView<'_, S, A, C>) -> usize {
        let (listener, position) = (&mut self.listener, self.nodes.len());
        let parent = view.parent.and_then(|id| listener.find(id));
        let elder_sibling =
            parent.and_then(|parent| listener.families[parent].last_child.replace(position));
        listener.families.push(Family { last_child: None, elder_sibling, is_held: true });
        listener.positions.insert(view.id, position);
        self.nodes.push(RecordedNode {
            state: view.state.clone(),
            parent,
            action: view.action.cloned(),
            g: number(view.g),
            h: number(view.h),
            f: view.f,
            end: listener.end,
            iteration: parent.map_or(listener.iteration, |parent| self.nodes[parent].iteration),
        });
        position
    }

    fn known<C: Cost>(&mut self, view: NodeView<'_, S, A, C>) -> usize {
        self.listener.find(view.id).unwrap_or_else(|| self.add(view))
    }

    /// Notes that a node leaves memory.
    fn release(&mut self, node: usize) -> usize {
        self.listener.families[node].is_held = false;
        node
    }

    /// Recursive best-first search drops a whole subtree with one event.
    fn forget_below(&mut self, node: usize) {
        let mut waiting = Vec::from_iter(self.listener.families[node].last_child.take());
        while let Some(node) = waiting.pop() {
            let family = &mut self.listener.families[node];
            waiting.extend(family.elder_sibling.into_iter().chain(family.last_child.take()));
            if core::mem::take(&mut family.is_held) {
                self.changes.push(Change::Forgotten(node));
            }
        }
    }

    fn end_step<C>(&mut self, node: usize, is_goal: bool, frontier: FrontierView<'_, S, A, C>) {
        let listener = &mut self.listener;
        let frontier = (listener.frontier_entries < Self::FRONTIER_ENTRIES).then(|| {
            let open = frontier();
            listener.frontier_entries += open.len();
            open.iter().filter_map(|view| Some((listener.find(view.id)?, view.f))).collect()
        });
        listener.taken = None;
        let changes = self.changes.len() - self.after().len()..self.changes.len();
        self.steps.push(RecordedStep { node, is_goal, changes, frontier });
    }

    fn record<C: Cost>(&mut self, event: Event<'_, S, A, C>) {
        let change = match event {
            Event::Generated(view) => Change::Generated(self.add(view)),
            Event::Duplicate { node, g } => Change::Duplicate {
                node: self.known(node),
                from: self.listener.taken,
                g: number(g),
            },
            Event::Improved { node: view, old_g, how } => Change::Improved {
                node: self.known(view),
                parent: view.parent.and_then(|id| self.listener.find(id)),
                action: view.action.cloned(),
                old_g: number(old_g),
                g: number(view.g),
                f: view.f,
                how,
            },
            Event::Taken(view) => {
                let node = self.known(view);
                self.listener.taken = Some(node);
                Change::Taken(node)
            }
            Event::Expanded { node, frontier } => {
                let node = self.known(node);
                return self.end_step(node, false, frontier);
            }
            Event::Goal { node, frontier } => {
                let node = self.known(node);
                self.changes.push(Change::Goal(node));
                return self.end_step(node, true, frontier);
            }
            Event::Iteration(bound) => self.listener.enter(bound.map(number)),
            Event::Pruned(view) => {
                // A node that is pruned at birth may have the id of one from an earlier iteration.
                let is_current =
                    |&node: &usize| self.nodes[node].iteration == self.listener.iteration;
                let waiting = self.listener.find(view.id).filter(is_current);
                let node = waiting.unwrap_or_else(|| self.add(view));
                Change::Pruned(self.release(node))
            }
            Event::Descended { limit, .. } => Change::Limit(limit),
            Event::BackedUp(view) => {
                let node = self.known(view);
                self.forget_below(node);
                Change::BackedUp { node, f: view.f }
            }
            Event::Forgotten(view) => {
                let node = self.known(view);
                Change::Forgotten(self.release(node))
            }
            Event::Turned(end) => {
                self.listener.end = end;
                Change::Turned(end)
            }
            Event::Met { node, cost } => Change::Met { node: self.known(node), cost: number(cost) },
        };
        self.changes.push(change);
    }
}

impl<S: Clone, A: Clone, C: Cost> Observer<S, A, C> for Recording<S, A> {
    fn observe(&mut self, event: Event<'_, S, A, C>) -> ControlFlow<()> {
        self.is_cut |=
            self.changes.len() >= self.listener.limit && !matches!(event, Event::Expanded { .. });
        if !self.is_cut {
            self.record(event);
        }
        ControlFlow::Continue(())
    }

    fn wants_events(&self) -> bool {
        !self.is_cut
    }
}
