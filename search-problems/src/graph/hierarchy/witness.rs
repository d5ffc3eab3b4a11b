//! Witness searches. Contracting v needs a shortcut for u → v → w unless a witness is found: a path
//! from u to w that avoids v and costs no more.

use search_core::frontier::Ties;
use search_core::problem::Rounding;
use search_core::run::End;
use search_core::{Budget, Cost, Problem, Searcher};
use smallvec::SmallVec;

use super::overlay::{Edge, Overlay};
use super::queue::PrunedQueue;
use crate::graph::{Node, PrepareError};

/// A search gives up once it has reached so many nodes for each arc in the edges out of the simulated one.
/// That may add a needless shortcut, never a wrong one.
const NODES_PER_HOP: usize = 16;
/// An edge counts as so many arcs at most.
const MOST_HOPS: u32 = 32;

/// An edge into a node, an edge out of it, and what they cost together.
pub(super) type Shortcut<C> = (Edge<C>, Edge<C>, C);

/// The paths from `start` that keep clear of one node.
struct WitnessSearch<'a, C> {
    overlay: &'a Overlay<C>,
    start: Node,
    avoided: Node,
}

impl<C: Cost> Problem for WitnessSearch<'_, C> {
    type State = Node;
    type Action = ();
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = Node> {
        [self.start]
    }

    #[inline(always)]
    fn successors(&self, &node: &Node, mut visit: impl FnMut((), Node, C)) {
        for edge in self.overlay.edges_unless_hub(node, End::Forward).unwrap_or_default() {
            if edge.other != self.avoided {
                visit((), edge.other, edge.cost);
            }
        }
    }

    fn is_goal(&self, _: &Node) -> bool {
        false
    }

    #[inline(always)]
    fn index(&self, &node: &Node) -> Option<usize> {
        Some(node as usize)
    }
}

/// What contracting a node would do.
pub(super) struct Simulation<C> {
    /// In a symmetric graph each serves both ways.
    pub shortcuts: SmallVec<[Shortcut<C>; 1]>,
    /// The candidates on witnesses of equal cost. If one is contracted first, this simulation is discarded,
    /// since that one's witness may have led through this node.
    pub relied_on: SmallVec<[Node; 4]>,
    /// The edge quotient plus the hop quotient.
    pub quotients: f32,
    /// A lower bound on the shortcuts that were left out because their cost overflows, if any was.
    pub overflow: Option<C>,
}

/// The memory for simulations on one thread.
pub(super) struct Witnesses<C> {
    searcher: Searcher<Node, (), C, PrunedQueue<C>>,
    /// Those of the node being simulated.
    shortcuts: Vec<Shortcut<C>>,
    /// Each edge out of it, with the cheapest other edge into the same node.
    outward: Vec<(Edge<C>, C)>,
    /// The targets that have no witness yet.
    open: Vec<Target<C>>,
}

/// The end of a shortcut that a witness may make needless.
struct Target<C> {
    node: Node,
    cost: C,
    /// The most that a witness can cost before its last edge, so the search need go no farther.
    radius: C,
}

impl<C: Cost> Default for Witnesses<C> {
    fn default() -> Self {
        // Among paths of equal cost, as where arcs are free, the witnesses are those of few edges.
        let searcher = Searcher::new(PrunedQueue::new(Ties::Fifo));
        Self { searcher, shortcuts: Vec::new(), outward: Vec::new(), open: Vec::new() }
    }
}

impl<C: Cost> Witnesses<C> {
    /// Simulates the contraction of `node`, which is no hub. Any node that `is_candidate` may be
    /// contracted just before it.
    pub fn simulate(
        &mut self,
        overlay: &Overlay<C>,
        node: Node,
        is_candidate: &[bool],
        budget: &mut Budget,
    ) -> Result<Simulation<C>, PrepareError> {
        let (Self { searcher, shortcuts, outward, open }, mut overflow) = (self, None::<C>);
        let mut relied_on = SmallVec::new();
        shortcuts.clear();
        outward.clear();
        outward.extend(overlay.edges(node, End::Forward).iter().map(|&out| {
            let Some(edges) = overlay.edges_unless_hub(out.other, End::Backward) else {
                return (out, C::ZERO);
            };
            let others = edges.iter().filter(|edge| edge.other != node);
            (out, others.fold(C::INFINITY, |least, edge| least.lesser(edge.cost)))
        }));
        let hops = outward.iter().map(|(edge, _)| edge.hops.min(MOST_HOPS) as usize);
        let most_nodes = NODES_PER_HOP * hops.sum::<usize>();
        outward.sort_unstable_by_key(|(edge, _)| edge.cost.key());
        for position in 0..overlay.edges(node, End::Backward).len() {
            let (into, onward) = match overlay.is_symmetric {
                true => (outward[position].0, &outward[..position]),
                false => (overlay.edges(node, End::Backward)[position], &outward[..]),
            };
            let first = shortcuts.len();
            open.clear();
            for &(out, last_step) in onward.iter().filter(|(out, _)| out.other != into.other) {
                let Some(cost) = into.cost.plus(out.cost) else {
                    let bound = into.cost.saturating_plus(out.cost);
                    overflow = Some(overflow.map_or(bound, |least| least.lesser(bound)));
                    continue;
                };
                shortcuts.push((into, out, cost));
                if last_step <= cost {
                    open.push(Target { node: out.other, cost, radius: cost.minus(last_step) });
                }
            }
            budget.spend(onward.len() as u64)?;
            // The farthest target that has no witness yet bounds the search.
            open.sort_unstable_by_key(|target| target.radius.key());
            let Some(farthest) = open.last() else { continue };
            searcher.frontier_mut().radius = farthest.radius;
            let search = WitnessSearch { overlay, start: into.other, avoided: node };
            budget.spend(searcher.explore(&search, |searcher, next| {
                while let Some(target) = open.last()
                    && searcher.cost_to(&search, &target.node).is_some_and(|g| g <= target.cost)
                {
                    open.pop();
                }
                searcher.nodes().len() <= most_nodes
                    && open.last().is_some_and(|last| next.g <= last.radius)
            })?)?;
            let mut has_witness = |&(_, out, cost): &Shortcut<C>| {
                let Some(end) = searcher.find(&search, &out.other) else { return false };
                let g = searcher.nodes()[end].g;
                // After a cheaper path no shortcut is needed, whatever becomes of that path.
                if g <= cost && !Rounding::UNKNOWN.is_below(g, cost) {
                    let path = searcher.nodes().ancestry(end).map(|it| it.state);
                    relied_on.extend(path.filter(|&it| is_candidate[it as usize]));
                }
                g <= cost
            };
            shortcuts.extract_if(first.., |shortcut| has_witness(shortcut)).for_each(drop);
        }
        let hops = overlay.incident(node).map(|edge| edge.hops as f32).sum::<f32>();
        let added_hops = shortcuts.iter().map(|(into, out, _)| into.hops as f32 + out.hops as f32);
        let quotients = shortcuts.len() as f32 / overlay.incident(node).count().max(1) as f32
            + added_hops.sum::<f32>() / hops.max(1.0);
        Ok(Simulation {
            shortcuts: SmallVec::from_slice(shortcuts),
            relied_on,
            quotients,
            overflow,
        })
    }
}
