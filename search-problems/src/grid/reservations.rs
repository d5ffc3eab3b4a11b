//! A reservation table (Silver, "Cooperative pathfinding", 2005): which cells are taken, and when.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Cell;

/// A moment. Each move or wait takes one.
pub type Tick = u32;

/// The end of a stay that has none.
pub(super) const FOR_EVER: Tick = Tick::MAX;

/// Where an obstacle or a unit is at each tick. It then stays in its last cell for ever.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Track {
    /// The tick of the first cell. Before it, the track takes no room.
    pub first_tick: Tick,
    /// A cell for each tick.
    pub cells: Vec<Cell>,
}

impl Track {
    /// Its cell at `tick`, unless it has not begun.
    pub fn at(&self, tick: Tick) -> Option<Cell> {
        let index = tick.checked_sub(self.first_tick)? as usize;
        self.cells.get(index).or(self.cells.last()).copied()
    }
}

/// A track in one table of [`Reservations`]. No id is given twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TrackId(usize);

/// The time that one track spends in one cell.
#[derive(Clone, Copy, Debug)]
struct Stay {
    first: Tick,
    last: Tick,
    /// The highest `last` of this stay and those before it, since obstacles may overlap.
    taken_until: Tick,
    came_from: Cell,
    track: TrackId,
}

/// The tracks that a [search by safe intervals](super::Grid::safe_intervals) keeps clear of. Its memory
/// is in proportion to them, whatever the size of the grid.
///
/// Units that are planned one after another, each reserving its track, never collide. That is
/// prioritised planning, and it is incomplete: it can fail where a joint plan exists.
#[derive(Clone, Debug, Default)]
pub struct Reservations {
    /// For each cell, in order of arrival.
    stays: FxHashMap<Cell, Vec<Stay>>,
    tracks: FxHashMap<TrackId, Track>,
    /// From this tick on, nothing moves.
    horizon: Tick,
}

impl Reservations {
    /// Adds a track, whether or not it meets others.
    pub fn reserve(&mut self, track: Track) -> TrackId {
        let cells = FxHashSet::from_iter(track.cells.iter().copied());
        let id = self.add(track);
        cells.iter().for_each(|cell| self.stays.get_mut(cell).into_iter().for_each(|it| order(it)));
        id
    }

    /// Removes a track and gives it back, if it is here.
    pub fn release(&mut self, id: TrackId) -> Option<Track> {
        let track = self.tracks.remove(&id)?;
        for cell in FxHashSet::from_iter(&track.cells) {
            let Some(stays) = self.stays.get_mut(cell) else { continue };
            stays.retain(|stay| stay.track != id);
            order(stays);
            if stays.is_empty() {
                self.stays.remove(cell);
            }
        }
        Some(track)
    }

    /// A track that is reserved.
    pub fn track(&self, id: TrackId) -> Option<&Track> {
        self.tracks.get(&id)
    }

    /// Adds a track, and leaves its cells' stays out of order.
    fn add(&mut self, track: Track) -> TrackId {
        let id = TrackId(search_core::problem::Fingerprint::unique());
        let (mut first, mut before) = (track.first_tick, None);
        let mut runs = track.cells.chunk_by(|a, b| a == b).peekable();
        while let Some(run) = runs.next() {
            let next = first.saturating_add(run.len().try_into().unwrap_or(FOR_EVER));
            let last = if runs.peek().is_some() { next - 1 } else { FOR_EVER };
            let came_from = before.replace(run[0]).unwrap_or(run[0]);
            let stay = Stay { first, last, taken_until: last, came_from, track: id };
            self.stays.entry(run[0]).or_insert_with(|| Vec::with_capacity(1)).push(stay);
            (self.horizon, first) = (self.horizon.max(first), next);
        }
        self.tracks.insert(id, track);
        id
    }

    pub(super) fn horizon(&self) -> Tick {
        self.horizon
    }

    fn stays(&self, cell: Cell) -> &[Stay] {
        self.stays.get(&cell).map_or(&[], Vec::as_slice)
    }

    /// The safe intervals of `cell` that meet `ticks`, each cut off before them but not after.
    pub(super) fn safe(
        &self,
        cell: Cell,
        ticks: RangeInclusive<Tick>,
    ) -> impl Iterator<Item = (Tick, Tick)> {
        let (stays, (from, until)) = (self.stays(cell), ticks.into_inner());
        let gaps =
            (stays.partition_point(|stay| stay.first <= from)..=stays.len()).map_while(move |at| {
                let begins =
                    stays[..at].last().map_or(Some(0), |it| it.taken_until.checked_add(1))?;
                let ends = stays.get(at).map_or(FOR_EVER, |stay| stay.first - 1);
                (begins <= until).then_some((begins.max(from), ends))
            });
        gaps.filter(|(begins, ends)| begins <= ends)
    }

    /// Whether a move that ends at `tick` swaps cells with a track, or crosses its diagonal.
    pub(super) fn is_crossed(&self, from: Cell, to: Cell, tick: Tick) -> bool {
        let moves = |from: Cell, to: Cell| {
            let stays = self.stays(to);
            let later = &stays[stays.partition_point(|stay| stay.first < tick)..];
            later.iter().take_while(|stay| stay.first == tick).any(|stay| stay.came_from == from)
        };
        let (a, b) = (Cell::new(from.x, to.y), Cell::new(to.x, from.y));
        moves(to, from) || a != from && b != from && (moves(a, b) || moves(b, a))
    }
}

fn order(stays: &mut [Stay]) {
    stays.sort_by_key(|stay| stay.first);
    let mut until = 0;
    for stay in stays {
        until = stay.last.max(until);
        stay.taken_until = until;
    }
}

impl FromIterator<Track> for Reservations {
    fn from_iter<I: IntoIterator<Item = Track>>(tracks: I) -> Self {
        let mut table = Self::default();
        tracks.into_iter().for_each(|track| _ = table.add(track));
        table.stays.values_mut().for_each(|stays| order(stays));
        table
    }
}
