//! The cheapest paths without loops, in order: Yen's method (1971) with Lawler's partition (1972).
//!
//! The paths not yet given are divided into subsets, so that none is found twice. A subset waits
//! with a lower bound, and is searched only when that bound is the lowest. A long search is put off
//! with a higher bound, so a subset without paths cannot hold up the others. Whenever the searches
//! have done enough work to pay for it, a search backwards sharpens their heuristic.

mod costs_to_go;
mod known;
mod queue;
mod spur;

use self::costs_to_go::CostsToGo;
use self::known::Known;
use self::queue::{Candidate, Progress, Queue};
use self::spur::{SpurProblem, Subset};
use super::Halt;
use crate::problem::{Cost, Error, Heuristic, HeuristicFor, Problem, Zero};
use crate::run::{Context, Limits, ObserverFor, PathOf, Reason, Search, Stats};
use crate::strategy::{Searcher, Step};

/// Every solution without loops, cheapest first, made by [`Search::cheapest_paths`].
///
/// Two solutions differ in their start or in some action. One may pass through a goal on its way to
/// another.
#[must_use]
pub struct CheapestPaths<P: Problem, H = Zero, O = ()> {
    search: Search<P, H, O>,
    /// For all the searches together. The budget has what is left of them.
    limits: Limits,
    yen: Yen<P>,
    has_ended: bool,
}

struct Yen<P: Problem> {
    known: Known<P>,
    queue: Queue<P::State, P::Cost>,
    /// The subset and cost of the path last given. It is divided only if another is asked for.
    last: Option<(Subset, P::Cost)>,
    searcher: Searcher<P::State, P::Action, P::Cost>,
    /// The most expansions that a search has needed to succeed.
    longest_search: u64,
    /// The expansions done when costs to go were last learned, or by the first search.
    learned_at: u64,
    /// A cost that no path is below which was dropped because it overflowed.
    overflow: Option<P::Cost>,
}

impl<P: Problem, H: HeuristicFor<P>, O: ObserverFor<P>> Search<P, H, O> {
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
        let mut queue = Queue::new(self.problem.state_heap_bytes());
        queue.push(Subset::default(), Cost::ZERO, Progress::Bounded(0));
        let yen = Yen {
            known: Known::new(&self.problem, self.state.budget.room()),
            queue,
            last: None,
            searcher: Searcher::astar(),
            longest_search: 0,
            learned_at: 0,
            overflow: None,
        };
        CheapestPaths {
            limits: self.state.budget.limits.clone(),
            search: self,
            yen,
            has_ended: false,
        }
    }
}

impl<P: Problem, H, O> CheapestPaths<P, H, O> {
    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.search.state.budget.stats()
    }
}

impl<P: Problem, H: HeuristicFor<P>, O: ObserverFor<P>> Iterator for CheapestPaths<P, H, O> {
    type Item = Result<PathOf<P>, Halt>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        self.search.state.budget.resume_within(&self.limits);
        let path = self.yen.next_path(&mut self.search.context());
        self.search.state.budget.pause();
        let item = self.search.result().map_err(Halt::from).and(path).transpose();
        self.has_ended = !matches!(item, Some(Ok(_)));
        item
    }
}

impl<P: Problem> Yen<P> {
    fn next_path(
        &mut self,
        cx: &mut Context<P, impl HeuristicFor<P>, impl ObserverFor<P>>,
    ) -> Result<Option<PathOf<P>>, Halt> {
        if let Some((subset, cost)) = self.last.take() {
            for subset in self.known.divide(subset) {
                if let Some(rest) = first_step_bound(&self.known.spur_problem(cx, &subset)) {
                    let bound = self.known.shared_cost(&subset).saturating_plus(rest).greater(cost);
                    self.queue.push(subset, bound, Progress::Bounded(0));
                }
            }
        }
        while let Some(Candidate { subset, cost, progress }) = self.queue.pop()
            && self.overflow.is_none_or(|least| cost <= least)
            && !cx.has_failed()
        {
            match progress {
                Progress::Bounded(expanded) => {
                    self.learn_if_due(cx)?;
                    let held = self.known.bytes(cx.problem()) + self.queue.bytes;
                    cx.beside(held, |cx| self.search(cx, subset, cost, expanded))?;
                }
                Progress::CutOff => return Err(Reason::Depth.into()),
                Progress::Solved(states) => {
                    let path = self.known.add(cx, &subset, states).ok_or(Error::STEP_IS_GONE)?;
                    self.last = Some((subset, cost));
                    return Ok(Some(path));
                }
            }
        }
        self.overflow.map_or(Ok(None), |_| Err(Error::Overflow.into()))
    }

    /// Learns the costs to go in a region as large as all the work so far, each time that work has
    /// doubled.
    fn learn_if_due(
        &mut self,
        cx: &mut Context<P, impl HeuristicFor<P>, impl ObserverFor<P>>,
    ) -> Result<(), Reason> {
        let Self { known, queue, searcher, .. } = self;
        let (problem, Stats { expanded, generated, .. }) = (cx.problem(), cx.budget().stats);
        if self.learned_at == 0 {
            self.learned_at = expanded;
        }
        // Learning must not use up the memory that the searches could have done with.
        let bytes = || {
            let per_node = searcher.bytes(problem) / searcher.nodes().len().max(1);
            (4 * per_node)
                .saturating_mul(generated as usize)
                .saturating_add(known.bytes(problem) + queue.bytes)
        };
        if expanded > 2 * self.learned_at
            && known.learned.as_ref().is_none_or(|costs| !costs.is_complete)
            && cx.budget().limits.memory.is_none_or(|most| bytes() <= most)
        {
            known.learned = CostsToGo::new(cx, expanded)?;
            self.learned_at = cx.expanded();
        }
        Ok(())
    }

    /// Searches `subset`, whose last search was put off after so many expansions, and queues it again
    /// unless it holds no path.
    #[inline(never)]
    fn search(
        &mut self,
        cx: &mut Context<P, impl HeuristicFor<P>, impl ObserverFor<P>>,
        subset: Subset,
        bound: P::Cost,
        expanded: u64,
    ) -> Result<(), Halt> {
        let Self { known, queue, searcher, overflow, .. } = self;
        let shared_cost = known.shared_cost(&subset);
        // Doubling keeps the work that is repeated in proportion.
        let (before, most) = (cx.expanded(), 2 * expanded.max(self.longest_search) + 1);
        let rival = queue.least_cost();
        let cost_of = |rest| shared_cost.saturating_plus(rest);

        let problem = known.spur_problem(cx, &subset);
        let mut inner = cx.with(&problem, &problem);
        inner.depth_limit = inner.depth_limit.map(|it| it - subset.shared.saturating_sub(1));
        searcher.begin(&mut inner);
        let end = loop {
            let step = searcher.step(&mut inner);
            let Step::Expanded(id) = step else { break step };
            let node = &searcher.nodes()[id];
            let is_outdone = |rival| cost_of(node.g.saturating_plus(node.h)) > rival;
            if inner.expanded() - before >= most && rival.is_some_and(is_outdone) {
                break step;
            }
        };
        searcher.report_overflows(&mut inner);

        let expanded = cx.expanded() - before;
        let least = match (end, searcher.lower_bound(true)) {
            (Step::Stopped(reason), _) if reason != Reason::Depth => return Err(reason.into()),
            (Step::Exhausted, _) => None,
            (_, least) => least,
        };
        // A subset that is queued again will meet its overflows again.
        let cost = least.and_then(|least| shared_cost.plus(least));
        let lost = least.filter(|_| cost.is_none()).into_iter();
        let lost =
            lost.chain(cx.least_overflow().filter(|&it| least.is_none_or(|least| it < least)));
        *overflow = lost.map(cost_of).chain(*overflow).reduce(Cost::lesser);
        let Some((least, cost)) = least.zip(cost) else { return Ok(()) };
        let progress = match end {
            Step::Goal(id) if !cx.rounding().is_below(least, searcher.nodes()[id].g) => {
                cx.check_at_goal(&searcher.nodes()[id].state)?;
                self.longest_search = self.longest_search.max(expanded);
                Progress::Solved(searcher.nodes().path(id.handle()).states)
            }
            Step::Expanded(_) => Progress::Bounded(expanded),
            _ => Progress::CutOff,
        };
        queue.push(subset, cost.greater(bound), progress);
        Ok(())
    }
}

/// A cost that no path of `problem` is below, from its first step. `None` if it has no first step.
/// An invalid number gives no bound, and is left for the search to report.
fn first_step_bound<P: Problem>(problem: &SpurProblem<P, impl HeuristicFor<P>>) -> Option<P::Cost> {
    let Some(spur) = problem.spur.filter(|spur| !problem.is_goal(spur)) else {
        return Some(Cost::ZERO);
    };
    let (spur_h, mut least) = (problem.estimate(spur), None);
    problem.successors(spur, |action, state, cost| {
        let h = problem.update(spur, spur_h, &action, &state);
        if h != Cost::INFINITY {
            let is_valid = cost >= Cost::ZERO && h >= Cost::ZERO;
            let f = if is_valid { cost.saturating_plus(h) } else { Cost::ZERO };
            least = Some(least.map_or(f, |least| f.lesser(least)));
        }
    });
    least
}
