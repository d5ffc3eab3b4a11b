//! A temporary file for the nodes of an XML map, until it is known which of them lie on roads.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use tempfile::SpooledTempFile;

use super::extract::{Id, OsmNode};
use super::profile::Access;
use crate::input::InputError;
use crate::road::network::Place;

/// They take 17 GB.
const MOST_NODES: u64 = 1_000_000_000;
/// Up to this size, the file is kept in memory.
const MOST_IN_MEMORY: usize = 16 << 20;

pub(super) struct NodeCache {
    file: BufWriter<SpooledTempFile>,
    count: u64,
}

impl NodeCache {
    /// It takes a small share of `memory` at most.
    pub fn new(memory: usize) -> Self {
        let file = SpooledTempFile::new(MOST_IN_MEMORY.min(memory / 32));
        Self { file: BufWriter::new(file), count: 0 }
    }

    pub fn push(&mut self, node: OsmNode) -> Result<(), InputError> {
        let OsmNode { id, place, access, signals } = node;
        if self.count == MOST_NODES {
            return Err(InputError::new("XML has a limit of a billion nodes; convert it to PBF"));
        }
        self.count += 1;
        let [north, east] = [place.latitude, place.longitude].map(i32::to_ne_bytes);
        let flags = access as u8 | u8::from(signals[0]) << 2 | u8::from(signals[1]) << 3;
        let fields: [&[u8]; 4] = [&id.to_ne_bytes(), &north, &east, &[flags]];
        fields.into_iter().try_for_each(|bytes| self.file.write_all(bytes)).map_err(failure)
    }

    pub fn for_each(self, mut visit: impl FnMut(OsmNode)) -> Result<(), InputError> {
        fn next<const N: usize>(file: &mut impl Read) -> Result<[u8; N], InputError> {
            let mut bytes = [0; N];
            file.read_exact(&mut bytes).map(|()| bytes).map_err(failure)
        }
        let file = &mut BufReader::new(self.file.into_inner().map_err(|it| failure(it.into()))?);
        file.rewind().map_err(failure)?;
        for _ in 0..self.count {
            let id = Id::from_ne_bytes(next(file)?);
            let [latitude, longitude] = [next(file)?, next(file)?].map(i32::from_ne_bytes);
            let [flags] = next(file)?.map(usize::from);
            let access = [Access::Closed, Access::Private, Access::Local, Access::Open][flags & 3];
            let signals = [4, 8].map(|bit| flags & bit != 0);
            visit(OsmNode { id, place: Place { latitude, longitude }, access, signals });
        }
        Ok(())
    }
}

impl Default for NodeCache {
    fn default() -> Self {
        Self::new(usize::MAX)
    }
}

fn failure(error: io::Error) -> InputError {
    InputError::new(format!("its nodes cannot be kept in a temporary file: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_nodes_of_an_endless_file_do_not_fill_the_disk() {
        let place = Place { latitude: 0, longitude: 0 };
        let node = OsmNode { id: 1, place, access: Access::Open, signals: [false; 2] };
        let mut cache = NodeCache { count: MOST_NODES - 1, ..NodeCache::default() };
        assert!(cache.push(node).is_ok() && cache.push(node).is_err());
    }
}
