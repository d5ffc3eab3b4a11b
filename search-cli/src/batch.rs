//! Many queries on all cores, printed in the order of the file.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use search_core::{Cancel, Limits};

use crate::Exit;
use crate::args::Options;
use crate::driver::Driver;
use crate::progress::Progress;
use crate::report::summary::{self, Tally};
use crate::report::{Report, json};
use crate::session;

/// How often finished results are printed.
const TICK: Duration = Duration::from_millis(50);
/// Threads wait while this much output waits for an earlier query or a slow reader.
const MOST_WAITING_BYTES: usize = 32 << 20;

/// Answers the query of a given number.
type Solve<'s, 'a> = &'s (dyn Fn(usize, &mut Driver) -> Result<Report<'a>> + Sync);

/// Answers the queries numbered below `queries`.
pub fn run(options: &Options, queries: usize, solve: Solve) -> Result<Exit> {
    let started = Instant::now();
    let wanted = options.threads.or_else(|| thread::available_parallelism().ok());
    let threads = wanted.map_or(1, usize::from).min(queries).max(1);
    let cancel = session::cancel_on_interrupt();
    let batch = Batch {
        options,
        queries,
        solve,
        limits: session::limits(options, threads, &cancel),
        cancel,
        next: AtomicUsize::new(0),
        lanes: (0..threads).map(|_| Lane::default()).collect(),
    };
    let written = thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last thread ends.
        let (working, all_done) = mpsc::channel::<()>();
        for lane in &batch.lanes {
            let (working, batch) = (working.clone(), &batch);
            let work = move || (batch.work(lane), drop(working));
            let thread = thread::Builder::new().spawn_scoped(scope, work);
            thread.inspect_err(|_| batch.abandon()).context("cannot start a thread")?;
        }
        drop(working);
        anyhow::Ok(batch.print_until(&all_done).inspect_err(|_| batch.abandon()))
    })?;

    let mut tally = Tally::default();
    batch.lanes.iter().for_each(|lane| tally.merge(&lane.outbox().tally));
    let written = written.and_then(|()| match options.json {
        true => Ok(()),
        false => {
            let text = tally.render(queries, threads, started.elapsed());
            anstream::stdout().write_all(text.as_bytes())
        }
    });
    let is_read = session::is_read(written)?;
    if is_read && tally.out_of_memory > 0 {
        session::advise_on_memory(&batch.limits);
    }
    Ok(if tally.errors > 0 {
        Exit::BadInput
    } else if is_read && batch.cancel.is_cancelled() {
        Exit::Stopped
    } else {
        Exit::Success
    })
}

struct Batch<'s, 'a> {
    options: &'s Options,
    queries: usize,
    solve: Solve<'s, 'a>,
    limits: Limits,
    cancel: Cancel,
    /// Threads take one query at a time, so they end together however the sizes are spread.
    next: AtomicUsize,
    lanes: Vec<Lane>,
}

/// What one thread shares with the printer alone, so that short queries do not wait for each other.
#[derive(Default)]
#[repr(align(128))] // No two lanes share a cache line.
struct Lane {
    outbox: Mutex<Outbox>,
    room: Condvar,
    /// Follows the batch's switch. Every search clones it, which is slow if threads share one.
    cancel: Cancel,
}

/// Results on their way out.
#[derive(Default)]
struct Outbox {
    text: Vec<u8>,
    /// The number of each query in `text`, and the length of its line.
    lines: VecDeque<(usize, usize)>,
    tally: Tally,
}

impl Lane {
    fn outbox(&self) -> MutexGuard<'_, Outbox> {
        self.outbox.lock().expect("no thread panics")
    }
}

impl Batch<'_, '_> {
    fn work(&self, lane: &Lane) {
        let limits = self.limits.clone().cancel(lane.cancel.clone());
        let mut driver = Driver::new(self.options, limits, Progress::default());
        let (cancel, share) = (self.cancel.clone(), MOST_WAITING_BYTES / self.lanes.len());
        while !cancel.is_cancelled() {
            let number = self.next.fetch_add(1, Ordering::Relaxed);
            if number >= self.queries {
                break;
            }
            let result = (self.solve)(number, &mut driver);

            let mut outbox = lane.outbox();
            let Outbox { text, lines, tally } = &mut *outbox;
            let start = text.len();
            match self.options.json {
                true => json::batch_line(text, &result),
                false => text.extend(summary::row(number, &result).into_bytes()),
            }
            lines.push_back((number, text.len() - start));
            tally.add(&result);
            let is_full = |outbox: &mut Outbox| outbox.text.len() > share && !cancel.is_cancelled();
            drop(lane.room.wait_while(outbox, is_full));
        }
    }

    fn print_until(&self, all_done: &mpsc::Receiver<()>) -> io::Result<()> {
        let (mut progress, mut out, mut printed) = (Progress::delayed(), io::stdout(), 0);
        let mut output = if self.options.json { Vec::new() } else { summary::header().into() };
        loop {
            let is_last = all_done.recv_timeout(TICK) != Err(mpsc::RecvTimeoutError::Timeout);
            if self.cancel.is_cancelled() {
                self.abandon();
            }
            let waiting = self.collect(&mut printed, &mut output);
            progress.suspend(|| out.write_all(&output))?;
            output.clear();
            if is_last {
                return out.flush();
            }
            progress.queries(printed + waiting, self.queries);
        }
    }

    /// Moves the lines of query `next` and those that follow without a gap to `output`. Returns
    /// how many lines still wait for an earlier one.
    fn collect(&self, next: &mut usize, output: &mut Vec<u8>) -> usize {
        let mut outboxes = Vec::from_iter(self.lanes.iter().map(|lane| (lane.outbox(), 0)));
        while let Some((outbox, taken)) = outboxes
            .iter_mut()
            .find(|(outbox, _)| outbox.lines.front().is_some_and(|(number, _)| number == next))
            && let Some((_, length)) = outbox.lines.pop_front()
        {
            output.extend(&outbox.text[*taken..][..length]);
            *taken += length;
            *next += 1;
        }
        let mut waiting = 0;
        for ((mut outbox, taken), lane) in outboxes.into_iter().zip(&self.lanes) {
            outbox.text.drain(..taken);
            waiting += outbox.lines.len();
            lane.room.notify_one();
        }
        waiting
    }

    /// Stops every thread.
    fn abandon(&self) {
        self.cancel.cancel();
        for lane in &self.lanes {
            lane.cancel.cancel();
            // Under the lock, so that the thread is not between looking at the switch and waiting.
            let _outbox = lane.outbox();
            lane.room.notify_one();
        }
    }
}
