//! A folder that keeps imports, preparations and tables from one run of a program to the next.
//!
//! Whatever of ours is slow to make has a constructor `cached`, which takes its key from the content of
//! its map. For a type of your own, implement [`Entry`]:
//!
//! ```
//! use search_core::Limits;
//! use search_problems::cache::{Cache, Entry};
//!
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Squares(#[serde(with = "search_problems::cache::bulk")] Vec<u32>);
//!
//! impl Entry for Squares {
//!     const VERSION: u32 = 1;
//!
//!     fn bytes(&self) -> usize {
//!         4 * self.0.len()
//!     }
//! }
//!
//! # let folder = tempfile::tempdir()?;
//! let (cache, limits, count) = (Cache::new(folder.path()), Limits::default(), 1000);
//! let make = || Ok::<_, &str>(Squares((0..count).map(|n| n * n).collect()));
//! cache.get_or_make(count, &limits, make)?;
//! let kept: Squares = cache.get_or_make(count, &limits, || Err("it is not made again"))?;
//! assert_eq!(kept.0[12], 144);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bulk;
mod file;
mod hash;

use std::any::type_name;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use search_core::Limits;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::input::is_stdin;

/// The bytes that are read or written at a time.
const BUFFER: usize = 1 << 16;

/// What serde can write and read, such as every ready type of cost.
pub trait Storable: Serialize + DeserializeOwned {}

impl<T: Serialize + DeserializeOwned> Storable for T {}

/// What a [`Cache`] keeps. It is written by postcard, which names no fields, so serde's `flatten`,
/// `untagged` and `skip_serializing_if` cannot be used. Nor can a `Deserialize` that asks to borrow
/// text or bytes, by `deserialize_str` or `deserialize_bytes`.
pub trait Entry: Storable {
    /// Raise it whenever the type's fields change, or the way in which it is made. Any change to this
    /// library outdates all entries by itself.
    const VERSION: u32;

    /// About how much memory it holds.
    fn bytes(&self) -> usize;
}

/// A folder of [entries](Entry), a file for each. Threads and processes may share it, and it may be
/// deleted at any time. The default has no folder, and keeps nothing.
///
/// An entry is made again if its file is cut, corrupt or from another build, or if it exceeds the memory
/// limit. The checksum guards against accidents: whoever may write to the folder can forge an entry.
#[derive(Clone, Default)]
pub struct Cache {
    folder: Option<PathBuf>,
    on_failure: Option<Arc<Listener>>,
}

type Listener = dyn Fn(&Path, io::Error) + Send + Sync;

impl Cache {
    /// A cache in `folder`, which is created when there is first something to keep.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), on_failure: None }
    }

    /// Tells `listener` of each file that cannot be written. Such a failure has no other effect.
    #[must_use]
    pub fn on_failure(self, listener: impl Fn(&Path, io::Error) + Send + Sync + 'static) -> Self {
        Self { on_failure: Some(Arc::new(listener)), ..self }
    }

    /// The entry of this type for `key`, or else what `make` gives, which is kept unless it is an error.
    /// The key must hold all that `make` depends on.
    pub fn get_or_make<T: Entry, E>(
        &self,
        key: impl Serialize,
        limits: &Limits,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.fetch(key, || Some(0), limits, make)
    }

    /// As [`get_or_make`](Self::get_or_make) for what `read` makes of the file at `path`, with the
    /// file's content and `options` as the key. A pipe, such as `-`, is read each time.
    pub fn import<T: Entry, E>(
        &self,
        path: &Path,
        options: impl Serialize,
        limits: &Limits,
        read: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        /// The entry is named after so many bytes, so that a huge file which `read` refuses is never
        /// hashed in full.
        const HEAD: u64 = 1 << 20;
        let stamp = || {
            let file = path.metadata().ok().filter(|file| file.is_file() && !is_stdin(path))?;
            Some((file.len(), file.modified().ok()?))
        };
        let hash = |bytes| hash::of_stream(File::open(path).ok()?.take(bytes)).ok();
        let Some(first @ (length, _)) = self.folder.as_ref().and_then(|_| stamp()) else {
            return read();
        };
        // If the file changes meanwhile, nobody knows which content was read.
        let content = || hash(u64::MAX).filter(|_| stamp() == Some(first));
        self.fetch((options, length, hash(HEAD)), content, limits, read)
    }

    /// Whether there is a file for this entry, sound or not.
    pub(crate) fn has<T: Entry>(&self, key: impl Serialize) -> bool {
        self.locate::<T>(key).is_some_and(|(path, _)| path.is_file())
    }

    /// `key` names the file, and `content` hashes whatever else the entry depends on.
    #[inline(never)]
    fn fetch<T: Entry, E>(
        &self,
        key: impl Serialize,
        content: impl Fn() -> Option<u128>,
        limits: &Limits,
        make: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let Some((path, name)) = self.locate::<T>(key) else { return make() };
        // The build is no part of the name, so that a new entry replaces the stale one.
        let identity = || hash::of(&(env!("SOURCES_HASH"), T::VERSION, name, content()?));
        if path.is_file()
            && let Some(entry) = identity().and_then(|it| file::load(&path, it, limits))
        {
            return Ok(entry);
        }
        let entry = make()?;
        if let Some(Err(error)) = identity().map(|it| file::store(&path, it, &entry))
            && let Some(listener) = &self.on_failure
        {
            listener(&path, error);
        }
        Ok(entry)
    }

    /// An entry's file, and the hash after which it is named.
    fn locate<T>(&self, key: impl Serialize) -> Option<(PathBuf, u128)> {
        let folder = self.folder.as_ref()?;
        let name = hash::of(&(type_name::<T>(), key))?;
        Some((folder.join(format!("{name:032x}.search-cache")), name))
    }
}

impl std::fmt::Debug for Cache {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Cache").field("folder", &self.folder).finish_non_exhaustive()
    }
}
