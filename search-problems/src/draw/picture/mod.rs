//! The problem with its search and its solution, as one picture.

mod grid;
mod network;
mod plans;
mod strip;
mod tiling;

use super::canvas::Canvas;
use super::method::Ending;
use super::report::{Label, Matrix, Record, Report};
use super::text::grouped;
use super::view::World;

/// What became of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mark {
    /// Generated, and not taken since.
    Open,
    /// Taken, first in this step.
    Closed(u32),
}

impl Mark {
    fn order(self) -> Option<u32> {
        match self {
            Self::Open => None,
            Self::Closed(order) => Some(order),
        }
    }
}

/// What became of each state that is open or was taken.
fn marks<'r>(record: &'r Record) -> impl Iterator<Item = (Label<'r>, Mark)> {
    record.log.visits.iter().enumerate().filter_map(|(state, visit)| {
        let closed = visit.order.map(|order| Mark::Closed(order.get()));
        Some((record.state(state), visit.is_open.then_some(Mark::Open).or(closed)?))
    })
}

impl Report<'_> {
    /// An SVG document: the problem's [world](super::View::world) with what was searched and what
    /// was found, or else the states of the solution in a strip.
    ///
    /// A graph's nodes lie at their coordinates, or else are laid out. Loops are left out, and
    /// parallel arcs share a line that lists their costs. Names, costs and h are shown up to 60
    /// nodes and 150 links. A graph of more than 300 nodes, or 50,000 with coordinates, is cut to
    /// its ends, its path and the nodes reached first.
    ///
    /// A grid shows the order taken up to 32 cells a side, and every arrow up to 73. A state that
    /// was taken more than once has the number of the first step that took it. A strip holds 120
    /// states or 20,000 pieces: the first states and the last. A picture that is cut says so.
    pub fn picture(&self) -> String {
        let result = format!("{} · {}", self.headline(), self.effort());
        self.canvas(&self.record).frame(&self.title(), &result)
    }

    /// The same picture of the problem alone, as for an exercise sheet.
    ///
    /// Tiles and checkers show the start and the goal.
    pub fn exercise(&self) -> String {
        let canvas = self.canvas(&self.record.unsearched());
        canvas.frame_exercise()
    }

    fn canvas(&self, record: &Record) -> Canvas {
        let mut canvas = match record.world() {
            Some(World::Network(network)) => network::draw(&network, record, self.path_name()),
            Some(World::Grid(grid)) => grid::draw(&grid, record, self.path_name()),
            None => return strip::draw(record, self.ending == Ending::Solved),
        };
        if record.log.are_visits_cut {
            let states = grouped(record.log.visits.len());
            canvas
                .notes
                .push(format!("Cut after {states} states were reached: raise the memory limit."));
        }
        canvas
    }

    pub(super) fn path_name(&self) -> &'static str {
        match self.ending {
            _ if self.travel.is_some() => "way walked",
            Ending::Solved => "solution",
            _ => "path to the nearest state",
        }
    }
}

impl Matrix<'_> {
    /// An SVG document of the grid that it is [on](Self::on), if there is one.
    pub fn picture(&self) -> Option<String> {
        let canvas = grid::draw(self.grid.as_ref()?, &Record::default(), "");
        Some(canvas.frame("Flow field", "The first move of a cheapest path to the nearest goal"))
    }
}
