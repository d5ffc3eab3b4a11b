//! From what the two ends have found to an outcome.

use core::convert::identity;

use super::facing::{Estimates, Facing};
use super::{Bidirectional, Guidance};
use crate::frontier::Frontier;
use crate::store::{Arena, NodeId};
use crate::{
    Cost, Error, Heuristic, Observer, Outcome, Path, Reason, Reversible, Search, Status, Zero,
};

/// What the ends of a [`Bidirectional`] search have found. Arrays are indexed by
/// [`End`](crate::End).
#[derive(Debug)]
pub struct Encounter<'a, S, A, C> {
    /// The nodes of each end.
    pub nodes: [&'a Arena<S, A, C>; 2],
    /// The nodes of the state where the ends met most cheaply, if they met.
    pub meeting: Option<[NodeId; 2]>,
    /// The limit that cut the search short, if one did.
    pub stop: Option<Reason>,
    /// A cost that no path is below which the search has yet to find, if there may be one.
    pub(super) unseen: Option<C>,
}

impl<S: Clone + Eq, A: Clone, C: Cost, F: Frontier<S, A, C>> Bidirectional<S, A, C, F> {
    /// As [`Search::run`], but `join` makes the solution from the nodes of the two ends. This is for
    /// a problem whose steps stand for longer paths in another, as a shortcut does.
    ///
    /// `join` must give the cheapest path that the nodes hold. A depth limit is checked on that.
    #[inline]
    pub fn run_joining<P, H, O, T, B>(
        &mut self,
        mut search: Search<P, H, O>,
        join: impl FnOnce(&Encounter<'_, S, A, C>) -> Result<Option<Path<T, B, C>>, Error>,
    ) -> Result<Outcome<T, B, C>, Error>
    where
        P: Reversible<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        let depth = search.monitor.limits.depth;
        search.monitor.meter.resume(&search.monitor.limits);
        let encounter = self.encounter(&mut search, &Zero);
        search.monitor.result()?;
        let (status, lower_bound) =
            verdict(join(&encounter)?, encounter.stop, encounter.unseen, depth);
        Ok(Outcome { status, lower_bound, partial: None, stats: search.monitor.meter.reading() })
    }

    /// Searches, with no limit on depth.
    #[inline]
    pub(super) fn encounter<P, H, O>(
        &mut self,
        search: &mut Search<P, H, O>,
        backward: &impl Heuristic<S, A, C>,
    ) -> Encounter<'_, S, A, C>
    where
        P: Reversible<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        let Search { problem, heuristic: forward, monitor, .. } = search;
        let depth = monitor.limits.depth.take();
        let is_mirrored = self.guidance == Guidance::Mirrored;
        let admissible = [
            forward.is_admissible(),
            if is_mirrored { forward.is_admissible() } else { backward.is_admissible() },
        ];
        let at_starts = || problem.starts().into_iter().map(|state| forward.estimate(&state));
        let total = is_mirrored
            .then(|| at_starts().filter(|&h| h < C::INFINITY).reduce(C::lesser).unwrap_or(C::ZERO));
        let (facing, estimates) =
            (Facing::new(&*problem), Estimates::new(&*forward, backward, total));
        let (meeting, stop) =
            monitor.subsearch(facing, estimates, identity, |both| self.take_turns(both));
        monitor.limits.depth = depth;
        let is_proven =
            stop.is_none() && (admissible == [true; 2] || self.guidance == Guidance::None);
        let unseen = if is_proven { None } else { self.lower_bound(admissible) };
        Encounter { nodes: self.ends.each_ref().map(|end| end.nodes()), meeting, stop, unseen }
    }
}

/// The status and the lower bound of a search whose best path is `path`.
#[inline]
pub(super) fn verdict<S, A, C: Cost>(
    path: Option<Path<S, A, C>>,
    stop: Option<Reason>,
    unseen: Option<C>,
    depth: Option<usize>,
) -> (Status<S, A, C>, Option<C>) {
    let lower_bound =
        unseen.into_iter().chain(path.as_ref().map(|path| path.cost)).reduce(C::lesser);
    let status = match path {
        Some(path) if depth.is_none_or(|most| path.actions.len() <= most) => Status::Solved(path),
        Some(_) => Status::Stopped(stop.unwrap_or(Reason::Depth)),
        None => stop.map_or(Status::NoSolution, Status::Stopped),
    };
    (status, lower_bound)
}
