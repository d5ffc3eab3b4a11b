//! Keeping a depth-first search off its own path, at no cost where it seldom strays there.
//!
//! A search begins by checking every successor against a table of its path, so a small one never
//! loops. At its first patrol it stops checking, and from then on each patrol inspects only the
//! path of the moment. The share of those paths that loop is the share of the work that is wasted.
//! Once that is large, or a path is long, the check is back for good.
//!
//! So a search of a finite graph ends: there are only so many short paths, and unless the check
//! returns, a patrol finds it on one of them every few thousand nodes, which bounds its depth.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::stack::Stack;
use crate::Cost;

/// The expansions between two patrols.
pub(super) const PATROL: u64 = 4096;
/// The longest path that is left unchecked.
const LONG_PATH: usize = 512;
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

    /// Makes the node at `place` the end of the path.
    #[inline]
    pub fn enter<S: Hash>(&mut self, depth: usize, place: usize, state: &S) {
        self.back_up(depth);
        if 4 * self.links.len() >= self.heads.len() {
            self.grow();
        }
        self.links.push(Link { hash: hash(state), place, next: NONE });
        self.chain(self.links.len() - 1);
    }

    /// Leaves `length` nodes on the path.
    #[inline]
    pub fn back_up(&mut self, length: usize) {
        while self.links.len() > length
            && let Some(Link { hash, next, .. }) = self.links.pop()
        {
            *self.head(hash) = next;
        }
    }

    #[inline]
    pub fn is_on_path<S: Hash + Eq, A, C>(&self, stack: &Stack<S, A, C>, state: &S) -> bool {
        let hash = hash(state);
        let mut depth = *self.heads.get(hash & self.heads.len().wrapping_sub(1)).unwrap_or(&NONE);
        while let Some(link) = self.links.get(depth) {
            if link.hash == hash && stack.nodes[link.place].state == *state {
                return true;
            }
            depth = link.next;
        }
        false
    }

    /// Inspects the path to `place`, and decides whether to check from now on. If the path loops,
    /// gives up all that waits below the repeated state, and says so.
    #[cold]
    pub fn patrol<S: Hash + Eq, A, C: Cost>(
        &mut self,
        stack: &mut Stack<S, A, C>,
        place: usize,
    ) -> bool {
        if self.check == Check::Always {
            return false;
        }
        let loops = self.cut_loop(stack, place);
        self.samples += 1;
        self.loops += u64::from(loops);
        let pays = self.loops > 1 + self.samples / 4 || self.places.len() > LONG_PATH;
        self.check = if pays { Check::Always } else { Check::Sampled };
        loops
    }

    /// As [`patrol`](Self::patrol), for a path that is no fair sample.
    pub fn spoils<S: Hash + Eq, A, C: Cost>(
        &mut self,
        stack: &mut Stack<S, A, C>,
        goal: usize,
    ) -> bool {
        !self.is_checking() && self.cut_loop(stack, goal)
    }

    fn cut_loop<S: Hash + Eq, A, C: Cost>(
        &mut self,
        stack: &mut Stack<S, A, C>,
        end: usize,
    ) -> bool {
        self.places.clear();
        self.places.extend(stack.ancestry(end));
        self.back_up(0);
        for depth in 0..self.places.len() {
            let place = self.places[self.places.len() - 1 - depth];
            let state = &stack.nodes[place].state;
            if self.is_on_path(stack, state) {
                stack.drop_below(Some(depth));
                return true;
            }
            self.enter(depth, place, state);
        }
        false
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

#[inline]
fn hash<S: Hash>(state: &S) -> usize {
    FxBuildHasher.hash_one(state) as usize
}
