//! One pass of a beam, from the initial states to its last layer.

use super::layers::Closed;
use super::next_layer::NextLayer;
use super::node_set::{BeamNode, Origin};
use super::{Ending, Options};
use crate::problem::{Cost, Error, HeuristicFor, Ordered, Problem};
use crate::run::{
    Bound, Context, Event, ObserverFor, Outcome, OutcomeOf, PathOf, Reason, Status, is_made_for,
};

pub(super) struct Pass<'a, P: Problem, R> {
    ranking: Option<&'a R>,
    closed: Closed<P::State, P::Action, P::Cost>,
    next: NextLayer<P::State, P::Action, P::Cost>,
    /// The number of the best goal.
    goal: Option<u32>,
    /// The h, the g and the number of the node that seems nearest to a goal.
    nearest: Option<Nearness<P::Cost>>,
}

impl<'a, P: Problem, R: HeuristicFor<P>> Pass<'a, P, R> {
    pub fn run(
        cx: &mut Context<P, impl HeuristicFor<P>, impl ObserverFor<P>>,
        ranking: Option<&'a R>,
        options: Options<P::Cost>,
    ) -> (OutcomeOf<P>, Ending) {
        cx.emit(|| Event::Iteration(Bound::Width(options.width)));
        let closed = Closed::new(cx.new_id_range());
        let next = NextLayer::new(options.width, options.upper_bound);
        let mut pass = Self { ranking, closed, next, goal: None, nearest: None };
        let ending = pass.search(cx, options).unwrap_or_else(Ending::Limit);
        (pass.conclude(cx, ending), ending)
    }

    #[inline(never)]
    fn search(
        &mut self,
        cx: &mut Context<P, impl HeuristicFor<P>, impl ObserverFor<P>>,
        options: Options<P::Cost>,
    ) -> Result<Ending, Reason> {
        let (problem, mut forgotten_at) = (cx.problem(), Cost::ZERO);
        self.add_starts(cx);
        for depth in 0..options.most_layers {
            self.advance(cx, options.closed_bytes, &mut forgotten_at)?;
            if self.closed.open().is_empty() && !self.next.has_overflowed {
                return Ok(Ending::Complete);
            } else if self.closed.open().is_empty() {
                break;
            }
            for position in self.closed.first_open..self.closed.set.nodes.len() {
                let Self { closed, next, .. } = self;
                let node = &closed.set.nodes[position];
                let bound = cx.bound(node.g, node.h);
                if !next.upper_bound.admits(bound) {
                    next.leave_out(bound);
                    cx.emit(|| Event::Pruned(closed.view(node)));
                } else if problem.is_goal(&node.state) {
                    (self.goal, next.upper_bound.cost) = (Some(closed.number(position)), node.g);
                    closed.first_open += 1;
                    let frontier = &|| closed.frontier(next);
                    cx.emit(|| Event::Goal { node: closed.view(node), frontier });
                } else if cx.depth_limit.is_some_and(|limit| depth >= limit) {
                    problem.successors(&node.state, |_, _, _| next.leave_out(bound));
                } else {
                    cx.check(|| closed.bytes(next, problem.state_heap_bytes()))?;
                    closed.first_open += 1;
                    self.expand(cx, position);
                }
                self.closed.first_open = position + 1;
            }
        }
        Ok(Ending::Narrow)
    }

    fn add_starts(&mut self, cx: &mut Context<P, impl HeuristicFor<P>, impl ObserverFor<P>>) {
        if let Some(ranking) = self.ranking {
            cx.accept(is_made_for(ranking, cx.problem()));
        }
        for (state, ordinal) in cx.problem().starts().into_iter().zip(0..) {
            let Some(h) = cx.estimate(&state) else { continue };
            let (g, rank) = (Cost::ZERO, self.ranking.map_or(h, |it| it.estimate(&state)));
            let origin = Origin { parent: u32::MAX, ordinal };
            let node = BeamNode { state, action: None, g, h, rank, origin, id: 0 };
            self.next.offer(cx, &self.closed, node, g);
        }
        self.note_sizes(cx);
    }

    /// Offers the successors of the node at `position` to the next layer.
    #[inline(never)]
    fn expand(
        &mut self,
        cx: &mut Context<P, impl HeuristicFor<P>, impl ObserverFor<P>>,
        position: usize,
    ) {
        let (ranking, closed, next) = (self.ranking, &self.closed, &mut self.next);
        let (parent, number) = (&closed.set.nodes[position], closed.number(position));
        let (bound, mut generated) = (cx.bound(parent.g, parent.h), 0);
        // If the parent's bound cannot lower that of the beam, a child that loses needs no h.
        let needs_no_bound = !cx.is_observed() && next.left_out.is_some_and(|it| bound >= it);
        cx.emit(|| Event::Taken(closed.view(parent)));
        cx.problem().successors_after(
            &parent.state,
            parent.action.as_ref(),
            #[inline(always)]
            |action, state, cost| {
                let origin = Origin { parent: number, ordinal: generated };
                generated += 1;
                let is_needless = || closed.holds(state.clone(), parent.g);
                let Some(g) = cx.sum_unless(is_needless, parent.g, cost) else { return };
                let rank = ranking.map(|it| it.update(&parent.state, parent.rank, &action, &state));
                if needs_no_bound && rank.is_some_and(|rank| next.outranks(g, rank)) {
                    return;
                }
                let Some(h) = cx.update((&parent.state, parent.h), &action, &state) else { return };
                let (action, rank) = (Some(action), rank.unwrap_or(h));
                next.offer(
                    cx,
                    closed,
                    BeamNode { state, action, g, h, rank, origin, id: 0 },
                    bound,
                );
            },
        );
        cx.count(1, generated.into());
        let frontier = &|| closed.frontier(next);
        cx.emit(|| Event::Expanded { node: closed.view(parent), frontier });
        self.note_sizes(cx);
    }

    /// Turns the best candidates into the next layer.
    #[inline(never)]
    fn advance(
        &mut self,
        cx: &mut Context<P, impl HeuristicFor<P>, impl ObserverFor<P>>,
        closed_bytes: usize,
        forgotten_at: &mut P::Cost,
    ) -> Result<(), Reason> {
        let Self { closed, next, .. } = self;
        next.choose(cx, closed);
        // The closed list keeps the beam from going round in circles. Under an upper bound, rising
        // costs do that too.
        let bytes = size_of_val(&*closed.set.nodes)
            + closed.set.nodes.len() * cx.problem().state_heap_bytes();
        let forgets = bytes > closed_bytes
            && next.upper_bound.cost < Cost::INFINITY
            && (next.set.nodes.iter().map(|node| node.g).reduce(Cost::lesser))
                .is_some_and(|least| core::mem::replace(forgotten_at, least) < least);
        if forgets {
            closed.set.clear();
            closed.first_open = 0;
        }
        let first = closed.set.nodes.len();
        closed.append(next, cx.is_observed(), || cx.poll(0))?;
        if !forgets || closed_bytes > 0 {
            closed.set.hash_from(first);
        }
        if cx.wants_partial {
            let layer = closed.set.nodes[first..].iter().zip(closed.number(first)..);
            let nearness = layer.map(|(node, number)| (Ordered(node.h), Ordered(node.g), number));
            self.nearest = nearness.chain(self.nearest).min();
        }
        Ok(())
    }

    fn note_sizes<H, O>(&self, cx: &mut Context<P, H, O>) {
        let candidates = self.next.set.nodes.len();
        cx.note_sizes(
            self.closed.open().len() + candidates,
            self.closed.origins.len() + candidates,
        );
    }

    #[inline(never)]
    fn conclude<O>(
        self,
        cx: &mut Context<P, impl HeuristicFor<P>, O>,
        ending: Ending,
    ) -> OutcomeOf<P> {
        let Self { mut closed, next, goal, mut nearest, .. } = self;
        let NextLayer { set, upper_bound, left_out, .. } = next;
        let unexpanded = closed.open().iter().chain(&set.nodes);
        let left_out =
            unexpanded.map(|it| cx.bound(it.g, it.h)).chain(left_out).reduce(Cost::lesser);
        let nearness = |node: &&BeamNode<_, _, _>| (Ordered(node.h), Ordered(node.g));
        if let Some(node) = set.nodes.iter().filter(|_| cx.wants_partial).min_by_key(nearness) {
            let ((h, g), number) = (nearness(&node), closed.origins.len() as u32);
            nearest = nearest.into_iter().chain([(h, g, number)]).min();
            closed.origins.push(node.origin);
        }
        let problem = cx.problem();
        if let Some(goal) = goal {
            let bound = upper_bound.round_up(left_out.unwrap_or(Cost::INFINITY));
            let is_same = |it: &PathOf<P>| it.cost == upper_bound.cost && it.ends_in_goal(problem);
            let path = closed.path(problem, goal).filter(is_same).ok_or(Error::ORDER_VARIES);
            let status =
                cx.accept(path).map_or(Status::Stopped(Reason::Interrupted), Status::Solved);
            return Outcome::new(status, Some(bound));
        }
        let status = match ending {
            Ending::Limit(reason) => Status::Stopped(reason),
            Ending::Narrow => Status::Stopped(Reason::Memory),
            Ending::Complete if left_out.is_some() => Status::Stopped(Reason::Depth),
            Ending::Complete => Status::NoSolution,
        };
        let partial = nearest.and_then(|(.., number)| closed.path(problem, number));
        Outcome { partial, ..Outcome::new(status, left_out) }
    }
}

/// A node's h, g and number, by which the end of a partial path is chosen.
type Nearness<C> = (Ordered<C>, Ordered<C>, u32);
