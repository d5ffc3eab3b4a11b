//! The strongest admissible estimate: rows and columns, each sorted on its own. These are additive
//! abstractions (Yang and others, 2008), like the walking distance of the 15-puzzle.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use search_core::problem::Fingerprint;
use search_core::{Fixed, Heuristic, Reason};

use super::fewest_swaps::ArcCost;
use super::projection_table::{Numbering, ProjectionTable, Shape};
use super::{Checkers, Swap};
use crate::board::{Board, Distances, Packing, wait_for};

/// The tables behind [`Projections`]. Each is built when first needed, and then serves every board
/// of its shape, on any thread.
#[derive(Debug, Default)]
pub struct Tables {
    by_shape: Mutex<FxHashMap<Shape, Option<Arc<ProjectionTable>>>>,
    #[cfg(feature = "cache")]
    cache: crate::cache::Cache,
}

impl Tables {
    /// Keeps the tables in `cache` too, for later runs.
    #[cfg(feature = "cache")]
    #[must_use]
    pub fn cache(self, cache: crate::cache::Cache) -> Self {
        Self { cache, ..self }
    }

    /// The table of a shape, if it has one. `poll` hears of the bytes that it will take.
    fn get(
        &self,
        shape: Shape,
        mut poll: impl FnMut(usize) -> Result<(), Reason>,
    ) -> Result<Option<Arc<ProjectionTable>>, Reason> {
        let mut tables = wait_for(&self.by_shape, || poll(0))?;
        if let Some(table) = tables.get(&shape) {
            return Ok(table.clone());
        }
        let mut table = None;
        if let Some(numbering) = Numbering::new(shape) {
            let bytes = numbering.bytes();
            poll(bytes)?;
            let build = || ProjectionTable::new(numbering, || poll(bytes));
            #[cfg(feature = "cache")]
            let build = || self.cache.get_or_make(shape, &Default::default(), build);
            table = Some(Arc::new(build()?));
        }
        tables.insert(shape, table.clone());
        Ok(table)
    }
}

/// A position as one axis sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
// An alignment of 8 would add a third to it, in each node of a proof.
#[repr(Rust, packed(4))]
pub(super) struct Projection {
    /// Its key in the table, if there is one.
    key: u64,
    /// The swaps that it needs in that direction.
    pub swaps: u32,
}

/// Counts the swaps in one direction.
#[derive(Clone, Debug)]
enum Axis {
    /// With the [code](Shape::code) of each piece, and the [unit](ProjectionTable::unit) of each cell.
    Exact { table: Arc<ProjectionTable>, codes: Box<[u64]>, units: Box<[u64]> },
    /// Half the sum of the distances, where a table would be too large.
    Distances(Distances),
}

impl Axis {
    fn new(
        goal: &Board,
        is_vertical: bool,
        shape: Shape,
        table: Option<Arc<ProjectionTable>>,
    ) -> Self {
        let along = move |columns, rows| if is_vertical { rows } else { columns };
        let Some(table) = table else {
            return Self::Distances(Distances::new(goal, |y, x| along(x, y) as i64));
        };
        let lines = (0..goal.cells()).map(|cell| along(cell % goal.width(), cell / goal.width()));
        Self::Exact {
            codes: lines.clone().map(|line| shape.code(line) as u64).collect(),
            units: lines.map(|line| table.unit(line)).collect(),
            table,
        }
    }

    fn bytes(&self) -> usize {
        if let Self::Exact { table, .. } = self { table.numbering.bytes() } else { 0 }
    }

    #[inline(always)]
    fn project(&self, state: &impl Packing) -> Projection {
        match self {
            Self::Exact { table, codes, units } => {
                let terms = units.iter().enumerate();
                let key = terms.map(|(cell, unit)| codes[state.piece(cell)] * unit).sum();
                Projection { key, swaps: table.swaps(key).into() }
            }
            Self::Distances(distances) => {
                Projection { key: 0, swaps: (distances.sum(state, None) / 2) as u32 }
            }
        }
    }
}

/// The cost of bringing every checker to its column, plus that of bringing each to its row, if
/// either were the whole task. A swap serves only one of them, so this is consistent.
///
/// Each is exact where its table takes at most 32 MB, as on five by five, six by three and seven by
/// two. Otherwise it is half the sum of the distances in that direction.
#[derive(Clone, Debug)]
pub struct Projections {
    /// For horizontal swaps, then for vertical ones.
    axes: [Axis; 2],
    width: usize,
    arc_cost: ArcCost,
    bytes: usize,
    made_for: Fingerprint,
}

impl Projections {
    /// Builds the tables that are missing, unless `poll` breaks off.
    pub(super) fn new<P: Packing>(
        checkers: &Checkers<P>,
        tables: &Tables,
        mut poll: impl FnMut(usize) -> Result<(), Reason>,
    ) -> Result<Self, Reason> {
        let (goal, arc_cost) = (checkers.goal(), ArcCost(checkers.arc_cost));
        let (width, height) = (goal.width(), goal.height());
        let mut axis = |is_vertical, lines, length, held| {
            let (shape, poll) = (Shape { lines, length }, |bytes| poll(held + bytes));
            Ok(Axis::new(goal, is_vertical, shape, tables.get(shape, poll)?))
        };
        let across = axis(false, width, height, 0)?;
        let down = axis(true, height, width, across.bytes())?;
        // The axes of a square share a table.
        let bytes = across.bytes() + if width == height { 0 } else { down.bytes() };
        let made_for = super::fingerprint(goal, checkers.arc_cost);
        Ok(Self { axes: [across, down], width, arc_cost, bytes, made_for })
    }

    /// The memory that its tables take.
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// A position for horizontal swaps, and for vertical ones.
    pub(super) fn project(&self, state: &impl Packing) -> [Projection; 2] {
        self.axes.each_ref().map(|axis| axis.project(state))
    }

    /// What `swap` makes of the projection on its own axis, in one look-up. `piece` gives the piece in
    /// a cell before it.
    #[inline(always)]
    pub(super) fn after(
        &self,
        before: Projection,
        swap: Swap,
        piece: impl Fn(usize) -> usize,
    ) -> Projection {
        match &self.axes[usize::from(swap.is_vertical)] {
            Axis::Exact { table, codes, units } => {
                let (a, b) = swap.cells(self.width);
                let difference = codes[piece(b)].wrapping_sub(codes[piece(a)]);
                let shift = difference.wrapping_mul(units[a].wrapping_sub(units[b]));
                let key = before.key.wrapping_add(shift);
                Projection { key, swaps: table.swaps(key).into() }
            }
            Axis::Distances(distances) => {
                let change = swap.change(distances, piece) / 2;
                Projection { key: 0, swaps: before.swaps.wrapping_add_signed(change as i32) }
            }
        }
    }
}

impl<P: Packing> Checkers<P> {
    /// The strongest admissible heuristic. This builds what it needs and `tables` lacks, which for
    /// five by five takes a fraction of a second.
    pub fn projections(&self, tables: &Tables) -> Projections {
        Projections::new(self, tables, |_| Ok(())).expect("there is no limit")
    }
}

impl<P: Packing> Heuristic<P, Swap, Fixed> for Projections {
    fn estimate(&self, state: &P) -> Fixed {
        self.arc_cost.of(self.project(state).iter().map(|it| u64::from(it.swaps)).sum())
    }

    #[inline(always)]
    fn update(&self, parent: &P, parent_estimate: Fixed, swap: &Swap, _: &P) -> Fixed {
        let before = match &self.axes[usize::from(swap.is_vertical)] {
            // Only the change matters, which is at most one.
            Axis::Distances(_) => Projection { key: 0, swaps: 1 },
            axis => axis.project(parent),
        };
        let after = self.after(before, *swap, |cell| parent.piece(cell));
        let change = i64::from(after.swaps) - i64::from(before.swaps);
        self.arc_cost.add(parent_estimate, change)
    }

    #[inline]
    fn is_admissible(&self) -> bool {
        true
    }

    fn made_for(&self) -> Option<Fingerprint> {
        Some(self.made_for)
    }
}
