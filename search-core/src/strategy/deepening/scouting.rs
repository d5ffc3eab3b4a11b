//! Looking beyond the bound where a goal seems near, which often spares IDA* its last iteration.
//!
//! An estimate's last error tends to show late on a path. So below nodes of low h, an iteration
//! goes as far as the next one will. Such nodes are few, and often lead to a cheapest solution,
//! which the end of the iteration then proves. It has the effect of Powley and Korf's node
//! ordering, with no frontier to store.

use crate::Cost;

/// Scouts should have one expansion in so many, and may have at most one in so many.
const SHARE: u64 = 24;
const GREATEST_SHARE: u64 = 4;
/// How far `reach` moves at a patrol.
const STRIDE: f64 = 1.0 / 32.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Scouting<C> {
    /// A node of lower h is a scout.
    near: C,
    /// The h of the start, and `near` as a share of it.
    start: f64,
    reach: f64,
    /// The scouts since the last patrol, and those before it beyond their greatest share.
    count: u64,
    debt: u64,
}

impl<C: Cost> Scouting<C> {
    /// For a search whose start has this estimate. At zero there are no scouts.
    pub fn new(start: C) -> Self {
        Self { near: C::ZERO, start: start.to_f64(), reach: 0.0, count: 0, debt: 0 }
    }

    /// Whether a node that is being expanded is a scout.
    #[inline(always)]
    pub fn enlist(&mut self, h: C) -> bool {
        self.count += u64::from(h < self.near);
        h < self.near
    }

    /// Moves `near` towards the scouts' share, after a stretch of so many expansions.
    pub fn adjust(&mut self, expanded: u64) {
        let count = core::mem::take(&mut self.count);
        self.debt = (self.debt + count).saturating_sub(expanded / GREATEST_SHARE);
        if count > expanded / SHARE {
            self.reach = (self.reach - STRIDE).max(0.0);
        } else if self.debt == 0 {
            self.reach = (self.reach + STRIDE).min(1.0);
        }
        self.near = C::from_f64(self.reach * self.start);
    }
}
