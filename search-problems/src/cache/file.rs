//! The file of an entry: its identity, its size in memory and the entry, then the checksum of those.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use search_core::{Budget, Limits};
use twox_hash::XxHash3_128;

use super::{Entry, hash};

/// The entry at `path`, if it is sound, has this `identity` and fits the limits.
pub(super) fn load<T: Entry>(path: &Path, identity: u128, limits: &Limits) -> Option<T> {
    let mut budget = Budget::new(limits);
    budget.check().ok()?;
    budget.hold(path.metadata().ok()?.len().try_into().ok()?).ok()?;
    let file = fs::read(path).ok()?;
    let (body, &checksum) = file.split_last_chunk()?;
    (XxHash3_128::oneshot(body) == u128::from_le_bytes(checksum)).then_some(())?;
    let ((found, bytes), entry) = postcard::take_from_bytes::<(u128, usize)>(body).ok()?;
    (found == identity).then_some(())?;
    budget.hold(bytes).ok()?;
    postcard::from_bytes(entry).ok()
}

/// Replaces the file at `path` in one step. Nothing is synced, since the checksum tells a torn file.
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
