//! When a search must stop.

use alloc::sync::Arc;
use core::num::NonZeroU16;
use core::sync::atomic::{AtomicBool, Ordering};
use core::time::Duration;

use super::Stats;

/// Bounds on the work of a search. The default has none.
///
/// ```
/// use search_core::Limits;
///
/// let limits = Limits::default().expansions(10_000).memory(200 << 20);
/// assert_eq!(limits.expansions, Some(10_000));
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[must_use]
pub struct Limits {
    /// The most nodes to expand.
    pub expansions: Option<u64>,
    /// The longest time to search.
    #[cfg(feature = "std")]
    pub time: Option<Duration>,
    /// The most bytes to hold in nodes, tables and the frontier.
    pub memory: Option<usize>,
    /// Nodes this many actions from the start are not expanded.
    pub depth: Option<usize>,
    /// A switch that stops the search from outside.
    pub cancel: Option<Cancel>,
    /// The most threads for preparing a map.
    pub threads: Option<NonZeroU16>,
}

impl Limits {
    /// Expands at most `count` nodes.
    pub fn expansions(mut self, count: u64) -> Self {
        self.expansions = Some(count);
        self
    }

    /// Searches for at most `time`. The clock is read every thousand nodes or so.
    #[cfg(feature = "std")]
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Holds about `bytes` at most. States that own heap memory must report it in
    /// [`Problem::state_heap_bytes`](crate::Problem::state_heap_bytes).
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = Some(bytes);
        self
    }

    /// Does not expand nodes that are `actions` steps from the start. If some solution fits, a
    /// complete strategy finds one.
    pub fn depth(mut self, actions: usize) -> Self {
        self.depth = Some(actions);
        self
    }

    /// Stops once `cancel` is thrown.
    pub fn cancel(mut self, cancel: Cancel) -> Self {
        self.cancel = Some(cancel);
        self
    }

    /// Prepares a map on at most `count` threads, or with 0, on one for each core, which is the default.
    /// Strategies, tables of costs and pattern databases have their own settings.
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = NonZeroU16::new(count.try_into().unwrap_or(u16::MAX));
        self
    }

    /// What is left of the expansions and the time after `spent`, so that several searches in a
    /// row can share one limit.
    pub fn remaining(&self, spent: &Stats) -> Self {
        Self {
            expansions: self.expansions.map(|most| most.saturating_sub(spent.expanded)),
            #[cfg(feature = "std")]
            time: self.time.map(|most| most.saturating_sub(spent.elapsed)),
            ..self.clone()
        }
    }

    /// These limits, with the time divided by `divisor`.
    pub(crate) fn share_of_time(&self, divisor: u32) -> Self {
        let _ = divisor;
        Self {
            #[cfg(feature = "std")]
            time: self.time.map(|time| time / divisor),
            ..self.clone()
        }
    }

    #[inline]
    pub(crate) fn time_limit(&self) -> Option<Duration> {
        #[cfg(feature = "std")]
        return self.time;
        #[cfg(not(feature = "std"))]
        None
    }
}

/// Stops searches from another thread or a signal handler. Clones share one switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Makes every search that holds this switch stop soon.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
