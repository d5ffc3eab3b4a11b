//! Keeping a depth-first search off its own path, at no cost where it seldom strays there.
//!
//! A search begins by checking every successor against a table of its path, so a small one never
//! loops. At its first patrol it stops checking, and from then on each patrol inspects only the
//! path of the moment. The share of those paths that loop is the share of the work that is wasted.
//! Once that is large, or a path is long, the check is back for good. Until then a patrol prunes
//! nothing, or an iteration's counts would depend on where the patrols happen to fall.
//!
//! So a search of a finite graph ends. Until the check is back, every patrol finds a short path,
//! which bounds the depth and leaves finitely many paths. After that, no new loop is entered.

use alloc::vec::Vec;
use core::hash::Hash;

use super::stack::Stack;
use crate::Cost;
use crate::strategy::hash;

/// The expansions between two patrols.
pub(super) const PATROL: u64 = 4096;
/// The longest path that is left unchecked.
pub(super) const LONG_PATH: usize = 512;
/// The end of a chain.
const NONE: usize = usize::MAX;

/// A node on the path. Nodes leave in the reverse of their order of arrival, so the one that
/// leaves always heads its chain.
#[derive(Clone, Copy, Debug)]
struct Link {
    hash: usize,
    place: usize,
    next: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Check {
    #[default]
    AtFirst,
    Sampled,
    Always,
}

/// The states on the path, and whether it pays to look successors up among them.
#[derive(Clone, Debug, Default)]
pub(super) struct Cycles {
    check: Check,
    samples: u64,
    loops: u64,
    /// By depth.
    links: Vec<Link>,
    /// By hash, the deepest link. None, or a power of two.
    heads: Vec<usize>,
    places: Vec<usize>,
}

impl Cycles {
    pub fn reset(&mut self) {
        (self.check, self.samples, self.loops) = (Check::AtFirst, 0, 0);
        self.links.clear();
        self.heads.clear();
    }

    pub fn check_always(&mut self) {
        self.check = Check::Always;
    }

    #[inline(always)]
    pub fn is_checking(&self) -> bool {
        self.check != Check::Sampled
    }

    /// As [`find_loop`](Self::find_loop), for the next node of the search, which is at `depth`.
    #[inline]
    pub fn follow<S: Hash + Eq, A, C: Cost>(
        &mut self,
        stack: &Stack<S, A, C>,
        depth: usize,
        place: usize,
    ) -> Option<usize> {
        // A row from before the check holds the children of several nodes.
        let parent = depth.checked_sub(1).map(|depth| self.links.get(depth).map(|it| it.place));
        if parent.is_some_and(|parent| parent != Some(stack.nodes[place].parent)) {
            return self.find_loop(stack, place);
        }
        (!self.enter(stack, depth, place)).then_some(depth)
    }

    /// Makes the node at `place` the end of the path, unless its state is already on it.
    #[inline]
    fn enter<S: Hash + Eq, A, C>(
        &mut self,
        stack: &Stack<S, A, C>,
        depth: usize,
        place: usize,
    ) -> bool {
        while self.links.len() > depth
            && let Some(Link { hash, next, .. }) = self.links.pop()
        {
            *self.head(hash) = next;
        }
        let state = &stack.nodes[place].state;
        let hash = hash(state) as usize;
        if self.holds(stack, hash, state) {
            return false;
        }
        if 4 * self.links.len() >= self.heads.len() {
            self.grow();
        }
        self.links.push(Link { hash, place, next: NONE });
        self.chain(depth);
        true
    }

    #[inline]
    pub fn is_on_path<S: Hash + Eq, A, C>(&self, stack: &Stack<S, A, C>, state: &S) -> bool {
        self.holds(stack, hash(state) as usize, state)
    }

    #[inline]
    fn holds<S: Eq, A, C>(&self, stack: &Stack<S, A, C>, hash: usize, state: &S) -> bool {
        let mut depth = *self.heads.get(hash & self.heads.len().wrapping_sub(1)).unwrap_or(&NONE);
        while let Some(link) = self.links.get(depth) {
            if link.hash == hash && stack.nodes[link.place].state == *state {
                return true;
            }
            depth = link.next;
        }
        false
    }

    /// Decides by the path to `end` whether to check from now on.
    #[cold]
    pub fn patrol<S: Hash + Eq, A, C: Cost>(&mut self, stack: &Stack<S, A, C>, end: usize) {
        if self.check == Check::Always {
            return;
        }
        self.samples += 1;
        self.loops += u64::from(self.find_loop(stack, end).is_some());
        let pays = self.loops > 1 + self.samples / 4 || self.places.len() > LONG_PATH;
        self.check = if pays { Check::Always } else { Check::Sampled };
    }

    /// The depth at which the path to `end` first repeats a state, if it does.
    pub fn find_loop<S: Hash + Eq, A, C: Cost>(
        &mut self,
        stack: &Stack<S, A, C>,
        end: usize,
    ) -> Option<usize> {
        self.places.clear();
        self.places.extend(stack.ancestry(end));
        let length = self.places.len();
        (0..length).find(|&depth| !self.enter(stack, depth, self.places[length - 1 - depth]))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.links) + size_of_val(&*self.heads)
    }

    #[cold]
    fn grow(&mut self) {
        let length = (2 * self.heads.len()).max(64);
        self.heads.clear();
        self.heads.resize(length, NONE);
        (0..self.links.len()).for_each(|depth| self.chain(depth));
    }

    #[inline]
    fn chain(&mut self, depth: usize) {
        self.links[depth].next = core::mem::replace(self.head(self.links[depth].hash), depth);
    }

    #[inline]
    fn head(&mut self, hash: usize) -> &mut usize {
        let mask = self.heads.len() - 1;
        &mut self.heads[hash & mask]
    }
}
