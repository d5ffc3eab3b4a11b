//! What is loaded answers as a search from nothing does, and belongs to the map at hand.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use search_core::{IdaStar, Limits, Reason, Search, Searcher};
use search_problems::board::Nibbles;
use search_problems::cache::Cache;
use search_problems::checkers::{self, Checkers};
use search_problems::graph::{
    AnyGraph, Builder, CustomizableGraph, Direction, Graph, PrepareError,
};
use search_problems::grid::{Cell, CustomizableGrid, Grid, Moves, PreparedGrid};
use search_problems::hierarchy::Hierarchy;
use search_problems::road::{By, Network, Options, Planner};
use search_problems::tiles::{PatternDatabase, Tiles};
use tempfile::tempdir;

use crate::listing;

/// Fills the cache by `make`, and checks that a second call only reads it. Each rewritten file would
/// have a new time.
fn loaded<T>(folder: &Path, make: impl Fn(&Cache) -> T) -> T {
    let (cache, long_ago) = (Cache::new(folder), std::time::UNIX_EPOCH);
    make(&cache);
    let files = listing(folder);
    assert!(!files.is_empty());
    for file in &files {
        fs::File::options().write(true).open(file).unwrap().set_modified(long_ago).unwrap();
    }
    let result = make(&cache);
    assert_eq!(listing(folder), files);
    assert!(files.iter().all(|file| file.metadata().unwrap().modified().unwrap() == long_ago));
    result
}

/// A ring, and so many chords.
fn ring(nodes: u32, chords: u32) -> Graph<u32> {
    let (mut builder, mut rng) = (Builder::numbered(nodes), Rng::with_seed(1));
    (0..nodes).for_each(|node| builder.edge(node, (node + 1) % nodes, rng.u32(1..9)).unwrap());
    (0..chords).for_each(|_| builder.arc(rng.u32(..nodes), rng.u32(..nodes), 20).unwrap());
    builder.build()
}

#[test]
fn prepared_graphs_follow_the_content_of_their_graph() {
    let (folder, limits) = (tempdir().unwrap(), &Limits::default());
    let mut graph = ring(300, 10);
    let [first, second] = [0, 299].map(|node| graph.successors(node).next().unwrap().0);
    for round in 1..=3 {
        let copy = graph.clone();
        let hierarchy =
            loaded(folder.path(), |cache| Hierarchy::cached(&copy, cache, limits, |_| {}).unwrap());
        let mut customizable = loaded(folder.path(), |cache| {
            CustomizableGraph::cached(&graph, cache, limits, |_| {}).unwrap()
        });
        assert_eq!(listing(folder.path()).len(), 2 * round);
        let fresh = Hierarchy::new(&graph).unwrap();
        for goal in graph.nodes().step_by(7) {
            let search = || Search::new(graph.problem([0], [goal]));
            let [ours, theirs] = [&hierarchy, &fresh].map(|it| search().run(it.router()).unwrap());
            assert_eq!(ours.cost(), search().run(Searcher::uniform_cost()).unwrap().cost());
            // With A* in its place, the counts would differ.
            assert_eq!(ours.stats.expanded, theirs.stats.expanded);
            assert_eq!(ours.solution(), theirs.solution());
            assert_eq!(search().run(&customizable).unwrap().cost(), ours.cost());
        }
        if round == 1 {
            graph.set_cost(first, 900).unwrap()
        } else {
            graph.close(second)
        }
        customizable.update(&graph).unwrap();
        let search = || Search::new(graph.problem([299], [2]));
        let cost = search().run(Searcher::uniform_cost()).unwrap().cost();
        assert_eq!(search().run(&customizable).unwrap().cost(), cost);
        assert_eq!(search().run(hierarchy.router()).unwrap().cost(), cost);
    }
}

#[test]
fn a_preparation_that_was_stopped_is_not_kept() {
    let (folder, graph) = (tempdir().unwrap(), ring(300, 10));
    let prepare = |limits| Hierarchy::cached(&graph, &Cache::new(folder.path()), &limits, |_| {});
    let (tight, stopped) = (Limits::default().memory(1000), PrepareError::Stopped(Reason::Memory));
    assert_eq!(prepare(tight.clone()).unwrap_err(), stopped);
    assert!(listing(folder.path()).is_empty());
    prepare(Limits::default()).unwrap();
    assert_eq!(prepare(tight).unwrap_err(), stopped);
}

#[test]
fn prepared_grids_follow_their_cells_and_moves() {
    let (folder, limits, mut rng) = (tempdir().unwrap(), &Limits::default(), Rng::with_seed(1));
    let mut random = |side| Grid::from_fn(side, side, Moves::Eight, |_| rng.u8(..5) > 0).unwrap();
    let mut grids = vec![random(12); 5];
    let cell = Cell::new(5, 5);
    grids[0].set_wall(cell).unwrap();
    grids[1].set_free(cell).unwrap();
    grids[2].set_water(cell).unwrap();
    grids[3].set_price(cell, 3.0).unwrap();
    grids[4].set_moves(Moves::Four);
    // Too many jump points for a table: in the open, and along a corridor that winds.
    let winds = |Cell { x, y }: Cell| y % 2 == 0 || x == y / 2 % 2 * 2;
    grids.extend([random(90), Grid::from_fn(3, 2400, Moves::Four, winds).unwrap()]);
    for (count, grid) in (1..).zip(&grids) {
        let prepared = loaded(folder.path(), |cache| {
            PreparedGrid::cached(grid, cache, limits, |_| {}).unwrap()
        });
        assert_eq!(listing(folder.path()).len(), count);
        let mut cell =
            || Cell::new(rng.u16(..grid.width() as u16), rng.u16(..grid.height() as u16));
        for problem in (0..30).filter_map(|_| grid.problem([cell()], [cell()]).ok()) {
            let plain = Search::new(&problem).run(Searcher::uniform_cost()).unwrap();
            assert_eq!(Search::new(&problem).run(prepared.router()).unwrap().cost(), plain.cost());
        }
    }
}

#[test]
fn a_loaded_customizable_grid_takes_changes() {
    let (folder, limits, door) = (tempdir().unwrap(), &Limits::default(), Cell::new(6, 0));
    // Four moves get a hierarchy, and eight get landmarks.
    let cases = [(Moves::Four, &[door][..]), (Moves::Four, &[]), (Moves::Eight, &[door])];
    for (count, (moves, doors)) in (1..).zip(cases) {
        let mut grid = Grid::from_fn(12, 9, moves, |cell| cell.x != 6 || cell.y == 8).unwrap();
        let mut fresh = CustomizableGrid::new(&grid, doors).unwrap();
        let mut kept = loaded(folder.path(), |cache| {
            CustomizableGrid::cached(&grid, doors, cache, limits, |_| {}).unwrap()
        });
        assert_eq!(listing(folder.path()).len(), count);
        for _ in 0..2 {
            let search =
                || Search::new(grid.problem([Cell::new(0, 0)], [Cell::new(11, 1)]).unwrap());
            let [ours, theirs] = [&kept, &fresh].map(|it| search().run(it).unwrap());
            assert_eq!(ours.cost(), search().run(Searcher::uniform_cost()).unwrap().cost());
            assert_eq!(ours.stats.expanded, theirs.stats.expanded);
            grid.set_free(door).unwrap();
            [&mut kept, &mut fresh].into_iter().for_each(|it| it.update(&grid).unwrap());
        }
    }
}

#[test]
fn a_graph_keeps_its_names_actions_and_scale() {
    let [folder, inputs] = [(); 2].map(|()| tempdir().unwrap());
    let file = inputs.path().join("edges.csv");
    fs::write(&file, "from,to,cost,action\nhome,Zürich,0.5,fly\nZürich,work,2,walk").unwrap();
    for (direction, arcs) in [(Direction::Directed, 2), (Direction::Undirected, 4)] {
        let graph = loaded(folder.path(), |cache| AnyGraph::cached(&file, cache, direction, None));
        let Ok(AnyGraph::Exact(graph)) = graph else { panic!("tenths are exact") };
        let (arc, head, cost) = graph.successors(graph.node("home").unwrap()).next().unwrap();
        assert_eq!((&*graph.action(arc), &*graph.name(head)), ("fly", "Zürich"));
        assert_eq!((graph.unscaled(cost), graph.arc_count()), (0.5, arcs));
    }
}

#[test]
fn routes_are_those_without_a_cache() {
    let (folder, limits) = (tempdir().unwrap(), &Limits::default());
    let town = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/samples/town.osm");
    let network = loaded(folder.path(), |cache| Network::cached(town, cache, usize::MAX).unwrap());
    let fresh = Network::load(town).unwrap();
    assert_eq!(format!("{network:?}"), format!("{fresh:?}"));
    for by in [By::Time, By::Distance] {
        let options = Options { by, ..Options::default() };
        let plain = Planner::new(&fresh, options);
        for is_prepared in [false, true] {
            let planner = loaded(folder.path(), |cache| {
                let mut planner = Planner::cached(&network, cache, options, usize::MAX).unwrap();
                is_prepared.then(|| planner.prepare_cached(cache, limits, |_| {}).unwrap());
                planner
            });
            for (&from, &to) in network.junctions().iter().zip(network.junctions().iter().rev()) {
                let [ours, theirs] = [&planner, &plain]
                    .map(|it| it.router().solve(&it.trip(from, to).unwrap(), limits).unwrap());
                assert_eq!((ours.cost(), ours.is_optimal()), (theirs.cost(), theirs.is_optimal()));
            }
        }
    }
}

#[test]
fn tables_of_puzzles_follow_their_shape_and_goal() {
    let (folder, limits) = (tempdir().unwrap(), &Limits::default());
    let start = "8 6 7 / 2 5 4 / 3 _ 1".parse().unwrap();
    for (goal, size) in
        [("1 2 3/4 5 6/7 8 _", 4), ("1 2 3/4 5 6/7 8 _", 3), ("_ 1 2/3 4 5/6 7 8", 4)]
    {
        let tiles = Tiles::<Nibbles>::with_goal(&start, &goal.parse().unwrap()).unwrap();
        let kept = loaded(folder.path(), |cache| {
            PatternDatabase::cached(&tiles, cache, size, 1, limits, |_| {}).unwrap()
        });
        let built = PatternDatabase::build(&tiles, size, 1, limits, |_| {}).unwrap();
        let [ours, theirs] =
            [kept, built].map(|it| Search::new(&tiles).heuristic(it).run(IdaStar::new()).unwrap());
        assert_eq!((ours.cost(), ours.stats.expanded), (theirs.cost(), theirs.stats.expanded));
        assert!(ours.is_optimal());
    }
    assert_eq!(listing(folder.path()).len(), 3);

    let folder = tempdir().unwrap();
    let checkers =
        Checkers::<Nibbles>::new(&"16,3,2,13/5,10,11,8/9,6,7,12/4,15,14,1".parse().unwrap())
            .unwrap();
    let prove = |tables| Search::new(&checkers).run(checkers.optimal(&tables)).unwrap().cost();
    let kept =
        loaded(folder.path(), |cache| prove(checkers::Tables::default().cache(cache.clone())));
    assert_eq!(kept, prove(checkers::Tables::default()));
}
