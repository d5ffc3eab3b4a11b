//! What came of one search, in its problem's types.

use search_core::{Cost, Error, Outcome, Path, Reason, Recording, Status};
use search_problems::draw::{Ending, Listing};

use super::values::{Erase, EraseCost};

pub struct Solved<S, A, C> {
    pub outcome: Outcome<S, A, C>,
    pub ending: Ending,
    /// The name of the heuristic that led to it.
    pub heuristic: Option<&'static str>,
    pub recording: Recording<S, A>,
    /// The solutions, if several were asked for.
    pub listed: Vec<Path<S, A, C>>,
    pub list: Option<List>,
}

/// What a list of solutions holds, whether some are missing, and any limit that ended it.
pub type List = (Listing, bool, Option<Reason>);

impl<S, A, C> Solved<S, A, C> {
    pub fn new(outcome: Outcome<S, A, C>, heuristic: Option<&'static str>) -> Self {
        let (ending, recording) = (Ending::of(&outcome), Recording::default());
        Self { outcome, ending, heuristic, recording, listed: Vec::new(), list: None }
    }

    /// A search that a limit kept from beginning.
    pub fn stopped(reason: Reason) -> Self
    where
        C: Cost,
    {
        Self::new(Outcome::new(Status::Stopped(reason), None), None)
    }

    /// Spells out a solution whose steps span several actions, as part of the query's time.
    pub fn spelled_out(mut self, spell: impl FnOnce(&Path<S, A, C>) -> Path<S, A, C>) -> Self {
        if let Status::Solved(path) = &mut self.outcome.status {
            let started = std::time::Instant::now();
            *path = spell(path);
            self.outcome.stats.elapsed += started.elapsed();
        }
        self
    }
}

impl<S: Erase, A: Erase, C: EraseCost> Solved<S, A, C> {
    pub fn restore(erased: Solved<S::Erased, A::Erased, C::Erased>) -> Result<Self, Error> {
        let (state, action) = (|it| S::restore(&it).clone(), |it| A::restore(&it).clone());
        let cost = |cost| C::restore(cost).ok_or(Error::Overflow);
        let path = |path: Path<_, _, _>| {
            let states = path.states.into_iter().map(state).collect();
            let actions = path.actions.into_iter().map(action).collect();
            Ok::<_, Error>(Path { states, actions, cost: cost(path.cost)? })
        };
        let Solved { outcome, ending, heuristic, mut recording, listed, list } = erased;
        let outcome = Outcome {
            status: match outcome.status {
                Status::Solved(solution) => Status::Solved(path(solution)?),
                Status::NoSolution => Status::NoSolution,
                Status::Stopped(reason) => Status::Stopped(reason),
            },
            lower_bound: outcome.lower_bound.map(cost).transpose()?,
            partial: outcome.partial.map(path).transpose()?,
            stats: outcome.stats,
        };
        recording.log.convert_costs(|cost| cost / C::SCALE);
        let listed = listed.into_iter().map(path).collect::<Result<_, _>>()?;
        Ok(Self {
            outcome,
            ending,
            heuristic,
            recording: recording.map(state, action),
            listed,
            list,
        })
    }
}
