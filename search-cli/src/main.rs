//! The `search` command: parses, hands a problem to one generic driver, and renders.

mod args;
mod batch;
mod draw;
mod driver;
mod memory;
mod prepare;
mod problems;
mod progress;
mod report;
mod session;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

use crate::report::{BOLD, printable};

/// How the program ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Success = 0,
    NoSolution = 1,
    BadInput = 2,
    Stopped = 3,
}

fn main() -> ExitCode {
    let exit = args::Cli::parse().problem.run().unwrap_or_else(|error| {
        message("error", &format!("{error:#}"));
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}

/// Writes a line to standard error. If that is closed, there is nobody to tell.
fn message(kind: &str, text: &str) {
    let _ = writeln!(anstream::stderr(), "{BOLD}{kind}:{BOLD:#} {}", printable(text));
}
