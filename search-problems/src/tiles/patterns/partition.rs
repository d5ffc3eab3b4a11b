//! Which tiles share a table, and how a board is reflected.

use crate::board::Board;

/// Compact groups of `size` tiles, with any smaller one near the blank.
///
/// They are cut from a path that winds towards the blank's corner in bands of two rows.
pub(super) fn groups(board: &Board, blank: usize, size: usize) -> Vec<Vec<usize>> {
    let (width, height) = (board.width(), board.height());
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

/// The image of each cell in a mirror that passes through the blank's goal cell, if there is one.
/// A position and its image are equally far from the goal.
pub(super) fn mirror(board: &Board, blank: usize) -> Option<Vec<usize>> {
    let (width, height, cells) = (board.width(), board.height(), board.cells());
    let transposed = |cell: usize| cell % width * width + cell / width;
    let mirrors: [(bool, &dyn Fn(usize) -> usize); 4] = [
        (width == height, &transposed),
        (width == height, &|cell| cells - 1 - transposed(cell)),
        (width > 1, &|cell| cell / width * width + width - 1 - cell % width),
        (height > 1, &|cell| (height - 1 - cell / width) * width + cell % width),
    ];
    let (_, mirror) = mirrors.iter().find(|(fits, mirror)| *fits && mirror(blank) == blank)?;
    Some((0..cells).map(mirror).collect())
}
