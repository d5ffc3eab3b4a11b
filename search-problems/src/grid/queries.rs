//! Files of grid queries: Moving AI scenarios, and plain pairs of cells.

use super::{Cell, Map};
use crate::input::{InputError, quoted, whole_number};
use crate::table::{Column, Table, after_titles, amount, batch, ends};

/// One start and one goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    /// The line of the file, counted from 1.
    pub line: usize,
    /// Where the path starts.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The optimal length, if the file states it.
    pub stated: Option<StatedLength>,
}

/// The answer that a scenario gives for a query.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatedLength {
    /// The length, or `None` where the scenario marks the goal as unreachable.
    pub length: Option<f64>,
    tolerance: f64,
}

impl StatedLength {
    /// Whether `cost`, or `None` for no solution, agrees to the decimals that the file gives.
    pub fn matches(&self, cost: Option<f64>) -> bool {
        match (self.length, cost) {
            (Some(length), Some(cost)) => (length - cost).abs() <= self.tolerance,
            (length, cost) => length == cost,
        }
    }
}

/// `x1` is the start beside `x2`, and the goal beside `x0` or `x`.
#[rustfmt::skip]
const COLUMNS: [Column; 4] = [
    Column::number(&["from_x", "start_x", "sx", "x0", "x", "x1", "col", "column", "col1", "c1"]),
    Column::number(&["from_y", "start_y", "sy", "y0", "y", "y1", "row", "row1", "r1"]),
    Column::number(&["to_x", "goal_x", "end_x", "gx", "x2", "x1", "x", "col2", "c2", "col1", "col", "column"]),
    Column::number(&["to_y", "goal_y", "end_y", "gy", "y2", "y1", "y", "row2", "r2", "row1", "row"]),
];

/// Reads a Moving AI `.scen`, lines of `X,Y X,Y`, or a table with a header such as `x1,y1,x2,y2`.
///
/// A bad line spoils only its own query. A scenario for a map of another size is refused whole, as
/// is a batch that passes a limit.
pub fn parse_queries(text: &str, map: &Map) -> Result<Vec<Result<Query, InputError>>, InputError> {
    if super::ChangingScenario::is_one(text) {
        return Err(InputError::new(
            "a scenario of \"version 2\" brings its own map, so give none",
        ));
    }
    let table = Table::new(text, COLUMNS);
    if table.has_header() {
        let rows = table.rows(|line, [x, y, u, v]| {
            query(map, line, [x.text()?, y.text()?, u.text()?, v.text()?], None)
        });
        return batch(text, rows);
    }
    let (mut fields, mut fit) = (Vec::new(), Ok(()));
    let queries = after_titles(text, is_title).map_while(|(line, text)| {
        fields.clear();
        fields.extend(split(text));
        let query = match fields[..] {
            [x, y, u, v] | [x, y, u, v, "#", ..] => Some(query(map, line, [x, y, u, v], None)),
            // Counted from the end, because the map's name may hold spaces.
            [_, _, .., width, height, x, y, u, v, length] => {
                whole_number(width).zip(whole_number(height)).map(|size| {
                    fit = check_size(map, size).map_err(|error| error.on_line(line));
                    query(map, line, [x, y, u, v], Some(length))
                })
            }
            _ => None,
        };
        let query = query.unwrap_or_else(|| {
            let text = quoted(text.trim());
            Err(InputError::new(format!("{text} is neither X,Y X,Y nor a scenario's nine fields")))
        });
        fit.is_ok().then(|| query.map_err(|error| error.on_line(line)))
    });
    let queries = batch(text, queries);
    fit.and(queries)
}

fn split(line: &str) -> impl Iterator<Item = &str> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '(' | ')' | '"');
    line.split(is_separator).filter(|field| !field.is_empty())
}

/// Whether a line is like `version 1`. Several cells, or four words, may be an unknown header that
/// puts the columns in another order.
fn is_title(line: &str) -> bool {
    let cells = line.split([',', ';', '\t']).filter(|cell| cell.contains(char::is_alphabetic));
    let numbers = split(line).filter(|field| field.parse::<f64>().is_ok());
    cells.count() == 1 && numbers.count() < 2 && split(line).count() != 4
}

fn check_size(map: &Map, (width, height): (usize, usize)) -> Result<(), InputError> {
    let size = (map.grid.width(), map.grid.height());
    if (width, height) == size {
        return Ok(());
    }
    let cause = format!(
        "the scenario is for a map of {width} by {height}, but this one is {} by {}",
        size.0, size.1
    );
    Err(InputError::new(cause))
}

pub(super) fn query(
    map: &Map,
    line: usize,
    [x, y, u, v]: [&str; 4],
    length: Option<&str>,
) -> Result<Query, InputError> {
    let (start, goal) = (map.cell(x, y)?, map.cell(u, v)?);
    let stated = length.map(|text| {
        // An unreachable goal has -1 in a scenario of changing maps, and 0 in some others.
        let length = if text == "-1" { 0.0 } else { amount(text, "length")? };
        let decimals = text.split_once('.').map_or(2, |(_, decimals)| decimals.len());
        // Some scenarios were made with √2 to six digits, or with 32-bit sums.
        let tolerance = 0.1_f64.powi(decimals.max(2) as i32) + 1e-5 * length;
        Ok(StatedLength { length: (length > 0.0 || start == goal).then_some(length), tolerance })
    });
    Ok(Query { line, start, goal, stated: stated.transpose()? })
}

pub(super) const X: Column = Column::number(&["x", "col", "column"]);
pub(super) const Y: Column = Column::number(&["y", "row"]);

impl Map {
    /// Reads one free cell a line, as `X,Y`, or a table with a header such as `x,y`.
    pub fn parse_cells(&self, text: &str) -> Result<Vec<Cell>, InputError> {
        ends(Table::new(text, [X, Y]).rows(|_, [x, y]| {
            self.cell(x.text()?.trim_start_matches('('), y.text()?.trim_end_matches(')'))
        }))
    }
}
