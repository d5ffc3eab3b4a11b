//! The files of a grid that changes: cells that become others, and the tracks of obstacles.

use super::legend::{Format, Symbol};
use crate::grid::queries::{X, Y};
use crate::grid::{Cell, CellChange, Map, Track};
use crate::input::{InputError, quoted};
use crate::table::{Column, MOST_ENTRIES, STEP, Table, after_titles};

const SYMBOL: Column = Column::text(&["symbol", "terrain", "cell", "value"]);

impl Map {
    /// Reads a table `step,x,y,symbol`, whose symbols mean what they do in the map. `#` is a wall and
    /// `.` is free, unless they mean something else there. A priced symbol that it has is no longer
    /// [unused](Self::unused_terrain).
    pub fn parse_changes(&mut self, text: &str) -> Result<Vec<CellChange>, InputError> {
        let (table, mut unused) = (self.symbols.table()?, self.unused_terrain.clone());
        let usual = Map::lecture().symbols;
        let usual = usual.table()?;
        let rows = Table::new(text, [STEP, X, Y, SYMBOL]).with_symbols(3);
        let changes = rows.schedule(|step, [x, y, written]| {
            let (cell, text) = (self.any_cell(x.text()?, y.text()?)?, written.text()?);
            let symbol = match text.parse::<char>() {
                Ok(character) => Some(Symbol::from(character)),
                Err(_) if table.format == Format::Matrix => {
                    Some(Symbol::Number(written.coordinate()?))
                }
                Err(_) => None,
            };
            let unknown = || {
                InputError::new(format!(
                    "unknown symbol {}: write one of the map's, or give it a cost with --terrain",
                    quoted(text)
                ))
            };
            let symbol = symbol.ok_or_else(unknown)?;
            let meaning = table.meaning(symbol)?.or(usual.meaning(symbol)?).ok_or_else(unknown)?;
            unused.retain(|&priced| symbol != priced.into());
            Ok(CellChange { step, cell, ground: meaning.ground, price: meaning.price })
        })?;
        self.unused_terrain = unused;
        Ok(changes)
    }

    /// Reads a line `X,Y X,Y …` for each moving obstacle: its cell at each tick from 0. Each is free,
    /// and is the one before it or one of the eight around that.
    pub fn parse_tracks(&self, text: &str) -> Result<Vec<Track>, InputError> {
        let mut room = MOST_ENTRIES;
        let is_title = |line: &str| !line.contains(|c: char| c.is_ascii_digit());
        let lines = after_titles(text, is_title);
        lines
            .map(|(number, line)| self.track(line, &mut room).map_err(|e| e.on_line(number)))
            .collect()
    }

    fn track(&self, line: &str, room: &mut usize) -> Result<Track, InputError> {
        let is_separator = |c: char| c.is_whitespace() || ",;()[]\"".contains(c);
        let words = line.split(is_separator).filter(|word| !word.is_empty());
        let (mut words, mut cells) = (words.take_while(|&word| word != "#"), Vec::<Cell>::new());
        while let Some(x) = words.next() {
            let lone = || InputError::new(format!("{} has no Y; write X,Y X,Y …", quoted(x)));
            let y = words.next().ok_or_else(lone)?;
            let cell = self.any_cell(x, y)?;
            if !self.grid.is_free(cell) {
                return Err(self.grid.no_room(self.coordinates(cell)));
            }
            if cells.last().is_some_and(|it| it.x.abs_diff(cell.x).max(it.y.abs_diff(cell.y)) > 1) {
                return Err(InputError::new(format!(
                    "the obstacle jumps to {x},{y} at tick {}; give its cell at every tick",
                    cells.len()
                )));
            }
            *room = room.checked_sub(1).ok_or_else(|| {
                InputError::new(format!("tracks may have at most {MOST_ENTRIES} cells in all"))
            })?;
            cells.push(cell);
        }
        Ok(Track { first_tick: 0, cells })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_in_the_first_column_is_not_taken_for_a_comment() {
        let parse = |text| Map::parse("...\n...").unwrap().parse_changes(text);
        for text in ["symbol,x,y,step\n#,1,0,3", "symbol x y step\n# 1 0 3"] {
            assert_eq!(parse(text).unwrap_err().line, Some(2));
        }
        let changes = parse("symbol,x,y,step\n# The door shuts.\n\"#\",1,0,3").unwrap();
        assert_eq!(
            Vec::from_iter(changes.iter().map(|it| (it.step, it.cell))),
            [(3, Cell::new(1, 0))]
        );
    }
}
