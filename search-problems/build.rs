//! Names this build for the cache, by a hash of the sources and the target.
//!
//! The version number would not do: commits that share one differ in their layouts and their rules.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_CACHE").is_none() {
        return Ok(());
    }
    let mut hasher = DefaultHasher::new();
    (env!("CARGO_PKG_VERSION"), env::var_os("TARGET")).hash(&mut hasher);
    // A published engine lies elsewhere, but its version names it.
    for folder in ["src", "../search-core/src"].into_iter().filter(|it| Path::new(it).is_dir()) {
        println!("cargo::rerun-if-changed={folder}");
        hash_sources(Path::new(folder), &mut hasher)?;
    }
    println!("cargo::rustc-env=SOURCES_HASH={:x}", hasher.finish());
    Ok(())
}

fn hash_sources(folder: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            hash_sources(&path, hasher)?;
        } else if path.is_file() && path.extension().is_some_and(|ending| ending == "rs") {
            fs::read(path)?.hash(hasher);
        }
    }
    Ok(())
}
