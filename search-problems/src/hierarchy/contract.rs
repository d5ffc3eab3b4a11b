//! The order in which nodes are removed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use search_core::Cost;

use super::remainder::{Link, Piece, Remainder};
use super::witness::Witnesses;
use super::{Allowance, PrepareError};
use crate::graph::{Graph, Node};

/// Contraction ends after so many steps for each node and arc, which only a graph with no
/// hierarchy to find takes.
const MOST_WORK: u64 = 2000;

/// What one level adds to a node's priority.
const LEVEL: u32 = 1000;

/// The priority of a hub, which waits until it is one no longer.
const HUB: u32 = u32::MAX;

pub(super) struct Contraction<C> {
    pub remainder: Remainder<C>,
    /// The nodes that were removed, first to last. Any others are the core.
    pub order: Vec<Node>,
}

/// What is known of a node that is still there.
#[derive(Clone, Copy, Default)]
struct Standing {
    /// One more than the highest level of a removed neighbour.
    level: u32,
    /// How much its removal would add for what it takes away, when that was last worked out.
    growth: u32,
}

impl Standing {
    /// Lowest goes first.
    fn priority(self) -> u32 {
        self.level.saturating_mul(LEVEL).saturating_add(self.growth)
    }
}

pub(super) fn contract<C: Cost>(
    graph: &Graph<C>,
    allowance: &mut Allowance,
) -> Result<Contraction<C>, PrepareError> {
    let count = graph.node_count();
    allowance.look()?;
    allowance.hold(count * (size_of::<Standing>() + 4 * size_of::<Node>()))?;
    let mut remainder = Remainder::new(graph, allowance)?;
    let mut witnesses = Witnesses::new();
    let most_work = MOST_WORK * (count + graph.arc_count()) as u64;
    let mut standings = vec![Standing::default(); count];
    let mut order = Vec::with_capacity(count);
    let mut queue: BinaryHeap<_> = graph.nodes().map(|node| Reverse((0, node))).collect();

    // Priorities are brought up to date only when they come first, which spares most searches.
    while let Some(Reverse((priority, node))) = queue.pop()
        && allowance.work < most_work
    {
        allowance.spend(8)?;
        let standing = &mut standings[node as usize];
        if priority == HUB {
            remainder.tidy(node);
        }
        if standing.priority() <= priority {
            standing.growth = growth(&remainder, node, &mut witnesses, allowance)?;
        }
        if standing.priority() > priority {
            queue.push(Reverse((standing.priority(), node)));
            continue;
        } else if standing.growth == HUB {
            continue;
        }
        let level = standing.level + 1;
        for link in remainder.sides().iter().flat_map(|&side| remainder.links(node, side)) {
            let neighbour = &mut standings[link.other as usize];
            neighbour.level = neighbour.level.max(level);
        }
        let shortcut_bytes = 2 * (size_of::<Piece>() + size_of::<Link<C>>());
        allowance.hold(witnesses.shortcuts.len() * shortcut_bytes)?;
        remainder.remove(node);
        for &(into, out, cost) in &witnesses.shortcuts {
            remainder.bridge(into, out, cost)?;
        }
        order.push(node);
        allowance.progress.contracted += 1;
    }
    graph.nodes().for_each(|node| remainder.tidy(node));
    allowance.progress.contracted = count;
    allowance.look()?;
    Ok(Contraction { remainder, order })
}

/// The links that removing `node` adds for each that it takes away, plus the same for the arcs of
/// the graph that they stand for. Leaves its shortcuts in `witnesses`.
fn growth<C: Cost>(
    remainder: &Remainder<C>,
    node: Node,
    witnesses: &mut Witnesses<C>,
    allowance: &mut Allowance,
) -> Result<u32, PrepareError> {
    let (mut links, mut hops) = (0.0, 0.0);
    for &side in remainder.sides() {
        let Some(list) = remainder.few_links(node, side) else { return Ok(HUB) };
        links += list.len() as f32;
        hops += list.iter().map(|link| link.hops as f32).sum::<f32>();
    }
    witnesses.examine(remainder, node, allowance)?;
    let added = &witnesses.shortcuts;
    let added_hops: f32 =
        added.iter().map(|(into, out, _)| into.hops as f32 + out.hops as f32).sum();
    let growth = added.len() as f32 / links.max(1.0) + added_hops / hops.max(1.0);
    Ok((growth * LEVEL as f32) as u32)
}
