//! The observer behind `--trace`, the pictures and the progress line.

use std::hash::Hash;
use std::ops::ControlFlow;

use search_core::{Cost, Event, Observer, Recording, Stats, Trace, TraceStep};

use crate::draw::Footprint;
use crate::progress::Progress;
use crate::report::Number;

/// Shows progress, and records steps while there is room for them.
///
/// Every strategy is compiled for this one observer, and pays a test of one field when no events
/// are wanted.
pub struct Watcher<'w, S, A, C> {
    wants_events: bool,
    pub progress: &'w mut Progress,
    /// A value in the problem's units of cost, in the user's.
    number: &'w dyn Fn(f64) -> Number,
    tracing: Option<Tracing<S, C>>,
    pub recording: Option<Recording<S, A>>,
    pub footprint: Option<Footprint<S>>,
}

/// A trace, and how many more steps and nodes it may take.
struct Tracing<S, C> {
    trace: Trace<S, C>,
    steps: usize,
    nodes: usize,
    is_cut: bool,
}

impl<'w, S, A, C> Watcher<'w, S, A, C> {
    pub fn new(progress: &'w mut Progress, number: &'w dyn Fn(f64) -> Number) -> Self {
        Self {
            wants_events: false,
            progress,
            number,
            tracing: None,
            recording: None,
            footprint: None,
        }
    }

    /// Records at most `steps` steps, which list at most `nodes` nodes between them.
    pub fn record(&mut self, steps: usize, nodes: usize) {
        self.tracing = Some(Tracing { trace: Trace::default(), steps, nodes, is_cut: false });
        self.listen();
    }

    /// Asks for events if any of its records has room for them.
    pub fn listen(&mut self) {
        self.wants_events = self.footprint.is_some()
            || self.tracing.as_ref().is_some_and(|tracing| !tracing.is_cut)
            || self.recording.as_ref().is_some_and(|recording| !recording.is_cut);
    }

    pub fn is_recording(&self) -> bool {
        self.wants_events
    }

    /// The trace, and whether the search went on after its last step.
    pub fn take_trace(&mut self) -> Option<(Trace<S, C>, bool)> {
        self.tracing.take().map(|tracing| (tracing.trace, tracing.is_cut))
    }
}

impl<S: Clone, C: Cost> Tracing<S, C> {
    fn observe<A>(&mut self, event: Event<'_, S, A, C>) -> ControlFlow<()> {
        let Self { trace, steps, nodes, is_cut } = self;
        let recorded = trace.steps.len();
        trace.observe(event)?;
        if let Some(TraceStep { frontier, before, notes, .. }) = trace.steps.get(recorded) {
            let listed = 1 + frontier.len() + before.len() + notes.len();
            match (steps.checked_sub(1), nodes.checked_sub(listed)) {
                (Some(steps_left), Some(nodes_left)) => (*steps, *nodes) = (steps_left, nodes_left),
                _ => {
                    trace.steps.pop();
                    *is_cut = true;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

impl<S: Clone + Eq + Hash, A: Clone, C: Cost> Observer<S, A, C> for Watcher<'_, S, A, C> {
    #[cold]
    #[inline(never)]
    fn observe(&mut self, event: Event<'_, S, A, C>) -> ControlFlow<()> {
        if let Some(footprint) = &mut self.footprint {
            footprint.observe(&event);
        }
        if let Some(recording) = &mut self.recording {
            recording.observe(event)?;
        }
        if let Some(tracing) = self.tracing.as_mut().filter(|tracing| !tracing.is_cut) {
            tracing.observe(event)?;
        }
        self.listen();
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
