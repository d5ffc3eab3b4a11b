//! One result for a person: the trace, the verdict, the path and the four measures.

use indicatif::HumanCount;
use search_core::{Reason, Stats};

use super::{BOLD, Ending, Number, Report, count, duration, fields, path};
use crate::args::{Algorithm, Options};

/// The report as paragraphs.
pub fn render(report: &Report, options: &Options) -> String {
    let mut paragraphs = Vec::new();
    let trace = report.trace.as_ref().filter(|trace| !trace.steps.is_empty());
    paragraphs.extend(trace.map(|trace| trace.table(report)));
    paragraphs.push(verdict(report));
    paragraphs.extend(report.note.map(String::from));
    if let Some(partial) = report.partial() {
        let steps = count(partial.length, "step", "steps");
        paragraphs
            .push(format!("The nearest state reached is {steps} away, at cost {}", partial.cost));
    }
    if let Some(steps) = report.path.as_ref().and_then(|path| path.steps.as_ref()) {
        paragraphs.extend(path::paragraphs(steps));
    }
    paragraphs.push(measures(report, options));
    paragraphs.join("\n\n") + "\n"
}

fn verdict(report: &Report) -> String {
    match (report.solution(), report.ending) {
        (Some(path), _) => {
            let steps = count(path.length, "step", "steps");
            format!("{BOLD}Solved{BOLD:#} in {steps}, at cost {BOLD}{}{BOLD:#}", path.cost)
        }
        (None, Ending::Stopped(reason)) => {
            let cause = match reason {
                Reason::Interrupted => "by an interrupt".into(),
                limit => format!("at the limit on {limit}"),
            };
            format!("{BOLD}Stopped{BOLD:#} {cause}, without a solution")
        }
        (None, _) => format!("{BOLD}No solution{BOLD:#}: no path leads to a goal"),
    }
}

fn measures(report: &Report, options: &Options) -> String {
    let Stats { expanded, generated, peak_frontier, peak_nodes, elapsed } = report.stats;
    let time = format!(
        "{} expanded, {} generated, in {}",
        count(expanded as usize, "node", "nodes"),
        HumanCount(generated),
        duration(elapsed)
    );
    let space = format!(
        "at most {} held, {} on the frontier",
        count(peak_nodes, "node", "nodes"),
        HumanCount(peak_frontier as u64)
    );
    fields(&[
        ("Strategy", strategy(report, options)),
        ("Time", time),
        ("Space", space),
        ("Complete", completeness(report.algorithm, options).into()),
        ("Optimal", optimality(report)),
    ])
}

fn strategy(report: &Report, options: &Options) -> String {
    let kind = if options.tree { "tree" } else { "graph" };
    let mut parts = vec![format!("{} {kind} search", report.algorithm.title())];
    parts.extend(report.heuristic.map(|name| format!("heuristic {name}")));
    parts.extend(options.weight.map(|weight| format!("weight {}", Number(weight))));
    parts.join(", ")
}

/// Whether the strategy finds a solution whenever there is one. Every problem here is finite.
fn completeness(algorithm: Algorithm, options: &Options) -> &'static str {
    match algorithm {
        _ if options.max_depth.is_some() => "no: a solution may lie beyond the depth limit",
        Algorithm::Dfs | Algorithm::Greedy if options.tree => "no: it can follow a cycle for ever",
        Algorithm::Ucs | Algorithm::Astar if options.tree => "yes, unless a cycle costs nothing",
        _ => "yes: given time and memory, it finds a solution if there is one",
    }
}

fn optimality(report: &Report) -> String {
    let bound = report.lower_bound.filter(|bound| bound.0 > 0.0);
    let bound = bound.map_or(String::new(), |bound| format!("; none costs less than {bound}"));
    match report.ending {
        Ending::Solved if report.is_optimal => "yes: no solution costs less".into(),
        Ending::Solved => format!("not proven: a cheaper solution may exist{bound}"),
        _ => format!("no solution to judge{bound}"),
    }
}
