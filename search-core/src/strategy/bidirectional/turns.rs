//! Whose turn it is, where the ends meet, and when no better meeting is left.
//!
//! Follow a cheapest path from each end to the first state that the end has not expanded at its
//! true cost. That state is open at that cost. If the two walks do not pass each other, the path
//! costs at least either state's f, and at least their two g together. If they do, each end has
//! expanded one side of some step, and the later of the two found the meeting. So one look in the
//! other end's table for each expansion is enough, and nothing needs consistency.
//!
//! If h is consistent, the part between the two states costs at least what h falls along it. Where
//! each state's two estimates add up to one total, the path then costs at least both f less that.

use alloc::vec::Vec;

use super::facing::{Estimates, Facing};
use super::{Bidirectional, Guidance, StoppingRule};
use crate::frontier::Frontier;
use crate::store::{Node, NodeId};
use crate::{
    Cost, End, Event, Heuristic, Observer, Path, Problem, Reason, Reversible, Search, Searcher,
    Step,
};

/// The nodes of a state that both ends have reached, indexed by [`End`].
type Meeting = [NodeId; 2];

/// Values that no node on an end's frontier is below.
#[derive(Clone, Copy)]
struct Floor<C> {
    f: C,
    /// What may be added to the other end's.
    share: C,
}

/// What decides whether an end goes on.
#[derive(Clone, Copy)]
struct Referee<C> {
    rule: StoppingRule,
    uses_estimates: bool,
    /// The best meeting so far, and its cost.
    best: Option<(Meeting, C)>,
}

impl<C: Cost> Referee<C> {
    /// The floor of a frontier on which `first` is next.
    #[inline(always)]
    fn floor<S, A>(&self, first: &Node<S, A, C>, slack: C) -> Floor<C> {
        if self.uses_estimates {
            let f = sum(first.g, first.h);
            Floor { f, share: f.minus(slack) }
        } else {
            Floor { f: first.g, share: first.g }
        }
    }

    /// Whether an end may yet find a better path. An end with no floor has no open node.
    #[inline(always)]
    fn is_due(&self, this: Floor<C>, other: Option<Floor<C>>) -> bool {
        let bound = match (self.rule, other) {
            (StoppingRule::Separately, _) => this.f,
            (_, Some(other)) => sum(this.share, other.share).greater(this.f).greater(other.f),
            (_, None) => return false,
        };
        self.best.is_none_or(|(_, cost)| bound.clearly_below(cost))
    }
}

impl<C: Cost> Referee<C> {
    /// Lets `this` end expand some nodes, and gives its new floor.
    #[inline(always)]
    fn take_turn<P, H, B, O, F>(
        &mut self,
        search: &mut Search<Facing<'_, P>, Estimates<'_, H, B, C>, O>,
        this: &mut Searcher<P::State, P::Action, C, F>,
        other: &Searcher<P::State, P::Action, C, F>,
        other_floor: Option<Floor<C>>,
    ) -> Result<Option<Floor<C>>, Reason>
    where
        P: Reversible<Cost = C>,
        H: Heuristic<P::State, P::Action, C>,
        B: Heuristic<P::State, P::Action, C>,
        O: Observer<P::State, P::Action, C>,
        F: Frontier<P::State, P::Action, C>,
    {
        let end = search.problem.end;
        // Turns that grow with the search keep the cache warm, and the ends nearly level.
        let mut most_open = this.open_count();
        let mut left = 1 + (most_open / 4).max((this.nodes().len() - most_open) / 8);
        let result = loop {
            let Some(id) = this.peek() else { break Ok(None) };
            let node = &this.nodes()[id];
            let floor = || self.floor(node, search.heuristic.slack(end));
            if left == 0 || self.best.is_some() && !self.is_due(floor(), other_floor) {
                break Ok(Some(floor()));
            }
            left -= 1;
            if let Some(twin) = other.find(&search.problem, &node.state)
                && let Some(total) = search.monitor.extend(node.g, other.nodes()[twin].g)
                && self.best.is_none_or(|(_, cost)| total.clearly_below(cost))
            {
                self.best =
                    Some((if end == End::Forward { [id, twin] } else { [twin, id] }, total));
                search.monitor.emit(|| Event::Met { node: this.view(id), cost: total });
                continue;
            }
            let reached = |state: &P::State| this.cost_to(&search.problem, state);
            if search.problem.problem.stalls(end, &node.state, node.g, reached) {
                search.monitor.emit(|| Event::Pruned(this.view(id)));
                this.skip();
                continue;
            }
            let bytes = || this.bytes(&search.problem).saturating_add(other.bytes(&search.problem));
            if let Some(reason) = search.monitor.limit_reached(bytes) {
                break Err(reason);
            }
            if let Step::Stopped(reason) = this.step(search) {
                break Err(reason);
            }
            most_open = most_open.max(this.open_count());
        };
        let nodes = this.nodes().len() + other.nodes().len();
        search.monitor.meter.hold(most_open + other.open_count(), nodes);
        result
    }
}

#[inline]
fn sum<C: Cost>(a: C, b: C) -> C {
    a.plus(b).unwrap_or(C::INFINITY)
}

impl<S: Clone + Eq, A: Clone, C: Cost, F: Frontier<S, A, C>> Bidirectional<S, A, C, F> {
    /// Gives the best meeting, and the limit that cut the search short if one did.
    #[inline(never)]
    pub(super) fn take_turns<P, H, B, O>(
        &mut self,
        search: &mut Search<Facing<'_, P>, Estimates<'_, H, B, C>, O>,
    ) -> (Option<Meeting>, Option<Reason>)
    where
        P: Reversible<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        B: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        let mut referee = Referee {
            rule: self.rule,
            uses_estimates: self.guidance != Guidance::None,
            best: None,
        };
        let turn = |search: &mut Search<Facing<'_, P>, Estimates<'_, H, B, C>, O>, end| {
            (search.problem.end, search.heuristic.end) = (end, end);
            search.monitor.emit(|| Event::Turned(end));
        };
        let mut floors = [None; 2];
        for end in [End::Forward, End::Backward] {
            let this = &mut self.ends[end as usize];
            turn(search, end);
            this.begin(search);
            floors[end as usize] =
                this.peek().map(|id| referee.floor(&this.nodes()[id], search.heuristic.slack(end)));
        }
        let [forward, backward] = &mut self.ends;
        let starts = forward.nodes().len() + backward.nodes().len();
        search.monitor.meter.hold(starts, starts);
        let stop = loop {
            let is_due =
                |end: usize| floors[end].is_some_and(|it| referee.is_due(it, floors[1 - end]));
            let (end, this, other) = match [is_due(0), is_due(1)] {
                [false, false] => break None,
                [true, false] => (End::Forward, &mut *forward, &*backward),
                [true, true] if forward.open_count() <= backward.open_count() => {
                    (End::Forward, &mut *forward, &*backward)
                }
                _ => (End::Backward, &mut *backward, &*forward),
            };
            if end != search.problem.end {
                turn(search, end);
            }
            match referee.take_turn(search, this, other, floors[1 - end as usize]) {
                Ok(floor) => floors[end as usize] = floor,
                Err(reason) => break Some(reason),
            }
        };
        (referee.best.map(|(meeting, _)| meeting), stop)
    }

    /// A cost that no path is below on which the ends have not met. `None` if there is no such path.
    pub(super) fn lower_bound(&self, admissible: [bool; 2]) -> Option<C> {
        let least_f = [0, 1].map(|end| self.ends[end].lower_bound(admissible[end]));
        if self.rule == StoppingRule::Separately {
            return least_f.into_iter().flatten().reduce(C::lesser);
        }
        let least_g = sum(self.ends[0].lower_bound(false)?, self.ends[1].lower_bound(false)?);
        Some(least_g.greater(least_f[0]?).greater(least_f[1]?))
    }

    pub(super) fn path<P>(&self, problem: &P, meeting: Meeting) -> Path<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        let half = |end: End| self.ends[end as usize].nodes().ancestry(meeting[end as usize]);
        let steps = half(End::Forward).count() + half(End::Backward).count() - 2;
        let (mut states, mut actions) = (Vec::with_capacity(steps + 1), Vec::with_capacity(steps));
        let mut cost = C::ZERO;
        for end in [End::Forward, End::Backward] {
            // The backward half begins with the meeting again.
            states.pop();
            cost = sum(cost, self.ends[end as usize].nodes()[meeting[end as usize]].g);
            for node in half(end) {
                states.push(node.state.clone());
                actions.extend(node.action.clone());
            }
            if end == End::Forward {
                states.reverse();
                actions.reverse();
            }
        }
        let mut path = Path { states, actions, cost };
        self.ends.iter().for_each(|end| end.reprice(problem, &mut path));
        path
    }
}
