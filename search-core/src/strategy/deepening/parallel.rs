//! IDA* on several threads.
//!
//! The calling thread runs the search as ever, but hands each long stretch of an iteration to a
//! [`Crew`]. At anything but routine work, such as a goal or a limit, the crew hands its stacks
//! back, and the calling thread meets the same thing itself.

use core::{mem::replace, num::NonZero, time::Duration};
use std::thread;

use super::crew::{Crew, STINT};
use super::descent::{Descent, Pause};
use super::{COST, IdaStar, Stack};
use crate::{Error, Heuristic, Observer, OutcomeOf, Problem, Search, Stats};

/// How often the calling thread looks at the limits while a crew works.
const WATCH: Duration = Duration::from_millis(2);

impl<P, H, O> Search<P, H, O>
where
    P: Problem<State: Send, Action: Send> + Sync,
    H: Heuristic<P::State, P::Action, P::Cost> + Sync,
    O: Observer<P::State, P::Action, P::Cost>,
{
    /// Runs [`IdaStar`] with several threads on the one problem. Needs the feature `threads`.
    ///
    /// It finds the same cost, though not always the same path. The limits hold for all threads
    /// together, and the statistics are their sums. A search keeps to the calling thread if it is
    /// small, or if the order of its work matters: with an observer of events, a partial path, or a
    /// heuristic not known to be admissible.
    ///
    /// ```
    /// use search_core::{IdaStar, Search, from_fn};
    ///
    /// let problem = from_fn([1], |&n: &u32| [(n + 1, 1), (2 * n, 1)], |&n| n == 1000);
    /// let threads = std::thread::available_parallelism()?;
    /// let outcome = Search::new(problem).run_parallel(IdaStar::new(), threads)?;
    /// assert_eq!(outcome.cost(), Some(14));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run_parallel(
        self,
        mut strategy: IdaStar<P::State, P::Action, P::Cost>,
        threads: NonZero<usize>,
    ) -> Result<OutcomeOf<P>, Error> {
        let is_ordered = self.monitor.observer.wants_events()
            || self.wants_partial
            || !self.heuristic.is_admissible();
        if threads.get() == 1 || is_ordered {
            return self.run(strategy);
        }
        self.conduct(|search| {
            Descent::<_, _, _, COST>::new(search, &mut strategy.stack, &mut strategy.cycles)
                .scouting(strategy.scouting)
                .deepen_by(|descent| descent.lead(threads.get()))
        })
    }
}

impl<P, H, O> Descent<'_, P, H, O, COST>
where
    P: Problem<State: Send, Action: Send> + Sync,
    H: Heuristic<P::State, P::Action, P::Cost> + Sync,
    O: Observer<P::State, P::Action, P::Cost>,
{
    /// As [`descend`](Self::descend), with help.
    fn lead(&mut self, threads: usize) -> Pause {
        let deadline = self.fence.deadline;
        loop {
            self.fence.deadline = deadline.min(self.monitor.meter.stats.expanded + STINT);
            let pause = self.descend();
            self.fence.deadline = deadline;
            match pause {
                Pause::OverBudget(place) if self.monitor.meter.stats.expanded < deadline => {
                    self.stack.put_back(place);
                    self.delegate(threads);
                }
                Pause::Exhausted if !self.parked.is_empty() => {}
                pause => return pause,
            }
            if let Some(stack) = self.parked.pop() {
                self.adopt(stack);
            }
        }
    }

    /// Lets a crew work on all the stacks. What it leaves is parked, the most urgent last.
    fn delegate(&mut self, threads: usize) {
        self.parked.push(replace(&mut self.stack, Stack::new()));
        let before = self.monitor.meter.stats;
        let allowance = self.monitor.meter.allowance().min(self.fence.deadline - before.expanded);
        let stacks = core::mem::take(&mut self.parked);
        let crew = Crew::<P>::new(
            stacks,
            (self.cuts, self.scouting),
            allowance,
            threads,
            &self.monitor.limits,
        );
        let (problem, heuristic, fence) = (self.problem, self.heuristic, self.fence);
        let count = |stats: &mut Stats, done: Stats| {
            stats.expanded = before.expanded + done.expanded;
            stats.generated = before.generated + done.generated;
            stats.peak_frontier = before.peak_frontier.max(done.peak_frontier);
            stats.peak_nodes = before.peak_nodes.max(done.peak_nodes);
        };
        thread::scope(|scope| {
            let work = || crew.work(problem, heuristic, fence);
            let _dismissal = crew.dismissal();
            for _ in 0..threads {
                scope.spawn(work);
            }
            while let Some(done) = crew.watch(WATCH) {
                count(&mut self.monitor.meter.stats, done);
                if self.monitor.look(0).is_some() {
                    break;
                }
            }
        });
        let shift = crew.finish();
        count(&mut self.monitor.meter.stats, shift.stats);
        (self.parked, self.cuts, self.scouting) = (shift.stacks, shift.cuts, shift.scouting);
        self.monitor.meter.look_soon();
        if let Some(error) = shift.error {
            self.monitor.fail(error);
        }
    }
}
