//! One query, and what is printed of it.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::Result;
use search_core::{Limits, Reason};
use search_problems::draw::{Comparison, Ending, Report};

use super::limits::{SEE_LIMITS, advise_on_memory, limits};
use crate::args::Options;
use crate::driver::{Answer, Driver};
use crate::output::files::Files;
use crate::output::{Exit, header, is_read, message, print, terminal, write_line};
use crate::system::progress::Progress;

/// Answers one query, and prints its report.
pub fn answer(options: &Options, solve: &dyn Fn(&mut Driver) -> Result<()>) -> Result<Exit> {
    answer_on(
        if options.is_distributed() { options.workers() } else { NonZeroUsize::MIN },
        options,
        solve,
    )
}

/// The same for a query that may start `threads`, for which the memory limit leaves room.
pub fn answer_on(
    threads: NonZeroUsize,
    options: &Options,
    solve: &dyn Fn(&mut Driver) -> Result<()>,
) -> Result<Exit> {
    let files = Files::new(options)?;
    let (limits, deferred) = limits(options, 1, threads);
    let (mut deferred, mut exit) = (Some(deferred), Exit::Success);
    let mut comparison = Comparison::new(options.limits_of_each(&limits));
    // A comparison is printed whole, so that a strategy that cannot apply leaves no part of one.
    let mut lines = header(options).into_bytes();
    let mut receive = |answer: Answer| match answer {
        Answer::Search { report, .. } if options.is_compared() => {
            comparison.rows.push(report.figures());
            Ok(write_line(&mut lines, options, 1, Ok(report))?)
        }
        Answer::Search { report, draw, .. } => {
            // Ctrl-C waits for the files, so that it leaves none half written.
            let drawn = files.write(draw);
            deferred = None;
            exit = match report.ending {
                Ending::Solved => Exit::Success,
                Ending::NoSolution => Exit::NoSolution,
                Ending::Stopped(_) | Ending::TooNarrow => Exit::Stopped,
            };
            if options.is_silent() {
                return Ok(());
            }
            // Both are tried, so that neither failure costs the other its result.
            drawn.and(print_report(&lines, report, options, &limits))
        }
        Answer::Audit(audit) if options.json => print(&serde_json::to_string(&audit)?).map(drop),
        Answer::Audit(audit) => print(&audit.text(terminal())).map(drop),
    };
    solve(&mut Driver::new(options, limits.clone(), Progress::delayed(), &mut receive))?;
    drop(deferred);
    match options.is_compared() {
        true if options.json || options.csv => _ = is_read(io::stdout().write_all(&lines))?,
        true if options.compare => _ = print(&format!("{comparison} {SEE_LIMITS}"))?,
        true => _ = print(&comparison.to_string())?,
        false => {}
    }
    Ok(exit)
}

fn print_report(header: &[u8], report: &Report, options: &Options, limits: &Limits) -> Result<()> {
    let (mut trace, terminal) = (report.trace(), terminal());
    let is_read = if options.json || options.csv {
        let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
        let written =
            out.write_all(header).and_then(|()| write_line(&mut out, options, 1, Ok(report)));
        is_read(written.and_then(|()| out.flush()))?
    } else {
        trace = trace.in_table();
        let table = options.trace.then(|| trace.text(terminal)).flatten();
        print(&Vec::from_iter(table.into_iter().chain([report.text(terminal)])).join("\n\n"))?
    };
    if !is_read {
        return Ok(());
    }
    if options.trace && trace.is_cut() {
        let steps = trace.steps();
        message("note", &format!("the trace is cut after {steps} steps; the search went on"));
    }
    let has_more = report.solutions.as_ref().is_some_and(|all| all.is_cut && all.stopped.is_none());
    match report.ending {
        Ending::Stopped(Reason::Memory) => advise_on_memory(options, limits),
        Ending::TooNarrow if !options.json => message("hint", "try a larger --beam-width"),
        _ if has_more && options.paths.is_none() && report.lists_steps && !options.json => {
            message("hint", "add --paths K to list K of them");
        }
        _ => {}
    }
    Ok(())
}
