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
use crate::frontier::Frontier;
use crate::meter::Meter;
use crate::store::NodeId;
use crate::{
    Cost, End, Event, Heuristic, Observer, Path, Problem, Reason, Reversible, Search, Searcher,
    Step,
};

/// The nodes of a state that both ends have reached, indexed by [`End`].
type Meeting = [NodeId; 2];

/// The first node of an end's frontier, and values that no node there is below.
#[derive(Clone, Copy)]
struct Head<C> {
    id: NodeId,
    least_f: C,
    least_g: C,
}

impl<C: Cost> Head<C> {
    #[inline(always)]
    fn of<S: Clone + Eq, A: Clone>(
        searcher: &mut Searcher<S, A, C, impl Frontier<S, A, C>>,
        uses_estimates: bool,
        highest_h: C,
    ) -> Option<Self> {
        let id = searcher.peek()?;
        let node = &searcher.nodes()[id];
        Some(if uses_estimates {
            let least_f = sum(node.g, node.h);
            Self { id, least_f, least_g: least_f.minus(highest_h) }
        } else {
            Self { id, least_f: node.g, least_g: node.g }
        })
    }
}

impl StoppingRule {
    /// The node that `this` end expands next, unless it cannot lead to a path below `best`.
    #[inline(always)]
    fn next<C: Cost>(
        self,
        this: Option<Head<C>>,
        other: Option<Head<C>>,
        best: Option<C>,
    ) -> Option<NodeId> {
        let this = this?;
        let bound = match self {
            Self::Separately => this.least_f,
            Self::Together => {
                let other = other?;
                sum(this.least_g, other.least_g).greater(this.least_f).greater(other.least_f)
            }
        };
        best.is_none_or(|best| bound.clearly_below(best)).then_some(this.id)
    }
}

/// Raises the peaks to what both ends hold.
#[inline(always)]
fn hold<S: Clone + Eq, A: Clone, C: Cost>(
    meter: &mut Meter,
    one: &Searcher<S, A, C, impl Frontier<S, A, C>>,
    other: &Searcher<S, A, C, impl Frontier<S, A, C>>,
) {
    meter.hold(one.open_count() + other.open_count(), one.nodes().len() + other.nodes().len());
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
        let turn = |search: &mut Search<Facing<'_, P>, Estimates<'_, H, B, C>, O>, end| {
            (search.problem.end, search.heuristic.end) = (end, end);
            search.monitor.emit(|| Event::Turned(end));
        };
        let mut heads = [End::Forward, End::Backward].map(|end| {
            turn(search, end);
            self.ends[end as usize].begin(search);
            Head::of(
                &mut self.ends[end as usize],
                self.uses_estimates,
                search.heuristic.highest(end),
            )
        });
        let (mut best, mut cost) = (None, None);
        let [forward, backward] = &self.ends;
        hold(&mut search.monitor.meter, forward, backward);
        loop {
            let [forward, backward] = &mut self.ends;
            let is_due =
                [0, 1].map(|end| self.rule.next(heads[end], heads[1 - end], cost).is_some());
            let (end, this, other) = match is_due {
                [false, false] => return (best, None),
                [true, false] => (End::Forward, forward, &*backward),
                [true, true] if forward.open_count() <= backward.open_count() => {
                    (End::Forward, forward, &*backward)
                }
                _ => (End::Backward, backward, &*forward),
            };
            if end != search.problem.end {
                turn(search, end);
            }
            let (mut head, other_head) = (heads[end as usize], heads[1 - end as usize]);
            // Turns that grow with the frontier keep the cache warm, and the ends nearly level.
            for _ in 0..=this.open_count() / 4 {
                let Some(id) = self.rule.next(head, other_head, cost) else { break };
                let node = &this.nodes()[id];
                if let Some(twin) = other.find(&search.problem, &node.state)
                    && let Some(total) = search.monitor.extend(node.g, other.nodes()[twin].g)
                    && cost.is_none_or(|cost| total.clearly_below(cost))
                {
                    best = Some(if end == End::Forward { [id, twin] } else { [twin, id] });
                    cost = Some(total);
                    search.monitor.emit(|| Event::Met { node: this.view(id), cost: total });
                    continue;
                }
                let reached = |state: &S| this.cost_to(&search.problem, state);
                if search.problem.problem.stalls(end, &node.state, node.g, reached) {
                    search.monitor.emit(|| Event::Pruned(this.view(id)));
                    this.skip();
                    head = Head::of(this, self.uses_estimates, search.heuristic.highest(end));
                    continue;
                }
                let bytes =
                    || this.bytes(&search.problem).saturating_add(other.bytes(&search.problem));
                if let Some(reason) = search.monitor.limit_reached(bytes) {
                    return (best, Some(reason));
                }
                if let Step::Stopped(reason) = this.step(search) {
                    return (best, Some(reason));
                }
                hold(&mut search.monitor.meter, this, other);
                head = Head::of(this, self.uses_estimates, search.heuristic.highest(end));
            }
            heads[end as usize] = head;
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
