//! The paths already given, from which the others branch off.

use alloc::{vec, vec::Vec};

use super::branch::{Branch, Choice, Detour, FINISH};
use super::survey::Survey;
use crate::solutions::states::States;
use crate::{Cost, Heuristic, Path, PathOf, Problem};

/// A state on a path, and how the path got there.
#[derive(Clone)]
struct Visit<S, A, C> {
    state: S,
    action: Option<A>,
    choice: Choice,
    g: C,
}

type VisitOf<P> = Visit<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

pub(super) struct Known<P: Problem, H> {
    pub problem: P,
    pub heuristic: H,
    pub survey: Option<Survey<P>>,
    starts: Vec<P::State>,
    paths: Vec<Vec<VisitOf<P>>>,
    /// The states of one path, and which that is.
    trunk: States<P>,
    loaded: Option<usize>,
    path_bytes: usize,
}

impl<P: Problem, H: Heuristic<P::State, P::Action, P::Cost>> Known<P, H> {
    pub fn new(problem: P, heuristic: H) -> Self {
        let mut trunk = States::new();
        let starts = problem.starts().into_iter().filter(|it| trunk.insert(&problem, it)).collect();
        Self {
            problem,
            heuristic,
            survey: None,
            starts,
            paths: Vec::new(),
            trunk,
            loaded: None,
            path_bytes: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.path_bytes + self.survey.as_ref().map_or(0, |survey| survey.bytes(&self.problem))
    }

    fn shared(&self, branch: &Branch) -> &[VisitOf<P>] {
        self.paths.get(branch.trunk).map_or(&[], |path| &path[..branch.shared])
    }

    /// What the shared part of `branch` costs.
    pub fn shared_cost(&self, branch: &Branch) -> P::Cost {
        self.shared(branch).last().map_or(Cost::ZERO, |fork| fork.g)
    }

    pub fn detour<'a>(&'a mut self, branch: &'a Branch) -> Detour<'a, P, H> {
        if branch.shared > 0 && self.loaded.replace(branch.trunk) != Some(branch.trunk) {
            self.trunk.clear();
            for visit in &self.paths[branch.trunk] {
                self.trunk.insert(&self.problem, &visit.state);
            }
        }
        let fork = self.shared(branch).last().map(|fork| &fork.state);
        let Self { problem, heuristic, starts, trunk, .. } = &*self;
        Detour { problem, heuristic, survey: self.survey.as_ref(), branch, starts, fork, trunk }
    }

    /// Adds the cheapest path of `branch`, whose detour has these states.
    pub fn add(&mut self, branch: &Branch, states: Vec<P::State>) -> PathOf<P> {
        let mut visits = self.shared(branch).to_vec();
        let detour = self.detour(branch);
        if visits.is_empty() {
            let choice = detour.starts.iter().position(|start| *start == states[0]).unwrap_or(0);
            visits.push(Visit { state: states[0].clone(), action: None, choice, g: Cost::ZERO });
        }
        for state in states.into_iter().skip(1) {
            let last = &visits[visits.len() - 1];
            let mut best: Option<(Choice, P::Action, P::Cost)> = None;
            detour.choices(&last.state, |choice, action, next, cost| {
                if next == state && best.as_ref().is_none_or(|best| cost < best.2) {
                    best = Some((choice, action, cost));
                }
            });
            let (choice, action, cost) = best.expect("a state's successors are always the same");
            let g = last.g.plus(cost).unwrap_or(Cost::INFINITY);
            visits.push(Visit { state, action: Some(action), choice, g });
        }
        let path = Path {
            states: visits.iter().map(|visit| visit.state.clone()).collect(),
            actions: visits.iter().filter_map(|visit| visit.action.clone()).collect(),
            cost: visits[visits.len() - 1].g,
        };
        self.path_bytes += size_of_val(&*visits) + visits.len() * self.problem.state_heap_bytes();
        self.paths.push(visits);
        path
    }

    /// Divides what is left of `branch` without the path last added, by where a path leaves that one.
    pub fn divide(&self, Branch { shared: first, mut banned, .. }: Branch) -> Vec<Branch> {
        let trunk = self.paths.len() - 1;
        let choices = self.paths[trunk].iter().map(|visit| visit.choice).chain([FINISH]);
        let branch = |(shared, choice)| {
            let mut banned = if shared == first { core::mem::take(&mut banned) } else { vec![] };
            banned.insert(banned.partition_point(|&other| other < choice), choice);
            Branch { trunk, shared, banned }
        };
        choices.enumerate().skip(first).map(branch).collect()
    }
}
