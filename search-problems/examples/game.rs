//! Pathfinding in a game: one call for each kind of unit, a plan over several frames while a door
//! opens, and 200 units that keep clear of each other.

use std::collections::HashSet;

use search_core::{Limits, Replanner, Search, Searcher, Status};
use search_problems::grid::{Cell, FewestTurns, Grid, Moves, Reservations, Track, turning_points};

type Result = std::result::Result<(), Box<dyn std::error::Error>>;

fn one_unit() -> Result {
    // A wall with a narrow gap, a wide one and a shut door.
    let is_free = |Cell { x, y }| x != 6 || [3, 6, 7].contains(&y);
    let (mut grid, door) = (Grid::from_fn(12, 8, Moves::Eight, is_free)?, Cell::new(6, 0));
    let (at, goal) = (Cell::new(0, 0), Cell::new(10, 0));

    let scout = grid.any_angle_path(at, goal)?.ok_or("no way")?;
    println!("A scout runs straight: {:?}", scout.states);
    let tank = grid.for_size(2)?;
    let outcome = Search::new(tank.problem([at], [goal])?).run(FewestTurns)?;
    let turns = turning_points(outcome.solution().ok_or("no way")?);
    println!("A tank of 2×2 needs the wide gap: {:?}", turns.states);
    let clicked = tank.nearest_free(door).ok_or("no room")?;
    println!("A click on the door sends it to {clicked:?}.");

    grid.set_price(Cell::new(5, 3), 9.0)?;
    let field = grid.flow_field([goal])?;
    let way = Vec::from_iter(std::iter::successors(Some(at), |&cell| field.next(cell)));
    println!("A crowd follows one flow field, round the swamp: {way:?}");

    // It borrows nothing, so it can be a component, and the grid can change between frames.
    let mut replanner = Replanner::new();
    for frame in 1.. {
        if frame == 3 {
            grid.set_free(door)?;
        }
        let problem = grid.problem([at], [goal])?;
        let search = Search::new(&problem).heuristic(problem.heuristic());
        match search.limits(Limits::default().expansions(10)).run(&mut replanner)?.status {
            Status::Stopped(_) => continue,
            Status::NoSolution => println!("The goal cannot be reached."),
            Status::Solved(path) => {
                println!("The door opens in frame 3. Frame {frame} has a path of {}.", path.cost);
            }
        }
        break;
    }
    println!("The goal is now in sight: {}.", grid.line_of_sight(at, goal)?);
    Ok(())
}

/// Plans units one after another. They never collide, but one may find no way although a joint plan
/// exists, as when two must pass in a corridor. It then stays where it is.
fn many_units() -> Result {
    let grid = Grid::from_fn(40, 40, Moves::Eight, |Cell { x, y }| x != 20 || y % 8 < 2)?;
    let start = |unit: u16| Cell::new(unit / 20 * 2 + unit / 100 * 20, unit % 20 * 2);
    let goal = |unit: u16| Cell::new(39 - start(unit).x, 39 - start(unit).y);

    // A unit without a plan holds its cell, so that none is planned through it.
    let (mut table, mut searcher) = (Reservations::default(), Searcher::astar());
    let standing = |unit| Track { first_tick: 0, cells: vec![start(unit)] };
    let ids = Vec::from_iter((0..200).map(|unit| table.reserve(standing(unit))));
    let mut tracks = Vec::new();
    for (unit, id) in (0..).zip(ids) {
        table.release(id);
        let problem = grid.safe_intervals([start(unit)], [goal(unit)], &table, 0)?;
        let outcome = Search::new(&problem).heuristic(problem.heuristic()).run(&mut searcher)?;
        let track = outcome.solution().map_or(standing(unit), |path| problem.track(path));
        table.reserve(track.clone());
        tracks.push(track);
    }

    let ticks = tracks.iter().map(|track| track.cells.len() as u32 - 1).max().unwrap_or(0);
    let taken = |tick| HashSet::<_>::from_iter(tracks.iter().map(|track| track.at(tick))).len();
    let collisions: usize = (0..=ticks).map(|tick| tracks.len() - taken(tick)).sum();
    let arrived = (0..).zip(&tracks).filter(|&(unit, it)| it.at(ticks) == Some(goal(unit))).count();
    println!(
        "{arrived} of 200 units cross five gates in {ticks} ticks, with {collisions} collisions."
    );
    println!("Planning units in turn can fail where a joint plan exists.");
    Ok(())
}

fn main() -> Result {
    one_unit()?;
    many_units()
}
