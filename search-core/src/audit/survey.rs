//! The forward half of an audit: a problem without goals, which checks each step that it gives.

use alloc::{collections::VecDeque, vec::Vec};
use core::cell::RefCell;
use core::ops::ControlFlow;

use super::Counterexample;
use crate::monitor::Monitor;
use crate::reversed::Reversed;
use crate::store::NodeId;
use crate::{Cost, Event, Heuristic, Observer, Problem, Stats};

/// What the exploration has seen.
pub(super) struct Findings<S, C> {
    /// By a node's number less one.
    pub estimates: Vec<C>,
    /// With the goals as ends.
    pub steps: Reversed<C>,
    /// The costs of the steps that the searcher has been given, and has yet to report.
    costs: VecDeque<C>,
    pub inconsistency: Option<Counterexample<S, C>>,
    pub nonzero_goal: Option<Counterexample<S, C>>,
    pub wrong_update: Option<Counterexample<S, C>>,
    /// Screens costs and estimates, and keeps the first error.
    pub numbers: Monitor<()>,
}

pub(super) struct Survey<'a, P: Problem, H> {
    problem: &'a P,
    heuristic: &'a H,
    pub findings: RefCell<Findings<P::State, P::Cost>>,
}

impl<'a, P: Problem, H: Heuristic<P::State, P::Action, P::Cost>> Survey<'a, P, H> {
    pub fn new(problem: &'a P, heuristic: &'a H) -> Self {
        let findings = Findings {
            estimates: Vec::new(),
            steps: Reversed::new(),
            costs: VecDeque::new(),
            inconsistency: None,
            nonzero_goal: None,
            wrong_update: None,
            numbers: Monitor::default(),
        };
        Self { problem, heuristic, findings: RefCell::new(findings) }
    }

    fn check_state(&self, id: NodeId, state: &P::State) {
        let findings = &mut *self.findings.borrow_mut();
        let estimate = self.heuristic.estimate(state);
        findings.numbers.screen(estimate);
        if self.problem.is_goal(state) {
            findings.steps.add(id, None, Cost::ZERO);
            if estimate > P::Cost::ZERO {
                let fault = || Counterexample::NonzeroGoal { goal: state.clone(), estimate };
                findings.nonzero_goal.get_or_insert_with(fault);
            }
        }
        findings.estimates.push(estimate);
    }

    #[inline]
    fn check_step(
        &self,
        (from, from_estimate): (&P::State, P::Cost),
        action: &P::Action,
        to: &P::State,
        cost: P::Cost,
    ) {
        let findings = &mut *self.findings.borrow_mut();
        findings.numbers.extend(P::Cost::ZERO, cost);
        findings.costs.push_back(cost);
        let estimate = self.heuristic.estimate(to);
        if cost.plus(estimate).is_some_and(|sum| sum.clearly_below(from_estimate)) {
            findings.inconsistency.get_or_insert_with(|| {
                let (from, to, to_estimate) = (from.clone(), to.clone(), estimate);
                Counterexample::Inconsistency { from, from_estimate, to, to_estimate, cost }
            });
        }
        // No search updates from a dead end.
        if from_estimate < P::Cost::INFINITY {
            let updated = self.heuristic.update(from, from_estimate, action, to);
            findings.numbers.screen(updated);
            // An update carries the rounding of the estimate that it starts from.
            let [one, other] = [updated, estimate].map(|h| h.plus(from_estimate).unwrap_or(h));
            if one.clearly_below(other) || other.clearly_below(one) {
                findings.wrong_update.get_or_insert_with(|| {
                    let (from, to) = (from.clone(), to.clone());
                    Counterexample::WrongUpdate { from, to, updated, estimate }
                });
            }
        }
    }
}

impl<P: Problem, H: Heuristic<P::State, P::Action, P::Cost>> Problem for Survey<'_, P, H> {
    type State = P::State;
    type Action = ();
    type Cost = u8;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.problem.starts()
    }

    /// Not an expansion: the searcher only asks whether a depth limit hides anything.
    fn successors(&self, state: &P::State, mut visit: impl FnMut((), P::State, u8)) {
        self.problem.successors(state, |_, next, _| visit((), next, 0));
    }

    fn successors_after(
        &self,
        state: &P::State,
        _: Option<&()>,
        mut visit: impl FnMut((), P::State, u8),
    ) {
        let estimate = self.heuristic.estimate(state);
        self.problem.successors(state, |action, next, cost| {
            self.check_step((state, estimate), &action, &next, cost);
            visit((), next, 0);
        });
    }

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    fn index(&self, state: &P::State) -> Option<usize> {
        self.problem.index(state)
    }

    /// Charges each state its share of the findings, and of the backward search to come.
    fn state_heap_bytes(&self) -> usize {
        const BACKWARD_BYTES: usize = 96;
        let Findings { estimates, steps, .. } = &*self.findings.borrow();
        self.problem.state_heap_bytes() + BACKWARD_BYTES + steps.bytes() / estimates.len().max(1)
    }
}

/// Learns the numbers of the states from the searcher, which reports each step once and in order.
pub(super) struct Recorder<'a, P: Problem, H, O> {
    pub survey: &'a Survey<'a, P, H>,
    pub observer: &'a mut O,
    pub expanding: Option<NodeId>,
}

impl<P, H, O> Observer<P::State, (), u8> for Recorder<'_, P, H, O>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
{
    #[inline(always)]
    fn observe(&mut self, event: Event<'_, P::State, (), u8>) -> ControlFlow<()> {
        if let Event::Generated(node) = event
            && let Some(id) = NodeId::new(node.id as u32)
        {
            self.survey.check_state(id, node.state);
        }
        let findings = &mut *self.survey.findings.borrow_mut();
        match event {
            Event::Taken(node) => self.expanding = NodeId::new(node.id as u32),
            Event::Generated(node) | Event::Duplicate { node, .. } => {
                if let Some((from, cost)) = self.expanding.zip(findings.costs.pop_front()) {
                    findings.steps.add(from, NodeId::new(node.id as u32), cost);
                }
            }
            _ => {}
        }
        findings.numbers.error.map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
    }

    fn progress(&mut self, stats: &dyn Fn() -> Stats) {
        self.observer.progress(stats);
    }
}
