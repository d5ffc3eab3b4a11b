//! A small grid in characters.

use anstyle::{AnsiColor, Style};

use super::{Grid, Ground};
use crate::draw::terminal::{ACCENT, Terminal};
use crate::grid::Direction;

pub fn arrow(way: Direction) -> &'static str {
    ["←", "↓", "→", "↑", "↙", "↘", "↗", "↖"][way as usize]
}

impl Grid {
    /// The most columns and rows of a grid that is printed.
    pub(in crate::draw) const LARGEST_SKETCH: [usize; 2] = [49, 64];

    /// Its arrows, `S` for starts, `G` for goals, `#` for walls, `≈` for water, `~` for priced terrain,
    /// and `*` where a path has `stopped` short. A grid of more than 49 columns or 64 rows has none.
    pub fn sketch(&self, stopped: Option<[usize; 2]>, terminal: Terminal) -> Option<String> {
        if self.width > Self::LARGEST_SKETCH[0] || self.height() > Self::LARGEST_SKETCH[1] {
            return None;
        }
        let mark = |(index, &ground)| match (self.arrow(index), ground) {
            (Some(way), _) => (ACCENT, arrow(way)),
            (_, Ground::WALL) => (Style::new(), "#"),
            (_, Ground::WATER) => (AnsiColor::Blue.on_default(), "≈"),
            (_, Ground::FREE) => (Style::new().dimmed(), "·"),
            _ => (AnsiColor::Cyan.on_default(), "~"),
        };
        let mut marks = Vec::from_iter(self.ground.iter().enumerate().map(mark));
        for (cells, letter) in [(&*self.goals, "G"), (stopped.as_slice(), "*"), (&self.starts, "S")]
        {
            for index in cells.iter().filter_map(|&cell| self.index(cell)) {
                if letter != "G" || self.ground[index] != Ground::WALL {
                    marks[index] = (ACCENT.invert(), letter);
                }
            }
        }
        let marks = Vec::from_iter(marks.iter().map(|&(style, mark)| terminal.paint(style, mark)));
        let line = |(y, row): (usize, &[String])| " ".repeat(self.shift(y)) + &row.join(" ");
        Some(Vec::from_iter(marks.chunks(self.width.max(1)).enumerate().map(line)).join("\n"))
    }
}
