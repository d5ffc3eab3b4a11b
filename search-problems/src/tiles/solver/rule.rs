//! A solution for a board of any size, tile by tile.
//!
//! The rows are finished from the top, and the last two from the left. Each stage is a small greedy
//! search in which only the blank and the stage's own tiles are told apart.

use search_core::{
    Budget, Limits, Outcome, Path, PathOf, Problem, Reason, Search, Searcher, Stats, Status,
};

use crate::board::Packing;
use crate::tiles::{Direction, Slide, Tiles, find};

/// What a move takes beside its state, while the path is made.
const BYTES_PER_MOVE: usize = size_of::<(Direction, Slide, [u16; 2])>();

/// Bringing up to three tiles home without disturbing those that are.
struct Stage<'a> {
    width: usize,
    is_finished: &'a [bool],
    homes: &'a [usize],
    start: Cells,
}

/// The cells of the blank and then of a stage's tiles.
type Cells = [usize; 4];

impl Stage<'_> {
    fn distance(&self, a: usize, b: usize) -> u32 {
        ((a / self.width).abs_diff(b / self.width) + (a % self.width).abs_diff(b % self.width))
            as u32
    }

    /// A tile's step takes up to five of the blank, which must first come to it.
    fn estimate(&self, cells: &Cells) -> u32 {
        let away = cells[1..].iter().zip(self.homes).filter(|(cell, home)| cell != home);
        let steps: u32 = away.clone().map(|(&cell, &home)| self.distance(cell, home)).sum();
        5 * steps + away.map(|(&cell, _)| self.distance(cells[0], cell)).min().unwrap_or(0)
    }
}

impl Problem for Stage<'_> {
    type State = Cells;
    type Action = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Cells> {
        [self.start]
    }

    fn successors(&self, cells: &Cells, mut visit: impl FnMut(Direction, Cells, u32)) {
        for direction in Direction::ALL {
            let to = direction.neighbour(cells[0], self.width, self.is_finished.len());
            if let Some(to) = to.filter(|&to| !self.is_finished[to]) {
                let mut next = cells.map(|cell| if cell == to { cells[0] } else { cell });
                next[0] = to;
                visit(direction, next, 1);
            }
        }
    }

    fn is_goal(&self, cells: &Cells) -> bool {
        cells[1..].starts_with(self.homes)
    }
}

/// The cells that each stage fills. The last of a line cannot be filled without the one before.
fn stages(width: usize, height: usize) -> Vec<Vec<usize>> {
    let mut stages = Vec::new();
    for first in (0..height - 2).map(|row| row * width) {
        stages.extend((first..first + width - 2).map(|cell| vec![cell]));
        stages.push(vec![first + width - 2, first + width - 1]);
    }
    let (first, corner) = ((height - 2) * width, (height - 1) * width - 2);
    stages.extend((first..corner).map(|cell| vec![cell, cell + width]));
    stages.push(vec![corner, corner + 1, corner + width]);
    stages
}

/// Solves a solvable board of at least two rows and columns. `limits` gives what is left of them
/// after so many expansions.
pub(super) fn solve<P: Packing>(
    tiles: &Tiles<P>,
    limits: impl Fn(u64) -> Limits,
) -> Outcome<P, Slide, u32> {
    let mut stats = Stats::default();
    let path =
        directions(tiles, &limits, &mut stats).and_then(|ways| follow(tiles, &ways, &limits(0)));
    let status = path.map_or_else(Status::Stopped, Status::Solved);
    Outcome { status, lower_bound: None, partial: None, stats }
}

fn directions<P: Packing>(
    tiles: &Tiles<P>,
    limits: impl Fn(u64) -> Limits,
    stats: &mut Stats,
) -> Result<Vec<Direction>, Reason> {
    let (width, height) = (tiles.goal().width(), tiles.goal().height());
    // The stages leave the blank last, so they aim for the goal with its blank moved there.
    let mut to_corner = vec![Direction::Down; height - 1 - tiles.blank / width];
    to_corner.extend(vec![Direction::Right; width - 1 - tiles.blank % width]);
    let mut target = Vec::from_iter(0..width * height);
    let slide = |pieces: &mut [usize], blank: &mut usize, direction| {
        let to = tiles.beside(*blank, direction);
        pieces.swap(std::mem::replace(blank, to), to);
    };
    let mut blank = tiles.blank;
    to_corner.iter().for_each(|&direction| slide(&mut target, &mut blank, direction));
    let mut pieces = tiles.task.pieces();
    blank = find(tiles.start(), tiles.blank);
    let (mut is_finished, mut moves) = (vec![false; target.len()], Vec::new());
    let mut searcher = Searcher::greedy();
    for homes in stages(width, height) {
        let mut start = [blank, usize::MAX, usize::MAX, usize::MAX];
        for (cell, &home) in start[1..].iter_mut().zip(&homes) {
            *cell = pieces.iter().position(|&piece| piece == target[home]).expect("a permutation");
        }
        let stage = Stage { width, is_finished: &is_finished, homes: &homes, start };
        let search = Search::new(&stage).heuristic(|cells: &Cells| stage.estimate(cells));
        let outcome = search.limits(limits(stats.expanded)).run(&mut searcher);
        let outcome = outcome.expect(super::NO_ERROR);
        *stats += outcome.stats;
        let actions = match outcome.status {
            Status::Solved(path) => path.actions,
            Status::Stopped(reason) => return Err(reason),
            Status::NoSolution => unreachable!("each stage of a solvable board has room enough"),
        };
        actions.iter().for_each(|&direction| slide(&mut pieces, &mut blank, direction));
        moves.extend(actions);
        homes.iter().for_each(|&home| is_finished[home] = true);
    }
    moves.extend(to_corner.iter().rev().map(|direction| direction.opposite()));
    let mut direct = Vec::new();
    for direction in moves {
        if direct.pop_if(|last| *last == direction.opposite()).is_none() {
            direct.push(direction);
        }
    }
    Ok(direct)
}

fn follow<P: Packing>(
    tiles: &Tiles<P>,
    directions: &[Direction],
    limits: &Limits,
) -> Result<PathOf<Tiles<P>>, Reason> {
    let bytes = tiles.start().path_bytes(directions.len()) + directions.len() * BYTES_PER_MOVE;
    Budget::new(limits).hold(bytes)?;
    let mut blank = find(tiles.start(), tiles.blank);
    let moves = directions.iter().map(|&direction| {
        let to = tiles.beside(blank, direction);
        (Slide::new(direction, to), [std::mem::replace(&mut blank, to) as u16, to as u16])
    });
    let (actions, swaps): (Vec<_>, Vec<_>) = moves.unzip();
    Ok(Path { states: tiles.start().path(&swaps), actions, cost: directions.len() as u32 })
}
