//! The table of a graph's changes.

use search_core::Cost;

use super::edges::{COST, FROM, TO};
use super::{Direction, edges, matrix_market};
use crate::graph::{AnyGraph, ArcChange, Graph};
use crate::input::InputError;
use crate::table::{STEP, Table};

impl AnyGraph {
    /// Reads a table `step,from,to,cost`, where a cost may be `closed`. A row changes every arc from
    /// one node to the other, and with [`Direction::Undirected`] those back too.
    ///
    /// The costs may have more decimals than the graph's, so this can change its scale or its variant.
    pub fn parse_changes(
        &mut self,
        text: &str,
        direction: Direction,
    ) -> Result<Vec<ArcChange>, InputError> {
        let changes = match self {
            Self::Exact(graph) => parse(text, graph, direction),
            Self::Float(graph) => parse(text, graph, direction),
        }?;
        self.fit(&Vec::from_iter(changes.iter().filter_map(|change| change.cost)))?;
        Ok(changes)
    }
}

impl Direction {
    /// That of a graph's file as a whole. It is undirected if it is a symmetric matrix, or if its column
    /// `Type` says so in every row.
    pub fn of_file(text: &str) -> Self {
        let is_undirected = match matrix_market::is_matrix(text) {
            true => {
                text.trim_start().lines().take(1).any(|it| it.to_lowercase().contains("symmetric"))
            }
            false => edges::is_undirected(text),
        };
        if is_undirected { Self::Undirected } else { Self::Directed }
    }
}

fn parse<C: Cost>(
    text: &str,
    graph: &Graph<C>,
    direction: Direction,
) -> Result<Vec<ArcChange>, InputError> {
    let rows = Table::new(text, [STEP, FROM, TO, COST]).schedule(|step, [from, to, cost]| {
        let (from, to) = (graph.node(from.text()?)?, graph.node(to.text()?)?);
        graph.check_joined(from, to)?;
        let is_closed = cost.text()?.eq_ignore_ascii_case("closed");
        let advise =
            |error: InputError| InputError::new(format!("{error}; write a cost or \"closed\""));
        let cost = (!is_closed).then(|| cost.amount().map_err(advise)).transpose()?;
        Ok(ArcChange { step, from, to, cost })
    })?;
    let both_ways = |change: ArcChange| {
        let back = ArcChange { from: change.to, to: change.from, ..change };
        [Some(change), (direction == Direction::Undirected).then_some(back)]
    };
    Ok(rows.into_iter().flat_map(both_ways).flatten().collect())
}
