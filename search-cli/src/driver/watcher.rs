//! The observer behind `--trace`, the pictures and the progress line.

use std::ops::ControlFlow;

use search_core::{Cost, Event, Observer, Recording, Stats, Trace};

use super::footprint::Footprint;
use crate::report::Number;
use crate::session::progress::Progress;

/// Shows progress, and feeds the records that have room.
///
/// Every strategy is compiled for this one observer, and pays a test of one field when no events
/// are wanted.
pub struct Watcher<'w, S, A, C> {
    wants_events: bool,
    pub progress: &'w mut Progress,
    /// A value in the problem's units of cost, in the user's.
    number: &'w dyn Fn(f64) -> Number,
    pub records: Records<'w, S, A, C>,
}

/// What is kept of a search, for `--trace` and for the pictures.
pub struct Records<'w, S, A, C> {
    pub trace: Option<Trace<S, C>>,
    pub recording: Option<Recording<S, A>>,
    pub footprint: Option<Footprint<'w, S>>,
}

impl<S, A, C> Records<'_, S, A, C> {
    fn have_room(&self) -> bool {
        self.footprint.is_some()
            || self.trace.as_ref().is_some_and(|trace| !trace.is_cut)
            || self.recording.as_ref().is_some_and(|recording| !recording.is_cut)
    }
}

impl<'w, S, A, C> Watcher<'w, S, A, C> {
    pub fn new(
        progress: &'w mut Progress,
        number: &'w dyn Fn(f64) -> Number,
        records: Records<'w, S, A, C>,
    ) -> Self {
        Self { wants_events: records.have_room(), progress, number, records }
    }

    pub fn is_recording(&self) -> bool {
        self.wants_events
    }
}

impl<S: Clone, A: Clone, C: Cost> Observer<S, A, C> for Watcher<'_, S, A, C> {
    #[cold]
    #[inline(never)]
    fn observe(&mut self, event: Event<'_, S, A, C>) -> ControlFlow<()> {
        let Records { trace, recording, footprint } = &mut self.records;
        if let Some(footprint) = footprint {
            footprint.observe(&event);
        }
        if let Some(recording) = recording {
            recording.observe(event)?;
        }
        if let Some(trace) = trace {
            trace.observe(event)?;
        }
        self.wants_events = self.records.have_room();
        ControlFlow::Continue(())
    }

    #[inline]
    fn wants_events(&self) -> bool {
        self.wants_events
    }

    fn progress(&mut self, stats: &dyn Fn() -> Stats) {
        self.progress.nodes(stats);
    }

    fn bounds(&mut self, lower: Option<C>, best: Option<C>) {
        self.progress.bounds = [lower, best].map(|cost| Some((self.number)(cost?.to_f64())));
    }
}
