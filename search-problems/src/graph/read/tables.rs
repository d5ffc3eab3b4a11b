//! The tables that go with a graph: estimates, queries and lists of nodes.

use search_core::Cost;

use super::Query;
use crate::graph::{Graph, Names, Node};
use crate::input::{InputError, check_room, numbered_lines, quoted};
use crate::table::{Column, Table, batch, ends, is_content};

const START: Column = Column::text(&["from", "source", "src", "origin", "start", "u"]);
const GOAL: Column =
    Column::text(&["to", "target", "dst", "dest", "destination", "goal", "end", "v"]);
const NODE: Column = Column::text(&["node", "name", "state", "city", "vertex", "id"]);
const ESTIMATE: Column = Column::number(&["estimate", "h", "heuristic"]);

/// The next few rows, whose names can be [looked up together](Names::by_texts).
pub(super) fn next_block<T>(
    rows: &mut impl Iterator<Item = Result<T, InputError>>,
) -> Result<Option<Vec<T>>, InputError> {
    const ROWS: usize = 64;
    let mut block = Vec::with_capacity(ROWS);
    rows.take(ROWS).try_for_each(|row| row.map(|row| block.push(row)))?;
    Ok(Some(block).filter(|block| !block.is_empty()))
}

pub(super) fn parse_estimates<C: Cost>(
    text: &str,
    graph: &Graph<C>,
) -> Result<Vec<f64>, InputError> {
    check_room(graph.node_count() * size_of::<Option<f64>>())?;
    let mut estimates = vec![None; graph.node_count()];
    let is_name = |name: &str| graph.names.get(name).is_some();
    let table = Table::new(text, [NODE, ESTIMATE]).with_names(&is_name);
    let mut rows =
        table.rows(|line, [name, estimate]| Ok((line, name.kept()?, estimate.amount()?)));
    while let Some(block) = next_block(&mut rows)? {
        let names: Vec<&str> = block.iter().map(|(_, name, _)| &**name).collect();
        for (&(line, ref name, estimate), known) in block.iter().zip(graph.names.by_texts(&names)) {
            let node = known.map_or_else(|| graph.node(name), Ok).map_err(|e| e.on_line(line))?;
            if let Some(earlier) = estimates[node as usize].replace(estimate)
                && earlier != estimate
            {
                let cause = format!("{} has two estimates, {earlier} and {estimate}", quoted(name));
                return Err(InputError::new(cause).on_line(line));
            }
        }
    }
    if estimates.iter().all(Option::is_none) {
        return Err(InputError::new("there are no estimates; each needs a line such as node,h"));
    }
    Ok(estimates.into_iter().map(Option::unwrap_or_default).collect())
}

pub(super) fn parse_queries(
    text: &str,
    names: &Names,
    mut query: impl FnMut(&str, &str) -> Result<Query, InputError>,
) -> Result<Vec<Result<Query, InputError>>, InputError> {
    let is_name = |name: &str| names.get(name).is_some();
    // Nodes may be called Start and Goal.
    let is_query = |_: &str, cells: &[&str]| cells.iter().all(|it| it.is_empty() || is_name(it));
    let rows = Table::knowing_rows(text, [START, GOAL], is_query)
        .with_names(&is_name)
        .rows(|_, [from, to]| query(from.text()?, to.text()?));
    batch(text, rows)
}

impl<C: Cost> Graph<C> {
    /// Reads one node a line, or a table with a column such as `node`.
    pub fn parse_nodes(&self, text: &str) -> Result<Vec<Node>, InputError> {
        const MOST_TITLES: usize = 16;
        let is_name = |name: &str| self.names.get(name).is_some();
        // A name may hold what would otherwise separate cells.
        let all = || {
            let lines = numbered_lines(text).map(|(number, line)| (number, line.trim()));
            lines.filter(|(_, line)| is_content(line) || is_name(line))
        };
        let mut top = all().take(MOST_TITLES).take_while(|(_, line)| !is_name(line));
        let header = top.position(|(_, line)| Table::new(line, [NODE]).has_header());
        let lines = || all().skip(header.map_or(0, |titles| titles + 1));
        if lines().all(|(_, line)| is_name(line)) {
            return ends(lines().map(|(_, line)| self.node(line)));
        }
        let table = Table::knowing_rows(text, [NODE], |_, cells| is_name(cells[0]));
        let nodes = ends(table.with_names(&is_name).rows(|_, [name]| self.node(name.text()?)));
        // In a list, the fault is the unknown name, and not the space in a good one.
        nodes.map_err(|error| {
            let fault = |(number, line): (_, &str)| {
                Some(self.node(line.trim_matches('"')).err()?.on_line(number))
            };
            let is_list = lines().any(|(_, line)| is_name(line));
            is_list.then(|| lines().find_map(fault)).flatten().unwrap_or(error)
        })
    }
}
