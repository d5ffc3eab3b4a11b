//! The tables that go with a graph: edges, estimates and queries.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use search_core::Cost;

use super::names::plainly;
use super::{Builder, Direction, Graph, Names, Node};
use crate::input::{InputError, check_room, quoted};
use crate::table::{Column, Table, batch, whole_float, whole_number};

const FROM: Column = Column::text(&["from", "source", "src", "origin"]);
const TO: Column = Column::text(&["to", "target", "dst", "dest", "destination"]);
const START: Column = Column::text(&["from", "source", "src", "origin", "start"]);
const GOAL: Column = Column::text(&["to", "target", "dst", "dest", "destination", "goal", "end"]);
const COST: Column = Column::number(&["cost", "weight", "distance", "length"]).optional();
const NODE: Column = Column::text(&["node", "name", "state", "city", "vertex", "id"]);
const ESTIMATE: Column = Column::number(&["estimate", "h", "heuristic"]);

pub(super) fn parse_edges(text: &str, direction: Direction) -> Result<Graph<f64>, InputError> {
    let mut builder = read_edges(text, direction, |name| name.into())?;
    let names = &builder.names;
    if names.texts().any(|name| whole_float(name).is_some()) {
        if names.texts().all(|name| whole_number::<i64>(name).is_some()) {
            // These are numbers, of which a program printed some as floats.
            drop(builder);
            builder = read_edges(text, direction, plainly)?;
        } else {
            refuse_twins(text, names)?;
        }
    }
    let graph = builder.try_build()?;
    if graph.names.texts().any(|name| name.starts_with('#')) {
        let is_name = |name: &str| graph.names.get(name).is_some();
        Table::new(text, [FROM, TO, COST]).with_names(&is_name).try_for_each(|_| Ok(()))?;
    }
    if graph.arc_count() == 0 {
        return Err(InputError::new("there are no edges; each needs a line such as from,to,cost"));
    }
    Ok(graph)
}

fn read_edges(
    text: &str,
    direction: Direction,
    spell: impl Fn(&str) -> Cow<'_, str>,
) -> Result<Builder<f64>, InputError> {
    let mut builder = Builder::default();
    let mut rows = Table::new(text, [FROM, TO, COST]).rows(|line, [from, to, cost]| {
        let ends = [from.kept()?, to.kept()?];
        Ok((line, ends, if cost.is_absent() { 1.0 } else { cost.amount()? }))
    });
    while let Some(block) = next_block(&mut rows)? {
        let names: Vec<&str> = block.iter().flat_map(|(_, [from, to], _)| [&**from, to]).collect();
        let known = builder.names.by_texts(&names);
        for (&(line, [ref from, ref to], cost), known) in block.iter().zip(known.chunks(2)) {
            let mut add = || {
                let from =
                    known[0].map_or_else(|| add_node(&mut builder.names, &spell(from)), Ok)?;
                let to = known[1].map_or_else(|| add_node(&mut builder.names, &spell(to)), Ok)?;
                builder.connect(direction, from, to, cost)
            };
            add().map_err(|error| error.on_line(line))?;
        }
    }
    Ok(builder)
}

/// Some more rows, whose names can be [looked up together](Names::by_texts).
fn next_block<T>(
    rows: &mut impl Iterator<Item = Result<T, InputError>>,
) -> Result<Option<Vec<T>>, InputError> {
    const ROWS: usize = 64;
    let mut block = Vec::with_capacity(ROWS);
    rows.take(ROWS).try_for_each(|row| row.map(|row| block.push(row)))?;
    Ok(Some(block).filter(|block| !block.is_empty()))
}

fn add_node(names: &mut Names, name: &str) -> Result<Node, InputError> {
    // Nobody would see why it is not the node that it looks like.
    if name.bytes().any(|byte| byte.is_ascii_control() && byte != b'\t') {
        return Err(InputError::new(format!(
            "the name {} holds a control character",
            quoted(name)
        )));
    }
    names.intern(name)
}

/// Refuses two spellings of one whole number, which among other names may be one node or two.
fn refuse_twins(text: &str, names: &Names) -> Result<(), InputError> {
    let mut floats = FxHashMap::default();
    Table::new(text, [FROM, TO, COST]).try_for_each(|[from, to, _]| {
        for name in [from.text()?, to.text()?] {
            let (Some(number), Some(node)) = (whole_float(name), names.get(name)) else { continue };
            let first = || *floats.entry(number).or_insert(node);
            let twin = names.by_text(&number.to_string()).unwrap_or_else(first);
            if twin != node {
                return Err(InputError::new(format!(
                    "{} and {} may be one node or two; write them alike, or rename one",
                    quoted(name),
                    quoted(&names.name(twin))
                )));
            }
        }
        Ok(())
    })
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

/// One line of a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Query {
    /// The start.
    pub from: Node,
    /// The goal.
    pub to: Node,
}

impl<C: Cost> Graph<C> {
    /// Reads a table `from,to`, in any of the [forms](super::AnyGraph::parse) of an edge table.
    ///
    /// A bad line gives an error in its place, and spoils no other. A batch that passes a limit is refused whole.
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
        let is_name = |name: &str| self.names.get(name).is_some();
        // Nodes may be called Start and Goal.
        let is_query =
            |_: &str, cells: &[&str]| cells.iter().all(|it| it.is_empty() || is_name(it));
        let rows = Table::knowing_rows(text, [START, GOAL], is_query)
            .with_names(&is_name)
            .rows(|_, [from, to]| Ok(Query { from: find(from.text()?)?, to: find(to.text()?)? }));
        batch(text, rows)
    }
}
