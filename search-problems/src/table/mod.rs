//! Tables as people save and type them: any usual separator, quotes, comments, and perhaps a header.

mod batch;
mod layout;
mod split;
mod text;

use std::borrow::Cow;

pub(crate) use self::batch::{after_titles, batch, batch_of_boards};
pub(crate) use self::layout::Column;
use self::layout::Layout;
use self::split::{Splitter, choose_separator};
pub(crate) use self::text::{amount, whole_float, whole_number};
use self::text::{computed, content, is_content, looks_numeric};
use crate::input::{InputError, numbered_lines, quoted};

/// How many lines decide the separator, and may come before the header.
const SAMPLE: usize = 32;

/// A text, ready to be read as rows of `N` columns.
pub(crate) struct Table<'a, const N: usize> {
    text: &'a str,
    columns: [Column; N],
    splitter: Splitter<'a>,
    layout: Layout<N>,
    /// The line of the header, or 0.
    header: usize,
    /// Whether any number has a decimal comma.
    has_decimal_commas: bool,
    is_name: &'a dyn Fn(&str) -> bool,
}

impl<'a, const N: usize> Table<'a, N> {
    pub fn new(text: &'a str, columns: [Column; N]) -> Self {
        Self::knowing_rows(text, columns, |_, _| false)
    }

    /// As [`new`](Self::new), but a line is no header if `is_row` says so of it and its cells.
    pub fn knowing_rows(
        text: &'a str,
        columns: [Column; N],
        is_row: impl Fn(&str, &[&str]) -> bool,
    ) -> Self {
        let (numbers, sample): (Vec<_>, Vec<_>) = content(text).take(SAMPLE).unzip();
        let mut splitter = Splitter::new(choose_separator(&sample));
        let (mut layout, mut header) = (Layout::plain(&columns, N), 0);
        for (number, line) in numbers.into_iter().zip(sample) {
            // A fault is reported when its row is read.
            let Ok(()) = splitter.split(line) else { break };
            let cells: Vec<&str> = splitter.cells.iter().map(|cell| &**cell).collect();
            if let Some(named) = Layout::of_header(&columns, &cells)
                && !is_row(line, &cells)
            {
                (layout, header) = (named, number);
                break;
            }
            // A lone cell may be a title, if a header follows.
            if cells.iter().filter(|cell| !cell.is_empty()).count() > 1 {
                layout = Layout::plain(&columns, cells.len());
                break;
            }
        }
        let has_decimal_commas = splitter.separator == b';'
            && text.contains(',')
            && content(text)
                .flat_map(|(_, line)| line.split(';'))
                .any(|cell| cell.contains(',') && looks_numeric(cell.trim().trim_matches('"')));
        Self { text, columns, splitter, layout, header, has_decimal_commas, is_name: &|_| false }
    }

    /// Makes an error of each comment that could as well be a row, as its first cell is a name.
    pub fn with_names(self, is_name: &'a dyn Fn(&str) -> bool) -> Self {
        Self { is_name, ..self }
    }

    pub fn has_header(&self) -> bool {
        self.header > 0
    }

    /// Passes each row to `read`, with its line. Any error, the table's or `read`'s, names that.
    pub fn rows<T>(
        mut self,
        mut read: impl FnMut(usize, [Cell<'_, 'a>; N]) -> Result<T, InputError>,
    ) -> impl Iterator<Item = Result<T, InputError>> {
        numbered_lines(self.text).skip(self.header).filter_map(move |(number, line)| {
            let result = match is_content(line) {
                true => self.row(line).and_then(|cells| read(number, cells)),
                false => Err(self.hidden_row(line)?),
            };
            Some(result.map_err(|error| error.on_line(number)))
        })
    }

    /// As [`rows`](Self::rows), up to the first error.
    pub fn try_for_each(
        self,
        mut read: impl FnMut([Cell<'_, 'a>; N]) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        self.rows(|_, cells| read(cells)).collect()
    }

    fn hidden_row(&mut self, comment: &'a str) -> Option<InputError> {
        self.splitter.split(comment).ok()?;
        let name = self.splitter.cells.first()?;
        (name.starts_with('#') && (self.is_name)(name)).then(|| {
            InputError::new(format!(
                "{} is a node, but # starts a comment; put the name in quotes, or a space after #",
                quoted(name)
            ))
        })
    }

    #[inline]
    fn row(&mut self, line: &'a str) -> Result<[Cell<'_, 'a>; N], InputError> {
        self.splitter.split(line)?;
        let Self { columns, splitter: Splitter { cells, .. }, layout, .. } = &*self;
        let present = || (0..N).filter_map(|at| Some((columns[at].name(), layout.positions[at]?)));
        let mut surplus = cells.iter().skip(layout.width);
        if present().any(|(_, at)| at >= cells.len()) || surplus.any(|cell| !cell.is_empty()) {
            return Err(InputError::new(format!(
                "expected {} cells ({}), but {} has {}",
                layout.width,
                present().map(|(name, _)| name).collect::<Vec<_>>().join(", "),
                quoted(line),
                cells.len()
            )));
        }
        // Numbers under an unknown name may or may not be the column that is missing.
        let mut unknown =
            layout.unknown.iter().map_while(|(at, name)| Some((name, cells.get(*at)?)));
        if let Some(missing) =
            (0..N).find(|&at| layout.positions[at].is_none() && columns[at].is_number)
            && let Some((unknown, _)) = unknown.find(|(_, cell)| looks_numeric(cell))
        {
            let name = columns[missing].name();
            return Err(InputError::new(format!(
                "the column {} holds numbers; call it \"{name}\" if it is the {name}, or else \
                 remove it",
                quoted(unknown)
            )));
        }
        Ok(std::array::from_fn(|at| Cell {
            text: layout.positions[at].map(|position| &cells[position]),
            column: columns[at].name(),
            has_decimal_commas: self.has_decimal_commas,
        }))
    }
}

/// What a row has in one column.
pub(crate) struct Cell<'row, 'a> {
    text: Option<&'row Cow<'a, str>>,
    column: &'static str,
    has_decimal_commas: bool,
}

impl<'row, 'a> Cell<'row, 'a> {
    /// Whether the whole table lacks this optional column.
    pub fn is_absent(&self) -> bool {
        self.text.is_none()
    }

    /// The text, which must not be empty.
    #[inline]
    pub fn text(&self) -> Result<&'row str, InputError> {
        match self.text.map(|text| &**text) {
            None => Err(InputError::new(format!("the header has no \"{}\" column", self.column))),
            Some("") => Err(InputError::new(format!("the \"{}\" cell is empty", self.column))),
            Some(text) => computed(text),
        }
    }

    /// The [text](Self::text), to keep beyond the row.
    #[inline]
    pub fn kept(&self) -> Result<Cow<'a, str>, InputError> {
        self.text().map(|_| self.text.cloned().unwrap_or_default())
    }

    /// The number, which must be from zero to 1e300.
    #[inline]
    pub fn amount(&self) -> Result<f64, InputError> {
        let text = self.text()?;
        if !(self.has_decimal_commas && looks_numeric(text)) {
            return amount(text, self.column);
        }
        if text.split_once('.').is_some_and(|(_, digits)| digits.len() == 3) {
            return Err(InputError::new(format!(
                "the {} {} may be in thousands, since other numbers have decimal commas; write it \
                 without the point",
                self.column,
                quoted(text)
            )));
        }
        amount(&text.replace(',', "."), self.column)
    }
}
