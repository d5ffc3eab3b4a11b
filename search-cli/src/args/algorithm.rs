//! The names that `-a` takes.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use search_problems::draw::{Algorithm, Ranking};

/// Jump point search.
pub const JPS: Algorithm = Algorithm::new("jps", "jump point", Ranking::F);
/// A query of the contraction hierarchy that `--prepare` builds.
pub const CH: Algorithm = Algorithm::new("ch", "contraction hierarchy", Ranking::G);
/// One A* or uniform-cost search on many workers.
pub const HDA: Algorithm = Algorithm::new("hda", "hash-distributed A*", Ranking::F);

/// Each with its other names and its help.
pub const ALGORITHMS: [(Algorithm, &[&str], &str); 14] = [
    (Algorithm::BFS, &[], "Breadth-first: first in, first out"),
    (Algorithm::DFS, &[], "Depth-first: the first action's child first"),
    (Algorithm::DLS, &[], "Depth-limited: depth-first, as far as --max-depth"),
    (Algorithm::IDS, &["iddfs"], "Iterative deepening: the fewest actions, in little memory"),
    (Algorithm::UCS, &["dijkstra"], "Uniform-cost: lowest g"),
    (Algorithm::GREEDY, &[], "Greedy best-first: lowest h"),
    (Algorithm::ASTAR, &["a*"], "A*: lowest g + h"),
    (Algorithm::IDA, &["ida*", "idastar"], "IDA*: depth-first under a rising bound on g + h"),
    (Algorithm::RBFS, &[], "Recursive best-first: A*'s order, holding one path and its siblings"),
    (
        Algorithm::SMA,
        &["sma*", "smastar"],
        "SMA*: A* within --max-nodes, forgetting the worst leaves",
    ),
    (Algorithm::BIDIRECTIONAL, &[], "From the start and the goal at once"),
    (Algorithm::BEAM, &[], "Layer by layer, keeping the best --beam-width nodes"),
    (Algorithm::ANYTIME, &[], "Better and better solutions, until a limit or a proof"),
    (JPS, &[], "Jump point search: A* that leaps across a grid with 8 moves"),
];

/// Whether it takes nodes in the order of their arrival, so that only siblings can tie.
pub fn takes_by_arrival(algorithm: Algorithm) -> bool {
    algorithm.ranking == Ranking::None || algorithm == Algorithm::IDA
}

pub fn parser() -> impl TypedValueParser<Value = Algorithm> {
    let values = ALGORITHMS
        .map(|(it, aliases, help)| PossibleValue::new(it.name).aliases(aliases).help(help));
    PossibleValuesParser::new(values.clone()).map(move |name| {
        let position = values.iter().position(|value| value.matches(&name, true));
        ALGORITHMS[position.expect("the name is a possible value")].0
    })
}
