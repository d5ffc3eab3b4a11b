//! Knight moves on an open plane: small states, unit costs and many ties.

use fastrand::Rng;

use super::{Size, World};

type Square = (i32, i32);

const JUMPS: [Square; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

pub(super) struct Plane {
    /// How many files lie between a start and its goal.
    reach: i32,
}

impl Plane {
    pub fn new(size: Size, informed: bool, _: &mut Rng) -> Self {
        Self { reach: size.of(if informed { [4, 100, 900] } else { [2, 50, 400] }) }
    }
}

impl World for Plane {
    type State = Square;

    fn query(&self, rng: &mut Rng) -> (Square, Square) {
        let (x, y) = (rng.i32(-100..100), rng.i32(-100..100));
        let drift = self.reach / 5 + 1;
        ((x, y), (x + self.reach, y + rng.i32(-drift..=drift)))
    }

    fn successors<'a>(&'a self, &(x, y): &Square) -> impl Iterator<Item = (Square, u32)> + use<'a> {
        JUMPS.iter().map(move |(dx, dy)| ((x + dx, y + dy), 1))
    }

    fn estimate(&self, square: &Square, goal: &Square) -> u32 {
        (square.0.abs_diff(goal.0) + square.1.abs_diff(goal.1)).div_ceil(3)
    }
}
