//! Numbers that no search can work with.

/// A problem or heuristic gave a value on which no answer could be trusted.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A step's cost was negative, infinite or NaN.
    #[error("a step costs {0}, but costs must be finite numbers of zero or more")]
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
    /// A path's cost, or its cost plus its estimate, was too large for the cost type.
    #[error("the cost of a path overflows its type")]
    Overflow,
}
