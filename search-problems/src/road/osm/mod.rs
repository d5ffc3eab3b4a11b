//! Reading a [`Network`] from an OpenStreetMap file.
//!
//! A file lists its nodes before the ways that use them, and few of them lie on roads. So each
//! reader first gathers the roads in an `Extract`, and only then offers it the nodes.

mod blobs;
mod cut;
mod extract;
mod pbf;
mod profile;
mod spool;
mod tags;
mod turns;
mod units;
mod xml;

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;

use quick_xml::encoding::DecodingReader;

use super::Network;
use crate::input::{self, InputError};

/// The first byte of a PBF file, which is the highest of a small length.
const PBF_MARK: u8 = 0;

impl Network {
    /// Reads the roads that a car may use from OpenStreetMap PBF or XML.
    ///
    /// The file may be gzipped, and `-` is standard input. PBF is decoded on rayon's threads.
    ///
    /// # Errors
    ///
    /// If the file is cut off or corrupt, or has no such road. The error names the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, InputError> {
        read(path.as_ref()).map_err(|error| error.in_file(path.as_ref()))
    }
}

fn read(path: &Path) -> Result<Network, InputError> {
    let mut source = input::open(path).map_err(InputError::new)?;
    let (extract, nodes) = match source.fill_buf().map_err(InputError::new)? {
        [] => return Err(InputError::new("it is empty")),
        [PBF_MARK, ..] => pbf::read(seekable(path, source).map_err(InputError::new)?)?,
        // A byte-order mark of UTF-16.
        [0xfe | 0xff, ..] => xml::read(DecodingReader::new(source))?,
        _ => xml::read(source)?,
    };
    let network = cut::into_network(extract, &nodes);
    if network.segments.is_empty() {
        return Err(InputError::new("it has no road that a car may use, or lacks their nodes"));
    }
    Ok(network)
}

/// The PBF file itself, or a temporary copy if it is gzipped or comes through a pipe.
fn seekable(path: &Path, mut source: impl Read) -> io::Result<File> {
    if !input::is_stdin(path) && path.is_file() {
        let (mut file, mut first) = (File::open(path)?, [0]);
        file.read_exact(&mut first)?;
        if first == [PBF_MARK] {
            return Ok(file);
        }
    }
    let mut copy = tempfile::tempfile()?;
    io::copy(&mut source, &mut copy)?;
    Ok(copy)
}
