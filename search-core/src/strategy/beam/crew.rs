//! Who expands a layer: one thread, or several.

use super::brood::{Brood, Sieve};
use crate::{Heuristic, Problem};

pub(crate) trait Crew<P: Problem, H, R>: Copy {
    /// How many nodes of a layer so wide to put in a brood, and how many broods to expand at once.
    fn portions(self, width: usize) -> (usize, usize);

    /// Expands every brood, and calls `meanwhile` on this thread.
    fn expand(self, sieve: &Sieve<P, H, R>, broods: &mut [Brood<P>], meanwhile: impl FnOnce());
}

/// The calling thread.
#[derive(Clone, Copy)]
pub(crate) struct Alone;

impl Alone {
    /// Enough nodes to overlap the cache misses of a wide layer, but a small part of any.
    fn portion(width: usize) -> (usize, usize) {
        ((width / 256).clamp(1, 64), 1)
    }
}

impl<P, H, R> Crew<P, H, R> for Alone
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    R: Heuristic<P::State, P::Action, P::Cost>,
{
    fn portions(self, width: usize) -> (usize, usize) {
        Self::portion(width)
    }

    #[inline]
    fn expand(self, sieve: &Sieve<P, H, R>, broods: &mut [Brood<P>], meanwhile: impl FnOnce()) {
        meanwhile();
        broods.iter_mut().for_each(|brood| sieve.expand(brood));
    }
}

/// So many threads, counting the caller.
#[cfg(feature = "threads")]
#[derive(Clone, Copy)]
pub(crate) struct Team(pub usize);

#[cfg(feature = "threads")]
impl<P, H, R> Crew<P, H, R> for Team
where
    P: Problem<State: Send, Action: Send, Cost: Send + Sync> + Sync,
    H: Heuristic<P::State, P::Action, P::Cost> + Sync,
    R: Heuristic<P::State, P::Action, P::Cost> + Sync,
{
    fn portions(self, width: usize) -> (usize, usize) {
        // A thread takes as long to start as a hundred nodes take to expand.
        const BROOD: usize = 128;
        let broods = (width / 16 / BROOD).min(self.0.saturating_mul(32));
        if self.0 > 1 && broods >= 4 { (BROOD, broods) } else { Alone::portion(width) }
    }

    fn expand(self, sieve: &Sieve<P, H, R>, broods: &mut [Brood<P>], meanwhile: impl FnOnce()) {
        let helpers = self.0.min(broods.len() / 2).saturating_sub(1);
        if helpers == 0 {
            return Alone.expand(sieve, broods, meanwhile);
        }
        let queue = std::sync::Mutex::new(broods.iter_mut());
        let work = || {
            let broods = core::iter::from_fn(|| queue.lock().ok()?.next());
            broods.for_each(|brood| sieve.expand(brood));
        };
        std::thread::scope(|scope| {
            for _ in 0..helpers {
                // If the system refuses a thread, the others do its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            meanwhile();
            work();
        });
    }
}
