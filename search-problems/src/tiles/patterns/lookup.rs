//! Which table each group of tiles is looked up in, and through which symmetry of the board.

use super::index::{Index, MOST_TILES};
use super::partition;
use crate::board::Board;

/// A partition of the tiles, whose entries add up.
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Lookup {
    pub groups: Box<[Group]>,
    /// By tile.
    pub group_of: Box<[u16]>,
}

/// How a board gives an entry of a table.
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Group {
    pub table: usize,
    /// In the table's order. Items past the `size` are ignored.
    pub tiles: [u16; MOST_TILES],
    pub size: usize,
    /// By cell, the cell that it counts as in the table.
    pub images: Box<[i16]>,
}

impl Lookup {
    pub fn new(groups: Vec<Group>) -> Self {
        let count = 1 + groups.iter().map(|group| group.size).sum::<usize>();
        let mut group_of = vec![0; count];
        for (group, number) in groups.iter().zip(0..) {
            group.tiles[..group.size].iter().for_each(|&tile| group_of[usize::from(tile)] = number);
        }
        Self { groups: groups.into(), group_of: group_of.into() }
    }
}

/// The position from which a table is filled.
pub(super) struct Goal {
    pub cells: Vec<usize>,
    /// Its block and order.
    pub entry: (usize, usize),
}

impl Group {
    /// The group of `tiles`. It shares the table of one of the `goals` if a symmetry takes the tiles
    /// to its cells and the blank to its region, and otherwise adds its own. Their tables are
    /// numbered from `first_table`.
    pub fn sharing(
        board: &Board,
        index: &Index,
        (tiles, blank): (&[usize], usize),
        goals: &mut Vec<Goal>,
        first_table: usize,
    ) -> Self {
        let entry = |cells: &[usize], blank| index.locate(|n| cells[n] as i16, blank);
        let symmetries = partition::symmetries(board);
        let shared = |(number, goal): (usize, &Goal)| {
            symmetries.iter().find_map(|images| {
                let source = |&cell: &usize| tiles.iter().find(|&&tile| images[tile] == cell);
                let tiles = goal.cells.iter().map(|cell| Some(*source(cell)? as u16));
                let tiles = tiles.collect::<Option<Vec<_>>>()?;
                (entry(&goal.cells, images[blank]) == goal.entry).then(|| Self {
                    table: first_table + number,
                    tiles: std::array::from_fn(|n| tiles[n % tiles.len()]),
                    size: tiles.len(),
                    images: images.iter().map(|&image| image as i16).collect(),
                })
            })
        };
        goals.push(Goal { cells: tiles.into(), entry: entry(tiles, blank) });
        let group = goals.iter().enumerate().find_map(shared).expect("the last goal is its own");
        if group.table + 1 < first_table + goals.len() {
            goals.pop();
        }
        group
    }

    /// The same look-up in the board's image in `mirror`.
    pub fn reflected(&self, mirror: &[usize]) -> Self {
        Self {
            table: self.table,
            tiles: self.tiles.map(|tile| mirror[usize::from(tile)] as u16),
            size: self.size,
            images: mirror.iter().map(|&cell| self.images[cell]).collect(),
        }
    }
}
