//! Tables as people save and type them: any usual separator, quotes, comments, and perhaps a header.

mod batch;
mod layout;
mod schedule;
mod split;
mod text;

use std::borrow::Cow;
use std::fmt::Display;

#[cfg(feature = "osm")]
pub(crate) use self::batch::rows_within;
pub(crate) use self::batch::{after_titles, batch, batch_of_boards, ends, rows_of_board};
pub(crate) use self::layout::Column;
use self::layout::Layout;
pub(crate) use self::schedule::{MOST_ENTRIES, STEP};
use self::split::Splitter;
pub(crate) use self::split::choose_separator;
pub(crate) use self::text::{amount, coordinate, has_decimal_commas, is_content, with_point};
use self::text::{computed, content, looks_numeric};
use crate::input::{InputError, numbered_lines, quoted};

/// How many lines decide the separator, and may come before the header.
pub(crate) const SAMPLE: usize = 32;

/// A text, ready to be read as rows of `N` columns.
pub(crate) struct Table<'a, const N: usize> {
    text: &'a str,
    columns: [Column<'a>; N],
    splitter: Splitter<'a>,
    layout: Layout<N>,
    /// The line of the header, or 0.
    header: usize,
    /// The header, or else the first row, and its cells.
    top: (usize, Vec<String>),
    /// What to do about a header that is not understood.
    remedy: Option<&'static str>,
    /// Whether any number has a decimal comma.
    has_decimal_commas: bool,
    has_further_cells: bool,
    /// Whether the first column holds the symbols of a map, of which `#` is one.
    starts_with_symbol: bool,
    is_name: &'a dyn Fn(&str) -> bool,
}

impl<'a, const N: usize> Table<'a, N> {
    pub fn new(text: &'a str, columns: [Column<'a>; N]) -> Self {
        Self::knowing_rows(text, columns, |_, _| false)
    }

    /// As [`new`](Self::new), but a line is no header if `is_row` says so of it and its cells.
    pub fn knowing_rows(
        text: &'a str,
        columns: [Column<'a>; N],
        is_row: impl Fn(&str, &[&str]) -> bool,
    ) -> Self {
        let (numbers, sample): (Vec<_>, Vec<_>) = content(text).take(SAMPLE).unzip();
        let mut splitter = Splitter::new(choose_separator(&sample));
        let (mut layout, mut header) = (Layout::plain(&columns, N), 0);
        let mut top = (0, Vec::new());
        for (number, line) in numbers.into_iter().zip(sample) {
            // A fault is reported when its row is read.
            let Ok(()) = splitter.split(line) else { break };
            let cells: Vec<&str> = splitter.cells.iter().map(|cell| &**cell).collect();
            top = (number, cells.iter().map(|&cell| cell.to_owned()).collect());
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
        let has_decimal_commas = has_decimal_commas(text, splitter.separator);
        let (remedy, is_name) = (None, &|_: &str| false);
        Self {
            text,
            columns,
            splitter,
            layout,
            header,
            top,
            remedy,
            has_decimal_commas,
            has_further_cells: false,
            starts_with_symbol: false,
            is_name,
        }
    }

    /// Adds `remedy` to each error about a header, or about a first row that may be one.
    pub fn with_remedy(self, remedy: &'static str) -> Self {
        Self { remedy: Some(remedy), ..self }
    }

    /// The cells of the header, or else of the first row.
    pub fn top_cells(&self) -> &[String] {
        &self.top.1
    }

    /// An error on the header, which lists its columns.
    pub fn header_error(&self, cause: impl Display) -> InputError {
        let remedy = self.remedy.map(|remedy| format!("; {remedy}")).unwrap_or_default();
        let found = Vec::from_iter(self.top.1.iter().take(100).map(|cell| quoted(cell))).join(", ");
        let error = InputError::new(format!("{cause}{remedy}; the columns are {found}"));
        if self.top.0 > 0 { error.on_line(self.top.0) } else { error }
    }

    /// Makes an error of each comment that could as well be a row, as its first cell is a name.
    pub fn with_names(self, is_name: &'a dyn Fn(&str) -> bool) -> Self {
        Self { is_name, ..self }
    }

    /// Makes an error of each comment that could as well be a row with `#` in this `column`.
    pub fn with_symbols(self, column: usize) -> Self {
        Self { starts_with_symbol: self.layout.positions[column] == Some(0), ..self }
    }

    /// Ignores whatever a row has after its columns, where there is no header to count them.
    #[cfg(feature = "osm")]
    pub fn with_further_cells(self) -> Self {
        Self { has_further_cells: !self.has_header(), ..self }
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
            Some(result.map_err(|error| self.place(error, number)))
        })
    }

    #[cold]
    fn place(&self, error: InputError, line: usize) -> InputError {
        let may_be_header = line == self.top.0 && !self.top.1.iter().any(|it| looks_numeric(it));
        match may_be_header && self.remedy.is_some() {
            true => self.header_error(error.cause),
            false => error.on_line(line),
        }
    }

    /// As [`rows`](Self::rows), up to the first error.
    pub fn try_for_each(
        self,
        mut read: impl FnMut([Cell<'_, 'a>; N]) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        self.rows(|_, cells| read(cells)).collect()
    }

    fn hidden_row(&mut self, comment: &'a str) -> Option<InputError> {
        let numbers =
            comment.split(|c: char| !c.is_alphanumeric()).filter(|word| looks_numeric(word));
        if self.starts_with_symbol && numbers.count() >= N - 1 {
            let cause =
                "# starts a comment, but may be a wall; put it in quotes, or its column last";
            return Some(InputError::new(cause));
        }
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
        if let Some(at) =
            (0..N).find(|&at| layout.positions[at].is_none() && !columns[at].is_optional)
        {
            let name = columns[at].name();
            return Err(self.header_error(format!("the header has no \"{name}\" column")));
        }
        let present = || (0..N).filter_map(|at| Some((columns[at].name(), layout.positions[at]?)));
        let mut surplus = cells.iter().skip(layout.width);
        let is_cut_off = |(column, at): (&Column, Option<usize>)| {
            at.is_some_and(|at| at >= cells.len()) && !column.is_extra()
        };
        if columns.iter().zip(layout.positions).any(is_cut_off)
            || !self.has_further_cells && surplus.any(|cell| !cell.is_empty())
        {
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
            return Err(self.header_error(format!(
                "the column {} holds numbers, and may or may not be the {name}",
                quoted(unknown)
            )));
        }
        Ok(std::array::from_fn(|at| Cell {
            text: layout.positions[at].and_then(|position| cells.get(position)),
            column: columns[at].name(),
            has_decimal_commas: self.has_decimal_commas,
        }))
    }
}

/// What a row has in one column.
pub(crate) struct Cell<'row, 'a> {
    text: Option<&'row Cow<'a, str>>,
    column: &'a str,
    has_decimal_commas: bool,
}

impl<'row, 'a> Cell<'row, 'a> {
    /// Whether the whole table lacks this optional column.
    pub fn is_absent(&self) -> bool {
        self.text.is_none()
    }

    /// The text, if there is any.
    #[inline]
    pub fn optional_text(&self) -> Option<&'row str> {
        self.text.map(|text| &**text).filter(|text| !text.is_empty())
    }

    /// The text, which must not be empty.
    #[inline]
    pub fn text(&self) -> Result<&'row str, InputError> {
        match self.optional_text() {
            None => Err(InputError::new(format!("the \"{}\" cell is empty", self.column))),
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
        amount(&self.with_point()?, self.column)
    }

    /// The number, of either sign.
    pub fn coordinate(&self) -> Result<f64, InputError> {
        coordinate(&self.with_point()?)
    }

    #[inline]
    fn with_point(&self) -> Result<Cow<'row, str>, InputError> {
        let text = self.text()?;
        if self.has_decimal_commas { with_point(text, self.column) } else { Ok(text.into()) }
    }
}
