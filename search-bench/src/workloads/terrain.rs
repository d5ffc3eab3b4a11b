//! Seeded square maps of the kinds that grid benchmarks use.

use fastrand::Rng;
use search_problems::grid::Cell;

/// A square of open and blocked cells, row by row.
pub(super) struct Plan {
    side: usize,
    open: Vec<bool>,
}

pub(super) type Generator = fn(usize, &mut Rng) -> Plan;

pub(super) const KINDS: [(&str, Generator); 4] =
    [("rooms", rooms), ("maze", maze), ("random", random), ("city", city)];

impl Plan {
    fn filled(side: usize, open: bool) -> Self {
        Self { side, open: vec![open; side * side] }
    }

    fn fill(&mut self, (x, y): (usize, usize), (width, height): (usize, usize), open: bool) {
        for row in self.open.chunks_mut(self.side).skip(y).take(height) {
            row.iter_mut().skip(x).take(width).for_each(|cell| *cell = open);
        }
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.open[usize::from(cell.y) * self.side + usize::from(cell.x)]
    }
}

/// Square rooms, with a door in most walls.
pub(super) fn rooms(side: usize, rng: &mut Rng) -> Plan {
    const ROOM: usize = 16;
    let mut plan = Plan::filled(side, false);
    for y in (0..side).step_by(ROOM) {
        for x in (0..side).step_by(ROOM) {
            plan.fill((x + 1, y + 1), (ROOM - 1, ROOM - 1), true);
            for door in [(x, y + rng.usize(1..ROOM)), (x + rng.usize(1..ROOM), y)] {
                plan.fill(door, (1, 1), rng.u8(..5) > 0);
            }
        }
    }
    plan
}

/// Wide corridors without loops, dug by a random walk that backs out of dead ends.
fn maze(side: usize, rng: &mut Rng) -> Plan {
    const PITCH: usize = 8;
    let mut plan = Plan::filled(side, false);
    let mut trail = vec![(0_usize, 0_usize)];
    while let Some(&(x, y)) = trail.last() {
        let around = [
            (x.wrapping_sub(PITCH), y),
            (x + PITCH, y),
            (x, y.wrapping_sub(PITCH)),
            (x, y + PITCH),
        ];
        let is_new = |&(x, y): &(usize, usize)| x < side && y < side && !plan.open[y * side + x];
        match rng.choice(around.into_iter().filter(is_new).collect::<Vec<_>>()) {
            Some(next) => {
                let size = (x.abs_diff(next.0) + PITCH - 1, y.abs_diff(next.1) + PITCH - 1);
                plan.fill((x.min(next.0), y.min(next.1)), size, true);
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    plan
}

/// One cell in five is blocked.
fn random(side: usize, rng: &mut Rng) -> Plan {
    Plan { side, open: (0..side * side).map(|_| rng.u8(..5) > 0).collect() }
}

/// Buildings on open ground.
pub(super) fn city(side: usize, rng: &mut Rng) -> Plan {
    let mut plan = Plan::filled(side, true);
    for _ in 0..side * side / 1000 {
        let corner = (rng.usize(..side), rng.usize(..side));
        plan.fill(corner, (rng.usize(5..32), rng.usize(5..32)), false);
    }
    plan
}
