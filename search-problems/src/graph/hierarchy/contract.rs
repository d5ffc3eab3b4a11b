//! Node ordering and contraction.
//!
//! A node's priority is its level, plus its edge quotient, plus its hop quotient (Dibbelt, Strasser and
//! Wagner, "Customizable contraction hierarchies", 2016). Each round contracts an independent set of nodes
//! whose priority is a local minimum, so threads can share their witness searches
//! (Vetter, "Parallel time-dependent contraction hierarchies", 2009). Updates are lazy: a priority is
//! worked out again when its node is a candidate, by simulating the contraction.

use search_core::run::{End, Threads};
use search_core::{Budget, Cost};

use super::overlay::{Edge, EdgeKind, Overlay};
use super::witness::{Simulation, Witnesses};
use crate::graph::{Graph, Node, PrepareError, Progress};
use crate::pool::Pool;

/// Contraction ends after so many steps for each node and arc, and leaves the rest as a core. Only a
/// graph in which all nodes are about equally important takes so many.
const MOST_WORK: u64 = 2000;

/// A node with more edges out is dear to simulate, and is simulated only as a candidate.
const LOW_DEGREE: usize = 8;

/// The nodes that are simulated together could need so many shortcuts at most, which bounds their memory.
const BLOCK_SHORTCUTS: usize = 1 << 16;

/// Each round considers one in so many nodes, those of lowest priority. Otherwise one region would get far
/// ahead of the next, and their witness searches would grow.
const ROUND_FRACTION: usize = 32;

/// Priorities are in thousandths.
const UNIT: u32 = 1000;

/// The quotients of a node that has not been simulated: a little above the usual.
const UNSIMULATED: u32 = 4 * UNIT;

/// The quotients of a hub, which is not contracted until its degree has fallen.
const HUB: u32 = u32::MAX;

pub(super) struct Contraction<C> {
    pub overlay: Overlay<C>,
    /// The nodes that were removed, first to last. Any others are the core.
    pub order: Vec<Node>,
    /// As [`Simulation::overflow`].
    pub overflow: Option<C>,
}

#[derive(Clone, Copy)]
struct PriorityTerms {
    /// One more than the highest level of a removed neighbour.
    level: u32,
    /// Shortcuts added / edges removed, plus the same for the arcs that they stand for, as of the last
    /// simulated contraction.
    quotients: u32,
}

struct Contractor<'a, C: Cost> {
    result: Contraction<C>,
    terms: Vec<PriorityTerms>,
    /// Whether a node's quotients are out of date.
    is_outdated: Vec<bool>,
    /// Whether a node is among those being simulated for contraction.
    is_candidate: Vec<bool>,
    witnesses: Pool<Witnesses<C>>,
    threads: &'a Threads,
    budget: &'a mut Budget,
    last_step: u64,
    progress: &'a mut dyn FnMut(Progress),
}

pub(super) fn contract<C: Cost>(
    graph: &Graph<C>,
    threads: &Threads,
    budget: &mut Budget,
    progress: &mut dyn FnMut(Progress),
) -> Result<Contraction<C>, PrepareError> {
    let count = graph.node_count();
    // Each thread's witness searches have a table of the nodes.
    let table_bytes = threads.count() * count * size_of::<Node>();
    budget.check()?;
    budget.hold(count * (size_of::<PriorityTerms>() + 3 * size_of::<Node>()) + table_bytes)?;
    let (overlay, order) = (Overlay::new(graph, budget)?, Vec::with_capacity(count));
    let mut contractor = Contractor {
        result: Contraction { overlay, order, overflow: None },
        terms: vec![PriorityTerms { level: 0, quotients: UNSIMULATED }; count],
        is_outdated: vec![true; count],
        is_candidate: vec![false; count],
        witnesses: Pool::default(),
        threads,
        last_step: budget.steps() + MOST_WORK * (count + graph.arc_count()) as u64,
        budget,
        progress,
    };
    let mut remaining = Vec::from_iter(graph.nodes());
    let mut fewest_edges = usize::MAX;
    while !remaining.is_empty() && contractor.round(&remaining)? {
        let overlay = &contractor.result.overlay;
        remaining.retain(|&node| overlay.contains(node));
        let edges = remaining.iter().map(|&node| overlay.edges(node, End::Forward).len()).sum();
        fewest_edges = fewest_edges.min(edges);
        if is_filling_in(remaining.len(), edges, fewest_edges) {
            break;
        }
    }
    remaining.iter().for_each(|&node| contractor.result.overlay.compact(node));
    (contractor.progress)(Progress { contracted: count, nodes: count });
    contractor.budget.release(table_bytes);
    Ok(contractor.result)
}

/// Whether shortcuts, the fill-in of elimination, have begun to outnumber the edges that they replace, as in a
/// graph without small separators. To go on would only make the core slower to cross. A few hundred nodes, or
/// sparse ones, may still be contracted to the end.
fn is_filling_in(nodes: usize, edges: usize, fewest_edges: usize) -> bool {
    nodes > 500 && edges > 12 * nodes && edges > fewest_edges + fewest_edges / 10
}

impl<C: Cost> Contractor<'_, C> {
    /// Contracts some of the `remaining` nodes, and says whether another round is due.
    fn round(&mut self, remaining: &[Node]) -> Result<bool, PrepareError> {
        self.budget.spend(2 * remaining.len() as u64)?;
        let mut outdated = Vec::new();
        for &node in remaining {
            let (overlay, quotients) =
                (&self.result.overlay, &mut self.terms[node as usize].quotients);
            if overlay.is_hub(node) {
                *quotients = HUB;
            } else if *quotients == HUB {
                *quotients = UNSIMULATED;
            } else if self.is_outdated[node as usize]
                && overlay.edges(node, End::Forward).len() <= LOW_DEGREE
            {
                outdated.push(node);
            }
        }
        for block in self.blocks(&outdated) {
            self.simulate(block)?;
        }
        let mut priorities = Vec::from_iter(remaining.iter().map(|&node| self.priority(node)));
        let (_, &mut quantile, _) =
            priorities.select_nth_unstable(remaining.len() / ROUND_FRACTION);
        let mut candidates = Vec::new();
        for &node in remaining {
            let is_free = |other: Node| !self.is_candidate[other as usize];
            if self.is_due(node, quantile) && self.result.overlay.neighbours(node).all(is_free) {
                self.is_candidate[node as usize] = true;
                candidates.push(node);
            }
        }
        for block in self.blocks(&candidates) {
            let simulations = self.simulate(block)?;
            block.iter().for_each(|&node| self.is_candidate[node as usize] = false);
            for (&node, simulation) in block.iter().zip(simulations) {
                let is_valid =
                    simulation.relied_on.iter().all(|&it| self.result.overlay.contains(it));
                if is_valid && self.is_due(node, quantile) {
                    self.remove(node, simulation)?;
                }
            }
        }
        if candidates.is_empty() {
            // Only hubs are left, of which some may be so by their stale edges alone.
            let overlay = &mut self.result.overlay;
            remaining.iter().for_each(|&node| overlay.compact(node));
            return Ok(self.budget.steps() < self.last_step
                && remaining.iter().any(|&node| !overlay.is_hub(node)));
        }
        Ok(self.budget.steps() < self.last_step)
    }

    /// Cuts `nodes` into blocks to simulate together.
    fn blocks<'n>(&self, nodes: &'n [Node]) -> Vec<&'n [Node]> {
        let (overlay, mut total) = (&self.result.overlay, 0);
        let ends_block = |&node: &Node| {
            let pairs =
                overlay.edges(node, End::Backward).len() * overlay.edges(node, End::Forward).len();
            total = total % BLOCK_SHORTCUTS + pairs.max(16);
            total >= BLOCK_SHORTCUTS
        };
        nodes.split_inclusive(ends_block).collect()
    }

    #[inline]
    fn priority(&self, node: Node) -> u32 {
        let PriorityTerms { level, quotients } = self.terms[node as usize];
        level.saturating_mul(UNIT).saturating_add(quotients)
    }

    /// Whether the priority of `node` is a local minimum, and at most `highest`.
    #[inline]
    fn is_due(&self, node: Node, highest: u32) -> bool {
        let (own, mut neighbours) = (self.priority(node), self.result.overlay.neighbours(node));
        own != HUB && own <= highest && neighbours.all(|other| own <= self.priority(other))
    }

    /// Simulates the contraction of `nodes`, and notes their quotients. Past the last step, it simulates none.
    fn simulate(&mut self, nodes: &[Node]) -> Result<Vec<Simulation<C>>, PrepareError> {
        let Self {
            result: Contraction { overlay, order, .. }, terms, is_candidate, witnesses, ..
        } = self;
        if self.budget.steps() >= self.last_step {
            return Ok(Vec::new());
        }
        (self.progress)(Progress { contracted: order.len(), nodes: terms.len() });
        let tasks = nodes.chunks(nodes.len().div_ceil(16 * self.threads.count()));
        let parts = self.budget.share(self.threads, tasks, |nodes, budget| {
            witnesses.lend(|witnesses| {
                let simulate = |&node| witnesses.simulate(overlay, node, is_candidate, budget);
                nodes.iter().map(simulate).collect::<Result<Vec<_>, _>>()
            })
        })?;
        let simulations = Vec::from_iter(parts.into_iter().flatten());
        for (&node, simulation) in nodes.iter().zip(&simulations) {
            terms[node as usize].quotients = (simulation.quotients * UNIT as f32) as u32;
            self.is_outdated[node as usize] = false;
        }
        Ok(simulations)
    }

    fn remove(&mut self, node: Node, simulation: Simulation<C>) -> Result<(), PrepareError> {
        let Self {
            result: Contraction { overlay, order, overflow },
            terms,
            is_outdated,
            budget,
            ..
        } = self;
        let level = terms[node as usize].level + 1;
        // Queries spend their time among the last nodes, so their order is worth more work.
        let is_late = order.len() > terms.len() / 2;
        for neighbour in overlay.neighbours(node) {
            let terms = &mut terms[neighbour as usize];
            terms.level = terms.level.max(level);
            is_outdated[neighbour as usize] |= is_late;
        }
        let shortcut_bytes = 2 * (size_of::<EdgeKind>() + size_of::<Edge<C>>());
        budget.spend(1 + simulation.shortcuts.len() as u64)?;
        budget.hold(simulation.shortcuts.len() * shortcut_bytes)?;
        *overflow = overflow.iter().copied().chain(simulation.overflow).reduce(C::lesser);
        order.push(node);
        overlay.remove(node);
        for (into, out, cost) in simulation.shortcuts {
            overlay.add_shortcut(into, out, cost)?;
        }
        Ok(())
    }
}
