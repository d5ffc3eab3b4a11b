//! How a search ends.

use alloc::vec::Vec;
use core::{fmt, ops::AddAssign, time::Duration};

use crate::problem::{Cost, Error, Keep, Problem, Rounding};

/// A sequence of steps from an initial state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path<S, A, C> {
    /// Every state, first to last. Never empty.
    pub states: Vec<S>,
    /// `actions[i]` leads from `states[i]` to `states[i + 1]`.
    pub actions: Vec<A>,
    /// The sum of the steps' costs.
    pub cost: C,
}

impl<S, A, C> Path<S, A, C> {
    /// The same steps from last to first, which turns a solution of a
    /// [`Reversed`](crate::problem::Reversed) problem into one of the problem itself.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.states.reverse();
        self.actions.reverse();
        self
    }
}

impl<S: Clone + Eq, A, C: Cost> Path<S, A, C> {
    /// The path through the same states in `problem` as it is now, by the cheapest step between each
    /// two. `None` if it does not leave a start, or a step is gone.
    pub fn replay(&self, problem: &impl Problem<State = S, Action = A, Cost = C>) -> Option<Self> {
        problem.starts().into_iter().find(|start| self.states.first() == Some(start))?;
        let mut actions = Vec::with_capacity(self.actions.len());
        let (cost, _) = price(problem, &self.states, C::ZERO, &mut actions)?;
        Some(Self { states: self.states.clone(), actions, cost })
    }

    /// Whether its last state is a goal of `problem`.
    pub fn ends_in_goal(&self, problem: &impl Problem<State = S>) -> bool {
        self.states.last().is_some_and(|state| problem.is_goal(state))
    }
}

/// The successors of `state` after `last`, pruned if there are paths to `keep`, and how many were skipped. It is
/// for the rare cases, which the virtual call lets share one compiled copy.
#[inline(never)]
pub(crate) fn visit_successors<P: Problem>(
    problem: &P,
    state: &P::State,
    last: Option<&P::Action>,
    keep: Option<Keep>,
    visit: &mut dyn FnMut(P::Action, P::State, P::Cost),
) -> u64 {
    let Some(keep) = keep else {
        problem.successors_after(state, last, visit);
        return 0;
    };
    problem.pruned_successors(state, last, keep, visit)
}

/// The cheapest single step from one state to another.
pub(crate) fn cheapest_step<P: Problem>(
    problem: &P,
    from: &P::State,
    to: &P::State,
) -> Option<(P::Action, P::Cost)> {
    let mut cheapest = None;
    problem.successors(from, |action, state, cost| {
        if state == *to && cheapest.as_ref().is_none_or(|&(_, least)| cost < least) {
            cheapest = Some((action, cost));
        }
    });
    cheapest
}

/// Follows `states` by the cheapest steps, which it adds to `actions`, from a cost of `g`. Gives the
/// cost at the end, and how much that was rounded.
#[cold]
pub(crate) fn price<P: Problem>(
    problem: &P,
    states: &[P::State],
    mut g: P::Cost,
    actions: &mut Vec<P::Action>,
) -> Option<(P::Cost, Rounding)> {
    let mut rounding = Rounding::default();
    for pair in states.windows(2) {
        let mut cheapest = None;
        let mut consider = |action, state, cost: P::Cost| {
            let is_cheaper = cheapest.as_ref().is_none_or(|&(_, least)| cost < least);
            if is_cheaper && cost >= Cost::ZERO && state == pair[1] {
                cheapest = Some((action, cost));
            }
        };
        visit_successors(problem, &pair[0], None, None, &mut consider);
        // The step may be one that stands for several.
        visit_successors(
            problem,
            &pair[0],
            actions.last(),
            Some(Keep::OneCheapestPath),
            &mut consider,
        );
        let (action, cost) = cheapest?;
        actions.push(action);
        let sum = g.plus(cost)?;
        rounding.note(g, cost, sum);
        g = sum;
    }
    Some((g, rounding))
}

/// The [`Path`] type of a problem.
pub type PathOf<P> = Path<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// The three ways in which a search ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status<S, A, C> {
    /// A path to a goal was found.
    Solved(Path<S, A, C>),
    /// It is proven that no path leads to a goal.
    NoSolution,
    /// The search ended before it knew either.
    Stopped(Reason),
}

impl<S, A, C> Status<S, A, C> {
    /// The same status with another form of any solution, as after a search of other states.
    #[inline]
    pub fn map<T, B, D>(
        self,
        convert: impl FnOnce(Path<S, A, C>) -> Path<T, B, D>,
    ) -> Status<T, B, D> {
        match self {
            Self::Solved(path) => Status::Solved(convert(path)),
            Self::NoSolution => Status::NoSolution,
            Self::Stopped(reason) => Status::Stopped(reason),
        }
    }
}

/// Why a search stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Reason {
    /// It reached the limit on expansions.
    Expansions,
    /// It reached the time limit.
    Time,
    /// It reached the memory limit, or the width of its beam.
    Memory,
    /// All that is left lies beyond the depth limit.
    Depth,
    /// It was cancelled, or its observer stopped it.
    Interrupted,
    /// In a search on several machines, the process of this rank died, fell silent or never came.
    WorkerLost(u16),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Expansions => "expansions",
            Self::Time => "time",
            Self::Memory => "memory",
            Self::Depth => "depth",
            Self::Interrupted => "interrupted",
            Self::WorkerLost(_) => "worker_lost",
        })
    }
}

/// As a problem's [failure](Problem::failure), it stops the search instead of failing it.
impl core::error::Error for Reason {}

/// Gives the limit that a problem has met by itself, or any other error back.
impl TryFrom<Error> for Reason {
    type Error = Error;

    fn try_from(error: Error) -> Result<Self, Error> {
        let Error::Problem(failure) = &error else { return Err(error) };
        failure.downcast_ref().copied().ok_or(error)
    }
}

/// The time and space that a search took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// Nodes whose successors were generated, so not the goal.
    pub expanded: u64,
    /// Successors generated, including those already known.
    pub generated: u64,
    /// The most nodes that waited for expansion at once.
    pub peak_frontier: usize,
    /// The most nodes held at once.
    pub peak_nodes: usize,
    /// Time spent searching and building the path. Zero without the `std` feature.
    pub elapsed: Duration,
}

/// Adds the work of a search that ran afterwards: counts and times add, and the higher peaks stay.
impl AddAssign for Stats {
    fn add_assign(&mut self, later: Self) {
        self.expanded += later.expanded;
        self.generated += later.generated;
        self.peak_frontier = self.peak_frontier.max(later.peak_frontier);
        self.peak_nodes = self.peak_nodes.max(later.peak_nodes);
        self.elapsed += later.elapsed;
    }
}

impl Stats {
    /// The branching factor b* of a uniform tree, as deep as a solution of `depth` actions, that
    /// has as many nodes as were generated: b* + b*² + … + b*^depth = `generated`.
    ///
    /// The nearer to 1, the better the search was guided. `None` if `depth` is zero, or greater
    /// than the number of nodes generated.
    pub fn effective_branching_factor(&self, depth: usize) -> Option<f64> {
        if depth == 0 || self.generated < depth as u64 {
            return None;
        }
        let generated = self.generated as f64;
        let fits = |factor: f64| {
            let level = |nodes: f64, _| Some((nodes + 1.0) * factor).filter(|&n| n <= generated);
            (0..depth).try_fold(0.0, level).is_some()
        };
        // Positive floats are ordered as their bits are.
        let (mut low, mut high) = (1_f64.to_bits(), generated.to_bits() + 1);
        while high - low > 1 {
            let middle = low.midpoint(high);
            *(if fits(f64::from_bits(middle)) { &mut low } else { &mut high }) = middle;
        }
        Some(f64::from_bits(low))
    }
}

/// Everything that a search found out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Outcome<S, A, C> {
    /// How it ended.
    pub status: Status<S, A, C>,
    /// A cost that no solution is below, where one is proven.
    pub lower_bound: Option<C>,
    /// Without a solution, and if [asked for](crate::Search::partial): the path to the state of
    /// lowest h, then lowest g.
    pub partial: Option<Path<S, A, C>>,
    /// What it took.
    pub stats: Stats,
}

/// The [`Outcome`] type of a problem.
pub type OutcomeOf<P> =
    Outcome<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

impl<S, A, C: Cost> Outcome<S, A, C> {
    /// What a [`Strategy`](super::Strategy) returns. The engine fills in the statistics.
    pub fn new(status: Status<S, A, C>, lower_bound: Option<C>) -> Self {
        Self { status, lower_bound, partial: None, stats: Stats::default() }
    }

    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Path<S, A, C>> {
        match &self.status {
            Status::Solved(path) => Some(path),
            _ => None,
        }
    }

    /// Takes the solution, if one was found.
    pub fn into_solution(self) -> Option<Path<S, A, C>> {
        match self.status {
            Status::Solved(path) => Some(path),
            _ => None,
        }
    }

    /// The cost of the solution, if one was found.
    pub fn cost(&self) -> Option<C> {
        self.solution().map(|path| path.cost)
    }

    /// The [effective branching factor](Stats::effective_branching_factor), if there is a solution.
    pub fn effective_branching_factor(&self) -> Option<f64> {
        self.stats.effective_branching_factor(self.solution()?.actions.len())
    }

    /// Whether the solution is proven to be a cheapest one: its cost meets the lower bound.
    pub fn is_optimal(&self) -> bool {
        matches!((self.lower_bound, self.cost()), (Some(bound), Some(cost)) if bound >= cost)
    }
}
