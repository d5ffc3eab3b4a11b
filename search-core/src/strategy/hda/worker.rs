//! One worker: the frontier loop on the states that it owns, in rounds.
//!
//! In a round each worker expands a quota of its best nodes, and then sends every other one a report and the
//! successors that are that worker's. All read the same reports, so all decide alike whether to go on.

use std::cell::RefCell;
use std::time::Instant;
use std::{vec, vec::Vec};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::exchange::{Exchange, LONGEST_SILENCE};
use super::{Load, codec, gather};
use crate::problem::{Cost, Error, Fingerprint, HeuristicFor, Keep, Problem, mix};
use crate::run::{Budget, Context, OutcomeOf, Reason};
use crate::solutions::Halt;
use crate::store::Handle;
use crate::strategy::Searcher;

/// A node anywhere: its worker, and its number there. The number 0 is no node.
pub(super) type Address = (u16, u32);

/// How many of its `open` nodes a worker expands before it reports. A larger share wastes more on nodes that a
/// message would have improved or outranked, above all in the last f layer. A smaller one takes more rounds.
/// The more `workers` there are, the more rounds a path takes to pass between them.
fn quota(open: usize, workers: usize) -> u64 {
    let workers = workers.min(16);
    (open / 8).clamp(1, 512 / workers).max(open / (32 * workers)).min(1 << 14) as u64
}

/// While a round ends, a worker may expand so many quotas more, and looks at the network after each chunk.
const EXTRA_QUOTAS: u64 = 4;
const CHUNK: u64 = 128;

#[derive(Serialize, Deserialize)]
struct Report<C> {
    load: Load,
    /// The cost of the cheapest goal that it knows.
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
    /// The cost of the cheapest goal that it knows any worker to have.
    incumbent: Option<P::Cost>,
    /// The least cost of a path to another worker's state whose sum overflowed.
    pub overflow: Option<P::Cost>,
    /// The successors for each worker: a state, its g and the number of its parent.
    outboxes: Vec<Vec<u8>>,
    load: Load,
}

/// After each round, it is given all loads and the cost of the best solution.
pub(super) type Watch<'w, C> = &'w mut dyn FnMut(&[Load], Option<C>);

/// A step to a state of another worker: the owner, the state and the cost.
type Foreign<P> = (usize, <P as Problem>::State, <P as Problem>::Cost);

/// Searches to the end, within so many `expansions` by all workers.
#[inline(never)]
pub(super) fn run<P, H>(
    cx: &mut Context<P, H, ()>,
    exchange: &mut Exchange,
    (expansions, wants_partial): (u64, bool),
    watch: Watch<P::Cost>,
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
        searcher: Searcher::astar().taking_any_gain(),
        remote_parents: Vec::new(),
        goal: None,
        incumbent: None,
        overflow: None,
        outboxes: vec![Vec::new(); workers],
        load: Load::default(),
    };
    worker.searcher.begin(cx);
    // One worker hands out the starts. If each chose its own, none might take a start whose bytes vary.
    if index == 0 {
        for start in share.problem.starts() {
            let outbox = &mut worker.outboxes[share.owner(&start)];
            cx.accept(codec::write(outbox, &(start, P::Cost::ZERO, 0_u32)));
        }
    }
    let (mut loads, mut stop) = (Vec::new(), None);
    loop {
        let left = expansions.saturating_sub(loads.iter().map(|it: &Load| it.expanded).sum());
        // The workers take turns at the remainder, since those who have it now may have no open nodes.
        let (count, turn) = (workers as u64, index as u64 + worker.load.rounds);
        let allowance = left / count + u64::from(turn % count < left % count);
        // After a stop, one more round delivers what is in the outboxes.
        let (quota, is_last) = (quota(worker.searcher.open_count(), workers), stop.is_some());
        let has_work = worker.expand(cx, if is_last { 0 } else { quota.min(allowance) });
        let mut messages = worker.messages(cx, has_work, left)?;

        // It goes on expanding while the others end the round, but not under a limit on expansions, which is
        // shared out from the reports. Its own report says that it is active, so another round follows.
        let may_go_on = has_work && !is_last && expansions == u64::MAX;
        let mut chunks = if may_go_on { EXTRA_QUOTAS * quota / CHUNK } else { 0 };
        let budget = Budget::new(&cx.budget().remaining());
        exchange.swap(&mut messages, &budget, &mut || {
            chunks = if chunks > 0 && worker.expand(cx, CHUNK) { chunks - 1 } else { 0 };
            chunks > 0
        })?;

        let mut is_active = false;
        loads.clear();
        for (sender, message) in (0..).zip(&messages) {
            let bytes = &mut &message[..];
            let report: Report<P::Cost> = codec::read(bytes)?;
            worker.incumbent = report.goal.into_iter().chain(worker.incumbent).reduce(Cost::lesser);
            (is_active, stop) = (is_active | report.is_active, stop.or(report.stop));
            loads.push(report.load);
            let received = worker.receive(cx, sender, bytes);
            cx.accept(received);
        }
        watch(&loads, worker.incumbent);
        if is_last || !is_active {
            break;
        }
    }
    gather::outcome(cx, worker, exchange, (stop, wants_partial))
}

impl<'p, P> Worker<Share<'p, P>>
where
    P: Problem<State: Serialize + DeserializeOwned, Cost: Serialize + DeserializeOwned>,
{
    fn bytes(&self, share: &Share<'p, P>) -> usize {
        self.searcher.bytes(share) + size_of_val(&*self.remote_parents)
    }

    /// Expands at most a `quota` of the nodes whose f is below the incumbent's, and says whether any are left.
    #[inline(never)]
    fn expand(
        &mut self,
        cx: &mut Context<Share<'p, P>, impl HeuristicFor<Share<'p, P>>, ()>,
        quota: u64,
    ) -> bool {
        let (share, started, mut done) = (cx.problem(), Instant::now(), 0_u64);
        while let Some(handle) = self.searcher.peek() {
            let node = &self.searcher.nodes()[handle];
            let g = node.g;
            if self.incumbent.is_some_and(|cost| g.saturating_plus(node.h) >= cost) {
                break;
            } else if share.is_goal(&node.state) {
                (self.goal, self.incumbent) = (Some((g, handle)), Some(g));
                self.searcher.skip();
                continue;
            }
            // Early looks at the clock are close together in case each expansion is slow.
            let is_late =
                (done.is_power_of_two() || done % 64 == 63) && started.elapsed() > LONGEST_SILENCE;
            if done == quota || is_late || cx.check(|| self.bytes(share)).is_err() {
                return true;
            }
            done += 1;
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
        false
    }

    /// For each worker, a report and then the successors that are its. So many expansions are `left` to all.
    fn messages(
        &mut self,
        cx: &mut Context<Share<'p, P>, impl HeuristicFor<Share<'p, P>>, ()>,
        has_work: bool,
        left: u64,
    ) -> Result<Vec<Vec<u8>>, Error> {
        let stop = cx.poll(self.bytes(cx.problem())).err();
        let stop = stop.or((has_work && left == 0).then_some(Reason::Expansions));
        let (stats, load) = (cx.budget().stats, &mut self.load);
        (load.expanded, load.generated, load.rounds) =
            (stats.expanded, stats.generated, load.rounds + 1);
        (load.open, load.nodes) = (self.searcher.open_count(), self.searcher.nodes().len());
        let is_active = has_work || self.outboxes.iter().any(|outbox| !outbox.is_empty());
        let (goal, mut report) = (self.incumbent, Vec::new());
        codec::write(&mut report, &Report { load: *load, goal, is_active, stop })?;
        let messages =
            Vec::from_iter(self.outboxes.iter().map(|outbox| [&report[..], outbox].concat()));
        self.outboxes.iter_mut().for_each(Vec::clear);
        load.bytes += (messages.iter().map(Vec::len).sum::<usize>() - report.len()) as u64;
        Ok(messages)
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
    foreign: RefCell<Vec<Foreign<P>>>,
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
        []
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
