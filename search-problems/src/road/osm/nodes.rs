//! Picking the nodes that lie on roads out of all those in a file.

use super::extract::{Extract, Id, OsmNode};
use super::profile::Access;
use super::resources::Resources;
use crate::road::network::Place;

/// The nodes that an extract's roads use, in order of their ids.
pub(super) struct RoadNodes {
    pub ids: Vec<Id>,
    /// Whether the file has the node. If not, its place means nothing.
    pub is_present: Vec<bool>,
    pub places: Vec<Place>,
    pub access: Vec<Access>,
    pub signals: Vec<[bool; 2]>,
    /// The position here of each of [`Extract::refs`].
    pub of_ref: Vec<u32>,
    /// Where the last node offered belongs. In a sorted file, the next belongs here or just after.
    cursor: usize,
}

impl RoadNodes {
    /// At first, only the nodes that are located on the ways are present.
    pub fn new(extract: &Extract, resources: &Resources) -> Self {
        let mut refs: Vec<(Id, u32)> = extract.refs.iter().copied().zip(0..).collect();
        resources.sort_by_key(&mut refs, |&(id, _)| id);
        let (mut ids, mut of_ref) = (Vec::new(), vec![0; refs.len()]);
        for (id, position) in refs {
            if ids.last() != Some(&id) {
                ids.push(id);
            }
            of_ref[position as usize] = ids.len() as u32 - 1;
        }
        let places = vec![Place { latitude: 0, longitude: 0 }; ids.len()];
        let (is_present, access) = (vec![false; ids.len()], vec![Access::Open; ids.len()]);
        let signals = vec![[false; 2]; ids.len()];
        let mut nodes = Self { ids, is_present, places, access, signals, of_ref, cursor: 0 };
        extract.located.iter().for_each(|&node| nodes.offer(node));
        nodes
    }

    /// Keeps the node if a road uses it.
    pub fn offer(&mut self, node: OsmNode) {
        let is_passed = self.cursor > 0 && self.ids[self.cursor - 1] >= node.id;
        if is_passed || self.ids.get(self.cursor).is_some_and(|&id| id < node.id) {
            self.cursor = self.ids.partition_point(|&id| id < node.id);
        }
        if self.ids.get(self.cursor) == Some(&node.id) {
            self.places[self.cursor] = node.place;
            self.is_present[self.cursor] = true;
            // Overpass may list a node again without its tags.
            self.access[self.cursor] = self.access[self.cursor].min(node.access);
            self.signals[self.cursor] = self.signals[self.cursor].max(node.signals);
            self.cursor += 1;
        }
    }
}
