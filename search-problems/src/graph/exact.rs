//! Graphs from files, whose decimal costs add exactly wherever 64 bits allow it.

use std::sync::OnceLock;

use search_core::Cost;

use super::{Graph, Link, dimacs, tables};
use crate::input::{InputError, check_room};

/// How to read a line of a graph's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// As a one-way arc.
    #[default]
    Directed,
    /// As an arc each way.
    Undirected,
}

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
pub enum AnyGraph {
    /// The costs are the file's, times a power of ten: the graph's [scale](Graph::scale).
    Exact(Graph<u64>),
    /// The costs span more than 15 digits between them, so their sums are rounded.
    Float(Graph<f64>),
}

impl AnyGraph {
    /// Reads a DIMACS `.gr` file or an edge table `from,to[,cost]`, told apart by their content.
    ///
    /// A table's cells are separated by commas, semicolons (then with decimal commas too), tabs or
    /// spaces, and may be quoted. Empty rows and `#` comments are skipped. A header is optional; it
    /// may order the columns freely, and may say `source,target,weight`. Without a cost column
    /// every cost is 1.
    ///
    /// Where every name is a whole number, `2` and `2.0` are one node. Among other names that is
    /// not sure, so a table that has both is refused.
    pub fn parse(text: &str, direction: Direction) -> Result<Self, InputError> {
        let graph = match dimacs::is_dimacs(text) {
            true => dimacs::parse_graph(text, direction)?,
            false => tables::parse_edges(text, direction)?,
        };
        let scale = graph.exact_scale(&[]);
        Ok(Self::at_scale(graph, scale))
    }

    /// Reads a table `node,h`, and gives a value for each node, 0 where the table has none. Pass
    /// them to [`Estimates::unscaled`](super::Estimates::unscaled).
    ///
    /// The estimates may have more decimals than the costs, so this can change the graph's scale
    /// or its variant.
    pub fn parse_estimates(&mut self, text: &str) -> Result<Vec<f64>, InputError> {
        match self {
            Self::Float(graph) => tables::parse_estimates(text, graph),
            Self::Exact(graph) => {
                let estimates = tables::parse_estimates(text, graph)?;
                let scale = graph.exact_scale(&estimates);
                if scale != Some(graph.scale) {
                    check_room(size_of_val(&*graph.links.items) + size_of_val(&*estimates))?;
                    *self = Self::at_scale(graph.clone(), scale);
                }
                Ok(estimates)
            }
        }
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
        let links = self.links.into_map(|Link { head, cost, back }| Link {
            head,
            cost: to_cost(cost.to_f64() / self.scale, scale),
            back,
        });
        Graph { links, names: self.names, scale, reverse: OnceLock::new() }
    }

    /// The least power of ten that makes the costs and `estimates` whole, unless they would then
    /// be too large.
    ///
    /// Decimals of up to 15 digits survive the trip through `f64`, so their text is not needed.
    fn exact_scale(&self, estimates: &[f64]) -> Option<f64> {
        const LARGEST_VALUE: f64 = 1e15;
        /// Leaves room to add an estimate to the cost of any path without loops.
        const LARGEST_TOTAL: f64 = (1_u64 << 62) as f64;
        /// Beyond this, `f64` does not hold the powers of ten.
        const LARGEST_SCALE: f64 = 1e22;

        let costs = self.links.items.iter().map(|link| self.unscaled(link.cost));
        let (mut scale, mut largest, mut total) = (1.0, 0.0_f64, 0.0);
        for value in costs.chain(estimates.iter().copied()) {
            while (value * scale + 0.5) as i64 as f64 / scale != value {
                if scale == LARGEST_SCALE {
                    return None;
                }
                scale *= 10.0;
            }
            (largest, total) = (largest.max(value), total + value);
        }
        (largest * scale <= LARGEST_VALUE && total * scale <= LARGEST_TOTAL).then_some(scale)
    }
}

/// `value` times `scale`, to the nearest whole number if `C` has no fractions.
pub(super) fn to_cost<C: Cost>(value: f64, scale: f64) -> C {
    let has_fractions = C::from_f64(0.5) > C::ZERO;
    C::from_f64(value * scale + if has_fractions { 0.0 } else { 0.5 })
}
