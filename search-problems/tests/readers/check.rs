//! What every reader owes to any input at all. The fuzz target shares this file.

use std::fmt::Debug;

use search_core::travel::Traveller;
use search_core::{Cost, Limits, Search, Searcher, Status};
use search_problems::board::{self, Board, with_packing};
use search_problems::checkers::Checkers;
use search_problems::graph::{
    AnyGraph, ArcChange, Builder, ChangingGraph, CoordinateFile, Direction, Estimates, Graph,
    StraightLine,
};
use search_problems::grid::{self, Cell, ChangingScenario, Legend, Map, ScenarioCommand};
use search_problems::input::{InputError, numbered_lines};
use search_problems::road::{self, LoadError, Network, Options, Place, Planner};
use search_problems::rush_hour::{self, RushHour};
use search_problems::tiles::Tiles;

/// Gives the rest of `input` to the reader that its first byte picks. Says whether it was read.
pub fn check(input: &[u8]) -> bool {
    let Some((&reader, bytes)) = input.split_first() else { return false };
    let text = &*String::from_utf8_lossy(bytes);
    let read = match reader {
        b'G' => graph(text, None),
        b'H' => graph(text, Some("tail,head,km")),
        b'E' => estimates(text),
        b'C' => coordinates(text, numbered_ring()),
        b'D' => coordinates(text, ring().1),
        b'Q' => batch(text, |text| ring().1.parse_queries(text), |query| assert!(query.to < 4)),
        b'M' => map(text, &Legend { terrain: vec![('~', 2.5), ('é', 0.5)], ..Legend::default() }),
        b'L' => {
            map(text, &Legend { walls: Some("%".into()), starts: vec!['P'], ..Legend::default() })
        }
        b'N' => map(
            text,
            &Legend { walls: Some("-1".into()), digits_are_prices: true, ..Legend::default() },
        ),
        b'F' => parse(text, Board::parse_file).map(|it| board(&it)),
        b'J' => parse(text, rush_hour::Board::parse_file).map(|it| jam(&it)),
        b'W' => walks(text),
        b'B' => batch(text, board::parse_queries, |query| board(&query.board)),
        b'R' => batch(text, rush_hour::parse_queries, |query| jam(&query.board)),
        b'T' => batch(text, |text| road::parse_queries(text, |a, b| Ok([a, b])), places),
        b'Y' => cell_changes(text),
        b'Z' => arc_changes(text),
        b'O' => tracks(text),
        b'S' => changing_map(text, PATCHES),
        b'K' => changing_map(SCENARIO, text),
        b'I' => parse(text, |text| ring().1.parse_nodes(text))
            .map(|nodes| assert!(nodes.iter().all(|&node| node < 4))),
        b'U' => cells(text),
        b'V' => traffic(text),
        b'A' => parse(text, |text| road::parse_places(text, Ok))
            .map(|all| all.iter().for_each(|&it| places(&[it; 2]))),
        b'X' => roads(bytes),
        b'P' => roads(&pbf_file(bytes)),
        _ => None,
    };
    read.is_some()
}

/// Parses in memory that is proportional to the text, and checks any error.
fn parse<T>(text: &str, parse: impl FnOnce(&str) -> Result<T, InputError>) -> Option<T> {
    let mut result = None;
    let used = allocation_counter::measure(|| result = Some(parse(text))).bytes_max as usize;
    // DIMACS and Matrix Market may declare a few million nodes that no arc touches.
    let isolated = if (text.contains("sp") || text.contains('%')) && matches!(result, Some(Ok(_))) {
        20 << 20
    } else {
        0
    };
    assert!(used <= (64 << 10) + 200 * text.len() + isolated, "{used} bytes were used");
    result?.inspect_err(|error| check_error(text, error)).ok()
}

fn check_error(text: &str, InputError { line, cause, .. }: &InputError) {
    assert!(line.is_none_or(|line| numbered_lines(text).any(|(number, _)| number == line)));
    assert!(cause.chars().count() < 3000 && !cause.contains(char::is_control), "{cause:?}");
}

fn batch<Q>(
    text: &str,
    parse_queries: impl FnOnce(&str) -> Result<Vec<Result<Q, InputError>>, InputError>,
    check_query: impl Fn(&Q),
) -> Option<()> {
    let queries = parse(text, parse_queries)?;
    for query in &queries {
        match query {
            Ok(query) => check_query(query),
            Err(error) if error.line.is_some() => check_error(text, error),
            Err(error) => panic!("no line is named: {error}"),
        }
    }
    queries.iter().any(Result::is_ok).then_some(())
}

fn short() -> Limits {
    Limits::default().expansions(20)
}

fn graph(text: &str, columns: Option<&str>) -> Option<()> {
    fn search<C: Cost>(graph: &Graph<C>) {
        for node in graph.nodes().take(50) {
            assert_eq!(graph.node(&graph.name(node)), Ok(node));
        }
        if (1..1000).contains(&graph.node_count()) {
            let outcome = Search::new(graph.problem([0], [])).run(Searcher::uniform_cost());
            assert_eq!(outcome.unwrap().status, Status::NoSolution);
        }
    }
    let columns = columns.map(|names| names.parse().unwrap());
    match parse(text, |text| AnyGraph::parse_with(text, Direction::Undirected, columns.as_ref()))? {
        AnyGraph::Exact(graph) => search(&graph),
        AnyGraph::Float(graph) => search(&graph),
    }
    Some(())
}

/// Four nodes in a ring, where the cheapest way from the first to the last costs 6.
fn ring() -> (AnyGraph, Graph<u64>) {
    let file = AnyGraph::parse("a,1,1\n1,#c,2\n\"#c\",d é,3\nd é,a,7", Direction::Undirected);
    let Ok(AnyGraph::Exact(graph)) = file else { panic!() };
    (AnyGraph::Exact(graph.clone()), graph)
}

fn numbered_ring() -> Graph<u64> {
    let mut builder = Builder::numbered(4);
    ring().1.arcs().for_each(|(tail, head, cost)| builder.arc(tail, head, cost).unwrap());
    builder.build()
}

fn estimates(text: &str) -> Option<()> {
    fn search<C: Cost>(graph: &Graph<C>, values: &[f64]) {
        let (estimates, problem) = (Estimates::unscaled(graph, values), graph.problem([0], [3]));
        let heuristic = estimates.checked(&problem);
        let outcome = Search::new(problem).heuristic(heuristic).run(Searcher::astar()).unwrap();
        let cost = graph.unscaled(outcome.cost().unwrap());
        assert!(cost == 6.0 || (cost == 7.0 && !outcome.is_optimal()));
    }
    let mut file = ring().0;
    let values = parse(text, |text| file.parse_estimates(text))?;
    match file {
        AnyGraph::Exact(graph) => search(&graph, &values),
        AnyGraph::Float(graph) => search(&graph, &values),
    }
    Some(())
}

fn coordinates(text: &str, graph: Graph<u64>) -> Option<()> {
    let line = parse(text, |text| {
        StraightLine::new(&graph, &CoordinateFile::parse(text)?.for_graph(&graph)?)
    })?;
    let search = Search::new(graph.problem([0], [3])).heuristic(line.towards([3]));
    assert_eq!(search.run(Searcher::astar()).unwrap().cost(), Some(6));
    Some(())
}

fn map(text: &str, legend: &Legend) -> Option<()> {
    let Map { grid, mut starts, goals, .. } = parse(text, |text| Map::parse_with(text, legend))?;
    starts.extend(Some(Cell::new(0, 0)).filter(|&corner| grid.is_free(corner)));
    if !starts.is_empty() && !goals.is_empty() {
        let problem = grid.problem(starts, goals).unwrap();
        let guided = Search::new(&problem).heuristic(problem.heuristic()).run(Searcher::astar());
        let blind = Search::new(&problem).run(Searcher::uniform_cost());
        assert_eq!(guided.unwrap().cost(), blind.unwrap().cost());
    }
    Some(())
}

fn walks(text: &str) -> Option<()> {
    let map = Map::parse("....\n.##.\n....").unwrap();
    let parse = |text: &str| grid::parse_queries(text, &map);
    batch(text, parse, |query| assert!(map.grid.problem([query.start], [query.goal]).is_ok()))
}

fn cells(text: &str) -> Option<()> {
    let map = Map::parse("....\n.##.\n....").unwrap();
    let cells = parse(text, |text| map.parse_cells(text))?;
    assert!(cells.iter().all(|&cell| map.grid.is_free(cell)));
    Some(())
}

const SCENARIO: &str = include_str!("seeds/scenario-changing").split_at(1).1;
const PATCHES: &str = include_str!("seeds/patches").split_at(1).1;

fn changing_map(text: &str, patches: &str) -> Option<()> {
    // The open map is not in proportion to the text, but has a limit of its own.
    let scenario = ChangingScenario::parse(text).inspect_err(|it| check_error(text, it)).ok()?;
    let patches = parse(patches, ChangingScenario::parse_patches)?;
    scenario.check_patches(&patches).inspect_err(|it| check_error(text, it)).ok()?;
    let mut grid = scenario.map.grid.clone();
    for (position, command) in scenario.commands.iter().enumerate() {
        scenario.paste(position..position + 1, &patches, &mut grid).unwrap();
        match command {
            Ok(ScenarioCommand::Query(query)) => {
                assert!(
                    scenario.map.grid.is_free(query.start) && scenario.map.grid.is_free(query.goal)
                );
                let Ok(problem) = grid.problem([query.start], [query.goal]) else { continue };
                assert!(Search::new(problem).limits(short()).run(Searcher::uniform_cost()).is_ok());
            }
            Ok(ScenarioCommand::Paste { .. }) => {}
            Err(error) if error.line.is_some() => check_error(text, error),
            Err(error) => panic!("no line is named: {error}"),
        }
    }
    Some(())
}

fn cell_changes(text: &str) -> Option<()> {
    let mut map = Map::parse("S...\n.##.\n...G").unwrap();
    let changes = parse(text, |text| map.parse_changes(text))?;
    let mut world = grid::ChangingGrid::new(map.grid, map.starts, map.goals, changes).unwrap();
    assert!(Traveller::new().walk(&mut world).unwrap().are_plans_optimal);
    Some(())
}

fn arc_changes(text: &str) -> Option<()> {
    fn walk<C: Cost>(graph: Graph<C>, changes: Vec<ArcChange>) {
        let mut world = ChangingGraph::new(graph, [0], [3], changes).unwrap().guided(|_| 5.0);
        assert!(Traveller::new().walk(&mut world).unwrap().are_plans_optimal);
    }
    let mut file = ring().0;
    let changes = parse(text, |text| file.parse_changes(text, Direction::Undirected))?;
    match file {
        AnyGraph::Exact(graph) => walk(graph, changes),
        AnyGraph::Float(graph) => walk(graph, changes),
    }
    Some(())
}

fn tracks(text: &str) -> Option<()> {
    let map = Map::parse("S...\n.##.\n...G").unwrap();
    let table = parse(text, |text| map.parse_tracks(text))?.into_iter().collect();
    let problem = map.grid.safe_intervals(map.starts, map.goals, &table, 0).unwrap();
    assert!(Search::new(problem).run(Searcher::uniform_cost()).is_ok());
    Some(())
}

fn board(board: &Board) {
    reads_back(&format!("{board:#}"), board);
    with_packing!(board, P => {
        if let Ok(tiles) = Tiles::<P>::new(board) {
            let search = Search::new(&tiles).heuristic(tiles.manhattan()).limits(short());
            assert!(search.run(Searcher::astar()).is_ok());
        }
        if let Ok(checkers) = Checkers::<P>::new(board) {
            let search = Search::new(&checkers).heuristic(checkers.manhattan()).limits(short());
            assert!(search.run(Searcher::astar()).is_ok());
        }
    });
}

fn jam(board: &rush_hour::Board) {
    reads_back(&board.to_string(), board);
    let jam = RushHour::new(board);
    let search = Search::new(&jam).heuristic(jam.blockers()).limits(short());
    assert!(search.run(Searcher::astar()).is_ok());
}

fn places(places: &[Place; 2]) {
    places.iter().for_each(|place| reads_back(&place.to_string(), place));
}

fn traffic(text: &str) -> Option<()> {
    let speeds = parse(text, road::parse_traffic)?;
    assert!(
        speeds.iter().all(|it| it.km_per_hour.is_some_and(|speed| (0.0..=500.0).contains(&speed)))
    );
    Some(())
}

fn reads_back<T: std::str::FromStr<Err = InputError> + PartialEq + Debug>(text: &str, value: &T) {
    assert_eq!(text.parse().as_ref(), Ok(value));
}

fn roads(bytes: &[u8]) -> Option<()> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let mut network = None;
    let most = (40 << 20) + 200 * bytes.len();
    let used = allocation_counter::measure(|| network = Some(Network::load_within(&file, most)));
    assert!(used.bytes_max as usize <= most, "{} bytes were used", used.bytes_max);
    let text = String::from_utf8_lossy(bytes) + "\n";
    if let Some(Err(LoadError::Input(error))) = &network {
        check_error(&text, error);
    }
    let network = network?.ok()?;

    let planner = Planner::new(&network, Options::default());
    let (first, last) = (network.junctions().first()?, network.junctions().last()?);
    let trip = planner.trip(*first, *last).ok()?;
    let routed = planner.router().solve(&trip, &Limits::default()).unwrap();
    assert_eq!(routed.cost(), Search::new(&trip).run(Searcher::uniform_cost()).unwrap().cost());
    Some(())
}

/// A PBF file of one block, which is not compressed, so that no checksum turns changes away.
fn pbf_file(block: &[u8]) -> Vec<u8> {
    let varint = |length: usize| [length as u8 | 128, (length >> 7) as u8];
    let blob = |kind: &[u8], content: &[u8]| {
        let blob = [&[10][..], &varint(content.len()), content].concat();
        let header = [&[10, kind.len() as u8], kind, &[24], &varint(blob.len())].concat();
        [&(header.len() as u32).to_be_bytes()[..], &header, &blob].concat()
    };
    [blob(b"OSMHeader", b"\x22\x0aDenseNodes"), blob(b"OSMData", block)].concat()
}
