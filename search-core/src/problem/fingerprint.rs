//! Telling one problem from another, cheaply.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use core::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxBuildHasher;

/// Hashes of what defines a problem, apart from its starts.
///
/// A ready heuristic [remembers](super::Heuristic::made_for) that of its problem, and so does a
/// [resumed](crate::Searcher::resumed) search, so that neither proves anything about another.
///
/// | Differs | A heuristic | A resumed search |
/// | --- | --- | --- |
/// | The state space | Is [refused](super::Error::ForeignHeuristic) | Begins anew |
/// | The goals | Guides, but proves nothing | Begins anew |
/// | The revision | Guides, but proves nothing | Goes on, and checks its answer |
///
/// ```
/// use search_core::problem::Fingerprint;
///
/// let (size, changes) = ((64, 64), 7);
/// let towards = |goals: [(u8, u8); 2]| Fingerprint::new(size).goals(goals).revision(changes);
/// assert_eq!(towards([(0, 0), (5, 9)]), towards([(5, 9), (0, 0)]));
/// assert_ne!(towards([(0, 0), (5, 9)]), towards([(0, 9), (5, 0)]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint {
    pub(crate) space: u64,
    pub(crate) goals: u64,
    revision: u64,
}

impl Fingerprint {
    /// For a problem whose states mean what they do by `space`, such as the shape of its board.
    #[inline]
    pub fn new(space: impl Hash) -> Self {
        Self { space: FxBuildHasher.hash_one(space), goals: 0, revision: 0 }
    }

    /// For a problem that is built on this one's, with other states or costs that `key` describes.
    #[inline]
    #[must_use]
    pub fn variant(self, key: impl Hash) -> Self {
        Self { space: FxBuildHasher.hash_one((self.space, key)), ..self }
    }

    /// With these goals, in any order.
    #[inline]
    #[must_use]
    pub fn goals(self, goals: impl IntoIterator<Item: Hash>) -> Self {
        Self { goals: hash_of_set(goals), ..self }
    }

    /// With a `key` that changes whenever a step or its cost does.
    #[inline]
    #[must_use]
    pub fn revision(self, key: impl Hash) -> Self {
        Self { revision: FxBuildHasher.hash_one(key), ..self }
    }

    /// For the steps turned round. A [`Reversed`](super::Reversed) problem has this, with the starts as
    /// its goals.
    #[inline]
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { revision: !self.revision, ..self }
    }

    /// A number that no earlier call gave: a key for the [`revision`](Self::revision) of a world
    /// that has just been made or changed.
    pub fn unique() -> usize {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        NEXT.fetch_add(1, Ordering::Relaxed)
    }
}

/// A hash that depends neither on the order of `items` nor on repeats.
#[inline]
pub(crate) fn hash_of_set(items: impl IntoIterator<Item: Hash>) -> u64 {
    let mut hashes = items.into_iter().map(|item| FxBuildHasher.hash_one(item));
    let Some(first) = hashes.next() else { return 0 };
    let mut others = Vec::from_iter(hashes.filter(|&hash| hash != first));
    others.sort_unstable();
    others.dedup();
    // Without the mixing, sets of equal sum would collide.
    others.into_iter().chain([first]).map(|hash| mix(mix(hash) ^ 1)).fold(0, u64::wrapping_add)
}

/// A folded multiplication, after which every bit depends on every bit of `hash`.
#[inline(always)]
pub(crate) fn mix(hash: u64) -> u64 {
    let product = u128::from(hash) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}
