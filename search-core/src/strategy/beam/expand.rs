//! Generating candidates for the next layer, where a beam spends its time.
//!
//! An expansion only reads the old layers and only adds to the next.

use alloc::vec::Vec;
use core::hash::Hash;

use super::layers::Layers;
use super::pass::{Ending, Findings, NodeOf, Pass};
use super::pool::{Node, rank};
use super::trail::Link;
use crate::monitor::Monitor;
use crate::store::hash;
use crate::{Cost, Error, Event, Heuristic, Improvement, Observer, Problem, Search};

impl<P, H, O, R> Pass<'_, P, H, O, R>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    O: Observer<P::State, P::Action, P::Cost>,
    R: Heuristic<P::State, P::Action, P::Cost>,
{
    pub(super) fn add_starts(&mut self) {
        let Self { search, ranking, layers, plan, findings } = self;
        let Search { problem, heuristic, monitor, .. } = search;
        for (state, ordinal) in problem.starts().into_iter().zip(0..) {
            if let Some(h) = monitor.screen(heuristic.estimate(&state)) {
                let guess = ranking.map_or(h, |ranking| ranking.estimate(&state));
                let (link, serial) = (Link { parent: Link::NO_PARENT, ordinal }, findings.number());
                let node = Node { state, action: None, g: P::Cost::ZERO, h, guess, link, serial };
                findings.offer(layers, monitor, plan.width, node);
            }
        }
        self.hold();
    }

    /// Generates the successors of the kept node at `position`.
    #[inline(never)]
    pub(super) fn expand(&mut self, position: usize) {
        let Self { search, ranking, layers, plan, findings } = self;
        let Search { problem, heuristic, monitor, .. } = search;
        let parent: NodeOf<P> = layers.kept.nodes[position].clone();
        monitor.emit(|| Event::Taken(layers.view(&parent)));
        let (place, parent_bound) = (layers.place(position), findings.bound(parent.g, parent.h));
        let (ranking, is_observed) = (*ranking, monitor.observer.wants_events());
        let mut generated = 0;
        problem.successors_after(
            &parent.state,
            parent.action.as_ref(),
            #[inline(always)]
            |action, state, cost| {
                let link = Link { parent: place, ordinal: generated };
                generated += 1;
                let Some(g) = monitor.extend(parent.g, cost) else { return };
                let estimate = || heuristic.update(&parent.state, parent.h, &action, &state);
                let guess = match ranking {
                    Some(ranking) => ranking.update(&parent.state, parent.guess, &action, &state),
                    None => estimate(),
                };
                let is_outranked = guess >= P::Cost::ZERO
                    && layers.cut_off.is_some_and(|cut_off| rank(g, guess) >= cut_off);
                // The parent's bound holds for its children, so most that lose need no h.
                if is_outranked && parent_bound >= findings.floor && !is_observed {
                    return;
                }
                let h = if ranking.is_some() { estimate() } else { guess };
                let Some(h) = monitor.screen(h) else { return };
                if g.plus(h).is_none() {
                    return monitor.fail(Error::Overflow);
                }
                let bound = findings.bound(g, h);
                let serial = findings.number();
                let node = Node { state, action: Some(action), g, h, guess, link, serial };
                if is_outranked || !findings.ceiling.admits(bound) {
                    findings.leave_out_at(bound.greater(parent_bound));
                    monitor.emit(|| Event::Pruned(layers.view(&node)));
                } else {
                    findings.offer(layers, monitor, plan.width, node);
                }
            },
        );
        monitor.meter.count_expansion(generated.into());
        let frontier = &|| -> Vec<_> { layers.frontier() };
        monitor.emit(|| Event::Expanded { node: layers.view(&parent), frontier });
        self.hold();
    }

    fn hold(&mut self) {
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

    /// Makes `node` a candidate, unless its state is known at no greater cost.
    #[inline(never)]
    fn offer<S: Clone + Eq + Hash, A: Clone>(
        &mut self,
        layers: &mut Layers<S, A, C>,
        monitor: &mut Monitor<impl Observer<S, A, C>>,
        width: usize,
        node: Node<S, A, C>,
    ) {
        monitor.screen(node.guess);
        let (hash, g) = (hash(&node.state), node.g);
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
            monitor
                .emit(|| Event::Duplicate { node: layers.view(&layers.kept.nodes[position]), g });
        } else {
            monitor.emit(|| Event::Generated(layers.view(&node)));
            layers.next.push(hash, node);
            if layers.next.nodes.len() / 2 >= width {
                self.narrow(layers, monitor, width);
                layers.next.index();
            }
        }
    }

    /// Drops all but the best `width` candidates.
    pub(super) fn narrow<S: Clone + Hash, A: Clone>(
        &mut self,
        layers: &mut Layers<S, A, C>,
        monitor: &mut Monitor<impl Observer<S, A, C>>,
        width: usize,
    ) {
        self.ending = Ending::Narrow;
        layers.narrow(width, |layers, node| {
            self.leave_out(node.g, node.h);
            monitor.emit(|| Event::Pruned(layers.view(node)));
        });
    }
}
