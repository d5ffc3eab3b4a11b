//! A customizable graph in a [`Cache`].

use search_core::{Cost, Limits};
use serde::{Deserialize, Serialize};

use super::chordal::Chordal;
use super::metric::Metric;
use super::{Cch, CustomizableGraph, Oracle, Pool};
use crate::cache::{Cache, Entry, Storable};
use crate::graph::landmarks::LandmarkDistances;
use crate::graph::{Graph, Landmarks, PrepareError, Progress};

/// A [`Cch`] without what ties it to a graph of this process.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredCch<C> {
    chordal: Chordal,
    metric: Metric<C>,
    pub bytes: usize,
}

impl<C: Cost> From<Cch<C>> for StoredCch<C> {
    fn from(hierarchy: Cch<C>) -> Self {
        Self { bytes: hierarchy.bytes(), chordal: hierarchy.chordal, metric: hierarchy.metric }
    }
}

impl<C: Cost> StoredCch<C> {
    /// `graph` must have the arcs and costs that it was made for.
    pub fn bind(self, graph: &Graph<C>) -> Cch<C> {
        let (Self { chordal, metric, .. }, &Graph { fingerprint, topology, .. }) = (self, graph);
        Cch { chordal, metric, fingerprint, topology, queries: Pool::default() }
    }
}

/// The same for an [`Oracle`].
#[derive(Serialize, Deserialize)]
enum Stored<C> {
    Hierarchy(Box<StoredCch<C>>),
    Landmarks(LandmarkDistances),
}

impl<C: Storable> Entry for Stored<C> {
    const VERSION: u32 = 0;

    fn bytes(&self) -> usize {
        match self {
            Self::Hierarchy(hierarchy) => hierarchy.bytes,
            Self::Landmarks(distances) => distances.bytes(),
        }
    }
}

impl<C: Cost + Storable> CustomizableGraph<C> {
    /// As [`prepare`](Self::prepare), unless `cache` has the preparation of a graph with the same arcs
    /// and costs. So call it before the changes, and [`update`](Self::update) after them.
    pub fn cached(
        graph: &Graph<C>,
        cache: &Cache,
        limits: &Limits,
        progress: impl FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        let make = || {
            Ok::<_, PrepareError>(match Self::prepare(graph, limits, progress)?.oracle {
                Oracle::Hierarchy(it) => Stored::Hierarchy(Box::new((*it).into())),
                Oracle::Landmarks(it, _) => Stored::Landmarks(it.distances),
            })
        };
        let Graph { fingerprint, topology, .. } = *graph;
        let oracle = match cache.get_or_make(graph.key(), limits, make)? {
            Stored::Hierarchy(hierarchy) => Oracle::Hierarchy(Box::new(hierarchy.bind(graph))),
            Stored::Landmarks(distances) => {
                Oracle::Landmarks(Landmarks { distances, fingerprint }, topology)
            }
        };
        Ok(Self { oracle, searchers: Pool::default() })
    }
}
