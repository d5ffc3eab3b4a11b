//! From a path to the bytes of a map, and its format.
//!
//! A map may be as large as a country, so a gzipped one is held to a ratio and not to a length.

use std::fs::File;
use std::io::{self, BufRead, Read, Take};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use super::blobs::MOST_HEADER_BYTES;
use crate::input::{self, Bytes, is_stdin};

/// How many times its size gzip may inflate to, beyond [`ALLOWANCE`]. Real maps reach about 10.
const MOST_GROWTH: u64 = 100;
const ALLOWANCE: u64 = 16 << 20;

/// The most GiB of PBF to copy to a temporary file.
const MOST_COPIED: u64 = 16;

/// PBF begins with a big-endian length of under 64 KiB, so its first byte is zero.
const PBF_MARK: u8 = 0;

pub(super) enum Source {
    /// The file itself, or a temporary copy if it is gzipped or comes through a pipe.
    Pbf(File),
    Xml(Bytes),
}

pub(super) fn open(path: &Path) -> io::Result<Source> {
    let mut is_plain_file = !is_stdin(path) && path.is_file();
    let mut bytes = input::open(path, |raw| {
        is_plain_file = false;
        Inflated { decoder: MultiGzDecoder::new(raw.take(u64::MAX)), produced: 0 }
    })?;
    match bytes.fill_buf()? {
        [] => Err(io::Error::other("it is empty")),
        [PBF_MARK, ..] if is_plain_file => File::open(path).map(Source::Pbf),
        [PBF_MARK, ..] => copy(bytes).map(Source::Pbf),
        text if is_json(text) => Err(io::Error::other(
            "this is JSON, not OpenStreetMap XML or PBF; in an Overpass query, write [out:xml] in \
             place of [out:json]",
        )),
        _ => Ok(Source::Xml(bytes)),
    }
}

fn is_json(text: &[u8]) -> bool {
    // Looks past white space, a byte-order mark and the zeros of UTF-16.
    text.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{')
}

/// PBF is read backwards, which a stream does not allow.
fn copy(mut pbf: impl Read) -> io::Result<File> {
    const FIRST_TYPE: &[u8] = b"OSMHeader";
    let mut head = Vec::new();
    pbf.by_ref().take(MOST_HEADER_BYTES.into()).read_to_end(&mut head)?;
    if !head.windows(FIRST_TYPE.len()).any(|bytes| bytes == FIRST_TYPE) {
        return Err(io::Error::other(super::NOT_A_MAP));
    }
    let (mut copy, most) = (tempfile::tempfile()?, MOST_COPIED << 30);
    if io::copy(&mut head.chain(pbf).take(most + 1), &mut copy)? > most {
        let cause = format!("PBF that is piped or gzipped has a limit of {MOST_COPIED} GiB");
        return Err(io::Error::other(cause));
    }
    Ok(copy)
}

/// A gzip decoder that fails once its output has outgrown its input too far.
struct Inflated<R> {
    /// `Take` serves as a counter: its limit falls from `u64::MAX` by each byte that is read.
    decoder: MultiGzDecoder<Take<R>>,
    produced: u64,
}

impl<R: BufRead> Read for Inflated<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer)?;
        self.produced += count as u64;
        if self.produced > ALLOWANCE + MOST_GROWTH * (u64::MAX - self.decoder.get_ref().limit()) {
            let cause =
                format!("it inflates to more than the limit of {MOST_GROWTH} times its size");
            return Err(io::Error::other(cause));
        }
        Ok(count)
    }
}
