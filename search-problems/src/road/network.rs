//! The roads that a car may use, whatever file they came from.

use std::ops::Range;

/// A point on the globe, in ten-millionths of a degree, as OpenStreetMap keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub struct Place {
    pub(super) latitude: i32,
    pub(super) longitude: i32,
}

/// A place where segments meet or end, numbered from 0.
///
/// A barrier that stops cars ends each of its segments at a junction of its own.
pub type Junction = u32;

/// What is the same along the whole of a road in the file.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub struct Way {
    /// Its name, such as "High Street", or nothing.
    pub name: Box<str>,
    /// Its number, such as "A1", or nothing.
    pub reference: Box<str>,
    /// The usual metres per second along its points and against them, or 0 where a car may not go that way.
    pub speeds: [f32; 2],
    /// From 0 for a motorway up to 7 for a service road.
    pub rank: u8,
    /// Whether it is a motorway or one of its links.
    pub is_highway: bool,
    /// Whether it is closed to through traffic, along its points and against them.
    pub is_local: [bool; 2],
    /// Whether a car pays a toll, along its points and against them.
    pub is_toll: [bool; 2],
    /// Whether it is a ferry, or a train that carries cars.
    pub is_ferry: bool,
}

/// The part of a way between two junctions, which may be the same one.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub struct Segment {
    /// Its position in [`Network::ways`].
    pub way: u32,
    /// The junctions at its first and last point.
    pub ends: [Junction; 2],
    /// Its length.
    pub meters: f32,
    /// Whether it has a gate that is closed to through traffic.
    pub is_gated: bool,
    /// Two or more of the network's points.
    pub(super) points: Range<u32>,
}

/// A directed edge: a segment, driven one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub struct Edge(u32);

/// A turn that is forbidden, or the only one allowed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub struct Restriction {
    /// Two or more edges, each beginning where the one before ends.
    pub edges: Vec<Edge>,
    /// If so, a car that takes the first edge must take the rest. Otherwise it must not take all.
    pub is_only: bool,
}

/// The roads of a map, split into segments at their junctions.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub struct Network {
    pub(super) ways: Vec<Way>,
    pub(super) segments: Vec<Segment>,
    pub(super) points: Vec<Place>,
    pub(super) junctions: Vec<Place>,
    pub(super) restrictions: Vec<Restriction>,
    /// In ascending order.
    pub(super) private_gates: Vec<Junction>,
    /// The positions among the points of the traffic signals that face a car going along its segment,
    /// and of those that face one going against it. In ascending order.
    pub(super) signals: [Vec<u32>; 2],
    /// The OpenStreetMap id of each way, in ascending order.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    pub(super) way_ids: Vec<i64>,
    /// The OpenStreetMap id of each point, as its difference from the one before in a zigzag varint.
    /// That takes about a third of the eight bytes.
    #[cfg_attr(feature = "cache", serde(with = "crate::cache::bulk"))]
    pub(super) node_ids: Vec<u8>,
}

impl Place {
    /// The mean radius of the Earth, in metres.
    pub const EARTH_RADIUS: f64 = 6_371_008.8;

    /// The place at these degrees north and east, if there is one.
    pub fn new(latitude: f64, longitude: f64) -> Option<Self> {
        let [north, east] = [latitude, longitude].map(|degrees| (degrees * 1e7).round() as i32);
        (latitude.abs() <= 90.0 && longitude.abs() <= 180.0)
            .then_some(Self { latitude: north, longitude: east })
    }

    /// Degrees north.
    pub fn latitude(self) -> f64 {
        f64::from(self.latitude) / 1e7
    }

    /// Degrees east.
    pub fn longitude(self) -> f64 {
        f64::from(self.longitude) / 1e7
    }

    /// The great-circle distance to another place, by the haversine formula.
    pub fn meters_to(self, other: Self) -> f64 {
        let (north, east) =
            (other.latitude() - self.latitude(), other.longitude() - self.longitude());
        // Over about a kilometre, the equirectangular approximation is right to a millimetre.
        if north.abs().max(east.abs()) < 0.01 {
            let east = east * (self.latitude() + north / 2.0).to_radians().cos();
            return Self::EARTH_RADIUS * (north * north + east * east).sqrt().to_radians();
        }
        let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
        let narrowing = self.latitude().to_radians().cos() * other.latitude().to_radians().cos();
        let apart = haversine(north) + narrowing * haversine(east);
        2.0 * Self::EARTH_RADIUS * apart.min(1.0).sqrt().asin()
    }
}

impl Edge {
    /// The edges of a segment: along its points, and against them.
    pub fn both(segment: u32) -> [Self; 2] {
        [Self(2 * segment), Self(2 * segment + 1)]
    }

    /// Its position in [`Network::segments`].
    pub fn segment(self) -> usize {
        self.0 as usize / 2
    }

    /// 0 along the segment's points and 1 against them: its position in the pairs of a [`Way`].
    pub fn direction(self) -> usize {
        self.0 as usize % 2
    }

    /// The same segment, driven the other way.
    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl Network {
    /// The roads.
    pub fn ways(&self) -> &[Way] {
        &self.ways
    }

    /// Their parts between junctions.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// The shape of a segment, both ends included.
    pub fn points(&self, segment: &Segment) -> &[Place] {
        &self.points[segment.points.start as usize..segment.points.end as usize]
    }

    /// Where each junction is.
    pub fn junctions(&self) -> &[Place] {
        &self.junctions
    }

    /// The turn restrictions.
    pub fn restrictions(&self) -> &[Restriction] {
        &self.restrictions
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let labels: usize = self.ways.iter().map(|way| way.name.len() + way.reference.len()).sum();
        let lines = size_of_val(&*self.segments) + size_of_val(&*self.points);
        let ids = size_of_val(&*self.way_ids) + self.node_ids.len();
        let signals = self.signals.iter().map(|points| size_of_val(&**points)).sum::<usize>();
        labels + lines + ids + signals + size_of_val(&*self.ways) + size_of_val(&*self.junctions)
    }

    /// Whether a junction is a gate that a car passes only if there is no other route.
    pub fn is_private_gate(&self, junction: Junction) -> bool {
        self.private_gates.binary_search(&junction).is_ok()
    }

    /// The road that an edge is part of.
    pub fn way(&self, edge: Edge) -> &Way {
        &self.ways[self.segments[edge.segment()].way as usize]
    }

    /// Where an edge begins.
    pub fn tail(&self, edge: Edge) -> Junction {
        self.segments[edge.segment()].ends[edge.direction()]
    }

    /// Where an edge ends.
    pub fn head(&self, edge: Edge) -> Junction {
        self.tail(edge.reversed())
    }

    /// Metres per second, or 0 if a car may not go that way.
    pub fn speed(&self, edge: Edge) -> f64 {
        self.way(edge).speeds[edge.direction()].into()
    }
}
