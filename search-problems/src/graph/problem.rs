//! A graph with starts and goals.

use std::ops::Range;

use search_core::problem::{Change, Fingerprint, Keep};
use search_core::{Cost, Problem, Reversible};
use smallvec::SmallVec;

use super::{ArcId, Graph, NO_NODE, Node, OutArc};

/// A list that needs no allocation for a single item, which is the usual case.
pub(super) type Few<T> = SmallVec<[T; 2]>;

/// The search for a path from any start to any goal, made by [`Graph::problem`].
#[derive(Clone, Debug)]
pub struct GraphProblem<'a, C: Cost> {
    graph: &'a Graph<C>,
    starts: Few<Node>,
    /// Sorted.
    goals: Few<Node>,
}

impl<C: Cost> Graph<C> {
    /// The problem of getting from any of `starts` to any of `goals`. With one of each, this
    /// allocates nothing.
    pub fn problem(
        &self,
        starts: impl IntoIterator<Item = Node>,
        goals: impl IntoIterator<Item = Node>,
    ) -> GraphProblem<'_, C> {
        let (starts, mut goals) = (Few::from_iter(starts), Few::from_iter(goals));
        for node in starts.iter().chain(&goals) {
            assert!(self.nodes().contains(node), "the graph has no node {node}");
        }
        goals.sort_unstable();
        goals.dedup();
        GraphProblem { graph: self, starts, goals }
    }
}

impl<'a, C: Cost> GraphProblem<'a, C> {
    /// The graph.
    pub fn graph(&self) -> &'a Graph<C> {
        self.graph
    }

    /// The goals, in ascending order.
    pub fn goals(&self) -> &[Node] {
        &self.goals
    }
}

impl<C: Cost> Problem for GraphProblem<'_, C> {
    type State = Node;
    type Action = ArcId;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = Node> {
        self.starts.iter().copied()
    }

    #[inline(always)]
    fn successors(&self, node: &Node, visit: impl FnMut(ArcId, Node, C)) {
        self.pruned_successors(node, None, Keep::EveryCheapestPath, visit);
    }

    #[inline(always)]
    fn pruned_successors(
        &self,
        &node: &Node,
        last: Option<&ArcId>,
        _: Keep,
        mut visit: impl FnMut(ArcId, Node, C),
    ) -> u64 {
        let out_arcs = &self.graph.out_arcs;
        // In a resumed search, `last` may be an arc of an earlier graph.
        let last =
            last.and_then(|arc| out_arcs.items.get(arc.index())).filter(|arc| arc.head == node);
        let reverse = last.map_or(OutArc::<C>::NO_REVERSE, |arc| arc.reverse);
        for position in without_reverse::<C>(out_arcs.positions(node), reverse) {
            let arc @ OutArc { head, cost, .. } = out_arcs.items[position];
            // The head's arcs load while it waits in the frontier, which saves a quarter of the time
            // on a city's roads.
            out_arcs.prefetch(head);
            if arc.is_open() {
                visit(ArcId::at(position as u32), head, cost);
            }
        }
        u64::from(reverse < OutArc::<C>::NO_REVERSE)
    }

    #[inline]
    fn is_goal(&self, node: &Node) -> bool {
        match &*self.goals {
            [goal] => goal == node,
            goals => goals.binary_search(node).is_ok(),
        }
    }

    #[inline]
    fn index(&self, &node: &Node) -> Option<usize> {
        Some(node as usize)
    }

    fn least_step_cost(&self) -> C {
        self.graph.least_cost
    }

    #[inline]
    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.graph.fingerprint.goals(&self.goals))
    }

    fn changes_since(&self, earlier: Fingerprint, mut visit: impl FnMut(Node, Change)) -> bool {
        let tell = |(arc, change)| visit(self.graph.arc(arc).0, change);
        self.graph.changed_since(earlier).map(|changes| changes.for_each(tell)).is_some()
    }
}

/// The first search backwards [lists the predecessors](Graph::list_predecessors) of every node.
impl<C: Cost> Reversible for GraphProblem<'_, C> {
    fn goals(&self) -> impl IntoIterator<Item = Node> {
        self.goals.iter().copied()
    }

    #[inline(always)]
    fn predecessors(&self, &node: &Node, mut visit: impl FnMut(ArcId, Node, C)) {
        let in_arcs = self.graph.in_arcs();
        for &(arc, tail, cost) in &in_arcs.items[in_arcs.positions(node)] {
            if tail != NO_NODE {
                in_arcs.prefetch(tail);
                visit(arc, tail, cost);
            }
        }
    }
}

/// `positions` without that of the reverse arc. Arithmetic skips it, as a branch would be mispredicted.
#[inline(always)]
fn without_reverse<C>(positions: Range<usize>, reverse: u8) -> impl Iterator<Item = usize> {
    let has_reverse = reverse < OutArc::<C>::NO_REVERSE;
    let skipped = if has_reverse { positions.start + usize::from(reverse) } else { usize::MAX };
    (positions.start..positions.end - usize::from(has_reverse))
        .map(move |count| count + usize::from(count >= skipped))
}
