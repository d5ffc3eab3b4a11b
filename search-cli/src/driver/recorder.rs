//! The observer behind `--trace`.

use std::ops::ControlFlow;

use search_core::{Cost, Event, NodeView, Observer, Stats};

use super::Subject;
use crate::progress::Progress;
use crate::report::trace::{Gain, Node, Step, Trace};

/// Labels each step and adds it to a trace. Once that is full, the search goes on unobserved.
pub struct Recorder<'r, 'a, T> {
    subject: &'r T,
    trace: &'r mut Trace<'a>,
    progress: &'r mut Progress,
    gains: Vec<Gain<'a>>,
}

impl<'r, 'a, T: Subject<'a>> Recorder<'r, 'a, T> {
    pub fn new(subject: &'r T, trace: &'r mut Trace<'a>, progress: &'r mut Progress) -> Self {
        Self { subject, trace, progress, gains: Vec::new() }
    }

    fn node(&self, node: NodeView<'_, T::State, T::Action, T::Cost>) -> Node<'a> {
        let [g, h, f] = [node.g.to_f64(), node.h.to_f64(), node.f].map(|x| self.subject.number(x));
        Node { state: self.subject.state(node.state), g, h, f }
    }
}

impl<'a, T: Subject<'a>> Observer<T::State, T::Action, T::Cost> for Recorder<'_, 'a, T> {
    fn observe(&mut self, event: Event<'_, T::State, T::Action, T::Cost>) -> ControlFlow<()> {
        let is_goal = matches!(event, Event::Goal { .. });
        match event {
            Event::Expanded { node, frontier } | Event::Goal { node, frontier } => {
                let frontier = frontier().into_iter().map(|open| self.node(open)).collect();
                let gains = std::mem::take(&mut self.gains);
                self.trace.push(Step { node: self.node(node), frontier, is_goal, gains });
            }
            Event::Improved { node, old_g, how } => {
                let old_g = self.subject.number(old_g.to_f64());
                self.gains.push(Gain { node: self.node(node), old_g, how });
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn wants_events(&self) -> bool {
        !self.trace.is_cut
    }

    fn progress(&mut self, stats: &dyn Fn() -> Stats) {
        self.progress.nodes(stats);
    }
}
