//! Tables of changes, whose rows take effect after some steps.

use super::text::content;
use super::{Cell, Column, Table};
use crate::input::{InputError, check_room, quoted, whole_number};

/// The most rows of changes, or cells of tracks, in one file.
pub(crate) const MOST_ENTRIES: usize = 10_000_000;

pub(crate) const STEP: Column = Column::number(&["step", "steps", "after", "time", "tick"]);

impl<'a> Table<'a, 4> {
    /// Passes each row to `read` with its first column, the [`STEP`].
    pub fn schedule<T>(
        self,
        mut read: impl FnMut(usize, [Cell<'_, 'a>; 3]) -> Result<T, InputError>,
    ) -> Result<Vec<T>, InputError> {
        let mut rows = content(self.text).skip(usize::from(self.has_header()));
        let count = rows.by_ref().take(MOST_ENTRIES).count();
        if let Some((line, _)) = rows.next() {
            let cause = format!("a table of changes may have at most {MOST_ENTRIES} rows");
            return Err(InputError::new(cause).on_line(line));
        }
        check_room(4 * count * size_of::<T>())?;
        let rows = self.rows(|_, [step, rest @ ..]| {
            let text = step.text()?;
            let fault = || format!("the step {} is not a whole number of 0 or more", quoted(text));
            read(whole_number(text).ok_or_else(|| InputError::new(fault()))?, rest)
        });
        rows.collect()
    }
}
