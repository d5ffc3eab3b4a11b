//! The file of an entry: its identity, its size in memory and the entry, then the checksum of those.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use postcard::de_flavors::Flavor;
use search_core::{Budget, Limits};
use serde::Deserialize;

use super::{BUFFER, Entry, hash};

/// The entry at `path`, if it is sound, has this `identity` and fits the limits.
///
/// The file is read twice, to check it and then to decode it. Holding it would double the memory, and
/// the page faults that take most of the time.
#[inline(never)]
pub(super) fn load<T: Entry>(path: &Path, identity: u128, limits: &Limits) -> Option<T> {
    let (mut budget, mut file) = (Budget::new(limits), File::open(path).ok()?);
    let mut checksum = [0; size_of::<u128>()];
    let length = file.metadata().ok()?.len().checked_sub(checksum.len() as u64)?;
    let hash = hash::of_stream((&file).take(length)).ok()?;
    file.read_exact(&mut checksum).and_then(|()| file.rewind()).ok()?;
    (hash == u128::from_le_bytes(checksum)).then_some(())?;

    let body = &mut postcard::Deserializer::from_flavor(Reader { file, buffer: Vec::new(), at: 0 });
    let (found, bytes) = <(u128, usize)>::deserialize(&mut *body).ok()?;
    (found == identity).then_some(())?;
    budget.check().and_then(|()| budget.hold(bytes)).ok()?;
    T::deserialize(body).ok()
}

/// Replaces the file at `path` in one step. Nothing is synced, since the checksum tells a torn file.
#[inline(never)]
pub(super) fn store<T: Entry>(path: &Path, identity: u128, entry: &T) -> io::Result<()> {
    let folder = path.parent().expect("an entry lies in a folder");
    fs::create_dir_all(folder)?;
    // It has the permissions of any new file, so that other users may share the folder.
    let mut draft = tempfile::Builder::new()
        .suffix(".search-cache")
        .make_in(folder, |path| File::create_new(path))?;
    let checksum = hash::write(&(identity, entry.bytes(), entry), draft.as_file_mut())?;
    draft.as_file_mut().write_all(&checksum.to_le_bytes())?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Feeds postcard from a file. Its own reader needs a buffer that holds the longest string.
struct Reader {
    file: File,
    buffer: Vec<u8>,
    /// The bytes of the buffer that are taken.
    at: usize,
}

impl Reader {
    #[inline(always)]
    fn take(&mut self, count: usize) -> postcard::Result<&[u8]> {
        if self.buffer.len() - self.at < count {
            self.refill(count)?;
        }
        self.at += count;
        Ok(&self.buffer[self.at - count..self.at])
    }

    #[cold]
    fn refill(&mut self, count: usize) -> postcard::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.at));
        let wanted = count.max(BUFFER) - self.buffer.len();
        match (&self.file).take(wanted as u64).read_to_end(&mut self.buffer) {
            Ok(_) if self.buffer.len() >= count => Ok(()),
            _ => Err(postcard::Error::DeserializeUnexpectedEnd),
        }
    }
}

impl<'de> Flavor<'de> for Reader {
    type Remainder = ();
    type Source = ();

    #[inline(always)]
    fn pop(&mut self) -> postcard::Result<u8> {
        Ok(self.take(1)?[0])
    }

    /// Nothing can borrow from the buffer.
    fn try_take_n(&mut self, _: usize) -> postcard::Result<&'de [u8]> {
        Err(postcard::Error::WontImplement)
    }

    #[inline(always)]
    fn try_take_n_temp<'a>(&'a mut self, count: usize) -> postcard::Result<&'a [u8]>
    where
        'de: 'a,
    {
        self.take(count)
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
