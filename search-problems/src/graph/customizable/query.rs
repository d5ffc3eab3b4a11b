//! The elimination tree query. The upward search of a vertex reaches just its ancestors, so it takes them
//! in turn, and needs no frontier.

use search_core::run::{Context, End};
use search_core::store::prefetch;
use search_core::{Cost, Path, Problem, Reason};

use super::chordal::{Chordal, Slot, Vertex};
use super::metric::Metric;
use crate::graph::hierarchy::{SuperNodes, cut_cycles};
use crate::graph::{ArcId, NO_NODE, Node, Terminals};

/// The memory of a query, for each [`End`].
#[derive(Debug)]
pub(super) struct Query<C> {
    /// By depth, the least cost so far of each ancestor that is still to be taken.
    open: Vec<[C; 2]>,
    /// The vertices taken, lowest first, with their costs.
    pub labels: [Vec<(Vertex, C)>; 2],
    terminals: Vec<(Vertex, End, C)>,
    /// The edges of a path while it is unpacked: a linked list, each with the position of the next.
    edges: Vec<(Slot, u32)>,
    /// The positions of those that may be shortcuts.
    waiting: Vec<u32>,
    positions: Vec<u32>,
}

impl<C> Default for Query<C> {
    fn default() -> Self {
        let (open, labels, terminals, edges, waiting, positions) = Default::default();
        Self { open, labels, terminals, edges, waiting, positions }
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
        self.open.clear();
        self.open.resize(chordal.height, [C::INFINITY; 2]);
        for (end, terminals) in [End::Forward, End::Backward].into_iter().zip(terminals) {
            self.labels[end as usize].clear();
            let at_vertex =
                |&(node, cost): &(Node, C)| (chordal.vertices[node as usize], end, cost);
            self.terminals.extend(terminals.iter().map(at_vertex));
        }
        self.terminals.sort_unstable_by_key(|&(vertex, ..)| vertex);

        let mut meeting: Meeting<C> = ([0; 2], C::INFINITY);
        for (position, &(mut vertex, end, cost)) in self.terminals.iter().enumerate() {
            let known =
                &mut self.open[usize::from(chordal.rows[vertex as usize].depth)][end as usize];
            *known = known.lesser(cost);
            // In postorder, the ancestors from the next terminal on are its ancestors too.
            let next = self.terminals.get(position + 1).map_or(NO_NODE, |terminal| terminal.0);
            while vertex < next {
                let row = chordal.rows[vertex as usize];
                let reached =
                    std::mem::replace(&mut self.open[usize::from(row.depth)], [C::INFINITY; 2]);
                let total = reached[0].saturating_plus(reached[1]);
                let is_meeting = total < meeting.1;
                if is_meeting {
                    meeting = (self.labels.each_ref().map(Vec::len), total);
                }
                let is_taken = reached.map(|g| g < meeting.1 || is_meeting);
                for end in (0..2).filter(|&end| is_taken[end]) {
                    cx.check(|| 0)?;
                    cx.count(1, row.edges().len() as u64);
                    self.labels[end].push((vertex, reached[end]));
                }
                let edges = (&chordal.depths[row.edges()], &metric.costs[row.edges()]);
                match is_taken {
                    [true, true] => relax(&mut self.open, reached, edges, [0, 1]),
                    [true, false] => relax(&mut self.open, reached, edges, [0]),
                    [false, true] => relax(&mut self.open, reached, edges, [1]),
                    [false, false] => {}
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
        let (Self { labels, terminals, edges, waiting, positions, .. }, mut source) = (self, 0);
        edges.clear();
        // To note each vertex's parent would double the time of the search, so it is found again here.
        for end in [End::Backward, End::Forward] {
            let mut labels = labels[end as usize][..=tops[end as usize]].iter().rev();
            let mut label = *labels.next().expect("both ends have taken the meeting");
            while !terminals.contains(&(label.0, end, label.1)) {
                let parent = labels.find_map(|&(vertex, g)| {
                    let edge = (g <= label.1).then(|| chordal.edge(vertex, label.0))??;
                    let cost = g.saturating_plus(metric.costs[edge][end as usize]);
                    (cost == label.1).then_some(((vertex, g), edge))
                });
                let (parent, edge) = parent.expect("some edge gave the label its cost");
                edges.push((2 * edge as Slot + end as Slot, 0));
                label = parent;
            }
            source = label.0;
            if end == End::Backward {
                edges.reverse();
            }
        }

        // Breadth first, the cache misses overlap.
        let (vias, first) = (metric.vias.as_flattened(), edges.len().wrapping_sub(1) as u32);
        edges
            .iter_mut()
            .zip(0_u32..)
            .for_each(|(edge, position)| edge.1 = position.wrapping_sub(1));
        waiting.clear();
        waiting.extend(0..edges.len() as u32);
        let mut taken = 0;
        while let Some(&position) = waiting.get(taken) {
            taken += 1;
            let ((slot, next), new) = (edges[position as usize], edges.len() as u32);
            if let Ok(halves @ [first, second]) = vias[slot as usize].halves() {
                halves.iter().for_each(|&half| prefetch(vias.as_ptr().wrapping_add(half as usize)));
                edges[position as usize] = (first, new);
                edges.push((second, next));
                waiting.extend([position, new]);
            }
        }

        let room = edges.len() + 3;
        let (mut states, mut actions) = (Vec::with_capacity(room), Vec::with_capacity(room));
        if let Some(([first, _], action)) = super_nodes {
            states.push(first);
            actions.push(action);
        }
        states.push(chordal.nodes[source as usize]);
        let path =
            std::iter::successors(edges.get(first as usize), |edge| edges.get(edge.1 as usize));
        for (arc, head) in path.filter_map(|&(slot, _)| vias[slot as usize].halves().err()) {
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

/// Relaxes the edges of a vertex for some `ends`. One pass serves both, since they share each depth.
#[inline(always)]
fn relax<C: Cost, const N: usize>(
    open: &mut [[C; 2]],
    g: [C; 2],
    (depths, costs): (&[u16], &[[C; 2]]),
    ends: [usize; N],
) {
    for (&depth, cost) in depths.iter().zip(costs) {
        let known = &mut open[usize::from(depth)];
        for end in ends {
            known[end] = known[end].lesser(g[end].saturating_plus(cost[end]));
        }
    }
}
