//! A table of estimates, and the check that lets a search call its result optimal.

use std::borrow::Cow;

use search_core::problem::{Fingerprint, Reversed};
use search_core::{Cost, Error, Heuristic, Limits, Problem, Search, Searcher, Status, Step};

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
            values[tail as usize] <= cost.saturating_plus(values[head as usize])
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
        let too_high = match self.is_consistent && problem.goals().iter().all(is_zero) {
            true => Some(Vec::new()),
            false => self.unreachable_overestimates(problem, limits.clone()).unwrap_or(None),
        };
        // Zero at the overestimated nodes makes it admissible from any start, as the fingerprint
        // leaves the starts out.
        let mut values = Cow::Borrowed(&*self.values);
        too_high.iter().flatten().for_each(|&node| values.to_mut()[node as usize] = C::ZERO);
        let made_for = self.graph.fingerprint.goals(problem.goals());
        CheckedEstimates { values, is_admissible: too_high.is_some(), made_for }
    }

    /// The nodes whose estimates are too high, if it is proven that no start reaches one.
    fn unreachable_overestimates(
        &self,
        problem: &GraphProblem<'_, C>,
        mut limits: Limits,
    ) -> Result<Option<Vec<Node>>, Error> {
        (limits.expansions, limits.depth) = (None, None);
        if self.graph.list_predecessors(&Limits::default()).is_err() {
            return Ok(None);
        }
        let from_goals = Reversed::new(self.graph.problem([], problem.goals().iter().copied()));
        let (too_high, spent) =
            Search::new(from_goals).limits(limits.clone()).with_context(|cx| {
                let mut searcher = Searcher::uniform_cost();
                searcher.begin(cx);
                (searcher.step_to_end(cx) == Step::Exhausted).then(|| {
                    let nodes = searcher.nodes().iter().map(|(_, node)| (node.state, node.g));
                    let is_too_high = |&(node, g): &(Node, C)| {
                        cx.rounding().is_below(g, self.values[node as usize])
                    };
                    Vec::from_iter(nodes.filter(is_too_high).map(|(node, _)| node))
                })
            })?;
        let Some(nodes @ [_, ..]) = too_high.as_deref() else { return Ok(too_high) };
        let search = Search::new(self.graph.problem(problem.starts(), nodes.iter().copied()));
        let outcome = search.limits(limits.remaining(&spent)).run(Searcher::breadth_first())?;
        Ok(too_high.filter(|_| outcome.status == Status::NoSolution))
    }
}

/// The heuristic that [`Estimates::checked`] gives for one problem.
#[derive(Clone, Debug)]
pub struct CheckedEstimates<'a, C: Cost> {
    values: Cow<'a, [C]>,
    is_admissible: bool,
    made_for: Fingerprint,
}

impl<C: Cost> Heuristic<Node, ArcId, C> for CheckedEstimates<'_, C> {
    #[inline]
    fn estimate(&self, &node: &Node) -> C {
        self.values[node as usize]
    }

    #[inline]
    fn is_admissible(&self) -> bool {
        self.is_admissible
    }

    fn made_for(&self) -> Option<Fingerprint> {
        Some(self.made_for)
    }
}
