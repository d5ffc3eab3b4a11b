//! Grids as text: Moving AI maps, drawings, and matrices of numbers.

mod changes;
mod legend;
mod matrix;
mod moving_ai;
mod scenario;

use search_core::Fixed;

pub use self::legend::Legend;
pub(super) use self::legend::Symbols;
use self::legend::{Format, Symbol, SymbolTable};
use self::matrix::Matrix;
pub use self::scenario::{ChangingScenario, ScenarioCommand};
use super::cells::Ground;
use super::{Cell, Grid, Map, Moves};
use crate::input::{InputError, check_room, numbered_lines};

/// The rows of the highest grid, and a header.
const MOST_LINES: usize = Grid::LONGEST_SIDE + 4;
/// The most cells that short rows may lack, as a small file must not demand much memory.
const MOST_MISSING_CELLS: usize = 1 << 24;

/// A line's number, and its text.
type Row<'a> = (usize, &'a str);

impl Map {
    /// Reads a Moving AI map or a drawing.
    ///
    /// A Moving AI `.map` has eight moves. `.`, `G` and `S` are free, `@`, `O` and `T` are walls,
    /// and `W` is [water](Grid::set_water). A drawing has four moves. `#` is a wall, `.` is free,
    /// `S` a start and `G` a goal.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        Self::parse_with(text, &Legend::default())
    }

    /// As [`parse`](Self::parse), with other symbols. It also reads a matrix of numbers, which has
    /// four moves, and whose cells are separated by commas, semicolons, tabs or spaces.
    pub fn parse_with(text: &str, legend: &Legend) -> Result<Self, InputError> {
        let is_margin = |c: char| c.is_whitespace() && !legend.is_priced(c);
        let lines = lines(text, |line| !line.chars().all(is_margin))?;
        let Some(&(_, first)) = lines.first() else {
            return Err(InputError::new("there is no map: the file is empty"));
        };
        let trimmed = Vec::from_iter(lines.iter().map(|&(n, it)| (n, it.trim_matches(is_margin))));
        let walls = legend.walls.as_deref().unwrap_or_default();

        if moving_ai::header_field(first).is_some() {
            read_moving_ai(&trimmed, legend)
        } else if let Some((matrix, rows)) = Matrix::recognise(text, &lines, legend) {
            let symbols = |row| matrix.symbols(row);
            let all = rows.iter().flat_map(|&(_, row)| symbols(row).flatten());
            let table = SymbolTable::new(legend, Format::Matrix, matrix::walls(walls, all)?)?;
            read(&rows, symbols(rows[0].1).count(), &table, symbols)
        } else if legend.walls.is_some() {
            let (width, rows) = ragged_rows(text)?;
            read(&rows, width, &table(legend, Format::Drawing)?, characters)
        } else {
            read(
                &trimmed,
                trimmed[0].1.chars().count(),
                &table(legend, Format::Drawing)?,
                characters,
            )
        }
    }
}

/// The meanings of symbols that are single characters.
fn table(legend: &Legend, format: Format) -> Result<SymbolTable<'_>, InputError> {
    let walls = legend.walls.as_deref().unwrap_or_default();
    SymbolTable::new(legend, format, walls.chars().map(Symbol::from).collect())
}

fn characters(row: &str) -> impl Iterator<Item = Result<Symbol, InputError>> {
    row.chars().map(|symbol| Ok(symbol.into()))
}

fn read_moving_ai(lines: &[Row], legend: &Legend) -> Result<Map, InputError> {
    let (width, rows) = moving_ai::after_header(lines)?;
    read(rows, width, &table(legend, Format::MovingAi)?, characters)
}

fn lines(text: &str, is_kept: impl Fn(&str) -> bool) -> Result<Vec<Row<'_>>, InputError> {
    let mut lines = numbered_lines(text).filter(|(_, line)| is_kept(line));
    let kept = lines.by_ref().take(MOST_LINES).collect();
    let Some((number, _)) = lines.next() else { return Ok(kept) };
    let cause = format!("a map may have at most {} rows", Grid::LONGEST_SIDE);
    Err(InputError::new(cause).on_line(number))
}

/// The width and the rows of a drawing in which spaces are cells, and rows may be short.
fn ragged_rows(text: &str) -> Result<(usize, Vec<Row<'_>>), InputError> {
    let rows = lines(text, |line| !line.is_empty())?;
    if let Some(pair) = rows.windows(2).find(|pair| pair[1].0 != pair[0].0 + 1) {
        let cause = "an empty line within a drawing may be a row or not; fill it or remove it";
        return Err(InputError::new(cause).on_line(pair[0].0 + 1));
    }
    let lengths = rows.iter().map(|(_, row)| row.chars().count());
    let width = lengths.clone().max().unwrap_or_default();
    if lengths.map(|length| width - length).fold(0, usize::saturating_add) > MOST_MISSING_CELLS {
        let cause = format!("short rows may lack at most {MOST_MISSING_CELLS} cells in all");
        return Err(InputError::new(cause));
    }
    Ok((width, rows))
}

/// The map of `rows`, each of which `symbols` splits into cells.
fn read<'a, S: Iterator<Item = Result<Symbol, InputError>>>(
    rows: &[Row<'a>],
    width: usize,
    table: &SymbolTable,
    symbols: impl Fn(&'a str) -> S,
) -> Result<Map, InputError> {
    Grid::check_size(width, rows.len())?;
    let SymbolTable { legend, format, .. } = *table;
    let is_ragged = format == Format::Drawing && legend.walls.is_some();
    // Unlike a header's figures, the length of the rows is backed by the file.
    let most_cells =
        if is_ragged { width * rows.len() } else { rows.iter().map(|(_, row)| row.len()).sum() };
    let has_prices = legend.digits_are_prices || !legend.terrain.is_empty();
    check_room(most_cells * (3 + usize::from(has_prices) * size_of::<Fixed>()))?;

    let meanings = |(line, row)| {
        symbols(row).zip(1..).map(move |(symbol, column)| {
            let meaning =
                |symbol| table.meaning(symbol)?.ok_or_else(|| table.unknown(symbol, column));
            symbol.and_then(meaning).map_err(|error| error.on_line(line))
        })
    };
    // Most rows of a large map need only this look-up by byte. The others are read again, cell by cell.
    let plain: [_; 256] = std::array::from_fn(|byte| {
        let is_cell = byte < 128 && format != Format::Matrix;
        let meaning = table.meaning(char::from(byte as u8).into()).ok().flatten();
        meaning.filter(|meaning| is_cell && meaning.is_plain()).map(|meaning| meaning.ground)
    });
    let (mut cells, mut marked_rows) = (Vec::with_capacity(most_cells), Vec::new());
    for (&(line, row), y) in rows.iter().zip(0..=u16::MAX) {
        let start = cells.len();
        cells.extend(row.bytes().map(|byte| plain[usize::from(byte)]));
        if cells[start..].contains(&None) {
            cells.truncate(start);
            meanings((line, row)).try_for_each(|it| it.map(|it| cells.push(Some(it.ground))))?;
            marked_rows.push(y);
        }
        let length = cells.len() - start;
        if length != width && !is_ragged {
            let cause = format!("this row has {length} cells, but the map is {width} wide");
            return Err(InputError::new(cause).on_line(line));
        }
        cells.resize(start + width, None);
    }

    let moves = if format == Format::MovingAi { Moves::Eight } else { Moves::Four };
    let ground =
        |Cell { x, y }| cells[usize::from(y) * width + usize::from(x)].unwrap_or(Ground::Wall);
    let mut map = Map::new(Grid::from_ground(width, rows.len(), moves, ground)?);
    map.symbols = table.owned();
    for y in marked_rows {
        for (meaning, x) in meanings(rows[usize::from(y)]).flatten().zip(0..=u16::MAX) {
            let cell = Cell::new(x, y);
            if meaning.price != Fixed::ONE {
                map.grid.set(cell, meaning.ground, meaning.price)?;
            }
            for (is_end, ends) in
                [(meaning.is_start, &mut map.starts), (meaning.is_goal, &mut map.goals)]
            {
                if is_end {
                    ends.try_reserve(1).map_err(InputError::out_of_memory)?;
                    ends.push(cell);
                }
            }
        }
    }
    map.unused_terrain =
        unused_terrain(table, || rows.iter().flat_map(|&(_, row)| symbols(row).flatten()))?;
    Ok(map)
}

/// The priced symbols that are not among `symbols`. It is an error if the symbol of an end is not, or
/// if digits are prices and there is none.
fn unused_terrain<S: Iterator<Item = Symbol>>(
    table: &SymbolTable,
    symbols: impl Fn() -> S,
) -> Result<Vec<char>, InputError> {
    let Legend { terrain, digits_are_prices, starts, goals, .. } = table.legend;
    let is_unused = |&wanted: &char| symbols().all(|symbol| symbol != wanted.into());
    for end in starts.iter().chain(goals) {
        if is_unused(end) {
            return Err(InputError::new(format!("no cell is {end:?}, so it marks no end")));
        } else if table.meaning((*end).into())?.is_some_and(|it| it.ground == Ground::Wall) {
            return Err(InputError::new(format!("{end:?} is a wall, so it marks no end")));
        }
    }
    if *digits_are_prices && !symbols().any(|symbol| matches!(symbol, Symbol::Number(_))) {
        return Err(InputError::new("digits cannot be prices: no cell is a digit"));
    }
    Ok(terrain.iter().map(|&(symbol, _)| symbol).filter(is_unused).collect())
}
