//! The side of a search that counts, reports and stops it.

use crate::meter::Meter;
use crate::{Cost, Error, Event, Limits, Observer, Reason};

/// The observer, the limits and the statistics of one search.
#[derive(Debug, Default)]
pub(crate) struct Monitor<O> {
    pub observer: O,
    pub limits: Limits,
    pub meter: Meter,
    /// The first error. Keeping it here spares the inner loops from passing results about.
    pub error: Option<Error>,
}

impl<O> Monitor<O> {
    /// Tells the observer, if it listens. Otherwise the event is never built.
    #[inline(always)]
    pub fn emit<'a, S: 'a, A: 'a, C: 'a>(&mut self, event: impl FnOnce() -> Event<'a, S, A, C>)
    where
        O: Observer<S, A, C>,
    {
        if self.observer.wants_events() && self.observer.observe(event()).is_break() {
            self.meter.interrupt();
        }
    }

    /// Records an error, which stops the search before its next expansion.
    #[cold]
    pub fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
        self.meter.interrupt();
    }

    /// The error that ended the search, if one did.
    #[inline]
    pub fn result(&self) -> Result<(), Error> {
        self.error.map_or(Ok(()), Err)
    }

    /// The value of a result, or nothing if it is an error, which is recorded.
    #[inline(always)]
    pub fn accept<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.fail(error)).ok()
    }

    /// The cost of a path of cost `g` with one more step, unless that is an error.
    #[inline(always)]
    pub fn extend<C: Cost>(&mut self, g: C, step: C) -> Option<C> {
        let sum = g.plus(step).filter(|_| step >= C::ZERO);
        if sum.is_none() {
            let value = step.to_f64();
            let is_valid = value >= 0.0 && value.is_finite();
            self.fail(if is_valid { Error::Overflow } else { Error::InvalidCost(value) });
        }
        sum
    }

    /// An estimate, unless it declares a dead end or is an error.
    #[inline(always)]
    pub fn screen<C: Cost>(&mut self, estimate: C) -> Option<C> {
        if estimate >= C::ZERO {
            return Some(estimate).filter(|h| *h < C::INFINITY);
        }
        self.fail(Error::InvalidEstimate(estimate.to_f64()));
        None
    }

    /// The limit that forbids another expansion, if any does. `bytes` is the memory held, or
    /// `usize::MAX` if no more can be.
    #[inline(always)]
    pub fn limit_reached<S, A, C>(&mut self, bytes: impl FnOnce() -> usize) -> Option<Reason>
    where
        O: Observer<S, A, C>,
    {
        if self.meter.is_due() { self.look(bytes()) } else { None }
    }

    #[cold]
    pub fn look<S, A, C>(&mut self, bytes: usize) -> Option<Reason>
    where
        O: Observer<S, A, C>,
    {
        self.observer.progress(&|| self.meter.reading());
        self.meter.look(&self.limits, bytes)
    }
}
