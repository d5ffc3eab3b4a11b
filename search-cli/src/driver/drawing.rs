//! `--draw` and `--draw-tree`.

use search_core::{Outcome, Problem, Recording};

use super::{Subject, Watcher};
use crate::args::Options;
use crate::draw::{Drawing, Footprint, Format};
use crate::report::{Report, text};

/// Whether a picture shows the search itself. A strip of boards or a road map shows only solutions.
pub fn shows_the_search<'a>(subject: &impl Subject<'a>, options: &Options) -> bool {
    let is_map = || start(subject).is_some_and(|start| !subject.state(&start).is_board());
    Format::needs_recording(options) || options.draw.is_some() && !options.is_on_roads && is_map()
}

/// Has `watcher` keep what the pictures will need.
pub fn prepare<'a, T: Subject<'a>>(
    subject: &T,
    options: &Options,
    watcher: &mut Watcher<T::State, T::Action, T::Cost>,
) {
    let Some(start) = start(subject).map(|start| subject.state(&start)) else { return };
    if options.draw.is_some() && !options.is_on_roads && !start.is_board() {
        watcher.footprint = Some(Footprint::default());
    }
    if Format::needs_recording(options) {
        let limit = Recording::<(), ()>::DEFAULT_LIMIT / start.size();
        watcher.recording = Some(Recording::with_limit(limit));
    }
    watcher.listen();
}

/// Turns what `watcher` kept into labels.
pub fn collect<'a, T: Subject<'a>>(
    subject: &T,
    options: &Options,
    watcher: Watcher<T::State, T::Action, T::Cost>,
    outcome: &Outcome<T::State, T::Action, T::Cost>,
    report: &Report,
) -> Drawing<'a> {
    let path = outcome.solution().or(outcome.partial.as_ref());
    let (states, actions) = path.map_or((&[][..], &[][..]), |path| (&path.states, &path.actions));
    let marks = watcher.footprint.unwrap_or_default().into_marks();
    let mut searched = states.iter().chain(marks.iter().map(|(state, _)| state));
    let state = |state: &T::State| subject.state(state);
    let action = |action: &T::Action| subject.action(action);
    let recording = watcher.recording.unwrap_or_default();
    let (title, result) = text::caption(report, options);
    Drawing {
        scene: subject.scene(&mut searched),
        recording: recording.map(state, action, |units| subject.number(units).0),
        marks: marks.iter().map(|(reached, mark)| (state(reached), *mark)).collect(),
        start: start(subject).as_ref().map(state),
        path: states.iter().map(state).collect(),
        actions: actions.iter().map(action).collect(),
        routes: report.routes().cloned().collect(),
        is_solved: outcome.solution().is_some(),
        title,
        result,
    }
}

pub fn start<'a, T: Subject<'a>>(subject: &T) -> Option<T::State> {
    subject.problem().starts().into_iter().next()
}
