//! The bounded depth-first loop.

use alloc::vec::Vec;

use super::Cycles;
use super::cycles::PATROL;
use super::scouting::Scouting;
use super::stack::{Node, Stack};
use crate::monitor::Monitor;
use crate::strategy::trail::{Nearest, Trail};
use crate::{Cost, Event, Heuristic, Observer, Problem, Reason, Search};

pub(super) type NodeOf<P> =
    Node<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;
pub(super) type StackOf<P> =
    Stack<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// Why the loop returned. It can go on after a goal.
pub(super) enum Pause {
    /// The node at this place and depth is a goal.
    Goal(usize, usize),
    /// Nothing is left within the bound.
    Exhausted,
    /// The iteration spent its budget before the node at this place.
    OverBudget(usize),
    /// A limit forbids expanding the node at this place.
    Stopped(Reason, usize),
}

/// The bounds of one iteration.
#[derive(Clone, Copy, Default)]
pub(super) struct Fence {
    /// The highest [`Descent::measure`] of a node that is kept.
    pub ceiling: u64,
    /// The same for the child of a scout. Never below `ceiling`.
    pub outer: u64,
    /// The depth at which nodes are tested for a goal, but not expanded.
    pub horizon: usize,
    /// The count of expansions at which to give up.
    pub deadline: u64,
    /// A run of expansions ends once it has generated so many nodes.
    pub run_length: u64,
}

/// What an iteration has left unexplored.
#[derive(Clone, Copy)]
pub(super) struct Cuts<C> {
    /// The least f above the ceiling.
    pub least_f: C,
    /// The least [`Descent::floor`] of the nodes that `least_f` does not vouch for.
    pub least_floor: C,
    /// Whether such an f was the largest that its type holds, which `least_f` cannot show.
    pub at_infinity: bool,
    pub at_horizon: bool,
}

impl<C: Cost> Cuts<C> {
    pub const NONE: Self = Self {
        least_f: C::INFINITY,
        least_floor: C::INFINITY,
        at_infinity: false,
        at_horizon: false,
    };
}

/// One search by a strategy, whose bound is on depth if `BY_DEPTH`, and otherwise on f.
pub(super) struct Descent<'a, P: Problem, H, O, const BY_DEPTH: bool> {
    pub problem: &'a P,
    pub heuristic: &'a H,
    pub monitor: &'a mut Monitor<O>,
    pub stack: Stack<P::State, P::Action, P::Cost>,
    /// Where the stack is kept between runs. In here it is one pointer nearer.
    pub home: &'a mut Stack<P::State, P::Action, P::Cost>,
    /// Other parts of the iteration, which a search on several threads has set aside.
    pub parked: Vec<StackOf<P>>,
    pub cycles: &'a mut Cycles,
    pub fence: Fence,
    pub wants_scouts: bool,
    pub scouting: Scouting<P::Cost>,
    pub cuts: Cuts<P::Cost>,
    pub best: Trail<P::State, P::Action, P::Cost>,
    pub nearest: Nearest<P::State, P::Action, P::Cost>,
    /// A cost that no solution is below.
    pub lower_bound: P::Cost,
    /// Kept only if `BY_DEPTH`.
    pub cheapest_step: P::Cost,
    pub last_id: u64,
    next_patrol: u64,
}

impl<'a, P, H, O, const BY_DEPTH: bool> Descent<'a, P, H, O, BY_DEPTH>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
{
    pub fn new(
        search: &'a mut Search<P, H, O>,
        stack: &'a mut Stack<P::State, P::Action, P::Cost>,
        cycles: &'a mut Cycles,
    ) -> Self {
        cycles.reset();
        Self {
            problem: &search.problem,
            heuristic: &search.heuristic,
            monitor: &mut search.monitor,
            stack: core::mem::replace(stack, Stack::new()),
            home: stack,
            parked: Vec::new(),
            cycles,
            fence: Fence::default(),
            wants_scouts: false,
            scouting: Scouting::new(Cost::ZERO),
            cuts: Cuts::NONE,
            best: Trail::new(),
            nearest: Nearest::new(search.wants_partial),
            lower_bound: Cost::ZERO,
            cheapest_step: Cost::INFINITY,
            last_id: 0,
            next_patrol: PATROL,
        }
    }

    /// Without an admissible heuristic, scouts could change the cost that is found.
    pub fn scouting(self, wanted: bool) -> Self {
        Self { wants_scouts: wanted && self.heuristic.is_admissible(), ..self }
    }

    /// Searches on from where the iteration stands.
    #[inline(never)]
    pub fn descend(&mut self) -> Pause {
        // The count of expansions up to which the search needs no attention.
        let mut routine_until = 0_u64;
        while let Some((place, depth)) = self.stack.take() {
            let meter = &self.monitor.meter;
            let allowance =
                meter.until_due().min(routine_until.saturating_sub(meter.stats.expanded));
            if allowance > 0
                && (BY_DEPTH || depth + 1 < self.fence.horizon)
                && self.is_routine(place, depth)
            {
                self.expand::<false>(place, depth, allowance as usize);
            } else if let Some(pause) = self.attend(place, depth) {
                return pause;
            } else {
                let has_extras = self.cycles.is_checking() || self.nearest.is_wanted;
                routine_until =
                    if has_extras { 0 } else { self.next_patrol.min(self.fence.deadline) };
            }
        }
        Pause::Exhausted
    }

    #[inline(always)]
    pub fn is_routine(&self, place: usize, depth: usize) -> bool {
        let node = &self.stack.nodes[place];
        Self::measure(node.f(), depth) <= self.fence.outer && !self.problem.is_goal(&node.state)
    }

    /// Deals with a node that may need more than a routine expansion.
    #[inline(never)]
    fn attend(&mut self, place: usize, depth: usize) -> Option<Pause> {
        let node = &self.stack.nodes[place];
        if Self::measure(node.f(), depth) > self.fence.outer {
            // A solution has outdone it while it waited.
            self.cuts.least_floor = self.cuts.least_floor.lesser(self.floor(node));
            self.prune(place, depth);
            return None;
        }
        if self.problem.is_goal(&node.state) {
            if !self.cycles.is_checking()
                && let Some(repeat) = self.cycles.find_loop(&self.stack, place)
            {
                self.prune(place, repeat);
                return None;
            }
            return Some(Pause::Goal(place, depth));
        }
        if self.monitor.meter.is_due() {
            let bytes = self.bytes();
            if let Some(reason) = self.monitor.limit_reached(|| bytes) {
                return Some(Pause::Stopped(reason, place));
            }
        }
        let expanded = self.monitor.meter.stats.expanded;
        if expanded >= self.fence.deadline {
            return Some(Pause::OverBudget(place));
        }
        if expanded >= self.next_patrol {
            // What other threads have expanded meanwhile, they have patrolled themselves.
            self.next_patrol = expanded + PATROL;
            self.scouting.adjust(PATROL);
            self.cycles.patrol(&self.stack, place);
        }
        // The node may have been generated while the check was off.
        match self.cycles.is_checking().then(|| self.cycles.follow(&self.stack, depth, place)) {
            Some(Some(repeat)) => self.prune(place, repeat),
            _ => self.expand::<true>(place, depth, 1),
        }
        None
    }

    /// Drops the node in hand, and all that wait below its ancestor at `depth`.
    #[cold]
    pub fn prune(&mut self, in_hand: usize, depth: usize) {
        self.monitor.emit(|| Event::Pruned(self.stack.view(&self.stack.nodes[in_hand])));
        let mut root = None;
        while let Some((next, next_depth)) = self.stack.peek().filter(|next| next.1 > depth)
            && self.stack.ancestry(next).nth(next_depth - depth)
                == *root.get_or_insert_with(|| self.stack.ancestor(in_hand, depth))
        {
            self.stack.take();
            self.monitor.emit(|| Event::Pruned(self.stack.view(&self.stack.nodes[next])));
        }
    }

    /// The value that the bound is set on, as an integer, so that "below" is "at most one less".
    #[inline(always)]
    pub fn measure(f: P::Cost, depth: usize) -> u64 {
        if BY_DEPTH { depth as u64 } else { f.key() }
    }

    /// A cost that no solution through `node` is below.
    #[inline(always)]
    pub fn floor(&self, node: &NodeOf<P>) -> P::Cost {
        if self.heuristic.is_admissible() { node.f() } else { node.g }
    }

    #[cold]
    fn bytes(&self) -> usize {
        let heap_bytes = self.problem.state_heap_bytes();
        let saved = self.best.bytes(heap_bytes) + self.nearest.trail.bytes(heap_bytes);
        self.stack.bytes() + self.stack.nodes.len() * heap_bytes + self.cycles.bytes() + saved
    }
}
