//! A path as text: a chain of states, or a strip of boards.

use comfy_table::{Table, presets};
use unicode_width::UnicodeWidthStr;

use super::{Steps, line_width};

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
        [first, rest @ ..] if first.is_board() => {
            let mut panels = vec![format!("start\n{first:#}")];
            let moves = (1..).zip(actions.iter().zip(rest));
            panels.extend(
                moves.map(|(step, (action, board))| format!("{step}: {action}\n{board:#}")),
            );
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

/// Blocks of text side by side, in as many rows as it takes.
fn strip(panels: &[String]) -> Vec<String> {
    const GAP: u16 = 4;
    let widest = panels.iter().flat_map(|panel| panel.lines()).map(str::width).max().unwrap_or(0);
    let per_row = (line_width() / (widest + usize::from(GAP))).max(1);
    let row = |panels: &[String]| {
        let mut table = Table::new();
        table.load_style(presets::NOTHING).add_row(panels.iter().map(|panel| {
            // Padding one line makes the columns of all rows equally wide.
            let (caption, board) = panel.split_once('\n').unwrap_or((panel, ""));
            format!("{caption:widest$}\n{board}")
        }));
        for column in table.column_iter_mut() {
            column.set_padding((0, GAP));
        }
        table.trim_fmt()
    };
    panels.chunks(per_row).map(row).collect()
}
