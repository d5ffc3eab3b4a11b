//! The cache: its files, and what of ours it keeps.

mod files;
mod preparations;

use std::fs;
use std::path::{Path, PathBuf};

/// What lies in `folder`, in order.
fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()));
    paths.sort();
    paths
}
