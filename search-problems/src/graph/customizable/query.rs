//! The elimination tree query. The upward search of a vertex reaches just its ancestors, so it takes them
//! in turn, and needs no frontier.

use std::hint::select_unpredictable;

use search_core::run::{Context, End};
use search_core::store::prefetch;
use search_core::{Cost, Path, Problem, Reason};

use super::chordal::{Chordal, Slot, Vertex};
use super::metric::Metric;
use crate::graph::hierarchy::{SuperNodes, cut_cycles};
use crate::graph::{ArcId, NO_NODE, Node, Terminals};

/// In place of the edge that led to a terminal.
const NO_EDGE: u32 = u32::MAX;

/// A vertex that one end has reached, its cost, and the edge that led to it.
pub(super) type Label<C> = (Vertex, C, u32);

/// The memory of a query, for each [`End`].
#[derive(Debug)]
pub(super) struct Query<C> {
    /// By depth, for the ancestors still to be taken: the least cost so far, and its edge.
    open: [Vec<(C, u32)>; 2],
    /// The vertices taken, lowest first.
    pub labels: [Vec<Label<C>>; 2],
    terminals: Vec<(Vertex, End, C)>,
    stack: Vec<Slot>,
    positions: Vec<u32>,
}

impl<C> Default for Query<C> {
    fn default() -> Self {
        let (open, labels, terminals, stack, positions) = Default::default();
        Self { open, labels, terminals, stack, positions }
    }
}

/// Where the two ends meet on a cheapest path, as a position among the labels of each, and its cost.
type Meeting<C> = ([usize; 2], C);

impl<C: Cost> Query<C> {
    /// Searches upwards from both ends.
    #[inline]
    pub fn search<H>(
        &mut self,
        cx: &mut Context<impl Problem<Cost = C>, H, ()>,
        (chordal, metric): (&Chordal, &Metric<C>),
        terminals: Terminals<C>,
    ) -> Result<Option<Meeting<C>>, Reason> {
        self.terminals.clear();
        for (end, terminals) in [End::Forward, End::Backward].into_iter().zip(terminals) {
            self.labels[end as usize].clear();
            self.open[end as usize].clear();
            self.open[end as usize].resize(chordal.height, (C::INFINITY, NO_EDGE));
            let at_vertex =
                |&(node, cost): &(Node, C)| (chordal.vertices[node as usize], end, cost);
            self.terminals.extend(terminals.iter().map(at_vertex));
        }
        self.terminals.sort_unstable_by_key(|&(vertex, ..)| vertex);

        let mut meeting: Meeting<C> = ([0; 2], C::INFINITY);
        for (position, &(mut vertex, end, cost)) in self.terminals.iter().enumerate() {
            let known =
                &mut self.open[end as usize][usize::from(chordal.rows[vertex as usize].depth)];
            *known = if cost < known.0 { (cost, NO_EDGE) } else { *known };
            // In postorder, the ancestors from the next terminal on are its ancestors too.
            let next = self.terminals.get(position + 1).map_or(NO_NODE, |terminal| terminal.0);
            while vertex < next {
                let row = chordal.rows[vertex as usize];
                let reached = self.open.each_mut().map(|open| {
                    std::mem::replace(&mut open[usize::from(row.depth)], (C::INFINITY, NO_EDGE))
                });
                let total = reached[0].0.saturating_plus(reached[1].0);
                let is_meeting = total < meeting.1;
                if is_meeting {
                    meeting = (self.labels.each_ref().map(Vec::len), total);
                }
                for (end, (g, edge)) in reached.into_iter().enumerate() {
                    if g < meeting.1 || is_meeting {
                        cx.check(|| 0)?;
                        cx.count(1, row.edges().len() as u64);
                        self.labels[end].push((vertex, g, edge));
                        let (open, edges) = (&mut self.open[end][..], row.edges());
                        let onward =
                            chordal.depths[edges.clone()].iter().zip(&metric.costs[edges.clone()]);
                        for ((&depth, costs), edge) in onward.zip(edges) {
                            let (known, cost) =
                                (&mut open[usize::from(depth)], g.saturating_plus(costs[end]));
                            known.1 = select_unpredictable(cost < known.0, edge as u32, known.1);
                            known.0 = known.0.lesser(cost);
                        }
                    }
                }
                vertex = row.parent;
            }
        }
        cx.note_sizes(0, self.labels.iter().map(Vec::len).sum());
        Ok(Some(meeting).filter(|&(_, cost)| cost < C::INFINITY))
    }

    /// Whether the latest search may have lost a path to an overflow, if `more` is added to its costs.
    pub fn may_overflow(&self, metric: &Metric<C>, more: C) -> bool {
        let labels = self.labels.iter().flatten().map(|label| label.1);
        let costs = labels.chain(self.terminals.iter().map(|terminal| terminal.2));
        let most = costs.fold(more, C::greater).saturating_plus(metric.dearest);
        most.saturating_plus(most) == C::INFINITY
    }

    /// The path through the `meeting` of the latest search.
    #[inline]
    pub fn unpack<A: Copy + From<ArcId>>(
        &mut self,
        (chordal, metric): (&Chordal, &Metric<C>),
        (tops, cost): Meeting<C>,
        super_nodes: SuperNodes<A>,
    ) -> Path<Node, A, C> {
        let (Self { labels, stack, positions, .. }, mut source) = (self, 0);
        for end in [End::Backward, End::Forward] {
            let mut labels = labels[end as usize][..=tops[end as usize]].iter().rev();
            let mut label = labels.next();
            while let Some(&(vertex, _, edge)) = label {
                source = vertex;
                stack.extend((edge != NO_EDGE).then(|| 2 * edge + end as Slot));
                let is_tail =
                    |it: &&Label<C>| chordal.rows[it.0 as usize].edges().contains(&(edge as usize));
                label = (edge != NO_EDGE).then(|| labels.find(is_tail)).flatten();
            }
            if end == End::Backward {
                stack.reverse();
            }
        }

        let vias = metric.vias.as_flattened();
        let (mut states, mut actions) = (Vec::with_capacity(256), Vec::with_capacity(256));
        if let Some(([first, _], action)) = super_nodes {
            states.push(first);
            actions.push(action);
        }
        states.push(chordal.nodes[source as usize]);
        while let Some(mut slot) = stack.pop() {
            let (arc, head) = loop {
                match vias[slot as usize].halves() {
                    Ok([first, second]) => {
                        prefetch(vias.as_ptr().wrapping_add(second as usize));
                        stack.push(second);
                        slot = first;
                    }
                    Err(arc) => break arc,
                }
            };
            states.push(head);
            actions.push(arc.into());
        }
        if let Some(([_, last], action)) = super_nodes {
            states.push(last);
            actions.push(action);
        }
        let mut path = Path { states, actions, cost };
        // Rounding can make a cycle free too.
        if metric.has_free_arcs || C::TOLERANCE > 0.0 {
            positions.resize(chordal.nodes.len() + 2, 0);
            cut_cycles(&mut path, positions);
        }
        path
    }
}
