//! The files of a graph: its arcs, estimates, coordinates and queries.

mod changes;
mod coordinates;
mod dimacs;
mod edges;
mod matrix_market;
mod numbered;
mod tables;
mod unsupported;

use search_core::Cost;

pub use self::coordinates::CoordinateFile;
pub use self::edges::Columns;
use super::{AnyGraph, Builder, Graph, Node};
use crate::input::InputError;

/// How to read a line of a graph's file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    /// As a one-way arc, unless the file says that it runs both ways.
    #[default]
    Directed,
    /// As an arc each way.
    Undirected,
}

impl Builder<f64> {
    fn connect(
        &mut self,
        direction: Direction,
        from: Node,
        to: Node,
        cost: f64,
    ) -> Result<(), InputError> {
        match direction {
            Direction::Directed => self.arc(from, to, cost),
            Direction::Undirected => self.edge(from, to, cost),
        }
    }
}

impl AnyGraph {
    /// Reads an edge table `from,to[,cost]`, a DIMACS `.gr` file or Matrix Market's coordinate
    /// form, told apart by their content.
    ///
    /// A table's cells are separated by commas, semicolons (then with decimal commas too), tabs or
    /// spaces, and may be quoted. Empty rows and `#` comments are skipped. A header is optional; it
    /// may order the columns freely, and may say `source,target,weight` or `u,v`. Without a cost
    /// column every cost is 1. A row runs both ways if its column `Type` says `Undirected`.
    ///
    /// Where every name is a whole number, `2` and `2.0` are one node. Among other names that is
    /// not sure, so a table that has both is refused.
    pub fn parse(text: &str, direction: Direction) -> Result<Self, InputError> {
        Self::parse_with(text, direction, None)
    }

    /// As [`parse`](Self::parse). With `columns`, the text is a table whose header has those names.
    pub fn parse_with(
        text: &str,
        direction: Direction,
        columns: Option<&Columns>,
    ) -> Result<Self, InputError> {
        unsupported::refuse(text)?;
        let parse = if matrix_market::is_matrix(text) {
            matrix_market::parse
        } else if dimacs::is_dimacs(text) {
            dimacs::parse_graph
        } else {
            return edges::parse(text, direction, columns).map(Self::new);
        };
        if columns.is_some() {
            let cause = "--columns cannot apply: DIMACS and Matrix Market files name no columns";
            return Err(InputError::new(cause));
        }
        parse(text, direction).map(Self::new)
    }

    /// Reads a table `node,h`, and gives a value for each node, 0 where the table has none. Pass
    /// them to [`Estimates::unscaled`](super::Estimates::unscaled).
    ///
    /// The estimates may have more decimals than the costs, so this can change the graph's scale
    /// or its variant.
    pub fn parse_estimates(&mut self, text: &str) -> Result<Vec<f64>, InputError> {
        let estimates = match self {
            Self::Exact(graph) => tables::parse_estimates(text, graph),
            Self::Float(graph) => tables::parse_estimates(text, graph),
        }?;
        self.fit(&estimates)?;
        Ok(estimates)
    }
}

/// One line of a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    /// The start.
    pub from: Node,
    /// The goal.
    pub to: Node,
}

impl<C: Cost> Graph<C> {
    /// Reads a DIMACS `.p2p` file, or a table `from,to` in any of the [forms](AnyGraph::parse) of
    /// an edge table.
    ///
    /// A bad line gives an error in its place, and spoils no other. A batch that passes a limit, or
    /// whose header gives another count, is refused whole.
    pub fn parse_queries(&self, text: &str) -> Result<Vec<Result<Query, InputError>>, InputError> {
        // A suggestion reads every name, so on a large graph only the first errors get one.
        let mut suggestions = ((1 << 20) / self.node_count().max(1)).max(3);
        let mut find = |name: &str| {
            self.names.get(name).ok_or_else(|| {
                let suggests = suggestions > 0;
                suggestions -= usize::from(suggests);
                self.names.unknown(name, suggests)
            })
        };
        let query = |from: &str, to: &str| Ok(Query { from: find(from)?, to: find(to)? });
        match dimacs::is_auxiliary(text) {
            true => dimacs::parse_queries(text, query),
            false => tables::parse_queries(text, &self.names, query),
        }
    }
}
