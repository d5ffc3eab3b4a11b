//! Listing the paths of a network, depth first, in the order of the actions.

use alloc::{vec, vec::Vec};
use core::mem::replace;
use core::ops::Range;

use super::network::{Network, Step};

pub(super) struct Walk<S, A> {
    starts_tried: usize,
    /// Those of the latest solution.
    pub states: Vec<S>,
    pub actions: Vec<A>,
    /// The steps yet to be tried from the last state.
    untried: Range<u32>,
    /// The same for the earlier states that have any, with the number of states up to there.
    forks: Vec<(usize, Range<u32>)>,
    /// Only where there may be cycles.
    trail: Option<Trail>,
}

impl<S: Clone, A: Clone> Walk<S, A> {
    pub fn new(network: &Network<S, A>) -> Self {
        let count = network.vertices.len();
        let trail = |_| Trail { path: vec![], is_on_path: vec![false; count], flood: vec![] };
        let room = count.min(64);
        Self {
            starts_tried: 0,
            states: Vec::with_capacity(room),
            actions: Vec::with_capacity(room),
            untried: 0..0,
            forks: Vec::with_capacity(room),
            trail: network.components.as_ref().map(trail),
        }
    }

    /// Moves on to the next solution, if there is one.
    #[inline]
    pub fn advance(&mut self, network: &Network<S, A>) -> bool {
        let mut untried = replace(&mut self.untried, 0..0);
        loop {
            let next = if let Some(step) = untried.next() {
                let Step { action, head, onward } = &network.steps[step as usize];
                let head = *head as usize;
                if self.trail.as_mut().is_some_and(|trail| !trail.allows(network, head)) {
                    continue;
                }
                if !untried.is_empty() {
                    self.forks.push((self.states.len(), untried));
                }
                self.actions.push(action.clone());
                untried = onward.clone();
                head
            } else if let Some((length, rest)) = self.forks.pop() {
                self.back_up(length);
                untried = rest;
                continue;
            } else {
                self.back_up(0);
                self.starts_tried += 1;
                let Some(&start) = network.starts.get(self.starts_tried - 1) else { return false };
                untried = network.vertices[start].steps.clone();
                start
            };
            let vertex = &network.vertices[next];
            self.states.push(vertex.state.clone());
            if let Some(trail) = &mut self.trail {
                trail.is_on_path[next] = true;
                trail.path.push(next);
            }
            if vertex.is_goal {
                self.untried = untried;
                return true;
            }
        }
    }

    /// Keeps only so many states.
    #[inline]
    fn back_up(&mut self, length: usize) {
        self.states.truncate(length);
        self.actions.truncate(length.saturating_sub(1));
        if let Some(Trail { path, is_on_path, .. }) = &mut self.trail {
            path.drain(length..).for_each(|vertex| is_on_path[vertex] = false);
        }
    }
}

/// Keeps a walk from going round cycles.
struct Trail {
    path: Vec<usize>,
    is_on_path: Vec<bool>,
    /// The vertices that [`Self::allows`] has met.
    flood: Vec<usize>,
}

impl Trail {
    /// Whether `head` reaches a goal or leaves the last vertex's component without crossing the
    /// path. Otherwise the walk could spend exponential time between two solutions.
    fn allows<S, A>(&mut self, network: &Network<S, A>, head: usize) -> bool {
        let Self { path, is_on_path, flood } = self;
        let mut meet = |flood: &mut Vec<usize>, vertex: usize| {
            if !replace(&mut is_on_path[vertex], true) {
                flood.push(vertex);
            }
        };
        meet(flood, head);
        let mut visited = 0;
        while let Some(&vertex) = flood.get(visited)
            && !network.vertices[vertex].is_goal
            && network.share_a_cycle(path[path.len() - 1], vertex)
        {
            network.heads(vertex).for_each(|head| meet(flood, head));
            visited += 1;
        }
        let is_found = visited < flood.len();
        flood.drain(..).for_each(|vertex| is_on_path[vertex] = false);
        is_found
    }
}
