//! Estimates of the cost still to go.

use super::{Cost, Fingerprint, Problem};

/// An estimate of the cheapest cost from a state to a goal.
///
/// Any `Fn(&State) -> Cost` is a heuristic. The engine cannot tell whether a closure
/// overestimates, so it proves nothing from one unless it is given to
/// [`Search::admissible`](crate::Search::admissible) or wrapped in [`Admissible`].
///
/// From an admissible heuristic, [`Cost::INFINITY`] declares a dead end, which the search drops. From
/// any other it is only a very high estimate.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a heuristic for states `{S}` with costs `{C}`",
    note = "give a closure `|state| …` to `Search::estimate` or `Search::admissible`"
)]
pub trait Heuristic<S, A, C> {
    /// The estimate for `state`.
    fn estimate(&self, state: &S) -> C;

    /// The estimate for `state`, which `action` reached from `parent`, whose estimate is known.
    ///
    /// It must equal [`estimate`](Self::estimate). Override it where that is faster.
    #[inline]
    fn update(&self, parent: &S, parent_estimate: C, action: &A, state: &S) -> C {
        let _ = (parent, parent_estimate, action);
        self.estimate(state)
    }

    /// Whether the estimate is known never to exceed the true cost.
    #[inline]
    fn is_admissible(&self) -> bool {
        false
    }

    /// The [fingerprint](Problem::fingerprint) of the problem that it was made for, if it suits only
    /// that one. It does not count as admissible in a search of any other.
    #[inline]
    fn made_for(&self) -> Option<Fingerprint> {
        None
    }

    /// Whether an estimate reads memory that the problem has [prefetched](crate::store::prefetch) on
    /// generating the state. [Batched](crate::IdaStar::batched) IDA* then generates a whole batch
    /// before it asks for any estimate.
    #[inline]
    fn is_prefetched(&self) -> bool {
        false
    }
}

/// Short for a [`Heuristic`] with the states, actions and costs of `P`.
pub trait HeuristicFor<P: Problem>: Heuristic<P::State, P::Action, P::Cost> {}

impl<P: Problem, H: Heuristic<P::State, P::Action, P::Cost>> HeuristicFor<P> for H {}

impl<S, A, C, F: Fn(&S) -> C> Heuristic<S, A, C> for F {
    #[inline]
    fn estimate(&self, state: &S) -> C {
        self(state)
    }
}

/// The heuristic that knows nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zero;

impl<S, A, C: Cost> Heuristic<S, A, C> for Zero {
    #[inline]
    fn estimate(&self, _: &S) -> C {
        C::ZERO
    }

    #[inline]
    fn is_admissible(&self) -> bool {
        true
    }
}

/// A heuristic, or with `None` zero.
impl<S, A, C: Cost, H: Heuristic<S, A, C>> Heuristic<S, A, C> for Option<H> {
    #[inline]
    fn estimate(&self, state: &S) -> C {
        self.as_ref().map_or(C::ZERO, |inner| inner.estimate(state))
    }

    #[inline]
    fn update(&self, parent: &S, parent_estimate: C, action: &A, state: &S) -> C {
        self.as_ref().map_or(C::ZERO, |inner| inner.update(parent, parent_estimate, action, state))
    }

    fn is_admissible(&self) -> bool {
        self.as_ref().is_none_or(H::is_admissible)
    }

    fn made_for(&self) -> Option<Fingerprint> {
        self.as_ref()?.made_for()
    }

    #[inline]
    fn is_prefetched(&self) -> bool {
        self.as_ref().is_some_and(H::is_prefetched)
    }
}

/// Your word that a closure never overestimates, so that results can be called optimal.
#[derive(Clone, Copy, Debug)]
pub struct Admissible<F>(pub F);

impl<S, A, C, F: Fn(&S) -> C> Heuristic<S, A, C> for Admissible<F> {
    #[inline]
    fn estimate(&self, state: &S) -> C {
        self.0(state)
    }

    #[inline]
    fn is_admissible(&self) -> bool {
        true
    }
}

/// Lends a heuristic to a search, so that one with large tables serves many.
#[derive(Debug)]
pub struct Borrowed<'a, H: ?Sized>(pub &'a H);

impl<H: ?Sized> Clone for Borrowed<'_, H> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<H: ?Sized> Copy for Borrowed<'_, H> {}

impl<S, A, C, H: Heuristic<S, A, C> + ?Sized> Heuristic<S, A, C> for Borrowed<'_, H> {
    #[inline]
    fn estimate(&self, state: &S) -> C {
        self.0.estimate(state)
    }

    #[inline]
    fn update(&self, parent: &S, parent_estimate: C, action: &A, state: &S) -> C {
        self.0.update(parent, parent_estimate, action, state)
    }

    #[inline]
    fn is_admissible(&self) -> bool {
        self.0.is_admissible()
    }

    #[inline]
    fn made_for(&self) -> Option<Fingerprint> {
        self.0.made_for()
    }

    #[inline]
    fn is_prefetched(&self) -> bool {
        self.0.is_prefetched()
    }
}
