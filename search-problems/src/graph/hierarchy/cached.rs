//! A hierarchy in a [`Cache`]. It has no public serialisation, which could part it from its graph.

use search_core::problem::Fingerprint;
use search_core::{Cost, Limits};
use serde::{Deserialize, Serialize};

use super::{Graph, Hierarchy, PrepareError, Progress, TransitTable, Unpacker, UpwardGraph};
use crate::cache::{Cache, Entry, Storable};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Hierarchy")]
struct Fields<C: Cost> {
    upward: UpwardGraph<C>,
    transit: TransitTable<C>,
    unpacker: Unpacker,
    #[serde(skip, default = "of_no_graph")]
    fingerprint: Fingerprint,
    overflow: Option<C>,
    has_free_arcs: bool,
}

fn of_no_graph() -> Fingerprint {
    Fingerprint::new(()).revision(Fingerprint::unique())
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "C: Storable")]
struct Stored<C: Cost>(#[serde(with = "Fields")] Hierarchy<C>);

/// For a hierarchy of a graph that its owner makes, and does not show.
pub(crate) mod boxed {
    use serde::{Deserializer, Serializer};

    use super::{Cost, Fields, Hierarchy, Storable};

    pub fn serialize<C: Cost + Storable, S: Serializer>(
        it: &Hierarchy<C>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        Fields::serialize(it, to)
    }

    pub fn deserialize<'de, C: Cost + Storable, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Box<Hierarchy<C>>, D::Error> {
        Fields::deserialize(from).map(Box::new)
    }
}

impl<C: Cost + Storable> Entry for Stored<C> {
    const VERSION: u32 = 0;

    fn bytes(&self) -> usize {
        self.0.bytes()
    }
}

impl<C: Cost + Storable> Hierarchy<C> {
    /// As [`prepare`](Self::prepare), unless `cache` has the hierarchy of a graph with the same arcs.
    pub fn cached(
        graph: &Graph<C>,
        cache: &Cache,
        limits: &Limits,
        progress: impl FnMut(Progress),
    ) -> Result<Self, PrepareError> {
        let make = || Self::prepare(graph, limits, progress).map(Stored);
        let Stored(hierarchy) = cache.get_or_make(graph.key(), limits, make)?;
        Ok(Self { fingerprint: graph.fingerprint, ..hierarchy })
    }
}
