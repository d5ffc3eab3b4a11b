//! Peak resident memory, measured in a fresh process for each side.

use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use search_bench::Comparison;

/// The figures come from Linux's `/proc`.
pub const IS_MEASURABLE: bool = cfg!(target_os = "linux");

/// How many bytes each side's pass adds to a process that holds just the workload.
pub fn peaks(comparison: &Comparison) -> Result<Vec<f64>> {
    let peak = |side: usize| {
        let child = Command::new(env::current_exe()?)
            .args(["--peak-of", &side.to_string(), &comparison.name])
            .stderr(Stdio::inherit())
            .output()?;
        ensure!(child.status.success(), "{}: measuring memory failed", comparison.name);
        Ok(str::from_utf8(&child.stdout)?.trim().parse()?)
    };
    (0..comparison.sides.len()).map(peak).collect()
}

/// The child's half of [`peaks`].
pub fn print_peak(mut comparison: Comparison, side: usize) -> Result<()> {
    ensure!(side < comparison.sides.len(), "{} has no side {side}", comparison.name);
    // Forget the peak that loading the workload reached; see proc_pid_clear_refs(5).
    fs::write("/proc/self/clear_refs", "5").context("cannot reset the peak of resident memory")?;
    let before = resident_peak()?;
    comparison.pass(side)?;
    println!("{}", resident_peak()?.saturating_sub(before));
    Ok(())
}

fn resident_peak() -> Result<u64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    Ok(field.context("/proc/self/status has no VmHWM")?.trim().parse::<u64>()? * 1024)
}
