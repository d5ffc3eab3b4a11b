//! A path as text: a chain of states, or a strip of boards.

use std::fmt::{Display, Write};

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

use super::{ACCENT, Label, Steps, line_width};

/// A longer solution shows its first and last boards, and lists the moves between.
const MOST_BOARDS: usize = 64;
const INDENT: &str = "  ";

pub fn paragraphs(Steps { states, actions, picture }: &Steps) -> Vec<String> {
    let mut paragraphs = Vec::from_iter(picture.clone());
    let (first, width) = (states.get(0), line_width() - INDENT.len());
    if !first.is_board() {
        paragraphs.push(chain(states.iter(), " →", width));
    } else if states.len() > MOST_BOARDS {
        let last = states.get(states.len() - 1);
        paragraphs.extend(strip(&[format!("start\n{first:#}"), format!("end\n{last:#}")]));
        paragraphs.push(chain(actions.iter(), ",", width));
    } else {
        let mut panels = vec![format!("start\n{first:#}")];
        panels.extend((1..).zip(actions.iter()).map(|(step, action)| {
            format!("{step}: {action}\n{}", marked(&states.get(step), &states.get(step - 1)))
        }));
        paragraphs.extend(strip(&panels));
    }
    let indent =
        |text: &String| INDENT.to_owned() + &text.trim_end().replace('\n', &format!("\n{INDENT}"));
    paragraphs.iter().map(indent).collect()
}

/// `items` in lines of at most `width` columns, each but the last followed by `separator`. A line
/// never breaks inside an item, so a name with spaces stays whole.
pub fn chain(
    items: impl ExactSizeIterator<Item: Display>,
    separator: &str,
    width: usize,
) -> String {
    let (mut text, mut item, mut column) = (String::new(), String::new(), 0);
    let (count, separator_width) = (items.len(), separator.width());
    for (number, next) in (1..).zip(items) {
        item.clear();
        let _ = write!(item, "{next}");
        // Control characters are escaped, so an ASCII byte is a column.
        let mut columns = if item.is_ascii() { item.len() } else { item.width() };
        if number < count {
            item += separator;
            columns += separator_width;
        }
        if number > 1 {
            let fits = column + 1 + columns <= width;
            text.push(if fits { ' ' } else { '\n' });
            column = if fits { column + 1 } else { 0 };
        }
        text += &item;
        column += columns;
    }
    text
}

/// A board whose moved pieces stand out.
fn marked(board: &Label, before: &Label) -> String {
    let mut moved = board.moved_since(before).into_iter();
    let mark = |word: &str| match word.trim_end() {
        piece if !piece.is_empty() && moved.next() == Some(true) => {
            format!("{ACCENT}{piece}{ACCENT:#}{}", &word[piece.len()..])
        }
        _ => word.to_owned(),
    };
    format!("{board:#}").split_inclusive([' ', '\n']).map(mark).collect()
}

/// Blocks of text of one height side by side, in as many rows as it takes.
fn strip(panels: &[String]) -> Vec<String> {
    const GAP: usize = 4;
    let width = |line: &str| strip_str(line).map(str::width).sum::<usize>();
    let pitch = GAP + panels.iter().flat_map(|panel| panel.lines()).map(width).max().unwrap_or(0);
    let row = |panels: &[String]| {
        let mut lines = vec![String::new(); panels[0].lines().count()];
        for (line, part) in panels.iter().flat_map(|panel| panel.lines().enumerate()) {
            lines[line] += &format!("{part}{}", " ".repeat(pitch - width(part)));
        }
        Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n")
    };
    panels.chunks((line_width() / pitch).max(1)).map(row).collect()
}
