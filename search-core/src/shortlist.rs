//! What a beam and a problem tell each other, so that successors that would lose are never made.

/// How good a successor must be. See [`Problem::shortlist`](crate::Problem::shortlist).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Margins<C> {
    /// The heuristic's estimate for the parent.
    pub estimate: C,
    /// The most that a step's cost and the estimate after it may add up to. It may be infinite.
    pub most_estimate: C,
    /// The estimate that ranks the parent.
    pub guess: C,
    /// As `most_estimate`, for the estimate that ranks.
    pub most_guess: C,
}

/// What [`Problem::shortlist`](crate::Problem::shortlist) did.
#[derive(Clone, Copy, Debug)]
pub struct Shortlisted<C> {
    /// The number of successors, visited or not.
    pub considered: u32,
    /// If some may have been left out for exceeding `most_estimate`, a sum that none is below.
    pub floor: Option<C>,
}
