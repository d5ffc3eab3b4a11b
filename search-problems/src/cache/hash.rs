//! Keys and checksums, by the 128 bits of XXH3.

use std::io::{self, BufReader, BufWriter, Read, Write};

use serde::Serialize;
use twox_hash::XxHash3_128;

use super::BUFFER;

/// Passes bytes on, and hashes them.
struct Hashing<'a> {
    out: &'a mut dyn Write,
    hasher: XxHash3_128,
    /// Postcard drops the cause of a failed write, so it is kept here.
    failure: Option<io::Error>,
}

impl<'a> Hashing<'a> {
    fn new(out: &'a mut dyn Write) -> Self {
        Self { out, hasher: XxHash3_128::new(), failure: None }
    }
}

impl Write for Hashing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write_all(bytes).map_err(|error| self.failure.insert(error).kind())?;
        self.hasher.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Writes `value` to `out`, and gives the hash of what was written.
pub(super) fn write(value: &impl Serialize, out: &mut dyn Write) -> io::Result<u128> {
    let mut hashing = Hashing::new(out);
    let result = postcard::to_io(value, BufWriter::with_capacity(BUFFER, &mut hashing)).map(drop);
    hashing.failure.map_or(result.map_err(io::Error::other), Err)?;
    Ok(hashing.hasher.finish_128())
}

/// There is none if serde refuses the value.
pub(super) fn of(value: &impl Serialize) -> Option<u128> {
    write(value, &mut io::sink()).ok()
}

pub(super) fn of_stream(source: impl Read) -> io::Result<u128> {
    let mut sink = io::sink();
    let mut hashing = Hashing::new(&mut sink);
    io::copy(&mut BufReader::with_capacity(BUFFER, source), &mut hashing)?;
    Ok(hashing.hasher.finish_128())
}
