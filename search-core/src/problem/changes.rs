//! What has changed in a world, for those who keep work that was done on it.

use alloc::collections::VecDeque;

use super::Fingerprint;

/// How some steps have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// They have only closed or become dearer, so every lower bound still holds.
    Rise,
    /// In any way.
    Any,
}

/// The latest changes to a world, from which a problem can answer
/// [`changes_since`](super::Problem::changes_since). It keeps 4,096 of them.
///
/// ```
/// use search_core::problem::{Change, ChangeLog, Fingerprint};
///
/// let mut log = ChangeLog::default();
/// let earlier = Fingerprint::new("my world").revision(log.revision());
/// log.record("hall", Change::Rise);
/// assert!(log.since(earlier).unwrap().eq([(&"hall", Change::Rise)]));
/// log.reset();
/// assert!(log.since(earlier).is_none());
/// ```
#[derive(Clone, Debug)]
pub struct ChangeLog<T> {
    revision: usize,
    /// Each with the revision that it ended.
    entries: VecDeque<(usize, T, Change)>,
}

impl<T> Default for ChangeLog<T> {
    fn default() -> Self {
        Self { revision: Fingerprint::unique(), entries: VecDeque::new() }
    }
}

impl<T> ChangeLog<T> {
    const MOST_ENTRIES: usize = 4096;

    /// The key for [`Fingerprint::revision`]. It is new with every change, and shared only with clones.
    #[inline]
    pub fn revision(&self) -> usize {
        self.revision
    }

    /// Notes a change to one `part` of the world.
    #[inline]
    pub fn record(&mut self, part: T, change: Change) {
        if self.entries.len() == Self::MOST_ENTRIES {
            self.entries.pop_front();
        }
        self.entries.push_back((self.revision, part, change));
        self.revision = Fingerprint::unique();
    }

    /// Notes that anything may have changed.
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    /// The changes since the revision of `earlier`, oldest first, if all of them are known.
    pub fn since(
        &self,
        earlier: Fingerprint,
    ) -> Option<impl ExactSizeIterator<Item = (&T, Change)> + Clone> {
        let is_earlier = |revision: usize| earlier.revision(revision) == earlier;
        let first = match is_earlier(self.revision) {
            true => self.entries.len(),
            false => self.entries.iter().rposition(|entry| is_earlier(entry.0))?,
        };
        Some(self.entries.range(first..).map(|(_, part, change)| (part, *change)))
    }
}
