//! The tables that go with a graph: edges, estimates and queries.

use search_core::Cost;

use super::{Builder, Direction, Graph, Node};
use crate::input::InputError;
use crate::table::{Column, Table, comment_openings};

const FROM: Column = Column::text(&["from", "source", "src", "origin"]);
const TO: Column = Column::text(&["to", "target", "dst", "dest", "destination"]);
const COST: Column = Column::number(&["cost", "weight", "distance", "length"]).optional();
const NODE: Column = Column::text(&["node", "name", "state", "city", "vertex", "id"]);
const ESTIMATE: Column = Column::number(&["estimate", "h", "heuristic"]);

pub(super) fn parse_edges(text: &str, direction: Direction) -> Result<Graph<f64>, InputError> {
    let mut builder = Builder::default();
    Table::new(text, [FROM, TO, COST]).try_for_each(|[from, to, cost]| {
        let (from, to) = (builder.node(from.text()?), builder.node(to.text()?));
        builder.connect(direction, from, to, if cost.is_absent() { 1.0 } else { cost.amount()? })
    })?;
    let graph = builder.build();
    refuse_hidden_rows(text, &graph)?;
    if graph.arc_count() == 0 {
        return Err(InputError::new("there are no edges; each needs a line such as from,to,cost"));
    }
    Ok(graph)
}

pub(super) fn parse_estimates<C: Cost>(
    text: &str,
    graph: &Graph<C>,
) -> Result<Vec<f64>, InputError> {
    refuse_hidden_rows(text, graph)?;
    let mut estimates = vec![None; graph.node_count()];
    Table::new(text, [NODE, ESTIMATE]).try_for_each(|[name, estimate]| {
        let (name, estimate) = (name.text()?, estimate.amount()?);
        match estimates[graph.node(name)? as usize].replace(estimate) {
            Some(earlier) if earlier != estimate => Err(InputError::new(format!(
                "\"{name}\" has two estimates, {earlier} and {estimate}"
            ))),
            _ => Ok(()),
        }
    })?;
    if estimates.iter().all(Option::is_none) {
        return Err(InputError::new("there are no estimates; each needs a line such as node,h"));
    }
    Ok(estimates.into_iter().map(Option::unwrap_or_default).collect())
}

/// Refuses a comment that could as well be a row about a node whose name starts with `#`.
fn refuse_hidden_rows<C: Cost>(text: &str, graph: &Graph<C>) -> Result<(), InputError> {
    if !graph.names.has_any(|name| name.starts_with('#')) {
        return Ok(());
    }
    let is_node = |word: &str| word != "#" && graph.names.get(word).is_some();
    comment_openings(text).find(|(_, word)| is_node(word)).map_or(Ok(()), |(line, name)| {
        let cause = format!(
            "{name} is a node, but # starts a comment; put the name in quotes, or a space after #"
        );
        Err(InputError::new(cause).on_line(line))
    })
}

/// One line of a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    /// The start.
    pub from: Node,
    /// The goal.
    pub to: Node,
}

/// Reads a table `from,to`, in any of the [forms](super::AnyGraph::parse) of an edge table.
///
/// `find` looks a name up, as [`Graph::node`] does. A bad line gives an error in its place, and
/// spoils no other.
pub fn parse_queries(
    text: &str,
    find: impl Fn(&str) -> Result<Node, InputError>,
) -> Vec<Result<Query, InputError>> {
    Table::new(text, [FROM, TO])
        .rows(|[from, to]| Ok(Query { from: find(from.text()?)?, to: find(to.text()?)? }))
        .collect()
}
