//! Files of boards, one to a line.

use super::Board;
use super::board::is_separator;
use crate::input::{InputError, numbered_lines};

/// One line of a batch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    /// What the file calls the board.
    pub label: Option<String>,
    /// The start.
    pub board: Board,
}

/// Reads a board from each line, perhaps after a label. Empty rows and `#` comments are skipped,
/// and a bad line spoils no other.
pub fn parse_queries(text: &str) -> Vec<Result<Query, InputError>> {
    let parse = |(line, text): (usize, &str)| {
        let text = text.replace('"', "");
        let text = text.trim_matches(is_separator);
        if text.is_empty() || text.starts_with('#') {
            return None;
        }
        let (label, board) = split_label(text);
        let label = Some(label.trim_end_matches(is_separator)).filter(|label| !label.is_empty());
        let query = board.parse().map(|board| Query { label: label.map(String::from), board });
        Some(query.map_err(|error| error.on_line(line)))
    };
    numbered_lines(text).filter_map(parse).collect()
}

/// A label ends at a colon. Without one, the board is the last word, and as many words of the same
/// length before it as it takes, so that a label never makes up for missing cells.
fn split_label(text: &str) -> (&str, &str) {
    text.rsplit_once(':').unwrap_or_else(|| {
        let last_word = |text: &str| text.len() - text.trim_end_matches(|c| !is_separator(c)).len();
        let (length, mut label) = (last_word(text), text);
        for _ in 0..Board::CELLS / length.min(Board::CELLS) {
            if last_word(label) == length {
                label = label[..label.len() - length].trim_end_matches(is_separator);
            }
        }
        text.split_at(label.len())
    })
}
