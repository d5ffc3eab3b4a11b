//! The right answers by Bellman and Ford's method, and what every outcome must satisfy.

use search_core::{Cost, Outcome, Path, Status};

use super::graph::{Edge, Graph};
use super::random::TestCost;

/// The cheapest cost from any of `sources` to each state, along edges that `orient` may change.
fn relax<C: Cost, D: Cost>(
    graph: &Graph<C>,
    sources: &[usize],
    orient: impl Fn(usize, usize, C) -> (usize, usize, D),
) -> Vec<Option<D>> {
    let mut costs = vec![None; graph.edges.len()];
    sources.iter().for_each(|&source| costs[source] = Some(D::ZERO));
    loop {
        let before = costs.clone();
        for (from, successors) in graph.edges.iter().enumerate() {
            for (from, to, step) in successors.iter().map(|&(to, cost)| orient(from, to, cost)) {
                let cost = costs[from].map(|cost| cost.plus(step).unwrap());
                costs[to] = cost.into_iter().chain(costs[to]).reduce(D::lesser);
            }
        }
        if costs == before {
            return costs;
        }
    }
}

pub fn costs_to_go<C: Cost>(graph: &Graph<C>) -> Vec<Option<C>> {
    relax(graph, &graph.goals, |from, to, cost| (to, from, cost))
}

/// The truth about one graph.
#[derive(Debug)]
pub struct Oracle<'a, C> {
    graph: &'a Graph<C>,
    /// The cheapest cost from a start to each state.
    pub costs: Vec<Option<C>>,
    pub optimum: Option<C>,
    pub fewest_actions: Option<usize>,
}

impl<'a, C: TestCost> Oracle<'a, C> {
    pub fn new(graph: &'a Graph<C>) -> Self {
        let costs = relax(graph, &graph.starts, |from, to, cost| (from, to, cost));
        let actions = relax(graph, &graph.starts, |from, to, _| (from, to, 1));
        let optimum = graph.goals.iter().filter_map(|&goal| costs[goal]).reduce(C::lesser);
        let fewest_actions = graph.goals.iter().filter_map(|&goal| actions[goal]).min();
        Self { graph, costs, optimum, fewest_actions }
    }

    /// Checks that `path` leaves a start, follows its actions and costs what it says.
    pub fn replay(&self, path: &Path<usize, Edge, C>) {
        assert!(self.graph.starts.contains(&path.states[0]));
        assert_eq!(path.states.len(), path.actions.len() + 1);
        let mut total = C::ZERO;
        for (pair, edge) in path.states.windows(2).zip(&path.actions) {
            let (to, cost) = self.graph.edges[edge.from][edge.position];
            assert_eq!(pair, [edge.from, to]);
            total = total.plus(cost).unwrap();
        }
        assert!(total.is_at_most(path.cost) && path.cost.is_at_most(total), "{total:?}: {path:?}");
    }

    /// Checks that `outcome` claims nothing false, whatever strategy gave it.
    pub fn check(&self, outcome: &Outcome<usize, Edge, C>) {
        match &outcome.status {
            Status::Solved(path) => {
                self.replay(path);
                assert!(self.graph.goals.contains(path.states.last().unwrap()));
                assert!(!outcome.is_optimal() || self.is_optimum(path.cost), "falsely optimal");
            }
            Status::NoSolution => assert_eq!(self.optimum, None, "a solution was missed"),
            Status::Stopped(_) => assert!(!outcome.is_optimal()),
        }
        if let (Some(bound), Some(optimum)) = (outcome.lower_bound, self.optimum) {
            assert!(bound.is_at_most(optimum), "the bound {bound:?} is above {optimum:?}");
        }
        outcome.partial.iter().for_each(|path| self.replay(path));
    }

    pub fn is_optimum(&self, cost: C) -> bool {
        self.optimum.is_some_and(|optimum| cost.is_at_most(optimum))
    }
}
