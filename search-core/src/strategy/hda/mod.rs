//! Hash-distributed A*, HDA* (Kishimoto, Fukunaga and Botea, "Evaluation of a simple, scalable, parallel
//! best-first search strategy", 2013), with abstraction to keep successors local (Jinnai and Fukunaga, "On
//! hash-based work distribution methods for parallel best-first search", 2017).
//!
//! | Module | Job |
//! | --- | --- |
//! | `worker` | The frontier loop on the states that one worker owns |
//! | `gather` | The bound and the path, from all workers |
//! | `exchange` | Rounds of messages, on timely dataflow |
//! | `cluster` | Joining the processes, and refusing one with another problem |
//! | `link` | A connection that keeps damage and loss away from timely, which would panic |

mod cluster;
mod codec;
mod exchange;
mod gather;
mod link;
mod worker;

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc;
use std::{boxed::Box, format, thread, vec::Vec};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::cluster::Cluster;
use self::exchange::{Exchange, Network};
use self::link::Links;
use self::worker::Watch;
use super::Searcher;
use crate::problem::{Error, HeuristicFor, Problem};
use crate::run::{
    Context, Fork, ObserverFor, Outcome, OutcomeOf, Reason, Stats, Status, Strategy, Threads,
};
use crate::solutions::Halt;

/// One A* search, shared among threads or among the processes of a [`Cluster`]. Needs the feature
/// `distributed`.
///
/// Each state has one owner among the workers, to whom it is sent when it is generated. So states must be
/// serialisable, and the problem and the heuristic `Sync`. The result is optimal for every admissible
/// heuristic. The order is not the textbook's, and the counts may vary from run to run. It pays from about a million
/// nodes, and more with an [abstraction](Problem::abstraction).
///
/// ```
/// use search_core::{HdaStar, Search, problem::from_sync_fn};
///
/// let problem = from_sync_fn([1], |&n: &u32| [(n + 1, 1), (2 * n, 1)], |&n| n == 100);
/// let outcome = Search::new(problem).run(HdaStar::new(4))?;
/// assert!(outcome.is_optimal() && outcome.cost() == Some(8));
/// # Ok::<(), search_core::Error>(())
/// ```
///
/// The limit on memory is for each process. The other limits and the statistics are for the whole search. An
/// observer is told of progress, but gets no events. Under a depth limit, each process runs plain A* alone.
#[derive(Clone, Debug)]
#[must_use]
pub struct HdaStar {
    threads: usize,
    cluster: Option<Cluster>,
    loads: Vec<Load>,
}

/// What one worker of [`HdaStar`] has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Load {
    /// The nodes that it expanded.
    pub expanded: u64,
    /// The successors that it generated.
    pub generated: u64,
    /// The nodes on its frontier.
    pub open: usize,
    /// The nodes that it holds.
    pub nodes: usize,
    /// The successors that it sent to other workers.
    pub sent: u64,
    /// Their size, with that of its reports, before the network's own framing.
    pub bytes: u64,
    /// The rounds, in each of which it sent one message to every other worker.
    pub rounds: u64,
}

impl HdaStar {
    /// Every two workers have channels between them, so their memory grows with the square.
    const MOST_WORKERS: usize = 1024;

    /// With so many `threads` in this process, or with 0, one for each core.
    pub fn new(threads: usize) -> Self {
        Self { threads: Threads::new(threads).count(), cluster: None, loads: Vec::new() }
    }

    /// Shares the search with the other processes of `cluster`. Each must run the same search on as many
    /// threads, and each gets the whole outcome.
    pub fn cluster(self, cluster: Cluster) -> Self {
        Self { cluster: Some(cluster), ..self }
    }

    /// What each worker did in the latest search.
    pub fn loads(&self) -> &[Load] {
        &self.loads
    }

    #[inline(never)]
    fn search<P, H, O>(&mut self, cx: &mut Context<P, H, O>) -> Result<OutcomeOf<P>, Halt>
    where
        P: Problem<State: Serialize + DeserializeOwned, Cost: Serialize + DeserializeOwned> + Sync,
        H: HeuristicFor<P> + Sync,
        O: ObserverFor<P>,
    {
        let Self { threads, ref cluster, ref mut loads } = *self;
        let workers = threads.saturating_mul(cluster.as_ref().map_or(1, Cluster::size));
        if workers > Self::MOST_WORKERS {
            return Err(failure(format!(
                "{workers} workers are more than the {} allowed",
                Self::MOST_WORKERS
            )));
        }
        let (expansions, room) = (cx.budget().expansions_left(), cx.budget().room());
        let (wants_partial, mut stats) = (cx.wants_partial, Stats::default());
        let digest = codec::digest(cx, (expansions, wants_partial))?;
        let links =
            cluster.as_ref().map(|it| it.connect(threads, digest, cx.budget())).transpose()?;
        let mut forks = Vec::from_iter((0..threads).map(|_| cx.fork(u64::MAX)));
        for fork in &mut forks {
            let mut cx = fork.context();
            cx.budget().limits.memory.iter_mut().for_each(|share| *share = room / threads);
        }

        let work = &|fork: &mut Fork<P, H>, exchange: &mut Exchange, watch: Watch<P::Cost>| {
            worker::run(&mut fork.context(), exchange, (expansions, wants_partial), watch)
        };
        let mut watch = |all: &[Load], best| {
            *loads = all.to_vec();
            let sum = |count: fn(&Load) -> u64| all.iter().map(count).sum::<u64>();
            (stats.expanded, stats.generated) = (sum(|it| it.expanded), sum(|it| it.generated));
            cx.note_sizes(sum(|it| it.open as u64) as usize, sum(|it| it.nodes as u64) as usize);
            let Stats { expanded, generated, .. } = stats;
            let so_far = Stats { expanded, generated, ..cx.budget().stats() };
            cx.observer().bounds(None, best);
            cx.observer().progress(&|| so_far);
        };
        let (own, others) = forks.split_first_mut().expect("there is a thread");
        let others = others.iter_mut().map(|fork| {
            Box::new(|exchange: &mut Exchange| work(fork, exchange, &mut |_, _| {}).map(drop)) as _
        });
        let mut outcome = None;
        let result = run_workers(links, others.collect(), &mut |exchange| {
            work(own, exchange, &mut watch).map(|it| outcome = Some(it))
        });
        for mut fork in forks {
            // The loads have these counts, and those of the other processes too.
            fork.context().budget().stats = Stats::default();
            cx.join(fork);
        }
        cx.count(stats.expanded, stats.generated);
        result.map(|()| outcome.expect("the first worker has ended"))
    }
}

/// What a worker does, without the problem's types, so that its thread is compiled once.
type Work<'w> = &'w mut dyn FnMut(&mut Exchange) -> Result<(), Halt>;
type SentWork<'w> = Box<dyn FnMut(&mut Exchange) -> Result<(), Halt> + Send + 'w>;

/// Runs the workers of this process: `own` on this thread, and each of the `others` on a new one.
fn run_workers(links: Option<Links>, others: Vec<SentWork>, own: Work) -> Result<(), Halt> {
    let threads = others.len() + 1;
    let run = |endpoint, work: Work| {
        let mut exchange = Exchange::new(endpoint);
        // If timely's channels were dropped by a panic, its threads would panic too, and abort the process.
        let result = panic::catch_unwind(AssertUnwindSafe(|| work(&mut exchange)));
        let halt = result.as_ref().ok().and_then(|it| it.as_ref().err().cloned());
        exchange.leave(halt.unwrap_or(Reason::Interrupted.into()));
        result.unwrap_or_else(|payload| panic::resume_unwind(payload))
    };
    thread::scope(|scope| {
        // The workers wait for each other, so none may begin unless all threads can.
        let mut starters = Vec::new();
        for mut work in others {
            let (starter, start) = mpsc::channel();
            let thread = thread::Builder::new().spawn_scoped(scope, move || {
                _ = start.recv().map(|endpoint| run(endpoint, &mut work));
            });
            thread.map_err(|error| failure(format!("cannot start {threads} threads: {error}")))?;
            starters.push(starter);
        }
        let (_network, mut endpoints) = Network::new(threads, links)?;
        for (starter, endpoint) in starters.iter().zip(endpoints.drain(1..)) {
            _ = starter.send(endpoint);
        }
        run(endpoints.remove(0), own)
    })
}

fn failure(message: impl Into<Box<str>>) -> Halt {
    Error::Workers(message.into()).into()
}

impl<P, H, O> Strategy<P, H, O> for HdaStar
where
    P: Problem<State: Serialize + DeserializeOwned, Cost: Serialize + DeserializeOwned> + Sync,
    H: HeuristicFor<P> + Sync,
    O: ObserverFor<P>,
{
    fn solve(&mut self, cx: &mut Context<P, H, O>) -> OutcomeOf<P> {
        self.loads.clear();
        if cx.depth_limit.is_some() {
            return Searcher::astar().solve(cx);
        }
        self.search(cx).unwrap_or_else(|halt| {
            let reason = match halt {
                Halt::Stopped(reason) => Some(reason),
                Halt::Failed(error) => cx.accept(Err(error)),
            };
            Outcome::new(Status::Stopped(reason.unwrap_or(Reason::Interrupted)), None)
        })
    }
}
