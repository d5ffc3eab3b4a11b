//! What keeps a search from giving any answer.

use alloc::{boxed::Box, sync::Arc};
use core::{fmt, ops::Deref};

/// A problem or heuristic failed, or gave a value on which no answer could be trusted.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A step's cost, or a member of it, was negative, infinite or NaN.
    #[error(
        "a step costs {0}, but costs, and all members of a tuple, must be finite numbers of zero or more"
    )]
    InvalidCost(f64),
    /// An estimate was negative or NaN.
    #[error("the heuristic gave {0}, but estimates must be numbers of zero or more")]
    InvalidEstimate(f64),
    /// A heuristic that claims to be admissible was above zero at a goal, in a search for several
    /// solutions. A single solution is given all the same, without a lower bound.
    #[error(
        "the heuristic claims to be admissible, but gave {0} at a goal; is it for another problem?"
    )]
    NonzeroAtGoal(f64),
    /// A weight was negative, infinite or NaN.
    #[error("the weight is {0}, but it must be a finite number of zero or more")]
    InvalidWeight(f64),
    /// A best-first evaluation was NaN.
    #[error("the evaluation function gave NaN")]
    InvalidEvaluation,
    /// The answer depends on a path whose cost is too large for the cost type.
    #[error("the cost of a path overflows its type")]
    Overflow,
    /// The heuristic was made for a problem with other states, such as a board of another shape.
    #[error("the heuristic was made for a problem with other states")]
    ForeignHeuristic,
    /// The problem contradicted itself in a way that the strategy cannot do with.
    #[error("the problem is inconsistent: {0}")]
    Inconsistent(&'static str),
    /// The workers of a distributed search could not work together, or another of them failed.
    #[error("{0}")]
    Workers(Box<str>),
    /// The problem reported a [failure](super::Problem::failure).
    #[error("{0}")]
    Problem(Failure),
}

impl Error {
    pub(crate) const STEP_IS_GONE: Self =
        Self::Inconsistent("a state's successors differ from one call to the next");
    pub(crate) const ORDER_VARIES: Self = Self::Inconsistent(
        "this strategy needs its starts and successors in the same order every time, which a `HashSet` does not give",
    );
}

/// An error of the problem's own. It dereferences to that error, so `downcast_ref` gives it back.
#[derive(Clone, Debug)]
pub struct Failure(Arc<Cause>);

type Cause = dyn core::error::Error + Send + Sync;

impl Failure {
    /// Wraps any error, or a message.
    pub fn new(cause: impl Into<Box<Cause>>) -> Self {
        Self(cause.into().into())
    }
}

impl Deref for Failure {
    type Target = Cause;

    fn deref(&self) -> &Cause {
        &*self.0
    }
}

/// A failure equals only its clones.
impl PartialEq for Failure {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}
