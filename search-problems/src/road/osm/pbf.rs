//! OpenStreetMap PBF.
//!
//! Blocks are read from the last to the first. In a sorted file the ways then come before the
//! nodes, so each block is inflated once and no node off the roads is kept.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, SeekFrom};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

use osmpbf::{Blob, BlobDecode, BlobReader, ByteOffset, PrimitiveBlock, RelMemberType};
use rayon::prelude::*;

use super::extract::{Extract, Id, Node, Nodes};
use super::profile::{self, Access};
use super::tags::Tags;
use super::turns::Member;
use crate::input::InputError;
use crate::road::Place;

/// Enough blocks at a time that threads seldom wait for the slowest.
const BLOCKS_PER_THREAD: usize = 8;

pub(super) fn read(file: File) -> Result<(Extract, Nodes), InputError> {
    let blocks = Blocks::new(file)?;
    let (mut extract, mut nodes, mut is_sorted) = (Extract::default(), None, true);
    blocks.backwards(|block| {
        is_sorted &= nodes.is_none() || block.extract.roads.is_empty();
        extract.append(block.extract);
        if is_sorted && !block.nodes.is_empty() {
            let nodes = match &mut nodes {
                Some(nodes) => nodes,
                None => nodes.insert(Nodes::wanted_by(&extract)?),
            };
            block.nodes.into_iter().for_each(|node| nodes.offer(node));
        }
        Ok(())
    })?;
    if let Some(nodes) = nodes.filter(|_| is_sorted) {
        return Ok((extract, nodes));
    }
    let mut nodes = Nodes::wanted_by(&extract)?;
    blocks.backwards(|block| {
        block.nodes.into_iter().for_each(|node| nodes.offer(node));
        Ok(())
    })?;
    Ok((extract, nodes))
}

fn corrupt(cause: impl Display) -> InputError {
    InputError::new(format!("this PBF file is cut off or corrupt: {cause}"))
}

/// A file, and where its blocks begin.
struct Blocks {
    reader: Mutex<BlobReader<BufReader<File>>>,
    offsets: Vec<u64>,
}

impl Blocks {
    /// Walks over the blocks, which must fill the file exactly.
    fn new(file: File) -> Result<Self, InputError> {
        let length = file.metadata().map_err(InputError::new)?.len();
        let mut reader = BlobReader::new(BufReader::new(file));
        let (mut offsets, mut offset) = (Vec::new(), 0);
        reader.seek(ByteOffset(0)).map_err(corrupt)?;
        while offset < length {
            let header = reader.next_header_skip_blob().transpose().map_err(corrupt)?;
            let end = reader.seek_raw(SeekFrom::Current(0)).map_err(corrupt)?;
            if header.is_none_or(|(header, _)| header.get_blob_size() <= 0) || end > length {
                return Err(corrupt(format_args!("the block at byte {offset} is incomplete")));
            }
            offsets.push(offset);
            offset = end;
        }
        Ok(Self { reader: Mutex::new(reader), offsets })
    }

    fn backwards(
        &self,
        mut visit: impl FnMut(Block) -> Result<(), InputError> + Send,
    ) -> Result<(), InputError> {
        let read = |&offset: &u64| {
            let blob = self.reader.lock().map_err(corrupt)?.blob_from_offset(ByteOffset(offset));
            let blob = blob.map_err(corrupt)?;
            // osmpbf panics on a member of an unknown type.
            panic::catch_unwind(AssertUnwindSafe(|| Block::decode(&blob)))
                .unwrap_or_else(|_| Err(corrupt("a block has a value out of range")))
        };
        let mut visit_all = |blocks: Vec<Result<Block, InputError>>| {
            blocks.into_iter().rev().try_for_each(|block| visit(block?))
        };
        // One batch is visited while the next is decoded.
        let mut ready = Vec::new();
        for batch in self.offsets.rchunks(BLOCKS_PER_THREAD * rayon::current_num_threads()) {
            let decode = || batch.par_iter().with_max_len(1).map(read).collect();
            let (visited, decoded) = rayon::join(|| visit_all(ready), decode);
            visited?;
            ready = decoded;
        }
        visit_all(ready)
    }
}

#[derive(Default)]
struct Block {
    extract: Extract,
    nodes: Vec<Node>,
}

impl Block {
    fn decode(blob: &Blob) -> Result<Self, InputError> {
        match blob.decode().map_err(|error| {
            corrupt(format_args!("{error} (blocks must be raw or compressed with zlib)"))
        })? {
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
