//! Tables as people save and type them: any usual separator, quotes, comments, and perhaps a header.

mod layout;
mod split;
mod text;

pub(crate) use self::layout::Column;
use self::layout::{Layout, looks_numeric};
use self::split::{Splitter, choose_separator};
pub(crate) use self::text::{
    comment_openings, computed, content, is_comment, opening, whole_number,
};
use crate::input::InputError;

/// How many lines decide the separator, and may come before the header.
const SAMPLE: usize = 32;

/// A text, ready to be read as rows of `N` columns.
pub(crate) struct Table<'a, const N: usize> {
    text: &'a str,
    columns: [Column; N],
    splitter: Splitter,
    layout: Layout<N>,
    /// How many lines of content are title or header.
    heading: usize,
    /// Whether any number has a decimal comma.
    has_decimal_commas: bool,
}

impl<'a, const N: usize> Table<'a, N> {
    pub fn new(text: &'a str, columns: [Column; N]) -> Self {
        let sample: Vec<_> = content(text).take(SAMPLE).map(|(_, line)| line).collect();
        let mut splitter = Splitter::new(choose_separator(&sample));
        let (mut layout, mut heading) = (Layout::plain(&columns, N), 0);
        for (index, line) in sample.into_iter().enumerate() {
            // A fault is reported when its row is read.
            let Ok(()) = splitter.split(line) else { break };
            let cells: Vec<_> = splitter.cells().collect();
            if let Some(header) = Layout::of_header(&columns, &cells) {
                (layout, heading) = (header, index + 1);
                break;
            }
            // A lone cell may be a title, if a header follows.
            if cells.iter().filter(|cell| !cell.is_empty()).count() > 1 {
                layout = Layout::plain(&columns, cells.len());
                break;
            }
        }
        let has_decimal_commas = splitter.separator == b';'
            && content(text)
                .flat_map(|(_, line)| line.split(';'))
                .any(|cell| cell.contains(',') && looks_numeric(cell.trim().trim_matches('"')));
        Self { text, columns, splitter, layout, heading, has_decimal_commas }
    }

    /// Passes each row to `read`. Any error, the table's or `read`'s, names the row's line.
    pub fn rows<T>(
        mut self,
        mut read: impl FnMut([Cell<'_>; N]) -> Result<T, InputError>,
    ) -> impl Iterator<Item = Result<T, InputError>> {
        content(self.text).skip(self.heading).map(move |(number, line)| {
            self.row(line).and_then(&mut read).map_err(|error| error.on_line(number))
        })
    }

    /// As [`rows`](Self::rows), up to the first error.
    pub fn try_for_each(
        self,
        read: impl FnMut([Cell<'_>; N]) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        self.rows(read).collect()
    }

    fn row(&mut self, line: &str) -> Result<[Cell<'_>; N], InputError> {
        self.splitter.split(line)?;
        let Self { columns, splitter, layout, .. } = &*self;
        let present = || (0..N).filter_map(|at| Some((columns[at].name(), layout.positions[at]?)));
        let mut surplus = (layout.width..).map_while(|at| splitter.cell(at));
        if present().any(|(_, at)| splitter.cell(at).is_none()) || surplus.any(|c| !c.is_empty()) {
            return Err(InputError::new(format!(
                "expected {} cells ({}), but \"{line:.80}\" has {}",
                layout.width,
                present().map(|(name, _)| name).collect::<Vec<_>>().join(", "),
                splitter.cells().count()
            )));
        }
        // Numbers under an unknown name may or may not be the column that is missing.
        if let Some(missing) = layout.positions.iter().position(Option::is_none)
            && let Some((_, unknown)) =
                layout.unknown.iter().find(|(at, _)| splitter.cell(*at).is_some_and(looks_numeric))
        {
            let name = columns[missing].name();
            return Err(InputError::new(format!(
                "the column \"{unknown}\" holds numbers; call it \"{name}\" if it is the {name}, \
                 or else remove it"
            )));
        }
        Ok(std::array::from_fn(|at| Cell {
            text: layout.positions[at].and_then(|position| splitter.cell(position)),
            column: columns[at].name(),
            has_decimal_commas: self.has_decimal_commas,
        }))
    }
}

/// What a row has in one column.
pub(crate) struct Cell<'a> {
    text: Option<&'a str>,
    column: &'static str,
    has_decimal_commas: bool,
}

impl<'a> Cell<'a> {
    /// Whether the whole table lacks this optional column.
    pub fn is_absent(&self) -> bool {
        self.text.is_none()
    }

    /// The text, which must not be empty.
    pub fn text(&self) -> Result<&'a str, InputError> {
        match self.text {
            None => Err(InputError::new(format!("the header has no \"{}\" column", self.column))),
            Some("") => Err(InputError::new(format!("the \"{}\" cell is empty", self.column))),
            Some(text) => computed(text),
        }
    }

    /// The number, which must be finite and not negative.
    pub fn amount(&self) -> Result<f64, InputError> {
        let text = self.text()?;
        if !(self.has_decimal_commas && looks_numeric(text)) {
            return amount(text, self.column);
        }
        if text.split_once('.').is_some_and(|(_, digits)| digits.len() == 3) {
            return Err(InputError::new(format!(
                "the {} \"{text}\" may be in thousands, since other numbers have decimal commas; \
                 write it without the point",
                self.column
            )));
        }
        amount(&text.replace(',', "."), self.column)
    }
}

/// Reads a finite number of zero or more. `what` names it in the error.
pub(crate) fn amount(text: &str, what: &str) -> Result<f64, InputError> {
    let fault = match text.parse::<f64>() {
        Ok(number) if number < 0.0 => "is negative",
        Ok(number) if number.is_finite() => return Ok(number),
        Ok(number) if number.is_infinite() => "is not finite",
        _ => "is not a number",
    };
    Err(InputError::new(format!("the {what} \"{text:.80}\" {fault}")))
}
