//! Which tiles form a group, and the symmetries of a board.

use std::iter::successors;

use crate::board::Board;

/// Compact groups of `size` tiles, with any smaller one near the blank.
///
/// Unless they make a [`pinwheel`], they are cut from a path that winds towards the blank's corner in
/// bands of two rows.
pub(super) fn groups(board: &Board, blank: usize, size: usize) -> Vec<Vec<usize>> {
    let (width, height) = (board.width(), board.height());
    if is_pinwheel(board, size) {
        return pinwheel(width, blank);
    }
    let from_blank =
        |at: usize, blank, length| if 2 * blank < length { at } else { length - 1 - at };
    let mut tiles = Vec::from_iter((0..board.cells()).filter(|&cell| cell != blank));
    tiles.sort_by_key(|cell| {
        let row = from_blank(cell / width, blank / width, height);
        let column = from_blank(cell % width, blank % width, width);
        // An odd row joins the last band.
        let band = (row / 2).min((height / 2).max(1) - 1);
        std::cmp::Reverse((band, if band % 2 == 0 { column } else { width - column }, row))
    });
    tiles.chunks(size).map(Vec::from).collect()
}

/// Whether four rectangles of `size` cells fit around the centre of a square board.
pub(super) fn is_pinwheel(board: &Board, size: usize) -> bool {
    board.width() == board.height() && board.cells() == 4 * size + 1
}

/// Four rectangles, each a quarter turn from the last. The centre takes the place of the blank. This
/// is Korf and Felner's partition of the 24-puzzle, and three of its groups can share a table.
fn pinwheel(width: usize, blank: usize) -> Vec<Vec<usize>> {
    let first = Vec::from_iter((0..width / 2 * width).filter(|cell| cell % width <= width / 2));
    let turned = |&cell: &usize| cell % width * width + width - 1 - cell / width;
    let rectangles = successors(Some(first), |cells| Some(cells.iter().map(turned).collect()));
    let tile = |cell| if cell == blank { width * width / 2 } else { cell };
    rectangles.take(4).map(|cells| cells.into_iter().map(tile).collect()).collect()
}

/// The image of each cell under each rotation and reflection of the board, the identity first.
pub(super) fn symmetries(board: &Board) -> Vec<Vec<usize>> {
    let (width, height) = (board.width(), board.height());
    let flip = |is_flipped, at: usize, length| if is_flipped { length - 1 - at } else { at };
    let image = |way: usize, cell: usize| {
        let (row, column) =
            (flip(way & 1 != 0, cell / width, height), flip(way & 2 != 0, cell % width, width));
        if way & 4 == 0 { row * width + column } else { column * width + row }
    };
    let ways = 0..if width == height { 8 } else { 4 };
    ways.map(|way| (0..board.cells()).map(|cell| image(way, cell)).collect()).collect()
}

/// The image of each cell in a mirror that passes through the blank's goal cell, if there is one.
/// A position and its image are equally far from the goal.
pub(super) fn mirror(board: &Board, blank: usize) -> Option<Vec<usize>> {
    // The diagonals come first.
    symmetries(board).into_iter().rev().find(|images| {
        images[blank] == blank
            && !images.is_sorted()
            && images.iter().enumerate().all(|(cell, &image)| images[image] == cell)
    })
}
