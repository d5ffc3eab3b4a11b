//! The `search` command: parses, calls the libraries, and prints.

// Each module depends only on those before it.
mod system;

mod args;

mod output;

mod driver;

mod session;

mod commands;

use std::process::ExitCode;

use crate::output::{Exit, message};

fn main() -> ExitCode {
    let exit = commands::run().unwrap_or_else(|error| {
        message("error", &format!("{error:#}"));
        Exit::BadInput
    });
    system::interrupt::die_if_interrupted();
    ExitCode::from(exit as u8)
}
