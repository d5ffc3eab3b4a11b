//! Pathfinding in a game: a movement range, a flow field, a unit that plans over several frames while
//! a door opens, and 200 units that keep clear of each other.

use std::collections::HashSet;

use search_core::problem::Reversed;
use search_core::{Cost, Fixed, Limits, Replanner, Search, Searcher, Status};
use search_problems::grid::{Cell, Grid, Moves, Reservations, Track};

type Result = std::result::Result<(), Box<dyn std::error::Error>>;

/// `~` is swamp, `#` a wall and `+` a shut door.
const ROWS: [&str; 5] =
    ["......#.....", "..~~..+.....", "..~~..#.###.", "......#...#.", "..........#."];

fn cells() -> impl Iterator<Item = (Cell, char)> {
    let row = |(y, row): (u16, &'static str)| (0..).map(move |x| Cell::new(x, y)).zip(row.chars());
    (0..).zip(ROWS).flat_map(row)
}

fn print(title: &str, mark: impl Fn(Cell) -> Option<char>) {
    let marks = Vec::from_iter(cells().map(|(cell, ground)| mark(cell).unwrap_or(ground)));
    println!("{title}");
    marks.chunks(ROWS[0].len()).for_each(|row| println!("  {}", String::from_iter(row)));
}

fn one_unit() -> Result {
    let mut grid = Grid::new(ROWS[0].len(), ROWS.len(), Moves::Four)?;
    for (cell, ground) in cells() {
        match ground {
            '.' => {}
            '~' => grid.set_price(cell, 4.0)?,
            _ => grid.set_wall(cell)?,
        }
    }
    let (at, goal) = (Cell::new(0, 1), Cell::new(11, 1));

    let range = Search::new(grid.problem([at], [])?).reach(Fixed::from_f64(6.0))?;
    print("What 6 movement points reach:", |cell| {
        char::from_digit(range.cost_to(&cell)?.to_f64() as u32, 10)
    });

    // One search back from the goal serves every unit.
    let field = Search::new(Reversed::new(grid.problem([], [goal])?)).reach(Cost::INFINITY)?;
    print("The way to the goal from everywhere:", |cell| {
        field.parent(&cell).map(|next| match next {
            _ if next.x < cell.x => '←',
            _ if next.x > cell.x => '→',
            _ if next.y < cell.y => '↑',
            _ => '↓',
        })
    });

    // It borrows nothing, so it can be a component, and the grid can change between frames.
    let mut replanner = Replanner::new();
    for frame in 1.. {
        if frame == 3 {
            grid.set_free(Cell::new(6, 1))?;
        }
        let problem = grid.problem([at], [goal])?;
        let search = Search::new(&problem).heuristic(problem.heuristic());
        match search.limits(Limits::default().expansions(10)).run(&mut replanner)?.status {
            Status::Stopped(_) => continue,
            Status::NoSolution => println!("The goal cannot be reached."),
            Status::Solved(path) => print(
                &format!(
                    "The door opens in frame 3. Frame {frame} has a path of cost {}:",
                    path.cost
                ),
                |cell| path.states.contains(&cell).then_some('*'),
            ),
        }
        break;
    }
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
