//! Small balanced vertex separators, by inertial flow (Schild and Sommer, "On balanced separators in
//! road networks", 2015): sort the nodes along a line, and find a minimum cut between the first and the
//! last few. Hop counts from far nodes stand in for coordinates.

use search_core::{Budget, Reason};

use crate::graph::{Adjacency, Node};

const NONE: u32 = u32::MAX;
const SOURCE: u32 = u32::MAX - 1;

/// The sources are this share of the nodes, as are the sinks.
const SHARE: f64 = 0.3;
/// A part with fewer nodes is cut along one line only.
const SMALL: usize = 48;

/// A smallest separator of a connected, undirected graph among those tried, unless each has more than
/// `most` nodes. The nodes must be numbered in breadth-first order.
pub(super) fn separator(
    graph: &Adjacency<Node>,
    mut most: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Node>>, Reason> {
    let count = graph.node_count();
    // Each pole is the node farthest from those before it.
    let (mut poles, mut nearest) = (Vec::new(), Vec::from_iter(0..count as i32));
    for _ in 0..if count < SMALL { 2 } else { 4 } {
        let pole = (0..count).max_by_key(|&node| nearest[node]).unwrap_or(0);
        let hops = hops_from(graph, pole as Node);
        for (nearest, &hops) in nearest.iter_mut().zip(&hops) {
            *nearest = if poles.is_empty() { hops } else { hops.min(*nearest) };
        }
        poles.push(hops);
    }
    let lines: &[[i32; 2]] =
        if count < SMALL { &[[1, 0]] } else { &[[1, 0], [0, 1], [1, 1], [1, -1]] };
    let (mut best, mut flow) = (None, Flow::new(graph));
    for line in lines {
        let position = |node: usize| -> i32 {
            poles
                .chunks(2)
                .zip(line)
                .map(|(axis, weight)| weight * (axis[0][node] - axis[1][node]))
                .sum()
        };
        let mut nodes = Vec::from_iter((0..count).map(|node| (position(node), node as Node)));
        let terminals = ((count as f64 * SHARE) as usize).max(1);
        nodes.select_nth_unstable(terminals - 1);
        nodes[terminals..].select_nth_unstable(count - 2 * terminals);
        let [sources, sinks] = [&nodes[..terminals], &nodes[count - terminals..]];
        if let Some(cut) = flow.minimum_cut(sources, sinks, most, budget)? {
            most = cut.len() - 1;
            best = Some(cut);
        }
        if most == 0 {
            break;
        }
    }
    Ok(best)
}

fn hops_from(graph: &Adjacency<Node>, root: Node) -> Vec<i32> {
    let count = graph.node_count();
    let (mut hops, mut queue, mut end) = (vec![i32::MAX; count], vec![root; count + 1], 1);
    hops[root as usize] = 0;
    for position in 0..count {
        let node = queue[position];
        let onward = hops[node as usize] + 1;
        // Whether a node is new cannot be predicted, so there is no branch on it.
        for &next in &graph.items[graph.positions(node)] {
            let known = &mut hops[next as usize];
            queue[end] = next;
            end += usize::from(*known == i32::MAX);
            *known = onward.min(*known);
        }
    }
    hops
}

/// A maximum flow through nodes of capacity one. In the residual graph, node v has an entry 2v and an
/// exit 2v + 1.
struct Flow<'a> {
    graph: &'a Adjacency<Node>,
    /// For each node, where its flow comes from: a node, [`SOURCE`], or [`NONE`].
    inflow: Vec<u32>,
    is_sink: Vec<bool>,
    /// For each entry and exit, its parent in the latest search, or [`SOURCE`], or [`NONE`].
    parents: Vec<u32>,
    /// Those that the search has reached, each with the position of its root among the sources.
    queue: Vec<(u32, u32)>,
}

impl<'a> Flow<'a> {
    fn new(graph: &'a Adjacency<Node>) -> Self {
        let count = graph.node_count();
        let (inflow, is_sink, parents) =
            (vec![NONE; count], vec![false; count], vec![NONE; 2 * count]);
        Self { graph, inflow, is_sink, parents, queue: Vec::with_capacity(2 * count) }
    }

    /// The fewest nodes that part the sources from the sinks, if they are at `most` so many.
    fn minimum_cut(
        &mut self,
        sources: &[(i32, Node)],
        sinks: &[(i32, Node)],
        most: usize,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Node>>, Reason> {
        self.inflow.fill(NONE);
        self.is_sink.fill(false);
        self.parents.fill(NONE);
        sinks.iter().for_each(|&(_, sink)| self.is_sink[sink as usize] = true);
        sources.iter().for_each(|&(_, source)| self.parents[2 * source as usize] = SOURCE);
        let is_source = |&node: &Node| self.parents[2 * node as usize] == SOURCE;
        let is_rim =
            |&node: &Node| !self.graph.items[self.graph.positions(node)].iter().all(is_source);
        let roots = Vec::from_iter(sources.iter().map(|&(_, source)| source).filter(is_rim));
        let mut total = 0;
        while let more @ 1.. = self.augment(&roots) {
            budget.spend(self.queue.len() as u64)?;
            total += more;
            if total > most {
                return Ok(None);
            }
            self.queue[roots.len()..].iter().for_each(|&(at, _)| self.parents[at as usize] = NONE);
        }
        let is_cut = |&at: &u32| at % 2 == 0 && self.parents[at as usize + 1] == NONE;
        Ok(Some(self.queue.iter().map(|&(at, _)| at).filter(is_cut).map(|at| at / 2).collect()))
    }

    /// Grows a breadth-first forest from the `roots`, and counts the trees that reach a sink. Their paths
    /// are disjoint, so each carries one more unit.
    fn augment(&mut self, roots: &[Node]) -> usize {
        let Self { graph, inflow, is_sink, parents, queue } = self;
        queue.clear();
        queue.extend(roots.iter().map(|root| 2 * root).zip(0..));
        let (mut is_used, mut position) = (vec![false; roots.len()], 0);
        while let Some(&(at, root)) = queue.get(position) {
            position += 1;
            if is_used[root as usize] {
                continue;
            }
            let (node, from) = (at / 2, inflow[at as usize / 2]);
            let mut reach = |next: u32| {
                if parents[next as usize] == NONE {
                    parents[next as usize] = at;
                    queue.push((next, root));
                }
            };
            match (at % 2, from) {
                (0, NONE) => reach(at + 1),
                (0, SOURCE) => {}
                (0, _) => reach(2 * from + 1),
                _ if !is_sink[node as usize] => {
                    graph.items[graph.positions(node)].iter().for_each(|next| reach(2 * next));
                    if from != NONE {
                        reach(at - 1);
                    }
                }
                _ => {
                    is_used[root as usize] = true;
                    let mut exit = at;
                    while exit != SOURCE {
                        let entry = parents[exit as usize];
                        exit = parents[entry as usize];
                        inflow[entry as usize / 2] = match exit {
                            SOURCE => SOURCE,
                            _ if exit == entry + 1 => NONE,
                            _ => exit / 2,
                        };
                    }
                }
            }
        }
        is_used.into_iter().filter(|&it| it).count()
    }
}
