//! The equivalents that the manual gives for pathfinding's functions agree with them.

use pathfinding::prelude::{astar_bag, dijkstra_all, dijkstra_bidirectional, idastar, yen};
use search_core::{Bidirectional, IdaStar, Search, from_fn, reach};

#[test]
fn each_gives_the_answer_of_its_peer() -> anyhow::Result<()> {
    // Twelve places on a ring. A step costs 2, and a jump over one place 3.
    let steps =
        |&n: &u32| [(1, 2), (11, 2), (2, 3), (10, 3)].map(|(by, cost)| ((n + by) % 12, cost));
    let is_goal = |&n: &u32| n == 5;
    let estimate = |&n: &u32| u32::from(n != 5);
    let ring = from_fn([0], steps, is_goal).reversible([5], steps);
    let search = || Search::new(&ring).admissible(estimate);

    let (_, cost) = idastar(&0, steps, estimate, is_goal).unwrap();
    assert_eq!(search().run(IdaStar::new())?.cost(), Some(cost));

    let (_, cost) = dijkstra_bidirectional(&0, &5, steps, steps).unwrap();
    assert_eq!(Search::new(&ring).run(Bidirectional::uniform_cost())?.cost(), Some(cost));

    let (parent, cost) = dijkstra_all(&0, steps)[&4];
    let all = reach(0, steps, u32::MAX)?;
    assert_eq!((all.parent(&4), all.cost_to(&4)), (Some(&parent), Some(cost)));

    let (bag, _) = astar_bag(&0, steps, estimate, is_goal).unwrap();
    assert_eq!(search().optimal_solutions().collect::<Result<Vec<_>, _>>()?.len(), bag.count());

    for ((_, cost), path) in yen(&0, steps, is_goal, 6).into_iter().zip(search().cheapest_paths()) {
        assert_eq!(path?.cost, cost);
    }
    Ok(())
}
