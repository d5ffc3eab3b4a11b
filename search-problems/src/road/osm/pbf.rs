//! OpenStreetMap PBF.
//!
//! Blocks are read from the last to the first. In a sorted file the ways then come before the
//! nodes, so each block is inflated once and no node off the roads is kept.

use std::fs::File;

use prost::Message;
use prost::bytes::Bytes;

use super::LoadError;
use super::blobs::{Blobs, corrupt};
use super::extract::{Extract, Id, Member, OsmNode};
use super::history::{HistoryCheck, history_error};
use super::messages::{DenseNodes, HeaderBlock, Info, PrimitiveBlock};
use super::node_ids::sums;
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
    fn decode(kind: &str, content: Bytes) -> Result<Self, InputError> {
        match kind {
            "OSMData" => Self::gather(&PrimitiveBlock::decode(content).map_err(corrupt)?),
            "OSMHeader" => {
                for feature in HeaderBlock::decode(content).map_err(corrupt)?.required_features {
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
            _ => Err(corrupt(format_args!("a block has the type {kind:?}"))),
        }
    }

    fn gather(block: &PrimitiveBlock) -> Result<Self, InputError> {
        let table = block.strings.as_ref().ok_or_else(|| corrupt("a block has no strings"))?;
        let table = table.strings.iter().map(|bytes| str::from_utf8(bytes));
        let table = &*table.collect::<Result<Vec<_>, _>>().map_err(corrupt)?;
        let mut strings = Strings { table, tags: Vec::new() };
        let (mut extract, mut nodes) = (Extract::default(), Vec::new());
        let mut history = HistoryCheck::default();
        let version = |info: &Option<Info>| info.as_ref()?.version;
        for group in &block.groups {
            if let Some(DenseNodes { ids, info, latitudes, longitudes, tags }) = &group.dense {
                check_parallel([ids.len(), latitudes.len(), longitudes.len()])?;
                let mut versions = info.iter().flat_map(|info| &info.versions);
                // The list is empty if no node has a tag. Otherwise each node's part ends with a 0.
                let (mut tags, mut ends) = (tags.iter().copied(), 0);
                let wanted_ends = if tags.len() == 0 { 0 } else { ids.len() };
                nodes.reserve(ids.len());
                for (id, at) in sums(ids).zip(sums(latitudes).zip(sums(longitudes))) {
                    history.check("node", id, versions.next().copied())?;
                    let pair = || {
                        let key = tags.next()?;
                        ends += usize::from(key == 0);
                        if key == 0 { None } else { Some((key, tags.next()?)) }
                    };
                    nodes.push(node(block, id, at, strings.tags(std::iter::from_fn(pair))?)?);
                }
                check_parallel([ends + tags.len(), wanted_ends])?;
            }
            for plain in &group.nodes {
                history.check("node", plain.id, version(&plain.info))?;
                let tags = strings.tags(pairs(&plain.keys, &plain.values)?)?;
                let at = plain.latitude.zip(plain.longitude);
                let at =
                    at.ok_or_else(|| corrupt(format_args!("node {} has no place", plain.id)))?;
                nodes.push(node(block, plain.id, at, tags)?);
            }
            for way in &group.ways {
                history.check("way", way.id, version(&way.info))?;
                if !(way.latitudes.is_empty() && way.longitudes.is_empty()) {
                    check_parallel([way.nodes.len(), way.latitudes.len(), way.longitudes.len()])?;
                }
                // Where osmium lacked a node, it stores a location that is off the globe.
                let mut places = sums(&way.latitudes).zip(sums(&way.longitudes));
                let refs =
                    sums(&way.nodes).map(|id| (id, places.next().and_then(|at| place(block, at))));
                extract.add_way(way.id, strings.tags(pairs(&way.keys, &way.values)?)?, refs);
            }
            for relation in &group.relations {
                history.check("relation", relation.id, version(&relation.info))?;
                check_parallel([relation.types.len(), relation.members.len()])?;
                let members = pairs(&relation.types, &relation.roles)?;
                if members.clone().any(|(kind, role)| kind > 2 || role as usize >= table.len()) {
                    return Err(corrupt("the type or role of a member is out of range"));
                }
                let members =
                    members.zip(sums(&relation.members)).filter_map(|((kind, role), id)| {
                        Member::new(["node", "way"].get(kind as usize)?, table[role as usize], id)
                    });
                let tags = strings.tags(pairs(&relation.keys, &relation.values)?)?;
                extract.add_relation(tags, members);
            }
        }
        Ok(Self { extract, nodes })
    }
}

/// Refuses parallel lists with these `lengths` if zipping them would drop something.
#[inline]
fn check_parallel<const N: usize>(lengths: [usize; N]) -> Result<(), InputError> {
    match lengths == [lengths[0]; N] {
        true => Ok(()),
        false => Err(corrupt("the lists of an element differ in length")),
    }
}

#[inline]
fn pairs(
    firsts: &[u32],
    seconds: &[u32],
) -> Result<impl Iterator<Item = (u32, u32)> + Clone, InputError> {
    check_parallel([firsts.len(), seconds.len()])?;
    Ok(firsts.iter().copied().zip(seconds.iter().copied()))
}

#[inline]
fn node(block: &PrimitiveBlock, id: Id, at: (i64, i64), tags: Tags) -> Result<OsmNode, InputError> {
    let place =
        place(block, at).ok_or_else(|| corrupt(format_args!("node {id} is not on the globe")))?;
    Ok(OsmNode::new(id, place, tags))
}

/// The place at a latitude and a longitude in the units of `block`, if it is on the globe.
#[inline]
fn place(block: &PrimitiveBlock, (latitude, longitude): (i64, i64)) -> Option<Place> {
    let angle = |units: i64, offset: i64, most: i64| {
        let angle = units.checked_mul(block.granularity().into())?.checked_add(offset)? / 100;
        (angle.abs() <= most).then_some(angle as i32)
    };
    Some(Place {
        latitude: angle(latitude, block.latitude_offset, 900_000_000)?,
        longitude: angle(longitude, block.longitude_offset, 1_800_000_000)?,
    })
}

/// A block's strings, checked once each and not at every use.
struct Strings<'a> {
    table: &'a [&'a str],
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
