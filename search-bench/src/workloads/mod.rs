//! What is searched: seeded workloads, and real ones from a folder.

pub(crate) mod doors;
pub(crate) mod grid;
pub(crate) mod road;
pub(crate) mod streets;
mod terrain;
pub(crate) mod tiles;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use search_problems::input::{self, InputError, numbered_lines};

/// Which workloads to build.
#[derive(Clone, Debug)]
pub enum Workloads {
    /// Generated ones, small enough for a debug build.
    Small,
    /// Generated ones of full size, and the real ones in a folder.
    Full(Option<PathBuf>),
}

impl Workloads {
    /// Full size, with the folder that `SEARCH_BENCH_DATA` names.
    pub fn from_env() -> Result<Self> {
        let folder = env::var_os("SEARCH_BENCH_DATA").filter(|name| !name.is_empty());
        let folder = folder.map(PathBuf::from);
        if let Some(folder) = &folder {
            ensure!(
                ["grid", "road", "osm", "puzzles"].iter().any(|part| folder.join(part).is_dir()),
                "SEARCH_BENCH_DATA: {} holds no folder grid, road, osm or puzzles",
                folder.display()
            );
        }
        Ok(Self::Full(folder))
    }

    /// Picks the value that suits the scale.
    pub(crate) fn pick<T>(&self, small: T, full: T) -> T {
        match self {
            Self::Small => small,
            Self::Full(_) => full,
        }
    }

    /// The OpenStreetMap files in the data folder whose names end in `ending`, with their stems.
    pub(crate) fn extracts(&self, ending: &str) -> Result<Vec<(String, PathBuf)>> {
        Ok(self.files("osm")?.ending_in(ending).map(|(stem, path)| (stem.into(), path)).collect())
    }

    /// The files in one part of the data folder.
    fn files(&self, part: &str) -> Result<Files> {
        let folder = match self {
            Self::Full(Some(data)) if data.join(part).is_dir() => data.join(part),
            _ => return Ok(Files(Vec::new())),
        };
        let entries = fs::read_dir(&folder).with_context(|| folder.display().to_string())?;
        let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.sort();
        Ok(Files(paths))
    }
}

/// A workload that is not built until it is wanted.
pub(crate) struct Source<T> {
    pub name: String,
    build: Box<dyn Fn() -> Result<T>>,
}

impl<T> Source<T> {
    fn new(name: String, build: impl Fn() -> Result<T> + 'static) -> Self {
        Self { name, build: Box::new(build) }
    }

    pub fn build(&self) -> Result<T> {
        (self.build)()
    }
}

struct Files(Vec<PathBuf>);

impl Files {
    /// Each file whose name ends in `ending`, gzipped or not, with the rest of its name.
    fn ending_in(&self, ending: &str) -> impl Iterator<Item = (&str, PathBuf)> {
        self.0.iter().filter_map(move |path| {
            let name = path.file_name()?.to_str()?;
            Some((name.trim_end_matches(".gz").strip_suffix(ending)?, path.clone()))
        })
    }

    fn find(&self, stem: &str, ending: &str) -> Option<PathBuf> {
        self.ending_in(ending).find_map(|(found, path)| (found == stem).then_some(path))
    }
}

/// At most `count` of `items`, evenly spread, since scenarios are sorted by length.
fn sample<T: Clone>(items: &[T], count: usize) -> Vec<T> {
    let count = count.min(items.len());
    (0..count).map(|at| items[(2 * at + 1) * items.len() / (2 * count)].clone()).collect()
}

/// Reads a file with one item on each line that is not blank.
fn load_lines<T>(path: &Path, parse: impl Fn(&str) -> Result<T, InputError>) -> Result<Vec<T>> {
    Ok(input::load(path, |text| {
        let lines = numbered_lines(text).filter(|(_, line)| !line.trim().is_empty());
        lines.map(|(number, line)| parse(line.trim()).map_err(|e| e.on_line(number))).collect()
    })?)
}

/// The published cost of a query, if there is one. Within it, `None` says that there is no path.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stated(Option<Option<u32>>);

impl Stated {
    /// Reads a `.costs` file, if there is one: a whole number or `none` for each of `count` queries.
    fn load(path: Option<&Path>, count: usize) -> Result<Vec<Self>> {
        let Some(path) = path else { return Ok(vec![Self::default(); count]) };
        let costs = load_lines(path, |line| match (line, line.parse()) {
            ("none", _) => Ok(Self(Some(None))),
            (_, Ok(cost)) => Ok(Self(Some(Some(cost)))),
            _ => Err(InputError::new(format!("{line:?} is neither a whole number nor \"none\""))),
        })?;
        let found = costs.len();
        ensure!(found == count, "{}: {found} costs for {count} queries", path.display());
        Ok(costs)
    }

    pub fn matches(self, cost: Option<f64>) -> bool {
        self.0.is_none_or(|stated| stated.map(f64::from) == cost)
    }
}
