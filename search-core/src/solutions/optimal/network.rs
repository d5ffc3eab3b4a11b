//! The states and steps that lie on some cheapest solution.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use super::components::components;
use super::parents::Parents;
use crate::store::NodeId;
use crate::{Cost, Problem, Searcher};

/// Every path here from a start to a goal is a cheapest solution. Its cycles cost nothing.
pub(super) struct Network<S, A> {
    pub vertices: Vec<Vertex<S>>,
    /// Each step's action and the vertex that it leads to, grouped by the vertex that it leaves.
    pub steps: Vec<(A, usize)>,
    pub starts: Vec<usize>,
    /// The strongly connected component of each vertex. No step leads to a higher number.
    pub components: Vec<usize>,
}

pub(super) struct Vertex<S> {
    pub state: S,
    pub steps: Range<usize>,
    pub is_goal: bool,
}

const OUTSIDE: u32 = u32::MAX;

impl<S: Clone + Eq, A: Clone> Network<S, A> {
    pub fn new<P: Problem<State = S, Action = A>>(
        problem: &P,
        searcher: &Searcher<S, A, P::Cost>,
        parents: &Parents,
        goals: &[NodeId],
    ) -> Self {
        let nodes = searcher.nodes();
        let (mut members, mut places) = (Vec::new(), vec![OUTSIDE; nodes.len() + 1]);
        let mut admit = |members: &mut Vec<NodeId>, id: NodeId| {
            if places[id.index()] == OUTSIDE {
                places[id.index()] = members.len() as u32;
                members.push(id);
            }
        };
        goals.iter().for_each(|&goal| admit(&mut members, goal));
        let (goal_count, mut visited) = (members.len(), 0);
        while let Some(&id) = members.get(visited) {
            parents.of(id).for_each(|parent| admit(&mut members, parent));
            visited += 1;
        }

        let find = |state: &S| {
            let id = searcher.find(problem, state).filter(|id| places[id.index()] != OUTSIDE)?;
            Some((places[id.index()] as usize, nodes[id].g))
        };
        let mut steps = Vec::new();
        let vertex = |(place, &id): (usize, &NodeId)| {
            let (node, first) = (&nodes[id], steps.len());
            problem.successors(&node.state, |action, state, cost| {
                if let Some((head, g)) = find(&state)
                    && head != place
                    && node.g.plus(cost).is_some_and(|by_here| !g.clearly_below(by_here))
                {
                    steps.push((action, head));
                }
            });
            let is_goal = place < goal_count;
            Vertex { state: node.state.clone(), steps: first..steps.len(), is_goal }
        };
        let vertices: Vec<_> = members.iter().enumerate().map(vertex).collect();

        let mut is_start = vec![false; vertices.len()];
        let starts = problem.starts().into_iter().filter_map(|state| Some(find(&state)?.0));
        let starts = starts.filter(|&it| !core::mem::replace(&mut is_start[it], true)).collect();
        let mut network = Self { vertices, steps, starts, components: Vec::new() };
        network.components = components(network.vertices.len(), |vertex| network.heads(vertex));
        network.trim();
        network
    }

    /// Drops the steps that lead to no goal, behind which a walk could spend exponential time. They
    /// come from the guess that a free step can be undone.
    fn trim(&mut self) {
        let mut order = Vec::from_iter(0..self.vertices.len());
        order.sort_unstable_by_key(|&vertex| self.components[vertex]);
        // By component: whether it reaches a goal.
        let mut is_live = vec![false; order.len()];
        for vertex in order {
            is_live[self.components[vertex]] |= self.vertices[vertex].is_goal
                || self.heads(vertex).any(|head| is_live[self.components[head]]);
        }
        let Self { vertices, steps, components, .. } = self;
        for Vertex { steps: range, .. } in vertices {
            let mut end = range.start;
            for step in range.clone() {
                if is_live[components[steps[step].1]] {
                    steps.swap(end, step);
                    end += 1;
                }
            }
            range.end = end;
        }
    }
}

impl<S, A> Network<S, A> {
    /// Where the steps from `vertex` lead.
    #[inline]
    pub fn heads(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.steps[self.vertices[vertex].steps.clone()].iter().map(|step| step.1)
    }

    #[inline]
    pub fn share_a_cycle(&self, one: usize, other: usize) -> bool {
        self.components[one] == self.components[other]
    }
}
