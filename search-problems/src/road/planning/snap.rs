//! Snapping: finding the points of road nearest to a place.

use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::roads::Roads;
use super::{Avoid, Edge, Junction, Network, Place};
use crate::input::InputError;

/// The most metres from a place to its nearest road.
const RADIUS: f64 = 1000.0;
/// A little less than a degree of latitude, so that a box errs on the large side.
const METERS_PER_DEGREE: f64 = 110_000.0;
/// Once round the globe, in the units of a [`Place`].
const FULL_TURN: f64 = 360e7;

/// Where a trip really starts or ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snap {
    /// The place that was asked for.
    pub asked: Place,
    /// The point on a road that stands for it.
    pub place: Place,
    /// The metres between the two.
    pub moved: f64,
    pub(super) segment: u32,
    /// The position in the segment of the point before it.
    pub(super) point_before: usize,
}

impl Snap {
    fn points(self, network: &Network) -> &[Place] {
        network.points(&network.segments[self.segment as usize])
    }

    /// The junction, if it is right on one.
    pub(super) fn junction(self, network: &Network) -> Option<Junction> {
        let ends = network.segments[self.segment as usize].ends;
        ends.into_iter().find(|&end| network.junctions[end as usize] == self.place)
    }

    /// How much of the segment lies before it, from 0 to 1.
    pub(super) fn share(self, network: &Network) -> f64 {
        let points = self.points(network);
        let length =
            |line: &[Place]| line.windows(2).map(|two| two[0].meters_to(two[1])).sum::<f64>();
        let before =
            length(&points[..=self.point_before]) + points[self.point_before].meters_to(self.place);
        (before / length(points)).min(1.0)
    }
}

/// Whether to look at a stretch, given its segment and its position in that.
trait Filter: Fn(u32, usize) -> bool {}
impl<F: Fn(u32, usize) -> bool> Filter for F {}

/// An R-tree of the bounding boxes of the segments.
///
/// Rounding to `f32` is monotonic, so boxes that intersect still do after it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "cache", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SpatialIndex(RTree<GeomWithData<Rectangle<[f32; 2]>, u32>>);

impl SpatialIndex {
    pub fn new(network: &Network) -> Self {
        let boxes = network.segments.iter().zip(0..).map(|(segment, at)| {
            let [low, high] = envelope(corners(network.points(segment)));
            GeomWithData::new(Rectangle::from_corners(low, high), at)
        });
        Self(RTree::bulk_load(boxes.collect()))
    }

    /// The nearest point of each segment within `meters` at which a trip may start or end, nearest first.
    pub fn within(&self, roads: &Roads<'_>, asked: Place, meters: f64) -> Vec<Snap> {
        self.find(roads.network, asked, meters, &may_end_at(roads))
    }

    /// The nearest point at which a trip may start or end, or why there is none.
    pub fn nearest(&self, roads: &Roads<'_>, asked: Place) -> Result<Snap, InputError> {
        let nearest = self.nearest_within_radius(roads.network, asked, &may_end_at(roads));
        nearest.ok_or_else(|| {
            let has_closures = roads.changed().any(|(.., stretch)| stretch.is_blocked());
            let which = match (roads.options.avoid != Avoid::default(), has_closures) {
                (false, false) => "",
                (false, true) => " that is not closed",
                (true, false) => " that is not avoided",
                (true, true) => " that is neither avoided nor closed",
            };
            self.too_far(roads.network, asked, which)
        })
    }

    /// The nearest point of any road or ferry, even one that is closed or avoided.
    pub fn nearest_of_all(&self, network: &Network, asked: Place) -> Result<Snap, InputError> {
        self.nearest_within_radius(network, asked, &|_, _| true)
            .ok_or_else(|| self.too_far(network, asked, ""))
    }

    fn find(
        &self,
        network: &Network,
        asked: Place,
        meters: f64,
        filter: &impl Filter,
    ) -> Vec<Snap> {
        let [north, east] = degrees(asked);
        let (height, cosine) = (meters / METERS_PER_DEGREE, north.to_radians().cos());
        let [low, high] = envelope([-height, height].map(|up| [north + up, east + up / cosine]));
        let found = self.0.locate_in_envelope_intersecting(AABB::from_corners(low, high));
        let mut snaps: Vec<_> =
            found.filter_map(|at| project(network, at.data, asked, cosine, filter)).collect();
        snaps.retain(|snap| snap.moved <= meters);
        snaps.sort_by(|a, b| a.moved.total_cmp(&b.moved).then(a.segment.cmp(&b.segment)));
        snaps
    }

    /// Most places lie beside a road, so small boxes are tried first.
    fn nearest_within_radius(
        &self,
        network: &Network,
        asked: Place,
        filter: &impl Filter,
    ) -> Option<Snap> {
        [RADIUS / 64.0, RADIUS / 16.0, RADIUS / 4.0, RADIUS]
            .into_iter()
            .find_map(|meters| self.find(network, asked, meters, filter).first().copied())
    }

    fn too_far(&self, network: &Network, asked: Place, which: &str) -> InputError {
        if network.points.is_empty() {
            return InputError::new(format!("{asked} is on no road: the map has none for cars"));
        }
        let [[south, west], [north, east]] = corners(&network.points);
        let mut cause = format!(
            "{asked} is more than {} km from any road{which}; the map covers latitudes \
             {south:.4} to {north:.4} and longitudes {west:.4} to {east:.4}",
            RADIUS / 1000.0
        );
        let covers = |place: Place| {
            (south..=north).contains(&place.latitude())
                && (west..=east).contains(&place.longitude())
        };
        if let Some(swapped) = Place::new(asked.longitude(), asked.latitude())
            && !covers(asked)
            && (covers(swapped)
                || self.nearest_within_radius(network, swapped, &|_, _| true).is_some())
        {
            cause += &format!("; latitude and longitude may be swapped, so try {swapped}");
        }
        InputError::new(cause)
    }
}

fn may_end_at(roads: &Roads<'_>) -> impl Filter {
    let is_ferry = |segment| roads.network.way(Edge::both(segment)[0]).is_ferry;
    move |segment, line| !is_ferry(segment) && roads.is_stretch_open(segment, line)
}

fn degrees(place: Place) -> [f64; 2] {
    [place.latitude(), place.longitude()]
}

/// The south-west and north-east corners of the box round some places.
fn corners(places: &[Place]) -> [[f64; 2]; 2] {
    places.iter().map(|&place| degrees(place)).fold(
        [[f64::MAX; 2], [f64::MIN; 2]],
        |[[south, west], [north, east]], [y, x]| {
            [[south.min(y), west.min(x)], [north.max(y), east.max(x)]]
        },
    )
}

/// A box as the index keeps it. One that crosses the antimeridian takes in every longitude.
fn envelope([[south, west], [north, east]]: [[f64; 2]; 2]) -> [[f32; 2]; 2] {
    let crosses = west < -180.0 || east > 180.0 || east - west > 180.0;
    let [west, east] = if crosses { [-180.0, 180.0] } else { [west, east] };
    [[south as f32, west as f32], [north as f32, east as f32]]
}

/// The same longitude, or difference of two, within half a turn of zero.
fn wrapped(east: f64) -> f64 {
    if east.abs() > FULL_TURN / 2.0 { east - FULL_TURN.copysign(east) } else { east }
}

/// How far north and east `to` is of `from`, the short way round.
fn offset(from: Place, to: Place) -> [f64; 2] {
    let east = f64::from(to.longitude) - f64::from(from.longitude);
    [f64::from(to.latitude - from.latitude), wrapped(east)]
}

/// The point of a segment nearest to `asked`, in the equirectangular projection around it,
/// where a degree of longitude is `cosine` times as long as one of latitude.
fn project(
    network: &Network,
    segment: u32,
    asked: Place,
    cosine: f64,
    filter: &impl Filter,
) -> Option<Snap> {
    let points = network.points(&network.segments[segment as usize]);
    let flat = |from, to| {
        let [north, east] = offset(from, to);
        [north, east * cosine]
    };
    let nearest = points.windows(2).enumerate().filter(|&(line, _)| filter(segment, line)).map(
        |(line, two)| {
            let ([y, x], [dy, dx]) = (flat(asked, two[0]), flat(two[0], two[1]));
            let squared = (dy * dy + dx * dx).max(f64::MIN_POSITIVE);
            let share = (-(y * dy + x * dx) / squared).clamp(0.0, 1.0);
            ((y + share * dy).powi(2) + (x + share * dx).powi(2), line, share)
        },
    );
    let (_, line, share) = nearest.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let (before, [north, east]) = (points[line], offset(points[line], points[line + 1]));
    let place = Place {
        latitude: (f64::from(before.latitude) + share * north).round() as i32,
        longitude: wrapped((f64::from(before.longitude) + share * east).round()) as i32,
    };
    Some(Snap { asked, place, moved: asked.meters_to(place), segment, point_before: line })
}
