//! The one-call forms against pathfinding's, with the very same closures.

mod knight;
mod ladder;
mod network;
mod pancakes;
mod romania;
mod terrain;

use std::hash::Hash;

use anyhow::Result;
use fastrand::Rng;
use pathfinding::prelude as peer;

use crate::Target;
use crate::suite::Suite;

const SMALL: Target = Target::new("One call, under 100,000 nodes", 1.5, 2.0).on_the_mean();
const LARGE: Target = Target::new("One call, over 100,000 nodes", 2.0, 3.0).on_the_mean();
const HARD: Target = Target::new("One call on a hard shape", 1.0, 1.5);
const RANGE: Target = Target::without_ratios("Every state within a cost");

/// About how many nodes a query holds: tens, thousands, or over 100,000.
#[derive(Clone, Copy)]
enum Size {
    Tiny,
    Middle,
    Large,
}

impl Size {
    /// Picks this size's value from those for tiny, middle and large.
    fn of<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }
}

/// A problem as a newcomer would write it, which the engine knows nothing about.
trait World {
    type State: Clone + Eq + Hash;

    /// A start and a goal.
    fn query(&self, rng: &mut Rng) -> (Self::State, Self::State);

    fn successors<'a>(
        &'a self,
        state: &Self::State,
    ) -> impl Iterator<Item = (Self::State, u32)> + use<'a, Self>;

    fn estimate(&self, state: &Self::State, goal: &Self::State) -> u32;
}

pub(super) fn compare(suite: &mut Suite) -> Result<()> {
    compare_on(suite, SMALL, "romania", Size::Tiny, |_, _, _| romania::Romania::new())?;
    let sizes = [Size::Tiny, Size::Middle, Size::Large];
    let sizes = suite.workloads.pick(&sizes[..1], &sizes);
    for &size in sizes {
        let target = size.of([SMALL, SMALL, LARGE]);
        compare_on(suite, target, "knight", size, knight::Plane::new)?;
        compare_on(suite, target, "ladder", size, ladder::Dictionary::new)?;
        compare_on(suite, target, "pancakes", size, pancakes::Pancakes::new)?;
        compare_on(suite, target, "terrain", size, terrain::Terrain::new)?;
    }
    for &size in sizes {
        for (name, new) in network::SHAPES {
            compare_on(suite, HARD, &format!("shape/{name}"), size, |size, _, rng| new(size, rng))?;
        }
    }
    Ok(())
}

/// `new` is told whether A* will search the world, which may then need to be larger for as many nodes.
fn compare_on<W: World>(
    suite: &mut Suite,
    target: Target,
    name: &str,
    size: Size,
    new: impl Fn(Size, bool, &mut Rng) -> W,
) -> Result<()> {
    let name = format!("{name}/{}", size.of(["tiny", "middle", "large"]));
    let build = |informed| {
        let rng = &mut Rng::with_seed(1);
        let world = new(size, informed, rng);
        // Many small queries, or the branch predictor would learn them by heart.
        let queries: Vec<_> = (0..size.of([200, 10, 1])).map(|_| world.query(rng)).collect();
        (world, queries)
    };

    if let Some(wanted) = suite.wants(target, format!("closures/{name}/astar")) {
        let (world, queries) = build(true);
        let successors = |state: &W::State| world.successors(state);
        wanted
            .queries(&queries)
            .side("ours", |(start, goal)| {
                search_core::astar(
                    start.clone(),
                    successors,
                    |s| world.estimate(s, goal),
                    |s| s == goal,
                )
            })
            .side("pathfinding", |(start, goal)| {
                peer::astar(start, successors, |s| world.estimate(s, goal), |s| s == goal)
            })
            .compare()?;
    }
    if let Some(wanted) = suite.wants(target, format!("closures/{name}/uniform-cost")) {
        let (world, queries) = build(false);
        let successors = |state: &W::State| world.successors(state);
        wanted
            .queries(&queries)
            .side("ours", |(start, goal)| {
                search_core::uniform_cost(start.clone(), successors, |s| s == goal)
            })
            .side("pathfinding", |(start, goal)| peer::dijkstra(start, successors, |s| s == goal))
            .compare()?;
    }
    if let Some(wanted) = suite.wants(target, format!("closures/{name}/breadth-first")) {
        let (world, queries) = build(false);
        let neighbours = |state: &W::State| world.successors(state).map(|(next, _)| next);
        wanted
            .queries(&queries)
            .side("ours", |(start, goal)| {
                search_core::breadth_first(start.clone(), neighbours, |s| s == goal)
            })
            .side("pathfinding", |(start, goal)| peer::bfs(start, neighbours, |s| s == goal))
            .compare()?;
    }
    if let Some(wanted) = suite.wants(RANGE, format!("reach/{name}")) {
        let (world, queries) = build(false);
        let successors = |state: &W::State| world.successors(state);
        let as_far_as_goal = |(start, goal): (W::State, W::State)| {
            peer::dijkstra(&start, successors, |s| *s == goal).map(|(_, cost)| (start, cost))
        };
        // Each side answers with the number of states in range.
        wanted
            .queries(&Vec::from_iter(queries.into_iter().filter_map(as_far_as_goal)))
            .side("ours", |(start, within)| {
                let reach = search_core::reach(start.clone(), successors, *within).ok()?;
                let count = reach.iter().len();
                Some((reach, count))
            })
            .side("pathfinding", |(start, within)| {
                let reached = peer::dijkstra_reach(start, successors);
                Some(((), reached.take_while(|item| item.total_cost <= *within).count()))
            })
            .compare()?;
    }
    Ok(())
}
