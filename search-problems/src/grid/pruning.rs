//! Neighbour pruning: the moves worth making, given the move just made. A set of moves has a bit for
//! each [`Direction`].
//!
//! A plain search leaves out a neighbour that the parent reaches more cheaply. Jump point search also
//! breaks ties by the canonical ordering, diagonal moves first, which leaves the natural and the
//! forced neighbours (Harabor and Grastien, "Online graph pruning for pathfinding on grid maps", 2011).

use super::{Cell, Direction, Moves};

/// The set of moves worth making, indexed by the last move and then by the set of open moves.
pub(super) type PruningTable = [[u8; 256]; 8];

/// The moves of a plain search, which keep every cheapest path: those that neither lead back nor to
/// a cell that the previous cell reaches in one move.
pub(super) static UNDOMINATED: PruningTable = {
    let mut table = [[0; 256]; 8];
    let mut case = 0;
    while case < 8 * 256 {
        let (back, open) = ((case / 256) ^ 2, case as u8);
        let i = back % 4;
        let detours = if back >= 4 {
            // Diagonal i lies between straight directions i and i + 1.
            1 << i | 1 << ((i + 1) % 4)
        } else {
            // Where a diagonal behind us is open, so was the diagonal to the cell beside us.
            let (left, right) = ((i + 3) % 4, (i + 1) % 4);
            let beside = (open >> (4 + left) & 1) << left | (open >> (4 + i) & 1) << right;
            beside | 16 << left | 16 << i
        };
        table[case / 256][case % 256] = open & !(detours | 1 << back);
        case += 1;
    }
    table
};

/// The moves that may be worth making over terrain, indexed by the parity of the row and then by the
/// last move.
pub(super) type TerrainTable = [[u8; 8]; 2];

/// Between squares, two cheap steps can beat one dear one, so only the way back is left out.
pub(super) static NOT_BACK: TerrainTable = tabulate_terrain(false);

/// The three hexagons that the previous one does not touch. A detour to another pays for one more cell.
pub(super) static HEXAGONS_AHEAD: TerrainTable = tabulate_terrain(true);

const fn tabulate_terrain(is_ahead_only: bool) -> TerrainTable {
    let mut table = [[0; 8]; 2];
    let mut case = 0;
    while case < 2 * 8 * 8 {
        let (cell, back) =
            (Cell::new(0, case as u16 / 64), Direction::ALL[case / 8 % 8].opposite());
        let next = Direction::ALL[case % 8];
        let (one, other) = (Moves::Six.heading(cell, back), Moves::Six.heading(cell, next));
        let ((x, y), (u, v)) = (one.offset(), other.offset());
        // The sign of the headings' dot product, in which a slant goes half a cell across.
        let is_behind = x * u + 2 * y * v > 0;
        let is_left_out = if is_ahead_only { is_behind } else { next as u8 == back as u8 };
        table[case / 64][case / 8 % 8] |= if is_left_out { 0 } else { next.bit() };
        case += 1;
    }
    table
}

/// The number of moves in a set. A table is faster than `count_ones` on the oldest x86-64.
#[inline(always)]
pub(super) fn count(moves: u8) -> u64 {
    static COUNTS: [u8; 256] = {
        let (mut counts, mut moves) = ([0; 256], 0_usize);
        while moves < 256 {
            counts[moves] = moves.count_ones() as u8;
            moves += 1;
        }
        counts
    };
    COUNTS[usize::from(moves)].into()
}

/// The natural and forced moves of jump point search, under a rule of eight moves.
pub(super) fn turns(moves: Moves) -> &'static PruningTable {
    static TABLES: [PruningTable; 2] = [tabulate(false), tabulate(true)];
    &TABLES[usize::from(moves == Moves::EightCuttingCorners)]
}

/// The moves to natural neighbours: those worth making after `last` where no wall is near.
#[inline]
pub(super) const fn natural(last: Direction) -> u8 {
    let [one, other] = last.sides();
    if last.is_diagonal() { last.bit() | one.bit() | other.bit() } else { last.bit() }
}

/// The moves to forced neighbours: those to which a wall blocks the parent's canonical path.
const fn forced(last: Direction, open: u8, cuts_corners: bool) -> u8 {
    let (mut forced, mut i) = (0, 0);
    while i < 2 {
        // One, two and three eighths of a turn from `last`.
        let near = last.sides()[i];
        let across = near.sides()[i];
        let behind = across.sides()[i];
        forced |= match (last.is_diagonal(), cuts_corners) {
            (false, false) if open & across.bit() != 0 && open & behind.bit() == 0 => {
                near.bit() | across.bit()
            }
            (false, true) if open & across.bit() == 0 => near.bit(),
            (true, true) if open & behind.bit() == 0 => across.bit(),
            _ => 0,
        };
        i += 1;
    }
    forced
}

const fn tabulate(cuts_corners: bool) -> PruningTable {
    let mut table = [[0; 256]; 8];
    let mut case = 0;
    while case < 8 * 256 {
        let (last, open) = (Direction::ALL[case / 256], case as u8);
        table[case / 256][case % 256] = open & (natural(last) | forced(last, open, cuts_corners));
        case += 1;
    }
    table
}
