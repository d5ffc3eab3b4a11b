//! Searches whose results or state outlive their problem.

use search_core::{Limits, Reason, Search, Searcher, Status};

use crate::common::graph::Graph;
use crate::common::oracle::Oracle;
use crate::common::random::{self, Shape};

fn graphs() -> impl Iterator<Item = (u64, Graph<u64>)> {
    let shape = Shape { states: 40, most_successors: 4, is_acyclic: false };
    (0..400)
        .map(move |seed| (seed, Graph { is_indexed: seed % 2 == 0, ..random::graph(seed, shape) }))
}

#[test]
fn a_reach_holds_exactly_the_states_within_its_cost() {
    for (seed, graph) in graphs() {
        let oracle = Oracle::new(&graph);
        let within = oracle.costs[seed as usize % 40].unwrap_or(u64::MAX);
        let reach = Search::new(&graph).reach(within).unwrap();
        assert!(reach.stopped.is_none() && reach.iter().map(|(_, cost)| cost).is_sorted());
        let expected: Vec<_> =
            oracle.costs.iter().map(|cost| cost.filter(|&cost| cost <= within)).collect();
        assert_eq!(reach.iter().len(), expected.iter().flatten().count());
        for (state, &cost) in expected.iter().enumerate() {
            let path = reach.path_to(&state);
            assert_eq!((reach.cost_to(&state), path.as_ref().map(|path| path.cost)), (cost, cost));
            path.iter().for_each(|path| oracle.replay(path));
            assert_eq!(
                reach.parent(&state),
                path.as_ref().and_then(|path| path.states.iter().nth_back(1))
            );
        }
    }
}

#[test]
fn a_reach_that_meets_a_limit_says_so_and_has_only_final_costs() {
    for (_, graph) in graphs() {
        let oracle = Oracle::new(&graph);
        let limits = Limits::default;
        for (limits, reason) in
            [(limits().expansions(5), Reason::Expansions), (limits().depth(2), Reason::Depth)]
        {
            let reach = Search::new(&graph).limits(limits).reach(u64::MAX).unwrap();
            assert!(reach.iter().all(|(&state, cost)| oracle.costs[state] == Some(cost)));
            let is_whole = reach.iter().len() == oracle.costs.iter().flatten().count();
            assert!(reach.stopped.map_or(is_whole, |stopped| stopped == reason));
        }
    }
}

#[test]
fn a_search_that_is_resumed_each_frame_ends_as_one_that_ran_through() {
    let mut searcher = Searcher::astar();
    for (_, graph) in graphs() {
        let whole = graph.search().run(Searcher::astar()).unwrap();
        let mut expanded = 0;
        let last = loop {
            let frame = graph.search().limits(Limits::default().expansions(2));
            let outcome = frame.run(searcher.resumed()).unwrap();
            expanded += outcome.stats.expanded;
            if outcome.status != Status::Stopped(Reason::Expansions) {
                break outcome;
            }
        };
        assert_eq!(
            (last.status, last.lower_bound, expanded),
            (whole.status, whole.lower_bound, whole.stats.expanded)
        );
    }
}

#[test]
fn an_abandoned_search_is_not_resumed() {
    let (long, short, mut searcher) = (Graph::chain(9, 1), Graph::chain(2, 5), Searcher::astar());
    let stopped = long.search().limits(Limits::default().expansions(4)).run(searcher.resumed());
    assert_eq!(stopped.unwrap().status, Status::Stopped(Reason::Expansions));
    searcher.abandon();
    assert_eq!(short.search().run(searcher.resumed()).unwrap().cost(), Some(10));
}
