//! The steps of a search, kept within a bound.

mod json;
mod table;

use search_core::{Note, TraceNode, TraceStep};

use super::Label;

/// The most rows of a table.
pub const MOST_ROWS: usize = 1000;

type Node<'a> = TraceNode<Label<'a>, f64>;
type Step<'a> = TraceStep<Label<'a>, f64>;
type Remark<'a> = Note<Label<'a>, f64>;

pub struct Trace<'a>(pub search_core::Trace<Label<'a>, f64>);

/// A step, with what held for it and what followed it.
#[derive(Default)]
struct Row<'t, 'a> {
    /// None in an iteration that took no node.
    step: Option<&'t Step<'a>>,
    /// The bound of its iteration, its limit or its end of the search.
    setting: Option<&'t Remark<'a>>,
    /// Whether the setting is new with this row.
    opens: bool,
    remarks: Vec<&'t Remark<'a>>,
}

impl<'a> Trace<'a> {
    fn rows(&self) -> Vec<Row<'_, 'a>> {
        let mut rows = Rows::default();
        for step in &self.0.steps {
            // A meeting is noticed as its node is about to be taken.
            let is_own =
                |note: &&Remark| matches!(note, Note::Met(at, _) if *at == step.node.state);
            step.before.iter().filter(|note| !is_own(note)).for_each(|note| rows.note(note));
            rows.step(step);
            step.before.iter().filter(is_own).chain(&step.notes).for_each(|note| rows.note(note));
        }
        self.0.after.iter().for_each(|note| rows.note(note));
        rows.0.pop_if(|row| row.step.is_none() && row.remarks.is_empty());
        rows.0
    }
}

#[derive(Default)]
struct Rows<'t, 'a>(Vec<Row<'t, 'a>>);

impl<'t, 'a> Rows<'t, 'a> {
    fn step(&mut self, step: &'t Step<'a>) {
        match self.0.last_mut() {
            Some(row) if row.step.is_none() => row.step = Some(step),
            last => {
                let setting = last.and_then(|row| row.setting);
                let setting = setting.filter(|note| !matches!(note, Note::Limit(_)));
                self.0.push(Row { step: Some(step), setting, ..Row::default() });
            }
        }
    }

    fn note(&mut self, note: &'t Remark<'a>) {
        match (note, self.0.last_mut()) {
            // A limit is about the node just taken.
            (Note::Limit(_), Some(row)) => row.setting = Some(note),
            (Note::Iteration(_) | Note::Turned(_), _) => {
                // An iteration is worth a row even if it takes no node, but a turn is not.
                let is_idle = |row: &mut Row| row.step.is_none() && row.remarks.is_empty();
                self.0.pop_if(|row| is_idle(row) && matches!(note, Note::Turned(_)));
                self.0.push(Row { setting: Some(note), opens: true, ..Row::default() });
            }
            (_, Some(row)) => row.remarks.push(note),
            (_, None) => self.0.push(Row { remarks: vec![note], ..Row::default() }),
        }
    }
}

fn end_name(end: search_core::End) -> &'static str {
    match end {
        search_core::End::Forward => "forward",
        search_core::End::Backward => "backward",
    }
}
