//! Whose turn it is, where the ends meet, and when no better meeting is left.
//!
//! Follow a cheapest path from each end to the first state that the end has not expanded at its
//! true cost. That state is open at that cost. If the two walks do not pass each other, the path
//! costs at least either state's f, and at least their two g together. If they do, each end has
//! expanded one side of some step, and the later of the two found the meeting. So one look in the
//! other end's table for each expansion is enough, and nothing needs consistency.

use alloc::vec::Vec;

use super::facing::{Estimates, Facing};
use super::{Bidirectional, StoppingRule};
use crate::store::NodeId;
use crate::{
    Cost, End, Event, Heuristic, Observer, Path, Problem, Reason, Reversible, Search, Step,
};

/// A state that both ends have reached.
#[derive(Clone, Copy)]
pub(super) struct Meeting<C> {
    /// Indexed by [`End`].
    nodes: [NodeId; 2],
    cost: C,
}

/// The first node of an end's frontier, and values that no node there is below.
#[derive(Clone, Copy)]
struct Head<C> {
    id: NodeId,
    least_f: C,
    least_g: C,
}

#[inline]
fn sum<C: Cost>(a: C, b: C) -> C {
    a.plus(b).unwrap_or(C::INFINITY)
}

impl<S: Clone + Eq, A: Clone, C: Cost> Bidirectional<S, A, C> {
    /// Gives the best meeting, and the limit that cut the search short if one did.
    #[inline(never)]
    pub(super) fn take_turns<P, H, B, O>(
        &mut self,
        search: &mut Search<Facing<'_, P>, Estimates<'_, H, B, C>, O>,
    ) -> (Option<Meeting<C>>, Option<Reason>)
    where
        P: Reversible<State = S, Action = A, Cost = C>,
        H: Heuristic<S, A, C>,
        B: Heuristic<S, A, C>,
        O: Observer<S, A, C>,
    {
        let turn = |search: &mut Search<Facing<'_, P>, Estimates<'_, H, B, C>, O>, end| {
            (search.problem.end, search.heuristic.end) = (end, end);
            search.monitor.emit(|| Event::Turned(end));
        };
        let mut heads = [End::Forward, End::Backward].map(|end| {
            turn(search, end);
            self.ends[end as usize].begin(search);
            self.head(end, search.heuristic.highest(end))
        });
        let mut best: Option<Meeting<C>> = None;
        loop {
            let [forward, backward] = &self.ends;
            search.monitor.meter.hold(
                forward.open_count() + backward.open_count(),
                forward.nodes().len() + backward.nodes().len(),
            );
            let Some((end, id)) = self.next(heads, best.map(|best| best.cost)) else {
                return (best, None);
            };
            if search.monitor.observer.wants_events() && end != search.problem.end {
                turn(search, end);
            }
            (search.problem.end, search.heuristic.end) = (end, end);

            let (this, other) = (&self.ends[end as usize], &self.ends[1 - end as usize]);
            let node = &this.nodes()[id];
            if let Some(twin) = other.find(&search.problem, &node.state)
                && let Some(cost) = search.monitor.extend(node.g, other.nodes()[twin].g)
                && best.is_none_or(|best| cost.clearly_below(best.cost))
            {
                let nodes = if end == End::Forward { [id, twin] } else { [twin, id] };
                best = Some(Meeting { nodes, cost });
                search.monitor.emit(|| Event::Met { node: this.view(id), cost });
                continue;
            }

            let bytes = || this.bytes(&search.problem).saturating_add(other.bytes(&search.problem));
            if let Some(reason) = search.monitor.limit_reached(bytes) {
                return (best, Some(reason));
            }
            if let Step::Stopped(reason) = self.ends[end as usize].step(search) {
                return (best, Some(reason));
            }
            heads[end as usize] = self.head(end, search.heuristic.highest(end));
        }
    }

    #[inline(always)]
    fn head(&mut self, end: End, highest_h: C) -> Option<Head<C>> {
        let searcher = &mut self.ends[end as usize];
        let id = searcher.peek()?;
        let node = &searcher.nodes()[id];
        Some(if self.uses_estimates {
            let least_f = sum(node.g, node.h);
            Head { id, least_f, least_g: least_f.minus(highest_h) }
        } else {
            Head { id, least_f: node.g, least_g: node.g }
        })
    }

    /// The node to expand next, unless no path can cost less than `best`.
    #[inline(always)]
    fn next(&self, heads: [Option<Head<C>>; 2], best: Option<C>) -> Option<(End, NodeId)> {
        let may_gain = |bound: C| best.is_none_or(|best| bound.clearly_below(best));
        let is_separate = self.rule == StoppingRule::Separately;
        match heads.map(|head| head.filter(|head| may_gain(head.least_f))) {
            [Some(forward), Some(backward)]
                if is_separate || may_gain(sum(forward.least_g, backward.least_g)) =>
            {
                Some(match self.ends[0].open_count() <= self.ends[1].open_count() {
                    true => (End::Forward, forward.id),
                    false => (End::Backward, backward.id),
                })
            }
            [Some(forward), None] if is_separate => Some((End::Forward, forward.id)),
            [None, Some(backward)] if is_separate => Some((End::Backward, backward.id)),
            _ => None,
        }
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

    pub(super) fn path<P>(&self, problem: &P, meeting: Meeting<C>) -> Path<S, A, C>
    where
        P: Problem<State = S, Action = A, Cost = C>,
    {
        let half = |end: End| self.ends[end as usize].nodes().ancestry(meeting.nodes[end as usize]);
        let steps = half(End::Forward).count() + half(End::Backward).count() - 2;
        let (mut states, mut actions) = (Vec::with_capacity(steps + 1), Vec::with_capacity(steps));
        let mut cost = C::ZERO;
        for end in [End::Forward, End::Backward] {
            // The backward half begins with the meeting again.
            states.pop();
            cost = sum(cost, self.ends[end as usize].nodes()[meeting.nodes[end as usize]].g);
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
