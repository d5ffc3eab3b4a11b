//! Results as rows for a spreadsheet (RFC 4180).

use serde_json::{Value, json};

use super::Report;

const KEYS: [&str; 8] =
    ["query", "label", "algorithm", "heuristic", "status", "reason", "cost", "optimal"];
const STATS: [&str; 5] = ["expanded", "generated", "peak_frontier", "peak_nodes", "seconds"];
const LAST_KEYS: [&str; 4] = ["lower_bound", "branching_factor", "note", "message"];

/// A table with a row for each result, of JSON's flat keys and those of its `stats`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Csv {
    /// The keys that only this problem's results have. One that `stats` has too gets the prefix `path_`.
    pub more_keys: &'static [&'static str],
}

impl Csv {
    /// The first line.
    pub fn header(self) -> String {
        let own =
            |key: &&str| if STATS.contains(key) { format!("path_{key}") } else { (*key).into() };
        let usual = KEYS.iter().chain(&STATS).chain(&LAST_KEYS).map(|&key| key.into());
        Vec::from_iter(usual.chain(self.more_keys.iter().map(own))).join(",")
    }

    /// The line of a report, or of an error's message, for the query of this number.
    pub fn row(self, query: usize, result: Result<&Report, &str>) -> String {
        let mut line = match result {
            Ok(report) => {
                let mut figures = report.figures();
                figures.is_compared = true;
                let mut line = json!(figures);
                let own = report.solution().and_then(|path| path.description.as_ref());
                own.iter().flat_map(|own| &own.fields).for_each(|(key, it)| line[key] = it.clone());
                line
            }
            Err(message) => json!({ "status": "error", "message": message }),
        };
        line["query"] = query.into();
        let cells = (KEYS.iter().map(|&key| &line[key]))
            .chain(STATS.iter().map(|&key| &line["stats"][key]))
            .chain(LAST_KEYS.iter().chain(self.more_keys).map(|&key| &line[key]));
        Vec::from_iter(cells.map(cell)).join(",")
    }
}

pub(super) fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => {
            // A spreadsheet would run such text as a formula. A leading apostrophe keeps it text.
            let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
            let text = crate::draw::text::printable(text);
            let text = if is_formula { format!("'{text}").into() } else { text };
            // Some spreadsheets split at semicolons.
            match text.contains([',', ';', '"']) {
                true => format!("\"{}\"", text.replace('"', "\"\"")),
                false => text.into(),
            }
        }
        number => number.to_string(),
    }
}
