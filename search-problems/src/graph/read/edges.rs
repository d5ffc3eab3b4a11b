//! Edge tables.

use std::borrow::Cow;
use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::Direction;
use super::tables::next_block;
use crate::graph::names::without_decimals;
use crate::graph::{Builder, Graph, Names, Node};
use crate::input::{InputError, quoted, whole_float, whole_number};
use crate::table::{Cell, Column, Table};

pub(super) const FROM: Column = Column::text(&["from", "source", "src", "origin"]);
pub(super) const TO: Column = Column::text(&["to", "target", "dst", "dest", "destination"]);
const U: Column = Column::text(&["u"]);
const V: Column = Column::text(&["v"]);
pub(super) const COST: Column = Column::number(&["cost", "weight", "distance", "length"]);
const TYPE: Column = Column::text(&["type"]).optional().by_name();
const ACTION: Column = Column::text(&["action"]).optional().by_name();

/// The columns of the tail, the head, the cost, the direction and the action.
type Wanted<'a> = [Column<'a>; 5];

/// What the header of an edge table calls its columns. As text it is `FROM,TO[,COST]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Columns {
    /// The node that an edge leaves.
    pub from: String,
    /// The node that it enters.
    pub to: String,
    /// Its cost. Without this, every cost is 1.
    pub cost: Option<String>,
}

impl FromStr for Columns {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let names = Vec::from_iter(text.split(',').map(str::trim));
        match names[..] {
            [from, to, ref cost @ ..] if cost.len() < 2 && !names.contains(&"") => Ok(Self {
                from: from.into(),
                to: to.into(),
                cost: cost.first().map(|&it| it.into()),
            }),
            _ => Err(InputError::new("expected two or three names of columns: FROM,TO[,COST]")),
        }
    }
}

fn table<'a>(text: &'a str, wanted: Wanted<'a>) -> Table<'a, 5> {
    Table::new(text, wanted).with_remedy("name a header's columns with --columns FROM,TO[,COST]")
}

pub(super) fn parse(
    text: &str,
    direction: Direction,
    columns: Option<&Columns>,
) -> Result<Graph<f64>, InputError> {
    let Some(Columns { from, to, cost }) = columns else {
        return parse_columns(text, direction, usual_columns(text));
    };
    let [from, to, cost] =
        [Some(from), Some(to), cost.as_ref()].map(|it| Vec::from_iter(it.map(String::as_str)));
    let named = |names| Column::text(names).by_name();
    let wanted = [
        named(&from),
        named(&to),
        if cost.is_empty() { Column::ABSENT } else { named(&cost) },
        TYPE,
        ACTION,
    ];
    let table = table(text, wanted);
    if table.has_header() {
        return parse_columns(text, direction, wanted);
    }
    let is_missing = |name: &&&str| !Column::text(&[name]).is_among(table.top_cells());
    Err(table.header_error(match from.iter().chain(&to).chain(&cost).find(is_missing) {
        Some(name) => format!("the header has no {} column", quoted(name)),
        None => "one column is named twice".into(),
    }))
}

/// Whether a column `Type` says that every row runs both ways.
pub(super) fn is_undirected(text: &str) -> bool {
    let table = Table::new(text, [Column::text(&["type"]).by_name()]);
    table.has_header()
        && table.rows(|_, [it]| Types::default().is_undirected(&it)).all(|it| it == Ok(true))
}

/// `u` and `v` head the columns only as a pair, since they are also common names of nodes.
fn usual_columns(text: &str) -> Wanted<'static> {
    let (usual, short) =
        ([FROM, TO, COST.optional(), TYPE, ACTION], [U, V, COST.optional(), TYPE, ACTION]);
    let first = table(text, usual);
    let top = first.top_cells();
    if !(U.is_among(top) && V.is_among(top)) || FROM.is_among(top) {
        return usual;
    }
    let is_node = |cell: &Cell| cell.text().is_ok_and(|name| top.iter().any(|it| it == name));
    let mut rows = table(text, short).rows(|_, [u, v, ..]| Ok(is_node(&u) || is_node(&v)));
    // A bare `u,v` is an edge if it is the only row, or if another row names one of those nodes.
    let is_edge = top.iter().filter(|cell| !cell.is_empty()).count() == 2 && {
        let first = rows.next();
        first.is_none() || first.into_iter().chain(rows).any(|row| row == Ok(true))
    };
    if is_edge { usual } else { short }
}

fn parse_columns(
    text: &str,
    direction: Direction,
    wanted: Wanted,
) -> Result<Graph<f64>, InputError> {
    let mut builder = read_edges(table(text, wanted), direction, |name| name.into())?;
    let names = &builder.names;
    if names.texts().any(|name| whole_float(name).is_some()) {
        if names.texts().all(|name| whole_number::<i64>(name).is_some()) {
            // These are numbers, of which a program printed some as floats.
            drop(builder);
            builder = read_edges(table(text, wanted), direction, without_decimals)?;
        } else {
            refuse_two_spellings(table(text, wanted), names)?;
        }
    }
    let graph = builder.try_build()?;
    if graph.names.texts().any(|name| name.starts_with('#')) {
        let is_name = |name: &str| graph.names.get(name).is_some();
        table(text, wanted).with_names(&is_name).try_for_each(|_| Ok(()))?;
    }
    if graph.arc_count() == 0 {
        return Err(InputError::new("there are no edges; each needs a line such as from,to,cost"));
    }
    Ok(graph)
}

fn read_edges(
    table: Table<5>,
    direction: Direction,
    spell: impl Fn(&str) -> Cow<'_, str>,
) -> Result<Builder<f64>, InputError> {
    let (mut builder, mut types) = (Builder::default(), Types::default());
    let mut rows = table.rows(|line, [from, to, cost, kind, action]| {
        let ends = [from.kept()?, to.kept()?];
        let action = action.optional_text().map(String::from);
        let direction = if types.is_undirected(&kind)? { Direction::Undirected } else { direction };
        Ok((line, ends, if cost.is_absent() { 1.0 } else { cost.amount()? }, direction, action))
    });
    while let Some(block) = next_block(&mut rows)? {
        let names: Vec<&str> = block.iter().flat_map(|(_, [from, to], ..)| [&**from, to]).collect();
        let known = builder.names.by_texts(&names);
        for (&(line, [ref from, ref to], cost, direction, ref action), known) in
            block.iter().zip(known.chunks(2))
        {
            let mut add = || {
                let from =
                    known[0].map_or_else(|| add_node(&mut builder.names, &spell(from)), Ok)?;
                let to = known[1].map_or_else(|| add_node(&mut builder.names, &spell(to)), Ok)?;
                let connect =
                    |builder: &mut Builder<f64>| builder.connect(direction, from, to, cost);
                match action {
                    Some(action) => builder.name_arcs(action, connect),
                    None => connect(&mut builder),
                }
            };
            add().map_err(|error| error.on_line(line))?;
        }
    }
    Ok(builder)
}

fn add_node(names: &mut Names, name: &str) -> Result<Node, InputError> {
    // An invisible character would make two nodes of what looks like one name.
    if name.bytes().any(|byte| byte.is_ascii_control() && byte != b'\t') {
        return Err(InputError::new(format!(
            "the name {} holds a control character",
            quoted(name)
        )));
    }
    names.intern(name)
}

/// Refuses two spellings of one whole number, which among other names may be one node or two.
fn refuse_two_spellings(table: Table<5>, names: &Names) -> Result<(), InputError> {
    let mut floats = FxHashMap::default();
    table.try_for_each(|[from, to, ..]| {
        for name in [from.text()?, to.text()?] {
            let (Some(number), Some(node)) = (whole_float(name), names.get(name)) else { continue };
            let first = || *floats.entry(number).or_insert(node);
            let other = names.by_text(&number.to_string()).unwrap_or_else(first);
            if other != node {
                return Err(InputError::new(format!(
                    "{} and {} may be one node or two; write them alike, or rename one",
                    quoted(name),
                    quoted(&names.name(other))
                )));
            }
        }
        Ok(())
    })
}

/// A column `Type`, in which Gephi gives each edge's direction. It may instead hold anything else,
/// such as the class of a road, but not both.
#[derive(Default)]
struct Types {
    has_direction: bool,
    /// The first value that is no direction.
    other: Option<String>,
}

impl Types {
    fn is_undirected(&mut self, cell: &Cell) -> Result<bool, InputError> {
        let Some(text) = cell.optional_text() else { return Ok(false) };
        let says = |word| text.eq_ignore_ascii_case(word);
        let is_undirected = says("undirected") || says("mutual");
        if is_undirected || says("directed") {
            self.has_direction = true;
        } else {
            self.other.get_or_insert_with(|| text.into());
        }
        match &self.other {
            Some(other) if self.has_direction => Err(InputError::new(format!(
                "the type {} is neither Directed nor Undirected",
                quoted(other)
            ))),
            _ => Ok(is_undirected),
        }
    }
}
