//! A search of a derived problem, as part of a larger job.

use core::mem::swap;
use core::ops::ControlFlow;

use crate::monitor::Monitor;
use crate::{Heuristic, Observer, Problem, Reason, Search};

/// For a [`Strategy`](crate::Strategy) that is made of others.
impl<P: Problem, H, O: Observer<P::State, P::Action, P::Cost>> Search<P, H, O> {
    /// Lets `work` carry on this search with another heuristic, or another form of the problem. It
    /// shares the limits, the statistics and the observer.
    pub fn delegate<Q, G, T>(
        &mut self,
        problem: Q,
        heuristic: G,
        work: impl FnOnce(&mut Search<Q, G, &mut O>) -> T,
    ) -> T
    where
        Q: Problem<State = P::State, Action = P::Action, Cost = P::Cost>,
        G: Heuristic<P::State, P::Action, P::Cost>,
    {
        let wants_partial = self.wants_partial;
        self.monitor.subsearch(
            problem,
            heuristic,
            |observer| observer,
            |search| {
                search.wants_partial = wants_partial;
                work(search)
            },
        )
    }

    /// Reports progress and looks at the limits, during work that holds so many bytes and expands
    /// no nodes, such as building a table.
    pub fn pause(&mut self, bytes: usize) -> ControlFlow<Reason> {
        self.monitor.look(bytes).map_or(ControlFlow::Continue(()), ControlFlow::Break)
    }
}

impl<O> Monitor<O> {
    /// Lets `work` search `problem` under these limits, adding to these statistics and errors.
    /// `observe` makes its observer from this one.
    #[inline(always)]
    pub fn subsearch<'a, P, H, W, T>(
        &'a mut self,
        problem: P,
        heuristic: H,
        observe: impl FnOnce(&'a mut O) -> W,
        work: impl FnOnce(&mut Search<P, H, W>) -> T,
    ) -> T
    where
        P: Problem,
        H: Heuristic<P::State, P::Action, P::Cost>,
        W: Observer<P::State, P::Action, P::Cost>,
    {
        let Self { observer, limits, meter, error } = self;
        let mut search = Search::new(problem).heuristic(heuristic).observer(observe(observer));
        let mut exchange = |other: &mut Monitor<W>| {
            swap(limits, &mut other.limits);
            swap(meter, &mut other.meter);
            swap(error, &mut other.error);
        };
        exchange(&mut search.monitor);
        let result = work(&mut search);
        exchange(&mut search.monitor);
        result
    }
}
