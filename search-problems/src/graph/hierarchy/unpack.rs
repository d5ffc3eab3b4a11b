//! Path unpacking. The arcs of each short shortcut are stored in a row, so that a path is copied
//! together instead of being found by recursion (Delling, Sanders, Schultes and Wagner, "Highway
//! hierarchies star", 2006).

use search_core::store::prefetch;
use search_core::{Budget, Path, Reason};

use super::overlay::EdgeKind;
use crate::graph::{ArcId, Node};

/// A shortcut of more arcs is kept as its two halves, which bounds the memory for each.
const LONGEST_UNPACKED: u32 = 128;

/// Arcs are copied so many at a time, which takes no call and few branches.
const CHUNK: usize = 16;

/// The arcs of an edge: a range of `arcs`, or beyond [`LONGEST_UNPACKED`] an entry of `halves`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "cache", derive(bytemuck::Pod, bytemuck::Zeroable), repr(C))]
pub(super) struct Span {
    start: u32,
    length: u32,
}

/// A super-source and a super-target to put before and after a path, and the action of those two
/// steps. They are the two numbers past the graph's nodes.
pub(crate) type SuperNodes<A> = Option<([Node; 2], A)>;

const UNPLACED: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Unpacker {
    /// By [directed position](super::upward::UpwardGraph::directed).
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    spans: Vec<Span>,
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    halves: Vec<[Span; 2]>,
    arcs: Vec<ArcId>,
    /// The head of each of `arcs`.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    heads: Vec<Node>,
}

impl Unpacker {
    /// `ids` holds the id of the edge at each directed position.
    pub fn new(kinds: &[EdgeKind], ids: &[u32], budget: &mut Budget) -> Result<Self, Reason> {
        budget.hold((kinds.len() + ids.len()) * size_of::<Span>())?;
        let mut spans: Vec<Span> = Vec::with_capacity(kinds.len());
        for kind in kinds {
            let length = match *kind {
                EdgeKind::Arc(..) => Some(1),
                EdgeKind::Shortcut(a, b) => {
                    spans[a as usize].length.checked_add(spans[b as usize].length)
                }
            };
            spans.push(Span { start: UNPLACED, length: length.ok_or(Reason::Memory)? });
        }
        let mut is_used = vec![false; kinds.len()];
        ids.iter().for_each(|&id| is_used[id as usize] = true);
        let used = || (0..kinds.len()).filter(|&id| is_used[id]);

        // Later edges go first, so that the earlier ones within them need no room of their own.
        let mut this = Self::default();
        for id in used().rev() {
            let Span { start, length } = spans[id];
            if start == UNPLACED && length <= LONGEST_UNPACKED {
                budget.spend(length.into())?;
                budget.hold(length as usize * size_of::<(ArcId, Node)>())?;
                u32::try_from(this.arcs.len() + 2 * LONGEST_UNPACKED as usize)
                    .map_err(|_| Reason::Memory)?;
                this.append(kinds, &mut spans, id);
            }
        }
        for id in used() {
            if let EdgeKind::Shortcut(a, b) = kinds[id]
                && spans[id].length > LONGEST_UNPACKED
            {
                spans[id].start = this.halves.len() as u32;
                this.halves.push([a, b].map(|half| spans[half as usize]));
            }
        }
        // What a copy reads beyond the last arc.
        this.arcs.extend(this.arcs.last().map(|&arc| [arc; CHUNK]).into_iter().flatten());
        this.heads.extend([0; CHUNK]);
        this.spans = ids.iter().map(|&id| spans[id as usize]).collect();
        Ok(this)
    }

    /// Appends the arcs of `id`, and notes where it and the edges within it lie.
    fn append(&mut self, kinds: &[EdgeKind], spans: &mut [Span], id: usize) {
        let Span { start, length } = spans[id];
        if start != UNPLACED {
            let range = start as usize..(start + length) as usize;
            self.arcs.extend_from_within(range.clone());
            return self.heads.extend_from_within(range);
        }
        spans[id].start = self.arcs.len() as u32;
        match kinds[id] {
            EdgeKind::Arc(arc, head) => {
                self.arcs.push(arc);
                self.heads.push(head);
            }
            EdgeKind::Shortcut(first, second) => {
                self.append(kinds, spans, first as usize);
                self.append(kinds, spans, second as usize);
            }
        }
    }

    /// The path from `start` along the edges at these directed `positions`. `stack` is an empty
    /// buffer.
    #[inline]
    pub fn unpack<A: Copy + From<ArcId>, C>(
        &self,
        start: Node,
        positions: &[usize],
        super_nodes: SuperNodes<A>,
        cost: C,
        stack: &mut Vec<Span>,
    ) -> Path<Node, A, C> {
        stack.extend(positions.iter().rev().map(|&position| self.spans[position]));
        let mut length = 0;
        for span in &*stack {
            length += span.length as usize;
            prefetch(self.arcs.as_ptr().wrapping_add(span.start as usize));
            prefetch(self.heads.as_ptr().wrapping_add(span.start as usize));
        }
        let (mut states, mut actions) =
            (Vec::with_capacity(length + 2 + CHUNK), Vec::with_capacity(length + 1 + CHUNK));
        if let Some(([first, _], action)) = super_nodes {
            states.push(first);
            actions.push(action);
        }
        states.push(start);
        while let Some(Span { start, length }) = stack.pop() {
            if length > LONGEST_UNPACKED {
                let [first, second] = self.halves[start as usize];
                stack.extend([second, first]);
            } else {
                let end = actions.len() + length as usize;
                for at in (start as usize..(start + length) as usize).step_by(CHUNK) {
                    states.extend_from_slice(&self.heads[at..at + CHUNK]);
                    actions.extend(self.arcs[at..at + CHUNK].iter().map(|&arc| A::from(arc)));
                }
                states.truncate(end + 1);
                actions.truncate(end);
            }
        }
        if let Some(([_, last], action)) = super_nodes {
            states.push(last);
            actions.push(action);
        }
        Path { states, actions, cost }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.spans) + size_of_val(&*self.halves) + 2 * size_of_val(&*self.arcs)
    }
}

/// Cuts out whatever lies between two visits to a node. `positions` has an entry for each node,
/// which may hold anything.
pub(crate) fn cut_cycles<A: Copy, C>(
    Path { states, actions, .. }: &mut Path<Node, A, C>,
    positions: &mut [u32],
) {
    let mut last = 0;
    positions[states[0] as usize] = 0;
    for step in 0..actions.len() {
        let node = states[step + 1];
        let seen = positions[node as usize] as usize;
        if seen <= last && states[seen] == node {
            last = seen;
        } else {
            (actions[last], states[last + 1]) = (actions[step], node);
            last += 1;
            positions[node as usize] = last as u32;
        }
    }
    states.truncate(last + 1);
    actions.truncate(last);
}
