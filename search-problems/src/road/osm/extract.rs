//! What is kept of a file's ways and relations, until its nodes are known.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::LoadError;
use super::profile::{self, Access};
use super::tags::Tags;
use crate::input::InputError;
use crate::road::memory::check_memory;
use crate::road::network::{Place, Way};

/// The most bytes that each thing takes at any stage of the import, spare capacity included.
const BYTES_PER_ROAD: usize = 400;
const BYTES_PER_REF: usize = 80;
const BYTES_PER_LOCATION: usize = 3 * size_of::<OsmNode>();
const BYTES_PER_MEMBER: usize = 200;

/// The number of an element in the file.
pub(super) type Id = i64;

#[derive(Clone, Copy)]
pub(super) struct OsmNode {
    pub id: Id,
    pub place: Place,
    pub access: Access,
    /// Whether it has a traffic signal for cars that go along its way, and against it.
    pub signals: [bool; 2],
}

impl OsmNode {
    #[inline]
    pub fn new(id: Id, place: Place, tags: Tags) -> Self {
        if tags.0.is_empty() {
            return Self { id, place, access: Access::Open, signals: [false; 2] };
        }
        Self { id, place, access: profile::node_access(tags), signals: profile::signals(tags) }
    }
}

/// A way that a car may use.
pub(super) struct Road {
    pub id: Id,
    pub way: Way,
    /// How long a ferry takes from end to end.
    pub seconds: Option<f32>,
    /// Whether it is a ferry that carries cars only if a route relation says so.
    pub needs_route: bool,
    /// Its part of [`Extract::refs`].
    pub refs: Range<usize>,
}

/// A member of a relation, by its type and its role in a turn restriction.
#[derive(Clone, Copy)]
pub(super) enum Member {
    From(Id),
    ViaNode(Id),
    ViaWay(Id),
    To(Id),
    OtherWay(Id),
}

impl Member {
    pub fn new(kind: &str, role: &str, id: Id) -> Option<Self> {
        match (kind, role) {
            ("way", "from") => Some(Self::From(id)),
            ("node", "via") => Some(Self::ViaNode(id)),
            ("way", "via") => Some(Self::ViaWay(id)),
            ("way", "to") => Some(Self::To(id)),
            ("way", _) => Some(Self::OtherWay(id)),
            _ => None,
        }
    }
}

/// A turn restriction as the file gives it. Only `no_entry` may have several `from` ways, and only
/// `no_exit` several `to` ways.
#[derive(Default)]
pub(super) struct Relation {
    pub is_only: bool,
    pub from: Vec<Id>,
    pub via_node: Option<Id>,
    pub via_ways: Vec<Id>,
    pub to: Vec<Id>,
}

/// The roads and relations of a file, or of a block of it.
#[derive(Default)]
pub(super) struct Extract {
    pub roads: Vec<Road>,
    /// The ids of the nodes of one road after another.
    pub refs: Vec<Id>,
    /// The nodes whose locations the file stores on its ways.
    pub located: Vec<OsmNode>,
    pub restrictions: Vec<Relation>,
    /// The ways of the ferry routes that carry cars, and whether the route has a toll.
    pub ferry_routes: FxHashMap<Id, bool>,
    /// The memory that making a network of all this will take at its peak.
    peak_bytes: usize,
    /// The peak that was last found to fit.
    granted_bytes: usize,
}

impl Extract {
    pub fn add_way(
        &mut self,
        id: Id,
        tags: Tags,
        nodes: impl Iterator<Item = (Id, Option<Place>)>,
    ) {
        let own = profile::way(tags, false);
        let needs_route = own.is_none() && tags.get("route") == Some("ferry");
        let Some(way) = (if needs_route { profile::way(tags, true) } else { own }) else { return };
        let (start, mut previous) = (self.refs.len(), None);
        for (id, place) in nodes.filter(|&(id, _)| previous.replace(id) != Some(id)) {
            self.refs.push(id);
            self.located.extend(place.map(|place| OsmNode::new(id, place, Tags(&[]))));
            self.peak_bytes += BYTES_PER_REF + place.map_or(0, |_| BYTES_PER_LOCATION);
        }
        self.peak_bytes += BYTES_PER_ROAD + way.name.len() + way.reference.len();
        let seconds = way.is_ferry.then(|| profile::crossing_seconds(tags)).flatten();
        self.roads.push(Road { id, way, seconds, needs_route, refs: start..self.refs.len() });
    }

    pub fn add_relation(&mut self, tags: Tags, members: impl Iterator<Item = Member>) {
        let members = members.inspect(|_| self.peak_bytes += BYTES_PER_MEMBER);
        if let Some(is_only) = profile::is_only_turn(tags) {
            let mut relation = Relation { is_only, ..Relation::default() };
            members.for_each(|member| match member {
                Member::From(id) => relation.from.push(id),
                Member::ViaNode(id) => relation.via_node = Some(id),
                Member::ViaWay(id) => relation.via_ways.push(id),
                Member::To(id) => relation.to.push(id),
                Member::OtherWay(_) => {}
            });
            if !relation.from.is_empty() {
                self.restrictions.push(relation);
            }
        } else if let Some(ferry) = profile::way(tags, false).filter(|way| way.is_ferry) {
            for member in members {
                if let Member::OtherWay(id) = member {
                    *self.ferry_routes.entry(id).or_default() |= ferry.is_toll[0];
                }
            }
        }
    }

    /// Fails if the network will not fit `memory`, or has too many parts to number in 32 bits.
    #[inline]
    pub fn check_size(&mut self, memory: usize) -> Result<(), LoadError> {
        if self.peak_bytes > self.granted_bytes {
            // Checking for an eighth more keeps the checks few, since each may ask the allocator.
            self.granted_bytes = self.peak_bytes + self.peak_bytes / 8;
            check_memory(self.granted_bytes, memory)?;
        }
        let sizes = [
            (self.refs.len(), 250, "points on its roads"),
            (self.roads.len(), 50, "roads"),
            (self.restrictions.len(), 5, "turn restrictions"),
        ];
        match sizes.into_iter().find(|&(size, millions, _)| size > millions * 1_000_000) {
            Some((_, millions, what)) => Err(LoadError::Input(InputError::new(format!(
                "it has more than the limit of {millions} million {what}; cut out a smaller region"
            )))),
            None => Ok(()),
        }
    }

    pub fn append(&mut self, other: Self) {
        let shift = self.refs.len();
        let shifted =
            |road: Road| Road { refs: road.refs.start + shift..road.refs.end + shift, ..road };
        self.roads.extend(other.roads.into_iter().map(shifted));
        self.refs.extend(other.refs);
        self.located.extend(other.located);
        self.restrictions.extend(other.restrictions);
        for (id, is_toll) in other.ferry_routes {
            *self.ferry_routes.entry(id).or_default() |= is_toll;
        }
        self.peak_bytes += other.peak_bytes;
    }
}
