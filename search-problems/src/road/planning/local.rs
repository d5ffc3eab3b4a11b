//! Keeping through traffic off local roads.
//!
//! A drive has three phases: leaving its start, going through, and arriving. Only in the first and
//! last may it use local roads. That is a label-constrained shortest path, `local* public* local*`,
//! found in the product of the graph and the phases (Barrett, Jacob and Marathe, "Formal-language-
//! constrained path problems", 2000). Only the nodes around local roads need copies for that.
//!
//! Some public roads, such as the drives off a local street, join the rest only by local ones. So
//! a car is still leaving until public roads can take it to the core, and may be arriving wherever
//! they cannot bring it from there. The core is the largest set of nodes that public roads join
//! both ways, in each separate part of the map. Any drive that this forbids can go by the core
//! instead, so no trip loses its route. After a last resort a car is leaving again, so no trip needs
//! more of those either.
//!
//! A closure may leave a local road as the only way to a public one. So in a changeable graph, a car
//! that is arriving may start leaving again, if it has no other route. The cores stay as they were.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;
use petgraph::visit::{Dfs, EdgeFiltered, EdgeRef, IntoNeighbors, Reversed, Visitable};
use rustc_hash::FxHashMap;

use super::restrictions::{ArcLists, ListedArc};
use super::roads::{Roads, Turn};
use crate::graph::Node;

pub(super) fn add_phases(roads: &Roads<'_>, lists: &mut ArcLists) {
    let local: Vec<_> = lists.allowed.iter().filter(|arc| roads.is_local(arc.2)).copied().collect();
    if local.is_empty() {
        return;
    }
    let count = lists.junctions.len();
    let [gets_to_core, is_reached_from_core] = around_cores(roads, lists);
    let ArcLists { junctions, came_by, fixed_count, starts, allowed: arcs, last_resorts } = lists;
    let graph = labelled(roads, count, arcs.iter().copied());

    // Whether a car is still leaving after an arc, and whether it may be arriving on one.
    let leaves = |is_local: bool, head: usize| is_local || !gets_to_core[head];
    let arrives = |is_local: bool, tail: usize| is_local || !is_reached_from_core[tail];
    let leaving = EdgeFiltered::from_fn(&graph, |arc| leaves(*arc.weight(), arc.target().index()));
    let arriving =
        EdgeFiltered::from_fn(&graph, |arc| arrives(*arc.weight(), arc.source().index()));
    // A node needs a copy only if that phase can lead from it to a local road, or from one to it.
    // Otherwise it stands for its own copy.
    let [leaving, arriving] = [
        reach(Reversed(&leaving), count, local.iter().map(|arc| arc.0)),
        reach(&arriving, count, local.iter().map(|arc| arc.1)),
    ]
    .map(|needs_copy| {
        let mut copies: Vec<_> = (0..count as Node).collect();
        for node in (0..count).filter(|&node| needs_copy[node]) {
            copies[node] = junctions.len() as Node;
            junctions.push(junctions[node]);
            came_by.push(came_by[node]);
        }
        copies
    });

    starts.iter_mut().for_each(|node| *node = leaving[*node as usize]);
    let mut onward = Vec::new();
    // The original nodes are the phase of going through.
    for position in 0..arcs.len() {
        let (tail, head, edge) = arcs[position];
        let (from, to, is_local) = (tail as usize, head as usize, roads.is_local(edge));
        if is_local {
            arcs[position].1 = arriving[to];
        }
        if leaving[from] != tail {
            arcs.push((leaving[from], if leaves(is_local, to) { leaving[to] } else { head }, edge));
        }
        if arriving[from] != tail && arrives(is_local, from) {
            arcs.push((arriving[from], arriving[to], edge));
        } else if arriving[from] != tail && fixed_count.is_some() {
            onward.push((arriving[from], leaving[to], edge));
        }
    }
    for (tail, head, edge) in std::mem::take(last_resorts) {
        let copies = [leaving[tail as usize], arriving[tail as usize]];
        let tails = copies.into_iter().filter(|&copy| copy != tail).chain([tail]);
        last_resorts.extend(tails.map(|tail| (tail, leaving[head as usize], edge)));
    }
    // A U-turn may be among both.
    if !onward.is_empty() {
        last_resorts.extend(onward);
        last_resorts.sort_unstable();
        last_resorts.dedup();
    }
}

/// A graph whose arcs say whether they are local.
fn labelled(
    roads: &Roads<'_>,
    count: usize,
    arcs: impl Iterator<Item = ListedArc>,
) -> DiGraph<(), bool> {
    let mut graph = DiGraph::with_capacity(count, arcs.size_hint().0);
    (0..count).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(arcs.map(|(tail, head, edge)| (tail, head, roads.is_local(edge))));
    graph
}

/// For each node, whether public roads lead from it to a core, and whether they lead from one to it.
///
/// This looks at the graph as it would be if it were not changeable, so that both give the same routes.
fn around_cores(roads: &Roads<'_>, lists: &ArcLists) -> [Vec<bool>; 2] {
    let count = lists.fixed_count.unwrap_or(lists.junctions.len());
    let fixed =
        |node: Node| if (node as usize) < count { node } else { lists.junctions[node as usize] };
    let is_fixed = |&&(tail, _, edge): &&ListedArc| {
        let last = lists.came_by[tail as usize];
        fixed(tail) == tail && last.is_none_or(|last| roads.turn(last, edge) == Turn::Allowed)
    };
    let arcs =
        lists.allowed.iter().filter(is_fixed).map(|&(tail, head, edge)| (tail, fixed(head), edge));
    let graph = labelled(roads, count, arcs.clone());
    let public = EdgeFiltered::from_fn(&graph, |arc| !arc.weight());
    // The core of each weakly connected part, as its size and one of its nodes.
    let mut parts = UnionFind::new(count);
    arcs.for_each(|(tail, head, _)| _ = parts.union(tail, head));
    let mut cores = FxHashMap::<Node, (usize, Node)>::default();
    for members in kosaraju_scc(&public) {
        let member = members[0].index() as Node;
        let core = cores.entry(parts.find_mut(member)).or_default();
        *core = (members.len(), member).max(*core);
    }
    let cores = || cores.values().map(|&(_, member)| member);
    [reach(Reversed(&public), count, cores()), reach(&public, count, cores())].map(|is_reached| {
        (0..lists.junctions.len() as Node).map(|node| is_reached[fixed(node) as usize]).collect()
    })
}

/// Whether some root leads to each of `count` nodes.
fn reach<G>(graph: G, count: usize, roots: impl Iterator<Item = Node>) -> Vec<bool>
where
    G: IntoNeighbors<NodeId = NodeIndex> + Visitable,
{
    let (mut walk, mut is_reached) = (Dfs::empty(graph), vec![false; count]);
    walk.stack.extend(roots.map(NodeIndex::from));
    while let Some(node) = walk.next(graph) {
        is_reached[node.index()] = true;
    }
    is_reached
}
