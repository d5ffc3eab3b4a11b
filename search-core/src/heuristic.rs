//! Estimates of the cost still to go.

use crate::{Cost, Error};

/// An estimate of the cheapest cost from a state to a goal.
///
/// Any `Fn(&State) -> Cost` is a heuristic. The engine cannot tell whether a closure
/// overestimates, so it proves nothing from one unless it is given to
/// [`Search::admissible`](crate::Search::admissible) or wrapped in [`Admissible`].
///
/// An estimate of [`Cost::INFINITY`] declares a dead end. The search drops the state and takes
/// your word for it, admissible or not.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a heuristic for states `{S}` with costs `{C}`",
    note = "a closure `|state: &{S}| -> {C}` will do, with the type of its argument written out"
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
}

impl<S, A, C, F: Fn(&S) -> C> Heuristic<S, A, C> for F {
    #[inline]
    fn estimate(&self, state: &S) -> C {
        self(state)
    }
}

/// Refuses a heuristic that claims to be admissible and is above zero at `goal`. It is most likely
/// for another problem, so nothing that rests on it is proven.
#[inline]
pub(crate) fn check_at_goal<S, A, C: Cost>(
    heuristic: &impl Heuristic<S, A, C>,
    goal: &S,
) -> Result<(), Error> {
    match heuristic.is_admissible().then(|| heuristic.estimate(goal)) {
        Some(estimate) if estimate > C::ZERO => Err(Error::NonzeroAtGoal(estimate.to_f64())),
        _ => Ok(()),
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
}
