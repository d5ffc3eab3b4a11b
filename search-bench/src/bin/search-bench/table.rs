//! The results as Markdown, a table for each target.

use search_bench::{Comparison, Target};
use tabled::builder::Builder;
use tabled::settings::{Alignment, Style, object::Columns};

/// What was measured of one comparison.
pub struct Row {
    target: Target,
    name: String,
    sides: Vec<&'static str>,
    /// The mean number of nodes that the first side expanded, and that it held.
    nodes: [u64; 2],
    seconds: Vec<f64>,
    peaks: Option<Vec<f64>>,
}

impl Row {
    pub fn new(comparison: &Comparison, seconds: Vec<f64>, peaks: Option<Vec<f64>>) -> Self {
        let stats = || comparison.answers(0).iter().filter_map(|answer| answer.stats);
        let totals: [u64; 2] = [
            stats().map(|stats| stats.expanded).sum(),
            stats().map(|stats| stats.peak_nodes as u64).sum(),
        ];
        Self {
            target: comparison.target,
            name: comparison.name.clone(),
            sides: comparison.sides.clone(),
            nodes: totals.map(|total| total / comparison.queries as u64),
            seconds,
            peaks,
        }
    }

    /// How many times faster the first side is than the fastest of the others.
    fn ratio(&self) -> f64 {
        least(&self.seconds[1..]) / self.seconds[0]
    }

    /// Each cell, under its column's heading.
    fn cells(&self) -> Vec<(String, String)> {
        let mut cells = Vec::new();
        let mut add = |heading: &str, cell| cells.push((heading.to_owned(), cell));
        add("Workload", self.name.replace('|', r"\|"));
        add("Expanded", self.nodes[0].to_string());
        add("Nodes", self.nodes[1].to_string());
        for (side, &seconds) in self.sides.iter().zip(&self.seconds) {
            add(side, time(seconds));
        }
        add("Ratio", format!("{:.2}×", self.ratio()));
        if let Some(ratios) = self.target.ratios.filter(|_| !self.target.is_on_the_mean) {
            add("Target (aim)", judge(self.ratio(), ratios));
        }
        if let Some(peaks) = &self.peaks {
            for (side, bytes) in self.sides.iter().zip(peaks) {
                add(&format!("Peak, {side}"), format!("{:.1} MB", bytes / 1e6));
            }
            if let Some(most) = self.target.memory {
                let share = peaks[0] / least(&peaks[1..]);
                add("Share (target)", format!("{share:.2} ({most}){}", verdict(share <= most)));
            }
        }
        cells
    }
}

/// Times are per query.
pub fn render(rows: &[Row]) -> String {
    let groups =
        rows.chunk_by(|one, next| one.target.title == next.target.title && one.sides == next.sides);
    groups.map(render_group).collect::<Vec<_>>().join("\n")
}

fn render_group(rows: &[Row]) -> String {
    let mut builder = Builder::new();
    builder.push_record(rows[0].cells().into_iter().map(|(heading, _)| heading));
    for row in rows {
        builder.push_record(row.cells().into_iter().map(|(_, cell)| cell));
    }
    let mut table = builder.build();
    table.with(Style::markdown()).modify(Columns::new(1..), Alignment::right());
    let mean = (rows.iter().map(|row| row.ratio().ln()).sum::<f64>() / rows.len() as f64).exp();
    let target = rows[0].target;
    let summary = match target.ratios {
        Some(ratios) if target.is_on_the_mean => {
            format!("\nGeometric mean: {mean:.2}×. Target (aim): {}\n", judge(mean, ratios))
        }
        Some(_) => format!("\nGeometric mean: {mean:.2}×\n"),
        None => String::new(),
    };
    format!("## {}\n\n{table}\n{summary}", target.title)
}

fn judge(ratio: f64, (must, aim): (f64, f64)) -> String {
    format!("{must}× ({aim}×){}", verdict(ratio >= must))
}

fn least(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::INFINITY, f64::min)
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "" } else { " missed" }
}

fn time(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.2} µs", seconds * 1e6),
        _ => format!("{:.2} ms", seconds * 1e3),
    }
}
