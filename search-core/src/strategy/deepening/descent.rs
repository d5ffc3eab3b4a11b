//! The bounded depth-first loop.
//!
//! Each step down waits for the one before, which leaves most of a processor idle. So a long search
//! expands a run of waiting nodes of one depth together, and their children wait as one row. Goals
//! are still met in depth-first order, since a node is attended to only once it is first in line.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::Cycles;
use super::cycles::PATROL;
use super::scouting::Scouting;
use super::stack::{NO_PARENT, Node, Stack};
use crate::monitor::Monitor;
use crate::strategy::trail::{Nearest, Trail};
use crate::{Cost, Error, Event, Heuristic, Observer, Problem, Reason, Search};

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
    const NONE: Self = Self {
        least_f: C::INFINITY,
        least_floor: C::INFINITY,
        at_infinity: false,
        at_horizon: false,
    };
}

/// What a run of expansions has counted, kept apart so that it stays in registers.
struct Tally<C> {
    last_id: u64,
    least_f: C,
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

    /// Starts an iteration from the initial states.
    pub fn begin(&mut self, fence: Fence, starts: &[(P::State, P::Cost)]) {
        (self.fence, self.cuts) = (fence, Cuts::NONE);
        self.stack.clear();
        self.parked.clear();
        let mut least_f = Cost::INFINITY;
        for (state, h) in starts.iter().cloned() {
            self.last_id += 1;
            let (g, id) = (Cost::ZERO, self.last_id);
            let node = Node { state, action: None, g, h, id, parent: NO_PARENT };
            self.sift::<true>(node, h, (0, fence.ceiling), &mut least_f);
        }
        self.cuts.least_f = least_f;
        self.offer(0, 0);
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
    fn is_routine(&self, place: usize, depth: usize) -> bool {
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
            self.next_patrol += PATROL;
            self.scouting.adjust(PATROL);
            if let Some(repeat) = self.cycles.patrol(&self.stack, place) {
                self.prune(place, repeat);
                return None;
            }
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

    /// Expands the node in hand and the routine ones that follow it in its row, `most` in all.
    ///
    /// Most expansions need none of the `EXTRAS`: the check for cycles, the nearest state, and a
    /// depth limit beside a bound on f.
    #[inline(always)]
    fn expand<const EXTRAS: bool>(&mut self, place: usize, depth: usize, most: usize) {
        self.monitor.emit(|| Event::Taken(self.stack.view(&self.stack.nodes[place])));
        let (first, end) = (self.stack.nodes.len(), self.stack.row_end(place).min(place + most));
        let mut tally = Tally { last_id: self.last_id, least_f: self.cuts.least_f };
        let (mut next, enough) = (place, self.last_id + self.fence.run_length);
        loop {
            self.generate::<EXTRAS>(next, depth, &mut tally);
            next += 1;
            if EXTRAS || next == end || tally.last_id >= enough || !self.is_routine(next, depth) {
                break;
            }
        }
        self.stack.skip(next - place - 1);
        self.monitor.meter.count_expansions((next - place) as u64, tally.last_id - self.last_id);
        (self.last_id, self.cuts.least_f) = (tally.last_id, tally.least_f);
        self.offer(first, depth + 1);
        let stack = &self.stack;
        let frontier = &|| stack.frontier().map(|node| stack.view(node)).collect();
        self.monitor.emit(|| Event::Expanded { node: stack.view(&stack.nodes[place]), frontier });
    }

    /// Generates the successors of a node.
    #[inline(always)]
    fn generate<const EXTRAS: bool>(
        &mut self,
        place: usize,
        depth: usize,
        tally: &mut Tally<P::Cost>,
    ) {
        let Node { state: parent, action: last, g, h, .. } = self.stack.nodes[place].clone();
        let is_scout = !BY_DEPTH && self.scouting.enlist(h);
        let ceiling = select_unpredictable(is_scout, self.fence.outer, self.fence.ceiling);
        let is_checking = EXTRAS && self.cycles.is_checking();
        let (problem, heuristic) = (self.problem, self.heuristic);
        problem.successors_after(
            &parent,
            last.as_ref(),
            #[inline(always)]
            |action, state, cost| {
                tally.last_id += 1;
                let Some(g) = self.monitor.extend(g, cost) else { return };
                let h = heuristic.update(&parent, h, &action, &state);
                let f = match g.plus(h) {
                    Some(f) if h >= Cost::ZERO && f < Cost::INFINITY => f,
                    _ => match self.extreme_f(g, h) {
                        Some(f) => f,
                        None => return,
                    },
                };
                if BY_DEPTH {
                    self.cheapest_step = self.cheapest_step.lesser(cost);
                }
                let node =
                    Node { state, action: Some(action), g, h, id: tally.last_id, parent: place };
                if is_checking && self.cycles.is_on_path(&self.stack, &node.state) {
                    self.monitor.emit(|| Event::Pruned(self.stack.view(&node)));
                } else {
                    self.sift::<EXTRAS>(node, f, (depth + 1, ceiling), &mut tally.least_f);
                }
            },
        );
    }

    /// The f of a node that may be a dead end, an error, or as dear as the largest cost.
    #[cold]
    #[inline(always)]
    fn extreme_f(&mut self, g: P::Cost, h: P::Cost) -> Option<P::Cost> {
        self.monitor.screen(h)?;
        if !BY_DEPTH {
            let f = self.monitor.accept(g.plus(h).ok_or(Error::Overflow))?;
            self.cuts.at_infinity |= f.key() > self.fence.ceiling;
        }
        Some(Cost::INFINITY)
    }

    /// Keeps a new node if it is within the fence, and otherwise notes what was cut off.
    #[inline(always)]
    fn sift<const EXTRAS: bool>(
        &mut self,
        node: NodeOf<P>,
        f: P::Cost,
        (depth, ceiling): (usize, u64),
        least_f: &mut P::Cost,
    ) {
        if EXTRAS && self.nearest.is_beaten_by(node.h, node.g) {
            self.nearest.trail.save(depth, self.stack.lineage(&node));
        }
        if (BY_DEPTH || EXTRAS) && depth >= self.fence.horizon && !self.problem.is_goal(&node.state)
        {
            self.cuts.at_horizon = true;
            self.cuts.least_floor = self.cuts.least_floor.lesser(self.floor(&node));
            return self.monitor.emit(|| Event::Pruned(self.stack.view(&node)));
        }
        let is_kept = Self::measure(f, depth) <= ceiling;
        if !BY_DEPTH {
            let cut = select_unpredictable(f.key() <= self.fence.ceiling, Cost::INFINITY, f);
            *least_f = least_f.lesser(cut);
        }
        if (BY_DEPTH || !self.heuristic.is_admissible()) && !is_kept {
            self.cuts.least_floor = self.cuts.least_floor.lesser(self.floor(&node));
        }
        let event = if is_kept { Event::Generated } else { Event::Pruned };
        self.monitor.emit(|| event(self.stack.view(&node)));
        self.stack.push_if(is_kept, node);
    }

    #[inline(always)]
    fn offer(&mut self, first: usize, depth: usize) {
        self.stack.offer(first, depth);
        let (pending, held) = (self.stack.pending, self.stack.nodes.len());
        let stats = &self.monitor.meter.stats;
        if pending > stats.peak_frontier || held > stats.peak_nodes {
            self.monitor.meter.hold(pending, held);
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
