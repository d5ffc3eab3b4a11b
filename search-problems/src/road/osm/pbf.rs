//! OpenStreetMap PBF.
//!
//! Blocks are read from the last to the first. In a sorted file the ways then come before the
//! nodes, so each block is inflated once and no node off the roads is kept.

use std::fs::File;

use osmpbf::{Blob, BlobDecode, PrimitiveBlock, RelMemberType};

use super::blobs::{Blobs, corrupt};
use super::extract::{Extract, Id, Node, Nodes};
use super::profile::{self, Access};
use super::tags::Tags;
use super::turns::Member;
use crate::input::InputError;
use crate::road::Place;

pub(super) fn read(file: File) -> Result<(Extract, Nodes), InputError> {
    let blobs = Blobs::new(file)?;
    let (mut extract, mut nodes, mut is_sorted) = (Extract::default(), None, true);
    blobs.backwards(Block::decode, |block| {
        is_sorted &= nodes.is_none() || block.extract.roads.is_empty();
        extract.append(block.extract);
        extract.check_size()?;
        if is_sorted && !block.nodes.is_empty() {
            let nodes = nodes.get_or_insert_with(|| Nodes::wanted_by(&extract));
            block.nodes.into_iter().for_each(|node| nodes.offer(node));
        }
        Ok(())
    })?;
    if let Some(nodes) = nodes.filter(|_| is_sorted) {
        return Ok((extract, nodes));
    }
    let mut nodes = Nodes::wanted_by(&extract);
    blobs.backwards(Block::decode, |block| {
        block.nodes.into_iter().for_each(|node| nodes.offer(node));
        Ok(())
    })?;
    Ok((extract, nodes))
}

#[derive(Default)]
struct Block {
    extract: Extract,
    nodes: Vec<Node>,
}

impl Block {
    fn decode(blob: &Blob) -> Result<Self, InputError> {
        match blob.decode().map_err(corrupt)? {
            BlobDecode::OsmData(block) => Self::gather(&block),
            BlobDecode::OsmHeader(header) => {
                let is_known =
                    |name: &&String| matches!(&name[..], "OsmSchema-V0.6" | "DenseNodes");
                match header.required_features().iter().find(|name| !is_known(name)) {
                    Some(name) => Err(InputError::new(format!(
                        "it needs the PBF feature {name:?}, which is not supported"
                    ))),
                    None => Ok(Self::default()),
                }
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
        for group in block.groups() {
            nodes.reserve(group.dense_nodes().len());
            for dense in group.dense_nodes() {
                let tags = strings.tags(dense.raw_tags().map(|(k, v)| (k as u32, v as u32)))?;
                nodes.push(node(dense.id(), [dense.nano_lat(), dense.nano_lon()], tags)?);
            }
            for plain in group.nodes() {
                let tags = strings.tags(plain.raw_tags())?;
                nodes.push(node(plain.id(), [plain.nano_lat(), plain.nano_lon()], tags)?);
            }
            for way in group.ways() {
                extract.add_way(way.id(), strings.tags(way.raw_tags())?, way.refs());
            }
            for relation in group.relations() {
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
fn node(id: Id, nanodegrees: [i64; 2], tags: Tags) -> Result<Node, InputError> {
    let [latitude, longitude] = nanodegrees.map(|angle| angle / 100);
    if latitude.abs() > 900_000_000 || longitude.abs() > 1_800_000_000 {
        return Err(corrupt(format_args!("node {id} is not on the globe")));
    }
    let place = Place { latitude: latitude as i32, longitude: longitude as i32 };
    let access = if tags.0.is_empty() { Access::Open } else { profile::passage(tags) };
    Ok(Node { id, place, access })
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
