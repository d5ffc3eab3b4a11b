//! Maps that stay prepared while they change, and tables of costs. Changes are timed with the queries.

use anyhow::Result;
use fastrand::Rng;
use search_core::{CostTable, Limits, Search, Searcher};
use search_problems::graph::CustomizableGraph;
use search_problems::grid::CustomizableGrid;
use search_problems::hierarchy::Hierarchy;

use crate::Target;
use crate::answer::Answer;
use crate::suite::Suite;
use crate::workloads::doors::{self, Doors};
use crate::workloads::road::{self, Roads};

const DOORS: Target = Target::new("Terrain with doors, against A*", 5.0, 10.0);
const TRAFFIC: Target =
    Target::without_ratios("Roads with a jam before each query, against uniform-cost");
const TABLES: Target =
    Target::without_ratios("A prepared table of costs, against one search a row");

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    let (side, count) = suite.workloads.pick((48, 8), (512, 100));
    for (kind, pitch) in doors::KINDS {
        let Some(wanted) = suite.wants(DOORS, format!("changes/doors/{kind}")) else { continue };
        let Doors { grid, doors, turns } = doors::generate(pitch, side, count)?;
        let (mut prepared, mut searcher) =
            (CustomizableGrid::new(&grid, &doors)?, Searcher::astar());
        let [mut ours, mut theirs] = [grid.clone(), grid];
        wanted
            .queries(&turns)
            .side("ours", |turn| -> Result<_> {
                turn.apply(&mut ours)?;
                prepared.update(&ours)?;
                Ok(Search::new(ours.problem([turn.start], [turn.goal])?).run(&prepared)?)
            })
            .side("A*", |turn| -> Result<_> {
                turn.apply(&mut theirs)?;
                let problem = theirs.problem([turn.start], [turn.goal])?;
                Ok(Search::new(&problem).heuristic(problem.heuristic()).run(&mut searcher)?)
            })
            .compare()?;
    }

    let ends = suite.workloads.pick(10, 100);
    for (source, _) in road::sources(suite.workloads)? {
        if let Some(wanted) = suite.wants(TRAFFIC, format!("changes/traffic/{}", source.name)) {
            let Roads { graph, trips, .. } = source.build()?;
            let arcs = Vec::from_iter(graph.nodes().flat_map(|node| graph.successors(node)));
            let rng = &mut Rng::with_seed(2);
            let jams =
                Vec::from_iter(trips.iter().map(|trip| (trip, arcs[rng.usize(..arcs.len())])));
            let (mut prepared, mut searcher) =
                (CustomizableGraph::new(&graph)?, Searcher::uniform_cost());
            let [mut ours, mut theirs] = [graph.clone(), graph];
            wanted
                .queries(&jams)
                .side("ours", |&(trip, (arc, _, cost))| -> Result<_> {
                    ours.set_cost(arc, 3 * cost)?;
                    prepared.update(&ours)?;
                    let outcome =
                        Search::new(ours.problem([trip.from], [trip.to])).run(&prepared)?;
                    Ok(ours.set_cost(arc, cost).map(|()| outcome)?)
                })
                .side("uniform-cost", |&(trip, (arc, _, cost))| -> Result<_> {
                    theirs.set_cost(arc, 3 * cost)?;
                    let outcome =
                        Search::new(theirs.problem([trip.from], [trip.to])).run(&mut searcher)?;
                    Ok(theirs.set_cost(arc, cost).map(|()| outcome)?)
                })
                .compare()?;
        }
        if let Some(wanted) = suite.wants(TABLES, format!("changes/table/{}", source.name)) {
            let (Roads { graph, .. }, rng) = (source.build()?, &mut Rng::with_seed(2));
            let nodes = [Vec::from_iter((0..ends).map(|_| rng.u32(graph.nodes())))];
            let (hierarchy, limits) = (Hierarchy::new(&graph)?, &Limits::default());
            let total = |table: CostTable<u32>| {
                let cost = Some(table.rows().flatten().flatten().map(|&it| f64::from(it)).sum());
                Ok(Answer { cost, stats: Some(table.stats) })
            };
            wanted
                .queries(&nodes)
                .side("ours", |nodes| total(hierarchy.table([nodes; 2], limits, 1)?))
                .side("uniform-cost", |nodes| {
                    total(CostTable::new(&graph.problem([], []), [nodes; 2], limits, 1)?)
                })
                .compare()?;
        }
    }
    Ok(())
}
