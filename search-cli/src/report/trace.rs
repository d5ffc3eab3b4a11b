//! The steps of a search, kept within a bound, and their table.

use comfy_table::{CellAlignment, ContentLineStyle, LineStyle, Table, TableStyle};
use search_core::Improvement;
use serde::{Serialize, Serializer};
use unicode_width::UnicodeWidthStr;

use super::{Label, Number, Report, count, line_width, path::chain};
use crate::args::Algorithm;

/// The most states that a trace lists, where a board counts once for each cell.
const MOST_VALUES: usize = 2_000_000;
/// The most rows of a table.
const MOST_ROWS: usize = 1000;
/// A row shows this much of the frontier, and counts the rest.
const MOST_IN_A_ROW: usize = 30;
const MOST_BOARDS_IN_A_ROW: usize = 8;

pub struct Trace<'a> {
    pub steps: Vec<Step<'a>>,
    /// Whether the search went on after the last step.
    pub is_cut: bool,
    most_steps: usize,
    values: usize,
}

/// A node taken from the frontier.
#[derive(Serialize)]
pub struct Step<'a> {
    #[serde(flatten)]
    pub node: Node<'a>,
    #[serde(serialize_with = "states")]
    pub frontier: Vec<Node<'a>>,
    #[serde(skip)]
    pub is_goal: bool,
    #[serde(skip)]
    pub gains: Vec<Gain<'a>>,
}

#[derive(Serialize)]
pub struct Node<'a> {
    pub state: Label<'a>,
    pub g: Number,
    pub h: Number,
    pub f: Number,
}

/// A cheaper path to a known node.
pub struct Gain<'a> {
    pub node: Node<'a>,
    pub old_g: Number,
    pub how: Improvement,
}

fn states<S: Serializer>(nodes: &[Node], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(nodes.iter().map(|node| &node.state))
}

impl<'a> Trace<'a> {
    pub fn new(is_for_table: bool) -> Self {
        let most_steps = if is_for_table { MOST_ROWS } else { usize::MAX };
        Self { steps: Vec::new(), is_cut: false, most_steps, values: 0 }
    }

    /// Keeps `step` if there is room, and otherwise cuts the trace.
    pub fn push(&mut self, step: Step<'a>) {
        self.values += step.node.state.size() * (1 + step.frontier.len() + step.gains.len());
        self.is_cut |= self.values > MOST_VALUES || self.steps.len() == self.most_steps;
        if !self.is_cut {
            self.steps.push(step);
        }
    }

    /// One row a step. Columns that the strategy does not use are left out.
    pub(super) fn table(&self, report: &Report) -> String {
        let algorithm = report.algorithm;
        let shown = |values: [String; 5]| {
            let (has_h, has_f) = (report.heuristic.is_some(), algorithm.is_informed());
            let columns = values.into_iter().zip([true, true, true, has_h, has_f]);
            columns.filter_map(|(value, is_shown)| is_shown.then_some(value))
        };
        let mut table = Table::new();
        table.load_style(
            TableStyle::new()
                .header_separator(LineStyle::none().fill('─'))
                .content_lines(ContentLineStyle::none()),
        );
        let rows = (1..).zip(&self.steps).map(|(number, step): (usize, _)| {
            let Node { state, g, h, f } = &step.node;
            let [g, h, f] = [g, h, f].map(|value| format!("{value:.3}"));
            Vec::from_iter(shown([number.to_string(), format!("{state:#}"), g, h, f]))
        });
        let rows: Vec<_> = rows.collect();
        let mut header = Vec::from_iter(shown(["Step", "Taken", "g", "h", "f"].map(String::from)));
        let column_width = |column: usize| {
            let lines = rows.iter().chain([&header]).flat_map(|row| row[column].lines());
            lines.map(str::width).max().unwrap_or(0) + 2
        };
        let room =
            line_width().saturating_sub((0..header.len()).map(column_width).sum::<usize>() + 2);

        let numbers = 2..header.len();
        header.push(match algorithm {
            Algorithm::Ucs => "Frontier with g, next first".into(),
            _ if algorithm.ranks_nodes() => "Frontier with f, next first".into(),
            _ => "Frontier, next first".into(),
        });
        table.set_header(header);
        for (mut row, step) in rows.into_iter().zip(&self.steps) {
            row.push(step.outcome(algorithm.ranks_nodes(), room.max(30)));
            table.add_row(row);
        }
        for column in table.column_iter_mut() {
            if column.index == 0 || numbers.contains(&column.index) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        table.trim_fmt() + if self.is_cut { "\n    …" } else { "" }
    }
}

impl Step<'_> {
    /// The frontier after this step, and below it the cheaper paths found.
    fn outcome(&self, has_values: bool, width: usize) -> String {
        if self.is_goal {
            return "goal reached".into();
        }
        let most = if self.node.state.size() > 1 { MOST_BOARDS_IN_A_ROW } else { MOST_IN_A_ROW };
        let open = abridge(&self.frontier, most, |Node { state, f, .. }| match has_values {
            true => format!("{state} = {f:.3}"),
            false => state.to_string(),
        });
        let mut lines =
            vec![if open.is_empty() { "empty".into() } else { chain(&open, ",", width) }];
        lines.extend(abridge(&self.gains, most, |Gain { node, old_g, how }| {
            let how = match how {
                Improvement::Open => "",
                Improvement::Reopened => ", reopened",
                Improvement::Propagated => ", passed on to its children",
            };
            format!("↳ cheaper path to {}: g {old_g:.3} → {:.3}{how}", node.state, node.g)
        }));
        lines.join("\n")
    }
}

/// The first `most` items, and a count of the others.
fn abridge<T>(items: &[T], most: usize, show: impl Fn(&T) -> String) -> Vec<String> {
    let more = items.len().saturating_sub(most);
    let more = (more > 0).then(|| format!("and {}", count(more, "other", "others")));
    items.iter().take(most).map(show).chain(more).collect()
}
