//! Generating successors, where a beam spends its time. It changes no layer, so threads can share it.

use alloc::vec::Vec;

use super::pass::{Findings, NodeOf};
use super::pool::{Node, Rank, is_outranked};
use super::trail::Link;
use crate::monitor::Monitor;
use crate::store::hash;
use crate::{Cost, Error, Heuristic, Margins, Problem, Shortlisted};

/// Some nodes of a layer, and those of their successors that may deserve a place in the next.
pub(crate) struct Brood<P: Problem> {
    /// Each with its place in the trail.
    pub(super) parents: Vec<(NodeOf<P>, u32)>,
    /// Each with its state's hash, and its parent's bound.
    pub(super) children: Vec<(u64, P::Cost, NodeOf<P>)>,
    pub(super) generated: u64,
    /// A bound on the successors that were left out, if any were.
    pub(super) floor: Option<P::Cost>,
    pub(super) error: Option<Error>,
}

/// The broods that are expanded at once. It keeps their memory when cleared.
pub(super) struct Batch<P: Problem> {
    broods: Vec<Brood<P>>,
    filled: usize,
}

impl<P: Problem> Batch<P> {
    pub fn new() -> Self {
        Self { broods: Vec::new(), filled: 0 }
    }

    /// Adds a parent, and says whether there are now `count` broods of `size`.
    #[inline]
    pub fn add(&mut self, parent: NodeOf<P>, place: u32, (size, count): (usize, usize)) -> bool {
        if self.filled().last().is_none_or(|brood| brood.parents.len() >= size) {
            self.filled += 1;
        }
        if self.filled > self.broods.len() {
            let (parents, children) = (Vec::new(), Vec::new());
            self.broods.push(Brood { parents, children, generated: 0, floor: None, error: None });
        }
        let parents = &mut self.broods[self.filled - 1].parents;
        parents.push((parent, place));
        self.filled >= count && parents.len() >= size
    }

    pub fn filled(&mut self) -> &mut [Brood<P>] {
        &mut self.broods[..self.filled]
    }

    pub fn clear(&mut self) {
        self.filled = 0;
    }

    pub fn bytes(&self, state_heap_bytes: usize) -> usize {
        let room = |brood: &Brood<P>| brood.parents.capacity() + brood.children.capacity();
        let each = size_of::<(u64, P::Cost, NodeOf<P>)>() + state_heap_bytes;
        self.broods.iter().map(room).sum::<usize>() * each
    }
}

/// What it takes to generate successors and turn most of them away. The cut-off and the findings
/// may be out of date, which only lets more through.
pub(crate) struct Sieve<'a, P: Problem, H, R> {
    pub(super) problem: &'a P,
    pub(super) heuristic: &'a H,
    pub(super) ranking: Option<&'a R>,
    pub(super) cut_off: Option<Rank>,
    pub(super) worst: Option<P::Cost>,
    pub(super) findings: Findings<P::Cost>,
    /// An observer hears of every successor.
    pub(super) is_observed: bool,
}

impl<P, H, R> Sieve<'_, P, H, R>
where
    P: Problem,
    H: Heuristic<P::State, P::Action, P::Cost>,
    R: Heuristic<P::State, P::Action, P::Cost>,
{
    /// Expands the parents of `brood`.
    #[inline(never)]
    pub(super) fn expand(&self, brood: &mut Brood<P>) {
        let Self { problem, heuristic, ranking, cut_off, mut findings, is_observed, .. } = *self;
        let most_bound = findings.ceiling.most().filter(|_| findings.is_admissible && !is_observed);
        let (mut monitor, mut total) = (Monitor::<()>::default(), 0);
        for (parent, place) in &brood.parents {
            let parent_bound = findings.bound(parent.g, parent.h);
            // The parent's bound holds for its children, so most that lose need no h.
            let is_covered = parent_bound >= findings.floor && !is_observed;
            let after_parent = |most: Option<P::Cost>| match most {
                Some(most) if parent.g <= most && most < P::Cost::INFINITY => most.minus(parent.g),
                _ => P::Cost::INFINITY,
            };
            let margins = Margins {
                estimate: parent.h,
                most_estimate: after_parent(most_bound),
                guess: parent.guess,
                most_guess: after_parent(self.worst.filter(|_| is_covered)),
            };
            let Shortlisted { considered, floor } = problem.shortlist(
                &parent.state,
                parent.action.as_ref(),
                margins,
                #[inline(always)]
                |ordinal, action, state, cost, known| {
                    let link = Link { parent: *place, ordinal };
                    let Some(g) = monitor.extend(parent.g, cost) else { return };
                    let estimate = || heuristic.update(&parent.state, parent.h, &action, &state);
                    let guess = match (known, ranking) {
                        (Some([_, guess]), _) => guess,
                        (None, Some(it)) => it.update(&parent.state, parent.guess, &action, &state),
                        (None, None) => estimate(),
                    };
                    let is_outranked = is_outranked(g, guess, cut_off);
                    if is_outranked && is_covered {
                        return;
                    }
                    let h = match (known, ranking) {
                        (Some([h, _]), _) => h,
                        (None, Some(_)) => estimate(),
                        (None, None) => guess,
                    };
                    let Some(h) = monitor.screen(h) else { return };
                    if g.plus(h).is_none() {
                        return monitor.fail(Error::Overflow);
                    }
                    let bound = findings.bound(g, h);
                    if !is_observed && (is_outranked || !findings.ceiling.admits(bound)) {
                        return findings.leave_out_at(bound.greater(parent_bound));
                    }
                    let node = Node { state, action: Some(action), g, h, guess, link, serial: 0 };
                    brood.children.push((hash(&node.state), parent_bound, node));
                },
            );
            total += u64::from(considered);
            floor.into_iter().for_each(|h| findings.leave_out(parent.g, h));
        }
        (brood.generated, brood.error) = (total, monitor.error);
        brood.floor = findings.has_left_out.then_some(findings.floor);
    }
}
