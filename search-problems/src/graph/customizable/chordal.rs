//! What does not depend on costs: the graph with every shortcut that any costs could need. It is chordal,
//! and a vertex's higher neighbours are among its ancestors in the elimination tree.

use std::ops::Range;

use search_core::{Budget, Cost, Reason};

use crate::graph::{Adjacency, ArcId, Graph, NO_NODE, Node};

/// A node's position in a postorder of the elimination tree.
pub(super) type Vertex = u32;

/// Twice the position of an edge, plus one if it is followed downwards.
pub(super) type Slot = u32;

/// The edges from a vertex to its higher neighbours, lowest first.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Row {
    start: u32,
    length: u16,
    /// No two of a vertex's ancestors have the same, so small arrays by depth hold all that is known of them.
    pub depth: u16,
    /// [`NO_NODE`] for a root.
    pub parent: Vertex,
}

impl Row {
    #[inline(always)]
    pub fn edges(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Chordal {
    /// By node.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    pub vertices: Vec<Vertex>,
    /// By vertex.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    pub nodes: Vec<Node>,
    pub rows: Vec<Row>,
    /// By edge: its higher end, and that one's depth.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    pub heads: Vec<Vertex>,
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    pub depths: Vec<u16>,
    /// For each vertex, the edges from its lower neighbours, lowest first: that neighbour, and the edge.
    pub lower: Adjacency<(Vertex, u32)>,
    /// For each vertex, the arcs between it and its higher neighbours, in the order of their ids.
    pub arcs: Adjacency<(Slot, ArcId)>,
    /// One more than the greatest depth.
    pub height: usize,
}

/// The neighbours of each node, whichever way their arcs run, and whether or not those are open.
pub(super) fn undirected<C: Cost>(graph: &Graph<C>) -> Adjacency<Node> {
    let arcs = graph.all_arcs().filter(|&(_, tail, arc)| tail != { arc.head });
    let both = arcs.flat_map(|(_, tail, arc)| [(tail, arc.head), (arc.head, tail)]);
    let (mut both, mut lists) = (Adjacency::group(graph.node_count(), both), Adjacency::default());
    for node in graph.nodes() {
        let positions = both.positions(node);
        let list = &mut both.items[positions];
        list.sort_unstable();
        lists.push(list.chunk_by(|a, b| a == b).map(|same| same[0]));
    }
    lists
}

impl Chordal {
    /// Contracts `graph`, which has these `neighbours`, in `order`, unless that takes too many shortcuts.
    /// Each edge will take `more_bytes` elsewhere.
    pub fn new<C: Cost>(
        graph: &Graph<C>,
        neighbours: &Adjacency<Node>,
        order: &[Node],
        more_bytes: usize,
        budget: &mut Budget,
    ) -> Result<Option<Self>, Reason> {
        let count = order.len();
        budget.hold(count * (size_of::<Row>() + 3 * size_of::<Node>()))?;
        let nodes = postorder(neighbours, order);
        let vertices = inverse(&nodes);
        let most_edges = (40 * count + (1 << 20)).min(Slot::MAX as usize / 4);

        // Symbolic factorisation: a row is the vertex's own higher neighbours, and those of its children.
        let (mut rows, mut heads, mut row) =
            (Vec::<Row>::with_capacity(count), Vec::new(), Vec::new());
        let mut orphans = Vec::<Vertex>::new();
        for (&node, vertex) in nodes.iter().zip(0..) {
            let neighbours = neighbours.of(node).map(|(_, next)| vertices[next as usize]);
            row.extend(neighbours.filter(|&next| next > vertex));
            while let Some(child) = orphans.pop_if(|child| rows[*child as usize].parent == vertex) {
                row.extend(&heads[rows[child as usize].edges()][1..]);
            }
            row.sort();
            row.dedup();
            budget.spend(4 + row.len() as u64)?;
            let (start, parent) = (heads.len() as u32, row.first().copied().unwrap_or(NO_NODE));
            let Ok(length) = row.len().try_into() else { return Ok(None) };
            rows.push(Row { start, length, depth: 0, parent });
            orphans.extend((parent != NO_NODE).then_some(vertex));
            heads.append(&mut row);
            if heads.len() > most_edges {
                return Ok(None);
            }
        }
        budget.hold(heads.len() * (size_of::<(Vertex, u16, Vertex, u32)>() + more_bytes))?;
        for vertex in (0..count).rev() {
            let above = rows.get(rows[vertex].parent as usize);
            let Some(depth) = above.map_or(Some(0), |it| it.depth.checked_add(1)) else {
                return Ok(None);
            };
            rows[vertex].depth = depth;
        }
        let depths = heads.iter().map(|&head| rows[head as usize].depth).collect();
        let height = rows.iter().map(|row| usize::from(row.depth) + 1).max().unwrap_or(0);
        let edges =
            rows.iter().zip(0..).flat_map(|(row, tail)| row.edges().map(move |edge| (tail, edge)));
        let lower =
            Adjacency::group(count, edges.map(|(tail, edge)| (heads[edge], (tail, edge as u32))));
        let mut this = Self {
            vertices,
            nodes,
            rows,
            heads,
            depths,
            lower,
            arcs: Adjacency::default(),
            height,
        };
        let arcs = Vec::from_iter(graph.all_arcs().filter_map(|(id, tail, arc)| {
            let [from, to] = [tail, arc.head].map(|node| this.vertices[node as usize]);
            let slot = 2 * this.edge(from.min(to), from.max(to))? as Slot + Slot::from(from > to);
            Some((from.min(to), (slot, id)))
        }));
        this.arcs = Adjacency::group(count, arcs.iter().copied());
        Ok(Some(this))
    }

    /// The edge from a vertex to a `higher` one, if there is one.
    #[inline]
    pub fn edge(&self, vertex: Vertex, higher: Vertex) -> Option<usize> {
        let edges = self.rows[vertex as usize].edges();
        Some(edges.start + self.heads[edges].binary_search(&higher).ok()?)
    }

    /// The third edge of the triangle of two from `vertex`, of which `near` leads to the lower head.
    #[inline]
    pub fn closing_edge(&self, vertex: Vertex, near: usize, far: usize) -> usize {
        // The row of that head has all the later heads of this one, and as a rule few others.
        let later = self.rows[vertex as usize].edges().end - far;
        let end = self.rows[self.heads[near] as usize].edges().end;
        let position = self.depths[..=end - later].iter().rposition(|&it| it == self.depths[far]);
        position.expect("the graph is chordal")
    }

    pub fn bytes(&self) -> usize {
        self.rows.len() * (size_of::<Row>() + 4 * size_of::<Node>())
            + self.heads.len() * (size_of::<[u32; 3]>() + size_of::<u16>())
            + size_of_val(&*self.arcs.items)
    }
}

fn inverse(permutation: &[u32]) -> Vec<u32> {
    let mut inverse = vec![0; permutation.len()];
    permutation.iter().zip(0..).for_each(|(&item, position)| inverse[item as usize] = position);
    inverse
}

/// The nodes in a postorder of the elimination tree of `order`, which gives the same shortcuts.
fn postorder(graph: &Adjacency<Node>, order: &[Node]) -> Vec<Node> {
    // The tree, by Liu's algorithm with path compression. Nodes go by their ranks.
    let (count, ranks) = (order.len(), inverse(order));
    let (mut parents, mut ancestors) = (vec![NO_NODE; count], vec![NO_NODE; count]);
    let mut sizes = vec![1; count];
    for (&node, rank) in order.iter().zip(0..) {
        for (_, neighbour) in graph.of(node) {
            let mut below = ranks[neighbour as usize];
            while below < rank {
                let above = std::mem::replace(&mut ancestors[below as usize], rank);
                if above == NO_NODE {
                    parents[below as usize] = rank;
                    sizes[rank as usize] += sizes[below as usize];
                }
                below = above;
            }
        }
    }
    // From the top down, each subtree takes the end of what is left of its parent's range.
    let (mut nodes, mut ends, mut end_of_roots) = (vec![0; count], ancestors, count as u32);
    for rank in (0..count).rev() {
        let end = ends.get_mut(parents[rank] as usize).unwrap_or(&mut end_of_roots);
        let position = *end - 1;
        *end -= sizes[rank];
        (nodes[position as usize], ends[rank]) = (order[rank], position);
    }
    nodes
}
