//! All the equally good parents of each node, gathered from the events of a search.

use alloc::vec::Vec;
use core::iter::successors;
use core::ops::ControlFlow;

use crate::store::NodeId;
use crate::{Cost, Event, Observer, Stats};

/// A linked list for each node, all in one pool.
#[derive(Default)]
pub(super) struct Parents {
    /// By a node's number less one.
    lists: Vec<u32>,
    /// A parent, and the rest of its list.
    pool: Vec<(NodeId, u32)>,
}

const EMPTY: u32 = u32::MAX;

impl Parents {
    #[inline(always)]
    pub fn add(&mut self, child: usize, parent: NodeId) {
        let rest = core::mem::replace(&mut self.lists[child - 1], self.pool.len() as u32);
        self.pool.push((parent, rest));
    }

    pub fn of(&self, child: NodeId) -> impl Iterator<Item = NodeId> {
        let link = |place: u32| self.pool.get(place as usize);
        successors(link(self.lists[child.index() - 1]), move |last| link(last.1)).map(|link| link.0)
    }
}

/// Fills in [`Parents`], and passes everything on to the user's observer.
pub(super) struct Recorder<'a, O> {
    parents: &'a mut Parents,
    taken: Option<NodeId>,
    observer: &'a mut O,
}

impl<'a, O> Recorder<'a, O> {
    pub fn new(parents: &'a mut Parents, observer: &'a mut O) -> Self {
        Self { parents, taken: None, observer }
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.parents.lists) + size_of_val(&*self.parents.pool)
    }

    #[inline(always)]
    fn link(&mut self, child: u64) {
        if let Some(parent) = self.taken {
            self.parents.add(child as usize, parent);
        }
    }
}

impl<S, A, C: Cost, O: Observer<S, A, C>> Observer<S, A, C> for Recorder<'_, O> {
    #[inline(always)]
    fn observe(&mut self, event: Event<'_, S, A, C>) -> ControlFlow<()> {
        match event {
            Event::Taken(node) => self.taken = NodeId::new(node.id as u32),
            Event::Generated(node) => {
                self.parents.lists.push(EMPTY);
                self.link(node.id);
            }
            Event::Improved { node, old_g, .. } => {
                if node.g.clearly_below(old_g) {
                    self.parents.lists[node.id as usize - 1] = EMPTY;
                }
                self.link(node.id);
            }
            Event::Duplicate { node, g } if !node.g.clearly_below(g) => self.link(node.id),
            _ => {}
        }
        match self.observer.wants_events() {
            true => self.observer.observe(event),
            false => ControlFlow::Continue(()),
        }
    }

    fn progress(&mut self, stats: &dyn Fn() -> Stats) {
        self.observer.progress(stats);
    }
}
