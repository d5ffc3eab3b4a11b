//! Travellers and moving obstacles, against plain oracles on seeded random worlds.

#![cfg(all(feature = "files", feature = "graph"))]

mod obstacles;
mod walks;

use fastrand::Rng;
use search_problems::grid::{Cell, Grid, Moves};

fn random_cell(random: &mut Rng, grid: &Grid) -> Cell {
    Cell::new(random.u16(..grid.width() as u16), random.u16(..grid.height() as u16))
}

/// A cell that is made free.
fn free_cell(random: &mut Rng, grid: &mut Grid) -> Cell {
    let cell = random_cell(random, grid);
    grid.set_free(cell).unwrap();
    cell
}

fn random_grid(random: &mut Rng, width: usize, height: usize) -> Grid {
    let moves =
        [Moves::Four, Moves::Eight, Moves::EightCuttingCorners, Moves::Six][random.usize(..4)];
    Grid::from_fn(width, height, moves, |_| random.u8(..5) > 0).unwrap()
}

/// The cells one move away, by the rules as the manual gives them.
fn neighbours(moves: Moves, cell: Cell, is_free: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let at = |dx, dy| Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
    let is_allowed = |&(dx, dy): &(i16, i16)| match moves {
        _ if dx == 0 || dy == 0 => dx != dy,
        Moves::Four => false,
        Moves::Six => (dx > 0) == (cell.y % 2 == 1),
        Moves::Eight => is_free(at(dx, 0)) && is_free(at(0, dy)),
        Moves::EightCuttingCorners => is_free(at(dx, 0)) || is_free(at(0, dy)),
    };
    let offsets = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
    offsets.filter(is_allowed).map(|(dx, dy)| at(dx, dy)).filter(|&it| is_free(it)).collect()
}
