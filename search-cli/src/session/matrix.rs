//! A table of costs, and what is printed of it.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::Result;
use search_core::{Cost, CostTable, Halt, Limits};
use search_problems::draw::Matrix;

use super::limits::limits;
use crate::args::Options;
use crate::output::files::Files;
use crate::output::{Exit, is_read, message, print};

/// Prints the table between the ends with these `names`, which `fill` makes within some limits on so many
/// threads. `unit` turns a cost into the user's.
pub fn matrix<C: Cost>(
    options: &Options,
    names: &[String],
    unit: impl Fn(C) -> f64,
    fill: impl FnOnce(&Limits, usize) -> Result<CostTable<C>, Halt>,
) -> Result<Exit> {
    let threads = options.thread_count();
    costs(options, threads, |limits| {
        let table = fill(limits, threads.get())?;
        let stats = table.stats;
        Ok(Matrix::new([names; 2], move |row, column| table.row(row)[column], unit, stats))
    })
}

/// Prints any costs in rows and columns, which `make` finds within some limits on so many `threads`.
pub fn costs<'m>(
    options: &Options,
    threads: NonZeroUsize,
    make: impl FnOnce(&Limits) -> Result<Matrix<'m>, Halt>,
) -> Result<Exit> {
    let files = Files::new(options)?;
    let (limits, deferred) = limits(options, 1, threads);
    let made = options.unprepared.get().map_or_else(|| make(&limits), |&it| Err(it.into()));
    // Ctrl-C waits for the file, so that it leaves none half written.
    let picture = options.draw.as_ref().and_then(|_| made.as_ref().ok()?.picture());
    let drawn = picture.map_or(Ok(()), |picture| files.write(&|_| picture.clone()));
    drop(deferred);
    let (ref matrix, exit) = match made {
        Ok(matrix) => (matrix, Exit::Success),
        Err(Halt::Stopped(reason)) => (Matrix::stopped(reason), Exit::Stopped),
        Err(Halt::Failed(error)) => return Err(error.into()),
    };
    let out = &mut io::BufWriter::with_capacity(1 << 16, io::stdout());
    let written = match (options.json, options.csv) {
        (true, _) => serde_json::to_writer(&mut *out, matrix)
            .map_err(Into::into)
            .and_then(|()| writeln!(out)),
        (_, true) if exit == Exit::Success => matrix.write_csv(out),
        (_, true) => {
            message("note", &matrix.text());
            Ok(())
        }
        _ => return drawn.and(print(&matrix.text())).map(|_| exit),
    };
    drawn.and(is_read(written.and_then(|()| out.flush()))).map(|_| exit)
}
