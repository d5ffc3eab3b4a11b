//! Finding where a U-turn could shorten a route.
//!
//! To rule out a U-turn, a node must remember the edge that a car came by. An edge-based graph does
//! so everywhere, and has over twice the nodes. This finds the few edges that need it.
//!
//! A drive that goes some way and then retraces it is dearer than the same drive without that part.
//! So it pays only if it begins at a junction with a turn restriction, to come back by another edge.
//! From each edge that leaves such a junction, Dijkstra's algorithm follows the two-way roads in
//! order of the cost there and back. It stops at the first dead end or cycle, since that brings a
//! car back lawfully, and for less than any U-turn farther out. (Of the two ways round a cycle, one
//! costs at most the mean of the two round trips that meet on it.)
//!
//! That way back must be lawful wherever the U-turn was. So it passes no other restricted junction,
//! and its edges are all as local as the first. Where either ends, another search begins.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::Edge;
use super::roads::{Roads, Turn, WHOLE};

/// The edges at whose heads a shortest path would otherwise turn round, and some more.
pub(super) fn tempting_edges(roads: &Roads<'_>) -> Vec<Edge> {
    let network = roads.network;
    let is_two_way = |edge: &Edge| roads.is_open(*edge) && roads.is_open(edge.reversed());
    let exits = |junction| roads.arms(junction).iter().copied().filter(is_two_way);
    let cost = |edge| roads.cost(edge, WHOLE).unwrap_or(u32::MAX);
    let round_trip = |edge: Edge| cost(edge).saturating_add(cost(edge.reversed()));
    let locality = |edge: Edge| [edge, edge.reversed()].map(|edge| roads.is_local(edge));

    let onward = network.restrictions.iter().flat_map(|restriction| &restriction.edges[1..]);
    let restricted: FxHashSet<_> = onward.map(|&edge| network.tail(edge)).collect();
    let mut sources: Vec<_> = restricted.iter().flat_map(|&junction| exits(junction)).collect();
    let (mut known_sources, mut tempting) = (FxHashSet::default(), Vec::new());
    while let Some(source) = sources.pop() {
        let mut queue = BinaryHeap::from([Reverse((round_trip(source), source))]);
        let (mut reached, mut lawful_return) = (FxHashSet::default(), u32::MAX);
        while let Some(Reverse((cost, edge))) = queue.pop()
            && cost <= lawful_return
        {
            let junction = network.head(edge);
            let is_dead_end = roads.turn(edge, edge.reversed()) == Turn::Allowed;
            tempting.extend((!is_dead_end).then_some(edge));
            if restricted.contains(&junction) {
                continue;
            } else if is_dead_end || !reached.insert(junction) {
                lawful_return = cost;
                continue;
            }
            for next in exits(junction).filter(|&next| next != edge.reversed() && next != source) {
                if locality(next) == locality(source) {
                    queue.push(Reverse((cost.saturating_add(round_trip(next)), next)));
                } else if known_sources.insert(next) {
                    sources.push(next);
                }
            }
        }
    }
    tempting.sort_unstable();
    tempting
}
