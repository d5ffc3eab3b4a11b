//! The steps of a search that list their frontier, as rows.

mod json;
mod table;

use search_core::observe::{Change, RecordedStep};

use super::Report;

/// The first steps of a recorded search. Its `Display` is a table of at most
/// [`MOST_ROWS`](Self::MOST_ROWS), and it is `Serialize`.
#[derive(Clone, Copy)]
pub struct Trace<'r, 'v> {
    report: &'r Report<'v>,
    steps: usize,
}

impl<'v> Report<'v> {
    /// Each step: the node taken, its values, and the frontier.
    ///
    /// Strategies that restart or have two ends add a column: the depth limit, the bound on f,
    /// RBFS's limit, the beam's width, the round of an anytime search, or the end at work. Notes
    /// below the frontier tell of cheaper paths, nodes pruned or forgotten, values backed up, and
    /// where two ends meet. In SMA*, a parent waits on the frontier with the f of its best
    /// forgotten child.
    ///
    /// In the table, a row shows the first 30 nodes or 8 boards of the frontier, and a name its
    /// first 60 characters.
    pub fn trace(&self) -> Trace<'_, 'v> {
        let steps = self.record.log.steps.partition_point(|step| step.frontier.is_some());
        Trace { report: self, steps }
    }
}

/// A step, with what held for it and what followed it.
#[derive(Default)]
struct Row<'t> {
    /// None in an iteration that took no node.
    step: Option<&'t RecordedStep>,
    /// The bound of its iteration, its limit or its end of the search.
    setting: Option<&'t Change>,
    /// Whether the setting is new with this row.
    is_new_setting: bool,
    remarks: Vec<&'t Change>,
}

impl Trace<'_, '_> {
    /// The most steps in a table.
    pub const MOST_ROWS: usize = 1000;

    /// The part that a table shows.
    #[must_use]
    pub fn in_table(self) -> Self {
        Self { steps: self.steps.min(Self::MOST_ROWS), ..self }
    }

    /// How many steps it has.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Whether the search took more.
    pub fn is_cut(&self) -> bool {
        let log = &self.report.record.log;
        log.is_cut || self.steps < log.steps.len()
    }

    fn rows(&self) -> Vec<Row<'_>> {
        let (log, mut rows) = (&self.report.record.log, Rows::default());
        let state = |node: usize| log.nodes[node].state;
        for step in &log.steps[..self.steps] {
            let (before, during) = log.changes_of(step);
            // A meeting is noticed as its node is about to be taken.
            let is_own =
                |note: &&_| matches!(note, Change::Met(at, _) if state(*at) == state(step.node));
            before.iter().filter(|note| !is_own(note)).for_each(|note| rows.note(note));
            rows.step(step);
            before.iter().filter(is_own).chain(during).for_each(|note| rows.note(note));
        }
        if !self.is_cut() {
            log.after().iter().for_each(|note| rows.note(note));
        }
        rows.0.pop_if(|row| row.step.is_none() && row.remarks.is_empty());
        rows.0
    }
}

#[derive(Default)]
struct Rows<'t>(Vec<Row<'t>>);

impl<'t> Rows<'t> {
    fn step(&mut self, step: &'t RecordedStep) {
        match self.0.last_mut() {
            Some(row) if row.step.is_none() => row.step = Some(step),
            last => {
                let setting = last.and_then(|row| row.setting);
                let setting = setting.filter(|note| !matches!(note, Change::Limit(_)));
                self.0.push(Row { step: Some(step), setting, ..Row::default() });
            }
        }
    }

    fn note(&mut self, note: &'t Change) {
        match (note, self.0.last_mut()) {
            _ if !note.is_note() => {}
            // A limit is about the node just taken.
            (Change::Limit(_), Some(row)) => row.setting = Some(note),
            (Change::Iteration(_) | Change::Resumed(_) | Change::Turned(_), _) => {
                // An iteration is worth a row even if it takes no node, but a turn is not.
                let is_idle = |row: &mut Row| row.step.is_none() && row.remarks.is_empty();
                self.0.pop_if(|row| is_idle(row) && matches!(note, Change::Turned(_)));
                self.0.push(Row { setting: Some(note), is_new_setting: true, ..Row::default() });
            }
            (_, Some(row)) => row.remarks.push(note),
            (_, None) => self.0.push(Row { remarks: vec![note], ..Row::default() }),
        }
    }
}

fn end_name(end: search_core::run::End) -> &'static str {
    match end {
        search_core::run::End::Forward => "forward",
        search_core::run::End::Backward => "backward",
    }
}
