//! Planning and acting in turn: a traveller who learns of changes between steps.

mod plan;

use alloc::vec::Vec;
use core::hash::Hash;

use self::plan::{Plan, Restarted};
use crate::problem::{Cost, Error, Heuristic, Problem, Zero};
use crate::run::{Budget, Limits, Outcome, Path, Reason, Search, Stats, Status};
use crate::strategy::{Replanner, Searcher};

/// The most states that a walk keeps of the plans that it gave up.
const MOST_KEPT_STATES: usize = 1 << 20;

/// A plan, or else any limit that was met in the search for one.
type Planned<S, A, C> = Result<Plan<S, A, C>, Option<Reason>>;

/// A world that reveals changes between the steps of a [`Traveller`].
pub trait Environment {
    /// Where the traveller stands.
    type State: Clone + Eq + Hash;
    /// What a step does.
    type Action: Clone;
    /// What a step costs.
    type Cost: Cost;

    /// The problem by all that is known now. Its starts matter only for the first plan.
    ///
    /// If it [logs its changes](Problem::changes_since), those that cannot matter cost no search, and
    /// the others reuse earlier work. Otherwise each change is answered by a search from nothing.
    fn problem(
        &self,
    ) -> impl Problem<State = Self::State, Action = Self::Action, Cost = Self::Cost>;

    /// An estimate for the problem as it is now.
    fn heuristic(&self) -> impl Heuristic<Self::State, Self::Action, Self::Cost> {
        Zero
    }

    /// Takes in what is learned after so many `steps`, and says whether the problem may have changed.
    /// The traveller is `at` one state, or before the first step at any of the starts.
    fn reveal(&mut self, steps: usize, at: &[Self::State]) -> bool;

    /// Whether nothing is left to reveal. A walk is called optimal only if that held before it began.
    fn is_settled(&self) -> bool {
        false
    }
}

/// Why a plan was given up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause<S> {
    /// Its step from one state to another has closed.
    Closed(S, S),
    /// That step has become dearer.
    Dearer(S, S),
    /// Its last state is no longer a goal.
    GoalMoved,
    /// Another way has become cheaper.
    Shortcut,
}

/// One change of plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replan<S, C> {
    /// The steps walked by then, and so the position of the place in the way walked.
    pub step: usize,
    /// Why the plan was given up.
    pub cause: Cause<S>,
    /// What the rest of it was to cost.
    pub expected: C,
    /// What the new plan costs, if there is one.
    pub planned: Option<C>,
    /// The old plan, as far as the state from which both go on alike. It is empty once a walk has
    /// kept a million such states.
    pub given_up: Vec<S>,
}

/// What a [`Traveller`] did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Walk<S, A, C> {
    /// The way walked and what was paid: the solution, or else the partial path. The statistics are
    /// those of all plans.
    pub outcome: Outcome<S, A, C>,
    /// Each time that it chose another way, or found none.
    pub replans: Vec<Replan<S, C>>,
    /// The searches that it ran, including those that confirmed its way.
    pub searches: usize,
    /// Whether each step is proven to begin a cheapest path by what was then known.
    pub are_plans_optimal: bool,
}

/// The [`Walk`] type of an environment.
pub type WalkOf<E> =
    Walk<<E as Environment>::State, <E as Environment>::Action, <E as Environment>::Cost>;

/// Walks to a goal one step at a time, and plans again whenever a change could matter.
///
/// ```
/// use search_core::travel::{Environment, Traveller};
/// use search_core::{Problem, from_fn};
///
/// /// A ring of ten rooms, where the door of room 3 shuts after two steps.
/// struct Ring(Option<u32>);
///
/// impl Environment for Ring {
///     type State = u32;
///     type Action = ();
///     type Cost = u32;
///
///     fn problem(&self) -> impl Problem<State = u32, Action = (), Cost = u32> {
///         let beside = |room: &u32| [(room + 1) % 10, (room + 9) % 10].into_iter();
///         let steps = move |room: &u32| beside(room).filter(|&it| Some(it) != self.0).map(|it| (it, 1));
///         from_fn([0], steps, |&room| room == 4)
///     }
///
///     fn reveal(&mut self, steps: usize, _: &[u32]) -> bool {
///         self.0 = (steps >= 2).then_some(3);
///         steps == 2
///     }
/// }
///
/// let walk = Traveller::new().walk(&mut Ring(None))?;
/// assert_eq!((walk.outcome.cost(), &walk.replans[0].given_up[..]), (Some(10), &[2, 3, 4][..]));
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Traveller<S, A, C> {
    replanner: Replanner<S, A, C>,
    /// Plans in place of the replanner.
    searcher: Option<Searcher<S, A, C>>,
    limits: Limits,
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Default for Traveller<S, A, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Traveller<S, A, C> {
    /// One who plans with a [`Replanner`].
    pub fn new() -> Self {
        Self { replanner: Replanner::new(), searcher: None, limits: Limits::default() }
    }

    /// One who makes each plan from nothing, with `searcher`.
    pub fn with(searcher: Searcher<S, A, C>) -> Self {
        Self { searcher: Some(searcher), ..Self::new() }
    }

    /// Holds the whole walk to `limits`, in which the depth is the most steps to take. A world that
    /// never stops changing needs some.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Walks until it is at a goal, knows of no way to one, or meets a limit.
    pub fn walk<E>(mut self, world: &mut E) -> Result<Walk<S, A, C>, Error>
    where
        E: Environment<State = S, Action = A, Cost = C>,
    {
        let (mut budget, most_steps) = (Budget::new(&self.limits), self.limits.depth.take());
        let starts = Vec::from_iter(world.problem().starts());
        world.reveal(0, &starts);
        let (is_settled, mut seen) = (world.is_settled(), world.problem().fingerprint());
        let outcome = Outcome::new(Status::NoSolution, None);
        let mut walk = Walk { outcome, replans: Vec::new(), searches: 0, are_plans_optimal: true };

        let mut plan = self.plan(world, &starts, &budget, &mut walk)?;
        let first = plan.as_ref().map_or(starts.first(), |plan| plan.states.first());
        let mut way =
            Path { states: Vec::from_iter(first.cloned()), actions: Vec::new(), cost: C::ZERO };
        let (mut room, state_bytes) =
            (MOST_KEPT_STATES, size_of::<S>() + world.problem().state_heap_bytes());
        let stop = loop {
            let current = match &mut plan {
                Ok(current) => current,
                Err(stop) => break *stop,
            };
            let Some((action, cost)) = current.steps.get(current.taken).cloned() else {
                break None;
            };
            let is_allowed = most_steps.is_none_or(|most| way.actions.len() < most);
            // A vector may have room for twice its length.
            let held = budget.hold(2 * (state_bytes + size_of::<A>()));
            let checked = is_allowed.then_some(()).ok_or(Reason::Depth).and(held);
            if let Err(reason) = checked.and_then(|()| budget.check()) {
                plan = Err(Some(reason));
                continue;
            }
            current.taken += 1;
            way.cost = way.cost.plus(cost).ok_or(Error::Overflow)?;
            way.actions.push(action);
            way.states.push(current.states[current.taken].clone());

            let step = way.actions.len();
            let here = &way.states[step..];
            if current.taken == current.steps.len() || !world.reveal(step, here) {
                continue;
            }
            let earlier = core::mem::replace(&mut seen, world.problem().fingerprint());
            if earlier == seen {
                // The fingerprint hides the change, so the replanner would not notice it.
                self.replanner.forget();
            }
            let Some(cause) = current.doubt(world, earlier) else { continue };
            let next = self.plan(world, here, &budget, &mut walk)?;
            let (rest, expected) = (&current.states[current.taken..], current.to_go[current.taken]);
            let (states, planned) = match &next {
                Ok(next) => (&next.states[..], Some(next.to_go[0])),
                Err(_) => (&[][..], None),
            };
            if cause == Cause::Shortcut && next.is_ok() {
                // Among equals it keeps its way, whose own steps may have fallen.
                let kept = Plan::new(&world.problem(), rest.to_vec())?;
                if planned >= Some(kept.to_go[0]) {
                    plan = Ok(kept);
                    continue;
                }
            }
            if states != rest && !matches!(next, Err(Some(_))) {
                let shared = rest.iter().rev().zip(states.iter().rev()).take_while(|(a, b)| a == b);
                let given_up = &rest[..rest.len() - shared.count().saturating_sub(1)];
                let given_up = if given_up.len() <= room { given_up.to_vec() } else { Vec::new() };
                room -= given_up.len();
                let bytes = 2 * size_of::<Replan<S, C>>() + given_up.len() * state_bytes;
                walk.replans.push(Replan { step, cause, expected, planned, given_up });
                if let Err(reason) = budget.hold(bytes) {
                    plan = Err(Some(reason));
                    continue;
                }
            }
            plan = next;
        };

        let outcome = &mut walk.outcome;
        outcome.stats.elapsed = budget.stats().elapsed;
        if plan.is_ok() {
            outcome.lower_bound = (is_settled && walk.are_plans_optimal).then_some(way.cost);
            outcome.status = Status::Solved(way);
        } else {
            outcome.status = stop.map_or(Status::NoSolution, Status::Stopped);
            outcome.partial = Some(way).filter(|way| !way.states.is_empty());
        }
        Ok(walk)
    }

    /// Plans from `starts`, and adds the work to `walk`.
    #[inline(never)]
    fn plan(
        &mut self,
        world: &impl Environment<State = S, Action = A, Cost = C>,
        starts: &[S],
        budget: &Budget,
        walk: &mut Walk<S, A, C>,
    ) -> Result<Planned<S, A, C>, Error> {
        let spent = Stats { elapsed: budget.stats().elapsed, ..walk.outcome.stats };
        let mut limits = self.limits.remaining(&spent);
        limits.memory = limits.memory.map(|_| budget.room());
        let problem = Restarted(world.problem(), starts);
        let search = Search::new(problem).heuristic(world.heuristic()).limits(limits);
        let outcome = match &mut self.searcher {
            Some(searcher) => search.run(searcher),
            None => search.run(&mut self.replanner),
        }?;
        walk.searches += 1;
        walk.outcome.stats += outcome.stats;
        walk.are_plans_optimal &= outcome.solution().is_none() || outcome.is_optimal();
        Ok(match outcome.status {
            Status::Solved(path) => Ok(Plan::new(&world.problem(), path.states)?),
            Status::NoSolution => Err(None),
            Status::Stopped(reason) => Err(Some(reason)),
        })
    }
}
