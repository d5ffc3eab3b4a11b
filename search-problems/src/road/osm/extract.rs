//! What is kept of a file's ways, relations and nodes.

use std::ops::Range;

use rayon::slice::ParallelSliceMut;

use super::profile::{self, Access};
use super::tags::Tags;
use super::turns::{Member, Rule};
use crate::input::{InputError, check_room};
use crate::road::{Place, Way};

/// The number of a node or a way in the file.
pub(super) type Id = i64;

/// A node of the file.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub id: Id,
    pub place: Place,
    pub access: Access,
}

/// A way that a car may use.
pub(super) struct Road {
    pub id: Id,
    pub way: Way,
    /// How long a ferry takes from end to end.
    pub seconds: Option<f32>,
    /// Its part of the extract's stops.
    pub stops: Range<usize>,
}

/// The roads and turn rules of a file, or of a part of it.
#[derive(Default)]
pub(super) struct Extract {
    pub roads: Vec<Road>,
    /// The nodes of one road after another.
    pub stops: Vec<Id>,
    pub rules: Vec<Rule>,
    /// About how much memory all this takes.
    bytes: usize,
    /// When to ask again whether there is room for more.
    next_check: usize,
}

impl Extract {
    pub fn add_way(&mut self, id: Id, tags: Tags, nodes: impl Iterator<Item = Id>) {
        let Some(way) = profile::way(tags) else { return };
        let (start, mut previous) = (self.stops.len(), None);
        self.stops.extend(nodes.filter(|&node| previous.replace(node) != Some(node)));
        let seconds = way.is_ferry.then(|| profile::crossing_seconds(tags)).flatten();
        let labels = way.name.len() + way.reference.len();
        self.bytes += size_of::<Road>() + labels + size_of_val(&self.stops[start..]);
        self.roads.push(Road { id, way, seconds, stops: start..self.stops.len() });
    }

    pub fn add_relation(&mut self, tags: Tags, members: impl Iterator<Item = Member>) {
        let Some(turn) = profile::turn(tags) else { return };
        self.bytes += size_of::<Rule>();
        self.rules.push(Rule::new(turn, members.inspect(|_| self.bytes += size_of::<Member>())));
    }

    /// Fails if it has outgrown the limits, within which all that is made of it is numbered in 32
    /// bits, or if there is no memory left to make a network of it.
    pub fn check_size(&mut self) -> Result<(), InputError> {
        if self.bytes > self.next_check {
            self.next_check = self.bytes + self.bytes / 8;
            check_room(2 * self.bytes)?;
        }
        let sizes = [
            (self.stops.len(), 250, "points on its roads"),
            (self.roads.len(), 50, "roads"),
            (self.rules.len(), 5, "turn restrictions"),
        ];
        match sizes.into_iter().find(|&(size, millions, _)| size > millions * 1_000_000) {
            Some((_, millions, what)) => Err(InputError::new(format!(
                "it has more than the limit of {millions} million {what}; cut out a smaller region"
            ))),
            None => Ok(()),
        }
    }

    pub fn append(&mut self, other: Self) {
        let shift = self.stops.len();
        self.roads.extend(
            other.roads.into_iter().map(|road| Road {
                stops: road.stops.start + shift..road.stops.end + shift,
                ..road
            }),
        );
        self.stops.extend(other.stops);
        self.rules.extend(other.rules);
        self.bytes += other.bytes;
    }
}

/// The nodes that an extract's roads use, in order of their ids.
pub(super) struct Nodes {
    pub ids: Vec<Id>,
    /// Whether the file has the node. If not, its place means nothing.
    pub is_present: Vec<bool>,
    pub places: Vec<Place>,
    pub access: Vec<Access>,
    /// The position here of each of the extract's stops.
    pub of_stop: Vec<u32>,
    /// Where the last node offered belongs. In a sorted file, the next belongs here or just after.
    cursor: usize,
}

impl Nodes {
    pub fn wanted_by(extract: &Extract) -> Self {
        let mut stops: Vec<(Id, u32)> = extract.stops.iter().copied().zip(0..).collect();
        stops.par_sort_unstable_by_key(|&(id, _)| id);
        let (mut ids, mut of_stop) = (Vec::new(), vec![0; stops.len()]);
        for (id, stop) in stops {
            if ids.last() != Some(&id) {
                ids.push(id);
            }
            of_stop[stop as usize] = ids.len() as u32 - 1;
        }
        let places = vec![Place { latitude: 0, longitude: 0 }; ids.len()];
        let (is_present, access) = (vec![false; ids.len()], vec![Access::Open; ids.len()]);
        Self { ids, is_present, places, access, of_stop, cursor: 0 }
    }

    /// Keeps the node if a road uses it.
    pub fn offer(&mut self, node: Node) {
        let is_passed = self.cursor > 0 && self.ids[self.cursor - 1] >= node.id;
        if is_passed || self.ids.get(self.cursor).is_some_and(|&id| id < node.id) {
            self.cursor = self.ids.partition_point(|&id| id < node.id);
        }
        if self.ids.get(self.cursor) == Some(&node.id) {
            self.places[self.cursor] = node.place;
            self.is_present[self.cursor] = true;
            // Overpass may list a node again without its tags.
            self.access[self.cursor] = self.access[self.cursor].min(node.access);
            self.cursor += 1;
        }
    }
}
