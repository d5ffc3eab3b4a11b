//! A* over the jump points, guided by their distances to and from a few far ones.
//!
//! This serves where obstacles are scattered, so that no cell matters much more than another and
//! a hierarchy would drown in shortcuts.

use search_core::{
    Admissible, Cost, Error, Fixed, Limits, Outcome, Problem, Reversible, Search, Searcher, Step,
    from_fn,
};

use smallvec::SmallVec;

use super::points::JumpPoints;
use crate::graph::{Graph, Node};
use crate::grid::Cell;
use crate::hierarchy::{Allowance, PrepareError};

const COUNT: usize = 16;

/// The costs from landmarks to a node, in billionths, which floats compare two at a time.
///
/// Along a path, each rises by no more than the path costs. Without terrain the way back costs the
/// same, so it falls by no more either. With terrain, every second is minus the cost to a landmark.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Heights([f64; COUNT]);

#[derive(Clone, Debug)]
pub(super) struct Landmarks {
    graph: Graph<Fixed>,
    heights: Vec<Heights>,
    is_symmetric: bool,
}

/// A cost in billionths, capped so that sums stay exact. The cap only weakens an estimate.
#[inline]
fn height(cost: Fixed) -> f64 {
    cost.billionths().min(1 << 51) as i64 as f64
}

/// As `f64::max`, in one instruction.
#[inline(always)]
fn higher(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

impl Landmarks {
    /// Puts each landmark as far as can be from the others, in the component of `seed`.
    pub fn new(
        points: &JumpPoints,
        graph: Graph<Fixed>,
        seed: Node,
        allowance: &mut Allowance,
    ) -> Result<Self, PrepareError> {
        let (grid, count) = (&points.grid, points.cells.len());
        let search_bytes = 48 * grid.width() * grid.height();
        allowance
            .hold(count * size_of::<Heights>() + count * size_of::<[f64; 3]>() + search_bytes)?;
        let from = |cell| grid.problem([cell], []).expect("a jump point is free");
        let (mut heights, is_symmetric) = (vec![Heights::default(); count], grid.is_uniform());
        let mut remoteness = costs(points, from(points.cell(seed)), allowance)?;
        for slot in (0..COUNT).step_by(if is_symmetric { 1 } else { 2 }) {
            let farthest = points.cells.iter().zip(&remoteness).max_by(|a, b| a.1.total_cmp(b.1));
            let Some((&landmark, _)) = farthest else { break };
            let problem = from(landmark);
            for (node, cost) in costs(points, &problem, allowance)?.into_iter().enumerate() {
                heights[node].0[slot] = cost;
                remoteness[node] = if slot == 0 { cost } else { cost.min(remoteness[node]) };
            }
            if !is_symmetric {
                let before = |cell: &Cell| {
                    let mut steps = SmallVec::<[_; 8]>::new();
                    problem.predecessors(cell, |_, previous, cost| steps.push((previous, cost)));
                    steps
                };
                let inward = costs(points, from_fn([landmark], before, |_| false), allowance)?;
                heights.iter_mut().zip(inward).for_each(|(node, cost)| node.0[slot + 1] = -cost);
            }
            allowance.progress.contracted = count * slot / COUNT;
        }
        allowance.progress.contracted = count;
        allowance.look()?;
        Ok(Self { graph, heights, is_symmetric })
    }
}

/// The cost of reaching each jump point, or zero for those that are not reached.
fn costs(
    points: &JumpPoints,
    problem: impl Problem<State = Cell, Cost = Fixed>,
    allowance: &mut Allowance,
) -> Result<Vec<f64>, PrepareError> {
    const SLICE: u64 = 4096;
    let search = Search::new(problem).limits(Limits::default().expansions(SLICE));
    let mut run = search.start(Searcher::uniform_cost())?;
    while let Step::Stopped(_) = run.resume()? {
        allowance.spend(4 * SLICE)?;
    }
    let grid = &points.grid;
    let mut by_cell = vec![0.0; grid.index_count()];
    for (_, node) in run.into_searcher().nodes().iter() {
        by_cell[grid.index(node.state)] = height(node.g);
    }
    Ok(points.cells.iter().map(|&cell| by_cell[grid.index(cell)]).collect())
}

/// Answers queries on one thread.
#[derive(Clone, Debug)]
pub(super) struct LandmarkRouter<'a> {
    landmarks: &'a Landmarks,
    searcher: Searcher<Node, (), Fixed>,
    /// For each node, the cost of finishing there. Infinite between queries.
    finishes: Vec<Fixed>,
}

impl<'a> LandmarkRouter<'a> {
    pub fn new(landmarks: &'a Landmarks) -> Self {
        let finishes = vec![Fixed::INFINITY; landmarks.heights.len()];
        Self { landmarks, searcher: Searcher::astar(), finishes }
    }

    /// A cheapest path from a source to a target, with their costs. Its first and last state are
    /// not nodes. `unhindered` never overestimates the cost from a node.
    pub fn route_between(
        &mut self,
        sources: &[(Node, Fixed)],
        targets: &[(Node, Fixed)],
        unhindered: impl Fn(Node) -> Fixed,
        limits: &Limits,
    ) -> Result<Outcome<Node, (), Fixed>, Error> {
        let Self { landmarks: Landmarks { graph, heights, is_symmetric }, searcher, finishes } =
            self;
        // The heights between which a node may be no distance from the end.
        let mut lows = [f64::INFINITY; COUNT];
        let mut highs = [if *is_symmetric { f64::NEG_INFINITY } else { f64::INFINITY }; COUNT];
        for &(node, cost) in targets {
            finishes[node as usize] = cost.min(finishes[node as usize]);
            for (slot, target) in heights[node as usize].0.into_iter().enumerate() {
                lows[slot] = -higher(-lows[slot], -target - height(cost));
                highs[slot] = higher(highs[slot], target - height(cost));
            }
        }
        let estimate = |&node: &Node| {
            let Some(Heights(heights)) = heights.get(node as usize) else { return Fixed::ZERO };
            let gap = |slot: usize| higher(lows[slot] - heights[slot], heights[slot] - highs[slot]);
            let mut widest = [0.0; 4];
            (0..COUNT).for_each(|slot| widest[slot % 4] = higher(widest[slot % 4], gap(slot)));
            let widest = widest.into_iter().fold(0.0, higher);
            unhindered(node).max(Fixed::from_billionths(widest as i64 as u64))
        };
        let search = Search::new(Crossing { graph, sources, finishes });
        let outcome = search.heuristic(Admissible(estimate)).limits(limits.clone()).run(searcher);
        targets.iter().for_each(|&(node, _)| finishes[node as usize] = Fixed::INFINITY);
        outcome
    }
}

/// The graph with two more nodes: one before every source, and one after every target.
struct Crossing<'a> {
    graph: &'a Graph<Fixed>,
    sources: &'a [(Node, Fixed)],
    finishes: &'a [Fixed],
}

impl Crossing<'_> {
    #[inline]
    fn start(&self) -> Node {
        self.finishes.len() as Node
    }
}

impl Problem for Crossing<'_> {
    type State = Node;
    type Action = ();
    type Cost = Fixed;

    fn starts(&self) -> impl IntoIterator<Item = Node> {
        [self.start()]
    }

    #[inline(always)]
    fn successors(&self, &node: &Node, mut visit: impl FnMut((), Node, Fixed)) {
        let Some(&finish) = self.finishes.get(node as usize) else {
            return self.sources.iter().for_each(|&(source, cost)| visit((), source, cost));
        };
        for (_, head, cost) in self.graph.successors(node) {
            visit((), head, cost);
        }
        if finish < Fixed::INFINITY {
            visit((), self.start() + 1, finish);
        }
    }

    #[inline]
    fn is_goal(&self, &node: &Node) -> bool {
        node > self.start()
    }

    #[inline]
    fn index(&self, &node: &Node) -> Option<usize> {
        Some(node as usize)
    }
}
