//! Rush Hour: slide cars and lorries along their lanes until the red car reaches the right edge.
//!
//! ```
//! use search_core::{Search, Searcher};
//! use search_problems::rush_hour::RushHour;
//!
//! let jam = RushHour::new(&"oooooo oooBoo AAoBoo oooooo oooooo oooooo".parse()?);
//! let outcome = Search::new(&jam).heuristic(jam.blockers()).run(Searcher::astar())?;
//! assert_eq!(outcome.cost(), Some(2));
//! assert_eq!(outcome.solution().unwrap().actions[1].to_string(), "A right 4");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
#[cfg(feature = "files")]
mod file;
#[cfg(feature = "files")]
mod queries;
mod vehicle;

pub use board::Board;
#[cfg(feature = "files")]
pub use queries::{Query, parse_queries};
use search_core::problem::Fingerprint;
use search_core::{Heuristic, Problem};
pub use vehicle::Slide;
use vehicle::{Cells, Vehicle};

/// The cells along each side of the board.
const SIDE: u8 = 6;

/// Where every vehicle stands: three bits each for its distance from the left or the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(Rust, packed(4))] // Spares the padding in nodes.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position(u64);

impl Position {
    #[inline]
    fn offset(self, vehicle: usize) -> u8 {
        (self.0 >> (3 * vehicle)) as u8 & 7
    }

    #[inline]
    fn with(self, vehicle: usize, offset: u8) -> Self {
        Self(self.0 & !(7 << (3 * vehicle)) | u64::from(offset) << (3 * vehicle))
    }
}

/// A Rush Hour puzzle. A slide of any length costs 1.
#[derive(Clone, Debug)]
pub struct RushHour {
    /// The red car is the first.
    vehicles: Box<[Vehicle]>,
    walls: Cells,
    start: Position,
}

impl RushHour {
    /// The puzzle that starts from `board`.
    pub fn new(board: &Board) -> Self {
        let (vehicles, offsets): (Vec<_>, Vec<_>) = board.vehicles().flatten().unzip();
        let place = |position: Position, (vehicle, offset)| position.with(vehicle, offset);
        let start = offsets.into_iter().enumerate().fold(Position(0), place);
        Self { vehicles: vehicles.into(), walls: board.walls(), start }
    }

    /// A state as a board.
    pub fn board(&self, &position: &Position) -> Board {
        Board::draw(self.walls, self.vehicles.iter().map(|v| v.letter).zip(self.covered(position)))
    }

    /// One move for the red car, and one for each vehicle between it and the edge. Consistent.
    pub fn blockers(&self) -> impl Heuristic<Position, Slide, u32> + Copy {
        let car = &self.vehicles[0];
        // The way out from each of the car's places.
        let ahead: [Cells; SIDE as usize] = std::array::from_fn(|offset| {
            (offset as u8..=car.last).fold(0, |cells, offset| cells | car.cells(offset))
        });
        Blockers { puzzle: self, ahead }
    }

    /// The cells of each vehicle.
    #[inline]
    fn covered(&self, position: Position) -> impl Iterator<Item = Cells> {
        let vehicles = self.vehicles.iter().enumerate();
        vehicles.map(move |(number, vehicle)| vehicle.cells(position.offset(number)))
    }
}

#[derive(Clone, Copy)]
struct Blockers<'a> {
    puzzle: &'a RushHour,
    ahead: [Cells; SIDE as usize],
}

impl Heuristic<Position, Slide, u32> for Blockers<'_> {
    #[inline]
    fn estimate(&self, position: &Position) -> u32 {
        if self.puzzle.is_goal(position) {
            return 0;
        }
        let way = self.ahead[usize::from(position.offset(0))];
        self.puzzle.covered(*position).map(|cells| u32::from(cells & way != 0)).sum()
    }

    fn is_admissible(&self) -> bool {
        true
    }

    fn made_for(&self) -> Option<Fingerprint> {
        self.puzzle.fingerprint()
    }
}

impl Problem for RushHour {
    type State = Position;
    type Action = Slide;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        [self.start]
    }

    #[inline]
    fn successors(&self, position: &Position, visit: impl FnMut(Slide, Position, u32)) {
        self.successors_after(position, None, visit);
    }

    /// Two slides of one vehicle make a single slide, so the last to move stays put.
    #[inline]
    fn successors_after(
        &self,
        &position: &Position,
        last: Option<&Slide>,
        mut visit: impl FnMut(Slide, Position, u32),
    ) {
        let taken = self.covered(position).fold(self.walls, |taken, cells| taken | cells);
        for (number, vehicle) in self.vehicles.iter().enumerate() {
            if last.is_some_and(|last| last.letter == vehicle.letter) {
                continue;
            }
            let from = position.offset(number);
            for to in vehicle.range(from, taken).filter(|&to| to != from) {
                visit(vehicle.slide(from, to), position.with(number, to), 1);
            }
        }
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        position.offset(0) == self.vehicles[0].last
    }

    fn least_step_cost(&self) -> u32 {
        1
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        // A vehicle's first cells tell its line and its length.
        let vehicles = Vec::from_iter(self.covered(Position(0)));
        Some(Fingerprint::new((vehicles, self.walls)))
    }
}
