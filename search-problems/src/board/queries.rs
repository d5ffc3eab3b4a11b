//! Files of boards, one to a line.

use super::Board;
use crate::input::InputError;
use crate::table::{computed, content, is_comment, opening};

/// One line of a batch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    /// The line of the file, counted from 1.
    pub line: usize,
    /// What the file calls the board.
    pub label: Option<String>,
    /// The start.
    pub board: Board,
}

/// Reads a board from each line as [`Board::parse_labelled`] does, or from each row that a
/// spreadsheet saved. Empty rows and `#` comments are skipped, and a bad line spoils no other.
///
/// ```
/// use search_problems::board::parse_queries;
///
/// let queries = parse_queries("# two by two\neasy: 1 2 0 3\n;;;\n\"1\";\"2\";\"0\";\"3\"");
/// let [Ok(typed), Ok(saved)] = &queries[..] else { panic!() };
/// assert_eq!((&typed.board, saved.line), (&saved.board, 4));
/// ```
pub fn parse_queries(text: &str) -> Vec<Result<Query, InputError>> {
    let parse = |(line, text): (usize, &str)| {
        let mut text = text.trim().replace('"', "");
        // Between groups of numbers a semicolon may be meant to end a row, so there it is refused.
        let holds_several = |cell: &str| cell.trim().contains([' ', '\t', ',']);
        if !text.split(';').skip(1).any(holds_several) {
            text = text.replace(';', ",");
        }
        // A spreadsheet puts quotes round a comment that holds a comma.
        if is_comment(&text) {
            return None;
        }
        Some(match computed(opening(&text)).and_then(|_| Board::parse_labelled(&text)) {
            Ok((label, board)) => Ok(Query { line, label: label.map(String::from), board }),
            Err(error) => Err(error.on_line(line)),
        })
    };
    content(text).filter_map(parse).collect()
}
