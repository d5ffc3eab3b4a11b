//! Which shortcuts the removal of a node needs: those for which no other path is as cheap.

use search_core::{Cost, End, Error, Problem, Searcher};

use super::remainder::{Link, Remainder};
use super::{Allowance, PrepareError};
use crate::graph::Node;

/// A search gives up after so many expansions. That may add a needless shortcut, never a wrong one.
const MOST_EXPANSIONS: usize = 200;

/// A link into a node, a link out of it, and what they cost together.
pub(super) type Shortcut<C> = (Link<C>, Link<C>, C);

/// The paths from `start` that keep clear of one node.
struct Detours<'a, C> {
    remainder: &'a Remainder<C>,
    start: Node,
    avoided: Node,
}

impl<C: Cost> Problem for Detours<'_, C> {
    type State = Node;
    type Action = ();
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = Node> {
        [self.start]
    }

    #[inline(always)]
    fn successors(&self, &node: &Node, mut visit: impl FnMut((), Node, C)) {
        for link in self.remainder.few_links(node, End::Forward).unwrap_or_default() {
            if link.other != self.avoided {
                visit((), link.other, link.cost);
            }
        }
    }

    fn is_goal(&self, _: &Node) -> bool {
        false
    }

    #[inline(always)]
    fn index(&self, &node: &Node) -> Option<usize> {
        Some(node as usize)
    }
}

pub(super) struct Witnesses<C> {
    searcher: Searcher<Node, (), C>,
    /// The shortcuts that the node last examined needs.
    pub shortcuts: Vec<Shortcut<C>>,
    outward: Vec<Link<C>>,
}

impl<C: Cost> Witnesses<C> {
    pub fn new() -> Self {
        Self { searcher: Searcher::uniform_cost(), shortcuts: Vec::new(), outward: Vec::new() }
    }

    /// Finds the shortcuts for `node`, which is no hub. In a symmetric graph each serves both ways.
    pub fn examine(
        &mut self,
        remainder: &Remainder<C>,
        node: Node,
        allowance: &mut Allowance,
    ) -> Result<(), PrepareError> {
        let Self { searcher, shortcuts, outward } = self;
        shortcuts.clear();
        outward.clear();
        outward.extend_from_slice(remainder.links(node, End::Forward));
        outward.sort_unstable_by_key(|link| link.cost.key());
        let inward = if remainder.is_symmetric {
            &outward[..]
        } else {
            remainder.links(node, End::Backward)
        };
        for (position, &into) in inward.iter().enumerate() {
            let onward = if remainder.is_symmetric { &outward[..position] } else { &outward[..] };
            let first = shortcuts.len();
            for &out in onward.iter().filter(|out| out.other != into.other) {
                shortcuts.push((into, out, into.cost.plus(out.cost).ok_or(Error::Overflow)?));
            }
            // The dearest shortcut whose target is not settled bounds the search.
            let mut open = &shortcuts[first..];
            if open.is_empty() {
                continue;
            }
            let detours = Detours { remainder, start: into.other, avoided: node };
            let mut expansions = 0;
            let generated = searcher.explore(&detours, |searcher, next| {
                while let [rest @ .., (_, out, cost)] = open
                    && searcher.cost_to(&detours, &out.other).is_some_and(|g| g <= *cost)
                {
                    open = rest;
                }
                expansions += 1;
                expansions <= MOST_EXPANSIONS && open.last().is_some_and(|last| next.g <= last.2)
            })?;
            allowance.spend(generated + onward.len() as u64)?;
            let mut kept = first;
            for position in first..shortcuts.len() {
                let (_, out, cost) = shortcuts[position];
                if searcher.cost_to(&detours, &out.other).is_none_or(|g| cost < g) {
                    shortcuts[kept] = shortcuts[position];
                    kept += 1;
                }
            }
            shortcuts.truncate(kept);
        }
        Ok(())
    }
}
