//! Files of grid queries: Moving AI scenarios, and plain pairs of cells.

use super::{Cell, Map};
use crate::input::InputError;
use crate::table::{content, whole_number};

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

/// Reads a Moving AI `.scen`, or lines of `X,Y X,Y`.
///
/// A bad line spoils only its own query. A scenario for a map of another size is refused whole.
pub fn parse_queries(text: &str, map: &Map) -> Result<Vec<Result<Query, InputError>>, InputError> {
    let mut lines = content(text).map(|(number, line)| (number, line.trim())).peekable();
    lines.next_if(|(_, line)| line.to_ascii_lowercase().starts_with("version"));
    let mut queries = Vec::new();
    for (line, text) in lines {
        let fields: Vec<_> = text
            .split([' ', '\t', ',', ';', '(', ')', '"'])
            .filter(|field| !field.is_empty())
            .collect();
        let misfit =
            || InputError::new(format!("{text:?} is neither X,Y X,Y nor a scenario's nine fields"));
        let query = match fields[..] {
            [] => continue,
            [x, y, u, v] | [x, y, u, v, "#", ..] => query(map, line, [x, y, u, v], None),
            // Counted from the end, because the map's name may hold spaces.
            [_, _, .., width, height, x, y, u, v, length] => {
                match whole_number(width).zip(whole_number(height)) {
                    Some(size) => {
                        check_size(map, size).map_err(|error| error.on_line(line))?;
                        query(map, line, [x, y, u, v], Some(length))
                    }
                    None => Err(misfit()),
                }
            }
            _ => Err(misfit()),
        };
        queries.push(query.map_err(|error| error.on_line(line)));
    }
    Ok(queries)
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

fn query(
    map: &Map,
    line: usize,
    [x, y, u, v]: [&str; 4],
    length: Option<&str>,
) -> Result<Query, InputError> {
    let (start, goal) = (map.cell(x, y)?, map.cell(u, v)?);
    let stated = length.map(|text| {
        let length = text.parse().ok().filter(|length| (0.0..f64::INFINITY).contains(length));
        let length = length.ok_or_else(|| {
            InputError::new(format!("the length {text:?} is not a number of zero or more"))
        })?;
        let decimals = text.split_once('.').map_or(2, |(_, decimals)| decimals.len());
        // Some scenarios were made with √2 to six digits, or with 32-bit sums.
        let tolerance = 0.1_f64.powi(decimals.max(2) as i32) + 1e-5 * length;
        Ok(StatedLength { length: (length > 0.0 || start == goal).then_some(length), tolerance })
    });
    Ok(Query { line, start, goal, stated: stated.transpose()? })
}
