//! Graphs in adjacency lists, of the shapes that are hard for a table of states or for a queue.

use fastrand::Rng;

use super::{Size, World};

/// Makes a graph of some size.
type Shape = fn(Size, &mut Rng) -> Network;

pub(super) const SHAPES: [(&str, Shape); 9] = [
    ("degree-40", |size, rng| Network::random(size.of([60, 3000, 30_000]), 40, rng)),
    ("degree-200", |size, rng| Network::random(size.of([200, 1500, 10_000]), 200, rng)),
    ("complete", |size, rng| {
        let count = size.of([20, 700, 2000]);
        Network::new(count, |_| Vec::from_iter((0..count).map(|to| (to, rng.u32(1..1000)))))
    }),
    // Every expansion finds a cheaper path to every open node.
    ("improving", |size, _| {
        let count = size.of([20, 300, 1000]);
        let cost = |from: u64, to: u64| (to - from).pow(2) as u32;
        Network::new(count, |from| (from + 1..count).map(|to| (to, cost(from, to))).collect())
    }),
    ("star", |size, rng| {
        let count = size.of([30, 5000, 300_000]);
        let ends = |from| if from == 0 { 1..count } else { 0..1 };
        Network::new(count, |from| ends(from).map(|to| (to, rng.u32(1..1000))).collect())
    }),
    ("chain", |size, rng| {
        let count = size.of([60, 10_000, 1_000_000]);
        let ends = |from: u64| [from.saturating_sub(1), (from + 1).min(count - 1)];
        Network::new(count, |from| ends(from).map(|to| (to, rng.u32(1..1000))).into())
    }),
    // Costs from 1 to 2²⁴, with as many in each octave.
    ("octaves", |size, rng| {
        let count = size.of([60, 5000, 300_000]);
        let mut arc = || (rng.u64(..count), 2_f64.powf(24.0 * rng.f64()) as u32);
        Network::new(count, |_| [(); 4].map(|()| arc()).into())
    }),
    ("free", |size, rng| {
        let count = size.of([60, 5000, 300_000]);
        let mut arc = || (rng.u64(..count), u32::from(rng.u8(..10) < 6));
        Network::new(count, |_| [(); 4].map(|()| arc()).into())
    }),
    ("strided", |size, rng| Network::random(size.of([60, 5000, 300_000]), 4, rng).strided(32)),
];

pub(super) struct Network {
    arcs: Vec<Vec<(u64, u32)>>,
    /// A state is the number of its node, shifted left by this.
    shift: u32,
}

impl Network {
    fn new(count: u64, arcs: impl FnMut(u64) -> Vec<(u64, u32)>) -> Self {
        Self { arcs: (0..count).map(arcs).collect(), shift: 0 }
    }

    fn random(count: u64, degree: usize, rng: &mut Rng) -> Self {
        Self::new(count, |_| (0..degree).map(|_| (rng.u64(..count), rng.u32(1..1000))).collect())
    }

    fn strided(mut self, shift: u32) -> Self {
        self.arcs.iter_mut().flatten().for_each(|(to, _)| *to <<= shift);
        Self { shift, ..self }
    }
}

impl World for Network {
    type State = u64;

    /// From the first half of the nodes to the second.
    fn query(&self, rng: &mut Rng) -> (u64, u64) {
        let count = self.arcs.len() as u64;
        (rng.u64(..count / 2) << self.shift, rng.u64(count / 2..count) << self.shift)
    }

    fn successors<'a>(&'a self, &state: &u64) -> impl Iterator<Item = (u64, u32)> + use<'a> {
        self.arcs[(state >> self.shift) as usize].iter().copied()
    }

    fn estimate(&self, _: &u64, _: &u64) -> u32 {
        0
    }
}
