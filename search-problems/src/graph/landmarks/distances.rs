//! The distances from and to the landmarks, and the lower bounds that follow from them.
//!
//! For a landmark L, both d(L, v) and −d(v, L) are feasible potentials: along a path, neither rises by
//! more than the path costs. So d(v, t) ≥ π(t) − π(v) for each of them, π. In a symmetric graph, the
//! second is minus the first, and need not be stored.

use search_core::run::End;
use search_core::store::prefetch;
use search_core::{Budget, Problem, Search, Searcher};

use crate::graph::{Node, PrepareError, Progress};

/// The potentials of a node: one for each landmark of a symmetric graph, and otherwise two.
const COUNT: usize = 16;

/// The distance of a node that is farther or has no path. Capping a potential keeps it feasible, and
/// sums of whole numbers up to this are exact.
const CAP: f64 = (1_u64 << 52) as f64;

/// They are floats whatever the type of cost, which the processor compares two at a time.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
#[cfg_attr(feature = "cache", derive(bytemuck::Pod, bytemuck::Zeroable), repr(C))]
struct Potentials([f64; COUNT]);

#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct LandmarkDistances {
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    potentials: Vec<Potentials>,
    is_symmetric: bool,
    /// The most relative error that rounding has left in a distance.
    error: f64,
}

/// What [`LandmarkDistances::new`] must know of a graph besides its arcs.
pub(crate) struct Shape {
    /// Whether the way back between two nodes always costs the same.
    pub is_symmetric: bool,
    /// Whether every cost is exactly a whole number.
    pub is_whole: bool,
}

impl LandmarkDistances {
    /// Chooses landmarks in the largest of the `components`, each the node farthest from those before
    /// it. `successors` and `predecessors` give the other end and the cost of a node's arcs.
    pub fn new<S: Iterator<Item = (Node, f64)>, P: Iterator<Item = (Node, f64)>>(
        (successors, predecessors): (impl Fn(Node) -> S, impl Fn(Node) -> P),
        components: &[Node],
        Shape { is_symmetric, is_whole }: Shape,
        budget: &mut Budget,
        progress: &mut dyn FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        /// For each node: three distances, and its share of a search.
        const WORKING_BYTES: usize = 72;
        let count = components.len();
        budget.check()?;
        budget.hold(count * (size_of::<Potentials>() + WORKING_BYTES))?;
        let mut potentials = vec![Potentials::default(); count];
        let searcher = &mut Searcher::uniform_cost();

        let mut sizes = vec![0_u32; count];
        components.iter().for_each(|&component| sizes[component as usize] += 1);
        let seed = (0..count as Node).max_by_key(|&node| sizes[components[node as usize] as usize]);
        let mut separation = Tree(seed, &successors).distances(count, searcher, budget)?;
        for slot in (0..COUNT).step_by(if is_symmetric { 1 } else { 2 }) {
            let reached = (0..).zip(&separation).filter(|&(_, &distance)| distance < CAP);
            let landmark = reached.max_by(|a, b| a.1.total_cmp(b.1)).map(|(node, _)| node);
            let mut distances = Tree(landmark, &successors).distances(count, searcher, budget)?;
            potentials.iter_mut().zip(&distances).for_each(|(node, &from)| node.0[slot] = from);
            if !is_symmetric {
                let inward = Tree(landmark, &predecessors).distances(count, searcher, budget)?;
                for ((node, from), to) in potentials.iter_mut().zip(&mut distances).zip(inward) {
                    node.0[slot + 1] = -to;
                    *from = if *from < CAP { *from } else { to };
                }
            }
            for (least, distance) in separation.iter_mut().zip(distances) {
                *least = if slot == 0 { distance } else { distance.min(*least) };
            }
            progress(Progress { contracted: count * slot / COUNT, nodes: count });
        }
        progress(Progress { contracted: count, nodes: count });
        Ok(Self { potentials, is_symmetric, error: error_bound(count, is_whole) })
    }

    /// Makes the potentials feasible again, after the arcs from some `tails` have opened or fallen in cost
    /// (Delling and Wagner, "Landmark-based routing in dynamic graphs", 2007).
    ///
    /// No distance ever rises, so a door that shuts costs nothing, and as a rule neither does opening it
    /// again. The bounds are then those of a graph in which each arc has the lowest cost it ever had.
    pub fn repair<S: Iterator<Item = (Node, f64)>, P: Iterator<Item = (Node, f64)>>(
        &mut self,
        (successors, predecessors): (impl Fn(Node) -> S, impl Fn(Node) -> P),
        tails: impl Iterator<Item = Node>,
        is_whole: bool,
    ) {
        let Self { potentials, is_symmetric, error } = self;
        *error = error.max(error_bound(potentials.len(), is_whole));
        // Whether a slot has distances from its landmark, to it, or both.
        let ways =
            |slot: usize| [*is_symmetric || slot.is_multiple_of(2), *is_symmetric || slot % 2 == 1];
        let mut lowered: [Vec<(Node, f64)>; COUNT] = Default::default();
        for tail in tails {
            for (head, cost) in successors(tail) {
                for (slot, lowered) in lowered.iter_mut().enumerate() {
                    let [from, to] =
                        [tail, head].map(|node| potentials[node as usize].0[slot].abs());
                    let [is_outward, is_inward] = ways(slot);
                    lowered.extend((is_outward && from + cost < to).then_some((head, from + cost)));
                    lowered.extend((is_inward && to + cost < from).then_some((tail, to + cost)));
                }
            }
        }
        let mut searcher = None;
        for (slot, lowered) in lowered.into_iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let ([is_outward, is_inward], searcher) =
                (ways(slot), searcher.get_or_insert_with(Searcher::uniform_cost));
            let arcs = |node| {
                let outward = is_outward.then(|| successors(node)).into_iter().flatten();
                outward.chain(is_inward.then(|| predecessors(node)).into_iter().flatten())
            };
            let search = Search::new(Tree(None, arcs)).with_context(|cx| {
                searcher.begin(cx);
                lowered.into_iter().for_each(|(node, g)| _ = searcher.add_start(cx, node, g));
                while let Some(first) = searcher.peek() {
                    let (node, g) = (searcher.nodes()[first].state, searcher.nodes()[first].g);
                    let potential = &mut potentials[node as usize].0[slot];
                    if g < potential.abs() {
                        *potential = if is_outward { g } else { -g };
                        searcher.expand(cx);
                    } else {
                        searcher.skip();
                    }
                }
            });
            search.expect("the costs of arcs are valid");
        }
    }

    pub fn node_count(&self) -> usize {
        self.potentials.len()
    }

    /// The bound on the distance to the nearest of `targets`, or for the backward `end`, from it. Each
    /// comes with a cost for using it.
    #[inline]
    pub fn bound(&self, targets: impl Iterator<Item = (Node, f64)>, end: End) -> LowerBound<'_> {
        let (mut lows, mut highs) = ([f64::INFINITY; COUNT], [f64::NEG_INFINITY; COUNT]);
        for (node, cost) in targets {
            for (slot, potential) in self.potentials[node as usize].0.into_iter().enumerate() {
                let (cost, slack) = (lower(cost, CAP), potential.abs() * self.error);
                lows[slot] = lower(lows[slot], potential + cost - slack);
                highs[slot] = higher(highs[slot], potential - cost + slack);
            }
        }
        match end {
            _ if self.is_symmetric => {}
            End::Forward => highs = [f64::INFINITY; COUNT],
            End::Backward => lows = [f64::NEG_INFINITY; COUNT],
        }
        LowerBound { potentials: &self.potentials, lows, highs, scale: 1.0 - self.error }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.potentials)
    }
}

/// The error bound of recursive summation, for a path through so many nodes.
fn error_bound(count: usize, is_whole: bool) -> f64 {
    if is_whole { 0.0 } else { 2.0 * (count + 4) as f64 * f64::EPSILON }
}

/// The ALT bound for some targets.
#[derive(Clone, Debug)]
pub(crate) struct LowerBound<'a> {
    potentials: &'a [Potentials],
    /// For each potential, the range within which its bound is 0.
    lows: [f64; COUNT],
    highs: [f64; COUNT],
    scale: f64,
}

impl LowerBound<'_> {
    /// The farthest that a potential of `node` lies outside its range.
    #[inline(always)]
    pub fn at(&self, node: Node) -> f64 {
        let Potentials(own) = &self.potentials[node as usize];
        let gap = |slot: usize| higher(self.lows[slot] - own[slot], own[slot] - self.highs[slot]);
        // Four maxima that do not wait for each other.
        let mut widest = [0.0; 4];
        (0..COUNT).for_each(|slot| widest[slot % 4] = higher(widest[slot % 4], gap(slot)));
        widest.into_iter().fold(0.0, higher) * self.scale
    }

    /// Starts loading the potentials of `node`.
    #[inline(always)]
    pub fn prefetch(&self, node: Node) {
        let potentials = self.potentials.as_ptr().wrapping_add(node as usize);
        prefetch(potentials);
        prefetch(potentials.wrapping_byte_add(64));
    }
}

/// As `f64::max`, in one instruction.
#[inline(always)]
fn higher(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// As `f64::min`, in one instruction.
#[inline(always)]
fn lower(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The shortest-path tree of a root, which an empty graph lacks, along the arcs that a function gives.
struct Tree<F>(Option<Node>, F);

impl<F: Fn(Node) -> I, I: Iterator<Item = (Node, f64)>> Tree<F> {
    fn distances(
        self,
        count: usize,
        searcher: &mut Searcher<Node, (), f64>,
        budget: &mut Budget,
    ) -> Result<Vec<f64>, PrepareError> {
        let (mut distances, mut spent) = (vec![CAP; count], Ok(()));
        searcher.explore(self, |_, node| {
            distances[node.state as usize] = lower(node.g, CAP);
            spent = budget.spend(16);
            spent.is_ok() && node.g < CAP
        })?;
        Ok(spent.map(|()| distances)?)
    }
}

impl<F: Fn(Node) -> I, I: Iterator<Item = (Node, f64)>> Problem for Tree<F> {
    type State = Node;
    type Action = ();
    type Cost = f64;

    fn starts(&self) -> impl IntoIterator<Item = Node> {
        self.0
    }

    #[inline(always)]
    fn successors(&self, &node: &Node, mut visit: impl FnMut((), Node, f64)) {
        self.1(node).for_each(|(next, cost)| visit((), next, cost));
    }

    fn is_goal(&self, _: &Node) -> bool {
        false
    }

    #[inline]
    fn index(&self, &node: &Node) -> Option<usize> {
        Some(node as usize)
    }
}
