//! A graph that stays prepared while its costs change.
//!
//! | Phase of the hierarchy, `cch` | Depends on | Modules |
//! | --- | --- | --- |
//! | The order, and its shortcuts | The arcs alone | `separator`, `dissection`, `chordal` |
//! | Customization | Their costs | `metric` |
//! | A query | Its ends | `query` |

#[cfg(feature = "cache")]
pub(super) mod cached;
mod cch;
mod chordal;
mod dissection;
mod metric;
mod query;
mod separator;

use std::borrow::Borrow;

use search_core::run::{Context, OutcomeOf};
use search_core::{
    Budget, Cost, CostTable, Error, Halt, Heuristic, Limits, Problem, Searcher, Strategy,
};

pub(crate) use self::cch::Cch;
use super::problem::Few;
use super::table::free_terminals;
use super::{ArcId, Graph, GraphProblem, Landmarks, Node, PrepareError, Progress};
use crate::pool::Pool;

/// A graph prepared for many queries, which takes any change of its costs.
///
/// It is a customizable contraction hierarchy if the graph has small separators, as roads do. One change
/// then takes microseconds. Other graphs, and costs that are tuples, get [`Landmarks`]. While nothing
/// changes, a [`Hierarchy`](super::hierarchy::Hierarchy) is faster.
///
/// A reference to it is a [`Strategy`] that threads may share, and that takes no observer. What it cannot
/// answer is left to A*: a graph that has changed since the latest [`update`](Self::update), a partial
/// path, or a depth limit.
///
/// ```
/// use search_core::Search;
/// use search_problems::graph::{Builder, CustomizableGraph};
///
/// let mut ring = Builder::numbered(100);
/// (0..100).try_for_each(|node| ring.edge(node, (node + 1) % 100, 2))?;
/// let mut graph = ring.build();
/// let mut prepared = CustomizableGraph::new(&graph)?;
/// assert_eq!(Search::new(graph.problem([10], [40])).run(&prepared)?.cost(), Some(60));
///
/// let bridge = graph.arcs_between(20, 21).next().unwrap();
/// graph.close(bridge);
/// prepared.update(&graph)?;
/// assert_eq!(Search::new(graph.problem([10], [40])).run(&prepared)?.cost(), Some(140));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct CustomizableGraph<C: Cost> {
    oracle: Oracle<C>,
    searchers: Pool<Searcher<Node, ArcId, C>>,
}

#[derive(Clone, Debug)]
enum Oracle<C> {
    Hierarchy(Box<Cch<C>>),
    /// With the topology of their graph.
    Landmarks(Landmarks, usize),
}

impl<C: Cost> CustomizableGraph<C> {
    /// Prepares `graph`, with no limits.
    pub fn new(graph: &Graph<C>) -> Result<Self, PrepareError> {
        Self::prepare(graph, &Limits::default(), |_| {})
    }

    /// Prepares `graph` within the time and memory of `limits`, unless it is cancelled. `progress` is
    /// called now and then.
    pub fn prepare(
        graph: &Graph<C>,
        limits: &Limits,
        mut progress: impl FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        let budget = Budget::new(limits);
        let oracle = match Cch::new(graph, 16, &mut Budget::new(limits), &mut progress)? {
            Some(hierarchy) => Oracle::Hierarchy(Box::new(hierarchy)),
            None => Oracle::Landmarks(
                Landmarks::prepare(graph, &budget.remaining(), progress)?,
                graph.topology,
            ),
        };
        Ok(Self { oracle, searchers: Pool::default() })
    }

    /// Takes over what has changed in `graph`, which is the one that was prepared or a clone of it. Any
    /// other is prepared anew.
    pub fn update(&mut self, graph: &Graph<C>) -> Result<(), PrepareError> {
        let is_updated = match &mut self.oracle {
            Oracle::Hierarchy(hierarchy) => hierarchy.update(graph),
            Oracle::Landmarks(landmarks, topology) => {
                (*topology == graph.topology).then(|| landmarks.update(graph)).is_some()
            }
        };
        if !is_updated {
            *self = Self::new(graph)?;
        }
        Ok(())
    }

    /// The hierarchy, if there is one and it has the costs of `graph`.
    pub(crate) fn hierarchy(&self, graph: &Graph<C>) -> Option<&Cch<C>> {
        let Oracle::Hierarchy(hierarchy) = &self.oracle else { return None };
        hierarchy.is_current(graph).then_some(hierarchy)
    }

    /// The costs from each source to each target in `graph`, with `limits` and `threads` as for
    /// [`CostTable::new`]. Panics if the graph has no such node.
    pub fn table(
        &self,
        graph: &Graph<C>,
        ends: [&[Node]; 2],
        limits: &Limits,
        threads: usize,
    ) -> Result<CostTable<C>, Halt> {
        let [sources, targets] = ends.map(free_terminals);
        match self.hierarchy(graph).map(|it| it.table(graph, [&sources, &targets], limits, threads))
        {
            None | Some(Err(Halt::Failed(Error::Overflow))) => {
                CostTable::new(&graph.problem([], []), ends, limits, threads)
            }
            Some(table) => table,
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        match &self.oracle {
            Oracle::Hierarchy(hierarchy) => hierarchy.bytes(),
            Oracle::Landmarks(landmarks, _) => landmarks.bytes(),
        }
    }
}

impl<'g, C: Cost, P, H> Strategy<P, H> for &CustomizableGraph<C>
where
    P: Problem<State = Node, Action = ArcId, Cost = C> + Borrow<GraphProblem<'g, C>>,
    H: Heuristic<Node, ArcId, C>,
{
    fn solve(&mut self, cx: &mut Context<P, H, ()>) -> OutcomeOf<P> {
        let problem: &GraphProblem<C> = cx.problem().borrow();
        let (graph, is_plain) = (problem.graph(), !cx.wants_partial && cx.depth_limit.is_none());
        if let Some(hierarchy) = self.hierarchy(graph).filter(|_| is_plain) {
            let sources = Few::from_iter(problem.starts().into_iter().map(|node| (node, C::ZERO)));
            let targets = Few::from_iter(problem.goals().iter().map(|&node| (node, C::ZERO)));
            if let Some(outcome) = hierarchy.query(cx, [&sources, &targets], None) {
                return outcome;
            }
        }
        self.searchers.lend(|searcher| match &self.oracle {
            Oracle::Landmarks(landmarks, _)
                if is_plain && landmarks.fingerprint == graph.fingerprint =>
            {
                let heuristic = landmarks.towards(problem.goals().iter().copied());
                searcher.solve(&mut cx.with(problem, &heuristic))
            }
            _ => searcher.solve(cx),
        })
    }
}
