//! One round of beams against the gap between a solution and its lower bound.

use core::hash::Hash;
use core::ops::ControlFlow;

use super::record::Record;
use crate::strategy::beam::{Ceiling, Ending, Team};
use crate::{Beam, Cost, Heuristic, Observer, Outcome, Problem, Reason, Search, Status};

/// How many times narrower the beam is that cannot end the search.
const NARROWER: usize = 4;

impl<S, A, C, R> Beam<S, A, C, R>
where
    S: Clone + Eq + Hash + Send,
    A: Clone + Send,
    C: Cost + Send + Sync,
    R: Heuristic<S, A, C> + Sync,
{
    /// Brings the solution and the lower bound of `known` closer, for a strategy that calls this
    /// with ever wider beams. It breaks off at a proof or a limit, and tells [`Observer::bounds`]
    /// of each gain.
    ///
    /// Given a [`cost_step`](Self::cost_step), it looks only for a solution at the lower bound. It
    /// finds one, or drops no node for want of width and so raises the bound, or else leaves a
    /// narrower beam to look for any cheaper solution.
    ///
    /// Wide layers are expanded on so many threads, with the same result as on one. The `held`
    /// bytes, such as those of a heuristic's tables, count towards the memory limit.
    pub fn close_gap<P, H, O>(
        &mut self,
        search: &mut Search<P, H, O>,
        known: Outcome<S, A, C>,
        threads: usize,
        held: usize,
    ) -> ControlFlow<Outcome<S, A, C>, Outcome<S, A, C>>
    where
        P: Problem<State = S, Action = A, Cost = C> + Sync,
        H: Heuristic<S, A, C> + Sync,
        O: Observer<S, A, C>,
    {
        let (mut record, mut width) = (Record::new(self.ceiling.step), self.width);
        record.take(search, known);
        let mut pass = |record: &mut Record<P>, width: usize, ceiling| {
            let (outcome, ending) = self.pass(search, width.max(1), (ceiling, held), Team(threads));
            record.absorb(search, outcome);
            ending
        };
        let mut ending = Ending::Complete;
        while let Some(ceiling) = tight_ceiling(&record).filter(|_| ending == Ending::Complete) {
            let before = record.lower_bound;
            ending = pass(&mut record, width, ceiling);
            if record.lower_bound == before {
                width /= NARROWER;
                break;
            }
        }
        if !record.is_optimal() && !matches!(ending, Ending::Limit(_)) {
            let ceiling = record.ceiling;
            ending = pass(&mut record, width, ceiling);
        }
        let goes_on = ending == Ending::Narrow && !record.is_optimal();
        let otherwise = match ending {
            Ending::Limit(reason) => Status::Stopped(reason),
            Ending::Narrow => Status::Stopped(Reason::Memory),
            Ending::Complete if search.monitor.limits.depth.is_some() => {
                Status::Stopped(Reason::Depth)
            }
            Ending::Complete => Status::NoSolution,
        };
        let outcome = record.conclude(search, otherwise);
        if goes_on { ControlFlow::Continue(outcome) } else { ControlFlow::Break(outcome) }
    }
}

/// The ceiling that admits only the lower bound, if that of the best solution admits more.
fn tight_ceiling<P: Problem>(record: &Record<P>) -> Option<Ceiling<P::Cost>> {
    let step = Some(record.ceiling.step).filter(|&step| step > P::Cost::ZERO)?;
    let cost = record.lower_bound?.plus(step)?;
    record.ceiling.admits(cost).then_some(Ceiling { cost, step })
}
