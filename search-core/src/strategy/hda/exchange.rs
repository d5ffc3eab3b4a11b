//! Rounds of messages between all workers. Timely dataflow's progress tracking tells
//! when nothing of a round is still on its way. Only bytes are sent, so the dataflow is compiled once.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{format, vec::Vec};

use serde::{Deserialize, Serialize};
use timely::communication::allocator::ProcessBuilder;
use timely::communication::allocator::zero_copy::allocator::TcpBuilder;
use timely::communication::allocator::zero_copy::initialize::{
    CommsGuard, initialize_networking_from_sockets,
};
use timely::communication::{Allocator, Hooks};
use timely::container::CapacityContainerBuilder;
use timely::dataflow::channels::pact::Exchange as ByKey;
use timely::dataflow::operators::{Input, Operator, Probe};
use timely::dataflow::{InputHandle, ProbeHandle};
use timely::worker::{Config, Worker};

use super::failure;
use super::link::Links;
use crate::run::Budget;
use crate::solutions::Halt;

/// A worker stops expanding after this time even if its quota is not used, so that a slow one is not taken for lost.
pub(super) const LONGEST_SILENCE: Duration = Duration::from_millis(250);
/// The epochs of a round. Timely sends a part-full batch only when its epoch ends, so each heartbeat ends one.
const EPOCHS: u64 = 1 << 20;
/// How often a worker that waits looks for a fault.
const TICK: Duration = Duration::from_millis(20);
/// How long it waits for the round to end, after its own time is up or it is cancelled.
const GRACE: Duration = Duration::from_secs(2);

/// What the workers of one process share.
struct Process {
    links: Option<Links>,
    threads: usize,
    /// How many of them are waiting for a round to end.
    waiting: AtomicUsize,
    /// Set once one has left early, as by a panic, so that the others do not wait for it.
    halt: OnceLock<Halt>,
}

/// Keeps the threads that serve the connections, and waits for them when it is dropped.
pub(super) struct Network {
    _threads: Option<CommsGuard>,
}

/// A worker's part of the network, before it has reached its thread.
pub(super) struct Endpoint(Channels, Arc<Process>);

enum Channels {
    Local(ProcessBuilder),
    Remote(TcpBuilder),
}

impl Network {
    pub fn new(threads: usize, links: Option<Links>) -> Result<(Self, Vec<Endpoint>), Halt> {
        let hooks = Hooks::default();
        let local = ProcessBuilder::new_typed_vector(threads, hooks.refill.clone(), None);
        let (channels, guard): (Vec<_>, _) = match &links {
            None => (local.into_iter().map(Channels::Local).collect(), None),
            Some(links) => {
                let started = initialize_networking_from_sockets(
                    local,
                    links.streams(),
                    links.rank,
                    threads,
                    hooks,
                );
                let (remote, guard) = started
                    .map_err(|error| failure(format!("cannot start the network: {error}")))?;
                (remote.into_iter().map(Channels::Remote).collect(), Some(guard))
            }
        };
        let process =
            Arc::new(Process { links, threads, waiting: 0.into(), halt: OnceLock::new() });
        let endpoints = channels.into_iter().map(|it| Endpoint(it, process.clone()));
        Ok((Self { _threads: guard }, endpoints.collect()))
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Envelope {
    from: usize,
    to: usize,
    /// None in a heartbeat.
    round: Option<u64>,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

pub(super) struct Exchange {
    /// None once the last round is over.
    input: Option<InputHandle<u64, CapacityContainerBuilder<Vec<Envelope>>>>,
    probe: ProbeHandle<u64>,
    inbox: Rc<RefCell<Vec<Envelope>>>,
    worker: Worker,
    process: Arc<Process>,
}

impl Exchange {
    pub fn new(Endpoint(channels, process): Endpoint) -> Self {
        let allocator = match channels {
            Channels::Local(builder) => Allocator::Process(builder.build()),
            Channels::Remote(builder) => Allocator::Tcp(builder.build()),
        };
        // Waking a thread takes a good part of a round, but spinning must not keep another from its core.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let spin = if process.links.is_none() && process.threads <= cores {
            Duration::from_micros(200)
        } else {
            Duration::ZERO
        };
        // Without a clock, a worker never parks.
        let mut worker =
            Worker::new(Config::default().idle_spin(spin), allocator, Some(Instant::now()));
        let (mut input, inbox) = (InputHandle::new(), Rc::<RefCell<Vec<_>>>::default());
        let received = inbox.clone();
        let probe = worker.dataflow(|scope| {
            let by_recipient = ByKey::new(|envelope: &Envelope| envelope.to as u64);
            let delivered =
                scope.input_from(&mut input).unary::<CapacityContainerBuilder<Vec<()>>, _, _, _>(
                    by_recipient,
                    "Deliver",
                    |_, _| {
                        move |input, _| {
                            input.for_each(|_, envelopes| received.borrow_mut().append(envelopes))
                        }
                    },
                );
            delivered.probe().0
        });
        Self { input: Some(input), probe, inbox, worker, process }
    }

    /// This worker's number, and how many there are.
    pub fn position(&self) -> (usize, usize) {
        (self.worker.index(), self.worker.peers())
    }

    /// Sends each worker its message, and puts the one from that worker in its place. While it waits, it
    /// calls `work` for as long as that has more to do.
    pub fn swap(
        &mut self,
        messages: &mut [Vec<u8>],
        budget: &Budget,
        work: &mut dyn FnMut() -> bool,
    ) -> Result<(), Halt> {
        let (from, input) =
            (self.worker.index(), self.input.as_mut().expect("the last round is not over"));
        let round = *input.time() / EPOCHS;
        for (to, message) in messages.iter_mut().enumerate().filter(|&(to, _)| to != from) {
            input.send(Envelope { from, to, round: Some(round), bytes: std::mem::take(message) });
        }
        let end = (round + 1) * EPOCHS;
        input.advance_to(end);
        self.wait(budget, work, |probe| !probe.less_than(&end))?;
        // Some of the next round may be here already.
        for envelope in self.inbox.borrow_mut().extract_if(.., |it| it.round <= Some(round)) {
            if let Some(message) =
                messages.get_mut(envelope.from).filter(|_| envelope.round.is_some())
            {
                *message = envelope.bytes;
            }
        }
        Ok(())
    }

    /// Ends the dataflow, so that no other worker waits for this one.
    pub fn finish(&mut self, budget: &Budget) {
        self.input = None;
        // This worker has all that it needs, whatever becomes of the others.
        if self.wait(budget, &mut || false, ProbeHandle::done).is_err() {
            self.process.links.iter().for_each(Links::cut);
        }
    }

    /// Unless the dataflow is [finished](Self::finish), this stops all workers, and tells those of this process why.
    pub fn leave(self, halt: Halt) {
        if self.input.is_some() {
            _ = self.process.halt.set(halt);
            self.process.links.iter().for_each(Links::cut);
        }
    }

    fn wait(
        &mut self,
        budget: &Budget,
        work: &mut dyn FnMut() -> bool,
        is_over: impl Fn(&ProbeHandle<u64>) -> bool,
    ) -> Result<(), Halt> {
        let (Self { input, probe, worker, process, .. }, started) = (self, Instant::now());
        loop {
            // A message takes a few steps to get through the dataflow.
            (0..3).for_each(|_| _ = worker.step());
            if is_over(probe) {
                return Ok(());
            } else if started.elapsed() > LONGEST_SILENCE || !work() {
                break;
            }
        }
        process.waiting.fetch_add(1, Ordering::Relaxed);
        let (mut last_heartbeat, mut given_up) = (started, None);
        let result = loop {
            worker.step_or_park(Some(TICK));
            if is_over(probe) {
                break Ok(());
            } else if let Some(halt) = process.halt.get() {
                break Err(halt.clone());
            }
            let Some(links) = &process.links else { continue };
            if let Some(halt) = links.fault() {
                break Err(halt);
            } else if let Err(reason) = budget.check()
                && given_up.get_or_insert_with(Instant::now).elapsed() > GRACE
            {
                break Err(reason.into());
            }
            // A process in which any worker is stuck must fall silent.
            if last_heartbeat.elapsed() > links.heartbeat()
                && process.waiting.load(Ordering::Relaxed) == process.threads
                && let Some(input) = input
                && !(input.time() + 1).is_multiple_of(EPOCHS)
            {
                for to in (0..worker.peers()).step_by(process.threads) {
                    input.send(Envelope {
                        from: worker.index(),
                        to,
                        round: None,
                        bytes: Vec::new(),
                    });
                }
                input.advance_to(*input.time() + 1);
                last_heartbeat = Instant::now();
            }
        };
        process.waiting.fetch_sub(1, Ordering::Relaxed);
        // The first cause counts: a worker that leaves cuts the links, which the others would take for a loss.
        result.map_err(|halt| process.halt.get_or_init(|| halt).clone())
    }
}
