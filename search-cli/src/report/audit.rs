//! The answer to `--check-heuristic`.

use std::collections::BTreeMap;
use std::time::Duration;

use search_core::Reason;
use serde::Serialize;

use super::{BOLD, count, duration, stop_cause};

pub struct Audit {
    pub heuristic: &'static str,
    pub admissible: Finding,
    pub consistent: Finding,
    pub zero_at_goals: Finding,
    /// The states visited.
    pub states: usize,
    /// The limit that kept some states from a visit.
    pub stopped: Option<Reason>,
    pub elapsed: Duration,
}

pub enum Finding {
    Holds,
    /// With a counterexample in words.
    Fails(String),
    Unknown,
}

impl Finding {
    fn holds(&self) -> Option<bool> {
        (!matches!(self, Self::Unknown)).then_some(matches!(self, Self::Holds))
    }
}

impl Audit {
    fn findings(&self) -> [(&'static str, &Finding); 3] {
        [
            ("Admissible", &self.admissible),
            ("Consistent", &self.consistent),
            ("Zero at goals", &self.zero_at_goals),
        ]
    }

    pub fn text(&self) -> String {
        let (name, states) = (self.heuristic, count(self.states, "state", "states"));
        let reach = match self.stopped {
            None => format!("every reachable state: {states}"),
            Some(reason) => format!("only {states}: it stopped {}", stop_cause(reason)),
        };
        let mut text = format!("Checked the heuristic {BOLD}{name}{BOLD:#} on {reach}\n\n");
        for (property, finding) in self.findings() {
            let finding = match finding {
                Finding::Holds => "yes".into(),
                Finding::Fails(example) => format!("no: {example}"),
                Finding::Unknown => "unknown: no counterexample among these states".into(),
            };
            text += &format!("{BOLD}{property:15}{BOLD:#}{finding}\n");
        }
        text + &format!("{BOLD}{:15}{BOLD:#}{}\n", "Time", duration(self.elapsed))
    }

    pub fn json(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Line<'a> {
            heuristic: &'a str,
            admissible: Option<bool>,
            consistent: Option<bool>,
            zero_at_goals: Option<bool>,
            counterexamples: BTreeMap<String, &'a str>,
            states: usize,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<String>,
        }
        let examples = self.findings().into_iter().filter_map(|(name, finding)| match finding {
            Finding::Fails(example) => Some((name.to_lowercase().replace(' ', "_"), &**example)),
            _ => None,
        });
        Line {
            heuristic: self.heuristic,
            admissible: self.admissible.holds(),
            consistent: self.consistent.holds(),
            zero_at_goals: self.zero_at_goals.holds(),
            counterexamples: examples.collect(),
            states: self.states,
            reason: self.stopped.map(|reason| reason.to_string()),
        }
    }
}
