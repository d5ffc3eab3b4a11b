//! A path as text: a chain of states, or a strip of boards.

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

use super::{ACCENT, Label, Steps, line_width};

/// A longer solution shows its first and last boards, and lists the moves between.
const MOST_BOARDS: usize = 64;
const INDENT: &str = "  ";

pub fn paragraphs(Steps { states, actions, picture }: &Steps) -> Vec<String> {
    let mut paragraphs = Vec::from_iter(picture.clone());
    match &states[..] {
        [first, .., last] if first.is_board() && states.len() > MOST_BOARDS => {
            paragraphs.extend(strip(&[format!("start\n{first:#}"), format!("end\n{last:#}")]));
            paragraphs.push(chain(actions, ",", line_width() - INDENT.len()));
        }
        [first, ..] if first.is_board() => {
            let mut panels = vec![format!("start\n{first:#}")];
            let moves = (1..).zip(actions.iter().zip(states.windows(2)));
            panels.extend(moves.map(|(step, (action, pair))| {
                format!("{step}: {action}\n{}", marked(&pair[1], &pair[0]))
            }));
            paragraphs.extend(strip(&panels));
        }
        _ => paragraphs.push(chain(states, " →", line_width() - INDENT.len())),
    }
    let indent =
        |text: &String| INDENT.to_owned() + &text.trim_end().replace('\n', &format!("\n{INDENT}"));
    paragraphs.iter().map(indent).collect()
}

/// `items` in lines of at most `width` columns, each but the last followed by `separator`. A line
/// never breaks inside an item, so a name with spaces stays whole.
pub fn chain(items: &[impl ToString], separator: &str, width: usize) -> String {
    let (mut text, mut column) = (String::new(), 0);
    for (number, item) in (1..).zip(items) {
        let item = item.to_string() + if number < items.len() { separator } else { "" };
        if number > 1 {
            let fits = column + 1 + item.width() <= width;
            text.push(if fits { ' ' } else { '\n' });
            column = if fits { column + 1 } else { 0 };
        }
        text += &item;
        column += item.width();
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
