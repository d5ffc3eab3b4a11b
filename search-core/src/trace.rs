//! An observer that records each step, as a student would write it down.

use alloc::vec::Vec;
use core::{fmt, ops::ControlFlow};

use crate::{Bound, Cost, End, Event, Improvement, NodeView, Observer};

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
    /// The strategy started afresh under this bound.
    Iteration(Bound<C>),
    /// A successor was dropped at once.
    Pruned(TraceNode<S, C>),
    /// The work below the node was limited to this f.
    Limit(f64),
    /// A node took the best f of the nodes below it.
    BackedUp(TraceNode<S, C>),
    /// A leaf was dropped to make room.
    Forgotten(TraceNode<S, C>),
    /// A bidirectional search turned to this end.
    Turned(End),
    /// Its ends met at this state, on a path of this cost.
    Met(S, C),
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
    /// What happened between the last step and this one.
    pub before: Vec<Note<S, C>>,
    /// What else the step did.
    pub notes: Vec<Note<S, C>>,
}

/// Records every node taken and the frontier after it. Its `Display` is one line a step.
///
/// Each step copies the frontier, so give it [limits](Self::with_limits) unless the search is small
/// enough to read.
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
    /// What has happened since the last step.
    pub after: Vec<Note<S, C>>,
    /// Whether the search went on past the [limits](Self::with_limits) of the trace.
    pub is_cut: bool,
    before: Vec<Note<S, C>>,
    most_steps: usize,
    /// How many more nodes the steps may list.
    room: usize,
}

impl<S, C> Default for Trace<S, C> {
    fn default() -> Self {
        Self::with_limits(usize::MAX, usize::MAX)
    }
}

impl<S, C> Trace<S, C> {
    /// A trace of at most `steps` steps, which list at most `nodes` nodes between them. Then it
    /// stops listening, and the search goes on at full speed.
    ///
    /// ```
    /// use search_core::{Search, Searcher, Trace, from_fn};
    ///
    /// let line = from_fn([0], |&n: &u32| [(n + 1, 1)], |&n| n == 9);
    /// let mut trace = Trace::with_limits(3, 100);
    /// let outcome = Search::new(line).observer(&mut trace).run(Searcher::uniform_cost())?;
    /// assert_eq!((trace.steps.len(), trace.is_cut, outcome.cost()), (3, true, Some(9)));
    /// # Ok::<(), search_core::Error>(())
    /// ```
    pub fn with_limits(steps: usize, nodes: usize) -> Self {
        let (after, before) = Default::default();
        Self { steps: Vec::new(), after, is_cut: false, before, most_steps: steps, room: nodes }
    }

    fn push(&mut self, step: TraceStep<S, C>) {
        let listed = 1 + step.frontier.len() + step.before.len() + step.notes.len();
        self.is_cut = self.steps.len() == self.most_steps || listed > self.room;
        if !self.is_cut {
            self.room -= listed;
            self.steps.push(step);
        }
    }
}

impl<S, C: Cost> Trace<S, C> {
    /// The same trace in other terms, such as names for states and a user's units for costs.
    /// `value` converts every cost, estimate and f.
    pub fn map<T>(self, state: impl Fn(&S) -> T, value: impl Fn(f64) -> f64) -> Trace<T, f64> {
        let cost = |cost: C| value(cost.to_f64());
        let node = |node: TraceNode<S, C>| TraceNode {
            state: state(&node.state),
            g: cost(node.g),
            h: cost(node.h),
            f: value(node.f),
        };
        let note = |note| match note {
            Note::Improved { node: known, old_g, how } => {
                Note::Improved { node: node(known), old_g: cost(old_g), how }
            }
            Note::Iteration(bound) => Note::Iteration(bound.map(cost)),
            Note::Pruned(dropped) => Note::Pruned(node(dropped)),
            Note::Limit(limit) => Note::Limit(value(limit)),
            Note::BackedUp(parent) => Note::BackedUp(node(parent)),
            Note::Forgotten(leaf) => Note::Forgotten(node(leaf)),
            Note::Turned(end) => Note::Turned(end),
            Note::Met(place, total) => Note::Met(state(&place), cost(total)),
        };
        let notes = |notes: Vec<_>| notes.into_iter().map(note).collect();
        let step = |step: TraceStep<S, C>| TraceStep {
            node: node(step.node),
            is_goal: step.is_goal,
            frontier: step.frontier.into_iter().map(node).collect(),
            before: notes(step.before),
            notes: notes(step.notes),
        };
        let steps = self.steps.into_iter().map(step).collect();
        let Self { is_cut, most_steps, room, .. } = self;
        let (after, before) = (notes(self.after), notes(self.before));
        Trace { steps, after, is_cut, before, most_steps, room }
    }
}

impl<S: Clone, A, C> Observer<S, A, C> for Trace<S, C> {
    fn observe(&mut self, event: Event<'_, S, A, C>) -> ControlFlow<()> {
        if self.is_cut {
            return ControlFlow::Continue(());
        }
        let is_goal = matches!(event, Event::Goal { .. });
        if is_goal || matches!(event, Event::Taken(_)) {
            self.before.append(&mut self.after);
        }
        let note = match event {
            Event::Expanded { node, frontier } | Event::Goal { node, frontier } => {
                let step = TraceStep {
                    node: node.into(),
                    is_goal,
                    frontier: frontier().into_iter().map(Into::into).collect(),
                    before: core::mem::take(&mut self.before),
                    notes: core::mem::take(&mut self.after),
                };
                self.push(step);
                None
            }
            Event::Improved { node, old_g, how } => {
                Some(Note::Improved { node: node.into(), old_g, how })
            }
            Event::Iteration(bound) => Some(Note::Iteration(bound)),
            Event::Pruned(node) => Some(Note::Pruned(node.into())),
            Event::Descended { limit, .. } => Some(Note::Limit(limit)),
            Event::BackedUp(node) => Some(Note::BackedUp(node.into())),
            Event::Forgotten(node) => Some(Note::Forgotten(node.into())),
            Event::Turned(end) => Some(Note::Turned(end)),
            Event::Met { node, cost } => Some(Note::Met(node.state.clone(), cost)),
            Event::Generated(_) | Event::Duplicate { .. } | Event::Taken(_) => None,
        };
        self.after.extend(note);
        ControlFlow::Continue(())
    }

    fn wants_events(&self) -> bool {
        !self.is_cut
    }
}

impl<S: fmt::Debug, C: fmt::Debug> fmt::Display for Trace<S, C> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for TraceStep { node, is_goal, frontier, before, notes } in &self.steps {
            before.iter().try_for_each(|note| writeln!(out, "{note}"))?;
            let verb = if *is_goal { "goal" } else { "take" };
            write!(out, "{verb} {:?} g={:?} h={:?} f={} |", node.state, node.g, node.h, node.f)?;
            for open in frontier {
                write!(out, " {:?}:{}", open.state, open.f)?;
            }
            writeln!(out)?;
            notes.iter().try_for_each(|note| writeln!(out, "  {note}"))?;
        }
        self.after.iter().try_for_each(|note| writeln!(out, "{note}"))
    }
}

impl<S: fmt::Debug, C: fmt::Debug> fmt::Display for Note<S, C> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Improved { node, old_g, how } => {
                write!(out, "{:?} g {old_g:?} -> {:?} ({how:?})", node.state, node.g)
            }
            Self::Iteration(bound) => write!(out, "iteration {bound:?}"),
            Self::Pruned(node) => write!(out, "prune {:?}:{}", node.state, node.f),
            Self::Limit(limit) => write!(out, "limit {limit}"),
            Self::BackedUp(node) => write!(out, "back up {:?}:{}", node.state, node.f),
            Self::Forgotten(node) => write!(out, "forget {:?}:{}", node.state, node.f),
            Self::Turned(end) => write!(out, "{end:?}"),
            Self::Met(state, cost) => write!(out, "meet at {state:?} for {cost:?}"),
        }
    }
}
