//! Checks on what a problem is given.

use std::path::Path;

use anyhow::{Result, ensure};
use twox_hash::XxHash3_128;

use crate::args::Options;
use crate::output::files::Files;

/// Refuses `what` beside `--batch` or `--matrix`, whose file gives it for each query.
pub fn refuse_in_batch(options: &Options, is_given: bool, what: &str) -> Result<()> {
    ensure!(
        !is_given || options.batch.is_none(),
        "{what} cannot apply with --batch: each line of its file is a whole query"
    );
    ensure!(
        !is_given || options.matrix.is_none(),
        "{what} cannot apply with --matrix: its file gives the ends"
    );
    Ok(())
}

/// Why `--cache` cannot apply to a map that is quick to load, and to a problem without a map or tables.
pub const UNPREPARED: &str = " without --prepare: nothing else here takes time to make";
pub const NOTHING_TO_KEEP: &str =
    ": this problem has no import, preparation or pattern database to keep";

/// Refuses `--cache` unless it `is_used`.
pub fn check_cache(options: &Options, is_used: bool, why: &str) -> Result<()> {
    if is_used { Ok(()) } else { options.refuse(&["--cache"], why) }
}

/// Refuses to draw over one of `files`, or to read standard input for two of them and the batch, as
/// the second would be empty.
pub fn check_inputs(options: &Options, inputs: &[Option<&Path>]) -> Result<()> {
    let outputs = Files::new(options)?;
    inputs.iter().flatten().try_for_each(|file| outputs.spare(file))?;
    let files = inputs.iter().copied().chain([options.batch.as_deref(), options.matrix.as_deref()]);
    let readers = files.filter(|&file| file == Some(Path::new("-"))).count();
    ensure!(readers <= 1, "only one file can be read from standard input, but {readers} are `-`");
    if !options.hosts.is_empty() {
        ensure!(
            readers == 0,
            "--hosts cannot apply with standard input: give each process the same file"
        );
        // A file that cannot be read gets its error when it is loaded.
        for file in inputs.iter().flatten() {
            ensure!(
                file.metadata().ok().is_none_or(|it| it.is_file() || it.is_dir()),
                "--hosts cannot apply with {}: it is read twice, so it must be a file and no pipe",
                file.display()
            );
            options.note_input(std::fs::read(file).ok().map(|bytes| XxHash3_128::oneshot(&bytes)));
        }
    }
    Ok(())
}
