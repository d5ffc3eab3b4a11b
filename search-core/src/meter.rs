//! Counts the work of a search and holds it to its limits.

use crate::clock::Clock;
use crate::{Limits, Reason, Stats};

/// The most nodes between two looks at the clock, the memory and the cancel switch.
const LONGEST_STRIDE: u64 = 1024;

/// Statistics, and the allowance of the stretch of work now running.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    pub stats: Stats,
    /// Set when an observer asks to stop, and cleared when the search does.
    interrupted: bool,
    last_expansion: u64,
    /// The nodes to expand or generate before the next look.
    until_look: i64,
    stride: u64,
    clock: Clock,
}

impl Meter {
    /// Starts the clock, with a fresh allowance of expansions and time.
    #[inline]
    pub fn resume(&mut self, limits: &Limits) {
        let allowance = limits.expansions.unwrap_or(u64::MAX);
        self.last_expansion = self.stats.expanded.saturating_add(allowance);
        self.until_look = 0;
        // Early looks are close together in case each expansion is slow.
        self.stride = if limits.time_limit().is_some() { 1 } else { LONGEST_STRIDE };
        self.clock.keep_running();
    }

    /// Stops the clock.
    #[inline]
    pub fn pause(&mut self) {
        self.stats.elapsed += core::mem::take(&mut self.clock).elapsed();
    }

    /// The statistics, with the clock read now.
    pub fn reading(&self) -> Stats {
        Stats { elapsed: self.stats.elapsed + self.clock.elapsed(), ..self.stats }
    }

    /// Whether it is time to call [`Self::look`]. This is all that most expansions pay.
    #[inline]
    pub fn is_due(&self) -> bool {
        self.until_look <= 0
    }

    /// The expansions that may be made before a look is due.
    #[inline]
    pub fn until_due(&self) -> u64 {
        self.until_look.max(0) as u64
    }

    /// Counts an expansion that generated so many successors.
    #[inline]
    pub fn count_expansion(&mut self, generated: u64) {
        self.count_expansions(1, generated);
    }

    /// Counts so many expansions, and their successors.
    #[inline]
    pub fn count_expansions(&mut self, expanded: u64, generated: u64) {
        self.stats.expanded += expanded;
        self.until_look -= expanded as i64;
        self.count_generated(generated);
    }

    /// Counts the successors of expansions that were counted before.
    #[inline]
    pub fn count_generated(&mut self, generated: u64) {
        self.stats.generated += generated;
        self.until_look -= generated as i64;
    }

    /// Makes the search stop before its next expansion.
    #[inline]
    pub fn interrupt(&mut self) {
        self.interrupted = true;
        self.until_look = 0;
    }

    /// The expansions that are still allowed.
    #[cfg(feature = "threads")]
    pub fn allowance(&self) -> u64 {
        self.last_expansion - self.stats.expanded
    }

    /// Makes a look due, after work that was counted elsewhere.
    #[cfg(feature = "threads")]
    pub fn look_soon(&mut self) {
        self.until_look = 0;
    }

    /// The limit that forbids another expansion, if any does.
    pub fn look(&mut self, limits: &Limits, bytes: usize) -> Option<Reason> {
        if core::mem::take(&mut self.interrupted) || limits.is_cancelled() {
            Some(Reason::Interrupted)
        } else if self.stats.expanded >= self.last_expansion {
            Some(Reason::Expansions)
        } else if bytes == usize::MAX || limits.memory.is_some_and(|most| bytes > most) {
            Some(Reason::Memory)
        } else if limits.is_late(&self.clock) {
            Some(Reason::Time)
        } else {
            // A small memory limit must not be overrun by a whole stride of nodes.
            let room = limits.memory.map_or(u64::MAX, |most| most as u64 / 1024);
            let allowance = self.last_expansion - self.stats.expanded;
            self.until_look = self.stride.min(room).min(allowance) as i64;
            self.stride = (2 * self.stride).min(LONGEST_STRIDE);
            None
        }
    }

    /// Raises the peaks to these sizes.
    #[inline]
    pub fn hold(&mut self, frontier: usize, nodes: usize) {
        self.stats.peak_frontier = self.stats.peak_frontier.max(frontier);
        self.stats.peak_nodes = self.stats.peak_nodes.max(nodes);
    }
}
