//! OpenStreetMap PBF.
//!
//! Blocks are read from the last to the first. In a sorted file the ways then come before the
//! nodes, so each block is inflated once and no node off the roads is kept.

use std::fs::File;

use osmpbf::{Blob, BlobDecode, PrimitiveBlock, RelMemberType};

use super::LoadError;
use super::blobs::{Blobs, corrupt};
use super::extract::{Extract, Id, Member, OsmNode};
use super::history::{HistoryCheck, history_error};
use super::nodes::RoadNodes;
use super::resources::Resources;
use super::tags::Tags;
use crate::input::InputError;
use crate::road::network::Place;

pub(super) fn read(file: File, resources: &Resources) -> Result<(Extract, RoadNodes), LoadError> {
    let blobs = Blobs::new(file)?;
    let (mut extract, mut nodes, mut is_sorted) = (Extract::default(), None, true);
    blobs.visit_backwards(resources, Block::decode, |block| {
        is_sorted &= nodes.is_none() || block.extract.roads.is_empty();
        extract.append(block.extract);
        extract.check_size(resources.memory)?;
        if is_sorted && !block.nodes.is_empty() {
            let nodes = nodes.get_or_insert_with(|| RoadNodes::new(&extract, resources));
            block.nodes.into_iter().for_each(|node| nodes.offer(node));
        }
        Ok(())
    })?;
    if let Some(nodes) = nodes.filter(|_| is_sorted) {
        return Ok((extract, nodes));
    }
    // Some nodes were met before their roads, so a second pass looks for them.
    let mut nodes = RoadNodes::new(&extract, resources);
    blobs.visit_backwards(resources, Block::decode, |block| {
        block.nodes.into_iter().for_each(|node| nodes.offer(node));
        Ok(())
    })?;
    Ok((extract, nodes))
}

#[derive(Default)]
struct Block {
    extract: Extract,
    nodes: Vec<OsmNode>,
}

impl Block {
    fn decode(blob: &Blob) -> Result<Self, InputError> {
        match blob.decode().map_err(corrupt)? {
            BlobDecode::OsmData(block) => Self::gather(&block),
            BlobDecode::OsmHeader(header) => {
                for feature in header.required_features() {
                    match &feature[..] {
                        "OsmSchema-V0.6" | "DenseNodes" | "LocationsOnWays" => {}
                        "HistoricalInformation" => return Err(history_error("its elements")),
                        name => {
                            let cause = format!("it needs the unsupported PBF feature {name:?}");
                            return Err(InputError::new(cause));
                        }
                    }
                }
                Ok(Self::default())
            }
            // No checksum covers the type, so skipping the block could lose roads unnoticed.
            BlobDecode::Unknown(name) => {
                Err(corrupt(format_args!("a block has the type {name:?}")))
            }
        }
    }

    fn gather(block: &PrimitiveBlock) -> Result<Self, InputError> {
        let table = block.raw_stringtable().iter().map(|bytes| str::from_utf8(bytes));
        let table = table.collect::<Result<_, _>>().map_err(corrupt)?;
        let mut strings = Strings { table, tags: Vec::new() };
        let (mut extract, mut nodes) = (Extract::default(), Vec::new());
        let mut history = HistoryCheck::default();
        for group in block.groups() {
            nodes.reserve(group.dense_nodes().len());
            for dense in group.dense_nodes() {
                history.check("node", dense.id(), dense.info().map(|info| info.version()))?;
                let tags = strings.tags(dense.raw_tags().map(|(k, v)| (k as u32, v as u32)))?;
                nodes.push(node(dense.id(), [dense.nano_lat(), dense.nano_lon()], tags)?);
            }
            for plain in group.nodes() {
                history.check("node", plain.id(), plain.info().version())?;
                let tags = strings.tags(plain.raw_tags())?;
                nodes.push(node(plain.id(), [plain.nano_lat(), plain.nano_lon()], tags)?);
            }
            for way in group.ways() {
                history.check("way", way.id(), way.info().version())?;
                // Where osmium lacked a node, it stores a location that is off the globe.
                let mut places =
                    way.node_locations().map(|at| place([at.nano_lat(), at.nano_lon()]));
                let refs = way.refs().map(|id| (id, places.next().flatten()));
                extract.add_way(way.id(), strings.tags(way.raw_tags())?, refs);
            }
            for relation in group.relations() {
                history.check("relation", relation.id(), relation.info().version())?;
                let members = relation.members().filter_map(|member| {
                    let kind = match member.member_type {
                        RelMemberType::Node => "node",
                        RelMemberType::Way => "way",
                        RelMemberType::Relation => return None,
                    };
                    Member::new(kind, member.role().ok()?, member.member_id)
                });
                extract.add_relation(strings.tags(relation.raw_tags())?, members);
            }
        }
        Ok(Self { extract, nodes })
    }
}

#[inline]
fn node(id: Id, nanodegrees: [i64; 2], tags: Tags) -> Result<OsmNode, InputError> {
    let place =
        place(nanodegrees).ok_or_else(|| corrupt(format_args!("node {id} is not on the globe")))?;
    Ok(OsmNode::new(id, place, tags))
}

#[inline]
fn place(nanodegrees: [i64; 2]) -> Option<Place> {
    let [latitude, longitude] = nanodegrees.map(|angle| angle / 100);
    (latitude.abs() <= 900_000_000 && longitude.abs() <= 1_800_000_000)
        .then_some(Place { latitude: latitude as i32, longitude: longitude as i32 })
}

/// A block's strings, checked once each and not at every use.
struct Strings<'a> {
    table: Vec<&'a str>,
    tags: Vec<(&'a str, &'a str)>,
}

impl Strings<'_> {
    #[inline]
    fn tags(&mut self, pairs: impl Iterator<Item = (u32, u32)>) -> Result<Tags<'_>, InputError> {
        self.tags.clear();
        for (key, value) in pairs {
            let tag = self.table.get(key as usize).zip(self.table.get(value as usize));
            let (key, value) = tag.ok_or_else(|| corrupt("a tag's text is missing"))?;
            self.tags.push((key, value));
        }
        Ok(Tags(&self.tags))
    }
}
