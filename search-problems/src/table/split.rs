//! From a line of a table to its cells.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::input::InputError;

/// The separator that most of `lines` use outside quotes, or else a space.
pub(super) fn choose_separator(lines: &[&str]) -> u8 {
    let uses = |line: &str, separator: char| {
        let mut unquoted = line.trim().split('"').step_by(2);
        // A tab beside another separator only lines the columns up.
        let is_padding = separator == '\t' && (line.contains(",\t") || line.contains(";\t"));
        !is_padding && unquoted.any(|part| part.contains(separator))
    };
    let votes = |separator: u8| lines.iter().filter(|line| uses(line, separator.into())).count();
    // Of equals the last wins: commas may be decimal commas, or part of names.
    let best = [b',', b';', b'\t'].into_iter().max_by_key(|&separator| votes(separator));
    best.filter(|&separator| 2 * votes(separator) >= lines.len()).unwrap_or(b' ')
}

/// Splits one line at a time, so that a stray quote spoils no other line.
pub(super) struct Splitter {
    pub separator: u8,
    reader: Reader,
    unquoted: Vec<u8>,
    cells: Vec<Range<usize>>,
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(separator).build();
        Self { separator, reader, unquoted: Vec::new(), cells: Vec::new() }
    }

    pub fn split(&mut self, line: &str) -> Result<(), InputError> {
        let spaced =
            (self.separator == b' ' && line.contains('\t')).then(|| line.replace('\t', " "));
        let mut rest = spaced.as_deref().unwrap_or(line).as_bytes();
        self.unquoted.resize(rest.len() + 1, 0);
        self.cells.clear();
        self.reader.reset();
        let mut start = 0;
        loop {
            // CSV sees a quote only at the very start of a cell.
            while let [padding @ (b' ' | b'\t'), after @ ..] = rest
                && (*padding == b' ' || self.separator != b'\t')
            {
                rest = after;
            }
            if rest.is_empty() || rest.starts_with(b"# ") {
                self.cells.extend((self.separator != b' ').then_some(0..0));
                return Ok(());
            }
            let (result, read, written) = self.reader.read_field(rest, &mut self.unquoted[start..]);
            self.cells.push(start..start + written);
            (rest, start) = (&rest[read..], start + written);
            if result == ReadFieldResult::InputEmpty {
                return match self.reader.read_field(b"\n", &mut self.unquoted[start..]).0 {
                    ReadFieldResult::Field { .. } => Ok(()),
                    _ => Err(InputError::new(format!("a quote is not closed in {line:.80}"))),
                };
            }
        }
    }

    /// A cell of the line last split, without quotes or padding.
    pub fn cell(&self, position: usize) -> Option<&str> {
        let bytes = &self.unquoted[self.cells.get(position)?.clone()];
        Some(str::from_utf8(bytes).expect("only ASCII was removed").trim())
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..).map_while(|position| self.cell(position))
    }
}
