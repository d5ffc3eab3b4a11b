//! The nodes of a beam: the layers so far, and the contest for places in the next.

use alloc::vec::Vec;
use core::hash::Hash;

use super::pool::{AHEAD, Node, Pool, Rank, rank};
use super::trail::Link;
use crate::{Cost, NodeView, prefetch};

#[derive(Clone, Debug)]
pub(crate) struct Layers<S, A, C> {
    /// The old nodes that are still remembered, then the current layer, best first.
    pub(super) kept: Pool<S, A, C>,
    /// The position in `kept` of the first node not yet taken.
    pub(super) first_open: usize,
    /// The candidates for the next layer, up to twice its width, in the order of generation.
    pub(super) next: Pool<S, A, C>,
    /// Once candidates have been dropped, the rank that a new one must beat.
    pub(super) cut_off: Option<Rank>,
    /// The g plus ranking estimate that gave the last cut-off.
    pub(super) worst: Option<C>,
    /// Every node that was ever kept. It ends as `kept` does.
    pub(super) trail: Vec<Link>,
    /// The serial of each node in the trail, if an observer listens.
    serials: Vec<u32>,
    /// The number of passes so far, which keeps their nodes' ids apart.
    passes: u64,
    order: Vec<(Rank, u32)>,
}

impl<S, A, C> Layers<S, A, C> {
    /// Layers for the pass that follows so many others.
    pub fn new(passes: u64) -> Self {
        Self {
            kept: Pool::new(),
            first_open: 0,
            next: Pool::new(),
            cut_off: None,
            worst: None,
            trail: Vec::new(),
            serials: Vec::new(),
            passes,
            order: Vec::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.forget();
        self.next.clear();
        self.trail.clear();
        self.serials.clear();
        self.cut_off = None;
    }

    /// Drops the states of old layers, between two layers. Their paths stay in the trail.
    pub(super) fn forget(&mut self) {
        self.kept.clear();
        self.first_open = 0;
    }

    /// Starts to fetch what a look-up of this hash will need.
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        self.next.prefetch(hash);
        self.kept.prefetch(hash);
    }

    /// What is left of the current layer.
    pub(super) fn open(&self) -> &[Node<S, A, C>] {
        &self.kept.nodes[self.first_open..]
    }

    /// The place in the trail of the node at `position` in `kept`.
    pub(super) fn place(&self, position: usize) -> u32 {
        (self.trail.len() - self.kept.nodes.len() + position) as u32
    }

    pub(super) fn bytes(&self, state_heap_bytes: usize) -> usize {
        // Places and handles have 32 bits, and a table needs room to spare.
        if self.trail.len() + self.next.nodes.len() >= 1 << 30 {
            return usize::MAX;
        }
        self.kept.bytes(state_heap_bytes)
            + self.next.bytes(state_heap_bytes)
            + size_of_val(&*self.trail)
            + size_of_val(&*self.order)
    }
}

impl<S: Clone + Hash, A: Clone, C: Cost> Layers<S, A, C> {
    fn list_candidates(&mut self) {
        self.order.clear();
        self.order.extend(self.next.nodes.iter().map(|node| rank(node.g, node.guess)).zip(0..));
    }

    /// Keeps the best `width` of more candidates than that, and shows the others to `dropped`.
    /// Of equals, the earlier stays.
    pub(super) fn narrow(&mut self, width: usize, mut dropped: impl FnMut(&Self, &Node<S, A, C>)) {
        self.list_candidates();
        let worst = *self.order.select_nth_unstable(width - 1).1;
        for &(_, position) in &self.order[width..] {
            dropped(self, &self.next.nodes[position as usize]);
        }
        let last = &self.next.nodes[worst.1 as usize];
        (self.cut_off, self.worst) = (Some(worst.0), last.g.plus(last.guess));
        let mut positions = 0..;
        let mut position = || positions.next().unwrap_or(u32::MAX);
        self.next.nodes.retain(|node| (rank(node.g, node.guess), position()) <= worst);
    }

    /// Makes the candidates a layer. Best first, so that the next cut-off is tight from early on.
    pub(super) fn advance(&mut self, is_observed: bool) {
        self.list_candidates();
        self.order.sort_unstable();
        let first = self.kept.nodes.len();
        for (turn, &(_, position)) in self.order.iter().enumerate() {
            if let Some(&(_, later)) = self.order.get(turn + AHEAD) {
                let later = &self.next.nodes[later as usize..][..1].as_ptr_range();
                prefetch(later.start);
                prefetch(later.end.wrapping_byte_sub(1));
            }
            let node = &self.next.nodes[position as usize];
            self.trail.push(node.link);
            self.serials.extend(is_observed.then_some(node.serial));
            self.kept.nodes.push(node.clone());
        }
        self.kept.index_from(first);
        self.next.nodes.clear();
        self.next.index(2 * self.order.len());
        self.cut_off = None;
    }

    pub(super) fn view<'a>(&self, node: &'a Node<S, A, C>) -> NodeView<'a, S, A, C> {
        let id = |serial: u32| (self.passes + 1) << 32 | u64::from(serial);
        NodeView {
            id: id(node.serial),
            parent: self.serials.get(node.link.parent as usize).copied().map(id),
            state: &node.state,
            action: node.action.as_ref(),
            g: node.g,
            h: node.h,
            f: node.g.plus(node.guess).map_or(f64::INFINITY, C::to_f64),
        }
    }

    /// The rest of this layer, then the candidates for the next.
    pub(super) fn frontier(&self) -> Vec<NodeView<'_, S, A, C>> {
        let mut candidates: Vec<_> = self.next.nodes.iter().collect();
        candidates.sort_by_key(|node| rank(node.g, node.guess));
        self.open().iter().chain(candidates).map(|node| self.view(node)).collect()
    }
}
