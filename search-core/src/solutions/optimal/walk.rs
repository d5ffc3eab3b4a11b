//! Listing the paths of a network, depth first, in the order of the actions.

use alloc::{vec, vec::Vec};

use super::network::Network;
use crate::Path;

pub(super) struct Walk {
    starts_tried: usize,
    /// Each vertex of the path, and the next of the network's steps to try from it.
    path: Vec<(usize, usize)>,
    is_on_path: Vec<bool>,
    /// The vertices that [`Self::has_way_out`] has met.
    flood: Vec<usize>,
}

impl Walk {
    pub fn new<S, A>(network: &Network<S, A>) -> Self {
        let is_on_path = vec![false; network.vertices.len()];
        Self { starts_tried: 0, path: Vec::new(), is_on_path, flood: Vec::new() }
    }

    /// Moves on to the next solution, if there is one.
    pub fn advance<S, A>(&mut self, network: &Network<S, A>) -> bool {
        loop {
            let next = match self.path.last_mut() {
                None => {
                    let Some(&start) = network.starts.get(self.starts_tried) else { return false };
                    self.starts_tried += 1;
                    start
                }
                Some(&mut (vertex, step)) if step == network.vertices[vertex].steps.end => {
                    self.is_on_path[vertex] = false;
                    self.path.pop();
                    continue;
                }
                Some(&mut (vertex, ref mut step)) => {
                    let head = network.steps[*step].1;
                    *step += 1;
                    if network.share_a_cycle(vertex, head) && !self.has_way_out(network, head) {
                        continue;
                    }
                    head
                }
            };
            let vertex = &network.vertices[next];
            self.is_on_path[next] = true;
            self.path.push((next, vertex.steps.start));
            if vertex.is_goal {
                return true;
            }
        }
    }

    /// Whether `start` reaches a goal or leaves its component without crossing the path. Otherwise
    /// the walk could spend exponential time between two solutions.
    fn has_way_out<S, A>(&mut self, network: &Network<S, A>, start: usize) -> bool {
        let Self { is_on_path, flood, .. } = self;
        let mut meet = |flood: &mut Vec<usize>, vertex: usize| {
            if !core::mem::replace(&mut is_on_path[vertex], true) {
                flood.push(vertex);
            }
        };
        meet(flood, start);
        let mut visited = 0;
        while let Some(&vertex) = flood.get(visited)
            && !network.vertices[vertex].is_goal
            && network.share_a_cycle(start, vertex)
        {
            network.heads(vertex).for_each(|head| meet(flood, head));
            visited += 1;
        }
        let is_found = visited < flood.len();
        flood.drain(..).for_each(|vertex| is_on_path[vertex] = false);
        is_found
    }

    /// The solution that [`Self::advance`] last found.
    pub fn path<S: Clone, A: Clone, C>(&self, network: &Network<S, A>, cost: C) -> Path<S, A, C> {
        let states = self.path.iter().map(|&(vertex, _)| network.vertices[vertex].state.clone());
        let left = &self.path[..self.path.len() - 1];
        let actions = left.iter().map(|&(_, next)| network.steps[next - 1].0.clone());
        Path { states: states.collect(), actions: actions.collect(), cost }
    }
}
