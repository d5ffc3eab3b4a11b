//! Holds a preparation to its limits, and reports how far it is.

use std::time::Instant;

use search_core::{Cancel, Error, Limits, Reason};

/// Why a graph was not prepared.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum PrepareError {
    /// A limit was reached.
    #[error("the preparation was stopped: {0}")]
    Stopped(Reason),
    /// The cost of some path overflows its type.
    #[error(transparent)]
    Cost(#[from] Error),
}

/// How far a preparation is. The last nodes take the longest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The nodes that have their place in the hierarchy.
    pub contracted: usize,
    /// The nodes of the graph.
    pub nodes: usize,
}

pub(crate) struct Allowance<'a> {
    limits: &'a Limits,
    started: Instant,
    report: &'a mut dyn FnMut(Progress),
    pub progress: Progress,
    /// The steps taken so far, each about as long as following an arc.
    pub work: u64,
    next_look: u64,
    bytes: usize,
}

impl<'a> Allowance<'a> {
    /// The steps between two looks at the clock.
    const STRIDE: u64 = 1 << 16;

    pub fn new(limits: &'a Limits, nodes: usize, report: &'a mut dyn FnMut(Progress)) -> Self {
        let progress = Progress { contracted: 0, nodes };
        Self { limits, started: Instant::now(), report, progress, work: 0, next_look: 0, bytes: 0 }
    }

    /// Counts steps of work.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), PrepareError> {
        self.work += steps;
        if self.work < self.next_look { Ok(()) } else { self.look() }
    }

    /// Reports the progress, and checks the clock and the cancel switch.
    #[cold]
    pub fn look(&mut self) -> Result<(), PrepareError> {
        self.next_look = self.work + Self::STRIDE;
        (self.report)(self.progress);
        if self.limits.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(PrepareError::Stopped(Reason::Interrupted))
        } else if self.limits.time.is_some_and(|most| self.started.elapsed() >= most) {
            Err(PrepareError::Stopped(Reason::Time))
        } else {
            Ok(())
        }
    }

    /// Counts memory that is kept until the preparation ends.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<(), PrepareError> {
        if bytes > self.room() {
            return Err(PrepareError::Stopped(Reason::Memory));
        }
        self.bytes += bytes;
        Ok(())
    }

    /// The bytes that may still be held.
    #[inline]
    pub fn room(&self) -> usize {
        self.limits.memory.unwrap_or(usize::MAX) - self.bytes
    }
}
