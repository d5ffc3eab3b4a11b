//! The contest for places in the next layer.
//!
//! Successors enter it in the order of generation, so the result does not depend on how many nodes
//! are expanded at once, or by whom.

use core::hash::Hash;
use core::mem::swap;

use super::brood::{Batch, Sieve};
use super::crew::Crew;
use super::layers::Layers;
use super::pass::{Ending, Findings, Pass};
use super::pool::{AHEAD, Node, is_outranked};
use super::trail::Link;
use crate::monitor::Monitor;
use crate::store::hash;
use crate::{Cost, Event, Heuristic, Improvement, Observer, Problem, Search};

impl<P, H, O, R> Pass<'_, P, H, O, R>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
    R: Heuristic<P::State, P::Action, P::Cost>,
{
    pub(super) fn add_starts(&mut self) {
        let Self { search, ranking, layers, plan, findings, .. } = self;
        let Search { problem, heuristic, monitor, .. } = search;
        for (state, ordinal) in problem.starts().into_iter().zip(0..) {
            if let Some(h) = monitor.screen(heuristic.estimate(&state)) {
                let guess = ranking.map_or(h, |ranking| ranking.estimate(&state));
                let (link, serial) = (Link { parent: Link::NO_PARENT, ordinal }, findings.number());
                let node = Node { state, action: None, g: P::Cost::ZERO, h, guess, link, serial };
                findings.offer(layers, monitor, plan.width, hash(&node.state), node);
            }
        }
        self.hold();
    }

    /// Expands the nodes that were taken, while the broods before them compete for places.
    pub(super) fn expand(&mut self, crew: impl Crew<P, H, R>) {
        let Self { search, ranking, layers, plan, findings, taken, waiting, .. } = self;
        let Search { problem, heuristic, monitor, .. } = search;
        let sieve = Sieve {
            problem,
            heuristic,
            ranking: *ranking,
            cut_off: layers.cut_off,
            worst: layers.cut_off.and(layers.worst),
            findings: *findings,
            is_observed: monitor.observer.wants_events(),
        };
        crew.expand(&sieve, taken.filled(), || {
            findings.admit(layers, monitor, plan.width, waiting)
        });
        swap(taken, waiting);
    }

    /// Deals with the successors of every node taken so far.
    pub(super) fn catch_up(&mut self, crew: impl Crew<P, H, R>) {
        self.expand(crew);
        let Self { search, layers, plan, findings, waiting, .. } = self;
        findings.admit(layers, &mut search.monitor, plan.width, waiting);
        self.hold();
    }

    pub(super) fn hold(&mut self) {
        let (layers, candidates) = (&self.layers, self.layers.next.nodes.len());
        let nodes = self.plan.beside.0 + layers.trail.len() + candidates;
        self.search.monitor.meter.hold(layers.open().len() + candidates, nodes);
    }
}

impl<C: Cost> Findings<C> {
    #[inline(always)]
    fn number(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1);
        self.serial
    }

    /// Empties `batch`, and offers the successors that can still win a place.
    #[inline(never)]
    fn admit<P: Problem<Cost = C>>(
        &mut self,
        layers: &mut Layers<P::State, P::Action, C>,
        monitor: &mut Monitor<impl Observer<P::State, P::Action, C>>,
        width: usize,
        batch: &mut Batch<P>,
    ) {
        for brood in batch.filled() {
            brood.error.into_iter().for_each(|error| monitor.fail(error));
            brood.floor.into_iter().for_each(|floor| self.leave_out_at(floor));
            monitor.meter.count_generated(brood.generated);
            brood.children.iter().take(AHEAD).for_each(|child| layers.prefetch(child.0));
            let mut children = brood.children.drain(..);
            while let Some((hash, parent_bound, mut node)) = children.next() {
                if let Some(later) = children.as_slice().get(AHEAD - 1) {
                    layers.prefetch(later.0);
                }
                node.serial = self.number();
                let bound = self.bound(node.g, node.h);
                if is_outranked(node.g, node.guess, layers.cut_off) || !self.ceiling.admits(bound) {
                    self.leave_out_at(bound.greater(parent_bound));
                    monitor.emit(|| Event::Pruned(layers.view(&node)));
                } else {
                    self.offer(layers, monitor, width, hash, node);
                }
            }
            let frontier = &|| layers.frontier();
            for (parent, _) in &brood.parents {
                monitor.emit(|| Event::Expanded { node: layers.view(parent), frontier });
            }
            brood.parents.clear();
        }
        batch.clear();
    }

    /// Makes `node` a candidate, unless its state is known at no greater cost.
    #[inline(always)]
    fn offer<S: Clone + Eq + Hash, A: Clone>(
        &mut self,
        layers: &mut Layers<S, A, C>,
        monitor: &mut Monitor<impl Observer<S, A, C>>,
        width: usize,
        hash: u64,
        node: Node<S, A, C>,
    ) {
        monitor.screen(node.guess);
        let g = node.g;
        let is_as_good = |old: &Node<S, A, C>| old.state == node.state && !g.clearly_below(old.g);
        if let Some(position) = layers.next.find(hash, |rival| rival.state == node.state) {
            let rival = &mut layers.next.nodes[position];
            let old_g = rival.g;
            if g < old_g {
                *rival = Node { serial: rival.serial, ..node };
            }
            monitor.emit(|| match layers.view(&layers.next.nodes[position]) {
                node if g < old_g => Event::Improved { node, old_g, how: Improvement::Open },
                node => Event::Duplicate { node, g },
            });
        } else if let Some(position) = layers.kept.find(hash, is_as_good) {
            self.returns += 1;
            monitor
                .emit(|| Event::Duplicate { node: layers.view(&layers.kept.nodes[position]), g });
        } else {
            monitor.emit(|| Event::Generated(layers.view(&node)));
            layers.next.push(hash, node);
            // An early cut-off spares a wide layer more than it costs to choose more often.
            let spare = width.min(1024).max(width / 3);
            if layers.next.nodes.len().saturating_sub(width) >= spare {
                self.choose(layers, monitor, width);
                layers.narrow();
            }
        }
    }

    /// Leaves out all but the best `width` candidates.
    pub(super) fn choose<S: Clone + Hash, A: Clone>(
        &mut self,
        layers: &mut Layers<S, A, C>,
        monitor: &mut Monitor<impl Observer<S, A, C>>,
        width: usize,
    ) {
        layers.choose(width, |layers, node| {
            self.ending = Ending::Narrow;
            self.leave_out(node.g, node.h);
            monitor.emit(|| Event::Pruned(layers.view(node)));
        });
    }
}
