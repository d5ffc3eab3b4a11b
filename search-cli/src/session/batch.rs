//! Many queries on all cores, printed in the order of the file.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use search_core::Reason;
use search_problems::draw::{Batch, Comparison, Ending, Report};
use search_problems::input::{self, InputError};

use super::limits::{SEE_LIMITS, advise_on_memory, limits};
use crate::args::Options;
use crate::driver::{Answer, Driver};
use crate::output::ordered::OrderedOutput;
use crate::output::{Exit, header, is_read, print, terminal, write_line};
use crate::system::progress::Progress;

/// The longest that a result waits to be printed once its turn has come.
const TICK: Duration = Duration::from_millis(50);
/// The most output that waits for an earlier query or a slow reader.
const MOST_WAITING_BYTES: usize = 96 << 20;

/// The queries of a batch, each of which may be bad.
pub struct Queries<'f, Q> {
    file: &'f Path,
    queries: Vec<Result<Q, InputError>>,
}

impl<'f, Q: Sync> Queries<'f, Q> {
    pub fn load(
        file: &'f Path,
        parse: impl FnOnce(&str) -> Result<Vec<Result<Q, InputError>>, InputError>,
    ) -> Result<Self> {
        Self::new(file, input::load(file, parse)?)
    }

    pub fn new(file: &'f Path, queries: Vec<Result<Q, InputError>>) -> Result<Self> {
        ensure!(!queries.is_empty(), InputError::new("there are no queries").in_file(file));
        Ok(Self { file, queries })
    }

    pub fn answer(
        &self,
        options: &Options,
        solve: impl Fn(&Q, &mut Driver) -> Result<()> + Sync,
    ) -> Result<Exit> {
        self.answer_by(options, || &solve)
    }

    /// The same with a solver for each thread, which is given its queries in the order of the file.
    pub fn answer_by<S: FnMut(&Q, &mut Driver) -> Result<()>>(
        &self,
        options: &Options,
        solver: impl Fn() -> S + Sync,
    ) -> Result<Exit> {
        let Self { file, queries } = self;
        run(options, queries.len(), &|| {
            let mut solve = solver();
            Box::new(move |number, driver| {
                solve(
                    queries[number].as_ref().map_err(|error| error.clone().in_file(file))?,
                    driver,
                )
            })
        })
    }
}

/// Answers the query of a given number.
type Solve<'s> = Box<dyn FnMut(usize, &mut Driver) -> Result<()> + 's>;

/// Answers the queries numbered below `queries`.
fn run<'s>(
    options: &Options,
    queries: usize,
    solver: &(dyn Fn() -> Solve<'s> + Sync),
) -> Result<Exit> {
    let started = Instant::now();
    let threads = options.thread_count().get().min(queries).max(1);
    let (limits, deferred) = limits(options, threads, options.thread_count());
    let cancel = &deferred.0;
    // The main thread is the first to work, and in its place one of the pool's prints.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.with_context(|| format!("cannot start {threads} threads (see --threads)"))?;

    let waiting_bytes = limits.memory.map_or(usize::MAX, |each| each / 8).saturating_mul(threads);
    let output = OrderedOutput::new(threads, waiting_bytes.min(MOST_WAITING_BYTES));
    // Threads take one query at a time, so they end together however the sizes are spread.
    let (next, batch) = (
        AtomicUsize::new(0),
        Mutex::new(Batch::new(options.compare && !options.algorithms.is_empty())),
    );
    let is_out_of_memory = AtomicBool::new(false);
    let work = || {
        let (writer, query) = (RefCell::new(output.writer(cancel)), Cell::new(0));
        let write = |rank, result: Result<&Report, &str>| {
            batch.lock().expect("no thread panics").add(rank, result.ok());
            if result.is_ok_and(|report| report.ending == Ending::Stopped(Reason::Memory)) {
                is_out_of_memory.store(true, Relaxed);
            }
            // If the output is closed, the end of the entry says so too.
            let _ = write_line(&mut *writer.borrow_mut(), options, query.get() + 1, result);
        };
        let mut receive = |answer: Answer| {
            if let Answer::Search { rank, report, .. } = answer {
                write(rank, Ok(report));
            }
            Ok(())
        };
        let mut driver = Driver::new(options, limits.clone(), Progress::default(), &mut receive);
        let mut solve = solver();
        while !cancel.is_cancelled()
            && let number = next.fetch_add(1, Relaxed)
            && number < queries
        {
            query.set(number);
            writer.borrow_mut().begin(number);
            if let Err(error) = solve(number, &mut driver) {
                write(0, Err(&format!("{error:#}")));
            }
            if writer.borrow_mut().end().is_err() {
                break;
            }
        }
    };
    let mut written = Ok(());
    pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            written = print_in_order(options, queries, &output).inspect_err(|_| {
                cancel.cancel();
                output.close();
            });
        });
        (1..threads).for_each(|_| scope.spawn(|_| work()));
        work();
    });

    let (batch, begun) =
        (batch.into_inner().expect("no thread panics"), next.into_inner().min(queries));
    let totals = || {
        let totals = batch.totals([begun, queries], threads, started.elapsed(), terminal());
        let limits = Comparison::new(options.limits_of_each(&limits)).limits_in_words();
        if options.compare { format!("{totals}\n\n{limits} {SEE_LIMITS}") } else { totals }
    };
    let is_read =
        is_read(written)? && (options.json || options.csv || print(&format!("\n{}", totals()))?);
    if is_read && is_out_of_memory.into_inner() && !options.is_compared() {
        advise_on_memory(options, &limits);
    }
    Ok(if batch.errors() > 0 { Exit::BadInput } else { Exit::Success })
}

fn print_in_order(options: &Options, queries: usize, output: &OrderedOutput) -> io::Result<()> {
    let (mut progress, mut out) = (Progress::delayed(), io::stdout());
    out.write_all(header(options).as_bytes())?;
    while let Some((bytes, done)) = output.take(TICK) {
        progress.suspend(|| out.write_all(&bytes))?;
        progress.queries(done, queries);
    }
    out.flush()
}
