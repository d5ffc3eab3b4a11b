//! Many queries on all cores, printed in the order of the file.

use std::collections::BTreeMap;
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
use crate::report::summary::{self, Tally};
use crate::report::{Report, json};
use crate::session;
use crate::session::progress::Progress;

/// How often finished results are printed.
const TICK: Duration = Duration::from_millis(50);
/// Threads wait while this much output waits for an earlier query or a slow reader.
const MOST_WAITING_BYTES: usize = 32 << 20;

/// Answers the query of a given number.
type Solve<'s, 'a> = &'s (dyn Fn(usize, &mut Driver) -> Result<Report<'a>> + Sync);

/// Answers the queries numbered below `queries`.
pub fn run(options: &Options, queries: usize, solve: Solve) -> Result<Exit> {
    let started = Instant::now();
    let threads = options.thread_count().get().min(queries).max(1);
    let cancel = session::cancel_on_interrupt();
    let batch = Batch {
        options,
        queries,
        solve,
        limits: session::limits(options, threads, &cancel),
        cancel,
        next: AtomicUsize::new(0),
        queue: Mutex::default(),
        room: Condvar::new(),
    };
    if !options.json {
        let mut queue = batch.queue();
        queue.ready = summary::header().into_bytes();
        queue.waiting_bytes = queue.ready.len();
    }
    let written = thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last thread ends.
        let (working, all_done) = mpsc::channel::<()>();
        for _ in 0..threads {
            let (working, batch) = (working.clone(), &batch);
            let work = move || (batch.work(), drop(working));
            let thread = thread::Builder::new().spawn_scoped(scope, work);
            thread.inspect_err(|_| batch.abandon()).context("cannot start a thread")?;
        }
        drop(working);
        anyhow::Ok(batch.print_until(&all_done).inspect_err(|_| batch.abandon()))
    })?;

    let tally = &batch.queue().tally;
    let written = written.and_then(|()| match options.json {
        true => Ok(()),
        false => {
            let text = tally.render(queries, threads, started.elapsed());
            anstream::stdout().write_all(text.as_bytes())
        }
    });
    let is_read = session::is_read(written)?;
    if is_read && tally.out_of_memory > 0 {
        session::advise_on_memory(options, &batch.limits);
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
    queue: Mutex<Queue>,
    room: Condvar,
}

/// Results on their way out.
#[derive(Default)]
struct Queue {
    /// The output of the first `in_order` queries, less what is printed.
    ready: Vec<u8>,
    in_order: usize,
    /// Output that waits for an earlier query.
    early: BTreeMap<usize, Vec<u8>>,
    waiting_bytes: usize,
    tally: Tally,
}

impl Batch<'_, '_> {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect("no thread panics")
    }

    fn work(&self) {
        let mut driver = Driver::new(self.options, self.limits.clone(), Progress::default());
        while !self.cancel.is_cancelled() {
            let number = self.next.fetch_add(1, Ordering::Relaxed);
            if number >= self.queries {
                break;
            }
            let result = (self.solve)(number, &mut driver);
            let line = match self.options.json {
                true => json::batch_line(&result),
                false => summary::row(number, &result).into_bytes(),
            };

            let mut guard = self.queue();
            let queue = &mut *guard;
            queue.tally.add(&result);
            queue.waiting_bytes += line.len();
            queue.early.insert(number, line);
            while let Some(line) = queue.early.remove(&queue.in_order) {
                queue.ready.extend(line);
                queue.in_order += 1;
            }
            drop(self.room.wait_while(guard, |queue| {
                queue.waiting_bytes > MOST_WAITING_BYTES && !self.cancel.is_cancelled()
            }));
        }
    }

    fn print_until(&self, all_done: &mpsc::Receiver<()>) -> io::Result<()> {
        let (mut progress, mut out, mut output) = (Progress::delayed(), io::stdout(), Vec::new());
        loop {
            let is_last = all_done.recv_timeout(TICK) != Err(mpsc::RecvTimeoutError::Timeout);
            let mut queue = self.queue();
            output.clear();
            std::mem::swap(&mut output, &mut queue.ready);
            queue.waiting_bytes -= output.len();
            let done = queue.in_order + queue.early.len();
            drop(queue);
            self.room.notify_all();
            progress.suspend(|| out.write_all(&output))?;
            if is_last {
                return out.flush();
            }
            progress.queries(done, self.queries);
        }
    }

    /// Stops every thread, because their results can no longer be printed.
    fn abandon(&self) {
        // Under the lock, so that no thread is between looking at the switch and waiting.
        let _queue = self.queue();
        self.cancel.cancel();
        self.room.notify_all();
    }
}
