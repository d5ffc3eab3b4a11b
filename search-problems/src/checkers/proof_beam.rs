//! The beam of the proof: breadth-first heuristic search with delayed duplicate detection by hashing
//! (Korf, "Best-first frontier search with delayed duplicate detection", 2004).
//!
//! Unlike [`Beam`](search_core::Beam), it never compares two nodes. A sample of a layer's successors
//! gives the rank that about `width` of them will meet, and all those are kept. They go to buckets by a
//! hash, so threads can generate them, and then drop the duplicates, without sharing anything.

use rustc_hash::{FxBuildHasher, FxHashMap};
use search_core::run::{Context, ObserverFor, OutcomeOf, Threads};
use search_core::strategy::beam::Ending;
use search_core::{Fixed, Outcome, Reason, Status};

use super::Checkers;
use super::potentials::Potentials;
use super::selection::{Cutoffs, Node, Origin, Scratch, Selection, UNBOUNDED};
use crate::board::Packing;

/// About how many successors of the sample meet the rank, which puts the width within a tenth or so.
const SAMPLE: usize = 512;
/// The least width for each bucket, and the most buckets.
const BUCKET_WIDTH: usize = 2048;
const MOST_BUCKETS: usize = 64;
/// The least number of buckets between two looks at the limits.
const BUCKETS_PER_POLL: usize = 8;
/// Potentials are learned from one node of each layer for so much width, but from at most so many.
const WIDTH_PER_RELAXATION: usize = 1024;
const MOST_RELAXATIONS: usize = 256;
/// The most relaxations that are solved between two looks at the limits.
const RELAXATIONS_PER_POLL: usize = 32;
/// A node with more swaps than this to spare is seldom refuted, and is not tried.
const MOST_SPARE: u32 = 3;

type Buckets<P> = Vec<Vec<Node<P>>>;

pub(super) struct ProofBeam<'a, P> {
    selection: &'a Selection<'a>,
    potentials: Potentials,
    threads: &'a Threads,
    /// About the most successors of a layer that are kept, duplicates included.
    width: usize,
    /// Its nodes are numbered bucket by bucket.
    layer: Buckets<P>,
    /// The successors of each bucket of the layer.
    successors: Vec<Buckets<P>>,
    /// By depth less one, then by number.
    origins: Vec<Vec<Origin>>,
    is_narrow: bool,
}

impl<'a, P: Packing> ProofBeam<'a, P> {
    pub fn new(selection: &'a Selection, threads: &'a Threads, width: usize) -> Self {
        let layer = vec![Vec::new(); (width / BUCKET_WIDTH).clamp(1, MOST_BUCKETS)];
        let (successors, origins) = (vec![layer.clone(); layer.len()], Vec::new());
        Self {
            selection,
            potentials: selection.potentials(),
            threads,
            width: width.max(1),
            layer,
            successors,
            origins,
            is_narrow: false,
        }
    }

    /// Looks for a solution that is cheaper than `below`, a cost that a solution could have.
    pub fn pass<H>(
        mut self,
        cx: &mut Context<Checkers<P>, H, impl ObserverFor<Checkers<P>>>,
        below: Fixed,
    ) -> (OutcomeOf<Checkers<P>>, Ending) {
        let checkers = cx.problem();
        let cost = |swaps: u32| checkers.cost_of(swaps.into()).unwrap_or(below);
        let too_many = (below.billionths() / checkers.arc_cost.billionths()) as u32;
        let start = self.selection.start(checkers.start().clone());
        let estimate = cost(start.h());
        self.layer[0].push(start);
        // All solutions have the same parity.
        let (status, ending) = match self.search(cx, too_many.saturating_sub(2)) {
            Err(reason) => (Status::Stopped(reason), Ending::Limit(reason)),
            Ok(swaps) => {
                let path = swaps.map(|swaps| {
                    let actions = swaps.iter().rev().map(|&it| checkers.swaps[it]).collect();
                    checkers.path(actions, cost(swaps.len() as u32))
                });
                let ending = if self.is_narrow { Ending::Narrow } else { Ending::Complete };
                (path.map_or(Status::Stopped(Reason::Depth), Status::Solved), ending)
            }
        };
        let mut outcome = Outcome::new(status, Some(estimate));
        if ending == Ending::Complete {
            outcome.lower_bound = outcome.cost().or(Some(below.max(estimate)));
        }
        (outcome, ending)
    }

    /// The indices of at `most` so many swaps that solve the board, last first.
    fn search<H>(
        &mut self,
        cx: &mut Context<Checkers<P>, H, impl ObserverFor<Checkers<P>>>,
        most: u32,
    ) -> Result<Option<Vec<usize>>, Reason> {
        for h in (0..most).rev() {
            if self.layer.iter().all(Vec::is_empty) {
                break;
            }
            self.learn(cx, h + 1)?;
            let (cutoffs, expected) = self.sample(h);
            // Each successor is in two lists, which may be half empty.
            cx.poll(3 * expected * (size_of::<Node<P>>() + cx.problem().start().heap_bytes()))?;
            self.generate(cx, cutoffs)?;
            self.drop_duplicates(cx)?;
            // The goal has a rank of 0.
            let bucket = &self.layer[bucket_of(0, self.layer.len())];
            if let Some(goal) = bucket.iter().find(|node| node.h() == 0) {
                let (mut origin, mut swaps) = (goal.origin, vec![goal.origin.swap.into()]);
                for layer in self.origins.iter().rev().skip(1) {
                    origin = layer[origin.parent as usize];
                    swaps.push(origin.swap.into());
                }
                return Ok(Some(swaps));
            }
        }
        Ok(None)
    }

    /// Learns potentials from a sample of the layer, whose nodes have so many `swaps` left.
    fn learn<H>(
        &mut self,
        cx: &mut Context<Checkers<P>, H, impl ObserverFor<Checkers<P>>>,
        swaps: u32,
    ) -> Result<(), Reason> {
        let count = (self.width / WIDTH_PER_RELAXATION).clamp(2, MOST_RELAXATIONS);
        let stride = self.layer.iter().map(Vec::len).sum::<usize>().div_ceil(count);
        let nodes = self.layer.iter().flatten().step_by(stride);
        let nodes = nodes.filter(|node| node.h() + MOST_SPARE >= swaps);
        let sample = Vec::from_iter(nodes.map(|it| self.selection.pieces(&it.state).collect()));
        self.potentials.age();
        for part in sample.chunks(RELAXATIONS_PER_POLL) {
            self.potentials.learn(part, swaps, self.threads);
            cx.poll(self.bytes(cx.problem().start().heap_bytes()))?;
        }
        Ok(())
    }

    /// Adds to the most `h` a rank that leaves at most about `width` successors, and says how many.
    fn sample(&mut self, h: u32) -> (Cutoffs, usize) {
        let (stride, scratch) = (self.width.div_ceil(SAMPLE), &mut Scratch::default());
        let (all, mut ranks) = (Cutoffs { h, rank: UNBOUNDED }, Vec::new());
        for node in self.layer.iter().flatten().step_by(stride) {
            self.selection.expand((node, 0), (&self.potentials, all), scratch, |child| {
                ranks.push(child.rank)
            });
        }
        if ranks.len() <= self.width / stride {
            return (all, ranks.len() * stride);
        }
        self.is_narrow = true;
        (Cutoffs { h, rank: *ranks.select_nth_unstable(self.width / stride - 1).1 }, self.width)
    }

    fn generate<H>(
        &mut self,
        cx: &mut Context<Checkers<P>, H, impl ObserverFor<Checkers<P>>>,
        cutoffs: Cutoffs,
    ) -> Result<(), Reason> {
        let (buckets, mut first) = (self.layer.len(), 0);
        let swaps = cx.problem().swaps.len() - usize::from(!self.origins.is_empty());
        for round in self.rounds() {
            let count = self.layer[round.clone()].iter().map(Vec::len).sum::<usize>() as u64;
            if count > cx.budget().expansions_left() {
                return Err(Reason::Expansions);
            }
            let lists = self.layer[round.clone()].iter().zip(&mut self.successors[round]);
            let mut tasks = Vec::from_iter(lists.map(|(nodes, successors)| {
                first += nodes.len();
                (nodes, (first - nodes.len()) as u32, successors)
            }));
            self.threads.for_each(&mut tasks, |(nodes, first, successors)| {
                let scratch = &mut Scratch::default();
                for parent in nodes.iter().zip(*first..) {
                    self.selection.expand(parent, (&self.potentials, cutoffs), scratch, |child| {
                        successors[bucket_of(child.rank, buckets)].push(child);
                    });
                }
            });
            cx.count(count, count * swaps as u64);
            cx.poll(self.bytes(cx.problem().start().heap_bytes()))?;
        }
        Ok(())
    }

    /// Makes the successors the next layer.
    fn drop_duplicates<H>(
        &mut self,
        cx: &mut Context<Checkers<P>, H, impl ObserverFor<Checkers<P>>>,
    ) -> Result<(), Reason> {
        for round in self.rounds() {
            let mut tasks = Vec::from_iter(round.clone().zip(&mut self.layer[round]));
            self.threads.for_each(&mut tasks, |(bucket, nodes)| {
                let lists = self.successors.iter().map(|lists| &lists[*bucket]);
                let count = lists.clone().map(Vec::len).sum();
                let mut seen = FxHashMap::with_capacity_and_hasher(count, FxBuildHasher);
                nodes.clear();
                for node in lists.flatten() {
                    let place = *seen.entry(&node.state).or_insert(nodes.len());
                    match nodes.get_mut(place) {
                        Some(first) => first.asleep &= node.asleep,
                        None => nodes.push(node.clone()),
                    }
                }
            });
            cx.poll(self.bytes(cx.problem().start().heap_bytes()))?;
        }
        self.successors.iter_mut().flatten().for_each(Vec::clear);
        let mut origins = Vec::with_capacity(self.layer.iter().map(Vec::len).sum());
        self.layer.iter().for_each(|nodes| origins.extend(nodes.iter().map(|node| node.origin)));
        // A node's number has 32 bits.
        let count = u32::try_from(origins.len()).map_err(|_| Reason::Memory)?;
        self.origins.push(origins);
        cx.note_sizes(count as usize, self.origins.iter().map(Vec::len).sum());
        Ok(())
    }

    /// The buckets, a few at a time.
    fn rounds(&self) -> impl Iterator<Item = std::ops::Range<usize>> + use<P> {
        let (buckets, size) = (self.layer.len(), self.threads.count().max(BUCKETS_PER_POLL));
        (0..buckets).step_by(size).map(move |first| first..buckets.min(first + size))
    }

    fn bytes(&self, heap_bytes: usize) -> usize {
        let lists = self.successors.iter().flatten().chain(&self.layer);
        let bytes =
            |list: &Vec<_>| list.capacity() * size_of::<Node<P>>() + list.len() * heap_bytes;
        let origins = self.origins.iter().map(|it| size_of_val(&**it));
        lists.map(bytes).chain(origins).sum::<usize>() + self.potentials.bytes()
    }
}

/// Equal states have equal ranks, which are quicker to hash.
#[inline(always)]
fn bucket_of(rank: i64, buckets: usize) -> usize {
    // Fibonacci hashing: only the high bits of the product depend on every bit of the rank.
    let hash = (rank as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
    ((hash * buckets as u64) >> 32) as usize
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use search_core::{Cost, Problem, Search, Searcher};

    use super::*;
    use crate::board::{Board, Boxed, Nibbles};
    use crate::checkers::{Swap, Tables};

    #[test]
    fn ranks_spread_over_the_buckets_whatever_their_low_bits() {
        for shift in [0, 6, 16, 32] {
            let mut counts = [0; MOST_BUCKETS];
            (0..6400).for_each(|rank| counts[bucket_of(rank << shift, MOST_BUCKETS)] += 1);
            assert!(counts.iter().all(|count| (50..200).contains(count)), "{shift}: {counts:?}");
        }
    }

    /// The boards are a few swaps from the goal, all in one part, so that A* can solve the largest.
    #[test]
    fn a_complete_pass_finds_what_astar_finds_and_nothing_cheaper() {
        let (mut rng, tables, threads) = (Rng::with_seed(18), Tables::default(), Threads::new(1));
        for (width, height) in [(3, 3), (4, 3), (3, 4), (4, 4), (2, 9), (8, 8)].repeat(4) {
            let mut numbers = Vec::from_iter(1..=(width * height) as u32);
            let is_near = |it: &Swap| {
                usize::from(it.row) + 4 >= height && usize::from(it.column) + 4 >= width
            };
            let swaps = Vec::from_iter(Swap::all(width, height).filter(is_near));
            for (a, b) in (0..14).map(|_| rng.choice(&swaps).unwrap().cells(width)) {
                numbers.swap(a, b);
            }
            let board = Board::new(width, numbers).unwrap();
            let checkers = Checkers::<Boxed>::new(&board).unwrap();
            let plain = Search::new(&checkers).heuristic(checkers.manhattan());
            let cost = plain.run(Searcher::astar()).unwrap().cost().unwrap();
            let projections = checkers.projections(&tables);
            let selection = Selection::new(&checkers, &projections);
            for (more, expected) in [(0.0, None), (2.0, Some(cost))] {
                let beam = ProofBeam::new(&selection, &threads, 1 << 12);
                let below = Fixed::from_f64(cost.to_f64() + more);
                let search = Search::new(checkers.clone());
                let ((outcome, ending), _) =
                    search.with_context(|cx| beam.pass(cx, below)).unwrap();
                assert_eq!((outcome.cost(), ending), (expected, Ending::Complete), "{board:#}");
            }
        }
    }

    /// The board takes 16 swaps. All but the first of the widths have several buckets.
    #[test]
    fn it_keeps_to_its_width_and_claims_the_same_on_any_number_of_threads() {
        let checkers = Checkers::<Nibbles>::new(&"9 8 7 / 6 5 4 / 3 2 1".parse().unwrap()).unwrap();
        let projections = checkers.projections(&Tables::default());
        let selection = Selection::new(&checkers, &projections);
        let (narrow, complete) = (Ending::Narrow, Ending::Complete);
        for (width, below, ending) in
            [(700, 22.0, narrow), (9000, 22.0, narrow), (1 << 20, 18.0, complete)]
        {
            let [one, three] = [1, 3].map(|count| {
                let threads = Threads::new(count);
                let beam = ProofBeam::new(&selection, &threads, width);
                let search = Search::new(checkers.clone());
                let (result, stats) =
                    search.with_context(|cx| beam.pass(cx, Fixed::from_f64(below))).unwrap();
                (result, stats.expanded, stats.peak_frontier)
            });
            assert_eq!(one, three);
            let ((outcome, found), _, peak) = one;
            assert!(found == ending && peak < width * 5 / 4, "{width}: {found:?}, {peak}");
            assert!(checkers.is_goal(outcome.solution().unwrap().states.last().unwrap()));
            assert!(outcome.lower_bound <= Some(Fixed::from_f64(16.0)));
            assert!(outcome.is_optimal() || ending == narrow);
        }
    }
}
