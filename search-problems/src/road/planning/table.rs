//! The costs from each of some places to each of some others.

use search_core::run::Stats;
use search_core::{Budget, CostTable, Error, Halt, Limits, Problem};

use super::endpoint::Endpoint;
use super::{Place, Planner};
use crate::graph::{Adjacency, Graph, Node};
use crate::input::InputError;

/// Why [`Planner::table`] failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TableError {
    /// A place is far from any road.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A limit was reached, or a cost is too large.
    #[error(transparent)]
    Halt(#[from] Halt),
}

/// The nodes by which an end joins the graph without a last resort, each with its cost.
type Terminals = Vec<(Node, u32)>;

impl Planner<'_> {
    /// The cost of the best [trip](Self::trip) from each of some places to each of some others, with
    /// `limits` and `threads` as for [`CostTable::new`].
    pub fn table(
        &self,
        [from, to]: [&[Place]; 2],
        limits: &Limits,
        threads: usize,
    ) -> Result<CostTable<u32>, TableError> {
        let (budget, Self { roads, routing, .. }) = (Budget::new(limits), self);
        let ends = |places: &[Place], connect: fn(_, _, _) -> Endpoint| {
            let ends = places.iter().map(|&place| Ok(connect(roads, routing, self.snap(place)?)));
            ends.collect::<Result<Vec<_>, InputError>>()
        };
        let (starts, goals) = (&ends(from, Endpoint::start)?, &ends(to, Endpoint::goal)?);
        let [sources, targets] =
            [starts, goals].map(|ends| Vec::from_iter(ends.iter().map(terminals)));
        let by_junctions = &self.by_junctions([&sources, &targets], limits, threads)?;

        let mut budget = budget;
        budget.hold(by_junctions.rows().map(size_of_val).sum()).map_err(Halt::from)?;
        let mut table = CostTable::from_rows([from.len(), to.len()], budget, threads, || {
            let mut router = self.router();
            move |row: usize, limits: Limits, costs: &mut [Option<u32>]| {
                let (start, mut stats, mut known) =
                    (&starts[row], Stats::default(), <_>::default());
                for ((cost, goal), &around) in
                    costs.iter_mut().zip(goals).zip(by_junctions.row(row))
                {
                    let direct = start.direct(roads, goal).map(|(_, cost)| cost);
                    *cost = direct.into_iter().chain(around).min();
                    // There may yet be a route by a last resort, or once an end has moved.
                    if cost.is_none() {
                        let trip = self.trip_between([start.clone(), goal.clone()], &mut known);
                        let limits = limits.remaining(&stats);
                        let outcome = router.solve(&trip, &limits)?;
                        stats += outcome.stats;
                        *cost = CostTable::entry(&outcome, &limits)?;
                    }
                }
                Ok(stats)
            }
        })?;
        table.stats += Stats { elapsed: <_>::default(), ..by_junctions.stats };
        Ok(table)
    }

    /// The costs over the allowed arcs alone.
    fn by_junctions(
        &self,
        ends @ [sources, targets]: [&[Terminals]; 2],
        limits: &Limits,
        threads: usize,
    ) -> Result<CostTable<u32>, Halt> {
        let graph = self.graph();
        if let Some(hierarchy) = &self.hierarchy {
            return hierarchy.table_between(ends, limits, threads);
        }
        match self.customized().map(|hierarchy| hierarchy.table(graph, ends, limits, threads)) {
            None | Some(Err(Halt::Failed(Error::Overflow))) => {}
            Some(table) => return table,
        }
        let first_target = (graph.node_count() + sources.len()) as Node;
        let states =
            [graph.nodes().end..first_target, first_target..first_target + targets.len() as Node];
        let [rows, columns] = states.map(Vec::from_iter);
        let entries = sources
            .iter()
            .zip(&rows)
            .flat_map(|(it, &source)| it.iter().map(move |&arc| (source, arc)));
        let exits = targets
            .iter()
            .zip(&columns)
            .flat_map(|(it, &target)| it.iter().map(move |&(node, cost)| (node, (target, cost))));
        let connectors =
            Adjacency::group(first_target as usize + targets.len(), entries.chain(exits));
        CostTable::new(&WithEnds { graph, connectors }, [&rows, &columns], limits, threads)
    }
}

fn terminals(end: &Endpoint) -> Terminals {
    let mut end = end.clone();
    end.connectors.retain(|connector| connector.rise == 0);
    end.keep_cheapest();
    end.connectors.iter().map(|connector| (connector.node, connector.cost)).collect()
}

/// The routing graph, with one more state for each start and each goal.
struct WithEnds<'a> {
    graph: &'a Graph<u32>,
    /// For each state, the steps from a start or to a goal.
    connectors: Adjacency<(Node, u32)>,
}

impl Problem for WithEnds<'_> {
    type State = Node;
    type Action = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Node> {
        []
    }

    #[inline]
    fn successors(&self, &state: &Node, mut visit: impl FnMut((), Node, u32)) {
        if self.graph.nodes().contains(&state) {
            self.graph.successors(state).for_each(|(_, head, cost)| visit((), head, cost));
        }
        self.connectors.of(state).for_each(|(_, (next, cost))| visit((), next, cost));
    }

    fn is_goal(&self, _: &Node) -> bool {
        false
    }

    #[inline]
    fn index(&self, &state: &Node) -> Option<usize> {
        Some(state as usize)
    }
}
