//! Reading a [`Network`] from an OpenStreetMap file.
//!
//! A file lists its nodes before the ways that use them, and few of them lie on roads. So each
//! reader, `pbf` or `xml`, first gathers the roads in an `Extract`, and only then looks for their
//! nodes. `split` makes the network of the two.

mod blobs;
mod extract;
mod history;
mod messages;
mod node_cache;
pub(super) mod node_ids;
mod nodes;
mod pbf;
mod profile;
mod resources;
mod restrictions;
mod source;
mod split;
mod tags;
mod units;
mod xml;

use std::io::BufRead;
use std::path::Path;

use quick_xml::encoding::DecodingReader;

use self::resources::Resources;
use self::source::Source;
use super::memory::{OutOfMemory, UNLIMITED};
use super::network::Network;
use crate::input::InputError;

const NOT_A_MAP: &str = "this is neither OpenStreetMap XML nor PBF, plain or gzipped";

/// Why [`Network::load_within`] failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    /// The file is at fault.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The map does not fit.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
}

impl Network {
    /// Reads the roads that a car may use from OpenStreetMap PBF or XML.
    ///
    /// The file may be gzipped, and `-` is standard input. PBF is decoded on every core, or inside a
    /// rayon pool on as many threads as that has.
    ///
    /// # Errors
    ///
    /// If the file is cut off, corrupt or past a limit, or has no such road. The error names the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, InputError> {
        Self::load_within(&path, UNLIMITED).map_err(|error| match error {
            LoadError::Input(error) => error,
            LoadError::Memory(error) => InputError::new(error).in_file(path.as_ref()),
        })
    }

    /// As [`load`](Self::load), in at most `bytes` of memory.
    pub fn load_within(path: impl AsRef<Path>, bytes: usize) -> Result<Self, LoadError> {
        read(path.as_ref(), &Resources::new(bytes)).map_err(|error| match error {
            LoadError::Input(error) => error.in_file(path.as_ref()).into(),
            memory => memory,
        })
    }

    /// As [`load_within`](Self::load_within), unless `cache` has the roads of a file with this content.
    #[cfg(feature = "cache")]
    pub fn cached(
        path: impl AsRef<Path>,
        cache: &crate::cache::Cache,
        bytes: usize,
    ) -> Result<Self, LoadError> {
        let limits = search_core::Limits::default().memory(bytes);
        cache.import(path.as_ref(), (), &limits, || Self::load_within(&path, bytes))
    }
}

#[cfg(feature = "cache")]
impl crate::cache::Entry for Network {
    const VERSION: u32 = 1;

    fn bytes(&self) -> usize {
        self.bytes()
    }
}

fn read(path: &Path, resources: &Resources) -> Result<Network, LoadError> {
    let (extract, nodes) = match source::open(path).map_err(InputError::new)? {
        Source::Pbf(file) => pbf::read(file, resources)?,
        Source::Xml(mut text) => match text.fill_buf().map_err(InputError::new)? {
            // A byte-order mark of UTF-16.
            [0xfe | 0xff, ..] => xml::read(DecodingReader::new(text), resources)?,
            _ => xml::read(text, resources)?,
        },
    };
    Ok(split::into_network(extract, &nodes, resources)?)
}
