use fastrand::Rng;
use search_core::{Fixed, Search, Searcher};
use search_problems::board::Nibbles;
use search_problems::checkers::{Checkers, Tables};

use crate::oracle::*;

#[test]
fn projections_lead_astar_to_the_fewest_swaps() {
    let (mut rng, tables) = (Rng::with_seed(11), Tables::default());
    for shape in [(3, 2), (2, 4), (3, 3), (4, 3)].repeat(4) {
        let (start, goal) = (shuffled(&mut rng, shape), shuffled(&mut rng, shape));
        let checkers = Checkers::<Nibbles>::with_goal(&start, &goal).unwrap();
        let checkers = checkers.arc_cost(Fixed::from_billionths(rng.u64(1..3_000_000_000)));
        let search = || Search::new(&checkers);
        let plain = search().heuristic(checkers.fewest_swaps()).run(Searcher::astar()).unwrap();
        let guided = search().heuristic(checkers.projections(&tables)).run(Searcher::astar());
        assert_eq!(guided.unwrap().cost(), plain.cost());
        let proven = search().run(checkers.optimal(&tables)).unwrap();
        assert_eq!((proven.cost(), proven.lower_bound), (plain.cost(), plain.cost()));
    }
}
