//! A customizable graph in a [`Cache`].

use search_core::{Cost, Limits};
use serde::{Deserialize, Serialize};

use super::chordal::Chordal;
use super::metric::Metric;
use super::{Cch, CustomizableGraph, Oracle, Pool};
use crate::cache::{Cache, Entry, Storable};
use crate::graph::landmarks::LandmarkDistances;
use crate::graph::{Graph, Landmarks, PrepareError, Progress};

/// An [`Oracle`] without what ties it to a graph of this process.
#[derive(Serialize, Deserialize)]
enum Parts<C> {
    Hierarchy(Box<Chordal>, Metric<C>),
    Landmarks(LandmarkDistances),
}

/// With its size in memory.
#[derive(Serialize, Deserialize)]
struct Stored<C>(Parts<C>, usize);

impl<C: Storable> Entry for Stored<C> {
    const VERSION: u32 = 0;

    fn bytes(&self) -> usize {
        self.1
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
            let prepared = Self::prepare(graph, limits, progress)?;
            let bytes = prepared.bytes();
            let parts = match prepared.oracle {
                Oracle::Hierarchy(it) => Parts::Hierarchy(Box::new(it.chordal), it.metric),
                Oracle::Landmarks(it, _) => Parts::Landmarks(it.distances),
            };
            Ok::<_, PrepareError>(Stored(parts, bytes))
        };
        let Graph { fingerprint, topology, .. } = *graph;
        let oracle = match cache.get_or_make(graph.key(), limits, make)?.0 {
            Parts::Hierarchy(chordal, metric) => {
                let (chordal, queries) = (*chordal, Pool::default());
                Oracle::Hierarchy(Box::new(Cch { chordal, metric, fingerprint, topology, queries }))
            }
            Parts::Landmarks(distances) => {
                Oracle::Landmarks(Landmarks { distances, fingerprint }, topology)
            }
        };
        Ok(Self { oracle, searchers: Pool::default() })
    }
}
