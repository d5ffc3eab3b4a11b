//! `--draw`, `--draw-problem` and `--draw-tree`.

use search_core::{Outcome, Recording};

use super::Subject;
use super::watcher::Records;
use crate::args::Options;
use crate::draw::{Drawing, Format, Pictures};
use crate::report::{Label, Report, text};

/// Whether a picture needs the states searched. A strip of boards or a road map shows only
/// solutions, and a page has its recording, but chooses the part of a large graph by them.
pub fn marks_states<'a>(subject: &impl Subject<'a>, options: &Options) -> bool {
    options.draw.is_some()
        && match subject.state(&subject.start()) {
            Label::Name(_) => true,
            Label::Cell(_) => !Format::is_page(options),
            Label::Place(_) | Label::Board(_) | Label::Jam(_) => false,
        }
}

/// An empty recording, if a picture shows the search step by step.
pub fn recording<'a, T: Subject<'a>>(
    subject: &T,
    options: &Options,
) -> Option<Recording<T::State, T::Action>> {
    Format::needs_recording(options).then(|| {
        let size = subject.state(&subject.start()).size();
        Recording::with_limit(Recording::<(), ()>::DEFAULT_LIMIT / size)
    })
}

/// Turns what was kept of the search into labels.
pub fn collect<'a, T: Subject<'a>>(
    subject: &T,
    options: &Options,
    Records { recording, footprint, .. }: Records<T::State, T::Action, T::Cost>,
    outcome: &Outcome<T::State, T::Action, T::Cost>,
    report: &Report,
) -> Pictures<'a> {
    let path = outcome.solution().or(outcome.partial.as_ref());
    let (states, actions) = path.map_or((&[][..], &[][..]), |path| (&path.states, &path.actions));
    let state = |state: &T::State| subject.state(state);
    let action = |action: &T::Action| subject.action(action);
    let reached = || footprint.iter().flat_map(|footprint| footprint.marks());
    let scene = (options.draw.is_some() || options.draw_problem.is_some())
        .then(|| subject.scene(&mut states.iter().chain(reached().map(|(state, _)| state))));
    let mut marks = reached().map(|(reached, mark)| (state(reached), mark));
    let (title, result) = text::caption(report, options);
    let drawing = Drawing {
        recording: recording.unwrap_or_default().map(state, action, |cost| subject.number(cost).0),
        marks: scene.as_ref().map(|scene| scene.spread(&mut marks)).unwrap_or_default(),
        start: Some(state(&subject.start())),
        path: subject.states(states),
        actions: subject.actions(actions),
        routes: report.routes().cloned().collect(),
        is_solved: outcome.solution().is_some(),
        title,
        result,
    };
    Pictures { scene, drawing }
}
