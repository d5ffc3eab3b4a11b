//! The compressed blocks of a PBF file.
//!
//! They are inflated within limits, since a small file could have any number of blocks of 32 MiB.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use flate2::bufread::ZlibDecoder;
use prost::Message;
use prost::bytes::Bytes;
use ruzstd::decoding::StreamingDecoder;

use super::LoadError;
use super::messages::{Blob, BlobHeader, Data};
use super::resources::Resources;
use crate::input::InputError;
use crate::road::memory::check_memory;

/// Enough blocks at a time that threads seldom wait for the slowest.
const BLOCKS_PER_THREAD: usize = 8;

/// How many times its own size a file or a block may inflate to, beyond [`ALLOWANCE`]. Real maps
/// reach about 3, but a generated lattice packs into almost nothing.
const MOST_GROWTH: u64 = 32;
const ALLOWANCE: u64 = 8 << 20;

/// How many times its inflated size a block takes while it is decoded.
const DECODING_GROWTH: usize = 24;
/// How many times its size a block of a real map inflates to at most.
const USUAL_GROWTH: usize = 4;

/// The most bytes that the format allows the header of a block, and its blob.
pub(super) const MOST_HEADER_BYTES: u32 = 64 << 10;
const MOST_BLOB_BYTES: u64 = 32 << 20;

pub(super) fn corrupt(cause: impl Display) -> InputError {
    InputError::new(format!("this PBF file is cut off or corrupt: {cause}"))
}

pub(super) struct Blobs {
    file: Mutex<File>,
    length: u64,
    /// The type of each block, and where its blob is.
    blocks: Vec<(String, Range<u64>)>,
}

impl Blobs {
    /// Walks over the blocks, which must fill the file exactly.
    pub fn new(file: File) -> Result<Self, InputError> {
        let length = file.metadata().map_err(InputError::new)?.len();
        let (mut reader, mut blocks, mut offset) = (BufReader::new(&file), Vec::new(), 0);
        reader.rewind().map_err(corrupt)?;
        while offset < length {
            let incomplete = || corrupt(format_args!("the block at byte {offset} is incomplete"));
            let mut prefix = [0; 4];
            reader.read_exact(&mut prefix).map_err(|_| incomplete())?;
            if u32::from_be_bytes(prefix) >= MOST_HEADER_BYTES {
                return Err(corrupt(format_args!("the header at byte {offset} is too large")));
            }
            let mut header = vec![0; u32::from_be_bytes(prefix) as usize];
            reader.read_exact(&mut header).map_err(|_| incomplete())?;
            let BlobHeader { kind, size } = BlobHeader::decode(&*header).map_err(corrupt)?;
            let start = offset + (prefix.len() + header.len()) as u64;
            if size == 0 || start.saturating_add(size) > length {
                return Err(incomplete());
            } else if size > MOST_BLOB_BYTES {
                return Err(too_large());
            }
            reader.seek_relative(size as i64).map_err(corrupt)?;
            offset = start + size;
            blocks.push((kind, start..offset));
        }
        Ok(Self { file: Mutex::new(file), length, blocks })
    }

    /// Decodes each block from its type and content, on all threads, and visits them from the last to
    /// the first.
    pub fn visit_backwards<T: Send>(
        &self,
        resources: &Resources,
        decode: impl Fn(&str, Bytes) -> Result<T, InputError> + Sync,
        mut visit: impl FnMut(T) -> Result<(), LoadError> + Send,
    ) -> Result<(), LoadError> {
        // While it is being read, an extract takes under half of its peak. Blocks get the other half.
        let limit_for = |size: usize| 2 * DECODING_GROWTH * size;
        let largest = self.blocks.iter().map(|(_, at)| (at.end - at.start) as usize).max();
        let at_once = match resources.threads() {
            1 => 1,
            threads => (resources.memory / limit_for(USUAL_GROWTH * largest.unwrap_or(1)))
                .clamp(1, BLOCKS_PER_THREAD * threads),
        };
        let inflated_bytes = AtomicU64::new(0);
        let admit = |packed: usize, size: u64| {
            let total = size + inflated_bytes.fetch_add(size, Ordering::Relaxed);
            let most = |packed: u64| ALLOWANCE + MOST_GROWTH * packed;
            if size > most(packed as u64) || total > most(self.length) {
                return Err(LoadError::Input(InputError::new(format!(
                    "its blocks inflate to more than the limit of {MOST_GROWTH} times their size"
                ))));
            }
            let decoding = at_once.min(resources.threads());
            Ok(check_memory(decoding * limit_for(size as usize), resources.memory)?)
        };
        let read = |(kind, bytes): &(String, Range<u64>)| {
            let content = inflate(self.bytes(bytes).map_err(corrupt)?.into(), admit)?;
            Ok(decode(kind, content)?)
        };
        let mut visit_all = |blocks: Vec<Result<T, LoadError>>| {
            blocks.into_iter().rev().try_for_each(|block| visit(block?))
        };
        // One batch is visited while the next is decoded.
        let mut ready = Vec::new();
        for batch in self.blocks.rchunks(at_once) {
            let (visited, decoded) =
                resources.join(|| visit_all(ready), || resources.map(batch, read));
            visited?;
            ready = decoded;
        }
        visit_all(ready)
    }

    fn bytes(&self, range: &Range<u64>) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; (range.end - range.start) as usize];
        let mut file = self.file.lock().expect("reading does not panic");
        file.seek(SeekFrom::Start(range.start))?;
        file.read_exact(&mut bytes).map(|()| bytes)
    }
}

/// The content of a blob, if `admit` agrees to its packed and inflated sizes.
fn inflate(
    blob: Bytes,
    admit: impl Fn(usize, u64) -> Result<(), LoadError>,
) -> Result<Bytes, LoadError> {
    let Blob { raw_size, data } = Blob::decode(blob).map_err(corrupt)?;
    let data = &data.ok_or_else(|| corrupt("a block has no data"))?;
    let (Data::Raw(packed)
    | Data::Zlib(packed)
    | Data::Lzma(packed)
    | Data::Lz4(packed)
    | Data::Zstd(packed)) = data;
    let size = match (data, raw_size) {
        (Data::Raw(_), _) => packed.len() as u64,
        (_, Some(size @ ..=MOST_BLOB_BYTES)) => size,
        (_, Some(_)) => return Err(too_large().into()),
        (_, None) => return Err(corrupt("a compressed block does not give its size").into()),
    };
    admit(packed.len(), size)?;
    let read = |decoder: &mut dyn Read| {
        let mut content = Vec::with_capacity(size as usize);
        decoder.take(size + 1).read_to_end(&mut content).map(|_| content).map_err(corrupt)
    };
    let content = match data {
        Data::Raw(_) => return Ok(packed.clone()),
        Data::Zlib(_) => read(&mut ZlibDecoder::new(&**packed))?,
        Data::Lz4(_) => lz4_flex::block::decompress(packed, size as usize).map_err(corrupt)?,
        Data::Zstd(_) => {
            let mut stream = StreamingDecoder::new_with_max_window_size(&**packed, MOST_BLOB_BYTES)
                .map_err(corrupt)?;
            let (content, frame) = (read(&mut stream)?, stream.into_frame_decoder());
            // ruzstd leaves this comparison to its caller.
            if frame
                .get_checksum_from_data()
                .is_some_and(|sum| Some(sum) != frame.get_calculated_checksum())
            {
                return Err(corrupt("a block fails its checksum").into());
            }
            content
        }
        Data::Lzma(_) => {
            let cause = "its blocks are compressed with LZMA; save it with zlib, lz4 or zstd";
            return Err(InputError::new(cause).into());
        }
    };
    match content.len() as u64 == size {
        true => Ok(content.into()),
        false => Err(corrupt("a block is not of the size that it gives").into()),
    }
}

fn too_large() -> InputError {
    corrupt(format_args!("a block is larger than the format's {} MiB", MOST_BLOB_BYTES >> 20))
}
