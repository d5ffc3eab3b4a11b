//! Checking a heuristic against the problem that it is for.

mod report;
mod survey;

use alloc::{vec, vec::Vec};
use core::time::Duration;

pub use report::{Audit, Counterexample, Verdict};

use self::survey::{Findings, Recorder, Survey};
use crate::clock::Clock;
use crate::monitor::Monitor;
use crate::store::{Arena, NodeId};
use crate::{
    Budget, Cost, Error, Halt, Heuristic, Observer, Problem, Reason, Search, Searcher, Stats, Step,
};

impl<P, H, O> Search<P, H, O>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
{
    /// Checks the heuristic on every state that can be reached, beyond goals and dead ends too.
    ///
    /// The exploration is breadth-first. If it meets a limit, the part explored
    /// can still refute a property but cannot prove it. An infinite space needs a limit. Differences
    /// that rounding explains are no fault. The observer hears only of progress.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let ring = from_fn([0], |&x: &u32| [((x + 1) % 10, 1), ((x + 9) % 10, 1)], |&x| x == 7);
    /// let audit = Search::new(&ring).heuristic(|&x: &u32| x.abs_diff(7).min(3)).audit()?;
    /// assert!(audit.holds(), "{audit}");
    ///
    /// let audit = Search::new(&ring).heuristic(|&x: &u32| x.abs_diff(7)).audit()?;
    /// assert_eq!(
    ///     audit.admissible.to_string(),
    ///     "no: h(0) = 7, but a path from there to the goal 7 costs 3"
    /// );
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn audit(self) -> Result<Audit<P::State, P::Cost>, Error> {
        let Self { problem, heuristic, monitor: Monitor { mut observer, limits, .. }, .. } = self;
        let (survey, clock, budget) =
            (Survey::new(&problem, &heuristic), Clock::start(), Budget::new(&limits));
        let recorder = Recorder { survey: &survey, observer: &mut observer, expanding: None };
        let mut run = Search::new(&survey).observer(recorder).start(Searcher::breadth_first())?;
        let (mut unexplored, mut overestimate) = (None, Ok(None));
        // Half the time goes first, so that an endless space leaves some for the way back.
        for kept in [limits.time_limit().unwrap_or_default() / 2, Duration::ZERO] {
            let spent = Stats { elapsed: clock.elapsed() + kept, ..run.stats() };
            run.set_limits(limits.remaining(&spent))?;
            unexplored =
                if let Step::Stopped(reason) = run.resume()? { Some(reason) } else { None };
            let (findings, explored) = (&*survey.findings.borrow(), run.stats());
            findings.numbers.result()?;
            let look = || {
                let stats = || Stats { elapsed: clock.elapsed(), ..explored };
                run.search.monitor.observer.progress(&stats);
                budget.check().err()
            };
            if !matches!(overestimate, Ok(Some(_))) {
                overestimate = find_overestimate(findings, run.searcher.nodes(), look);
            }
            if unexplored != Some(Reason::Time) {
                break;
            }
        }
        let (overestimate, unswept) = match overestimate {
            Ok(found) => (found, None),
            Err(Halt::Stopped(reason)) => (None, Some(reason)),
            Err(Halt::Failed(error)) => return Err(error),
        };
        let stats = Stats { elapsed: clock.elapsed(), ..run.stats() };
        let (findings, stopped) = (survey.findings.into_inner(), unexplored.or(unswept));
        Ok(Audit {
            admissible: Verdict::of(overestimate, stopped),
            consistent: Verdict::of(findings.inconsistency, unexplored),
            zero_at_goals: Verdict::of(findings.nonzero_goal, unexplored),
            update_agrees: Verdict::of(findings.wrong_update, unexplored),
            states: findings.estimates.len(),
            stopped,
            stats,
        })
    }
}

/// Searches backwards from the goals, over the steps seen, for the nearest state whose estimate is
/// too high.
fn find_overestimate<S: Clone, C: Cost>(
    Findings { estimates, steps, inconsistency, nonzero_goal, .. }: &Findings<S, C>,
    nodes: &Arena<S, (), u8>,
    look: impl FnMut() -> Option<Reason>,
) -> Result<Option<Counterexample<S, C>>, Halt> {
    let fault = |state: &S, estimate, goal: &S, cost| {
        Some(Counterexample::Overestimate {
            state: state.clone(),
            estimate,
            goal: goal.clone(),
            cost,
        })
    };
    if let Some(Counterexample::NonzeroGoal { goal, estimate }) = nonzero_goal {
        return Ok(fault(goal, *estimate, goal, C::ZERO));
    }
    // A consistent heuristic that is zero at goals is admissible.
    if inconsistency.is_none() {
        return Ok(None);
    }
    // For each node passed: its goal, and the number of steps to it.
    let mut ends: Vec<Option<(NodeId, u32)>> = vec![None; estimates.len() + 1];
    let mut found = None;
    steps.sweep(look, |id, next, cost| {
        let (goal, length) = next.and_then(|next| ends[next.index()]).unwrap_or((id, 0));
        ends[id.index()] = Some((goal, length + 1));
        let estimate = estimates[id.index() - 1];
        if exceeds(estimate, cost, length) {
            found = fault(&nodes[id].state, estimate, &nodes[goal].state, cost);
        }
        found.is_none()
    })?;
    Ok(found)
}

/// Whether `estimate` is above a sum of so many steps, each of which may have added some rounding.
fn exceeds<C: Cost>(estimate: C, sum: C, steps: u32) -> bool {
    let is_float = C::INFINITY.to_f64().is_infinite();
    let excess = (estimate.to_f64() - sum.to_f64()) / f64::from(1 + steps / 4);
    sum.clearly_below(if is_float { C::from_f64(sum.to_f64() + excess) } else { estimate })
}
