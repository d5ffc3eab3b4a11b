//! The layers that a beam has kept, and how each of their nodes was reached.

use alloc::{vec, vec::Vec};
use core::hash::Hash;

use super::next_layer::{NextLayer, SortKey, sort_key};
use super::node_set::{BeamNode, NodeSet, Origin};
use crate::problem::{Cost, Problem};
use crate::run::{NodeView, Path, PathOf, Reason};
use crate::store::hash;

/// The most candidates that are sorted or moved between two looks at the limits.
const PIECE: usize = 1 << 18;

/// The closed list, which ends with the current layer.
#[derive(Clone, Debug)]
pub(super) struct Closed<S, A, C> {
    /// The old nodes that are still remembered, then the current layer, best first.
    pub set: NodeSet<S, A, C>,
    /// The position in `set` of the first node not yet taken.
    pub first_open: usize,
    /// Of every node that was ever kept, by its number. It ends as `set` does.
    pub origins: Vec<Origin>,
    /// The id of each of those, if an observer listens.
    ids: Vec<u32>,
    first_id: u64,
}

impl<S, A, C: Cost> Closed<S, A, C> {
    pub fn new(first_id: u64) -> Self {
        Self { set: NodeSet::new(), first_open: 0, origins: Vec::new(), ids: Vec::new(), first_id }
    }

    /// What is left of the current layer.
    pub fn open(&self) -> &[BeamNode<S, A, C>] {
        &self.set.nodes[self.first_open..]
    }

    /// The number of the node at `position` in `set`.
    #[inline]
    pub fn number(&self, position: usize) -> u32 {
        (self.origins.len() - self.set.nodes.len() + position) as u32
    }

    pub fn view<'a>(&self, node: &'a BeamNode<S, A, C>) -> NodeView<'a, S, A, C> {
        let id = |id: u32| self.first_id + u64::from(id);
        NodeView {
            id: id(node.id),
            parent: self.ids.get(node.origin.parent as usize).copied().map(id),
            state: &node.state,
            action: node.action.as_ref(),
            g: node.g,
            h: node.h,
            f: node.g.plus(node.rank).map_or(f64::INFINITY, C::to_f64),
        }
    }

    /// The rest of this layer, then the candidates for the next.
    pub fn frontier<'a>(&'a self, next: &'a NextLayer<S, A, C>) -> Vec<NodeView<'a, S, A, C>> {
        let mut candidates = Vec::from_iter(&next.set.nodes);
        // Sorting the keys alone takes the same code for all types of node.
        candidates.sort_by_cached_key(|node| sort_key(node.g, node.rank));
        self.open().iter().chain(candidates).map(|node| self.view(node)).collect()
    }

    /// The memory in use, with what it will take to make a layer of the candidates.
    pub fn bytes(&self, next: &NextLayer<S, A, C>, heap_bytes: usize) -> usize {
        let (candidates, coming) = (next.set.nodes.len(), next.set.nodes.len().min(next.width));
        // Numbers and handles have 32 bits, and a table needs room to spare.
        if self.origins.len() + candidates >= 1 << 30 {
            return usize::MAX;
        }
        self.set.bytes(coming, heap_bytes)
            + next.set.bytes(0, heap_bytes)
            + (self.origins.len() + coming) * size_of::<Origin>()
            + candidates.max(next.chosen.len()) * size_of::<SortKey>()
    }

    /// The path to the node with this number, found by making its choices again, if they are still there.
    pub fn path<P: Problem>(&self, problem: &P, number: u32) -> Option<PathOf<P>> {
        let parent = |origin: &&Origin| self.origins.get(origin.parent as usize);
        let origins = core::iter::successors(self.origins.get(number as usize), parent);
        let mut ordinals: Vec<_> = origins.map(|origin| origin.ordinal as usize).collect();
        let start = ordinals.pop().and_then(|ordinal| problem.starts().into_iter().nth(ordinal));
        let states = vec![start?];
        let mut path = Path { states, actions: Vec::new(), cost: P::Cost::ZERO };
        for &ordinal in ordinals.iter().rev() {
            let (mut count, mut chosen) = (0, None);
            let (state, last) = (&path.states[path.actions.len()], path.actions.last());
            problem.successors_after(state, last, |action, state, cost| {
                if count == ordinal {
                    chosen = Some((action, state, cost));
                }
                count += 1;
            });
            let (action, state, cost) = chosen?;
            path.states.push(state);
            path.actions.push(action);
            path.cost = path.cost.saturating_plus(cost);
        }
        Some(path)
    }
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Closed<S, A, C> {
    /// Whether `state` was kept at a cost of at most `g`.
    #[cold]
    pub fn holds(&self, state: S, g: C) -> bool {
        self.set.find(hash(&state), |node| node.state == state && node.g <= g).is_some()
    }

    /// Makes the chosen candidates the current layer. Best first, so that the next filter is tight
    /// from early on. In a wide layer `poll` may break off, and they all remain candidates.
    pub fn append(
        &mut self,
        next: &mut NextLayer<S, A, C>,
        is_observed: bool,
        mut poll: impl FnMut() -> Result<(), Reason>,
    ) -> Result<(), Reason> {
        sort(&mut next.chosen, &mut poll)?;
        for (turn, &key) in next.chosen.iter().enumerate() {
            if (turn + 1) % PIECE == 0 {
                poll()?;
            }
            let node = next.set.nodes[key as u32 as usize].clone();
            self.origins.push(node.origin);
            self.ids.extend(is_observed.then_some(node.id));
            self.set.nodes.push(node);
        }
        next.set.clear();
        next.set.rehash(2 * next.chosen.len());
        next.worst = None;
        Ok(())
    }
}

/// Sorts a piece at a time, unless `poll` breaks off between two.
fn sort(keys: &mut [SortKey], poll: &mut impl FnMut() -> Result<(), Reason>) -> Result<(), Reason> {
    if keys.len() <= PIECE {
        keys.sort_unstable();
        return Ok(());
    }
    let (better, _, worse) = keys.select_nth_unstable(keys.len() / 2);
    [better, worse].into_iter().try_for_each(|half| poll().and_then(|()| sort(half, poll)))
}
