//! Following a graph's arcs backwards.

use search_core::{Budget, Cost, Limits, Reason};

use super::{Adjacency, ArcId, Graph, NO_NODE, Node, OutArc};

/// The arcs that enter each node, by id, as `(arc, tail, cost)`. A closed one has the tail [`NO_NODE`].
pub(super) type InArcs<C> = Adjacency<(ArcId, Node, C)>;

impl<C: Cost> Graph<C> {
    /// The open arcs that enter `node`, as `(arc, tail, cost)`. The first call
    /// [lists them](Self::list_predecessors) for every node.
    #[inline]
    pub fn predecessors(&self, node: Node) -> impl Iterator<Item = (ArcId, Node, C)> {
        self.in_arcs().of(node).map(|(_, arc)| arc).filter(|&(_, tail, _)| tail != NO_NODE)
    }

    /// Lists the [predecessors](Self::predecessors) of every node. It fails if `limits` or the system leave no
    /// memory for about another copy of the arcs.
    ///
    /// Without this call, the first search backwards lists them, outside its limits.
    pub fn list_predecessors(&self, limits: &Limits) -> Result<(), Reason> {
        if self.in_arcs.get().is_none() {
            let arc_bytes = self.arc_count() * size_of::<(ArcId, Node, C)>();
            Budget::new(limits).hold(arc_bytes + self.node_count() * size_of::<u32>())?;
            self.in_arcs();
        }
        Ok(())
    }

    #[inline]
    pub(super) fn in_arcs(&self) -> &InArcs<C> {
        self.in_arcs.get_or_init(|| {
            let by_head = self.all_arcs().map(|(id, tail, arc)| {
                (arc.head, (id, if arc.is_open() { tail } else { NO_NODE }, arc.cost))
            });
            Adjacency::group(self.node_count(), by_head)
        })
    }

    /// The graph with every arc turned round, which is built once and has arc ids of its own.
    pub fn reversed(&self) -> &Self {
        self.transpose.get_or_init(|| {
            let out_arcs = self.in_arcs().map(|(arc, tail, cost)| {
                if tail != NO_NODE {
                    return OutArc::new(tail, cost);
                }
                let (head, _, cost) = self.arc(arc);
                OutArc { head, cost, reverse: OutArc::<C>::CLOSED }
            });
            let mut graph = Self::new(out_arcs, self.names.clone(), self.scale);
            // Turned round twice, the arcs have other ids than at first, so that is another graph.
            if !self.is_transpose {
                (graph.fingerprint, graph.is_transpose) = (self.fingerprint.reversed(), true);
            }
            Box::new(graph)
        })
    }

    /// Passes on a [`change`](Self::change) to the lists of predecessors and the transpose, if they exist.
    pub(super) fn change_backwards(&mut self, arc: ArcId, cost: Option<C>) {
        // Finding the tail takes a search, which a plain change of cost is spared.
        let ends = self.in_arcs.get().map(|_| self.arc(arc));
        let Some((in_arcs, (tail, head, _))) = self.in_arcs.get_mut().zip(ends) else { return };
        let positions = in_arcs.positions(head);
        let position = positions.start + in_arcs.items[positions].partition_point(|it| it.0 < arc);
        in_arcs.items[position] = cost.map_or((arc, NO_NODE, C::ZERO), |cost| (arc, tail, cost));
        if let Some(transpose) = self.transpose.get_mut() {
            transpose.change(ArcId::at(position as u32), cost);
            if !self.is_transpose {
                transpose.fingerprint = self.fingerprint.reversed();
            }
        }
    }
}
