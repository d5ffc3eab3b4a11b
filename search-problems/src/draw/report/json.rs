//! A result as one line of JSON.

use search_core::{Count, Reason};
use serde::{Serialize, Serializer};

use super::labels::{Actions, States, Text};
use super::walk::PlanJson;
use super::{Listing, PathReport, Report, Stated, Trace};
use crate::draw::method::Ending;
use crate::draw::text::Number;

#[derive(Serialize)]
struct Line<'a, 'l> {
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<Text<Reason>>,
    algorithm: &'static str,
    heuristic: Option<&'static str>,
    optimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<Number>,
    #[serde(flatten)]
    solution: Option<Path<'a, 'l>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    partial: Option<Path<'a, 'l>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<Path<'a, 'l>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution_count: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution_count_at_least: Option<u128>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    solutions_cut: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    replans: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plans_given_up: Option<Vec<PlanJson<'a>>>,
    #[serde(flatten)]
    stated: Option<Stated>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
    stats: Stats,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<Trace<'a, 'l>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    trace_cut: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    branching_factor: Option<Option<f64>>,
}

#[derive(Serialize)]
struct Path<'a, 'l> {
    cost: Number,
    #[serde(flatten)]
    fields: Option<&'a serde_json::Map<String, serde_json::Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<States<'a, 'l>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    actions: Option<Actions<'a, 'l>>,
}

#[derive(Serialize)]
pub(super) struct Stats {
    expanded: u64,
    generated: u64,
    peak_frontier: usize,
    peak_nodes: usize,
    seconds: f64,
}

impl From<search_core::run::Stats> for Stats {
    fn from(stats: search_core::run::Stats) -> Self {
        let search_core::run::Stats { expanded, generated, peak_frontier, peak_nodes, elapsed } =
            stats;
        Self {
            expanded,
            generated,
            peak_frontier,
            peak_nodes,
            seconds: elapsed.as_nanos() as f64 / 1e9,
        }
    }
}

impl<'v> Report<'v> {
    /// One line of JSON. A report is also `Serialize`, for serde_json. It fails only if a state's
    /// [`json`](crate::draw::View::json) does.
    pub fn json(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    fn path_json<'a>(&self, path: &'a PathReport<'v>) -> Path<'a, 'v> {
        let steps = path.steps.as_ref().filter(|_| self.lists_steps);
        let fields = path.description.as_ref().map(|own| &own.fields);
        Path { cost: path.cost, fields, path: steps.map(States), actions: steps.map(Actions) }
    }
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (status, reason) = match self.ending {
            Ending::Solved => ("solved", None),
            Ending::NoSolution => ("no_solution", None),
            Ending::Stopped(reason) => ("stopped", Some(reason)),
            Ending::TooNarrow => ("stopped", Some(Reason::Memory)),
        };
        let solutions = self.solutions.as_ref();
        let (solution_count, solution_count_at_least) = match solutions.map(|all| all.listing) {
            Some(Listing::Optimal(Some(Count::Exactly(count)))) => (Some(count), None),
            Some(Listing::Optimal(Some(Count::AtLeast(count)))) => (None, Some(count)),
            _ => (None, None),
        };
        let (trace, path) = (self.lists_trace.then(|| self.trace()), |path| self.path_json(path));
        let line = Line {
            label: self.label.as_deref(),
            status,
            reason: reason.map(Text),
            algorithm: self.method.algorithm.name,
            heuristic: self.method.heuristic,
            optimal: self.is_optimal,
            lower_bound: self.lower_bound,
            solution: self.solution().map(path),
            partial: self.partial().map(path),
            solutions: solutions.map(|all| all.listed.iter().map(path).collect()),
            solution_count,
            solution_count_at_least,
            solutions_cut: solutions.is_some_and(|all| all.is_cut),
            replans: self.travel.map(|travel| travel.replans),
            plans_given_up: self.travel.filter(|_| self.lists_steps).map(|_| self.plans_json()),
            stated: self.stated,
            note: self.note,
            stats: self.stats.into(),
            trace_cut: trace.as_ref().is_some_and(Trace::is_cut),
            trace,
            branching_factor: self.is_compared.then(|| self.branching_factor()),
        };
        line.serialize(out)
    }
}
