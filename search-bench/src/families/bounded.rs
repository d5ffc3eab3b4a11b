//! RBFS and SMA*: memory as the work grows, and SMA*'s time as its memory grows.

use anyhow::Result;
use search_core::{Problem, Rbfs, Search, Searcher, SmaStar, from_fn};

use crate::Target;
use crate::suite::Suite;

const FLAT: Target =
    Target { memory: Some(0.5), ..Target::without_ratios("Bounded memory as the work grows") };
const STEP: Target = Target::without_ratios("SMA* as its memory grows");

/// An endless tree whose nodes have a child for each of `steps`. Any path that costs `goal` will do.
fn tree(steps: &'static [u32], goal: u32) -> impl Problem<State = (u64, u32), Cost = u32> {
    let children = move |&(number, g): &(u64, u32)| {
        (number * steps.len() as u64..)
            .zip(steps)
            .map(move |(child, &cost)| ((child, g + cost), cost))
    };
    from_fn([(1, 0)], children, move |&(_, g)| g == goal)
}

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    let astar = |steps| move |&goal: &u32| Search::new(tree(steps, goal)).run(Searcher::astar());

    // Each level is ten times the work of the one before.
    let even = &[1; 10];
    let depths = suite.workloads.pick([2, 3], [5, 6]);
    for depth in depths {
        if let Some(wanted) = suite.wants(FLAT, format!("bounded/depth-{depth}/rbfs")) {
            wanted
                .queries(&[depth])
                .side("strategy", |&goal| Search::new(tree(even, goal)).run(Rbfs::new()))
                .side("A*", astar(even))
                .compare()?;
        }
    }
    for depth in depths {
        if let Some(wanted) = suite.wants(FLAT, format!("bounded/depth-{depth}/sma-1000")) {
            wanted
                .queries(&[depth])
                .side("strategy", |&goal| Search::new(tree(even, goal)).run(SmaStar::new(1000)))
                .side("A*", astar(even))
                .compare()?;
        }
    }

    // Seven more in cost is a hundred times the work.
    let uneven = &[1, 2, 3, 4];
    for (nodes, goal) in suite.workloads.pick([(10, 5), (100, 8)], [(10_000, 15), (1_000_000, 22)])
    {
        if let Some(wanted) = suite.wants(STEP, format!("bounded/cost-{goal}/sma-{nodes}")) {
            wanted
                .queries(&[goal])
                .side("strategy", |&goal| Search::new(tree(uneven, goal)).run(SmaStar::new(nodes)))
                .side("A*", astar(uneven))
                .compare()?;
        }
    }
    Ok(())
}
