//! The cheapest paths without loops, in order: Yen's method with Lawler's partition.
//!
//! The paths not yet given are divided into branches, so that none is found twice. A branch waits
//! with a lower bound, and is searched only when that bound is the lowest. A search that drags on
//! is put off with a higher bound, so a branch without paths cannot hold up the others.
//! Whenever the searches have done enough work to pay for it, a survey sharpens their heuristic.

mod branch;
mod known;
mod queue;
mod survey;

use core::convert::identity;

use self::branch::{Branch, Detour};
use self::known::Known;
use self::queue::{Candidate, Progress, Queue};
use self::survey::Survey;
use super::{Halt, optimal_searcher};
use crate::heuristic::check_at_goal;
use crate::monitor::Monitor;
use crate::searcher::rank;
use crate::{
    Borrowed, Cost, Error, Heuristic, Limits, Observer, PathOf, Problem, Reason, Search, Searcher,
    Stats, Step, Zero,
};

/// Every solution without loops, cheapest first, made by [`Search::cheapest_paths`].
///
/// Two solutions differ in their start or in some action. One may pass through a goal on its way to
/// another.
#[must_use]
pub struct CheapestPaths<P: Problem, H = Zero, O = ()> {
    known: Known<P, H>,
    queue: Queue<P::State, P::Cost>,
    /// The branch and cost of the path last given. It is divided only if another is asked for.
    last: Option<(Branch, P::Cost)>,
    searcher: Searcher<P::State, P::Action, P::Cost>,
    /// The most expansions that a search has needed to succeed.
    longest_search: u64,
    /// The expansions done by the end of the last survey, or of the first search.
    surveyed: u64,
    monitor: Monitor<O>,
    /// For all the searches together. The monitor has what is left of them.
    limits: Limits,
    has_ended: bool,
}

impl<P, H, O> Search<P, H, O>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
{
    /// The solutions without loops in order of cost, each found when it is asked for. This runs many
    /// A* searches, which follow the heuristic only if it is [admissible](crate::Admissible), and
    /// learn a better one as they go.
    ///
    /// The limits apply to all of them together. If one is reached, the last item says so. An
    /// observer sees each search in turn, with g counted from the state at which it begins.
    ///
    /// ```
    /// use search_core::{Search, from_fn};
    ///
    /// let steps = |&n: &u32| [(n + 1, 2), (n + 2, 3)];
    /// let paths = Search::new(from_fn([0], steps, |&n| n == 4)).cheapest_paths();
    /// let costs: Result<Vec<_>, _> = paths.take(5).map(|path| path.map(|it| it.cost)).collect();
    /// assert_eq!(costs, Ok(vec![6, 7, 7, 7, 8]));
    /// ```
    pub fn cheapest_paths(self) -> CheapestPaths<P, H, O> {
        let Self { problem, heuristic, monitor, .. } = self;
        let mut queue = Queue::new(problem.state_heap_bytes());
        queue.push(Branch::default(), Cost::ZERO, Progress::Bounded(0));
        CheapestPaths {
            searcher: Searcher::astar(),
            known: Known::new(problem, heuristic),
            queue,
            last: None,
            longest_search: 0,
            surveyed: 0,
            limits: monitor.limits.clone(),
            monitor,
            has_ended: false,
        }
    }
}

impl<P, H, O> CheapestPaths<P, H, O>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
{
    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.monitor.meter.stats
    }

    fn next_path(&mut self) -> Result<Option<PathOf<P>>, Halt> {
        if let Some((branch, cost)) = self.last.take() {
            for branch in self.known.divide(branch) {
                if let Some(rest) = first_step_bound(&self.known.detour(&branch), &mut self.monitor)
                {
                    let bound = self.known.shared_cost(&branch).plus(rest);
                    let bound = bound.unwrap_or(Cost::INFINITY).greater(cost);
                    self.queue.push(branch, bound, Progress::Bounded(0));
                }
            }
            self.monitor.result()?;
        }
        while let Some(Candidate { branch, cost, progress }) = self.queue.pop() {
            match progress {
                Progress::Bounded(expanded) => {
                    self.survey_if_due()?;
                    self.search(branch, cost, expanded)?;
                }
                Progress::CutOff => return Err(Halt::Stopped(Reason::Depth)),
                Progress::Solved(states) => {
                    let path = self.known.add(&branch, states);
                    self.last = Some((branch, cost));
                    return Ok(Some(path));
                }
            }
        }
        Ok(None)
    }

    /// Surveys a region as large as all the work so far, each time that work has doubled.
    fn survey_if_due(&mut self) -> Result<(), Halt> {
        let Self { known, queue, searcher, monitor, limits, .. } = self;
        let expanded = monitor.meter.stats.expanded;
        if self.surveyed == 0 {
            self.surveyed = expanded;
        }
        // A survey must not use up the memory that the searches could have done with.
        if expanded <= 2 * self.surveyed
            || known.survey.as_ref().is_some_and(|survey| survey.is_complete)
            || limits.memory.is_some_and(|most| {
                let per_node = searcher.bytes(&known.problem) / searcher.nodes().len().max(1);
                let nodes = monitor.meter.stats.generated as usize;
                known.bytes() + queue.bytes + 4 * per_node * nodes > most
            })
        {
            return Ok(());
        }
        let mut surveyor = optimal_searcher(known.heuristic.is_admissible());
        surveyor.id_offset = searcher.id_offset + searcher.nodes().len() as u64;
        searcher.id_offset += 1 << u32::BITS;
        (monitor.limits.depth, monitor.limits.memory) = (limits.depth, limits.memory);
        let survey = Survey::new(surveyor, expanded, &known.problem, &known.heuristic, monitor);
        monitor.result()?;
        known.survey = survey.map_err(Halt::Stopped)?;
        self.surveyed = monitor.meter.stats.expanded;
        Ok(())
    }

    /// Searches `branch`, and queues it again unless it holds no path.
    fn search(&mut self, branch: Branch, bound: P::Cost, expanded: u64) -> Result<(), Halt> {
        let Self { known, queue, searcher, monitor, limits, .. } = self;
        let (shared_cost, shared_actions) =
            (known.shared_cost(&branch), branch.shared.saturating_sub(1));
        monitor.limits.depth = limits.depth.map(|most| most - shared_actions);
        monitor.limits.memory =
            limits.memory.map(|most| most.saturating_sub(known.bytes() + queue.bytes));
        // Doubling keeps the work that is repeated in proportion.
        let patience = 2 * expanded.max(self.longest_search) + 1;
        let rival = queue.least_cost().map(|cost| cost.minus(shared_cost));
        let before = monitor.meter.stats.expanded;

        let detour = known.detour(&branch);
        searcher.id_offset += searcher.nodes().len() as u64;
        let end = monitor.subsearch(&detour, Borrowed(&detour), identity, |search| {
            searcher.begin(search);
            loop {
                match searcher.step(search) {
                    Step::Expanded(id)
                        if search.monitor.meter.stats.expanded - before < patience
                            || rival
                                .is_none_or(|rival| rank(&searcher.nodes()[id], true) <= rival) => {
                    }
                    end => return end,
                }
            }
        });
        monitor.result()?;

        let expanded = monitor.meter.stats.expanded - before;
        let least = match (end, searcher.lower_bound(true)) {
            (Step::Stopped(reason), _) if reason != Reason::Depth => {
                return Err(Halt::Stopped(reason));
            }
            (Step::Exhausted, _) | (_, None) => return Ok(()),
            (_, Some(least)) => least,
        };
        let progress = match end {
            Step::Goal(id) if !least.clearly_below(searcher.nodes()[id].g) => {
                check_at_goal(&known.heuristic, &searcher.nodes()[id].state)?;
                self.longest_search = self.longest_search.max(expanded);
                Progress::Solved(searcher.nodes().path(id).states)
            }
            Step::Expanded(_) => Progress::Bounded(expanded),
            _ => Progress::CutOff,
        };
        let cost = shared_cost.plus(least).ok_or(Error::Overflow)?;
        queue.push(branch, cost.greater(bound), progress);
        Ok(())
    }
}

/// A cost that no path of `detour` is below, from its first step. `None` if it has no first step.
fn first_step_bound<P, H, O>(detour: &Detour<'_, P, H>, monitor: &mut Monitor<O>) -> Option<P::Cost>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
{
    let Some(fork) = detour.fork.filter(|fork| !detour.is_goal(fork)) else {
        return Some(Cost::ZERO);
    };
    let (fork_estimate, mut least) = (detour.estimate(fork), None);
    detour.successors(fork, |action, state, cost| {
        if let Some(g) = monitor.extend(Cost::ZERO, cost)
            && let Some(h) = monitor.screen(detour.update(fork, fork_estimate, &action, &state))
        {
            let f = g.plus(h).unwrap_or(Cost::INFINITY);
            least = Some(least.map_or(f, |least| f.lesser(least)));
        }
    });
    least
}

impl<P, H, O> Iterator for CheapestPaths<P, H, O>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
{
    type Item = Result<PathOf<P>, Halt>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        self.monitor.limits = self.limits.remaining(&self.stats());
        self.monitor.meter.resume(&self.monitor.limits);
        let item = self.next_path().transpose();
        self.monitor.meter.pause();
        self.has_ended = !matches!(item, Some(Ok(_)));
        item
    }
}
