//! A way past moving obstacles, on the picture of its grid.

use std::fmt::Display;

use serde::Serialize;

use crate::draw::view::{View, World};
use crate::grid::{Arrival, Cell, Direction, Map, SafeIntervals, TimedMove};

struct TimedView<'p, V> {
    problem: &'p SafeIntervals<'p>,
    cells: V,
}

impl SafeIntervals<'_> {
    /// How this problem is shown, in the [coordinates](Map::coordinates) of `map`.
    pub fn view<'p>(&'p self, map: &'p Map) -> impl View<Arrival, TimedMove> {
        TimedView { problem: self, cells: map.view(self.spatial()) }
    }
}

impl<V: View<Cell, Direction>> View<Arrival, TimedMove> for TimedView<'_, V> {
    fn name(&self, state: &Arrival) -> impl Display {
        let tick = self.problem.tick(*state).map(|tick| format!("@{tick}"));
        format!("{}{}", self.cells.name(&state.cell), tick.unwrap_or_default())
    }

    fn action(&self, &TimedMove { wait, direction }: &TimedMove) -> impl Display {
        match direction {
            None => "wait".into(),
            Some(direction) if wait == 0 => direction.to_string(),
            Some(direction) => format!("wait {wait}, {direction}"),
        }
    }

    fn json(&self, state: &Arrival) -> impl Serialize {
        serde_json::to_value(self.cells.json(&state.cell)).unwrap_or_default()
    }

    fn cell(&self, state: &Arrival) -> Option<[usize; 2]> {
        self.cells.cell(&state.cell)
    }

    fn world(&self, _: &mut dyn Iterator<Item = &Arrival>) -> Option<World> {
        self.cells.world(&mut std::iter::empty())
    }
}
