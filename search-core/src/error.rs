//! Numbers that no search can work with.

use crate::Cost;

/// A problem or heuristic gave a value on which no answer could be trusted.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A step's cost was negative or NaN.
    #[error("a step costs {0}, but costs must be numbers of zero or more")]
    InvalidCost(f64),
    /// An estimate was negative or NaN.
    #[error("the heuristic gave {0}, but estimates must be numbers of zero or more")]
    InvalidEstimate(f64),
    /// A weight was negative, infinite or NaN.
    #[error("the weight is {0}, but it must be a finite number of zero or more")]
    InvalidWeight(f64),
    /// A best-first evaluation was NaN.
    #[error("the evaluation function gave NaN")]
    InvalidEvaluation,
    /// A path's cost, or its cost plus its estimate, was too large for the cost type.
    #[error("the cost of a path overflows its type")]
    Overflow,
}

/// The cost of a path of cost `g` with one more step.
#[inline]
pub(crate) fn extend<C: Cost>(g: C, step: C) -> Result<C, Error> {
    if step >= C::ZERO {
        g.plus(step).ok_or(Error::Overflow)
    } else {
        Err(Error::InvalidCost(step.to_f64()))
    }
}

/// A usable estimate, or `None` for a dead end.
#[inline]
pub(crate) fn screen<C: Cost>(estimate: C) -> Result<Option<C>, Error> {
    if estimate >= C::ZERO {
        Ok(Some(estimate).filter(|h| *h < C::INFINITY))
    } else {
        Err(Error::InvalidEstimate(estimate.to_f64()))
    }
}
