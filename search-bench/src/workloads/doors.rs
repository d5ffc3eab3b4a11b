//! Terrain with doors, one of which shuts and another opens before each query.

use anyhow::Result;
use fastrand::Rng;
use search_problems::grid::{Cell, Grid, Moves};

use super::terrain;

pub(crate) struct Doors {
    pub grid: Grid,
    pub doors: Vec<Cell>,
    /// After all of them, the grid is as it was.
    pub turns: Vec<Turn>,
}

pub(crate) struct Turn {
    shuts: Cell,
    opens: Cell,
    pub start: Cell,
    pub goal: Cell,
}

impl Turn {
    pub fn apply(&self, grid: &mut Grid) -> Result<()> {
        grid.set_wall(self.shuts)?;
        Ok(grid.set_free(self.opens)?)
    }
}

/// Each kind of map, and the distance between the walls that have doors.
pub(crate) const KINDS: [(&str, usize); 3] = [("rooms", 16), ("fields", 128), ("city", 0)];

/// Prices from 1 to 4 in small patches. A quarter of the doors are shut at any time. The city has no long
/// walls, and its doors are cells in the streets.
pub(crate) fn generate(pitch: usize, side: usize, count: usize) -> Result<Doors> {
    const PATCH: usize = 4;
    let rng = &mut Rng::with_seed(1);
    let plan = (pitch == 0).then(|| terrain::city(side, rng));
    let pitch = pitch.min(side / 3);
    let is_wall = |it: u16| pitch > 0 && usize::from(it) % pitch == 0;
    let is_free = |cell: Cell| {
        plan.as_ref().map_or(!is_wall(cell.x) && !is_wall(cell.y), |it| it.is_open(cell))
    };
    let mut grid = Grid::from_fn(side, side, Moves::Eight, is_free)?;
    let prices = Vec::from_iter((0..side * side).map(|_| f64::from(rng.u8(1..=4))));
    let (mut doors, mut floor) = (Vec::new(), Vec::new());
    for cell in (0..side as u16).flat_map(|y| (0..side as u16).map(move |x| Cell::new(x, y))) {
        let (is_in_wall, is_street) =
            (is_wall(cell.x) != is_wall(cell.y), pitch == 0 && is_free(cell));
        if is_in_wall && rng.u8(..12) == 0 || is_street && rng.u16(..200) == 0 {
            doors.push(cell);
        } else if is_free(cell) {
            grid.set_price(
                cell,
                prices[usize::from(cell.y) / PATCH * side + usize::from(cell.x) / PATCH],
            )?;
            floor.push(cell);
        }
    }
    rng.shuffle(&mut doors);
    let count = count.min(doors.len());
    for (position, &door) in doors.iter().enumerate() {
        let is_shut =
            if position < count { position >= count - count / 4 } else { position % 4 == 0 };
        if is_shut { grid.set_wall(door)? } else { grid.set_free(door)? }
    }
    let turns = (0..count).map(|turn| {
        let [start, goal] = [(); 2].map(|()| floor[rng.usize(..floor.len())]);
        Turn { shuts: doors[turn], opens: doors[(turn + count - count / 4) % count], start, goal }
    });
    Ok(Doors { turns: turns.collect(), grid, doors })
}
