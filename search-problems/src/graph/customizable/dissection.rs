//! The order of contraction, by nested dissection (George, 1973): a separator goes last, after the parts
//! that it leaves, each of which is ordered in the same way.

use search_core::{Budget, Reason};

use super::separator::separator;
use crate::graph::{Adjacency, NO_NODE, Node, Progress};

/// The nodes of an undirected graph, first to last, unless it needs a separator of more than `most`.
pub(super) fn order(
    mut graph: Adjacency<Node>,
    most: usize,
    budget: &mut Budget,
    progress: &mut dyn FnMut(Progress),
) -> Result<Option<Vec<Node>>, Reason> {
    /// For each node: its share of a part, of the poles' hops and of the flow.
    const WORKING_BYTES: usize = 80;
    let count = graph.node_count();
    let working = count * WORKING_BYTES + 2 * size_of_val(&*graph.items);
    budget.hold(working)?;
    let mut is_ordered = vec![false; count];
    let mut order = eliminate_chains(&mut graph, &mut is_ordered, budget)?;

    let (mut last, mut numbers) = (Vec::new(), vec![NO_NODE; count]);
    // Each seed is in a part to be ordered, or in one that is finished by the time it is taken.
    let mut seeds = Vec::from_iter(0..count as Node);
    while let Some(seed) = seeds.pop() {
        if is_ordered[seed as usize] {
            continue;
        }
        let (mut nodes, part) = part_of(&graph, seed, &is_ordered, &mut numbers);
        budget.spend(16 * nodes.len() as u64)?;
        if nodes.len() > 1024 {
            progress(Progress { contracted: order.len() + last.len(), nodes: count });
        }
        let is_clique = part.items.len() == nodes.len() * (nodes.len() - 1);
        if !is_clique || nodes.len() > most {
            let Some(cut) = separator(&part, most, budget)? else {
                budget.release(working);
                return Ok(None);
            };
            nodes = cut.into_iter().map(|node| nodes[node as usize]).collect();
        }
        for node in nodes {
            is_ordered[node as usize] = true;
            last.push(node);
            seeds.extend(&graph.items[graph.positions(node)]);
        }
    }
    budget.release(working);
    order.extend(last.iter().rev());
    Ok(Some(order))
}

/// Orders the nodes of dead ends and chains, and joins their neighbours instead. No two that are
/// neighbours go in the same round, which keeps the elimination tree shallow (Miller and Reif's tree
/// contraction).
fn eliminate_chains(
    graph: &mut Adjacency<Node>,
    is_ordered: &mut [bool],
    budget: &mut Budget,
) -> Result<Vec<Node>, Reason> {
    /// A neighbour's list is searched, which at a hub would take quadratic time.
    const MOST_NEIGHBOURS: usize = 64;
    let count = graph.node_count();
    let mut lists = Vec::from_iter((0..count as Node).map(|node| graph.positions(node)));
    let (mut order, mut rounds) = (Vec::new(), vec![0_u32; count]);
    let mut waiting = Vec::from_iter(0..count as Node);
    for round in 1.. {
        budget.spend(4 * waiting.len() as u64)?;
        for node in std::mem::take(&mut waiting) {
            let list = &graph.items[lists[node as usize].clone()];
            let is_hub = |&other: &Node| lists[other as usize].len() > MOST_NEIGHBOURS;
            let is_ready = rounds[node as usize] < round && !is_ordered[node as usize];
            if !is_ready || list.len() > 2 || list.iter().any(is_hub) {
                continue;
            }
            let ends = [list.first().copied(), list.get(1).copied()];
            for (end, other) in [(ends[0], ends[1]), (ends[1], ends[0])] {
                let Some(end) = end else { continue };
                let list = &mut graph.items[lists[end as usize].clone()];
                let at = list.iter().position(|&it| it == node).expect("edges run both ways");
                list[at] = other.filter(|other| !list.contains(other)).unwrap_or_else(|| {
                    lists[end as usize].end -= 1;
                    list[list.len() - 1]
                });
                if std::mem::replace(&mut rounds[end as usize], round) < round {
                    waiting.push(end);
                }
            }
            is_ordered[node as usize] = true;
            lists[node as usize].end = lists[node as usize].start;
            order.push(node);
        }
        if waiting.is_empty() {
            break;
        }
    }
    let mut rest = Adjacency::default();
    lists.into_iter().for_each(|list| rest.push(graph.items[list].iter().copied()));
    *graph = rest;
    Ok(order)
}

/// The nodes that `seed` reaches among those not yet ordered, breadth first, and the graph between them
/// by their positions. `numbers` is blank before and after.
fn part_of(
    graph: &Adjacency<Node>,
    seed: Node,
    is_ordered: &[bool],
    numbers: &mut [Node],
) -> (Vec<Node>, Adjacency<Node>) {
    let (mut nodes, mut part) = (vec![seed], Adjacency::default());
    numbers[seed as usize] = 0;
    while let Some(&node) = nodes.get(part.node_count()) {
        let neighbours = graph.items[graph.positions(node)].iter();
        part.push(neighbours.filter(|&&next| !is_ordered[next as usize]).map(|&next| {
            if numbers[next as usize] == NO_NODE {
                numbers[next as usize] = nodes.len() as Node;
                nodes.push(next);
            }
            numbers[next as usize]
        }));
    }
    nodes.iter().for_each(|&node| numbers[node as usize] = NO_NODE);
    (nodes, part)
}
