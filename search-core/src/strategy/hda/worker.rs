//! One worker: the frontier loop on the states that it owns, in rounds.
//!
//! In a round each worker expands a quota of its best nodes, and then sends every other one a report and the
//! successors that are that worker's. All read the same reports, so all decide alike whether to go on.

use std::cell::RefCell;
use std::time::{Duration, Instant};
use std::{vec, vec::Vec};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::exchange::Exchange;
use super::{Load, codec, gather};
use crate::problem::{Cost, Error, Fingerprint, HeuristicFor, Keep, Problem, mix};
use crate::run::{Context, OutcomeOf, Reason};
use crate::solutions::Halt;
use crate::store::Handle;
use crate::strategy::Searcher;

/// A node anywhere: its worker, and its number there. The number 0 is no node.
pub(super) type Address = (u16, u32);

/// A round ends after this time even if its quota is not used, so that the others hear from a slow worker.
const LONGEST_ROUND: Duration = Duration::from_millis(250);

/// How many of its `open` nodes a worker expands in a round. A larger share wastes more on nodes that a message
/// would have improved or outranked, above all in the last f layer. A smaller one takes more rounds.
fn quota(open: usize) -> u64 {
    (open / 8).clamp(1, 64).max(open / 256).min(8192) as u64
}

#[derive(Serialize, Deserialize)]
struct Report<C> {
    load: Load,
    /// The cost of its cheapest goal.
    goal: Option<C>,
    /// Whether it has sent a node, or has one that might lead to a cheaper goal.
    is_active: bool,
    stop: Option<Reason>,
}

pub(super) struct Worker<P: Problem> {
    pub searcher: Searcher<P::State, P::Action, P::Cost>,
    /// By handle: the parent of a node that has none here.
    pub remote_parents: Vec<Address>,
    pub goal: Option<(P::Cost, Handle)>,
    /// The least cost of a path to another worker's state whose sum overflowed.
    pub overflow: Option<P::Cost>,
    /// The successors for each worker: a state, its g and the number of its parent.
    outboxes: Vec<Vec<u8>>,
    load: Load,
}

/// Searches to the end, within so many `expansions` by all workers. After each round, `watch` is given all
/// loads and the cost of the best solution.
pub(super) fn run<P, H>(
    cx: &mut Context<P, H, ()>,
    exchange: &mut Exchange,
    (expansions, wants_partial): (u64, bool),
    watch: &mut dyn FnMut(&[Load], Option<P::Cost>),
) -> Result<OutcomeOf<P>, Halt>
where
    P: Problem<State: Serialize + DeserializeOwned, Cost: Serialize + DeserializeOwned>,
    H: HeuristicFor<P>,
{
    let (index, workers) = exchange.position();
    let (scratch, foreign) = Default::default();
    let share = &Share { problem: cx.problem(), index, workers, scratch, foreign };
    let cx = &mut cx.with(share, cx.heuristic());
    let mut worker = Worker {
        searcher: Searcher::astar(),
        remote_parents: Vec::new(),
        goal: None,
        overflow: None,
        outboxes: vec![Vec::new(); workers],
        load: Load::default(),
    };
    worker.searcher.begin(cx);
    let (mut loads, mut incumbent) = (Vec::new(), None);
    let stop = loop {
        let left =
            expansions - loads.iter().map(|it: &Load| it.expanded).sum::<u64>().min(expansions);
        // The remainder goes round, so that the last expansions find a worker who wants them.
        let (count, turn) = (workers as u64, index as u64 + worker.load.rounds);
        let allowance = left / count + u64::from(turn % count < left % count);
        let report = worker.expand(cx, (allowance, left), incumbent);
        let mut head = Vec::new();
        codec::write(&mut head, &report)?;
        let mut messages = Vec::from_iter(worker.outboxes.iter_mut().map(|outbox| {
            let message = [&head[..], outbox].concat();
            outbox.clear();
            message
        }));
        worker.load.bytes += (messages.iter().map(Vec::len).sum::<usize>() - head.len()) as u64;
        exchange.swap(&mut messages, cx.budget())?;

        let (mut is_active, mut stop) = (false, None);
        loads.clear();
        for (sender, message) in (0..).zip(&messages) {
            let bytes = &mut &message[..];
            let report: Report<P::Cost> = codec::read(bytes)?;
            incumbent = report.goal.into_iter().chain(incumbent).reduce(Cost::lesser);
            (is_active, stop) = (is_active | report.is_active, stop.or(report.stop));
            loads.push(report.load);
            let received = worker.receive(cx, sender, bytes);
            cx.accept(received);
        }
        watch(&loads, incumbent);
        if stop.is_some() || !is_active {
            break stop;
        }
    };
    gather::outcome(cx, worker, exchange, (stop, wants_partial))
}

impl<'p, P> Worker<Share<'p, P>>
where
    P: Problem<State: Serialize + DeserializeOwned, Cost: Serialize + DeserializeOwned>,
{
    /// Expands nodes whose f is below the `incumbent`: at most an `allowance`, of those that are `left` to all.
    #[inline(never)]
    fn expand(
        &mut self,
        cx: &mut Context<Share<'p, P>, impl HeuristicFor<Share<'p, P>>, ()>,
        (allowance, left): (u64, u64),
        incumbent: Option<P::Cost>,
    ) -> Report<P::Cost> {
        let (share, started, sent) = (cx.problem(), Instant::now(), self.load.sent);
        let mut quota = quota(self.searcher.open_count()).min(allowance);
        let (mut bound, mut has_work, mut stop) = (incumbent, false, None);
        while let Some(handle) = self.searcher.peek() {
            let node = &self.searcher.nodes()[handle];
            let g = node.g;
            if bound.is_some_and(|bound| g.saturating_plus(node.h) >= bound) {
                break;
            } else if share.is_goal(&node.state) {
                (self.goal, bound) = (Some((g, handle)), Some(g));
                self.searcher.skip();
                continue;
            }
            let bytes = || self.searcher.bytes(share) + size_of_val(&*self.remote_parents);
            stop = if left == 0 { Some(Reason::Expansions) } else { cx.check(bytes).err() };
            if stop.is_some() || quota == 0 || quota % 16 == 15 && started.elapsed() > LONGEST_ROUND
            {
                has_work = true;
                break;
            }
            quota -= 1;
            self.searcher.expand(cx);
            for (owner, state, cost) in share.foreign.borrow_mut().drain(..) {
                if let Some(g) = cx.sum(g, cost) {
                    cx.accept(codec::write(&mut self.outboxes[owner], &(state, g, handle.get())));
                    self.load.sent += 1;
                } else {
                    let least =
                        self.overflow.into_iter().fold(g.saturating_plus(cost), Cost::lesser);
                    self.overflow = Some(least);
                }
            }
        }
        self.searcher.release(cx);
        // A worker that only receives must hold to its limits too.
        stop =
            stop.or(cx.poll(self.searcher.bytes(share) + size_of_val(&*self.remote_parents)).err());
        let (stats, load) = (cx.budget().stats, &mut self.load);
        (load.expanded, load.generated, load.rounds) =
            (stats.expanded, stats.generated, load.rounds + 1);
        (load.open, load.nodes) = (self.searcher.open_count(), self.searcher.nodes().len());
        let (goal, is_active) = (self.goal.map(|(cost, _)| cost), has_work || load.sent > sent);
        Report { load: *load, goal, is_active, stop }
    }

    /// Adds the successors that `sender` has generated.
    #[inline(never)]
    fn receive(
        &mut self,
        cx: &mut Context<Share<'p, P>, impl HeuristicFor<Share<'p, P>>, ()>,
        sender: u16,
        bytes: &mut &[u8],
    ) -> Result<(), Error> {
        /// So many look-ups miss the cache side by side.
        const BATCH: usize = 16;
        let mut batch = Vec::with_capacity(if bytes.is_empty() { 0 } else { BATCH });
        while !bytes.is_empty() {
            while batch.len() < BATCH && !bytes.is_empty() {
                let successor: (P::State, P::Cost, u32) = codec::read(bytes)?;
                self.searcher.prefetch(cx.problem(), &successor.0);
                batch.push(successor);
            }
            for (state, g, parent) in batch.drain(..) {
                let Some(node) = self.searcher.add_start(cx, state, g) else { continue };
                self.remote_parents.resize(self.remote_parents.len().max(node.index() + 1), (0, 0));
                self.remote_parents[node.index()] = (sender, parent);
            }
        }
        Ok(())
    }
}

/// The states that one worker owns. Steps to any others are put aside.
pub(super) struct Share<'p, P: Problem> {
    pub problem: &'p P,
    index: usize,
    workers: usize,
    scratch: RefCell<Vec<u8>>,
    /// The owner, the state and the cost of each.
    foreign: RefCell<Vec<(usize, P::State, P::Cost)>>,
}

impl<P: Problem<State: Serialize>> Share<'_, P> {
    #[inline(always)]
    fn owner(&self, state: &P::State) -> usize {
        let hash = self
            .problem
            .abstraction(state)
            .map_or_else(|| self.hash(state), |key| mix(mix(key) ^ 1));
        ((u128::from(hash) * self.workers as u128) >> u64::BITS) as usize
    }

    /// `Hash` may differ between platforms, and so the bytes are hashed.
    #[inline]
    fn hash(&self, state: &P::State) -> u64 {
        let bytes = &mut self.scratch.borrow_mut();
        bytes.clear();
        // A state that cannot be written fails when it is sent.
        codec::write(bytes, state).map_or(0, |()| codec::hash(bytes))
    }
}

impl<P: Problem<State: Serialize>> Problem for Share<'_, P> {
    crate::forward_problem!(P, self => self.problem);

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.problem.starts().into_iter().filter(|start| self.owner(start) == self.index)
    }

    fn successors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) {
        self.pruned_successors(state, None, Keep::EveryCheapestPath, visit);
    }

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    #[inline(always)]
    fn pruned_successors(
        &self,
        state: &P::State,
        last: Option<&P::Action>,
        keep: Keep,
        mut visit: impl FnMut(P::Action, P::State, P::Cost),
    ) -> u64 {
        let mut foreign = self.foreign.borrow_mut();
        let pruned = self.problem.pruned_successors(
            state,
            last,
            keep,
            #[inline(always)]
            |action, next, cost| match self.owner(&next) {
                owner if owner == self.index => visit(action, next, cost),
                owner => foreign.push((owner, next, cost)),
            },
        );
        pruned + foreign.len() as u64
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.problem.fingerprint()
    }
}
