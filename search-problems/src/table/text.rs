//! What every file of rows has in common: comments, empty rows and the marks of a spreadsheet.

use std::str::FromStr;

use crate::input::{InputError, numbered_lines};

/// The numbered lines that hold something other than separators or a comment.
pub(crate) fn content(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).filter(|(_, line)| {
        let is_filler = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
        !is_comment(line) && !line.chars().all(is_filler)
    })
}

/// The first word of each comment, with its `#`, and the number of its line.
pub(crate) fn comment_openings(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).filter(|(_, line)| is_comment(line)).map(|(number, line)| (number, opening(line)))
}

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text.trim_start_matches('\u{FEFF}'))
}

/// The first word of a line.
pub(crate) fn opening(line: &str) -> &str {
    line.trim_start().split([',', ';', '\t', ' ']).next().unwrap_or_default()
}

pub(crate) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#') && !is_failed_formula(opening(line))
}

/// Whether `cell` is like `#DIV/0!`, `#NAME?` or `#N/A`, whose words vary with the language.
fn is_failed_formula(cell: &str) -> bool {
    cell.strip_prefix('#').is_some_and(|word| {
        let is_shouted = word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
        is_shouted && (word.ends_with(['!', '?']) || word.starts_with("N/") || word == "NV")
    })
}

/// `cell`, unless it is what a spreadsheet leaves where a formula failed.
pub(crate) fn computed(cell: &str) -> Result<&str, InputError> {
    match is_failed_formula(cell) {
        true => {
            Err(InputError::new(format!("\"{cell:.80}\" is a spreadsheet's error, not a value")))
        }
        false => Ok(cell),
    }
}

/// Reads a whole number, also as `7.0` or `7.00e+00`, but not as `7.000`, which may be thousands.
pub(crate) fn whole_number<T: FromStr + TryFrom<i64>>(word: &str) -> Option<T> {
    let Some((units, decimals)) = word.split_once('.') else { return word.parse().ok() };
    let number: f64 = word.parse().ok()?;
    let is_clear = !decimals.is_empty() && (decimals.len() != 3 || units == "0");
    T::try_from(number as i64).ok().filter(|_| is_clear && number as i64 as f64 == number)
}
