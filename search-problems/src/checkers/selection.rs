//! The successors of a node of the proof. As with the operator selection function of Felner and others
//! ("Partial-expansion A* with selective node generation", 2012), only the few swaps that can earn a
//! place in the beam are made.
//!
//! Two partial-order reductions leave out more: [stubborn sets](super::stubborn), and sleep sets
//! (Godefroid, 1996). A node's swaps are tried in order of rank. Each then *sleeps* below the later
//! ones, and below itself, until a swap that shares one cell with it is made. A state that is reached in
//! several ways keeps asleep only what sleeps in all.
//!
//! That loses no shortest solution. Let a node have one with no initial swap asleep, as the start has.
//! The stubborn set holds an initial swap; let s be the first that is tried. An initial swap of the rest
//! is not s, which would undo it. If it shares a cell with s, it is woken. If not, it was initial before,
//! so it neither slept nor was tried before s. So the successor has such a solution too.

use search_core::Heuristic;

use super::edges::{Edge, MOST_CELLS, Swaps, members};
use super::potentials::Potentials;
use super::projections::Projection;
use super::stubborn::Chains;
use super::{Checkers, Disorder, Projections, Swap};
use crate::board::Packing;

/// Above every rank.
pub(super) const UNBOUNDED: i64 = i64::MAX;

/// A node of the proof. Its g is the depth of its layer.
#[derive(Clone, Debug)]
pub(super) struct Node<P> {
    pub state: P,
    /// Its disorder.
    pub rank: i64,
    pub asleep: Swaps,
    projections: [Projection; 2],
    pub origin: Origin,
}

/// How a node was reached.
#[derive(Clone, Copy, Debug)]
// One is kept for each node of every layer.
#[repr(Rust, packed(2))]
pub(super) struct Origin {
    /// The number of the parent in its layer.
    pub parent: u32,
    /// The index of the swap.
    pub swap: u16,
}

impl<P> Node<P> {
    /// Its h, in swaps.
    pub fn h(&self) -> u32 {
        self.projections[0].swaps + self.projections[1].swaps
    }
}

/// What a successor must not exceed.
#[derive(Clone, Copy)]
pub(super) struct Cutoffs {
    pub h: u32,
    pub rank: i64,
}

/// What is known of a swap before any board is seen.
struct SwapEntry {
    swap: Swap,
    cells: [usize; 2],
    /// What each piece adds to the rank by going from the first cell to the second.
    deltas: [i64; MOST_CELLS],
    /// The other swaps that share a cell with it.
    wakes: Swaps,
}

/// Generates the successors in a search that is bounded by `projections` and by [`Potentials`], and
/// ranked by disorder.
pub(super) struct Selection<'a> {
    projections: &'a Projections,
    disorder: Disorder,
    cells: usize,
    edges: Vec<Edge>,
    entries: Vec<SwapEntry>,
}

/// Room for the work on one node.
#[derive(Default)]
pub(super) struct Scratch {
    pieces: Vec<u8>,
    chains: Chains,
    /// The rank that each chosen swap leads to, its index, and the projection on its axis.
    chosen: Vec<(i64, usize, Projection)>,
}

impl<'a> Selection<'a> {
    /// For all boards of the shape of `checkers`, which has at most [`MOST_CELLS`].
    pub fn new<P: Packing>(checkers: &Checkers<P>, projections: &'a Projections) -> Self {
        let (width, cells) = (checkers.goal().width(), checkers.goal().cells());
        let disorder = checkers.disorder();
        let ends = |swap: &Swap| <[_; 2]>::from(swap.cells(width));
        let entry = |swap: &Swap| {
            let [a, b] = ends(swap);
            let touches = |it: &Swap| ends(it).contains(&a) != ends(it).contains(&b);
            let others = checkers.swaps.iter().zip(0..);
            SwapEntry {
                swap: *swap,
                cells: [a, b],
                deltas: std::array::from_fn(|piece| disorder.step(piece % cells, *swap)),
                wakes: others.map(|(it, index)| Swaps::from(touches(it)) << index).sum(),
            }
        };
        let entries = checkers.swaps.iter().map(entry).collect();
        let edges = checkers.swaps.iter().map(|&swap| Edge::new(swap, width)).collect();
        Self { projections, disorder, cells, edges, entries }
    }

    /// The potentials that a search begins with.
    pub fn potentials(&self) -> Potentials {
        Potentials::new(&self.edges, self.cells)
    }

    /// The piece in each cell.
    #[inline(always)]
    pub fn pieces(&self, state: &impl Packing) -> impl Iterator<Item = u8> {
        (0..self.cells).map(|cell| state.piece(cell) as u8)
    }

    /// The node of an initial state.
    pub fn start<P: Packing>(&self, state: P) -> Node<P> {
        Node {
            rank: self.disorder.estimate(&state).billionths() as i64,
            asleep: 0,
            projections: self.projections.project(&state),
            origin: Origin { parent: 0, swap: 0 },
            state,
        }
    }

    /// Visits the successors of the node with this `number` that are needed and within `cutoffs`.
    #[inline(always)]
    pub fn expand<P: Packing>(
        &self,
        (node, number): (&Node<P>, u32),
        (potentials, cutoffs): (&Potentials, Cutoffs),
        Scratch { pieces, chains, chosen }: &mut Scratch,
        mut visit: impl FnMut(Node<P>),
    ) {
        pieces.clear();
        pieces.extend(self.pieces(&node.state));
        let Some(slack) = potentials.slack(pieces, cutoffs.h + 1) else { return };
        let swaps = chains.stubborn(&self.edges, pieces, (potentials, &slack), node.asleep);
        chosen.clear();
        // The look-ups come first, so that their cache misses overlap.
        for index in members(swaps) {
            let SwapEntry { swap, cells, deltas, .. } = &self.entries[index];
            let [a, b] = cells.map(|cell| deltas[usize::from(pieces[cell])]);
            if node.rank + a - b <= cutoffs.rank {
                let before = node.projections[usize::from(swap.is_vertical)];
                let after = self.projections.after(before, *swap, |cell| pieces[cell].into());
                chosen.push((node.rank + a - b, index, after));
            }
        }
        chosen.sort_unstable_by_key(|&(rank, index, _)| (rank, index));
        let mut asleep = node.asleep;
        for &(rank, index, after) in &*chosen {
            let &SwapEntry { swap, cells: [a, b], wakes, .. } = &self.entries[index];
            let mut projections = node.projections;
            projections[usize::from(swap.is_vertical)] = after;
            asleep |= 1 << index;
            if projections[0].swaps + projections[1].swaps <= cutoffs.h {
                let state = node.state.swapped(a, b);
                let origin = Origin { parent: number, swap: index as u16 };
                visit(Node { state, rank, asleep: asleep & !wakes, projections, origin });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, VecDeque};

    use fastrand::Rng;
    use rustc_hash::FxHashMap;
    use search_core::Problem;
    use search_core::run::Threads;

    use super::*;
    use crate::board::{Board, Boxed, Nibbles};
    use crate::checkers::Tables;

    fn random<P: Packing>(rng: &mut Rng, width: usize, height: usize) -> Checkers<P> {
        let mut numbers = Vec::from_iter(1..=(width * height) as u32);
        rng.shuffle(&mut numbers);
        Checkers::new(&Board::new(width, numbers).unwrap()).unwrap()
    }

    fn children<P: Packing>(
        selection: &Selection,
        node: &Node<P>,
        bounds: (&Potentials, Cutoffs),
    ) -> Vec<Node<P>> {
        let mut children = Vec::new();
        selection.expand((node, 0), bounds, &mut Scratch::default(), |it| children.push(it));
        children
    }

    /// The swaps that each position needs, by plain breadth-first search from the goal.
    fn distances(checkers: &Checkers<Nibbles>) -> FxHashMap<Nibbles, u32> {
        let goal = checkers.instance.goal;
        let (mut distances, mut queue) =
            (FxHashMap::from_iter([(goal, 0)]), VecDeque::from([(goal, 0)]));
        while let Some((state, distance)) = queue.pop_front() {
            checkers.successors(&state, |_, next, _| {
                distances.entry(next).or_insert_with(|| {
                    queue.push_back((next, distance + 1));
                    distance + 1
                });
            });
        }
        distances
    }

    /// Some of the shapes have a table for one direction only, or for neither.
    #[test]
    fn with_swaps_to_spare_it_gives_true_estimates_of_all_that_meet_the_rank() {
        let (mut rng, tables) = (Rng::with_seed(16), Tables::default());
        let shapes = [(1, 6), (4, 2), (3, 3), (2, 16), (21, 2), (6, 6), (8, 8), (64, 1), (1, 64)];
        for (width, height) in shapes.repeat(2) {
            let checkers = random::<Boxed>(&mut rng, width, height);
            let projections = checkers.projections(&tables);
            let selection = Selection::new(&checkers, &projections);
            let start = selection.start(checkers.start().clone());
            let mut fresh = Vec::new();
            checkers.successors(&start.state, |_, next, _| fresh.push(selection.start(next)));
            fresh.sort_by_key(|node| node.rank);
            let facts = |node: &Node<Boxed>| (node.state.clone(), node.rank, node.projections);
            let cutoffs = Cutoffs { h: start.h() + 3, rank: rng.choice(&fresh).unwrap().rank };
            let wanted = fresh.iter().filter(|node| node.rank <= cutoffs.rank);
            let found = children(&selection, &start, (&selection.potentials(), cutoffs));
            assert!(found.iter().map(facts).eq(wanted.map(facts)), "{width} by {height}");
        }
    }

    /// Up to 2,000 positions of each shape are held to their true distances: no potential may refute one,
    /// and its stubborn set must hold a swap that brings it nearer. From some, whole searches follow.
    #[test]
    fn the_pruning_keeps_a_shortest_solution() {
        let (mut rng, tables, threads) = (Rng::with_seed(17), Tables::default(), Threads::new(1));
        for (width, height) in [(5, 1), (1, 5), (2, 2), (3, 2), (2, 3), (4, 2)] {
            let checkers = random::<Nibbles>(&mut rng, width, height);
            let projections = checkers.projections(&tables);
            let selection = Selection::new(&checkers, &projections);
            let (distances, mut potentials) = (distances(&checkers), selection.potentials());
            let pieces = |state: &Nibbles| Vec::from_iter(selection.pieces(state));
            let manhattan = |state: &Nibbles| checkers.fewest_swaps().swaps(state) as u32;
            let samples = [(); 40].map(|()| *random(&mut rng, width, height).start());
            for state in &samples {
                potentials.learn(&[pieces(state)], manhattan(state), &threads);
            }
            let is_refuted = |it| potentials.slack(&pieces(it), manhattan(it)).is_none();
            assert!(height == 1 || width == 1 || samples.iter().any(is_refuted));

            let bounds = |h| (&potentials, Cutoffs { h, rank: UNBOUNDED });
            let mut left_out = 0;
            let unsorted = distances.iter().filter(|(_, distance)| **distance > 0);
            for (state, &distance) in unsorted.step_by(distances.len().div_ceil(2000)) {
                let found = children(&selection, &selection.start(*state), bounds(distance - 1));
                let nearer = found.iter().filter(|it| distances[&it.state] < distance).count();
                assert!(nearer > 0, "{:#}", checkers.board(state));
                checkers
                    .successors(state, |_, it, _| left_out += i32::from(distances[&it] < distance));
                left_out -= nearer as i32;
            }
            assert!(left_out > 0);

            for (state, spare) in samples.into_iter().zip([0, 2].into_iter().cycle()) {
                let mut layer = BTreeMap::from([(state, selection.start(state))]);
                for h in (spare..spare + distances[&state]).rev() {
                    let nodes = std::mem::take(&mut layer).into_values();
                    for child in nodes.flat_map(|node| children(&selection, &node, bounds(h))) {
                        let asleep = child.asleep;
                        layer.entry(child.state).or_insert(child).asleep &= asleep;
                    }
                }
                assert!(
                    layer.contains_key(&checkers.instance.goal),
                    "{:#}",
                    checkers.board(&state)
                );
            }
        }
    }
}
