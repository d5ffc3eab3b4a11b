//! Checking a heuristic against the problem that it is for.

mod report;
mod survey;

use alloc::vec::Vec;
use core::ops::ControlFlow;

pub use report::{Audit, Counterexample, Verdict};

use self::survey::{Findings, Recorder, Survey};
use crate::{Cost, Error, Event, Heuristic, Observer, Problem, Search, Searcher, Status, from_fn};

impl<P, H, O> Search<P, H, O>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
{
    /// Checks the heuristic on every state that can be reached, beyond goals and dead ends too.
    ///
    /// The limits bound the exploration, which is breadth-first. If it meets one, the part explored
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
        let Self { problem, heuristic, mut monitor, .. } = self;
        let survey = Survey::new(&problem, &heuristic);
        let recorder =
            Recorder { survey: &survey, observer: &mut monitor.observer, expanding: None };
        let mut searcher = Searcher::breadth_first();
        let explored =
            Search::new(&survey).limits(monitor.limits).observer(recorder).run(&mut searcher)?;
        let findings = survey.findings.into_inner();
        findings.numbers.result()?;

        // A consistent heuristic that is zero at goals is admissible.
        let is_suspect = findings.inconsistency.is_some() || findings.nonzero_goal.is_some();
        let found = if is_suspect { find_overestimate(&findings)? } else { None };
        let overestimate = found.map(|(number, goal, cost)| {
            let [state, goal] = [number, goal].map(|number| {
                let node = searcher.nodes().iter().nth(number as usize);
                node.expect("every number is a node's").1.state.clone()
            });
            let estimate = findings.estimates[number as usize];
            Counterexample::Overestimate { state, estimate, goal, cost }
        });
        let stopped =
            if let Status::Stopped(reason) = explored.status { Some(reason) } else { None };
        let verdict = |counterexample| match (counterexample, stopped) {
            (Some(counterexample), _) => Verdict::Fails(counterexample),
            (None, Some(reason)) => Verdict::Unknown(reason),
            (None, None) => Verdict::Holds,
        };
        Ok(Audit {
            admissible: verdict(overestimate),
            consistent: verdict(findings.inconsistency),
            zero_at_goals: verdict(findings.nonzero_goal),
            update_agrees: verdict(findings.wrong_update),
            states: findings.estimates.len(),
            stopped,
            stats: explored.stats,
        })
    }
}

/// Searches backwards from the goals, over the steps seen, for the nearest state whose estimate is
/// too high. Gives that state, its goal and the cost between them.
fn find_overestimate<S, C: Cost>(
    findings: &Findings<S, C>,
) -> Result<Option<(u32, u32, C)>, Error> {
    let Findings { estimates, goals, steps, costs, .. } = findings;
    let mut steps: Vec<_> = steps.iter().zip(costs).map(|(&step, &cost)| (step, cost)).collect();
    steps.sort_unstable_by_key(|&(step, _)| step);
    let predecessors = |&state: &u32| {
        let first = steps.partition_point(|&((to, _), _)| to < state);
        let into_state = steps[first..].iter().take_while(move |&&((to, _), _)| to == state);
        into_state.map(|&((_, from), cost)| (from, cost))
    };
    // For each node taken: its goal, and the number of steps to it.
    let mut ends = alloc::vec![(0, 0); estimates.len() + 1];
    let mut found = None;
    let _ = Search::new(from_fn(goals.clone(), predecessors, |_| false))
        .on_event(|event| {
            if let Event::Taken(node) = event {
                let (goal, length) = node.parent.map_or((*node.state, 0), |id| ends[id as usize]);
                ends[node.id as usize] = (goal, length + 1);
                if exceeds(estimates[*node.state as usize], node.g, length) {
                    found = Some((*node.state, goal, node.g));
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        })
        .run(Searcher::uniform_cost())?;
    Ok(found)
}

/// Whether `estimate` is above a sum of so many steps, each of which may have added some rounding.
fn exceeds<C: Cost>(estimate: C, sum: C, steps: u32) -> bool {
    let is_float = C::INFINITY.to_f64().is_infinite();
    let excess = (estimate.to_f64() - sum.to_f64()) / f64::from(1 + steps / 4);
    sum.clearly_below(if is_float { C::from_f64(sum.to_f64() + excess) } else { estimate })
}
