//! Reading a [`Network`] from an OpenStreetMap file.
//!
//! A file lists its nodes before the ways that use them, and few of them lie on roads. So each
//! reader first gathers the roads in an `Extract`, and only then offers it the nodes.

mod blobs;
mod cut;
mod extract;
mod pbf;
mod profile;
mod source;
mod spool;
mod tags;
mod turns;
mod units;
mod xml;

use std::io::BufRead;
use std::path::Path;

use quick_xml::encoding::DecodingReader;

use self::source::Source;
use super::Network;
use crate::input::InputError;

const NOT_A_MAP: &str = "this is neither OpenStreetMap XML nor PBF, plain or gzipped";

impl Network {
    /// Reads the roads that a car may use from OpenStreetMap PBF or XML.
    ///
    /// The file may be gzipped, and `-` is standard input. PBF is decoded on rayon's threads.
    ///
    /// # Errors
    ///
    /// If the file is cut off, corrupt or past a limit, or has no such road. The error names the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, InputError> {
        read(path.as_ref()).map_err(|error| error.in_file(path.as_ref()))
    }
}

fn read(path: &Path) -> Result<Network, InputError> {
    let (extract, nodes) = match source::open(path).map_err(InputError::new)? {
        Source::Pbf(file) => pbf::read(file)?,
        Source::Xml(mut text) => match text.fill_buf().map_err(InputError::new)? {
            // A byte-order mark of UTF-16.
            [0xfe | 0xff, ..] => xml::read(DecodingReader::new(text))?,
            _ => xml::read(text)?,
        },
    };
    let network = cut::into_network(extract, &nodes);
    if network.segments.is_empty() {
        return Err(InputError::new("it has no road that a car may use, or lacks their nodes"));
    }
    Ok(network)
}
