//! Several searches of one query, side by side.

use std::io::{self, Write};

use clap::ValueEnum;
use comfy_table::CellAlignment;
use indicatif::HumanCount;
use search_core::{Limits, Reason};

use super::{Ending, Number, Report, count, duration, json, table};
use crate::args::Algorithm;

const HEADER: [&str; 11] = [
    "Strategy",
    "Heuristic",
    "Found",
    "Cost",
    "Optimal",
    "Expanded",
    "Generated",
    "Peak\nfrontier",
    "Peak\nnodes",
    "b*",
    "Time",
];

pub struct Comparison<'a> {
    pub rows: Vec<Report<'a>>,
    /// The limits of each search.
    pub limits: Limits,
}

impl Comparison<'_> {
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        self.rows.iter().try_for_each(|row| json::write_compared(out, row, branching_factor(row)))
    }

    pub fn text(&self) -> String {
        let mut table = table();
        table.set_header(HEADER).add_rows(self.rows.iter().map(cells));
        for (column, title) in table.column_iter_mut().zip(HEADER) {
            column.set_padding((0, 1 + u16::from(title != "Time")));
            if !matches!(title, "Strategy" | "Heuristic" | "Found" | "Optimal") {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        let Limits { expansions, time, .. } = self.limits;
        let expansions = expansions.map(|most| count(most as usize, "expansion", "expansions"));
        let time = time.map(|time| format!("{} s", Number(time.as_secs_f64())));
        let limits = Vec::from_iter(expansions.into_iter().chain(time)).join(" and ");
        format!(
            "{}\n\nOptimal: proven cheapest. b*: effective branching factor.\n\
             Each search had at most {limits}; see --max-time and --max-expansions.\n",
            table.trim_fmt()
        )
    }
}

fn branching_factor(report: &Report) -> Option<f64> {
    // The depth of a jump point search is not the number of moves.
    let path = report.solution().filter(|_| report.algorithm != Algorithm::Jps)?;
    report.stats.effective_branching_factor(path.length)
}

fn cells(report: &Report) -> [String; HEADER.len()] {
    let Report { algorithm, heuristic, ending, stats, .. } = report;
    let (solution, human) = (report.solution(), |number| HumanCount(number).to_string());
    let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "-".into());
    [
        or_dash(algorithm.to_possible_value().map(|value| value.get_name().into())),
        or_dash(heuristic.map(String::from)),
        match ending {
            Ending::Solved => "yes".into(),
            Ending::NoSolution => "none exists".into(),
            Ending::Stopped(Reason::Interrupted) => "interrupted".into(),
            Ending::Stopped(Reason::Expansions) => "node limit".into(),
            Ending::Stopped(limit) => format!("{limit} limit"),
        },
        or_dash(solution.map(|path| format!("{:.3}", path.cost))),
        or_dash(solution.map(|_| if report.is_optimal { "yes" } else { "no" }.into())),
        human(stats.expanded),
        human(stats.generated),
        human(stats.peak_frontier as u64),
        human(stats.peak_nodes as u64),
        or_dash(branching_factor(report).map(|factor| format!("{factor:.2}"))),
        duration(stats.elapsed),
    ]
}
