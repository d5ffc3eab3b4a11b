//! What corners have been found to see, kept for later queries until a cell changes.

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::FxHashMap;
use search_core::Problem;
use search_core::problem::{Fingerprint, Keep};

use super::visibility::{Corners, Side};
use super::{AnyAngle, Point, Segment};
use crate::grid::Grid;

#[derive(Debug, Default)]
pub(in crate::grid) struct Memo {
    fingerprint: Option<Fingerprint>,
    /// How far from the wall each side of a corner has been searched, and where its `points` are.
    sides: FxHashMap<(Point, Side), (Segment, Range<u32>)>,
    points: Vec<Point>,
}

impl Memo {
    /// Past so many sides and points it begins anew, which keeps it to some tens of megabytes.
    const MOST_ENTRIES: usize = 1 << 20;

    /// As [`Grid::corners_beyond`]. A side is searched twice at most: as far as is asked, and then whole.
    #[inline]
    fn corners_beyond(
        &mut self,
        grid: &Grid,
        key @ (corner, side): (Point, Side),
        limit: Segment,
        corners: &mut Corners,
    ) {
        let is_taut = |next: &Point| side.is_within(corner.to(*next), limit);
        let searched = match self.sides.get(&key) {
            Some((searched, range)) if side.is_within(limit, *searched) => {
                let points = &self.points[range.start as usize..range.end as usize];
                return points.iter().copied().filter(is_taut).for_each(|next| corners.push(next));
            }
            Some(_) => side.widest(),
            None => limit,
        };
        if self.sides.len() + self.points.len() > Self::MOST_ENTRIES {
            self.clear();
        }
        let (known, first) = (corners.len(), self.points.len());
        grid.corners_beyond(corner, side, searched, corners);
        self.points.extend_from_slice(&corners[known..]);
        self.sides.insert(key, (searched, first as u32..self.points.len() as u32));
        if searched != limit {
            corners.truncate(known);
            corners.extend(self.points[first..].iter().copied().filter(is_taut));
        }
    }

    fn clear(&mut self) {
        self.sides.clear();
        self.points.clear();
    }
}

/// A problem with the same successors, which come from a [`Memo`] where they can.
pub(super) struct Memoised<'p, 'a> {
    problem: &'p AnyAngle<'a>,
    memo: RefCell<&'p mut Memo>,
}

impl<'p, 'a> Memoised<'p, 'a> {
    pub fn new(problem: &'p AnyAngle<'a>, memo: &'p mut Memo) -> Self {
        let now = problem.plain.grid().fingerprint(&[]);
        if memo.fingerprint.replace(now) != Some(now) {
            memo.clear();
        }
        Self { problem, memo: memo.into() }
    }
}

impl<'a> Problem for Memoised<'_, 'a> {
    search_core::forward_problem!(AnyAngle<'a>, self => self.problem);

    fn starts(&self) -> impl IntoIterator<Item = Point> {
        self.problem.starts()
    }

    fn successors(&self, point: &Point, visit: impl FnMut(Segment, Point, f64)) {
        self.problem.successors(point, visit);
    }

    #[inline]
    fn is_goal(&self, point: &Point) -> bool {
        self.problem.is_goal(point)
    }

    #[inline(always)]
    fn pruned_successors(
        &self,
        &point: &Point,
        last: Option<&Segment>,
        keep: Keep,
        visit: impl FnMut(Segment, Point, f64),
    ) -> u64 {
        let (grid, mut memo) = (self.problem.plain.grid(), self.memo.borrow_mut());
        let beyond =
            |side, limit, corners: &mut _| memo.corners_beyond(grid, (point, side), limit, corners);
        self.problem.steps(point, (last, keep), beyond, visit)
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.problem.fingerprint()
    }
}
