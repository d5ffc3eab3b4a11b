//! Graphs from files, whose decimal costs add exactly wherever 64 bits allow it.

use search_core::Cost;

use super::{Graph, OutArc};
use crate::input::{InputError, check_room};

/// A graph read from a file, with the type of cost that suits its numbers.
///
/// ```
/// use search_problems::graph::{AnyGraph, Direction};
///
/// let text = "from,to,cost\nS,A,0.1\nA,G,0.7\nS,G,0.8";
/// let AnyGraph::Exact(graph) = AnyGraph::parse(text, Direction::Directed)? else { panic!() };
/// assert_eq!(graph.arcs().map(|(_, _, cost)| cost).collect::<Vec<_>>(), [1, 8, 7]);
/// assert_eq!(graph.unscaled(1 + 7), 0.8);
/// # Ok::<(), search_problems::input::InputError>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub enum AnyGraph {
    /// The costs are the file's, times a power of ten: the graph's [scale](Graph::scale).
    Exact(Graph<u64>),
    /// The costs have decimals and span more than 15 digits between them, or their total is above
    /// 2⁶². Their sums are rounded.
    Float(Graph<f64>),
}

impl AnyGraph {
    /// `graph` with whole costs, if some scale makes them so.
    pub(super) fn new(graph: Graph<f64>) -> Self {
        let scale = graph.exact_scale(&[]);
        Self::at_scale(graph, scale)
    }

    /// Changes the scale or the variant, if `estimates` have more decimals than the costs.
    pub(super) fn fit(&mut self, estimates: &[f64]) -> Result<(), InputError> {
        if let Self::Exact(graph) = self {
            let scale = graph.exact_scale(estimates);
            if scale != Some(graph.scale) {
                check_room(size_of_val(&*graph.out_arcs.items) + size_of_val(estimates))?;
                *self = Self::at_scale(graph.clone(), scale);
            }
        }
        Ok(())
    }

    /// `graph` with whole costs at `scale`, or without one with the costs of its file.
    fn at_scale<C: Cost>(graph: Graph<C>, scale: Option<f64>) -> Self {
        match scale {
            Some(scale) => Self::Exact(graph.rescaled(scale)),
            None => Self::Float(graph.rescaled(1.0)),
        }
    }
}

impl<C: Cost> Graph<C> {
    fn rescaled<D: Cost>(self, scale: f64) -> Graph<D> {
        let out_arcs = self.out_arcs.into_map(|OutArc { head, cost, reverse }| OutArc {
            head,
            cost: to_cost(cost.to_f64() / self.scale, scale),
            reverse,
        });
        Graph { actions: self.actions, ..Graph::assemble(out_arcs, self.names, scale) }
    }

    /// The least power of ten that makes the costs and `estimates` whole, unless they would then
    /// be too large.
    ///
    /// Decimals of up to 15 digits survive the trip through `f64`, so their text is not needed.
    /// Whole numbers need no scaling, and so are held as they were read.
    fn exact_scale(&self, estimates: &[f64]) -> Option<f64> {
        const LARGEST_VALUE: f64 = 1e15;
        /// Leaves room to add an estimate to the cost of any path without loops.
        const LARGEST_TOTAL: f64 = (1_u64 << 62) as f64;
        /// Beyond this, `f64` does not hold the powers of ten.
        const LARGEST_SCALE: f64 = 1e22;

        let costs = self.out_arcs.items.iter().map(|arc| self.unscaled(arc.cost));
        let (mut scale, mut largest, mut total) = (1.0, 0.0_f64, 0.0);
        for value in costs.chain(estimates.iter().copied()) {
            while nearest_whole(value * scale) as i64 as f64 / scale != value {
                if scale == LARGEST_SCALE {
                    return None;
                }
                scale *= 10.0;
            }
            (largest, total) = (largest.max(value), total + value);
        }
        let is_held = scale == 1.0 || largest * scale <= LARGEST_VALUE;
        (is_held && total * scale <= LARGEST_TOTAL).then_some(scale)
    }
}

/// `value` times `scale`, to the nearest whole number if `C` has no fractions.
pub(super) fn to_cost<C: Cost>(value: f64, scale: f64) -> C {
    let has_fractions = C::from_f64(0.5) > C::ZERO;
    C::from_f64(if has_fractions { value * scale } else { nearest_whole(value * scale) })
}

/// A number whose whole part is `value` rounded. This is faster than `f64::round`.
#[inline]
fn nearest_whole(value: f64) -> f64 {
    // From 2⁵² on every `f64` is whole, and adding a half could round it up.
    if value < (1_u64 << 52) as f64 { value + 0.5 } else { value }
}
