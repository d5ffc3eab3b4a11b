//! How each node of every layer was reached, in eight bytes.

use alloc::{vec, vec::Vec};

use crate::{Cost, Path, PathOf, Problem};

/// A node as the so-manyth successor of another, or the so-manyth initial state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    /// The parent's place in the trail, or [`Link::NO_PARENT`].
    pub parent: u32,
    pub ordinal: u32,
}

impl Link {
    pub const NO_PARENT: u32 = u32::MAX;
}

/// The path to the node at `place`, found by making its choices again.
pub(super) fn replay<P: Problem>(problem: &P, trail: &[Link], place: u32) -> PathOf<P> {
    const FIXED_ORDER: &str = "a problem gives its starts and successors in a fixed order";
    let parent = |link: &&Link| trail.get(link.parent as usize);
    let links = core::iter::successors(trail.get(place as usize), parent);
    let mut ordinals: Vec<_> = links.map(|link| link.ordinal as usize).collect();
    let start = ordinals.pop().and_then(|ordinal| problem.starts().into_iter().nth(ordinal));
    let mut path =
        Path { states: vec![start.expect(FIXED_ORDER)], actions: Vec::new(), cost: P::Cost::ZERO };
    for &ordinal in ordinals.iter().rev() {
        let (mut count, mut chosen) = (0, None);
        let (state, last) = (&path.states[path.actions.len()], path.actions.last());
        problem.successors_after(state, last, |action, state, cost| {
            if count == ordinal {
                chosen = Some((action, state, cost));
            }
            count += 1;
        });
        let (action, state, cost) = chosen.expect(FIXED_ORDER);
        path.states.push(state);
        path.actions.push(action);
        path.cost = path.cost.plus(cost).unwrap_or(P::Cost::INFINITY);
    }
    path
}
