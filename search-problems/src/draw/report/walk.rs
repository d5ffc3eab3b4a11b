//! A traveller's walk: the way walked, and where and why each plan was given up.

use std::ops::Range;
use std::rc::Rc;

use search_core::travel::{Cause, Replan, Walk};
use search_core::{Cost, Recording};
use serde::Serialize;

use super::Report;
use super::labels::{Label, Typed};
use crate::draw::method::Method;
use crate::draw::text::{Number, count, printable};
use crate::draw::view::View;

/// The figures of a walk.
#[derive(Clone, Copy, Debug)]
pub struct Travel {
    /// How many plans were given up.
    pub replans: usize,
    /// Whether each step is proven to begin a cheapest path by what was then known.
    pub are_plans_optimal: bool,
}

/// A plan that was given up.
pub struct GivenUp {
    /// The steps walked by then.
    pub step: usize,
    /// Positions in the record's labels.
    pub states: Range<usize>,
    why: String,
    expected: Number,
    planned: Option<Number>,
}

#[derive(Serialize)]
pub(super) struct PlanJson<'a> {
    step: usize,
    at: Label<'a>,
    why: &'a str,
    expected: Number,
    planned: Option<Number>,
    path: Vec<Label<'a>>,
}

impl<'v> Report<'v> {
    /// The report of a traveller's `walk`, whose plans `method` made. Its text, JSON, picture and page
    /// show the way walked and the plans given up.
    pub fn of_walk<S: Clone + Eq + 'v, A: Clone + 'v, C: Cost>(
        view: &'v impl View<S, A>,
        method: impl Into<Method>,
        walk: &Walk<S, A, C>,
    ) -> Self {
        let Walk { outcome, replans, are_plans_optimal, .. } = walk;
        let way = outcome.solution().or(outcome.partial.as_ref());
        let start = way.map(|way| way.states[0].clone());
        let mut report = Self::new(view, method.into(), start, outcome, Recording::default());
        report.travel =
            Some(Travel { replans: replans.len(), are_plans_optimal: *are_plans_optimal });
        report.depth = None;
        let Some(way) = way else { return report };

        // The record's labels are the start and the way, and the plans come after those.
        let mut states = [&way.states[..1], &way.states].concat();
        let number = |cost: C| Number(view.cost(cost.to_f64()));
        for Replan { step, cause, expected, planned, given_up } in replans {
            let between =
                |from, to| format!("the step from {} to {}", view.name(from), view.name(to));
            let why = match cause {
                Cause::Closed(from, to) => between(from, to) + " is closed",
                Cause::Dearer(from, to) => between(from, to) + " costs more",
                Cause::GoalMoved => "the goal has moved".into(),
                Cause::Shortcut => "another way is now cheaper".into(),
            };
            report.record.given_up.push(GivenUp {
                step: *step,
                states: states.len()..states.len() + given_up.len(),
                why: printable(&why).into(),
                expected: number(*expected),
                planned: planned.map(number),
            });
            states.extend_from_slice(given_up);
        }
        report.record.path.labels = Rc::new(Typed { view, states, actions: way.actions.clone() });
        report
    }

    /// A line for each change of plan.
    pub(in crate::draw) fn replan_lines(&self) -> impl Iterator<Item = String> {
        self.record.given_up.iter().map(|GivenUp { step, why, expected, planned, .. }| {
            let (steps, place) = (count(step, "step", "steps"), self.record.path.state(*step));
            let result = match planned {
                Some(cost) if cost == expected => format!("The rest still costs {cost:.3}"),
                Some(cost) => format!("The rest costs {cost:.3} in place of {expected:.3}"),
                None => "No way is left".into(),
            };
            format!("After {steps}, at {place}: {why}. {result}.")
        })
    }

    /// Such as "The plan changed 2 times", for a walk.
    pub(in crate::draw) fn replans_heading(&self) -> Option<String> {
        Some(match self.travel?.replans {
            0 => "The plan never changed".into(),
            1 => "The plan changed once".into(),
            times => format!("The plan changed {}", count(times, "time", "times")),
        })
    }

    pub(super) fn replans_text(&self) -> Option<String> {
        let lines = (1..).zip(self.replan_lines()).take_while(|_| self.lists_steps);
        let lines = String::from_iter(lines.map(|(number, line)| format!("\n  {number}. {line}")));
        Some(self.replans_heading()? + &lines)
    }

    pub(super) fn plans_json(&self) -> Vec<PlanJson<'_>> {
        let record = &self.record;
        let plans = record.given_up.iter().map(|plan| PlanJson {
            step: plan.step,
            at: record.path.state(plan.step),
            why: &plan.why,
            expected: plan.expected,
            planned: plan.planned,
            path: plan.states.clone().map(|state| record.state(state)).collect(),
        });
        plans.collect()
    }
}
