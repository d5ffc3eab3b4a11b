//! Safe interval path planning, SIPP (Phillips and Likhachev, 2011).
//!
//! A safe interval is a longest run of ticks in which a cell is free. A step waits and then moves, to
//! arrive in an interval of a neighbour as early as it can. Of two arrivals in one interval the earlier
//! dominates, since it can wait for the other, so A* generates successors from each interval once.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use search_core::problem::Keep;
use search_core::{Admissible, Fixed, Heuristic, Path, Problem};

use super::reservations::FOR_EVER;
use super::{Cell, Direction, Grid, GridProblem, Metric, Reservations, Tick, Track};
use crate::input::InputError;

/// A cell, and when it is reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arrival {
    /// The cell.
    pub cell: Cell,
    /// All ticks from the last move of any track are one, which keeps the states finite.
    tick: Tick,
}

/// A wait, and then a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TimedMove {
    /// The ticks to wait.
    pub wait: Tick,
    /// The move. Only a path of [every tick](SafeIntervals::every_tick) has waits without one.
    pub direction: Option<Direction>,
}

/// A path whose cost is its number of ticks.
pub type TimedPath = Path<Arrival, TimedMove, Tick>;

/// The way past moving obstacles to a goal where one can stay, made by [`Grid::safe_intervals`].
///
/// A wait or a move takes one tick, a diagonal too. The traveller never shares a cell with a track,
/// swaps cells with one, or crosses its diagonal in the same tick.
///
/// ```
/// use search_core::{Search, Searcher};
/// use search_problems::grid::{Cell, Grid, Moves, Reservations};
///
/// let (grid, mut table) = (Grid::new(3, 3, Moves::Four)?, Reservations::default());
/// for ([x, y], ticks) in [([0, 1], 2), ([1, 0], 3)] {
///     let problem = grid.safe_intervals([Cell::new(x, y)], [Cell::new(2 - x, 2 - y)], &table, 0)?;
///     let outcome = Search::new(&problem).heuristic(problem.heuristic()).run(Searcher::astar())?;
///     assert_eq!(outcome.cost(), Some(ticks));
///     table.reserve(problem.track(outcome.solution().unwrap()));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SafeIntervals<'a> {
    spatial: GridProblem<'a>,
    table: &'a Reservations,
    first_tick: Tick,
    /// The earliest arrival that this search has found in each interval, which goes by its last tick.
    earliest: RefCell<FxHashMap<(Cell, Tick), Tick>>,
}

impl Grid {
    /// The problem of leaving any of `starts` at `first_tick`, and keeping clear of the tracks in
    /// `table`. A grid with prices is refused, since every move takes one tick.
    pub fn safe_intervals<'a>(
        &'a self,
        starts: impl IntoIterator<Item = Cell>,
        goals: impl IntoIterator<Item = Cell>,
        table: &'a Reservations,
        first_tick: Tick,
    ) -> Result<SafeIntervals<'a>, InputError> {
        if self.has_terrain() {
            let cause =
                "among moving obstacles every move takes one tick, so terrain can have no price";
            return Err(InputError::new(cause));
        }
        let spatial = self.problem(starts, goals)?;
        Ok(SafeIntervals { spatial, table, first_tick, earliest: RefCell::default() })
    }
}

impl<'a> SafeIntervals<'a> {
    /// The same ends on the same grid, without time.
    pub fn spatial(&self) -> &GridProblem<'a> {
        &self.spatial
    }

    /// The strongest admissible metric. With eight moves it is Chebyshev's, as a diagonal takes one tick.
    pub fn metric(&self) -> Metric {
        match self.spatial.grid().moves().metric() {
            Metric::Octile => Metric::Chebyshev,
            metric => metric,
        }
    }

    /// The distance to the nearest goal in that [`metric`](Self::metric).
    pub fn heuristic(&self) -> impl Heuristic<Arrival, TimedMove, Tick> + Clone + use<'a> {
        let distance = self.spatial.distance(self.metric());
        let is_left_free =
            |&goal: &Cell| self.table.safe(goal, FOR_EVER..=FOR_EVER).next().is_some();
        let is_hopeless = !self.spatial.goals.iter().any(is_left_free);
        Admissible(move |state: &Arrival| {
            let moves = Heuristic::<_, (), _>::estimate(&distance, &state.cell);
            if is_hopeless {
                FOR_EVER
            } else {
                (moves.billionths() / Fixed::ONE.billionths()) as Tick
            }
        })
    }

    /// The tick of an arrival, unless it is so late that nothing moves any more.
    pub fn tick(&self, state: Arrival) -> Option<Tick> {
        (state.tick < self.table.horizon()).then_some(state.tick)
    }

    /// The same path with a state for each tick.
    pub fn every_tick(&self, path: &TimedPath) -> TimedPath {
        let (mut states, mut actions) = (Vec::from_iter(path.states.first().copied()), Vec::new());
        for (pair, &TimedMove { wait, direction }) in path.states.windows(2).zip(&path.actions) {
            for waited in 1..=wait {
                states.push(self.arrival(pair[0].cell, pair[0].tick + waited));
                actions.push(TimedMove { wait: 1, direction: None });
            }
            if direction.is_some() {
                states.push(pair[1]);
                actions.push(TimedMove { wait: 0, direction });
            }
        }
        Path { states, actions, cost: path.cost }
    }

    /// The track of a unit that follows `path`, to be [reserved](Reservations::reserve).
    pub fn track(&self, path: &TimedPath) -> Track {
        let cells = self.every_tick(path).states.iter().map(|state| state.cell).collect();
        Track { first_tick: self.first_tick, cells }
    }

    fn arrival(&self, cell: Cell, tick: Tick) -> Arrival {
        Arrival { cell, tick: tick.min(self.table.horizon()) }
    }

    /// The last tick of the safe interval that `state` is in, if it is in one.
    fn safe_until(&self, Arrival { cell, tick }: Arrival) -> Option<Tick> {
        self.table.safe(cell, tick..=tick).next().map(|(_, ends)| ends)
    }

    /// Visits the earliest arrival in each interval within reach, with that interval's last tick.
    fn arrivals(&self, state: Arrival, mut visit: impl FnMut(TimedMove, Arrival, Tick)) {
        let Some((until, soonest)) = self.safe_until(state).zip(state.tick.checked_add(1)) else {
            return;
        };
        let latest = until.saturating_add(1);
        self.spatial.successors(&state.cell, |direction, next, _| {
            for (begins, ends) in self.table.safe(next, soonest..=latest) {
                let is_clear = |&tick: &Tick| !self.table.is_crossed(state.cell, next, tick);
                if let Some(tick) = (begins..=ends.min(latest)).find(is_clear) {
                    let action = TimedMove { wait: tick - soonest, direction: Some(direction) };
                    visit(action, self.arrival(next, tick), ends);
                }
            }
        });
    }
}

impl Problem for SafeIntervals<'_> {
    type State = Arrival;
    type Action = TimedMove;
    type Cost = Tick;

    fn starts(&self) -> impl IntoIterator<Item = Arrival> {
        // A search begins. What another found is still true, but would change its counts.
        self.earliest.borrow_mut().clear();
        let starts = self.spatial.starts.iter().map(|&cell| self.arrival(cell, self.first_tick));
        starts.filter(|&start| self.safe_until(start).is_some())
    }

    fn successors(&self, &state: &Arrival, mut visit: impl FnMut(TimedMove, Arrival, Tick)) {
        self.arrivals(state, |action, next, _| visit(action, next, action.wait + 1));
    }

    fn is_goal(&self, &state: &Arrival) -> bool {
        self.spatial.is_goal(&state.cell) && self.safe_until(state) == Some(FOR_EVER)
    }

    /// Leaves out dominated arrivals. A path of earliest arrivals always remains, in whatever order
    /// states are expanded.
    fn pruned_successors(
        &self,
        &state: &Arrival,
        _: Option<&TimedMove>,
        keep: Keep,
        mut visit: impl FnMut(TimedMove, Arrival, Tick),
    ) -> u64 {
        let is_earliest = |Arrival { cell, tick }, ends| {
            let mut earliest = self.earliest.borrow_mut();
            let known = earliest.entry((cell, ends)).or_insert(tick);
            *known = tick.min(*known);
            *known == tick
        };
        let mut dominated = 0;
        if keep == Keep::EveryCheapestPath {
            self.successors(&state, visit);
        } else if self.safe_until(state).is_some_and(|ends| is_earliest(state, ends)) {
            self.arrivals(state, |action, next, ends| match is_earliest(next, ends) {
                true => visit(action, next, action.wait + 1),
                false => dominated += 1,
            });
        }
        dominated
    }

    /// Each node's share of the table of earliest arrivals.
    fn state_heap_bytes(&self) -> usize {
        2 * size_of::<((Cell, Tick), Tick)>()
    }

    fn least_step_cost(&self) -> Tick {
        1
    }
}
