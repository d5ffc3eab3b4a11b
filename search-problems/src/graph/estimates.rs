//! A table of estimates, and the check that lets a search call its result optimal.

use search_core::{Cost, Error, Heuristic, Limits, Problem, Search, Searcher, Status};

use super::{ArcId, Graph, GraphProblem, Node};

/// An estimate for each node of a graph, which nobody has vouched for.
///
/// ```
/// use search_core::{Search, Searcher};
/// use search_problems::graph::{AnyGraph, Direction, Estimates};
///
/// let mut file = AnyGraph::parse("S,A,3\nA,G,3\nS,G,9", Direction::Directed)?;
/// let values = file.parse_estimates("A,7.5")?;
/// let AnyGraph::Exact(graph) = file else { panic!() };
/// let estimates = Estimates::unscaled(&graph, &values);
///
/// let problem = graph.problem([graph.node("S")?], [graph.node("G")?]);
/// let heuristic = estimates.checked(&problem);
/// let outcome = Search::new(problem).heuristic(heuristic).run(Searcher::astar())?;
/// assert!(!outcome.is_optimal()); // A is only 3 from the goal.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Estimates<'a, C: Cost> {
    graph: &'a Graph<C>,
    values: Vec<C>,
    is_consistent: bool,
}

impl<'a, C: Cost> Estimates<'a, C> {
    /// Takes the estimate of each node from `estimate`.
    pub fn new(graph: &'a Graph<C>, estimate: impl FnMut(Node) -> C) -> Self {
        let values: Vec<C> = graph.nodes().map(estimate).collect();
        let is_consistent = graph.arcs().all(|(tail, head, cost)| {
            values[tail as usize] <= cost.plus(values[head as usize]).unwrap_or(C::INFINITY)
        });
        Self { graph, values, is_consistent }
    }

    /// Takes estimates by node, in the units of the graph's file, and 0 where `values` ends.
    pub fn unscaled(graph: &'a Graph<C>, values: &[f64]) -> Self {
        Self::new(graph, |node| values.get(node as usize).map_or(C::ZERO, |&h| graph.scaled(h)))
    }

    /// The heuristic for `problem`, which is admissible if it overestimates at no node that the
    /// starts can reach.
    ///
    /// That is seen at once for consistent estimates that are 0 at the goals. Others take a search
    /// of the whole graph.
    ///
    /// # Panics
    ///
    /// If the problem is on another graph.
    pub fn checked(&self, problem: &GraphProblem<'_, C>) -> CheckedEstimates<'_, C> {
        self.checked_within(problem, &Limits::default())
    }

    /// As [`checked`](Self::checked), within the time, the memory and the switch of `limits`. If
    /// they stop the check, the heuristic does not claim to be admissible.
    pub fn checked_within(
        &self,
        problem: &GraphProblem<'_, C>,
        limits: &Limits,
    ) -> CheckedEstimates<'_, C> {
        assert!(std::ptr::eq(self.graph, problem.graph()), "the estimates are for another graph");
        let is_zero = |&goal: &Node| self.values[goal as usize] == C::ZERO;
        let is_admissible = (self.is_consistent && problem.goals().iter().all(is_zero))
            || self.stay_below_distances(problem, limits.clone()).unwrap_or(false);
        CheckedEstimates { values: &self.values, is_admissible }
    }

    fn stay_below_distances(
        &self,
        problem: &GraphProblem<'_, C>,
        mut limits: Limits,
    ) -> Result<bool, Error> {
        (limits.expansions, limits.depth) = (None, None);
        let mut searcher = Searcher::uniform_cost();
        let from_goals = self.graph.reversed().problem(problem.goals().iter().copied(), []);
        let backward = Search::new(from_goals).limits(limits.clone()).run(&mut searcher)?;
        if backward.status != Status::NoSolution {
            return Ok(false);
        }
        let overestimated: Vec<Node> = searcher
            .nodes()
            .iter()
            .filter(|(_, node)| node.g.clearly_below(self.values[node.state as usize]))
            .map(|(_, node)| node.state)
            .collect();
        drop(searcher);
        if overestimated.is_empty() {
            return Ok(true);
        }
        let to_overestimated = self.graph.problem(problem.starts(), overestimated);
        let search = Search::new(to_overestimated).limits(limits.remaining(&backward.stats));
        Ok(search.run(Searcher::breadth_first())?.status == Status::NoSolution)
    }
}

/// The heuristic that [`Estimates::checked`] gives for one problem.
#[derive(Clone, Copy, Debug)]
pub struct CheckedEstimates<'a, C> {
    values: &'a [C],
    is_admissible: bool,
}

impl<C: Cost> Heuristic<Node, ArcId, C> for CheckedEstimates<'_, C> {
    #[inline]
    fn estimate(&self, &node: &Node) -> C {
        // The search would trust an infinite estimate as a dead end, so only a checked one stands.
        let value = self.values[node as usize];
        if self.is_admissible || value < C::INFINITY { value } else { C::ZERO }
    }

    #[inline]
    fn is_admissible(&self) -> bool {
        self.is_admissible
    }
}
