//! Threads that share a stretch of one iteration.
//!
//! Each member runs the depth-first loop on a stack of its own, in stints. Between two it reports,
//! draws on the allowance of expansions, and splits its stack if another member is idle.

use alloc::vec::Vec;
use core::{mem::replace, time::Duration};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::descent::{Cuts, Descent, Fence, Pause, StackOf};
use super::scouting::Scouting;
use super::{COST, Cycles, Stack};
use crate::{Borrowed, Cancel, Cost, Error, Heuristic, Limits, Observer, Problem, Search, Stats};

/// The expansions in a stint.
pub(super) const STINT: u64 = 4096;

pub(super) struct Crew<P: Problem> {
    shift: Mutex<Shift<P>>,
    /// Signals a new stack, and the end.
    work: Condvar,
    end: Condvar,
    halt: Cancel,
    /// The limits of each member.
    limits: Limits,
}

/// The work that is left, and what came of the rest.
pub(super) struct Shift<P: Problem> {
    /// The stacks that nobody holds. One that has a goal next is the last.
    pub stacks: Vec<StackOf<P>>,
    pub cuts: Cuts<P::Cost>,
    pub scouting: Scouting<P::Cost>,
    pub stats: Stats,
    pub error: Option<Error>,
    /// The expansions that nobody has drawn.
    allowance: u64,
    idle: usize,
    busy: usize,
}

/// Ends the shift when it is dropped, as it is by a panic.
pub(super) struct Dismissal<'a, P: Problem>(&'a Crew<P>);

impl<P: Problem> Drop for Dismissal<'_, P> {
    fn drop(&mut self) {
        let _shift = self.0.lock();
        self.0.halt.cancel();
        self.0.work.notify_all();
        self.0.end.notify_all();
    }
}

impl<P: Problem> Crew<P> {
    pub fn new(
        stacks: Vec<StackOf<P>>,
        (cuts, scouting): (Cuts<P::Cost>, Scouting<P::Cost>),
        allowance: u64,
        members: usize,
        whole: &Limits,
    ) -> Self {
        let (halt, stats) = (Cancel::default(), Stats::default());
        let memory = whole.memory.map(|bytes| bytes / members);
        let limits = Limits { memory, time: whole.time, ..Limits::default() }.cancel(halt.clone());
        let shift =
            Shift { stacks, cuts, scouting, stats, error: None, allowance, idle: 0, busy: 0 };
        Self { shift: shift.into(), work: Condvar::new(), end: Condvar::new(), halt, limits }
    }

    pub fn dismissal(&self) -> Dismissal<'_, P> {
        Dismissal(self)
    }

    /// Waits for `time`, and gives the work done so far unless the shift is over.
    pub fn watch(&self, time: Duration) -> Option<Stats> {
        let waited = self.end.wait_timeout_while(self.lock(), time, |_| !self.halt.is_cancelled());
        let (shift, _) = waited.unwrap_or_else(PoisonError::into_inner);
        (!self.halt.is_cancelled()).then_some(shift.stats)
    }

    pub fn finish(self) -> Shift<P> {
        self.shift.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// The whole shift of one member. When one leaves, all do.
    pub fn work<H>(&self, problem: &P, heuristic: &H, fence: Fence)
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
    {
        let mut search = Search::new(problem).heuristic(Borrowed(heuristic));
        search.monitor.meter.resume(&self.limits);
        let (mut search, mut home) = (search.limits(self.limits.clone()), Stack::new());
        let cycles = &mut Cycles::default();
        let mut descent = Descent::<_, _, _, COST>::new(&mut search, &mut home, cycles);
        (descent.fence, descent.scouting) = (fence, self.lock().scouting);
        let dismissal = self.dismissal();
        let mut last = Pause::Exhausted;
        while matches!(last, Pause::Exhausted)
            && let Some(stack) = self.next_stack()
        {
            descent.adopt(stack);
            last = self.work_through(&mut descent);
        }
        drop(dismissal);
        let (mut shift, stats) = (self.lock(), descent.monitor.meter.stats);
        if descent.stack.pending > 0 {
            let place = if matches!(last, Pause::Goal(..)) { shift.stacks.len() } else { 0 };
            shift.stacks.insert(place, replace(&mut descent.stack, Stack::new()));
        }
        shift.cuts = shift.cuts.merge(descent.cuts);
        shift.scouting = descent.scouting;
        shift.error = shift.error.or(descent.monitor.error);
        shift.stats.peak_frontier += stats.peak_frontier;
        shift.stats.peak_nodes += stats.peak_nodes;
    }

    /// Waits for a stack, while any member may yet give one.
    fn next_stack(&self) -> Option<StackOf<P>> {
        let mut shift = self.lock();
        shift.idle += 1;
        let must_wait = |shift: &mut Shift<P>| {
            shift.stacks.is_empty() && shift.busy > 0 && !self.halt.is_cancelled()
        };
        shift = self.work.wait_while(shift, must_wait).unwrap_or_else(PoisonError::into_inner);
        shift.idle -= 1;
        let stack = shift.stacks.pop_if(|_| !self.halt.is_cancelled())?;
        shift.busy += 1;
        Some(stack)
    }

    /// Runs stints until the stack is empty or the shift must end. No node is left in hand.
    fn work_through<H>(&self, descent: &mut Descent<&P, H, (), COST>) -> Pause
    where
        H: Heuristic<P::State, P::Action, P::Cost>,
    {
        let mut shift = self.lock();
        loop {
            if shift.idle > shift.stacks.len()
                && let Some(stack) = descent.stack.split()
            {
                shift.stacks.push(stack);
                self.work.notify_one();
            }
            let (stint, before) = (shift.allowance.min(STINT), descent.monitor.meter.stats);
            shift.allowance -= stint;
            drop(shift);
            descent.fence.deadline = before.expanded + stint;
            let pause = descent.descend();
            if let Pause::Goal(place, _) | Pause::OverBudget(place) | Pause::Stopped(_, place) =
                pause
            {
                descent.stack.put_back(place);
            }
            let after = descent.monitor.meter.stats;
            shift = self.lock();
            shift.allowance += descent.fence.deadline - after.expanded;
            shift.stats.expanded += after.expanded - before.expanded;
            shift.stats.generated += after.generated - before.generated;
            if stint == 0 || !matches!(pause, Pause::OverBudget(_)) {
                shift.busy -= 1;
                return pause;
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, Shift<P>> {
        self.shift.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<C: Cost> Cuts<C> {
    fn merge(self, other: Self) -> Self {
        Self {
            least_f: self.least_f.lesser(other.least_f),
            least_floor: self.least_floor.lesser(other.least_floor),
            at_infinity: self.at_infinity || other.at_infinity,
            at_horizon: self.at_horizon || other.at_horizon,
        }
    }
}

impl<P, H, O> Descent<'_, P, H, O, COST>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
{
    /// Goes on with a stack from elsewhere, in place of its own empty one.
    pub(super) fn adopt(&mut self, stack: StackOf<P>) {
        self.stack = stack;
        for node in &mut self.stack.nodes {
            self.last_id += 1;
            node.id = self.last_id;
        }
        // The check for cycles must learn the new path.
        if let Some((place, _)) = self.stack.take() {
            match self.cycles.find_loop(&self.stack, place) {
                Some(repeat) => self.prune(place, repeat),
                None => self.stack.put_back(place),
            }
        }
    }
}
