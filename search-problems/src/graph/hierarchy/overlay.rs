//! The overlay graph: the nodes that are not yet contracted, and the edges between them.

use std::cmp::Ordering;

use search_core::run::End;
use search_core::{Budget, Cost, Reason};
use smallvec::SmallVec;

use crate::graph::{ArcId, Graph, Node};

/// A node with more edges than this on one side is a hub. Scanning its list for each change would
/// take quadratic time, so the list may hold stale edges until it is compacted.
const HUB_DEGREE: usize = 200;

/// What an edge stands for.
#[derive(Clone, Copy, Debug)]
pub(super) enum EdgeKind {
    /// An arc of the graph, and its head.
    Arc(ArcId, Node),
    /// The ids of two earlier edges, one after the other.
    Shortcut(u32, u32),
}

/// An arc or a shortcut, as one of its ends sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge<C> {
    /// Its other end.
    pub other: Node,
    pub cost: C,
    /// Its index in [`Overlay::kinds`].
    pub id: u32,
    /// The number of the graph's arcs in it.
    pub hops: u32,
}

#[derive(Clone, Debug)]
struct List<C> {
    edges: SmallVec<[Edge<C>; 3]>,
    /// The changes to a hub's list since it was compacted.
    changes: u32,
}

pub(super) struct Overlay<C> {
    /// For each node the edges out, then unless the graph is symmetric the edges in. A removed
    /// node keeps the edges that it had last, which all lead upwards.
    lists: Vec<List<C>>,
    is_removed: Vec<bool>,
    /// If so, the reverse of the edge `id` is `id ^ 1`.
    pub is_symmetric: bool,
    /// By the id of an edge.
    pub kinds: Vec<EdgeKind>,
}

impl<C: Cost> Overlay<C> {
    /// Leaves out loops, and all but the cheapest of parallel arcs.
    pub fn new(graph: &Graph<C>, budget: &mut Budget) -> Result<Self, Reason> {
        let count = graph.node_count();
        budget.hold(graph.arc_count() * (size_of::<EdgeKind>() + 2 * size_of::<Edge<C>>()))?;
        let mut arcs = Vec::with_capacity(graph.arc_count());
        let mut first = vec![0];
        let mut sorted = Vec::new();
        for tail in graph.nodes() {
            sorted.extend(graph.successors(tail).filter(|&(_, head, _)| head != tail));
            budget.spend(1 + sorted.len() as u64)?;
            sorted
                .sort_unstable_by(|a, b| a.1.cmp(&b.1).then(compare(a.2, b.2)).then(a.0.cmp(&b.0)));
            sorted.dedup_by_key(|&mut (_, head, _)| head);
            arcs.append(&mut sorted);
            first.push(arcs.len());
        }
        let from = |tail: Node| &arcs[first[tail as usize]..first[tail as usize + 1]];
        let reverse_of = |tail: Node, head: Node, cost: C| {
            let (arc, _, back) =
                from(head)[from(head).binary_search_by_key(&tail, |a| a.1).ok()?];
            (back == cost).then_some(arc)
        };
        let all = || graph.nodes().flat_map(|tail| from(tail).iter().map(move |&arc| (tail, arc)));
        let is_symmetric =
            all().all(|(tail, (_, head, cost))| reverse_of(tail, head, cost).is_some());

        let list_count = if is_symmetric { count } else { 2 * count };
        budget.hold(list_count * size_of::<List<C>>())?;
        let lists = vec![List { edges: SmallVec::new(), changes: 0 }; list_count];
        let mut this = Self { lists, is_removed: vec![false; count], is_symmetric, kinds: vec![] };
        for (tail, (arc, head, cost)) in all().filter(|(tail, a)| !is_symmetric || *tail < a.1) {
            budget.spend(1)?;
            let back = is_symmetric.then(|| reverse_of(tail, head, cost)).flatten();
            let back = back.map(|arc| EdgeKind::Arc(arc, tail));
            let id = this.new_id(EdgeKind::Arc(arc, head), back)?;
            for (list, edge) in this.both_ends(tail, Edge { other: head, cost, id, hops: 1 }) {
                this.lists[list].edges.push(edge);
            }
        }
        Ok(this)
    }

    pub fn node_count(&self) -> usize {
        self.is_removed.len()
    }

    pub fn contains(&self, node: Node) -> bool {
        !self.is_removed[node as usize]
    }

    /// The sides on which a node has a list of its own.
    #[inline]
    pub fn sides(&self) -> &'static [End] {
        if self.is_symmetric { &[End::Forward] } else { &[End::Forward, End::Backward] }
    }

    #[inline(always)]
    fn list(&self, node: Node, side: End) -> usize {
        if self.is_symmetric { node as usize } else { 2 * node as usize + side as usize }
    }

    /// The edges out of `node`, or backwards those into it.
    #[inline(always)]
    pub fn edges(&self, node: Node, side: End) -> &[Edge<C>] {
        &self.lists[self.list(node, side)].edges
    }

    /// As [`edges`](Self::edges), unless they are a hub's.
    #[inline(always)]
    pub fn edges_unless_hub(&self, node: Node, side: End) -> Option<&[Edge<C>]> {
        Some(self.edges(node, side)).filter(|edges| edges.len() <= HUB_DEGREE)
    }

    /// Whether `node` is a hub on either side.
    #[inline]
    pub fn is_hub(&self, node: Node) -> bool {
        self.sides().iter().any(|&side| self.edges_unless_hub(node, side).is_none())
    }

    /// The edges of `node` on each of its [`sides`](Self::sides).
    #[inline]
    pub fn incident(&self, node: Node) -> impl Iterator<Item = &Edge<C>> {
        self.sides().iter().flat_map(move |&side| self.edges(node, side))
    }

    /// The other ends of the edges of `node`, some of them twice.
    #[inline]
    pub fn neighbours(&self, node: Node) -> impl Iterator<Item = Node> {
        self.incident(node).map(|edge| edge.other)
    }

    /// The id of `edge` in the direction of travel, which on the backward side is towards its owner.
    #[inline]
    pub fn id(&self, edge: &Edge<C>, side: End) -> u32 {
        edge.id ^ u32::from(self.is_symmetric && side == End::Backward)
    }

    fn new_id(&mut self, kind: EdgeKind, back: Option<EdgeKind>) -> Result<u32, Reason> {
        // An edge is in at most two lists, whose positions must fit as well.
        let number = i32::try_from(self.kinds.len() + 2);
        let number = number.map_err(|_| Reason::Memory)? as u32 - 2;
        self.kinds.push(kind);
        self.kinds.extend(back);
        Ok(number)
    }

    /// The lists that hold an edge from `tail`, each with the edge as it is seen from there.
    fn both_ends(&self, tail: Node, edge: Edge<C>) -> [(usize, Edge<C>); 2] {
        let back = Edge { other: tail, id: self.id(&edge, End::Backward), ..edge };
        [(self.list(tail, End::Forward), edge), (self.list(edge.other, End::Backward), back)]
    }

    /// Adds a shortcut over an edge into a node and an edge out of it, which together cost `cost`.
    pub fn add_shortcut(&mut self, into: Edge<C>, out: Edge<C>, cost: C) -> Result<(), Reason> {
        let (first, second) = (self.id(&into, End::Backward), out.id);
        let back = self.is_symmetric.then_some(EdgeKind::Shortcut(second ^ 1, first ^ 1));
        let id = self.new_id(EdgeKind::Shortcut(first, second), back)?;
        let hops = into.hops.saturating_add(out.hops);
        for (list, edge) in self.both_ends(into.other, Edge { other: out.other, cost, id, hops }) {
            let edges = &mut self.lists[list].edges;
            if edges.len() > HUB_DEGREE {
                edges.push(edge);
                self.note_change(list);
            } else if let Some(old) = edges.iter_mut().find(|old| old.other == edge.other) {
                *old = if edge.cost < old.cost { edge } else { *old };
            } else {
                edges.push(edge);
            }
        }
        Ok(())
    }

    /// Takes `node` out of its neighbours' lists.
    pub fn remove(&mut self, node: Node) {
        self.is_removed[node as usize] = true;
        for (&side, opposite) in self.sides().iter().zip([End::Backward, End::Forward]) {
            for position in 0..self.edges(node, side).len() {
                let list = self.list(self.edges(node, side)[position].other, opposite);
                let edges = &mut self.lists[list].edges;
                if edges.len() > HUB_DEGREE {
                    self.note_change(list);
                } else if let Some(position) = edges.iter().position(|edge| edge.other == node) {
                    edges.swap_remove(position);
                }
            }
        }
    }

    fn note_change(&mut self, list: usize) {
        let List { edges, changes } = &mut self.lists[list];
        *changes += 1;
        if *changes as usize > edges.len() / 4 {
            self.compact_list(list);
        }
    }

    /// Drops the stale edges of a node that is still there.
    pub fn compact(&mut self, node: Node) {
        for &side in self.sides() {
            if self.lists[self.list(node, side)].changes > 0 {
                self.compact_list(self.list(node, side));
            }
        }
    }

    fn compact_list(&mut self, list: usize) {
        let List { edges, changes } = &mut self.lists[list];
        edges.retain(|edge| !self.is_removed[edge.other as usize]);
        edges.sort_unstable_by(|a, b| a.other.cmp(&b.other).then(compare(a.cost, b.cost)));
        edges.dedup_by_key(|edge| edge.other);
        *changes = 0;
    }
}

/// Unlike [`Cost::key`], this tells tuples apart that agree in their first member.
fn compare<C: Cost>(a: C, b: C) -> Ordering {
    a.partial_cmp(&b).unwrap_or(Ordering::Equal)
}
