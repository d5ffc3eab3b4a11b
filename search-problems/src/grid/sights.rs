//! How a jump notices the goals on its way.

use super::lanes::Lane;
use super::{Cell, Direction};

/// The goals of a jump point search. Each scan gives what [`Lane::scan`] does, but may stop at a
/// goal as at a jump point.
pub(super) trait Sights: Copy {
    /// Scans straight from a node.
    fn scan(self, way: Direction, lane: &Lane, position: usize) -> (usize, bool);

    /// Scans to one side of a diagonal.
    fn scan_aside(self, way: Direction, lane: &Lane, position: usize) -> (usize, bool);

    /// The steps along `diagonal` after which a goal needs a node, if that is known beforehand.
    fn reach(self, cell: Cell, diagonal: Direction) -> Option<usize>;

    /// Whether a diagonal meets a goal here that [`Self::reach`] did not foresee.
    fn is_met(self, way: Direction, position: usize) -> bool;
}

/// One goal is in line with one cell of a diagonal, so the other cells need not look for it.
impl Sights for Cell {
    #[inline(always)]
    fn scan(self, _: Direction, lane: &Lane, position: usize) -> (usize, bool) {
        stop_at(lane.position(self), lane, position)
    }

    #[inline(always)]
    fn scan_aside(self, _: Direction, lane: &Lane, position: usize) -> (usize, bool) {
        lane.scan(position)
    }

    #[inline(always)]
    fn reach(self, cell: Cell, diagonal: Direction) -> Option<usize> {
        let (dx, dy) = diagonal.offset();
        let ahead = |from, to, pace| (i32::from(to) - i32::from(from)) * i32::from(pace);
        let steps = ahead(cell.x, self.x, dx).min(ahead(cell.y, self.y, dy));
        (steps > 0).then_some(steps as usize)
    }

    #[inline(always)]
    fn is_met(self, _: Direction, _: usize) -> bool {
        false
    }
}

/// The positions of any number of goals in each lane, sorted.
#[derive(Clone, Debug)]
pub(super) struct Positions([Vec<usize>; 4]);

impl Positions {
    pub fn new(lanes: &[Lane; 4], goals: &[Cell]) -> Self {
        Self(lanes.each_ref().map(|lane| {
            let mut positions = Vec::from_iter(goals.iter().map(|&goal| lane.position(goal)));
            positions.sort_unstable();
            positions
        }))
    }

    /// The first goal from `position` on.
    #[inline]
    fn next(&self, way: Direction, position: usize) -> usize {
        let goals = &self.0[way as usize % 4];
        goals.get(goals.partition_point(|&goal| goal < position)).copied().unwrap_or(usize::MAX)
    }
}

impl Sights for &Positions {
    #[inline]
    fn scan(self, way: Direction, lane: &Lane, position: usize) -> (usize, bool) {
        stop_at(self.next(way, position), lane, position)
    }

    #[inline]
    fn scan_aside(self, way: Direction, lane: &Lane, position: usize) -> (usize, bool) {
        self.scan(way, lane, position)
    }

    #[inline]
    fn reach(self, _: Cell, _: Direction) -> Option<usize> {
        None
    }

    #[inline]
    fn is_met(self, way: Direction, position: usize) -> bool {
        self.next(way, position) == position
    }
}

#[inline(always)]
fn stop_at(goal: usize, lane: &Lane, position: usize) -> (usize, bool) {
    let ((clear, is_jump_point), before) = (lane.scan(position), goal.wrapping_sub(position));
    (clear.min(before), is_jump_point | (before < clear))
}
