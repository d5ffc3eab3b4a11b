//! Files of queries, in which a bad line spoils no other.

use super::text::{computed, content, opening};
use super::{Column, SAMPLE, Table};
use crate::input::{InputError, check_room};

/// The most rows that a batch may have.
const MOST_ROWS: usize = 10_000_000;
/// With more bad lines than this, the file is most likely no batch.
const MOST_BAD_LINES: usize = 100_000;

/// For each line, a query or what is wrong with it.
type Batch<Q> = Vec<Result<Q, InputError>>;

/// Counts the rows of `text`, which is `what`, unless there are more than `most`.
pub(crate) fn rows_within(text: &str, most: usize, what: &str) -> Result<usize, InputError> {
    let rows = content(text).take(most + 1).count();
    let too_many = || InputError::new(format!("{what} may have at most {most} rows"));
    (rows <= most).then_some(rows).ok_or_else(too_many)
}

/// Collects the `queries` that are read from `text`, unless they pass a limit.
pub(crate) fn batch<Q>(
    text: &str,
    queries: impl Iterator<Item = Result<Q, InputError>>,
) -> Result<Batch<Q>, InputError> {
    let rows = rows_within(text, MOST_ROWS, "a batch")?;
    // A query or a message may own about as much again as its line, and a little more.
    check_room(rows * (size_of::<Result<Q, InputError>>() + 64) + 2 * text.len())?;
    let (mut batch, mut bad_lines) = (Vec::with_capacity(rows), 0);
    for query in queries {
        bad_lines += usize::from(query.is_err());
        batch.push(query);
        if bad_lines > MOST_BAD_LINES
            && let Some(first) = batch.iter().find_map(|query| query.as_ref().err())
        {
            let cause = format!("more than {MOST_BAD_LINES} lines are bad; here, {}", first.cause);
            return Err(InputError { cause, ..first.clone() });
        }
    }
    Ok(batch)
}

/// The numbered lines of content, without those at the top that have words and pass `is_title`.
pub(crate) fn after_titles(
    text: &str,
    is_title: impl Fn(&str) -> bool,
) -> impl Iterator<Item = (usize, &str)> {
    let titles = content(text).take(SAMPLE).take_while(|(_, line)| {
        line.contains(char::is_alphabetic) && computed(opening(line)).is_ok() && is_title(line)
    });
    content(text).skip(titles.count())
}

/// The numbered rows of a file of one board, without titles and comments.
pub(crate) fn rows_of_board(
    text: &str,
    is_title: impl Fn(&str) -> bool,
) -> impl Iterator<Item = (usize, &str)> {
    // A spreadsheet's error stays, to be refused as a cell.
    after_titles(text, is_title).map(|(number, line)| match line.find('#') {
        Some(at) if computed(opening(&line[at..])).is_ok() => (number, &line[..at]),
        _ => (number, line),
    })
}

/// Passes each line of a file of boards to `read`, with its number and without quotes.
///
/// Under a header that names the column of the boards, a row is passed as `label: board`.
pub(crate) fn batch_of_boards<Q>(
    text: &str,
    is_title: impl Fn(&str) -> bool,
    read: impl Fn(usize, &str) -> Result<Q, InputError>,
) -> Result<Batch<Q>, InputError> {
    const BOARD: Column = Column::text(&["board", "puzzle", "position", "state", "start", "tiles"]);
    const LABEL: Column = Column::text(&["label", "name", "id", "level", "number"]).optional();

    // A label may be a word such as "puzzle".
    let is_board = |line: &str, _: &[&str]| read(0, &line.replace('"', "")).is_ok();
    let mut table = Table::knowing_rows(text, [BOARD, LABEL], is_board);
    let header = table.header;
    // The last column may spill over, as a board has separators of its own.
    let may_spill = table.layout.positions[0].is_some_and(|at| at + 1 == table.layout.width);
    let mut read = |number, line| {
        computed(opening(line))?;
        match (header > 0).then(|| table.row(line)) {
            Some(Ok([board, label])) => {
                read(number, &format!("{}:{}", label.text.map_or("", |text| text), board.text()?))
            }
            Some(Err(error)) if !may_spill => Err(error),
            _ => read(number, &line.replace('"', "")),
        }
    };
    let lines = after_titles(text, |line| header == 0 && is_title(line));
    let rows = lines.filter(|&(number, _)| number > header);
    let queries = rows.map(|(number, line)| read(number, line).map_err(|e| e.on_line(number)));
    batch(text, queries)
}

/// Collects the ends of a table of costs, all of which must be good.
pub(crate) fn ends<T>(
    rows: impl Iterator<Item = Result<T, InputError>>,
) -> Result<Vec<T>, InputError> {
    /// The table has this many squared.
    const MOST: usize = 20_000;
    let ends = rows.take(MOST + 1).collect::<Result<Vec<_>, _>>()?;
    match ends.len() {
        1..=MOST => Ok(ends),
        0 => Err(InputError::new("there are no rows; a table of costs needs one end a line")),
        _ => Err(InputError::new(format!("a table of costs may have at most {MOST} ends"))),
    }
}
