//! A search of a derived problem, as part of a larger job.

use core::mem::swap;

use crate::monitor::Monitor;
use crate::{Heuristic, Observer, Problem, Search};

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
