//! An observer that records each step, as a student would write it down.

use alloc::vec::Vec;
use core::{fmt, ops::ControlFlow};

use crate::{Event, Improvement, NodeView, Observer};

/// A node's values at one moment.
#[derive(Clone, Debug, PartialEq)]
pub struct TraceNode<S, C> {
    /// Its state.
    pub state: S,
    /// The cost of the best known path to it.
    pub g: C,
    /// The heuristic's estimate of the rest.
    pub h: C,
    /// The value by which the strategy ranks it.
    pub f: f64,
}

impl<S: Clone, A, C> From<NodeView<'_, S, A, C>> for TraceNode<S, C> {
    fn from(NodeView { state, g, h, f, .. }: NodeView<'_, S, A, C>) -> Self {
        Self { state: state.clone(), g, h, f }
    }
}

/// Something that a step did besides generating successors.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Note<S, C> {
    /// A known node took a cheaper path.
    Improved {
        /// The node, with its new g.
        node: TraceNode<S, C>,
        /// Its g before.
        old_g: C,
        /// What became of it.
        how: Improvement,
    },
}

/// One node taken from the frontier.
#[derive(Clone, Debug, PartialEq)]
pub struct TraceStep<S, C> {
    /// The node.
    pub node: TraceNode<S, C>,
    /// Whether it was taken as a goal, and so not expanded.
    pub is_goal: bool,
    /// The frontier after this step, next node first.
    pub frontier: Vec<TraceNode<S, C>>,
    /// What else happened.
    pub notes: Vec<Note<S, C>>,
}

/// Records every node taken and the frontier after it. Its `Display` is one line a step.
///
/// Each step copies the frontier, so this is for searches small enough to read.
///
/// ```
/// use search_core::{Search, Searcher, Trace, from_fn};
///
/// let problem = from_fn([1], |&n: &u32| [(n + 1, 1), (2 * n, 1)], |&n| n == 4);
/// let mut trace = Trace::default();
/// let _ = Search::new(problem).observer(&mut trace).run(Searcher::breadth_first())?;
/// let taken: Vec<_> = trace.steps.iter().map(|step| step.node.state).collect();
/// assert_eq!(taken, [1, 2, 3, 4]);
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Trace<S, C> {
    /// The steps so far.
    pub steps: Vec<TraceStep<S, C>>,
    notes: Vec<Note<S, C>>,
}

impl<S, C> Default for Trace<S, C> {
    fn default() -> Self {
        Self { steps: Vec::new(), notes: Vec::new() }
    }
}

impl<S: Clone, A, C> Observer<S, A, C> for Trace<S, C> {
    fn observe(&mut self, event: Event<'_, S, A, C>) -> ControlFlow<()> {
        let is_goal = matches!(event, Event::Goal { .. });
        match event {
            Event::Expanded { node, frontier } | Event::Goal { node, frontier } => {
                self.steps.push(TraceStep {
                    node: node.into(),
                    is_goal,
                    frontier: frontier().into_iter().map(Into::into).collect(),
                    notes: core::mem::take(&mut self.notes),
                });
            }
            Event::Improved { node, old_g, how } => {
                self.notes.push(Note::Improved { node: node.into(), old_g, how });
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }
}

impl<S: fmt::Debug, C: fmt::Debug> fmt::Display for Trace<S, C> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for TraceStep { node, is_goal, frontier, notes } in &self.steps {
            let verb = if *is_goal { "goal" } else { "take" };
            write!(out, "{verb} {:?} g={:?} h={:?} f={} |", node.state, node.g, node.h, node.f)?;
            for open in frontier {
                write!(out, " {:?}:{}", open.state, open.f)?;
            }
            writeln!(out)?;
            for note in notes {
                match note {
                    Note::Improved { node, old_g, how } => {
                        writeln!(out, "  {:?} g {old_g:?} -> {:?} ({how:?})", node.state, node.g)?;
                    }
                }
            }
        }
        Ok(())
    }
}
