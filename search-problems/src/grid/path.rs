//! Paths whose steps span many cells, and the ways to spell them out.

use search_core::{Fixed, Path};

use super::{Cell, Direction};

/// A path on a grid.
///
/// Each step is a run of diagonal moves and a run of straight ones, either of which may be empty.
/// Its action is its last move, which tells the order of the two.
pub type GridPath = Path<Cell, Direction, Fixed>;

/// The same path with only its ends and the cells where it changes direction.
///
/// It is for squares. Between hexagons a straight line alternates between two [`Direction`]s, so compare
/// [headings](super::Moves::heading) instead.
pub fn turning_points(path: &GridPath) -> GridPath {
    let mut turns = start_of(path, 2 * path.actions.len());
    for_each_run(path, |from, direction, steps| {
        if turns.actions.last() == Some(&direction) {
            turns.states.pop();
        } else {
            turns.actions.push(direction);
        }
        turns.states.push(from.leap(direction, steps));
    });
    turns
}

/// The same path, one move at a time.
pub fn every_cell(path: &GridPath) -> GridPath {
    let mut moves = 0;
    for_each_run(path, |_, _, steps| moves += steps);
    let mut cells = start_of(path, moves);
    for_each_run(path, |from, direction, steps| {
        cells.states.extend((1..steps + 1).map(|step| from.leap(direction, step)));
        cells.actions.extend(std::iter::repeat_n(direction, steps));
    });
    cells
}

/// The first cell and the cost of `path`, with room for so many steps.
fn start_of(path: &GridPath, steps: usize) -> GridPath {
    let mut states = Vec::with_capacity(steps + 1);
    states.extend(path.states.first());
    Path { states, actions: Vec::with_capacity(steps), cost: path.cost }
}

/// Calls `visit(first cell, direction, number of moves)` for each run of each step.
#[inline(always)]
fn for_each_run(path: &GridPath, mut visit: impl FnMut(Cell, Direction, usize)) {
    for (ends, last) in path.states.windows(2).zip(&path.actions) {
        let [diagonal, straight] = runs(ends[0], ends[1]);
        let [first, second] =
            if last.is_diagonal() { [straight, diagonal] } else { [diagonal, straight] };
        if first.1 > 0 {
            visit(ends[0], first.0, first.1);
        }
        if second.1 > 0 {
            visit(ends[0].leap(first.0, first.1), second.0, second.1);
        }
    }
}

/// The diagonal and the straight run that lead from one cell to another: which way, and how far.
#[inline(always)]
pub(super) fn runs(from: Cell, to: Cell) -> [(Direction, usize); 2] {
    use Direction::*;
    let (across, down) = (usize::from(from.x.abs_diff(to.x)), usize::from(from.y.abs_diff(to.y)));
    let (right, below) = (usize::from(to.x > from.x), usize::from(to.y > from.y));
    let diagonal = [[UpLeft, UpRight], [DownLeft, DownRight]][below][right];
    let straight = if across > down { [Left, Right][right] } else { [Up, Down][below] };
    [(diagonal, across.min(down)), (straight, across.abs_diff(down))]
}
