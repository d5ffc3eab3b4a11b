//! Small balanced vertex separators, by inertial flow (Schild and Sommer, "On balanced separators in
//! road networks", 2015): sort the nodes along a line, and find a minimum cut between the first and the
//! last few. Hop counts from far nodes stand in for coordinates.

use search_core::{Budget, Reason};

use crate::graph::{Adjacency, Node};

const NONE: u32 = u32::MAX;
const SOURCE: u32 = u32::MAX - 1;

/// The separator of a connected, undirected graph that has the fewest nodes for each on its smaller
/// side, among those tried that have at `most` so many. The nodes must be numbered in breadth-first order.
pub(super) fn separator(
    graph: &Adjacency<Node>,
    mut most: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Node>>, Reason> {
    let count = graph.node_count();
    // Most of a query is spent in the separators of large parts, so those get more tries: lines between
    // more poles, and more shares of the nodes as sources and as sinks.
    let (pole_count, shares): (_, &[f64]) = match count {
        ..100 => (2, &[0.3]),
        100..2000 => (3, &[0.3]),
        _ => (4, &[0.4, 0.25, 0.12]),
    };
    // Each pole is the node farthest from those before it.
    let (mut poles, mut nearest) = (Vec::new(), Vec::from_iter(0..count as i32));
    for _ in 0..pole_count {
        let pole = (0..count).max_by_key(|&node| nearest[node]).unwrap_or(0);
        let hops = hops_from(graph, pole as Node);
        for (nearest, &hops) in nearest.iter_mut().zip(&hops) {
            *nearest = if poles.is_empty() { hops } else { hops.min(*nearest) };
        }
        poles.push(hops);
    }
    let (mut best, mut least, mut flow) = (None, f64::INFINITY, Flow::new(graph));
    for (one, other) in (0..pole_count).flat_map(|one| (0..one).map(move |other| (one, other))) {
        let positions = poles[one].iter().zip(&poles[other]).map(|(one, other)| one - other);
        let mut nodes = Vec::from_iter(positions.zip(0..));
        nodes.sort_unstable();
        for share in shares {
            let terminals = ((count as f64 * share) as usize).max(1);
            let [sources, sinks] = [&nodes[..terminals], &nodes[count - terminals..]];
            let Some((cut, side)) = flow.minimum_cut(sources, sinks, most, budget)? else {
                continue;
            };
            let expansion = cut.len() as f64 / (side.min(count - side - cut.len()) + 1) as f64;
            if expansion < least {
                (best, least) = (Some(cut), expansion);
                most = most.min((least * count as f64 / 2.0) as usize);
            }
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

    /// The fewest nodes that part the sources from the sinks, if they are at `most` so many. Also
    /// counts the nodes on the side of the sources.
    fn minimum_cut(
        &mut self,
        sources: &[(i32, Node)],
        sinks: &[(i32, Node)],
        most: usize,
        budget: &mut Budget,
    ) -> Result<Option<(Vec<Node>, usize)>, Reason> {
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
        let reached = self.queue.iter().map(|&(at, _)| at);
        let side = sources.len() - roots.len() + reached.clone().filter(|at| at % 2 == 1).count();
        Ok(Some((reached.filter(is_cut).map(|at| at / 2).collect(), side)))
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
