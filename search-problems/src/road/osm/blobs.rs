//! The compressed blocks of a PBF file.
//!
//! osmpbf would inflate any number of them to 32 MiB each, whatever the size of the file. So they
//! are inflated here, within a limit, and it gets them raw.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use flate2::bufread::ZlibDecoder;
use osmpbf::{Blob, BlobReader, ByteOffset, MAX_BLOB_MESSAGE_SIZE};
use protobuf::rt::WireType;
use protobuf::well_known_types::empty::Empty;
use protobuf::{CodedOutputStream, Message, UnknownValueRef};
use rayon::prelude::*;

use crate::input::InputError;

/// Enough blocks at a time that threads seldom wait for the slowest.
const BLOCKS_PER_THREAD: usize = 8;

/// How many times its own size a file or a block may inflate to, beyond [`ALLOWANCE`]. Real maps
/// reach about 3, but a generated lattice packs into almost nothing.
const MOST_GROWTH: u64 = 32;
const ALLOWANCE: u64 = 8 << 20;

/// The numbers of the fields of a `BlobHeader`, and of a `Blob`.
const TYPE: u32 = 1;
const SIZE: u32 = 3;
const RAW: u32 = 1;
const ZLIB: u32 = 3;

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
        let mut reader = BlobReader::new(BufReader::new(&file));
        let (mut blocks, mut offset) = (Vec::new(), 0);
        reader.seek(ByteOffset(0)).map_err(corrupt)?;
        while offset < length {
            let header = reader.next_header_skip_blob().transpose().map_err(corrupt)?;
            let end = reader.seek_raw(SeekFrom::Current(0)).map_err(corrupt)?;
            let Some((header, _)) =
                header.filter(|(header, _)| header.get_blob_size() > 0 && end <= length)
            else {
                return Err(corrupt(format_args!("the block at byte {offset} is incomplete")));
            };
            let size = header.get_blob_size() as u64;
            if size > MAX_BLOB_MESSAGE_SIZE {
                return Err(too_large());
            }
            blocks.push((header.blob_type().as_str().to_owned(), end - size..end));
            offset = end;
        }
        Ok(Self { file: Mutex::new(file), length, blocks })
    }

    /// Decodes the blocks on all threads, and visits them from the last to the first.
    pub fn backwards<T: Send>(
        &self,
        decode: impl Fn(&Blob) -> Result<T, InputError> + Sync,
        mut visit: impl FnMut(T) -> Result<(), InputError> + Send,
    ) -> Result<(), InputError> {
        let room = AtomicU64::new(ALLOWANCE + MOST_GROWTH * self.length);
        let read = |(kind, bytes): &(String, Range<u64>)| {
            let blob = raw_blob(kind, &inflate(&self.bytes(bytes).map_err(corrupt)?, &room)?)?;
            // osmpbf panics on a member of an unknown type.
            panic::catch_unwind(AssertUnwindSafe(|| decode(&blob)))
                .unwrap_or_else(|_| Err(corrupt("a block has a value out of range")))
        };
        let mut visit_all = |blocks: Vec<Result<T, InputError>>| {
            blocks.into_iter().rev().try_for_each(|block| visit(block?))
        };
        // One batch is visited while the next is decoded.
        let mut ready = Vec::new();
        for batch in self.blocks.rchunks(BLOCKS_PER_THREAD * rayon::current_num_threads()) {
            let decode = || batch.par_iter().with_max_len(1).map(read).collect();
            let (visited, decoded) = rayon::join(|| visit_all(ready), decode);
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

/// The content of a blob, which takes its size out of `room`.
fn inflate(blob: &[u8], room: &AtomicU64) -> Result<Vec<u8>, InputError> {
    // To a message with no fields of its own, all are unknown ones.
    let blob = Empty::parse_from_bytes(blob).map_err(corrupt)?;
    let packed = match [RAW, ZLIB].map(|field| blob.unknown_fields().get(field)) {
        [Some(UnknownValueRef::LengthDelimited(raw)), _] => return Ok(raw.into()),
        [_, Some(UnknownValueRef::LengthDelimited(packed))] => packed,
        _ => return Err(corrupt("blocks must be raw or compressed with zlib")),
    };
    let most = MAX_BLOB_MESSAGE_SIZE.min(ALLOWANCE + MOST_GROWTH * packed.len() as u64);
    let mut content = Vec::with_capacity(4 * packed.len());
    let size =
        ZlibDecoder::new(packed).take(most + 1).read_to_end(&mut content).map_err(corrupt)? as u64;
    if size > MAX_BLOB_MESSAGE_SIZE {
        return Err(too_large());
    }
    match room.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |room| room.checked_sub(size)) {
        Ok(_) if size <= most => Ok(content),
        _ => Err(InputError::new(format!(
            "its blocks inflate to more than the limit of {MOST_GROWTH} times their size"
        ))),
    }
}

/// Frames `content` as a block that is not compressed, which is the only way to hand it to osmpbf.
fn raw_blob(kind: &str, content: &[u8]) -> Result<Blob, InputError> {
    let start = encode(|out| {
        out.write_tag(RAW, WireType::LengthDelimited)?;
        out.write_raw_varint64(content.len() as u64)
    });
    let header = encode(|out| {
        out.write_string(TYPE, kind)?;
        out.write_uint64(SIZE, (start.len() + content.len()) as u64)
    });
    let frame = [&(header.len() as u32).to_be_bytes()[..], &header, &start].concat();
    BlobReader::new(frame.chain(content)).next().expect("there is a block").map_err(corrupt)
}

fn encode(write: impl FnOnce(&mut CodedOutputStream) -> protobuf::Result<()>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut out = CodedOutputStream::vec(&mut bytes);
    write(&mut out).and_then(|()| out.flush()).expect("a vector takes any bytes");
    drop(out);
    bytes
}

fn too_large() -> InputError {
    corrupt(format_args!("a block is larger than the format's {} MiB", MAX_BLOB_MESSAGE_SIZE >> 20))
}
