//! Prints the comparisons as Markdown tables.

mod memory;
mod table;
mod timing;

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use search_bench::{Workloads, each_comparison};

use table::Row;

/// Times search-core against its peers, checks every answer, and prints the ratios.
///
/// Workloads are generated. Set SEARCH_BENCH_DATA to a folder to add real ones.
#[derive(Parser)]
struct Arguments {
    /// Run only the comparisons whose names contain all of these words
    filter: Vec<String>,
    /// Seconds to spend on each comparison; every side runs at least once
    #[arg(short, long, default_value = "0.7", value_parser = seconds, value_name = "SECONDS")]
    time: Duration,
    /// Measure peak memory everywhere, not just where it has a target (Linux only)
    #[arg(short, long)]
    memory: bool,
    /// Print the peak memory of this side of the comparison that the filter names exactly
    #[arg(long, hide = true)]
    peak_of: Option<usize>,
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

fn main() -> Result<()> {
    let Arguments { filter, time, memory, peak_of } = Arguments::parse();
    let workloads = Workloads::from_env()?;
    if let Some(side) = peak_of {
        let is_named = |name: &str| filter == [name];
        return each_comparison(&workloads, is_named, |named| memory::print_peak(named, side));
    }
    if cfg!(debug_assertions) {
        eprintln!("These times mean little: run with --release.");
    }

    let mut rows = Vec::new();
    let wanted = |name: &str| filter.iter().all(|word| name.contains(word));
    each_comparison(&workloads, wanted, |mut comparison| {
        if io::stderr().is_terminal() {
            eprintln!("{}", comparison.name);
        }
        let seconds = timing::best_seconds(&mut comparison, time)?;
        let wants_peaks = memory || comparison.target.memory.is_some();
        let peaks = (wants_peaks && memory::IS_MEASURABLE).then(|| memory::peaks(&comparison));
        rows.push(Row::new(&comparison, seconds, peaks.transpose()?));
        Ok(())
    })?;
    ensure!(
        !rows.is_empty(),
        "nothing to compare has a name that contains {}",
        filter.join(" and ")
    );
    Ok(io::stdout().write_all(table::render(&rows).as_bytes())?)
}
