//! How families declare comparisons, and how a caller walks through them.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::answer::Reply;
use crate::comparison::Pass;
use crate::{Comparison, families};

/// A group of comparisons, and how many times faster than the fastest peer ours should be.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// The heading of the group's table.
    pub title: &'static str,
    /// The ratio that is required and the one that is hoped for, if there are any.
    pub ratios: Option<(f64, f64)>,
    /// The largest share of the peer's memory that ours may take, where memory is the point.
    pub memory: Option<f64>,
}

impl Target {
    pub(crate) const fn new(title: &'static str, must: f64, aim: f64) -> Self {
        Self { title, ratios: Some((must, aim)), memory: None }
    }
}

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
        let folder = std::env::var_os("SEARCH_BENCH_DATA").filter(|name| !name.is_empty());
        let folder = folder.map(PathBuf::from);
        if let Some(folder) = &folder {
            ensure!(folder.is_dir(), "SEARCH_BENCH_DATA: {} is not a folder", folder.display());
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
}

/// Builds each comparison whose name is `wanted`, one at a time, and hands it to `visit`.
pub fn each_comparison(
    workloads: &Workloads,
    wanted: impl Fn(&str) -> bool,
    mut visit: impl FnMut(Comparison<'_>) -> Result<()>,
) -> Result<()> {
    let mut suite = Suite { workloads, wanted: &wanted, visit: &mut visit };
    families::ALL.iter().try_for_each(|family| family(&mut suite))
}

type Visit<'a> = dyn FnMut(Comparison<'_>) -> Result<()> + 'a;

/// What a family declares its comparisons to.
pub(crate) struct Suite<'a> {
    pub workloads: &'a Workloads,
    wanted: &'a dyn Fn(&str) -> bool,
    visit: &'a mut Visit<'a>,
}

impl Suite<'_> {
    /// Begins a comparison, unless it is filtered out.
    pub fn wants(&mut self, target: Target, name: String) -> Option<Wanted<'_>> {
        (self.wanted)(&name).then_some(Wanted { target, name, visit: self.visit })
    }
}

/// A comparison whose workload is worth building.
pub(crate) struct Wanted<'a> {
    target: Target,
    name: String,
    visit: &'a mut Visit<'a>,
}

impl<'v> Wanted<'v> {
    /// Sets the queries that every side answers.
    pub fn queries<'a, Q>(self, queries: &'a [Q]) -> Sides<'v, 'a, Q> {
        let comparison = Comparison {
            target: self.target,
            name: self.name,
            sides: Vec::new(),
            queries: queries.len(),
            passes: Vec::new(),
            answers: Vec::new(),
            published: None,
        };
        Sides { comparison, queries, visit: self.visit }
    }
}

/// A comparison that is gathering its sides.
#[must_use]
pub(crate) struct Sides<'v, 'a, Q> {
    comparison: Comparison<'a>,
    queries: &'a [Q],
    visit: &'v mut Visit<'v>,
}

impl<'a, Q> Sides<'_, 'a, Q> {
    /// Adds a side that answers one query after another.
    pub fn side<R: Reply>(self, name: &'static str, mut solve: impl FnMut(&Q) -> R + 'a) -> Self {
        let queries = self.queries;
        self.add(
            name,
            Box::new(move |answers| {
                for query in queries {
                    answers.push(solve(std::hint::black_box(query)).answer()?);
                }
                Ok(())
            }),
        )
    }

    /// Hands the comparison over to be run.
    pub fn compare(self) -> Result<()> {
        ensure!(!self.queries.is_empty(), "{} has no queries", self.comparison.name);
        (self.visit)(self.comparison)
    }

    fn add(mut self, name: &'static str, pass: Pass<'a>) -> Self {
        self.comparison.sides.push(name);
        self.comparison.passes.push(pass);
        self.comparison.answers.push(Vec::with_capacity(self.queries.len()));
        self
    }
}
