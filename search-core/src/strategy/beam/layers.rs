//! The nodes of a beam: the layers so far, and the contest for places in the next.

use alloc::vec::Vec;
use core::hash::Hash;

use super::pool::{AHEAD, Node, Pool, Rank, rank};
use super::trail::Link;
use crate::{Cost, NodeView, Reason, prefetch};

/// The most candidates that are sorted or moved between two looks at the limits.
const PIECE: usize = 1 << 18;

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
    /// The rank of each candidate, with its position.
    order: Vec<Rank>,
    /// The most nodes that `kept` and `next` have held, whose memory stays in use.
    peaks: [usize; 2],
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
            peaks: [0; 2],
        }
    }

    pub(super) fn clear(&mut self) {
        self.forget();
        self.next.clear();
        self.trail.clear();
        self.serials.clear();
        (self.cut_off, self.peaks) = (None, [0; 2]);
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

    /// The memory in use, with what it will take to make a layer of `width` of the candidates.
    pub(super) fn bytes(&self, width: usize, state_heap_bytes: usize) -> usize {
        // Places and handles have 32 bits, and a table needs room to spare.
        if self.trail.len() + self.next.nodes.len() >= 1 << 30 {
            return usize::MAX;
        }
        let coming = self.next.nodes.len().min(width);
        let kept = self.peaks[0].max(self.kept.nodes.len() + coming);
        let next = self.peaks[1].max(self.next.nodes.len());
        self.kept.bytes(kept, state_heap_bytes)
            + self.next.bytes(next, state_heap_bytes)
            + (self.trail.len() + coming) * size_of::<Link>()
            + next * size_of::<Rank>()
    }
}

impl<S: Clone + Hash, A: Clone, C: Cost> Layers<S, A, C> {
    /// Lists the best `width` candidates, and shows any others to `dropped`. Of equals, the earlier
    /// stays.
    pub(super) fn choose(&mut self, width: usize, mut dropped: impl FnMut(&Self, &Node<S, A, C>)) {
        self.peaks[1] = self.peaks[1].max(self.next.nodes.len());
        self.order.clear();
        let ranks = self.next.nodes.iter().map(|node| rank(node.g, node.guess));
        self.order
            .extend(ranks.zip(0..).map(|(rank, position): (_, u32)| rank | Rank::from(position)));
        if self.order.len() > width {
            self.order.select_nth_unstable(width - 1);
            self.order[width..].iter().for_each(|&entry| dropped(self, self.candidate(entry)));
            self.order.truncate(width);
        }
    }

    #[inline(always)]
    fn candidate(&self, entry: Rank) -> &Node<S, A, C> {
        &self.next.nodes[entry as u32 as usize]
    }

    /// Keeps only the chosen candidates, of more than that, and sets the cut-off by the worst.
    pub(super) fn narrow(&mut self) {
        let Some(&worst) = self.order.last() else { return };
        let last = self.candidate(worst);
        (self.cut_off, self.worst) = (Some(rank(last.g, last.guess)), last.g.plus(last.guess));
        let mut positions = 0..;
        let mut position = || Rank::from(positions.next().unwrap_or(u32::MAX));
        self.next.nodes.retain(|node| rank(node.g, node.guess) | position() <= worst);
        self.next.index(2 * self.order.len());
    }

    /// Makes the chosen candidates a layer. Best first, so that the next cut-off is tight from early
    /// on. In a wide layer `pause` may break off, and they all remain candidates.
    pub(super) fn advance(
        &mut self,
        is_observed: bool,
        mut pause: impl FnMut() -> Result<(), Reason>,
    ) -> Result<(), Reason> {
        sort(&mut self.order, &mut pause)?;
        for (turn, &entry) in self.order.iter().enumerate() {
            if (turn + 1) % PIECE == 0 {
                pause()?;
            }
            if let Some(&later) = self.order.get(turn + AHEAD) {
                let later = core::slice::from_ref(self.candidate(later)).as_ptr_range();
                prefetch(later.start);
                prefetch(later.end.wrapping_byte_sub(1));
            }
            let node = self.candidate(entry).clone();
            self.trail.push(node.link);
            self.serials.extend(is_observed.then_some(node.serial));
            self.kept.nodes.push(node);
        }
        self.peaks[0] = self.peaks[0].max(self.kept.nodes.len());
        self.next.nodes.clear();
        self.next.index(2 * self.order.len());
        self.cut_off = None;
        Ok(())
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

/// Sorts a piece at a time, unless `pause` breaks off between two.
fn sort(order: &mut [Rank], pause: &mut impl FnMut() -> Result<(), Reason>) -> Result<(), Reason> {
    if order.len() <= PIECE {
        order.sort_unstable();
        return Ok(());
    }
    let (better, _, worse) = order.select_nth_unstable(order.len() / 2);
    [better, worse].into_iter().try_for_each(|half| pause().and_then(|()| sort(half, pause)))
}
