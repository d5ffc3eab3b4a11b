//! The rules of the road for one set of options: what is open, what it costs, and where a car may turn.

use rustc_hash::FxHashMap;

use super::{Avoid, By, Edge, Junction, Network, Options};
use crate::graph::Adjacency;

/// The mean wait at a traffic signal: red² / (2 cycle), for a cycle of a minute that is half red. OSRM
/// adds 2 seconds, but up to 7.5 more for a turn, which costs nothing here.
const SECONDS_AT_SIGNAL: f64 = 7.5;

/// A part of a segment: the shares of it that lie before the part's two ends, the lesser first.
pub(super) type Span = [f64; 2];
pub(super) const WHOLE: Span = [0.0, 1.0];

/// What has changed in one direction between two neighbouring points of a segment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Stretch {
    pub is_closed: bool,
    /// That of its traffic, in metres per second.
    pub speed: Option<f64>,
}

impl Stretch {
    pub fn is_blocked(&self) -> bool {
        self.is_closed || self.speed == Some(0.0)
    }
}

/// Going from one edge into the next, turn restrictions aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    Allowed,
    /// A U-turn at a junction, or passing a private gate: only if there is no other route.
    LastResort,
    /// A U-turn in the middle of a road.
    Forbidden,
}

#[derive(Clone, Debug)]
pub(super) struct Roads<'a> {
    pub network: &'a Network,
    pub options: Options,
    arms: Adjacency<Edge>,
    /// All the stretches of each edge that has changed, in the order of its segment's points.
    changes: FxHashMap<Edge, Box<[Stretch]>>,
}

impl<'a> Roads<'a> {
    pub fn new(network: &'a Network, options: Options) -> Self {
        let mut roads =
            Self { network, options, arms: Adjacency::default(), changes: FxHashMap::default() };
        let edges = (0..network.segments.len() as u32).flat_map(Edge::both);
        let edges: Vec<_> = edges.filter(|&edge| roads.is_open_either_way(edge)).collect();
        let by_tail = edges.iter().map(|&edge| (network.tail(edge), edge));
        roads.arms = Adjacency::group(network.junctions.len(), by_tail);
        roads
    }

    /// Whether a car may drive the whole of it.
    pub fn is_open(&self, edge: Edge) -> bool {
        self.is_usually_open(edge) && !self.stretches(edge).iter().any(Stretch::is_blocked)
    }

    fn is_open_either_way(&self, edge: Edge) -> bool {
        self.is_open(edge) || self.is_open(edge.reversed())
    }

    /// Whether a car may drive the stretch of a segment that begins at this position, one way or both.
    pub fn is_stretch_open(&self, segment: u32, line: usize) -> bool {
        Edge::both(segment).into_iter().any(|edge| {
            self.is_usually_open(edge)
                && !self.stretches(edge).get(line).is_some_and(Stretch::is_blocked)
        })
    }

    fn is_usually_open(&self, edge: Edge) -> bool {
        let (way, Avoid { highways, tolls, ferries }) =
            (self.network.way(edge), self.options.avoid);
        let is_toll = way.is_toll[edge.direction()];
        way.speeds[edge.direction()] > 0.0
            && !(highways && way.is_highway || tolls && is_toll || ferries && way.is_ferry)
    }

    /// Whether it is closed to through traffic.
    pub fn is_local(&self, edge: Edge) -> bool {
        self.network.segments[edge.segment()].is_gated
            || self.network.way(edge).is_local[edge.direction()]
    }

    /// The edges that leave a junction along segments that are usually open. One that is one-way inwards is closed.
    pub fn arms(&self, junction: Junction) -> &[Edge] {
        &self.arms.items[self.arms.positions(junction)]
    }

    /// A U-turn is allowed only at a dead end, which is also where a car may not drive on.
    pub fn turn(&self, last: Edge, next: Edge) -> Turn {
        let junction = self.network.head(last);
        let leads_on = |&arm: &Edge| {
            arm != next && self.is_open(arm) && (self.is_local(last) || !self.is_local(arm))
        };
        let open_arms = || self.arms(junction).iter().filter(|&&arm| self.is_open_either_way(arm));
        let is_u_turn = next == last.reversed();
        match (is_u_turn, self.network.is_private_gate(junction)) {
            (false, false) | (true, true) => Turn::Allowed,
            (false, true) => Turn::LastResort,
            (true, false) if open_arms().count() > 2 => Turn::LastResort,
            (true, false) if self.arms(junction).iter().any(leads_on) => Turn::Forbidden,
            (true, false) => Turn::Allowed,
        }
    }

    /// The cost of a part of an edge, if that is open. Rounding up keeps the straight line a close bound.
    pub fn cost(&self, edge: Edge, span: Span) -> Option<u32> {
        let seconds = self.seconds(edge, span)?;
        let amount = if self.options.by == By::Time { seconds } else { self.meters(edge, span) };
        Some((amount * self.options.by.scale()).ceil() as u32)
    }

    pub fn meters(&self, edge: Edge, [low, high]: Span) -> f64 {
        f64::from(self.network.segments[edge.segment()].meters) * (high - low)
    }

    /// How long a part of an edge takes, if that is open. A signal counts with the stretch that leads up
    /// to it, unless that has a speed of traffic, which has the wait in it.
    pub fn seconds(&self, edge: Edge, span @ [low, high]: Span) -> Option<f64> {
        let (network, direction) = (self.network, edge.direction());
        let usual = Some(network.speed(edge)).filter(|_| self.is_usually_open(edge))?;
        let (segment, stretches) = (&network.segments[edge.segment()], self.stretches(edge));
        let (signals, points) = (&network.signals[direction], &segment.points);
        let signals = &signals[signals.partition_point(|&point| point < points.start)..];
        let signals = &signals[..signals.iter().take_while(|&&point| point < points.end).count()];
        if stretches.is_empty() && signals.is_empty() {
            return Some(self.meters(edge, span) / usual);
        }
        // The sums are those of `Snap::share`, so that an end on a point has exactly that point's share.
        let lengths = || network.points(segment).windows(2).map(|two| two[0].meters_to(two[1]));
        let (total, mut before, mut seconds) = (lengths().sum::<f64>(), 0.0, 0.0);
        for (line, length) in lengths().enumerate() {
            let ends @ [first, last] =
                [before, before + length].map(|it| it / total.max(f64::MIN_POSITIVE));
            before += length;
            // A stretch of no length is driven by whatever touches it.
            if !(first < high && low < last || low <= first && last <= high) {
                continue;
            }
            let stretch = stretches.get(line).copied().unwrap_or_default();
            if stretch.is_blocked() {
                return None;
            }
            seconds += self.meters(edge, [first.max(low), last.min(high)])
                / stretch.speed.unwrap_or(usual);
            let head = points.start + (line + 1 - direction) as u32;
            let waits = stretch.speed.is_none() && (low..=high).contains(&ends[1 - direction]);
            if waits && signals.binary_search(&head).is_ok() {
                seconds += SECONDS_AT_SIGNAL;
            }
        }
        Some(seconds)
    }

    /// None, if it has not changed.
    fn stretches(&self, edge: Edge) -> &[Stretch] {
        self.changes.get(&edge).map_or(&[], |stretches| stretches)
    }

    /// Each stretch of the edges that have changed, with its position, in no order.
    pub fn changed(&self) -> impl Iterator<Item = (Edge, usize, Stretch)> {
        (self.changes.iter()).flat_map(|(&edge, all)| {
            all.iter().enumerate().map(move |(line, &it)| (edge, line, it))
        })
    }

    pub fn stretch(&mut self, edge: Edge, line: usize) -> &mut Stretch {
        let count = self.network.segments[edge.segment()].points.len() - 1;
        &mut self.changes.entry(edge).or_insert_with(|| vec![Stretch::default(); count].into())
            [line]
    }

    pub fn forget_if_usual(&mut self, edge: Edge) {
        if self.stretches(edge).iter().all(|&stretch| stretch == Stretch::default()) {
            self.changes.remove(&edge);
        }
    }
}
