//! Seeded random graphs, with everything that trips a search up.

use fastrand::Rng;
use search_core::Cost;

use super::graph::{Graph, Quality};
use super::oracle::costs_to_go;

/// How costs are spread.
#[derive(Clone, Copy, Debug)]
pub enum Spread {
    /// A few values, so that most are tied and many are zero.
    Narrow,
    Medium,
    /// Every order of magnitude.
    Wide,
}

pub trait TestCost: Cost {
    /// Whether sums are free of rounding.
    const IS_EXACT: bool;

    /// A cost so small that a few hundred of them, twice over, do not overflow.
    fn random(rng: &mut Rng, spread: Spread) -> Self;

    /// `<=`, give or take rounding.
    fn is_at_most(self, other: Self) -> bool;
}

impl TestCost for u64 {
    const IS_EXACT: bool = true;

    fn random(rng: &mut Rng, spread: Spread) -> Self {
        match spread {
            Spread::Narrow => rng.u64(..4),
            Spread::Medium => rng.u64(..1000),
            Spread::Wide => rng.u64(..) >> rng.u32(10..64),
        }
    }

    fn is_at_most(self, other: Self) -> bool {
        self <= other
    }
}

impl TestCost for f64 {
    const IS_EXACT: bool = false;

    fn random(rng: &mut Rng, spread: Spread) -> Self {
        match spread {
            Spread::Narrow => f64::from(rng.u8(..4)) / 10.0,
            Spread::Medium => rng.f64(),
            Spread::Wide => rng.f64() * 2_f64.powi(rng.i32(-900..900)),
        }
    }

    fn is_at_most(self, other: Self) -> bool {
        self <= other * (1.0 + 1e-12)
    }
}

/// The form of a random graph.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub states: usize,
    pub most_successors: usize,
    /// For tree search, which must end: every edge leads to a later state.
    pub is_acyclic: bool,
}

/// A graph that may have loops, parallel edges, free steps, dead ends, several starts and goals,
/// and no solution. Only true dead ends get an infinite estimate.
pub fn graph<C: TestCost>(seed: u64, shape: Shape) -> Graph<C> {
    let Shape { states, most_successors, is_acyclic } = shape;
    let rng = &mut Rng::with_seed(seed);
    let spread = rng.choice([Spread::Narrow, Spread::Medium, Spread::Wide]).unwrap();
    let mut edges = Vec::new();
    for from in 0..states {
        let targets = if is_acyclic { from + 1..states } else { 0..states };
        for _ in 0..rng.usize(..=most_successors) {
            edges.extend(rng.choice(targets.clone()).map(|to| (from, to, C::random(rng, spread))));
        }
    }
    let mut graph = Graph::new(states, edges);
    graph.starts = (0..rng.usize(1..=3)).map(|_| rng.usize(..states.div_ceil(3))).collect();
    let goals = rng.choice([0, 1, 1, 1, 1, 2, 3]).unwrap();
    graph.goals = (0..goals).map(|_| rng.usize(states / 4..states)).collect();
    graph.skips_back = rng.bool();
    graph.quality =
        rng.choice([Quality::Arbitrary, Quality::Admissible, Quality::Consistent]).unwrap();

    let (cap, knows_dead_ends) = (C::random(rng, spread), rng.u8(..3) == 0);
    let estimate = |to_go: Option<C>| match (to_go, graph.quality) {
        (None, _) if knows_dead_ends => C::INFINITY,
        (_, Quality::Consistent) => cap.lesser(to_go.unwrap_or(cap)),
        (Some(to_go), Quality::Admissible) => {
            let less = to_go.minus(C::random(rng, spread));
            rng.choice([to_go, less, C::ZERO]).unwrap()
        }
        _ => C::random(rng, spread),
    };
    graph.estimates = costs_to_go(&graph).into_iter().map(estimate).collect();
    graph
}
