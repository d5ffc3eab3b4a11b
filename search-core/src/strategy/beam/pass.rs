//! One pass of a beam, from the initial states to its last layer.

use super::brood::Batch;
use super::ceiling::Ceiling;
use super::crew::Crew;
use super::layers::Layers;
use super::pool::Node;
use super::trail::replay;
use crate::{Bound, Cost, Event, Heuristic, Observer, OutcomeOf, Problem, Reason, Search, Status};

/// The bytes of old states that are remembered even where the search would end without them.
const REMEMBERED: usize = 32 << 20;
/// Old states are not worth a look-up in a layer this wide, if fewer than one in so many of its
/// nodes met one, although the pass is deep enough for short cycles to have closed.
const WIDE: usize = 1 << 14;
const FEW_RETURNS: usize = 64;
const SHORT_CYCLE: usize = 4;

/// What a pass may do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan<C> {
    pub width: usize,
    pub ceiling: Ceiling<C>,
    /// It gives up after so many layers.
    pub patience: usize,
    /// The nodes and bytes that the caller holds meanwhile.
    pub beside: (usize, usize),
}

/// Why a pass ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// It saw all that lies within the ceiling and the depth limit.
    Complete,
    /// It left nodes out for want of width or patience.
    Narrow,
    Limit(Reason),
}

pub(super) type NodeOf<P> =
    Node<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

/// What a pass has found out so far.
#[derive(Clone, Copy)]
pub(super) struct Findings<C> {
    pub ceiling: Ceiling<C>,
    pub is_admissible: bool,
    /// The least bound of any node left out, or infinity.
    ///
    /// A cheapest solution is either found, or has a first node that was left out at its true
    /// cost. So the lesser of this and the solution found is a lower bound.
    pub floor: C,
    /// Whether any node was left out, which `floor` cannot show of a bound at the largest cost.
    pub has_left_out: bool,
    pub ending: Ending,
    pub serial: u32,
    /// The successors of this layer that were old states.
    pub returns: usize,
    /// The place in the trail of the best goal.
    goal: Option<u32>,
    /// The h, g and place in the trail of the node that seems nearest to a goal.
    nearest: Option<(u64, u64, u32)>,
}

impl<C: Cost> Findings<C> {
    /// A cost that no solution through a node with these values is below.
    #[inline(always)]
    pub fn bound(&self, g: C, h: C) -> C {
        if self.is_admissible { g.plus(h).unwrap_or(g) } else { g }
    }

    #[inline(always)]
    pub fn leave_out(&mut self, g: C, h: C) {
        self.leave_out_at(self.bound(g, h));
    }

    #[inline(always)]
    pub fn leave_out_at(&mut self, bound: C) {
        (self.floor, self.has_left_out) = (self.floor.lesser(bound), true);
    }
}

pub(crate) struct Pass<'a, P: Problem, H, O, R> {
    pub(super) search: &'a mut Search<P, H, O>,
    pub(super) ranking: Option<&'a R>,
    pub(super) layers: &'a mut Layers<P::State, P::Action, P::Cost>,
    pub(super) plan: Plan<P::Cost>,
    pub(super) findings: Findings<P::Cost>,
    /// The nodes that are yet to be expanded, and those whose successors are yet to be offered.
    pub(super) taken: Batch<P>,
    pub(super) waiting: Batch<P>,
}

impl<'a, P, H, O, R> Pass<'a, P, H, O, R>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
    R: Heuristic<P::State, P::Action, P::Cost>,
{
    pub fn run(
        search: &'a mut Search<P, H, O>,
        ranking: Option<&'a R>,
        layers: &'a mut Layers<P::State, P::Action, P::Cost>,
        plan: Plan<P::Cost>,
        crew: impl Crew<P, H, R>,
    ) -> (OutcomeOf<P>, Ending) {
        search.monitor.emit(|| Event::Iteration(Bound::Width(plan.width)));
        layers.clear();
        let findings = Findings {
            ceiling: plan.ceiling,
            is_admissible: search.heuristic.is_admissible(),
            floor: P::Cost::INFINITY,
            has_left_out: false,
            ending: Ending::Complete,
            serial: 0,
            returns: 0,
            goal: None,
            nearest: None,
        };
        let (taken, waiting) = (Batch::new(), Batch::new());
        let mut pass = Self { search, ranking, layers, plan, findings, taken, waiting };
        if let Err(reason) = pass.descend(crew) {
            pass.findings.ending = Ending::Limit(reason);
        }
        (pass.conclude(), pass.findings.ending)
    }

    fn descend(&mut self, crew: impl Crew<P, H, R>) -> Result<(), Reason> {
        self.add_starts();
        let mut forgotten_at = P::Cost::ZERO;
        for depth in 0..self.plan.patience {
            self.advance(depth, &mut forgotten_at)?;
            if self.layers.open().is_empty() {
                return Ok(());
            }
            let (portions, mut limit) = (crew.portions(self.layers.open().len()), None);
            while limit.is_none() && !self.layers.open().is_empty() {
                limit = self.take(depth, crew, portions);
            }
            self.catch_up(crew);
            limit.map_or(Ok(()), Err)?;
        }
        self.findings.ending = Ending::Narrow;
        Ok(())
    }

    /// Turns the best candidates into the next layer.
    fn advance(&mut self, depth: usize, forgotten_at: &mut P::Cost) -> Result<(), Reason> {
        let Self { search: Search { problem, monitor, .. }, layers, plan, findings, .. } = self;
        let (candidates, returns) = (&layers.next.nodes, core::mem::take(&mut findings.returns));
        let is_futile = depth > SHORT_CYCLE
            && candidates.len() >= WIDE
            && returns < candidates.len() / FEW_RETURNS;
        let old = layers.kept.bytes(layers.kept.nodes.len(), problem.state_heap_bytes());
        // Old states keep the beam from going round in circles. Under a ceiling, rising costs do
        // that too.
        let mut is_remembered = true;
        if (is_futile || old > REMEMBERED)
            && findings.ceiling.cost < P::Cost::INFINITY
            && let Some(least) = candidates.iter().map(|node| node.g).reduce(Cost::lesser)
            && *forgotten_at < least
        {
            (*forgotten_at, is_remembered) = (least, !is_futile);
            layers.forget();
        }
        findings.choose(layers, monitor, plan.width);
        let first = layers.kept.nodes.len();
        layers.advance(monitor.observer.wants_events(), || monitor.look(0).map_or(Ok(()), Err))?;
        if is_remembered {
            layers.kept.index_from(first);
        }
        if self.search.wants_partial {
            let layer = layers.kept.nodes[first..].iter().zip(layers.place(first)..);
            let nearness = layer.map(|(node, place)| (node.h.key(), node.g.key(), place));
            findings.nearest = nearness.chain(findings.nearest).min();
        }
        Ok(())
    }

    /// Deals with the first open node, unless a limit forbids it.
    #[inline]
    fn take(
        &mut self,
        depth: usize,
        crew: impl Crew<P, H, R>,
        portions: (usize, usize),
    ) -> Option<Reason> {
        let Self {
            search: Search { problem, monitor, .. },
            layers,
            plan,
            findings,
            taken,
            waiting,
            ..
        } = self;
        let position = layers.first_open;
        layers.first_open += 1;
        let node = &layers.kept.nodes[position];
        if !findings.ceiling.admits(findings.bound(node.g, node.h)) {
            findings.leave_out(node.g, node.h);
            monitor.emit(|| Event::Pruned(layers.view(node)));
        } else if problem.is_goal(&node.state) {
            self.catch_up(crew);
            self.reach_goal(position);
        } else if monitor.limits.depth.is_some_and(|limit| depth >= limit) {
            problem.successors(&node.state, |_, _, _| findings.leave_out(node.g, node.h));
        } else {
            let bytes = || {
                let heap = problem.state_heap_bytes();
                let beside = plan.beside.1 + taken.bytes(heap) + waiting.bytes(heap);
                layers.bytes(plan.width, heap).saturating_add(beside)
            };
            if let Some(reason) = monitor.limit_reached(bytes) {
                layers.first_open = position;
                return Some(reason);
            }
            monitor.emit(|| Event::Taken(layers.view(node)));
            monitor.meter.count_expansion(0);
            let is_full = taken.add(node.clone(), layers.place(position), portions);
            if monitor.observer.wants_events() || is_full && portions.1 == 1 {
                self.catch_up(crew);
            } else if is_full {
                self.expand(crew);
                self.hold();
            }
        }
        None
    }

    fn reach_goal(&mut self, position: usize) {
        let Self { search, layers, findings, .. } = self;
        let (node, frontier) = (&layers.kept.nodes[position], &|| layers.frontier());
        (findings.goal, findings.ceiling.cost) = (Some(layers.place(position)), node.g);
        search.monitor.emit(|| Event::Goal { node: layers.view(node), frontier });
    }

    fn conclude(&mut self) -> OutcomeOf<P> {
        let Self { search, layers, findings, .. } = self;
        let unexpanded = layers.open().iter().chain(&layers.next.nodes);
        unexpanded.for_each(|node| findings.leave_out(node.g, node.h));
        let nearness = |node: &NodeOf<P>| (node.h.key(), node.g.key());
        if search.wants_partial
            && let Some(node) = layers.next.nodes.iter().min_by_key(|node| nearness(node))
        {
            let ((h, g), place) = (nearness(node), layers.trail.len() as u32);
            findings.nearest = findings.nearest.into_iter().chain([(h, g, place)]).min();
            layers.trail.push(node.link);
        }
        let path = |place| replay(&search.problem, &layers.trail, place);
        let mut lower_bound = Some(findings.floor).filter(|floor| *floor < P::Cost::INFINITY);
        let status = match (findings.goal, findings.ending) {
            (Some(goal), _) => {
                lower_bound = Some(findings.ceiling.round_up(findings.floor));
                Status::Solved(path(goal))
            }
            (None, Ending::Limit(reason)) => Status::Stopped(reason),
            (None, Ending::Narrow) => Status::Stopped(Reason::Memory),
            (None, Ending::Complete) if findings.has_left_out => Status::Stopped(Reason::Depth),
            (None, Ending::Complete) => Status::NoSolution,
        };
        search.outcome(status, lower_bound, || findings.nearest.map(|(_, _, place)| path(place)))
    }
}
