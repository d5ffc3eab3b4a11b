//! Sliding tiles: the 8-puzzle, the 15-puzzle and any other rectangle, with any goal.
//!
//! ```
//! use search_core::{Search, Searcher};
//! use search_problems::{board::Nibbles, tiles::Tiles};
//!
//! let tiles = Tiles::<Nibbles>::new(&"4 1 3 / 7 2 6 / _ 5 8".parse()?)?;
//! let outcome = Search::new(&tiles).heuristic(tiles.manhattan()).run(Searcher::astar())?;
//! let path = outcome.solution().unwrap();
//! assert_eq!((path.cost, path.actions[0].to_string()), (6, "blank up".into()));
//! assert_eq!(tiles.board(&path.states[1]).to_string(), "4 1 3\n_ 2 6\n7 5 8");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Solver`] is the fast way to an answer. It is made of parts that serve any strategy: the
//! heuristics [`LinearConflict`] and [`PatternDatabase`], the [`Tables`] that choose and keep the
//! latter, and [`Pruning`] for IDA*.

mod conflict;
mod heuristic;
mod patterns;
mod pruning;
mod slide;
mod solver;
mod tables;

pub use conflict::LinearConflict;
pub use heuristic::DistanceSum;
pub use patterns::PatternDatabase;
pub use pruning::{Pruned, PrunedState, Pruning};
use search_core::problem::Fingerprint;
use search_core::{Outcome, Path, Problem, Reversible};
use slide::LegalSlides;
pub use slide::{Direction, Slide};
pub use solver::Solver;
pub use tables::Tables;

use crate::board::{Board, FromStart, Instance, Metric, Packing};
use crate::input::InputError;

/// A sliding-tile puzzle whose states are packed as `P`. Each move costs 1.
///
/// A puzzle that cannot be solved has no initial state, so every search ends at once.
#[derive(Clone, Debug)]
pub struct Tiles<P> {
    instance: Instance<P>,
    /// The blank as a piece: its cell in the goal.
    blank: usize,
    is_solvable: bool,
    /// By the blank's cell.
    slides: Box<[LegalSlides]>,
    /// By the blank's cell and then its last direction, without the slide that undoes that.
    slides_after: Box<[LegalSlides]>,
}

impl<P: Packing> Tiles<P> {
    /// The puzzle whose goal is 1, 2, … in reading order, with the blank last.
    pub fn new(start: &Board) -> Result<Self, InputError> {
        Self::with_goal(start, &start.counting_up(true))
    }

    /// The puzzle with any goal of the same shape and numbers.
    pub fn with_goal(start: &Board, goal: &Board) -> Result<Self, InputError> {
        let find_blank = |board: &Board, which| {
            let cell = board.numbers().iter().position(|&number| number == 0);
            cell.ok_or_else(|| InputError::new(format!("the {which} has no blank; write 0 or _")))
        };
        let (start_blank, blank) = (find_blank(start, "board")?, find_blank(goal, "goal")?);
        let instance = Instance::<P>::new(start, goal)?;
        let cells = 0..goal.cells();
        let slides_after = cells.clone().flat_map(|cell| {
            Direction::ALL.map(|came| LegalSlides::new(goal, cell, Some(came.opposite())))
        });
        Ok(Self {
            is_solvable: is_solvable(instance.pieces(), goal.width(), start_blank, blank),
            slides: cells.map(|cell| LegalSlides::new(goal, cell, None)).collect(),
            slides_after: slides_after.collect(),
            instance,
            blank,
        })
    }

    /// Whether any sequence of moves leads from the start to the goal.
    pub fn is_solvable(&self) -> bool {
        self.is_solvable
    }

    /// The starting position, solvable or not.
    pub fn start(&self) -> &P {
        &self.instance.start
    }

    /// The goal.
    pub fn goal(&self) -> &Board {
        &self.instance.goal_board
    }

    /// A state in the user's numbers.
    pub fn board(&self, state: &P) -> Board {
        self.instance.board(state)
    }

    /// The sum of the tiles' distances from their goal cells.
    pub fn heuristic(&self, metric: Metric) -> DistanceSum {
        DistanceSum::new(self.goal(), self.blank, metric)
    }

    /// The [`heuristic`](Self::heuristic) to use unless you are comparing them.
    pub fn manhattan(&self) -> DistanceSum {
        self.heuristic(Metric::Manhattan)
    }

    /// As [`heuristic`](Self::heuristic), from the start, for a search backwards.
    pub fn backward_heuristic(&self, metric: Metric) -> FromStart<DistanceSum> {
        let heuristic = DistanceSum::new(self.goal(), find(self.start(), self.blank), metric);
        FromStart::new(&self.instance, heuristic, fingerprint(self.goal(), self.blank))
    }

    /// The cell next to `cell`, where there is known to be one.
    fn neighbour(&self, cell: usize, direction: Direction) -> usize {
        let next = direction.neighbour(cell, self.goal().width(), self.goal().cells());
        next.expect("a move stays on the board")
    }
}

/// Pieces are named after their cells in the goal, so all goals with the blank in one cell are alike.
fn fingerprint(goal: &Board, blank: usize) -> Fingerprint {
    Fingerprint::new((goal.width(), goal.cells(), blank))
}

/// The parity test of Johnson and Story (1879). `pieces` is the start.
/// The blank is in cell `from`, and belongs in cell `to`.
fn is_solvable(mut pieces: Vec<usize>, width: usize, from: usize, to: usize) -> bool {
    if width == 1 || width == pieces.len() {
        // In a single line no tile can pass another.
        pieces.remove(from);
        return pieces.is_sorted();
    }
    // A move is one exchange and one step of the blank, so the two counts agree in parity.
    let mut exchanges = 0;
    for cell in 0..pieces.len() {
        while pieces[cell] != cell {
            let home = pieces[cell];
            pieces.swap(cell, home);
            exchanges += 1;
        }
    }
    let steps = (from / width).abs_diff(to / width) + (from % width).abs_diff(to % width);
    exchanges % 2 == steps % 2
}

/// The cell that holds `piece`.
#[inline]
fn find(state: &impl Packing, piece: usize) -> usize {
    (0..Board::MOST_CELLS).position(|cell| state.piece(cell) == piece).expect("a board has a blank")
}

/// The outcome of a search of some view of a puzzle, in other states.
fn map_states<S, T>(
    outcome: Outcome<S, Slide, u32>,
    map: impl Fn(S) -> T,
) -> Outcome<T, Slide, u32> {
    let map = |Path { states, actions, cost }: Path<S, Slide, u32>| Path {
        states: states.into_iter().map(&map).collect(),
        actions,
        cost,
    };
    let Outcome { status, lower_bound, partial, stats } = outcome;
    Outcome { status: status.map(map), lower_bound, partial: partial.map(map), stats }
}

impl<P: Packing> Problem for Tiles<P> {
    type State = P;
    type Action = Slide;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = P> {
        self.is_solvable.then(|| self.instance.start.clone())
    }

    #[inline]
    fn successors(&self, state: &P, visit: impl FnMut(Slide, P, u32)) {
        self.successors_after(state, None, visit);
    }

    #[inline(always)]
    fn successors_after(
        &self,
        state: &P,
        last: Option<&Slide>,
        mut visit: impl FnMut(Slide, P, u32),
    ) {
        let (from, slides) = match last {
            Some(last) if P::CAPACITY <= Slide::KNOWN_CELLS => {
                (last.to(), &self.slides_after[last.index()])
            }
            _ => {
                let from = find(state, self.blank);
                let after = |last: &Slide| &self.slides_after[4 * from + last.direction() as usize];
                (from, last.map_or(&self.slides[from], after))
            }
        };
        for (slide, to) in slides.iter() {
            visit(slide, state.swapped(from, to), 1);
        }
    }

    #[inline]
    fn is_goal(&self, state: &P) -> bool {
        *state == self.instance.goal
    }

    #[inline(always)]
    fn abstraction(&self, state: &P) -> Option<u64> {
        Some(self.instance.abstraction(state))
    }

    #[inline]
    fn state_heap_bytes(&self) -> usize {
        self.instance.goal.heap_bytes()
    }

    fn least_step_cost(&self) -> u32 {
        1
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(fingerprint(self.goal(), self.blank))
    }
}

impl<P: Packing> Reversible for Tiles<P> {
    fn goals(&self) -> impl IntoIterator<Item = P> {
        [self.instance.goal.clone()]
    }

    #[inline]
    fn predecessors(&self, state: &P, mut visit: impl FnMut(Slide, P, u32)) {
        let here = find(state, self.blank);
        for (away, there) in self.slides[here].iter() {
            visit(Slide::new(away.direction().opposite(), here), state.swapped(here, there), 1);
        }
    }
}
