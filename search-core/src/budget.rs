//! Holds work that is not a search to the limits of one.

use crate::clock::Clock;
use crate::{Limits, Reason, Stats};

/// The time and memory that [`Limits`] leave for work that expands no nodes, such as building the
/// tables of a heuristic. Threads may share it to [`check`](Self::check).
///
/// ```
/// use search_core::{Budget, Limits, Reason};
///
/// let limits = Limits::default().memory(1000);
/// let mut budget = Budget::new(&limits);
/// budget.hold(600)?;
/// budget.check()?;
/// assert_eq!(budget.hold(600), Err(Reason::Memory));
/// assert_eq!(budget.remaining().memory, Some(400));
/// # Ok::<(), Reason>(())
/// ```
#[derive(Debug)]
pub struct Budget<'a> {
    limits: &'a Limits,
    clock: Clock,
    held: usize,
}

impl<'a> Budget<'a> {
    /// Starts the clock.
    pub fn new(limits: &'a Limits) -> Self {
        Self { limits, clock: Clock::start(), held: 0 }
    }

    /// Fails once the time is up or the work is cancelled. It reads the clock, so call it every
    /// few thousand steps.
    pub fn check(&self) -> Result<(), Reason> {
        if self.limits.is_cancelled() {
            Err(Reason::Interrupted)
        } else if self.limits.is_late(&self.clock) {
            Err(Reason::Time)
        } else {
            Ok(())
        }
    }

    /// The bytes that may still be held.
    #[inline]
    pub fn room(&self) -> usize {
        self.limits.memory.unwrap_or(isize::MAX as usize) - self.held
    }

    /// Counts memory that is about to be taken, or fails if there is no room for it.
    #[inline]
    pub fn hold(&mut self, bytes: usize) -> Result<(), Reason> {
        if bytes > self.room() {
            return Err(Reason::Memory);
        }
        self.held += bytes;
        Ok(())
    }

    /// Counts memory that was held and is free again.
    #[inline]
    pub fn release(&mut self, bytes: usize) {
        self.held = self.held.saturating_sub(bytes);
    }

    /// The limits for a search that follows this work, beside the memory that is still held.
    pub fn remaining(&self) -> Limits {
        let spent = Stats { elapsed: self.clock.elapsed(), ..Stats::default() };
        let mut left = self.limits.remaining(&spent);
        left.memory = left.memory.map(|_| self.room());
        left
    }
}
