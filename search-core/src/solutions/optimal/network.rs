//! The states and steps that lie on some cheapest solution.

use alloc::{vec, vec::Vec};
use core::mem::replace;
use core::ops::Range;

use super::components::components;
use super::parents::Parents;
use crate::store::NodeId;
use crate::{Cost, Problem, Searcher};

/// Every path here from a start to a goal is a cheapest solution. Its cycles cost nothing.
pub(super) struct Network<S, A> {
    pub vertices: Vec<Vertex<S>>,
    /// Grouped by the vertex that they leave.
    pub steps: Vec<Step<A>>,
    pub starts: Vec<usize>,
    /// The strongly connected component of each vertex, unless it is plain that there is no cycle.
    pub components: Option<Vec<usize>>,
}

pub(super) struct Vertex<S> {
    pub state: S,
    pub steps: Range<u32>,
    pub is_goal: bool,
}

pub(super) struct Step<A> {
    pub action: A,
    pub head: u32,
    /// A copy of the head's steps, which halves the loads that a walk must wait for.
    pub onward: Range<u32>,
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
        let mut members = Vec::with_capacity(nodes.len().min(250));
        let mut places = vec![OUTSIDE; nodes.len() + 1];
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

        let mut steps = Vec::with_capacity(2 * members.len());
        // Whether g rises with every step, and every vertex but a goal has one.
        let mut is_plain = true;
        let mut vertices = Vec::with_capacity(members.len());
        for (place, &id) in members.iter().enumerate() {
            let (node, first, is_goal) = (&nodes[id], steps.len(), place < goal_count);
            // Unless the step here was free, none that this leaves out is on a cheapest path.
            let has_risen = node.parent.is_some_and(|parent| nodes[parent].g.clearly_below(node.g));
            problem.successors_after(
                &node.state,
                node.action.as_ref().filter(|_| has_risen),
                #[inline(always)]
                |action, state, cost| {
                    let Some(next) = searcher.find(problem, &state) else { return };
                    let (head, g) = (places[next.index()], nodes[next].g);
                    let is_tight = node.g.plus(cost).is_some_and(|sum| !g.clearly_below(sum));
                    if is_tight & (head != OUTSIDE) & (next != id) {
                        is_plain &= node.g < g;
                        steps.push(Step { action, head, onward: 0..0 });
                    }
                },
            );
            is_plain &= is_goal || first < steps.len();
            let steps = first as u32..u32::try_from(steps.len()).expect("the steps fit in memory");
            vertices.push(Vertex { state: node.state.clone(), steps, is_goal });
        }

        let place = |id: NodeId| replace(&mut places[id.index()], OUTSIDE);
        let starts = problem.starts().into_iter().filter_map(|it| searcher.find(problem, &it));
        let starts = starts.map(place).filter(|&it| it != OUTSIDE).map(|it| it as usize).collect();
        let mut network = Self { vertices, steps, starts, components: None };
        if !is_plain {
            network.trim();
        }
        for step in &mut network.steps {
            step.onward = network.vertices[step.head as usize].steps.clone();
        }
        network
    }

    /// Drops the steps that lead to no goal, behind which a walk could spend exponential time. They
    /// come from the guess that a free step can be undone.
    fn trim(&mut self) {
        let components = self.find_components();
        let mut order = Vec::from_iter(0..self.vertices.len());
        order.sort_unstable_by_key(|&vertex| components[vertex]);
        // By component: whether it reaches a goal.
        let mut is_live = vec![false; order.len()];
        for vertex in order {
            is_live[components[vertex]] |= self.vertices[vertex].is_goal
                || self.heads(vertex).any(|head| is_live[components[head]]);
        }
        let Self { vertices, steps, .. } = self;
        for Vertex { steps: range, .. } in vertices {
            let mut end = range.start;
            for step in range.clone() {
                if is_live[components[steps[step as usize].head as usize]] {
                    steps.swap(end as usize, step as usize);
                    end += 1;
                }
            }
            range.end = end;
        }
        self.components = Some(components);
    }
}

impl<S, A> Network<S, A> {
    /// Where the steps from `vertex` lead.
    #[inline]
    pub fn heads(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let Range { start, end } = self.vertices[vertex].steps;
        self.steps[start as usize..end as usize].iter().map(|step| step.head as usize)
    }

    /// The component of each vertex. No step leads to a higher number.
    pub fn find_components(&self) -> Vec<usize> {
        components(self.vertices.len(), |vertex| self.heads(vertex))
    }

    pub fn share_a_cycle(&self, one: usize, other: usize) -> bool {
        self.components.as_ref().is_some_and(|components| components[one] == components[other])
    }
}
