//! Estimates from the positions of the nodes.
//!
//! Whatever the positions, distance times the lowest cost per length of any arc is consistent. So
//! poor coordinates make a search slower, and never wrong.

use std::marker::PhantomData;

use petgraph::unionfind::UnionFind;
use search_core::problem::Fingerprint;
use search_core::{Cost, Heuristic};

use super::problem::Few;
use super::{ArcId, Graph, Node};
use crate::input::InputError;

/// A position for each node: planar, or longitude and latitude in millionths of a degree.
#[derive(Clone, Debug, PartialEq)]
pub struct Coordinates(pub Vec<[f64; 2]>);

/// A position on a lattice of [`SIDE`] by [`SIDE`], in half the memory of two `f64`.
type Point = [i32; 2];
const SIDE: f64 = (1 << 30) as f64;
/// More than rounding can add to the difference between two distances.
const SLACK: f64 = 16.0 * f64::EPSILON * SIDE;

#[inline]
fn distance(a: Point, b: Point) -> f64 {
    let (dx, dy) = (f64::from(a[0] - b[0]), f64::from(a[1] - b[1]));
    (dx * dx + dy * dy).sqrt()
}

/// Straight-line distances, scaled to be admissible and consistent on one graph and its reverse.
///
/// ```
/// use search_core::{Search, Searcher};
/// use search_problems::graph::{Builder, Coordinates, StraightLine};
///
/// let mut builder = Builder::numbered(3);
/// builder.edge(0, 1, 50)?;
/// builder.edge(1, 2, 70)?;
/// let graph = builder.build();
/// let line = StraightLine::new(&graph, &Coordinates(vec![[0.0, 0.0], [3.0, 4.0], [6.0, 0.0]]))?;
///
/// let search = Search::new(graph.problem([0], [2])).heuristic(line.towards([2]));
/// assert!(search.run(Searcher::astar())?.is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct StraightLine<C> {
    points: Vec<Point>,
    cost_per_length: f64,
    made_for: Fingerprint,
    cost: PhantomData<C>,
}

impl<C: Cost> StraightLine<C> {
    /// Fits `coordinates` to `graph`, in linear time. They must have one position for each node.
    ///
    /// Positions that could be degrees are tried both as such and as planar, and the reading that
    /// gives the higher estimates is kept.
    pub fn new(graph: &Graph<C>, coordinates: &Coordinates) -> Result<Self, InputError> {
        let positions = &coordinates.0;
        if positions.len() != graph.node_count() {
            return Err(InputError::new(format!(
                "there are coordinates for {} nodes, but the graph has {}",
                positions.len(),
                graph.node_count()
            )));
        }
        let [(west, east), (south, north)] = [0, 1].map(|axis| {
            let values = positions.iter().map(|position| position[axis]);
            values.fold((f64::MAX, f64::MIN), |(low, high), v| (low.min(v), high.max(v)))
        });
        let zoom = SIDE / (east - west).max(north - south);
        let representatives = zero_cost_components(graph);
        let fit = |x_factor: f64| {
            let place = |&node: &Node| {
                let [x, y] = positions[node as usize];
                [(x - west) * x_factor, y - south].map(|v| (v * zoom).clamp(0.0, SIDE) as i32)
            };
            Self::fit(graph, representatives.iter().map(place).collect())
        };
        let mut best = fit(1.0);
        if east.max(-west) <= 360e6 && north.max(-south) <= 90e6 {
            // The equirectangular projection, about the middle latitude.
            let on_globe = fit(((south + north) / 2e6).to_radians().cos());
            if on_globe.1 > best.1 {
                best = on_globe;
            }
        }
        Ok(best.0)
    }

    /// The estimates for `points`, and their strength: the sum of the estimated costs of all arcs.
    fn fit(graph: &Graph<C>, points: Vec<Point>) -> (Self, f64) {
        let (mut lowest, mut total_length) = (f64::INFINITY, 0.0);
        graph.arcs().for_each(|(tail, head, cost)| {
            let length = distance(points[tail as usize], points[head as usize]);
            if length > 0.0 {
                lowest = lowest.min(cost.to_f64() / (length + SLACK));
                total_length += length;
            }
        });
        // The cap keeps every estimate, and its sum with the cost of a path, within the type.
        let cap = C::INFINITY.to_f64().min(f64::from(f32::MAX)) / (4.0 * SIDE);
        let cost_per_length = if total_length > 0.0 { lowest.min(cap) } else { 0.0 };
        let made_for = graph.fingerprint;
        (
            Self { points, cost_per_length, made_for, cost: PhantomData },
            cost_per_length * total_length,
        )
    }

    /// Makes it admissible again after the costs of `graph` have changed. Panics if that has other nodes.
    pub fn update(&mut self, graph: &Graph<C>) {
        assert_eq!(self.points.len(), graph.node_count(), "the positions are for another graph");
        let Some(changes) = graph.changed_since(self.made_for) else {
            return *self = Self::fit(graph, std::mem::take(&mut self.points)).0;
        };
        for (tail, head, cost) in changes.map(|(arc, _)| graph.arc(arc)) {
            let length = distance(self.points[tail as usize], self.points[head as usize]);
            if length > 0.0 {
                self.cost_per_length = self.cost_per_length.min(cost.to_f64() / (length + SLACK));
            }
        }
        self.made_for = graph.fingerprint;
    }

    /// The heuristic for reaching the nearest of `targets`. With one, this allocates nothing.
    pub fn towards(&self, targets: impl IntoIterator<Item = Node>) -> Towards<'_, C> {
        let targets = Few::from_iter(targets);
        Towards {
            points: &self.points,
            made_for: self.made_for.goals(&targets),
            targets: targets.into_iter().map(|node| self.points[node as usize]).collect(),
            cost_per_length: self.cost_per_length,
            cost: PhantomData,
        }
    }
}

/// For each node, the representative of the component that arcs of zero cost put it in.
///
/// A component must share one position, or else the lowest cost per length would be zero.
fn zero_cost_components<C: Cost>(graph: &Graph<C>) -> Vec<Node> {
    let mut components = UnionFind::new(graph.node_count());
    graph.arcs().filter(|&(_, _, cost)| cost == C::ZERO).for_each(|(tail, head, _)| {
        components.union(tail, head);
    });
    components.into_labeling()
}

/// The heuristic that [`StraightLine::towards`] gives. It is admissible if its targets are the goals.
#[derive(Clone, Debug)]
pub struct Towards<'a, C> {
    points: &'a [Point],
    targets: Few<Point>,
    cost_per_length: f64,
    made_for: Fingerprint,
    cost: PhantomData<C>,
}

impl<C> Towards<'_, C> {
    /// A line is as long both ways: this guides a search backwards, whose starts are the targets.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { made_for: self.made_for.reversed(), ..self }
    }
}

impl<C: Cost> Heuristic<Node, ArcId, C> for Towards<'_, C> {
    #[inline]
    fn estimate(&self, &node: &Node) -> C {
        let to = |&target| distance(self.points[node as usize], target);
        let length = match &*self.targets {
            [target] => to(target),
            targets => targets.iter().map(to).reduce(f64::min).unwrap_or(0.0),
        };
        // Rounding down keeps an estimate consistent where the costs are whole numbers.
        C::from_f64(length * self.cost_per_length)
    }

    #[inline]
    fn is_admissible(&self) -> bool {
        true
    }

    fn made_for(&self) -> Option<Fingerprint> {
        Some(self.made_for)
    }
}
