//! Putting new nodes on the stack, and noting those that are cut off.
//!
//! Each step down waits for the one before, which leaves most of a processor idle. So a long search
//! expands a run of waiting nodes of one depth together, and their children wait as one row. Goals
//! are still met in depth-first order, since a node is attended to only once it is first in line.

use core::hint::select_unpredictable;

use super::cycles::{LONG_PATH, PATROL};
use super::descent::{Cuts, Descent, Fence, NodeOf};
use super::stack::{NO_PARENT, Node};
use crate::{Cost, Error, Event, Heuristic, Observer, Problem};

/// The most bytes in the children of one run of expansions.
const RUN_BYTES: usize = 8 << 10;

/// What a run of expansions has counted, kept apart so that it stays in registers.
struct Tally<C> {
    last_id: u64,
    least_f: C,
}

impl<P, H, O, const BY_DEPTH: bool> Descent<'_, P, H, O, BY_DEPTH>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
{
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

    /// Each level of a path may hold the children of a run. So a small search has none and keeps
    /// to the textbook's memory, as does one that is traced.
    pub fn run_length(&self) -> u64 {
        if self.monitor.observer.wants_events() {
            return 0;
        }
        let room = self.monitor.limits.memory.map_or(RUN_BYTES, |most| most / (4 * LONG_PATH));
        let node = size_of::<NodeOf<P>>() + self.problem.state_heap_bytes();
        (self.monitor.meter.stats.expanded / PATROL).min((room.min(RUN_BYTES) / node) as u64)
    }

    /// Expands the node in hand and the routine ones that follow it in its row, `most` in all.
    ///
    /// Most expansions need none of the `EXTRAS`: the check for cycles, the nearest state, and a
    /// depth limit beside a bound on f.
    #[inline(always)]
    pub fn expand<const EXTRAS: bool>(&mut self, place: usize, depth: usize, most: usize) {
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
}
