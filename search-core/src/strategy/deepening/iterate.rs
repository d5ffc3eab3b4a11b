//! From single descents to an outcome: raising the bound, keeping the best goal, and the proof.

use alloc::vec::Vec;
use core::mem::replace;

use super::descent::{Descent, Fence, Pause};
use super::schedule::Schedule;
use super::scouting::Scouting;
use crate::{Bound, Cost, Event, Heuristic, Observer, Outcome, OutcomeOf, Problem, Reason, Status};

/// How an iteration ended.
enum End {
    Complete,
    /// It spent its budget on a path whose highest value was this.
    OverBudget(f64),
    /// The search is over, with a goal or for this reason.
    Final(Option<Reason>),
}

impl<P, H, O, const BY_DEPTH: bool> Descent<'_, P, H, O, BY_DEPTH>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
{
    /// Searches down to the depth limit, as far as the first goal.
    pub fn once(mut self) -> OutcomeOf<P> {
        // A looping path would be cut off, and hide that there is nothing to find.
        self.cycles.check_always();
        let starts = self.starts();
        let fence = self.fence_at(self.depth_limit(), Cost::INFINITY, u64::MAX);
        let reason = match self.iterate(fence, &starts, Self::descend, |_| true) {
            End::Final(reason) => reason,
            _ => self.cuts.at_horizon.then_some(Reason::Depth),
        };
        self.conclude(reason)
    }

    /// Searches within ever wider bounds.
    pub fn deepen(self) -> OutcomeOf<P> {
        self.deepen_by(Self::descend)
    }

    /// As [`deepen`](Self::deepen), with something in the place of [`descend`](Self::descend).
    pub fn deepen_by(mut self, descend: impl Fn(&mut Self) -> Pause) -> OutcomeOf<P> {
        let starts = self.starts();
        let mut schedule = Schedule::default();
        // No goal that is yet to be found has a lower depth or f, whichever is bounded.
        let mut least_depth = 0;
        let mut least_f = starts.iter().map(|start| start.1).fold(Cost::INFINITY, Cost::lesser);
        if self.heuristic.is_admissible() {
            self.raise_lower_bound(least_f);
        }
        self.scouting = Scouting::new(least_f);
        let (mut reason, mut last_f) = (None, least_f);
        while !starts.is_empty() {
            let least = if BY_DEPTH { least_depth as f64 } else { least_f.to_f64() };
            let (depth, f, budget) = match schedule.leap(least) {
                Some((to, budget)) => (to as usize, least_f.greater(Cost::from_f64(to)), budget),
                None => (least_depth, least_f, u64::MAX),
            };
            let mut fence = self.fence_at(depth, f, budget);
            if self.wants_scouts {
                let far = f.plus(f.minus(replace(&mut last_f, f))).unwrap_or(f);
                fence.outer = fence.outer.max(with_rounding(far).key());
            }
            let before = self.monitor.meter.stats.expanded;
            let end = self
                .iterate(fence, &starts, &descend, |this| this.is_settled(least_depth, least_f));
            let work = self.monitor.meter.stats.expanded - before;
            let bound = if BY_DEPTH { depth as f64 } else { f.to_f64() };
            match end {
                End::Final(why) => return self.conclude(why),
                End::OverBudget(reach) => {
                    schedule.overshoot(reach.min(bound));
                    continue;
                }
                End::Complete => schedule.complete(bound, work),
            }
            (least_depth, least_f) = (fence.horizon.saturating_add(1), self.cuts.least_f);
            let is_over = match self.best.tip() {
                Some(goal) if BY_DEPTH => goal.depth <= fence.horizon,
                Some(goal) => !least_f.clearly_below(goal.f()),
                None if BY_DEPTH => !self.cuts.at_horizon || least_depth > self.depth_limit(),
                None => least_f == Cost::INFINITY && !self.cuts.at_infinity,
            };
            if is_over {
                reason = self.cuts.at_horizon.then_some(Reason::Depth);
                break;
            }
        }
        self.conclude(reason)
    }

    /// The initial states that are not dead ends, with their estimates.
    fn starts(&mut self) -> Vec<(P::State, P::Cost)> {
        let screened = self.problem.starts().into_iter().filter_map(|state| {
            self.monitor.screen(self.heuristic.estimate(&state)).map(|h| (state, h))
        });
        screened.collect()
    }

    fn depth_limit(&self) -> usize {
        self.monitor.limits.depth.unwrap_or(usize::MAX)
    }

    /// Announces an iteration to `depth` or to `f`, of at most `budget` expansions.
    fn fence_at(&mut self, depth: usize, f: P::Cost, budget: u64) -> Fence {
        let horizon = self.depth_limit().min(if BY_DEPTH { depth } else { usize::MAX });
        if !BY_DEPTH || horizon < usize::MAX {
            let bound = if BY_DEPTH { Bound::Depth(horizon) } else { Bound::Cost(f) };
            self.monitor.emit(|| Event::Iteration(bound));
        }
        let deadline = self.monitor.meter.stats.expanded.saturating_add(budget);
        let ceiling = Self::measure(with_rounding(f), horizon);
        Fence { ceiling, outer: ceiling, horizon, deadline, run_length: self.run_length() }
    }

    /// Runs one iteration. Each goal lowers the ceiling, until one is `good_enough`.
    fn iterate(
        &mut self,
        fence: Fence,
        starts: &[(P::State, P::Cost)],
        descend: impl Fn(&mut Self) -> Pause,
        good_enough: impl Fn(&Self) -> bool,
    ) -> End {
        self.begin(self.below_best(fence), starts);
        let (end, in_hand) = loop {
            match descend(self) {
                Pause::Goal(place, depth) => {
                    self.accept(place, depth);
                    if good_enough(self) {
                        break (End::Final(None), None);
                    }
                }
                Pause::Exhausted => break (End::Complete, None),
                Pause::Stopped(reason, place) => break (End::Final(Some(reason)), Some(place)),
                Pause::OverBudget(place) => {
                    break (End::OverBudget(self.reach(place)), Some(place));
                }
            }
        };
        self.raise_lower_bound(self.proven(in_hand));
        end
    }

    /// Keeps a goal as the best so far, and looks only for better ones from now on.
    fn accept(&mut self, place: usize, depth: usize) {
        let (stack, goal) = (&self.stack, &self.stack.nodes[place]);
        let frontier = &|| stack.frontier().map(|node| stack.view(node)).collect();
        self.monitor.emit(|| Event::Goal { node: stack.view(goal), frontier });
        self.best.save(depth, stack.lineage(goal));
        self.fence = self.below_best(self.fence);
        self.report_bounds();
    }

    /// `fence`, lowered to keep out whatever cannot better the best goal.
    fn below_best(&self, fence: Fence) -> Fence {
        let measure = self.best.tip().map(|goal| Self::measure(goal.f(), goal.depth));
        let most = measure.map_or(u64::MAX, |measure| measure.saturating_sub(1));
        Fence { ceiling: fence.ceiling.min(most), outer: fence.outer.min(most), ..fence }
    }

    /// Whether the rest of the iteration can neither better the best goal nor prove it optimal.
    fn is_settled(&self, least_depth: usize, least_f: P::Cost) -> bool {
        let Some(goal) = self.best.tip() else { return false };
        if !BY_DEPTH {
            return !least_f.clearly_below(goal.f());
        }
        // Steps not yet generated may be cheaper, so equal costs are proven only by seeing them.
        let has_dearer_step =
            self.cheapest_step.to_f64() * (goal.depth as f64) < goal.g.to_f64() * (1.0 - 1e-4);
        goal.depth <= least_depth && (has_dearer_step || !self.proven(None).clearly_below(goal.g))
    }

    /// The highest depth or f on the path to `place`.
    fn reach(&self, place: usize) -> f64 {
        let path = self.stack.ancestry(place).map(|place| self.stack.nodes[place].f().to_f64());
        if BY_DEPTH { self.fence.horizon as f64 } else { path.fold(0.0, f64::max) }
    }

    /// A cost that no solution is below.
    ///
    /// Take a cheapest solution of the fewest actions. It has no loop and no step that
    /// [`Problem::successors_after`] leaves out, so the iteration has followed it to a node that
    /// was cut off, that still waits or that is a goal.
    fn proven(&self, in_hand: Option<usize>) -> P::Cost {
        let stacks = self.parked.iter().chain([&self.stack]);
        let waiting = stacks
            .flat_map(|stack| stack.frontier())
            .chain(in_hand.map(|place| &self.stack.nodes[place]));
        let least = (waiting.map(|node| self.floor(node)))
            .chain(self.best.tip().map(|goal| goal.g))
            .chain(self.heuristic.is_admissible().then_some(self.cuts.least_f))
            .fold(self.cuts.least_floor, Cost::lesser);
        self.lower_bound.greater(least)
    }

    fn raise_lower_bound(&mut self, proven: P::Cost) {
        if self.lower_bound < proven && proven < Cost::INFINITY {
            self.lower_bound = proven;
            self.report_bounds();
        }
    }

    fn report_bounds(&mut self) {
        let best = self.best.tip().map(|goal| goal.g);
        self.monitor.observer.bounds(Some(self.lower_bound), best);
    }

    fn conclude(mut self, reason: Option<Reason>) -> OutcomeOf<P> {
        self.stack.clear();
        *self.home = self.stack;
        let (status, partial) = match self.best.into_path() {
            Some(path) => (Status::Solved(path), None),
            None => {
                (reason.map_or(Status::NoSolution, Status::Stopped), self.nearest.trail.into_path())
            }
        };
        let lower_bound = Some(self.lower_bound).filter(|_| !matches!(status, Status::NoSolution));
        Outcome { status, lower_bound, partial, stats: self.monitor.meter.stats }
    }
}

/// `f`, raised to cover the same steps summed in another order, which deserve no iteration each.
fn with_rounding<C: Cost>(f: C) -> C {
    let raised = C::from_f64(f.to_f64() * (1.0 + 32.0 * f64::EPSILON));
    if f.clearly_below(raised) { f } else { f.greater(raised) }
}
