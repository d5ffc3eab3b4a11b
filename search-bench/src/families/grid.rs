//! A* on grids.

use anyhow::Result;
use search_core::{Fixed, Outcome, Search, Searcher, Strategy};
use search_problems::grid::{Cell, Direction, Grid, GridProblem, Query};

use crate::Target;
use crate::peers::grid::MaskedGrid;
use crate::suite::Suite;
use crate::workloads::grid::{self, Scenario};

const ASTAR: Target = Target::new("Grid A*", 3.0, 5.0).on_the_mean();

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    for source in grid::sources(suite.workloads)? {
        if let Some(wanted) = suite.wants(ASTAR, format!("grid/{}/astar", source.name))
            && let Some(Scenario { grid, queries }) = source.build()?
        {
            let peer = MaskedGrid::new(&grid);
            wanted
                .queries(&queries)
                .published(|query, cost| query.stated.is_none_or(|stated| stated.matches(cost)))
                .side("ours", solver(&grid, Searcher::astar()))
                .side("pathfinding", |query| peer.astar(query.start, query.goal))
                .compare()?;
        }
    }
    Ok(())
}

/// Answers queries with one `strategy`, which keeps its memory between them.
pub(super) fn solver<'a>(
    grid: &'a Grid,
    mut strategy: impl Strategy<GridProblem<'a>>,
) -> impl FnMut(&Query) -> Result<Outcome<Cell, Direction, Fixed>> {
    move |query| {
        let problem = grid.problem([query.start], [query.goal])?;
        let octile = problem.heuristic();
        Ok(Search::new(problem).heuristic(octile).run(&mut strategy)?)
    }
}
