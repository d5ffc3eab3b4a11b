//! The observer behind `--trace` and the progress line.

use std::ops::ControlFlow;

use search_core::{Cost, Event, Observer, Stats, Trace, TraceStep};

use crate::progress::Progress;
use crate::report::Number;

/// Shows progress, and records steps while there is room for them.
///
/// Every strategy is compiled for this one observer, and pays a test of one field when no events
/// are wanted.
pub struct Watcher<'w, S, C> {
    wants_events: bool,
    pub progress: &'w mut Progress,
    /// A value in the problem's units of cost, in the user's.
    number: &'w dyn Fn(f64) -> Number,
    recording: Option<Recording<S, C>>,
}

/// A trace, and how many more steps and nodes it may take.
struct Recording<S, C> {
    trace: Trace<S, C>,
    steps: usize,
    nodes: usize,
}

impl<'w, S, C> Watcher<'w, S, C> {
    pub fn new(progress: &'w mut Progress, number: &'w dyn Fn(f64) -> Number) -> Self {
        Self { wants_events: false, progress, number, recording: None }
    }

    /// Records at most `steps` steps, which list at most `nodes` nodes between them.
    pub fn record(&mut self, steps: usize, nodes: usize) {
        self.recording = Some(Recording { trace: Trace::default(), steps, nodes });
        self.wants_events = true;
    }

    pub fn is_recording(&self) -> bool {
        self.wants_events
    }

    /// The trace, and whether the search went on after its last step.
    pub fn into_trace(self) -> Option<(Trace<S, C>, bool)> {
        self.recording.map(|recording| (recording.trace, !self.wants_events))
    }
}

impl<S: Clone, A, C: Cost> Observer<S, A, C> for Watcher<'_, S, C> {
    #[cold]
    #[inline(never)]
    fn observe(&mut self, event: Event<'_, S, A, C>) -> ControlFlow<()> {
        let Some(Recording { trace, steps, nodes }) = &mut self.recording else {
            return ControlFlow::Continue(());
        };
        let recorded = trace.steps.len();
        trace.observe(event)?;
        if let Some(TraceStep { frontier, before, notes, .. }) = trace.steps.get(recorded) {
            let listed = 1 + frontier.len() + before.len() + notes.len();
            match (steps.checked_sub(1), nodes.checked_sub(listed)) {
                (Some(steps_left), Some(nodes_left)) => (*steps, *nodes) = (steps_left, nodes_left),
                _ => {
                    trace.steps.pop();
                    self.wants_events = false;
                }
            }
        }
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
